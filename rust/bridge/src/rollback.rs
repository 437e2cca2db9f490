//! Saves and replicas, the ledger of delivered events, and bones at a past tick.

use crate::character::Character;
use crate::contain::{attempt, contain};
use crate::controls::Snapshot;
use crate::convert::{id, nth};
use crate::ffi::{Status, Transform};
use crate::plan::Plan;
use crate::workspace::Workspace;
use poseplan::{BoneIndex, Step, Ticks, rollback};
use std::sync::Arc;

/// Each of a `PastTicks`' ticks is allocated at once, so a wild count must not be believed.
pub(crate) const MOST_TICKS: i32 = 4096;
const USUAL_EVENTS: usize = 256;
/// The same goes for a ledger's events.
const MOST_EVENTS: usize = 1 << 16;
const USUAL_SLACK: f32 = 0.25;

impl Character {
    pub fn save(&self, with_history: bool, bytes: &mut Vec<u8>) -> Status {
        bytes.clear();
        attempt(|| self.state().map(|state| write_save(state, with_history, bytes)))
    }

    pub fn montage_replica(&self, bytes: &mut Vec<u8>) -> Status {
        bytes.clear();
        attempt(|| self.state().map(|state| state.montage_replica().write(bytes)))
    }
}

pub(crate) fn write_save(character: &poseplan::Character, with_history: bool, bytes: &mut Vec<u8>) {
    if with_history { character.save_with_history_into(bytes) } else { character.save_into(bytes) }
}

pub(crate) struct EventLedger {
    ledger: rollback::EventLedger,
    undone: Vec<String>,
}

pub(crate) fn new_event_ledger(capacity: i32, slack: f32) -> Box<EventLedger> {
    let capacity = usize::try_from(capacity).ok().filter(|&count| count > 0).unwrap_or(USUAL_EVENTS);
    let slack = Ticks::from_f32_seconds(if slack > 0.0 { slack } else { USUAL_SLACK });
    let ledger = rollback::EventLedger::new(capacity.min(MOST_EVENTS), slack);
    Box::new(EventLedger { ledger, undone: Vec::new() })
}

impl EventLedger {
    pub fn admit(&mut self, character: &Character, event: i32) -> bool {
        let admit = || Some(self.ledger.admit(&nth(character.updated()?.events(), event).ok()?));
        contain(admit).ok().flatten().unwrap_or(false)
    }

    pub fn settle(&mut self, character: &Character) -> i32 {
        self.undone.clear();
        attempt(|| {
            character.state().map(|state| self.ledger.settle(state, |name| self.undone.push(name.into())))
        });
        self.undone.len() as i32
    }

    pub fn undone_state(&self, index: i32) -> &[u8] {
        nth(&self.undone, index).map_or(&[], |name| name.as_bytes())
    }
}

pub(crate) struct PastTicks {
    ticks: Result<rollback::PastTicks, Status>,
    // Kept so that a query does not allocate.
    bones: Vec<BoneIndex>,
    transforms: Vec<poseplan::Transform>,
}

impl Plan {
    pub fn new_past_ticks(&self, ticks: i32) -> Box<PastTicks> {
        PastTicks::new(self.loaded(), ticks)
    }
}

impl PastTicks {
    pub fn new(plan: Result<&Arc<poseplan::Plan>, Status>, ticks: i32) -> Box<Self> {
        let make = || match plan? {
            plan if (1..=MOST_TICKS).contains(&ticks) => Ok(rollback::PastTicks::new(plan, ticks as usize)),
            _ => Err(Status::InvalidValue),
        };
        let ticks = contain(make).unwrap_or(Err(Status::Panicked));
        Box::new(Self { ticks, bones: Vec::new(), transforms: Vec::new() })
    }

    pub fn record(&mut self, tick: u64, character: &Character, snapshot: &Snapshot, seconds: f32) -> Status {
        attempt(|| {
            let step = Step::from_f32_seconds(seconds).map_err(|_| Status::InvalidValue)?;
            self.record_step(tick, character.state()?, snapshot.0.as_ref().map_err(|status| *status)?, step)
        })
    }

    pub fn record_step(
        &mut self,
        tick: u64,
        character: &poseplan::Character,
        snapshot: &poseplan::Snapshot,
        step: Step,
    ) -> Result<(), Status> {
        Ok(self.ticks.as_mut().map_err(|status| *status)?.record(tick, character, snapshot, step)?)
    }

    pub fn bones_at(
        &mut self,
        tick: u64,
        bones: &[i32],
        workspace: &mut Workspace,
        transforms: &mut [Transform],
    ) -> Status {
        let mut outcome = Ok(());
        let lent = workspace.lend(|buffers| outcome = self.pose(tick, bones, buffers, transforms));
        lent.map_or(Status::Panicked, |()| outcome.err().unwrap_or(Status::Ok))
    }

    fn pose(
        &mut self,
        tick: u64,
        bones: &[i32],
        workspace: &mut poseplan::Workspace,
        out: &mut [Transform],
    ) -> Result<(), Status> {
        let ticks = self.ticks.as_mut().map_err(|status| *status)?;
        self.bones.clear();
        for &bone in bones {
            self.bones.push(BoneIndex(id(bone, "bone")?));
        }
        self.transforms.resize(out.len(), poseplan::Transform::IDENTITY);
        ticks.bones_at(tick, &self.bones, &mut self.transforms, workspace)?;
        out.iter_mut().zip(&self.transforms).for_each(|(out, &bone)| *out = bone.into());
        Ok(())
    }
}
