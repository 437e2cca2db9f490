//! A target changes what evaluate makes, and nothing else.

use crate::support::*;
use poseplan::def::BoneKeys;
use poseplan::{Plan, Target, Ticks};
use poseplan_compiler::Code;

fn kept(text: &str, target: Target) -> Vec<String> {
    let plan = Host::new().cook(&format!("skeleton = 'hero'\n{text}"), target).plan;
    plan.skeleton().bones().iter().map(|bone| bone.name.clone()).collect()
}

fn lacks(bones: &[String], name: &str) -> bool {
    assert!(hero().skeleton.find(name).is_ok(), "{name}");
    bones.iter().all(|bone| bone != name)
}

#[test]
fn update_is_the_same_in_every_target_and_kept_bones_agree() {
    let played = |target| {
        play(&Plan::load_for(&Host::new().cook(BUSY_PLAN, target).artifact, target).unwrap(), BUSY_CUES)
    };
    let editor = played(Target::Editor);
    let logic = || editor.iter().map(|frame| &frame.logic);
    assert!(logic().any(|frame| frame.diagnostics.contains(&"MissingBaseContribution")));
    // The wave reaches only a finger, which `lite` and `server` drop.
    assert!(logic().flat_map(|frame| &frame.events).any(|(name, _)| name == "wave"));
    assert!(logic().any(|frame| frame.root_motion.translation.y > 1.0));
    assert!((0..2).all(|curve| logic().any(|frame| frame.curves[curve] > 0.1)));

    // The tolerance holds for each clip, and a base and two additives play at once.
    for (target, tolerance) in [(Target::Client, 0.1), (Target::Lite, 0.5), (Target::Server, 0.1)] {
        let frames = played(target);
        for (number, (frame, expected)) in frames.iter().zip(&editor).enumerate() {
            assert_eq!(frame.logic, expected.logic, "{target}, frame {number}");
        }
        let distance = furthest(&frames, &editor);
        assert!(distance <= tolerance * 2.5, "{target} is {distance} cm from the source");
    }
}

#[test]
fn each_target_is_much_smaller_than_the_one_before() {
    let text = BUSY_PLAN.replace("targets.server.bones = ['hand_r', 'upperarm_l']", "");
    let cooked = Target::ALL.map(|target| Host::new().cook(&text, target));
    for sizes in [
        cooked.each_ref().map(|each| each.artifact.len()),
        cooked.each_ref().map(|each| each.plan.cost().clip_bytes),
    ] {
        assert!(sizes.windows(2).all(|pair| pair[1] * 10 < pair[0] * 9), "{sizes:?}");
    }
}

#[test]
fn the_editor_has_the_sources_own_keys() {
    let cooked =
        Host::new().cook("skeleton = 'hero'\nclips.run = { file = 'hero', name = 'Run' }", Target::Editor);
    assert_eq!(cooked.warnings, []);
    let (source, definition) = (hero(), opened(&cooked.artifact).1);
    let BoneKeys::Exact { bones, .. } = &definition.clips[0].keys.bones else { panic!("it is compressed") };
    for ((keys, source), bone) in bones.iter().zip(&source.clips[RUN].bones).zip(source.skeleton.bones()) {
        for time in (0..=22).map(|frame| Ticks::from_seconds(f64::from(frame) / 30.0)) {
            assert_eq!(keys.sample(time, &bone.rest), source.sample(time, &bone.rest));
        }
    }
}

#[test]
fn lite_drops_fingers_unless_told_what_to_drop() {
    let bones = kept("", Target::Lite);
    assert!(["thumb_01_l", "index_03_r", "pinky_01_r"].iter().all(|name| lacks(&bones, name)), "{bones:?}");
    assert!(["head", "hand_l", "ball_r"].iter().all(|name| !lacks(&bones, name)), "{bones:?}");
    let bones = kept("targets.lite.drop = ['calf_l']", Target::Lite);
    assert!(lacks(&bones, "calf_l") && lacks(&bones, "ball_l") && !lacks(&bones, "thumb_01_l"), "{bones:?}");
    assert_eq!(kept("targets.lite.drop = []", Target::Lite), kept("", Target::Client));
}

#[test]
fn a_large_bone_with_a_fingers_name_is_kept() {
    let host = Host::new().with("hero", hero_but("spine_02", |bone| bone.name = "spine_middle".into()));
    assert!(host.cook("skeleton = 'hero'", Target::Lite).plan.skeleton().find("spine_middle").is_ok());
}

#[test]
fn lite_is_five_times_looser_unless_it_has_a_tolerance() {
    let tolerance = |more: &str, target| {
        let text = format!(
            "skeleton = 'hero'\ntolerance = 0.25\nclips.hit = {{ file = 'hero', name = 'Hit' }}\n{more}"
        );
        Host::new().cook(&text, target).manifest.clips[0].tolerance
    };
    assert_eq!(Target::ALL.map(|target| tolerance("", target)), [0.0, 0.25, 1.25, 0.25]);
    assert_eq!(
        Target::ALL.map(|target| tolerance("targets.lite.tolerance = 2", target)),
        [0.0, 0.25, 2.0, 0.25]
    );
}

#[test]
fn the_server_keeps_what_is_asked_for_and_all_that_moves_it() {
    assert_eq!(kept("", Target::Server), ["root"]);
    let thigh = "targets.server.bones = ['thigh_l']\n";
    assert_eq!(kept(thigh, Target::Server), ["root", "pelvis", "thigh_l"]);
    let with_ik = |tips: &[&str]| {
        let ik = |tip| {
            format!(
                "[[constraints]]\nname = '{tip}'\ntwo_bone_ik = {{ tip = '{tip}', target = [0, 0, 0] }}\n"
            )
        };
        kept(&tips.iter().map(ik).fold(thigh.to_owned(), |text, more| text + &more), Target::Server)
    };
    assert_eq!(with_ik(&["foot_r", "ball_l"]), ["root", "pelvis", "thigh_l"]);
    assert_eq!(with_ik(&["foot_l"]), ["root", "pelvis", "thigh_l", "calf_l", "foot_l"]);
    assert_eq!(with_ik(&["ball_l", "foot_l"]), ["root", "pelvis", "thigh_l", "calf_l", "foot_l", "ball_l"]);
}

#[test]
fn mistakes_in_any_target_are_found_whichever_is_cooked() {
    for (text, code) in [
        ("targets.lite.drop = ['root']", Code::InvalidValue),
        ("targets.lite.drop = 'head'", Code::TypeMismatch),
        ("targets.lite.tolerance = -1", Code::InvalidValue),
        ("targets.server.bones = ['hand_x']", Code::UnknownBone),
        ("targets.mobile = {}", Code::UnknownKey),
    ] {
        assert_eq!(
            Host::new().error(&format!("skeleton = 'hero'\n{text}"), Target::Client).code,
            code,
            "{text}"
        );
    }
}
