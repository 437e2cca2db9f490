//! How far the character goes in each step: by its root or, in place, by how its feet push the ground back.

use super::feet::Foot;
use super::{Motion, greatest};
use poseplan::glam::DVec2;

/// Less than this from the start is no travel: for root motion or feet, and for a bone that plays as it is.
const SWAY: f64 = 0.03;
const SWAY_OF_A_POSE: f64 = 0.2;
/// A joint within this of its floor may be bearing weight, and the lower the likelier.
const BEARING: f64 = 0.01;
/// The speed of a clip that does not loop is taken over this long.
const WINDOW_SECONDS: f64 = 0.15;

pub(super) struct Travel {
    /// The character's move in each step.
    pub steps: Vec<DVec2>,
    /// Whether the ground moves back under the clip instead.
    pub is_in_place: bool,
}

impl Motion {
    pub(super) fn travel(&self) -> Travel {
        let by_root: Vec<DVec2> =
            self.root.windows(2).map(|pair| (pair[1].translation - pair[0].translation).truncate()).collect();
        if extent(&by_root) > self.size * if self.root_is_held { SWAY } else { SWAY_OF_A_POSE } {
            return Travel { steps: by_root, is_in_place: false };
        }
        let by_feet = self.travel_by_feet().filter(|steps| extent(steps) > self.size * SWAY);
        Travel { steps: by_feet.unwrap_or_else(|| vec![DVec2::ZERO; self.frames.last]), is_in_place: true }
    }

    /// A loop has one speed throughout. Otherwise the speed runs evenly from one foothold to the next.
    fn travel_by_feet(&self) -> Option<Vec<DVec2>> {
        let steps = 0..self.frames.last;
        if self.is_loop {
            return Some(vec![self.push(steps)?; self.frames.last]);
        }
        let known = steps.clone().filter(|&step| self.push(step..step + 1).is_some());
        let known: Vec<(usize, DVec2)> = known
            .filter_map(|step| Some((step, self.push(self.frames.around(step, WINDOW_SECONDS))?)))
            .collect();
        let between = |step: usize| {
            let next = known.partition_point(|&(at, _)| at < step);
            let (before, after) = (known.get(next.saturating_sub(1))?, known.get(next).or(known.last())?);
            let share = step.saturating_sub(before.0) as f64 / (after.0 - before.0).max(1) as f64;
            Some(before.1.lerp(after.1, share))
        };
        steps.map(between).collect()
    }

    /// The median backward move of the joints that bear weight. A mean would count a foot that skims the ground.
    fn push(&self, steps: std::ops::Range<usize>) -> Option<DVec2> {
        let mut moves = Vec::new();
        for joint in self.feet.iter().flat_map(Foot::toes_or_ankle) {
            for step in steps.clone().filter(|&step| self.is_by_the_ground(joint, step)) {
                let weight = 1.0 - joint.clearances[step] / (self.size * BEARING);
                moves.extend((weight > 0.0).then(|| (-joint.step(step).truncate(), weight)));
            }
        }
        let half = moves.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
        let mut median = |axis: usize| {
            moves.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
            let mut below = 0.0;
            moves.iter().find_map(|(step, weight)| {
                below += weight;
                (below >= half).then_some(step[axis])
            })
        };
        Some(DVec2::new(median(0)?, median(1)?))
    }
}

/// The places that `steps` lead through, from the origin.
pub(super) fn places(steps: &[DVec2]) -> impl Iterator<Item = DVec2> {
    [&DVec2::ZERO].into_iter().chain(steps).scan(DVec2::ZERO, |place, step| {
        *place += *step;
        Some(*place)
    })
}

fn extent(steps: &[DVec2]) -> f64 {
    greatest(places(steps).map(DVec2::length))
}
