//! 200 motion-matched characters near the camera, and 9,800 on the `blend` plan behind them.

use poseplan::crowd::{Crowd, CrowdId, PoseMatrices, Tier, Tiers};
use poseplan::glam::{DVec2, DVec3};
use poseplan::{Plan, Step};
use poseplan_compiler::scenario::{PathFollower, Waypoint};
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

const NEAR: usize = 200;
const MIDDLE: usize = 1800;
const ALL: usize = 10_000;
const WARM_UP_FRAMES: usize = 60;
const FRAMES: usize = 1200;

struct Square {
    crowd: Crowd,
    matrices: PoseMatrices,
    walkers: Vec<(CrowdId, PathFollower)>,
    others: Vec<CrowdId>,
    positions: Vec<DVec3>,
}

/// Every 2 to 4 s it turns by up to 135°, and then stands, walks or runs.
fn random_path(rng: &mut fastrand::Rng) -> PathFollower {
    let (mut points, mut heading) = (vec![Waypoint::new(0.4 * rng.f64(), DVec2::ZERO)], 0.0f64);
    for leg in 0..12 {
        let speed = match rng.f64() {
            ..0.15 if leg > 0 => 0.0,
            ..0.8 => 90.0 + 50.0 * rng.f64(),
            _ => 250.0 + 100.0 * rng.f64(),
        };
        heading += 270.0 * (rng.f64() - 0.5);
        let (last, way, seconds) =
            (points[leg], DVec2::from_angle(heading.to_radians()), 2.0 + 2.0 * rng.f64());
        points.push(Waypoint::new(last.time + seconds, last.position + way * speed * seconds));
    }
    PathFollower::new(&points, 0.8).expect("the times rise")
}

impl Square {
    /// Near and far characters are added in no order, so every job has some of each.
    fn new([near, far]: &[Arc<Plan>; 2], count: usize, tiers: &[Tier]) -> Result<Self, Box<dyn Error>> {
        let mut crowd = Crowd::new(near.skeleton().bones().len().max(far.skeleton().bones().len()))?;
        crowd.set_tiers(Tiers::new(tiers, 0.1)?)?;
        crowd.set_viewers(&[DVec3::ZERO])?;
        let (mut walkers, mut others, mut positions) = (Vec::new(), Vec::new(), Vec::new());
        let (mut rng, mut order) = (fastrand::Rng::with_seed(1), (0..count).collect::<Vec<_>>());
        rng.shuffle(&mut order);
        for index in order {
            if index < NEAR {
                walkers.push((crowd.add(near, Step::ZERO)?, random_path(&mut rng)));
            } else {
                others.push(crowd.add(far, Step::from_seconds(rng.f64() * 10.0)?)?);
                positions.push(
                    (DVec2::from_angle(rng.f64() * 7.0) * (12_000.0 + rng.f64() * 20_000.0)).extend(0.0),
                );
            }
        }
        let mut matrices = PoseMatrices::default();
        matrices.resize(crowd.matrices());
        Ok(Self { crowd, matrices, walkers, others, positions })
    }

    /// The game's share is timed too: every position, each walker's trajectory, and moving it by its root motion.
    fn frame(&mut self) -> Result<(), Box<dyn Error>> {
        let step = Step::from_seconds(1.0 / 60.0)?;
        for (id, path) in &self.walkers {
            path.drive(self.crowd.controls(*id)?)?;
            self.crowd.set_positions(&[*id], &[path.position().extend(0.0)])?;
        }
        self.positions.iter_mut().for_each(|position| position.x += 2.0);
        self.crowd.set_positions(&self.others, &self.positions)?;
        self.crowd.tick(step, black_box(&mut self.matrices))?;
        for (id, path) in &mut self.walkers {
            path.step(&self.crowd.character(*id)?.root_motion(), step);
        }
        Ok(())
    }

    fn time(&mut self, threads: usize) -> Result<String, Box<dyn Error>> {
        let frame = |_| {
            let start = Instant::now();
            self.frame().map(|()| start.elapsed().as_secs_f64() * 1e3).map_err(|error| error.to_string())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let mut times =
            pool.install(|| (0..WARM_UP_FRAMES + FRAMES).map(frame).collect::<Result<Vec<_>, _>>())?;
        let times = &mut times[WARM_UP_FRAMES..];
        times.sort_by(f64::total_cmp);
        let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
        Ok(format!(
            "{threads} thread(s): median {median:.2} ms, 99th percentile {slow:.2} ms; {:?}",
            self.crowd.counts()
        ))
    }
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let load = |file| poseplan_import::compile_file(&root.join(file)).map(|compiled| compiled.plan);
    let plans = [load("examples/accad/matching.plan.toml")?, load("benches/blend.plan.toml")?];
    let mut held = [Tier::default(); 3];
    (held[0].most, held[1].most, held[1].interval, held[2].interval) = (NEAR, MIDDLE, 2, 8);
    let (mut interpolated, mut shared) = (held, held);
    (interpolated[1].interpolates, shared[2].share_within) = (true, 0.2);

    println!("The {NEAR} alone, {}", Square::new(&plans, NEAR, &held)?.time(1)?);
    let scenes = [
        ("held", held, 1),
        ("held", held, 2),
        ("middle interpolated", interpolated, 2),
        ("far shared", shared, 2),
    ];
    for (name, tiers, threads) in scenes {
        println!("{ALL}, {name}, {}", Square::new(&plans, ALL, &tiers)?.time(threads)?);
    }
    for count in [1000, 10_000, 100_000] {
        let before = crate::heap_bytes();
        let mut crowd = Crowd::new(plans[1].skeleton().bones().len())?;
        (0..count).try_for_each(|_| crowd.add(&plans[1], Step::ZERO).map(drop))?;
        let (own, poses) = ((crate::heap_bytes() - before) / count, crowd.matrices() * 64 / count);
        println!("{count} on `blend`: {own} bytes a character, and {poses} for its matrices");
    }
    Ok(())
}
