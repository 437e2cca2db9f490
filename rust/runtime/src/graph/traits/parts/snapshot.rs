//! `snapshot`: a pose that the host gives, such as a ragdoll's last.

use crate::graph::{Builder, Hierarchy, Query, Setting, Table, Trait, Update};
use crate::host::StandIn;
use crate::limits;

#[derive(Debug)]
struct Snapshot(usize);

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let name = own.text()?;
    if builder.is_additive() {
        return own.refuse("AdditiveMismatch", "a snapshot is not additive, and this source is");
    }
    if name.is_empty() {
        return own.refuse("InvalidValue", "a snapshot needs a name, such as `ragdoll`");
    }
    let names = &mut builder.graph.snapshots;
    let place = names.iter().position(|known| known == name).unwrap_or(names.len());
    if place == limits::POSE_SNAPSHOTS {
        return own.refuse("LimitExceeded", format!("the plan has over {place} pose snapshots"));
    }
    if place == names.len() {
        names.push(name.to_owned());
    }
    builder.graph.may_scale_unevenly = true;
    Some(Box::new(Snapshot(place)))
}

impl Trait for Snapshot {
    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Leaf
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.stand_in(StandIn::Snapshot(self.0));
    }

    fn describe(&self, _: &[u8], query: &mut Query<'_>) -> String {
        query.plan.graph.snapshots[self.0].clone()
    }
}
