//! What an engine uses: slots, its own poses, meshes, bone scripts and shared clips.

mod host_clips;
mod library;
mod meshes;
mod scripts;
mod slots;

use crate::puppet::{Puppet, seconds, skeleton};
use poseplan::glam::{Quat, Vec3};
use poseplan::host::{HostPoses, Mesh, MeshBone, PoseBone, SlotClip, SlotSource, pose_bone};
use poseplan::{SlotId, Transform};

/// The puppet's own bones.
fn mesh_bones() -> Vec<MeshBone> {
    let bone = |bone: &poseplan::Bone| MeshBone::new(&bone.name, bone.parent.map(|at| at.get()), bone.rest);
    skeleton().bones().iter().map(bone).collect()
}

/// The rest pose, with every bone's local Y at `y`.
fn slid(y: f32) -> Vec<PoseBone> {
    let slide = |bone: &MeshBone| Transform { translation: bone.rest.translation.with_y(y), ..bone.rest };
    mesh_bones().iter().map(|bone| pose_bone(&slide(bone))).collect()
}

/// An additive that changes nothing, as Unreal stores it.
const NO_CHANGE: PoseBone = [[0.0, 0.0, 0.0, 1.0], [0.0; 4], [0.0; 4]];

fn in_slot(source: SlotSource, phase: f64, weight: f32) -> SlotClip {
    SlotClip::new(SlotId(0), source, phase, weight)
}

/// A pose on a mesh, by bone name.
struct Posed(Vec<(MeshBone, Transform)>);

impl Posed {
    fn local(&self, name: &str) -> Transform {
        self.0.iter().find(|(bone, _)| bone.name == name).unwrap().1
    }

    fn y(&self, name: &str) -> f32 {
        self.local(name).translation.y
    }

    fn component(&self, name: &str) -> Transform {
        let (bone, local) = self.0.iter().find(|(bone, _)| bone.name == name).unwrap();
        bone.parent.map_or(*local, |parent| self.component(&self.0[parent].0.name) * *local)
    }
}

impl Puppet {
    fn step_with(&mut self, length: f64, slots: &[SlotClip]) -> &mut Self {
        self.character.update_with_slots(&self.controls.snapshot(), seconds(length), slots);
        self
    }

    fn cooked(&self, clip: &str) -> SlotSource {
        SlotSource::Clip(self.plan.clip(clip).unwrap())
    }

    fn on_mesh(&mut self, bones: &[MeshBone], input: &[PoseBone], requested: &[PoseBone]) -> Posed {
        let (mesh, mut out) = (Mesh::new(&self.plan, bones).unwrap(), vec![[[f32::NAN; 4]; 3]; bones.len()]);
        let poses = HostPoses { input, requested, ..HostPoses::default() };
        self.character
            .evaluate_on(&mesh, &poses, &mut self.workspace)
            .unwrap()
            .write_bones(&mut out)
            .unwrap();
        let transform = |[rotation, translation, scale]: PoseBone| Transform {
            translation: Vec3::from_slice(&translation),
            rotation: Quat::from_array(rotation),
            scale: Vec3::from_slice(&scale),
        };
        Posed(bones.iter().cloned().zip(out.into_iter().map(transform)).collect())
    }

    fn hosted(&mut self, input: &[PoseBone], requested: &[PoseBone]) -> Posed {
        self.on_mesh(&mesh_bones(), input, requested)
    }
}
