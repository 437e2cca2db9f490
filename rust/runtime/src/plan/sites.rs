//! What a plan's layers need at run time, and how much room a character must have for it.

use crate::compose::GAP_ROWS;
use crate::def::{ConstraintKind, LayerDef, Number, PlanDef, SourceDef, count};
use crate::graph::{Graph, Root};
use crate::masks::Masks;
use crate::{Clip, ClipId, LoadError, SlotId, limits};
use std::ops::Range;

/// What a layer's source turned out to need.
#[derive(Clone, Debug)]
pub(crate) enum Site {
    /// The clip that plays, after any substitution.
    Clip {
        clip: ClipId,
        rate: Number,
        start: Option<Number>,
    },
    /// The layer's places among the character's tracks.
    Tracks(Range<usize>),
    Slot {
        slot: SlotId,
        max: usize,
    },
    Input,
    /// With the most clips that it plays at once, and whether it always fills every bone.
    Graph(usize, bool),
}

impl Site {
    fn most_playbacks(&self, montages: usize) -> usize {
        match self {
            Self::Clip { .. } | Self::Input => 1,
            Self::Tracks(places) => places.len(),
            Self::Slot { max, .. } => max + montages,
            Self::Graph(max, _) => *max,
        }
    }
}

/// The most that a character can ever need, so that no frame allocates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub playbacks: usize,
    pub tracks: usize,
    pub tasks: usize,
    pub table: usize,
    pub commands: usize,
    pub pins: usize,
    pub diagnostics: usize,
    /// Faults that are reported only once.
    pub reported: usize,
    pub scripts: usize,
    pub requests: usize,
    /// What the slots can show at once, and in how many places they can be awake.
    pub parts: usize,
    pub seats: usize,
    /// Events beyond `max_events`.
    pub notices: usize,
}

impl Capacity {
    pub(super) fn new(
        def: &PlanDef,
        (sites, graph): (&[Site], &Graph),
        (classes, gap_classes): (usize, usize),
        has_hosted_clips: bool,
    ) -> Result<Self, LoadError> {
        let places = |site: &Site| if let Site::Tracks(places) = site { places.len() } else { 0 };
        let tracks: usize = sites.iter().map(places).sum();
        let repertoire = &graph.repertoire;
        let playbacks = sites.iter().map(|site| site.most_playbacks(repertoire.places)).sum();
        count("clips playing at once", playbacks, limits::PLAYBACKS)?;
        count("mask classes times clips playing at once", classes * playbacks, limits::BUDGET_ENTRIES)?;
        let of_montages = repertoire.places + repertoire.warp_names.len();
        let commands = if tracks == 0 && !repertoire.is_used() { 0 } else { 32 + 4 * tracks + of_montages };
        let has_slots = !repertoire.slots.is_empty();
        let reported =
            def.params.len() + def.layers.len() * if has_slots { 3 } else { 1 } + def.constraints.len();
        let room = |kind: &ConstraintKind| if let ConstraintKind::Scripted { max } = kind { *max } else { 0 };
        let scripts = def.constraints.iter().map(|constraint| room(&constraint.kind)).sum();
        let samples = playbacks * (1 + gap_classes);
        Ok(Self {
            parts: repertoire.slots.iter().map(|slot| slot.hosted_in_graph + repertoire.places).sum(),
            seats: if has_slots { playbacks } else { 0 },
            notices: repertoire.most_notices(commands),
            reported,
            scripts,
            // One more for the fallback.
            requests: if has_hosted_clips || has_slots || tracks > 0 { samples + 1 } else { 0 },
            playbacks,
            tracks,
            // Beside the samples: the held pose's blend, the fallback, and the main blend. A constraint
            // may have a threshold.
            tasks: samples + 3 + 2 * def.constraints.len() + scripts + graph.extent.tasks,
            table: classes * (playbacks + GAP_ROWS),
            commands,
            // Each track's late clip, those in held poses, and one for a newcomer that is about to evict another.
            pins: if tracks == 0 { 0 } else { (tracks * (1 + gap_classes)).min(limits::CLIPS) + 1 },
            diagnostics: reported + commands + tracks + def.layers.len() + 3,
        })
    }
}

/// Each layer's site.
pub(super) fn sites(layers: &[LayerDef], clips: &[Clip], graph: &Graph) -> Result<Vec<Site>, LoadError> {
    let mut tracks = 0;
    let site = |(layer, root): (&LayerDef, &Option<Root>)| match &layer.source {
        SourceDef::Clip { clip, rate, start } => {
            let admitted = layer.admit(*clip, clips[clip.get()].header.stage());
            let clip = admitted
                .ok_or_else(|| LoadError::corrupt(format!("layer `{}` refuses its clip", layer.name)))?;
            Ok(Site::Clip { clip, rate: rate.clone(), start: start.clone() })
        }
        SourceDef::Tracks { max } => {
            tracks += max;
            Ok(Site::Tracks(tracks - max..tracks))
        }
        SourceDef::Slot { name, max } => {
            let slot = graph.repertoire.slot(name).expect("the graph declares every layer's slot");
            Ok(Site::Slot { slot, max: *max })
        }
        SourceDef::Input => Ok(Site::Input),
        SourceDef::Graph(_) => {
            Ok(Site::Graph(root.map_or(0, |root| root.leaves), root.is_some_and(|root| root.is_full)))
        }
    };
    layers.iter().zip(&graph.roots).map(site).collect()
}

pub(super) fn gap_classes(layers: &[LayerDef], sites: &[Site], clips: &[Clip], masks: &Masks) -> Vec<u16> {
    let certain_weight = |class: usize| -> f32 {
        let weight = |(layer, site): (&LayerDef, &Site)| {
            let always_covers = match site {
                Site::Clip { clip, .. } => !clips[clip.get()].is_additive(),
                Site::Graph(_, is_full) => *is_full && layer.stage == crate::def::Stage::Override,
                _ => matches!(site, Site::Input),
            };
            match layer.weight {
                Number::Constant(weight) if always_covers => {
                    weight.max(0.0) * masks.class_weight(layer.mask, class)
                }
                _ => 0.0,
            }
        };
        layers.iter().zip(sites).map(weight).sum()
    };
    (0..masks.classes())
        .filter(|&class| certain_weight(class) < 1.0 - 1e-6)
        .map(|class| class as u16)
        .collect()
}
