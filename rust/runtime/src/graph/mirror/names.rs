//! Names that change places: whole ones, or words inside them.

use crate::graph::Setting;
use std::collections::BTreeMap;

const BUILT_IN: [[&str; 2]; 5] =
    [["left", "right"], ["Left", "Right"], ["LEFT", "RIGHT"], ["l", "r"], ["L", "R"]];

/// Each pair, both ways round.
#[derive(Default)]
pub(super) struct Swaps(Vec<(String, String)>);

impl Swaps {
    pub fn built_in() -> Self {
        Self(BUILT_IN.iter().flat_map(|&[a, b]| [(a.into(), b.into()), (b.into(), a.into())]).collect())
    }

    pub fn read(setting: Setting<'_>) -> Option<Self> {
        let (mut swaps, mut is_whole) = (Self::default(), true);
        for item in setting.items()? {
            is_whole &= swaps.add(item).is_some();
        }
        is_whole.then_some(swaps)
    }

    fn add(&mut self, item: Setting<'_>) -> Option<()> {
        let [a, b] = item.array(Setting::text)?;
        if a.is_empty() || b.is_empty() {
            return item.refuse("InvalidValue", "a name in a pair cannot be empty");
        }
        if let Some(name) = [a, b].into_iter().find(|name| self.of_whole(name).is_some()) {
            return item.refuse("DuplicateName", format!("`{name}` is in two pairs"));
        }
        self.0.extend([(a.into(), b.into()), (b.into(), a.into())]);
        Some(())
    }

    fn of_whole(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(from, _)| from == name).map(|(_, to)| to.as_str())
    }

    /// With every pattern swapped that begins and ends where a word does.
    pub fn of_words(&self, name: &str) -> String {
        let (mut swapped, mut at) = (String::new(), 0);
        while let Some(letter) = name[at..].chars().next() {
            let is_here = |(from, _): &&(String, String)| {
                name[at..].starts_with(from) && is_break(name, at) && is_break(name, at + from.len())
            };
            if let Some((from, to)) = self.0.iter().filter(is_here).max_by_key(|(from, _)| from.len()) {
                swapped.push_str(to);
                at += from.len();
            } else {
                swapped.push(letter);
                at += letter.len_utf8();
            }
        }
        swapped
    }

    /// What each of `names` and its partner turn into, where that is another name. These swaps come before `patterns`.
    pub fn changes<'n>(
        &self,
        patterns: &Self,
        names: impl Iterator<Item = &'n String>,
    ) -> BTreeMap<String, String> {
        let swapped = |name: &str| self.of_whole(name).map_or_else(|| patterns.of_words(name), str::to_owned);
        let mut changes = BTreeMap::new();
        for name in names {
            let other = swapped(name);
            if other != *name && swapped(&other) == *name {
                changes.extend([(name.clone(), other.clone()), (other, name.clone())]);
            }
        }
        changes
    }
}

/// Whether `at` is outside any word. `LHip` and `upperArm` are two words each.
fn is_break(name: &str, at: usize) -> bool {
    let mut after = name[at..].chars();
    match (name[..at].chars().next_back(), after.next()) {
        (Some(last), Some(next)) if last.is_alphabetic() && next.is_alphabetic() => {
            next.is_uppercase() && (last.is_lowercase() || after.next().is_some_and(char::is_lowercase))
        }
        _ => true,
    }
}
