//! A limb of two bones in component space, for constraints that work out its goal from where it is.

use super::end_of;
use super::two_bone_ik::{TwoBoneIk, shortest_arc};
use crate::Transform;
use crate::pose::{PoseBuffer, Slot};
use crate::transform::nlerp;
use glam::{Quat, Vec3, Vec3A};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    slots: [Slot; 3],
    /// The parent's, the upper bone's and the lower bone's.
    rotations: [Quat; 3],
    scales: [Vec3; 3],
    /// Its three joints.
    pub base: Vec3A,
    middle: Vec3A,
    pub tip: Vec3A,
    pub tip_rotation: Quat,
    pub tip_scale: Vec3,
    /// At full stretch.
    pub length: f32,
}

impl Limb {
    /// `chain` runs from a root to the tip.
    #[inline]
    pub fn read(chain: &[Slot], pose: &PoseBuffer) -> Option<Self> {
        let (ancestors, &slots) = chain.split_last_chunk::<3>()?;
        let parent = end_of(ancestors, pose);
        let upper = parent * pose.get(slots[0]);
        let lower = upper * pose.get(slots[1]);
        let end = lower * pose.get(slots[2]);
        let [base, middle, tip] = [upper.translation, lower.translation, end.translation].map(Vec3A::from);
        Some(Self {
            slots,
            rotations: [parent.rotation, upper.rotation, lower.rotation],
            scales: [parent.scale, upper.scale, lower.scale],
            base,
            middle,
            tip,
            tip_rotation: end.rotation,
            tip_scale: end.scale,
            length: base.distance(middle) + middle.distance(tip),
        })
    }

    /// For when a bone above it has been moved.
    #[inline]
    pub fn shift(&mut self, by: Vec3A) {
        (self.base, self.middle, self.tip) = (self.base + by, self.middle + by, self.tip + by);
    }

    /// From a place to the nearest one that it can reach.
    #[inline]
    pub fn shortfall(&self, place: Vec3A) -> Vec3A {
        (place - self.base).clamp_length_max(self.length) - (place - self.base)
    }

    /// A target brought nearer, so that the limb eases into the last `share` of its length and never snaps straight.
    #[inline]
    pub fn softened(&self, target: Vec3A, share: f32) -> Vec3A {
        let (soft, distance) = (self.length * share.clamp(0.0, 1.0), target.distance(self.base));
        let past = distance - (self.length - soft);
        if soft <= 0.0 || past <= 0.0 {
            return target;
        }
        self.base + (target - self.base) * ((self.length - soft * (-past / soft).exp()) / distance)
    }

    /// Whether its middle joint lies behind the line from its base to its tip.
    #[inline]
    pub fn bends_against(&self, forward: Vec3A) -> bool {
        let limb = self.tip - self.base;
        limb.cross(self.middle - self.base).dot(limb.cross(forward)) < 0.0
    }

    /// A pole that keeps its bend on the way to `target`. As the bend falls below `least` of its length, or goes
    /// backward, `forward` takes over.
    #[inline]
    pub fn pole_for(&self, target: Vec3A, forward: Vec3A, least: f32) -> Vec3A {
        let (limb, wanted) = (self.tip - self.base, target - self.base);
        let axis = limb.normalize_or_zero();
        let (bend, forward) = (
            (self.middle - self.base).reject_from_normalized(axis),
            forward.reject_from_normalized(axis).normalize_or_zero(),
        );
        let (least, is_slight) =
            (least * self.length, (2.0 - bend.length() / (2.0 * least * self.length)).clamp(0.0, 1.0));
        let bend = bend + forward * ((least - bend.dot(forward)).max(0.0) * is_slight);
        self.base
            + shortest_arc(limb, wanted, (limb.length_squared() * wanted.length_squared()).sqrt()) * bend
    }

    /// Brings the tip to `target`, as [`TwoBoneIk`] does, and turns it to `rotation`. `weight` is from 0 to 1.
    #[inline]
    pub fn reach(
        &self,
        target: Vec3A,
        pole: Option<Vec3A>,
        rotation: Option<Quat>,
        weight: f32,
        pose: &mut PoseBuffer,
    ) {
        let ik = TwoBoneIk { target: target.into(), pole: pole.map(Into::into) };
        let [upper_turn, lower_turn] = ik.turns(self.base, self.middle - self.base, self.tip - self.middle);
        let placed = [
            self.rotations[0],
            upper_turn * self.rotations[1],
            lower_turn * self.rotations[2],
            rotation.unwrap_or_default(),
        ];
        let locals: [Quat; 3] = std::array::from_fn(|at| {
            let parent = Transform { translation: Vec3::ZERO, rotation: placed[at], scale: self.scales[at] };
            let local = parent.child_rotation(placed[at + 1]);
            let local =
                if weight < 1.0 { nlerp(pose.rotation(self.slots[at]), local, weight) } else { local };
            local * (1.5 - 0.5 * local.length_squared())
        });
        if (locals[0] + locals[1] + locals[2]).is_finite() {
            let count = if rotation.is_some() { 3 } else { 2 };
            self.slots
                .iter()
                .zip(locals)
                .take(count)
                .for_each(|(&slot, local)| pose.set_rotation(slot, local));
        }
    }
}
