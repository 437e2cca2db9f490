//! Times the same state machine at 10 and at 2,000 states, on the demo character.
//!
//! ```text
//! cargo run --release -p poseplan-cli --example states
//! ```

use poseplan::{Character, Controls, Plan, Step, Workspace};
use poseplan_compiler::{AssetRef, compile};
use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

const CHARACTERS: usize = 100;
const FRAMES: usize = 600;
/// The fastest of these is reported.
const ROUNDS: usize = 5;

const PREAMBLE: &str = r#"skeleton = "hero"
[params]
pace = 1.0
hit = false
[clips]
c0 = { file = "hero", name = "Idle", loop = true }
c1 = { file = "hero", name = "Walk", loop = true }
c2 = { file = "hero", name = "Run", loop = true }
[[layers]]
name = "body"
[layers.source.machine]
initial = "s0"
"#;

/// A ring of states. Each has three rules of its own, and is under an alias and `*`.
fn plan_text(states: usize, kind: &str) -> String {
    let each = |line: &dyn Fn(usize) -> String| (0..states).map(line).collect::<String>();
    let rules = |state: usize| {
        let [next, other, far] = [1, 2, 7].map(|ahead| (state + ahead) % states);
        format!(
            "{{ from = 's{state}', to = 's{other}', when = 'pace < 0' }},\n\
             {{ from = 's{state}', to = 's{far}', when = 'state_time * pace > 0.4' }},\n\
             {{ from = 's{state}', to = 's{next}', at_end = true }},\n"
        )
    };
    format!(
        "{PREAMBLE}transition = {{ seconds = 0.2, kind = '{kind}' }}\n{}aliases.all = [{}]\ntransitions = [\n\
         {{ from = '*', to = 's0', when = 'hit' }},\n{{ from = 'all', to = 's1', when = 'pace > 9' }},\n{}]\n",
        each(&|state| format!("states.s{state} = {{ source = 'c{}' }}\n", state % 10 % 3)),
        each(&|state| format!("'s{state}', ")),
        each(&rules),
    )
}

/// Nanoseconds for one character's update and evaluation, and the size of its state.
fn play(plan: &Arc<Plan>) -> Result<(f64, usize), Box<dyn Error>> {
    let (step, snapshot) = (Step::from_seconds(1.0 / 60.0)?, Controls::new(plan).snapshot());
    let mut characters: Vec<_> = (0..CHARACTERS).map(|_| Character::new(plan)).collect();
    // Spread over the ring, so that the crowd is in many states at once.
    for (index, character) in characters.iter_mut().enumerate() {
        (0..index * 499).for_each(|_| character.update(&snapshot, step));
    }
    let (mut workspace, mut best) = (Workspace::new(), Duration::MAX);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for _ in 0..FRAMES {
            for character in &mut characters {
                character.update(&snapshot, step);
                black_box(character.evaluate(&mut workspace));
            }
        }
        best = best.min(start.elapsed());
    }
    Ok((best.as_secs_f64() * 1e9 / (FRAMES * CHARACTERS) as f64, characters[0].state_bytes().len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let hero = Arc::new(poseplan_demo_character::document());
    println!("transition  states  compile ms  ns a frame  state bytes");
    for kind in ["fade", "inertial"] {
        for states in [10, 2000] {
            let (text, start) = (plan_text(states, kind), Instant::now());
            let compiled = compile("states.plan.toml", &text, &|_: &AssetRef| Ok(hero.clone()))?;
            let milliseconds = start.elapsed().as_secs_f64() * 1e3;
            let (nanoseconds, bytes) = play(&compiled.plan)?;
            println!("{kind:<10}  {states:>6}  {milliseconds:>10.1}  {nanoseconds:>10.0}  {bytes:>11}");
        }
    }
    Ok(())
}
