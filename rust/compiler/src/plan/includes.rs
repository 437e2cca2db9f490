//! Finding the files that a plan includes, before any of them is judged.

use crate::resolver::beside;
use crate::text::{self, Node};
use crate::{AssetRef, Code, Problem, Resolver};
use poseplan::limits;

/// Every plan that `text` includes, at any depth and each once: its path from that plan's folder, and its text.
/// Those that cannot be read are left out. It is for a host that must load their assets before it compiles.
pub fn sub_plans(text: &str, resolver: &dyn Resolver) -> Vec<(String, String)> {
    Includes::find("", text, resolver).readable
}

#[derive(Default)]
pub(super) struct Includes {
    /// Each one's path from the top plan's folder, and its text.
    pub readable: Vec<(String, String)>,
    pub unreadable: Vec<(String, Problem)>,
}

impl Includes {
    /// `own_path` is the top plan's, which is not read again.
    pub fn find(own_path: &str, text: &str, resolver: &dyn Resolver) -> Self {
        let (mut includes, mut next, mut paths) = (Self::default(), 0, named_in("", text));
        loop {
            for path in paths.into_iter().filter(|path| path != own_path) {
                includes.read(path, resolver);
            }
            let Some((path, text)) = includes.readable.get(next) else { return includes };
            (paths, next) = (named_in(path, text), next + 1);
        }
    }

    fn read(&mut self, path: String, resolver: &dyn Resolver) {
        if self.readable.iter().any(|it| it.0 == path) || self.unreadable.iter().any(|it| it.0 == path) {
            return;
        }
        let text = match self.readable.len() {
            limits::SUB_PLANS => {
                let cause = format!("the plan includes over {} files", limits::SUB_PLANS);
                Err(Problem::error(Code::LimitExceeded, cause))
            }
            _ => resolver.read_text(&AssetRef::File(path.clone())),
        };
        match text {
            Ok(text) => self.readable.push((path, text)),
            Err(problem) => self.unreadable.push((path, problem)),
        }
    }
}

fn named_in(own_path: &str, text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    // Most plans include nothing, and need not be parsed twice.
    if text.contains(".toml") {
        let note = |entry: Node<'_>| {
            let files =
                linked_plans(entry).unwrap_or_else(|| Vec::from_iter(is_sub_plan(entry).then_some(entry)));
            paths.extend(files.into_iter().filter_map(Node::as_text).map(|path| beside(own_path, path)));
        };
        let _judged_later = text::read(own_path, text, |top| {
            each_source_entry(top, note);
            Some(())
        });
    }
    paths
}

/// The ending tells it from a state, a case or a variable that happens to be called `plan`.
pub(super) fn is_sub_plan(entry: Node<'_>) -> bool {
    entry.key == "plan" && entry.as_text().is_some_and(|path| path.ends_with(".toml"))
}

/// The entries of `plans`, if this is a `linked` trait.
pub(super) fn linked_plans(entry: Node<'_>) -> Option<Vec<Node<'_>>> {
    if entry.key != "linked" {
        return None;
    }
    entry.peek("plans").filter(|plans| plans.is_table())?.entries()
}

/// Visits every entry of every table under a plan's `layers`, in the order of the text.
pub(super) fn each_source_entry<'a>(top: Node<'a>, mut visit: impl FnMut(Node<'a>)) {
    let mut pending = Vec::from_iter(top.peek("layers").map(|layers| (layers, false)));
    while let Some((node, is_entry)) = pending.pop() {
        if is_entry {
            visit(node);
        }
        let inside =
            if node.is_table() { node.entries() } else { node.is_array().then(|| node.one_or_more()) };
        pending.extend(inside.into_iter().flatten().rev().map(|inner| (inner, node.is_table())));
    }
}
