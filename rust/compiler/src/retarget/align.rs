//! Bends the target's reference pose until its limbs lie as the source's do, as from an A pose to a T pose.
//!
//! A bone takes its parent's turn and then the shortest arc, so it gains no twist of its own. The trunk, head and
//! collarbones are left alone: rigs draw those bones differently for the same posture.

use super::body::{at, children, is_under};
use super::math;
use super::stance::Stance;
use poseplan::glam::{Quat, Vec3};
use poseplan::{BoneIndex, Skeleton};

/// A hand's children that are at least this share of the longest are knuckles, which leaves out the thumb.
const KNUCKLE_SHARE: f32 = 0.7;

pub struct Alignment<'a> {
    pub skeleton: &'a Skeleton,
    pub source_of: &'a [Option<BoneIndex>],
    pub source: &'a Stance,
    pub target: &'a Stance,
    /// From the source's facing to the target's.
    pub turn: Quat,
}

impl Alignment<'_> {
    /// Each target bone's whole turn, in component space.
    pub fn turns(&self) -> Vec<Quat> {
        let mut turns: Vec<Quat> = Vec::new();
        for bone in self.skeleton.indices() {
            let inherited =
                self.skeleton.bone(bone).parent.map_or(Quat::IDENTITY, |parent| turns[parent.get()]);
            turns.push(self.turn_of(bone, inherited).unwrap_or(inherited).normalize());
        }
        turns
    }

    fn turn_of(&self, bone: BoneIndex, inherited: Quat) -> Option<Quat> {
        let body = &self.target.body;
        if let Some(leg) = body.legs.iter().find(|leg| leg.end == bone) {
            // Both soles are flat already, however steeply their bones run.
            let line = leg.toe.and_then(|toe| self.line(bone, toe));
            return Some(line.map_or(Quat::IDENTITY, |[from, to]| math::twist(Vec3::Z, from, to)));
        }
        let hands = || body.arms.iter().flatten().map(|arm| arm.end);
        if hands().any(|hand| hand == bone) {
            return self.palm(bone, inherited);
        }
        let joints = body.limbs().flat_map(|limb| [(limb.upper, limb.lower), (limb.lower, limb.end)]);
        let next = joints.filter(|joint| joint.0 == bone).map(|joint| joint.1).next().or_else(|| {
            let is_finger = hands().any(|hand| is_under(self.skeleton, bone, hand));
            is_finger
                .then(|| children(self.skeleton, bone).find(|&child| self.line(bone, child).is_some()))?
        })?;
        let [from, to] = self.line(bone, next)?;
        Some(math::swing(inherited * from, to) * inherited)
    }

    /// The outermost knuckles fix a hand's twist as well as its direction.
    fn palm(&self, hand: BoneIndex, inherited: Quat) -> Option<Quat> {
        let finger_roots = self.skeleton.indices().filter(|&bone| {
            self.skeleton.lineage(bone).skip(1).find(|above| self.source_of[above.get()].is_some())
                == Some(hand)
        });
        let mut lines: Vec<[Vec3; 2]> = finger_roots.filter_map(|root| self.line(hand, root)).collect();
        let longest = lines.iter().map(|line| line[0].length()).fold(0.0, f32::max);
        lines.retain(|line| line[0].length() >= longest * KNUCKLE_SHARE);
        let pairs = lines.iter().flat_map(|a| lines.iter().map(move |b| (a, b)));
        let (a, b) = pairs.max_by(|x, y| x.0[0].distance(x.1[0]).total_cmp(&y.0[0].distance(y.1[0])))?;
        let [from, to] = [0, 1].map(|rig| [a[rig] + b[rig], a[rig] - b[rig]]);
        (a != b).then(|| math::aim(from.map(|vector| inherited * vector), to) * inherited)
    }

    /// From one mapped bone to another, in the target and in the source, if it has a length in both.
    fn line(&self, from: BoneIndex, to: BoneIndex) -> Option<[Vec3; 2]> {
        let (source_from, source_to) = (self.source_of[from.get()]?, self.source_of[to.get()]?);
        let own = at(&self.target.pose, to) - at(&self.target.pose, from);
        let wanted = self.turn * (at(&self.source.pose, source_to) - at(&self.source.pose, source_from));
        let has_length = |line: Vec3, stance: &Stance| line.length() > stance.leg_length * 1e-4;
        (has_length(own, self.target) && has_length(wanted, self.source)).then_some([own, wanted])
    }
}
