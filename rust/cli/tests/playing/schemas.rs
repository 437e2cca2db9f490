//! The schemas against the readers. A reader that meets an unknown key lists those that it knows.

use crate::support::Folder;
use poseplan::Target;
use poseplan::graph::Traits;
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{
    AssetRef, Compiled, CookOptions, Problem, Refusal, Resolver, SourceDocument, cook_plan,
};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// Between them they have every kind of table.
const PLAN: &str = include_str!("every.plan.toml");
const SCENARIO: &str = include_str!("every.scenario.toml");
const SUB_PLAN: &str = "wants.idle = { adds = 'standing' }\nlayers = [{ name = 'all', source = 'idle' }]";

type Keys = BTreeSet<String>;

type Read<'a> = &'a dyn Fn(&str) -> Option<Refusal>;

/// Every animation file is the demo character, and every sub-plan is this text.
struct Demo<'a>(&'a str);

impl Resolver for Demo<'_> {
    fn resolve(&self, _: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        static DEMO: LazyLock<Arc<SourceDocument>> =
            LazyLock::new(|| poseplan_demo_character::document().into());
        Ok(DEMO.clone())
    }

    fn read_bytes(&self, _: &AssetRef) -> Result<Vec<u8>, Problem> {
        Ok(self.0.into())
    }
}

fn compile(text: &str, sub_plan: &str) -> Result<Compiled, Refusal> {
    cook_plan("every.plan.toml", text, &Demo(sub_plan), &CookOptions::new(Target::Client))
}

fn schema(of: &str) -> Value {
    serde_json::from_str(&Folder::new().run(&["schema", of]).succeeded().stdout).unwrap()
}

fn keys(table: &Value) -> Keys {
    table.as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect()
}

/// If `value` fits `shape`, each table in it that has fixed keys: its definition's name, and its JSON pointer.
fn tables(
    schema: &Value,
    (name, shape): (&str, &Value),
    value: &Value,
    at: &str,
) -> Option<Vec<(String, String)>> {
    if let Some(name) = shape["$ref"].as_str().and_then(|path| path.strip_prefix("#/definitions/")) {
        return tables(schema, (name, &schema["definitions"][name]), value, at);
    } else if let Some(shapes) = shape["anyOf"].as_array() {
        return shapes.iter().find_map(|shape| tables(schema, (name, shape), value, at));
    }
    let inside = |shape, value, key: String| tables(schema, ("", shape), value, &format!("{at}/{key}"));
    let found: Option<Vec<_>> = match (shape["type"].as_str(), value) {
        (Some("array"), Value::Array(items)) => items
            .iter()
            .enumerate()
            .map(|(index, item)| inside(&shape["items"], item, index.to_string()))
            .collect(),
        (Some("object"), Value::Object(entries)) => {
            let shape_of = |key| shape["properties"].get(key).unwrap_or(&shape["additionalProperties"]);
            let own = shape.get("properties").map(|_| Some(vec![(name.to_owned(), at.to_owned())]));
            entries.iter().map(|(key, entry)| inside(shape_of(key), entry, key.clone())).chain(own).collect()
        }
        (Some("string"), Value::String(_)) | (Some("boolean"), Value::Bool(_)) => Some(Vec::new()),
        (Some("number" | "integer"), Value::Number(_)) => Some(Vec::new()),
        _ => (shape["enum"].as_array().is_some_and(|all| all.contains(value)) || shape["const"] == *value)
            .then(Vec::new),
    };
    found.map(|found| found.concat())
}

/// Puts an unknown key in each table of the file in turn, and notes the keys that are offered in its place.
fn probe(schema: &Value, of: &str, (text, read): (&str, Read<'_>), known: &mut BTreeMap<String, Keys>) {
    assert_eq!(read(text).map(|refusal| refusal.to_string()), None);
    let file = toml::from_str::<Value>(text).unwrap();
    for (name, at) in tables(schema, (of, schema), &file, "").expect("the file fits its schema") {
        // These two are judged as a stack of traits.
        if name == "node" || name == "tracks" {
            continue;
        }
        let mut probe = file.clone();
        probe.pointer_mut(&at).unwrap()["zzz"] = 1.into();
        let refusal = read(&toml::to_string(&probe).unwrap()).map(|it| it.to_string()).unwrap_or_default();
        let lists = refusal
            .lines()
            .filter_map(|line| line.split_once("`zzz` is not a key here, where the keys are "));
        let listed = lists.flat_map(|(_, keys)| keys.split(';').next().unwrap().split(", "));
        known.entry(name).or_default().extend(listed.map(str::to_owned));
    }
}

fn assert_agree(of: &str, files: &[(&str, Read<'_>)], mut known: BTreeMap<String, Keys>) {
    let mut schema = schema(of);
    files.iter().for_each(|&file| probe(&schema, of, file, &mut known));
    schema["definitions"][of] = schema.clone();
    for (name, shape) in schema["definitions"].as_object().unwrap() {
        let Some(properties) = shape.get("properties") else { continue };
        let read = known.get(name).unwrap_or_else(|| panic!("add a `{name}` to every.{of}.toml"));
        assert_eq!(&keys(properties), read, "`{name}` in rust/compiler/src/schema differs from its reader");
        for (key, shape) in properties.as_object().unwrap() {
            assert!(!keys(shape).is_empty(), "give `{key}` of `{name}` a line in rust/compiler/src/schema");
        }
    }
}

#[test]
fn the_plan_schema_has_every_key_and_trait_that_is_read_and_no_other() {
    let traits: Vec<&str> = Traits::default().keys().chain(["traits"]).collect();
    // All but the traits are looked for before a reader sees their table.
    let unlisted: [(&str, &[&str]); 6] = [
        ("node", &traits),
        ("tracks", &["tracks"]),
        ("stock_plan", &["stock"]),
        ("blend_space", &["asset", "loop"]),
        ("aim_offset", &["asset", "loop"]),
        ("mirror_table", &["asset"]),
    ];
    let known =
        unlisted.map(|(name, keys)| (name.to_owned(), keys.iter().map(|key| key.to_string()).collect()));
    let (top, sub): (Read<'_>, Read<'_>) =
        (&|text| compile(text, SUB_PLAN).err(), &|text| compile(PLAN, text).err());
    assert_agree("plan", &[(PLAN, top), (SUB_PLAN, sub)], known.into());
}

#[test]
fn the_scenario_schema_has_every_key_that_is_read_and_no_other() {
    let plan = compile(PLAN, SUB_PLAN).unwrap().plan;
    let read = |text: &str| Scenario::read("every.scenario.toml", text, |_| Ok(plan.clone())).err();
    // A scenario has one way of moving its character.
    let owned = "plan = 'it'\nframes = 1\nat = [{ frame = 0, owner = { falling = true } }]";
    let led = "plan = 'it'\nframes = 1\npath = { points = [{ time = 0, position = [0, 0] }] }";
    assert_agree("scenario", &[(SCENARIO, &read), (owned, &read), (led, &read)], BTreeMap::new());
}
