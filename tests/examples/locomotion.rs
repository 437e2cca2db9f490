//! Times the stock locomotion plan, with every clip, through the demo's scripted minute.
//!
//! ```text
//! cargo run --release -p poseplan-tests --example locomotion [FRAMES]
//! ```

#[path = "../suite/locomotion/minute.rs"]
mod minute;

use poseplan::{Actor, Bone, Skeleton, Transform, Workspace};
use poseplan_compiler::SourceDocument;
use std::hint::black_box;
use std::time::Instant;

const CHARACTERS: usize = 200;
const ROUNDS: usize = 9;

/// The demo character has 64 bones, which would fill its last SIMD block.
fn with_67_bones(mut document: SourceDocument) -> SourceDocument {
    let mut bones = document.skeleton.bones().to_vec();
    let parent = document.skeleton.indices().next_back();
    bones.extend((1..=3).map(|at| Bone { name: format!("prop_{at}"), parent, rest: Transform::IDENTITY }));
    document.clips.iter_mut().for_each(|clip| clip.bones.resize_with(bones.len(), Default::default));
    document.skeleton = Skeleton::new(bones).expect("the new bones come last");
    document
}

fn main() {
    let frames =
        std::env::args().nth(1).map_or(3600, |text| text.parse().expect("FRAMES is a count")) / ROUNDS;
    let plan = minute::demo_plan(with_67_bones(poseplan_demo_character::locomotion()));
    let inputs = minute::record(&plan, minute::MINUTE, |_, _| {});
    let (mut actors, mut workspace) =
        (Vec::from_iter((0..CHARACTERS).map(|_| Actor::new(&plan))), Workspace::new());
    let mut frame = 0;
    // Each is at its own place in the minute, so every state is always being played.
    let mut time = |frames: usize| {
        let start = Instant::now();
        for _ in 0..frames {
            frame += 1;
            for (index, actor) in actors.iter_mut().enumerate() {
                let input = &inputs[1 + (frame + index * inputs.len() / CHARACTERS) % (inputs.len() - 1)];
                input.give(actor.controls());
                actor.tick(input.step, &mut workspace);
                black_box(actor.pose());
            }
        }
        start.elapsed().as_secs_f64() * 1e9 / (frames * CHARACTERS) as f64
    };
    time(frames.min(120));
    let mut rounds = [(); ROUNDS].map(|()| time(frames));
    rounds.sort_by(f64::total_cmp);
    let (bones, bytes) = (plan.skeleton().bones().len(), actors[0].character().state_bytes().len());
    println!(
        "{:.0} ns a character-frame ({:.0} to {:.0})",
        rounds[ROUNDS / 2],
        rounds[0],
        rounds[ROUNDS - 1]
    );
    println!("{CHARACTERS} characters of {bones} bones, each with {bytes} bytes of state");
}
