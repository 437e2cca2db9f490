//! The tree of nodes, their rest transforms, and which of them are bones.

use super::lookup;
use crate::basis::Basis;
use crate::hierarchy::Hierarchy;
use crate::names::or_numbered;
use crate::placement::{Placement, snap_scale_f32};
use crate::problems::corrupt;
use crate::shear;
use gltf::json::{Node, Root};
use poseplan::glam::{DAffine3, DQuat, DVec3, Mat4, Vec3, Vec4};
use poseplan::keys::BoneChannels;
use poseplan::{Skeleton, Transform};
use poseplan_compiler::{Code, Problem};
use std::collections::BTreeMap;

/// One clip's keys, by node.
pub type NodeKeys = BTreeMap<usize, BoneChannels>;

pub struct Nodes {
    pub hierarchy: Hierarchy,
    pub has_skin: bool,
    /// Each node's transform relative to its parent node. Only those that move bones are read.
    pub rest: Vec<Transform>,
    /// For each node, the product at rest of the nodes between it and the bone above it.
    pub folded_rest: Vec<Transform>,
    /// A node whose own matrix has shear.
    pub sheared_matrix: Option<usize>,
}

impl Nodes {
    pub fn new(root: &Root, basis: &Basis) -> Result<Self, Problem> {
        let count = root.nodes.len();
        let name = |(index, node): (usize, &Node)| or_numbered(node.name.as_deref(), "node", index);
        let names: Vec<String> = root.nodes.iter().enumerate().map(name).collect();
        let parents = parents(root, &names)?;
        let joints = root.skins.iter().flat_map(|skin| &skin.joints);
        let joints = joints.map(|&joint| lookup(&root.nodes, joint, "node").map(|_| joint.value()));
        let joints = joints.collect::<Result<Vec<usize>, _>>()?;
        let has_skin = !joints.is_empty();
        let hierarchy =
            Hierarchy::new(names, parents, &if has_skin { joints } else { (0..count).collect() })?;

        let (mut rest, mut folded_rest) =
            (vec![Transform::IDENTITY; count], vec![Transform::IDENTITY; count]);
        let mut sheared_matrix = None;
        for &index in hierarchy.lineage_order() {
            let (local, is_sheared) = local_placement(&root.nodes[index]);
            if !local.is_finite() {
                let name = hierarchy.name(index);
                return Err(corrupt(format!(
                    "node `{name}` has a zero rotation or a number that is not finite"
                )));
            }
            sheared_matrix = sheared_matrix.or(is_sheared.then_some(index));
            rest[index] = basis.placement(local).to_transform();
            if let Some(parent) = hierarchy.folded_parent(index) {
                folded_rest[index] = folded_rest[parent] * rest[parent];
            }
        }
        Ok(Self { hierarchy, has_skin, rest, folded_rest, sheared_matrix })
    }

    /// A bone's rest transform relative to its parent bone.
    pub fn bone_rest(&self, node: usize) -> Transform {
        let rest = self.folded_rest[node] * self.rest[node];
        Transform { scale: snap_scale_f32(rest.scale), ..rest }
    }

    pub fn skeleton(&self) -> Result<Skeleton, Problem> {
        self.hierarchy.skeleton(self.hierarchy.bone_nodes().iter().map(|&node| self.bone_rest(node)))
    }

    /// The first node that these keys, over the rest pose, would shear.
    pub fn first_sheared(&self, keys: &NodeKeys) -> Option<usize> {
        let node = |node| (self.hierarchy.parent(node), &self.rest[node], keys.get(&node));
        shear::first_sheared(self.rest.len(), self.hierarchy.lineage_order().iter().copied(), node)
    }
}

fn parents(root: &Root, names: &[String]) -> Result<Vec<Option<usize>>, Problem> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            lookup(&root.nodes, child, "node")?;
            if let Some(other) = parents[child.value()].replace(parent).filter(|&other| other != parent) {
                let [child, first, second] = [child.value(), other, parent].map(|node| &names[node]);
                let message = format!("node `{child}` is a child of both `{first}` and `{second}`");
                return Err(Problem::error(Code::HierarchyCycle, message));
            }
        }
    }
    Ok(parents)
}

/// The node's transform in the file's space, and whether shear was dropped from it.
pub fn local_placement(node: &Node) -> (Placement, bool) {
    // Some exporters write an identity matrix beside the parts that they mean.
    if let Some(matrix) = node.matrix.filter(|matrix| *matrix != Mat4::IDENTITY.to_cols_array()) {
        let matrix = DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4());
        let placement = Placement::from_matrix(matrix, DVec3::ONE);
        return (placement, placement.drops_shear_of(matrix));
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| rotation.0.into());
    let placement = Placement {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        rotation: DQuat::from_vec4(rotation.as_dvec4()).normalize(),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
    };
    (placement, false)
}
