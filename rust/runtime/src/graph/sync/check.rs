//! Which clips can meet in a group, and whether their markers agree.

use crate::ClipId;
use crate::graph::node::{Graph, Node};
use crate::graph::{Declared, Fault, NodeId};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// What a trait means to sync groups.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// It leaves things as they are above it.
    Passes,
    /// It plays this clip, which was named at this origin.
    Plays(ClipId, u32),
    /// What is beneath it is in a named group.
    Named(u32),
    /// What is beneath it is a group, unless there is one above.
    Space,
    /// What is beneath it is in no group.
    Apart,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum GroupKey {
    Named(u32),
    Space(u16),
}

/// Each child, and whether it is in its parent's group. An added one is not.
fn children<'a>(graph: &'a Graph, node: &'a Node) -> impl DoubleEndedIterator<Item = (NodeId, bool)> + 'a {
    let links = node.beneath.iter().chain(&node.children);
    links.map(|link| (link.node, node.is_additive || !graph.node(link.node).is_additive))
}

/// Whether a source may play a clip in a group.
pub(in crate::graph) fn has_members(graph: &Graph, source: NodeId) -> bool {
    let node = graph.node(source);
    !matches!(node.behaviour.sync_part(), Part::Apart)
        && (node.is_leaf
            || children(graph, node).any(|(child, inherits)| inherits && has_members(graph, child)))
}

fn groups(graph: &Graph) -> BTreeMap<GroupKey, Vec<(ClipId, u32)>> {
    let (mut groups, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
    let mut pending: Vec<_> = graph.roots.iter().flatten().rev().map(|root| (root.link.node, None)).collect();
    while let Some((id, above)) = pending.pop() {
        if !seen.insert((id.0, above)) {
            continue;
        }
        let node = graph.node(id);
        let group = match node.behaviour.sync_part() {
            Part::Passes => above,
            Part::Plays(clip, origin) => {
                above.into_iter().for_each(|group| groups.entry(group).or_default().push((clip, origin)));
                None
            }
            Part::Named(group) => Some(GroupKey::Named(group)),
            Part::Space => above.or(Some(GroupKey::Space(id.0))),
            Part::Apart => None,
        };
        pending
            .extend(children(graph, node).rev().map(|(child, inherits)| (child, group.filter(|_| inherits))));
    }
    groups
}

/// A warning for each clip that cannot match by markers with the one in its group that has the most kinds.
pub(super) fn marker_faults(graph: &Graph, declared: &Declared<'_>) -> Vec<Fault> {
    let header = |clip: ClipId| declared.clips[clip.get()].1;
    let names = |clip: ClipId| -> BTreeSet<&str> {
        header(clip).iter().flat_map(|header| &header.markers).map(|mark| mark.name.as_str()).collect()
    };
    let voice = |clip: ClipId| graph.sync.rhythms[clip.get()].voice(None);
    let mut faults = Vec::new();
    for mut members in groups(graph).into_values() {
        let mut seen = HashSet::new();
        members.retain(|(clip, _)| voice(*clip).timeline().length.0 > 0 && seen.insert(clip.0));
        let richest = members.iter().rev().map(|(clip, _)| *clip).max_by_key(|clip| names(*clip).len());
        let Some(model) = richest.filter(|clip| !names(*clip).is_empty()) else { continue };
        let (wanted, other) = (names(model), declared.clips[model.get()].0);
        for (clip, origin) in members {
            if voice(clip).by_markers(voice(model)).is_some() {
                continue;
            }
            let cause = match wanted.difference(&names(clip)).next() {
                Some(missing) => format!("has no marker `{missing}`, which `{other}` in its sync group has"),
                None => format!("has its markers in another order than `{other}` in its sync group"),
            };
            let message =
                format!("clip `{}` {cause}, so they keep together by phase", declared.clips[clip.get()].0);
            faults.push(Fault { origin, ..Fault::warning("MissingMarker", message) });
        }
    }
    faults
}
