//! Graphs, in the comparison of targets, SIMD levels, threads and processors.

use super::cases::{Player, Scene};
use crate::same_bits::{Digest, assert_same_bits};
use poseplan::Plan;

#[test]
fn random_graphs_give_the_same_bits() {
    assert_same_bits(150, |seed, target, workspace| {
        let (mut scene, mut digest) = (Scene::random(seed), Digest::new());
        let plan = Plan::load(&scene.cook(target).unwrap().artifact).unwrap();
        // Poses play no part in an update, and a server has fewer bones.
        (scene.input, scene.snapshot) = (None, plan.skeleton().rest_pose());
        let mut player = Player::new(&scene, &plan);
        for cue in &scene.cues {
            player.update(cue);
            player.evaluate(workspace);
            digest.add_update(&player.character);
        }
        digest
    });
}
