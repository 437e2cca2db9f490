//! A crowd to which everything keeps happening. The allocation test and the `crowds` example run it too.

use crate::busy::{self, Game};
use crate::support::compile_with;
use poseplan::crowd::{Crowd, CrowdId, CrowdWorkspace, PoseMatrices, Skin, Tier, Tiers, Wave};
use poseplan::glam::DVec3;
use poseplan::{Plan, Step};
use std::sync::Arc;
use std::time::Duration;

pub struct Soak {
    crowd: Crowd,
    members: Vec<(CrowdId, Game)>,
    most: usize,
    /// Two versions of the plan.
    artifacts: [Vec<u8>; 2],
    plan: Arc<Plan>,
    skin: Skin,
    matrices: PoseMatrices,
    wave: Wave,
    workspace: CrowdWorkspace,
    rng: fastrand::Rng,
    /// How many were added, removed, reloaded, interpolated, shared and held.
    pub met: [usize; 6],
}

impl Soak {
    pub fn new(most: usize) -> Self {
        // Without its constraints, far characters can share poses.
        let text = busy::PLAN.replace("[[constraints]]", "[[constraints]]\nmax_lod = 0");
        let texts = [text.replace("speed * 3", "speed * 2") + "[[lods]]\ndrop = [\"hand_r\"]", text];
        let artifacts = texts.map(|text| compile_with(&text, [("hero", busy::hero())]).unwrap().artifact);
        let plan = Plan::load(&artifacts[0]).unwrap();
        let mut soak = Self {
            crowd: Crowd::new(plan.skeleton().bones().len()).unwrap(),
            members: Vec::with_capacity(most),
            most,
            artifacts,
            skin: Skin::at_rest(plan.skeleton()).unwrap(),
            plan,
            matrices: PoseMatrices::default(),
            wave: Wave::default(),
            workspace: CrowdWorkspace::default(),
            rng: fastrand::Rng::with_seed(1),
            met: [0; 6],
        };
        soak.change_tiers();
        soak.fill();
        soak
    }

    /// Adds characters until it has its most.
    pub fn fill(&mut self) {
        while self.members.len() < self.most {
            self.add();
        }
    }

    fn add(&mut self) {
        let id = self.crowd.add(&self.plan, Step::from_seconds(self.rng.f64()).unwrap()).unwrap();
        self.crowd.set_positions(&[id], &[DVec3::X * self.rng.f64() * 5000.0]).unwrap();
        self.crowd.set_skin(id, self.rng.bool().then_some(&self.skin)).unwrap();
        let leader = self.members.first().filter(|_| self.rng.usize(..8) == 0);
        self.crowd.set_leader(id, leader.map(|(leader, _)| *leader)).unwrap();
        self.matrices.resize(self.crowd.matrices());
        self.members.push((id, Game::new(self.rng.u64(..))));
        self.met[0] += 1;
    }

    fn change_tiers(&mut self) {
        let mut tiers = [Tier::default(); 3];
        (tiers[0].distance, tiers[0].most) = (1000.0, self.rng.usize(..=self.most / 4));
        (tiers[1].distance, tiers[1].most, tiers[1].interpolates) = (2000.0, self.most / 4, true);
        (tiers[1].interval, tiers[1].lod) = (self.rng.u8(2..5), self.rng.u8(..2));
        (tiers[2].distance, tiers[2].lod, tiers[2].share_within) = (4000.0, 1, 0.5);
        tiers[2].interval = self.rng.u8(1..9);
        self.crowd.set_tiers(Tiers::new(&tiers, 0.1).unwrap()).unwrap();
    }

    /// What a game does between frames, and may allocate for.
    pub fn stir(&mut self) {
        match self.rng.usize(..500) {
            0..50 if self.members.len() < self.most => self.add(),
            50..90 if !self.members.is_empty() => {
                let (id, _) = self.members.swap_remove(self.rng.usize(..self.members.len()));
                self.crowd.remove(id).unwrap();
                self.met[1] += 1;
            }
            90..95 => self.change_tiers(),
            95..97 => {
                let new = Plan::load(&self.artifacts[self.rng.usize(..2)]).unwrap();
                self.met[2] += self.crowd.reload(&self.plan, &new).unwrap();
                self.workspace.prepare(&new);
                self.members.iter_mut().for_each(|(_, game)| *game = Game::new(self.rng.u64(..)));
                self.plan = new;
            }
            97..100 => self.crowd.set_time_budget((self.rng.usize(..4) == 0).then_some(Duration::ZERO)),
            _ => {}
        }
    }

    /// One frame, with a viewer that jumps about. It panics if any matrix is not finite.
    pub fn tick(&mut self) {
        if self.rng.usize(..20) == 0 {
            self.crowd.set_viewers(&[DVec3::X * self.rng.f64() * 5000.0]).unwrap();
        }
        for (id, game) in self.members.iter_mut().filter(|_| self.rng.usize(..8) == 0) {
            game.direct(&self.plan, self.crowd.controls(*id).unwrap());
        }
        self.crowd.begin(Step::from_seconds(self.rng.f64() / 30.0).unwrap(), &mut self.wave).unwrap();
        loop {
            for job in 0..self.wave.jobs() {
                self.wave.run(job, &mut self.matrices[self.wave.range(job)], &mut self.workspace).unwrap();
            }
            if !self.crowd.finish(&mut self.wave).unwrap() {
                break;
            }
            self.crowd.resume(&mut self.wave).unwrap();
        }
        for (id, _) in &self.members {
            let pose = &self.matrices[self.crowd.pose_range(*id).unwrap()];
            assert!(pose.as_flattened().iter().fold(true, |all, number| all & number.is_finite()));
            assert!(pose[0][15] == 1.0 && self.crowd.character(*id).unwrap().root_motion().is_finite());
        }
        let counts = self.crowd.counts();
        assert_eq!(counts.posed + counts.interpolated + counts.shared + counts.held, self.members.len());
        for (met, count) in self.met[3..].iter_mut().zip([counts.interpolated, counts.shared, counts.held]) {
            *met += count;
        }
    }
}
