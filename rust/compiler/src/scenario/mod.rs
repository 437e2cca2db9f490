//! Scenarios: text that drives a plan without an engine.

mod cues;
mod expect;
mod game;
mod hosting;
mod montages;
mod mover;
mod path;
mod player;
mod recorded;
mod timing;

pub use expect::Verdict;
pub use mover::{Axis, Ground, Mover, MoverInput, MoverSettings, Piece};
pub use path::{PathFollower, Waypoint};
pub use player::Player;

use crate::text::{self, Node};
use crate::{Code, Problem, Refusal};
use cues::{Action, Cue, CueReader};
use expect::Expectation;
use game::Assets;
use poseplan::{Plan, Ticks};
use std::sync::Arc;
use timing::Timing;

pub(crate) use cues::{COMMANDS, PLAY_KEYS};

const FORMAT: usize = 1;
pub(crate) const KEYS: &[&str] =
    &["format", "plan", "fps", "frames", "seconds", "mover", "path", "at", "expect"];

/// A plan, a frame rate, and what to tell the character at which frames.
#[derive(Debug)]
pub struct Scenario {
    plan: Arc<Plan>,
    fps: f64,
    frames: usize,
    /// By frame, then file order.
    cues: Vec<Cue>,
    /// In place of the frame rate and the cues.
    recording: Option<poseplan::recording::Recording>,
    /// As it starts.
    mover: Option<Mover>,
    expectations: Vec<Expectation>,
    path: Option<PathFollower>,
    assets: Assets,
    warnings: Vec<Problem>,
}

impl Scenario {
    /// Reads scenario text. `file` is its name in problems, and `load_plan` is given the path that it names.
    pub fn read(
        file: &str,
        text: &str,
        load_plan: impl FnOnce(&str) -> Result<Arc<Plan>, Refusal>,
    ) -> Result<Self, Refusal> {
        let mut plan_problems = Vec::new();
        let read = text::read(file, text, |top| {
            read_scenario(top, |path| load_plan(path).map_err(|refusal| plan_problems = refusal.0).ok())
        });
        match read {
            Ok((scenario, warnings)) => Ok(Self { warnings, ..scenario }),
            Err(refusal) => Err(Refusal([plan_problems, refusal.0].concat())),
        }
    }

    /// Reads each `asset` that it plays. One that cannot be read fails to bind, as it would in a game.
    pub fn read_assets(&mut self, read: impl Fn(&str) -> Result<Vec<u8>, String>) {
        for cue in &self.cues {
            if let Action::PlayLate { play, .. } = &cue.action {
                self.assets.entry(play.clip.asset.id.clone()).or_insert_with_key(|id| read(id));
            }
        }
    }

    /// The plan that it drives.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// How many frames it has, counting frame 0.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The time at a frame. Steps are differences of these, so they add up exactly at any frame rate.
    pub fn time(&self, frame: usize) -> Ticks {
        let recorded = self.recording.as_ref().map(|recording| recording.time(frame));
        recorded.unwrap_or_else(|| Ticks::from_seconds(frame as f64 / self.fps))
    }

    /// What is doubtful about it.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

fn read_scenario(top: Node<'_>, load_plan: impl FnOnce(&str) -> Option<Arc<Plan>>) -> Option<Scenario> {
    top.check_format(FORMAT)?;
    let table = top.table(KEYS)?;
    let timing @ Timing { fps, frames } = Timing::read(&table);
    let mover = table.read("mover", mover::read::mover);
    let plan = load_plan(&table.require("plan")?.text()?.replace('\\', "/"))?;
    let path = table.read("path", |node| match node {
        _ if table.get("mover").is_some() => {
            node.refuse(Code::InvalidValue, "give `[mover]` or `[path]`, not both")
        }
        _ if plan.databases().is_empty() || !plan.hands_out_root_motion() => {
            let cause =
                "a `[path]` needs a plan with a `motion_match` source, and `root_motion = \"everything\"`";
            node.refuse(Code::InvalidValue, cause)
        }
        _ => path::read(node),
    });
    let entries = table.read("at", Node::items).unwrap_or_default();
    let cues = CueReader::read_all(&entries, &plan, timing, table.get("mover").is_some());
    let expectations =
        expect::read_all(&table.read("expect", Node::items).unwrap_or_default(), &plan, timing);
    Some(Scenario {
        plan,
        fps,
        frames: frames?,
        cues,
        recording: None,
        mover,
        expectations,
        path,
        assets: Assets::new(),
        warnings: Vec::new(),
    })
}
