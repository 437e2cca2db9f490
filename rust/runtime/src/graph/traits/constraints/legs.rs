//! What stride warping and foot placement share: feet sent to new places, and a pelvis low enough to reach them.

use super::{Inputs, limb_tip};
use crate::graph::{Builder, Run, Table};
use crate::solvers::Limb;
use crate::transform::divide_or;
use crate::{BoneIndex, Transform};
use glam::{Quat, Vec3, Vec3A};

pub(super) const MOST_LEGS: usize = 4;

/// A leg is not made straighter than this share of its length, unless the clip has it so.
const STRAIGHTEST: f32 = 0.99;
/// A knee that is less far forward than this share of its leg's length is sent the way that its toes point.
const LEAST_BEND: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Legs {
    pelvis: BoneIndex,
    /// Each ankle, with its first child if it has one.
    pub feet: Vec<(BoneIndex, Option<BoneIndex>)>,
}

/// One leg in one evaluation.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub limb: Limb,
    /// The toe, or else the ankle. It stays put while the heel lifts.
    pub pivot: Vec3A,
    /// Where the ankle is to go, and how it is to be turned.
    pub goal: Vec3A,
    pub rotation: Quat,
}

pub(super) type Stance = [Option<Leg>; MOST_LEGS];

impl Legs {
    pub fn read(table: &Table<'_>, inputs: &mut Inputs, builder: &mut Builder<'_>) -> Option<Self> {
        let (pelvis, list) =
            (table.require("pelvis").and_then(|name| builder.bone(name)), table.require("feet")?);
        let (names, skeleton) = (list.one_or_more(), builder.skeleton());
        if !(1..=MOST_LEGS).contains(&names.len()) {
            return list.refuse("InvalidValue", format!("`feet` takes 1 to {MOST_LEGS} bones"));
        }
        let mut feet = Vec::new();
        for name in names {
            let (foot, pelvis) = (limb_tip(name, builder)?, pelvis?);
            if skeleton.lineage(foot).skip(3).all(|bone| bone != pelvis) {
                let [foot, pelvis] = [foot, pelvis].map(|bone| skeleton.label(bone));
                return name
                    .refuse("InvalidChain", format!("the leg of `{foot}` does not hang from `{pelvis}`"));
            }
            let toe = skeleton.indices().find(|&bone| skeleton.bone(bone).parent == Some(foot));
            builder.graph.reads.push((pelvis, toe.unwrap_or(foot)));
            feet.push((foot, toe));
            inputs.bends(foot, builder);
        }
        inputs.changes.extend(pelvis);
        Some(Self { pelvis: pelvis?, feet })
    }

    /// With each goal where the foot is.
    #[inline]
    pub fn stance(&self, run: &Run<'_>) -> Stance {
        let mut stance = [None; MOST_LEGS];
        for (leg, &(foot, toe)) in stance.iter_mut().zip(&self.feet) {
            *leg = Limb::read(run.posed_chain(foot), run.pose).map(|limb| {
                let to_toe = toe.map_or(Vec3::ZERO, |toe| run.local(toe).translation * limb.tip_scale);
                let pivot = limb.tip + limb.tip_rotation * Vec3A::from(to_toe);
                Leg { limb, pivot, goal: limb.tip, rotation: limb.tip_rotation }
            });
        }
        stance
    }

    /// Moves the pelvis up by `rise`, less what the legs need, but by no more than `most_drop` for that. Then reaches.
    #[inline]
    pub fn settle(&self, stance: &mut Stance, rise: f32, most_drop: f32, run: &mut Run<'_>) {
        let needed = stance.iter().flatten().map(|leg| leg.needed_drop(rise)).fold(0.0, f32::max);
        let shift = Vec3::Z * (rise - needed.min(most_drop.max(0.0)));
        let is_shifted = shift.z.abs() > 1e-3 && shift.is_finite();
        if is_shifted {
            let above = run.plan.contract().skeleton.bone(self.pelvis).parent;
            let (frame, mut pelvis) =
                (above.map_or(Transform::IDENTITY, |bone| run.component(bone)), run.local(self.pelvis));
            pelvis.translation += divide_or(frame.rotation.conjugate() * shift, frame.scale, Vec3::ZERO);
            run.set_local(self.pelvis, &pelvis);
        }
        for leg in stance.iter_mut().flatten() {
            let is_there =
                leg.goal.distance_squared(leg.limb.tip) < 1e-6 && leg.rotation == leg.limb.tip_rotation;
            let toes = leg.pivot - leg.limb.tip;
            // An additive can push a straight knee backward.
            if is_shifted || !is_there || leg.limb.bends_against(toes) {
                if is_shifted {
                    leg.limb.shift(shift.into());
                }
                let pole = leg.limb.pole_for(leg.goal, toes, LEAST_BEND);
                leg.limb.reach(leg.goal, Some(pole), Some(leg.rotation), 1.0, run.pose);
            }
        }
    }
}

impl Leg {
    /// How far a hip that has risen must come down. A foot that is well off the ground may fall short instead.
    #[inline]
    fn needed_drop(&self, rise: f32) -> f32 {
        let (length, offset) = (self.limb.length, self.limb.base + Vec3A::Z * rise - self.goal);
        let reach = (length * STRAIGHTEST).max(self.limb.base.distance(self.limb.tip));
        let height = (reach * reach - offset.truncate().length_squared()).max(0.0).sqrt();
        let grounded = ((0.25 * length - self.pivot.z) / (0.15 * length)).clamp(0.0, 1.0);
        (offset.z - height) * grounded
    }
}
