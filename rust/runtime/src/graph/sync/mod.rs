//! Sync groups. The walk only notes each member; once every layer has been walked, each group moves as one.

mod check;
mod group;
mod rhythm;
mod ruler;

pub use check::Part;
pub(super) use check::has_members;
pub(super) use group::{GROUP_WORDS, Member};

use super::node::Graph;
use super::{Declared, Fault};
use crate::ClipId;
use rhythm::Rhythm;
use std::collections::HashMap;

/// A member's claim to lead, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SyncRole {
    AlwaysFollow,
    #[default]
    CanLead,
    AlwaysLead,
}

/// The group that the clips beneath a node play in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    /// Where the group's state begins in the arena, in words.
    pub group: u32,
    pub role: SyncRole,
    /// Multiplies a member's rate, so that a blend space has one period whichever sample leads.
    pub pace: f32,
}

/// What a plan's sync groups share between characters.
#[derive(Debug, Default)]
pub(crate) struct SyncTables {
    named: HashMap<String, u32>,
    /// Where the first named group's state begins. The others follow it.
    first_word: u32,
    /// For each clip. Empty if nothing is synchronised.
    rhythms: Vec<Rhythm>,
}

impl SyncTables {
    /// The number of a named group, which is made when it is first named.
    pub fn group(&mut self, name: &str) -> u32 {
        let next = self.named.len() as u32;
        *self.named.entry(name.to_owned()).or_insert(next)
    }

    pub fn word_of(&self, group: u32) -> u32 {
        self.first_word + group * GROUP_WORDS as u32
    }

    /// How many times a clip's markers repeat in it.
    pub fn cycles(&self, clip: ClipId) -> usize {
        self.rhythms.get(clip.get()).map_or(1, Rhythm::cycles)
    }
}

/// For a graph whose nodes are all built: gives the named groups their state, and warns of markers that differ.
pub(super) fn prepare(graph: &mut Graph, declared: &Declared<'_>) -> Vec<Fault> {
    if !graph.nodes.iter().any(|node| matches!(node.behaviour.sync_part(), Part::Named(_) | Part::Space)) {
        return Vec::new();
    }
    graph.sync.first_word = graph.extent.words as u32;
    graph.extent.words += graph.sync.named.len() * GROUP_WORDS;
    let headers = declared.clips.iter().map(|(_, header)| *header);
    graph.sync.rhythms = rhythm::of_clips(headers, &graph.mirrors);
    check::marker_faults(graph, declared)
}
