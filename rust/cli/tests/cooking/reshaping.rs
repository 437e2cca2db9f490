//! `range` and `close_loop`, and what every key that changes a clip must do.

use crate::cache::Memory;
use crate::support::*;
use poseplan::def::Notify;
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Target, Ticks};
use poseplan_compiler::{Code, SourceCurve};

fn plan(keys: &str) -> String {
    format!("skeleton = 'hero'\n{RUN_LAYER}\n[clips.run]\nfile = 'hero'\nname = 'Run'\n{keys}")
}

/// Its run has marks, and a curve that is the time squared.
fn host() -> Host {
    let mut take = hero();
    let run = &mut take.clips[RUN];
    (run.events, run.markers) = (vec![mark("early", 0.05), mark("in", 0.3)], vec![mark("late", 0.7)]);
    run.notifies =
        vec![Notify { name: "trail".into(), time: Ticks::ZERO, duration: Ticks::from_seconds(0.3) }];
    let keys = Channel::new(
        Interpolation::Cubic,
        vec![Ticks::ZERO, Ticks::SECOND],
        vec![0.0, 0.0, 0.0, 2.0, 1.0, 2.0],
    );
    run.curves = vec![SourceCurve { name: "effort".into(), keys: keys.unwrap() }];
    Host::new().with("hero", take)
}

#[test]
fn a_range_plays_that_part_of_the_source_even_between_keys() {
    let (host, take) = (host(), hero());
    for from in [0.2, 0.21] {
        let keys = format!("range = [{from}, 0.61]\nevents = [{{ name = 'own', time = 0.4 }}]");
        let cooked = host.cook(&plan(&keys), Target::Client);
        for (number, frame) in play(&cooked.plan, "").iter().enumerate() {
            let time = f64::min(from + number as f64 / 60.0, 0.61);
            let pose = take.clips[RUN].component_pose(&take.skeleton, Ticks::from_seconds(time));
            for (bone, wanted) in take.skeleton.bones().iter().zip(pose) {
                assert_near(frame.positions[&bone.name].distance(wanted.translation), 0.0, 0.1);
            }
            assert_near(frame.logic.curves[0], (time * time) as f32, 1e-5);
        }
        let clip = &cooked.plan.clips()[0];
        assert_eq!(
            (clip.events(), clip.markers()),
            (&[mark("in", 0.3 - from), mark("own", 0.4)][..], &[][..])
        );
        assert_eq!(clip.notifies()[0].duration, Ticks::from_seconds(0.3 - from));
        let moving = host.cook(&plan(&format!("{keys}\nroot_motion = true")), Target::Client).plan;
        let travel = moving.clips()[0].root_motion(Ticks::ZERO, Ticks::SECOND).translation.y;
        assert_near(travel, (300.0 * (0.61 - from) / take.clips[RUN].duration.seconds()) as f32, 0.01);
    }
}

#[test]
fn a_closed_loop_has_no_seam_and_keeps_its_travel() {
    for root in ["true", "{ from = 'root' }", "{ from = 'pelvis', straight = true }"] {
        let cook = |keys| {
            host().cook(&plan(&format!("range = [0.1, 0.6]\nroot_motion = {root}\n{keys}")), Target::Client)
        };
        let (open, closed) = (cook("loop = true"), cook("close_loop = true"));
        assert_eq!(open.warnings.iter().map(|it| it.code).collect::<Vec<_>>(), [Code::LoopSeam]);
        assert_eq!(closed.warnings, []);
        let travel = |clip: &poseplan::Clip| clip.root_motion(Ticks::ZERO, Ticks::SECOND);
        assert_eq!(travel(&closed.plan.clips()[0]), travel(&open.plan.clips()[0]));
        assert!(furthest(&play(&closed.plan, "")[..1], &play(&open.plan, "")) < 0.2);
        let effort = curve(&closed, "effort");
        assert_eq!(at(&effort, 0.0), at(&effort, 0.5));
        assert_near(at(&effort, 0.275), 0.375 * 0.375 - (0.36 - 0.01) * 0.55, 1e-4);
    }
}

