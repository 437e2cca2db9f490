//! Times motion matching on the 51 ACCAD takes, and on a database of over 100,000 poses that is made from them.
//!
//! ```text
//! cargo run --release -p poseplan-cli --example matching
//! ```

mod large;
mod walker;

use poseplan::matching::Search;
use poseplan::{Plan, SimdLevel, Workspace};
use std::collections::HashSet;
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;
use walker::Walker;

const PLAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/accad/matching.plan.toml");
const CHARACTERS: u64 = 200;
const FRAMES: usize = 1800;

/// The mean, the median and the 99th percentile.
fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let (mean, at) =
        (times.iter().sum::<f64>() / times.len() as f64, |share: usize| times[times.len() * share / 100]);
    format!("mean {mean:.1}, median {:.1}, 99th percentile {:.1} µs", at(50), at(99))
}

fn microseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

/// Real queries, each searched with no bound from the pose that was playing, which is the slowest case.
fn time_searches(plan: &Arc<Plan>) -> Result<(), Box<dyn Error>> {
    let (database, mut queries) = (&plan.databases()[0], Vec::new());
    let mut walkers: Vec<Walker> = (0..20).map(|seed| Walker::new(plan, seed)).collect();
    for frame in 0..FRAMES {
        for walker in &mut walkers {
            walker.update()?;
            if frame % 6 == 0 {
                queries.extend(walker.character.explain().searches.into_iter().map(|search| search.query));
            }
        }
    }
    let distinct: HashSet<_> = (0..database.poses()).map(|pose| database.features(pose)).collect();
    let candidates =
        (0..database.poses()).filter_map(|pose| database.pose(pose)).filter(|it| it.is_candidate);
    println!(
        "{} poses, {} distinct, {} candidates, {} features, {:.1} MB",
        database.poses(),
        distinct.len(),
        candidates.count(),
        database.features(0).len(),
        database.bytes() as f64 / 1e6
    );
    for simd in SimdLevel::available() {
        let time =
            |query: &Vec<i16>| microseconds(|| _ = black_box(database.search(&Search::new(query), simd)));
        println!(
            "  one search of {}, {simd}: {}",
            queries.len(),
            summary(queries.iter().map(time).collect())
        );
    }
    Ok(())
}

/// All that a frame needs: the path, the snapshot, the update, the pose and its matrices.
fn time_crowd(plan: &Arc<Plan>) -> Result<(), Box<dyn Error>> {
    let mut walkers: Vec<Walker> = (0..CHARACTERS).map(|seed| Walker::new(plan, seed)).collect();
    let bones = plan.skeleton().bones().len();
    let (mut matrices, mut workspace) = (vec![Default::default(); bones * walkers.len()], Workspace::new());
    let (mut times, mut error) = (Vec::new(), 0.0);
    for _ in 0..FRAMES {
        let start = Instant::now();
        for (walker, matrices) in walkers.iter_mut().zip(matrices.chunks_mut(bones)) {
            walker.update()?;
            walker.character.evaluate(&mut workspace).write_matrices(matrices)?;
        }
        times.push(start.elapsed().as_secs_f64() * 1e6);
        black_box(&matrices);
        error += walkers.iter().map(|it| it.path.position().distance(it.path.wanted().0)).sum::<f64>();
    }
    println!("  a frame of {CHARACTERS} characters: {}", summary(times));
    let (error, state) = (error / (FRAMES * walkers.len()) as f64, walkers[0].character.state_bytes().len());
    println!("  mean path error {error:.1} cm, state {state} bytes");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    for plan in [poseplan_import::compile_file(Path::new(PLAN))?.plan, large::plan(Path::new(PLAN))?] {
        time_searches(&plan)?;
        time_crowd(&plan)?;
    }
    Ok(())
}
