//! Ticks a crowd on rayon, and prints what `examples/cpp/crowd.cpp` prints for the same file.
//!
//! ```text
//! cargo run --release --example crowd -- poseplan-demo/hero.cooked
//! ```

use poseplan::glam::Vec3;
use poseplan::{Actor, Plan, Play, SimdLevel, Step, tick_parallel};
use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

const CHARACTERS: usize = 200;
const FRAMES: usize = 120;
const EMPTY_HASH: u64 = 0xcbf2_9ce4_8422_2325;

fn main() -> ExitCode {
    let [_, path] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        eprintln!("usage: crowd FILE.cooked");
        return ExitCode::from(2);
    };
    let load = || -> Result<_, Box<dyn Error>> { Ok(Plan::load(&std::fs::read(path)?)?) };
    match load() {
        Ok(plan) => {
            print!("{}", play(&plan, SimdLevel::best()));
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{}: {cause}", path.display());
            ExitCode::FAILURE
        }
    }
}

/// Plays the crowd, and sums it up in a few lines.
pub fn play(plan: &Arc<Plan>, simd: SimdLevel) -> String {
    let step = Step::from_seconds(1.0 / 60.0).expect("a frame is a valid step");
    let mut actors: Vec<Actor> = (0..CHARACTERS).map(|_| Actor::new(plan)).collect();
    let (mut hashes, mut events) = ([EMPTY_HASH; CHARACTERS], 0);
    for frame in 0..FRAMES {
        direct(plan, &mut actors, frame);
        tick_parallel(&mut actors, step, simd);
        for (actor, hash) in actors.iter().zip(&mut hashes) {
            let elements = actor.pose().matrices().iter().flat_map(|matrix| matrix.to_cols_array());
            *hash = elements.map(|element| element.to_bits().into()).fold(*hash, add_to_hash);
            events += actor.character().events().len();
        }
    }

    let mut summary = format!("{CHARACTERS} characters, {FRAMES} frames, {simd}, {events} events\n");
    summary += &format!("pose hash {:016x}\n", hashes.into_iter().fold(EMPTY_HASH, add_to_hash));
    for name in ["head", "hand_l", "hand_r"] {
        if let Ok(bone) = plan.skeleton().find(name) {
            let Vec3 { x, y, z } = actors[0].pose().position(bone);
            summary += &format!("{name} at {x:.2} {y:.2} {z:.2}\n");
        }
    }
    summary
}

/// Gives each character its own timing. A part that is missing, or of another kind, is left alone.
fn direct(plan: &Plan, actors: &mut [Actor], frame: usize) {
    let [swing, hold, grip] = ["swing", "hold", "grip"].map(|name| plan.param(name));
    let flinch = plan.layer("flinch").zip(plan.clip("flinch"));
    for (actor, beat) in actors.iter_mut().zip(frame..) {
        let controls = actor.controls();
        let _ = swing.map(|swing| controls.set(swing, if beat % 90 < 60 { 1.0 } else { 0.0 }));
        let _ = hold.map(|hold| controls.set(hold, (beat % 33) as f32 / 32.0));
        let _ = grip.map(|grip| controls.set(grip, Vec3::new(14.0, 38.0, (100 + beat % 40) as f32)));
        if let Some((layer, clip)) = flinch.filter(|_| beat % 50 == 0) {
            let mut play = Play::new(clip);
            (play.fade, play.fade_out) = (0.1, Some(0.1));
            let _ = controls.play(layer, play);
        }
    }
}

/// FNV-1a, a word at a time.
fn add_to_hash(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x100_0000_01b3)
}
