//! `[params]` and `[variables]`.

use crate::text::{Node, Table};
use crate::{Code, Problem};
use poseplan::def::{ParamDef, ParamRole, Scalar, Spring};
use poseplan::expression::Names;
use poseplan::glam::{Quat, Vec3};
use poseplan::{ParamValue, limits};
use std::collections::{HashMap, HashSet};

pub(crate) const KEYS: &[&str] = &["default", "choices", "integer", "range", "unit", "description", "spring"];

/// A transform becomes three parameters. Files share those of one name, and the first file's default holds. Each of
/// `links` that no file declares becomes an enum.
pub(super) fn read<'a>(
    params: &[Node<'a>],
    variables: &[Node<'a>],
    links: &[(Node<'a>, Vec<&str>)],
    curves: Vec<String>,
) -> Names {
    let (mut defs, mut refused, mut taken) = (Vec::<ParamDef>::new(), Vec::new(), HashMap::new());
    let written = |is_variable| move |node| (node, declaration(node, is_variable));
    let is_declared = |name: &str| params.iter().chain(variables).any(|node| node.key == name);
    let mut linked = HashSet::new();
    let links = links.iter().filter_map(|(node, choices)| {
        let name = node.as_text().filter(|name| !is_declared(name) && linked.insert(*name))?;
        let mut def = ParamDef::new(name, 0.0.into());
        def.info.scalar = Scalar::Enum(choices.iter().map(|&choice| choice.to_owned()).collect());
        Some((*node, Some(vec![def])))
    });
    let inputs = params.iter().copied().map(written(false)).chain(links);
    for (node, declared) in inputs.chain(variables.iter().copied().map(written(true))) {
        refused.extend(declared.is_none().then(|| node.key.to_owned()));
        for def in declared.into_iter().flatten() {
            let (code, cause) = match taken.get(&def.name) {
                None if defs.len() < limits::PARAMS => {
                    taken.insert(def.name.clone(), (defs.len(), node));
                    defs.push(def);
                    continue;
                }
                None => (
                    Code::LimitExceeded,
                    format!("there are over {} parameters and variables", limits::PARAMS),
                ),
                Some((_, first)) if first.own_path() == node.own_path() => {
                    (Code::DuplicateName, format!("`{}` is declared twice", def.name))
                }
                Some(&(index, _)) if type_name(&defs[index]) == type_name(&def) => continue,
                Some(&(index, first)) => {
                    let (ours, theirs, place) = (type_name(&def), type_name(&defs[index]), first.place());
                    (Code::TypeMismatch, format!("`{}` is {ours} here, and {theirs} at {place}", def.name))
                }
            };
            node.report_at_key(Problem::error(code, cause));
        }
    }
    let mut names = Names::new(defs, curves);
    names.refused = refused;
    names
}

fn type_name(def: &ParamDef) -> String {
    let role = if def.role == ParamRole::Input { "parameter" } else { "variable" };
    match &def.info.scalar {
        Scalar::Bool => format!("a true-or-false {role}"),
        Scalar::Integer => format!("an integer {role}"),
        Scalar::Enum(names) => format!("a {role} with the choices {}", names.join(", ")),
        _ => format!("a {} {role}", def.default.kind()),
    }
}

/// A number, `true` or `false`, `[x, y, z]` or `[x, y, z, w]`, with each number read by `number`.
pub(crate) fn param_value<'a>(
    node: Node<'a>,
    number: impl Fn(Node<'a>) -> Option<f32>,
) -> Option<ParamValue> {
    match node.one_or_more().len() {
        _ if node.as_number().is_some() => number(node).map(ParamValue::Float),
        _ if node.as_boolean().is_some() => node.as_boolean().map(ParamValue::from),
        3 => node.array(number).map(|parts| Vec3::from_array(parts).into()),
        4 => node.array(number).map(|parts| Quat::from_array(parts).into()),
        _ => node.mismatch("a number, true or false, a vector `[x, y, z]` or a quaternion `[x, y, z, w]`"),
    }
}

fn declaration(node: Node<'_>, is_variable: bool) -> Option<Vec<ParamDef>> {
    let keys = &KEYS[..KEYS.len() - usize::from(!is_variable)];
    let table = if node.is_table() { Some(node.table(keys)?) } else { None };
    let get = |key| table.as_ref().and_then(|table| table.get(key));
    let mut def = ParamDef::new(node.key, 0.0.into());
    def.info.unit = get("unit").and_then(Node::text).unwrap_or_default().to_owned();
    def.info.description = get("description").and_then(Node::text).unwrap_or_default().to_owned();
    if let Some(choices) = get("choices") {
        let names = enum_names(choices)?;
        let positions: Vec<(&str, f32)> =
            names.iter().zip(0u16..).map(|(name, at)| (name.as_str(), at.into())).collect();
        def.default = get("default").map_or(Some(0.0), |default| default.choice(&positions))?.into();
        def.info.scalar = Scalar::Enum(names);
    } else {
        let default = table.as_ref().map_or(Some(node), |table| table.require("default"))?;
        if default.is_table() && !is_variable {
            table.iter().for_each(|table| refuse_numeric_keys(table, "a transform"));
            return transform(default, &def);
        }
        def.default = param_value(default, Node::number)?;
        if default.as_boolean().is_some() {
            def.info.scalar = Scalar::Bool;
        }
    }
    let is_scalar = matches!(def.default, ParamValue::Float(_));
    if is_variable {
        def.role = ParamRole::Variable(None);
        if !is_scalar {
            return node.mismatch("a number, true or false, or one of some `choices`");
        }
    }
    match &table {
        Some(table) if is_scalar && def.info.scalar == Scalar::Float => numeric(table, &mut def)?,
        Some(table) => refuse_numeric_keys(table, "this"),
        None => {}
    }
    Some(vec![def])
}

fn numeric(table: &Table<'_>, def: &mut ParamDef) -> Option<()> {
    if table.read("integer", Node::boolean) == Some(true) {
        def.info.scalar = Scalar::Integer;
    }
    if let Some(node) = table.get("range") {
        let [least, most] = *def.info.range.insert(node.array(Node::number)?);
        if least > most {
            return node.refuse(Code::InvalidValue, "`range` is `[least, most]`");
        }
        if def.info.scalar == Scalar::Integer && (least.fract(), most.fract()) != (0.0, 0.0) {
            return node.mismatch("two whole numbers");
        }
    }
    if let Some(node) = table.get("spring") {
        let spring = node.table(&["frequency", "damping"])?;
        let within = |node: Node<'_>, range: std::ops::RangeInclusive<f32>| {
            let number = node.number()?;
            let message = format!("`{}` must be from {} to {}", node.key, range.start(), range.end());
            if range.contains(&number) { Some(number) } else { node.refuse(Code::InvalidValue, message) }
        };
        let damping = spring.read("damping", |node| within(node, Spring::DAMPINGS)).unwrap_or(1.0);
        let frequency = within(spring.require("frequency")?, Spring::FREQUENCIES)?;
        def.role = ParamRole::Variable(Some(Spring { frequency, damping }));
    }
    match def.default {
        ParamValue::Float(default) if def.info.admit(default) != default => table
            .get("default")?
            .refuse(Code::InvalidValue, format!("`{}` cannot be its default, {default}", def.name)),
        _ => Some(()),
    }
}

fn refuse_numeric_keys(table: &Table<'_>, what: &str) {
    for stray in ["integer", "range", "spring"].into_iter().filter_map(|key| table.get(key)) {
        stray.report_at_key(Problem::error(
            Code::UnknownKey,
            format!("`{}` goes with a number, and {what} is not one", stray.key),
        ));
    }
}

fn enum_names(node: Node<'_>) -> Option<Vec<String>> {
    const MOST: usize = 4096;
    let items = node.items()?;
    if !(1..=MOST).contains(&items.len()) {
        return node.refuse(Code::InvalidValue, format!("`choices` must have from 1 to {MOST} names"));
    }
    let mut taken = Vec::new();
    items.into_iter().map(|item| super::scope::unique_name(item, "choice", &mut taken)).collect()
}

fn transform(node: Node<'_>, whole: &ParamDef) -> Option<Vec<ParamDef>> {
    let parts: [(&str, ParamValue); 3] = [
        ("translation", Vec3::ZERO.into()),
        ("rotation", Quat::IDENTITY.into()),
        ("scale", Vec3::ONE.into()),
    ];
    let table = node.table(&parts.map(|(key, _)| key))?;
    let part = |(key, neutral): (&str, ParamValue)| {
        let default =
            table.get(key).map_or(Some(neutral), |node| match param_value(node, Node::number)? {
                value if value.kind() == neutral.kind() => Some(value),
                _ => node.mismatch(&format!("a {}", neutral.kind())),
            })?;
        Some(ParamDef { name: format!("{}.{key}", whole.name), default, ..whole.clone() })
    };
    parts.map(part).into_iter().collect()
}
