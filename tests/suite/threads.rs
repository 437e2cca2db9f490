//! The same bits on any number of threads.

use crate::busy::{self, Game};
use poseplan::{Actor, Plan, SimdLevel, Step, Workspace, tick_parallel};
use std::collections::HashSet;
use std::sync::Arc;

const ACTORS: usize = 67;

/// Each actor's state, matrices and root motion after each frame.
fn history(plan: &Arc<Plan>, mut tick: impl FnMut(&mut [Actor], Step)) -> Vec<(Vec<u8>, Vec<u32>)> {
    let mut actors: Vec<Actor> = (0..ACTORS).map(|_| Actor::new(plan)).collect();
    let (mut games, mut history): (Vec<Game>, _) = ((0..ACTORS as u64).map(Game::new).collect(), Vec::new());
    for _ in 0..40 {
        actors.iter_mut().zip(&mut games).for_each(|(actor, game)| game.direct(plan, actor.controls()));
        tick(&mut actors, Step::from_seconds(1.0 / 30.0).unwrap());
        for actor in &actors {
            let matrices =
                actor.pose().matrices().iter().copied().chain([actor.character().root_motion().to_matrix()]);
            let bits = matrices.flat_map(|matrix| matrix.to_cols_array()).map(f32::to_bits).collect();
            history.push((actor.character().state_bytes().to_vec(), bits));
        }
    }
    history
}

#[test]
fn one_thread_and_many_give_identical_bits() {
    let plan = busy::compiled().plan;
    let pools =
        [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut states = HashSet::new();
    for simd in SimdLevel::available() {
        let mut workspace = Workspace::with_simd(simd);
        let serial = history(&plan, |actors, step| {
            actors.iter_mut().for_each(|actor| actor.tick(step, &mut workspace))
        });
        assert_eq!(
            serial.iter().map(|(_, bits)| bits).collect::<HashSet<_>>().len(),
            serial.len(),
            "poses repeat"
        );
        for pool in &pools {
            let parallel = history(&plan, |actors, step| pool.install(|| tick_parallel(actors, step, simd)));
            assert!(parallel == serial, "{} threads differ on {simd}", pool.current_num_threads());
        }
        states.insert(serial.into_iter().map(|(state, _)| state).collect::<Vec<_>>());
    }
    assert_eq!(states.len(), 1, "the state depends on the SIMD level");
}
