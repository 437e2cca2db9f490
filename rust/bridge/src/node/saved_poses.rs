//! Poses that the game has saved for `snapshot` sources. They are kept by name, so they outlast a plan or a LOD.

use super::ffi::PosedBone;
use super::playback::Playback;
use poseplan::host::{MeshBone, pose_bone};
use poseplan::keys::KeyValue;
use poseplan::{ControlError, Transform};
use std::collections::HashMap;
use std::sync::Arc;

/// By each bone's name in lower case.
type Pose = HashMap<String, Transform>;

#[derive(Clone, Default)]
pub(super) struct SavedPoses(Option<Arc<HashMap<String, Pose>>>);

impl SavedPoses {
    pub fn save(&mut self, name: &str, bones: &[PosedBone<'_>]) -> Result<(), ControlError> {
        let entry = |(index, bone): (usize, &PosedBone<'_>)| {
            let Transform { translation, rotation, scale } = bone.local.into();
            if !(translation.is_sane() && scale.is_sane() && rotation.is_sane() && rotation.length() > 1e-3) {
                return Err(ControlError::InvalidBone(index));
            }
            Ok((String::from_utf8_lossy(bone.name).to_lowercase(), bone.local.into()))
        };
        let pose = bones.iter().enumerate().map(entry).collect::<Result<Pose, _>>()?;
        // A node that holds the old ones makes this a copy, by which it notices the change.
        Arc::make_mut(self.0.get_or_insert_default()).insert(name.to_owned(), pose);
        Ok(())
    }

    /// Takes the driver's. True if they are other than before.
    #[inline]
    pub fn follow(&mut self, newest: &Self) -> bool {
        let has_changed = self.0.as_ref().map(Arc::as_ptr) != newest.0.as_ref().map(Arc::as_ptr);
        if has_changed {
            self.clone_from(newest);
        }
        has_changed
    }

    /// A bone that a pose lacks is at the mesh's rest.
    pub fn give(&self, playback: &mut Playback, bones: &[MeshBone]) {
        for (name, pose) in self.0.iter().flat_map(|poses| poses.iter()) {
            let Some(id) = playback.character.plan().pose_snapshot(name) else { continue };
            let local =
                |bone: &MeshBone| pose_bone(pose.get(&bone.name.to_lowercase()).unwrap_or(&bone.rest));
            let locals: Vec<_> = bones.iter().map(local).collect();
            // The pose was checked, so only a mesh whose own rest pose is unusable fails. The last pose holds.
            let _ = playback.character.set_mesh_pose_snapshot(id, &playback.mesh, &locals);
        }
    }
}
