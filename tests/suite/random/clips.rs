//! Source clips.

use super::rigs::Scales;
use super::{Draw, product};
use crate::reference::keys::SECOND;
use fastrand::Rng;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, Skeleton, Ticks};
use poseplan_compiler::{SourceClip, SourceCurve};

pub const CURVES: [&str; 3] = ["blink", "frown", "smile"];
/// Clips are a whole number of these long.
pub const FRAME: i64 = SECOND / 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// A linear key on every frame, as exporters bake them.
    Baked,
    /// Linear and cubic keys at any times.
    Sparse,
    /// Step keys too.
    Stepped,
}

struct Keyer<'a> {
    rng: &'a mut Rng,
    style: Style,
    frames: i64,
}

impl Keyer<'_> {
    /// `value` is told whether the channel is cubic.
    fn channel<T: KeyValue>(
        &mut self,
        mut value: impl FnMut(&mut Rng, bool) -> T,
        tangent: fn(&mut Rng) -> T,
    ) -> Channel<T> {
        let rng = &mut *self.rng;
        let kinds = [Interpolation::Linear, Interpolation::Cubic, Interpolation::Step];
        let interpolation = rng.pick(&kinds[..=self.style as usize]);
        let mut times: Vec<i64> = (0..=self.frames).map(|frame| frame * FRAME).collect();
        if self.style != Style::Baked {
            times.retain(|_| rng.bool());
            let nudge = rng.pick(&[0, FRAME / 2, FRAME / 3 + 17]);
            times.iter_mut().for_each(|time| *time = (*time - nudge).max(0));
        }
        if times.is_empty() || rng.chance(0.15) {
            times = vec![rng.i64(0..=self.frames) * FRAME];
        }
        let key = |_| match interpolation {
            Interpolation::Cubic => vec![tangent(rng), value(rng, true), tangent(rng)],
            _ => vec![value(rng, false)],
        };
        let values = times.iter().flat_map(key).collect();
        Channel::new(interpolation, times.into_iter().map(Ticks).collect(), values).unwrap()
    }
}

pub fn clip(rng: &mut Rng, skeleton: &Skeleton, style: Style, scales: Scales) -> SourceClip {
    let frames = rng.pick(&[0, 1, 2, 3, 4, 5, 8, 8]);
    let (moved, turned) = (rng.pick(&[0.0, 0.1, 0.9]), rng.pick(&[0.0, 0.3, 0.9, 1.0, 1.0]));
    let scaled = if scales == Scales::Unit { 0.0 } else { rng.pick(&[0.0, 0.2]) };
    let (spread, stride) = (rng.pick(&[0.5, 1.5, 6.0]), rng.pick(&[0.1, 0.4, 1.0]));
    let mut keyer = Keyer { rng, style, frames };
    let bone = |bone: &Bone| {
        let mut rotation = product(keyer.rng.turn(spread), bone.rest.rotation);
        let turn = |rng: &mut Rng, is_cubic: bool| {
            rotation = product(rng.turn(stride), rotation);
            if !is_cubic && rng.chance(0.3) { -rotation } else { rotation }
        };
        let spin = |rng: &mut Rng| Quat::from_vec4(rng.vector(0.5).extend(rng.f32() - 0.5));
        let shift = |rng: &mut Rng, _| bone.rest.translation + rng.vector(0.8);
        BoneChannels {
            translation: keyer.rng.chance(moved).then(|| keyer.channel(shift, |rng| rng.vector(2.0))),
            rotation: keyer.rng.chance(turned).then(|| keyer.channel(turn, spin)),
            scale: (keyer.rng.chance(scaled))
                .then(|| keyer.channel(|rng, _| scales.draw(rng), |rng| Vec3::splat(rng.f32() - 0.5))),
        }
    };
    let bones = skeleton.bones().iter().map(bone).collect();
    keyer.style = Style::Stepped;
    let curve = |name: &str| {
        let keys =
            keyer.rng.bool().then(|| keyer.channel(|rng, _| rng.f32() * 2.0 - 1.0, |rng| rng.f32()))?;
        Some(SourceCurve { name: name.into(), keys })
    };
    let curves = CURVES.into_iter().filter_map(curve).collect();
    SourceClip::new("take", Ticks(frames * FRAME), bones, curves)
}
