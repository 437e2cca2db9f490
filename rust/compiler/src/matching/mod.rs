//! Cooking motion-matching databases. Features come from source keys in scalar `f64`, so every target has the same.

mod features;
mod normalise;
mod order;

use crate::cook::{Entry, Keys};
use features::Source;
use poseplan::Skeleton;
use poseplan::graph::Fault;
use poseplan::matching::{DatabaseDef, Measure, Spec, Take};
use rayon::prelude::*;

/// `clips` are the plan's. Faults are placed at the database.
pub(crate) fn cook(
    spec: &Spec,
    skeleton: &Skeleton,
    clips: &[Entry],
    report: impl Fn(Fault),
) -> Option<DatabaseDef> {
    let report = |mut fault: Fault| {
        fault.origin = spec.origin;
        report(fault);
    };
    let source = |take: &Take| match &clips[take.clip.get()] {
        Entry { keys: Keys::Source(bound), .. } => Some(Source::new(skeleton, bound, take)),
        Entry { header, .. } => {
            let cause = format!("a database needs source keys, and clip `{}` is cooked", header.name);
            report(Fault::new("InvalidValue", cause));
            None
        }
    };
    let sources: Vec<Source<'_>> = spec.takes.iter().map(source).collect::<Option<_>>()?;
    if spec.terms.iter().any(|term| matches!(term.measure, Measure::Place(_)))
        && !sources.iter().any(Source::travels)
    {
        let cause =
            format!("no clip of database `{}` has root motion, so all have one trajectory", spec.name);
        report(Fault::warning("NoRootMotion", cause));
    }
    let values: Vec<f64> = sources
        .par_iter()
        .zip(&spec.takes)
        .flat_map_iter(|(source, take)| source.values(spec, take))
        .collect();
    let Some(mut def) = normalise::normalised(spec, &values) else {
        report(Fault::new(
            "InvalidValue",
            format!("the bones of database `{}` move too far to measure", spec.name),
        ));
        return None;
    };
    def.order = spec.candidates().collect();
    order::cluster(&mut def.order, &def.features, spec.width());
    Some(def)
}
