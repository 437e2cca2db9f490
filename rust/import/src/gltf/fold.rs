//! Folds ancestors that are not bones into the keys of the bones below them.

use super::keys::map_keys;
use super::nodes::{NodeKeys, Nodes};
use crate::baked::{self, Sample};
use crate::budget::{KeyBudget, check_count};
use crate::placement::snap_scale_f32;
use crate::problems::within;
use poseplan::glam::Vec3;
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Ticks, Transform, limits};
use poseplan_compiler::Problem;
use std::iter::successors;

/// How far baked keys may stray, in centimetres.
const TRANSLATION_TOLERANCE: f32 = 1e-3;
/// The same for a quaternion's components: 0.02 mm on a reach of 2 m.
const ROTATION_TOLERANCE: f32 = 5e-6;
/// The same as a share of the scale.
const SCALE_TOLERANCE: f32 = 1e-5;
/// Intervals are not split below this, where only rounding can be left to chase.
const SHORTEST_INTERVAL: Ticks = Ticks(Ticks::SECOND.0 / 4000);

/// Each bone's keys relative to its parent bone.
pub fn bone_channels(
    nodes: &Nodes,
    keys: &NodeKeys,
    budget: &mut KeyBudget,
) -> Result<Vec<BoneChannels>, Problem> {
    let hierarchy = &nodes.hierarchy;
    // What each node's folded ancestors come to in this clip, unless they move.
    let mut still_above = vec![Some(Transform::IDENTITY); hierarchy.node_count()];
    for &node in hierarchy.lineage_order() {
        if let Some(parent) = hierarchy.folded_parent(node) {
            let local = still_transform(&nodes.rest[parent], keys.get(&parent));
            still_above[node] = still_above[parent].zip(local).map(|(above, local)| above * local);
        }
    }
    let fold = |&node: &usize| {
        match still_above[node] {
            Some(above) => fold_still(nodes, node, above, keys.get(&node).cloned().unwrap_or_default()),
            None => bake(nodes, node, keys, budget),
        }
        .map_err(|problem| {
            within(format_args!("bone `{}` with its ancestors", hierarchy.name(node)), problem)
        })
    };
    hierarchy.bone_nodes().iter().map(fold).collect()
}

/// A node's one transform throughout a clip. Exporters often key nodes that never move.
fn still_transform(rest: &Transform, keys: Option<&BoneChannels>) -> Option<Transform> {
    fn is_still<T: KeyValue>(keys: &Channel<T>) -> bool {
        let first = keys.key(0);
        match keys.interpolation() {
            Interpolation::Cubic => {
                keys.values().chunks(3).all(|key| key == [first * 0.0, first, first * 0.0])
            }
            _ => keys.values().iter().all(|&value| value == first),
        }
    }
    let Some(keys) = keys else { return Some(*rest) };
    let is_still =
        keys.translation.iter().chain(&keys.scale).all(is_still) && keys.rotation.iter().all(is_still);
    is_still.then(|| keys.sample(Ticks::ZERO, rest))
}

/// A still parent acts linearly on each channel, so the keys keep their times and their interpolation.
fn fold_still(
    nodes: &Nodes,
    node: usize,
    above: Transform,
    mut keys: BoneChannels,
) -> Result<BoneChannels, Problem> {
    if above != nodes.folded_rest[node] {
        // The bone's rest value has other ancestors folded in, so it cannot stand in for a channel.
        let rest = nodes.rest[node];
        keys.translation = keys.translation.or(Channel::constant(rest.translation).ok());
        keys.rotation = keys.rotation.or(Channel::constant(rest.rotation).ok());
        keys.scale = keys.scale.or(Channel::constant(rest.scale).ok());
    }
    if above == Transform::IDENTITY {
        return Ok(keys);
    }
    let point = |translation| above.transform_point(translation);
    let velocity = |tangent: Vec3| above.rotation * (above.scale * tangent);
    let turn = |rotation| (above * Transform::rigid(Vec3::ZERO, rotation)).rotation;
    let stretch = |scale: Vec3| above.scale * scale;
    Ok(BoneChannels {
        translation: keys.translation.map(|keys| map_keys(&keys, point, velocity)).transpose()?,
        rotation: keys.rotation.map(|keys| map_keys(&keys, turn, turn)).transpose()?,
        scale: keys
            .scale
            .map(|keys| map_keys(&keys, |scale| snap_scale_f32(stretch(scale)), stretch))
            .transpose()?,
    })
}

