//! What an editor sees. These comments become those of `poseplan_editor.h`.
//!
//! Text is UTF-8. Every `problems` is added to, never cleared, and says why any status is not `Ok`.

use crate::bake::{Bake, new_clip_bake, new_skeleton_bake};
use crate::build::{Build, cache_version, new_build};
use crate::edit::{edit_plan, move_assets};
use crate::outline::{Outline, new_outline};
use crate::starter::starter_plan;
use crate::text_files::have_files_changed;

pub(crate) use declarations::*;

#[cxx::bridge(namespace = "poseplan")]
mod declarations {
    extern "C++" {
        include!("poseplan.h");
        include!("poseplan_node.h");

        type Additive = poseplan_bridge::shared::Additive;
        type Blend = poseplan_bridge::shared::Blend;
        type Status = poseplan_bridge::shared::Status;
        type Target = poseplan_bridge::shared::Target;
        type Transform = poseplan_bridge::shared::Transform;
    }

    /// Where Unreal holds a root that is locked.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum RootLock {
        #[default]
        RefPose = 0,
        AnimFirstFrame = 1,
        Zero = 2,
    }

    #[derive(Clone, Debug, Default)]
    struct Problem {
        /// Otherwise it is a warning.
        is_error: bool,
        /// Stable.
        code: Vec<u8>,
        /// A file or an asset; empty if there is none.
        file: Vec<u8>,
        /// From 1; 0 where it is not known.
        line: i32,
        column: i32,
        message: Vec<u8>,
        /// All of the above, as one line for a log.
        text: Vec<u8>,
    }

    /// An asset that a plan names. Each is listed once, the skeleton first and then in the order of the text.
    #[derive(Clone, Debug, Default)]
    struct NamedAsset {
        /// Exactly as written.
        name: Vec<u8>,
        /// `name` in full, to load it by: `/Game/Hero/Run` gives `/Game/Hero/Run.Run`.
        object_path: Vec<u8>,
        /// If not, it is named only as the skeleton.
        is_clip: bool,
        /// Some clip of the plan has the engine sample it, so the game needs the asset itself. It is baked all the same.
        is_engine_sampled: bool,
    }

    /// Virtual bones are given like any other.
    #[derive(Clone, Copy, Debug, Default)]
    struct SkeletonBone<'a> {
        name: &'a [u8],
        /// An earlier bone, or -1.
        parent: i32,
        rest: Transform,
    }

    /// A sequence's own settings, as the engine has them.
    #[derive(Clone, Copy, Debug, Default)]
    struct SequenceSettings<'a> {
        /// Any bytes that change whenever sampling would give other poses or curves.
        /// For an additive they cover its base too. The rest of what a bake is given is hashed here.
        data_id: &'a [u8],
        /// In seconds, before `rate_scale`.
        length: f64,
        /// How many evenly spaced keys it has, counting both ends.
        keys: i32,
        rate_scale: f32,
        is_looping: bool,
        is_stepped: bool,
        additive: Additive,
        has_root_motion: bool,
        is_root_lock_forced: bool,
        /// The opposite of Use Normalized Root Motion Scale.
        is_root_motion_scaled: bool,
        root_lock: RootLock,
    }

    /// A notify or a sync marker, in the sequence's own seconds. Only a notify state has a duration.
    #[derive(Clone, Copy, Debug, Default)]
    struct SequenceMark<'a> {
        name: &'a [u8],
        time: f64,
        duration: f64,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct SampledCurve<'a> {
        name: &'a [u8],
        value: f32,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct BlendAxis {
        least: f32,
        most: f32,
        wraps: bool,
        /// In seconds; 0 for none.
        smoothing: f32,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct BlendSample<'a> {
        /// Its sequence; empty if it has none.
        asset: &'a [u8],
        at: [f32; 2],
        rate_scale: f32,
    }

    /// Its times are in the sequence's own seconds.
    #[derive(Clone, Copy, Debug, Default)]
    struct MontageSegment<'a> {
        slot: &'a [u8],
        /// The group that the skeleton gives that slot.
        group: &'a [u8],
        /// Its sequence, and that sequence's Rate Scale.
        asset: &'a [u8],
        rate_scale: f32,
        start: f32,
        end: f32,
        rate: f32,
        loops: i32,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct MontageSection<'a> {
        name: &'a [u8],
        time: f32,
        /// The montage ends with it, unless this is a section's name.
        next: &'a [u8],
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct MontageNotify<'a> {
        /// In the montage's seconds.
        mark: SequenceMark<'a>,
        is_branching_point: bool,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct MontageAsset<'a> {
        /// Those of each slot in the order in which they play.
        segments: &'a [MontageSegment<'a>],
        sections: &'a [MontageSection<'a>],
        notifies: &'a [MontageNotify<'a>],
        blend_in: Blend,
        blend_out: Blend,
        blends_out_by_itself: bool,
        rate_scale: f32,
    }

    /// Unreal's blend profile modes.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum ProfileMode {
        #[default]
        TimeFactor = 0,
        WeightFactor = 1,
        BlendMask = 2,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct BlendProfile<'a> {
        name: &'a [u8],
        mode: ProfileMode,
        /// One for each of the skeleton's bones.
        scales: &'a [f32],
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum MirrorAxis {
        /// It is found from the rest pose.
        #[default]
        Unknown = 0,
        X = 1,
        Y = 2,
        Z = 3,
    }

    /// It may be given both ways round, and a name may be its own partner.
    #[derive(Clone, Copy, Debug, Default)]
    struct NamePair<'a> {
        name: &'a [u8],
        mirrored: &'a [u8],
    }

    /// A compressed clip in the derived-data cache.
    #[derive(Clone, Debug, Default)]
    struct CacheEntry {
        /// Letters and digits.
        key: Vec<u8>,
        bytes: Vec<u8>,
    }

    /// One entry of `[clips]`.
    #[derive(Clone, Copy, Debug, Default)]
    struct ClipRow<'a> {
        /// Its name when it was listed. Empty for a new row.
        listed_as: &'a [u8],
        /// If empty, it is named after its asset.
        name: &'a [u8],
        /// Empty for a clip from a file. `/Game/Hero/Run.Run` and `/Game/Hero/Run` are the same.
        asset: &'a [u8],
        /// If false, the clip loops if its asset does, and `is_looping` means nothing.
        sets_loop: bool,
        is_looping: bool,
        is_engine_sampled: bool,
    }

    /// Which of a row's fields is the parameter's default.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum ParamRowKind {
        #[default]
        Float = 0,
        Vector = 1,
        Rotation = 2,
        Bool = 3,
        Enum = 4,
        Transform = 5,
    }

    /// One entry of `[params]`.
    #[derive(Clone, Copy, Debug, Default)]
    struct ParamRow<'a> {
        /// Its name when it was listed. Empty for a new row.
        listed_as: &'a [u8],
        name: &'a [u8],
        kind: ParamRowKind,
        /// The first 1, 3 or 4 count. A bool is 0 or 1.
        value: [f32; 4],
        /// An enum's default. Letter case does not matter.
        choice: &'a [u8],
        /// All that `choice` may be, with commas between. It is only for showing.
        choices: &'a [u8],
        transform: Transform,
    }

    /// An asset that was renamed or moved.
    #[derive(Clone, Copy, Debug, Default)]
    struct AssetMove<'a> {
        from: &'a [u8],
        to: &'a [u8],
    }

    /// A clip that an animator has selected.
    #[derive(Clone, Copy, Debug, Default)]
    struct StarterClip<'a> {
        asset: &'a [u8],
        additive: Additive,
    }

    extern "Rust" {
        /// Turns one asset into a source document. Look up `key` in the derived-data cache; on a miss,
        /// call `add_frame` for each of `sample_times`, then `finish`, and store the document.
        type Bake;

        /// For an asset that is only a skeleton. It has no sample times.
        fn new_skeleton_bake(asset: &[u8], bones: &[SkeletonBone], problems: &mut Vec<Problem>) -> Box<Bake>;
        /// `notifies` are in the engine's order, which the document keeps. None is ever dropped.
        fn new_clip_bake(
            asset: &[u8],
            bones: &[SkeletonBone],
            settings: &SequenceSettings,
            notifies: &[SequenceMark],
            markers: &[SequenceMark],
            problems: &mut Vec<Problem>,
        ) -> Box<Bake>;
        /// Anything but `Ok` if it was refused; it then has no key or sample times.
        fn status(self: &Bake) -> Status;
        /// Says that a real bone has no track, so that each mesh gives it its own reference pose. Call it before `key`.
        fn leave_unkeyed(self: &mut Bake, bone: i32);
        /// Letters and digits.
        fn key(self: &Bake) -> &[u8];
        /// In the sequence's own seconds.
        fn sample_times(self: &Bake) -> &[f64];
        /// What `GetAnimationPose` gives with the root unlocked, retargeted onto the skeleton's own reference pose and
        /// in its order: for an additive, Unreal's deltas. A curve that a frame lacks is 0 there. A fault shows in `finish`.
        fn add_frame(self: &mut Bake, bones: &[Transform], curves: &[SampledCurve]);
        fn finish(self: &mut Bake, document: &mut Vec<u8>, problems: &mut Vec<Problem>) -> Status;
    }

    extern "Rust" {
        /// One plan on its way to artifacts. Give it a document for each of `assets`. Then, for each target:
        /// look up `wanted_entries`, `add_entry` those found, `compile`, and store `take_new_entries`.
        type Build;

        /// The version part of every derived-data key. Letters, digits and underscores.
        fn cache_version() -> &'static [u8];

        /// `file` is the plan's name in problems. `folder` is where its `file = "..."` paths start, or empty if it has none.
        fn new_build(file: &[u8], folder: &[u8], text: &[u8]) -> Box<Build>;
        /// Those named as sub-plans, blend spaces, blend profiles or mirror tables, and not yet given. Give each to
        /// one of the next five calls, by what it really is, or to `add_failure`. A sub-plan may name more, so ask
        /// until there are none, and only then for `assets`.
        fn fragment_assets(self: &Build) -> Vec<NamedAsset>;
        /// `file` is the full path of the plan asset's source file, or empty if it has none.
        fn add_plan(self: &mut Build, asset: &[u8], file: &[u8], text: &[u8]);
        /// With one axis or two.
        fn add_blend_space(self: &mut Build, asset: &[u8], axes: &[BlendAxis], samples: &[BlendSample]);
        fn add_montage(self: &mut Build, asset: &[u8], montage: &MontageAsset);
        /// `markers` are sync markers and notifies alike.
        fn add_mirror_table(
            self: &mut Build,
            asset: &[u8],
            axis: MirrorAxis,
            bones: &[NamePair],
            curves: &[NamePair],
            markers: &[NamePair],
        );
        /// All of a skeleton's. Any other kind of asset has none.
        fn add_blend_profiles(
            self: &mut Build,
            asset: &[u8],
            bones: &[SkeletonBone],
            profiles: &[BlendProfile],
        );
        /// Skeletons and clips, those of sub-plans and blend spaces too: as many as can be made out, whatever else is wrong.
        fn assets(self: &Build) -> Vec<NamedAsset>;
        /// `InvalidValue` if the bytes are damaged: bake the asset again.
        fn add_document(self: &mut Build, asset: &[u8], document: &[u8]) -> Status;
        /// Says why an asset has no document. `compile` reports it on the line that names the asset.
        fn add_failure(self: &mut Build, asset: &[u8], cause: &[u8]);
        /// Says that an asset was found under another name. `compile` warns of it on the line that names the asset.
        fn add_move(self: &mut Build, asset: &[u8], moved_to: &[u8]);
        /// Their `bytes` are empty. There are none if the plan has errors.
        fn wanted_entries(self: &Build, target: Target) -> Vec<CacheEntry>;
        /// A damaged entry is made again.
        fn add_entry(self: &mut Build, key: &[u8], bytes: &[u8]);
        /// `NoPlan` if it is refused. It compresses on several threads, and returns when they are done.
        fn compile(
            self: &mut Build,
            target: Target,
            artifact: &mut Vec<u8>,
            problems: &mut Vec<Problem>,
        ) -> Status;
        fn take_new_entries(self: &mut Build) -> Vec<CacheEntry>;
        /// Stands for the sub-plan files and retarget profiles that it has read or looked for. It is not for saving.
        fn file_stamp(self: &Build) -> Vec<u8>;
        /// Whether any file of a `file_stamp` has other text now, or has come or gone. It reads them all.
        fn have_files_changed(stamp: &[u8]) -> bool;
        /// Writes each asset's document or fragment into `folder`, where `poseplan --assets FOLDER` finds it. The plan need not compile.
        fn export_documents(self: &Build, folder: &[u8], problems: &mut Vec<Problem>) -> Status;
    }

    extern "Rust" {
        /// What a Details panel shows of a plan's text. Rows point into it.
        type Outline;

        /// It is empty if the text is not TOML.
        fn new_outline(text: &[u8]) -> Box<Outline>;
        fn clip_count(self: &Outline) -> i32;
        /// An empty row if there is no such one. Its `asset` is in full, as `NamedAsset::object_path`.
        unsafe fn clip<'a>(self: &'a Outline, index: i32) -> ClipRow<'a>;
        fn param_count(self: &Outline) -> i32;
        unsafe fn param<'a>(self: &'a Outline, index: i32) -> ParamRow<'a>;

        /// Makes the text's clips and parameters those of the rows, and keeps its comments and all else.
        /// A renamed one is renamed wherever it is used. A new row without an asset or a name is left out for now.
        /// A row that repeats an earlier one's `listed_as` is a copy, and a name that is taken gets a number.
        fn edit_plan(
            text: &[u8],
            clips: &[ClipRow],
            params: &[ParamRow],
            edited: &mut Vec<u8>,
            problems: &mut Vec<Problem>,
        ) -> Status;

        /// Makes the text name each asset by its new name, all at once. Letter case and spelling do not matter to the match.
        fn move_assets(
            text: &[u8],
            moves: &[AssetMove],
            edited: &mut Vec<u8>,
            problems: &mut Vec<Problem>,
        ) -> Status;

        /// The stock layers for this skeleton, with these clips, the first of them that is not additive looping underneath.
        fn starter_plan(
            skeleton: &[u8],
            bones: &[SkeletonBone],
            clips: &[StarterClip],
            text: &mut Vec<u8>,
            problems: &mut Vec<Problem>,
        ) -> Status;
    }
}
