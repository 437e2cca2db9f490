//! The owner's movement and the ground.

use super::*;
use crate::ffi::{GroundHit, Movement, OwnerNeeds};
use crate::owner::default_owner_state;

/// A plan that shows three bound values as the place of the root.
pub(super) fn showing(bound: [&str; 3]) -> Vec<u8> {
    let [x, y, z] = bound;
    cook_with_travel(&format!(
        r#"skeleton = "f"
        params = {{ a = 0.0, b = 0.0, c = 0.0 }}
        bind = {{ a = "{x}", b = "{y}", c = "{z}" }}
        layers = [{{ name = "rest", source = {{ input = true }} }}]
        constraints = [{{ name = "show", write_bone = {{ bone = "root", translation = ["a", "b", "c"] }} }}]"#
    ))
}

pub(super) const MOVEMENT: Movement = Movement {
    top_speed: 450.0,
    friction: 0.0,
    braking_friction: 0.0,
    braking: 1000.0,
    gravity: 500.0,
    step: 0.1,
};

fn standing() -> Vec<u8> {
    cook_with_travel(
        r#"skeleton = "f"
        layers = [{ name = "rest", source = { input = true } }]
        constraints = [{ name = "feet", foot_placement = { pelvis = "pelvis", feet = ["foot_r", "foot_l"], smoothing = 0 } }]"#,
    )
}

#[test]
fn each_part_of_the_owner_reaches_the_plan() {
    let mut owner = default_owner_state();
    (owner.velocity, owner.is_falling, owner.ground_distance) = ([0.0, 350.0, 200.0], true, 77.0);
    (owner.forward, owner.movement) = ([1.0, 0.0, 0.0], MOVEMENT);
    let shown = |bound, owner: &_| {
        let mut game = Game::load(&showing(bound));
        assert_eq!(game.controls.set_owner(owner), Status::Ok);
        assert_eq!((game.update(0.1), game.evaluate_local()), (Status::Ok, Status::Ok));
        Vec3::from(game.bones[0].translation)
    };
    let is = |shown: Vec3, expected: [f32; 3]| assert!(shown.abs_diff_eq(expected.into(), 1e-3), "{shown}");
    // It brakes through 250, 150 and 50 cm/s, for a tenth of a second each.
    is(shown(["top_speed", "stop_distance", "time_to_apex"], &owner), [450.0, 45.0, 0.4]);
    is(shown(["yaw", "direction", "ground_distance"], &owner), [0.0, 90.0, 77.0]);
    owner.forward = [0.0; 3];
    is(shown(["yaw", "direction", "falling"], &owner), [90.0, 0.0, 1.0]);
}

#[test]
fn a_plan_asks_only_for_what_it_binds() {
    let (none, needs) = (OwnerNeeds::default(), |bound| load_plan(&showing(bound)).owner_needs());
    let motion = OwnerNeeds { motion: true, ..none };
    assert_eq!([load_plan(&standing()).owner_needs(), load_plan(b"").owner_needs()], [none; 2]);
    assert_eq!(needs(["speed", "falling", "pivoting"]), motion);
    assert_eq!(needs(["speed", "yaw", "speed"]), OwnerNeeds { forward: true, ..motion });
    assert_eq!(needs(["time_to_apex"; 3]), OwnerNeeds { movement: true, ..motion });
    assert_eq!(needs(["ground_distance"; 3]), OwnerNeeds { ground_distance: true, ..motion });
}

#[test]
fn a_foot_stands_on_its_own_hit_far_from_the_origin() {
    let mut game = Game::load(&standing());
    let (probe, foot) = (game.find(Part::GroundProbe, "foot_l"), game.find(Part::Bone, "foot_l"));
    assert_eq!((game.plan.count(Part::GroundProbe), probe), (2, 1));
    assert_eq!([1, 2, -1].map(|probe| game.plan.ground_probe_bone(probe)), [foot, -1, -1]);

    let mut owner = default_owner_state();
    owner.component.translation = [3.0e7, 0.0, 3.0e7];
    game.controls.set_owner(&owner);
    let mut height_over = |hit: GroundHit| {
        assert_eq!(game.controls.set_ground(probe, &hit), Status::Ok);
        assert_eq!((game.update(0.1), game.evaluate_matrices()), (Status::Ok, Status::Ok));
        game.matrices[foot as usize][14]
    };
    let step = GroundHit { is_hit: true, point: [3.0e7, 0.0, 3.0e7 + 12.5], normal: [0.0, 0.0, 2.0] };
    let rise = height_over(step) - height_over(GroundHit { is_hit: false, ..step });
    assert!((rise - 12.5).abs() < 0.01, "{rise}");

    assert_eq!([2, -1].map(|probe| game.controls.set_ground(probe, &step)), [Status::BadIndex; 2]);
    let nowhere = GroundHit { point: [f64::NAN; 3], ..step };
    assert_eq!(game.controls.set_ground(probe, &nowhere), Status::InvalidValue);
}
