//! `[bind]`: parameters that follow the character's owner.

use super::scope::Scope;
use crate::Code;
use crate::text::Node;
use poseplan::ParamId;
use poseplan::host::{Owner, OwnerValue};

/// One entry, whose key is the parameter.
pub(super) fn read(node: Node<'_>, scope: &Scope<'_>) -> Option<(ParamId, OwnerValue)> {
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
