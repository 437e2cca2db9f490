//! What one update's walk recorded: the relevant nodes, as a tree of weights.

use super::drive::Drive;
use super::node::Query;
use super::sync::{Member, Membership};
use super::update::Visit;
use super::{Combine, EventId, NodeId, Share};
use crate::def::AdditiveSpace;
use crate::explain::MotionSearch;
use crate::montage::{Part, Seat};
use crate::time::Travel;
use crate::{ClipId, LayerId, MaskId, Plan, Ticks};

pub(crate) const NO_BRANCH: u16 = u16::MAX;

/// What a node hands down to all beneath it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    /// The product of the weights above, before masks and budgets.
    pub weight: f32,
    pub time_scale: f32,
    /// `state_time` and `time_left`, of the nearest state.
    pub state_clock: [f32; 2],
    /// Whether the events of its clips fire.
    pub is_heard: bool,
    /// Whether it is outside the budget: an additive, an operand, or beneath one.
    pub is_aside: bool,
    /// Whether its curves are taken away, not added.
    pub is_subtracted: bool,
    /// The mirror table that it is seen through.
    pub mirror: Option<u16>,
    /// Whether a sub-plan's layer above it has just woken, so that no time passes for it.
    pub is_waking: bool,
    /// Whether it plays on only for its curves, and so assigns nothing and is in no sync group.
    pub is_echo: bool,
    pub sync: Option<Membership>,
    /// The nearest `distance_match`, among the frame's.
    pub drive: u16,
}

/// What a child is to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Part of its pose.
    Mixed,
    /// Added to its pose, before its tasks.
    Added(AdditiveSpace),
    /// A pose of its own, which the parent's tasks consume.
    Operand,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf {
    pub clip: ClipId,
    pub time: Ticks,
    /// Whether the frame's `travels` has its branch's. It is kept apart so that a branch is small enough to copy inline.
    has_travel: bool,
}

impl Leaf {
    /// One that fires nothing and moves nothing.
    pub fn still(clip: ClipId, time: Ticks) -> Self {
        Self { clip, time, has_travel: false }
    }

    /// One that came to `time` by playing. `kept` is its branch's place in [`Frame::travels`].
    #[inline]
    pub fn played(clip: ClipId, time: Ticks, travel: Travel, kept: &mut Travel) -> Self {
        *kept = travel;
        Self { clip, time, has_travel: true }
    }
}

/// What lies beneath a branch, so that the budget can pass quickly over the plain ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// A clip, and nothing else.
    Leaf,
    /// No clip at any depth.
    Bare,
    /// One child, which has all of it.
    Through,
    Forked,
}

/// One visit to one node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub node: NodeId,
    pub layer: LayerId,
    pub parent: u16,
    /// One past its last descendant.
    pub end: u16,
    /// Where its state begins, in words, and which history is its own.
    pub state: u32,
    pub history: u32,
    pub born: u16,
    pub share: Share,
    pub mask: Option<MaskId>,
    pub priority: i32,
    pub role: Role,
    pub combine: Combine,
    /// Known once its layer has been walked.
    pub shape: Shape,
    pub flow: Flow,
    pub leaf: Option<Leaf>,
    /// The place of the montage whose root motion goes with its leaf.
    pub mover: u8,
}

#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// Parents before children, and layers in the order in which they were walked.
    pub branches: Vec<Branch>,
    /// One for each branch that there can be.
    pub(super) travels: Vec<Travel>,
    pub(super) pending: Vec<Visit>,
    /// The clips that are in sync groups.
    pub(super) members: Vec<Member>,
    pub(super) drives: Vec<Drive>,
    /// Where the take that a search has just chosen starts.
    pub(super) matched_start: Option<Ticks>,
    /// Branches whose clips' root motion is turned, each by so many radians.
    pub turns: Vec<(u16, f64)>,
    /// Those that traits fired, each with its branch, and how many more there was no room for.
    pub events: Vec<(u16, EventId)>,
    pub events_lost: u64,
    /// Whether a stack of playbacks in the layer that is being walked has had to drop one.
    pub has_full_stack: bool,
    /// What plays in the slots, and where each of those is awake.
    pub parts: Vec<Part>,
    pub seats: Vec<Seat>,
}

