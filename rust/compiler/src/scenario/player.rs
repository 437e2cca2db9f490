//! Plays a scenario a frame at a time.

use super::game::Game;
use super::{Mover, PathFollower, Scenario};
use crate::{Code, Problem};
use poseplan::binding::BindingTicket;
use poseplan::host::Placement;
use poseplan::recording::Recorder;
use poseplan::{Character, Controls, SimdLevel, Snapshot, Step, Transform, Workspace};

/// One character, driven by a scenario.
#[derive(Debug)]
pub struct Player<'a> {
    scenario: &'a Scenario,
    game: Game,
    path: Option<PathFollower>,
    snapshot: Snapshot,
    character: Character,
    /// In component space, for the mover's ground probes. It starts as the rest pose.
    last_pose: Vec<Transform>,
    workspace: Workspace,
    /// Where its root motion has taken it.
    travelled: Placement,
    next_frame: usize,
    next_cue: usize,
    recorder: Option<Recorder>,
}

impl<'a> Player<'a> {
    /// Before frame 0.
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut game = Game::new(&scenario.plan);
        let (snapshot, character) = (game.controls.snapshot(), Character::new(&scenario.plan));
        game.mover.clone_from(&scenario.mover);
        let last_pose = scenario.plan.skeleton().to_component(scenario.plan.skeleton().rest_pose());
        // Scalar, so that the ground is traced in the same places on every machine.
        let workspace = Workspace::with_simd(SimdLevel::scalar());
        Self {
            scenario,
            game,
            path: scenario.path.clone(),
            snapshot,
            character,
            last_pose,
            workspace,
            travelled: Placement::default(),
            next_frame: 0,
            next_cue: 0,
            recorder: None,
        }
    }

    /// Applies the next frame's cues and takes its step. Returns that frame's number, or `None` after the last.
    pub fn advance(&mut self) -> Result<Option<usize>, Problem> {
        let (scenario, frame) = (self.scenario, self.next_frame);
        if frame == scenario.frames {
            return Ok(None);
        }
        if let Some(recording) = &scenario.recording {
            recording.play(frame, &mut self.game.controls, &mut self.character)?;
            self.game.lod = recording.lod(frame);
        } else {
            self.follow_cues(frame)?;
        }
        self.travelled.travel(&self.character.root_motion());
        self.next_frame += 1;
        Ok(Some(frame))
    }

    fn follow_cues(&mut self, frame: usize) -> Result<(), Problem> {
        let scenario = self.scenario;
        while let Some(cue) = scenario.cues.get(self.next_cue).filter(|cue| cue.frame == frame) {
            self.next_cue += 1;
            let placed = |error| Problem { place: Some(Box::new(cue.place.clone())), ..Problem::from(error) };
            self.game.apply(&cue.action).map_err(placed)?;
        }
        let step = Step::from_ticks(scenario.time(frame) - scenario.time(frame.saturating_sub(1)))
            .map_err(|error| Problem::error(Code::InvalidValue, error.to_string()))?;
        if let Some(mover) = &mut self.game.mover {
            mover.step(step);
            mover.drive(&mut self.game.controls, &self.last_pose);
        }
        if let Some(path) = &self.path {
            path.drive(&mut self.game.controls)?;
        }
        self.game.deliver(frame, &scenario.assets);
        self.game.controls.snapshot_into(&mut self.snapshot);
        let montages = self.game.montages.iter().map(|&(slot, since, montage)| {
            montage.after(scenario.time(frame) - scenario.time(since.saturating_sub(1)), slot, &scenario.plan)
        });
        let slots: Vec<_> = montages.collect();
        if let Some(recorder) = &mut self.recorder {
            recorder.lod = self.game.lod;
            recorder.placement = self.game.mover.as_ref().map(|mover| mover.owner().placement);
            recorder.record(&self.character, &self.snapshot, step, &slots);
        }
        self.character.update_with_slots(&self.snapshot, step, &slots);
        self.path.iter_mut().for_each(|path| path.step(&self.character.root_motion(), step));
        if self.game.mover.is_some() && !scenario.plan.ground_probes().is_empty() {
            self.workspace.set_lod(self.game.lod);
            self.last_pose
                .copy_from_slice(self.character.evaluate(&mut self.workspace).component_transforms());
        }
        Ok(())
    }

    /// Records the frames to come, unless they are a recording's already.
    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder).filter(|_| self.scenario.recording.is_none());
    }

    /// What [`Self::record`] was given.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_ref()
    }

    /// The ticket of every late clip played so far.
    pub fn tickets(&self) -> impl Iterator<Item = &BindingTicket> {
        self.game.tickets.values()
    }

    /// The LOD at which the last frame is to be evaluated.
    pub fn lod(&self) -> u8 {
        self.game.lod
    }

    /// The capsule as the last frame left it, if the scenario has a `[mover]`.
    pub fn mover(&self) -> Option<&Mover> {
        self.game.mover.as_ref()
    }

    /// Where component space is in the world: as recorded, on the mover, or else where root motion has taken it from
    /// the origin or from the path's start.
    pub fn placement(&self) -> Placement {
        let recorded =
            self.scenario.recording.as_ref().and_then(|it| it.placement(self.next_frame.checked_sub(1)?));
        let travelled = self.path.as_ref().map_or(self.travelled, PathFollower::placement);
        recorded.or(self.mover().map(|mover| mover.owner().placement)).unwrap_or(travelled)
    }

    /// What the character has been told so far.
    pub fn controls(&self) -> &Controls {
        &self.game.controls
    }

    /// Where the character has got to, if the scenario has a `[path]`.
    pub fn path(&self) -> Option<&PathFollower> {
        self.path.as_ref()
    }

    /// The character, as the last frame left it.
    pub fn character(&self) -> &Character {
        &self.character
    }
}
