//! Clips that arrive while the puppet is playing. Its `actions` layer lies over a base at Y = 0.

use crate::puppet::{PREAMBLE, Puppet, assert_near, layer, puppet_file, seconds, skeleton_of, slide};
use crate::support::document;
use poseplan::binding::{
    AssetKey, BindError, Binder, BindingTicket, LateClip, LoadQueue, LoadRequest, Placeholder, Progress,
    TicketStatus,
};
use poseplan::glam::Vec3;
use poseplan::{ComponentPose, Controls, Diagnostic, LayerId, Play, Target};
use poseplan_compiler::{AssetRef, CookOptions, SourceDocument, cook_plan_clip};
use std::sync::Arc;

const REVISION: u64 = 7;

fn cook_from(file: SourceDocument, keys: &str, target: Target) -> Vec<u8> {
    let (file, text) =
        (Arc::new(file), format!("skeleton = 'f'\nrevision = {REVISION}\n[clips.late]\nfile = 'f'\n{keys}"));
    let resolver = |_: &AssetRef| Ok(file.clone());
    cook_plan_clip("late.toml", &text, "late", &resolver, &CookOptions::new(target)).unwrap().artifact
}

/// One of the puppet's clips cooked alone. `keys` are separated by `;`.
fn cooked(name: &str, keys: &str) -> Vec<u8> {
    cook_from(puppet_file(), &format!("name = '{name}'\n{}", keys.replace(';', "\n")), Target::Client)
}

struct Host {
    binder: Binder,
    queue: Arc<LoadQueue>,
}

impl Host {
    fn new() -> Self {
        let queue = Arc::new(LoadQueue::default());
        Self { binder: Binder::new(queue.clone(), Target::Client), queue }
    }

    fn play(&self, puppet: &mut Puppet, adjust: impl FnOnce(&mut Play<LateClip>)) -> BindingTicket {
        let mut play = Play::new(LateClip::new(AssetKey::new("late", REVISION)));
        adjust(&mut play);
        puppet.controls.play_late(&self.binder, LayerId(0), play).unwrap()
    }

    fn play_over_twenty(&self, puppet: &mut Puppet) -> BindingTicket {
        let twenty = puppet.plan.clip("twenty").unwrap();
        self.play(puppet, |play| play.clip.placeholder = Placeholder::Clip(twenty))
    }

    fn request(&self) -> LoadRequest {
        self.queue.next_load().expect("a request")
    }
}

fn puppet_with(top: &str, keys: &str) -> Puppet {
    Puppet::with_top(
        top,
        &[
            layer("actions", "tracks = 2", &format!("priority = 1;{keys}")),
            layer("base", "clip = 'zero'", ""),
        ],
    )
}

fn puppet() -> Puppet {
    puppet_with("root_motion = 'everything'", "")
}

#[test]
fn the_four_states_are_seen_one_after_another() {
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play(&mut puppet, |_| {});
    assert_near(puppet.step(0.1).y("hand"), 0.0);
    assert_eq!((ticket.status(), ticket.progress()), (TicketStatus::Pending, Progress::Requested));

    host.request().complete(Ok(&cooked("ten", "requires = ['sparks', 'sound']")));
    host.queue.next_mount().unwrap().complete(Ok(()));
    assert_near(puppet.step(0.1).y("hand"), 0.0);
    assert_eq!((ticket.status(), ticket.progress()), (TicketStatus::Pending, Progress::Preloaded));

    host.queue.next_mount().unwrap().complete(Ok(()));
    assert_near(puppet.y("hand"), 0.0);
    assert_eq!((ticket.status(), ticket.progress()), (TicketStatus::Ready, Progress::DependenciesMounted));

    puppet.step(0.1);
    assert_eq!(ticket.progress(), Progress::Bound);
    assert_near(puppet.y("hand"), 10.0);
    assert_eq!(ticket.progress(), Progress::FirstPoseSampled);
}

#[test]
fn a_reference_pose_is_not_a_first_pose() {
    let (host, mut puppet) = (Host::new(), Puppet::new(&[layer("actions", "tracks = 1", "")]));
    let ticket = host.play(&mut puppet, |play| play.weight = 0.0);
    host.request().complete(Ok(&cooked("ten", "")));
    assert_near(puppet.step(0.1).y("hand"), 0.0);
    assert_eq!(ticket.progress(), Progress::Bound);
}

