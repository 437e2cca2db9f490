//! The tickets that a character holds, so that no clip is freed while its state or program refers to it.

use super::Ticket;
use crate::{Clip, ClipId, Plan};
use std::sync::Arc;

/// Place `n` has the [`ClipId`] that is `n` past the plan's own clips.
#[derive(Debug, Default)]
pub(crate) struct Pins {
    places: Vec<Option<Arc<Ticket>>>,
    in_use: usize,
}

impl Pins {
    pub fn new(plan: &Plan) -> Self {
        Self { places: vec![None; plan.capacity.pins], in_use: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.in_use == 0
    }

    /// Any clip that a checked plan or its character's state can name.
    #[inline]
    pub fn clip<'a>(&'a self, plan: &'a Plan, clip: ClipId) -> &'a Clip {
        self.find(plan, clip).expect("a late clip is pinned for as long as anything names it")
    }

    #[inline]
    pub fn find<'a>(&'a self, plan: &'a Plan, clip: ClipId) -> Option<&'a Clip> {
        plan.clips().get(clip.get()).or_else(|| Some(&self.ticket(plan, clip)?.fitted()?.clip))
    }

    pub fn ticket(&self, plan: &Plan, clip: ClipId) -> Option<&Arc<Ticket>> {
        self.places.get(clip.get().checked_sub(plan.clips().len())?)?.as_ref()
    }

    /// `None` if every place is taken.
    pub fn pin(&mut self, plan: &Plan, ticket: &Arc<Ticket>) -> Option<ClipId> {
        let place = self.places.iter().position(Option::is_none)?;
        self.places[place] = Some(ticket.clone());
        self.in_use += 1;
        Some(ClipId((plan.clips().len() + place) as u16))
    }

    /// Lets go of the others. The controls still hold them, so the worker frees nothing.
    pub fn retain(&mut self, plan: &Plan, is_named: impl Fn(ClipId) -> bool) {
        for (place, pinned) in self.places.iter_mut().enumerate() {
            if let Some(ticket) = pinned.take_if(|_| !is_named(ClipId((plan.clips().len() + place) as u16))) {
                ticket.make_stale();
                self.in_use -= 1;
            }
        }
    }

    #[inline]
    pub fn scales_are_uniform(&self) -> bool {
        self.is_empty()
            || self
                .places
                .iter()
                .flatten()
                .all(|ticket| ticket.fitted().is_none_or(|fitted| fitted.scales_are_uniform))
    }
}

impl Drop for Pins {
    fn drop(&mut self) {
        self.places.iter().flatten().for_each(|ticket| ticket.make_stale());
    }
}
