//! Recognises a person in a skeleton, and gives it a body.
//!
//! Only the head, hands and feet are found by name; the hierarchy gives the rest, however many bones a limb has.
//! Lengths are centimetres on a person of 180 cm, and are scaled to the rig.

use super::figure::{Anchor, Part};
use super::is_in_range;
use poseplan::glam::{Mat3, Vec3, vec3};
use poseplan::{BoneIndex, Skeleton, Transform};

const ANKLE_TO_HEAD: f32 = 154.5;
/// `(distance from the ankle, radius)`.
const LEG: [(f32, f32); 5] = [(0.0, 3.5), (22.0, 5.3), (42.0, 5.2), (64.0, 7.5), (86.0, 8.4)];
/// `(distance from the wrist, radius)`.
const ARM: [(f32, f32); 6] = [(0.0, 2.4), (14.0, 3.6), (27.0, 3.7), (41.0, 4.6), (56.0, 5.4), (72.0, 5.6)];
/// `(share of the way from the hips to the neck, value)`: half the trunk's depth, and how much wider it is.
const TRUNK_RADIUS: [(f32, f32); 5] = [(0.0, 10.2), (0.3, 9.2), (0.55, 10.8), (0.8, 10.4), (1.0, 5.6)];
const TRUNK_WIDENING: [(f32, f32); 5] = [(0.0, 5.5), (0.3, 4.0), (0.55, 4.8), (0.8, 6.5), (1.0, 0.0)];
/// The trunk is this many columns of capsules, side by side.
const TRUNK_COLUMNS: usize = 13;
/// A skeleton with a longer line of bones is no person, and would be slow to draw as one.
const DEEPEST_CHAIN: usize = 64;

pub struct Humanoid<'a> {
    skeleton: &'a Skeleton,
    /// In component space.
    rest: Vec<Transform>,
    /// From `(sideways, forward, up)` on the standard person to component space.
    frame: Mat3,
    /// The rig's size against the standard person's.
    scale: f32,
    /// The drawn poses' size against the rest pose's, for clips that scale the whole body.
    growth: f32,
    hips: BoneIndex,
    chest: BoneIndex,
    head: BoneIndex,
    hands: [BoneIndex; 2],
    feet: [BoneIndex; 2],
}

impl<'a> Humanoid<'a> {
    /// The person whose rest pose stands upright, if there is one. `pose` gives its size.
    pub fn recognise(skeleton: &'a Skeleton, pose: &[Transform]) -> Option<Self> {
        let [head] = topmost(skeleton, "head")?;
        let (hands, feet) = (topmost(skeleton, "hand")?, topmost(skeleton, "foot")?);
        let chest = common_ancestor(skeleton, hands[0], hands[1])?;
        let hips = common_ancestor(skeleton, common_ancestor(skeleton, feet[0], feet[1])?, chest)?;
        let rest = skeleton.to_component(skeleton.rest_pose());
        let at = |bone: BoneIndex| rest[bone.get()].translation;
        let rise = at(head) - at(feet[0]).midpoint(at(feet[1]));
        let is_upright = rise.try_normalize()?.z > 0.9;
        let mut tips = hands.into_iter().chain(feet).chain([head]);
        let is_sound = rest.iter().all(|bone| is_in_range(bone.translation))
            && tips.all(|tip| skeleton.lineage(tip).count() <= DEEPEST_CHAIN);
        if !is_upright || !is_sound || common_ancestor(skeleton, head, chest) != Some(chest) {
            return None;
        }
        let toes = feet.iter().flat_map(|&foot| children(skeleton, foot).map(move |toe| at(toe) - at(foot)));
        let forward = toes.sum::<Vec3>().with_z(0.0).normalize_or(Vec3::Y);
        let back_length = |pose: &[Transform]| -> f32 {
            let links =
                skeleton.lineage(head).zip(skeleton.lineage(head).skip(1)).take_while(|link| link.0 != hips);
            links.map(|(a, b)| pose[a.get()].translation.distance(pose[b.get()].translation)).sum()
        };
        let growth = back_length(pose) / back_length(&rest);
        if !(1e-3..1e3).contains(&growth) {
            return None;
        }
        let scale = rise.z / ANKLE_TO_HEAD;
        let frame = Mat3::from_cols(forward.cross(Vec3::Z), forward, Vec3::Z) * scale;
        Some(Self { skeleton, rest, frame, scale, growth, hips, chest, head, hands, feet })
    }

