//! Laying out a node's state, so that a character has room for the most that can be relevant at once.

use crate::graph::node::{Extent, Graph, Link, Node};
use crate::graph::{Fault, Fills, Hierarchy, NodeId, TaskId, Trait};
use crate::limits;
use crate::time::Playhead;

impl Extent {
    /// Gives a node state of its own, after all that is here.
    pub(super) fn append(&mut self, node: NodeId, extent: Self) -> Link {
        let link = Link { node, words: self.words as u32, histories: self.histories as u32 };
        *self = self.merged(extent, usize::saturating_add);
        link
    }

    fn merged(self, other: Self, merge: impl Fn(usize, usize) -> usize) -> Self {
        Self {
            words: merge(self.words, other.words),
            branches: merge(self.branches, other.branches),
            leaves: merge(self.leaves, other.leaves),
            tasks: merge(self.tasks, other.tasks),
            histories: merge(self.histories, other.histories),
        }
    }

    pub(super) fn checked(self) -> Result<Self, Fault> {
        let limits = [
            ("bytes of state", self.words.saturating_mul(8), limits::GRAPH_STATE_BYTES),
            ("traits relevant at once", self.branches, limits::RELEVANT_NODES),
            ("clips playing at once", self.leaves, limits::PLAYBACKS),
            ("pose histories", self.histories, limits::HISTORIES),
        ];
        limits.iter().find(|(_, count, limit)| count > limit).map_or(Ok(self), |(what, count, limit)| {
            let message =
                format!("this can need {count} {what}, and the limit is {limit}; lower a `max` in it");
            Err(Fault::new("LimitExceeded", message))
        })
    }
}

pub(super) fn lay_out(
    graph: &Graph,
    (name, behaviour): (&'static str, Box<dyn Trait>),
    beneath: Option<NodeId>,
    tasks: &[TaskId],
    is_additive: bool,
) -> Result<Node, Fault> {
    let (own_bytes, extent_of) = (behaviour.state_bytes(), |node: &NodeId| graph.node(*node).extent);
    let histories = tasks.iter().any(|task| graph.tasks[task.get()].has_history()).into();
    // Beside its own tasks: its sample and blend, a threshold, and the blend and addition that an additive needs.
    let mut extent = Extent {
        words: 1 + own_bytes.div_ceil(8),
        branches: 1,
        leaves: 0,
        tasks: tasks.len() + 5,
        histories,
    };
    let hierarchy = behaviour.hierarchy();
    let is_leaf = matches!(hierarchy, Hierarchy::Leaf);
    let (children, places): (Vec<Link>, _) = match hierarchy {
        Hierarchy::Leaf => {
            (extent.words, extent.leaves) = (extent.words + size_of::<Playhead>() / 8, 1);
            (Vec::new(), (1, 0, 0))
        }
        Hierarchy::Children { children, at_most } => {
            let own = extent;
            let mut links: Vec<Link> = Vec::new();
            for child in &children {
                let is_shared =
                    |last: &Link| last.node == *child && graph.node(*child).behaviour.is_stateless();
                let shared = links.last().copied().filter(is_shared);
                links.push(shared.unwrap_or_else(|| extent.append(*child, extent_of(child))));
            }
            let largest = |part: fn(Extent) -> usize| -> usize {
                let mut counts: Vec<usize> = children.iter().map(|child| part(extent_of(child))).collect();
                counts.sort_unstable();
                part(own) + counts.iter().rev().take(at_most).sum::<usize>()
            };
            (extent.branches, extent.leaves) = (largest(|it| it.branches), largest(|it| it.leaves));
            extent.tasks = largest(|it| it.tasks);
            (links, (1, 0, 0))
        }
        Hierarchy::Places { children, places } => {
            let place = children
                .iter()
                .map(extent_of)
                .fold(Extent::default(), |most, it| most.merged(it, usize::max));
            let link = |&node: &NodeId| Link {
                node,
                words: extent.words as u32,
                histories: extent.histories as u32,
            };
            let links = children.iter().map(link).collect();
            extent = extent.merged(place, |own, each| own.saturating_add(each.saturating_mul(places)));
            (links, (places, place.words as u32, place.histories as u32))
        }
    };
    let is_full = match behaviour.fills() {
        Fills::Perhaps => false,
        Fills::IfBeneathDoes => beneath.is_some_and(|node| graph.node(node).is_full),
        Fills::IfEveryChildDoes => children.iter().all(|child| graph.node(child.node).is_full),
        Fills::IfAnyOf(nodes) => nodes.iter().any(|&node| graph.node(node).is_full),
    };
    let beneath = beneath.map(|node| extent.append(node, extent_of(&node)));
    let (has_tasks, extent) = (!tasks.is_empty(), extent.checked()?);
    let mut children_by_id: Vec<u16> = children.iter().map(|child| child.node.0).collect();
    children_by_id.sort_unstable();
    Ok(Node {
        children_by_id,
        name,
        behaviour,
        own_bytes,
        beneath,
        children,
        places,
        is_leaf,
        is_full,
        is_additive,
        has_tasks,
        extent,
    })
}
