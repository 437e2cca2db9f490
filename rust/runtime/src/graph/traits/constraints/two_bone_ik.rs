//! `two_bone_ik`.

use super::{Inputs, Values, label, limb_tip};
use crate::graph::{Args, Builder, Run, Table, Task};
use crate::solvers::Limb;
use crate::{BoneIndex, Plan};
use glam::{Quat, Vec3, Vec3A};

pub(super) const KEYS: &[&str] = &["tip", "target", "pole", "rotation", "soften"];

#[derive(Debug)]
struct Reach {
    tip: BoneIndex,
    has_pole: bool,
    has_rotation: bool,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    let [has_pole, has_rotation] = ["pole", "rotation"].map(|key| table.get(key).is_some());
    inputs.vector(table.require("target").and_then(|target| builder.vector(target)), [0.0; 3]);
    inputs.number(table.get("soften"), 0.0, builder);
    inputs.vector(table.read("pole", |pole| builder.vector(pole)), [0.0; 3]);
    if has_rotation {
        inputs.rotation(table.get("rotation"), builder);
    }
    let tip = limb_tip(table.require("tip")?, builder)?;
    inputs.bends(tip, builder);
    inputs.changes.retain(|&bone| has_rotation || bone != tip);
    Some(Box::new(Reach { tip, has_pole, has_rotation }))
}

impl Task for Reach {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        let [weight, x, y, z, ..]: Values = args.get();
        format!("two_bone_ik {} to {:.1}, weight {weight:.3}", label(self.tip, plan), Vec3::new(x, y, z))
    }

    fn target(&self, args: &Args) -> Option<Vec3> {
        Some(Vec3::from_slice(&args.get::<Values>()[1..]))
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let values: Values = args.get();
        let Some(limb) = Limb::read(run.posed_chain(self.tip), run.pose) else { return };
        let target = limb.softened(Vec3A::from_slice(&values[1..]), values[4]);
        let pole = self.has_pole.then(|| Vec3A::from_slice(&values[5..]));
        let rotation = self.has_rotation.then(|| Quat::from_slice(&values[8..]));
        limb.reach(target, pole, rotation, values[0], run.pose);
    }
}
