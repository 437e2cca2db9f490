//! One search: making the query, and going on or jumping.

use super::{Asked, Head, MotionMatch, NO_POSE, correct};
use crate::graph::Update;
use crate::matching::{Database, Measure, Neighbours, Search, Steering, Take};
use crate::motion::Motion;
use crate::time::Playhead;
use crate::{Plan, Ticks};
use glam::{DVec2, DVec3};

/// Whether a take must be left now. Half the margin is kept for it to fade out in.
pub(super) fn is_spent(database: &Database, take: &Take, time: Ticks) -> bool {
    take.left_at(time) <= Ticks(database.spec.margin.0 / 2)
}

/// What a mirror above the node does to the ground's axes.
pub(super) fn signs(plan: &Plan, mirror: Option<u16>) -> DVec2 {
    let ones = Motion { translation: DVec3::ONE, ..Motion::STILL };
    mirror.map_or(ones, |table| plan.graph.mirrors[usize::from(table)].motion(ones)).translation.truncate()
}

impl Asked {
    pub(super) fn search(self, features: &[i16]) -> Search<'_> {
        Search { with_tags: self.with_tags, without_tags: self.without_tags, ..Search::new(features) }
    }
}

impl MotionMatch {
    #[inline(never)]
    pub(super) fn search(
        &self,
        asked: Asked,
        (head, query, playbacks): (&mut Head, &mut [i16], &mut [u8]),
        update: &mut Update<'_>,
    ) {
        let (plan, now) = (update.plan, head.playhead.position());
        let (database, row) = (self.database(plan, asked.row), &self.rows[asked.row as usize]);
        let playing = self.playing(plan, playbacks).map(|(own, take)| (own, take, own.pose_at(take, now)));
        match playing {
            Some((own, _, pose)) if std::ptr::eq(own, database) => {
                query.copy_from_slice(own.features(pose as usize))
            }
            Some((own, _, pose)) => {
                let values = own.values(own.features(pose as usize)).enumerate();
                values.for_each(|(at, value)| query[at] = database.feature(at, value));
            }
            None => query.fill(0),
        }
        self.aim(database, query, update);

        let here =
            playing.filter(|(own, ..)| std::ptr::eq(*own, database)).map(|(_, take, pose)| (take, pose));
        let can_play = here.filter(|(take, _)| !is_spent(database, take, now));
        let continuing = can_play.filter(|(take, pose)| {
            let tags = take.tags_at(database.spec.time(take, *pose));
            tags & (asked.with_tags | asked.without_tags) == asked.with_tags
        });
        let favour = (f64::from(update.number(&self.favour)) * database.unit_cost()) as u32;
        let below = continuing.map_or(u32::MAX, |(_, pose)| {
            Database::cost(query, database.features(pose as usize)).saturating_sub(favour)
        });
        let (search, simd) = (Search { below, ..asked.search(query) }, database.simd);
        let near = here.map(|(_, pose)| self.neighbours(database, pose));
        let mut found =
            database.search_but(&search, simd, &|pose| near.is_some_and(|near| near.contains(pose)));
        if continuing.is_none() {
            found = found.or_else(|| database.search(&search, simd));
        }
        if can_play.is_none() {
            // It must play something, even if no pose has the tags.
            found = found.or_else(|| database.search(&Search::new(query), simd));
        }

        (head.asked, head.since_search, head.could_continue) =
            (asked, Ticks::ZERO, continuing.is_some().into());
        head.from = here.map_or(NO_POSE, |(_, pose)| pose);
        head.to = found.map_or(NO_POSE, |found| found.pose as u32);
        if let Some(found) = found {
            let index = database.take_of(found.pose);
            let take = &database.spec.takes[index];
            // The query was of the nearest pose, so the new take starts as far from its own.
            let between = can_play.map_or(Ticks::ZERO, |(old, pose)| now - database.spec.time(old, pose));
            let between = if between < database.spec.spacing { between } else { Ticks::ZERO };
            let start = database.spec.time(take, head.to) + between;
            let start = if take.left_at(start) < Ticks::ZERO { start - between } else { start };
            head.playhead = Playhead::start(update.clip(take.clip).timeline(), start);
            update.frame.matched_start = Some(start);
            let passage = self.playbacks.begin(row.transition.as_ref().filter(|_| here.is_none()), update);
            self.playbacks.push(playbacks, row.first_child + index, passage, update);
        }
        let features = database.features(if found.is_some() { head.to } else { head.from } as usize);
        (head.rate, head.turn) =
            correct::toward(database, (features, query), self.rates, update.number(&self.steer));
    }

    pub(super) fn neighbours<'d>(&self, database: &'d Database, pose: u32) -> Neighbours<'d> {
        let take = &database.spec.takes[database.take_of(pose as usize)];
        Neighbours { take, pose, within: (self.nearest_jump.0 / database.spec.spacing.0) as u32 }
    }

    /// Puts the trajectory to come into the query.
    fn aim(&self, database: &Database, query: &mut [i16], update: &mut Update<'_>) {
        let (turn_rate, signs) = (update.number(&self.turn_rate), signs(update.plan, update.flow().mirror));
        Steering::of(update.plan, update.params).trace(turn_rate, |time, aim| {
            for term in database.spec.terms.iter().filter(|term| term.measure.ahead() == Some(time)) {
                let value = match term.measure {
                    Measure::Place(_) => aim.position * signs,
                    _ => aim.facing * DVec2::new(1.0, signs.element_product()),
                };
                for (at, value) in term.features.clone().zip(value.to_array()) {
                    query[at] = database.feature(at, value as f32);
                }
            }
        });
    }
}
