//! Everything that C++ sees. These comments become those of `poseplan.h`.

use crate::binding::{Binder, Preload, Request, Ticket, new_binder};
use crate::character::Character;
use crate::controls::{Controls, Snapshot};
use crate::convert::default_play;
use crate::montages::default_play_montage;
use crate::owner::default_owner_state;
use crate::plan::{Plan, load_plan, load_plan_for};
use crate::rollback::{EventLedger, PastTicks, new_event_ledger};
use crate::status::status_name;
use crate::workspace::{Workspace, new_workspace};

pub(crate) use declarations::*;

#[cxx::bridge(namespace = "poseplan")]
pub(crate) mod declarations {
    /// How a call ended. Later versions may add values.
    #[derive(Debug)]
    #[repr(u8)]
    enum Status {
        Ok = 0,
        /// A bug in PosePlan was contained. Replace the object to recover.
        Panicked = 1,
        /// The plan was refused, or the object was made from such a plan.
        NoPlan = 2,
        UnknownName = 3,
        /// Several bones have that name. Give a path, such as `arm_l/hand`.
        AmbiguousName = 4,
        BadIndex = 5,
        /// A buffer does not have exactly one entry for each bone or curve.
        WrongLength = 6,
        /// A number is not finite, or is out of its range.
        InvalidValue = 7,
        /// The parameter is of another kind.
        TypeMismatch = 8,
        NotATracksLayer = 9,
        /// An additive clip on an override layer, or the reverse.
        AdditiveMismatch = 10,
        /// Too many commands are waiting for an update.
        CommandQueueFull = 11,
        UnavailableSimd = 12,
        /// The plan's `scripted` constraint has no room for another.
        ScriptsFull = 13,
        /// A save or a replica is of another plan, or of this one before it was changed.
        OtherPlan = 14,
        /// The bytes are not a save or a replica that this version can read.
        Unreadable = 15,
        /// That tick was not recorded, or is too old.
        NotKept = 16,
        /// A crowd's frame is in progress, or its calls came out of order.
        Busy = 17,
    }

    /// The kinds of thing that a plan names. Each kind is numbered from 0.
    #[derive(Debug)]
    #[repr(u8)]
    enum Part {
        Bone = 0,
        Curve = 1,
        Param = 2,
        Clip = 3,
        Mask = 4,
        Layer = 5,
        /// Found without regard to case.
        Slot = 6,
        PoseSnapshot = 7,
        /// Those that the plan declares, and then each of its clips, if it has a slot.
        Montage = 8,
        /// The name of warp windows, found without regard to case.
        Warp = 9,
        /// A foot under which the host should trace. It has its bone's name.
        GroundProbe = 10,
    }

