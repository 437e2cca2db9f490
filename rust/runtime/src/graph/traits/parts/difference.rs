//! `difference`: an additive made each frame, from one pose less another.

use crate::Plan;
use crate::def::AdditiveSpace;
use crate::graph::{
    Args, Builder, Evaluate, Hierarchy, Needs, NodeId, Query, Run, Setting, Table, Task, TaskId, Timeline,
    Trait, Update,
};
use crate::pose::{PoseBuffer, Slot};
use crate::simd::WIDTH;

/// A base scale under this counts as 0, since blending leaves rounding where a clip has exactly 0.
const LEAST_SCALE: f32 = 1e-5;
const SPACES: &[(&str, AdditiveSpace)] = &[("local", AdditiveSpace::Local), ("mesh", AdditiveSpace::Mesh)];

#[derive(Debug)]
struct Difference {
    of_and_base: [NodeId; 2],
    space: AdditiveSpace,
    task: TaskId,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(&["of", "base", "space"])?;
    let [of, base] = ["of", "base"].map(|key| builder.pose_source(table.require(key)?));
    let space = table.get("space").map_or(Some(AdditiveSpace::Local), |space| space.choice(SPACES))?;
    if !builder.is_additive() {
        return own.refuse("AdditiveMismatch", "`difference` is additive, and this source is not");
    }
    builder.use_space(own, space)?;
    Some(Box::new(Difference { of_and_base: [of?, base?], space, task: builder.task(Subtract(space)) }))
}

impl Trait for Difference {
    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::of(self.of_and_base)
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.visit(0).operand(false);
        update.visit(1).operand(true).heard(false);
    }

    fn evaluate(&self, _: &[u8], evaluate: &mut Evaluate<'_>) {
        evaluate.push(self.task, ());
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        query.child(0, 0)
    }

    fn describe(&self, _: &[u8], _: &mut Query<'_>) -> String {
        format!("in {} space", if self.space == AdditiveSpace::Mesh { "mesh" } else { "local" })
    }
}

#[derive(Debug)]
struct Subtract(AdditiveSpace);

impl Task for Subtract {
    fn describe(&self, _: &Args, _: &Plan) -> String {
        if self.0 == AdditiveSpace::Mesh { "difference_mesh" } else { "difference" }.to_owned()
    }

    fn needs(&self) -> Needs {
        if self.0 == AdditiveSpace::Mesh { Needs::Ancestors } else { Needs::Own }
    }

    fn operands(&self) -> usize {
        1
    }

    /// Even scales divide into even ones.
    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, _: &Args, run: &mut Run<'_>) {
        let (blocks, mut base) = (run.blocks(), &run.operands[0]);
        if self.0 == AdditiveSpace::Mesh {
            run.scratch.blocks[..blocks].copy_from_slice(&base.blocks[..blocks]);
            for (bone, def) in (0..).map(crate::BoneIndex).zip(run.plan.contract().skeleton.bones()) {
                if let Some((slot, parent)) = run.slot(bone).zip(def.parent.and_then(|it| run.slot(it))) {
                    to_component(run.pose, slot, parent);
                    to_component(run.scratch, slot, parent);
                }
            }
            base = run.scratch;
        }
        for (block, base) in run.pose.blocks[..blocks].iter_mut().zip(&base.blocks) {
            // `Transform::additive_delta`, lane by lane so that it is compiled to vectors.
            for lane in 0..WIDTH {
                let [[x, y, z, w], [i, j, k, r]] =
                    [&block.rotation, &base.rotation].map(|rows| rows.each_ref().map(|row| row.0[lane]));
                block.rotation[0].0[lane] = x * r - w * i - y * k + z * j;
                block.rotation[1].0[lane] = y * r - w * j - z * i + x * k;
                block.rotation[2].0[lane] = z * r - w * k - x * j + y * i;
                block.rotation[3].0[lane] = w * r + x * i + y * j + z * k;
                for axis in 0..3 {
                    block.translation[axis].0[lane] -= base.translation[axis].0[lane];
                    let (scale, divisor) = (&mut block.scale[axis].0[lane], base.scale[axis].0[lane]);
                    *scale = if divisor.abs() > LEAST_SCALE { *scale / divisor } else { 1.0 };
                }
            }
        }
    }
}

fn to_component(pose: &mut PoseBuffer, slot: Slot, parent: Slot) {
    pose.set_rotation(slot, pose.rotation(parent) * pose.rotation(slot));
}
