//! Bone writes and two-bone IK.

use super::math::{Placement, angle_between, component, parent, quotient};
use crate::random::case::{Case, Constraint, Write};
use crate::random::setting::Inputs;
use poseplan::Skeleton;
use poseplan::glam::{DQuat, DVec3};

/// How far the runtime's constraints may be from these, by [`difference`].
pub const BOUND: f64 = 2e-4;

/// The largest of the angle in radians and the relative differences of translation and scale.
pub fn difference(expected: &Placement, found: &Placement) -> f64 {
    let relative = |a: DVec3, b: DVec3| a.distance(b) / (1.0 + a.length());
    let parts = [
        relative(expected.translation, found.translation),
        angle_between(expected.rotation, found.rotation),
        relative(expected.scale, found.scale),
    ];
    parts.into_iter().map(|part| if part.is_nan() { f64::INFINITY } else { part }).fold(0.0, f64::max)
}

/// `None` where the answer is not defined, or where noise the size of `f32` rounding moves it by much of the bound.
pub fn apply_if_stable(case: &Case, inputs: &Inputs, pose: &[Placement]) -> Option<Vec<Placement>> {
    let result = apply(case, inputs, pose.to_vec())?;
    let mut rng = fastrand::Rng::with_seed(0);
    let mut noise = || DVec3::new(rng.f64() - 0.5, rng.f64() - 0.5, rng.f64() - 0.5) * 1e-6;
    for _ in 0..3 {
        let shake = |bone: &Placement| Placement {
            translation: bone.translation + noise() * (1.0 + bone.translation.length()),
            rotation: DQuat::from_scaled_axis(noise()) * bone.rotation,
            scale: bone.scale * (1.0 + noise()),
        };
        let shaken = apply(case, inputs, pose.iter().map(shake).collect())?;
        if result.iter().zip(&shaken).any(|(a, b)| difference(a, b) > BOUND / 4.0) {
            return None;
        }
    }
    Some(result)
}

fn apply(case: &Case, inputs: &Inputs, mut pose: Vec<Placement>) -> Option<Vec<Placement>> {
    for (weight, constraint) in &case.constraints {
        let weight = weight.value(inputs).clamp(0.0, 1.0);
        if weight > 0.0 {
            pose = constrained(&case.skeleton, &pose, constraint, weight, inputs)?;
        }
    }
    Some(pose)
}

/// `None` where the answer is not defined.
pub fn constrained(
    skeleton: &Skeleton,
    pose: &[Placement],
    constraint: &Constraint,
    weight: f64,
    inputs: &Inputs,
) -> Option<Vec<Placement>> {
    let mut after = pose.to_vec();
    match constraint {
        Constraint::Write(write) => after[write.bone] = written(skeleton, pose, write, inputs)?,
        Constraint::Ik { tip, target, pole } => {
            let pole = pole.as_ref().map(|pole| pole.value(inputs));
            reach(skeleton, &mut after, *tip, target.value(inputs), pole)?;
        }
    }
    let blend = |(bone, after): (&Placement, Placement)| {
        let is_tie = weight < 1.0 && bone.rotation.dot(after.rotation).abs() < BOUND;
        (!is_tie).then(|| bone.toward(&after, weight))
    };
    pose.iter().zip(after).map(blend).collect()
}

fn written(skeleton: &Skeleton, pose: &[Placement], write: &Write, inputs: &Inputs) -> Option<Placement> {
    let frame = component(skeleton, pose, parent(skeleton, write.bone).filter(|_| write.is_component));
    // Under a parent that is all but flat, the answer is rounding error divided by almost nothing.
    if frame.scale.to_array().iter().any(|&factor| factor != 0.0 && factor.abs() < 1e-2) {
        return None;
    }
    let mut local = pose[write.bone];
    let start = if write.is_added { frame.child(&local) } else { Placement::IDENTITY };
    if let Some(translation) = &write.translation {
        let offset = start.translation + translation.value(inputs) - frame.translation;
        local.translation = quotient(frame.rotation.conjugate() * offset, frame.scale, local.translation);
    }
    if let Some(rotation) = &write.rotation {
        local.rotation = frame.mirrored(frame.rotation.conjugate() * rotation.value(inputs) * start.rotation);
    }
    if let Some(scale) = &write.scale {
        local.scale = quotient(start.scale * scale.value(inputs), frame.scale, local.scale);
    }
    Some(local)
}

/// The direction of a vector that is long enough to have one.
fn direction(vector: DVec3) -> Option<DVec3> {
    (vector.length() > 1e-2).then(|| vector.normalize())
}

fn shortest_arc(from: DVec3, to: DVec3) -> Option<DQuat> {
    let from = direction(from)?;
    let halfway = direction(from + direction(to)?)?;
    Some(DQuat::from_vec4(from.cross(halfway).extend(from.dot(halfway))))
}

fn reach(
    skeleton: &Skeleton,
    pose: &mut [Placement],
    tip: usize,
    target: DVec3,
    pole: Option<DVec3>,
) -> Option<()> {
    let middle = parent(skeleton, tip)?;
    let top = parent(skeleton, middle)?;
    let [a, b, c] = [top, middle, tip].map(|bone| component(skeleton, pose, Some(bone)).translation);
    let (upper, lower, line, distance) =
        (a.distance(b), b.distance(c), direction(target - a)?, a.distance(target));
    let cosine =
        ((upper * upper + distance * distance - lower * lower) / (2.0 * upper * distance)).clamp(-1.0, 1.0);
    let mut elbow = line * cosine;
    if cosine.abs() < 1.0 {
        let toward = match pole {
            Some(pole) => pole - a,
            None => shortest_arc(c - a, line)? * (b - a),
        };
        elbow += direction(toward.reject_from(line))? * cosine.acos().sin();
    }
    aim(skeleton, pose, middle, a + elbow * upper)?;
    aim(skeleton, pose, tip, target)
}

/// Turns the parent of `bone` so that `bone` lies toward `point`.
fn aim(skeleton: &Skeleton, pose: &mut [Placement], bone: usize, point: DVec3) -> Option<()> {
    let joint = parent(skeleton, bone)?;
    let [frame, pivot, end] =
        [parent(skeleton, joint), Some(joint), Some(bone)].map(|bone| component(skeleton, pose, bone));
    let turn = shortest_arc(end.translation - pivot.translation, point - pivot.translation)?;
    pose[joint].rotation = frame.mirrored(frame.rotation.conjugate() * turn * pivot.rotation);
    Some(())
}