#[test]
fn a_clip_joins_at_the_time_its_track_would_have_reached() {
    let events = "loop = true;events = [{ name = 'missed', time = 0.2 }, { name = 'heard', time = 0.5 }]";
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play(&mut puppet, |play| (play.start, play.rate) = (Some(0.1), 2.0));
    puppet.step(0.5).controls.set_paused(ticket.track(), true).unwrap();
    puppet.step(9.0).controls.set_paused(ticket.track(), false).unwrap();
    puppet.controls.set_rate(ticket.track(), 1.0).unwrap();
    puppet.step(0.3);
    host.request().complete(Ok(&cooked("ramp", events)));
    // 0.1 + 1.0 + 0.3 + 0.2 is 0.6 s into the second loop.
    assert_near(puppet.step(0.2).y("hand"), 6.0);
    assert_eq!(puppet.events(), ["heard"]);
}

#[test]
fn a_backward_track_joins_from_the_end_with_its_fade_under_way() {
    let (host, mut puppet) = (Host::new(), puppet());
    host.play(&mut puppet, |play| (play.rate, play.fade) = (-1.0, 0.8));
    puppet.step(0.3);
    host.request().complete(Ok(&cooked("ramp", "")));
    assert_near(puppet.step(0.1).y("hand"), 6.0 * 0.5);
}

#[test]
fn a_preloaded_clip_plays_at_once_with_its_start_events_motion_and_curves() {
    let (host, mut puppet) = (Host::new(), puppet_with("root_motion = 'everything'\ncurves = ['blink']", ""));
    let preload = host.binder.preload([(AssetKey::new("late", REVISION), 0)]);
    let keys = "root_motion = true;events = [{ name = 'go', time = 0 }];curves = { blink = [[0, 0], [1, 4]], other = [[0, 1]] }";
    host.request().complete(Ok(&cooked("walk", keys)));
    assert!(preload.is_finished() && preload.fit(&puppet.plan).is_empty());
    host.play(&mut puppet, |_| {});
    assert!(host.queue.next_load().is_none());
    assert_eq!(puppet.step(0.25).events(), ["go"]);
    assert_near(puppet.character.root_motion().translation, Vec3::X * 25.0);
    assert_eq!(puppet.character.evaluate(&mut puppet.workspace).curves(), [1.0]);
}

#[test]
fn requests_for_one_asset_merge_and_each_waiter_has_its_own_fate() {
    let host = Host::new();
    let mut puppets =
        [puppet(), puppet(), puppet(), puppet(), puppet_with("", "stage = 'additive'"), puppet()];
    let tickets = puppets.each_mut().map(|puppet| host.play(puppet, |_| {}));
    assert!(tickets[1].cancel());
    puppets[2].controls.mesh_changed();
    puppets[3].controls.stop(tickets[3].track(), 5.0).unwrap();
    // The worker's half outlives the game's.
    let orphaned = puppets[5].controls.snapshot();
    puppets[5].controls = Controls::new(&puppets[5].plan);

    host.request().complete(Ok(&cooked("ten", "")));
    assert!(host.queue.next_load().is_none());
    use TicketStatus::*;
    assert_eq!(
        tickets.each_ref().map(BindingTicket::status),
        [Ready, Cancelled, Stale, Stale, Failed, Stale]
    );
    for (puppet, y) in puppets.iter_mut().zip([10.0, 0.0, 0.0, 0.0, 0.0]) {
        assert_near(puppet.step(0.1).y("hand"), y);
    }
    puppets[5].character.update(&orphaned, seconds(0.1));
    assert_near(puppets[5].y("hand"), 0.0);
    assert!(!tickets[0].cancel());
}

#[test]
fn a_ready_clip_still_goes_stale_until_an_update_binds_it() {
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play_over_twenty(&mut puppet);
    host.request().complete(Ok(&cooked("ten", "")));
    let taken_before = puppet.controls.snapshot();
    puppet.controls.mesh_changed();
    puppet.character.update(&taken_before, seconds(0.1));
    assert_near(puppet.y("hand"), 20.0);
    assert_eq!(
        (ticket.status(), ticket.generation(), puppet.controls.generation()),
        (TicketStatus::Stale, 0, 1)
    );
}

#[test]
fn an_evicted_track_never_binds_and_its_load_is_no_longer_wanted() {
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play(&mut puppet, |play| play.weight = 0.1);
    let request = host.request();
    puppet.play("zero", |_| {});
    puppet.play("zero", |_| {});
    assert!(request.is_wanted());
    puppet.step(0.1);
    assert_eq!((ticket.status(), request.is_wanted()), (TicketStatus::Stale, false));

    // The old request is being dropped, so a newcomer must not wait on it.
    let second = host.play(&mut puppet, |_| {});
    drop(request);
    host.request().complete(Ok(&cooked("ten", "")));
    assert_eq!(second.status(), TicketStatus::Ready);
}

