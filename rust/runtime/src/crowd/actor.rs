//! Whole frames, for hosts that do not schedule the three steps themselves.

use crate::{Character, ComponentPose, Controls, Plan, SimdLevel, Snapshot, Step, Workspace};
use rayon::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;

/// A character with its controls and its latest pose.
#[derive(Debug)]
pub struct Actor {
    controls: Controls,
    snapshot: Snapshot,
    character: Character,
    pose: ComponentPose,
    lod: u8,
}

impl Actor {
    /// At the start of its plan, and already posed.
    pub fn new(plan: &Arc<Plan>) -> Self {
        let (mut controls, character) = (Controls::new(plan), Character::new(plan));
        let mut pose = ComponentPose::default();
        WORKSPACE.with_borrow_mut(|workspace| {
            workspace.set_simd(SimdLevel::best());
            character.evaluate(workspace).write_component(&mut pose);
        });
        Self { snapshot: controls.snapshot(), controls, character, pose, lod: 0 }
    }

    /// Its parameters and commands, which the next tick applies.
    pub fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    /// The LOD of its ticks from now on, whatever the workspace's. The matrices of bones that the LOD drops are no
    /// longer written.
    pub fn set_lod(&mut self, lod: u8) {
        self.lod = lod;
    }

    /// Its events, diagnostics and explanation.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Its pose after the last tick.
    pub fn pose(&self) -> &ComponentPose {
        &self.pose
    }

    /// One whole frame: snapshot, update, evaluate, and component-space matrices.
    pub fn tick(&mut self, step: Step, workspace: &mut Workspace) {
        self.controls.snapshot_into(&mut self.snapshot);
        self.character.update(&self.snapshot, step);
        let callers = workspace.lod();
        workspace.set_lod(self.lod);
        self.character.evaluate(workspace).write_posed_component(&mut self.pose);
        workspace.set_lod(callers);
    }
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

/// Ticks every actor on the current rayon pool. The results are the same bits for any number of threads.
pub fn tick_parallel(actors: &mut [Actor], step: Step, simd: SimdLevel) {
    /// Enough work to outweigh handing it to another thread.
    const ACTORS_PER_JOB: usize = 16;
    actors.par_chunks_mut(ACTORS_PER_JOB).for_each(|actors| {
        WORKSPACE.with_borrow_mut(|workspace| {
            workspace.set_simd(simd);
            actors.iter_mut().for_each(|actor| actor.tick(step, workspace));
        });
    });
}
