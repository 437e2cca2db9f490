//! `hand_ik`: keeps the off hand on what the main hand holds, and moves that where the off arm is too short.

use super::virtual_bone::Place;
use super::{Inputs, label, limb_tip};
use crate::graph::{Args, Builder, Run, Table, Task};
use crate::solvers::Limb;
use crate::transform::nlerp;
use crate::{BoneIndex, Plan};
use glam::Vec3A;

pub(super) const KEYS: &[&str] = &["main", "off", "grip", "favour"];

#[derive(Debug)]
struct Hands {
    main: BoneIndex,
    off: BoneIndex,
    grip: Place,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    inputs.number(table.get("favour"), 1.0, builder);
    let [main, off] = ["main", "off"].map(|key| limb_tip(table.require(key)?, builder));
    let (main, off, skeleton) = (main?, off?, builder.skeleton());
    let [main_arm, off_arm] = [main, off].map(|hand| skeleton.lineage(hand).nth(2).unwrap_or(hand));
    let holds = |arm, hand| skeleton.lineage(hand).any(|bone| bone == arm);
    if holds(main_arm, off) || holds(off_arm, main) {
        return table.whole.refuse("InvalidChain", "`main` and `off` must be on different arms");
    }
    [main, off].into_iter().for_each(|hand| inputs.bends(hand, builder));
    builder.graph.reads.extend([(main_arm, off), (off_arm, main)]);
    Some(Box::new(Hands { main, off, grip: Place::read(table.require("grip")?, off_arm, builder)? }))
}

impl Task for Hands {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        format!(
            "hand_ik {} to {}, weight {:.3}",
            label(self.off, plan),
            self.grip.name(plan),
            args.get::<f32>()
        )
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let ([weight, favour], grip): ([f32; 2], _) = (args.get(), self.grip.find(run));
        let Some(off) = Limb::read(run.posed_chain(self.off), run.pose) else { return };
        let mut place = Vec3A::from(grip.translation);
        let mut shift = (off.tip - place) * (1.0 - favour.clamp(0.0, 1.0));
        shift = (shift + off.shortfall(place + shift)) * weight;
        if shift.length_squared() > 1e-6
            && let Some(main) = Limb::read(run.posed_chain(self.main), run.pose)
        {
            shift += main.shortfall(main.tip + shift);
            main.reach(main.tip + shift, None, Some(main.tip_rotation), 1.0, run.pose);
            place += shift;
        }
        let rotation = nlerp(off.tip_rotation, grip.rotation, weight);
        off.reach(off.tip.lerp(place, weight), None, Some(rotation), 1.0, run.pose);
    }
}
