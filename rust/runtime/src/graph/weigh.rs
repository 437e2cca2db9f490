//! The graph's part of the budget: for one mask class or one curve, how much of its layer each node fills.

use super::frame::{Branch, Role, Shape};
use super::{Combine, Frame, Share};
use crate::MaskId;
use crate::compose::LEAST_REMAINDER;
use crate::masks::Masks;

/// What is being budgeted.
#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Class(usize),
    Curve(usize),
    /// A curve that no mask names.
    OtherCurve,
}

impl Channel {
    #[inline]
    pub fn mask_weight(self, masks: &Masks, mask: Option<MaskId>) -> f32 {
        match self {
            Self::Class(class) => masks.class_weight(mask, class),
            Self::Curve(curve) => masks.curve_weight(mask, curve),
            Self::OtherCurve => 1.0,
        }
    }

    /// What it is to a branch: beneath a mirror, masks speak of the other side.
    fn seen_by(self, masks: &Masks, branch: &Branch) -> Self {
        match self {
            Self::Class(class) => Self::Class(masks.mirrored_class(branch.flow.mirror, class)),
            Self::Curve(curve) => Self::Curve(masks.mirrored_curve(branch.flow.mirror, curve)),
            Self::OtherCurve => self,
        }
    }

    #[inline(always)]
    fn weight(self, masks: &Masks, branch: &Branch) -> f32 {
        match (self, branch.share) {
            (Self::Class(_), Share::Fade { profile: profile @ Some(_), .. }) => {
                branch.share.at(self.seen_by(masks, branch).mask_weight(masks, profile))
            }
            (Self::Class(_), share) => share.at(0.0),
            (_, share) => share.on_curves(),
        }
    }
}

/// One branch in one channel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scales {
    /// The share of the channel that it fills. For a leaf, the caller sets it first.
    pub coverage: f32,
    /// What its parent multiplies that by. For a root, the caller sets it between the two passes.
    pub factor: f32,
    /// The product of the factors from the root down to it.
    pub reach: f32,
}

impl Frame {
    /// Whether its graphs divide every bone alike.
    #[inline]
    pub fn is_even(&self) -> bool {
        let is_even = |it: &Branch| {
            (it.mask.is_none() || self.is_idle(it))
                && !matches!(it.share, Share::Fade { profile: Some(_), .. })
        };
        self.branches.iter().all(is_even)
    }

    /// Whether nothing asks what a branch was granted. One with no clip can still fire an event.
    #[inline(always)]
    fn is_idle(&self, branch: &Branch) -> bool {
        branch.shape == Shape::Bare && self.events.is_empty()
    }

    /// From the leaves up: each node's coverage, and its children's factors.
    #[inline]
    pub fn cover(&self, masks: &Masks, channel: Channel, scales: &mut [Scales]) {
        for (index, branch) in self.branches.iter().enumerate().rev() {
            match branch.shape {
                Shape::Leaf => {}
                Shape::Through => {
                    (scales[index].coverage, scales[index + 1].factor) = (scales[index + 1].coverage, 1.0);
                }
                _ if self.is_idle(branch) => scales[index] = Scales::default(),
                _ => self.divide(index, (masks, channel), scales),
            }
        }
    }

    /// The layers' own rule, among one branch's children.
    fn divide(&self, index: usize, (masks, channel): (&Masks, Channel), scales: &mut [Scales]) {
        let parent = &self.branches[index];
        let (mut unfaded, mut remaining, mut least_operand) = (1.0f32, 1.0f32, None);
        // The first of the children of one priority, and what they ask for together.
        let mut peers: Option<(usize, f32)> = None;
        let mut next = index + 1;
        while next < usize::from(parent.end) {
            let (child, branch) = (next, &self.branches[next]);
            next = branch.end.into();
            let mut factor = channel.weight(masks, branch);
            if parent.combine == Combine::Over && branch.role == Role::Mixed {
                factor = factor.min(1.0) * unfaded;
                unfaded -= factor;
            }
            if branch.mask.is_some() {
                factor *= channel.seen_by(masks, branch).mask_weight(masks, branch.mask);
            }
            scales[child].factor = factor;
            let coverage = scales[child].coverage;
            match (branch.role, &mut peers) {
                // A task has no result on a bone that an operand lacks. A curve that one lacks counts as 0.
                (Role::Operand, _) => {
                    let has = if matches!(channel, Channel::Class(_)) { coverage } else { 1.0 };
                    least_operand = Some(has.min(least_operand.unwrap_or(1.0)));
                }
                (Role::Added(_), _) => {}
                _ if parent.leaf.is_some() => {}
                (_, Some((first, claimed))) if self.branches[*first].priority == branch.priority => {
                    *claimed += factor * coverage;
                }
                _ => {
                    if let Some(group) = peers.replace((child, factor * coverage)) {
                        remaining = self.grant(group, child, remaining, scales);
                    }
                }
            }
        }
        if parent.leaf.is_none() {
            scales[index].coverage = match peers {
                Some(group) => 1.0 - self.grant(group, next, remaining, scales),
                None => least_operand.filter(|_| parent.flow.is_aside).unwrap_or(0.0),
            };
        }
    }

    /// Cuts the siblings from `first` until `end` down to what remains. Returns what they leave.
    #[inline(always)]
    fn grant(
        &self,
        (first, claimed): (usize, f32),
        end: usize,
        remaining: f32,
        scales: &mut [Scales],
    ) -> f32 {
        if claimed > remaining || remaining <= 0.0 {
            let cut = if claimed > remaining { remaining / claimed } else { 0.0 };
            for child in self.siblings(first, end).filter(|&child| self.branches[child].role == Role::Mixed) {
                scales[child].factor *= cut;
            }
        }
        if remaining - claimed < LEAST_REMAINDER { 0.0 } else { remaining - claimed }
    }

    /// Whether masks and budgets leave a branch any of a channel, whether or not it fills it. One that is only waiting
    /// for its fade to begin has not been refused.
    pub fn has_budget(&self, mut index: usize, scales: &[Scales]) -> bool {
        loop {
            let above = usize::from(self.branches[index].parent);
            let Some(parent) = self.branches.get(above) else { return scales[index].factor > 0.0 };
            if scales[index].factor <= 0.0 && parent.combine != Combine::Over {
                return false;
            }
            index = above;
        }
    }

    /// From the roots down: each node's reach. A leaf's effective weight is that times its coverage.
    pub fn spread(&self, channel: Channel, scales: &mut [Scales]) {
        for (index, branch) in self.branches.iter().enumerate() {
            let above = match scales.get(usize::from(branch.parent)) {
                // An additive moves a bone only as far as there is a pose to add it to, but may bring a curve of its own.
                Some(parent) if branch.role != Role::Mixed && matches!(channel, Channel::Class(_)) => {
                    parent.reach * parent.coverage
                }
                Some(parent) => parent.reach,
                None => 1.0,
            };
            scales[index].reach = above * scales[index].factor;
        }
    }
}
