//! What an engine's animation node sees. These comments become those of `poseplan_node.h`.

use super::driver::{Driver, new_driver};
use super::library::{Library, new_library};
use super::worker::{Node, new_node};

pub(crate) use declarations::*;

#[cxx::bridge(namespace = "poseplan")]
pub(crate) mod declarations {
    extern "C++" {
        include!("poseplan.h");

        type Binder = crate::binding::Binder;
        type Controls = crate::controls::Controls;
        type EventKind = crate::ffi::EventKind;
        type Movement = crate::ffi::Movement;
        type Plan = crate::plan::Plan;
        type Play = crate::ffi::Play;
        type PlayMontage = crate::ffi::PlayMontage;
        type PlaybackInfo = crate::ffi::PlaybackInfo;
        type RootVelocity = crate::ffi::RootVelocity;
        type Status = crate::ffi::Status;
        type TrajectorySample = crate::ffi::TrajectorySample;
        type Transform = crate::ffi::Transform;
        type WideTransform = crate::ffi::WideTransform;
    }

    /// What a pose is a difference from, if anything.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum Additive {
        #[default]
        No = 0,
        Local = 1,
        /// Its rotations are in component space.
        Mesh = 2,
    }

    /// Unreal's translation retargeting modes.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum Retargeting {
        #[default]
        Animation = 0,
        Skeleton = 1,
        AnimationScaled = 2,
        AnimationRelative = 3,
        OrientAndScale = 4,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum Space {
        #[default]
        Component = 0,
        /// Converted at every snapshot, in double precision.
        World = 1,
        /// Relative to the bone's parent. Only for writing bones.
        Local = 2,
    }

    /// Whose clip the engine must sample, or whose notify it must queue.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum ClipOwner {
        /// The index is one of the plan's clips.
        #[default]
        Plan = 0,
        /// The index is among the montage clips given to the last update.
        Montage = 1,
        /// The index is a handle given to `play_hosted`.
        Host = 2,
        /// The index is one of the plan's montages. Only for a notify of the asset that it was baked from.
        PlanMontage = 3,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum ReportKind {
        /// `name` is the event's. If it is of one of the plan's montages, `text` is that montage's name.
        #[default]
        Event = 0,
        /// `name` is a stable code, and `text` the cause.
        Diagnostic = 1,
        /// A late clip will not play on `track`. `name` is its id, `code` is stable, and `text` is the cause.
        /// The code is `Stale` if the track was stopped, or the mesh or plan changed, before it arrived.
        BindFailed = 2,
        /// A late clip has been sampled for the first time on `track`. `name` is its id.
        FirstPose = 3,
        /// Nothing refers to `handle` any more.
        Released = 4,
    }

    /// One bone of a mesh, or of one of its LODs.
    #[derive(Clone, Copy, Debug, Default)]
    struct MeshBone<'a> {
        /// Matched without regard to case.
        name: &'a [u8],
        /// An earlier bone of the same list, or -1.
        parent: i32,
        /// For a virtual bone, its target in the same list; otherwise -1.
        target: i32,
        retargeting: Retargeting,
        /// The mesh's own reference pose.
        rest: Transform,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct PosedBone<'a> {
        /// Matched without regard to case.
        name: &'a [u8],
        /// Relative to its parent.
        local: Transform,
    }

    /// A bone relative to its parent, padded for whole-vector copies. An additive's scale is Unreal's: 0 is no change.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct PoseBone {
        rotation: [f32; 4],
        translation: [f32; 4],
        scale: [f32; 4],
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct CurveValue {
        value: f32,
        is_set: bool,
    }

    /// Where the mesh is and how its owner moves, in world space, and how the game keeps time.
    #[derive(Clone, Copy, Debug, Default)]
    struct Owner {
        component: WideTransform,
        velocity: [f64; 3],
        acceleration: [f64; 3],
        is_falling: bool,
        is_crouching: bool,
        /// The mesh's level of detail, for the plan's `max_lod` thresholds.
        lod: i32,
        /// Only `step` moves the character, and `update` shows what the last one left.
        is_stepped_by_game: bool,
        /// How many ticks to keep for `bones_at`, up to 4,096, and the number of the one that follows this snapshot.
        past_ticks: i32,
        tick: u64,
        /// These three are as in `OwnerState`.
        ground_distance: f64,
        forward: [f64; 3],
        movement: Movement,
    }

    /// Parts that it does not have are left alone.
    #[derive(Clone, Copy, Debug, Default)]
    struct BoneWrite {
        /// One of the plan's bones.
        bone: i32,
        space: Space,
        /// Otherwise it replaces.
        is_added: bool,
        has_translation: bool,
        has_rotation: bool,
        has_scale: bool,
        transform: WideTransform,
        weight: f32,
    }

    /// Two-bone IK, which turns the tip's parent and grandparent.
    #[derive(Clone, Copy, Debug, Default)]
    struct Reach {
        /// One of the plan's bones.
        tip: i32,
        space: Space,
        target: [f64; 3],
        has_pole: bool,
        pole: [f64; 3],
        weight: f32,
    }

    /// In seconds. One with a duration is a notify state.
    #[derive(Clone, Copy, Debug, Default)]
    struct HostNotify<'a> {
        name: &'a [u8],
        time: f64,
        duration: f64,
    }

    /// A clip that only the engine can sample.
    #[derive(Clone, Copy, Debug, Default)]
    struct HostClip<'a> {
        name: &'a [u8],
        /// The host's own number for it, different for every play. It is reported as `Released` once, if the play succeeds.
        handle: i32,
        /// In seconds.
        duration: f64,
        /// The clip's own play rate.
        rate_scale: f32,
        is_looping: bool,
        additive: Additive,
    }

    /// The segment that one montage is playing in one slot.
    #[derive(Clone, Copy, Debug, Default)]
    struct MontageClip {
        /// One of the plan's slots.
        slot: i32,
        /// The plan's clip that stands for the segment's asset, or -1 to have the engine sample it.
        clip: i32,
        additive: Additive,
        /// Where it is, as a share of the asset's length.
        phase: f64,
        weight: f32,
    }

    /// A pose that the engine must sample for the next evaluation.
    #[derive(Clone, Copy, Debug, Default)]
    struct PoseRequest {
        owner: ClipOwner,
        index: i32,
        /// As a share of the asset's length.
        phase: f64,
        additive: Additive,
    }

    /// A notify that a clip passed, or a notify state that it is inside. The engine's montages report none.
    #[derive(Clone, Copy, Debug, Default)]
    struct NotifyHit {
        owner: ClipOwner,
        index: i32,
        /// Its place in the list that the clip was baked or played with, less any that its `range` left out.
        notify: i32,
        /// The clip's largest effective weight on any bone.
        weight: f32,
        /// Where the clip is now, as a share of its length.
        phase: f64,
    }

    /// The lengths that the buffers of `update` need. They change only with the plan.
    #[derive(Clone, Copy, Debug, Default)]
    struct Room {
        slots: i32,
        requests: i32,
        notifies: i32,
        curves: i32,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct Updated {
        /// How many entries of each buffer were written.
        requests: i32,
        notifies: i32,
        /// The weight at which to update the input pose.
        input_weight: f32,
        /// Always under `root_motion = "everything"`; under `"montages_only"`, while one of the plan's own montages
        /// moves the character. The motion of the engine's montages is never in it, nor is that of `step`.
        has_root_motion: bool,
        root_motion: Transform,
    }

    #[derive(Clone, Debug, Default)]
    struct Report {
        kind: ReportKind,
        name: Vec<u8>,
        code: &'static [u8],
        text: Vec<u8>,
        /// An event's layer, or -1.
        layer: i32,
        handle: i32,
        track: u64,
        event: EventKind,
        /// The playing of one of the plan's montages that an event is of, or 0.
        playback: u64,
        was_interrupted: bool,
        /// As in `Event`. 0 for an end that stands in for one that can no longer come.
        identity: u64,
    }

    extern "Rust" {
        /// Keep one for the process, and call it on any thread. Plans from it hold each clip's keys once between them.
        type Library;

        fn new_library() -> Box<Library>;
        /// As `load_plan`.
        fn load(self: &Library, artifact: &[u8]) -> Box<Plan>;
        /// The plan that a mesh gets when none is chosen, given all its skeleton's bones. Equal skeletons share one.
        fn stock_plan(self: &Library, bones: &[MeshBone]) -> Box<Plan>;
        /// Where late clips' requests appear. There is one for each target that a plan was cooked for.
        unsafe fn binder<'a>(self: &'a Library, plan: &Plan) -> &'a Binder;
        /// The asset that a clip was baked from, as the plan names it; empty if none.
        /// True if the clip may also stand for that asset in a montage.
        fn clip_asset(self: &Library, plan: &Plan, clip: i32, asset: &mut Vec<u8>) -> bool;
        /// The same for one of its montages.
        fn montage_asset(self: &Library, plan: &Plan, montage: i32, asset: &mut Vec<u8>);
        /// The name of one of a clip's notifies. False past the last. A clip with a `range` has only those inside it.
        fn notify_name(self: &Library, plan: &Plan, clip: i32, notify: i32, name: &mut Vec<u8>) -> bool;
        /// Whether any of its layers plays the input pose.
        fn has_input(self: &Library, plan: &Plan) -> bool;
    }

    extern "Rust" {
        /// The game thread's half of a node. It outlives nodes, and may be used while a worker runs one.
        type Driver;

        /// With no plan.
        fn new_driver() -> Box<Driver>;
        /// Parameters, world-space values and bone scripts carry over by name and type; tracks end.
        /// Montages are reported as interrupted.
        fn set_plan(self: &mut Driver, plan: &Plan) -> Status;
        /// For numbers, ground hits, the plan's own clips, and commands to tracks and playbacks. Its `last_refusal` speaks for the calls below too.
        fn controls(self: &mut Driver) -> &mut Controls;
        /// Sets a vector parameter to a position.
        fn set_position(self: &mut Driver, param: i32, value: [f64; 3], space: Space) -> Status;
        fn set_rotation(self: &mut Driver, param: i32, value: [f64; 4], space: Space) -> Status;
        /// A transform is three parameters. `param` is the first, `NAME.translation`.
        fn set_transform(self: &mut Driver, param: i32, value: &WideTransform, space: Space) -> Status;
        /// As `Controls::set_trajectory`. In world space each yaw is the way to face. A change of plan forgets it.
        fn set_trajectory(self: &mut Driver, samples: &[TrajectorySample], space: Space) -> Status;
        /// Gives a `snapshot` source its pose, from the next snapshot on. It carries over to other plans by name.
        fn save_pose(self: &mut Driver, pose_snapshot: i32, bones: &[PosedBone]) -> Status;
        /// Holds until it is replaced or cleared. The plan needs a `scripted` constraint.
        fn write_bone(self: &mut Driver, write: &BoneWrite) -> Status;
        fn reach(self: &mut Driver, reach: &Reach) -> Status;
        /// Ends both the write and the reach of one bone.
        fn clear_bone(self: &mut Driver, bone: i32) -> Status;
        /// Plays a clip that the engine will be asked to sample. `how.clip` is not used.
        fn play_hosted(
            self: &mut Driver,
            layer: i32,
            how: &Play,
            clip: &HostClip,
            notifies: &[HostNotify],
            track: &mut u64,
        ) -> Status;
        /// As `Controls::play_late`. The ticket's end is reported as `BindFailed` or `FirstPose`.
        fn play_late(
            self: &mut Driver,
            binder: &Binder,
            layer: i32,
            how: &Play,
            asset: &[u8],
            revision: u64,
            track: &mut u64,
        ) -> Status;
        /// As `Controls::play_montage`. One `BlendingOut` and one `Ended` are reported, whatever becomes of the node.
        fn play_montage(self: &mut Driver, how: &PlayMontage, playback: &mut u64) -> Status;
        /// The montage of a playback that has not ended, or that a restore has brought back; otherwise -1.
        fn montage_of(self: &Driver, playback: u64) -> i32;
        /// Where the component must be when windows of that name end. In world space it is aimed at again before every step.
        fn set_warp_target(self: &mut Driver, warp: i32, target: &WideTransform, space: Space) -> Status;
        fn clear_warp_target(self: &mut Driver, warp: i32) -> Status;
        /// As `Controls::correct_montages`. The playbacks that it starts report their ends as any other does.
        fn correct_montages(self: &mut Driver, replica: &[u8], age: f32, tolerance: f32) -> Status;
        /// Call it after a last `collect`, before a despawn. The results and the ends of states that are owed are reported at
        /// once. If there are any, the character starts again.
        fn end_montages(self: &mut Driver);
        /// Takes the oldest report. False if there is none.
        fn next_report(self: &mut Driver, report: &mut Report) -> bool;
        /// Makes the next update panic, to show that a fault costs one character its pose and nothing more.
        fn rehearse_panic(self: &mut Driver);
    }

    extern "Rust" {
        /// The worker's half. One thread uses it at a time. Without a plan it passes its input pose through.
        type Node;

        fn new_node() -> Box<Node>;
        /// Game thread. Does what `collect` does, follows the driver's plan, and takes its snapshot.
        /// True if the plan or the driver has changed: call `room` and `requests` again.
        fn take_snapshot(self: &mut Node, driver: &mut Driver, owner: &Owner) -> bool;
        /// Game thread. Whether the driver has started again since the last snapshot, even with the same plan.
        fn is_behind(self: &Node, driver: &mut Driver) -> bool;
        /// Game thread. Hands over what updates have produced. True if the driver has reports.
        fn collect(self: &mut Node, driver: &mut Driver) -> bool;
        /// Any thread. Starts the plan's own clips again; tracks go on, unless it is mending a panic.
        /// Short of a panic, it leaves alone a character that the game steps. Call `requests` again.
        fn restart(self: &mut Node);
        /// Any thread. Forgets the earlier poses that transitions blend from.
        fn teleport(self: &mut Node);
        /// Any thread. The bones to pose from now on, in the order of every pose buffer. It allocates.
        fn set_bones(self: &mut Node, bones: &[MeshBone]) -> Status;
        fn room(self: &Node) -> Room;
        /// Writes the present requests, for an evaluation that comes before any update. Returns how many there are.
        fn requests(self: &Node, requests: &mut [PoseRequest]) -> i32;
        /// Worker. `slot_weights` gets, for each slot, how much of it would show. A bad step counts as 0.
        fn update(
            self: &mut Node,
            seconds: f32,
            montages: &[MontageClip],
            slot_weights: &mut [f32],
            requests: &mut [PoseRequest],
            notifies: &mut [NotifyHit],
            updated: &mut Updated,
        ) -> Status;
        /// Any thread. Smooths over what changes in the next update, if the plan inertializes.
        fn inertialize(self: &mut Node, seconds: f32);
        /// The last update's or step's.
        fn root_velocity(self: &Node) -> RootVelocity;
        /// The plan's own montages, oldest first. False past the last.
        fn playback(self: &Node, index: i32, info: &mut PlaybackInfo) -> bool;
        /// As `Character::montage_replica`, but empty for a plan that has no slot.
        fn montage_replica(self: &Node, bytes: &mut Vec<u8>) -> Status;
        /// Game thread, as are the next two. From a node's first save or restore on, it reports each event only once.
        fn save(self: &mut Node, with_history: bool, bytes: &mut Vec<u8>) -> Status;
        /// As `Character::restore`. Montages and states that it undoes are reported as ended after the next `update`.
        /// Call `requests` again.
        fn restore(self: &mut Node, driver: &mut Driver, bytes: &[u8]) -> Status;
        /// After a `take_snapshot`, updates at once with none of the engine's montages, and gives the root motion to the
        /// caller alone. Without `wants_pose` it simulates. Call `requests` again.
        fn step(
            self: &mut Node,
            driver: &mut Driver,
            seconds: f32,
            wants_pose: bool,
            updated: &mut Updated,
        ) -> Status;
        /// As `PastTicks::bones_at`, on the plan's own skeleton, and without what only the engine can sample.
        fn bones_at(self: &mut Node, tick: u64, bones: &[i32], transforms: &mut [Transform]) -> Status;
        /// Worker. `input` is a pose, or empty for the reference pose. `requested` is one pose for each request.
        /// `curves` is the plan's, and then any others that the host wants mixed. `host_curves` is all of them in the
        /// input and then in each requested pose; what is past its end is unset.
        /// It writes every bone and curve unless the status is `WrongLength`; after a panic, the reference pose.
        fn evaluate(
            self: &mut Node,
            input: &[PoseBone],
            requested: &[PoseBone],
            host_curves: &[CurveValue],
            bones: &mut [PoseBone],
            curves: &mut [CurveValue],
        ) -> Status;
        /// Any thread, as is the next. Records every update from the next on, which then allocates. A change of plan or
        /// a panic ends the recording, and keeps it. With the plan's `artifact`, which may be empty, it needs no other
        /// file. One that has begun already goes on.
        fn start_recording(self: &mut Node, plan_name: &[u8], artifact: &[u8]) -> Status;
        /// Gives the recording's file, or `NotKept` if none was started.
        fn stop_recording(self: &mut Node, bytes: &mut Vec<u8>) -> Status;
        /// Why the pose is what it is, in lines of text; after a panic, the panic's message. It allocates.
        fn explain(self: &Node, text: &mut Vec<u8>) -> Status;
    }
}
