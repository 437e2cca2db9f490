//! What a trait can do in its update.

use super::drive::NO_DRIVE;
use super::frame::{Branch, Flow, Leaf, Role};
use super::node::{Link, Node, Query};
use super::sync::{Member, Membership};
use super::{Assignment, Combine, Frame, Share, Timeline};
use crate::def::{AdditiveSpace, Number, Rotation, Vector};
use crate::host::StandIn;
use crate::instance::Settings;
use crate::time::{Playhead, Rate, Travel};
use crate::{Clip, ClipId, MaskId, Plan, Step, Ticks};
use glam::{Quat, Vec3};

/// An event that a trait may fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(pub(crate) u32);

/// A child that will be updated once its parent has returned.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub(super) branch: Branch,
    pub(super) restarts: bool,
}

impl Visit {
    pub(super) fn new(parent: &Branch, index: u16, link: Link) -> Self {
        let branch = Branch {
            node: link.node,
            parent: index,
            state: parent.state + link.words,
            history: parent.history + link.histories,
            share: Share::Weight(1.0),
            mask: None,
            priority: 0,
            role: Role::Mixed,
            combine: Combine::Budget,
            leaf: None,
            ..*parent
        };
        Self { branch, restarts: false }
    }

    /// Its weight, which is otherwise 1. A child at 0 is still relevant; leave it out to let it sleep.
    pub fn weight(&mut self, weight: f32) -> &mut Self {
        self.share(Share::Weight(weight))
    }

    /// The same, for a weight that may differ between bones.
    pub fn share(&mut self, share: Share) -> &mut Self {
        self.branch.share = share;
        self
    }

    /// Keeps it to a mask's bones.
    pub fn mask(&mut self, mask: Option<MaskId>) -> &mut Self {
        self.branch.mask = mask;
        self
    }

    /// Its priority in the budget. Children must be visited from the highest down.
    pub fn priority(&mut self, priority: i32) -> &mut Self {
        self.branch.priority = priority;
        self
    }

    /// Multiplies the rate of every clip beneath.
    pub fn time_scale(&mut self, factor: f32) -> &mut Self {
        self.branch.flow.time_scale *= factor;
        self
    }

    /// Makes it newly relevant even if it was visited in the last update.
    pub fn restart(&mut self, restarts: bool) -> &mut Self {
        self.restarts |= restarts;
        self
    }

    /// With `false`, no event fires beneath.
    pub fn heard(&mut self, is_heard: bool) -> &mut Self {
        self.branch.flow.is_heard &= is_heard;
        self
    }

    /// With `true`, nothing beneath is heard or changes anything outside itself.
    pub(crate) fn echo(&mut self, is_echo: bool) -> &mut Self {
        self.branch.flow.is_echo |= is_echo;
        self.heard(!is_echo)
    }

    /// What `state_time` and `time_left` are beneath.
    pub fn state_clock(&mut self, clock: [f32; 2]) -> &mut Self {
        self.branch.flow.state_clock = clock;
        self
    }

    /// It is seen through one of the plan's mirror tables. The same table twice is none.
    pub(crate) fn mirrored(&mut self, table: u16) -> &mut Self {
        let mirror = &mut self.branch.flow.mirror;
        *mirror = (*mirror != Some(table)).then_some(table);
        self
    }

    /// The sync group of the clips beneath.
    pub(crate) fn synced(&mut self, membership: Option<Membership>) -> &mut Self {
        self.branch.flow.sync = membership;
        self
    }

    /// For an additive source: it takes no budget, is added to the pose at its weight, and leaves any sync group and
    /// distance matching.
    pub fn added(&mut self, space: AdditiveSpace) -> &mut Self {
        (self.branch.role, self.branch.flow.is_aside) = (Role::Added(space), true);
        self.branch.flow.drive = NO_DRIVE;
        self.synced(None)
    }

    /// It takes no budget, and its pose is left for this trait's task. Its curves are added, or else subtracted.
    pub fn operand(&mut self, is_subtracted: bool) -> &mut Self {
        (self.branch.role, self.branch.flow.is_aside) = (Role::Operand, true);
        self.branch.flow.is_subtracted ^= is_subtracted;
        self
    }
}

