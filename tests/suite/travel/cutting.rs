//! At fixed weights and rates, it does not matter how time is cut into steps.

use super::{LOCKS, apart, matrix};
use crate::puppet::{Puppet, declare, layer};
use crate::random::Draw;
use fastrand::Rng;
use poseplan::glam::DAffine3;
use poseplan::{Step, Ticks};

/// A clip that turns plays alone: a weighted share of a turn is not the sum of the shares of its parts.
fn random_puppet(rng: &mut Rng) -> Puppet {
    let turns = rng.bool();
    let clips: &[&str] = if turns { &[rng.pick(&["swerve", "turn"])] } else { &["run", "ramp", "walk"] };
    let mut parts = Vec::new();
    for (index, name) in clips.iter().enumerate() {
        let keys = format!(
            "loop = {}\nroot_motion = {}\nroot_lock = '{}'\n\
             events = [{{ name = 'a', time = 0 }}, {{ name = 'b', time = 0.25 }}, {{ name = 'c', time = 1 }}]",
            rng.chance(0.8),
            rng.pick(&["true", "{ from = 'pelvis', yaw = true }"]),
            rng.pick(&LOCKS),
        );
        parts.push(declare(name, &keys).replacen(name, &format!("c{index}"), 1));
        let rate = rng.maybe(0.5, |rng| rng.f32() * 8.0 - 4.0).unwrap_or(rng.pick(&[1.0, -1.0, 0.7]));
        let source = format!("clip = 'c{index}', rate = {rate}, start = {}", rng.pick(&[0.0, 0.123, 1.0]));
        let weight = if turns { 1.0 } else { rng.f32() };
        parts.push(layer(name, &source, &format!("weight = {weight}; priority = {}", rng.u8(..2))));
    }
    Puppet::with_top("root_motion = 'everything'\nmax_events = 256", &parts)
}

#[test]
fn any_cutting_of_an_interval_gives_the_same_events_and_motion() {
    let (mut heard, mut travelled) = (0, 0.0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (plan, total) = (random_puppet(rng).plan, rng.i64(0..4 * Ticks::SECOND.0));
        let count = rng.pick(&[1, 10, 300]);
        // Half of the cuts are on or beside a wrap or an event of a clip at rate 1.
        let cut = |_| {
            if rng.bool() {
                rng.i64(0..=total)
            } else {
                rng.i64(0..16) * Ticks::SECOND.0 / 4 + rng.i64(-1..=1)
            }
        };
        let mut cuts: Vec<i64> = (0..count).map(cut).map(|cut| cut.clamp(0, total)).chain([total]).collect();
        cuts.sort();
        let play = |cuts: &[i64]| {
            let (mut puppet, mut now) = (Puppet::of(&plan), 0);
            let (mut events, mut moved) = (Vec::new(), DAffine3::IDENTITY);
            for &cut in cuts {
                puppet
                    .character
                    .update(&puppet.controls.snapshot(), Step::from_ticks(Ticks(cut - now)).unwrap());
                events.extend(puppet.character.events().map(|it| (now + it.offset.0, it.layer, it.time)));
                (now, moved) = (cut, moved * matrix(puppet.character.root_motion()));
            }
            (events, moved)
        };
        let ((events, moved), (cut_events, cut_moved)) = (play(&[total]), play(&cuts));
        assert_eq!(cut_events, events, "seed {seed}");
        assert!(apart(cut_moved, moved, 100.0) < 0.01, "seed {seed}: {cut_moved}, not {moved}");
        (heard, travelled) = (heard + events.len(), travelled + moved.translation.length());
    }
    assert!(heard > 1000 && travelled > 10_000.0, "only {heard} events and {travelled} cm");
}
