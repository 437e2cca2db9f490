//! Root motion asked of a clip whose root goes nowhere.

use super::{degrees_between, sample_times};
use crate::{Code, Problem, SourceClip};
use poseplan::keys::BoneChannels;
use poseplan::{BoneIndex, Skeleton, Ticks};

/// From the first frame to the last: a share of the skeleton's size, and degrees.
const NET: (f32, f32) = (0.01, 2.0);
/// Out and back. The root of a clip that plays in place may sway by 3% of the size.
const EXCURSION: (f32, f32) = (0.1, 20.0);
/// Over the ground, for another bone to be the one that travels.
const TRAVEL_SHARE: f32 = 0.1;

/// `track` is the motion that `mover` gives.
pub(super) fn warning(
    skeleton: &Skeleton,
    clip: &SourceClip,
    (mover, track): (BoneIndex, &BoneChannels),
    size: f32,
) -> Option<Problem> {
    let root_at = |time| track.sample(time, &skeleton.bone(mover).rest);
    let start = root_at(Ticks::ZERO);
    let has_left = |time, (share, degrees): (f32, f32)| {
        let root = root_at(time);
        root.translation.distance(start.translation) > size * share
            || degrees_between(root.rotation, start.rotation) > degrees
    };
    if has_left(clip.duration, NET) || sample_times(clip).any(|time| has_left(time, EXCURSION)) {
        return None;
    }
    let root = skeleton.label(mover);
    let mut message = format!("`{}` has no root motion: `{root}` stays where it is", clip.name);
    if let Some((bone, distance)) = traveller(skeleton, clip, size) {
        message += &format!(", while `{}` travels {distance:.1} cm", skeleton.label(bone));
    }
    Some(Problem::warning(Code::NoRootMotion, message))
}

/// The first bone that travels by its own keys, and is not just swung by its parents.
fn traveller(skeleton: &Skeleton, clip: &SourceClip, size: f32) -> Option<(BoneIndex, f32)> {
    let (start, end) = (clip.local_pose(skeleton, Ticks::ZERO), clip.local_pose(skeleton, clip.duration));
    let mut slid = start.clone();
    slid.iter_mut().zip(end).for_each(|(bone, end)| bone.translation = end.translation);
    let (start, slid) = (skeleton.to_component(start), skeleton.to_component(slid));
    let travel =
        |bone: BoneIndex| (slid[bone.get()].translation - start[bone.get()].translation).truncate().length();
    skeleton.indices().map(|bone| (bone, travel(bone))).find(|&(_, distance)| distance > size * TRAVEL_SHARE)
}
