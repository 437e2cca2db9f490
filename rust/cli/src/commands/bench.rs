//! `poseplan bench`.

use super::threads::Threads;
use crate::output::{Outcome, Output, report};
use poseplan::crowd::{Crowd, CrowdError, PoseMatrices, Tier, Tiers};
use poseplan::{Actor, Plan, SimdLevel, Step, Ticks, Workspace, tick_parallel};
use poseplan_compiler::{Code, Problem};
use poseplan_import::Files;
use serde_json::json;
use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

const WARM_UP_FRAMES: usize = 60;
const ROUNDS: usize = 9;
/// Without `--frames`, about this many character-frames are timed.
const DEFAULT_WORK: usize = 1_000_000;
const MOST_POSE_BYTES: usize = 8 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A plan file or a cooked artifact
    plan: PathBuf,
    /// How many characters play it, each at its own phase
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    characters: u32,
    #[command(flatten)]
    threads: Threads,
    /// How many frames to time [default: a million character-frames]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The level of detail at which they are posed
    #[arg(long, value_name = "N", default_value_t = 0)]
    lod: u8,
    /// Ticks them as one crowd, which works across characters and writes into one buffer
    #[arg(long)]
    batch: bool,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let (plan, warnings) = inputs.load_plan(&self.plan, None)?;
        report(&warnings);
        let (characters, bones, pool) =
            (self.characters as usize, plan.skeleton().bones().len(), self.threads.pool()?);
        if characters * bones * size_of::<[f32; 16]>() > MOST_POSE_BYTES {
            return Err(Problem::error(
                Code::LimitExceeded,
                format!("{characters} poses of {bones} bones need over 8 GiB"),
            )
            .into());
        }
        let frames_a_round =
            self.frames.map_or(DEFAULT_WORK / characters, |frames| frames as usize).div_ceil(ROUNDS);
        let mut frame = if self.batch {
            let crowd = self.crowd(&plan, simd);
            crowd.map_err(|error| Problem::error(Code::LimitExceeded, error.to_string()))?
        } else {
            self.actors(&plan, simd)
        };
        let bones = plan.bones_at_lod(self.lod);
        let mut time = |frames: usize| {
            let start = Instant::now();
            pool.install(|| (0..frames).for_each(|_| frame()));
            start.elapsed().as_secs_f64() * 1e9 / (frames * characters) as f64
        };
        time(WARM_UP_FRAMES.min(frames_a_round));
        let mut rounds = [0.0; ROUNDS].map(|_| time(frames_a_round));
        rounds.sort_by(f64::total_cmp);
        let (fastest, median, slowest) = (rounds[0], rounds[ROUNDS / 2], rounds[ROUNDS - 1]);
        let (threads, frames) = (pool.current_num_threads(), frames_a_round * ROUNDS);
        if out.is_json {
            return out.json(&json!({
                "ns_per_character_frame": median,
                "fastest_round": fastest,
                "slowest_round": slowest,
                "simd": simd.name(),
                "characters": characters,
                "threads": threads,
                "frames": frames,
                "bones": bones,
                "lod": self.lod,
                "batch": self.batch,
            }));
        }
        writeln!(
            out,
            "{median:.0} ns a character-frame (median of {ROUNDS} rounds, {fastest:.0} to {slowest:.0})"
        )?;
        Ok(writeln!(
            out,
            "{characters} characters of {bones} bones, {frames} frames, {threads} thread(s), {simd}"
        )?)
    }

    fn actors(&self, plan: &Arc<Plan>, simd: SimdLevel) -> Frame {
        let mut workspace = Workspace::new();
        let actor = |start| {
            let mut actor = Actor::new(plan);
            actor.tick(start, &mut workspace);
            actor.set_lod(self.lod);
            actor
        };
        let (mut actors, step) = (self.starts(plan).map(actor).collect::<Vec<_>>(), frame_step());
        Box::new(move || tick_parallel(black_box(&mut actors), step, simd))
    }

    fn crowd(&self, plan: &Arc<Plan>, simd: SimdLevel) -> Result<Frame, CrowdError> {
        let (mut crowd, mut tier) = (Crowd::new(plan.skeleton().bones().len())?, Tier::default());
        tier.lod = self.lod;
        crowd.set_tiers(Tiers::new(&[tier], 0.0)?)?;
        crowd.set_simd(simd);
        let ids = self.starts(plan).map(|start| crowd.add(plan, start)).collect::<Result<Vec<_>, _>>()?;
        let (mut matrices, step) = (PoseMatrices::default(), frame_step());
        matrices.resize(crowd.matrices());
        Ok(Box::new(move || {
            // A crowd snapshots only the controls that were asked for, and the work to be timed has every snapshot.
            ids.iter().for_each(|&id| _ = crowd.controls(id));
            crowd.tick(step, black_box(&mut matrices)).expect("the buffer fits, and no frame is in progress");
        }))
    }

    /// Steps of the golden ratio spread any number of characters evenly over the longest clip.
    fn starts(&self, plan: &Plan) -> impl Iterator<Item = Step> + use<> {
        let longest = plan.clips().iter().map(|clip| clip.duration().seconds()).fold(0.0, f64::max);
        let start = move |index| (f64::from(index) * 0.618_033_988_75).fract() * longest;
        (0..self.characters).map(move |index| step_of(Ticks::from_seconds(start(index))))
    }
}

type Frame = Box<dyn FnMut() + Send>;

fn frame_step() -> Step {
    step_of(Ticks(Ticks::SECOND.0 / 60))
}

fn step_of(ticks: Ticks) -> Step {
    Step::from_ticks(ticks).unwrap_or(Step::ZERO)
}
