//! Sizes that look like a file exported in the wrong unit.

use super::lengths;
use crate::{Code, Problem, SourceClip};
use poseplan::{Skeleton, Ticks};

/// A person in metres read as centimetres is under 2 cm, and the reverse is over 100 m.
const LIKELY_CENTIMETRES: std::ops::Range<f32> = 4.0..5000.0;
/// Between centimetres and inches, millimetres, feet and metres; and between metres and inches or millimetres.
const UNIT_RATIOS: [f32; 6] = [2.54, 10.0, 30.48, 100.0, 39.37, 1000.0];
/// Room for two characters' proportions to differ as well.
const RATIO_SLACK: f32 = 0.12;

pub(super) fn of_skeleton(size: f32) -> Option<Problem> {
    let shown = if size < 100.0 { format!("{size:.2} cm") } else { format!("{:.1} m", size / 100.0) };
    (!LIKELY_CENTIMETRES.contains(&size))
        .then(|| Problem::warning(Code::SuspectUnitScale, format!("the skeleton measures {shown}")))
}

pub(super) fn of_clip(skeleton: &Skeleton, clip: &SourceClip) -> Option<Problem> {
    let rest = lengths(skeleton, skeleton.rest_pose());
    // Throughout, or it is a character that grows or shrinks on purpose.
    let [ratio, middle, end] = [Ticks::ZERO, Ticks(clip.duration.0 / 2), clip.duration]
        .map(|time| unit_ratio(clip, &rest, &lengths(skeleton, clip.local_pose(skeleton, time))));
    let ratio = ratio.filter(|_| ratio == middle && ratio == end)?;
    let (times, sense) = if ratio > 1.0 { (ratio, "longer") } else { (ratio.recip(), "shorter") };
    let times = (times * 100.0).round() / 100.0;
    let message = format!("the bones of `{}` are about {times} times {sense} than the skeleton's", clip.name);
    Some(Problem::warning(Code::SuspectUnitScale, message))
}

/// The ratio of units that most of the bones whose length the clip sets agree on.
fn unit_ratio(clip: &SourceClip, rest: &[f32], posed: &[f32]) -> Option<f32> {
    let is_near = |ratio: f32, wanted: f32| (ratio / wanted - 1.0).abs() < RATIO_SLACK;
    let measurable = || (0..rest.len()).filter(|&bone| rest[bone] > 1e-3);
    let ratios: Vec<f32> = measurable()
        .map(|bone| (bone, posed[bone] / rest[bone]))
        .filter(|&(bone, ratio)| clip.bones[bone].translation.is_some() || !is_near(ratio, 1.0))
        .map(|(_, ratio)| ratio)
        .collect();
    // A few props or controls may sit anywhere.
    let least = (ratios.len() * 3).div_ceil(4).max(measurable().count() / 4).max(2);
    let mut candidates = UNIT_RATIOS.into_iter().flat_map(|ratio| [ratio, ratio.recip()]);
    candidates.find(|&wanted| ratios.iter().filter(|&&ratio| is_near(ratio, wanted)).count() >= least)
}
