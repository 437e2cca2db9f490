//! A machine from its text.

use super::rules::{CONDUITS, Rule, Rules};
use super::{Machine, State, Threshold};
use crate::expression::asks_for_clips;
use crate::graph::traits::flow::all;
use crate::graph::traits::flow::playbacks::Playbacks;
use crate::graph::traits::flow::transition::Transition;
use crate::graph::{Builder, Fault, NodeId, Number, Setting, Table, Trait};
use std::cell::Cell;
use std::collections::HashMap;

const ANY: &str = "*";
const DEFAULT_MAX_TRANSITIONS: i32 = 3;
const LARGEST_MAX_TRANSITIONS: i32 = 64;
/// Each compares a name with every state's, so a large machine cannot have one for each mistake.
const SUGGESTIONS: usize = 16;

pub(in crate::graph::traits::flow) fn build(
    own: Setting<'_>,
    _: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    let table =
        own.table(&["initial", "states", "aliases", "transitions", "transition", "max", "max_transitions"])?;
    builder.in_state(|builder| Some(Box::new(machine(&table, builder)?) as Box<dyn Trait>))
}

fn machine(table: &Table<'_>, builder: &mut Builder<'_>) -> Option<Machine> {
    let listed = table.require("states")?;
    let (settings, mut children) = (listed.entries()?, Vec::new());
    let states: Vec<_> = settings.iter().map(|&it| state(it, &mut children, builder)).collect();
    let is_conduit: Vec<_> =
        states.iter().map(|it| it.as_ref().is_some_and(|it| it.child.is_none())).collect();
    let aliases = table.read("aliases", Setting::entries).unwrap_or_default();
    let names = Names::new(&settings, &aliases);
    let initial = table.require("initial").and_then(|initial| names.state(initial));
    let rules = rules(table, &names, &is_conduit, builder);
    let max_transitions = table
        .read("max_transitions", |max| max.whole(1..=LARGEST_MAX_TRANSITIONS))
        .unwrap_or(DEFAULT_MAX_TRANSITIONS) as usize;
    let transitions = rules.iter().flat_map(|rules| &rules.all).flat_map(|rule| &rule.transition);
    let playbacks = Playbacks::read(table, children, transitions, builder);

    let (states, initial, rules) = (all(states)?, initial?, rules?);
    let owners: Vec<usize> = (0..states.len()).filter(|&state| !is_conduit[state]).collect();
    if owners.is_empty() {
        return listed.refuse("InvalidValue", "`states` needs at least one that is not a conduit");
    }
    if states.len() - owners.len() > CONDUITS {
        return listed.refuse("LimitExceeded", format!("the machine has over {CONDUITS} conduits"));
    }
    for (setting, _) in settings.iter().zip(rules.reachable(initial)).filter(|(_, is_reached)| !is_reached) {
        let message =
            format!("no transitions lead from `{}` to state `{}`", states[initial].name, setting.key);
        setting.report_at_key(Fault::warning("UnreachableState", message));
    }
    let watches_ends = rules.all.iter().any(|rule| rule.at_end);
    Some(Machine { states, owners, initial, rules, max_transitions, watches_ends, playbacks })
}

fn state(setting: Setting<'_>, children: &mut Vec<NodeId>, builder: &mut Builder<'_>) -> Option<State> {
    const KEYS: &[&str] =
        &["conduit", "source", "on_entry", "on_update", "on_exit", "entry_event", "exit_event"];
    let (table, name) = (setting.table(KEYS)?, setting.key.to_owned());
    if table.read("conduit", Setting::flag) == Some(true) {
        return match KEYS[1..].iter().find_map(|key| table.get(key)) {
            Some(extra) => extra.refuse(
                "InvalidValue",
                format!("a conduit is never stayed in, so it has no `{}`", extra.key),
            ),
            None => Some(State { name, ..State::default() }),
        };
    }
    let on_update = table.read("on_update", |it| builder.assignments(it)).unwrap_or_default();
    let [entry, exit] =
        [("on_entry", "entry_event"), ("on_exit", "exit_event")].map(|(on, event)| Threshold {
            assignments: table.read(on, |it| builder.assignments(it)).unwrap_or_default(),
            event: table.read(event, Setting::text).map(|name| builder.event(name)),
        });
    children.push(builder.source(table.require("source")?)?);
    Some(State { name, child: Some(children.len() - 1), entry, on_update, exit })
}

