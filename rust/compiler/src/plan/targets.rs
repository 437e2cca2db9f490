//! `[targets]`. All of it is checked, whichever target is being cooked.

use super::clip_spec::tolerance;
use super::lods::dropped_bones;
use super::scope::Scope;
use crate::cook::TargetSettings;
use crate::text::Node;
use poseplan::Target;

pub(super) fn read(node: Option<Node<'_>>, scope: &Scope<'_>, target: Target) -> TargetSettings {
    let mut settings = TargetSettings::new(target);
    let Some(table) = node.and_then(|node| node.table(&["lite", "server"])) else { return settings };
    if let Some(lite) = table.read("lite", |lite| lite.table(&["drop", "tolerance"])) {
        settings.lite_drop = lite.read("drop", |list| dropped_bones(list, scope));
        settings.lite_tolerance = lite.read("tolerance", tolerance);
    }
    if let Some(server) = table.read("server", |server| server.table(&["bones"])) {
        let bones = server.read("bones", Node::items).unwrap_or_default();
        settings.server_bones = bones.into_iter().filter_map(|bone| scope.bone(bone)).collect();
    }
    settings
}
