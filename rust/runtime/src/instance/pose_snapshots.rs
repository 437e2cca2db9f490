//! Poses that the host gives to `snapshot` sources. They are cosmetic: no update reads them, and the state lacks them.

use crate::host::{Mesh, PoseBone, transform_of};
use crate::keys::KeyValue;
use crate::pose::PoseBuffer;
use crate::{Character, ControlError, PoseSnapshotId, Transform};

/// One of a character's pose snapshots.
#[derive(Clone, Debug)]
pub(crate) struct PoseSnapshot {
    pub pose: PoseBuffer,
    pub is_given: bool,
}

impl Character {
    /// Gives a `snapshot` source its pose, from the next evaluation on: a local transform for each bone of
    /// [`crate::Plan::skeleton`]. A pose that is refused leaves the last one.
    pub fn set_pose_snapshot(
        &mut self,
        id: PoseSnapshotId,
        locals: &[Transform],
    ) -> Result<(), ControlError> {
        check(locals.iter().copied(), self.plan.skeleton().bones().len())?;
        let snapshot = find(&mut self.outcome.program.snapshots, id)?;
        for (local, &slot) in locals.iter().zip(self.plan.layout.slots()) {
            snapshot.pose.set(slot, &Transform { rotation: local.rotation.normalize(), ..*local });
        }
        snapshot.is_given = true;
        Ok(())
    }

    /// The same, in a mesh's order. Bones that the mesh lacks are at rest.
    pub fn set_mesh_pose_snapshot(
        &mut self,
        id: PoseSnapshotId,
        mesh: &Mesh,
        pose: &[PoseBone],
    ) -> Result<(), ControlError> {
        if mesh.plan_serial != self.plan.serial {
            return Err(ControlError::UnknownId("mesh"));
        }
        check(pose.iter().map(transform_of), mesh.bones())?;
        let snapshot = find(&mut self.outcome.program.snapshots, id)?;
        snapshot.pose.blocks.copy_from_slice(&mesh.rest.blocks);
        mesh.read(pose, false, &mut snapshot.pose);
        for &slot in self.plan.layout.slots() {
            snapshot.pose.set_rotation(slot, snapshot.pose.rotation(slot).normalize());
        }
        snapshot.is_given = true;
        Ok(())
    }

    /// Puts a `snapshot` source back to the reference pose.
    pub fn clear_pose_snapshot(&mut self, id: PoseSnapshotId) -> Result<(), ControlError> {
        find(&mut self.outcome.program.snapshots, id).map(|snapshot| snapshot.is_given = false)
    }
}

fn find(snapshots: &mut [PoseSnapshot], id: PoseSnapshotId) -> Result<&mut PoseSnapshot, ControlError> {
    snapshots.get_mut(id.get()).ok_or(ControlError::UnknownId("pose snapshot"))
}

fn check(mut pose: impl ExactSizeIterator<Item = Transform>, bones: usize) -> Result<(), ControlError> {
    if pose.len() != bones {
        return Err(ControlError::InvalidValue {
            setting: "the pose's number of bones",
            value: pose.len() as f32,
        });
    }
    let is_sane = |it: Transform| {
        it.translation.is_sane() && it.scale.is_sane() && it.rotation.is_sane() && it.rotation.length() > 1e-6
    };
    pose.position(|local| !is_sane(local)).map_or(Ok(()), |bone| Err(ControlError::InvalidBone(bone)))
}
