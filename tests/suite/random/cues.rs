//! What the game does on each frame.

use super::Draw;
use super::case::{Case, Command, Cue};
use super::setting::{Inputs, eighths};
use crate::reference::keys::SECOND;
use fastrand::Rng;
use poseplan::{ClipId, MaskId, Play};

const FRAMES: usize = 24;

pub fn cues(rng: &mut Rng, case: &Case) -> Vec<Cue> {
    let layers: Vec<usize> =
        (0..case.layers.len()).filter(|&layer| case.layers[layer].most_tracks() > 0).collect();
    let (mut inputs, mut played) = (case.defaults, 0);
    let cue = |_| {
        let fresh = Inputs::random(rng);
        let numbers = std::array::from_fn(|at| if rng.chance(0.15) { fresh } else { inputs }.numbers[at]);
        inputs = Inputs { numbers, ..fresh };
        let count = if layers.is_empty() { 0 } else { rng.pick(&[0, 0, 1, 1, 3]) };
        let commands = (0..count).map(|_| command(rng, case, &layers, &mut played)).collect();
        Cue { inputs, commands, step: rng.pick(&[0, 1, 2, 2, 4, 4, 7, 15, 15, 30, 290]) * (SECOND / 120) }
    };
    (0..FRAMES).map(cue).collect()
}

fn command(rng: &mut Rng, case: &Case, layers: &[usize], played: &mut usize) -> Command {
    let fades = [0.0, 0.0, 0.125, 0.25, 1.0];
    let (layer, fade) = (rng.pick(layers), rng.pick(&fades));
    let serial = played.saturating_sub(rng.usize(1..4));
    match if *played == 0 { 9 } else { rng.usize(..10) } {
        0 => Command::Stop { serial, fade },
        1 => Command::StopAll { layer, fade },
        2 => Command::Weight { serial, to: eighths(rng), fade },
        3 => Command::Rate { serial, rate: eighths(rng) },
        4 => Command::Pause { serial, is_paused: rng.bool() },
        _ => {
            let clip = case.random_clip_for(rng, case.layers[layer].is_additive);
            let mut play = Play::new(ClipId(clip as u16));
            play.weight = rng.maybe(0.5, eighths).unwrap_or(1.0);
            play.rate = rng.maybe(0.5, eighths).unwrap_or(1.0);
            play.priority = rng.i32(0..2);
            play.mask = case.random_mask_use(rng).map(|mask| MaskId(mask as u16));
            play.start = case.random_start(rng, clip);
            play.fade = fade;
            play.fade_out = rng.maybe(0.4, |rng| rng.pick(&fades));
            play.paused = rng.chance(0.1);
            *played += 1;
            Command::Play { serial: *played - 1, layer, play }
        }
    }
}
