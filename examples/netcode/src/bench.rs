//! Times a save and restore, and a replay of eight ticks, for a hero that is moving and playing two montages.

use poseplan::montage::PlayMontage;
use poseplan::{Character, Controls, Step, Target};
use poseplan_netcode::{Fallible, RATE, hero};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 21;

/// Prints the median of the rounds, and their range.
fn time(what: &str, repeats: u32, mut work: impl FnMut() -> Fallible<()>) -> Fallible<()> {
    let mut rounds = [0.0; ROUNDS];
    for round in &mut rounds {
        let start = Instant::now();
        (0..repeats).try_for_each(|_| work())?;
        *round = start.elapsed().as_secs_f64() * 1e9 / f64::from(repeats);
    }
    rounds.sort_by(f64::total_cmp);
    println!("{what}: {:.0} ns ({:.0} to {:.0})", rounds[ROUNDS / 2], rounds[0], rounds[ROUNDS - 1]);
    Ok(())
}

fn main() -> Fallible<()> {
    let (plan, step) = (hero(Target::Client)?, Step::from_seconds(1.0 / RATE as f64)?);
    let (mut character, mut controls) = (Character::new(&plan), Controls::new(&plan));
    controls.set(plan.param("speed").ok_or("no speed")?, 250.0)?;
    for (montage, ticks) in [("combo", 12), ("flinch", 2)] {
        controls.play_montage(PlayMontage::new(plan.montage(montage).ok_or("no such montage")?))?;
        (0..ticks).for_each(|_| character.update(&controls.snapshot(), step));
    }
    let (start, mut save, mut snapshot) = (character.save(), character.save(), controls.snapshot());
    println!("a save of {} bytes, with {} montages playing", save.len(), character.montages().count());
    time("save and restore", 100_000, || {
        character.save_into(black_box(&mut save));
        Ok(character.restore(black_box(&save), &mut controls)?)
    })?;
    time("restore, and eight ticks without poses", 5_000, || {
        character.restore(black_box(&start), &mut controls)?;
        for _ in 0..8 {
            controls.snapshot_into(&mut snapshot);
            character.simulate(&snapshot, step);
            black_box((character.root_motion(), character.events().last()));
        }
        Ok(())
    })
}
