//! Which take supplies each wanted clip.

use super::takes::Take;
use super::words::Meaning;
use crate::plan::StockWant;
use std::collections::BTreeSet;

pub(super) struct Choice<'a> {
    pub want: &'a StockWant,
    /// Among the takes.
    pub take: usize,
    /// Why it was chosen, if not for its name.
    pub guess: Option<&'static str>,
    /// For a side of an aim offset, the take of its middle.
    pub base: Option<usize>,
}

pub(super) fn choose<'a>(wants: &'a [StockWant], takes: &[Take<'_>]) -> Vec<Choice<'a>> {
    let named = |terms: &BTreeSet<&str>| {
        let meanings = takes.iter().enumerate().filter_map(|(at, take)| Some((at, take.meaning.as_ref()?)));
        meanings.filter(|(_, it)| it.terms == *terms).min_by_key(|(_, it)| it.doubt).map(|(at, _)| at)
    };
    let choice = |want: &'a StockWant| {
        let meaning = Meaning::of(&want.name)?;
        if let Some(take) = named(&meaning.terms) {
            let base = want.is_additive.then(|| named(&meaning.centre())).flatten().filter(|&it| it != take);
            return Some(Choice { want, take, guess: None, base });
        }
        let (take, guess) = match &Vec::from_iter(meaning.terms)[..] {
            _ if !want.is_required => return None,
            ["idle"] => (calmest(takes)?, "no clip is named as an idle, and this one moves least"),
            ["forward", "walk"] => (named(&["forward", "jog"].into())?, "no clip is named as a walk"),
            _ => return None,
        };
        Some(Choice { want, take, guess: Some(guess), base: None })
    };
    wants.iter().filter_map(choice).collect()
}

/// Among those whose names say nothing.
fn calmest(takes: &[Take<'_>]) -> Option<usize> {
    let is_unnamed = |take: &Take<'_>| take.meaning.as_ref().is_some_and(|it| it.terms.is_empty());
    let unnamed = takes.iter().enumerate().filter(|(_, take)| is_unnamed(take));
    let measured = unnamed.filter_map(|(at, take)| Some((at, take.restlessness()?)));
    measured.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
