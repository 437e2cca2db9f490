//! Each feature of FBX that bears on animation, on files small enough to work out by hand.

use crate::fbx_builder::*;
use crate::support::*;
use poseplan::glam::Vec3;
use poseplan::{Ticks, limits};
use poseplan_compiler::{Code, SourceDocument};
use poseplan_import::{Format, ImportOptions, import_bytes};

const MOVE: &str = "Lcl Translation";
const TURN: &str = "Lcl Rotation";
const SCALE: &str = "Lcl Scaling";

/// `hips`, then `arm` and `hand` at steps of 10 along X.
fn arm(hips: &[(&str, &str)], arm: &[(&str, &str)]) -> Fbx {
    let step = (MOVE, "10,0,0");
    Fbx::new().bone(1, "hips", 0, hips).bone(2, "arm", 1, &[&[step], arm].concat()).bone(
        3,
        "hand",
        2,
        &[step],
    )
}

/// An arm whose hips move 100 along X for each second of the file's time.
pub fn slide() -> Fbx {
    arm(&[], &[]).keys(1, MOVE, "X", &[(0.0, 0.0), (4.0, 400.0)])
}

fn root_key_times(document: &SourceDocument) -> &[Ticks] {
    document.clips[0].bones[0].translation.as_ref().unwrap().times()
}

#[test]
fn axes_and_units_reach_nested_bones_and_never_the_scale() {
    let turned = arm(&[(MOVE, "1,2,3"), (TURN, "0,0,90")], &[]);
    let axes = |up, front, front_sign| {
        let axes = [("CoordAxis", 0.0), ("CoordAxisSign", 1.0), ("UpAxis", up), ("UpAxisSign", 1.0)];
        turned.clone().settings(&axes).settings(&[("FrontAxis", front), ("FrontAxisSign", front_sign)])
    };
    let files = [
        (axes(1.0, 2.0, 1.0), "+Y", [1.0, 3.0, 22.0]),
        (axes(1.0, 2.0, -1.0), "+Y", [1.0, -3.0, 22.0]),
        (axes(2.0, 1.0, -1.0).settings(&[("UnitScaleFactor", 100.0)]), "+Z", [100.0, -2200.0, 300.0]),
        (turned.clone().settings(&[("UnitScaleFactor", 2.54)]), "+Y", [2.54, 7.62, 55.88]),
    ];
    for (file, up_axis, hand) in files {
        let document = file.import().unwrap();
        assert_near(posed(&document, "hand", 0.0).translation, hand);
        assert!(document.skeleton.rest_pose().iter().all(|bone| bone.scale == Vec3::ONE));
        assert_eq!(
            (document.origin.format.as_str(), document.origin.up_axis.as_str()),
            ("FBX 7500", up_axis)
        );
    }
    assert_refused(axes(0.0, 2.0, 1.0).import(), Code::CorruptFile, "three different axes");
}

#[test]
fn ancestors_that_are_not_bones_are_folded_in() {
    let file = Fbx::new()
        .bone(4, "hand", 3, &[(MOVE, "1000,0,0")])
        .node(1, "armature", 0, &[(SCALE, "0.01,0.01,0.01")])
        .bone(2, "", 1, &[(MOVE, "0,9000,0")])
        .node(3, "offset", 2, &[(MOVE, "500,0,0")])
        .keys(3, TURN, "Z", &[(0.0, 0.0), (1.0, 90.0)]);
    let document = file.import().unwrap();
    assert_eq!(bone_names(&document), ["node_2", "hand"]);
    let rest = document.skeleton.rest_pose();
    assert_eq!((rest[0].scale, rest[1].scale), (Vec3::splat(0.01), Vec3::ONE));
    assert_near(posed(&document, "hand", 1.0).translation, [5.0, 0.0, 100.0]);
}

#[test]
fn a_turn_goes_round_its_pivot() {
    let document = arm(&[("RotationPivot", "5,0,0"), (TURN, "0,0,90")], &[]).import().unwrap();
    assert_near(posed(&document, "hand", 0.0).translation, [5.0, 0.0, 15.0]);
}

#[test]
fn each_way_of_inheriting_scale_puts_joints_where_fbx_does() {
    let modes = [("0", 20.0, vec![]), ("1", 30.0, vec![Code::ShearDropped]), ("2", 10.0, vec![])];
    for (mode, height, warnings) in modes {
        let document = arm(&[(SCALE, "2,3,1")], &[(TURN, "0,0,90"), ("InheritType", mode)]).import().unwrap();
        assert_near(posed(&document, "hand", 0.0).translation, [20.0, 0.0, height]);
        assert_eq!(warning_codes(&document), warnings);
    }
}

