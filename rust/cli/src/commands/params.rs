//! A plan's parameters, as `check` lists them.

use super::poses::number;
use poseplan::{ParamId, ParamInfo, ParamValue, Plan, Scalar};
use serde_json::{Value, json};

fn each(plan: &Plan) -> impl Iterator<Item = (&str, ParamValue, &ParamInfo)> {
    plan.params()
        .zip(0..)
        .filter_map(|((name, default), id)| Some((name, default, plan.param_info(ParamId(id))?)))
}

/// Its type's name, and its default as a plan would write it.
fn typed(default: ParamValue, info: &ParamInfo) -> (&'static str, Value) {
    let list = |parts: &[f32]| parts.iter().copied().map(number).collect();
    match (default, &info.scalar) {
        (ParamValue::Float(value), Scalar::Bool) => ("bool", json!(value != 0.0)),
        (ParamValue::Float(value), Scalar::Integer) => ("integer", json!(value as i64)),
        (ParamValue::Float(value), Scalar::Enum(names)) => ("enum", json!(names.get(value as usize))),
        (ParamValue::Float(value), _) => ("float", number(value)),
        (ParamValue::Vector(value), _) => ("vector", list(&value.to_array())),
        (ParamValue::Rotation(value), _) => ("rotation", list(&value.to_array())),
        _ => ("unknown", Value::Null),
    }
}

fn choices(info: &ParamInfo) -> &[String] {
    if let Scalar::Enum(names) = &info.scalar { names } else { &[] }
}

pub fn json(plan: &Plan) -> Value {
    let entry = |(name, default, info): (&str, ParamValue, &ParamInfo)| {
        let (kind, default) = typed(default, info);
        json!({
            "name": name,
            "type": kind,
            "default": default,
            "range": info.range.map(|ends| ends.map(number)),
            "choices": choices(info),
            "unit": info.unit,
            "description": info.description,
        })
    };
    each(plan).map(entry).collect()
}

pub fn lines(plan: &Plan) -> impl Iterator<Item = String> {
    let width = plan.params().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    each(plan).map(move |(name, default, info)| {
        let (kind, default) = typed(default, info);
        let said = |before: &str, text: &str| {
            if text.is_empty() { String::new() } else { format!("{before}{text}") }
        };
        let range = info.range.map(|[least, most]| format!("{least} to {most}")).unwrap_or_default();
        let parts = [
            said(", from ", &range),
            said(", one of ", &choices(info).join(" | ")),
            said(", in ", &info.unit),
            said(": ", &info.description),
        ];
        format!("{name:width$}  {kind} = {default}{}", parts.concat())
    })
}
