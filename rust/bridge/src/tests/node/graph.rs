//! What a game gives a graph through a node.

use super::*;
use crate::tests::graph::PLAN;

impl Engine {
    fn play_graph(&mut self) {
        self.plan = self.library.load(&cook(PLAN));
        assert_eq!(self.driver.set_plan(&self.plan), Status::Ok);
    }

    fn next_root(&mut self) -> Transform {
        assert_eq!(self.update(0.01), Status::Ok);
        self.component("root")
    }
}

#[test]
fn a_transform_in_the_world_follows_the_component_and_the_lod() {
    let mut engine = Engine::new();
    engine.play_graph();
    let hat = engine.find(Part::Param, "hat.translation");
    let value = WideTransform { translation: [0.0, 0.0, 30.0], scale: [3.0; 3], ..engine.owner.component };
    assert_eq!(engine.driver.set_transform(hat, &value, Space::World), Status::Ok);
    assert_eq!(engine.driver.set_transform(hat, &value, Space::Local), Status::BadIndex);
    assert_eq!(engine.driver.set_transform(hat + 1, &value, Space::World), Status::BadIndex);
    (engine.owner.component.translation[2], engine.owner.component.scale) = (10.0, [2.0; 3]);
    let root = engine.next_root();
    assert_eq!((root.translation.z, root.scale.x), (10.0, 1.5));
    engine.owner.lod = 1;
    assert_eq!(engine.next_root().translation.z, 0.0);
}

#[test]
fn a_saved_pose_outlasts_a_refusal_a_reload_and_a_panic() {
    let mut engine = Engine::new();
    engine.play_graph();
    let posed = |height: f32| {
        [PosedBone {
            name: b"ROOT",
            local: Transform { translation: Vec3::Z * height, ..Transform::IDENTITY }.into(),
        }]
    };
    engine.driver.controls().set_float(0, 1.0);
    for height in [20.0, 50.0] {
        assert_eq!(engine.driver.save_pose(0, &posed(height)), Status::Ok);
        assert_eq!(engine.next_root().translation.z, height);
    }
    assert_eq!(engine.driver.save_pose(0, &posed(f32::NAN)), Status::InvalidValue);
    assert_eq!(engine.driver.save_pose(1, &posed(0.0)), Status::BadIndex);
    engine.play_graph();
    assert_eq!(engine.next_root().translation.z, 50.0);
    engine.driver.rehearse_panic();
    assert_eq!(engine.update(0.01), Status::Panicked);
    engine.node.restart();
    assert_eq!(engine.next_root().translation.z, 50.0);
}

#[test]
fn the_owners_movement_reaches_the_plan() {
    use crate::tests::owner::{MOVEMENT, showing};
    let mut engine = Engine::new();
    engine.driver.set_plan(&engine.library.load(&showing(["stop_distance", "direction", "ground_distance"])));
    (engine.owner.velocity, engine.owner.forward) = ([0.0, 350.0, 0.0], [-1.0, 0.0, 0.0]);
    (engine.owner.movement, engine.owner.ground_distance) = (MOVEMENT, 77.0);
    engine.update(0.1);
    let shown = engine.component("root").translation;
    assert!(shown.abs_diff_eq(Vec3::new(45.0, -90.0, 77.0), 1e-3), "{shown}");
}
