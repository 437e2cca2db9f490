//! Additive layers, clips on the wrong stage, and scale.

use crate::puppet::{PREAMBLE, Puppet, assert_near, declare, layer, try_compile, turn};
use poseplan::glam::{Quat, Vec3};
use poseplan::{ControlError, LayerId, Play};
use poseplan_compiler::Code;

const ENCODINGS: [&str; 2] = ["tolerance = 0", "tolerance = 0.1"];

#[test]
fn an_additive_takes_no_budget_and_may_exceed_one() {
    let mut puppet = Puppet::new(&[
        layer(
            "flinch",
            "clip = 'plus_ten'",
            "stage = 'additive'; priority = 9; weight = 'on'; mask = 'upper'",
        ),
        layer("base", "clip = 'twenty'", ""),
    ]);
    for (weight, y) in [(0.5, 25.0), (1.0, 30.0), (2.5, 45.0), (-1.0, 20.0)] {
        assert_near(puppet.set("on", weight).step(0.1).y("hand"), y);
        assert_near(puppet.y("leg"), 20.0);
    }
}

#[test]
fn additive_scale_multiplies() {
    for encoding in ENCODINGS {
        let mut puppet = Puppet::with_top(
            encoding,
            &[
                declare("double", ""),
                declare("grow", "additive = 'local'"),
                layer("base", "clip = 'double'", ""),
                layer("grow", "clip = 'grow'", "stage = 'additive'"),
            ],
        );
        assert_near(puppet.step(0.0).local("shoulder").scale, Vec3::splat(2.0));
        assert_near(puppet.step(1.0).local("shoulder").scale, Vec3::splat(3.0));
    }
}

#[test]
fn a_base_of_zero_scale_adds_no_scale() {
    for encoding in ENCODINGS {
        let mut puppet = Puppet::with_top(
            encoding,
            &[declare("appear", "additive = 'local'"), layer("a", "clip = 'appear'", "stage = 'additive'")],
        );
        assert_near(puppet.step(0.5).local("shoulder").scale, Vec3::ONE);
    }
}

#[test]
fn a_mesh_additive_turns_about_the_characters_axes_and_a_local_one_about_the_parents() {
    let lean = Quat::from_rotation_x(90f32.to_radians());
    for (space, expected) in [("local", lean * turn(90.0)), ("mesh", turn(90.0) * lean)] {
        for encoding in ENCODINGS {
            let mut puppet = Puppet::with_top(
                encoding,
                &[
                    declare("lean", ""),
                    declare("twist", &format!("additive = '{space}'\nbase = 'reference'")),
                    layer("base", "clip = 'lean'", ""),
                    layer("aim", "clip = 'twist'", "stage = 'additive'"),
                ],
            );
            assert_near(puppet.step(0.0).component("hand").rotation, expected);
            assert_near(puppet.component("leg").rotation, lean);
        }
    }
}

#[test]
fn a_clip_on_the_wrong_stage_is_refused() {
    for wrong in [layer("a", "clip = 'plus_ten'", ""), layer("a", "clip = 'ten'", "stage = 'additive'")] {
        let refusal = try_compile(&format!("{PREAMBLE}{wrong}")).unwrap_err();
        assert_eq!(
            refusal.0.iter().map(|problem| problem.code).collect::<Vec<_>>(),
            [Code::AdditiveMismatch]
        );
    }
    for (stage, clip) in [("override", "plus_ten"), ("additive", "ten")] {
        let mut puppet = Puppet::new(&[layer("a", "tracks = 1", &format!("stage = '{stage}'"))]);
        let play = Play::new(puppet.plan.clip(clip).unwrap());
        assert_eq!(puppet.controls.play(LayerId(0), play), Err(ControlError::AdditiveMismatch));
    }
}

