//! Plays a scenario a frame at a time.

use super::Scenario;
use super::game::Game;
use crate::{Code, Problem};
use poseplan::binding::BindingTicket;
use poseplan::{Character, Snapshot, Step};

/// One character, driven by a scenario.
#[derive(Debug)]
pub struct Player<'a> {
    scenario: &'a Scenario,
    game: Game,
    snapshot: Snapshot,
    character: Character,
    next_frame: usize,
    next_cue: usize,
}

impl<'a> Player<'a> {
    /// Before frame 0.
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut game = Game::new(&scenario.plan);
        let (snapshot, character) = (game.controls.snapshot(), Character::new(&scenario.plan));
        Self { scenario, game, snapshot, character, next_frame: 0, next_cue: 0 }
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
            self.game.apply(&cue.action).map_err(placed)?;
        }
        let step = Step::from_ticks(scenario.time(frame) - scenario.time(frame.saturating_sub(1)));
        self.game.deliver(frame, &scenario.assets);
        self.game.controls.snapshot_into(&mut self.snapshot);
        let montages = self.game.montages.iter().map(|&(slot, since, montage)| {
            montage.after(scenario.time(frame) - scenario.time(since.saturating_sub(1)), slot, &scenario.plan)
        });
        self.character.update_with_slots(
            &self.snapshot,
            step.map_err(|error| Problem::error(Code::InvalidValue, error.to_string()))?,
            &montages.collect::<Vec<_>>(),
        );
        self.next_frame += 1;
        Ok(Some(frame))
    }

    /// The ticket of every late clip played so far.
    pub fn tickets(&self) -> impl Iterator<Item = &BindingTicket> {
        self.game.tickets.values()
    }

    /// The LOD at which the last frame is to be evaluated.
    pub fn lod(&self) -> u8 {
        self.game.lod
    }

    /// The character, as the last frame left it.
    pub fn character(&self) -> &Character {
        &self.character
    }
}
