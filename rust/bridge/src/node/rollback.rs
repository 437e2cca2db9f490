//! Saving, restoring and stepping a node's character from the game thread, for a prediction framework.

use super::driver::Driver;
use super::ffi::Updated;
use super::worker::{Node, WORKSPACE};
use crate::ffi::{self, Status};
use crate::rollback::write_save;
use crate::status::Refusal;
use poseplan::{Step, Transform};

impl Driver {
    /// Before a snapshot that the character will update from.
    #[inline]
    pub(super) fn send_commands(&mut self) {
        self.controls.working().into_iter().for_each(|controls| self.aims.apply(controls));
        self.owed.note_sent();
    }
}

impl Node {
    pub fn save(&mut self, with_history: bool, bytes: &mut Vec<u8>) -> Status {
        bytes.clear();
        let saved = self.guard(|node| {
            let playback = node.running_mut()?;
            playback.ledger.get_or_insert_default();
            write_save(&playback.character, with_history, bytes);
            Some(Status::Ok)
        });
        saved.flatten().unwrap_or_else(|| self.why_not_running())
    }

    pub fn restore(&mut self, driver: &mut Driver, bytes: &[u8]) -> Status {
        self.collect(driver);
        let Some(playback) = self.running_mut() else { return self.why_not_running() };
        driver.controls.try_change(|controls| {
            playback.character.restore(bytes, controls).map_err(Refusal::Restore)?;
            playback.ledger.get_or_insert_default();
            // An update may be on its way, and must not bring back the parameters of before.
            controls.snapshot_into(&mut playback.snapshot);
            driver.owed.note_sent();
            driver.owed.note_live(&playback.character);
            driver.is_corrected = true;
            Ok(())
        })
    }

    pub fn step(
        &mut self,
        driver: &mut Driver,
        seconds: f32,
        wants_pose: bool,
        updated: &mut Updated,
    ) -> Status {
        *updated =
            Updated { input_weight: 1.0, root_motion: Transform::IDENTITY.into(), ..Updated::default() };
        let Ok(step) = Step::from_f32_seconds(seconds) else { return Status::InvalidValue };
        let stepped = self.guard(|node| {
            let playback = node.playback.as_mut().filter(|_| node.panic.is_none())?;
            if node.is_stepped_by_game {
                driver.send_commands();
                driver.controls.working()?.snapshot_into(&mut playback.snapshot);
            }
            node.tape.record(playback, step, &[]);
            playback.step(step, wants_pose, &mut node.reports);
            updated.has_root_motion = playback.character.has_root_motion();
            updated.root_motion = playback.character.root_motion().into();
            Some(Status::Ok)
        });
        stepped.flatten().unwrap_or_else(|| self.why_not_running())
    }

    pub fn bones_at(&mut self, tick: u64, bones: &[i32], transforms: &mut [ffi::Transform]) -> Status {
        let Some(playback) = self.running_mut() else { return self.why_not_running() };
        let Some(past) = &mut playback.past else { return Status::NotKept };
        let asked = WORKSPACE.try_with(|workspace| {
            let mut workspace = workspace.borrow_mut();
            workspace.set_lod(0);
            past.bones_at(tick, bones, &mut workspace, transforms)
        });
        asked.unwrap_or(Status::Panicked)
    }
}
