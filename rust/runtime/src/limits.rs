//! The largest input that PosePlan accepts. Anything beyond is refused when it is read.

/// Bones in a skeleton.
pub const BONES: usize = 4096;
/// Keys on one channel of one clip.
pub const KEYS_PER_CHANNEL: usize = 1 << 20;
/// Keys on all the channels of one file, or of one plan.
pub const KEYS: usize = 1 << 26;
/// Length of a clip, in seconds.
pub const CLIP_SECONDS: f64 = 86_400.0;
/// Clips in a file or a plan.
pub const CLIPS: usize = 16_384;
/// Curves in a plan.
pub const CURVES: usize = 4096;
/// Parameters in a plan.
pub const PARAMS: usize = 4096;
/// Masks in a plan.
pub const MASKS: usize = 256;
/// LODs in a plan, beside LOD 0.
pub const LODS: usize = 15;
/// Layers in a plan.
pub const LAYERS: usize = 256;
/// Run-time tracks on one layer.
pub const TRACKS_PER_LAYER: usize = 64;
/// Clips that a host may give one update for all the slots. A slot layer's own limit is that of a tracks layer.
pub const SLOT_CLIPS: usize = 1024;
/// Bone scripts of one character.
pub const SCRIPTS: usize = 256;
/// Clips that can play at once: one for each clip or input layer, and each tracks or slot layer's maximum.
pub const PLAYBACKS: usize = 1024;
/// Constraints in a plan.
pub const CONSTRAINTS: usize = 256;
/// The most events that a plan may ask to be delivered by one update.
pub const EVENTS_PER_UPDATE: usize = 4096;
/// Nesting of an expression.
pub const EXPRESSION_DEPTH: usize = 32;
/// One step, in seconds.
pub const STEP_SECONDS: f64 = 1e6;
/// Play rate, in either direction. Faster rates are clamped.
pub const RATE: f32 = 1000.0;
/// Magnitude of a translation (cm), scale, curve value or parameter.
pub const MAGNITUDE: f32 = 1e9;
/// Mask classes times playbacks, which sets the size of a character's budget table.
pub const BUDGET_ENTRIES: usize = 1 << 18;
/// Samples in a blend space.
pub const BLEND_SAMPLES: usize = 1024;
/// Traits in a plan.
pub const NODES: usize = 60_000;
/// Traits from a layer's source down to a clip.
pub const GRAPH_DEPTH: usize = 64;
/// Traits that can be relevant at once.
pub const RELEVANT_NODES: usize = 4096;
/// The graph's part of one character's state.
pub const GRAPH_STATE_BYTES: usize = 1 << 20;
/// Nodes that can keep a pose history at once.
pub const HISTORIES: usize = 256;
/// Mirror tables in a plan that differ from each other.
pub const MIRRORS: usize = 16;
/// Names that a plan's `snapshot` sources have.
pub const POSE_SNAPSHOTS: usize = 64;
/// Files that a plan includes, at any depth.
pub const SUB_PLANS: usize = 256;
/// Montages that a plan declares.
pub const MONTAGES: usize = 4096;
/// Montages that one character can play at once.
pub const MONTAGES_PLAYING: usize = 16;
/// Sections, notify states, branching points, warp windows or slots of one montage; and slot groups in a plan.
pub const MONTAGE_PARTS: usize = 32;
/// Segments on one slot of one montage, counting each loop.
pub const SEGMENTS: usize = 256;
/// Events in one montage, counting those of its segments.
pub const MONTAGE_EVENTS: usize = 1 << 16;
/// Names that a plan's warp windows have.
pub const WARP_TARGETS: usize = 32;
/// Motion-matching databases in a plan.
pub const DATABASES: usize = 256;
/// Poses in one of those, with the mirrored ones.
pub const DATABASE_POSES: usize = 1 << 21;
/// Numbers by which its poses are compared.
pub const POSE_FEATURES: usize = 64;
/// Its tags.
pub const POSE_TAGS: usize = 32;
