//! Measuring a take's poses, in the character's own frame.

use crate::cook::BoundClip;
use crate::root::{Rigid, composed};
use poseplan::contract::RootPolicy;
use poseplan::glam::{DQuat, DVec3};
use poseplan::keys::BoneChannels;
use poseplan::matching::{Measure, Spec, Take};
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};

/// A velocity is measured from this long before a pose to this long after.
const MOMENT: Ticks = Ticks(Ticks::SECOND.0 / 60);
/// Past an end, a clip goes straight on at its mean velocity over this long.
const RUN_OUT: Ticks = Ticks(Ticks::SECOND.0 / 4);

pub(super) struct Source<'a> {
    skeleton: &'a Skeleton,
    bound: &'a BoundClip,
    track: Option<&'a BoneChannels>,
    duration: Ticks,
    is_looping: bool,
}

impl<'a> Source<'a> {
    pub fn new(skeleton: &'a Skeleton, bound: &'a BoundClip, take: &Take) -> Self {
        let track = if bound.root == RootPolicy::RootMotion {
            bound.clip.bones.first()
        } else {
            bound.extracted.as_ref()
        };
        Self {
            skeleton,
            bound,
            track,
            duration: take.duration,
            is_looping: take.is_looping && take.duration > Ticks::ZERO,
        }
    }

    pub fn travels(&self) -> bool {
        self.track.is_some()
    }

    /// Pose by pose, in the schema's order.
    pub fn values(&self, spec: &Spec, take: &Take) -> Vec<f64> {
        let reflection = spec.reflection.as_ref().filter(|_| take.is_mirrored);
        let signs = reflection.map_or(DVec3::ONE, |it| it.signs);
        let partner = |bone: BoneIndex| reflection.map_or(bone, |it| it.partners[bone.get()]);
        let mut values = Vec::with_capacity(take.poses.len() * spec.width());
        for now in take.poses.clone().map(|pose| spec.time(take, pose)) {
            let into_frame = self.character(now).inverse();
            for term in &spec.terms {
                let value = match term.measure {
                    Measure::Position(bone) => self.bone(partner(bone), now) * signs,
                    Measure::Velocity(bone) => {
                        into_frame.rotation * self.velocity(partner(bone), now) * signs
                    }
                    Measure::Place(after) => (into_frame * self.character(now + after)).translation * signs,
                    Measure::Facing(after) => {
                        let turned = (into_frame * self.character(now + after)).rotation * DVec3::X;
                        turned.with_z(0.0).normalize_or(DVec3::X) * DVec3::new(1.0, signs.x * signs.y, 0.0)
                    }
                };
                values.extend(&value.to_array()[..term.features.len()]);
            }
        }
        values
    }

    /// In component space, with the root held as it is when the clip plays.
    fn bone(&self, bone: BoneIndex, time: Ticks) -> DVec3 {
        let time = if self.is_looping { Ticks(time.0.rem_euclid(self.duration.0)) } else { time };
        let local = |bone: BoneIndex| {
            let at = |time| self.bound.clip.bones[bone.get()].sample(time, &self.skeleton.bone(bone).rest);
            match bone == BoneIndex::ROOT && self.bound.root != RootPolicy::Animated {
                true => Transform { scale: at(time).scale, ..at(Ticks::ZERO) },
                false => at(time),
            }
        };
        composed(self.skeleton, Some(bone), local).rigid.translation
    }

    /// Over the ground, along the axes that the character had at time 0.
    fn velocity(&self, bone: BoneIndex, now: Ticks) -> DVec3 {
        let inside =
            |time: Ticks| if self.is_looping { time } else { time.clamp(Ticks::ZERO, self.duration) };
        let (from, to) = (inside(now - MOMENT), inside(now + MOMENT));
        let place = |time| self.character(time).point(self.bone(bone, time));
        if from == to { DVec3::ZERO } else { (place(to) - place(from)) / (to - from).seconds() }
    }

    /// Where root motion has taken the character by any time, inside the clip or not.
    fn character(&self, time: Ticks) -> Rigid {
        let Some(track) = self.track else { return Rigid::IDENTITY };
        let root = |time| Rigid::of(&track.sample(time, &self.skeleton.bone(BoneIndex::ROOT).rest));
        let moved = |time| root(time) * root(Ticks::ZERO).inverse();
        if self.is_looping {
            let laps = time.0.div_euclid(self.duration.0);
            let lap = if laps < 0 { moved(self.duration).inverse() } else { moved(self.duration) };
            return repeated(lap, laps.unsigned_abs()) * moved(Ticks(time.0.rem_euclid(self.duration.0)));
        }
        let (end, span) = (time.clamp(Ticks::ZERO, self.duration), RUN_OUT.min(self.duration));
        if end == time || span == Ticks::ZERO {
            return moved(end);
        }
        let (last, inner) = (moved(end), if time > end { end - span } else { span });
        let velocity = (last.translation - moved(inner).translation) / (end - inner).seconds();
        Rigid { translation: last.translation + velocity * (time - end).seconds(), ..last }
    }
}

fn repeated(motion: Rigid, times: u64) -> Rigid {
    if times == 0 {
        return Rigid::IDENTITY;
    }
    let half = repeated(motion, times / 2);
    let whole = if times % 2 == 1 { half * half * motion } else { half * half };
    Rigid { rotation: DQuat::normalize(whole.rotation), ..whole }
}
