//! Bakes each take on whole frames.

use super::rig::Rig;
use crate::budget::{KeyBudget, check_count, check_seconds};
use crate::names::{CurveNames, or_numbered};
use crate::problems::{corrupt, within};
use crate::{ImportOptions, baked};
use poseplan::{Skeleton, Ticks, limits};
use poseplan_compiler::{Problem, SourceClip, SourceCurve};
use std::collections::BTreeSet;
use ufbx::{AnimStack, BlendChannel, ElementType, Scene};

/// Channels that stay at the rest pose of `implied` are left out.
pub fn bake(
    scene: &Scene,
    rig: &mut Rig,
    implied: Option<&Skeleton>,
    options: &ImportOptions,
) -> Result<Vec<SourceClip>, Problem> {
    let rate = frame_rate(scene).max(options.fbx_bake_rate.unwrap_or(0.0));
    let node_count = rig.hierarchy.lineage_order().len();
    let mut budget = KeyBudget::for_clips(scene.anim_stacks.len(), node_count)?;
    let mut takes = Vec::new();
    for (index, stack) in scene.anim_stacks.iter().enumerate() {
        let name = or_numbered(Some(&stack.element.name), "clip", index);
        let take = Take::measure(stack, rate, node_count, &mut budget);
        takes.push((take.map_err(|problem| within(format_args!("take `{name}`"), problem))?, name));
    }

    let curve_names = curve_names(scene);
    let bake = |(take, name): (Take, String)| {
        let mut clip = SourceClip::new(name, take.duration, Vec::new(), Vec::new());
        let baked = take
            .bake_bones(rig, implied, &mut clip)
            .and_then(|()| take.bake_curves(scene, &curve_names, &mut clip));
        baked.map_err(|problem| within(format_args!("take `{}`", clip.name), problem))?;
        Ok(clip)
    };
    takes.into_iter().map(bake).collect()
}

/// A take that is known to be within the limits.
struct Take<'a> {
    stack: &'a AnimStack,
    /// In the file's seconds.
    start: f64,
    duration: Ticks,
    rate: f64,
    key_count: usize,
    /// The blend-shape channels that it animates.
    morphs: BTreeSet<usize>,
}

impl<'a> Take<'a> {
    fn measure(
        stack: &'a AnimStack,
        rate: f64,
        nodes: usize,
        budget: &mut KeyBudget,
    ) -> Result<Self, Problem> {
        /// An end within this share of a frame is on it.
        const FRAME_ROUNDING: f64 = 1e-3;
        let (start, end) = time_span(stack);
        if end < start {
            return Err(corrupt(format!("it starts at {start} s, after its end at {end} s")));
        }
        check_seconds(end - start)?;
        let animated =
            stack.layers.iter().flat_map(|layer| layer.anim_props.iter()).map(|prop| &prop.element);
        let morphs = animated.filter(|element| element.type_ == ElementType::BlendChannel);
        let morphs: BTreeSet<usize> = morphs.map(|element| element.typed_id as usize).collect();
        check_count(morphs.len() as u64, limits::CURVES, "animated blend shapes")?;
        let intervals = ((end - start) * rate - FRAME_ROUNDING).ceil() as u64;
        let key_count = budget.spend(intervals.saturating_add(1), 3 * nodes + morphs.len())?;
        Ok(Self { stack, start, duration: Ticks::from_seconds(end - start), rate, key_count, morphs })
    }

    /// Whole frames, then the end.
    fn times(&self) -> Vec<Ticks> {
        let frames = (0..self.key_count - 1).map(|frame| Ticks::from_seconds(frame as f64 / self.rate));
        frames.chain([self.duration]).collect()
    }

    /// Just late enough that rounding cannot put a frame ahead of a stepped key that is on it.
    fn file_seconds(&self, time: Ticks) -> f64 {
        self.start + time.seconds() + 1e-9
    }

    fn bake_bones(
        &self,
        rig: &mut Rig,
        implied: Option<&Skeleton>,
        clip: &mut SourceClip,
    ) -> Result<(), Problem> {
        let times = self.times();
        let mut samples = vec![Vec::new(); rig.hierarchy.bone_nodes().len()];
        for &time in &times {
            let seconds = self.file_seconds(time);
            let pose = rig.pose(|node| ufbx::evaluate_transform(&self.stack.anim, node, seconds), &[]);
            let pose = pose.map_err(|problem| within(format_args!("at {:.3} s", time.seconds()), problem))?;
            samples.iter_mut().zip(pose).for_each(|(samples, local)| samples.push(local));
        }
        for (bone, samples) in samples.into_iter().enumerate() {
            let name = rig.hierarchy.name(rig.hierarchy.bone_nodes()[bone]);
            let keys =
                baked::bone_channels(&times, &samples, implied.map(|skeleton| &skeleton.bones()[bone].rest));
            clip.bones.push(keys.map_err(|problem| within(format_args!("bone `{name}`"), problem))?);
        }
        Ok(())
    }

    fn bake_curves(&self, scene: &Scene, names: &[String], clip: &mut SourceClip) -> Result<(), Problem> {
        let times = self.times();
        for &morph in &self.morphs {
            let (channel, name) = (&scene.blend_channels[morph], names[morph].clone());
            let weight = |&time| {
                ufbx::evaluate_blend_weight(&self.stack.anim, channel, self.file_seconds(time)) as f32
            };
            let keys = baked::channel(&times, times.iter().map(weight))
                .map_err(|problem| within(format_args!("blend shape `{name}`"), problem))?;
            clip.curves.push(SourceCurve { name, keys });
        }
        Ok(())
    }
}

fn frame_rate(scene: &Scene) -> f64 {
    const WHEN_UNSTATED: f64 = 30.0;
    let stated = scene.settings.frames_per_second;
    // 29.97 and its kin are short for 30000/1001.
    let broadcast = stated.round() * 1000.0 / 1001.0;
    if !(stated.is_finite() && stated > 0.0) {
        WHEN_UNSTATED
    } else if (stated / broadcast - 1.0).abs() < 1e-5 {
        broadcast
    } else {
        stated
    }
}

/// The take's own start and end, or those of its keys if it states none.
fn time_span(stack: &AnimStack) -> (f64, f64) {
    let states_end = stack.element.props.props.iter().any(|prop| &*prop.name == "LocalStop");
    if states_end || stack.time_begin != stack.time_end {
        return (stack.time_begin, stack.time_end);
    }
    let values = stack.layers.iter().flat_map(|layer| layer.anim_values.iter());
    let keys =
        values.flat_map(|value| value.curves.iter().flatten()).flat_map(|curve| curve.keyframes.iter());
    keys.map(|key| (key.time, key.time)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// A name for each blend-shape channel of the file.
fn curve_names(scene: &Scene) -> Vec<String> {
    let mut owners = vec![""; scene.blend_channels.len()];
    for deformer in &scene.blend_deformers {
        for channel in &deformer.channels {
            owners[channel.element.typed_id as usize] = &deformer.element.name;
        }
    }
    let mut taken = CurveNames::default();
    let claim = |(index, (channel, owner)): (usize, (&BlendChannel, &str))| {
        // Maya puts the deformer's name in front of the target's.
        let name = &*channel.element.name;
        let target = name.strip_prefix(owner).and_then(|rest| rest.strip_prefix('.')).unwrap_or(name);
        taken.claim(owner, &or_numbered(Some(target), "weight", index))
    };
    scene.blend_channels.into_iter().zip(owners).enumerate().map(claim).collect()
}
