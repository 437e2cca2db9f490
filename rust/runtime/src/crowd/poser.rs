//! From an updated character to its matrices in the caller's buffer.

use super::Skin;
use super::page::{Duty, Work};
use crate::pose::{Batch, Matrix, PoseBuffer, Shape};
use crate::simd::WIDTH;
use crate::{Character, Plan, SimdLevel, Workspace};

pub static TUNE: std::sync::LazyLock<u32> =
    std::sync::LazyLock::new(|| std::env::var("TUNE").map_or(0, |it| it.parse().unwrap()));

/// Buffers for a crowd's jobs. Keep one for each thread, and share it between crowds: it grows to fit the largest.
#[derive(Debug, Default)]
pub struct CrowdWorkspace {
    evaluation: Workspace,
    batch: Batch,
    /// The poses of a group.
    waiting: [PoseBuffer; WIDTH],
}

/// The two latest poses of a character that is interpolated.
#[derive(Debug)]
pub(super) struct Glide {
    /// The earlier first.
    poses: [PoseBuffer; 2],
    are_uniform: [bool; 2],
    /// How many of them are, or are about to be, worth showing.
    kept: u8,
    lod: u8,
}

impl Glide {
    pub fn new(bones: usize) -> Self {
        let poses = [(); 2].map(|()| PoseBuffer::identity(bones.div_ceil(WIDTH)));
        Self { poses, are_uniform: [true; 2], kept: 0, lod: 0 }
    }

    pub fn forget(&mut self) {
        self.kept = 0;
    }

    /// Says that this frame makes a new pose.
    pub fn turn(&mut self, lod: u8, is_cut: bool) {
        (self.kept, self.lod) = (if is_cut || lod != self.lod { 1 } else { (self.kept + 1).min(2) }, lod);
    }

    pub fn is_under_way(&self) -> bool {
        self.kept == 2
    }
}

/// Characters of one plan and LOD whose poses wait to go to component space together.
#[derive(Default)]
pub(super) struct Group<'a> {
    of: Option<(&'a Plan, u8)>,
    outs: [&'a mut [Matrix]; WIDTH],
    len: usize,
}

impl CrowdWorkspace {
    /// Grows to fit `plan` now, so that its first frame does not allocate either.
    pub fn prepare(&mut self, plan: &Plan) {
        self.evaluation.prepare(plan);
        self.batch.prepare(plan);
        self.waiting.iter_mut().for_each(|pose| pose.grow(plan.layout.blocks()));
    }

    pub(super) fn set_simd(&mut self, simd: SimdLevel) {
        self.evaluation.set_simd(simd);
    }

    pub(super) fn pose<'a>(
        &mut self,
        character: &'a Character,
        lod: u8,
        skin: Option<&Skin>,
        out: &'a mut [Matrix],
        group: &mut Group<'a>,
    ) {
        let plan = &**character.plan();
        if group.of.is_some_and(|(other, other_lod)| (other.serial, other_lod) != (plan.serial, lod)) {
            self.flush(group);
        }
        self.evaluation.set_lod(lod);
        let pose = character.evaluate(&mut self.evaluation);
        if skin.is_some() || !pose.scales_are_uniform || *TUNE & 2 == 0 {
            let shape = Shape { plan, lod, simd: pose.simd, scales_are_uniform: pose.scales_are_uniform };
            return self.batch.write(shape, pose.bones, skin.map(|skin| &*skin.0), out);
        }
        self.waiting[group.len].resize(plan.layout.blocks());
        self.evaluation.swap_result(&mut self.waiting[group.len]);
        (group.of, group.outs[group.len]) = (Some((plan, lod)), out);
        group.len += 1;
        if group.len == WIDTH {
            self.flush(group);
        }
    }

    pub(super) fn flush(&mut self, group: &mut Group<'_>) {
        let Some((plan, lod)) = group.of.take() else { return };
        let shape = Shape { plan, lod, simd: self.evaluation.simd(), scales_are_uniform: true };
        match std::mem::take(&mut group.len) {
            WIDTH => self.batch.write_eight(shape, &self.waiting, &mut group.outs),
            len => (0..len).for_each(|at| self.batch.write(shape, &self.waiting[at], None, group.outs[at])),
        }
    }

    pub(super) fn glide(
        &mut self,
        character: &Character,
        (duty, glide): (Duty, &mut Glide),
        skin: Option<&Skin>,
        out: &mut [Matrix],
    ) {
        let (plan, lod, skin) = (&**character.plan(), glide.lod, skin.map(|skin| &*skin.0));
        if duty.work == Work::Pose {
            self.evaluation.set_lod(lod);
            let pose = character.evaluate(&mut self.evaluation);
            glide.poses.swap(0, 1);
            glide.poses[1].copy_from(pose.bones, pose.posed.blocks());
            glide.are_uniform = [glide.are_uniform[1], pose.scales_are_uniform];
        }
        let ([from, to], simd) = (&glide.poses, self.evaluation.simd());
        if glide.is_under_way() && duty.progress < 1.0 {
            let shape = Shape { plan, lod, simd, scales_are_uniform: glide.are_uniform == [true; 2] };
            self.batch.write_between(shape, [from, to], duty.progress, skin, out);
        } else {
            self.batch.write(
                Shape { plan, lod, simd, scales_are_uniform: glide.are_uniform[1] },
                to,
                skin,
                out,
            );
        }
    }
}
