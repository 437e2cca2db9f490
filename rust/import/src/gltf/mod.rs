//! glTF 2, as text or GLB.
//!
//! The `gltf` crate supplies the container and the schema. Its validation is left out, since it refuses a file
//! over textures and meshes that animation never reads; each index and range is checked where it is used.

mod accessors;
mod buffers;
mod clips;
mod container;
mod fold;
mod keys;
mod meshes;
mod nodes;

use crate::basis::Basis;
use crate::mesh::{SkinnedMesh, VertexBudget};
use crate::problems::{corrupt, shear_dropped};
use accessors::Accessors;
use container::Container;
use gltf::json::Index;
use nodes::Nodes;
use poseplan_compiler::{Origin, Problem, SourceDocument};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const CENTIMETRES_PER_UNIT: f64 = 100.0;

/// The separate files that importing these bytes would read.
pub fn buffer_files(bytes: &[u8], folder: &Path) -> Vec<PathBuf> {
    Container::parse(bytes).map_or(Vec::new(), |file| buffers::paths(&file, folder))
}

/// External buffers are looked for in `folder`.
pub fn import(bytes: &[u8], folder: Option<&Path>) -> Result<SourceDocument, Problem> {
    let file = Container::parse(bytes)?;
    let basis = Basis::y_up(CENTIMETRES_PER_UNIT);
    let nodes = Nodes::new(&file.root, &basis)?;
    let skeleton = nodes.skeleton()?;
    let accessors = Accessors::new(&file, folder)?;
    let mut reader = clips::ClipReader::new(&file, &accessors, &nodes, basis)?;
    let clips = (0..file.root.animations.len()).map(|index| reader.clip(index)).collect::<Result<_, _>>()?;

    let mut warnings = reader.warnings;
    let sheared = nodes.sheared_matrix.or_else(|| nodes.first_sheared(&BTreeMap::new())).or(reader.sheared);
    warnings.extend(sheared.map(|node| shear_dropped(nodes.hierarchy.name(node))));
    let origin =
        Origin { format: "glTF".into(), centimetres_per_unit: CENTIMETRES_PER_UNIT, up_axis: "+Y".into() };
    Ok(SourceDocument::new(skeleton, nodes.has_skin, clips, origin).with_warnings(warnings))
}

pub fn meshes(bytes: &[u8], folder: Option<&Path>) -> Result<Vec<SkinnedMesh>, Problem> {
    let file = &Container::parse(bytes)?;
    let basis = Basis::y_up(CENTIMETRES_PER_UNIT);
    let (nodes, accessors) = (&Nodes::new(&file.root, &basis)?, &Accessors::new(file, folder)?);
    let mut reader = meshes::MeshReader { file, accessors, nodes, basis, budget: VertexBudget::default() };
    (0..file.root.nodes.len()).filter_map(|node| reader.mesh_of(node).transpose()).collect()
}

/// The item that `index` refers to, which is a `kind`.
fn lookup<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, Problem> {
    let missing = || corrupt(format!("{kind} {index} is referred to, but there are only {}", items.len()));
    items.get(index.value()).ok_or_else(missing)
}
