//! Rollback, and the same bits everywhere.

use super::rig::{EVERY_GAIT, Gait, busy, direct, matcher};
use crate::puppet::Puppet;
use crate::same_bits::{Digest, assert_same_bits};
use fastrand::Rng;
use poseplan::rollback::PastTicks;
use poseplan::{Target, Transform};

fn tick(puppet: &mut Puppet, seed: u64, tick: u64) -> &mut Puppet {
    let step = direct(&mut puppet.controls, seed, tick);
    puppet.character.update(&puppet.controls.snapshot(), step);
    puppet
}

#[test]
fn motion_matching_gives_the_same_bits() {
    assert_same_bits(6, |seed, target, workspace| {
        let (mut puppet, mut digest) = (Puppet::of(&busy(target)), Digest::new());
        for number in 0..300 {
            tick(&mut puppet, seed, number).character.evaluate(workspace);
            digest.add_update(&puppet.character);
        }
        digest
    });
}

#[test]
fn a_server_that_never_poses_replays_from_any_save_to_the_same_state() {
    let (mut client, mut server) = (Puppet::of(&busy(Target::Client)), Puppet::of(&busy(Target::Server)));
    let mut jumps = 0;
    for first in (0..600).step_by(13) {
        // The restore alone must bring back the owner and the trajectory, since most ticks set neither.
        server.character.restore(&client.character.save(), &mut server.controls).unwrap();
        for number in first..first + 13 {
            tick(&mut client, 3, number).locals();
            let step = direct(&mut server.controls, 3, number);
            server.character.simulate(&server.controls.snapshot(), step);
            assert_eq!(server.character.state_bytes(), client.character.state_bytes(), "tick {number}");
            assert_eq!(server.character.root_motion(), client.character.root_motion());
        }
        jumps += usize::from(client.last_search().jumped_to.is_some());
        server.head_for(Gait(-500.0, 0.0));
    }
    assert!(jumps > 5, "{jumps}");
}

#[test]
fn a_damaged_save_is_refused_or_plays() {
    let (plan, mut rng, mut refused) = (busy(Target::Client), Rng::with_seed(1), 0);
    let (mut source, mut puppet) = (Puppet::of(&plan), Puppet::of(&plan));
    for number in 0..8000 {
        let mut save = tick(&mut source, 5, number).character.save();
        let size = rng.choice([1, 2, 4, 8]).unwrap();
        let (at, top) = (rng.usize(24..=save.len() - size) / size * size, 1u64 << (8 * size - 1));
        let values =
            [rng.u64(..), rng.u64(..5), rng.u64(..400), u64::MAX, top, top - 1, f32::MAX.to_bits().into()];
        save[at..at + size].copy_from_slice(&rng.choice(values).unwrap().to_le_bytes()[..size]);
        if puppet.character.restore(&save, &mut puppet.controls).is_err() {
            refused += 1;
            continue;
        }
        for step in [0.0, 0.2] {
            assert!(puppet.step(step).character.root_motion().is_finite(), "byte {at}");
            assert!(puppet.locals().iter().all(|bone| bone.is_finite()), "byte {at}");
            assert_eq!(puppet.character.explain().searches.len(), 1);
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_past_tick_is_played_again_with_its_own_trajectory() {
    let mut puppet = matcher("transition = 0\ninterval = 0", EVERY_GAIT);
    let (mut past, step) = (PastTicks::new(&puppet.plan, 1), crate::puppet::seconds(0.1));
    let (foot, mut found) = (puppet.plan.skeleton().find("foot_l").unwrap(), [Transform::IDENTITY]);
    for (tick, speed) in (0..).zip([300.0, 0.0, 100.0, 300.0, 100.0]) {
        let snapshot = puppet.head_for(Gait(speed, 0.0)).controls.snapshot();
        past.record(tick, &puppet.character, &snapshot, step).unwrap();
        puppet.character.update(&snapshot, step);
        past.bones_at(tick, &[foot], &mut found, &mut puppet.workspace).unwrap();
        assert_eq!(found[0], puppet.component("foot_l"));
    }
}
