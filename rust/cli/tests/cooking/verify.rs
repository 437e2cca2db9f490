//! Verifying passes what is right, and fails a well-formed artifact that is wrong.

use crate::support::*;
use poseplan::def::{BoneKeys, Definition};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{Channel, Interpolation, KeyValue};
use poseplan::{Plan, Target, Ticks};
use poseplan_compiler::{Code, Source, Verification, verify};

fn outcome(found: &Verification) -> (bool, bool, Vec<Code>) {
    (
        found.source_preview_ready,
        found.target_artifact_verified,
        found.problems.iter().map(|problem| problem.code).collect(),
    )
}

/// The busy plan's artifact with its content changed, its manifest kept and its hashes made right.
fn assert_caught(target: Target, expected: &str, change: impl FnOnce(&mut Definition)) {
    let host = Host::new();
    let (manifest, mut definition) = opened(&host.cook(BUSY_PLAN, target).artifact);
    change(&mut definition);
    let artifact = definition.to_artifact(manifest);
    Plan::load_for(&artifact, target).unwrap();
    let found = host.verify(&artifact, BUSY_PLAN);
    assert_eq!(
        outcome(&found),
        (true, false, vec![Code::ArtifactMismatch]),
        "{expected}: {:?}",
        found.problems
    );
    assert!(found.problems[0].message.contains(expected), "{}", found.problems[0]);
}

fn with_key<T: KeyValue>(keys: &Channel<T>, index: usize, change: impl FnOnce(T) -> T) -> Channel<T> {
    let mut values = keys.values().to_vec();
    values[index] = change(values[index]);
    Channel::new(keys.interpolation(), keys.times().to_vec(), values).unwrap()
}

#[test]
fn a_true_artifact_is_verified_in_every_target() {
    for target in Target::ALL {
        let cooked = Host::new().cook(BUSY_PLAN, target);
        let found = Host::new().verify(&cooked.artifact, BUSY_PLAN);
        assert_eq!(outcome(&found), (true, true, vec![]), "{:?}", found.problems);
        assert_eq!((found.manifest, found.clips.len()), (Some(cooked.manifest), 6));
        assert!(
            found.clips.iter().all(|clip| clip.poses > 300 && clip.error <= clip.tolerance.max(0.002)),
            "{:?}",
            found.clips
        );
    }
}

#[test]
fn one_wrong_key_is_caught_in_every_kind_of_compressed_clip() {
    // `attack`, `flinch` and `twist`, and their takes.
    for (clip, take) in [(3, 3), (4, 4), (5, 4)] {
        let mut wrong = hero();
        let keys = &mut wrong.clips[take].bones[hero().skeleton.find("lowerarm_r").unwrap().get()].rotation;
        *keys = Some(with_key(keys.as_ref().unwrap(), 7, |key| key * Quat::from_rotation_x(0.03)));
        let wrong = opened(&Host::new().with("hero", wrong).cook(BUSY_PLAN, Target::Client).artifact).1;
        assert_caught(Target::Client, "cm from the source at 0.23", |right| {
            right.clips[clip] = wrong.clips[clip].clone()
        });
    }
}

#[test]
fn a_wrong_pose_between_two_right_keys_is_caught() {
    assert_caught(Target::Editor, "clip `attack`: bone", |definition| {
        let BoneKeys::Exact { bones, .. } = &mut definition.clips[3].keys.bones else {
            panic!("it is compressed")
        };
        let keys = bones[hero().skeleton.find("head").unwrap().get()].rotation.as_mut().unwrap();
        *keys = Channel::new(Interpolation::Step, keys.times().to_vec(), keys.values().to_vec()).unwrap();
    });
}

#[test]
fn a_wrong_curve_is_caught() {
    let nudge = |definition: &mut Definition, clip: usize| {
        let keys = &mut definition.clips[clip].keys.curves[0].1;
        *keys = with_key(keys, 1, |value| value + 0.001);
    };
    assert_caught(Target::Server, "curve `effort` is 1.001 at 0.4000 s", |definition| nudge(definition, 3));
    assert_caught(Target::Server, "curve `pain`", |definition| nudge(definition, 4));
    assert_caught(Target::Server, "curve `effort` is missing", |definition| {
        definition.clips[3].keys.curves.clear()
    });
    assert_caught(Target::Server, "not in the source", |definition| {
        definition.clips[0].keys.curves.push(("stray".into(), Channel::constant(0.0).unwrap()));
    });
}

