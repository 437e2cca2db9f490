//! When a foot is planted: some joint of it is low, and moves with the ground.

use super::Motion;
use super::feet::Joint;
use poseplan::glam::{DVec2, DVec3};

/// How far a planted joint may be above its own floor, and above its height at rest.
const LOW: f64 = 0.02;
const BY_THE_GROUND: f64 = 0.04;
/// How fast it may slip: this share of the size each second, and this share of the character's speed.
const SLIP: f64 = 0.1;
const SLIP_BY_SPEED: f64 = 0.25;
/// The longest usual gap between keys.
const KEY_SECONDS: f64 = 1.0 / 24.0;
/// A lift or a plant that is shorter is noise.
const SHORTEST_LIFT_SECONDS: f64 = 0.07;
const SHORTEST_PLANT_SECONDS: f64 = 0.04;
const RAMP_SECONDS: f64 = 0.05;

impl Motion {
    /// From 0 in the air to 1 when planted, for the left foot (0) or the right.
    pub fn contact(&self, side: usize) -> Vec<f64> {
        let (last, travel) = (self.frames.last, self.travel());
        let is_planted = |step: usize| {
            let ground = if travel.is_in_place { -travel.steps[step] } else { DVec2::ZERO };
            let slip =
                self.size * SLIP * self.frames.step_seconds() + SLIP_BY_SPEED * travel.steps[step].length();
            self.feet[side].joints.iter().any(|joint| {
                // A captured toe may dip under the ground, which is then no floor.
                (joint.clearances[step] <= self.size * LOW || joint.path[step].z <= joint.height_at_rest)
                    && self.is_by_the_ground(joint, step)
                    && self.step_without_bob(joint, step).distance(ground.extend(0.0)) <= slip
            })
        };
        // A loop is laid out three times, so that the middle one sees across both its ends.
        let mut planted =
            (0..last).map(is_planted).collect::<Vec<_>>().repeat(if self.is_loop { 3 } else { 1 });
        flip_short_runs(&mut planted, false, self.frames.steps_in(SHORTEST_LIFT_SECONDS));
        flip_short_runs(&mut planted, true, self.frames.steps_in(SHORTEST_PLANT_SECONDS));
        let values = ramped(&planted, self.frames.steps_in(RAMP_SECONDS));
        values[if self.is_loop { last } else { 0 }..][..=last].to_vec()
    }

    /// Between two keys a fast planted foot dips on its leg's arc, and comes back.
    fn step_without_bob(&self, joint: &Joint, step: usize) -> DVec3 {
        let (moved, key) = (joint.step(step), self.frames.around(step, KEY_SECONDS));
        let mean_rise = (joint.path[key.end].z - joint.path[key.start].z) / key.len() as f64;
        moved.with_z(moved.z.abs().min(mean_rise.abs()))
    }

    /// Feet that hang still in the air, as in a fall that plays in place, have a floor of their own but no ground.
    pub(super) fn is_by_the_ground(&self, joint: &Joint, step: usize) -> bool {
        joint.path[step].z <= joint.height_at_rest.max(0.0) + self.size * BY_THE_GROUND
    }
}

/// A run at either end is kept, since it may go on outside the clip.
fn flip_short_runs(steps: &mut [bool], value: bool, shortest: usize) {
    let mut runs: Vec<&mut [bool]> = steps.chunk_by_mut(|a, b| a == b).skip(1).collect();
    runs.pop();
    runs.into_iter().filter(|run| run[0] == value && run.len() < shortest).for_each(|run| run.fill(!value));
}

/// A value for each frame. A short plant has steeper ramps, so that it still reaches 1.
fn ramped(planted: &[bool], ramp: usize) -> Vec<f64> {
    let (mut values, mut start) = (vec![0.0; planted.len() + 1], 0);
    for run in planted.chunk_by(|a, b| a == b) {
        let (end, ramp) = (start + run.len(), ramp.min(run.len() / 2).max(1));
        for frame in (start..=end).filter(|_| run[0]) {
            let since = if start == 0 { ramp } else { frame - start };
            let until = if end == planted.len() { ramp } else { end - frame };
            values[frame] = since.min(until).min(ramp) as f64 / ramp as f64;
        }
        start = end;
    }
    values
}