    pub fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        self.add_trunk(&mut parts);
        self.add_head(&mut parts);
        for (hand, foot) in self.hands.into_iter().zip(self.feet) {
            self.add_limb(&mut parts, &self.chain(hand, self.chest), &ARM);
            self.add_limb(&mut parts, &self.chain(foot, self.hips), &LEG);
            self.add_foot(&mut parts, foot);
            self.add_girdle(&mut parts, hand, self.chest);
            self.add_girdle(&mut parts, foot, self.hips);
        }
        self.add_small_bones(&mut parts);
        parts
    }

    fn add_trunk(&self, parts: &mut Vec<Part>) {
        let neck = self.chain(self.head, self.chest);
        let mut spine = vec![self.hips];
        spine.extend(self.chain(self.chest, self.hips).iter().rev().chain(neck.last()));
        let length: f32 = spine.windows(2).map(|link| self.distance(link[0], link[1])).sum();
        for column in 0..TRUNK_COLUMNS {
            let across = column as f32 / (TRUNK_COLUMNS - 1) as f32 * 2.0 - 1.0;
            let anchor = |bone, share| {
                let radius = profile(&TRUNK_RADIUS, share) * (1.0 - 0.05 * across * across);
                self.anchor(bone, Vec3::X * across * profile(&TRUNK_WIDENING, share), radius)
            };
            let mut share = 0.0;
            for link in spine.windows(2) {
                let from = anchor(link[0], share);
                share += self.distance(link[0], link[1]) / length.max(1e-6);
                parts.push(Part::new(from, anchor(link[1], share)));
            }
        }
        self.add_limb(parts, &neck, &[(0.0, 4.8), (10.0, 5.6)]);
    }

    fn add_head(&self, parts: &mut Vec<Part>) {
        let ball = |x, y, z, radius| self.anchor(self.head, vec3(x, y, z), radius);
        parts.push(Part::new(ball(0.0, -0.5, 8.5, 8.3), ball(0.0, 2.5, 8.7, 8.3)));
        parts.push(Part::new(ball(0.0, 2.3, 8.3, 8.3), ball(0.0, 5.6, -0.8, 4.6)));
        // A visor shows where it looks.
        let visor =
            [(-5.4, 5.4), (-3.0, 8.2), (0.0, 9.0), (3.0, 8.2), (5.4, 5.4)].map(|(x, y)| ball(x, y, 7.0, 2.5));
        parts.extend(visor.windows(2).map(|pair| Part { is_dark: true, ..Part::new(pair[0], pair[1]) }));
    }

    /// `chain` runs from the limb's tip inward.
    fn add_limb(&self, parts: &mut Vec<Part>, chain: &[BoneIndex], radii: &[(f32, f32)]) {
        let mut near = 0.0;
        for link in chain.windows(2) {
            let far = near + self.distance(link[0], link[1]);
            let [outer, inner] = [(link[0], near), (link[1], far)]
                .map(|(bone, distance)| self.anchor(bone, Vec3::ZERO, profile(radii, distance)));
            let middle_radius = Some(profile(radii, near.midpoint(far)) * self.scale * self.growth);
            parts.push(Part { middle_radius, ..Part::new(inner, outer) });
            near = far;
        }
    }

    /// Joins a limb that starts outside the trunk, as on a stocky rig with no collarbones.
    fn add_girdle(&self, parts: &mut Vec<Part>, tip: BoneIndex, base: BoneIndex) {
        const HALF_TRUNK_WIDTH: f32 = 16.0;
        let Some(&top) = self.chain(tip, base).last() else { return };
        let offset = self.offset(base, top);
        if offset.x.abs() > HALF_TRUNK_WIDTH {
            parts.push(Part::new(
                self.anchor(base, offset.with_x(0.0), 9.0),
                self.anchor(top, Vec3::ZERO, 5.6),
            ));
        }
    }

    fn add_foot(&self, parts: &mut Vec<Part>, foot: BoneIndex) {
        let toe = children(self.skeleton, foot).next();
        let to_toe = toe.map_or(vec3(0.0, 14.0, -6.0), |toe| self.offset(foot, toe));
        let ahead = to_toe.with_z(0.0).normalize_or(Vec3::Y);
        let ankle = self.anchor(foot, Vec3::ZERO, 3.6);
        let heel = self.anchor(foot, ahead * -2.8 + Vec3::Z * (to_toe.z + 1.0), 3.5);
        parts.push(Part::new(ankle, heel));
        for side in [-1.5, 0.0, 1.5].map(|width| ahead.cross(Vec3::Z) * width) {
            let ball = self.anchor(foot, to_toe + side, 2.6);
            parts.extend([Part::new(ankle, ball), Part::new(heel, ball)]);
            if let Some(toe) = toe {
                let tip = self.anchor(toe, side * 0.7 + ahead * 4.8 - Vec3::Z * 0.5, 2.0);
                parts.push(Part::new(self.anchor(toe, side, 2.6), tip));
            }
        }
    }

    /// Fingers, and thin rods for whatever else hangs on the body. Bones outside it, such as the root and IK
    /// helpers, are not drawn, and neither are those inside the head and feet.
    fn add_small_bones(&self, parts: &mut Vec<Part>) {
        let mut is_shown = vec![false; self.rest.len()];
        for bone in self.skeleton.indices() {
            let parent = self.skeleton.bone(bone).parent.filter(|parent| is_shown[parent.get()]);
            is_shown[bone.get()] =
                (bone == self.hips || parent.is_some()) && bone != self.head && !self.feet.contains(&bone);
            let Some(parent) = parent else { continue };
            let radius = if self.hands.contains(&parent) { 2.2 } else { 1.15 };
            let joint = self.anchor(bone, Vec3::ZERO, 1.1);
            parts.push(Part::new(self.anchor(parent, Vec3::ZERO, radius), joint));
        }
        for hand in self.hands {
            let Some(forearm) = self.skeleton.bone(hand).parent else { continue };
            // A hand without fingers is a mitten.
            let reach = if children(self.skeleton, hand).count() < 3 { 11.0 } else { 4.0 };
            let palm = self.anchor(hand, self.offset(forearm, hand).normalize_or_zero() * reach, 2.7);
            parts.push(Part::new(self.anchor(hand, Vec3::ZERO, 2.45), palm));
        }
    }

    /// A ball on `bone`, placed as on the standard person in the rest pose.
    fn anchor(&self, bone: BoneIndex, offset: Vec3, radius: f32) -> Anchor {
        let offset = self.rest[bone.get()].rotation.inverse() * (self.frame * offset * self.growth);
        Anchor { bone, offset, radius: radius * self.scale * self.growth }
    }

    fn offset(&self, from: BoneIndex, to: BoneIndex) -> Vec3 {
        let offset = self.rest[to.get()].translation - self.rest[from.get()].translation;
        self.frame.transpose() * offset / self.scale / self.scale
    }

    fn distance(&self, from: BoneIndex, to: BoneIndex) -> f32 {
        self.offset(from, to).length()
    }

    /// From `tip` up to, but without, `base`.
    fn chain(&self, tip: BoneIndex, base: BoneIndex) -> Vec<BoneIndex> {
        self.skeleton.lineage(tip).take_while(|&bone| bone != base).collect()
    }
}

