//! A trait, and the shared graph that traits make up. Each trait of a stack is a node whose child is the one beneath.

use super::sync::{Part, SyncTables};
use super::{Evaluate, Task, Update};
use crate::def::{AdditiveSpace, Number};
use crate::instance::Settings;
use crate::time::Playhead;
use crate::{Clip, ClipId, ParamId, Plan, Ticks};
use bytemuck::{Pod, Zeroable};
use std::fmt::Debug;

/// A built source: the top of its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub(super) u16);

/// One trait's settings. Each default passes the call to the trait beneath, so an additive trait overrides only the
/// interfaces that it intercepts.
///
/// `state` is this trait's own [`Self::state_bytes`], aligned to 8, and all zeros when it becomes relevant.
pub trait Trait: Debug + Send + Sync {
    /// The size of its state.
    fn state_bytes(&self) -> usize {
        0
    }

    /// What it may visit, beside the trait beneath.
    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Children { children: Vec::new(), at_most: 0 }
    }

    /// Called before the first update of each stretch in which it is visited.
    fn on_relevant(&self, _state: &mut [u8], _update: &mut Update<'_>) {}

    /// Changes its state, and says what to visit or play.
    fn update(&self, _state: &mut [u8], update: &mut Update<'_>) {
        update.pass_down();
    }

    /// Gives the tasks to run on the pose of what it visited. With none, that pose is never made by itself.
    fn evaluate(&self, _state: &[u8], _evaluate: &mut Evaluate<'_>) {}

    /// The last LOD at which the tasks and added sources of this trait, and of those beneath it in its stack, run.
    fn max_lod(&self) -> Option<u8> {
        None
    }

    /// The time of its strongest clip.
    fn timeline(&self, _state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        query.pass_down()
    }

    /// Whether `state` is one that it could have left, for a save that came over a network. No other call may panic on
    /// a state that this accepts.
    fn is_valid(&self, _state: &[u8], _plan: &Plan) -> bool {
        true
    }

    /// What it is doing, for `explain`.
    fn describe(&self, _state: &[u8], _query: &mut Query<'_>) -> String {
        String::new()
    }

    /// If it is a state machine, the name of its state at `index`, or with `None` of the one that it is in.
    #[doc(hidden)]
    fn state_name(&self, _state: &[u8], _index: Option<usize>) -> Option<&str> {
        None
    }

    /// When it is certain to fill every bone. A plan that can have no gap keeps no state for one.
    #[doc(hidden)]
    fn fills(&self) -> Fills {
        Fills::Perhaps
    }

    /// Whether it keeps nothing between updates, so that its repeats among a node's children can share their state.
    #[doc(hidden)]
    fn is_stateless(&self) -> bool {
        false
    }

    /// For `explain`, if it matches motion.
    #[doc(hidden)]
    fn last_search(&self, _state: &[u8], _plan: &Plan) -> Option<crate::explain::MotionSearch> {
        None
    }

    /// What it means to sync groups.
    #[doc(hidden)]
    fn sync_part(&self) -> Part {
        Part::Passes
    }
}

/// What a trait needs in order to fill every bone in every update.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Fills {
    Perhaps,
    IfBeneathDoes,
    /// A leaf has none, and so always does.
    IfEveryChildDoes,
    IfAnyOf(Vec<NodeId>),
}

/// What lies below a trait, from which a character's state is sized.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hierarchy {
    /// It plays or shows one clip.
    Leaf,
    /// Each child has state of its own.
    Children {
        /// [`Update::visit`] takes a position in this list.
        children: Vec<NodeId>,
        /// How many are visited in one update, at most.
        at_most: usize,
    },
    /// Any child may take any of a few places, so the state does not grow with their number.
    Places {
        /// As above.
        children: Vec<NodeId>,
        /// How many there are.
        places: usize,
    },
}

impl Hierarchy {
    /// Children that may all be visited at once.
    pub fn of(children: impl IntoIterator<Item = NodeId>) -> Self {
        Self::Children { children: children.into_iter().collect(), at_most: usize::MAX }
    }
}

