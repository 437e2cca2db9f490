//! Seeded slips of the hand in plans and scenarios. Each is refused at a place, or plays.

use crate::busy;
use crate::puppet::Puppet;
use crate::random::Draw;
use crate::support::compile_with;
use fastrand::Rng;
use poseplan::{Character, Plan, Ticks, Workspace};
use poseplan_compiler::scenario::{Player, Scenario};
use poseplan_compiler::{Code, Problem, Refusal};

const SCENARIO: &str = r#"format = 1
plan = "hero"
fps = 30.0
frames = 6
[[at]]
frame = 0
set = { speed = 2.0, grip = [1.0, 2.0, 3.0], nod = [0.0, 1.0, 0.0, 1.0] }
play = [{ layer = "actions", clip = "run", track = "a", weight = 0.5, priority = 2, mask = "upper", rate = 2.0 }]
[[at]]
frame = 2
play = { layer = "actions", clip = "flinch", start = 0.1, fade = 0.1, fade_out = 0.1, paused = false }
change = { track = "a", weight = 1.0, fade = 0.1, rate = -1.0, paused = true }
[[at]]
frame = 4
stop = [{ track = "flinch", fade = 0.1 }, { layer = "actions" }]
"#;

const NUMBERS: &[&str] = &[
    "0",
    "-0.0",
    "-1",
    "1e-40",
    "1e9",
    "-1e9",
    "1e39",
    "64",
    "86400",
    "nan",
    "inf",
    "0x10",
    "99999999999999999999",
];
const OTHERS: &[&str] =
    &["", "true", "[]", "{}", "''", "1979-05-27", "é骨", "\"", "\n", "#", "[", "}", ".", "(", "\0"];

fn mistype(rng: &mut Rng, text: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let letters: Vec<char> = text.chars().collect();
    let mut words: Vec<String> =
        letters.chunk_by(|a, b| is_word(*a) && is_word(*b)).map(String::from_iter).collect();
    for _ in 0..rng.usize(1..4) {
        let numbers: Vec<usize> = (0..words.len()).filter(|&at| is_number(&words[at])).collect();
        let at = rng.usize(..words.len());
        match rng.usize(..10) {
            0 => words[at] = rng.pick(OTHERS).into(),
            1 => words[at] = words[rng.usize(..words.len())].clone(),
            2 => words[at..].iter_mut().take_while(|word| *word != "\n").for_each(String::clear),
            3 => words[rng.pick(&numbers)] = rng.pick(OTHERS).into(),
            _ => words[rng.pick(&numbers)] = rng.pick(NUMBERS).into(),
        }
    }
    words.concat()
}

fn assert_placed(refusal: &Refusal, text: &str) {
    assert!(refusal.0.iter().any(Problem::is_error), "refused without a reason:\n{text}");
    for problem in &refusal.0 {
        let line = problem.place.as_ref().and_then(|place| place.line);
        assert!(line.is_some_and(|line| line <= text.lines().count() + 1), "{problem}\n{text}");
        assert_ne!(problem.code, Code::WrongTargetOrCorruptArtifact, "{problem}\n{text}");
    }
}

fn assert_finite(character: &Character, text: &str) {
    let mut workspace = Workspace::new();
    let pose = character.evaluate(&mut workspace);
    assert!(pose.locals().all(|local| local.is_finite()), "{}\n{text}", character.explain());
    assert!(
        pose.curves().iter().all(|curve| curve.is_finite()) && character.root_motion().is_finite(),
        "{text}"
    );
}

#[test]
fn a_mistyped_plan_is_refused_or_plays() {
    // Clips without keys compile quickly, and it is the text that is on trial.
    let mut hero = busy::hero();
    for clip in &mut hero.clips {
        clip.bones[1..].fill(Default::default());
        clip.duration = Ticks::from_seconds(0.5);
    }
    let mut played = 0;
    for seed in 0..1500 {
        let text = mistype(&mut Rng::with_seed(seed), busy::PLAN);
        match compile_with(&text, [("hero", hero.clone())]) {
            Err(refusal) => assert_placed(&refusal, &text),
            Ok(compiled) => {
                let mut puppet = Puppet::of(&Plan::load(&compiled.artifact).unwrap());
                for step in [0.0, 0.1, 1e6] {
                    assert_finite(&puppet.step(step).character, &text);
                }
                played += 1;
            }
        }
    }
    assert!((150..1350).contains(&played), "{played} played");
}

#[test]
fn a_mistyped_scenario_is_refused_or_plays() {
    let (plan, mut played) = (busy::compiled().plan, 0);
    for seed in 0..3000 {
        let text = mistype(&mut Rng::with_seed(seed), SCENARIO);
        match Scenario::read("test.scenario.toml", &text, |_| Ok(plan.clone())) {
            Err(refusal) => assert_placed(&refusal, &text),
            Ok(scenario) => {
                let mut player = Player::new(&scenario);
                while player.advance().unwrap().is_some_and(|frame| frame < 6) {
                    assert_finite(player.character(), &text);
                }
                played += 1;
            }
        }
    }
    assert!((300..2700).contains(&played), "{played} played");
}
