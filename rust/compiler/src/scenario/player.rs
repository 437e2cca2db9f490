//! Plays a scenario a frame at a time.

use super::Scenario;
use crate::{Code, Problem};
use poseplan::{Character, Controls, Snapshot, Step, TrackId};

/// One character, driven by a scenario.
#[derive(Debug)]
pub struct Player<'a> {
    scenario: &'a Scenario,
    controls: Controls,
    snapshot: Snapshot,
    character: Character,
    tracks: Vec<TrackId>,
    next_frame: usize,
    next_cue: usize,
}

impl<'a> Player<'a> {
    /// Before frame 0.
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut controls = Controls::new(&scenario.plan);
        let (snapshot, character) = (controls.snapshot(), Character::new(&scenario.plan));
        let tracks = vec![TrackId::from_bits(0); scenario.tracks];
        Self { scenario, controls, snapshot, character, tracks, next_frame: 0, next_cue: 0 }
    }

    /// Applies the next frame's cues and takes its step. Returns that frame's number, or `None` after the last.
    pub fn advance(&mut self) -> Result<Option<usize>, Problem> {
        let (scenario, frame) = (self.scenario, self.next_frame);
        if frame == scenario.frames {
            return Ok(None);
        }
        while let Some(cue) = scenario.cues.get(self.next_cue).filter(|cue| cue.frame == frame) {
            self.next_cue += 1;
            let placed = |error| Problem { place: Some(Box::new(cue.place.clone())), ..Problem::from(error) };
            cue.apply(&mut self.controls, &mut self.tracks).map_err(placed)?;
        }
        let step = Step::from_ticks(scenario.time(frame) - scenario.time(frame.saturating_sub(1)));
        self.controls.snapshot_into(&mut self.snapshot);
        self.character.update(
            &self.snapshot,
            step.map_err(|error| Problem::error(Code::InvalidValue, error.to_string()))?,
        );
        self.next_frame += 1;
        Ok(Some(frame))
    }

    /// The character, as the last frame left it.
    pub fn character(&self) -> &Character {
        &self.character
    }
}
