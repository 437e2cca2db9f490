//! Which of a rig's bones the stock plan's names stand for.

use crate::retarget::Anatomy;
use poseplan::{BoneIndex, Skeleton};

pub(super) fn hips(skeleton: &Skeleton) -> Option<BoneIndex> {
    Anatomy::find(skeleton).map(|anatomy| anatomy.body.hips)
}

/// Each name, with its bone if one was found. A short spine gives one bone several names.
pub(super) fn aliases(skeleton: &Skeleton) -> [(&'static str, Option<BoneIndex>); 13] {
    let anatomy = Anatomy::find(skeleton);
    let (anatomy, body) = (anatomy.as_ref(), anatomy.as_ref().map(|anatomy| &anatomy.body));
    let spine = |third: usize| {
        // One that carries the legs would turn them too.
        let carries_legs = |bone: &&BoneIndex| {
            body.is_some_and(|it| skeleton.lineage(it.legs[0].upper).any(|it| it == **bone))
        };
        let spine: Vec<BoneIndex> = anatomy?.spine.iter().skip_while(carries_legs).copied().collect();
        spine.get((spine.len().checked_sub(1)? * third).div_ceil(2)).copied()
    };
    let head = body.and_then(|body| body.head);
    let leg = |side: usize| body.map(|body| body.legs[side]);
    let hand = |side: usize| Some(body?.arms[side]?.end);
    [
        ("root", Some(BoneIndex::ROOT)),
        ("pelvis", body.map(|body| body.hips)),
        ("spine_01", spine(0)),
        ("spine_02", spine(1)),
        ("spine_03", spine(2)),
        ("neck_01", anatomy.and_then(|anatomy| anatomy.neck.first().copied()).or(head)),
        ("head", head),
        ("thigh_l", leg(0).map(|leg| leg.upper)),
        ("thigh_r", leg(1).map(|leg| leg.upper)),
        ("foot_l", leg(0).map(|leg| leg.end)),
        ("foot_r", leg(1).map(|leg| leg.end)),
        ("hand_l", hand(0)),
        ("hand_r", hand(1)),
    ]
}
