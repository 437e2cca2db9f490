//! The poses that the engine sampled, as a document's keys.

use super::invalid;
use super::sequence::{Lock, Sequence};
use crate::ffi::{self, SampledCurve};
use crate::problems::lossy;
use poseplan::def::AdditiveSpace;
use poseplan::glam::Vec3;
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Skeleton, Transform, limits};
use poseplan_compiler::{Problem, SourceCurve, SourceDocument};
use poseplan_import::baked;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Frames {
    /// Local poses. An additive's deltas are already on the rest pose.
    poses: Vec<Vec<Transform>>,
    /// Each as far as the last frame that had it.
    curves: BTreeMap<String, Vec<f32>>,
}

impl Frames {
    pub fn add(
        &mut self,
        document: &SourceDocument,
        bones: &[ffi::Transform],
        curves: &[SampledCurve<'_>],
    ) -> Result<(), Problem> {
        let (skeleton, frame) = (&document.skeleton, self.poses.len());
        if bones.len() != skeleton.bones().len() {
            let wanted = skeleton.bones().len();
            return Err(invalid(format!(
                "frame {frame} has {} bones, and the skeleton {wanted}",
                bones.len()
            )));
        }
        let checked = |(&sampled, bone): (&ffi::Transform, &poseplan::Bone)| {
            let Transform { translation, rotation, scale } = sampled.into();
            let is_sane = translation.is_sane() && rotation.is_sane() && scale.is_sane();
            let transform = rotation.valid().filter(|_| is_sane).map(|rotation| Transform {
                translation,
                rotation,
                scale,
            });
            transform.ok_or_else(|| {
                invalid(format!("at frame {frame}, bone `{}` is not a finite transform", bone.name))
            })
        };
        let pose = bones.iter().zip(skeleton.bones()).map(checked).collect::<Result<Vec<_>, _>>()?;
        for &SampledCurve { name, value } in curves {
            if !value.is_sane() {
                return Err(invalid(format!("at frame {frame}, curve `{}` is {value:?}", lossy(name))));
            }
            let values = self.curves.entry(lossy(name).into_owned()).or_default();
            values.resize(frame, 0.0);
            values.push(value);
        }
        if self.curves.len() > limits::CURVES {
            return Err(invalid(format!("it has over {} curves", limits::CURVES)));
        }
        self.poses.push(match document.clips.first().and_then(|clip| clip.additive) {
            Some(space) => on_rest_pose(skeleton, space, &pose),
            None => pose,
        });
        Ok(())
    }

    /// Gives the document's clip its keys.
    pub fn write_into(&self, document: &mut SourceDocument, sequence: &Sequence) -> Result<(), Problem> {
        let (times, found) = (sequence.key_times(), self.poses.len());
        if found != times.len() {
            return Err(invalid(format!("{found} frames were sampled, and it has {}", times.len())));
        }
        let keys = |(index, bone): (usize, &poseplan::Bone)| {
            let mut samples: Vec<Transform> = self.poses.iter().map(|pose| pose[index]).collect();
            let is_root = index == 0;
            if is_root && sequence.is_root_motion_scaled {
                measure_in_own_scale(&mut samples, &bone.rest);
            }
            if let Some(lock) = sequence.lock.filter(|_| is_root) {
                start_at_lock(&mut samples, lock, &bone.rest);
            }
            // Even without a track, a bone can be moved by an additive's base or a transform curve.
            if sequence.unkeyed.contains(&index)
                && !(is_root && sequence.lock.is_some())
                && baked::bone_channels(&times, &samples, Some(&bone.rest))? == BoneChannels::default()
            {
                return Ok(BoneChannels::default());
            }
            // Skeletons that pair may have their roots in different places.
            let mut keys = baked::bone_channels(&times, &samples, (!is_root).then_some(&bone.rest))?;
            if keys == BoneChannels::default() {
                // Keyed at the skeleton's rest is not unkeyed: on another mesh, the two differ.
                keys.translation = Channel::constant(bone.rest.translation).ok();
            }
            if sequence.is_stepped {
                (keys.translation, keys.scale) =
                    (keys.translation.and_then(stepped), keys.scale.and_then(stepped));
                keys.rotation = keys.rotation.and_then(stepped);
            }
            Ok(keys)
        };
        let curve = |(name, values): (&String, &Vec<f32>)| {
            let values = values.iter().copied().chain(std::iter::repeat(0.0)).take(found);
            Ok(SourceCurve { name: name.clone(), keys: baked::channel(&times, values)? })
        };
        let clip = &mut document.clips[0];
        clip.bones =
            document.skeleton.bones().iter().enumerate().map(keys).collect::<Result<_, Problem>>()?;
        clip.curves = self.curves.iter().map(curve).collect::<Result<_, Problem>>()?;
        Ok(())
    }
}

fn stepped<T: KeyValue>(keys: Channel<T>) -> Option<Channel<T>> {
    Channel::new(Interpolation::Step, keys.times().to_vec(), keys.values().to_vec()).ok()
}

/// The pose whose difference from the rest pose is `deltas`, in which a scale of 0 is no change.
fn on_rest_pose(skeleton: &Skeleton, space: AdditiveSpace, deltas: &[Transform]) -> Vec<Transform> {
    let apply = |(rest, delta): (Transform, &Transform)| Transform {
        translation: rest.translation + delta.translation,
        rotation: delta.rotation * rest.rotation,
        scale: rest.scale * (Vec3::ONE + delta.scale),
    };
    let mut pose: Vec<_> =
        space.express(skeleton, skeleton.rest_pose()).into_iter().zip(deltas).map(apply).collect();
    for (index, bone) in skeleton.bones().iter().enumerate().rev() {
        if let (AdditiveSpace::Mesh, Some(parent)) = (space, bone.parent) {
            pose[index].rotation = pose[parent.get()].rotation.conjugate() * pose[index].rotation;
        }
    }
    pose
}

/// Unless it is told to normalise, Unreal measures each step of root motion in the root's own units, so a root at
/// twice its rest scale travels half as far.
fn measure_in_own_scale(root: &mut [Transform], rest: &Transform) {
    let mut from = root[0];
    for index in 1..root.len() {
        let to = root[index];
        let units = rest.scale / from.scale;
        let units = Vec3::select(units.is_finite_mask(), units, Vec3::ZERO);
        let step = from.rotation.conjugate() * (to.translation - from.translation);
        root[index].translation = root[index - 1].translation + from.rotation * (step * units);
        from = to;
    }
}

/// Moves the root's whole path so that it starts where Unreal holds it, since PosePlan holds it at its first frame.
fn start_at_lock(root: &mut [Transform], lock: Lock, rest: &Transform) {
    let first = root[0];
    let lock = match lock {
        Lock::Rest => *rest,
        Lock::FirstFrame => first,
        Lock::Zero => Transform::IDENTITY,
    };
    let turn = lock.rotation * first.rotation.conjugate();
    for key in root {
        let translation = lock.translation + turn * (key.translation - first.translation);
        *key = Transform { translation, rotation: turn * key.rotation, scale: lock.scale };
    }
}
