//! One cooked clip beside its source.

use super::{ClipComparison, bones, times};
use crate::cook::{BoundClip, Entry, Keys, Recipe};
use poseplan::Mark;
use poseplan::def::{ClipDef, ClipHeader};
use poseplan::keys::Channel;

/// Curves are stored without loss, so this is room for rounding only, as a share of their size.
const CURVE_ROUNDING: f32 = 1e-5;

/// How its bones compare, where they can be, and every difference in words.
pub(super) fn compare(
    cooked: &ClipDef,
    entry: &Entry,
    recipe: &Recipe,
) -> (Option<ClipComparison>, Vec<String>) {
    let mut faults = header_faults(&cooked.header, &entry.header);
    let comparison =
        |poses, error, tolerance| ClipComparison { name: entry.header.name.clone(), poses, error, tolerance };
    let source = match &entry.keys {
        Keys::Source(source) => source,
        Keys::Shared(keys, record) if *keys == cooked.keys => {
            return (Some(comparison(0, record.error, record.tolerance)), faults);
        }
        Keys::Shared(..) => {
            return (None, [faults, vec!["its keys are not those of its cooked file".into()]].concat());
        }
    };
    faults.extend(curve_faults(cooked, source));
    match bones::compare(cooked, source, recipe) {
        Ok(found) => {
            faults.extend(found.faults);
            (Some(comparison(found.poses, found.error, source.tolerance)), faults)
        }
        Err(cause) => (None, [faults, vec![format!("it cannot be sampled: {cause}")]].concat()),
    }
}

fn header_faults(cooked: &ClipHeader, source: &ClipHeader) -> Vec<String> {
    let ClipHeader { name: _, duration, looping, additive, events, markers, requires, notifies, asset } =
        cooked;
    let settings = [
        ("length", *duration == source.duration),
        ("`loop`", *looping == source.looping),
        ("`additive`", *additive == source.additive),
        ("`requires`", *requires == source.requires),
        ("list of notifies", *notifies == source.notifies),
        ("asset", *asset == source.asset),
    ];
    let settings = settings
        .into_iter()
        .filter(|(_, is_same)| !is_same)
        .map(|(what, _)| format!("its {what} is not the source's"));
    settings
        .chain(mark_fault("event", events, &source.events))
        .chain(mark_fault("marker", markers, &source.markers))
        .collect()
}

fn mark_fault(kind: &str, cooked: &[Mark], source: &[Mark]) -> Option<String> {
    let at = (0..cooked.len().max(source.len())).find(|&at| cooked.get(at) != source.get(at))?;
    let [cooked, source] = [cooked, source].map(|marks| {
        marks.get(at).map_or("none".into(), |mark| format!("`{}` at {} s", mark.name, mark.time.seconds()))
    });
    Some(format!("{kind} {at} is {cooked}, and in the source {source}"))
}

fn curve_faults(cooked: &ClipDef, source: &BoundClip) -> Vec<String> {
    let (curves, source_curves) = (&cooked.keys.curves, &source.clip.curves);
    let fault = |(name, keys): &(String, Channel<f32>)| {
        let Some(wanted) = source_curves.iter().find(|curve| curve.name == *name) else {
            return Some(format!("curve `{name}` is not in the source"));
        };
        let base = source.base.as_ref().and_then(|base| base.curves.get(name)).copied().unwrap_or(0.0);
        let size = wanted.keys.values().iter().fold(base.abs(), |size, value| size.max(value.abs()));
        let times = times::around([keys.times(), wanted.keys.times()].into_iter(), source.clip.duration);
        let values = times.into_iter().map(|time| (time, keys.sample(time) + base, wanted.keys.sample(time)));
        let (time, found, wanted) = values.max_by(|a, b| (a.1 - a.2).abs().total_cmp(&(b.1 - b.2).abs()))?;
        ((found - wanted).abs() > size * CURVE_ROUNDING).then(|| {
            format!("curve `{name}` is {found} at {:.4} s, and in the source {wanted}", time.seconds())
        })
    };
    let missing = source_curves.iter().filter(|curve| curves.iter().all(|(name, _)| *name != curve.name));
    curves
        .iter()
        .filter_map(fault)
        .chain(missing.map(|curve| format!("curve `{}` is missing", curve.name)))
        .collect()
}
