//! Rotations in 32 bits a key. Bones are done parents first, and each makes up for its ancestors' rounding, so that
//! an error turns one bone and not the whole limb.

use super::Job;
use super::quantise::Samples;
use poseplan::Skeleton;
use poseplan::def::{AdditiveSpace, DenseRotations, Grid, QuantisedBone, RotationKeys};
use poseplan::glam::{Quat, Vec3, Vec4};

/// `bones` with their animated rotations made dense.
pub(super) fn bones(
    job: &Job,
    skeleton: &Skeleton,
    samples: &Samples,
    bones: &[QuantisedBone],
) -> Vec<QuantisedBone> {
    // For each bone and frame, the turn in the bone's own space that takes it from its decoded place to its true one.
    let mut drifts: Vec<Vec<Quat>> = Vec::with_capacity(bones.len());
    let mut bones = bones.to_vec();
    for (index, (bone, keys)) in skeleton.bones().iter().zip(&mut bones).enumerate() {
        let mut wanted: Vec<Quat> = samples.of(index).map(|key| key.rotation).collect();
        // A mesh-space delta does not inherit its parent's.
        if let Some(parent) = bone.parent.filter(|_| job.additive != Some(AdditiveSpace::Mesh)) {
            for (key, drift) in wanted.iter_mut().zip(&drifts[parent.get()]) {
                *key = (*drift * *key).normalize();
            }
        }
        if matches!(keys.rotation, RotationKeys::Animated(_)) {
            keys.rotation = RotationKeys::Dense(Box::new(encode(&wanted)));
        }
        let (neutral, base) = match &job.base {
            Some(base) => (Quat::IDENTITY, base.bones[index].rotation),
            None => (bone.rest.rotation, Quat::IDENTITY),
        };
        let drift = |(frame, wanted): (usize, &Quat)| {
            (decoded(&keys.rotation, frame, neutral) * base).conjugate() * *wanted * base
        };
        drifts.push(wanted.iter().enumerate().map(drift).collect());
    }
    bones
}

fn decoded(keys: &RotationKeys, frame: usize, neutral: Quat) -> Quat {
    let words = match keys {
        RotationKeys::Neutral => return neutral,
        RotationKeys::Dense(dense) => return dense.grid.rotation(dense.keys[frame]),
        RotationKeys::Constant(words) => words,
        RotationKeys::Animated(keys) => &keys[frame],
    };
    Quat::from_vec4(Vec4::from(words.map(|word| f32::from(word.0)))).normalize()
}

/// A rotation has two quaternions, and so two points. Folding them into the unit ball always works; but a bone that
/// crosses its surface then fills all of it, and may do better on one of its two unbroken paths.
fn encode(rotations: &[Quat]) -> DenseRotations {
    let unbroken = |first: Quat| {
        rotations.iter().scan(first, |previous, key| {
            *previous = *key * key.dot(*previous).signum();
            Some(*previous)
        })
    };
    let mut best = Fit::new(rotations.iter().map(|key| *key * key.w.signum()));
    for fit in [Fit::new(unbroken(rotations[0])), Fit::new(unbroken(-rotations[0]))] {
        if fit.grid.is_valid() && fit.coarseness < best.coarseness {
            best = fit;
        }
    }
    DenseRotations { grid: best.grid, keys: best.points.iter().map(|point| best.grid.key(*point)).collect() }
}

struct Fit {
    points: Vec<Vec3>,
    grid: Grid,
    /// In proportion to the largest angle that rounding can add.
    coarseness: f32,
}

impl Fit {
    fn new(rotations: impl Iterator<Item = Quat>) -> Self {
        let points: Vec<Vec3> = rotations.map(Grid::project).collect();
        let least = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let most = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        let grid = Grid { least, most, bits: share_bits(most - least) };
        // The projection magnifies what is far from the origin.
        let nearest = points.iter().map(|point| point.length_squared()).fold(f32::INFINITY, f32::min);
        Self { coarseness: grid.step().length() / (1.0 + nearest), points, grid }
    }
}

/// Gives each bit to the axis whose steps are longest.
fn share_bits(size: Vec3) -> [u8; 3] {
    let mut bits = [1; 3];
    for _ in 3..u32::BITS {
        let step = |axis: &usize| size[*axis] / (1u32 << bits[*axis]) as f32;
        let open = (0..3).filter(|&axis| bits[axis] < Grid::MOST_BITS_AN_AXIS);
        if let Some(axis) = open.max_by(|a, b| step(a).total_cmp(&step(b))) {
            bits[axis] += 1;
        }
    }
    bits
}
