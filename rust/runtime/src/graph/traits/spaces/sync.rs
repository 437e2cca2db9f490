//! `sync`: puts the clips beneath it in a named group, or with `false` in none.

use crate::graph::sync::{Membership, Part, SyncRole};
use crate::graph::{Builder, Fills, Query, Setting, Table, Trait, Update};

const ROLES: &[(&str, SyncRole)] = &[
    ("can_lead", SyncRole::CanLead),
    ("always_lead", SyncRole::AlwaysLead),
    ("always_follow", SyncRole::AlwaysFollow),
];

#[derive(Debug)]
struct Joins {
    name: String,
    group: u32,
    role: SyncRole,
}

#[derive(Debug)]
struct Apart;

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let (name, role) = match own.as_text() {
        Some(name) => (name, None),
        None if own.as_flag() == Some(false) => return Some(Box::new(Apart)),
        None if own.is_table() => {
            let table = own.table(&["group", "role"])?;
            let role = table.read("role", |role| role.choice(ROLES));
            (table.require("group")?.text()?, role)
        }
        None => return own.mismatch("a group's name, `{ group, role }`, or false"),
    };
    let (group, role) = (builder.graph.sync.group(name), role.unwrap_or_default());
    Some(Box::new(Joins { name: name.to_owned(), group, role }))
}

impl Trait for Joins {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let group = update.plan.graph.sync.word_of(self.group);
        let pace = update.flow().sync.map_or(1.0, |above| above.pace);
        update.pass_down().synced(Some(Membership { group, role: self.role, pace }));
    }

    fn describe(&self, _: &[u8], _: &mut Query<'_>) -> String {
        let role = ROLES.iter().find(|(_, role)| *role == self.role).map_or("", |(name, _)| name);
        format!("{} ({role})", self.name)
    }

    fn sync_part(&self) -> Part {
        Part::Named(self.group)
    }
}

impl Trait for Apart {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.pass_down().synced(None);
    }

    fn describe(&self, _: &[u8], _: &mut Query<'_>) -> String {
        "off".to_owned()
    }

    fn sync_part(&self) -> Part {
        Part::Apart
    }
}
