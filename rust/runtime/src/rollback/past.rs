//! Bones at a past tick, for a server that must judge a hit as a client saw it.

use crate::instance::Rerun;
use crate::{BoneIndex, Character, Plan, Snapshot, Step, Transform, Workspace};
use std::sync::Arc;

/// One character's latest ticks. It keeps each one's state and inputs, and makes a pose only when asked.
#[derive(Debug)]
pub struct PastTicks {
    /// Tick `n` is at `n % len`.
    ticks: Vec<(Option<u64>, Rerun)>,
    understudy: Character,
}

/// Why [`PastTicks`] did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PastError {
    #[error("tick {0} was not recorded, or is too old")]
    NotKept(u64),
    #[error("this target does not pose bone {0}; list it in the plan's `targets.server.bones`")]
    UnknownBone(usize),
    #[error("there is room for {room} transforms, and {bones} bones were asked for")]
    WrongLength { bones: usize, room: usize },
    #[error("the character or the snapshot is of another plan")]
    OtherPlan,
}

impl PastTicks {
    /// With room for this many, and at least one.
    pub fn new(plan: &Arc<Plan>, ticks: usize) -> Self {
        let ticks = (0..ticks.max(1)).map(|_| (None, Rerun::new(plan))).collect();
        Self { ticks, understudy: Character::new(plan) }
    }

    /// Call it just before the update of `tick`, with what that is given. It copies, and does not allocate.
    pub fn record(
        &mut self,
        tick: u64,
        character: &Character,
        snapshot: &Snapshot,
        step: Step,
    ) -> Result<(), PastError> {
        let place = (tick % self.ticks.len() as u64) as usize;
        let (number, rerun) = &mut self.ticks[place];
        rerun.copy(character, snapshot, step).then(|| *number = Some(tick)).ok_or(PastError::OtherPlan)
    }

    /// Some bones in component space, as that tick's update left them. It has no pose history, so inertialization is
    /// left out, and so are clips that the plan does not have.
    pub fn bones_at(
        &mut self,
        tick: u64,
        bones: &[BoneIndex],
        out: &mut [Transform],
        workspace: &mut Workspace,
    ) -> Result<(), PastError> {
        let (number, rerun) = &self.ticks[(tick % self.ticks.len() as u64) as usize];
        let posed = self.understudy.plan().skeleton().bones().len();
        if *number != Some(tick) {
            return Err(PastError::NotKept(tick));
        } else if let Some(bone) = bones.iter().find(|bone| bone.get() >= posed) {
            return Err(PastError::UnknownBone(bone.get()));
        } else if bones.len() != out.len() {
            return Err(PastError::WrongLength { bones: bones.len(), room: out.len() });
        }
        rerun.run(&mut self.understudy);
        let mut pose = self.understudy.evaluate(workspace);
        let placed = pose.component_transforms();
        out.iter_mut().zip(bones).for_each(|(out, bone)| *out = placed[bone.get()]);
        Ok(())
    }
}
