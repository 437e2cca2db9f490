//! A machine's rules, indexed by the states that they leave, so that an update reads only the current state's.

use crate::graph::traits::flow::transition::Transition;
use crate::graph::{Number, Update};

/// In one machine.
pub(super) const CONDUITS: usize = 4096;
/// In a row, on one way.
const CONDUIT_DEPTH: usize = 64;

#[derive(Debug)]
pub(super) struct Rule {
    pub to: usize,
    pub when: Number,
    pub at_end: bool,
    /// Whether its condition asks which clips were supplied, and so may hold in another plan.
    pub asks_for_clips: bool,
    /// Whether it may lead to the state that it leaves, which only a rule for that one state does.
    pub may_reenter: bool,
    pub transition: Option<Transition>,
}

/// A rule followed through any conduits.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub to: usize,
    /// The last that is given along it.
    pub transition: Option<&'a Transition>,
}

#[derive(Debug, Default)]
pub(super) struct Rules {
    /// In the order of the text.
    pub all: Vec<Rule>,
    /// Sorted positions in `all`: a list for each state, then for each alias, then for `*`.
    pub lists: Vec<Vec<u32>>,
    /// For each state, the lists that apply to it.
    pub lists_of: Vec<Vec<u32>>,
    /// For each state that is a conduit, its number among those.
    pub conduits: Vec<Option<u16>>,
}

/// The conduits that one search has been in. To be in one again is to go round, or to fail as before.
struct Seen([u64; CONDUITS / 64]);

impl Rules {
    /// A state's rules, in order.
    fn leaving(&self, state: usize) -> impl Iterator<Item = &Rule> {
        let first_from = move |least: u32| {
            let lists = self.lists_of[state].iter().map(|&list| &self.lists[list as usize]);
            lists.filter_map(|list| list.get(list.partition_point(|&rule| rule < least))).min().copied()
        };
        std::iter::successors(first_from(0), move |&rule| first_from(rule + 1))
            .map(|rule| &self.all[rule as usize])
    }

    /// What `accept` first makes of a rule that holds, and of its way to a state.
    pub fn first_way<T>(
        &self,
        from: usize,
        update: &mut Update<'_>,
        accept: impl Fn(&Rule, Way<'_>, &mut Update<'_>) -> Option<T>,
    ) -> Option<T> {
        self.leaving(from).find_map(|rule| {
            update.holds(&rule.when).then_some(())?;
            let way = self.follow(rule, &mut None, 0, update)?;
            (rule.may_reenter || way.to != from).then(|| accept(rule, way, update))?
        })
    }

    fn follow<'a>(
        &'a self,
        rule: &'a Rule,
        seen: &mut Option<Seen>,
        depth: usize,
        update: &mut Update<'_>,
    ) -> Option<Way<'a>> {
        let transition = rule.transition.as_ref();
        let Some(conduit) = self.conduits[rule.to] else { return Some(Way { to: rule.to, transition }) };
        let Seen(words) = seen.get_or_insert(Seen([0; CONDUITS / 64]));
        let (word, bit) = (&mut words[usize::from(conduit) / 64], 1 << (conduit % 64));
        if *word & bit != 0 || depth == CONDUIT_DEPTH {
            return None;
        }
        *word |= bit;
        let way = self.leaving(rule.to).find_map(|next| {
            update.holds(&next.when).then(|| self.follow(next, seen, depth + 1, update))?
        })?;
        Some(Way { transition: way.transition.or(transition), ..way })
    }

    /// For each state, whether any chain of rules leads to it. A condition that is just `false` leads nowhere.
    pub fn reachable(&self, initial: usize) -> Vec<bool> {
        let (mut is_reached, mut is_read) = (vec![false; self.lists_of.len()], vec![false; self.lists.len()]);
        let mut pending = vec![initial];
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut is_reached[state], true) {
                continue;
            }
            for list in self.lists_of[state].iter().map(|&list| list as usize) {
                if !std::mem::replace(&mut is_read[list], true) {
                    let rules = self.lists[list].iter().map(|&rule| &self.all[rule as usize]);
                    let may_hold = |rule: &&Rule| rule.asks_for_clips || rule.when != Number::Constant(0.0);
                    pending.extend(rules.filter(may_hold).map(|rule| rule.to));
                }
            }
        }
        is_reached
    }
}
