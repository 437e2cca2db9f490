//! The straight line along which a take travels.

use super::facing::{bearing, left_of, nearest_quarter_turn};
use super::rigid::{Rigid, placed};
use crate::SourceClip;
use crate::lint::assumed_size;
use crate::motion::Frames;
use poseplan::glam::{DVec2, DVec3};
use poseplan::{BoneIndex, Skeleton};

/// Hips that stay within this share of the skeleton's size only sway, or crouch.
const SWAY: f64 = 0.2;
/// A take that turns faces the way it began: frames beyond 45° of the first are left out of the mean.
const SAME_WAY: f64 = std::f64::consts::FRAC_1_SQRT_2;

pub(super) struct Line {
    /// The middle of the path.
    centre: DVec2,
    /// A unit vector, or zero for a take that stands.
    direction: DVec2,
    /// The character's yaw in the take, in radians.
    pub heading: f64,
}

impl Line {
    pub fn of(skeleton: &Skeleton, clip: &SourceClip, hips: BoneIndex) -> Self {
        let frames = Frames::of(clip);
        let path: Vec<Rigid> = frames.times().map(|time| placed(skeleton, clip, hips, time)).collect();
        let left = left_of(skeleton, hips);
        let lefts = path.iter().map(|at| (at.rotation * left).truncate());
        let first = (path[0].rotation * left).truncate();
        let facing = bearing(lefts.filter(|left| left.dot(first) >= SAME_WAY * first.length_squared()).sum());

        let points: Vec<DVec2> = path.iter().map(|at| at.translation.truncate()).collect();
        let centre = points.iter().sum::<DVec2>() / points.len() as f64;
        let (start, end) = (points[0], points[frames.last]);
        let reaches = points.iter().flat_map(|&point| [point - start, point - end]);
        let longest = reaches.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        if longest.length() <= SWAY * f64::from(assumed_size(skeleton)) {
            return Self { centre, direction: DVec2::ZERO, heading: facing };
        }
        // From end to end leaves a loop no drift across the line, but says little of a take that comes back.
        let travel = if start.distance(end) > 0.75 * longest.length() { end - start } else { longest };
        let heading = bearing(travel) - nearest_quarter_turn(bearing(travel) - facing);
        Self { centre, direction: travel.normalize(), heading }
    }

    /// The point of the line that is level with `position`.
    pub fn beside(&self, position: DVec3) -> DVec3 {
        (self.centre + self.direction * self.direction.dot(position.truncate() - self.centre)).extend(0.0)
    }
}
