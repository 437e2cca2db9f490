//! A TOML value that knows its place. Every reader that returns `None` has reported why.

use super::Merged;
use super::report::Report;
use crate::problem::name_list;
use crate::{Code, Place, Problem, Refusal};
use poseplan::{BoneIndex, Ticks, limits};
use std::collections::HashSet;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::DeValue;

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    report: &'a Report<'a>,
    value: &'a Spanned<DeValue<'a>>,
    /// The key that it, or the array that holds it, is under.
    pub key: &'a str,
    key_offset: usize,
    /// In place of the table's own.
    merged_entries: Option<&'a [Merged<'a>]>,
}

impl<'a> Node<'a> {
    pub(super) fn top(report: &'a Report<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { report, value, key: "the file", key_offset: 0, merged_entries: None }
    }

    pub(super) fn with_entries(self, merged_entries: Option<&'a [Merged<'a>]>) -> Self {
        Self { merged_entries, ..self }
    }

    /// For its whole file, once.
    pub fn set_bone_aliases(self, aliases: Vec<(String, Option<BoneIndex>)>) {
        self.report.bone_aliases.get_or_init(|| aliases);
    }

    /// If `name` is an alias in its file, the bone, unless that was refused.
    pub fn bone_alias(self, name: &str) -> Option<Option<BoneIndex>> {
        self.report.bone_aliases.get()?.iter().find(|(alias, _)| alias == name).map(|(_, bone)| *bone)
    }

    /// The same value under another key.
    pub fn under(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    /// Its file's path from the top file's folder; empty in the top file.
    pub fn own_path(self) -> &'a str {
        self.report.own_path
    }

    /// One of its entries, if it is a table that has that one. Nothing is reported.
    pub fn peek(self, key: &str) -> Option<Self> {
        self.is_table().then(|| self.entries())??.into_iter().find(|entry| entry.key == key)
    }

    pub fn place(self) -> Place {
        self.report.place(self.value.span().start)
    }

    pub fn report(self, problem: Problem) {
        self.report.add(self.value.span().start, problem);
    }

    pub fn report_at_key(self, problem: Problem) {
        self.report.add(self.key_offset, problem);
    }

    pub fn refuse<T>(self, code: Code, message: impl Into<String>) -> Option<T> {
        self.check(Err(Problem::error(code, message)))
    }

    pub fn check<T>(self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    pub fn check_all<T>(self, result: Result<T, Refusal>) -> Option<T> {
        result.map_err(|refusal| refusal.0.into_iter().for_each(|problem| self.report(problem))).ok()
    }

    pub fn mismatch<T>(self, expected: &str) -> Option<T> {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "this number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "this array",
            DeValue::Table(_) => "a table",
        };
        self.refuse(Code::TypeMismatch, format!("`{}` must be {expected}, not {found}", self.key))
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    /// Any number, NaN and infinities too.
    pub fn as_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(|number| number as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    pub fn as_boolean(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_array(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn text(self) -> Option<&'a str> {
        self.as_text().or_else(|| self.mismatch("text in quotes"))
    }

    pub fn boolean(self) -> Option<bool> {
        self.as_boolean().or_else(|| self.mismatch("true or false"))
    }

    pub fn number_in(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.as_number().or_else(|| {
            self.mismatch(if self.as_text().is_some() { "a fixed number" } else { "a number" })
        })?;
        if range.contains(&number) {
            return Some(number);
        }
        self.refuse(
            Code::InvalidValue,
            format!("`{}` must be from {} to {}, not {number:?}", self.key, range.start(), range.end()),
        )
    }

    pub fn number(self) -> Option<f32> {
        self.number_in(f64::from(-limits::MAGNITUDE)..=f64::from(limits::MAGNITUDE))
            .map(|number| number as f32)
    }

    pub fn seconds(self) -> Option<Ticks> {
        self.number_in(0.0..=limits::CLIP_SECONDS).map(Ticks::from_seconds)
    }

    pub fn count(self, range: RangeInclusive<usize>) -> Option<usize> {
        self.whole(*range.start() as f64..=*range.end() as f64).map(|number| number as usize)
    }

    pub fn priority(self) -> Option<i32> {
        self.whole(f64::from(i32::MIN)..=f64::from(i32::MAX)).map(|number| number as i32)
    }

    pub fn whole(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.number_in(range)?;
        if number.fract() == 0.0 { Some(number) } else { self.mismatch("a whole number") }
    }

    /// One of a few words.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let words = || choices.iter().map(|(word, _)| word);
        let expected = format!("one of {}", name_list(words()));
        let word = self.as_text().or_else(|| self.mismatch(&expected))?;
        let found = choices.iter().find(|(choice, _)| *choice == word).map(|(_, value)| *value);
        let problem =
            || Problem::error(Code::InvalidValue, format!("`{}` must be {expected}, not `{word}`", self.key));
        self.check(found.ok_or_else(|| problem().suggesting(word, words())))
    }

    /// The position of the name that this node gives among `known`.
    pub fn name_among<S: AsRef<str>>(
        self,
        kind: &str,
        code: Code,
        known: impl IntoIterator<Item = S> + Clone,
    ) -> Option<u16> {
        let name = self.text()?;
        let found =
            known.clone().into_iter().position(|known| known.as_ref() == name).map(|index| index as u16);
        self.check(found.ok_or_else(|| {
            Problem::error(code, format!("the plan has no {kind} `{name}`")).suggesting(name, known)
        }))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items = self.value.get_ref().as_array().or_else(|| self.mismatch("an array"))?;
        Some(items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// An array of exactly `N` things. Each is read even after one fails.
    pub fn array<T, const N: usize>(self, read: impl FnMut(Self) -> Option<T>) -> Option<[T; N]> {
        let items = self
            .is_array()
            .then(|| self.items())
            .flatten()
            .and_then(|items| <[Self; N]>::try_from(items).ok());
        let items = items.or_else(|| self.mismatch(&format!("an array of {N} numbers")))?;
        items.map(read).into_iter().collect::<Option<Vec<T>>>()?.try_into().ok()
    }

    /// An array's items, or this one node where it is not an array.
    pub fn one_or_more(self) -> Vec<Self> {
        if self.is_array() { self.items().unwrap_or_default() } else { vec![self] }
    }

    /// A table whose keys are the user's own names.
    pub fn entries(self) -> Option<Vec<Self>> {
        if let Some(entries) = self.merged_entries {
            return Some(entries.iter().map(Merged::node).collect());
        }
        let table = self.value.get_ref().as_table().or_else(|| self.mismatch("a table"))?;
        let entry = |(key, value): (&'a Spanned<_>, _)| {
            let name: &'a std::borrow::Cow<'a, str> = key.get_ref();
            Self { report: self.report, value, key: name, key_offset: key.span().start, merged_entries: None }
        };
        Some(table.iter().map(entry).collect())
    }

    /// As [`Self::entries`], with nested keys joined by dots: unquoted, `spine.001 = 1` is a nested table.
    pub fn dotted_entries(self) -> Vec<(String, Self)> {
        let flatten = |entry: Self| match entry.value.get_ref().as_table() {
            Some(table) if !table.is_empty() => entry
                .dotted_entries()
                .into_iter()
                .map(|(rest, node)| (format!("{}.{rest}", entry.key), node))
                .collect(),
            _ => vec![(entry.key.to_owned(), entry)],
        };
        let mut names = HashSet::new();
        let is_first = |(name, node): &(String, Self)| {
            let is_first = names.insert(name.clone());
            if !is_first {
                node.report_at_key(Problem::error(Code::DuplicateName, format!("`{name}` is given twice")));
            }
            is_first
        };
        self.entries().unwrap_or_default().into_iter().flat_map(flatten).filter(is_first).collect()
    }

    /// A table that may have only these keys.
    pub fn table(self, keys: &[&str]) -> Option<Table<'a>> {
        let entries = self.entries()?;
        let mut misspelt = Vec::new();
        for entry in entries.iter().filter(|entry| !keys.contains(&entry.key)) {
            let message =
                format!("`{}` is not a key here, where the keys are {}", entry.key, keys.join(", "));
            let problem = Problem::error(Code::UnknownKey, message).suggesting(entry.key, keys);
            misspelt.extend(problem.suggestion.clone());
            entry.report_at_key(problem);
        }
        Some(Table { node: self, entries, misspelt })
    }

    /// Refuses a file from a later version before its keys are judged by this one's rules.
    pub fn check_format(self, newest: usize) -> Option<()> {
        let Some(format) = self.entries()?.into_iter().find(|entry| entry.key == "format") else {
            return Some(());
        };
        match format.count(1..=u32::MAX as usize)? {
            version if version <= newest => Some(()),
            version => format.refuse(
                Code::UnsupportedFormat,
                format!("the file has format {version}, and this PosePlan reads up to {newest}"),
            ),
        }
    }
}

/// A table with fixed keys.
pub(crate) struct Table<'a> {
    pub node: Node<'a>,
    entries: Vec<Node<'a>>,
    /// Keys already suggested for a misspelling, which need not be reported as missing too.
    misspelt: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    /// An optional value. A bad one is reported, and then counts as absent.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub fn require(&self, key: &str) -> Option<Node<'a>> {
        self.one_of(&[key])
    }

    /// The value under whichever one of `keys` is present.
    pub fn one_of(&self, keys: &[&str]) -> Option<Node<'a>> {
        let wanted = keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" or ");
        match keys.iter().filter_map(|key| self.get(key)).collect::<Vec<_>>()[..] {
            [node] => Some(node),
            [] if self.misspelt.iter().any(|key| keys.contains(&key.as_str())) => None,
            [] => self.node.refuse(Code::MissingKey, format!("{wanted} is missing")),
            [_, extra, ..] => extra.refuse(Code::InvalidValue, format!("give {wanted}, not both")),
        }
    }

    /// An optional array or table of at most `limit` things.
    pub fn list(
        &self,
        key: &str,
        limit: usize,
        read: impl FnOnce(Node<'a>) -> Option<Vec<Node<'a>>>,
    ) -> Vec<Node<'a>> {
        let mut list = self.read(key, read).unwrap_or_default();
        if let Some(excess) = list.get(limit) {
            excess.report(Problem::error(
                Code::LimitExceeded,
                format!("there are {} {key}, and the limit is {limit}", list.len()),
            ));
            list.truncate(limit);
        }
        list
    }
}
