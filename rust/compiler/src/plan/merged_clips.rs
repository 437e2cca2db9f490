//! The `[clips]` of a plan and its sub-plans as one list, in which a clip that several files declare alike stands once.

use super::clip_spec::{self, ClipSpec};
use super::family::{Family, Scoped};
use crate::compress::DEFAULT_TOLERANCE;
use crate::resolver::beside;
use crate::text::Node;
use poseplan::limits;
use std::collections::{HashMap, HashSet};

pub(super) struct MergedClips<'a> {
    kept: Vec<Scoped<'a>>,
    /// Each name that was left out, with the one that stands for it.
    pub aliases: Vec<(String, String)>,
    /// Each file's own default.
    tolerances: Vec<f32>,
}

impl<'a> MergedClips<'a> {
    pub fn new(family: &Family<'a>) -> Self {
        let tolerance = |table: &crate::text::Table<'_>| table.read("tolerance", clip_spec::tolerance);
        let tolerances: Vec<f32> =
            family.members.iter().map(|it| tolerance(&it.table).unwrap_or(DEFAULT_TOLERANCE)).collect();
        let (mut kept, mut aliases) = (family.scoped("clips", limits::CLIPS), Vec::new());
        // A base is found by its name in its own file, so neither end of one is shared.
        let base_of =
            |clip: &Scoped<'a>| Some((clip.member, clip.node.peek("base")?.peek("clip")?.as_text()?));
        let (bases, mut firsts): (HashSet<_>, _) =
            (kept.iter().filter_map(base_of).collect(), HashMap::new());
        kept.retain(|clip| {
            if tolerances.len() == 1
                || base_of(clip).is_some()
                || bases.contains(&(clip.member, clip.node.key))
            {
                return true;
            }
            let sameness = (spelling(clip.node, 0), tolerances[clip.member].to_bits());
            let (first, member) = firsts.entry(sameness).or_insert_with(|| (clip.name.clone(), clip.member));
            aliases.extend((*member != clip.member).then(|| (clip.name.clone(), first.clone())));
            *member == clip.member
        });
        Self { kept, aliases, tolerances }
    }

    pub fn specs(&'a self) -> Vec<ClipSpec<'a>> {
        let specs = |own: &'a [Scoped<'a>]| {
            let member = own[0].member;
            let as_seen =
                |clip: &'a Scoped<'a>| if clip.member == member { clip.node } else { clip.node.under("") };
            let all: Vec<Node<'a>> = self.kept.iter().map(as_seen).collect();
            own.iter().map(move |clip| ClipSpec::read(clip.renamed(), &all, self.tolerances[member]))
        };
        self.kept.chunk_by(|a, b| a.member == b.member).flat_map(specs).collect()
    }
}

/// Equal for values that mean the same, whatever their files' folders and the order of their keys.
fn spelling(node: Node<'_>, depth: usize) -> String {
    const DEEPEST: usize = 16;
    let inner = |node: Node<'_>| spelling(node, depth + 1);
    match node.as_text() {
        _ if depth > DEEPEST => node.place().to_string(),
        Some(path) if depth == 1 && ["file", "cooked", "retarget"].contains(&node.key) => {
            format!("{:?}", beside(node.own_path(), path))
        }
        None if node.is_array() => format!("{:?}", Vec::from_iter(node.one_or_more().into_iter().map(inner))),
        None if node.is_table() => {
            let entries = node.entries().into_iter().flatten().map(|entry| (entry.key, inner(entry)));
            format!("{:?}", std::collections::BTreeMap::from_iter(entries))
        }
        text => format!("{text:?} {:?} {:?}", node.as_number(), node.as_boolean()),
    }
}