#[test]
fn zero_and_negative_scale_stay_finite_and_recover() {
    for mode in ["0", "1", "2"] {
        let keys = [(0.0, 1.0), (0.2, 0.0), (0.4, 0.0), (0.6, -1.0), (1.0, 1.0)];
        let document =
            arm(&[], &[(TURN, "0,60,0"), ("InheritType", mode)]).keys(1, SCALE, "X", &keys).import().unwrap();
        assert!((0..=100).all(|step| posed(&document, "hand", f64::from(step) / 100.0).is_finite()));
        assert_near(posed(&document, "arm", 0.3).translation, [0.0; 3]);
        let depth = -(75f32.sqrt());
        let mirrored = match mode {
            "0" => [-15.0, -depth, 0.0],
            "1" => [-15.0, depth, 0.0],
            _ => [-5.0, depth, 0.0],
        };
        assert_near(posed(&document, "hand", 0.6).translation, mirrored);
        assert_near(posed(&document, "hand", 1.0).translation, [15.0, depth, 0.0]);
        assert_eq!(posed(&document, "hand", 1.0).scale, Vec3::ONE);
    }
}

#[test]
fn a_take_is_baked_on_whole_frames_from_its_start_and_on_its_end() {
    let takes: [(_, &[f64]); 3] =
        [((1.05, 1.25), &[0.0, 0.1, 0.2]), ((1.05, 1.3), &[0.0, 0.1, 0.2, 0.25]), ((1.05, 1.05), &[0.0])];
    for (span, times) in takes {
        let document = slide().take(Some(span)).import().unwrap();
        assert_eq!(
            root_key_times(&document),
            times.iter().copied().map(Ticks::from_seconds).collect::<Vec<_>>()
        );
        assert_eq!(root_key_times(&document).last(), Some(&document.clips[0].duration));
        assert_near(posed(&document, "hips", 0.0).translation, [105.0, 0.0, 0.0]);
    }
    assert_eq!(slide().take(None).import().unwrap().clips[0].duration, Ticks::from_seconds(4.0));
    let broadcast = slide().settings(&[("CustomFrameRate", 29.97)]).import().unwrap();
    assert_eq!(root_key_times(&broadcast)[1].0 * 30_000, Ticks::SECOND.0 * 1001);
}

#[test]
fn a_stepped_key_is_reached_on_its_frame() {
    let keys: Vec<(f64, f64)> = (0..40).map(|frame| (f64::from(frame) / 10.0, f64::from(frame))).collect();
    let document = arm(&[], &[]).stepped_keys(1, MOVE, "X", &keys).take(Some((0.7, 3.9))).import().unwrap();
    for (time, value) in &keys[7..] {
        assert_near(posed(&document, "hips", time - 0.7).translation, [*value as f32, 0.0, 0.0]);
    }
}

#[test]
fn only_a_higher_bake_rate_is_used() {
    let import = |rate| {
        let mut options = ImportOptions::default();
        options.fbx_bake_rate = Some(rate);
        import_bytes(Format::Fbx, "test.fbx", slide().text().as_bytes(), &options)
    };
    for (rate, keys) in [(40.0, 41), (5.0, 11), (f64::NAN, 11)] {
        assert_eq!(root_key_times(&import(rate).unwrap()).len(), keys);
    }
    assert_refused(import(f64::INFINITY), Code::LimitExceeded, "keys");
}

#[test]
fn without_a_bind_pose_every_channel_is_kept() {
    let document = slide().import().unwrap();
    assert!(!document.rest_is_trusted);
    let counts: Vec<usize> =
        document.clips[0].bones.iter().flat_map(|bone| bone.times().map(<[_]>::len)).collect();
    assert_eq!(counts, [11, 1, 1, 1, 1, 1, 1, 1, 1]);
}

