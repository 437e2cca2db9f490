//! Whole cases.

use super::Draw;
use super::case::{Additive, Base, Case, ClipSpec, Constraint, Fallback, Layer, Source, Write};
use super::clips::{self, FRAME, Style};
use super::rigs::{self, Scales};
use super::setting::{Inputs, Number, Rotation, Vector};
use crate::reference::keys::{SECOND, ticks};
use crate::reference::math::{Placement, component};
use fastrand::Rng;
use poseplan::Skeleton;
use std::collections::{BTreeMap, BTreeSet};

/// In centimetres. Small, so that the comparison is tight, yet within reach of 16-bit keys.
const TOLERANCE: f64 = 0.005;

impl Case {
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (most_bones, scales) = (rng.pick(&[4, 18, 34, 70]), Scales::random(rng));
        let (bones, rest_scales) = (rng.usize(1..=most_bones), rng.pick(&[scales, Scales::Unit]));
        let skeleton = rigs::skeleton(rng, bones, rest_scales);
        let tolerance = rng.pick(&[0.0, TOLERANCE, TOLERANCE]);
        let mut case = Self {
            skeleton,
            defaults: Inputs::random(rng),
            clips: Vec::new(),
            masks: Vec::new(),
            layers: Vec::new(),
            constraints: Vec::new(),
            fallback: Fallback {
                hold: ticks(rng.pick(&[0.0, 0.1, 0.25])),
                fade: ticks(rng.pick(&[0.0, 0.2, 0.5])),
                then: None,
            },
            max_events: rng.pick(&[2, 32, 256]),
            cues: Vec::new(),
        };
        for is_additive in [false, true, false, rng.bool(), rng.bool()] {
            case.clips.push(case.random_clip(rng, is_additive, scales, tolerance));
        }
        case.fallback.then = rng.maybe(0.5, |rng| case.random_clip_for(rng, false));
        case.masks = (0..rng.usize(..4)).map(|_| case.random_mask(rng)).collect();
        case.layers = (0..rng.usize(1..8)).map(|_| case.random_layer(rng)).collect();
        case.constraints = (0..rng.usize(..4))
            .map(|_| (Number::weight(rng), constraint(rng, &case.skeleton, scales)))
            .collect();
        case.cues = super::cues::cues(rng, &case);
        case
    }

    pub fn random_clip(&self, rng: &mut Rng, is_additive: bool, scales: Scales, tolerance: f64) -> ClipSpec {
        let style = rng.pick(&[Style::Baked, Style::Baked, Style::Baked, Style::Sparse, Style::Stepped]);
        let source = clips::clip(rng, &self.skeleton, style, scales);
        let duration = source.duration.0;
        let event = |_| match rng.usize(..4) {
            0 => rng.pick(&[0, duration]),
            _ => rng.i64(0..=duration / (SECOND / 40)) * (SECOND / 40),
        };
        let events: BTreeSet<i64> = (0..3).map(event).collect();
        let additive = is_additive.then(|| {
            let clip = rng.usize(..self.clips.len());
            let time = rng.i64(0..=self.clips[clip].duration() / FRAME) * FRAME;
            Additive {
                is_mesh: rng.bool(),
                base: rng.pick(&[Base::FirstFrame, Base::Reference, Base::Frame { clip, time }]),
            }
        });
        // The tolerance is in component space, so it says little about local keys under a flattened parent.
        let tolerance = if style == Style::Baked || scales <= Scales::NonUniform { tolerance } else { 0.0 };
        ClipSpec {
            source,
            looping: rng.chance(0.6),
            events: events.into_iter().collect(),
            additive,
            tolerance,
        }
    }

    pub(super) fn random_clip_for(&self, rng: &mut Rng, is_additive: bool) -> usize {
        let fits = |clip: &usize| self.clips[*clip].additive.is_some() == is_additive;
        rng.pick(&(0..self.clips.len()).filter(fits).collect::<Vec<_>>())
    }

    pub fn random_mask_use(&self, rng: &mut Rng) -> Option<usize> {
        (!self.masks.is_empty() && rng.bool()).then(|| rng.usize(..self.masks.len()))
    }

    pub(super) fn random_start(&self, rng: &mut Rng, clip: usize) -> Option<f32> {
        rng.maybe(0.3, |rng| rng.i64(0..=self.clips[clip].duration() / FRAME) as f32 / 8.0)
    }

    pub fn random_mask(&self, rng: &mut Rng) -> BTreeMap<String, f32> {
        let bones = self.skeleton.bones().len();
        let mut names: Vec<String> =
            (0..rng.usize(..5)).map(|_| format!("b{}", rng.usize(..bones))).collect();
        names.extend(rng.maybe(0.3, |_| "b0".into()));
        let curves = self.clips.iter().flat_map(|clip| &clip.source.curves);
        names.extend(curves.filter(|_| rng.chance(0.1)).map(|curve| curve.name.clone()));
        names.into_iter().map(|name| (name, rng.pick(&[0.0, 0.3, 0.5, 0.7, 1.0, 1.0, 1.0]))).collect()
    }

    fn random_layer(&self, rng: &mut Rng) -> Layer {
        let is_additive = rng.chance(0.25);
        let clip = self.random_clip_for(rng, is_additive);
        let source = match rng.chance(0.3) {
            true => Source::Tracks(rng.usize(1..5)),
            false => Source::Clip { clip, rate: Number::leaf(rng), start: self.random_start(rng, clip) },
        };
        let (priority, weight, mask) = (rng.i32(-1..2), Number::weight(rng), self.random_mask_use(rng));
        Layer { is_additive, priority, weight, mask, has_events: rng.chance(0.9), source }
    }
}

pub fn constraint(rng: &mut Rng, skeleton: &Skeleton, scales: Scales) -> Constraint {
    let bone = skeleton.indices().nth(rng.usize(..skeleton.bones().len())).unwrap();
    if let Some(top) = skeleton.lineage(bone).nth(2).filter(|_| rng.chance(0.6)) {
        // In double precision, which is the same on every processor.
        let rest: Vec<Placement> = skeleton.rest_pose().into_iter().map(Placement::from).collect();
        let centre = component(skeleton, &rest, Some(top.get())).translation.as_vec3();
        let pole = rng.maybe(0.6, |rng| Vector::constant(centre + rng.vector(20.0)));
        return Constraint::Ik { tip: bone.get(), target: Vector::near(rng, centre), pole };
    }
    let (parts, scales) = (rng.u8(1..8), rng.pick(&[scales, scales, Scales::NonUniform]));
    let axis_angle = Rotation::AxisAngle(Vector::constant(rng.vector(2.0)), rng.f32() * 720.0 - 360.0);
    Constraint::Write(Write {
        bone: bone.get(),
        is_component: rng.bool(),
        is_added: rng.bool(),
        translation: (parts & 1 > 0).then(|| Vector::near(rng, Default::default())),
        rotation: (parts & 2 > 0).then(|| if rng.bool() { Rotation::Param } else { axis_angle }),
        scale: (parts & 4 > 0).then(|| Vector::constant(scales.draw(rng))),
    })
}
