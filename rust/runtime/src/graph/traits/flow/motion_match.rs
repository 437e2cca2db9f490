//! `motion_match`: plays whichever pose of a database best continues the present one along the trajectory.
//!
//! Its children are the databases' takes, in a stack of playbacks like any other.

mod choose;
mod correct;
mod read;
mod report;
mod take;

pub(super) use read::build;

use super::playbacks::Playbacks;
use super::transition::Transition;
use crate::explain::MotionSearch;
use crate::graph::drive::NO_DRIVE;
use crate::graph::sync::Part;
use crate::graph::{Evaluate, Fills, Hierarchy, Number, Query, Timeline, Trait, Update};
use crate::matching::{Database, Steering, Take};
use crate::time::{Playhead, Rate};
use crate::{Plan, Ticks, limits};
use bytemuck::{Pod, Zeroable};

const NO_POSE: u32 = u32::MAX;
const RATES: std::ops::RangeInclusive<f32> = 0.1..=10.0;
/// In degrees a second.
const MOST_STEER: f32 = 3600.0;

#[derive(Debug)]
struct Row {
    when: Number,
    /// Among the plan's.
    database: usize,
    /// Into it from another.
    transition: Option<Transition>,
    /// Each of the node's tags as this database's bit, or 0 if it has no such tag.
    bits: Vec<u32>,
    /// Its first take among the node's children.
    first_child: usize,
}

#[derive(Debug)]
struct MotionMatch {
    /// The last one always holds.
    rows: Vec<Row>,
    tags: Vec<Number>,
    interval: Ticks,
    stagger: Option<Number>,
    favour: Number,
    /// No jump lands this near to the present pose in the same take.
    nearest_jump: Ticks,
    turn_rate: Number,
    rates: [f32; 2],
    steer: Number,
    /// How many features the schema has.
    width: usize,
    playbacks: Playbacks,
}

/// The state begins with this. The last query follows, padded to a word, and then the playbacks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    /// In step with the newest playback's.
    playhead: Playhead,
    until_search: Ticks,
    since_search: Ticks,
    /// What the last search worked out: a factor on the clip's rate, and degrees a second to add to its turning.
    rate: f32,
    turn: f32,
    /// What that search was for.
    asked: Asked,
    /// The pose that was playing, if that is of the same database; and the one that was jumped to.
    from: u32,
    to: u32,
    /// 1 if `from` could have gone on.
    could_continue: u32,
    /// 1 until the game has given an owner or a trajectory to take the stagger from.
    awaits_stagger: u64,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Asked {
    row: u32,
    with_tags: u32,
    without_tags: u32,
}

impl MotionMatch {
    fn own_bytes(&self) -> usize {
        size_of::<Head>() + (2 * self.width).next_multiple_of(8)
    }

    fn view<'s>(&self, state: &'s [u8]) -> (&'s Head, &'s [i16], &'s [u8]) {
        let (own, playbacks) = state.split_at(self.own_bytes());
        let (head, query) = own.split_at(size_of::<Head>());
        (bytemuck::from_bytes(head), &bytemuck::cast_slice(query)[..self.width], playbacks)
    }

    fn database<'p>(&self, plan: &'p Plan, row: u32) -> &'p Database {
        &plan.databases()[self.rows[row as usize].database]
    }

    /// The take that one of its children plays.
    fn take<'p>(&self, plan: &'p Plan, child: usize) -> (&'p Database, &'p Take) {
        let first = self.rows.iter().map(|row| row.first_child).filter(|&first| first <= child).max();
        let row = self.rows.iter().position(|row| Some(row.first_child) == first).unwrap_or(0);
        let database = self.database(plan, row as u32);
        (database, &database.spec.takes[child - self.rows[row].first_child])
    }

    fn playing<'p>(&self, plan: &'p Plan, playbacks: &[u8]) -> Option<(&'p Database, &'p Take)> {
        Playbacks::newest(playbacks).map(|newest| self.take(plan, newest.child as usize))
    }

    fn asked(&self, update: &mut Update<'_>) -> Asked {
        let row = self.rows.iter().position(|row| update.holds(&row.when)).unwrap_or(0);
        let mut asked = Asked { row: row as u32, with_tags: 0, without_tags: 0 };
        for (when, bit) in self.tags.iter().zip(&self.rows[row].bits) {
            *if update.holds(when) { &mut asked.with_tags } else { &mut asked.without_tags } |= bit;
        }
        asked
    }

    fn set_phase(&self, head: &mut Head, phase: f64) {
        head.until_search = Ticks((self.interval.0 as f64 * (1.0 - (phase - libm::floor(phase)))) as i64);
    }

    /// Whether this step reaches one of the times at which it searches. Other searches do not move those.
    fn is_due(&self, head: &mut Head, step: Ticks) -> bool {
        let (left, interval) = (head.until_search - step, self.interval.0.max(1));
        head.until_search = if left > Ticks::ZERO {
            left
        } else {
            Ticks((left.0.saturating_sub(1)).rem_euclid(interval) + 1)
        };
        left <= Ticks::ZERO && step > Ticks::ZERO
    }
}