/// One trait's view of one update.
pub struct Update<'a> {
    pub(super) plan: &'a Plan,
    pub(super) node: &'a Node,
    pub(super) branch: &'a mut Branch,
    pub(super) index: u16,
    /// Its state past its own bytes.
    pub(super) below: &'a mut [u64],
    pub(super) params: &'a mut [f32],
    pub(super) frame: &'a mut Frame,
    pub(super) step: Step,
    /// This update's number.
    pub(super) serial: u32,
    pub(super) is_fresh: bool,
    pub(super) met_non_finite: &'a mut bool,
}

impl<'a> Update<'a> {
    /// How much time passes, before any time scale.
    pub fn step(&self) -> Step {
        self.step
    }

    /// The product of the weights above it, before masks and budgets.
    pub fn weight(&self) -> f32 {
        self.flow().weight
    }

    /// The product of the time scales above it.
    pub fn time_scale(&self) -> f32 {
        self.flow().time_scale
    }

    pub(crate) fn flow(&self) -> &Flow {
        &self.branch.flow
    }

    #[inline]
    pub(super) fn read<T>(&mut self, read: impl FnOnce(&mut Settings<'_>) -> T) -> T {
        let mut settings = Settings::new(self.plan, self.params);
        let value = read(&mut settings);
        *self.met_non_finite |= settings.met_non_finite;
        value
    }

    /// A setting's present value. It is always finite.
    pub fn number(&mut self, number: &Number) -> f32 {
        self.read(|settings| settings.number(number))
    }

    /// Whether a condition is true.
    pub fn holds(&mut self, condition: &Number) -> bool {
        self.number(condition) != 0.0
    }

    /// A vector setting's value.
    pub fn vector(&mut self, vector: &Vector) -> Vec3 {
        self.read(|settings| settings.vector(vector))
    }

    /// A rotation setting's value.
    pub fn rotation(&mut self, rotation: &Rotation) -> Quat {
        self.read(|settings| settings.rotation(rotation))
    }

    /// Makes each of [`super::Builder::assignments`] in turn.
    pub fn assign(&mut self, assignments: &[Assignment]) {
        if !self.flow().is_echo {
            *self.met_non_finite |= super::assign(assignments, self.plan, self.params);
        }
    }

    /// What `state_time` and `time_left` are in this trait's own expressions from now on.
    pub fn set_state_clock(&mut self, [time, left]: [f32; 2]) {
        if let Some(clock) = self.plan.graph.state_clock {
            self.params[self.plan.packing.start(clock.get())..][..2]
                .copy_from_slice(&[time, left.min(crate::limits::MAGNITUDE)]);
        }
    }

    /// Fires an event at the start of the step, unless masks and budgets leave this node no bone.
    pub fn fire(&mut self, event: EventId) {
        if self.flow().is_heard {
            if self.frame.events.len() < Frame::room_for_events(self.plan) {
                self.frame.events.push((self.index, event));
            } else {
                self.frame.events_lost += 1;
            }
        }
    }

    /// One of the plan's clips.
    pub fn clip(&self, clip: ClipId) -> &'a Clip {
        &self.plan.clips()[clip.get()]
    }

    /// A child's timeline as the last update left it. `place` is 0 unless the hierarchy has places.
    pub fn timeline(&self, child: usize, place: usize) -> Option<Timeline> {
        let since = self.serial.wrapping_sub(1);
        Query { plan: self.plan, node: self.node, below: self.below, params: self.params, since }
            .child(child, place)
    }

    /// A child's timeline were it to begin now, whatever is playing in any place.
    pub(crate) fn first_timeline(&self, child: usize) -> Option<Timeline> {
        let since = self.serial.wrapping_add(1);
        Query { plan: self.plan, node: self.node, below: self.below, params: self.params, since }
            .child(child, 0)
    }

    /// How its children share its pose.
    pub fn combine(&mut self, combine: Combine) {
        self.branch.combine = combine;
    }

    /// Visits the trait beneath. A base trait has none, and must not call it.
    pub fn pass_down(&mut self) -> &mut Visit {
        self.follow(self.node.beneath.expect("a base trait has nothing beneath it"))
    }

    /// Visits a child, by its position in the hierarchy.
    pub fn visit(&mut self, child: usize) -> &mut Visit {
        self.visit_in(child, 0)
    }

