//! Everything that C++ sees. These comments become those of `poseplan.h`.

use crate::binding::{Binder, Preload, Request, Ticket, new_binder};
use crate::character::Character;
use crate::controls::{Controls, Snapshot};
use crate::convert::default_play;
use crate::plan::{Plan, load_plan, load_plan_for};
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

    /// A clip's event that a playhead arrived at or passed.
    #[derive(Clone, Copy, Debug, Default)]
    struct Event<'a> {
        /// Valid until the character's next update.
        name: &'a [u8],
        layer: i32,
        clip: i32,
        /// Where it is in the clip, in seconds.
        time: f64,
        /// How far into the step it happened, in seconds.
        offset: f64,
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
        /// One character's game-thread half. It may outlive this object.
        fn new_controls(self: &Plan) -> Box<Controls>;
        /// One character's worker half. It may outlive this object.
        fn new_character(self: &Plan) -> Box<Character>;

        /// The value's name, such as `BadIndex`.
        fn status_name(status: Status) -> &'static [u8];
        /// The whole body at full weight and normal speed, at once.
        fn default_play(clip: i32) -> Play;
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
        /// Why the pose is what it is, in words; after a panic, the panic's message. It allocates.
        fn explain(self: &Character, text: &mut Vec<u8>) -> Status;
    }
}
