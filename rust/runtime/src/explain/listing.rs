//! A program as text.

use crate::def::AdditiveSpace;
use crate::vm::{BoneWeights, Program, Task, Weights};
use crate::{ClipId, Plan, Ticks};

pub(super) fn lines(plan: &Plan, program: &Program) -> Vec<String> {
    let sample = |clip: ClipId, time: Ticks| {
        super::text::moment(
            program.pins.clip(plan, clip).name(),
            super::Sampler::of(plan, program, clip),
            time.seconds(),
        )
    };
    let constraint_name = |index: u16| match plan.scripted_bone(index) {
        Some(bone) => format!("scripted on {}", plan.skeleton().label(bone)),
        None => plan.def.constraints[usize::from(index)].name.clone(),
    };
    let reach = |weights| reach(plan, program, weights);
    let line = |task: &Task| match *task {
        Task::Sample { clip, time, weights } => format!("sample {}, {}", sample(clip, time), reach(weights)),
        Task::Reference { weights } => format!("reference, {}", reach(weights)),
        Task::Blend { inputs, weights: Weights::FULL } => format!("blend {inputs}"),
        Task::Blend { inputs, weights } => format!("blend {inputs}, {}", reach(weights)),
        Task::Group { inputs, weights: Weights::FULL, .. } => format!("blend {inputs}"),
        Task::Group { inputs, weights, .. } => format!("blend {inputs}, {}", reach(weights)),
        Task::Weigh(weights) => format!("weigh, {}", reach(weights)),
        Task::Add { space, weights } => {
            format!("add{}, {}", if space == AdditiveSpace::Mesh { "_mesh" } else { "" }, reach(weights))
        }
        Task::Threshold { max_lod, tasks, .. } => format!("max_lod {max_lod} for the next {tasks}"),
        Task::Call(call) => {
            let threshold = call.max_lod.map(|max_lod| format!(", max_lod {max_lod}")).unwrap_or_default();
            plan.graph.tasks[call.task.get()].describe(&call.args, plan) + &threshold
        }
        Task::Additive { clip, time, weights, .. } => {
            let is_mesh = program.pins.clip(plan, clip).header.additive == Some(AdditiveSpace::Mesh);
            format!(
                "additive{} {}, {}",
                if is_mesh { "_mesh" } else { "" },
                sample(clip, time),
                reach(weights)
            )
        }
        Task::TwoBoneIk { constraint, weight, goal } => {
            format!("two_bone_ik {} to {:.1}, weight {weight:.3}", constraint_name(constraint), goal.target)
        }
        Task::WriteBone { constraint, weight, .. } => {
            format!("write_bone {}, weight {weight:.3}", constraint_name(constraint))
        }
    };
    // The plan's own blend has nothing to do when a graph hands it one whole pose.
    let is_idle = |at: usize| {
        matches!(
            program.tasks[at.saturating_sub(1)..=at],
            [
                Task::Group { .. } | Task::Call(_) | Task::Add { .. } | Task::Weigh(_),
                Task::Blend { inputs: 1, weights: Weights::FULL }
            ]
        )
    };
    program.tasks.iter().enumerate().filter(|(at, _)| !is_idle(*at)).map(|(_, task)| line(task)).collect()
}

fn reach(plan: &Plan, program: &Program, weights: Weights) -> String {
    if let Weights::Whole(weight) = weights {
        return format!("weight {weight:.3} on the whole body");
    }
    let on_bones: Vec<f32> =
        plan.skeleton().indices().map(|bone| weights.on_class(program, plan.masks.class_of(bone))).collect();
    let blocks = BoneWeights { weights, program, plan, blocks: plan.layout.blocks() }.blocks_reached();
    format!("{} in {blocks} of {} blocks", super::text::spread(&on_bones), plan.layout.blocks())
}