/// A source's time in seconds, at its own rate but before any time scale from above it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// From end to end. Infinite if it stands still.
    pub length: f32,
    /// Until it meets an end, looping or not.
    pub remaining: f32,
    /// The clip that this is of.
    pub clip: ClipId,
    /// How many times its own rate a leader makes it go at. `remaining` allows for this, and `length` does not.
    haste: f32,
    /// Whether its last step reached a loop's end.
    pub(crate) has_wrapped: bool,
}

impl Timeline {
    /// As it is seen from above a time scale.
    pub fn scaled(self, factor: f32) -> Self {
        let turns_round = factor < 0.0 && self.pass().is_finite();
        let remaining = if turns_round { self.pass() - self.remaining } else { self.remaining };
        let scaled = |seconds: f32| if seconds > 0.0 { seconds / factor.abs() } else { 0.0 };
        Self { length: scaled(self.length), remaining: scaled(remaining), ..self }
    }

    /// From end to end, at the rate at which it is really going.
    pub(crate) fn pass(&self) -> f32 {
        if self.length == 0.0 { 0.0 } else { self.length / self.haste }
    }
}

/// At the start of every node's state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// The number of the last update that visited it.
    pub visited: u32,
    /// Of the update in which it became relevant, less its high bits.
    pub born: u16,
    pub node: u16,
}

/// The most that a node and all beneath it can need at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub words: usize,
    pub branches: usize,
    pub leaves: usize,
    pub tasks: usize,
    pub histories: usize,
}

/// Where a child's state and history begin, from its parent's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub node: NodeId,
    pub words: u32,
    pub histories: u32,
}

/// Its state is a header, its own bytes, and then its children's or its clock.
#[derive(Debug)]
pub(super) struct Node {
    pub name: &'static str,
    pub behaviour: Box<dyn Trait>,
    pub own_bytes: usize,
    pub beneath: Option<Link>,
    pub children: Vec<Link>,
    pub children_by_id: Vec<u16>,
    /// How many places there are, and the words and histories from one to the next.
    pub places: (usize, u32, u32),
    pub is_leaf: bool,
    pub is_full: bool,
    pub is_additive: bool,
    pub has_tasks: bool,
    pub extent: Extent,
}

impl Node {
    pub fn own_words(&self) -> usize {
        self.own_bytes.div_ceil(8)
    }

    pub fn link(&self, child: usize, place: usize) -> Link {
        let (link, (places, words, histories)) = (self.children[child], self.places);
        assert!(place < places, "trait `{}` has no place {place}", self.name);
        Link {
            words: link.words + place as u32 * words,
            histories: link.histories + place as u32 * histories,
            ..link
        }
    }
}

/// A layer's source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub(super) link: Link,
    pub leaves: usize,
    /// Whether it fills every bone in every update.
    pub is_full: bool,
    pub space: AdditiveSpace,
}

/// Every node of a plan.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub tasks: Vec<Box<dyn Task>>,
    /// For each layer, if its source is a graph.
    pub roots: Vec<Option<Root>>,
    /// Of all the roots together. The state begins with two words: a count of updates, and their time.
    pub extent: Extent,
    pub may_scale_unevenly: bool,
    pub events: Vec<String>,
    pub state_clock: Option<ParamId>,
    pub mirrors: Vec<super::Mirror>,
    /// The names of the pose snapshots.
    pub snapshots: Vec<String>,
    /// Each bone that a task makes from another which is not its ancestor, with that other.
    pub reads: Vec<(crate::BoneIndex, crate::BoneIndex)>,
    pub ground_probes: Vec<crate::BoneIndex>,
    pub(super) virtual_bones: Vec<super::traits::constraints::VirtualBone>,
    pub(super) has_drives: bool,
    /// Whether any trait has a `max_lod`.
    pub(super) has_thresholds: bool,
    /// For each of the plan's `[[constraints]]` that a trait reads, that trait and its history.
    pub constraints: Vec<Option<(super::Constraint, u16)>>,
    /// One for each constraint that a trait reads, wherever it stands.
    pub captions: Vec<super::traits::constraints::Caption>,
    pub preamble: super::Preamble,
    pub sync: SyncTables,
    pub databases: Vec<crate::matching::Database>,
    /// The times to come that those sample, in order.
    pub trajectory_times: Vec<Ticks>,
    pub repertoire: crate::montage::Repertoire,
    /// The first slot's node for each montage that has a `source`.
    pub(super) injected: Vec<NodeId>,
    /// What a node that is not relevant has for state.
    pub(super) zeros: Vec<u64>,
}

