//! Clips that a sub-plan expects from the plans that include it, and what stands in for those that are missing.
//!
//! The table `wants` has `scope/name` for each, with the name of its `else` or `false`.

use super::Builder;
use crate::ClipId;
use crate::def::{Data, Value};
use crate::expression::Wanted;
use crate::graph::{NodeId, Setting};

/// What a clip's name leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Itself(ClipId),
    StandIn(ClipId),
    /// It is wanted, and nothing along its `else` chain was supplied.
    Missing,
    Unknown,
}

impl<'a> Builder<'a> {
    pub(super) fn read_wants(&mut self) {
        let wants = self.top_table("wants").and_then(Setting::entries).unwrap_or_default();
        self.wants = wants.into_iter().map(|want| (want.key, want.as_text())).collect();
    }

    pub(super) fn find_clip(&self, name: &str) -> Found {
        let (mut name, mut nearest) = (name, 0);
        // The bound is for a damaged artifact, whose chain may be a circle.
        for links in 0..=self.wants.len() {
            let names = &self.scoped(name)[nearest..];
            if let Some(&clip) = names.iter().find_map(|name| self.clips.get(name.as_str())) {
                return if links == 0 { Found::Itself(ClipId(clip)) } else { Found::StandIn(ClipId(clip)) };
            }
            match names.iter().enumerate().find_map(|(at, name)| Some((at, *self.wants.get(name.as_str())?)))
            {
                // An `else` is looked for from the file that wrote it.
                Some((at, Some(stand_in))) => (name, nearest) = (stand_in, nearest + at),
                Some((_, None)) => return Found::Missing,
                None => break,
            }
        }
        Found::Unknown
    }

    /// Those that expressions here may ask about.
    pub(super) fn wanted_here(&self) -> Vec<Wanted> {
        let under = |scope: &'_ String| {
            let names = self.wants.keys().filter_map(|want| want.strip_prefix(scope.as_str()));
            names.collect::<Vec<&str>>()
        };
        let wanted = |name: &str| {
            let found = self.find_clip(name);
            Wanted {
                name: name.to_owned(),
                is_supplied: matches!(found, Found::Itself(_)),
                plays: matches!(found, Found::Itself(_) | Found::StandIn(_)),
            }
        };
        self.scopes.iter().flat_map(under).map(wanted).collect()
    }

    /// What takes the place of a node whose clip is missing.
    pub(super) fn nothing(&mut self, node: Setting<'_>) -> Option<NodeId> {
        let value = |data| Value { data, origin: node.value.origin };
        let name = if self.is_additive() { "identity" } else { "empty" };
        let table = value(Data::Table(vec![(name.to_owned(), value(Data::Flag(true)))]));
        self.source(Setting { value: &table, ..node })
    }
}
