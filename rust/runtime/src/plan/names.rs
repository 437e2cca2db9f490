//! A plan's parts by name. Look each up once, and use its id in the frame.

use super::Plan;
use crate::def::ParamInfo;
use crate::montage::Montage;
use crate::{Clip, ClipId, LayerId, MaskId, MontageId, ParamId, ParamValue, SlotId, WarpId};

impl Plan {
    /// The parameter of this name.
    pub fn param(&self, name: &str) -> Option<ParamId> {
        position(self.params().map(|(name, _)| name), name).map(ParamId)
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Option<ClipId> {
        position(self.clips.iter().map(Clip::name), name).map(ClipId)
    }

    /// The mask of this name.
    pub fn mask(&self, name: &str) -> Option<MaskId> {
        position(self.mask_names(), name).map(MaskId)
    }

    /// The layer of this name.
    pub fn layer(&self, name: &str) -> Option<LayerId> {
        position(self.layer_names(), name).map(LayerId)
    }

    /// The slot of this name, in any case.
    pub fn slot(&self, name: &str) -> Option<SlotId> {
        self.graph.repertoire.slot(name)
    }

    /// In the order of their [`SlotId`]s.
    pub fn slot_names(&self) -> &[String] {
        &self.graph.repertoire.slot_names
    }

    /// The pose snapshot of this name.
    pub fn pose_snapshot(&self, name: &str) -> Option<crate::PoseSnapshotId> {
        position(self.graph.snapshots.iter().map(String::as_str), name).map(crate::PoseSnapshotId)
    }

    /// In the order of their ids.
    pub fn pose_snapshot_names(&self) -> &[String] {
        &self.graph.snapshots
    }

    /// Each parameter's name and default, in the order of their [`ParamId`]s.
    pub fn params(&self) -> impl ExactSizeIterator<Item = (&str, ParamValue)> {
        self.def.params[..self.inputs].iter().map(|param| (param.name.as_str(), param.default))
    }

    /// A parameter's type, range, unit and description.
    pub fn param_info(&self, param: ParamId) -> Option<&ParamInfo> {
        self.def.params[..self.inputs].get(param.get()).map(|param| &param.info)
    }

    /// The value that stands for one of an enum parameter's names.
    pub fn choice(&self, param: ParamId, name: &str) -> Option<ParamValue> {
        let crate::Scalar::Enum(names) = &self.param_info(param)?.scalar else { return None };
        position(names.iter().map(String::as_str), name).map(|choice| f32::from(choice).into())
    }

    /// In the order of their [`MaskId`]s.
    pub fn mask_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.def.masks.iter().map(|mask| mask.name.as_str())
    }

    /// In the order of their [`LayerId`]s.
    pub fn layer_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.def.layers.iter().map(|layer| layer.name.as_str())
    }

    /// The montage of this name, or else the clip of this name as one.
    pub fn montage(&self, name: &str) -> Option<MontageId> {
        position(self.graph.repertoire.montages.iter().map(Montage::name), name).map(MontageId)
    }

    /// A clip by itself as a montage, which plays in the default slot. `None` if the plan has no slot.
    pub fn montage_of(&self, clip: ClipId) -> Option<MontageId> {
        self.graph.repertoire.of_clip(clip)
    }

    /// In the order of their [`MontageId`]s: those that it declares, and then its clips.
    pub fn montages(&self) -> &[Montage] {
        &self.graph.repertoire.montages
    }

    /// The first of [`Self::montages`], which its text declares.
    pub fn declared_montages(&self) -> &[Montage] {
        &self.montages()[..self.graph.repertoire.declared]
    }

    /// The target of the warp windows of this name, in any case.
    pub fn warp(&self, name: &str) -> Option<WarpId> {
        self.warp_names()
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|at| WarpId(at as u16))
    }

    /// In the order of their [`WarpId`]s.
    pub fn warp_names(&self) -> &[String] {
        &self.graph.repertoire.warp_names
    }

    /// Whether a montage can blend by inertialization.
    pub fn can_inertialize(&self) -> bool {
        self.graph.repertoire.inertia.is_some()
    }
}

fn position<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<u16> {
    names.position(|name| name == wanted).map(|index| index as u16)
}
