//! Finding the files and plan assets that a plan includes, before any of them is judged.

use super::stock;
use crate::fragments::plan_in;
use crate::resolver::beside;
use crate::text::{self, Node};
use crate::{AssetRef, Code, Problem, Resolver};
use poseplan::limits;

/// Every plan that `text` includes, at any depth and each once: its path from that plan's folder, and its text.
/// Those that cannot be read are left out. It is for a host that must load their assets before it compiles.
pub fn sub_plans(text: &str, resolver: &dyn Resolver) -> Vec<(String, String)> {
    Includes::find("", text, resolver).readable
}

/// The plan assets that a plan's own text includes. Each needs a fragment, as [`Resolver::read_fragment`] says.
pub fn plan_assets(text: &str) -> Vec<String> {
    let asset = |named| if let AssetRef::Asset(name) = named { Some(name) } else { None };
    named_in("", text).into_iter().filter_map(asset).collect()
}

/// The path under a top-level key, such as a plan's `skeleton` or a scenario's `plan`. The text is not judged.
pub fn named_path(text: &str, key: &str) -> Option<String> {
    text::read("", text, |top| Some(top.peek(key)?.as_text()?.replace('\\', "/"))).ok().map(|(path, _)| path)
}

#[derive(Default)]
pub(super) struct Includes {
    /// Each one's path from the top plan's folder, and its text.
    pub readable: Vec<(String, String)>,
    pub unreadable: Vec<(AssetRef, Problem)>,
    /// Each asset's name, and its path among the readable: its source file, or else its name again.
    pub assets: Vec<(String, String)>,
}

impl Includes {
    /// `own_path` is the top plan's, which is not read again.
    pub fn find(own_path: &str, text: &str, resolver: &dyn Resolver) -> Self {
        let (mut includes, mut next, mut named) = (Self::default(), 0, named_in("", text));
        let own = AssetRef::File(own_path.to_owned());
        loop {
            for plan in named.into_iter().filter(|plan| *plan != own) {
                includes.read(plan, resolver);
            }
            let Some((path, text)) = includes.readable.get(next) else { return includes };
            (named, next) = (named_in(path, text), next + 1);
        }
    }

    /// `None` for an asset that was not read.
    pub fn path_of<'a>(&'a self, plan: &'a AssetRef) -> Option<&'a str> {
        match plan {
            AssetRef::File(path) => Some(path),
            AssetRef::Asset(name) => self.assets.iter().find(|it| it.0 == *name).map(|it| &*it.1),
        }
    }

    fn has_read(&self, path: &str) -> bool {
        self.readable.iter().any(|it| it.0 == path)
    }

    fn read(&mut self, plan: AssetRef, resolver: &dyn Resolver) {
        let is_refused = self.unreadable.iter().any(|it| it.0 == plan);
        if is_refused || self.path_of(&plan).is_some_and(|path| self.has_read(path)) {
            return;
        }
        let found = match &plan {
            _ if self.readable.len() == limits::SUB_PLANS => {
                let cause = format!("the plan includes over {} files", limits::SUB_PLANS);
                Err(Problem::error(Code::LimitExceeded, cause))
            }
            AssetRef::File(path) => stock::read(path)
                .map_or_else(|| resolver.read_text(&plan), |text| text.map(str::to_owned))
                .map(|text| (path.clone(), text)),
            AssetRef::Asset(name) => resolver
                .read_fragment(name)
                .and_then(|fragment| plan_in(&fragment, name))
                .inspect(|(path, _)| self.assets.push((name.clone(), path.clone()))),
        };
        match found {
            Ok((path, _)) if self.has_read(&path) => {}
            Ok(found) => self.readable.push(found),
            Err(problem) => self.unreadable.push((plan, problem)),
        }
    }
}

fn named_in(own_path: &str, text: &str) -> Vec<AssetRef> {
    let mut named = Vec::new();
    // Most plans include nothing, and need not be parsed twice.
    if text.contains(".toml") || text.contains("plan") && (text.contains("asset") || text.contains("stock")) {
        let plan = |node: Node<'_>| match node.as_text() {
            Some(path) => Some(AssetRef::File(beside(own_path, path))),
            None => match node.peek("stock") {
                Some(name) => Some(AssetRef::File(stock::path(name.as_text()?))),
                None => Some(AssetRef::Asset(node.peek("asset")?.as_text()?.to_owned())),
            },
        };
        let note = |entry: Node<'_>| named.extend(plans_in(entry).into_iter().filter_map(plan));
        let _judged_later = text::read(own_path, text, |top| {
            each_source_entry(top, note);
            Some(())
        });
    }
    named
}

/// Where an entry of a source names other plans, if it does.
pub(super) fn plans_in(entry: Node<'_>) -> Vec<Node<'_>> {
    linked_plans(entry).unwrap_or_else(|| Vec::from_iter(is_sub_plan(entry).then_some(entry)))
}

/// The ending, or the key `asset` or `stock`, tells it from a state, a case or a variable that is called `plan`.
pub(super) fn is_sub_plan(entry: Node<'_>) -> bool {
    entry.key == "plan"
        && (entry.as_text().is_some_and(|path| path.ends_with(".toml"))
            || entry.peek("asset").or(entry.peek("stock")).is_some())
}

/// The entries of `plans`, if this is a `linked` trait.
pub(super) fn linked_plans(entry: Node<'_>) -> Option<Vec<Node<'_>>> {
    if entry.key != "linked" {
        return None;
    }
    entry.peek("plans").filter(|plans| plans.is_table())?.entries()
}

/// Visits every entry of every table under a plan's `layers` and `montages`, in the order of the text.
pub(super) fn each_source_entry<'a>(top: Node<'a>, mut visit: impl FnMut(Node<'a>)) {
    let mut pending =
        Vec::from_iter(["montages", "layers"].into_iter().filter_map(|key| Some((top.peek(key)?, false))));
    while let Some((node, is_entry)) = pending.pop() {
        if is_entry {
            visit(node);
        }
        let inside =
            if node.is_table() { node.entries() } else { node.is_array().then(|| node.one_or_more()) };
        pending.extend(inside.into_iter().flatten().rev().map(|inner| (inner, node.is_table())));
    }
}
