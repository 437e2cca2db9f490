//! A save from a network is refused, or else plays to finite results. It never panics.

use super::hero::plan;
use crate::graph::oracle::cases::{Player, Scene, seeds};
use crate::puppet::Puppet;
use fastrand::Rng;
use poseplan::{Character, Controls, Step, Target, Workspace};

/// Small numbers and extremes are what get past a careless check.
fn damaged(save: &[u8], rng: &mut Rng) -> Vec<u8> {
    const LABEL: usize = 24;
    let mut bytes = save.to_vec();
    for _ in 0..rng.usize(1..4) {
        let size = rng.choice([1, 2, 4, 8]).unwrap();
        let (at, top) = (rng.usize(LABEL..=save.len() - size) / size * size, 1u64 << (8 * size - 1));
        let value =
            [rng.u64(..), rng.u64(..5), rng.u64(..40), u64::MAX, top, top - 1, f32::MAX.to_bits().into()];
        bytes[at..at + size].copy_from_slice(&rng.choice(value).unwrap().to_le_bytes()[..size]);
    }
    bytes
}

fn assert_finite(character: &Character, workspace: &mut Workspace, case: &str) {
    assert!(character.root_motion().is_finite(), "{case}");
    assert!(character.evaluate(workspace).locals().all(|bone| bone.is_finite()), "{case}");
    assert!(character.events().all(|event| !event.name.is_empty()), "{case}");
}

#[test]
fn a_damaged_save_of_montages_is_refused_or_plays() {
    let (plan, mut refused) = (plan(Target::Client, "everything"), 0);
    for seed in seeds(0..40) {
        let (mut puppet, mut rng, mut save) = (Puppet::of(&plan), Rng::with_seed(seed), Vec::new());
        (0..60).for_each(|tick| _ = puppet.tick(seed, tick).locals());
        puppet.character.save_with_history_into(&mut save);
        let saves = [puppet.character.save(), save];
        for attempt in 0..500 {
            if puppet.restore(&damaged(&saves[usize::from(attempt % 4 == 0)], &mut rng)).is_err() {
                refused += 1;
                continue;
            }
            for tick in 0..4 {
                puppet.tick(attempt, tick);
                assert_finite(
                    &puppet.character,
                    &mut puppet.workspace,
                    &format!("seed {seed}, attempt {attempt}"),
                );
            }
            assert!(!puppet.character.explain().program.is_empty());
            puppet.character.montage_replica().write(&mut Vec::new());
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn every_random_graphs_save_is_accepted_and_a_damaged_one_is_refused_or_plays() {
    let (mut workspace, step) = (Workspace::new(), Step::from_seconds(0.05).unwrap());
    for seed in seeds(0..100) {
        let (scene, mut rng) = (Scene::random(seed), Rng::with_seed(seed));
        let plan = scene.compile().unwrap();
        let (mut player, mut copy, mut controls) =
            (Player::new(&scene, &plan), Character::new(&plan), Controls::new(&plan));
        for (frame, cue) in scene.cues.iter().enumerate() {
            player.update(cue);
            let (save, case) = (player.character.save(), format!("seed {seed}, frame {frame}"));
            assert_eq!(copy.restore(&save, &mut controls), Ok(()), "{case}");
            for _ in 0..10 {
                let bytes = damaged(&save, &mut rng);
                if copy.restore(&bytes, &mut controls).is_ok() {
                    let changes: Vec<_> =
                        bytes.iter().enumerate().filter(|(at, byte)| save[*at] != **byte).collect();
                    // Any finite parameter is a real one, though as an additive's weight it may overflow a pose.
                    let defaults = Controls::new(&plan).snapshot();
                    (0..2).for_each(|_| copy.update(&defaults, step));
                    assert_finite(&copy, &mut workspace, &format!("{case}, {changes:?} of {}", save.len()));
                }
            }
        }
    }
}
