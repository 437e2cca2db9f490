//! A graph as the plan's text has it: names and expressions are resolved at load, by the traits themselves.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// Stored as plain JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub struct Value {
    pub data: Data,
    /// The compiler's own number for its place in the text.
    pub origin: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Flag(bool),
    /// Finite.
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// In the order of the text, with no key twice.
    Table(Vec<(String, Value)>),
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        let data = match json {
            Json::Null => Data::List(Vec::new()),
            Json::Bool(flag) => Data::Flag(flag),
            Json::Number(number) => Data::Number(number.as_f64().unwrap_or_default()),
            Json::String(text) => Data::Text(text),
            Json::Array(items) => Data::List(items.into_iter().map(Self::from).collect()),
            Json::Object(entries) => {
                Data::Table(entries.into_iter().map(|(key, json)| (key, json.into())).collect())
            }
        };
        Self { data, origin: 0 }
    }
}

impl From<Value> for Json {
    fn from(value: Value) -> Self {
        match value.data {
            Data::Flag(flag) => flag.into(),
            Data::Number(number) => number.into(),
            Data::Text(text) => text.into(),
            Data::List(items) => items.into_iter().map(Self::from).collect(),
            Data::Table(entries) => {
                entries.into_iter().map(|(key, value)| (key, Self::from(value))).collect()
            }
        }
    }
}
