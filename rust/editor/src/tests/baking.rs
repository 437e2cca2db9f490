//! A baked clip plays as Unreal plays the sequence.

use super::*;
use crate::bake::unseal;
use crate::ffi::{Additive, RootLock};

fn plan_with(settings: &SequenceSettings<'_>, keys: &str) -> Arc<Plan> {
    plan_of(&swing_plan(keys), &[("/Game/Swing", &baked(settings, swing))])
}

#[test]
fn the_rate_scale_shortens_the_clip_and_moves_its_marks() {
    let settings = SequenceSettings { rate_scale: 2.0, ..settings() };
    let (notifies, markers) = ([mark("dust", 0.2, 0.4)], [mark("left", 0.8, 0.0)]);
    let bake = new_clip_bake(b"/Game/Swing.Swing", &bones(), &settings, &notifies, &markers, &mut Vec::new());
    let document = finish(bake, swing).unwrap();
    assert_near(&play(&plan_of(&swing_plan(""), &[("/Game/Swing", &document)]), 0.15).0, &swing(0.3));
    let clip = unseal(&document).unwrap().clips.remove(0);
    let times = [clip.duration, clip.notifies[0].time, clip.notifies[0].duration, clip.markers[0].time];
    assert_eq!((clip.name.as_str(), times), ("Swing", [0.5, 0.1, 0.2, 0.4].map(Ticks::from_seconds)));
    assert!((clip.curves[0].keys.sample(Ticks::from_seconds(0.15)) - 0.3).abs() < 1e-6);
}

#[test]
fn a_rate_scale_that_is_not_positive_is_a_warning_before_any_frame_is_sampled() {
    for (rate_scale, seconds) in [(0.0, 1.0), (-4.0, 0.25)] {
        let (settings, mut problems) = (SequenceSettings { rate_scale, ..settings() }, Vec::new());
        let bake = new_clip_bake(b"/Game/Swing", &bones(), &settings, &[], &[], &mut problems);
        assert!(
            texts(&problems).starts_with("/Game/Swing: warning[RateScaleIgnored]"),
            "{}",
            texts(&problems)
        );
        assert_eq!(unseal(&finish(bake, swing).unwrap()).unwrap().clips[0].duration.seconds(), seconds);
    }
}

#[test]
fn each_root_lock_gives_unreals_pose_and_motion() {
    let locks = [
        (RootLock::RefPose, rest_pose()[0]),
        (RootLock::AnimFirstFrame, swing(0.0)[0]),
        (RootLock::Zero, Transform::IDENTITY),
    ];
    for (root_lock, lock) in locks {
        let (pose, motion) =
            play(&plan_with(&SequenceSettings { has_root_motion: true, root_lock, ..settings() }, ""), 0.6);
        assert_near(&pose, &[&[lock], &swing(0.6)[1..]].concat());
        let [lock, from, to] = [lock, swing(0.0)[0], swing(0.6)[0]].map(|each| each.to_matrix());
        let wanted = (from * lock.inverse()).inverse() * (to * lock.inverse());
        assert!(motion.to_matrix().abs_diff_eq(wanted, 1e-3), "{root_lock:?}");
    }
}

#[test]
fn a_forced_lock_holds_the_root_and_drops_its_travel() {
    let (pose, motion) =
        play(&plan_with(&SequenceSettings { is_root_lock_forced: true, ..settings() }, ""), 0.6);
    assert_near(&[pose[0], motion], &[rest_pose()[0], Transform::IDENTITY]);
}