/// The bones with `word` in their names that are not under another such bone, if there are exactly `N`.
fn topmost<const N: usize>(skeleton: &Skeleton, word: &str) -> Option<[BoneIndex; N]> {
    let mut is_claimed = vec![false; skeleton.bones().len()];
    let mut found = Vec::new();
    for (index, bone) in skeleton.indices().zip(skeleton.bones()) {
        let name = bone.name.to_lowercase();
        let is_helper = |part: &str| ["ik", "control"].contains(&part);
        let is_match = name.contains(word)
            && !bone.name.contains("IK")
            && !name.split(|c: char| !c.is_alphabetic()).any(is_helper);
        let is_under_match = bone.parent.is_some_and(|parent| is_claimed[parent.get()]);
        is_claimed[index.get()] = is_match || is_under_match;
        if is_match && !is_under_match {
            found.push(index);
        }
    }
    found.try_into().ok()
}

fn children(skeleton: &Skeleton, parent: BoneIndex) -> impl Iterator<Item = BoneIndex> {
    skeleton.indices().filter(move |&bone| skeleton.bone(bone).parent == Some(parent))
}

fn common_ancestor(skeleton: &Skeleton, mut a: BoneIndex, mut b: BoneIndex) -> Option<BoneIndex> {
    while a != b {
        (a, b) = (a.min(b), skeleton.bone(a.max(b)).parent?);
    }
    Some(a)
}

/// Straight lines through `(position, value)` keys, level beyond the ends.
fn profile(keys: &[(f32, f32)], at: f32) -> f32 {
    let next = keys.partition_point(|key| key.0 <= at).clamp(1, keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    from + (to - from) * ((at - start) / (end - start)).clamp(0.0, 1.0)
}
