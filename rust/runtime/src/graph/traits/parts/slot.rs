//! `slot`: what montages play there, over an optional source that has what they leave.

use crate::graph::frame::Leaf;
use crate::graph::{Builder, Fills, Hierarchy, NodeId, Query, Setting, Table, Timeline, Trait, Update};
use crate::montage::{Part, Seat, Shown};
use crate::{SlotId, limits};

const DEFAULT_HOSTED: i32 = 4;

/// Its children are a leaf for each clip that it can show, then those that the options say.
#[derive(Debug)]
struct Slot {
    slot: SlotId,
    children: Vec<NodeId>,
    hosted: usize,
    injections: Option<usize>,
    source: Option<usize>,
}

/// A leaf whose clip and time its slot has set.
#[derive(Debug)]
struct SlotClip;

/// The `source` of each montage that has one, in its playback's place.
#[derive(Debug)]
struct Injections {
    slot: SlotId,
    sources: Vec<NodeId>,
    places: usize,
}

pub(super) fn build(own: Setting<'_>, node: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let hosted = node
        .read("max", |max| max.whole(1..=limits::TRACKS_PER_LAYER as i32))
        .unwrap_or(DEFAULT_HOSTED) as usize;
    let slot = builder.declare_slot(own, hosted)?;
    let source = node.get("source").map(|source| builder.source(source));
    let (places, sources) = crate::montage::sources(builder);
    let sources: Vec<NodeId> = sources.into_iter().collect::<Option<_>>()?;
    if builder.graph.injected.is_empty() {
        builder.graph.injected.clone_from(&sources);
    }
    let mut children = vec![builder.inner_node(own, "playing", SlotClip)?; hosted + places];
    let injections = (!sources.is_empty()).then_some(children.len());
    if injections.is_some() {
        children.push(builder.inner_node(own, "injected", Injections { slot, sources, places })?);
    }
    let position = source.is_some().then_some(children.len());
    if let Some(source) = source {
        children.push(source?);
    }
    Some(Box::new(Slot { slot, children, hosted, injections, source: position }))
}

fn part(update: &Update<'_>, at: usize, slot: SlotId) -> Option<Part> {
    Some(update.frame.parts[at]).filter(|part| part.slot == slot)
}

impl Slot {
    fn seat(&self, update: &Update<'_>) -> Seat {
        let (branches, flow) = (&update.frame.branches, update.flow());
        let mut above =
            std::iter::successors(Some(&*update.branch), |below| branches.get(usize::from(below.parent)));
        let mask = above.find_map(|branch| branch.mask);
        Seat {
            slot: self.slot,
            layer: update.branch.layer,
            weight: flow.weight,
            mask,
            mirror: flow.mirror,
            is_heard: flow.is_heard,
        }
    }
}

impl Trait for Slot {
    fn fills(&self) -> Fills {
        Fills::IfAnyOf(self.source.iter().map(|&source| self.children[source]).collect())
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::of(self.children.iter().copied())
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let (seat, mut leaves, mut hosted, mut is_injected) = (self.seat(update), 0, 0, false);
        update.frame.seats.push(seat);
        for at in 0..update.frame.parts.len() {
            let Some(Part { weight, shown, .. }) = part(update, at, self.slot) else { continue };
            let Shown::Clip { clip, time, mover, is_additive, is_hosts } = shown else {
                is_injected = true;
                continue;
            };
            hosted += usize::from(is_hosts);
            if !is_additive && weight > 0.0 && (!is_hosts || hosted <= self.hosted) {
                // Its montage fires its events.
                let visit = update.visit(leaves).weight(weight).priority(1).heard(false);
                (visit.branch.leaf, visit.branch.mover) = (Some(Leaf::still(clip, time)), mover);
                leaves += 1;
            }
        }
        if let Some(injections) = self.injections.filter(|_| is_injected) {
            update.visit(injections).priority(1);
        }
        if let Some(source) = self.source {
            update.visit(source);
        }
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        query.child(self.source?, 0)
    }

    fn describe(&self, _: &[u8], query: &mut Query<'_>) -> String {
        query.plan.slot_names()[self.slot.get()].clone()
    }
}

impl Trait for SlotClip {
    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Leaf
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn update(&self, _: &mut [u8], _: &mut Update<'_>) {}
}

impl Trait for Injections {
    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Places { children: self.sources.clone(), places: self.places }
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        for at in 0..update.frame.parts.len() {
            if let Some(Part {
                weight,
                shown: Shown::Source { index, place, time_scale, is_new, is_heard },
                ..
            }) = part(update, at, self.slot)
            {
                let visit = update.visit_in(index.into(), place.into());
                visit.weight(weight).time_scale(time_scale).restart(is_new).heard(is_heard).synced(None);
            }
        }
    }
}
