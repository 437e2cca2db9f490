//! The runtime's side of a scene.

use super::{Cue, Scene, VARIABLE};
use poseplan::host::{HostPoses, Mesh, MeshBone, PoseBone, pose_bone};
use poseplan::{Bone, Character, Controls, LocalPose, ParamId, Plan, Snapshot, Step, Ticks, Workspace};
use std::sync::Arc;

pub struct Player {
    pub character: Character,
    controls: Controls,
    snapshot: Snapshot,
    numbers: [ParamId; VARIABLE],
    vector_and_rotation: [ParamId; 2],
    /// The parameter, and the link if there is one.
    stances: Vec<ParamId>,
    host: Option<(Mesh, Vec<PoseBone>)>,
    lod: u8,
}

impl Player {
    pub fn new(scene: &Scene, plan: &Arc<Plan>) -> Self {
        let (mut character, mut controls) = (Character::new(plan), Controls::new(plan));
        if let Some(id) = plan.pose_snapshot("fallen") {
            character.set_pose_snapshot(id, &scene.snapshot).unwrap();
        }
        let host = scene.input.as_ref().map(|input| {
            let bone = |bone: &Bone| MeshBone::new(&bone.name, bone.parent.map(|it| it.get()), bone.rest);
            let bones: Vec<MeshBone> = plan.skeleton().bones().iter().map(bone).collect();
            (Mesh::new(plan, &bones).unwrap(), input.iter().map(pose_bone).collect())
        });
        Self {
            character,
            snapshot: controls.snapshot(),
            controls,
            numbers: std::array::from_fn(|index| plan.param(&format!("n{index}")).unwrap()),
            vector_and_rotation: ["vector", "rotation"].map(|name| plan.param(name).unwrap()),
            stances: ["stance", "link"].into_iter().filter_map(|name| plan.param(name)).collect(),
            host,
            lod: 0,
        }
    }

    pub fn update(&mut self, cue: &Cue) {
        let (controls, [vector, rotation]) = (&mut self.controls, self.vector_and_rotation);
        for (&param, number) in self.numbers.iter().zip(cue.inputs.numbers) {
            controls.set(param, number).unwrap();
        }
        self.stances.iter().for_each(|&param| controls.set(param, cue.stance as f32).unwrap());
        controls.set(vector, cue.inputs.vector).unwrap();
        controls.set(rotation, cue.inputs.rotation).unwrap();
        self.lod = cue.lod;
        controls.snapshot_into(&mut self.snapshot);
        self.character.update(&self.snapshot, Step::from_ticks(Ticks(cue.step)).unwrap());
    }

    pub fn evaluate<'a>(&'a self, workspace: &'a mut Workspace) -> LocalPose<'a> {
        workspace.set_lod(self.lod);
        let Some((mesh, input)) = &self.host else { return self.character.evaluate(workspace) };
        self.character.evaluate_on(mesh, &HostPoses { input, ..HostPoses::default() }, workspace).unwrap()
    }
}
