//! From an updated character to its matrices in the caller's buffer.

use super::Skin;
use super::page::{Duty, Work};
use crate::pose::{Batch, Matrix, Pending, PoseBuffer, Shape};
use crate::simd::{Ahead, WIDTH, prefetch};
use crate::{Character, LocalPose, Plan, SimdLevel, Workspace};

/// Buffers for a crowd's jobs. Keep one for each thread, and share it between crowds: it grows to fit the largest.
#[derive(Debug, Default)]
pub struct CrowdWorkspace {
    evaluation: Workspace,
    batch: Batch,
    /// The pose of the character that is [`Waiting`].
    waiting: PoseBuffer,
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

    pub fn prefetch(&self) {
        prefetch(&self.poses[1].blocks);
    }

    pub fn is_under_way(&self) -> bool {
        self.kept == 2
    }
}

/// A character's matrices, and where a later one's are.
pub(super) type Place<'a> = (&'a mut [Matrix], Ahead);

/// A character that has been evaluated, and goes to component space with the next of its plan and LOD.
pub(super) type Waiting<'a> = Option<(Shape<'a>, Place<'a>)>;

impl CrowdWorkspace {
    /// Grows to fit `plan` now, so that its first frame does not allocate either.
    pub fn prepare(&mut self, plan: &Plan) {
        self.evaluation.prepare(plan);
        self.batch.prepare(plan);
        self.waiting.resize(plan.layout.blocks());
    }

    pub(super) fn set_simd(&mut self, simd: SimdLevel) {
        self.evaluation.set_simd(simd);
    }

    #[inline]
    pub(super) fn pose<'a>(
        &mut self,
        (character, lod): (&'a Character, u8),
        skin: Option<&Skin>,
        (out, ahead): Place<'a>,
        waiting: &mut Waiting<'a>,
    ) {
        let plan = &**character.plan();
        if waiting.as_ref().is_some_and(|(other, _)| !std::ptr::eq(other.plan, plan) || other.lod != lod) {
            self.flush(waiting);
        }
        self.evaluation.set_lod(lod);
        let LocalPose { simd, scales_are_uniform, bones: pose, .. } =
            character.evaluate(&mut self.evaluation);
        let shape = Shape { plan, lod, simd, scales_are_uniform };
        if skin.is_some() || !scales_are_uniform {
            self.batch.write(shape, skin.map(|skin| &*skin.0), Pending { pose, out, ahead });
        } else if let Some((_, first)) = waiting.take() {
            let first = Pending { pose: &self.waiting, out: first.0, ahead: first.1 };
            self.batch.write_in_step(shape, [first, Pending { pose, out, ahead }]);
        } else {
            self.waiting.resize(plan.layout.blocks());
            self.evaluation.swap_result(&mut self.waiting);
            *waiting = Some((shape, (out, ahead)));
        }
    }

    pub(super) fn flush(&mut self, waiting: &mut Waiting<'_>) {
        if let Some((shape, (out, ahead))) = waiting.take() {
            self.batch.write_in_step(shape, [Pending { pose: &self.waiting, out, ahead }]);
        }
    }

    pub(super) fn glide(
        &mut self,
        (character, duty): (&Character, Duty),
        glide: &mut Glide,
        skin: Option<&Skin>,
        (out, ahead): Place<'_>,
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
        let shape = |scales_are_uniform| Shape { plan, lod, simd, scales_are_uniform };
        if glide.is_under_way() && duty.frames_left > 0 {
            let progress = 1.0 - f32::from(duty.frames_left) / f32::from(duty.interval);
            self.batch.write_between(
                shape(glide.are_uniform == [true; 2]),
                ([from, to], progress),
                skin,
                (out, ahead),
            );
        } else {
            self.batch.write(shape(glide.are_uniform[1]), skin, Pending { pose: to, out, ahead });
        }
    }
}
