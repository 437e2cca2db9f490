//! What the schemas take from the readers' own lists.

use crate::{plan, scenario};
use poseplan::graph::{Easing, Traits, TransitionKind, constraint_names};
use poseplan::host::OwnerValue;

/// The keys of a table, where its reader has a list of them.
pub(super) fn keys(table: &str) -> Vec<&'static str> {
    match table {
        "plan" => plan::KEYS.into(),
        "clip" => plan::CLIP_KEYS.into(),
        "layer" => plan::LAYER_KEYS.into(),
        "variable" => plan::VARIABLE_KEYS.into(),
        "constraint" => constraint_names().collect(),
        "node" => Traits::default().keys().collect(),
        "scenario" => scenario::KEYS.into(),
        "at" => scenario::COMMANDS.into(),
        "play" => scenario::PLAY_KEYS.into(),
        _ => Vec::new(),
    }
}

/// The words of a type that is a choice among them.
pub(super) fn words(kind: &str) -> Option<Vec<&'static str>> {
    fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
        named.iter().map(|(name, _)| *name).collect()
    }
    Some(match kind {
        "additive_space" => names(&crate::document::ADDITIVE_SPACES),
        "bone_space" => names(plan::SPACES),
        "diagnostic_code" => poseplan::Diagnostic::CODES.into(),
        "distance_zero" => names(plan::ZEROS),
        "easing" => names(Easing::NAMED),
        "owner_value" => names(OwnerValue::NAMED),
        "root_lock" => names(plan::LOCKS),
        "root_motion_mode" => names(plan::ROOT_MOTION_MODES),
        "stage" => names(plan::STAGES),
        "stock_name" => names(plan::STOCK_PLANS),
        "transition_kind" => names(TransitionKind::NAMED),
        "write_mode" => names(plan::MODES),
        _ => return None,
    })
}
