//! Mirroring a local pose.
//!
//! With `F` the reflection and `A` a bone's axes at rest in component space, `G = (F × A(partner))⁻¹ × A` takes a bone's
//! axes to its partner's reflected ones. The mirrored local transform is then `G(parent)⁻¹ × local(partner) × G`, whatever
//! axes a rigger chose for either side, and no pose is ever taken to component space.

use super::Mirror;
use crate::def::AdditiveSpace;
use crate::graph::{Args, Run, Task};
use crate::pose::Slot;
use crate::{BoneIndex, Plan, Skeleton, Transform};
use glam::{Mat3, Quat, Vec3};

/// How one bone takes its partner's local transform.
#[derive(Debug)]
pub(super) struct Carry {
    /// `G(parent)⁻¹`, and the same as a rotation.
    offset: Mat3,
    before: Quat,
    after: Quat,
    /// For each of its axes, the partner's nearest.
    scale_axes: [u8; 3],
    /// Keeps it to the signs of its own rest scale, so that it blends with poses that are not mirrored.
    scale_signs: Vec3,
}

impl Carry {
    pub fn of_each_bone(skeleton: &Skeleton, partners: &[Option<BoneIndex>], axis: Vec3) -> Vec<Self> {
        let signs = |scale: Vec3| Vec3::select(scale.cmplt(Vec3::ZERO), Vec3::NEG_ONE, Vec3::ONE);
        let own_signs = |bone| signs(skeleton.bone(bone).rest.scale);
        let unscaled = skeleton.rest_pose().into_iter().map(|it| Transform { scale: signs(it.scale), ..it });
        let rest = skeleton.to_component(unscaled.collect());
        let axes = |bone: BoneIndex| {
            Mat3::from_quat(rest[bone.get()].rotation.normalize())
                * Mat3::from_diagonal(rest[bone.get()].scale)
        };
        let (reflection, partner) =
            (Mat3::from_diagonal(1.0 - 2.0 * axis), |bone: BoneIndex| partners[bone.get()].unwrap_or(bone));
        let change = |bone| axes(partner(bone)).transpose() * reflection * axes(bone);
        let rotation = |matrix: Mat3| Quat::from_mat3(&(matrix * matrix.determinant().signum())).normalize();
        let carry = |bone| {
            let (offset, own) =
                (skeleton.bone(bone).parent.map_or(reflection, change).transpose(), change(bone));
            let scale_axes = [0, 1, 2].map(|axis| own.col(axis).abs().max_position() as u8);
            let (theirs, ours) = (own_signs(partner(bone)), own_signs(bone));
            Self {
                offset,
                before: rotation(offset),
                after: rotation(Mat3::from_diagonal(theirs) * own * Mat3::from_diagonal(ours)),
                scale_axes,
                scale_signs: ours * pick(theirs, scale_axes),
            }
        };
        skeleton.indices().map(carry).collect()
    }

    #[inline]
    fn of(&self, theirs: &Transform, mirror: &Mirror, space: Option<AdditiveSpace>) -> Transform {
        let scale = pick(theirs.scale, self.scale_axes);
        let (rotation, scale) = match space {
            None => (self.before * theirs.rotation * self.after, scale * self.scale_signs),
            Some(AdditiveSpace::Local) => (self.before * theirs.rotation * self.before.conjugate(), scale),
            Some(AdditiveSpace::Mesh) => (mirror.turn(theirs.rotation), scale),
        };
        Transform { translation: self.offset * theirs.translation, rotation, scale }
    }
}

#[inline]
fn pick(vector: Vec3, axes: [u8; 3]) -> Vec3 {
    Vec3::from_array(axes.map(|axis| vector[axis.into()]))
}

/// The task. `space` is that of the deltas, if the pose is an additive.
#[derive(Debug)]
pub(crate) struct Reflect {
    pub table: u16,
    pub space: Option<AdditiveSpace>,
}

impl Task for Reflect {
    fn describe(&self, _: &Args, plan: &Plan) -> String {
        format!("mirror {}", plan.graph.mirrors[usize::from(self.table)].label).trim_end().to_owned()
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, _: &Args, run: &mut Run<'_>) {
        let (plan, space) = (run.plan, self.space);
        let (mirror, skeleton) = (&plan.graph.mirrors[usize::from(self.table)], &plan.contract().skeleton);
        // A turn in mesh space includes the parent's, which a bone without a partner must go on following.
        let loose = || skeleton.indices().filter(|bone| mirror.partners[bone.get()].is_none());
        if space == Some(AdditiveSpace::Mesh) {
            loose().rev().for_each(|bone| after_parent(run, bone, Quat::conjugate));
        }
        let rest = &plan.layout.rest;
        let has_own_proportions = space.is_none() && !std::ptr::eq(run.reference, rest);
        for (bone, partner) in skeleton.indices().zip(&mirror.partners) {
            let Some(partner) = partner.filter(|&partner| bone <= partner) else { continue };
            let sides = [bone, partner].map(|bone| (bone, run.slot(bone)));
            let reference = run.reference;
            // Where a mesh's limbs differ from the skeleton's, each keeps its own length.
            let excess = |slot: Slot| match has_own_proportions {
                true => reference.get(slot).translation - rest.get(slot).translation,
                false => Vec3::ZERO,
            };
            let locals = sides.map(|(bone, slot)| match slot {
                Some(slot) => {
                    let local = run.pose.get(slot);
                    Transform { translation: local.translation - excess(slot), ..local }
                }
                None if space.is_some() => Transform::IDENTITY,
                None => skeleton.bone(bone).rest,
            });
            for side in 0..if bone == partner { 1 } else { 2 } {
                if let (bone, Some(slot)) = sides[side] {
                    let local = mirror.carries[bone.get()].of(&locals[1 - side], mirror, space);
                    run.pose.set(slot, &Transform { translation: local.translation + excess(slot), ..local });
                }
            }
        }
        if space == Some(AdditiveSpace::Mesh) {
            loose().for_each(|bone| after_parent(run, bone, |turn| turn));
        }
    }
}

fn after_parent(run: &mut Run<'_>, bone: BoneIndex, adjust: impl Fn(Quat) -> Quat) {
    let parent = run.plan.contract().skeleton.bone(bone).parent;
    if let Some((slot, parent)) = run.slot(bone).zip(parent.and_then(|parent| run.slot(parent))) {
        run.pose.set_rotation(slot, adjust(run.pose.rotation(parent)) * run.pose.rotation(slot));
    }
}
