//! A warm frame allocates nothing. The counter is global, so this is a binary of its own, with one test.

#[allow(dead_code, reason = "the graph's tests use the rest")]
#[path = "../suite/graph/parts/biped.rs"]
mod biped;
#[path = "../suite/busy.rs"]
mod busy;
#[allow(dead_code, reason = "the reference evaluator uses the rest")]
#[path = "../suite/graph/oracle/cases/mod.rs"]
mod cases;
mod crowds;
#[allow(dead_code, reason = "the graph's tests use the rest")]
#[path = "../suite/graph/parts/files.rs"]
mod files;
#[path = "../suite/rollback/hero.rs"]
mod hero;
mod locomotion;
mod matching;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/matching/rig.rs"]
mod matching_rig;
#[path = "../suite/locomotion/minute.rs"]
mod minute;
mod parts;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/puppet.rs"]
mod puppet;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/random/mod.rs"]
mod random;
#[allow(dead_code, unused_imports, reason = "the suite uses the rest")]
#[path = "../suite/reference/mod.rs"]
mod reference;
mod rollback;
#[path = "../suite/crowd/soak.rs"]
mod soak;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support.rs"]
mod support;

use busy::Game;
use poseplan::{Actor, Character, Controls, Plan, SimdLevel, Step, Workspace, tick_parallel};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::sync::Arc;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Calls to the allocator, from any thread, while `work` runs.
fn heap_calls(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.allocations + change.reallocations + change.deallocations
}

fn step() -> Step {
    Step::from_seconds(1.0 / 30.0).unwrap()
}

/// Counts from the very first frame, and checks that the frames met everything that might allocate.
fn one_character(plan: &Arc<Plan>, simd: SimdLevel) {
    let (mut controls, mut character, mut game) = (Controls::new(plan), Character::new(plan), Game::new(1));
    let (mut snapshot, mut workspace) = (controls.snapshot(), Workspace::with_simd(simd));
    let (mut matrices, mut met) = (vec![[0.0; 16]; plan.skeleton().bones().len()], BTreeSet::new());
    workspace.prepare(plan);
    for frame in 0..600 {
        let calls = heap_calls(|| {
            game.direct(plan, &mut controls);
            controls.snapshot_into(&mut snapshot);
            character.update(&snapshot, step());
            let mut pose = character.evaluate(&mut workspace);
            pose.write_matrices(&mut matrices).unwrap();
            black_box(pose.component_transforms());
            black_box((character.events().last(), character.tracks().last(), pose.curves()));
        });
        assert_eq!(calls, 0, "frame {frame} on {simd}");
        let explanation = character.explain();
        met.extend(character.diagnostics().iter().map(|diagnostic| diagnostic.code().to_owned()));
        met.extend(character.events().map(|event| event.name.to_owned()));
        met.extend(
            explanation.program.iter().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")),
        );
        met.extend(explanation.gap.held.iter().any(|&weight| weight > 0.0).then(|| "held pose".to_owned()));
    }
    let diagnostics = ["EventsDropped", "TrackEvicted", "MissingBaseContribution", "NonFiniteInput"];
    let tasks =
        ["sample attack", "sample idle", "additive flinch", "additive_mesh aim", "additive_mesh exact_aim"];
    for wanted in diagnostics.into_iter().chain(tasks).chain(["two_bone_ik left_hand", "step", "held pose"]) {
        assert!(met.contains(wanted), "no frame had {wanted}: {met:?}");
    }
}

/// Counts from the very first frame.
fn random_graph(scene: &cases::Scene, plan: &Arc<Plan>, simd: SimdLevel) -> usize {
    let (mut player, mut workspace) = (cases::Player::new(scene, plan), Workspace::with_simd(simd));
    workspace.prepare(plan);
    heap_calls(|| {
        for cue in &scene.cues {
            player.update(cue);
            black_box((player.evaluate(&mut workspace).curves(), player.character.events().last()));
        }
    })
}

fn crowd(plan: &Arc<Plan>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut crowd: (Vec<Actor>, Vec<Game>) = (0..50).map(|seed| (Actor::new(plan), Game::new(seed))).unzip();
    // Rayon may give a thread no work for many frames, so each is warmed by name.
    pool.broadcast(|_| tick_parallel(&mut [Actor::new(plan)], step(), SimdLevel::best()));
    pool.install(|| {
        let allocate =
            |_: rayon::BroadcastContext<'_>| (0..100).for_each(|byte: u8| drop(black_box(Box::new(byte))));
        assert!(heap_calls(|| drop(rayon::broadcast(allocate))) >= 600, "other threads are not counted");
        let (actors, games) = &mut crowd;
        let mut frame = || {
            actors.iter_mut().zip(&mut *games).for_each(|(actor, game)| game.direct(plan, actor.controls()));
            tick_parallel(actors, step(), SimdLevel::best());
        };
        (0..10).for_each(|_| frame());
        assert_eq!(heap_calls(|| (0..100).for_each(|_| frame())), 0);
    });
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().unwrap();
    // Compiling on this thread leaves no other behind that could still be freeing memory.
    let plan = pool.install(busy::compiled).plan;
    assert_eq!(heap_calls(|| drop(black_box(Box::new(7)))), 2, "the counter does not count");
    SimdLevel::available().for_each(|simd| one_character(&plan, simd));
    pool.install(parts::one_character);
    pool.install(rollback::montages_and_replays);
    pool.install(matching::searches_and_jumps);
    pool.install(locomotion::a_minute);
    pool.install(crowds::a_short_soak);
    for seed in cases::seeds(0..500) {
        let scene = cases::Scene::random(seed);
        let plan = pool.install(|| scene.compile()).unwrap();
        for simd in SimdLevel::available() {
            assert_eq!(random_graph(&scene, &plan, simd), 0, "the graph of seed {seed} on {simd}");
        }
    }
    crowd(&plan);
}
