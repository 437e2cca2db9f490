//! Finds a person in a skeleton. Names give the limbs and head, and the hierarchy gives the rest.

use super::names::Name;
use crate::retarget::body::{Body, Limb, children, is_under};
use poseplan::{BoneIndex, Skeleton};

const HIPS: &[&str] = &["hips", "hip", "pelvis"];
const THIGH: &[&str] = &["thigh", "upleg", "upperleg", "femur", "hip"];
const SHIN: &[&str] = &["calf", "shin", "leg", "lowerleg", "lowleg", "tibia", "knee"];
const FOOT: &[&str] = &["foot", "ankle"];
const TOE: &[&str] = &["toe", "toes", "toebase", "ball"];
const COLLAR: &[&str] = &["clavicle", "shoulder", "collar"];
const UPPER_ARM: &[&str] = &["upperarm", "arm", "uparm", "humerus"];
const FOREARM: &[&str] = &["lowerarm", "forearm", "lowarm", "radius", "elbow"];
const HAND: &[&str] = &["hand", "wrist"];
const FINGERS: [&str; 5] = ["thumb", "index", "middle", "ring", "pinky"];
/// Rigify numbers its spine on through the neck, and this is the head.
const RIGIFY_HEAD: u32 = 6;

pub struct Anatomy<'a> {
    pub skeleton: &'a Skeleton,
    pub names: Vec<Name>,
    pub body: Body,
    /// From above the hips to the chest.
    pub spine: Vec<BoneIndex>,
    pub neck: Vec<BoneIndex>,
}

impl<'a> Anatomy<'a> {
    /// `None` unless it has two legs on common hips.
    pub fn find(skeleton: &'a Skeleton) -> Option<Self> {
        let names: Vec<Name> = skeleton.bones().iter().map(|bone| Name::new(&bone.name)).collect();
        let named = |side, stems: &'static [&'static str]| {
            let names = &names;
            skeleton.indices().filter(move |bone| names[bone.get()].is(side, stems))
        };
        let limb = |side, [upper, lower, end]: [&'static [&'static str]; 3]| {
            // The topmost of each name, as a bone may be cut into numbered pieces.
            named(Some(side), end).find_map(|end| {
                let above =
                    |bone, stems| named(Some(side), stems).find(|&above| is_under(skeleton, bone, above));
                let lower = above(end, lower)?;
                Some(Limb { upper: above(lower, upper)?, lower, end, toe: None })
            })
        };
        let leg = |side| {
            let leg = limb(side, [THIGH, SHIN, FOOT])?;
            let toe = named(Some(side), TOE).find(|&toe| is_under(skeleton, toe, leg.end));
            let only_child = <[_; 1]>::try_from(children(skeleton, leg.end).collect::<Vec<_>>()).ok();
            Some(Limb { toe: toe.or(only_child.map(|[child]| child)), ..leg })
        };
        let legs = [leg(0)?, leg(1)?];
        let fork = common_ancestor(skeleton, legs[0].upper, legs[1].upper)?;
        let hips =
            skeleton.lineage(fork).filter(|bone| names[bone.get()].is(None, HIPS)).last().unwrap_or(fork);
        let is_on_body = |bone: &BoneIndex| is_under(skeleton, *bone, hips);
        let arms =
            [0, 1].map(|side| limb(side, [UPPER_ARM, FOREARM, HAND]).filter(|arm| is_on_body(&arm.upper)));
        let numbered_head =
            named(None, &["spine"]).filter(|bone| names[bone.get()].number == Some(RIGIFY_HEAD));
        let head = named(None, &["head"]).chain(numbered_head).find(is_on_body);

        let chest =
            arms[0].zip(arms[1]).and_then(|(left, right)| common_ancestor(skeleton, left.upper, right.upper));
        let top = head.and_then(|head| skeleton.bone(head).parent).or(chest).unwrap_or(hips);
        let mut spine: Vec<BoneIndex> = skeleton.lineage(top).take_while(|&bone| bone != hips).collect();
        spine.reverse();
        let is_neck = |&bone: &BoneIndex| {
            names[bone.get()].stem.contains("neck")
                || chest.is_some_and(|chest| is_under(skeleton, bone, chest))
        };
        let neck = spine.split_off(spine.iter().position(is_neck).unwrap_or(spine.len()));
        Some(Self { skeleton, body: Body { hips, head, legs, arms }, spine, neck, names })
    }

    pub fn root(&self) -> Option<BoneIndex> {
        self.skeleton.lineage(self.body.hips).skip(1).find(|bone| self.names[bone.get()].is(None, &["root"]))
    }

    pub fn collar(&self, side: usize) -> Option<BoneIndex> {
        let mut above = self.skeleton.lineage(self.body.arms[side]?.upper);
        above.find(|bone| self.names[bone.get()].is(Some(side), COLLAR))
    }

    /// Each finger's joints from the knuckle out. A lone joint stands for the whole hand in a capture, and is left out.
    pub fn fingers(&self, side: usize) -> [Vec<BoneIndex>; 5] {
        FINGERS.map(|finger| {
            let stems = [finger.to_owned(), format!("hand{finger}"), format!("{finger}finger")];
            let is_joint = |bone: &BoneIndex| {
                self.names[bone.get()].is(Some(side), &stems.each_ref().map(String::as_str))
                    && self.body.arms[side].is_some_and(|arm| is_under(self.skeleton, *bone, arm.end))
            };
            let joints: Vec<BoneIndex> = self.skeleton.indices().filter(is_joint).collect();
            if joints.len() > 1 { joints } else { Vec::new() }
        })
    }
}

fn common_ancestor(skeleton: &Skeleton, a: BoneIndex, b: BoneIndex) -> Option<BoneIndex> {
    skeleton.lineage(a).find(|&above| is_under(skeleton, b, above))
}