#[test]
fn a_wrong_marker_event_setting_or_root_track_is_caught() {
    type Change = fn(&mut Definition);
    let changes: [(&str, Change); 9] = [
        ("marker 0", |def| def.clips[0].header.markers[0].time.0 += 1),
        ("marker 0 is none", |def| def.clips[0].header.markers.clear()),
        ("event 0 is `stop`", |def| def.clips[0].header.events[0].name = "stop".into()),
        ("`loop`", |def| def.clips[0].header.looping = false),
        ("root motion is missing", |def| def.clips[0].keys.root_track = None),
        ("its root motion is 0.", |def| {
            let keys = def.clips[0].keys.root_track.as_mut().unwrap().translation.as_mut().unwrap();
            *keys = with_key(keys, 1, |end| end + Vec3::X * 0.05);
        }),
        ("layers", |def| def.plan.fallback.hold = Ticks::ZERO),
        ("contract", |def| def.contract.rest_is_trusted = false),
        ("list of clips", |def| drop(def.clips.pop())),
    ];
    changes.into_iter().for_each(|(expected, change)| assert_caught(Target::Server, expected, change));
}

#[test]
fn a_source_that_changed_is_named_even_if_the_poses_still_agree() {
    let artifact = Host::new().cook(BUSY_PLAN, Target::Server).artifact;
    let (mut edited, mut saved_again) = (hero(), hero());
    edited.clips.push(hero().clips[0].clone());
    (edited.clips[5].name, saved_again.revision) = ("Unused".into(), 3);
    for (found, expected) in [
        (Host::new().verify(&artifact, &format!("{BUSY_PLAN}# edited")), "`test.plan.toml` has changed"),
        (Host::new().with("hero", edited).verify(&artifact, BUSY_PLAN), "`hero` has changed"),
        (Host::new().with("hero", saved_again).verify(&artifact, BUSY_PLAN), "from revision 0 to 3"),
    ] {
        assert_eq!(outcome(&found), (true, false, vec![Code::SourceChanged]));
        assert!(found.problems[0].message.contains(expected), "{}", found.problems[0]);
    }
    let broken = Host::new().verify(&artifact, &BUSY_PLAN.replace("'Idle'", "'Idol'"));
    assert_eq!(outcome(&broken), (false, false, vec![Code::UnknownClip]));
}

#[test]
fn any_flipped_byte_any_truncation_and_any_other_target_is_refused() {
    let mut rig = hero();
    rig.skeleton = rig.skeleton.subset(&rig.skeleton.indices().take(2).collect::<Vec<_>>()).unwrap();
    rig.clips = vec![rig.clips[RUN].reordered(&rig.skeleton.indices().map(Some).collect::<Vec<_>>())];
    let (host, text) = (Host::new().with("hero", rig), "skeleton = 'hero'\nclips.run.file = 'hero'");
    let source = Source::Plan { file: "test.plan.toml", text, resolver: &host };
    let check = |bytes: &[u8], target| outcome(&verify("test.cooked", bytes, Some(target), Ok(source)));
    let refused = (true, false, vec![Code::WrongTargetOrCorruptArtifact]);
    for artifact in
        [host.cook(text, Target::Server).artifact, host.cook_clip(text, "run", Target::Server).artifact]
    {
        assert_eq!(check(&artifact, Target::Server), (true, true, vec![]));
        assert_eq!(check(&artifact, Target::Client), refused);
        for at in 0..artifact.len() {
            let mut flipped = artifact.clone();
            flipped[at] ^= 1 << (at % 8);
            assert_eq!(check(&flipped, Target::Server), refused, "byte {at}");
            assert_eq!(check(&artifact[..at], Target::Server), refused, "cut to {at}");
        }
    }
}
