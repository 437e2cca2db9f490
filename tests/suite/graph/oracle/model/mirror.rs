//! Mirroring across `x = 0`, the long way round: through component space.

use super::super::cases::Scene;
use super::super::cases::node::Kind;
use super::poses::{self, Pose, rigid, rigid_inverse};
use crate::reference::math::{Placement, parent};
use poseplan::glam::{DQuat, DVec3};

const FLIP: DVec3 = DVec3::new(-1.0, 1.0, 1.0);

pub fn reflected(placement: Placement) -> Placement {
    let rotation = DQuat::from_vec4((placement.rotation.xyz() * -FLIP).extend(placement.rotation.w));
    Placement { translation: placement.translation * FLIP, rotation, ..placement }
}

/// An event's or a marker's.
pub fn name(name: &str, is_mirrored: bool) -> &str {
    let swaps = [("e0", "e1"), ("e1", "e0"), ("a", "b"), ("b", "a")];
    swaps.into_iter().find(|swap| is_mirrored && swap.0 == name).map_or(name, |swap| swap.1)
}

/// The bone or curve that one changes places with. The last two curves are a pair.
pub fn channel(scene: &Scene, channel: usize, is_mirrored: bool) -> usize {
    let Some(partners) = scene.partners.as_ref().filter(|_| is_mirrored) else { return channel };
    partners.get(channel).copied().unwrap_or_else(|| partners.len() + [0, 2, 1][channel - partners.len()])
}

pub fn swapped(scene: &Scene, weights: &[f64]) -> Vec<f64> {
    (0..weights.len()).map(|at| weights[channel(scene, at, true)]).collect()
}

/// Without scale.
fn joints(scene: &Scene, pose: &[Placement]) -> Pose {
    let mut joints = Pose::new();
    for (bone, &local) in pose.iter().enumerate() {
        let above = parent(&scene.assets.skeleton, bone).map_or(Placement::IDENTITY, |above| joints[above]);
        joints.push(above.child(&rigid(local)));
    }
    joints
}

/// Each joint goes to its partner's reflection, and turns from its rest as the reflection has from its own.
fn of_pose(scene: &Scene, pose: &[Placement]) -> Pose {
    let (rest, now) = (joints(scene, &poses::neutral(scene, Kind::Pose)), joints(scene, pose));
    let joint = |bone: usize| {
        let [rested, moved] = [&rest, &now].map(|joints| reflected(joints[channel(scene, bone, true)]));
        Placement { rotation: moved.rotation * rested.rotation.conjugate() * rest[bone].rotation, ..moved }
    };
    let local = |bone: usize| {
        let (partner, above) = (channel(scene, bone, true), parent(&scene.assets.skeleton, bone));
        // Each axis is scaled as the partner's is that lies nearest to it.
        let to_partner = reflected(rest[partner]).rotation.conjugate() * rest[bone].rotation;
        let scale = DVec3::AXES.map(|axis| pose[partner].scale[(to_partner * axis).abs().max_position()]);
        let frame = above.map_or(Placement::IDENTITY, joint);
        Placement { scale: scale.into(), ..rigid_inverse(frame).child(&joint(bone)) }
    };
    (0..pose.len()).map(local).collect()
}

/// An additive's mirror does to a mirrored pose what it did to the pose.
pub fn of(scene: &Scene, pose: &[Placement], kind: Kind) -> Pose {
    if kind == Kind::Pose {
        return of_pose(scene, pose);
    }
    let rest = poses::neutral(scene, Kind::Pose);
    let mut added = rest.clone();
    poses::add(scene, &mut added, pose, &vec![1.0; pose.len()], kind);
    poses::subtract(scene, &of_pose(scene, &added), &of_pose(scene, &rest), kind)
}