#[test]
fn the_bind_pose_is_the_rest_pose_and_channels_that_equal_it_are_dropped() {
    let document =
        slide().bind_pose(&[(1, 1.0, [0.0, 50.0, 0.0]), (2, 1.0, [0.0, 60.0, 0.0])]).import().unwrap();
    assert!(document.rest_is_trusted);
    assert_near(at_rest(&document, "hand").translation, [10.0, 0.0, 60.0]);
    assert_near(posed(&document, "hand", 0.5).translation, [70.0, 0.0, 0.0]);
    let counts = document.clips[0].bones.iter().map(|bone| bone.times().map(<[_]>::len).collect::<Vec<_>>());
    assert_eq!(counts.collect::<Vec<_>>(), [vec![11], vec![1], vec![]]);
}

#[test]
fn a_skins_joint_is_a_bone_bound_where_the_skin_says() {
    let file = Fbx::new().node(1, "lid", 0, &[]).node(2, "lamp", 0, &[]);
    assert_eq!(bone_names(&file.import().unwrap()), ["lid", "lamp"]);
    let document = file.bind_pose(&[(1, 1.0, [9.0; 3])]).joint(1, [1.0, 2.0, 3.0]).import().unwrap();
    assert_eq!(bone_names(&document), ["lid"]);
    assert_near(at_rest(&document, "lid").translation, [1.0, 3.0, 2.0]);
}

#[test]
fn an_unsound_bind_pose_is_not_trusted() {
    for (scale, length) in [(0.0, 10.0), (1.0, 0.0), (1.0, 1000.0)] {
        let document =
            slide().bind_pose(&[(1, scale, [0.0; 3]), (2, scale, [length, 0.0, 0.0])]).import().unwrap();
        assert_eq!(document, slide().import().unwrap());
    }
}

#[test]
fn blend_shapes_become_curves_with_unique_names() {
    let file = slide().blend_shape("face", "face.jaw", 100.0).blend_shape("teeth", "jaw", 50.0);
    assert_eq!(curves(&file.import().unwrap(), 0.5), [("jaw", 0.5), ("teeth.jaw", 0.25)]);
}

#[test]
fn the_longest_chain_imports_and_one_more_bone_is_refused() {
    let chain =
        |bones| (1..=bones).fold(Fbx::new(), |file, id| file.bone(id, "b", id - 1, &[(MOVE, "0,1,0")]));
    let document = chain(limits::BONES).import().unwrap();
    assert_near(posed(&document, "b#4095", 0.0).translation, [0.0, 0.0, 4096.0]);
    assert_eq!(warning_codes(&document), [Code::DuplicateBoneName]);
    assert_refused(chain(limits::BONES + 1).import(), Code::LimitExceeded, "4097 bones");
    assert_refused(chain(100).take(Some((0.0, 80_000.0))).import(), Code::LimitExceeded, "keys in the file");
}

#[test]
fn each_fault_gets_its_code() {
    let cycle = Fbx::new().bone(1, "a", 2, &[]).bone(2, "b", 1, &[]);
    assert_refused(cycle.import(), Code::HierarchyCycle, "its own ancestor");
    let no_values = slide().text().replace("KeyValueFloat", "Other");
    assert_refused(import_fbx(no_values), Code::CorruptFile, "damaged");
    assert_refused(Fbx::new().import(), Code::NoBones, "no nodes");
    for property in [MOVE, TURN, SCALE] {
        let not_a_number = arm(&[], &[]).keys(2, property, "X", &[(0.0, 1.0), (1.0, f64::NAN)]);
        assert_refused(not_a_number.import(), Code::InvalidKey, "`arm`");
    }
    assert_refused(slide().blend_shape("face", "jaw", f64::NAN).import(), Code::InvalidKey, "`jaw`");
    assert_refused(
        slide().take(Some((0.0, 1e8))).import(),
        Code::LimitExceeded,
        "take `wave`: the clip lasts",
    );
    assert_refused(slide().take(Some((2.0, 1.0))).import(), Code::CorruptFile, "after its end");
    assert_refused(slide().settings(&[("CustomFrameRate", 1e12)]).import(), Code::LimitExceeded, "keys");
    assert_refused(slide().settings(&[("UnitScaleFactor", 0.0)]).import(), Code::CorruptFile, "unit");
}

#[test]
fn every_truncation_is_refused() {
    let text = slide().node(4, "{;", 0, &[]).text().replace("Connections:", "; a \" and a {\nConnections:");
    assert_eq!(import_fbx(&text), slide().import());
    for length in 0..text.trim_end().len() {
        assert!(
            import_fbx(&text[..length]).is_err(),
            "accepted the first {length} bytes: {}",
            &text[..length]
        );
    }
}
