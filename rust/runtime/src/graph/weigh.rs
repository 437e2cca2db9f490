//! The graph's part of the budget: for one mask class or one curve, how much of its layer each node fills.

use super::frame::{Branch, Role};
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

    fn weight(self, masks: &Masks, branch: &Branch) -> f32 {
        match (self.seen_by(masks, branch), branch.share) {
            (Self::Class(class), Share::Fade { profile: profile @ Some(_), .. }) => {
                branch.share.at(masks.class_weight(profile, class))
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
        self.branches
            .iter()
            .all(|it| it.mask.is_none() && !matches!(it.share, Share::Fade { profile: Some(_), .. }))
    }

    /// From the leaves up: each node's coverage, and its children's factors.
    pub fn cover(&self, masks: &Masks, channel: Channel, scales: &mut [Scales]) {
        for (index, parent) in self.branches.iter().enumerate().rev() {
            if parent.leaf.is_some() && usize::from(parent.end) == index + 1 {
                continue;
            }
            let (mut mixed, mut has_operand, mut least_operand) = (0, false, 1.0f32);
            for child in self.children(index) {
                let branch = &self.branches[child];
                scales[child].factor = channel.weight(masks, branch);
                mixed += usize::from(branch.role == Role::Mixed);
                has_operand |= branch.role == Role::Operand;
                // A task has no result on a bone that an operand lacks. A curve that one lacks counts as 0.
                if branch.role == Role::Operand && matches!(channel, Channel::Class(_)) {
                    least_operand = least_operand.min(scales[child].coverage);
                }
            }
            if parent.combine == Combine::Over {
                let mut remaining = 1.0;
                for child in self.mixed(index) {
                    scales[child].factor = scales[child].factor.min(1.0) * remaining;
                    remaining -= scales[child].factor;
                }
            }
            for child in self.children(index) {
                let branch = &self.branches[child];
                scales[child].factor *= channel.seen_by(masks, branch).mask_weight(masks, branch.mask);
            }
            if parent.leaf.is_none() {
                scales[index].coverage = if mixed == 0 {
                    f32::from(has_operand && parent.flow.is_aside) * least_operand
                } else {
                    self.divide(index, scales)
                };
            }
        }
    }

    fn mixed(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        self.children(parent).filter(|&child| self.branches[child].role == Role::Mixed)
    }

    /// The layers' own rule. Returns what the children take in all.
    fn divide(&self, parent: usize, scales: &mut [Scales]) -> f32 {
        let (mut remaining, mut children) = (1.0f32, self.mixed(parent).peekable());
        while let Some(&first) = children.peek() {
            let is_peer = |child: &usize| self.branches[*child].priority == self.branches[first].priority;
            let claimed: f32 =
                children.clone().take_while(is_peer).map(|it| scales[it].factor * scales[it].coverage).sum();
            let cut = if claimed > remaining { remaining / claimed } else { f32::from(remaining > 0.0) };
            while let Some(child) = children.next_if(is_peer) {
                scales[child].factor *= cut;
            }
            remaining = if remaining - claimed < LEAST_REMAINDER { 0.0 } else { remaining - claimed };
        }
        1.0 - remaining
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
