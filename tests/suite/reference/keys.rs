//! Source keys, sampled as glTF defines it.

use super::math::{Placement, nearer_sign};
use poseplan::Skeleton;
use poseplan::glam::{DQuat, DVec4, Quat, Vec3};
use poseplan::keys::{Channel, Interpolation, KeyValue};
use poseplan_compiler::SourceClip;

pub const SECOND: i64 = 705_600_000;

pub fn seconds(ticks: i64) -> f64 {
    ticks as f64 / SECOND as f64
}

pub fn ticks(seconds: f64) -> i64 {
    (seconds * SECOND as f64).round() as i64
}

fn sample<T: KeyValue>(
    channel: &Channel<T>,
    time: i64,
    widen: fn(T) -> DVec4,
    line: fn(DVec4, DVec4, f64) -> DVec4,
) -> DVec4 {
    let (times, stored) = (channel.times(), |at: usize| widen(channel.values()[at]));
    let value = |key| stored(if channel.interpolation() == Interpolation::Cubic { 3 * key + 1 } else { key });
    let next = times.partition_point(|key| key.0 <= time);
    if next == 0 || next == times.len() {
        return value(next.saturating_sub(1));
    }
    let span = (times[next].0 - times[next - 1].0) as f64;
    let (from, to, t) = (value(next - 1), value(next), (time - times[next - 1].0) as f64 / span);
    match channel.interpolation() {
        Interpolation::Step => from,
        Interpolation::Linear => line(from, to, t),
        Interpolation::Cubic => {
            let third = span / SECOND as f64 / 3.0;
            bezier(&[from, from + stored(3 * next - 1) * third, to - stored(3 * next) * third, to], t)
        }
    }
}

fn bezier(points: &[DVec4], t: f64) -> DVec4 {
    match points {
        [point] => *point,
        _ => bezier(&points[..points.len() - 1], t).lerp(bezier(&points[1..], t), t),
    }
}

fn slerp(from: DVec4, to: DVec4, share: f64) -> DVec4 {
    let (from, to) = (DQuat::from_vec4(from).normalize(), DQuat::from_vec4(to).normalize());
    let turn = nearer_sign(to, from) * from.conjugate();
    let angle = 2.0 * turn.xyz().length().atan2(turn.w);
    (DQuat::from_scaled_axis(turn.xyz().normalize_or_zero() * angle * share) * from).into()
}

pub fn local(skeleton: &Skeleton, clip: &SourceClip, bone: usize, time: i64) -> Placement {
    let (keys, rest) = (&clip.bones[bone], Placement::from(skeleton.bones()[bone].rest));
    let vector =
        |keys: &Channel<Vec3>| sample(keys, time, |key| key.as_dvec3().extend(0.0), DVec4::lerp).truncate();
    let rotation =
        |keys: &Channel<Quat>| DQuat::from_vec4(sample(keys, time, |key| key.as_dquat().into(), slerp));
    Placement {
        translation: keys.translation.as_ref().map_or(rest.translation, vector),
        rotation: keys.rotation.as_ref().map_or(rest.rotation, rotation).normalize(),
        scale: keys.scale.as_ref().map_or(rest.scale, vector),
    }
}

pub fn curve(clip: &SourceClip, name: &str, time: i64) -> Option<f64> {
    let curve = clip.curves.iter().find(|curve| curve.name == name)?;
    Some(sample(&curve.keys, time, |key| DVec4::splat(key.into()), DVec4::lerp).x)
}
