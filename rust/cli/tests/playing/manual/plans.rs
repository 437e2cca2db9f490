//! Every plan and scenario in the manual compiles. `docs/architecture.md` says how a fragment is completed.

use super::stand_ins::{Including, StandIns};
use super::{pages, read};
use poseplan::{SimdLevel, Target};
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{Compiled, CookOptions, Refusal, Resolver, cook_plan};
use rayon::prelude::*;
use std::sync::LazyLock;
use toml::{Table, Value};

static BASE: LazyLock<Table> = LazyLock::new(|| read("docs/examples/base.plan.toml").parse().unwrap());

fn compile(mut plan: Table, resolver: &dyn Resolver) -> Result<Compiled, Refusal> {
    // Compression takes most of the time, and refuses nothing.
    plan.entry("tolerance").or_insert(0.into());
    let mut options = CookOptions::new(Target::Client);
    let traits = poseplan_lean::traits();
    options.traits = Some(&traits);
    cook_plan("shown.toml", &plan.to_string(), resolver, &options)
}

/// `text` says which of the base's clips are needed.
fn completed(mut plan: Table, text: &str) -> Table {
    if let Some(source) = plan.remove("source") {
        plan.insert("layers".into(), Table::from_iter([("source".into(), source)]).into());
    }
    if let Some(Value::Table(layer)) = plan.get_mut("layers") {
        layer.insert("name".into(), "shown".into());
        plan["layers"] = vec![plan["layers"].clone()].into();
    }
    for (key, base) in BASE.iter() {
        let is_wanted = |name: &str| key != "clips" || text.contains(&format!("\"{name}\""));
        let mut base = base.clone();
        base.as_table_mut().into_iter().for_each(|base| base.retain(|name, _| is_wanted(name)));
        if let (Value::Table(own), Value::Table(base)) = (plan.entry(key).or_insert(base.clone()), base) {
            base.into_iter().for_each(|(name, value)| _ = own.entry(name).or_insert(value));
        }
    }
    plan
}

fn check_scenario(mut scenario: Table, text: &str) -> Result<(), Refusal> {
    scenario.entry("plan").or_insert("hero.plan.toml".into());
    if !scenario.contains_key("seconds") {
        scenario.entry("frames").or_insert(600.into());
    }
    let plan = |name: &str| match name {
        "hero.plan.toml" => completed(Table::new(), text),
        _ => read(format!("rust/cli/demo/{name}")).parse().unwrap(),
    };
    let read =
        Scenario::read("shown.toml", &scenario.to_string(), |name| Ok(compile(plan(name), &StandIns)?.plan))?;
    let verdicts = if scenario.contains_key("expect") { read.test(SimdLevel::best())? } else { Vec::new() };
    verdicts.into_iter().find_map(|verdict| verdict.failure).map_or(Ok(()), |failure| Err(failure.into()))
}

fn check(text: &str) -> Result<(), String> {
    let shown: Table = text.parse().map_err(|error| format!("{error}"))?;
    let result = if ["plan", "at", "expect", "mover"].iter().any(|key| shown.contains_key(*key)) {
        check_scenario(shown, text)
    } else if shown.contains_key("wants") {
        let top = "source.plan = 'shown.plan.toml'".parse().unwrap();
        compile(completed(top, "\"idle\" \"walk\" \"run\""), &Including(text.into())).map(drop)
    } else {
        compile(if shown.contains_key("skeleton") { shown } else { completed(shown, text) }, &StandIns)
            .map(drop)
    };
    result
        .map_err(|refusal| refusal.0.iter().filter(|it| it.is_error()).map(|it| format!("{it}\n")).collect())
}

/// Each text comes with where it is shown.
fn assert_all_compile(shown: Vec<(String, String)>) {
    assert!(shown.len() > 30, "only {} were found", shown.len());
    let failure = |(place, text): &(String, String)| Some(format!("{place}\n{}\n", check(text).err()?));
    let failures: String = shown.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_toml_block_compiles() {
    let mut blocks = Vec::new();
    for (page, text) in pages() {
        for (start, fence) in text.match_indices("```toml\n") {
            let place = format!("{}:{}", page.display(), text[..start].lines().count() + 1);
            blocks.push((place, text[start + fence.len()..].split("```").next().unwrap().to_owned()));
        }
    }
    assert_all_compile(blocks);
}

#[test]
fn every_anim_blueprint_nodes_source_compiles() {
    let page = read("docs/anim-blueprints.md");
    let source = |row: &str| {
        let (node, rest) = row.strip_prefix("| ")?.split_once(" | ")?;
        Some((node.to_owned(), format!("source = {{ {} }}", rest.strip_prefix('`')?.split('`').next()?)))
    };
    assert_all_compile(page.lines().filter_map(source).collect());
}

#[test]
fn a_mistake_in_a_fragment_is_found() {
    assert_eq!(check("source = { clip = \"run\" }"), Ok(()));
    for mistaken in
        ["source = { clip = \"rnu\" }", "[fallback]\nhodl = 1", "[[at]]\nframe = 1\nset = { swnig = 1 }"]
    {
        assert!(check(mistaken).unwrap_err().contains("error[Unknown"));
    }
}
