//! One character on a seeded path of its own.

use poseplan::glam::DVec2;
use poseplan::{Character, Controls, Plan, Snapshot, Step};
use poseplan_compiler::scenario::{PathFollower, Waypoint};
use std::error::Error;
use std::sync::Arc;

pub struct Walker {
    pub path: PathFollower,
    pub character: Character,
    controls: Controls,
    snapshot: Snapshot,
}

/// From 0 to 1.
pub fn random(seed: &mut u64) -> f64 {
    *seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*seed ^ (*seed >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 11) as f64 / (1u64 << 53) as f64
}

impl Walker {
    /// Every 2 to 4 s it turns by up to 135°, and then stands, walks or runs.
    pub fn new(plan: &Arc<Plan>, mut seed: u64) -> Self {
        let (mut points, mut heading) = (vec![Waypoint::new(0.4 * random(&mut seed), DVec2::ZERO)], 0.0f64);
        for leg in 0..20 {
            let (seconds, gait, pace) = (2.0 + 2.0 * random(&mut seed), random(&mut seed), random(&mut seed));
            let speed = match gait {
                ..0.15 if leg > 0 => 0.0,
                ..0.8 => 90.0 + 50.0 * pace,
                _ => 250.0 + 100.0 * pace,
            };
            heading += 270.0 * (random(&mut seed) - 0.5);
            let (last, way) = (points[leg], DVec2::from_angle(heading.to_radians()));
            points.push(Waypoint::new(last.time + seconds, last.position + way * speed * seconds));
        }
        let (path, mut controls) =
            (PathFollower::new(&points, 0.8).expect("the times rise"), Controls::new(plan));
        Self { path, character: Character::new(plan), snapshot: controls.snapshot(), controls }
    }

    pub fn update(&mut self) -> Result<(), Box<dyn Error>> {
        let step = Step::from_seconds(1.0 / 60.0)?;
        self.path.drive(&mut self.controls)?;
        self.controls.snapshot_into(&mut self.snapshot);
        self.character.update(&self.snapshot, step);
        self.path.step(&self.character.root_motion(), step);
        Ok(())
    }
}
