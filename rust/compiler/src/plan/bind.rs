//! `[bind]`: parameters that follow the character's owner.

use super::scope::Scope;
use crate::Code;
use crate::text::Node;
use poseplan::ParamId;
use poseplan::host::{Owner, OwnerValue};

/// Those of every file. Two may bind one parameter, if to the same value.
pub(super) fn read_all(nodes: &[Node<'_>], scope: &Scope<'_>) -> Vec<(ParamId, OwnerValue)> {
    let mut bound: Vec<(ParamId, OwnerValue)> = Vec::new();
    for (node, (param, value)) in nodes.iter().filter_map(|&node| Some((node, read(node, scope)?))) {
        match bound.iter().find(|(known, _)| *known == param) {
            None => bound.push((param, value)),
            Some((_, first)) if *first == value => {}
            Some((_, first)) => {
                let cause = format!("another plan binds `{}` to `{}`", node.key, first.name());
                node.report(crate::Problem::error(Code::InvalidValue, cause));
            }
        }
    }
    bound
}

/// One entry, whose key is the parameter.
fn read(node: Node<'_>, scope: &Scope<'_>) -> Option<(ParamId, OwnerValue)> {
    let param = scope.param(node.key).map_err(|problem| node.report_at_key(problem));
    let value = node.choice(OwnerValue::NAMED)?;
    let (param, def) = param.ok()??;
    if def.role != poseplan::def::ParamRole::Input {
        return node
            .refuse(Code::TypeMismatch, format!("`{}` is a variable, which only the plan sets", node.key));
    }
    let (given, declared) = (value.of(&Owner::default()).kind(), def.default.kind());
    if given != declared {
        let message = format!(
            "the owner's `{}` is a {given}, and parameter `{}` is a {declared}",
            value.name(),
            node.key
        );
        return node.refuse(Code::TypeMismatch, message);
    }
    Some((param, value))
}
