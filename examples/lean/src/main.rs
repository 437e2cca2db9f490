//! Cooks a plan that uses `lean`, loads it as a game would, and prints a turn.

mod cook;

use poseplan::{Character, Controls, Plan, Step, Workspace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let plan = Plan::load_with(&cook::artifact(cook::PLAN)?, &poseplan_lean::traits())?;
    let (turn, head) = (plan.param("turn").ok_or("no such parameter")?, plan.skeleton().find("head")?);
    let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
    let mut workspace = Workspace::new();

    character.update(&controls.snapshot(), Step::ZERO);
    controls.set(turn, 1.0)?;
    for tenths in 1..=8 {
        character.update(&controls.snapshot(), Step::from_seconds(0.1)?);
        let sideways = character.evaluate(&mut workspace).component_transforms()[head.get()].translation.x;
        let tilt = character.explain().program.into_iter().find(|task| task.starts_with("tilt"));
        println!("0.{tenths} s  head at x = {sideways:4.1} cm  {}", tilt.unwrap_or_default());
    }
    println!("\n{}", character.explain().program.join("\n"));
    Ok(())
}
