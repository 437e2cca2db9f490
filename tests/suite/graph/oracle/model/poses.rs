//! The arithmetic of whole poses. What is not defined is NaN.

use super::super::cases::Scene;
use super::super::cases::node::Kind;
use crate::random::case::Base;
use crate::reference::keys;
use crate::reference::math::{Placement, nearer_sign, nlerp, parent, quotient};
use poseplan::glam::{DQuat, DVec3};

pub type Pose = Vec<Placement>;

pub const UNDEFINED: Placement =
    Placement { translation: DVec3::NAN, rotation: DQuat::NAN, scale: DVec3::NAN };

pub fn rigid(placement: Placement) -> Placement {
    Placement { scale: DVec3::ONE, ..placement }
}

pub fn rigid_inverse(placement: Placement) -> Placement {
    let rotation = placement.rotation.conjugate();
    Placement { translation: rotation * -placement.translation, rotation, scale: DVec3::ONE }
}

/// The reference pose, or the additive that changes nothing.
pub fn neutral(scene: &Scene, kind: Kind) -> Pose {
    let bones = scene.assets.skeleton.bones().iter();
    bones.map(|bone| if kind == Kind::Pose { bone.rest.into() } else { Placement::IDENTITY }).collect()
}

/// Not defined where the two signs are about as near as each other.
pub fn signed_like(rotation: DQuat, other: DQuat) -> DQuat {
    let is_tie = rotation.dot(other).abs() < 1e-4 * other.length();
    if is_tie { DQuat::NAN } else { nearer_sign(rotation, other) }
}

/// `None` if nothing has weight.
pub fn blend(parts: impl IntoIterator<Item = (f64, Placement)>) -> Option<Placement> {
    let (mut translation, mut rotation, mut scale, mut total) =
        (DVec3::ZERO, DQuat::IDENTITY * 0.0, DVec3::ZERO, 0.0);
    for (weight, part) in parts.into_iter().filter(|part| part.0 > 0.0) {
        translation += part.translation * weight;
        rotation = rotation + signed_like(part.rotation, rotation) * weight;
        scale += part.scale * weight;
        total += weight;
    }
    (total > 0.0).then(|| Placement {
        translation: translation / total,
        rotation: rotation.normalize(),
        scale: scale / total,
    })
}

pub fn sample(scene: &Scene, clip: usize, time: i64) -> Pose {
    let assets = &scene.assets;
    let keyed = |clip: usize, time: i64| -> Pose {
        let local = |bone, time| keys::local(&assets.skeleton, &assets.clips[clip].source, bone, time);
        let mut pose: Pose = (0..assets.skeleton.bones().len()).map(|bone| local(bone, time)).collect();
        if scene.has_root_motion[clip] {
            // Motion is rigid, so a locked root keeps its scale keys.
            pose[0] = Placement { scale: pose[0].scale, ..local(0, 0) };
        }
        pose
    };
    let Some(additive) = assets.clips[clip].additive else { return keyed(clip, time) };
    let base = match additive.base {
        Base::Reference => neutral(scene, Kind::Pose),
        Base::FirstFrame => keyed(clip, 0),
        Base::Frame { clip, time } => keyed(clip, time),
    };
    subtract(scene, &keyed(clip, time), &base, if additive.is_mesh { Kind::Mesh } else { Kind::Local })
}

/// In the space of that kind of additive.
fn rotations(scene: &Scene, pose: &[Placement], kind: Kind) -> Vec<DQuat> {
    let mut rotations: Vec<DQuat> = Vec::new();
    for (bone, local) in pose.iter().enumerate() {
        let above = parent(&scene.assets.skeleton, bone).filter(|_| kind == Kind::Mesh);
        rotations.push(above.map_or(local.rotation, |above| rotations[above] * local.rotation));
    }
    rotations
}

pub fn subtract(scene: &Scene, of: &[Placement], base: &[Placement], kind: Kind) -> Pose {
    let [to, from] = [of, base].map(|pose| rotations(scene, pose, kind));
    let delta = |bone: usize| Placement {
        translation: of[bone].translation - base[bone].translation,
        rotation: to[bone] * from[bone].conjugate(),
        scale: quotient(of[bone].scale, base[bone].scale, DVec3::ONE),
    };
    (0..of.len()).map(delta).collect()
}

pub fn add(scene: &Scene, pose: &mut [Placement], delta: &[Placement], amounts: &[f64], kind: Kind) {
    let mut turned = rotations(scene, pose, kind);
    for (bone, local) in pose.iter_mut().enumerate() {
        let (delta, amount) = (delta[bone], amounts[bone]);
        if amount > 0.0 {
            let turn = nlerp(DQuat::IDENTITY, signed_like(delta.rotation, DQuat::IDENTITY), amount);
            turned[bone] = turn.normalize() * turned[bone];
            local.translation += delta.translation * amount;
            local.scale *= DVec3::ONE.lerp(delta.scale, amount);
        }
        match parent(&scene.assets.skeleton, bone).filter(|_| kind == Kind::Mesh) {
            Some(above) if amount == 0.0 && amounts[above] == 0.0 => {}
            Some(above) => local.rotation = turned[above].conjugate() * turned[bone],
            None => local.rotation = turned[bone],
        }
    }
}
