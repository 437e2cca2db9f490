//! Reads each node's mesh, with its skin or the bone that it hangs from.

use super::accessors::Accessors;
use super::container::{Container, items};
use super::lookup;
use super::nodes::{Nodes, local_placement};
use crate::basis::Basis;
use crate::mesh::{SkinnedMesh, VertexBudget};
use crate::problems::{corrupt, within};
use gltf::json::accessor::Type;
use gltf::json::{Accessor, Index, Skin};
use poseplan::BoneIndex;
use poseplan::glam::{DAffine3, Mat4, Vec3};
use poseplan_compiler::{Code, Problem};
use serde_json::Value;

pub struct MeshReader<'a> {
    pub file: &'a Container<'a>,
    pub accessors: &'a Accessors<'a>,
    pub nodes: &'a Nodes,
    pub basis: Basis,
    pub budget: VertexBudget,
}

impl MeshReader<'_> {
    pub fn mesh_of(&mut self, node: usize) -> Result<Option<SkinnedMesh>, Problem> {
        let name = self.nodes.hierarchy.name(node);
        self.read(node).map_err(|problem| within(format_args!("the mesh of `{name}`"), problem))
    }

    fn read(&mut self, node: usize) -> Result<Option<SkinnedMesh>, Problem> {
        let (root, hierarchy) = (&self.file.root, &self.nodes.hierarchy);
        let Some(index) = root.nodes[node].mesh else { return Ok(None) };
        let missing = || corrupt(format!("mesh {index} is referred to, but is not in the file"));
        let primitives = items(&self.file.meshes.get(index.value()).ok_or_else(missing)?["primitives"]);
        let mut mesh =
            SkinnedMesh::empty(hierarchy.name(node), hierarchy.bone_nodes().len(), &mut self.budget)?;
        let bones = match root.nodes[node].skin {
            Some(skin) => self.bind(lookup(&root.skins, skin, "skin")?, &mut mesh)?,
            None => {
                let local =
                    |node: usize| self.basis.placement(local_placement(&root.nodes[node]).0).to_matrix();
                let Some((bone, below)) = hierarchy.carrier(node) else { return Ok(None) };
                let to_bone = below.into_iter().fold(DAffine3::IDENTITY, |inner, node| local(node) * inner);
                mesh.inverse_binds[bone.get()] = to_bone.as_affine3a().into();
                vec![bone]
            }
        };
        for primitive in primitives {
            self.add(primitive, &bones, root.nodes[node].skin.is_some(), &mut mesh)?;
        }
        mesh.checked()
    }

    /// Fills in the inverse bind matrices, and gives each joint's bone.
    fn bind(&mut self, skin: &Skin, mesh: &mut SkinnedMesh) -> Result<Vec<BoneIndex>, Problem> {
        let count = self.budget.spend(skin.joints.len() as u64)?;
        let bone = |joint: &Index<_>| self.nodes.hierarchy.bone_of(joint.value());
        let bones: Vec<BoneIndex> = skin.joints.iter().filter_map(bone).collect();
        if let Some(index) = skin.inverse_bind_matrices {
            let stored = self.budget.spend(self.accessors.count(index)?)?;
            let numbers = self.accessors.read(index, Type::Mat4, stored.max(count))?;
            for (bone, columns) in bones.iter().zip(numbers.as_chunks().0) {
                let matrix = DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4());
                mesh.inverse_binds[bone.get()] = self.basis.matrix(matrix).as_affine3a().into();
            }
        }
        if bones.is_empty() { Err(corrupt("its skin has no joints")) } else { Ok(bones) }
    }

    fn add(
        &mut self,
        primitive: &Value,
        bones: &[BoneIndex],
        is_skinned: bool,
        mesh: &mut SkinnedMesh,
    ) -> Result<(), Problem> {
        if primitive["extensions"].get("KHR_draco_mesh_compression").is_some() {
            return Err(Problem::error(Code::UnsupportedFeature, "it is compressed with Draco"));
        }
        let attribute = |name: &str| accessor(&primitive["attributes"][name]);
        let Some(positions) = attribute("POSITION") else { return Ok(()) };
        let (first, count) =
            (mesh.positions.len() as u32, self.budget.spend(self.accessors.count(positions)?)?);
        let vectors = |index| {
            let numbers = self.accessors.read(index, Type::Vec3, count)?;
            let convert = |&vector| self.basis.translation(Vec3::from_array(vector).as_dvec3()).as_vec3();
            Ok::<Vec<Vec3>, Problem>(numbers.as_chunks().0.iter().map(convert).collect())
        };
        mesh.positions.extend(vectors(positions)?);
        mesh.normals.extend(attribute("NORMAL").map(vectors).transpose()?.unwrap_or_default());

        let set = |set| attribute(&format!("JOINTS_{set}")).zip(attribute(&format!("WEIGHTS_{set}")));
        let mut sets = Vec::new();
        for (joints, weights) in (0..4).map_while(set).filter(|_| is_skinned) {
            let joints = self.accessors.read_below(joints, Type::Vec4, count, bones.len())?;
            sets.push((joints, self.accessors.read(weights, Type::Vec4, count)?));
        }
        for vertex in 0..count {
            let influences = sets.iter().flat_map(|(joints, weights)| {
                (4 * vertex..4 * vertex + 4).map(move |at| (bones[joints[at] as usize], weights[at]))
            });
            mesh.push_influences(influences, bones[0]);
        }

        let corners = match accessor(&primitive["indices"]) {
            Some(index) => {
                let length = self.budget.spend(self.accessors.count(index)?)?;
                self.accessors.read_below(index, Type::Scalar, length, count)?
            }
            None => (0..count as u32).collect(),
        };
        let triangles = triangles(primitive["mode"].as_u64(), &corners);
        mesh.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        Ok(())
    }
}

fn accessor(number: &Value) -> Option<Index<Accessor>> {
    number.as_u64().map(|number| Index::new(u32::try_from(number).unwrap_or(u32::MAX)))
}

/// Points and lines give none.
fn triangles(mode: Option<u64>, corners: &[u32]) -> Vec<[u32; 3]> {
    const LIST: u64 = 4;
    const STRIP: u64 = 5;
    const FAN: u64 = 6;
    let threes = corners.windows(3);
    match mode.unwrap_or(LIST) {
        LIST => corners.as_chunks().0.to_vec(),
        STRIP => {
            threes.enumerate().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        FAN => threes.map(|three| [three[1], three[2], corners[0]]).collect(),
        _ => Vec::new(),
    }
}