/// Samples a bone under moving ancestors at all their keys, and between keys until straight lines fit.
fn bake(
    nodes: &Nodes,
    node: usize,
    keys: &NodeKeys,
    budget: &mut KeyBudget,
) -> Result<BoneChannels, Problem> {
    let chain = successors(Some(node), |&node| nodes.hierarchy.folded_parent(node));
    let chain: Vec<_> = chain.map(|node| (&nodes.rest[node], keys.get(&node))).collect();
    let at = |time| {
        let locals =
            chain.iter().rev().map(|&(rest, keys)| keys.map_or(*rest, |keys| keys.sample(time, rest)));
        locals.fold(Transform::IDENTITY, |above, local| above * local)
    };

    let mut pending = Vec::new();
    for keys in chain.iter().filter_map(|&(_, keys)| keys) {
        keys.translation.iter().chain(&keys.scale).for_each(|keys| add_corners(keys, &mut pending));
        keys.rotation.iter().for_each(|keys| add_corners(keys, &mut pending));
    }
    pending.sort_unstable_by(|a, b| b.cmp(a));
    pending.dedup();

    let (mut times, mut samples) = (Vec::<Ticks>::new(), Vec::<Transform>::new());
    while let Some(&to) = pending.last() {
        budget.spend(1, 3 * chain.len())?;
        let end = at(to);
        if let Some((&from, start)) = times.last().zip(samples.last()) {
            let span = to - from;
            let fits = |quarters: i64| {
                let offset = span.0 * quarters / 4;
                lies_between(&at(from + Ticks(offset)), start, &end, (offset as f64 / span.0 as f64) as f32)
            };
            if span > SHORTEST_INTERVAL && !(1..4).all(fits) {
                pending.push(from + Ticks(span.0 / 2));
                continue;
            }
        }
        pending.pop();
        times.push(to);
        samples.push(end);
        check_count(times.len() as u64, limits::KEYS_PER_CHANNEL, "or more baked keys")?;
    }
    samples.iter_mut().for_each(|sample| sample.scale = snap_scale_f32(sample.scale));
    baked::bone_channels(&times, &samples, None)
}

/// Adds each key's time and, where the value may jump there, the tick before it.
fn add_corners<T: KeyValue>(keys: &Channel<T>, corners: &mut Vec<Ticks>) {
    corners.extend(keys.times());
    let jumps = keys
        .times()
        .windows(2)
        .filter(|pair| keys.interpolation() == Interpolation::Step || pair[0] == pair[1]);
    corners.extend(jumps.map(|pair| pair[1] - Ticks(1)));
}

/// Whether `exact` is where linear keys would be, `share` of the way from `start` to `end`.
fn lies_between(exact: &Transform, start: &Transform, end: &Transform, share: f32) -> bool {
    let rounding = 4.0 * f32::EPSILON * exact.translation.abs().max_element();
    let translation = start.translation.toward(end.translation, share);
    let rotation = start.rotation.toward(end.rotation, share).following(exact.rotation);
    let scale_tolerance = SCALE_TOLERANCE * start.scale.abs().max(end.scale.abs()).max_element();
    exact.translation.abs_diff_eq(translation, TRANSLATION_TOLERANCE + rounding)
        && exact.rotation.abs_diff_eq(rotation, ROTATION_TOLERANCE)
        && exact.scale.abs_diff_eq(start.scale.toward(end.scale, share), scale_tolerance)
}
