//! The `[clips]` of a plan and its sub-plans as one list, in which a clip that several files declare alike stands once.

use super::clip_spec::{self, ClipSpec};
use super::family::{Family, Scoped};
use super::wants::Wants;
use crate::compress::DEFAULT_TOLERANCE;
use crate::resolver::beside;
use crate::text::{Merged, Node};
use poseplan::limits;
use std::collections::{HashMap, HashSet};

pub(super) struct MergedClips<'a> {
    kept: Vec<Scoped<'a>>,
    /// Each name that was left out, with the one that stands for it.
    pub aliases: Vec<(String, String)>,
    /// Each file's own default.
    tolerances: Vec<f32>,
}

/// Every file's clips as they are written, over the defaults of the sub-plans that want them.
pub(super) struct DeclaredClips<'a>(Vec<(Scoped<'a>, Merged<'a>)>);

impl<'a> DeclaredClips<'a> {
    pub fn new(family: &Family<'a>, wants: &Wants<'a>) -> Self {
        let completed = |clip: Scoped<'a>| {
            let defaults = wants.defaults.get(&(clip.member, clip.node.key));
            let merged = over_defaults(clip.node, defaults.map_or(&[], Vec::as_slice));
            (clip, merged)
        };
        Self(family.scoped("clips", limits::CLIPS).into_iter().map(completed).collect())
    }

    fn scoped(&self) -> Vec<Scoped<'_>> {
        let clips = self.0.iter();
        clips
            .map(|(it, merged)| Scoped { name: it.name.clone(), node: merged.node(), member: it.member })
            .collect()
    }
}

fn over_defaults<'a>(clip: Node<'a>, tables: &[Node<'a>]) -> Merged<'a> {
    let (mut merged, is_cooked) = (Merged::new(clip), clip.peek("cooked").is_some());
    for default in tables.iter().filter_map(|table| table.entries()).flatten() {
        let is_turned_off = clip.peek(default.key).and_then(Node::as_boolean) == Some(false);
        match default.key {
            key if is_cooked && !clip_spec::KEYS_OF_A_COOKED_CLIP.contains(&key) => {}
            // The default lock was chosen for the default root motion.
            "root_lock" if clip.peek("root_motion").is_some_and(|own| own.as_boolean() != Some(true)) => {}
            "root_motion" => merged.fill_whole(default),
            key if is_turned_off && default.is_table() => merged.remove(key),
            _ => merged.fill(default),
        }
    }
    merged
}

impl<'a> MergedClips<'a> {
    pub fn new(family: &Family<'a>, declared: &'a DeclaredClips<'a>) -> Self {
        let tolerance = |table: &crate::text::Table<'_>| table.read("tolerance", clip_spec::tolerance);
        let tolerances: Vec<f32> =
            family.members.iter().map(|it| tolerance(&it.table).unwrap_or(DEFAULT_TOLERANCE)).collect();
        let (mut kept, mut aliases) = (declared.scoped(), Vec::new());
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
