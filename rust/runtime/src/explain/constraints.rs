//! What each constraint did.

use super::ConstraintShare;
use crate::Plan;
use crate::def::ConstraintKind;
use crate::vm::{Program, Task};

/// One share, or one for each script of a `scripted` constraint.
pub(super) fn shares(plan: &Plan, program: &Program, index: usize) -> Vec<ConstraintShare> {
    let def = &plan.def.constraints[index];
    let share = |chain: u16, kind, weight, target| {
        let upward = plan.chain(chain).iter().rev().map(|&slot| plan.layout.bone_at(slot));
        let bones = match kind {
            "two_bone_ik" => upward.skip(1).take(2).collect(),
            "write_bone" => upward.take(1).collect(),
            _ => Vec::new(),
        };
        ConstraintShare { name: def.name.clone(), kind, weight, bones, target, max_lod: def.max_lod }
    };
    let is_own = |chain: u16| match def.kind {
        ConstraintKind::Scripted { .. } => plan.scripted_bone(chain).is_some(),
        _ => usize::from(chain) == index,
    };
    let own_trait = plan.graph.constraints[index].as_ref().map(|(constraint, _)| constraint);
    let applied = program.tasks.iter().filter_map(|task| match *task {
        Task::TwoBoneIk { constraint, weight, goal } if is_own(constraint) => {
            Some(share(constraint, "two_bone_ik", weight, Some(goal.target.to_array())))
        }
        Task::WriteBone { constraint, weight, .. } if is_own(constraint) => {
            Some(share(constraint, "write_bone", weight, None))
        }
        Task::Call(call) => own_trait.filter(|own| own.task == call.task).map(|own| ConstraintShare {
            bones: Vec::new(),
            ..share(index as u16, own.kind, call.args.get(), None)
        }),
        _ => None,
    });
    let mut shares: Vec<ConstraintShare> = applied.collect();
    if shares.is_empty() {
        let kind = match def.kind {
            ConstraintKind::TwoBoneIk { .. } => "two_bone_ik",
            ConstraintKind::WriteBone(_) => "write_bone",
            ConstraintKind::Scripted { .. } => "scripted",
            ConstraintKind::Trait(..) => own_trait.map_or("", |own| own.kind),
        };
        shares.push(share(index as u16, kind, 0.0, None));
    }
    shares
}
