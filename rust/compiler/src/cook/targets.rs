//! What a target keeps: which bones, at what tolerance.

use poseplan::def::{ConstraintDef, ConstraintKind};
use poseplan::{BoneIndex, Skeleton, Target};

const LITE_LOOSENESS: f32 = 5.0;

/// What riggers call fingers, and the bones that only mark where a chain ends.
const EXTREMITIES: &[&str] = &[
    "finger", "fingers", "thumb", "index", "middle", "ring", "pinky", "little", "end", "nub", "leaf", "tip",
];

/// The longest chain below an extremity, as a share of the skeleton's longest. It spares a `spine_middle`.
const EXTREMITY_SHARE: f32 = 0.2;

/// One target, with what the plan's `[targets]` say.
pub(crate) struct TargetSettings {
    pub target: Target,
    /// The tops of the subtrees that `lite` drops. `None` is the small extremities.
    pub lite_drop: Option<Vec<BoneIndex>>,
    pub lite_tolerance: Option<f32>,
    pub server_bones: Vec<BoneIndex>,
}

impl TargetSettings {
    pub fn new(target: Target) -> Self {
        Self { target, lite_drop: None, lite_tolerance: None, server_bones: Vec::new() }
    }

    /// The tolerance of a clip that has `client_tolerance` in the `client` target.
    pub fn tolerance(&self, client_tolerance: f32) -> f32 {
        match self.target {
            Target::Editor => 0.0,
            Target::Lite => self.lite_tolerance.unwrap_or(client_tolerance * LITE_LOOSENESS),
            _ => client_tolerance,
        }
    }

    /// `None` is every bone. A kept bone brings all that its pose depends on. `reads` has each bone that
    /// a graph makes from another, with that other.
    pub fn kept_bones(
        &self,
        skeleton: &Skeleton,
        constraints: &[ConstraintDef],
        reads: &[(BoneIndex, BoneIndex)],
    ) -> Option<Vec<BoneIndex>> {
        let wanted = match self.target {
            Target::Lite => {
                outside(skeleton, &self.lite_drop.clone().unwrap_or_else(|| extremities(skeleton)))
            }
            Target::Server => self.server_bones.clone(),
            _ => return None,
        };
        let mut is_kept = vec![false; skeleton.bones().len()];
        let mut pending = [wanted, vec![BoneIndex::ROOT]].concat();
        while let Some(bone) = pending.pop() {
            if !std::mem::replace(&mut is_kept[bone.get()], true) {
                pending.extend(skeleton.bone(bone).parent);
                pending.extend(reads.iter().filter(|(made, _)| *made == bone).map(|(_, read)| *read));
                pending
                    .extend(constraints.iter().filter_map(|each| read_to_move(bone, &each.kind, skeleton)));
            }
        }
        is_kept.contains(&false).then(|| skeleton.indices().filter(|bone| is_kept[bone.get()]).collect())
    }
}

/// The bone below `bone` that a constraint must read in order to move it.
fn read_to_move(bone: BoneIndex, constraint: &ConstraintKind, skeleton: &Skeleton) -> Option<BoneIndex> {
    match constraint {
        ConstraintKind::TwoBoneIk { tip, .. } => {
            (skeleton.lineage(*tip).nth(2) == Some(bone)).then_some(*tip)
        }
        ConstraintKind::WriteBone(_) | ConstraintKind::Scripted { .. } | ConstraintKind::Trait(..) => None,
    }
}

/// The bones that are in none of the subtrees under `tops`.
fn outside(skeleton: &Skeleton, tops: &[BoneIndex]) -> Vec<BoneIndex> {
    let mut is_dropped = vec![false; skeleton.bones().len()];
    tops.iter().for_each(|top| is_dropped[top.get()] = true);
    for bone in skeleton.indices() {
        is_dropped[bone.get()] |= skeleton.bone(bone).parent.is_some_and(|parent| is_dropped[parent.get()]);
    }
    skeleton.indices().filter(|bone| !is_dropped[bone.get()]).collect()
}

/// Size alone cannot tell a head from a fingertip, so names decide, and size only vetoes.
fn extremities(skeleton: &Skeleton) -> Vec<BoneIndex> {
    let rest = skeleton.to_component(skeleton.rest_pose());
    let mut reach = vec![0.0f32; rest.len()];
    for bone in skeleton.indices().rev() {
        if let Some(parent) = skeleton.bone(bone).parent {
            let length = rest[bone.get()].translation.distance(rest[parent.get()].translation);
            reach[parent.get()] = reach[parent.get()].max(reach[bone.get()] + length);
        }
    }
    let longest = reach.iter().copied().fold(0.0, f32::max);
    let is_extremity = |bone: &BoneIndex| {
        reach[bone.get()] <= longest * EXTREMITY_SHARE
            && skeleton.bone(*bone).parent.is_some()
            && words(&skeleton.bone(*bone).name).iter().any(|word| EXTREMITIES.contains(&word.as_str()))
    };
    skeleton.indices().filter(is_extremity).collect()
}

/// In lower case: `LThumb1` is `l` and `thumb`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| letters.get(at));
        if letter.is_uppercase() && neighbours.any(|other| other.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn names_split_into_words_in_every_convention() {
        for (name, expected) in [
            ("LThumb1", "l thumb"),
            ("mixamorig:HeadTop_End", "mixamorig head top end"),
            ("DEF-f_index.01.L", "def f index l"),
            ("Bip01 R Toe0Nub", "bip r toe nub"),
            ("SPRING_bend", "spring bend"),
        ] {
            assert_eq!(words(name).join(" "), expected);
        }
    }
}
