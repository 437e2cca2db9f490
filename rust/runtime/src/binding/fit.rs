//! Proving that a loaded clip fits a plan, and packing it in that plan's bone order.

use super::BindError;
use crate::contract::Finding;
use crate::def::Definition;
use crate::plan::clip_scales_are_uniform;
use crate::{Clip, Plan};

/// A clip that any plan with the same [`Plan::fit_key`] can play.
#[derive(Debug)]
pub(crate) struct Fitted {
    pub clip: Clip,
    pub scales_are_uniform: bool,
    pub warnings: Vec<Finding>,
}

impl Fitted {
    /// `asset` is a clip's artifact, which has exactly one.
    pub fn new(asset: &Definition, plan: &Plan) -> Result<Self, BindError> {
        let (def, warnings) = asset.rebind(&asset.clips[0], plan.rig()).map_err(BindError::Incompatible)?;
        let scales_are_uniform = clip_scales_are_uniform(&def.keys.bones);
        Ok(Self {
            clip: Clip::new(def, (plan.skeleton(), &plan.layout), plan.curves(), None),
            scales_are_uniform,
            warnings,
        })
    }
}