#[test]
fn each_refusal_keeps_the_placeholder_and_says_why() {
    let other_rig = |bones: &[(&str, Option<u16>, Vec3)], is_trusted| {
        let skeleton = skeleton_of(bones);
        let mut file = document(skeleton.clone(), vec![slide(&skeleton, "ten", &[10.0])]);
        file.rest_is_trusted = is_trusted;
        cook_from(file, "", Target::Client)
    };
    let root = ("root", None, Vec3::ZERO);
    let mut flipped = cooked("ten", "");
    flipped[200] ^= 1;
    let cases: [(Result<Vec<u8>, String>, &str); 9] = [
        (Err("no such file".into()), "LoadFailed"),
        (Ok(flipped), "WrongTargetOrCorruptArtifact"),
        (Ok(cook_from(puppet_file(), "name = 'ten'", Target::Server)), "WrongTargetOrCorruptArtifact"),
        (Ok(crate::puppet::try_compile(PREAMBLE).unwrap().artifact), "WrongTargetOrCorruptArtifact"),
        (Ok(cooked("ten", "additive = 'local'")), "AdditiveMismatch"),
        (Ok(other_rig(&[root, ("pelvis", Some(0), Vec3::Z * 90.0)], true)), "RestPoseMismatch"),
        (Ok(other_rig(&[root, ("pelvis", Some(0), Vec3::Z * 90.0)], false)), "RestPoseUnavailable"),
        (Ok(other_rig(&[root, ("hand", Some(0), Vec3::X * 10.0)], true)), "HierarchyMismatch"),
        (Ok(other_rig(&[("tail", None, Vec3::ZERO)], true)), "NoCommonBones"),
    ];
    for (bytes, code) in cases {
        let (host, mut puppet) = (Host::new(), puppet_with("require_rest_pose = true", ""));
        let ticket = host.play_over_twenty(&mut puppet);
        host.request().complete(bytes.as_deref().map_err(String::clone));
        assert_near(puppet.step(0.1).y("hand"), 20.0);
        assert_eq!(ticket.error().map(BindError::code), Some(code));
        assert_eq!(puppet.diagnostics(), [Diagnostic::BindFailed { track: ticket.track(), cause: code }]);
        assert_eq!(puppet.step(0.1).diagnostics(), []);
        assert!(puppet.character.explain().to_string().contains(code), "{code}");
    }
}

#[test]
fn another_revision_a_missing_dependency_and_a_dropped_request_fail_and_are_tried_again() {
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play(&mut puppet, |play| play.clip.asset.revision = 8);
    host.request().complete(Ok(&cooked("ten", "")));
    assert_eq!(ticket.error(), Some(&BindError::RevisionMismatch { locked: 8, found: REVISION }));

    let dropped = host.play(&mut puppet, |_| {});
    drop(host.request());
    assert_eq!(dropped.error().map(BindError::code), Some("LoadFailed"));

    let unmounted = host.play(&mut puppet, |_| {});
    host.request().complete(Ok(&cooked("ten", "requires = ['a', 'b']")));
    let (first, second) = (host.queue.next_mount().unwrap(), host.queue.next_mount().unwrap());
    first.complete(Err("not installed".into()));
    second.complete(Ok(()));
    let missing = BindError::DependencyMissing { dependency: "a".into(), cause: "not installed".into() };
    assert_eq!((unmounted.error(), unmounted.progress()), (Some(&missing), Progress::Preloaded));
}

#[test]
fn a_layer_may_substitute_or_demote_a_late_clip_of_the_wrong_stage() {
    for (rule, y) in [("{ substitute = 'twenty' }", 20.0), ("'demote'", 10.0)] {
        let (host, mut puppet) = (Host::new(), puppet_with("", &format!("on_mismatch = {rule}")));
        host.play(&mut puppet, |_| {});
        host.request().complete(Ok(&cooked("ten", "additive = 'local';base = 'reference'")));
        assert_near(puppet.step(0.1).y("hand"), y);
    }
}

