//! Recordings: all that a character was given, update by update, so that another can do the same.
//!
//! ```no_run
//! use poseplan::recording::{Recorder, Recording};
//! use poseplan::{Character, Controls, Plan, Step};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let artifact = std::fs::read("hero.cooked")?;
//! let plan = Plan::load(&artifact)?;
//! let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
//! let mut recorder = Recorder::new(&plan, "hero", Some(&artifact));
//! for _ in 0..60 {
//!     let (snapshot, step) = (controls.snapshot(), Step::from_seconds(1.0 / 60.0)?);
//!     recorder.record(&character, &snapshot, step, &[]);
//!     character.update(&snapshot, step);
//! }
//! let recording = Recording::read(&recorder.to_bytes())?;
//!
//! let (mut controls, mut double) = (Controls::new(&plan), Character::new(&plan));
//! for frame in 0..recording.frames() {
//!     recording.play(frame, &mut controls, &mut double)?;
//! }
//! assert_eq!(double.state_bytes(), character.state_bytes());
//! # Ok(())
//! # }
//! ```

mod calls;
mod file;
mod frame;
mod recorder;

pub use recorder::Recorder;

use crate::host::Placement;
use crate::{Character, Controls, Plan, Ticks};
use file::Header;
use frame::{Frame, Item};
use std::sync::Arc;

/// Why a recording cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// The bytes are damaged, or were never a recording.
    #[error("{0}")]
    Corrupt(String),
    /// It has this format, which is a later PosePlan's.
    #[error("the recording has format {0}, which needs a later PosePlan")]
    TooNew(u32),
    /// The plan is not the one of this name, as it was then.
    #[error("the recording was made with another plan: `{0}`, as it was then")]
    OtherPlan(String),
    /// The plan refuses what a frame holds.
    #[error("frame {frame} of the recording cannot be played: {cause}")]
    Refused {
        /// From 0.
        frame: usize,
        /// In words.
        cause: String,
    },
}

/// Where a replay is not what was recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fidelity {
    /// The first frame after which the state differs. It is known only to a PosePlan whose state is laid out alike.
    pub parts_at: Option<usize>,
    /// How many frames had a clip or a pose from outside the plan, which no recording holds.
    pub incomplete_frames: usize,
}

/// What a [`Recorder`] wrote. Each update is a frame.
#[derive(Debug)]
pub struct Recording {
    header: Header,
    frames: Vec<Frame>,
    /// The sum of the steps, at each frame.
    times: Vec<Ticks>,
}

impl Recording {
    /// What the recorder was told that its plan is called.
    pub fn plan_name(&self) -> &str {
        &self.header.plan_name
    }

    /// Its cooked plan, if the recorder was given it.
    pub fn artifact(&self) -> Option<&[u8]> {
        self.header.artifact.as_deref()
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// The sum of the steps up to and with a frame's. Past the last frame, that of them all.
    pub fn time(&self, frame: usize) -> Ticks {
        self.times.get(frame).or(self.times.last()).copied().unwrap_or_default()
    }

    /// [`Recorder::lod`] at a frame.
    pub fn lod(&self, frame: usize) -> u8 {
        self.frames.get(frame).map_or(0, |frame| frame.lod)
    }

    /// [`Recorder::placement`] at a frame.
    pub fn placement(&self, frame: usize) -> Option<Placement> {
        self.frames.get(frame)?.placement.map(frame::placement_of)
    }

    /// Takes one frame's update. Start with new controls and a new character, and give every frame in order.
    pub fn play(
        &self,
        frame: usize,
        controls: &mut Controls,
        character: &mut Character,
    ) -> Result<(), RecordingError> {
        let refused = |cause: &dyn ToString| RecordingError::Refused { frame, cause: cause.to_string() };
        if controls.plan().serial != character.plan.serial {
            return Err(refused(&"the controls and the character have different plans"));
        }
        let found = self.frames.get(frame).ok_or_else(|| refused(&"there is no such frame"))?;
        found.play(controls, character).map_err(|cause| refused(&cause))
    }

    /// Proves that `plan` is the recorded one and takes every frame, by playing it all.
    pub fn check(&self, plan: &Arc<Plan>) -> Result<Fidelity, RecordingError> {
        // A later PosePlan may hash the same artifact differently.
        let is_its_own =
            || self.artifact().and_then(|it| Plan::load(it).ok()).is_some_and(|it| it.hash == plan.hash);
        if plan.hash != self.header.plan && !is_its_own() {
            return Err(RecordingError::OtherPlan(self.plan_name().to_owned()));
        }
        let (mut controls, mut character) = (Controls::new(plan), Character::new(plan));
        let (is_comparable, mut fidelity) =
            (digest(&character) == self.header.first_state, Fidelity::default());
        for (number, frame) in self.frames.iter().enumerate() {
            self.play(number, &mut controls, &mut character)?;
            let has_parted = is_comparable && frame.state.is_some_and(|state| state != digest(&character));
            fidelity.parts_at = fidelity.parts_at.or(has_parted.then_some(number));
            let is_incomplete = frame.items.contains(&Item::OutsideClip)
                || character.requests().len() > 0
                || character.input_weight() > 0.0;
            fidelity.incomplete_frames += usize::from(is_incomplete);
        }
        Ok(fidelity)
    }
}

fn digest(character: &Character) -> [u8; 4] {
    let mut digest = [0; 4];
    blake3::Hasher::new().update(character.state_bytes()).finalize_xof().fill(&mut digest);
    digest
}
