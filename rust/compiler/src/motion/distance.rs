//! The distance along the ground from a moment of the clip.

use super::Motion;
use super::settle::{end_of, under_way};
use super::travel::places;
use poseplan::glam::DVec2;

/// Where a distance curve is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zero {
    Start,
    Stop,
    Pivot,
    Landing,
}

/// The cosine of the least change of direction that is a pivot: 60°.
const SHARP: f64 = 0.5;

impl Motion {
    /// In centimetres. It is `None` for the pivot of a travel that never turns back.
    pub fn distance(&self, zero: Zero) -> Option<Vec<f64>> {
        let mut steps = self.travel().steps;
        let zero = match zero {
            Zero::Landing => return Some(self.fall()),
            Zero::Start => 0,
            Zero::Pivot => self.pivot(&steps)?,
            Zero::Stop => {
                let stop = end_of(self.frames, &steps);
                steps[stop..].fill(DVec2::ZERO);
                stop
            }
        };
        let mut gone = vec![0.0];
        for (frame, step) in steps.iter().enumerate() {
            gone.push(gone[frame] + step.length());
        }
        Some(gone.iter().map(|distance| distance - gone[zero]).collect())
    }

    /// The frame that is furthest along the way in, and furthest back from the way out.
    fn pivot(&self, steps: &[DVec2]) -> Option<usize> {
        let Some([(_, arriving), (_, leaving)]) = under_way(self.frames, steps) else { return Some(0) };
        let depths = places(steps).map(|place| place.dot(arriving - leaving));
        let (frame, _) = depths.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (arriving.dot(leaving) < SHARP).then_some(frame)
    }
}
