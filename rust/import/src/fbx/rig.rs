//! Places nodes in the world by FBX's rules, and takes each bone's local transform from there.

use crate::basis::Basis;
use crate::hierarchy::Hierarchy;
use crate::names::or_numbered;
use crate::placement::{Placement, snap_scale};
use poseplan::Transform;
use poseplan::glam::{DAffine3, DQuat, DVec3};
use poseplan_compiler::{Code, Problem};
use ufbx::{InheritMode, Node, Scene};

/// A space in the world, both as FBX has it and without shear. The two share their origin.
#[derive(Clone, Copy)]
struct Space {
    exact: DAffine3,
    shear_free: Placement,
}

impl Space {
    const WORLD: Self = Self { exact: DAffine3::IDENTITY, shear_free: Placement::IDENTITY };

    fn child(&self, local: Placement) -> Self {
        let exact = self.exact * local.to_matrix();
        Self { exact, shear_free: Placement { translation: exact.translation, ..self.shear_free * local } }
    }
}

/// One node in the current pose.
#[derive(Clone, Copy)]
struct Posed {
    space: Space,
    /// Its space before its own scale, where a child that does not inherit scale in the usual way starts.
    unscaled: Space,
    own_scale: DVec3,
    /// The product of the nodes' local transforms from the bone above it.
    below_bone: Placement,
}

impl Posed {
    const WORLD: Self = Self {
        space: Space::WORLD,
        unscaled: Space::WORLD,
        own_scale: DVec3::ONE,
        below_bone: Placement::IDENTITY,
    };
}

pub struct Rig<'a> {
    /// Numbered by ufbx's typed ids.
    pub hierarchy: Hierarchy,
    pub basis: Basis,
    /// The first bone that lost shear in any pose so far.
    pub sheared: Option<usize>,
    scene: &'a Scene,
    posed: Vec<Posed>,
}

impl<'a> Rig<'a> {
    pub fn new(scene: &'a Scene, basis: Basis) -> Result<Self, Problem> {
        let mut in_file_order: Vec<&Node> = scene.nodes.into_iter().filter(|node| !node.is_root).collect();
        in_file_order.sort_by_key(|node| node.element.element_id);
        let mut names = vec![String::new(); scene.nodes.len()];
        for (place, node) in in_file_order.iter().enumerate() {
            names[index(node)] = or_numbered(Some(&node.element.name), "node", place);
        }
        let mut is_bone: Vec<bool> = scene.nodes.iter().map(|node| node.bone.is_some()).collect();
        for joint in scene.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_ref()) {
            is_bone[index(joint)] = true;
        }
        let nodes = in_file_order.into_iter().map(index);
        let has_bones = nodes.clone().any(|node| is_bone[node]);
        let bones: Vec<usize> = nodes.filter(|&node| is_bone[node] || !has_bones).collect();
        let parents = scene.nodes.iter().map(|node| node.parent.as_deref().map(index)).collect();
        let hierarchy = Hierarchy::new(names, parents, &bones)?;
        Ok(Self { hierarchy, basis, sheared: None, scene, posed: vec![Posed::WORLD; scene.nodes.len()] })
    }

    /// A node's place in the world in the last pose.
    pub fn world_position(&self, node: usize) -> DVec3 {
        self.posed[node].space.exact.translation
    }

    /// Each bone's transform relative to its parent bone. A node with a matrix in `pinned` is put there in
    /// the world, and any other follows its parent by `local`.
    pub fn pose(
        &mut self,
        local: impl Fn(&Node) -> ufbx::Transform,
        pinned: &[Option<DAffine3>],
    ) -> Result<Vec<Transform>, Problem> {
        for &index in self.hierarchy.lineage_order() {
            let node = &self.scene.nodes[index];
            let local = self.basis.placement(placement(local(node)));
            if !local.is_finite() {
                let message = format!("the transform of `{}` is not finite", self.hierarchy.name(index));
                return Err(Problem::error(Code::InvalidKey, message));
            }
            let posed = self.follow_parent(node, local);
            self.posed[index] =
                pinned.get(index).copied().flatten().map_or(posed, |matrix| pin(posed, matrix));
        }

        // Locals are taken against the parent as the runtime will compose it, so that no error adds up.
        let mut composed: Vec<Placement> = Vec::with_capacity(self.hierarchy.bone_nodes().len());
        let mut locals = Vec::with_capacity(composed.capacity());
        for &node in self.hierarchy.bone_nodes() {
            let Posed { space, below_bone, .. } = self.posed[node];
            let parent =
                self.hierarchy.bone_above(node).map_or(Placement::IDENTITY, |bone| composed[bone.get()]);
            let local = space.shear_free.relative_to(parent, below_bone);
            composed.push(parent * local);
            locals.push(local.to_transform());
            self.sheared =
                self.sheared.or_else(|| space.shear_free.drops_shear_of(space.exact).then_some(node));
        }
        Ok(locals)
    }

    fn follow_parent(&self, node: &Node, local: Placement) -> Posed {
        let posed = |node: &Option<ufbx::Ref<Node>>| {
            node.as_deref().map_or(&Posed::WORLD, |node| &self.posed[index(node)])
        };
        let parent = posed(&node.parent);
        let (from, translation, own_scale) = match node.inherit_mode {
            InheritMode::Normal => (&parent.space, local.translation, local.scale),
            // These keep the parent's scale for their offset, but take theirs axis by axis from another node.
            InheritMode::IgnoreParentScale | InheritMode::ComponentwiseScale => (
                &parent.unscaled,
                local.translation * parent.own_scale,
                local.scale * posed(&node.inherit_scale_node).own_scale,
            ),
        };
        let unscaled = from.child(Placement { translation, rotation: local.rotation, scale: DVec3::ONE });
        let space = unscaled.child(Placement { scale: own_scale, ..Placement::IDENTITY });
        let is_folded = self.hierarchy.folded_parent(index(node)).is_some();
        Posed {
            space,
            unscaled,
            own_scale,
            below_bone: if is_folded { parent.below_bone * local } else { local },
        }
    }
}

fn pin(posed: Posed, matrix: DAffine3) -> Posed {
    let shear_free = Placement::from_matrix(matrix, posed.space.shear_free.scale);
    let space = Space { exact: matrix, shear_free };
    let unscale = DVec3::select(posed.own_scale.cmpeq(DVec3::ZERO), DVec3::ONE, posed.own_scale.recip());
    Posed { space, unscaled: space.child(Placement { scale: unscale, ..Placement::IDENTITY }), ..posed }
}

/// A node's number in the rig's hierarchy.
pub fn index(node: &Node) -> usize {
    node.element.typed_id as usize
}

fn placement(transform: ufbx::Transform) -> Placement {
    let vector = |vector: ufbx::Vec3| DVec3::new(vector.x, vector.y, vector.z);
    let ufbx::Quat { x, y, z, w } = transform.rotation;
    Placement {
        translation: vector(transform.translation),
        rotation: DQuat::from_xyzw(x, y, z, w).normalize(),
        scale: snap_scale(vector(transform.scale)),
    }
}