impl Graph {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.tasks.is_empty() && self.preamble.is_empty()
    }

    pub fn virtual_bones(&self) -> usize {
        self.virtual_bones.len()
    }

    /// The timeline that each montage's `source` begins with.
    pub fn injected_timelines(&self, plan: &Plan, params: &[f32]) -> Vec<Option<Timeline>> {
        let timeline = |&node: &NodeId| {
            let (own, mut query) = Query::new(plan, self.node(node), &self.zeros, params, 2);
            self.node(node).behaviour.timeline(own, &mut query)
        };
        self.injected.iter().map(timeline).collect()
    }

    pub fn has_input(&self) -> bool {
        self.nodes.iter().any(|node| node.name == "input")
    }

    pub(super) fn node(&self, node: NodeId) -> &Node {
        &self.nodes[usize::from(node.0)]
    }
}

/// A look at a node from outside its update.
pub struct Query<'a> {
    pub(super) plan: &'a Plan,
    pub(super) node: &'a Node,
    /// Its state past its own bytes.
    pub(super) below: &'a [u64],
    pub(super) params: &'a [f32],
    /// A node that was visited before this update is not relevant.
    pub(super) since: u32,
}

impl<'a> Query<'a> {
    /// For the node whose whole state is `state`. Also gives its own bytes.
    pub(super) fn new(
        plan: &'a Plan,
        node: &'a Node,
        state: &'a [u64],
        params: &'a [f32],
        since: u32,
    ) -> (&'a [u8], Self) {
        let (own, below) = state[1..].split_at(node.own_words());
        (&bytemuck::cast_slice(own)[..node.own_bytes], Self { plan, node, below, params, since })
    }

    /// A setting's present value.
    pub fn number(&self, number: &Number) -> f32 {
        Settings::new(self.plan, self.params).number(number)
    }

    /// One of the plan's clips.
    pub fn clip(&self, clip: ClipId) -> &'a Clip {
        &self.plan.clips()[clip.get()]
    }

    /// For a leaf, the timeline of its clip at a rate.
    pub fn playing(&self, clip: ClipId, rate: f32) -> Timeline {
        let (playhead, source) = (bytemuck::cast_slice::<_, Playhead>(&self.below[..2])[0], self.clip(clip));
        let (position, length) = (playhead.position(), source.duration());
        let seconds = |time: Ticks, rate: f32| {
            if time == Ticks::ZERO { 0.0 } else { time.seconds() as f32 / rate.abs() }
        };
        // A follower meets its end when its leader brings it there. Its length stays its own.
        let led_rate = rate * playhead.haste();
        let ahead = match led_rate < 0.0 {
            true if position == Ticks::ZERO && source.is_looping() => length,
            true => position,
            false => length - position,
        };
        Timeline {
            length: seconds(length, rate),
            remaining: seconds(ahead, led_rate),
            clip,
            haste: playhead.haste().abs(),
            has_wrapped: playhead.has_wrapped(),
        }
    }

    /// The timeline of the trait beneath, if there is one.
    pub fn pass_down(&self) -> Option<Timeline> {
        self.follow(self.node.beneath?)
    }

    /// A child's. `place` is 0 unless the hierarchy has places.
    pub fn child(&self, child: usize, place: usize) -> Option<Timeline> {
        self.follow(self.node.link(child, place))
    }

    fn follow(&self, link: Link) -> Option<Timeline> {
        let (graph, start) = (&self.plan.graph, link.words as usize - 1 - self.node.own_words());
        let (node, header) = (graph.node(link.node), bytemuck::cast::<_, Header>(self.below[start]));
        let is_relevant = header.node == link.node.0 && header.visited.wrapping_sub(self.since) <= 1;
        let state = if is_relevant { &self.below[start..] } else { &graph.zeros[..] };
        let (own, mut query) = Self::new(self.plan, node, state, self.params, self.since);
        node.behaviour.timeline(own, &mut query)
    }
}
