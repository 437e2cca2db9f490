//! A trait's settings, as the plan's text has them. Every reader that returns `None` has reported why.

use super::Fault;
use crate::def::{Data, Value};
use crate::{Ticks, limits};
use std::cell::RefCell;
use std::ops::RangeInclusive;

/// One value of the plan's text. [`super::Builder`] reads those that name things.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// The key that it, or the array that holds it, is under.
    pub key: &'a str,
    pub(super) value: &'a Value,
    pub(super) faults: &'a RefCell<Vec<Fault>>,
    /// Whether it is in an array.
    pub(super) is_item: bool,
}

impl<'a> Setting<'a> {
    /// Reports a fault at its line.
    pub fn report(self, fault: Fault) {
        self.faults.borrow_mut().push(Fault { origin: self.value.origin, ..fault });
    }

    /// The same, at its key.
    pub fn report_at_key(self, fault: Fault) {
        self.report(Fault { is_at_key: true, ..fault });
    }

    /// Reports an error, and gives nothing.
    pub fn refuse<T>(self, code: &'static str, message: impl Into<String>) -> Option<T> {
        self.check(Err(Fault::new(code, message)))
    }

    /// The value, or else its fault reported here.
    pub fn check<T>(self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.report(fault)).ok()
    }

    /// Refuses it for not being what is `expected`, such as "a table".
    pub fn mismatch<T>(self, expected: &str) -> Option<T> {
        let part = if self.is_item { "an entry of " } else { "" };
        self.refuse("TypeMismatch", format!("{part}`{}` must be {expected}", self.key))
    }

    /// Its text, if that is what it is.
    pub fn as_text(self) -> Option<&'a str> {
        if let Data::Text(text) = &self.value.data { Some(text) } else { None }
    }

    /// Its number, if that is what it is.
    pub fn as_number(self) -> Option<f64> {
        if let Data::Number(number) = self.value.data { Some(number) } else { None }
    }

    /// Its `true` or `false`, if that is what it is.
    pub fn as_flag(self) -> Option<bool> {
        if let Data::Flag(flag) = self.value.data { Some(flag) } else { None }
    }

    /// Whether it is a table.
    pub fn is_table(self) -> bool {
        matches!(self.value.data, Data::Table(_))
    }

    /// Whether it is an array.
    pub fn is_list(self) -> bool {
        matches!(self.value.data, Data::List(_))
    }

    /// Text in quotes.
    pub fn text(self) -> Option<&'a str> {
        self.as_text().or_else(|| self.mismatch("text in quotes"))
    }

    /// `true` or `false`.
    pub fn flag(self) -> Option<bool> {
        self.as_flag().or_else(|| self.mismatch("true or false"))
    }

    fn within(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.as_number().filter(|number| range.contains(number));
        let code = if self.as_number().is_some() { "InvalidValue" } else { "TypeMismatch" };
        let (key, least, most) = (self.key, range.start(), range.end());
        number.or_else(|| self.refuse(code, format!("`{key}` must be a fixed number from {least} to {most}")))
    }

    /// A number that follows no parameter.
    pub fn fixed(self) -> Option<f32> {
        self.fixed_in(-limits::MAGNITUDE..=limits::MAGNITUDE)
    }

    /// The same, in a range.
    pub fn fixed_in(self, range: RangeInclusive<f32>) -> Option<f32> {
        self.within(f64::from(*range.start())..=f64::from(*range.end())).map(|number| number as f32)
    }

    /// A fixed time, from 0.
    pub fn seconds(self) -> Option<Ticks> {
        self.within(0.0..=limits::CLIP_SECONDS).map(Ticks::from_seconds)
    }

    /// A fixed whole number.
    pub fn whole(self, range: RangeInclusive<i32>) -> Option<i32> {
        let number = self.within(f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() == 0.0 { Some(number as i32) } else { self.mismatch("a whole number") }
    }

    /// A LOD's number.
    pub fn lod(self) -> Option<u8> {
        self.whole(0..=u8::MAX.into()).map(|lod| lod as u8)
    }

    /// One of a few words.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let (word, words) = (self.text()?, choices.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        let message = || format!("`{}` must be one of {}, not `{word}`", self.key, words.join(", "));
        let found = choices.iter().find(|(choice, _)| *choice == word).map(|(_, value)| *value);
        self.check(found.ok_or_else(|| Fault::new("InvalidValue", message()).suggesting(word, &words)))
    }

    /// An array's items.
    pub fn items(self) -> Option<Vec<Self>> {
        let Data::List(items) = &self.value.data else { return self.mismatch("an array") };
        Some(items.iter().map(|value| Self { value, is_item: true, ..self }).collect())
    }

    /// An array's items, or this one setting where it is not an array.
    pub fn one_or_more(self) -> Vec<Self> {
        if self.is_list() { self.items().unwrap_or_default() } else { vec![self] }
    }

    /// An array of exactly `N` things. Each is read even after one fails.
    pub fn array<T, const N: usize>(self, read: impl FnMut(Self) -> Option<T>) -> Option<[T; N]> {
        let items = <[Self; N]>::try_from(self.one_or_more()).ok().filter(|_| self.is_list());
        let items = items.or_else(|| self.mismatch(&format!("an array of {N}")))?;
        items.map(read).into_iter().collect::<Option<Vec<T>>>()?.try_into().ok()
    }

    /// A table whose keys are the user's own names.
    pub fn entries(self) -> Option<Vec<Self>> {
        let Data::Table(entries) = &self.value.data else { return self.mismatch("a table") };
        Some(entries.iter().map(|(key, value)| Self { key, value, is_item: false, ..self }).collect())
    }

    /// A table that may have only these keys.
    pub fn table(self, keys: &[&str]) -> Option<Table<'a>> {
        let (entries, unknown): (Vec<_>, Vec<_>) =
            self.entries()?.into_iter().partition(|entry| keys.contains(&entry.key));
        for entry in &unknown {
            let message =
                format!("`{}` is not a key here, where the keys are {}", entry.key, keys.join(", "));
            entry.report_at_key(Fault::new("UnknownKey", message).suggesting(entry.key, keys));
        }
        Some(Table { whole: self, entries, has_unknown_keys: !unknown.is_empty() })
    }
}

/// A table with fixed keys.
#[derive(Debug)]
pub struct Table<'a> {
    /// The table itself, to report on.
    pub whole: Setting<'a>,
    pub(super) entries: Vec<Setting<'a>>,
    /// One of them is likely a missing key, misspelt.
    pub(super) has_unknown_keys: bool,
}

impl<'a> Table<'a> {
    /// An optional setting.
    pub fn get(&self, key: &str) -> Option<Setting<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    /// An optional setting, read. A bad one is reported, and then counts as absent.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Setting<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    /// One that must be there.
    pub fn require(&self, key: &str) -> Option<Setting<'a>> {
        if self.get(key).is_none() && !self.has_unknown_keys {
            self.whole.report(Fault::new("MissingKey", format!("`{key}` is missing")));
        }
        self.get(key)
    }
}

impl Setting<'_> {
    /// `[least, most]`, neither below 0.
    pub(crate) fn bounds(self) -> Option<[f32; 2]> {
        match self.array(|bound| bound.fixed_in(0.0..=1e6))? {
            [least, most] if least > most => {
                self.refuse("InvalidValue", format!("`{}` must have its least first", self.key))
            }
            bounds => Some(bounds),
        }
    }
}
