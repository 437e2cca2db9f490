//! Puts a clip's first pose in place of its name in each mirror's `pose`, since a loader reads mirrors before clips.

use super::graph::Origins;
use crate::cook::{Entry, Keys};
use poseplan::def::{Data, Value};
use poseplan::graph::Fault;
use poseplan::{Skeleton, Ticks, Transform};

/// A name that is no clip's is left for the graph to report.
pub(super) fn bake(
    tables: &mut [(String, Value)],
    (clips, aliases): (&[Option<Entry>], &[(String, String)]),
    skeleton: &Skeleton,
    origins: &Origins<'_>,
) {
    let named = |name: &str| {
        let name = aliases.iter().find(|(alias, _)| alias == name).map_or(name, |(_, clip)| clip);
        clips.iter().flatten().find(|entry| entry.header.name == name)
    };
    for (mirror, table) in under(tables, "mirrors").into_iter().flat_map(entries) {
        let Some(pose) = under(entries(table), "pose") else { continue };
        let (Data::Text(name), origin) = (&pose.data, pose.origin) else { continue };
        let own = mirror.rsplit_once('/').and_then(|(scope, _)| named(&format!("{scope}/{name}")));
        match own.or_else(|| named(name)) {
            Some(Entry { keys: Keys::Source(bound), header, .. }) if header.additive.is_none() => {
                let numbers = |local: Transform| {
                    let numbers = local.translation.to_array().into_iter().chain(local.rotation.to_array());
                    let data = Data::List(
                        numbers.map(|it| Value { data: Data::Number(it.into()), origin }).collect(),
                    );
                    Value { data, origin }
                };
                pose.data = Data::List(
                    bound.clip.local_pose(skeleton, Ticks::ZERO).into_iter().map(numbers).collect(),
                );
            }
            Some(_) => {
                let mut fault = Fault::new(
                    "InvalidValue",
                    format!("`pose` needs source keys, and `{name}` is additive or cooked"),
                );
                fault.origin = origin;
                origins.report(fault);
            }
            None => {}
        }
    }
}

fn entries(table: &mut Value) -> &mut [(String, Value)] {
    if let Data::Table(entries) = &mut table.data { entries } else { &mut [] }
}

fn under<'a>(entries: &'a mut [(String, Value)], key: &str) -> Option<&'a mut Value> {
    entries.iter_mut().find(|(known, _)| known == key).map(|(_, value)| value)
}
