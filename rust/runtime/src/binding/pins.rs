//! The tickets and host clips that a character holds, so that no clip is freed while its state or program refers to it.

use super::Ticket;
use crate::host::StandIn;
use crate::{Clip, ClipId, Plan};
use std::sync::Arc;

/// A clip from outside the plan.
#[derive(Clone, Debug)]
pub(crate) enum Pin {
    Late(Arc<Ticket>),
    Hosted(Arc<Clip>),
}

impl Pin {
    fn ticket(&self) -> Option<&Arc<Ticket>> {
        if let Self::Late(ticket) = self { Some(ticket) } else { None }
    }

    pub fn give_up(&self) {
        self.ticket().into_iter().for_each(|ticket| ticket.make_stale());
    }
}

/// Place `n` has the [`ClipId`] that is `n` past the plan's own clips.
#[derive(Debug, Default)]
pub(crate) struct Pins {
    places: Vec<Option<Pin>>,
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
        plan.clips().get(clip.get()).or_else(|| self.find_outside(plan, clip))
    }

    fn find_outside<'a>(&'a self, plan: &'a Plan, clip: ClipId) -> Option<&'a Clip> {
        match self.pinned(plan, clip) {
            Some(Pin::Late(ticket)) => Some(&ticket.fitted()?.clip),
            Some(Pin::Hosted(clip)) => Some(clip),
            None => plan.stand_ins.get(StandIn::of(clip)?.kind()),
        }
    }

    fn pinned(&self, plan: &Plan, clip: ClipId) -> Option<&Pin> {
        self.places.get(clip.get().checked_sub(plan.clips().len())?)?.as_ref()
    }

    pub fn ticket(&self, plan: &Plan, clip: ClipId) -> Option<&Arc<Ticket>> {
        self.pinned(plan, clip)?.ticket()
    }

    /// `None` if every place is taken.
    pub fn pin(&mut self, plan: &Plan, pin: &Pin) -> Option<ClipId> {
        let place = self.places.iter().position(Option::is_none)?;
        self.places[place] = Some(pin.clone());
        self.in_use += 1;
        Some(ClipId((plan.clips().len() + place) as u16))
    }

    /// Lets go of the others. The game still holds them, so the worker frees nothing.
    pub fn retain(&mut self, plan: &Plan, is_named: impl Fn(ClipId) -> bool) {
        for (place, pinned) in self.places.iter_mut().enumerate() {
            if let Some(pin) = pinned.take_if(|_| !is_named(ClipId((plan.clips().len() + place) as u16))) {
                pin.give_up();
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
                .filter_map(Pin::ticket)
                .all(|ticket| ticket.fitted().is_none_or(|fitted| fitted.scales_are_uniform))
    }
}

impl Drop for Pins {
    fn drop(&mut self) {
        self.places.iter().flatten().for_each(Pin::give_up);
    }
}
