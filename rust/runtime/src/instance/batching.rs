//! What a crowd needs to know of its characters' insides.

use crate::simd::prefetch;
use crate::vm::{Task, Weights};
use crate::{Character, ClipId, Snapshot, Ticks};
use std::hash::{DefaultHasher, Hash};

/// Weights that round to the same one of these parts are alike enough to share a pose.
const WEIGHT_STEPS: f32 = 8.0;

impl Character {
    /// Asks for the buffers that every update touches.
    #[inline]
    pub(crate) fn prefetch(&self, snapshot: &Snapshot) {
        let state = self.state.bytes();
        prefetch(&state[..state.len().min(512)]);
        prefetch(&snapshot.params);
        prefetch(&self.outcome.lineup.playing);
        prefetch(&self.outcome.program.tasks);
        prefetch(&self.outcome.program.table[..self.outcome.program.table.len().min(64)]);
    }

    /// Hashes what decides its pose at a LOD, with clip times cut into `span`s. Fails if anything of its own does: an IK
    /// target, a trait's task, a clip from outside the plan.
    pub(crate) fn hash_pose(&self, lod: u8, span: Ticks, hasher: &mut DefaultHasher) -> Option<()> {
        let (plan, program) = (&*self.plan, &self.outcome.program);
        let sample = |clip: ClipId, time: Ticks| {
            (clip.get() < plan.clips().len()).then(|| (time.0 / span.0) << 16 | clip.get() as i64)
        };
        plan.serial.hash(hasher);
        let mut tasks = program.tasks.iter();
        while let Some(task) = tasks.next() {
            let (detail, weights) = match *task {
                Task::Sample { clip, time, weights } | Task::Additive { clip, time, weights, .. } => {
                    (sample(clip, time)?, weights)
                }
                Task::Blend { inputs, weights } | Task::Group { inputs, weights, .. } => {
                    (inputs.into(), weights)
                }
                Task::Reference { weights } | Task::Weigh(weights) => (0, weights),
                Task::Add { space, weights } => (space as i64, weights),
                Task::Threshold { max_lod, tasks: skipped, .. } => {
                    if lod > max_lod {
                        tasks = tasks.as_slice()[skipped as usize..].iter();
                    }
                    (0, Weights::FULL)
                }
                _ => return None,
            };
            (std::mem::discriminant(task), detail).hash(hasher);
            for class in 0..plan.masks.classes() {
                ((weights.on_class(program, class) * WEIGHT_STEPS + 0.5) as u16).hash(hasher);
            }
        }
        Some(())
    }
}
