//! A plan and its sub-plans, whose declarations are merged into one plan's.

use super::includes::{Includes, each_source_entry, linked_plans};
use super::sources::{Named, Sources, asset_ref};
use super::{FORMAT, KEYS, stock};
use crate::resolver::{beside, file_name};
use crate::text::{Node, Table};
use crate::{AssetRef, Code, Problem, SourceDocument};

/// One file.
pub(super) struct Member<'a> {
    /// From the top plan's folder.
    pub path: &'a str,
    /// What its own names go under; empty for the top plan.
    pub scope: String,
    pub table: Table<'a>,
}

/// One entry of a table whose names belong to its file, such as `[masks]`.
pub(super) struct Scoped<'a> {
    /// `scope/key`, or in the top plan the key.
    pub name: String,
    pub node: Node<'a>,
    pub member: usize,
}

impl<'a> Scoped<'a> {
    /// Its node, with the whole name for a key.
    pub fn renamed(&'a self) -> Node<'a> {
        self.node.under(&self.name)
    }
}

pub(super) struct Family<'a> {
    /// The top plan first. A file whose text is broken is not among them.
    pub members: Vec<Member<'a>>,
    includes: &'a Includes,
}

impl<'a> Family<'a> {
    /// `others` has the top of each of the readable `includes`, unless its syntax is wrong.
    pub fn new(
        (path, top): (&'a str, Node<'a>),
        includes: &'a Includes,
        others: &[Option<Node<'a>>],
    ) -> Option<Self> {
        let table = |top: Node<'a>| top.check_format(FORMAT).and_then(|()| top.table(KEYS));
        let mut members = vec![Member { path, scope: String::new(), table: table(top)? }];
        for ((path, _), top) in includes.readable.iter().zip(others) {
            let name = includes.assets.iter().find(|it| it.1 == *path).map_or(path, |it| &it.0);
            let stem = file_name(name).split('.').next().unwrap_or_default();
            let scope = if members.iter().any(|other| other.scope == stem) { name } else { stem }.to_owned();
            members.extend(top.and_then(table).map(|table| Member { path, scope, table }));
        }
        Some(Self { members, includes })
    }

    pub fn top(&self) -> &Table<'a> {
        &self.members[0].table
    }

    /// The member that a path, an asset or a stock name in one of the files names.
    pub fn named(&self, node: Node<'_>) -> Option<usize> {
        let plan = match node.as_text() {
            Some(path) => AssetRef::File(beside(node.own_path(), path)),
            None if node.peek("stock").is_some() => {
                AssetRef::File(stock::path(node.table(&["stock"])?.require("stock")?.text()?))
            }
            None => asset_ref(node)?.asset,
        };
        if let Some((_, problem)) = self.includes.unreadable.iter().find(|(known, _)| *known == plan) {
            node.report(problem.clone());
        }
        let path = self.includes.path_of(&plan)?;
        self.members.iter().position(|member| member.path == path)
    }

    /// Every file's entries or items under `key`, of which each may have `limit`.
    pub fn all(&self, key: &str, limit: usize, read: fn(Node<'a>) -> Option<Vec<Node<'a>>>) -> Vec<Node<'a>> {
        self.members.iter().flat_map(|member| member.table.list(key, limit, read)).collect()
    }

    /// Every file's entries under `key`, of which there may be `limit` in all.
    pub fn scoped(&self, key: &str, limit: usize) -> Vec<Scoped<'a>> {
        let (mut merged, mut taken) = (Vec::new(), std::collections::HashSet::new());
        for (index, member) in self.members.iter().enumerate() {
            for node in member.table.list(key, limit, Node::entries) {
                let name =
                    if index == 0 { node.key.to_owned() } else { format!("{}/{}", member.scope, node.key) };
                if merged.len() == limit {
                    let cause = format!("with the sub-plans' own, there are over {limit} {key}");
                    node.report(Problem::error(Code::LimitExceeded, cause));
                    return merged;
                } else if taken.insert(name.clone()) {
                    merged.push(Scoped { name, node, member: index });
                } else {
                    node.report_at_key(Problem::error(
                        Code::DuplicateName,
                        format!("`{name}` is declared twice"),
                    ));
                }
            }
        }
        merged
    }

    /// Each `linked` trait's parameter, with the names of its plans.
    pub fn links(&self) -> Vec<(Node<'a>, Vec<&'a str>)> {
        let mut links = Vec::new();
        for member in &self.members {
            each_source_entry(member.table.node, |entry| {
                let choices = linked_plans(entry).map(|plans| plans.iter().map(|plan| plan.key).collect());
                links.extend(choices.and_then(|choices| Some((entry.peek("name")?, choices))));
            });
        }
        links
    }

    /// Those that the sub-plans name, which they need not.
    pub fn other_skeletons(&self) -> Vec<Named<'a>> {
        self.members[1..].iter().filter_map(|member| member.table.read("skeleton", asset_ref)).collect()
    }
}

/// Refuses a sub-plan's skeleton that does not pair with the top plan's.
pub(super) fn check_skeleton(file: &Named<'_>, sources: &Sources, rig: &SourceDocument, demands_proof: bool) {
    let Some((document, _)) = sources.get(file) else { return };
    if let Some(finding) =
        &document.contract().compare(&rig.contract()).demanding_proof(demands_proof).refusal
    {
        let mut problem = Problem::from(finding);
        problem.message = format!("this skeleton does not pair with the top plan's: {}", problem.message);
        file.node.report(problem);
    }
}
