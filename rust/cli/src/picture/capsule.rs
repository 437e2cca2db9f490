//! The one shape that figures are made of.

use poseplan::glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

impl Ball {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            radius: self.radius + (other.radius - self.radius) * share,
        }
    }
}

/// Everything that a ball sweeps as it turns into another.
#[derive(Clone, Copy)]
pub struct Capsule {
    pub ends: [Ball; 2],
    pub colour: Vec3,
}

impl Capsule {
    /// The surface with the greatest z over `point`: that z, and its normal.
    pub fn top(&self, point: Vec2) -> Option<(f32, Vec3)> {
        let [from, to] = self.ends;
        let (axis, growth) = (to.centre - from.centre, to.radius - from.radius);
        let offset = point - from.centre.truncate();
        // The ball at share t rises sqrt(c + 2bt - at²) above its centre here. The top is at an end, or where that
        // plus t × axis.z is stationary; where there is no such t it comes out as NaN, which fails the test below.
        let a = axis.truncate().length_squared() - growth * growth;
        let b = offset.dot(axis.truncate()) + from.radius * growth;
        let c = from.radius * from.radius - offset.length_squared();
        let stationary = (b + axis.z * ((b * b + a * c) / (a + axis.z * axis.z)).sqrt()) / a;
        let surfaces = [0.0, 1.0, stationary.clamp(0.0, 1.0)].into_iter().filter_map(|share| {
            let ball = from.lerp(to, share);
            let across = point - ball.centre.truncate();
            let rise_squared = ball.radius * ball.radius - across.length_squared();
            (rise_squared > 0.0).then(|| {
                let rise = rise_squared.sqrt();
                (ball.centre.z + rise, across.extend(rise) / ball.radius)
            })
        });
        surfaces.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use poseplan::glam::{vec2, vec3};

    #[test]
    fn the_top_is_that_of_many_balls_along_the_axis() {
        let from = Ball { centre: Vec3::ZERO, radius: 4.0 };
        for far_end in [vec3(9.0, 3.0, 0.0), vec3(6.0, 0.0, -9.0), vec3(0.5, 0.0, 12.0), Vec3::ZERO] {
            let to = Ball { centre: far_end, radius: 2.0 };
            for point in (0..400).map(|cell| vec2((cell % 20) as f32 - 6.3, (cell / 20) as f32 - 9.4)) {
                let balls = (0..=2000).map(|step| from.lerp(to, step as f32 / 2000.0));
                let tops = balls.map(|ball| {
                    ball.centre.z
                        + (ball.radius.powi(2) - point.distance_squared(ball.centre.truncate())).sqrt()
                });
                let expected = tops.filter(|top| !top.is_nan()).reduce(f32::max);
                match (Capsule { ends: [from, to], colour: Vec3::ONE }.top(point), expected) {
                    (Some((found, _)), Some(expected)) => assert!((found - expected).abs() < 0.01),
                    (found, expected) => assert_eq!(found.is_some(), expected.is_some(), "{far_end} {point}"),
                }
            }
        }
    }
}
