//! Which way a bone faces, as one angle about the vertical that never jumps.
//!
//! Upright, that is the twist of the bone's turn from rest. The twist spins when the bone goes upside down, or rolls
//! while lying, so while it is tipped its small turns about the vertical are added up instead.

use poseplan::Ticks;
use poseplan::glam::DQuat;
use std::f64::consts::TAU;

/// `cos²(tilt / 2)` at the greatest tilt that counts as upright, 60°.
const UPRIGHT: f64 = 0.75;
/// A clip that ends within this many radians of the way it began is straight, and the rest is a flaw in its seam.
const STRAIGHT: f64 = 5f64.to_radians();

/// In radians at each of `times`, given the bone's turn from rest in component space at each.
pub(super) fn headings(times: &[Ticks], turns: &[DQuat]) -> Vec<f64> {
    let mut headings = vec![twist(turns[0])];
    for (at, pair) in turns.windows(2).enumerate() {
        headings.push(headings[at] + twist(pair[1] * pair[0].conjugate()));
    }

    // The sum drifts, so each upright key corrects it, and the keys between two of those share the correction.
    let (mut corrections, mut anchor) = (vec![0.0; turns.len()], None::<usize>);
    for (at, turn) in turns.iter().enumerate() {
        let before = anchor.map_or(0.0, |anchor| corrections[anchor]);
        corrections[at] = before;
        if turn.z * turn.z + turn.w * turn.w < UPRIGHT {
            continue;
        }
        let more = shorter(twist(*turn) - headings[at] - before);
        for key in anchor.map_or(0, |anchor| anchor + 1)..=at {
            corrections[key] += more * anchor.map_or(1.0, |anchor| share(&times[anchor..=at], times[key]));
        }
        anchor = Some(at);
    }
    headings.iter_mut().zip(corrections).for_each(|(heading, correction)| *heading += correction);

    let net = headings[headings.len() - 1] - headings[0];
    if net.abs() < STRAIGHT {
        headings.iter_mut().zip(times).for_each(|(heading, &time)| *heading -= net * share(times, time));
    }
    headings
}

/// How far `time` is from the first of `times` to the last.
fn share(times: &[Ticks], time: Ticks) -> f64 {
    (time - times[0]).0 as f64 / (times[times.len() - 1] - times[0]).0.max(1) as f64
}

/// The part of a turn that is about the vertical, in radians.
pub(crate) fn twist(turn: DQuat) -> f64 {
    shorter(2.0 * libm::atan2(turn.z, turn.w))
}

fn shorter(angle: f64) -> f64 {
    angle - TAU * libm::round(angle / TAU)
}