    /// Which setter a parameter takes.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum ParamKind {
        #[default]
        Float = 0,
        Vector = 1,
        Rotation = 2,
    }

    /// What a parameter that takes `set_float` means by its number.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum Scalar {
        #[default]
        Float = 0,
        Integer = 1,
        /// True for any number but 0.
        Bool = 2,
        /// A position among its choices.
        Enum = 3,
    }

    /// What an artifact was cooked for.
    #[derive(Debug)]
    #[repr(u8)]
    enum Target {
        Editor = 0,
        Client = 1,
        Lite = 2,
        Server = 3,
    }

    #[derive(Debug)]
    #[repr(u8)]
    enum RequestKind {
        /// There was no work, or this request has been answered.
        Nothing = 0,
        /// Fetch a cooked clip's bytes.
        Load = 1,
        /// Make ready one of the host's own assets that a clip requires.
        Mount = 2,
    }

    /// What became of one waiter for a late clip.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum BindStatus {
        #[default]
        Pending = 0,
        Ready = 1,
        Failed = 2,
        Cancelled = 3,
        /// Its character was destroyed, its mesh changed, or its track stopped, before it bound.
        Stale = 4,
    }

    /// How far a late clip has come.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum BindProgress {
        #[default]
        Requested = 0,
        Preloaded = 1,
        DependenciesMounted = 2,
        Bound = 3,
        /// A placeholder or the reference pose does not count.
        FirstPoseSampled = 4,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct TicketInfo {
        /// It takes commands as any other track does. 0 in a preload.
        track: u64,
        status: BindStatus,
        progress: BindProgress,
        /// Why it failed, as stable text that is never freed; otherwise empty.
        code: &'static [u8],
    }

    #[derive(Clone, Copy, Debug)]
    struct PreloadEntry<'a> {
        asset: &'a [u8],
        revision: u64,
        /// Higher loads first.
        priority: i32,
    }

    /// Centimetres, Z up, left-handed.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Vector {
        x: f32,
        y: f32,
        z: f32,
    }

    /// A quaternion.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Rotation {
        x: f32,
        y: f32,
        z: f32,
        w: f32,
    }

    /// Scale, then rotate, then translate.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Transform {
        translation: Vector,
        rotation: Rotation,
        scale: Vector,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct WideTransform {
        translation: [f64; 3],
        rotation: [f64; 4],
        scale: [f64; 3],
    }

    /// How an owner slows and turns, from which its stops and pivots are predicted. In centimetres and seconds.
    #[derive(Clone, Copy, Debug, Default)]
    struct Movement {
        /// The speed to which its present input will bring it.
        top_speed: f64,
        /// The share of its velocity that turns toward its input in a second.
        friction: f64,
        /// The share of its velocity that it loses in a second with no input, with any factor already applied.
        braking_friction: f64,
        /// The speed that it loses in a second beside that.
        braking: f64,
        /// Downward.
        gravity: f64,
        /// The time from one move to the next; 0 for a sixtieth of a second.
        step: f64,
    }

    /// What a plan's `[bind]` table reads, in world space. Begin with `default_owner_state`.
    #[derive(Clone, Copy, Debug, Default)]
    struct OwnerState {
        /// Where the mesh is.
        component: WideTransform,
        velocity: [f64; 3],
        /// What its input asks for.
        acceleration: [f64; 3],
        is_falling: bool,
        is_crouching: bool,
        /// From its feet down to the ground.
        ground_distance: f64,
        /// The way that it faces, in component space; all 0 for +Y.
        forward: [f64; 3],
        movement: Movement,
    }

    /// The parts of an `OwnerState` that a plan reads, beside `component`. The host need not work out the rest.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct OwnerNeeds {
        /// Velocity, acceleration, falling and crouching. It is true whenever another is.
        motion: bool,
        forward: bool,
        movement: bool,
        ground_distance: bool,
    }

    /// Where a character should be at a time to come, for motion matching.
    #[derive(Clone, Copy, Debug, Default)]
    struct TrajectorySample {
        /// Seconds from now.
        time: f32,
        /// In component space. Its height is not read.
        position: [f64; 3],
        /// How far it should have turned, in degrees from +X toward +Y.
        yaw: f32,
    }

    /// What a trace down through a foot met, in world space.
    #[derive(Clone, Copy, Debug, Default)]
    struct GroundHit {
        /// If false, the foot takes the ground to be level with the character.
        is_hit: bool,
        point: [f64; 3],
        /// Of any length.
        normal: [f64; 3],
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct BoneInfo {
        /// An earlier bone, or -1.
        parent: i32,
        /// Relative to the parent.
        rest: Transform,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct ParamInfo {
        kind: ParamKind,
        /// X, Y, Z and W, as far as the kind has them; then zeros.
        default_value: [f32; 4],
    }

    /// Its text lasts as long as the plan.
    #[derive(Clone, Copy, Debug, Default)]
    struct ParamDetails<'a> {
        scalar: Scalar,
        /// How many an enum has; otherwise 0.
        choices: i32,
        /// A value outside it is clamped.
        has_range: bool,
        least: f32,
        most: f32,
        unit: &'a [u8],
        description: &'a [u8],
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct ClipInfo {
        /// In seconds.
        duration: f64,
        is_looping: bool,
        is_additive: bool,
    }

    /// How to play a clip on a tracks layer. Begin with `default_play`. Times are in seconds.
    #[derive(Clone, Copy, Debug)]
    struct Play {
        clip: i32,
        /// Its claim on the layer's own budget.
        weight: f32,
        /// Among the layer's tracks.
        priority: i32,
        /// Applied on top of the layer's mask; -1 for none.
        mask: i32,
        /// Negative plays backwards.
        rate: f32,
        /// If false, it begins at the clip's start, or at its end when playing backwards.
        has_start: bool,
        start: f32,
        /// How long the weight takes to rise from 0.
        fade: f32,
        /// If false, a clip that does not loop holds its last frame until it is stopped.
        has_fade_out: bool,
        fade_out: f32,
        is_paused: bool,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum BlendKind {
        /// As the montage has it. The rest of the blend is not used.
        #[default]
        Own = 0,
        Fade = 1,
        /// This and the next need a plan that inertializes.
        Inertial = 2,
        Dead = 3,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum Easing {
        #[default]
        Linear = 0,
        Smooth = 1,
        In = 2,
        Out = 3,
        Sine = 4,
    }

    /// How a montage comes in or goes out.
    #[derive(Clone, Copy, Debug, Default)]
    struct Blend {
        kind: BlendKind,
        /// 0 is a cut.
        seconds: f32,
        easing: Easing,
    }

    /// How to play a montage. Begin with `default_play_montage`.
    #[derive(Clone, Copy, Debug)]
    struct PlayMontage {
        montage: i32,
        /// Another slot, for a montage that has only one; -1 for its own.
        slot: i32,
        /// Multiplies the montage's own. Negative plays backwards, by default from the end.
        rate: f32,
        /// Where to begin, or -1.
        section: i32,
        has_start: bool,
        /// Seconds from the start of that section, or else of the montage.
        start: f32,
        /// Those that it interrupts go out by this too.
        blend_in: Blend,
        blend_out: Blend,
        is_paused: bool,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum WhichKind {
        #[default]
        Playback = 0,
        Montage = 1,
        Slot = 2,
        All = 3,
    }

    /// The playbacks that a command is for.
    #[derive(Clone, Copy, Debug, Default)]
    struct Which {
        kind: WhichKind,
        /// A playback, or the index of a montage or a slot.
        id: u64,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct MontageInfo {
        /// In seconds, at a rate of 1.
        duration: f64,
        /// At least 1.
        sections: i32,
        /// Whether it can move the character, which under `root_motion = "ignore"` none does.
        has_root_motion: bool,
    }

    /// Its text lasts as long as the plan. Times are in the montage's seconds.
    #[derive(Clone, Copy, Debug, Default)]
    struct SectionInfo<'a> {
        name: &'a [u8],
        start: f64,
        end: f64,
        /// -1 if the montage ends with it.
        next: i32,
    }

    #[derive(Debug, Default)]
    #[repr(u8)]
    enum MontagePhase {
        #[default]
        Playing = 0,
        /// It is blending out as it nears its end, and still has events and root motion.
        Finishing = 1,
        /// It was stopped or interrupted, and only its pose is left.
        Stopping = 2,
    }

    /// One playing of a montage, as the last update left it.
    #[derive(Clone, Copy, Debug, Default)]
    struct PlaybackInfo {
        /// As `play_montage` gave it.
        playback: u64,
        montage: i32,
        /// Its first.
        slot: i32,
        section: i32,
        /// -1 if it ends with this section.
        next_section: i32,
        /// In the montage's seconds.
        position: f64,
        rate: f32,
        /// Its own weight, before any budget.
        weight: f32,
        is_paused: bool,
        phase: MontagePhase,
    }

    /// In the character's frame at the step's start.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct RootVelocity {
        /// In centimetres a second.
        linear: Vector,
        /// The axis of the turn, as long as its degrees a second.
        angular: Vector,
    }

    /// All but the first are of montages.
    #[derive(Debug, Default)]
    #[repr(u8)]
    enum EventKind {
        #[default]
        Point = 0,
        /// A notify state has begun. Its end is certain to follow.
        StateBegin = 1,
        StateEnd = 2,
        /// A branching point has acted.
        Branch = 3,
        /// Each playback has one, and then one `Ended`.
        BlendingOut = 4,
        Ended = 5,
    }

    /// A moment that a playhead arrived at or passed, or a montage's result, which has the montage's name.
    #[derive(Clone, Copy, Debug, Default)]
    struct Event<'a> {
        /// Valid until the character's next update.
        name: &'a [u8],
        layer: i32,
        clip: i32,
        /// Where it is in the clip or the montage, in seconds.
        time: f64,
        /// How far into the step it happened, in seconds.
        offset: f64,
        kind: EventKind,
        /// -1 and 0 if it is not of a montage.
        montage: i32,
        playback: u64,
        /// For a result: whether the montage was stopped before it began to blend out by itself.
        was_interrupted: bool,
        /// The same when a replay fires it again, even a little earlier or later.
        identity: u64,
    }

    /// Something that an update worked around.
    #[derive(Clone, Copy, Debug, Default)]
    struct Diagnostic {
        /// Stable text, such as `TrackEvicted`. It is never freed.
        code: &'static [u8],
        /// The track that it concerns, or 0.
        track: u64,
    }

    /// A track as the last update left it.
    #[derive(Clone, Copy, Debug, Default)]
    struct TrackInfo {
        /// As `play` gave it.
        track: u64,
        layer: i32,
        /// Late clips are numbered after the plan's. -1 while a late clip's track has nothing to play.
        clip: i32,
        /// Where it is in the clip, in seconds.
        time: f64,
        /// Its own weight, fade included, before any budget.
        weight: f32,
        is_paused: bool,
        is_stopping: bool,
    }

    extern "Rust" {
        /// A cooked plan, or the reason why there is none. Any number of threads may read it at once.
        type Plan;

        /// Keeps no reference to the bytes. Ask the result for its `status`.
        fn load_plan(artifact: &[u8]) -> Box<Plan>;
        /// The same, but it refuses an artifact that was cooked for another target.
        fn load_plan_for(artifact: &[u8], target: Target) -> Box<Plan>;
        /// `NoPlan` if it was refused. It then has no parts, and what is made from it does nothing.
        fn status(self: &Plan) -> Status;
        /// The refusal's stable code; empty if it loaded.
        fn refusal_code(self: &Plan) -> &[u8];
        /// The refusal's cause in words; empty if it loaded.
        fn refusal_message(self: &Plan) -> &[u8];
        fn count(self: &Plan, part: Part) -> i32;
        /// Sets `index` to -1 if it fails. Look names up once, not every frame.
        fn find(self: &Plan, part: Part, name: &[u8], index: &mut i32) -> Status;
        fn name(self: &Plan, part: Part, index: i32, text: &mut Vec<u8>) -> Status;
        fn bone(self: &Plan, index: i32, info: &mut BoneInfo) -> Status;
        fn param(self: &Plan, index: i32, info: &mut ParamInfo) -> Status;
        unsafe fn param_details<'a>(self: &'a Plan, index: i32, details: &mut ParamDetails<'a>) -> Status;
        fn choice_name(self: &Plan, param: i32, choice: i32, text: &mut Vec<u8>) -> Status;
        /// Sets `choice` to -1 if it fails. Give it to `set_float`. A linked layer is an enum of its plans.
        fn find_choice(self: &Plan, param: i32, name: &[u8], choice: &mut i32) -> Status;
        fn clip(self: &Plan, index: i32, info: &mut ClipInfo) -> Status;
        fn montage(self: &Plan, index: i32, info: &mut MontageInfo) -> Status;
        /// The montage that plays a clip by itself, or -1 if there is no such clip or the plan has no slot.
        fn montage_of_clip(self: &Plan, clip: i32) -> i32;
        unsafe fn section<'a>(self: &'a Plan, montage: i32, index: i32, info: &mut SectionInfo<'a>)
        -> Status;
        /// Without regard to case. Sets `section` to -1 if it fails.
        fn find_section(self: &Plan, montage: i32, name: &[u8], section: &mut i32) -> Status;
        fn owner_needs(self: &Plan) -> OwnerNeeds;
        /// The bone to trace under, or -1 if there is no such probe or this target does not pose it.
        fn ground_probe_bone(self: &Plan, probe: i32) -> i32;
        /// One character's game-thread half. It may outlive this object.
        fn new_controls(self: &Plan) -> Box<Controls>;
        /// One character's worker half. It may outlive this object.
        fn new_character(self: &Plan) -> Box<Character>;

        /// The value's name, such as `BadIndex`.
        fn status_name(status: Status) -> &'static [u8];
        /// The whole body at full weight and normal speed, at once.
        fn default_play(clip: i32) -> Play;
        /// As the plan has it.
        fn default_play_montage(montage: i32) -> PlayMontage;
        /// At rest at the origin, facing +Y, under a gravity of 980, and never braking.
        fn default_owner_state() -> OwnerState;
    }

    extern "Rust" {
        /// One character's parameters and commands. The game may use it while a worker runs that character.
        type Controls;
        /// What the controls held at one moment. Do not refill it while an update reads it.
        type Snapshot;

        /// In all three setters, a value that is not finite is accepted; update ignores and reports it.
        fn set_float(self: &mut Controls, param: i32, value: f32) -> Status;
        fn set_vector(self: &mut Controls, param: i32, value: Vector) -> Status;
        fn set_rotation(self: &mut Controls, param: i32, value: Rotation) -> Status;
        /// A transform is three parameters. `param` is the first, `NAME.translation`.
        fn set_transform(self: &mut Controls, param: i32, value: &Transform) -> Status;
        /// Sets every bound parameter, by the same rule, and says where the character is for `set_ground`.
        fn set_owner(self: &mut Controls, owner: &OwnerState) -> Status;
        /// At most 64, at rising times. It holds until it is set again; with none, the owner's is predicted again.
        fn set_trajectory(self: &mut Controls, samples: &[TrajectorySample]) -> Status;
        /// Holds until it is set again.
        fn set_ground(self: &mut Controls, probe: i32, hit: &GroundHit) -> Status;
        /// Starts a track at the next update. `track` is never reused, and is 0 if the call fails.
        fn play(self: &mut Controls, layer: i32, how: &Play, track: &mut u64) -> Status;
        /// Starts a track for a clip that `binder` must load. `how.clip` is its placeholder, or -1 for none.
        fn play_late(
            self: &mut Controls,
            binder: &Binder,
            layer: i32,
            how: &Play,
            asset: &[u8],
            revision: u64,
        ) -> Box<Ticket>;
        /// No late clip asked for until now will bind.
        fn mesh_changed(self: &mut Controls) -> Status;
        /// Fades a track out and removes it. A command to a track that has ended does nothing.
        fn stop(self: &mut Controls, track: u64, fade_seconds: f32) -> Status;
        /// Stops every track that the layer has by now. Follow it with `play` for a cross-fade.
        fn stop_all(self: &mut Controls, layer: i32, fade_seconds: f32) -> Status;
        fn set_weight(self: &mut Controls, track: u64, weight: f32, fade_seconds: f32) -> Status;
        fn set_rate(self: &mut Controls, track: u64, rate: f32) -> Status;
        /// Holds or releases a track's clock. Its fades go on.
        fn set_paused(self: &mut Controls, track: u64, is_paused: bool) -> Status;
        /// Starts a playback at the next update, and interrupts those in its slots' groups. `playback` is 0 if the call fails.
        fn play_montage(self: &mut Controls, how: &PlayMontage, playback: &mut u64) -> Status;
        /// Interrupts. In this and the next five, a command to a playback that has ended does nothing.
        fn stop_montage(self: &mut Controls, which: Which, blend: Blend) -> Status;
        /// The jump moves nothing, and fires nothing between its ends.
        fn jump_to_section(self: &mut Controls, which: Which, section: i32) -> Status;
        /// With `next` as -1, the playback ends with `section`.
        fn set_next_section(self: &mut Controls, which: Which, section: i32, next: i32) -> Status;
        fn set_montage_position(self: &mut Controls, which: Which, seconds: f32) -> Status;
        fn set_montage_rate(self: &mut Controls, which: Which, rate: f32) -> Status;
        fn set_montage_paused(self: &mut Controls, which: Which, is_paused: bool) -> Status;
        /// As seen from where the character is now. Set it again if it moves, or if anything but root motion moves the character.
        fn set_warp_target(self: &mut Controls, warp: i32, target: &Transform) -> Status;
        fn clear_warp_target(self: &mut Controls, warp: i32) -> Status;
        /// Smooths over whatever changes in the next update.
        fn inertialize(self: &mut Controls, seconds: f32) -> Status;
        /// Makes montages match another machine's `montage_replica`, which is `age` seconds old. A position is left
        /// alone unless it is more than `tolerance` seconds out.
        fn correct_montages(self: &mut Controls, replica: &[u8], age: f32, tolerance: f32) -> Status;
        /// The cause, in words, of the latest call that failed; empty if none has. It allocates.
        fn last_refusal(self: &Controls) -> Vec<u8>;
        /// Allocates a snapshot and fills it.
        fn new_snapshot(self: &mut Controls) -> Box<Snapshot>;
        /// Refills one. Commands stay in every snapshot until an update consumes them.
        fn take_snapshot(self: &mut Controls, snapshot: &mut Snapshot) -> Status;
    }

    extern "Rust" {
        /// Merges requests for late clips. Share one between all characters and threads.
        type Binder;
        /// Work for the host. Any one thread may answer it; destroyed unanswered, it fails.
        type Request;
        /// One track's wait for one clip. Destroying it does not cancel the track.
        type Ticket;
        /// Keeps a set of clips loaded until it is destroyed.
        type Preload;

        /// It binds only clips that were cooked for `target`.
        fn new_binder(target: Target) -> Box<Binder>;
        /// The most urgent work that is still wanted. Call it until the kind is `Nothing`.
        fn next_request(self: &Binder) -> Box<Request>;
        /// An asset named twice is loaded once, at the higher priority.
        fn preload(self: &Binder, entries: &[PreloadEntry]) -> Box<Preload>;

        fn kind(self: &Request) -> RequestKind;
        /// The clip to fetch, or the dependency to mount. Valid until the request is answered.
        fn asset(self: &Request) -> &[u8];
        fn revision(self: &Request) -> u64;
        fn priority(self: &Request) -> i32;
        /// Once false, always false: the host may stop loading.
        fn is_wanted(self: &Request) -> bool;
        /// Checks and fits the clip on this thread, and keeps no reference to the bytes. A mount ignores them.
        fn complete(self: &mut Request, artifact: &[u8]) -> Status;
        fn fail(self: &mut Request, cause: &[u8]) -> Status;

        /// If `play_late` was refused, this gives its status.
        fn info(self: &Ticket, info: &mut TicketInfo) -> Status;
        /// The asset and its fate, in words. It allocates.
        fn describe(self: &Ticket, text: &mut Vec<u8>) -> Status;
        /// True if the clip will now never bind. A placeholder plays on.
        fn cancel(self: &Ticket) -> bool;

        fn count(self: &Preload) -> i32;
        /// Its assets are in order of priority.
        fn info(self: &Preload, index: i32, asset: &mut Vec<u8>, info: &mut TicketInfo) -> Status;
        /// Fits the mounted clips to a plan now, which their first play would otherwise do on the game thread.
        /// `InvalidValue` if any of them cannot play on it.
        fn fit(self: &Preload, plan: &Plan) -> Status;
    }

    extern "Rust" {
        /// Buffers for evaluation. Keep one for each thread, and share it between characters and plans.
        type Workspace;

        /// It uses this processor's fastest kernels.
        fn new_workspace() -> Box<Workspace>;
        /// Grows to fit the plan now, so that its first evaluation does not allocate either.
        fn prepare(self: &mut Workspace, plan: &Plan) -> Status;
        /// The kernels in use: `avx2`, `sse4.2`, `neon` or `scalar`.
        fn simd(self: &Workspace) -> &'static [u8];
        /// Forces one of those, if this processor has it.
        fn set_simd(self: &mut Workspace, level: &[u8]) -> Status;
        /// The level of detail of every evaluation from now on. It starts as 0, the finest.
        fn set_lod(self: &mut Workspace, lod: u8);
    }

    extern "Rust" {
        /// One character's state, and what its last update produced. Nothing else may use it during its update.
        type Character;

        /// Applies the snapshot, then advances by 0 seconds or more. If it fails, it reports no events or motion.
        fn update(self: &mut Character, snapshot: &Snapshot, seconds: f32) -> Status;
        /// As `update`, for a server or a replay that wants no pose. Until the next update it has the reference pose.
        fn simulate(self: &mut Character, snapshot: &Snapshot, seconds: f32) -> Status;
        /// Call it before a reload or a despawn. Its events are then the results and the ends of states that were still owed.
        fn end_montages(self: &mut Character) -> Status;
        /// Replaces `bytes` with its state. With the pose history, which is large, a restored transition keeps its poses.
        fn save(self: &Character, with_history: bool, bytes: &mut Vec<u8>) -> Status;
        /// Checks a save from any character of the same plan, and goes back to it with its controls, which lose their
        /// waiting commands. A refusal changes nothing, and its cause is their `last_refusal`.
        fn restore(self: &mut Character, bytes: &[u8], controls: &mut Controls) -> Status;
        /// Replaces `bytes` with what a machine that follows this character needs of its montages.
        fn montage_replica(self: &Character, bytes: &mut Vec<u8>) -> Status;
        /// Forgets the earlier poses that transitions blend from. Call it when the character is moved by a jump.
        fn teleport(self: &mut Character) -> Status;
        /// Gives a `snapshot` source its pose: each bone relative to its parent. With none, it is the reference pose again.
        fn set_pose_snapshot(self: &mut Character, index: i32, bones: &[Transform]) -> Status;
        /// Writes each bone relative to its parent, and each curve. It may be skipped, repeated or called first.
        /// With `Panicked` it writes the reference pose and zeros; with any other failure, nothing.
        fn evaluate_local(
            self: &Character,
            workspace: &mut Workspace,
            bones: &mut [Transform],
            curves: &mut [f32],
        ) -> Status;
        /// The same, as component-space matrices with the translation in elements 12 to 14.
        fn evaluate_matrices(
            self: &Character,
            workspace: &mut Workspace,
            bones: &mut [[f32; 16]],
            curves: &mut [f32],
        ) -> Status;
        /// Evaluates and copies nothing out, so that a benchmark can tell the copy's cost from the rest.
        fn evaluate_unread(self: &Character, workspace: &mut Workspace) -> Status;
        /// The last update's motion, in the character's own frame.
        fn root_motion(self: &Character) -> Transform;
        /// The same for each second. A step of no time has none.
        fn root_velocity(self: &Character) -> RootVelocity;
        /// Whether root motion drove the last update, even to stand still. Otherwise your own movement should.
        fn has_root_motion(self: &Character) -> bool;
        fn event_count(self: &Character) -> i32;
        /// The last update's events are in the order in which they happened.
        unsafe fn event<'a>(self: &'a Character, index: i32, info: &mut Event<'a>) -> Status;
        fn diagnostic_count(self: &Character) -> i32;
        fn diagnostic(self: &Character, index: i32, info: &mut Diagnostic) -> Status;
        /// Its cause in words. It allocates.
        fn describe_diagnostic(self: &Character, index: i32, text: &mut Vec<u8>) -> Status;
        /// The run-time tracks that have not ended.
        fn track_count(self: &Character) -> i32;
        fn track(self: &Character, index: i32, info: &mut TrackInfo) -> Status;
        /// The montages that have not ended, oldest first.
        fn playback_count(self: &Character) -> i32;
        fn playback(self: &Character, index: i32, info: &mut PlaybackInfo) -> Status;
        /// Why the pose is what it is, in words; after a panic, the panic's message. It allocates.
        fn explain(self: &Character, text: &mut Vec<u8>) -> Status;
    }

    extern "Rust" {
        /// What one character's game has been told, so that a replay delivers no event twice.
        type EventLedger;
        /// One character's latest ticks, for judging a hit as a client saw it.
        type PastTicks;

        /// It remembers `capacity` events, and takes one that a replay moves by over `slack` seconds for new.
        /// Where either is not positive, it is 256 or 0.25.
        fn new_event_ledger(capacity: i32, slack: f32) -> Box<EventLedger>;
        /// Whether to deliver the character's event of that index. Ask once about each, replayed or not.
        fn admit(self: &mut EventLedger, character: &Character, event: i32) -> bool;
        /// Call it after each tick that is not a replay's. Returns how many notify states the game saw begin in a
        /// past that has been undone. They will never end by themselves.
        fn settle(self: &mut EventLedger, character: &Character) -> i32;
        /// The name of one of those. Valid until the next `settle`.
        fn undone_state(self: &EventLedger, index: i32) -> &[u8];

        /// With room for 1 to 4,096 ticks; any other number makes one that answers `InvalidValue`.
        fn new_past_ticks(self: &Plan, ticks: i32) -> Box<PastTicks>;
        /// Call it just before the update of `tick`, with what that is given. It does not allocate.
        fn record(
            self: &mut PastTicks,
            tick: u64,
            character: &Character,
            snapshot: &Snapshot,
            seconds: f32,
        ) -> Status;
        /// Some bones in component space, as that tick's update left them, but without inertialization or late clips.
        fn bones_at(
            self: &mut PastTicks,
            tick: u64,
            bones: &[i32],
            workspace: &mut Workspace,
            transforms: &mut [Transform],
        ) -> Status;
    }
}
