//! What each constraint did.

use super::ConstraintShare;
use crate::Plan;
use crate::def::ConstraintKind;
use crate::graph::{Call, Caption, TaskId};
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
    let own_trait = plan.graph.constraints[index].as_ref().and_then(|(own, _)| caption(plan, own.task));
    let of_trait = |own: &Caption, weight| ConstraintShare {
        name: def.name.clone(),
        max_lod: def.max_lod,
        ..captioned(plan, own, weight)
    };
    let applied = program.tasks.iter().filter_map(|task| match *task {
        Task::TwoBoneIk { constraint, weight, goal } if is_own(constraint) => {
            Some(share(constraint, "two_bone_ik", weight, Some(goal.target.to_array())))
        }
        Task::WriteBone { constraint, weight, .. } if is_own(constraint) => {
            Some(share(constraint, "write_bone", weight, None))
        }
        Task::Call(call) => own_trait
            .filter(|own| own.task == call.task)
            .map(|own| ConstraintShare { target: target(plan, &call), ..of_trait(own, call.args.get()) }),
        _ => None,
    });
    let mut shares: Vec<ConstraintShare> = applied.collect();
    if shares.is_empty() {
        let kind = match def.kind {
            ConstraintKind::TwoBoneIk { .. } => "two_bone_ik",
            ConstraintKind::WriteBone(_) => "write_bone",
            ConstraintKind::Scripted { .. } => "scripted",
            ConstraintKind::Trait(..) => return Vec::from_iter(own_trait.map(|own| of_trait(own, 0.0))),
        };
        shares.push(share(index as u16, kind, 0.0, None));
    }
    shares
}

/// Those that ran inside graphs and sub-plans.
pub(super) fn nested<'a>(plan: &'a Plan, program: &'a Program) -> impl Iterator<Item = ConstraintShare> + 'a {
    let is_top = |task| plan.graph.constraints.iter().flatten().any(|(own, _)| own.task == task);
    program.tasks.iter().filter_map(move |task| match task {
        Task::Call(call) if !is_top(call.task) => {
            let share = captioned(plan, caption(plan, call.task)?, call.args.get());
            Some(ConstraintShare { max_lod: call.max_lod, target: target(plan, call), ..share })
        }
        _ => None,
    })
}

fn target(plan: &Plan, call: &Call) -> Option<[f32; 3]> {
    plan.graph.tasks[call.task.get()].target(&call.args).map(Into::into)
}

fn caption(plan: &Plan, task: TaskId) -> Option<&Caption> {
    plan.graph.captions.iter().find(|caption| caption.task == task)
}

fn captioned(plan: &Plan, caption: &Caption, weight: f32) -> ConstraintShare {
    let bones = caption.bones.iter().filter_map(|&bone| plan.posed(bone)).collect();
    ConstraintShare {
        name: caption.name.clone(),
        kind: caption.kind,
        weight,
        bones,
        target: None,
        max_lod: None,
    }
}
