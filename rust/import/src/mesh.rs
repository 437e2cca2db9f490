//! Meshes that follow a file's bones, for looking at an animation.

use crate::budget::check_count;
use crate::problems::corrupt;
use crate::{Format, fbx, files, gltf, refuse_stand_ins};
use poseplan::BoneIndex;
use poseplan::glam::{Mat4, Vec3};
use poseplan_compiler::Problem;
use std::path::Path;

/// Triangles whose vertices follow bones, in Unreal's space.
///
/// A vertex is posed at the sum of `weight × component_pose[joint] × inverse_binds[joint] × position`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SkinnedMesh {
    /// The name of its node.
    pub name: String,
    /// In centimetres.
    pub positions: Vec<Vec3>,
    /// One for each vertex, of length 1; or none, if the file lacks any.
    pub normals: Vec<Vec3>,
    /// Vertex numbers, in the file's own winding.
    pub triangles: Vec<[u32; 3]>,
    /// Each vertex's four strongest bones, as [`import_file`](crate::import_file) numbers them. An unused place is
    /// bone 0 at weight 0.
    pub joints: Vec<[BoneIndex; 4]>,
    /// The weights of `joints`, strongest first. They sum to 1.
    pub weights: Vec<[f32; 4]>,
    /// From the mesh's space to each bone's, for every bone of the file: the identity where the mesh does not say.
    pub inverse_binds: Vec<Mat4>,
}

/// Reads the meshes of a glTF or FBX file that are skinned, or hang from a bone. Other formats have none.
pub fn import_meshes(path: &Path) -> Result<Vec<SkinnedMesh>, Problem> {
    let read = match Format::of_path(path) {
        Some(Format::Gltf) => gltf::meshes,
        Some(Format::Fbx) => |bytes: &[u8], _: Option<&Path>| fbx::meshes(bytes),
        _ => return Ok(Vec::new()),
    };
    let bytes = files::read(path)?;
    let meshes = refuse_stand_ins(&bytes).and_then(|()| read(&bytes, path.parent()));
    meshes.map_err(|problem| problem.in_file(path.display().to_string(), None))
}

/// Counts a file's vertices and corners. A small file can ask for many, by sharing data.
#[derive(Default)]
pub(crate) struct VertexBudget(u64);

impl VertexBudget {
    /// Every vertex number below this is exact as an `f32`.
    const LIMIT: usize = 1 << 24;

    pub fn spend(&mut self, count: u64) -> Result<usize, Problem> {
        self.0 = self.0.saturating_add(count);
        check_count(self.0, Self::LIMIT, "or more vertices and corners in the file")?;
        Ok(count as usize)
    }
}

impl SkinnedMesh {
    pub(crate) fn empty(name: &str, bones: usize, budget: &mut VertexBudget) -> Result<Self, Problem> {
        budget.spend(bones as u64)?;
        Ok(Self { name: name.to_owned(), inverse_binds: vec![Mat4::IDENTITY; bones], ..Self::default() })
    }

    /// Gives the next vertex its bones. One that has none follows `fallback`.
    pub(crate) fn push_influences(
        &mut self,
        all: impl Iterator<Item = (BoneIndex, f32)>,
        fallback: BoneIndex,
    ) {
        let mut kept: Vec<(BoneIndex, f32)> = Vec::new();
        for (bone, weight) in all.filter(|&(_, weight)| weight.is_normal() && weight > 0.0) {
            match kept.iter_mut().find(|(other, _)| *other == bone) {
                Some((_, sum)) => *sum += weight,
                None => kept.push((bone, weight)),
            }
        }
        if kept.is_empty() {
            kept.push((fallback, 1.0));
        }
        kept.sort_by(|a, b| b.1.total_cmp(&a.1));
        kept.resize(4, (BoneIndex::ROOT, 0.0));
        let sum: f32 = kept.iter().map(|(_, weight)| weight).sum();
        self.joints.push(std::array::from_fn(|place| kept[place].0));
        self.weights.push(std::array::from_fn(|place| kept[place].1 / sum));
    }

    /// The mesh as its fields promise it, or `None` if it has no triangles.
    pub(crate) fn checked(mut self) -> Result<Option<Self>, Problem> {
        let is_finite = self.positions.iter().all(|position| position.is_finite())
            && self.weights.as_flattened().iter().all(|weight| weight.is_finite())
            && self.inverse_binds.iter().all(Mat4::is_finite);
        if !is_finite {
            return Err(corrupt("a position, a weight or a bind matrix is not finite"));
        }
        let normals: Option<Vec<Vec3>> = self.normals.iter().map(|normal| normal.try_normalize()).collect();
        self.normals = normals.filter(|normals| normals.len() == self.positions.len()).unwrap_or_default();
        Ok((!self.triangles.is_empty()).then_some(self))
    }
}