#[test]
fn each_key_reaches_the_cache_the_verifier_a_lone_clip_and_the_asset_link() {
    let (host, cache) = (host(), Memory::default());
    let text = |keys: &str| plan(keys).replace("file = 'hero'", "file = { asset = 'hero' }");
    let plain = host.cook(&text(""), Target::Client);
    assert!(plain.plan.clips()[0].is_verbatim() && cache.hits(&host, &text(""), Target::Client) == 0);
    for keys in [
        "range = [0.1, 0.5]",
        "range = [0.2, 0.2]\nclose_loop = true\nmake_curves = { distance = 'stop', turning = true }",
        "close_loop = true",
        "root_motion = { from = 'pelvis', straight = true }",
        "make_curves.distance = 'start'",
    ] {
        let (text, target) = (text(keys), Target::Client);
        assert_eq!([0, 1].map(|_| cache.hits(&host, &text, target)), [0, 1], "{keys}");
        let (whole, alone) = (host.cook(&text, target), host.cook_clip(&text, "run", target));
        assert!(!whole.plan.clips()[0].is_verbatim(), "{keys}");
        assert_eq!(opened(&whole.artifact).1.clips, opened(&alone.artifact).1.clips, "{keys}");
        assert!(host.verify(&whole.artifact, &text).target_artifact_verified, "{keys}");
        assert!(
            host.verify(&plain.artifact, &text).problems.iter().any(|it| it.code == Code::ArtifactMismatch)
        );
    }
}

#[test]
fn an_additive_is_measured_from_the_start_of_its_range() {
    let text = "skeleton = 'hero'
        clips.idle = { file = 'hero', name = 'Idle', range = [1, 1] }
        clips.hit = { file = 'hero', name = 'Hit', additive = 'local', range = [0.1, 0.4], close_loop = true }
        layers = [{ name = 'base', source = 'idle' }, { name = 'hit', stage = 'additive', source = 'hit', weight = W }]";
    let [off, on] =
        ["0", "1"].map(|weight| play(&host().cook(&text.replace('W', weight), Target::Client).plan, ""));
    let added = |frame: usize| furthest(&on[frame..=frame], &off);
    assert!(added(0) < 0.1 && added(6) > 2.0 && added(18) < 0.1, "{:?}", [0, 6, 18].map(added));
}

#[test]
fn bad_values_are_refused_at_their_line() {
    for (keys, code) in [
        ("range = [0.5, 0.1]", Code::InvalidValue),
        ("range = [-1, 0.1]", Code::InvalidValue),
        ("range = [0, 9]", Code::InvalidValue),
        ("range = [0, nan]", Code::InvalidValue),
        ("range = 1", Code::TypeMismatch),
        ("events = [{ name = 'late', time = 0.5 }]\nrange = [0.2, 0.6]", Code::InvalidValue),
        ("close_loop = 1", Code::TypeMismatch),
        ("close_loop = true\nloop = false", Code::InvalidValue),
        ("root_motion = { from = 'pelvis', straight = true, yaw = true }", Code::InvalidValue),
        ("root_lock = 'reference'\nroot_motion = { from = 'pelvis', straight = true }", Code::InvalidValue),
        ("make_curves = true", Code::TypeMismatch),
        ("make_curves.distance = 'end'", Code::InvalidValue),
        ("make_curves.speed = true", Code::UnknownKey),
        ("make_curves.contacts = { left = 'foot_l' }", Code::MissingKey),
        ("make_curves.contacts = { left = 'foot_l', right = 'hoof' }", Code::UnknownBone),
        ("make_curves.contacts = { left = 'foot_l', right = 'foot_l' }", Code::InvalidValue),
    ] {
        let error = host().error(&plan(keys), Target::Client);
        assert_eq!((error.code, error.place.unwrap().line), (code, Some(6)), "{keys}");
    }
}
