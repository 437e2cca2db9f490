//! Loads, cancels, mesh swaps, stops and destruction, racing on real threads.
//!
//! It is one test in a binary of its own, so that the allocator's counts are its alone.

use fastrand::Rng;
use poseplan::binding::{AssetKey, Binder, BindingTicket, LateClip, LoadQueue, Progress, TicketStatus};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel};
use poseplan::{
    Bone, BoneIndex, Character, Controls, LayerId, Plan, Play, Skeleton, Snapshot, Step, Target, Ticks,
    TrackId, Transform, Workspace,
};
use poseplan_compiler::{AssetRef, CookOptions, Origin, SourceClip, SourceDocument, compile, cook_plan_clip};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SEEDS: u64 = 20;
const GAME_THREADS: u64 = 2;
const LIVES_A_THREAD: usize = 125;
const ASSETS: usize = 4;

/// Orders what different threads did, without asking the code under test.
static CLOCK: AtomicU64 = AtomicU64::new(0);

fn now() -> u64 {
    CLOCK.fetch_add(1, SeqCst)
}

/// Asset `n` holds its one bone at X = `n + 1`, and the odd ones require a dependency.
fn plan_and_assets() -> (Arc<Plan>, Vec<Vec<u8>>) {
    let skeleton = Skeleton::new(vec![Bone {
        name: "root".into(),
        parent: None,
        rest: Transform::rigid(Vec3::ZERO, Quat::IDENTITY),
    }])
    .unwrap();
    let clip = |asset: usize| {
        let translation = Some(Channel::constant(Vec3::X * (asset + 1) as f32).unwrap());
        SourceClip::new(
            asset.to_string(),
            Ticks::SECOND,
            vec![BoneChannels { translation, ..Default::default() }],
            Vec::new(),
        )
    };
    let origin = Origin { format: "test".into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
    let file = Arc::new(SourceDocument::new(skeleton, true, (0..ASSETS).map(clip).collect(), origin));
    let resolver = |_: &AssetRef| Ok(file.clone());
    let cook = |asset: usize| {
        let requires = if asset % 2 == 1 { "['sparks']" } else { "[]" };
        let text = format!(
            "skeleton = 'f'\n[clips]\n{asset} = {{ file = 'f', index = {asset}, requires = {requires} }}"
        );
        cook_plan_clip("clip", &text, &asset.to_string(), &resolver, &CookOptions::new(Target::Client))
            .unwrap()
            .artifact
    };
    let plan =
        compile("plan", "skeleton = 'f'\n[[layers]]\nname = 'late'\nsource = { tracks = 2 }", &resolver)
            .unwrap()
            .plan;
    (plan, (0..ASSETS).map(cook).collect())
}

fn load(mut rng: Rng, queue: &LoadQueue, assets: &[Vec<u8>], is_over: &AtomicBool) {
    let mut held = Vec::new();
    while !is_over.load(SeqCst) {
        held.extend(queue.next_load());
        if !held.is_empty() && rng.bool() {
            let request = held.swap_remove(rng.usize(..held.len()));
            let bytes = &assets[request.asset().id.parse::<usize>().unwrap()];
            match rng.u8(..12) {
                0 => drop(request),
                1 => request.complete(Ok(&bytes[..bytes.len() - 1])),
                2 if !request.is_wanted() => drop(request),
                _ => request.complete(Ok(bytes)),
            }
        }
        if let Some(mount) = queue.next_mount() {
            mount.complete(if rng.u8(..12) == 0 { Err("absent".into()) } else { Ok(()) });
        }
        thread::yield_now();
    }
}

/// For each track that played a late clip: when the update that first showed it began, and the clip's name.
type Sightings = HashMap<TrackId, (u64, String)>;

/// A character's worker. It lives on after the game has destroyed the controls.
fn work(plan: &Arc<Plan>, snapshots: &mpsc::Receiver<Snapshot>) -> Sightings {
    let (mut character, mut workspace, mut seen) = (Character::new(plan), Workspace::new(), Sightings::new());
    for snapshot in snapshots {
        for _ in 0..3 {
            let began = now();
            character.update(&snapshot, Step::from_seconds(0.01).unwrap());
            let x = character.evaluate(&mut workspace).local(BoneIndex::ROOT).translation.x;
            let playing: Vec<_> = character
                .tracks()
                .filter_map(|track| Some((track, character.clip(track.clip?)?.name())))
                .collect();
            if let [(track, name)] = playing[..]
                && track.weight == 1.0
            {
                assert!((x - name.parse::<f32>().unwrap() - 1.0).abs() < 1e-4, "clip {name} gave {x}");
            }
            playing
                .iter()
                .for_each(|(track, name)| _ = seen.entry(track.id).or_insert((began, (*name).to_owned())));
            thread::yield_now();
        }
    }
    seen
}

struct Asked {
    ticket: BindingTicket,
    /// When the first call that should keep it from binding had returned.
    withdrawn: Option<u64>,
}

/// One character's life on the game thread, from spawning to destruction.
fn live(
    rng: &mut Rng,
    plan: &Arc<Plan>,
    binder: &Binder,
    snapshots: &mpsc::SyncSender<Snapshot>,
) -> Vec<Asked> {
    let (mut controls, mut asked) = (Controls::new(plan), Vec::<Asked>::new());
    let withdraw =
        |asked: &mut [Asked]| asked.iter_mut().for_each(|asked| _ = asked.withdrawn.get_or_insert(now()));
    let mut preloads = Vec::new();
    for _ in 0..rng.usize(4..16) {
        let (asset, chosen) =
            (AssetKey::new(rng.usize(..ASSETS).to_string(), 0), rng.usize(..asked.len().max(1)));
        match rng.u8(..12) {
            0..=3 => {
                let ticket = controls.play_late(binder, LayerId(0), Play::new(LateClip::new(asset))).unwrap();
                asked.push(Asked { ticket, withdrawn: None });
            }
            4 if !asked.is_empty() => {
                asked[chosen].ticket.cancel();
                withdraw(&mut asked[chosen..=chosen]);
            }
            5 if !asked.is_empty() => {
                controls.stop(asked[chosen].ticket.track(), 1.0).unwrap();
                withdraw(&mut asked[chosen..=chosen]);
            }
            6 => {
                controls.mesh_changed();
                withdraw(&mut asked);
            }
            7 => preloads.push(binder.preload([(asset, rng.i32(..))])),
            _ => snapshots.send(controls.snapshot()).unwrap(),
        }
        (0..rng.u8(..3)).for_each(|_| thread::yield_now());
    }
    let last = controls.snapshot();
    drop(controls);
    withdraw(&mut asked);
    snapshots.send(last).unwrap();
    asked
}

/// How many tickets were bound, failed, cancelled and stale.
type Tally = [usize; 4];

fn judge(asked: &[Asked], seen: &Sightings, tally: &mut Tally) {
    for Asked { ticket, withdrawn } in asked {
        let sighting = seen.get(&ticket.track());
        if let Some((began, name)) = sighting {
            assert!(*began < withdrawn.unwrap(), "{ticket} bound after it was withdrawn");
            assert_eq!(*name, ticket.asset().id);
        }
        assert_eq!(sighting.is_some(), ticket.progress() >= Progress::Bound, "{ticket}");
        tally[match ticket.status() {
            TicketStatus::Ready if sighting.is_some() => 0,
            TicketStatus::Failed => 1,
            TicketStatus::Cancelled => 2,
            TicketStatus::Stale => 3,
            _ => panic!("{ticket}, and its character is gone"),
        }] += 1;
    }
}

fn play_lives(mut rng: Rng, plan: &Arc<Plan>, binder: &Binder) -> Tally {
    let mut tally = Tally::default();
    for _ in 0..LIVES_A_THREAD {
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            let worker = scope.spawn(move || work(plan, &receiver));
            let asked = live(&mut rng, plan, binder, &sender);
            drop(sender);
            judge(&asked, &worker.join().unwrap(), &mut tally);
        });
    }
    tally
}

