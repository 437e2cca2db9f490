//! What all of a process's nodes share: clips, stock plans and binders.

use super::ffi;
use crate::binding::{Binder, new_binder};
use crate::convert::nth;
use crate::ffi::Target;
use crate::plan::{Plan, plan_or_refusal};
use poseplan::host::{Mesh, MeshBone};
use poseplan::{Bone, BoneIndex, Skeleton};

pub(crate) struct Library {
    plans: poseplan::host::Library,
    /// In the order of the targets.
    binders: [Box<Binder>; 4],
}

pub(crate) fn new_library() -> Box<Library> {
    let binders = [Target::Editor, Target::Client, Target::Lite, Target::Server].map(new_binder);
    Box::new(Library { plans: Default::default(), binders })
}

impl Library {
    pub fn load(&self, artifact: &[u8]) -> Box<Plan> {
        plan_or_refusal(|| Ok(self.plans.load(artifact)?))
    }

    pub fn stock_plan(&self, bones: &[ffi::MeshBone<'_>]) -> Box<Plan> {
        plan_or_refusal(|| {
            let bones: Vec<MeshBone> = bones.iter().map(MeshBone::from).collect();
            Mesh::check(&bones).map_err(|error| ("InvalidValue", error.to_string()))?;
            let bone = |MeshBone { name, parent, rest, .. }| Bone {
                name,
                parent: parent.map(|parent| BoneIndex(parent as u16)),
                rest,
            };
            let skeleton = Skeleton::new(bones.into_iter().map(bone).collect());
            Ok(self.plans.stock_plan(&skeleton.map_err(|error| ("InvalidValue", error.to_string()))?)?)
        })
    }

    pub fn binder(&self, plan: &Plan) -> &Binder {
        let target = plan.loaded().map(|plan| plan.target()).unwrap_or_default();
        &self.binders[poseplan::Target::ALL.iter().position(|known| *known == target).unwrap_or(0)]
    }

    pub fn has_input(&self, plan: &Plan) -> bool {
        plan.loaded().is_ok_and(|plan| plan.has_input())
    }

    pub fn montage_asset(&self, plan: &Plan, montage: i32, asset: &mut Vec<u8>) {
        let montage = plan.loaded().and_then(|plan| nth(plan.montages(), montage)).ok();
        montage.and_then(|montage| montage.asset()).unwrap_or_default().as_bytes().clone_into(asset);
    }

    pub fn notify_name(&self, plan: &Plan, clip: i32, notify: i32, name: &mut Vec<u8>) -> bool {
        let notify = plan.loaded().and_then(|plan| nth(nth(plan.clips(), clip)?.notifies(), notify));
        notify.map_or("", |notify| &notify.name).as_bytes().clone_into(name);
        notify.is_ok()
    }

    pub fn clip_asset(&self, plan: &Plan, clip: i32, asset: &mut Vec<u8>) -> bool {
        let clip = plan.loaded().and_then(|plan| nth(plan.clips(), clip)).ok();
        asset.clear();
        asset.extend_from_slice(clip.and_then(|clip| clip.asset()).unwrap_or_default().as_bytes());
        clip.is_some_and(|clip| clip.is_verbatim())
    }
}
