//! A crowd with a twin outside it for each character.

use crate::busy::hero;
use crate::support::compile_with;
use poseplan::crowd::{Crowd, CrowdId, PoseMatrices, Tier, Tiers};
use poseplan::glam::{DVec3, Mat4};
use poseplan::{Actor, Plan, Step, Workspace};
use std::sync::Arc;

pub const RUNNER: &str = r#"format = 1
skeleton = "hero"
root_motion = "everything"
params = { rate = 1.0 }
lods = [{ drop = ["hand_l", "neck_01"] }]
clips.run = { file = "hero", name = "Run", loop = true, events = [{ name = "step", time = 0.2 }] }
layers = [{ name = "legs", source = { clip = "run", rate = "rate" } }]
"#;

pub fn plan(text: &str) -> Arc<Plan> {
    compile_with(text, [("hero", hero())]).unwrap_or_else(|refusal| panic!("{refusal}")).plan
}

pub fn seconds(seconds: f64) -> Step {
    Step::from_seconds(seconds).unwrap()
}

pub fn step() -> Step {
    seconds(1.0 / 60.0)
}

pub fn tier(adjust: impl FnOnce(&mut Tier)) -> Tier {
    let mut tier = Tier::default();
    adjust(&mut tier);
    tier
}

pub struct Stage {
    pub crowd: Crowd,
    pub ids: Vec<CrowdId>,
    pub twins: Vec<Actor>,
    pub matrices: PoseMatrices,
    pub workspace: Workspace,
}

impl Stage {
    /// Character `n` plays the plan `n / 3`, counting round, starts `n × 13` ms in, and stands `n` metres from the viewer.
    pub fn new(plans: &[&Arc<Plan>], count: usize, tiers: &[Tier]) -> Self {
        let mut crowd = Crowd::new(plans[0].skeleton().bones().len() + 1).unwrap();
        crowd.set_tiers(Tiers::new(tiers, 0.1).unwrap()).unwrap();
        crowd.set_viewers(&[DVec3::ZERO]).unwrap();
        let (mut ids, mut twins, mut workspace) = (Vec::new(), Vec::new(), Workspace::new());
        for index in 0..count {
            let (plan, start) = (plans[index / 3 % plans.len()], seconds(index as f64 * 0.013));
            ids.push(crowd.add(plan, start).unwrap());
            twins.push(Actor::new(plan));
            if index > 0 {
                twins[index].tick(start, &mut workspace);
            }
        }
        let mut stage = Self { crowd, ids, twins, matrices: PoseMatrices::default(), workspace };
        stage.matrices.resize(stage.crowd.matrices());
        (0..count).for_each(|index| stage.place(index, index as f64 * 100.0));
        stage
    }

    pub fn place(&mut self, index: usize, distance: f64) {
        self.crowd.set_positions(&[self.ids[index]], &[DVec3::Y * distance]).unwrap();
    }

    pub fn tick_twins(&mut self) {
        self.twins.iter_mut().for_each(|twin| twin.tick(step(), &mut self.workspace));
    }

    pub fn tick(&mut self) {
        self.crowd.tick(step(), &mut self.matrices).unwrap();
        self.tick_twins();
    }

    pub fn shown(&self, index: usize) -> Vec<Mat4> {
        self.matrices[self.crowd.pose_range(self.ids[index]).unwrap()]
            .iter()
            .map(Mat4::from_cols_array)
            .collect()
    }

    pub fn tier_of(&self, index: usize) -> Option<usize> {
        self.crowd.standing(self.ids[index]).unwrap().tier
    }
}

pub fn are_close(a: &[Mat4], b: &[Mat4]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, 1e-3))
}