impl Trait for MotionMatch {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn sync_part(&self) -> Part {
        Part::Apart
    }

    fn state_bytes(&self) -> usize {
        self.own_bytes() + self.playbacks.state_bytes()
    }

    fn hierarchy(&self) -> Hierarchy {
        self.playbacks.hierarchy()
    }

    fn on_relevant(&self, state: &mut [u8], update: &mut Update<'_>) {
        let head: &mut Head = bytemuck::from_bytes_mut(&mut state[..size_of::<Head>()]);
        head.awaits_stagger = self.stagger.is_none().into();
        self.set_phase(head, self.stagger.as_ref().map_or(0.0, |stagger| update.number(stagger).into()));
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        let (own, playbacks) = state.split_at_mut(self.own_bytes());
        let (head, query) = own.split_at_mut(size_of::<Head>());
        let (head, plan, step): (&mut Head, _, _) =
            (bytemuck::from_bytes_mut(head), update.plan, update.step());
        let steering = Steering::of(plan, update.params);
        *update.met_non_finite |= steering.is_faulty();
        if head.awaits_stagger != 0
            && let Some(phase) = steering.scatter()
        {
            head.awaits_stagger = 0;
            self.set_phase(head, phase);
        }

        let (asked, is_due) = (self.asked(update), self.is_due(head, step.ticks()));
        let wants_search = self.playing(plan, playbacks).is_none_or(|(database, take)| {
            let is_spent =
                step.ticks() > Ticks::ZERO && choose::is_spent(database, take, head.playhead.position());
            !update.flow().is_echo && (is_due || is_spent || asked != head.asked)
        });
        if wants_search {
            self.search(asked, (head, &mut bytemuck::cast_slice_mut(query)[..self.width], playbacks), update);
        }
        head.since_search = head.since_search + step.ticks();

        // Its takes keep their own time, whatever is above.
        let flow = &mut update.branch.flow;
        (flow.sync, flow.drive, flow.time_scale) = (None, NO_DRIVE, flow.time_scale * head.rate);
        let (rate, mirror) = (Rate::new(flow.time_scale), flow.mirror);
        if let Some((_, take)) = self.playing(plan, playbacks) {
            head.playhead.advance(update.clip(take.clip).timeline(), step, rate);
        }
        if head.turn != 0.0 {
            let radians = f64::from(head.turn).to_radians() * step.ticks().seconds();
            update.frame.turns.push((update.index, radians * choose::signs(plan, mirror).element_product()));
        }
        Playbacks::play(playbacks, update);
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.playbacks.evaluate(&state[self.own_bytes()..], evaluate);
    }

    /// It never ends.
    fn timeline(&self, _: &[u8], _: &mut Query<'_>) -> Option<Timeline> {
        None
    }

    fn is_valid(&self, state: &[u8], plan: &Plan) -> bool {
        let (head, _, playbacks) = self.view(state);
        let is_pose = |pose| pose == NO_POSE || (pose as usize) < self.database(plan, head.asked.row).poses();
        self.playbacks.is_valid(playbacks, plan)
            && (head.asked.row as usize) < self.rows.len()
            && is_pose(head.from)
            && is_pose(head.to)
            && RATES.contains(&head.rate)
            && head.turn.abs() <= MOST_STEER
            && (Ticks::ZERO..=Ticks::from_seconds(limits::CLIP_SECONDS)).contains(&head.until_search)
            && self.playing(plan, playbacks).is_some_and(|(_, take)| head.playhead.is_within(take.duration))
    }

    fn describe(&self, state: &[u8], query: &mut Query<'_>) -> String {
        let ((head, _, playbacks), plan) = (self.view(state), query.plan);
        let takes = Playbacks::describe(playbacks, |child| {
            let take = self.take(plan, child).1;
            format!(
                "{}{}",
                plan.clips()[take.clip.get()].name(),
                if take.is_mirrored { " mirrored" } else { "" }
            )
        });
        format!("in {}: {takes}", self.database(plan, head.asked.row).name())
    }

    fn last_search(&self, state: &[u8], plan: &Plan) -> Option<MotionSearch> {
        let (head, query, _) = self.view(state);
        Some(self.report(head, query, plan))
    }
}
