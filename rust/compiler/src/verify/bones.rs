//! Cooked poses, from the runtime's sampler, beside the source's. It shares no code with the compressor's gauge.

use super::times;
use crate::cook::{BoundClip, Recipe};
use poseplan::contract::RootPolicy;
use poseplan::def::{BoneKeys, ClipDef, ClipHeader, ClipKeys};
use poseplan::glam::Vec3;
use poseplan::keys::{BoneChannels, Channel};
use poseplan::{BoneIndex, LoadError, Probe, Skeleton, Ticks, Transform};

/// The radius of the skin around a joint, in centimetres.
const SHELL: f32 = 3.0;

/// Points on the shell, with their opposites: the middles of a cube's faces, and its corners.
const DIRECTIONS: [Vec3; 7] = {
    const C: f32 = 0.577_350_26;
    [
        Vec3::X,
        Vec3::Y,
        Vec3::Z,
        Vec3::new(C, C, C),
        Vec3::new(-C, C, C),
        Vec3::new(C, -C, C),
        Vec3::new(C, C, -C),
    ]
};

/// What `f32` loses down a chain of bones, as a share of the pose's distance from the origin. Even exact keys stray so.
const ROUNDING: f32 = 1e-5;

pub(super) struct Found {
    pub poses: usize,
    pub error: f32,
    pub faults: Vec<String>,
}

pub(super) fn compare(cooked: &ClipDef, source: &BoundClip, recipe: &Recipe) -> Result<Found, LoadError> {
    let (whole, (kept, posed)) = (&recipe.contract.skeleton, recipe.posed());
    let base = source.base.as_ref().map(|base| still(kept.iter().map(|bone| &base.bones[bone.get()])));
    let mut probe = Probe::new(&posed, cooked.clone(), base)?;
    let radii: Vec<f32> = whole.to_component(whole.rest_pose()).iter().map(shell_radius).collect();

    let exact_keys = if let BoneKeys::Exact { bones, .. } = &cooked.keys.bones { &bones[..] } else { &[] };
    let channels = source.clip.bones.iter().chain(exact_keys).flat_map(BoneChannels::times);
    let times = times::dense(channels, source.clip.duration);
    let (mut error, mut worst) = (0.0f32, None::<(f32, BoneIndex, Ticks)>);
    for &time in &times {
        let wanted = whole.to_component(local_pose(source, whole, time));
        let allowed = source.tolerance.max(rounding(&wanted));
        for (&bone, found) in kept.iter().zip(&probe.component_pose(time)) {
            let distance = distance(found, &wanted[bone.get()], radii[bone.get()]);
            error = error.max(distance);
            if distance > allowed && worst.is_none_or(|(furthest, ..)| distance > furthest) {
                worst = Some((distance, bone, time));
            }
        }
    }
    let strayed = worst.map(|(distance, bone, time)| {
        let (bone, time, tolerance) = (whole.label(bone), time.seconds(), source.tolerance);
        format!("bone `{bone}` is {distance:.4} cm from the source at {time:.4} s, and the tolerance is {tolerance} cm")
    });
    let faults = strayed.into_iter().chain(root_motion_fault(cooked, source, whole)).collect();
    Ok(Found { poses: times.len(), error, faults })
}

/// What the source says should play. An additive clip is judged on top of its own base.
fn local_pose(source: &BoundClip, skeleton: &Skeleton, time: Ticks) -> Vec<Transform> {
    let mut pose = source.clip.local_pose(skeleton, time);
    if source.root != RootPolicy::Animated {
        let first = source.clip.bones[0].sample(Ticks::ZERO, &skeleton.bone(BoneIndex::ROOT).rest);
        pose[0] = Transform { scale: pose[0].scale, ..first };
    }
    for (bone, base) in pose.iter_mut().zip(source.base.iter().flat_map(|base| &base.bones)) {
        // Nothing can be added to a scale of 0.
        bone.scale = base.scale * bone.additive_delta(base).scale;
    }
    pose
}

fn root_motion_fault(cooked: &ClipDef, source: &BoundClip, skeleton: &Skeleton) -> Option<String> {
    let own = (source.root == RootPolicy::RootMotion).then(|| &source.clip.bones[0]);
    let (track, wanted) = match (&cooked.keys.root_track, source.extracted.as_ref().or(own)) {
        (Some(track), Some(wanted)) => (track, wanted),
        (None, None) => return None,
        (Some(_), None) => return Some("it has root motion, and the source has none".into()),
        (None, Some(_)) => return Some("its root motion is missing".into()),
    };
    let rest = &skeleton.bone(BoneIndex::ROOT).rest;
    times::around(track.times().chain(wanted.times()), source.clip.duration).into_iter().find_map(|time| {
        let [found, wanted] =
            [track, wanted].map(|keys| Transform { scale: Vec3::ONE, ..keys.sample(time, rest) });
        let distance = distance(&found, &wanted, SHELL);
        (distance > rounding(&[wanted])).then(|| {
            format!("its root motion is {distance:.4} cm from the source at {:.4} s", time.seconds())
        })
    })
}

/// In the bone's own units.
fn shell_radius(rest: &Transform) -> f32 {
    let size = rest.scale.abs().max_element();
    if size > 1e-6 { SHELL / size } else { SHELL }
}

fn rounding(pose: &[Transform]) -> f32 {
    ROUNDING * (SHELL + pose.iter().map(|bone| bone.translation.length()).fold(0.0, f32::max))
}

/// How far apart `a` and `b` put the worst point of the shell. What is not a number is infinitely far.
fn distance(a: &Transform, b: &Transform, radius: f32) -> f32 {
    let apart = a.to_matrix() - b.to_matrix();
    let joint = apart.w_axis.truncate();
    let offsets = DIRECTIONS.iter().map(|direction| apart.transform_vector3(*direction * radius));
    let squares =
        offsets.map(|offset| (joint + offset).length_squared().max((joint - offset).length_squared()));
    if apart.is_finite() { squares.fold(0.0, f32::max).sqrt() } else { f32::INFINITY }
}

/// A clip that holds `pose`.
fn still<'a>(pose: impl Iterator<Item = &'a Transform>) -> ClipDef {
    let hold = |bone: &Transform| BoneChannels {
        translation: Channel::constant(bone.translation).ok(),
        rotation: Channel::constant(bone.rotation).ok(),
        scale: Channel::constant(bone.scale).ok(),
    };
    let bones = BoneKeys::Exact { bones: pose.map(hold).collect(), base: None };
    ClipDef {
        header: ClipHeader::new("base".into(), Ticks::ZERO),
        keys: ClipKeys { bones, curves: Vec::new(), root_track: None },
    }
}
