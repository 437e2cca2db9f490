//! JSON values that know their line, and keep each number's own digits.

use crate::{Code, Problem};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

pub(super) struct Text<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

/// A value, which is parsed only when its type is asked for.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    whole: &'a Text<'a>,
    /// A part of the whole text.
    json: &'a str,
    /// The nearest key, for messages.
    key: &'static str,
}

pub(super) struct Object<'a> {
    node: Node<'a>,
    entries: Vec<(String, &'a RawValue)>,
}

impl<'a> Text<'a> {
    pub fn root(&'a self) -> Result<Node<'a>, Problem> {
        let raw: &RawValue = serde_json::from_str(self.text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            let problem = if error.is_eof() {
                Problem::error(Code::CorruptFile, "the document is cut short")
            } else {
                Problem::error(Code::Syntax, format!("this is not JSON: {cause}"))
            };
            problem.in_file(self.file, Some(error.line()))
        })?;
        Ok(Node { whole: self, json: raw.get(), key: "the document" })
    }
}

impl<'a> Node<'a> {
    /// A refusal on this value's first line.
    pub fn problem(self, code: Code, message: impl Into<String>) -> Problem {
        let offset = self.json.as_ptr().addr() - self.whole.text.as_ptr().addr();
        let line = self.whole.text[..offset].matches('\n').count() + 1;
        Problem::error(code, message).in_file(self.whole.file, Some(line))
    }

    fn mismatch(self, expected: &str) -> Problem {
        const SHOWN: usize = 40;
        let found: String = self.json.chars().take_while(|c| !c.is_control()).take(SHOWN).collect();
        self.problem(Code::TypeMismatch, format!("{}: expected {expected}, and found `{found}`", self.key))
    }

    /// `expected` is such as "a string".
    pub fn value<T: Deserialize<'a>>(self, expected: &str) -> Result<T, Problem> {
        serde_json::from_str(self.json).map_err(|_| self.mismatch(expected))
    }

    /// Rounds once, straight to `T`. What is too large for it becomes infinite.
    pub fn number<T: std::str::FromStr>(self) -> Result<T, Problem> {
        self.json.parse().map_err(|_| self.mismatch("a number"))
    }

    pub fn string(self) -> Result<String, Problem> {
        self.value("a string")
    }

    pub fn items(self) -> Result<Vec<Self>, Problem> {
        let items: Vec<&RawValue> = self.value("a list")?;
        Ok(items.into_iter().map(|raw| Self { json: raw.get(), ..self }).collect())
    }

    pub fn floats<const N: usize>(self) -> Result<[f32; N], Problem> {
        let numbers: Vec<f32> = self.items()?.into_iter().map(Self::number).collect::<Result<_, _>>()?;
        numbers.try_into().map_err(|_| self.mismatch(&format!("{N} numbers")))
    }

    /// An object with no key outside `known`.
    pub fn object(self, known: &[&str]) -> Result<Object<'a>, Problem> {
        self.any_object()?.only(known)
    }

    pub fn any_object(self) -> Result<Object<'a>, Problem> {
        self.value("an object").map(|Entries(entries)| Object { node: self, entries })
    }
}

impl<'a> Object<'a> {
    /// Refuses unknown and repeated keys, which the next save would drop.
    pub fn only(self, known: &[&str]) -> Result<Self, Problem> {
        for (index, (key, raw)) in self.entries.iter().enumerate() {
            let node = Node { json: raw.get(), ..self.node };
            if !known.contains(&key.as_str()) {
                let problem = node.problem(Code::UnknownKey, format!("unknown key `{key}`"));
                return Err(problem.suggesting(key, known));
            }
            if self.entries[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(node.problem(Code::DuplicateName, format!("the key `{key}` is given twice")));
            }
        }
        Ok(self)
    }

    /// `None` also where it is `null`.
    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        let (_, raw) = self.entries.iter().find(|(name, _)| name == key)?;
        Some(Node { json: raw.get(), key, ..self.node }).filter(|node| node.json != "null")
    }

    pub fn required(&self, key: &'static str) -> Result<Node<'a>, Problem> {
        self.get(key).ok_or_else(|| self.node.problem(Code::MissingKey, format!("`{key}` is missing")))
    }

    /// A list of at most `limit` items. An absent one is empty.
    pub fn list(&self, key: &'static str, limit: usize) -> Result<Vec<Node<'a>>, Problem> {
        let Some(node) = self.get(key) else { return Ok(Vec::new()) };
        let items = node.items()?;
        if items.len() > limit {
            let message = format!("`{key}` has {} entries, and the limit is {limit}", items.len());
            return Err(node.problem(Code::LimitExceeded, message));
        }
        Ok(items)
    }
}

/// An object's entries with repeats kept, which a map would hide.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
