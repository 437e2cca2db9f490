//! Blends and additives, each carrying a first-order bound on how far the runtime may honestly differ.

use super::keys;
use super::math::{Placement, nearer_sign, nlerp, parent, quotient};
use crate::random::case::{Base, Case};
use poseplan::glam::{DQuat, DVec3};

/// What one operation in `f32` may add, relative to its size: a few units in the last place.
const ROUNDING: f64 = 2e-6;
/// The tolerance holds for points this far from a joint, in centimetres.
const SHELL: f64 = 3.0;

/// A local transform, and how far off each part may be. A tie between two signs makes `radians` infinite.
#[derive(Clone, Copy, Debug)]
pub struct Bounded {
    pub value: Placement,
    pub centimetres: f64,
    pub radians: f64,
    pub factor: f64,
}

impl Bounded {
    /// A local transform is the difference of two component-space ones, each within `tolerance`.
    pub fn new(value: Placement, tolerance: f64) -> Self {
        let radians = ROUNDING + 2.0 * tolerance / SHELL;
        let centimetres = ROUNDING * (SHELL + value.translation.length()) + 2.0 * tolerance;
        Self { value, centimetres, radians, factor: radians * value.scale.abs().max_element().max(1.0) }
    }
}

pub fn sample(case: &Case, clip: usize, bone: usize, time: i64, tolerance: f64) -> Bounded {
    Bounded::new(keys::local(&case.skeleton, &case.clips[clip].source, bone, time), tolerance)
}

pub fn blend(parts: &[(f64, Bounded)]) -> Bounded {
    let zero = Placement { translation: DVec3::ZERO, rotation: DQuat::IDENTITY * 0.0, scale: DVec3::ZERO };
    let mut sum = Bounded { value: zero, centimetres: 0.0, radians: 0.0, factor: 0.0 };
    let total: f64 = parts.iter().map(|part| part.0).sum();
    for (weight, part) in
        parts.iter().filter(|part| part.0 > 0.0).map(|(weight, part)| (weight / total, part))
    {
        let so_far = sum.value.rotation;
        if so_far.dot(part.value.rotation).abs() < (sum.radians + so_far.length() * part.radians) / 2.0 {
            sum.radians = f64::INFINITY;
        }
        sum.value.translation += part.value.translation * weight;
        sum.value.rotation = so_far + nearer_sign(part.value.rotation, so_far) * weight;
        sum.value.scale += part.value.scale * weight;
        sum.centimetres += part.centimetres * weight;
        sum.radians += part.radians * weight;
        sum.factor += part.factor * weight;
    }
    sum.radians = sum.radians / sum.value.rotation.length() + ROUNDING;
    sum.value.rotation = sum.value.rotation.normalize();
    sum
}

/// The product of the local rotations down to `bone`, with its bound.
fn mesh_rotation(case: &Case, pose: &[Bounded], bone: Option<usize>) -> (DQuat, f64) {
    let Some(bone) = bone else { return (DQuat::IDENTITY, 0.0) };
    let (above, radians) = mesh_rotation(case, pose, parent(&case.skeleton, bone));
    (above * pose[bone].value.rotation, radians + pose[bone].radians)
}

/// `nlerp(identity, delta, amount)`, with its bound.
fn scaled_turn(delta: DQuat, radians: f64, amount: f64) -> (DQuat, f64) {
    let turn = nlerp(DQuat::IDENTITY, delta, amount);
    let is_tie = amount > 0.0 && delta.w.abs() < radians / 2.0;
    (turn.normalize(), if is_tie { f64::INFINITY } else { amount * radians / turn.length() + ROUNDING })
}

pub fn add(case: &Case, pose: &mut [Bounded], clip: usize, time: i64, tolerance: f64, amounts: &[f64]) {
    let (additive, bones) = (case.clips[clip].additive.unwrap(), 0..pose.len());
    let base = |bone: usize| match additive.base {
        Base::Reference => Bounded::new(case.skeleton.bones()[bone].rest.into(), 0.0),
        Base::FirstFrame => sample(case, clip, bone, 0, 0.0),
        Base::Frame { clip, time } => sample(case, clip, bone, time, 0.0),
    };
    let base: Vec<Bounded> = bones.clone().map(base).collect();
    let now: Vec<Bounded> = bones.clone().map(|bone| sample(case, clip, bone, time, 0.0)).collect();
    let stored = Bounded::new(Placement::IDENTITY, tolerance);
    let turn = |bone: usize| {
        let rotation = |pose: &[Bounded]| match additive.is_mesh {
            true => mesh_rotation(case, pose, Some(bone)),
            false => (pose[bone].value.rotation, pose[bone].radians),
        };
        let (to, from) = (rotation(&now), rotation(&base));
        scaled_turn(to.0 * from.0.conjugate(), to.1 + from.1 + stored.radians, amounts[bone])
    };
    let (turns, before): (Vec<_>, _) = (bones.clone().map(turn).collect(), pose.to_vec());
    for bone in bones {
        let (out, amount, (turn, radians)) = (&mut pose[bone], amounts[bone], turns[bone]);
        out.radians += radians;
        match parent(&case.skeleton, bone).filter(|_| additive.is_mesh) {
            None => out.value.rotation = turn * out.value.rotation,
            Some(above) => {
                let (frame, frame_radians) = mesh_rotation(case, &before, Some(above));
                out.value.rotation = (turns[above].0 * frame).conjugate() * turn * frame * out.value.rotation;
                // An error in the frame shows only as far as the two turns differ.
                let lever = 2.0 * (turns[above].0.conjugate() * turn).xyz().length();
                out.radians += turns[above].1 + (lever + 0.1) * frame_radians;
            }
        }
        let (now, base) = (now[bone], base[bone]);
        out.value.translation += (now.value.translation - base.value.translation) * amount;
        out.centimetres += (now.centimetres + base.centimetres + stored.centimetres) * amount;
        let delta = quotient(now.value.scale, base.value.scale, DVec3::ONE);
        let per_base = quotient(DVec3::ONE, base.value.scale, DVec3::ONE).abs().max_element();
        let delta_bound = (now.factor + stored.factor + base.factor * delta.abs().max_element()) * per_base;
        let factor = DVec3::ONE.lerp(delta, amount);
        out.factor = out.factor * factor.abs().max_element()
            + (amount * delta_bound + ROUNDING) * out.value.scale.abs().max_element();
        out.value.scale *= factor;
    }
}
