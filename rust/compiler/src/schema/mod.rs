//! JSON Schemas for plans and scenarios, so that editors can complete and check them.
//!
//! A schema knows keys and types. Only the compiler knows bones, clips and expressions.

mod listed;

use serde_json::{Map, Value, json};
use toml::Table;

/// The top of `plan.toml` says how these are written.
const SHAPES: [&str; 4] = [
    include_str!("plan.toml"),
    include_str!("graph.toml"),
    include_str!("matching.toml"),
    include_str!("scenario.toml"),
];

/// The schema of a plan, as JSON text in draft 7.
pub fn plan() -> String {
    schema("plan")
}

/// The schema of a scenario, as JSON text in draft 7.
pub fn scenario() -> String {
    schema("scenario")
}

fn schema(top: &str) -> String {
    let shapes = SHAPES.iter().flat_map(|text| text.parse::<Table>().expect("the shapes are TOML")).collect();
    let mut writer = Writer { shapes: &shapes, definitions: Map::new() };
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": format!("PosePlan {top}") });
    for (key, value) in writer.table(top).as_object().into_iter().flatten() {
        schema[key] = value.clone();
    }
    schema["definitions"] = writer.definitions.into();
    format!("{schema:#}")
}

struct Writer<'a> {
    shapes: &'a Table,
    /// Of the names that have been used so far.
    definitions: Map<String, Value>,
}

impl<'a> Writer<'a> {
    /// A table's keys with their lines, and those of the table that it takes in.
    fn lines(&self, name: &str) -> Vec<(&'a str, &'a str)> {
        let table = self.shapes.get(name).and_then(toml::Value::as_table).expect("every shape is declared");
        let own = table.iter().filter_map(|(key, line)| Some((key.as_str(), line.as_str()?)));
        own.flat_map(|(key, line)| if key == ".." { self.lines(line) } else { vec![(key, line)] }).collect()
    }

    fn table(&mut self, name: &str) -> Value {
        // A key that the reader lists is allowed even before it has a line.
        let mut properties: Map<_, _> =
            listed::keys(name).into_iter().map(|key| (key.into(), json!({}))).collect();
        let mut required = Vec::new();
        for (key, line) in self.lines(name) {
            required.extend(line.starts_with('!').then_some(key));
            properties.insert(key.into(), self.line(line.trim_start_matches('!')));
        }
        let mut table = json!({ "type": "object", "properties": properties, "additionalProperties": false });
        if !required.is_empty() {
            table["required"] = required.into();
        }
        table
    }

    fn line(&mut self, line: &str) -> Value {
        let (types, description) = line.split_once(": ").unwrap_or((line, ""));
        let mut schema = match types.split(" | ").map(|kind| self.kind(kind)).collect::<Vec<_>>() {
            // Draft 7 ignores whatever stands beside a reference.
            kinds if kinds.len() == 1 && kinds[0].get("$ref").is_none() => kinds[0].clone(),
            kinds => json!({ "anyOf": kinds }),
        };
        if !description.is_empty() {
            schema["description"] = description.into();
        }
        schema
    }

    fn kind(&mut self, kind: &str) -> Value {
        let inside = |open, close| kind.strip_prefix(open)?.strip_suffix(close);
        if let Some(one) = kind.strip_suffix('+') {
            return json!({ "anyOf": [self.kind(one), self.kind(&format!("[{one}]"))] });
        } else if let Some(entry) = inside('{', '}') {
            return json!({ "type": "object", "additionalProperties": self.kind(entry) });
        } else if let Some(words) = inside('(', ')') {
            return json!({ "enum": words.split(' ').collect::<Vec<_>>() });
        } else if let Some(item) = inside('[', ']') {
            return match item
                .rsplit_once("; ")
                .and_then(|(item, count)| Some((item, count.parse::<u8>().ok()?)))
            {
                Some((item, count)) => {
                    json!({ "type": "array", "items": self.kind(item), "minItems": count, "maxItems": count })
                }
                None => json!({ "type": "array", "items": self.kind(item) }),
            };
        }
        match (kind, listed::words(kind)) {
            ("string" | "number" | "integer" | "boolean", _) => json!({ "type": kind }),
            ("false", _) => json!({ "const": false }),
            (_, Some(words)) => json!({ "enum": words }),
            (name, None) => self.reference(name),
        }
    }

    fn reference(&mut self, name: &str) -> Value {
        if !self.definitions.contains_key(name) {
            // First, since a definition may lead back to itself.
            self.definitions.insert(name.into(), Value::Null);
            self.definitions[name] = match self.shapes.get(name).and_then(toml::Value::as_str) {
                Some(line) => self.line(line),
                None => self.table(name),
            };
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }
}