/// The hand's Y with `clip` at half weight over a base of 20, as the layer's source and then as a track.
fn over_twenty(clip: &str, keys: &str) -> [f32; 2] {
    [format!("clip = '{clip}'"), "tracks = 2".into()].map(|source| {
        let top = layer("top", &source, &format!("priority = 1; weight = 0.5; {keys}"));
        let mut puppet = Puppet::new(&[top, layer("base", "clip = 'twenty'", "")]);
        if source.starts_with("tracks") {
            puppet.play(clip, |_| ());
        }
        puppet.step(0.1).y("hand")
    })
}

#[test]
fn a_substitute_plays_in_place_of_a_clip_on_the_wrong_stage() {
    assert_eq!(over_twenty("plus_ten", "on_mismatch = { substitute = 'zero' }"), [10.0; 2]);
    assert_eq!(
        over_twenty("zero", "stage = 'additive'; on_mismatch = { substitute = 'plus_ten' }"),
        [25.0; 2]
    );
    assert_eq!(over_twenty("ten", "on_mismatch = { substitute = 'zero' }"), [15.0; 2]);
}

#[test]
fn a_demoted_clip_plays_in_its_own_stage() {
    assert_eq!(over_twenty("plus_ten", "on_mismatch = 'demote'"), [25.0; 2]);
    assert_eq!(over_twenty("ten", "stage = 'additive'; on_mismatch = 'demote'"), [15.0; 2]);
}

#[test]
fn shear_is_dropped() {
    let writes = "[[constraints]]\nname = 'stretch'\nwrite_bone = { bone = 'shoulder', scale = [2, 1, 1] }\n\
        [[constraints]]\nname = 'bend'\nwrite_bone = { bone = 'elbow', rotation = { axis = [0, 0, 1], degrees = 45 } }\n";
    let mut puppet = Puppet::new(&[writes.into()]);
    let (elbow, side) = (puppet.step(0.0).component("elbow"), 20.0 * 0.5f32.sqrt());
    assert_near(elbow.rotation, turn(45.0));
    assert_near(elbow.scale, Vec3::new(2.0, 1.0, 1.0));
    // Multiplying the matrices would give a Y of half as much.
    let hand = Vec3::new(20.0 + side, side, 120.0);
    assert_near(puppet.position("hand"), hand);
    let mut matrices = [[0.0; 16]; 7];
    puppet.character.evaluate(&mut puppet.workspace).write_matrices(&mut matrices).unwrap();
    assert_near(Vec3::from_slice(&matrices[6][12..]), hand);
}

#[test]
fn a_mirroring_parent_mirrors_the_whole_limb() {
    let writes = "[[constraints]]\nname = 'mirror'\nwrite_bone = { bone = 'shoulder', scale = [-1, 1, 1] }\n\
        [[constraints]]\nname = 'bend'\nwrite_bone = { bone = 'elbow', rotation = { axis = [0, 0, 1], degrees = 90 } }\n";
    assert_near(Puppet::new(&[writes.into()]).step(0.0).position("hand"), Vec3::new(-10.0, 10.0, 120.0));
}

#[test]
fn a_zero_scale_stays_finite_and_recovers() {
    let constraints = "[[constraints]]\nname = 'reach'\ntwo_bone_ik = { tip = 'hand', target = [12, 0, 120] }\n\
        [[constraints]]\nname = 'size'\nwrite_bone = { bone = 'hand', space = 'component', scale = 3 }\n";
    for encoding in ENCODINGS {
        let mut puppet = Puppet::with_top(
            encoding,
            &[declare("appear", ""), layer("a", "clip = 'appear'", ""), constraints.into()],
        );
        assert_near(puppet.step(0.0).position("hand"), Vec3::Z * 120.0);
        for step in [0.0, 1e-8, 1e-4, 0.5, 0.5] {
            assert!(puppet.step(step).locals().iter().all(|local| local.is_finite()));
        }
        assert_near(puppet.position("hand"), Vec3::new(12.0, 0.0, 120.0));
        assert_near(puppet.component("hand").scale, Vec3::splat(3.0));
    }
}
