//! Skeletons.

use super::Draw;
use fastrand::Rng;
use poseplan::glam::Vec3;
use poseplan::{Bone, BoneIndex, Skeleton, Transform};

/// The wildest kind of scale in use. The runtime has faster paths for the tamer ones.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scales {
    Unit,
    Uniform,
    NonUniform,
    Negative,
    Zero,
}

impl Scales {
    pub fn random(rng: &mut Rng) -> Self {
        rng.pick(&[
            Self::Unit,
            Self::Unit,
            Self::Unit,
            Self::Uniform,
            Self::NonUniform,
            Self::Negative,
            Self::Zero,
        ])
    }

    pub fn draw(self, rng: &mut Rng) -> Vec3 {
        let mut scale = match self {
            Self::Unit => Vec3::ONE,
            Self::Uniform => Vec3::splat(0.75 + rng.f32() / 2.0),
            _ => Vec3::ONE + rng.vector(0.25),
        };
        for axis in 0..3 {
            if self >= Self::Negative && rng.chance(0.3) {
                scale[axis] *= -1.0;
            } else if self == Self::Zero && rng.chance(0.15) {
                scale[axis] = 0.0;
            }
        }
        if self == Self::Zero && rng.chance(0.05) { Vec3::ZERO } else { scale }
    }
}

/// Bones about 3 cm long, called `b0` and so on, in no helpful order.
pub fn skeleton(rng: &mut Rng, bones: usize, scales: Scales) -> Skeleton {
    let bone = |index: usize| {
        let earliest = if rng.chance(0.7) { index.saturating_sub(4) } else { 0 };
        let parent = (index > 0 && rng.chance(0.95)).then(|| BoneIndex(rng.usize(earliest..index) as u16));
        let translation = rng.vector(1.0).normalize() * (2.0 + 2.0 * rng.f32());
        let scale = rng.maybe(0.2, |rng| scales.draw(rng)).unwrap_or(Vec3::ONE);
        Bone {
            name: format!("b{index}"),
            parent,
            rest: Transform { translation, rotation: rng.turn(6.0), scale },
        }
    };
    Skeleton::new((0..bones).map(bone).collect()).unwrap()
}