#[test]
fn a_clip_with_other_bones_in_another_order_binds_by_path() {
    let up = Vec3::Z * 10.0;
    let bones = [
        ("root", None, Vec3::ZERO),
        ("pelvis", Some(0), up * 10.0),
        ("tail", Some(1), up),
        ("spine", Some(1), up),
    ];
    let skeleton = skeleton_of(&bones);
    let mut clip = slide(&skeleton, "ten", &[10.0]);
    clip.bones[2] = slide(&skeleton, "tail", &[99.0]).bones.swap_remove(2);
    clip.bones[1].scale = crate::puppet::keys(&[Vec3::new(1.0, 1.0, 3.0)]);
    let (host, mut puppet) = (Host::new(), puppet());
    let ticket = host.play(&mut puppet, |_| {});
    host.request().complete(Ok(&cook_from(document(skeleton, vec![clip]), "", Target::Client)));
    puppet.step(0.1);
    assert_near(Vec3::from(["spine", "leg", "hand"].map(|bone| puppet.y(bone))), Vec3::new(10.0, 0.0, 0.0));
    let warnings: Vec<&str> = ticket.warnings().iter().map(|warning| warning.kind.code()).collect();
    assert_eq!(warnings, ["BonesOnlyInTarget", "BonesOnlyInSource"]);

    // The plan's own scales are uniform, and this clip's are not.
    let mut pose = ComponentPose::default();
    puppet.character.evaluate(&mut puppet.workspace).write_component(&mut pose);
    assert_near(pose.position(puppet.plan.skeleton().find("spine").unwrap()), Vec3::new(0.0, 30.0, 130.0));
}

#[test]
fn a_clip_lives_while_a_held_pose_needs_it_and_no_longer() {
    let (host, mut puppet) = (Host::new(), Puppet::new(&[layer("actions", "tracks = 1", "")]));
    let track = host.play(&mut puppet, |_| {}).track();
    host.request().complete(Ok(&cooked("ten", "")));
    puppet.step(0.1).controls.stop(track, 0.0).unwrap();
    assert_near(puppet.step(0.1).step(0.1).y("hand"), 10.0);
    assert_eq!((puppet.character.tracks().count(), host.binder.resident()), (0, 1));
    assert_near(puppet.step(1.0).y("hand"), 0.0);
    // The worker has let go, and the game thread frees it at its next snapshot.
    assert_eq!(host.binder.resident(), 1);
    puppet.controls.snapshot();
    assert_eq!(host.binder.resident(), 0);
}

#[test]
fn plans_with_one_layout_share_one_copy_of_a_clip() {
    let (host, mut puppets) = (Host::new(), [puppet(), puppet_with("", "events = false")]);
    puppets.iter_mut().for_each(|puppet| _ = host.play(puppet, |_| {}));
    host.request().complete(Ok(&cooked("ten", "")));
    puppets.iter_mut().for_each(|puppet| _ = puppet.step(0.1));
    let [first, second] = puppets.each_ref().map(|puppet| {
        puppet.character.clip(puppet.character.tracks().next().unwrap().clip.unwrap()).unwrap()
    });
    assert!(first.name() == "late" && std::ptr::eq(first, second));
}

#[test]
fn a_preload_is_deduplicated_and_loads_by_priority() {
    let (host, mut puppet) = (Host::new(), puppet());
    let entries = [("low", 1), ("high", 2), ("late", 0), ("low", 1), ("middle", 3), ("high", 9)];
    let preload = host.binder.preload(entries.map(|(id, priority)| (AssetKey::new(id, REVISION), priority)));
    host.play(&mut puppet, |_| {});
    let requests: Vec<LoadRequest> = std::iter::from_fn(|| host.queue.next_load()).collect();
    assert_eq!(
        requests.iter().map(|request| &request.asset().id).collect::<Vec<_>>(),
        ["late", "high", "middle", "low"]
    );
    assert!(preload.assets().len() == 4 && !preload.is_finished());
    drop(preload);
    assert_eq!(requests.iter().map(LoadRequest::is_wanted).collect::<Vec<_>>(), [true, false, false, false]);
}

#[test]
fn new_controls_take_over_a_character() {
    let mut puppet = puppet();
    puppet.play("twenty", |_| {});
    puppet.play("twenty", |_| {});
    puppet.step(0.1);
    puppet.controls = Controls::new(&puppet.plan);
    puppet.play("ten", |_| {});
    assert_near(puppet.step(0.1).y("hand"), 10.0);
}

#[test]
fn a_clip_that_arrives_after_its_end_joins_its_fade_out_or_is_never_seen() {
    // At rate 2 it ends at 0.5 s, and has faded out by 0.9 s.
    for (waited, y) in [(0.6, 5.0), (0.8, 0.0), (50.0, 0.0)] {
        let (host, mut puppet) = (Host::new(), puppet());
        host.play(&mut puppet, |play| (play.rate, play.fade_out) = (2.0, Some(0.4)));
        puppet.step(waited);
        host.request().complete(Ok(&cooked("ten", "")));
        assert_near(puppet.step(0.1).y("hand"), y);
    }
}