    /// Visits a child in one of the hierarchy's places.
    pub fn visit_in(&mut self, child: usize, place: usize) -> &mut Visit {
        self.follow(self.node.link(child, place))
    }

    #[inline]
    fn follow(&mut self, link: Link) -> &mut Visit {
        self.frame.pending.push(Visit::new(self.branch, self.index, link));
        self.frame.pending.last_mut().expect("one was just pushed")
    }

    fn playhead(&mut self) -> &mut Playhead {
        assert!(self.node.is_leaf, "trait `{}` is not a leaf", self.node.name);
        &mut bytemuck::cast_slice_mut(&mut self.below[..2])[0]
    }

    /// Where this trait's own state begins in the arena, in words.
    pub(super) fn own_word(&self) -> u32 {
        self.branch.state + 1
    }

    /// For a leaf: its rate and start as a `distance_match` above it has them. That multiplies the rate.
    #[inline]
    pub(super) fn driven(&mut self, clip: ClipId, rate: f32, start: Option<Ticks>) -> (f32, Option<Ticks>) {
        let Flow { drive, weight, is_echo, .. } = self.branch.flow;
        if drive == NO_DRIVE || is_echo {
            return (rate, start);
        }
        let now = (!self.is_fresh).then(|| self.playhead().position());
        let (clip, seconds) = (self.clip(clip), self.step.ticks().seconds() as f32);
        let driven = self.frame.drives[usize::from(drive)].lead(clip, now, seconds, weight);
        driven.map_or((rate, start), |driven| (rate * driven.rate, driven.start.or(start)))
    }

    /// For a leaf: plays a clip. Once relevant it begins at `start`, or else at the end that it moves away from.
    ///
    /// In a sync group it is moved later in the update, and joins where the group is.
    pub fn play(&mut self, clip: ClipId, rate: f32, start: Option<Ticks>) {
        let (timeline, step, flow) = (self.clip(clip).timeline(), self.step, self.branch.flow);
        let membership = flow.sync.filter(|_| timeline.length > Ticks::ZERO && !flow.is_echo);
        let rate = Rate::new(rate * flow.time_scale * membership.map_or(1.0, |member| member.pace));
        if self.is_fresh {
            *self.playhead() = Playhead::start(timeline, start.unwrap_or(timeline.default_start(rate)));
        }
        if flow.is_echo {
            self.playhead().stop_following();
        }
        self.playhead().keep_within(timeline);
        let travel =
            if membership.is_some() { Travel::NONE } else { self.playhead().advance(timeline, step, rate) };
        self.playhead().note_wrap(timeline, &travel);
        let time = self.playhead().position();
        self.branch.leaf =
            Some(Leaf::played(clip, time, travel, &mut self.frame.travels[usize::from(self.index)]));
        if let Some(Membership { group, role, .. }) = membership {
            let playhead = self.own_word() + self.node.own_words() as u32;
            self.frame.members.push(Member {
                group,
                branch: self.index,
                playhead,
                clip,
                mirror: flow.mirror,
                role,
                weight: if flow.weight.is_nan() { 0.0 } else { flow.weight },
                rate,
                step,
                // Distance matching has said where it is to start.
                is_fresh: self.is_fresh && (flow.drive == NO_DRIVE || start.is_none()),
                is_finished: timeline.is_finished(time, rate),
                moved: (time, time),
            });
        }
    }

    /// For a leaf: shows a clip at a time. Like any jump, it fires nothing and moves nothing.
    pub fn show(&mut self, clip: ClipId, time: Ticks) {
        let timeline = self.clip(clip).timeline();
        *self.playhead() = Playhead::start(timeline, time);
        self.branch.leaf = Some(Leaf::still(clip, self.playhead().position()));
    }

    /// For a leaf: gives the reference pose, or in an additive source the identity. Its tasks may then change that.
    pub fn show_neutral(&mut self) {
        self.stand_in(if self.node.is_additive { StandIn::Identity } else { StandIn::Reference });
    }

    pub(super) fn stand_in(&mut self, pose: StandIn) {
        self.branch.leaf = Some(Leaf::still(pose.id(), Ticks::ZERO));
    }
}
