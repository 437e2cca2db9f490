//! Which of the source's bones drives each of the target's.

use super::anatomy::Anatomy;
use crate::retarget::body::{at, children, is_under};
use poseplan::BoneIndex;

/// For each of the target's bones.
pub fn source_of(from: &Anatomy<'_>, to: &Anatomy<'_>) -> Vec<Option<BoneIndex>> {
    let mut pairs = vec![(to.body.hips, from.body.hips)];
    pairs.extend(to.root().zip(from.root()));
    pairs.extend(to.body.head.zip(from.body.head));
    pairs.extend(chain([to, from], [&to.spine, &from.spine], true));
    pairs.extend(chain([to, from], [&to.neck, &from.neck], false));
    for side in 0..2 {
        pairs.extend(to.body.legs[side].bones().zip(from.body.legs[side].bones()));
        if let (Some(own), Some(other)) = (to.body.arms[side], from.body.arms[side]) {
            pairs.extend(own.bones().zip(other.bones()));
        }
        pairs.extend(to.collar(side).zip(from.collar(side)));
        for (own, other) in to.fingers(side).into_iter().zip(from.fingers(side)) {
            pairs.extend(own.into_iter().zip(other));
        }
    }
    let mut source_of = vec![None; to.names.len()];
    pairs.iter().for_each(|&(target, source)| source_of[target.get()] = Some(source));
    // Tails, twist bones and sockets, where both rigs have them under one name.
    for bone in to.skeleton.indices().filter(|&bone| is_under(to.skeleton, bone, to.body.hips)) {
        let parent = to.skeleton.bone(bone).parent.and_then(|parent| source_of[parent.get()]);
        let is_free_namesake = |other: &BoneIndex| {
            from.names[other.get()] == to.names[bone.get()] && !source_of.contains(&Some(*other))
        };
        let namesake = || children(from.skeleton, parent?).find(is_free_namesake);
        source_of[bone.get()] = source_of[bone.get()].or_else(namesake);
    }
    source_of
}

/// Chains of one count pair off. Otherwise a bone follows the one that covers the same stretch of the chain.
fn chain(
    rigs: [&Anatomy<'_>; 2],
    [own, other]: [&[BoneIndex]; 2],
    joins_ends: bool,
) -> Vec<(BoneIndex, BoneIndex)> {
    if own.len() == other.len() || other.is_empty() {
        return own.iter().copied().zip(other.iter().copied()).collect();
    }
    let (own_ends, other_ends) = (shares(rigs[0], own), shares(rigs[1], other));
    let driver = |(index, &bone): (usize, &BoneIndex)| {
        let middle = own_ends[index].midpoint(index.checked_sub(1).map_or(0.0, |before| own_ends[before]));
        // The chest carries the arms, so it follows the chest.
        let is_chest = joins_ends && index + 1 == own.len();
        let covering = other_ends.iter().position(|&end| end > middle).filter(|_| !is_chest);
        (bone, other[covering.unwrap_or(other.len() - 1)])
    };
    own.iter().enumerate().map(driver).collect()
}

/// How far along the chain each bone ends, from 0 to 1.
fn shares(rig: &Anatomy<'_>, chain: &[BoneIndex]) -> Vec<f32> {
    let rest = rig.skeleton.to_component(rig.skeleton.rest_pose());
    let column: Vec<BoneIndex> = rig.spine.iter().chain(&rig.neck).copied().chain(rig.body.head).collect();
    let length = |bone: BoneIndex| {
        let next = column.iter().skip_while(|&&other| other != bone).nth(1);
        next.map_or(0.0, |&next| at(&rest, next).distance(at(&rest, bone)))
    };
    let ends: Vec<f32> = (chain.iter())
        .scan(0.0, |total, &bone| {
            *total += length(bone);
            Some(*total)
        })
        .collect();
    let total = ends.last().map_or(0.0, |&total| total).max(f32::MIN_POSITIVE);
    ends.into_iter().map(|end| end / total).collect()
}
