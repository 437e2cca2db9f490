//! Reading a blend space's samples, and putting them in an order that does not depend on how they were written.

use super::axis::{Axis, coordinate};
use crate::graph::sync::has_members;
use crate::graph::{Builder, Fault, NodeId, Setting};
use crate::limits;
use glam::DVec2;

/// Samples nearer than this share of the axes are in one place.
const COINCIDENT: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub source: NodeId,
    /// Whether it has a say in the space's period.
    pub has_members: bool,
}

pub(super) struct Written<'a> {
    sample: Sample,
    at: DVec2,
    at_setting: Setting<'a>,
    source_setting: Setting<'a>,
}

pub(super) fn read<'a>(
    list: Setting<'a>,
    is_plane: bool,
    builder: &mut Builder<'_>,
) -> Option<Vec<Written<'a>>> {
    let items = list.items()?;
    if items.is_empty() {
        return list.refuse("InvalidValue", "a blend space needs at least one sample");
    }
    if items.len() > limits::BLEND_SAMPLES {
        return list
            .refuse("LimitExceeded", format!("a blend space has over {} samples", limits::BLEND_SAMPLES));
    }
    let position = |at: Setting<'_>| match (is_plane, at.is_list()) {
        (true, _) => at.array(coordinate).map(DVec2::from_array),
        (false, true) => at.mismatch("one number, since this blend space has no `y`"),
        (false, false) => coordinate(at).map(|x| DVec2::new(x, 0.0)),
    };
    let written = |item: Setting<'a>| {
        let table = item.table(&["at", "source"])?;
        let (at_setting, source_setting) = (table.require("at"), table.require("source"));
        let (at, source) = (at_setting.and_then(position), builder.source(source_setting?)?);
        let sample = Sample { source, has_members: has_members(&builder.graph, source) };
        Some(Written { sample, at: at?, at_setting: at_setting?, source_setting: source_setting? })
    };
    items.into_iter().map(written).collect::<Vec<_>>().into_iter().collect()
}

/// The samples by `x` and then `y`, each with its normalised position.
pub(super) fn arrange(written: Vec<Written<'_>>, axes: &mut [Axis; 2]) -> Option<(Vec<Sample>, Vec<DVec2>)> {
    for (index, axis) in axes.iter_mut().enumerate() {
        axis.span(written.iter().map(|it| it.at[index]));
    }
    let is_near = |a: DVec2, b: DVec2| {
        (0..2).all(|index| {
            let gap = (a[index] - b[index]).abs();
            gap < COINCIDENT || (axes[index].wraps() && gap > 1.0 - COINCIDENT)
        })
    };
    let (mut kept, mut is_sound) = (Vec::<(DVec2, &Written<'_>)>::new(), true);
    for it in &written {
        let point = DVec2::from([0, 1].map(|index| axes[index].normalised(it.at[index])));
        let outside = (0..2).find_map(|index| axes[index].excludes(it.at[index]));
        let fault = match (outside, kept.iter().find(|(other, _)| is_near(point, *other))) {
            (Some(cause), _) => Fault::new("InvalidValue", cause),
            (None, Some((_, other))) if is_seam_copy(it, other, axes) => continue,
            (None, Some(_)) => Fault::new("CoincidentSamples", "an earlier sample is in the same place"),
            (None, None) => {
                kept.push((point, it));
                continue;
            }
        };
        it.at_setting.report(fault);
        is_sound = false;
    }
    kept.sort_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    is_sound.then(|| kept.into_iter().map(|(point, it)| (it.sample, point)).unzip())
}

/// Whether two samples in one place are the same source at both ends of a wrapping axis.
fn is_seam_copy(a: &Written<'_>, b: &Written<'_>, axes: &[Axis; 2]) -> bool {
    (0..2).any(|index| axes[index].wraps() && a.at[index] != b.at[index])
        && a.source_setting.value == b.source_setting.value
}
