//! Checking the graph's part of a save, which may have come over a network.

use super::node::{Graph, Header, Link};
use crate::Plan;
use crate::time::{Playhead, Timeline};

impl Graph {
    #[inline]
    pub fn is_valid(&self, arena: &[u64], plan: &Plan) -> bool {
        let updates_fit = arena.first().is_none_or(|&updates| updates <= u32::MAX.into());
        updates_fit && self.roots.iter().flatten().all(|root| self.holds(root.link, arena, plan))
    }

    /// A place that is not marked as this node's will be cleared before the node reads it.
    #[inline]
    fn holds(&self, link: Link, above: &[u64], plan: &Plan) -> bool {
        let header: Header = bytemuck::cast(above[link.words as usize]);
        header.node != link.node.0 || header.visited == 0 || self.node_is_valid(link, above, plan)
    }

    #[inline(always)]
    fn node_is_valid(&self, link: Link, above: &[u64], plan: &Plan) -> bool {
        let (node, start) = (self.node(link.node), link.words as usize + 1);
        if node.is_leaf && node.own_bytes == 0 {
            return is_playhead(&above[start..]);
        }
        self.tree_is_valid(link, above, plan)
    }

    fn tree_is_valid(&self, link: Link, above: &[u64], plan: &Plan) -> bool {
        let (node, state) = (self.node(link.node), &above[link.words as usize..]);
        let (own, below) = state[1..].split_at(node.own_words());
        if node.own_bytes > 0 && !node.behaviour.is_valid(&bytemuck::cast_slice(own)[..node.own_bytes], plan)
        {
            return false;
        }
        let children_hold = match node.children[..] {
            _ if node.is_leaf => is_playhead(below),
            [first, .., last] if first.words == last.words => (0..node.places.0 as u32).all(|place| {
                // Any child may have this place, and its header says which.
                let words = first.words + place * node.places.1;
                let header: Header = bytemuck::cast(state[words as usize]);
                header.visited == 0
                    || node.children_by_id.binary_search(&header.node).is_err()
                    || self.node_is_valid(
                        Link { node: super::NodeId(header.node), words, ..first },
                        state,
                        plan,
                    )
            }),
            _ => (0..node.children.len()).all(|child| {
                (0..node.places.0).all(|place| self.holds(node.link(child, place), state, plan))
            }),
        };
        children_hold && node.beneath.is_none_or(|beneath| self.holds(beneath, state, plan))
    }
}

#[inline(always)]
fn is_playhead(words: &[u64]) -> bool {
    bytemuck::cast::<_, Playhead>([words[0], words[1]]).is_within(Timeline::UNKNOWN.length)
}
