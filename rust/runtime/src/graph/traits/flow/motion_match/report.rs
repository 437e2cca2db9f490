//! The last search, done again for `explain`.

use super::{Head, MotionMatch, NO_POSE};
use crate::Plan;
use crate::explain::{Candidate, MotionSearch};
use crate::matching::Database;

const CANDIDATES: usize = 5;

impl MotionMatch {
    pub(super) fn report(&self, head: &Head, query: &[i16], plan: &Plan) -> MotionSearch {
        let database = self.database(plan, head.asked.row);
        let candidate = |number: u32| {
            let (pose, features) = (database.pose(number as usize)?, database.features(number as usize));
            let cost = |at: std::ops::Range<usize>| {
                f64::from(Database::cost(&query[at.clone()], &features[at])) / database.unit_cost()
            };
            Some(Candidate {
                pose: number as usize,
                clip: plan.clips()[pose.clip.get()].name().to_owned(),
                time: pose.time.seconds(),
                is_mirrored: pose.is_mirrored,
                cost: cost(0..query.len()),
                terms: database.spec.terms.iter().map(|term| cost(term.features.clone())).collect(),
            })
        };
        // Each hides its neighbours, which would otherwise fill the list.
        let mut hidden = Vec::from_iter((head.from != NO_POSE).then(|| self.neighbours(database, head.from)));
        let next_best = || {
            let is_hidden = |pose| hidden.iter().any(|near| near.contains(pose));
            let pose = database.search_but(&head.asked.search(query), database.simd, &is_hidden)?.pose as u32;
            hidden.push(self.neighbours(database, pose));
            candidate(pose)
        };
        let tags = |bits: u32| {
            let named = database.tags().iter().enumerate();
            named.filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name.clone()).collect()
        };
        MotionSearch {
            layer: String::new(),
            database: database.name().to_owned(),
            age: head.since_search.seconds(),
            with_tags: tags(head.asked.with_tags),
            without_tags: tags(head.asked.without_tags),
            terms: database.spec.terms.iter().map(|term| term.name.clone()).collect(),
            query: query.to_vec(),
            playing: candidate(head.from),
            could_continue: head.could_continue != 0,
            jumped_to: candidate(head.to),
            candidates: std::iter::from_fn(next_best).take(CANDIDATES).collect(),
            rate: head.rate,
            turn: head.turn,
        }
    }
}