fn race(seed: u64, plan: &Arc<Plan>, assets: &[Vec<u8>]) -> Vec<Tally> {
    let (queue, is_over, mut rng) =
        (Arc::new(LoadQueue::default()), AtomicBool::new(false), Rng::with_seed(seed));
    let binder = Binder::new(queue.clone(), Target::Client);
    let tallies = thread::scope(|scope| {
        let (queue, is_over, binder) = (&queue, &is_over, &binder);
        let loaders =
            [rng.fork(), rng.fork()].map(|rng| scope.spawn(move || load(rng, queue, assets, is_over)));
        let games: Vec<_> = (0..GAME_THREADS)
            .map(|_| rng.fork())
            .map(|rng| scope.spawn(move || play_lives(rng, plan, binder)))
            .collect();
        let tallies: Vec<_> = games.into_iter().map(|game| game.join()).collect();
        is_over.store(true, SeqCst);
        loaders.into_iter().for_each(|loader| loader.join().unwrap());
        tallies.into_iter().map(Result::unwrap).collect()
    });
    assert_eq!((binder.resident(), Arc::strong_count(plan)), (0, 1), "seed {seed} leaked");
    drop(binder);
    assert_eq!(Arc::strong_count(&queue), 1, "seed {seed} leaked its loader");
    tallies
}

#[test]
fn thousands_of_interleavings_never_bind_stale_and_never_leak() {
    let (plan, assets) = plan_and_assets();
    let (region, mut total) = (Region::new(ALLOCATOR), Tally::default());
    for tally in (0..SEEDS).flat_map(|seed| race(seed, &plan, &assets)) {
        total = std::array::from_fn(|fate| total[fate] + tally[fate]);
    }
    let change = region.change();
    // What is left is the locks' process-wide parking table. One ticket a character would be a megabyte.
    let left = change.bytes_allocated.saturating_sub(change.bytes_deallocated);
    println!("bound, failed, cancelled, stale: {total:?}; {left} bytes left");
    assert!(left < 16 << 10, "{left} bytes were never freed");
    assert!(total.iter().all(|&count| count >= 20), "too few of some fate to prove anything: {total:?}");
}
