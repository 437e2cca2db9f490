//! From one local pose to component space, by whichever way its scales allow.

use super::matrices::{rest_dropped, to_component};
use super::{LocalRows, Matrix, PoseBuffer};
use crate::layout::Link;
use crate::lod::PosedBones;
use crate::simd::dispatch;
use crate::{Plan, SimdLevel, Transform};

pub(super) struct Composer<'a> {
    pub plan: &'a Plan,
    pub simd: SimdLevel,
    pub scales_are_uniform: bool,
    pub bones: &'a PoseBuffer,
    pub posed: &'a PosedBones,
    pub local_rows: &'a mut [LocalRows],
    pub transforms: &'a mut [Transform],
}

impl Composer<'_> {
    pub fn compose(&mut self, hierarchy: &[Link]) {
        for link in hierarchy {
            let local =
                if self.posed.has(link.slot) { self.bones } else { &self.plan.layout.rest }.get(link.slot);
            self.transforms[usize::from(link.bone)] =
                if link.is_root() { local } else { self.transforms[usize::from(link.parent)] * local };
        }
    }

    pub fn fill(&mut self, out: &mut [Matrix], with_dropped: bool) {
        let (plan, posed) = (self.plan, self.posed);
        if self.scales_are_uniform {
            let (bones, local_rows) = (self.bones, &mut *self.local_rows);
            dispatch!(self.simd, simd => to_component(simd, posed, bones, local_rows, out));
            if with_dropped {
                rest_dropped(posed, out);
            }
        } else {
            let hierarchy = if with_dropped { &plan.layout.hierarchy } else { &posed.hierarchy };
            self.compose(hierarchy);
            for bone in hierarchy.iter().map(|link| usize::from(link.bone)) {
                out[bone] = self.transforms[bone].to_matrix().to_cols_array_2d();
            }
        }
    }
}