impl Frame {
    pub fn new(plan: &Plan) -> Self {
        let (branches, has_events) = (plan.graph.extent.branches, !plan.graph.events.is_empty());
        Self {
            branches: Vec::with_capacity(branches),
            travels: vec![Travel::NONE; branches],
            pending: Vec::with_capacity(branches),
            members: Vec::with_capacity(plan.graph.extent.leaves),
            events: Vec::with_capacity(if has_events { Self::room_for_events(plan) } else { 0 }),
            drives: Vec::with_capacity(if plan.graph.has_drives { branches } else { 0 }),
            matched_start: None,
            turns: Vec::with_capacity(if plan.graph.databases.is_empty() { 0 } else { branches }),
            events_lost: 0,
            has_full_stack: false,
            parts: Vec::with_capacity(plan.capacity.parts),
            seats: Vec::with_capacity(plan.capacity.seats),
        }
    }

    /// More than can be delivered, since the budget may yet silence some. A machine at its default cap fires 7.
    pub(super) fn room_for_events(plan: &Plan) -> usize {
        plan.def.max_events + 7 * plan.graph.extent.branches
    }

    #[inline]
    pub fn clear(&mut self) {
        self.branches.clear();
        self.members.clear();
        self.drives.clear();
        self.turns.clear();
        self.parts.clear();
        self.seats.clear();
        self.events.clear();
        self.events_lost = 0;
    }

    /// A branch's clip, and how that moved in this update.
    #[inline]
    pub fn leaf(&self, branch: usize) -> Option<(Leaf, Travel)> {
        let leaf = self.branches.get(branch)?.leaf?;
        Some((leaf, if leaf.has_travel { self.travels[branch] } else { Travel::NONE }))
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings(parent + 1, self.branches[parent].end.into())
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> + Clone {
        self.siblings(0, self.branches.len())
    }

    pub(super) fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = usize> + Clone {
        let inside = move |branch: usize| (branch < end).then_some(branch);
        std::iter::successors(inside(first), move |&branch| inside(self.branches[branch].end.into()))
    }

    /// The last search of each relevant node that matches motion.
    pub fn searches(&self, plan: &Plan, arena: &[u64]) -> Vec<MotionSearch> {
        let search = |branch: &Branch| {
            let node = plan.graph.node(branch.node);
            let own = Query::new(plan, node, &arena[branch.state as usize..], &[], 0).0;
            let search = node.behaviour.last_search(own, plan)?;
            Some(MotionSearch { layer: plan.def.layers[branch.layer.get()].name.clone(), ..search })
        };
        self.branches.iter().filter(|branch| !branch.flow.is_echo).filter_map(search).collect()
    }

    /// One layer's relevant nodes, a line each, indented by depth.
    pub fn describe(&self, plan: &Plan, layer: LayerId, arena: &[u64], params: &[f32]) -> Vec<String> {
        let mut params = params.to_vec();
        let line = |(index, branch): (usize, &Branch)| {
            plan.graph.state_clock.iter().for_each(|clock| {
                params[plan.packing.start(clock.get())..][..2].copy_from_slice(&branch.flow.state_clock)
            });
            let node = plan.graph.node(branch.node);
            let (own, mut query) =
                Query::new(plan, node, &arena[branch.state as usize..], &params, arena[0] as u32);
            let above = |branch: &&Branch| self.branches.get(usize::from(branch.parent));
            let indent = "  ".repeat(std::iter::successors(Some(branch), above).count() - 1);
            let words = [node.name, &node.behaviour.describe(own, &mut query)].join(" ");
            let part = self.leads(index).map_or("", |leads| if leads { ", leads" } else { ", follows" });
            format!("{indent}{}, weight {:.3}{part}", words.trim_end(), branch.flow.weight)
        };
        self.branches.iter().enumerate().filter(|(_, branch)| branch.layer == layer).map(line).collect()
    }
}
