//! Picks a skeleton out of a file's tree of nodes. Nothing here recurses, so depth costs no stack.

use crate::budget::check_count;
use crate::problems::corrupt;
use poseplan::{Bone, BoneIndex, Skeleton, Transform, limits};
use poseplan_compiler::{Code, Problem};
use std::iter::successors;

/// A file's nodes, numbered from 0, and which of them are bones.
pub struct Hierarchy {
    names: Vec<String>,
    parents: Vec<Option<usize>>,
    /// The bones and all their ancestors, parents first.
    lineage_order: Vec<usize>,
    is_in_lineage: Vec<bool>,
    bone_nodes: Vec<usize>,
    bone_of_node: Vec<Option<BoneIndex>>,
    bone_above_node: Vec<Option<BoneIndex>>,
}

impl Hierarchy {
    /// Bones take the order of `bones`, which may repeat, except that a parent moves ahead of its child.
    pub fn new(names: Vec<String>, parents: Vec<Option<usize>>, bones: &[usize]) -> Result<Self, Problem> {
        if let Some(node) = node_in_cycle(&parents) {
            let message = format!("node `{}` is its own ancestor", names[node]);
            return Err(Problem::error(Code::HierarchyCycle, message));
        }
        let count = parents.len();
        let (mut is_bone, mut is_in_lineage) = (vec![false; count], vec![false; count]);
        let mut lineage_order = Vec::new();
        for &bone in bones {
            is_bone[bone] = true;
            let start = lineage_order.len();
            let lineage = successors(Some(bone), |&node| parents[node]);
            lineage_order
                .extend(lineage.take_while(|&node| !std::mem::replace(&mut is_in_lineage[node], true)));
            lineage_order[start..].reverse();
        }
        let bone_nodes: Vec<usize> = lineage_order.iter().copied().filter(|&node| is_bone[node]).collect();
        if check_count(bone_nodes.len() as u64, limits::BONES, "bones")? == 0 {
            return Err(Problem::error(Code::NoBones, "the file has no nodes"));
        }
        let (mut bone_of_node, mut bone_above_node) = (vec![None; count], vec![None; count]);
        for (bone, &node) in bone_nodes.iter().enumerate() {
            bone_of_node[node] = Some(BoneIndex(bone as u16));
        }
        for &node in &lineage_order {
            bone_above_node[node] = parents[node].and_then(|up| bone_of_node[up].or(bone_above_node[up]));
        }
        Ok(Self { names, parents, lineage_order, is_in_lineage, bone_nodes, bone_of_node, bone_above_node })
    }

    pub fn node_count(&self) -> usize {
        self.parents.len()
    }

    pub fn name(&self, node: usize) -> &str {
        &self.names[node]
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node]
    }

    /// The node's parent, if that is not a bone and so must be folded into it.
    pub fn folded_parent(&self, node: usize) -> Option<usize> {
        self.parents[node].filter(|&parent| self.bone_of_node[parent].is_none())
    }

    /// The nodes that can move a bone, parents first: the bones and all their ancestors.
    pub fn lineage_order(&self) -> &[usize] {
        &self.lineage_order
    }

    /// Whether the node is in [`Self::lineage_order`].
    pub fn moves_bones(&self, node: usize) -> bool {
        self.is_in_lineage[node]
    }

    /// Each bone's node.
    pub fn bone_nodes(&self) -> &[usize] {
        &self.bone_nodes
    }

    pub fn bone_of(&self, node: usize) -> Option<BoneIndex> {
        self.bone_of_node[node]
    }

    /// The bone that any node is or hangs from, and the nodes on the way up to it.
    pub fn carrier(&self, node: usize) -> Option<(BoneIndex, Vec<usize>)> {
        let lineage = successors(Some(node), |&node| self.parents[node]);
        let bone = lineage.clone().find_map(|node| self.bone_of(node))?;
        Some((bone, lineage.take_while(|&node| self.bone_of(node).is_none()).collect()))
    }

    /// The nearest bone among the node's ancestors.
    pub fn bone_above(&self, node: usize) -> Option<BoneIndex> {
        self.bone_above_node[node]
    }

    /// The skeleton, given each bone's transform relative to its parent bone.
    pub fn skeleton(&self, rest_pose: impl IntoIterator<Item = Transform>) -> Result<Skeleton, Problem> {
        let bone = |(&node, rest): (&usize, _)| Bone {
            name: self.names[node].clone(),
            parent: self.bone_above(node),
            rest,
        };
        Skeleton::new(self.bone_nodes.iter().zip(rest_pose).map(bone).collect())
            .map_err(|error| corrupt(error.to_string()))
    }
}

fn node_in_cycle(parents: &[Option<usize>]) -> Option<usize> {
    let mut first_reached_from = vec![None; parents.len()];
    (0..parents.len()).find_map(|start| {
        let mut lineage = successors(Some(start), |&node| parents[node]);
        let met_again = lineage.find(|&node| {
            let was_reached = first_reached_from[node].is_some();
            first_reached_from[node].get_or_insert(start);
            was_reached
        });
        met_again.filter(|&node| first_reached_from[node] == Some(start))
    })
}
