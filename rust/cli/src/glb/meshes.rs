//! Skinned meshes in glTF's space.

use super::{File, VERTEX_BUFFER, position};
use poseplan::glam::{Mat4, Vec3, Vec3Swizzles};
use poseplan_import::SkinnedMesh;
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const INDEX_BUFFER: u32 = 34963;

/// Without one, viewers draw dark metal.
pub(super) fn material() -> Value {
    let surface =
        json!({ "baseColorFactor": [0.6, 0.6, 0.6, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.7 });
    json!({ "name": "Clay", "doubleSided": true, "pbrMetallicRoughness": surface })
}

impl File {
    /// Each mesh has a skin of its own, since it may have been bound in another pose than the rest.
    pub(super) fn add_mesh(&mut self, mesh: &SkinnedMesh, skins: &mut Vec<Value>) {
        let positions: Vec<[f32; 3]> = mesh.positions.iter().copied().map(position).collect();
        let places = self.add_accessor("VEC3", 3, positions.as_flattened());
        for (key, bound) in [("min", Vec3::min as fn(_, _) -> _), ("max", Vec3::max)] {
            self.accessors[places][key] = json!(positions.iter().copied().map(Vec3::from).reduce(bound));
        }
        let joints = mesh.joints.as_flattened().iter().flat_map(|bone| bone.0.to_le_bytes());
        let mut attributes = json!({
            "POSITION": places,
            "JOINTS_0": self.add_bytes(("VEC4", UNSIGNED_SHORT), mesh.joints.len(), joints),
            "WEIGHTS_0": self.add_accessor("VEC4", 4, mesh.weights.as_flattened()),
        });
        if !mesh.normals.is_empty() {
            let normals: Vec<f32> = mesh.normals.iter().flat_map(|normal| normal.xzy().to_array()).collect();
            attributes["NORMAL"] = self.add_accessor("VEC3", 3, &normals).into();
        }
        self.views[places..].iter_mut().for_each(|view| view["target"] = VERTEX_BUFFER.into());
        let corners = mesh.triangles.as_flattened();
        let bytes = corners.iter().flat_map(|corner| corner.to_le_bytes());
        let indices = self.add_bytes(("SCALAR", UNSIGNED_INT), corners.len(), bytes);
        self.views[indices]["target"] = INDEX_BUFFER.into();

        self.nodes.push(json!({ "name": mesh.name, "mesh": self.meshes.len(), "skin": skins.len() }));
        self.meshes
            .push(json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": 0 }] }));
        skins.push(self.add_skin(&mesh.inverse_binds.iter().flat_map(matrix).collect::<Vec<_>>()));
    }
}

fn matrix(unreal: &Mat4) -> [f32; 16] {
    let [x, z, y] =
        [unreal.x_axis, unreal.y_axis, unreal.z_axis].map(|axis| axis.truncate().xzy().extend(0.0));
    Mat4::from_cols(x, y, z, Vec3::from(position(unreal.w_axis.truncate())).extend(1.0)).to_cols_array()
}
