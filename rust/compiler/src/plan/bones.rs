//! `[bones]`: other names for the skeleton's bones, which hold in every file of a plan.

use super::family::Family;
use super::scope::find_bone;
use crate::text::Node;
use crate::{Code, Problem};
use poseplan::{BoneIndex, Skeleton, limits};

/// Checks the aliases, and makes them known to [`bone_at`]. Gives each with the node that names its bone.
pub(super) fn declare<'a>(family: &Family<'a>, skeleton: Option<&Skeleton>) -> Vec<(String, Node<'a>)> {
    let mut aliases = family.top().get("bones").map(Node::dotted_entries).unwrap_or_default();
    if let Some((_, excess)) = aliases.get(limits::BONES) {
        let cause = format!("`[bones]` has over {} names", limits::BONES);
        excess.report(Problem::error(Code::LimitExceeded, cause));
        aliases.truncate(limits::BONES);
    }
    let bone = |node: Node<'_>| node.check(find_bone(skeleton?, node.text()?));
    let bones: Vec<_> = aliases.iter().map(|(alias, node)| (alias.clone(), bone(*node))).collect();
    family.members.iter().for_each(|member| member.table.node.set_bone_aliases(bones.clone()));
    aliases
}

/// The bone that a node names, by its own name or an alias.
pub(crate) fn bone_at(node: Node<'_>, skeleton: &Skeleton) -> Option<BoneIndex> {
    node.check(bone_called(node.text()?, node, skeleton))?
}

/// `None` for an alias that was refused. `place` is where the name is written.
pub(super) fn bone_called(
    name: &str,
    place: Node<'_>,
    skeleton: &Skeleton,
) -> Result<Option<BoneIndex>, Problem> {
    match place.bone_alias(name) {
        Some(bone) => Ok(bone),
        None => find_bone(skeleton, name).map(Some).map_err(|problem| with_advice(problem, place)),
    }
}

/// Whoever includes a sub-plan may be unable to edit it.
pub(super) fn with_advice(mut problem: Problem, place: Node<'_>) -> Problem {
    if problem.code == Code::UnknownBone && !place.own_path().is_empty() {
        problem.message += "; `[bones]` in the top plan can map that name to one that it has";
    }
    problem
}