/// States, then aliases, then `*`, numbered as their lists of rules are.
struct Names<'a> {
    states: &'a [Setting<'a>],
    aliases: &'a [Setting<'a>],
    lists: HashMap<&'a str, usize>,
    unknown: Cell<usize>,
}

impl<'a> Names<'a> {
    fn new(states: &'a [Setting<'a>], aliases: &'a [Setting<'a>]) -> Self {
        let mut lists = HashMap::from([(ANY, states.len() + aliases.len())]);
        for (list, setting) in states.iter().chain(aliases).enumerate() {
            if *lists.entry(setting.key).or_insert(list) != list {
                let message = format!("`{}` already has a meaning in this machine", setting.key);
                setting.report_at_key(Fault::new("DuplicateName", message));
            }
        }
        Self { states, aliases, lists, unknown: Cell::new(0) }
    }

    fn list(&self, setting: Setting<'_>) -> Option<usize> {
        let name = setting.text()?;
        setting.check(self.lists.get(name).copied().ok_or_else(|| {
            let fault = Fault::new("UnknownState", format!("the machine has no state `{name}`"));
            let known = self.states.iter().chain(self.aliases).map(|setting| setting.key);
            if self.unknown.replace(self.unknown.get() + 1) < SUGGESTIONS {
                fault.suggesting(name, known)
            } else {
                fault
            }
        }))
    }

    fn state(&self, setting: Setting<'_>) -> Option<usize> {
        let list = self.list(setting)?;
        if list < self.states.len() {
            return Some(list);
        }
        let message = format!("`{}` stands for several states, which only `from` can take", setting.text()?);
        setting.refuse("UnknownState", message)
    }
}

fn rules(
    table: &Table<'_>,
    names: &Names<'_>,
    is_conduit: &[bool],
    builder: &mut Builder<'_>,
) -> Option<Rules> {
    let (states, any) = (names.states.len(), names.lists[ANY]);
    let members = |alias: &Setting<'_>| all(alias.items()?.into_iter().map(|state| names.state(state)));
    let members: Vec<_> = names.aliases.iter().map(members).collect();
    let of_aliases = members.iter().map(|members| members.iter().flatten().any(|&state| is_conduit[state]));
    let has_conduit: Vec<bool> = is_conduit.iter().copied().chain(of_aliases).chain([false]).collect();

    let mut lists = vec![Vec::new(); any + 1];
    let rule = |(setting, index): (Setting<'_>, u32)| {
        let table = setting.table(&["from", "to", "when", "at_end", "transition"])?;
        let from = table.require("from").and_then(|from| match &from.one_or_more()[..] {
            [] => from.refuse("InvalidValue", "`from` needs at least one state"),
            listed => all(listed.iter().map(|&name| names.list(name))),
        });
        let to = table.require("to").and_then(|to| names.state(to));
        let when = table.read("when", |when| builder.condition(when)).unwrap_or(Number::Constant(1.0));
        let (at_end, transition) =
            (table.read("at_end", Setting::flag) == Some(true), Transition::of(&table, builder));
        let from = from?;
        if at_end && from.iter().any(|&list| has_conduit[list]) {
            return table.get("at_end")?.refuse("InvalidValue", "a conduit has no clip, so it has no end");
        }
        from.iter().for_each(|&list| lists[list].push(index));
        Some(Rule {
            to: to?,
            when,
            at_end,
            asks_for_clips: table.get("when").and_then(Setting::as_text).is_some_and(asks_for_clips),
            may_reenter: matches!(from[..], [list] if list < states),
            transition,
        })
    };
    let listed = table.get("transitions").map_or(Some(Vec::new()), Setting::items)?;
    let all_rules = all(listed.into_iter().zip(0..).map(rule))?;

    let mut lists_of = vec![Vec::new(); states];
    let own = (0..states).map(|state| vec![state]);
    let every = (0..states).filter(|&state| !is_conduit[state]).collect();
    for (list, members) in own.chain(all(members)?).chain([every]).enumerate() {
        if !lists[list].is_empty() {
            members.into_iter().for_each(|state| lists_of[state].push(list as u32));
        }
    }
    let mut numbers = 0..=u16::MAX;
    let conduits = is_conduit.iter().map(|is_conduit| is_conduit.then(|| numbers.next())?).collect();
    Some(Rules { all: all_rules, lists, lists_of, conduits })
}
