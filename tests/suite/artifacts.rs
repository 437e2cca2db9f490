//! Cooked plans.

use crate::busy::{self, Game};
use crate::puppet::{PREAMBLE, declare, layer, seconds, try_compile};
use crate::random::case::Case;
use poseplan::{Actor, Plan, Workspace};
use poseplan_compiler::Compiled;

fn assert_round_trip(compiled: &Compiled, direct: impl Fn(u64, &Plan, &mut Actor)) {
    let plans = [compiled.plan.clone(), Plan::load(&compiled.artifact).unwrap()];
    let (mut actors, mut workspace) = (plans.each_ref().map(Actor::new), Workspace::new());
    for frame in 0..60 {
        for (actor, plan) in actors.iter_mut().zip(&plans) {
            direct(frame, plan, actor);
            actor.tick(seconds(0.03), &mut workspace);
        }
        let [original, loaded] = actors.each_ref().map(|actor| {
            let character = actor.character();
            let curves = character.evaluate(&mut workspace).curves().to_vec();
            (
                actor.pose(),
                curves,
                character.state_bytes(),
                character.events().collect::<Vec<_>>(),
                character.root_motion(),
            )
        });
        assert!(original == loaded, "frame {frame} differs");
    }
}

#[test]
fn a_loaded_plan_gives_the_same_bits_as_the_one_compiled() {
    assert_round_trip(&busy::compiled(), |frame, plan, actor| {
        Game::new(frame).direct(plan, actor.controls())
    });
    for seed in 0..60 {
        assert_round_trip(&Case::random(seed).compile().unwrap(), |_, _, _| ());
    }
}

#[test]
fn compiling_twice_gives_the_same_bytes() {
    assert!(busy::compiled().artifact == busy::compiled().artifact);
}

#[test]
fn every_changed_byte_and_every_truncation_is_refused() {
    let text = [PREAMBLE.into(), declare("turn", "tolerance = 0"), layer("a", "clip = 'ramp'", "")].concat();
    let artifact = try_compile(&text).unwrap().artifact;
    assert!(Plan::load(&artifact).is_ok());
    for at in 0..artifact.len() {
        assert!(Plan::load(&artifact[..at]).is_err(), "cut to {at} bytes");
        for bits in [0x01, 0xff] {
            let mut changed = artifact.clone();
            changed[at] ^= bits;
            assert!(Plan::load(&changed).is_err(), "byte {at} changed");
        }
    }
    assert!(Plan::load(&[&artifact[..], &[0]].concat()).is_err());
}
