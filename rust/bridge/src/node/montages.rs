//! The plan's own montages, as an engine plays, aims and watches them.

use super::driver::Driver;
use super::ffi::Space;
use super::worker::Node;
use super::world::{NOT_LOCAL, within_range};
use crate::contain::{attempt, contain};
use crate::convert::{NO_INDEX, nth};
use crate::ffi::{PlayMontage, PlaybackInfo, RootVelocity, Status, WideTransform};
use crate::montages::warp_id;
use poseplan::glam::DQuat;
use poseplan::host::Placement;
use poseplan::montage::PlaybackId;
use poseplan::{ControlError, Controls, MontageId, Plan, Step, Transform, WarpId};

/// Warp targets in the world. Walls and the game move a character too, so they are converted again before every step.
#[derive(Default)]
pub(super) struct Aims {
    targets: Vec<(WarpId, WideTransform)>,
    /// As of the last snapshot.
    pub component: Placement,
}

impl Aims {
    #[inline]
    pub fn apply(&self, controls: &mut Controls) {
        for (warp, target) in &self.targets {
            // Only a component that is not finite, or a full queue, can fail. The state then keeps track by itself.
            let _ = controls.set_warp_target(*warp, Some(&seen_from(&self.component, target)));
        }
    }

    pub fn carry(&mut self, from: &Plan, to: &Plan) {
        self.targets
            .retain_mut(|(warp, _)| to.warp(&from.warp_names()[warp.get()]).map(|new| *warp = new).is_some());
    }

    fn set(&mut self, warp: WarpId, in_world: Option<WideTransform>) {
        self.targets.retain(|(other, _)| *other != warp);
        self.targets.extend(in_world.map(|target| (warp, target)));
    }
}

fn seen_from(component: &Placement, target: &WideTransform) -> Transform {
    let translation = within_range(component.position_of(target.translation.into()));
    Transform::rigid(translation, component.rotation_of(DQuat::from_array(target.rotation)))
}

impl Driver {
    pub fn play_montage(&mut self, how: &PlayMontage, playback: &mut u64) -> Status {
        let status = self.controls.play_montage(how, playback);
        if status == Status::Ok {
            self.owed.expect((MontageId(how.montage as u16), PlaybackId::from_bits(*playback)));
        }
        status
    }

    pub fn montage_of(&self, playback: u64) -> i32 {
        self.owed.montage_of(PlaybackId::from_bits(playback)).map_or(NO_INDEX, |montage| montage.0.into())
    }

    pub fn set_warp_target(&mut self, warp: i32, target: &WideTransform, space: Space) -> Status {
        self.aim(warp, |component| match space {
            Space::World => Ok((Some(seen_from(component, target)), Some(*target))),
            Space::Component => Ok((Some(seen_from(&Placement::default(), target)), None)),
            _ => Err(NOT_LOCAL),
        })
    }

    pub fn clear_warp_target(&mut self, warp: i32) -> Status {
        self.aim(warp, |_| Ok((None, None)))
    }

    /// `targets` gives the one for the next step, and the one in the world to keep.
    fn aim(
        &mut self,
        warp: i32,
        targets: impl FnOnce(&Placement) -> Result<(Option<Transform>, Option<WideTransform>), ControlError>,
    ) -> Status {
        self.controls.change(|controls| {
            let (warp, (now, in_world)) = (warp_id(warp)?, targets(&self.aims.component)?);
            controls.set_warp_target(warp, now.as_ref())?;
            self.aims.set(warp, in_world);
            Ok(())
        })
    }

    pub fn correct_montages(&mut self, replica: &[u8], age: f32, tolerance: f32) -> Status {
        self.is_corrected = true;
        self.controls.correct_montages(replica, age, tolerance)
    }

    pub fn end_montages(&mut self) {
        let plan = self.controls.working().map(|controls| controls.plan().clone());
        if let Some(plan) = plan.filter(|_| !self.owed.is_empty()) {
            self.renew(&plan, &plan);
        }
    }
}

impl Node {
    pub fn inertialize(&mut self, seconds: f32) {
        // A character that the game steps must change only as the game says.
        if let (Ok(length), false) = (Step::from_f32_seconds(seconds), self.is_stepped_by_game) {
            self.guard(|node| node.running_mut().map(|playback| playback.character.inertialize(length)));
        }
    }

    pub fn root_velocity(&self) -> RootVelocity {
        let velocity = contain(|| self.running().map(|playback| playback.character.root_velocity()));
        velocity.ok().flatten().unwrap_or_default().into()
    }

    pub fn playback(&self, index: i32, info: &mut PlaybackInfo) -> bool {
        let found = attempt(|| nth(self.character()?.montages(), index).map(|status| *info = status.into()));
        found == Status::Ok
    }

    pub fn montage_replica(&self, bytes: &mut Vec<u8>) -> Status {
        bytes.clear();
        attempt(|| {
            let character = self.character()?;
            if !character.plan().montages().is_empty() {
                character.montage_replica().write(bytes);
            }
            Ok(())
        })
    }
}