#[test]
fn an_additives_deltas_apply_by_unreals_rules() {
    let delta = |seconds: f64| -> Vec<Transform> {
        let time = seconds as f32;
        let bone = |axis: Vec3| Transform {
            translation: axis * time * 5.0,
            rotation: Quat::from_axis_angle(axis, 0.2 + time),
            scale: Vec3::splat(time * 0.1),
        };
        [Vec3::Y, Vec3::Z, Vec3::X, Vec3::Y].map(bone).into()
    };
    let layer = "[clips.lean]\nfile = { asset = '/Game/Lean' }\n\
                 [[layers]]\nname = 'lean'\nstage = 'additive'\nsource = { clip = 'lean' }";
    for additive in [Additive::Local, Additive::Mesh] {
        let (base, lean) =
            (baked(&settings(), swing), baked(&SequenceSettings { additive, ..settings() }, delta));
        let plan = plan_of(&(swing_plan("") + layer), &[("/Game/Swing", &base), ("/Game/Lean", &lean)]);
        let (mut old_parent, mut new_parent) = (Quat::IDENTITY, Quat::IDENTITY);
        let apply = |(bone, delta): (Transform, Transform)| {
            let mut rotation = delta.rotation * bone.rotation;
            if additive == Additive::Mesh {
                old_parent *= bone.rotation;
                rotation = new_parent.inverse() * delta.rotation * old_parent;
                new_parent *= rotation;
            }
            Transform {
                translation: bone.translation + delta.translation,
                rotation,
                scale: bone.scale * (delta.scale + 1.0),
            }
        };
        assert_near(
            &play(&plan, 0.4).0,
            &swing(0.4).into_iter().zip(delta(0.4)).map(apply).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn a_stepped_clip_holds_each_key() {
    let stepped = |seconds: f64| swing((seconds * 10.0 - 1e-9).floor() / 10.0);
    let document = baked(&SequenceSettings { is_stepped: true, ..settings() }, stepped);
    assert_near(&play(&plan_of(&swing_plan(""), &[("/Game/Swing", &document)]), 0.39).0, &swing(0.3));
}

#[test]
fn a_clip_loops_as_its_asset_does_unless_the_plan_says_otherwise() {
    let looping = SequenceSettings { is_looping: true, ..settings() };
    assert_near(&play(&plan_with(&looping, ""), 1.2).0, &swing(0.2));
    assert_near(&play(&plan_with(&looping, "loop = false"), 1.2).0, &swing(1.0));
}

#[test]
fn notifies_keep_their_order_and_kind_and_are_clamped() {
    let given = [
        mark("b", 0.5, 0.0),
        mark("", -1e-4, 0.0),
        mark("b", 0.75, 9.0),
        mark("late", 7.0, 1.0),
        mark("end", 7.0, 0.0),
    ];
    let notifies =
        unseal(&finish(start(&settings(), &given), swing).unwrap()).unwrap().clips.remove(0).notifies;
    let found: Vec<_> =
        notifies.iter().map(|each| (each.name.as_str(), each.time.0, each.duration.0)).collect();
    let end = Ticks::SECOND.0;
    assert_eq!(
        found,
        [
            ("b", end / 2, 0),
            ("None", 0, 0),
            ("b", end / 4 * 3, end / 4),
            ("late", end - 1, 1),
            ("end", end, 0)
        ]
    );
}

#[test]
fn a_single_pose_is_a_clip_of_no_length() {
    for keys in [1, 2] {
        let bake = start(&SequenceSettings { length: 0.0, keys, ..settings() }, &[mark("state", 0.0, 1.0)]);
        assert_eq!(bake.sample_times(), [0.0]);
        let plan = plan_of(&swing_plan(""), &[("/Game/Swing", &finish(bake, swing).unwrap())]);
        assert_near(&play(&plan, 0.5).0, &swing(0.0));
    }
}

#[test]
fn a_curve_is_zero_in_frames_that_lack_it() {
    let mut bake = start(&SequenceSettings { keys: 3, ..settings() }, &[]);
    let pose: Vec<_> = bones().iter().map(|bone| bone.rest).collect();
    for curves in [&[][..], &[SampledCurve { name: b"jaw", value: 2.0 }], &[]] {
        bake.add_frame(&pose, curves);
    }
    let mut document = Vec::new();
    assert_eq!(bake.finish(&mut document, &mut Vec::new()), Status::Ok);
    assert_eq!(unseal(&document).unwrap().clips[0].curves[0].keys.values(), [0.0, 2.0, 0.0]);
}

#[test]
fn the_key_changes_with_all_that_the_document_does() {
    let locked = SequenceSettings { has_root_motion: true, ..settings() };
    let variants = [
        settings(),
        locked,
        SequenceSettings { root_lock: RootLock::Zero, ..locked },
        SequenceSettings { data_id: b"2", ..settings() },
        SequenceSettings { length: 2.0, ..settings() },
        SequenceSettings { length: 2.0, rate_scale: 2.0, ..settings() },
        SequenceSettings { keys: 12, ..settings() },
        SequenceSettings { is_looping: true, ..settings() },
        SequenceSettings { is_stepped: true, ..settings() },
        SequenceSettings { is_root_lock_forced: true, ..settings() },
        SequenceSettings { additive: Additive::Mesh, ..settings() },
    ];
    let mut taller = bones();
    taller[3].rest.translation.z += 1.0;
    let key = |asset: &str, bones: &[_], notifies: &[_], markers: &[_]| {
        new_clip_bake(asset.as_bytes(), bones, &settings(), notifies, markers, &mut Vec::new()).key().to_vec()
    };
    let (marks, plain) = ([mark("a", 0.1, 0.0)], key("/Game/Swing", &bones(), &[], &[]));
    let others = [
        key("/Game/Swing", &taller, &[], &[]),
        key("/Game/Swing", &bones(), &marks, &[]),
        key("/Game/Swing", &bones(), &[], &marks),
    ];
    let keys = variants.iter().map(|settings| start(settings, &[]).key().to_vec()).chain(others);
    assert_eq!(keys.collect::<std::collections::BTreeSet<_>>().len(), variants.len() + 3);
    assert_eq!(key("/Game/Swing.Swing", &bones(), &[], &[]), plain);
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let mut looped = bones();
    looped[1].parent = 3;
    let (sound, not_a_time) = (bones(), [mark("dust", f64::NAN, 0.0)]);
    for (bones, settings, notifies, cause) in [
        (&[][..], settings(), &[][..], "no bones"),
        (&looped, settings(), &[], "`pelvis` does not come after"),
        (&sound, SequenceSettings { length: f64::NAN, ..settings() }, &[], "lasts NaN"),
        (&sound, SequenceSettings { length: -1.0, ..settings() }, &[], "lasts -1"),
        (&sound, SequenceSettings { rate_scale: 1e-20, ..settings() }, &[], "86400"),
        (&sound, SequenceSettings { rate_scale: f32::INFINITY, ..settings() }, &[], "Rate Scale is inf"),
        (&sound, SequenceSettings { keys: 0, ..settings() }, &[], "0 keys"),
        (&sound, SequenceSettings { keys: i32::MAX, ..settings() }, &[], "2147483647 keys"),
        (&sound, SequenceSettings { root_lock: RootLock { repr: 9 }, ..settings() }, &[], "root lock"),
        (&sound, settings(), &not_a_time, "`dust` is at NaN"),
    ] {
        let mut problems = Vec::new();
        let bake = new_clip_bake(b"/Game/Swing", bones, &settings, notifies, &[], &mut problems);
        assert!(texts(&problems).contains(cause), "{}", texts(&problems));
        assert_eq!(
            (bake.status(), bake.key(), bake.sample_times()),
            (Status::InvalidValue, &[][..], &[][..])
        );
        assert!(finish(bake, swing).is_err());
    }
}

#[test]
fn bad_frames_are_refused_with_their_cause() {
    let with_head = |head: Transform| {
        move |time: f64| [&swing(time)[..3], &[if time > 0.25 { head } else { Transform::IDENTITY }]].concat()
    };
    let (far, flat) = (
        Transform::rigid(Vec3::NAN, Quat::IDENTITY),
        Transform::rigid(Vec3::ZERO, Quat::from_array([0.0; 4])),
    );
    for head in [far, flat] {
        assert!(
            finish(start(&settings(), &[]), with_head(head)).unwrap_err().contains("at frame 3, bone `head`")
        );
    }
    assert!(
        finish(start(&settings(), &[]), |time| swing(time)[1..].to_vec())
            .unwrap_err()
            .contains("has 3 bones")
    );
    let mut problems = Vec::new();
    assert_eq!(start(&settings(), &[]).finish(&mut Vec::new(), &mut problems), Status::InvalidValue);
    assert!(texts(&problems).contains("0 frames were sampled, and it has 11"));
}
