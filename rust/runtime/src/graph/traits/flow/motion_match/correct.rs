//! Hurrying and turning a take, to make up some of what its path lacks of the trajectory.

use super::MOST_STEER;
use crate::matching::{Database, Measure};
use crate::portable::{max, min};
use glam::DVec2;

/// Well under this many centimetres a second, a take is standing, and is left alone.
const SLOW: f64 = 30.0;
/// The turn would bring the two paths into line in this many seconds.
const SETTLING: f64 = 0.25;

/// The rate and the degrees a second that fit a pose's path to the query's, by least squares on mean velocities.
pub(super) fn toward(
    database: &Database,
    (features, query): (&[i16], &[i16]),
    [slowest, fastest]: [f32; 2],
    steer: f32,
) -> (f32, f32) {
    let (mut own_square, mut along, mut across) = (0.0, 0.0, 0.0);
    for term in &database.spec.terms {
        let (Measure::Place(_), Some(time)) = (term.measure, term.measure.ahead()) else { continue };
        let velocity = |features: &[i16]| {
            let part = |at: usize| f64::from(database.value(at, features[at]));
            DVec2::new(part(term.features.start), part(term.features.start + 1)) / time.seconds()
        };
        let (own, wanted) = (velocity(features), velocity(query));
        own_square += own.length_squared() + SLOW * SLOW;
        along += own.dot(wanted) + SLOW * SLOW;
        across += own.perp_dot(wanted);
    }
    let rate = if own_square > 0.0 { (along / own_square) as f32 } else { 1.0 };
    let turn = (libm::atan2(across, max(own_square, along)).to_degrees() / SETTLING) as f32;
    let steer = min(MOST_STEER, max(0.0, steer));
    (min(fastest, max(slowest, rate)), if turn.is_nan() { 0.0 } else { min(steer, max(-steer, turn)) })
}
