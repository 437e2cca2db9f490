//! Writes a source document as binary glTF.

mod keys;
mod meshes;
mod stick_figure;

pub use stick_figure::stick_figure;

use keys::Keys;
use poseplan::Skeleton;
use poseplan::glam::{DAffine3, DMat4, Quat, Vec3, Vec3Swizzles};
use poseplan::keys::Interpolation;
use poseplan_compiler::{SourceClip, SourceDocument};
use poseplan_import::SkinnedMesh;
use serde_json::{Value, json};
use std::collections::HashMap;

const FLOAT: u32 = 5126;
const POINTS: u32 = 0;
const VERTEX_BUFFER: u32 = 34962;

/// The bytes of a GLB file in right-handed Y-up metres: a node for each bone, one skin, and every clip.
///
/// glTF has no free-standing curves, so each becomes the weight of a morph target of its name, on a mesh of one point.
pub fn write(document: &SourceDocument) -> Vec<u8> {
    write_with_meshes(document, &[], "PosePlan")
}

/// The same, with meshes whose joints are the document's bones, and the name of what made it.
pub fn write_with_meshes(document: &SourceDocument, meshes: &[SkinnedMesh], generator: &str) -> Vec<u8> {
    let skeleton = &document.skeleton;
    let mut file = File::default();
    let top = file.add_bones(skeleton);
    let mut skins = vec![file.add_skin(&inverse_bind_matrices(skeleton))];
    meshes.iter().for_each(|mesh| file.add_mesh(mesh, &mut skins));
    let animations: Vec<Value> = document.clips.iter().map(|clip| file.add_clip(skeleton, clip)).collect();
    let scene: Vec<usize> =
        [top].into_iter().chain(file.nodes.len() - file.meshes.len()..file.nodes.len()).collect();
    let mut root = json!({
        "asset": { "version": "2.0", "generator": generator },
        "scene": 0,
        "scenes": [{ "nodes": scene }],
        "skins": skins,
        "buffers": [{ "byteLength": file.binary.len() }],
    });
    let lists = [
        ("nodes", file.nodes),
        ("meshes", file.meshes),
        ("materials", Vec::from_iter((!meshes.is_empty()).then(meshes::material))),
        ("animations", animations),
        ("accessors", file.accessors),
        ("bufferViews", file.views),
    ];
    // The format forbids empty lists.
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        root[key] = list.into();
    }
    container(root.to_string().into_bytes(), &file.binary)
}

fn container(mut json: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(binary.len()), b"BIN\0", binary].concat()
}

fn position(centimetres: Vec3) -> [f32; 3] {
    (centimetres.xzy() / 100.0).to_array()
}

/// Swapping two axes is a reflection, which also reverses the sense of a turn.
fn rotation(rotation: Quat) -> [f32; 4] {
    [-rotation.x, -rotation.z, -rotation.y, rotation.w]
}

fn scale(scale: Vec3) -> [f32; 3] {
    scale.xzy().to_array()
}

fn inverse_bind_matrices(skeleton: &Skeleton) -> Vec<f32> {
    let mut globals: Vec<DAffine3> = Vec::new();
    for bone in skeleton.bones() {
        let local = DAffine3::from_scale_rotation_translation(
            Vec3::from(scale(bone.rest.scale)).as_dvec3(),
            Quat::from_array(rotation(bone.rest.rotation)).as_dquat(),
            Vec3::from(position(bone.rest.translation)).as_dvec3(),
        );
        globals.push(bone.parent.map_or(local, |parent| globals[parent.get()] * local));
    }
    let inverse = |global: &DAffine3| {
        let inverse = DMat4::from(global.inverse()).as_mat4();
        // A bone scaled to nothing has no inverse.
        if inverse.is_finite() { inverse } else { DMat4::IDENTITY.as_mat4() }.to_cols_array()
    };
    globals.iter().flat_map(inverse).collect()
}

#[derive(Default)]
struct File {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    binary: Vec<u8>,
    /// Accessors by the bits of their times, which most channels share.
    timelines: HashMap<Vec<u32>, usize>,
    curve_nodes: HashMap<String, usize>,
}

impl File {
    /// Returns the node above all the others.
    fn add_bones(&mut self, skeleton: &Skeleton) -> usize {
        let mut children = vec![Vec::new(); skeleton.bones().len()];
        let mut roots = Vec::new();
        for (index, bone) in skeleton.bones().iter().enumerate() {
            bone.parent.map_or(&mut roots, |parent| &mut children[parent.get()]).push(index);
        }
        for (bone, children) in skeleton.bones().iter().zip(children) {
            let mut node = json!({
                "name": bone.name,
                "translation": position(bone.rest.translation),
                "rotation": rotation(bone.rest.rotation),
                "scale": scale(bone.rest.scale),
            });
            if !children.is_empty() {
                node["children"] = children.into();
            }
            self.nodes.push(node);
        }
        if let [root] = roots[..] {
            return root;
        }
        // A skin's joints must share an ancestor.
        self.nodes.push(json!({ "name": "Armature", "children": roots }));
        self.nodes.len() - 1
    }

    /// Over every bone.
    fn add_skin(&mut self, inverse_binds: &[f32]) -> Value {
        let joints: Vec<usize> = (0..inverse_binds.len() / 16).collect();
        json!({ "joints": joints, "inverseBindMatrices": self.add_accessor("MAT4", 16, inverse_binds) })
    }

    fn add_clip(&mut self, skeleton: &Skeleton, clip: &SourceClip) -> Value {
        let mut tracks = Vec::new();
        for (node, keys) in clip.bones.iter().take(skeleton.bones().len()).enumerate() {
            tracks.extend(
                keys.translation.iter().map(|keys| (node, "translation", Keys::new(keys, clip, position))),
            );
            tracks
                .extend(keys.rotation.iter().map(|keys| (node, "rotation", Keys::new(keys, clip, rotation))));
            tracks.extend(keys.scale.iter().map(|keys| (node, "scale", Keys::new(keys, clip, scale))));
        }
        for curve in &clip.curves {
            tracks.push((
                self.curve_node(&curve.name),
                "weights",
                Keys::new(&curve.keys, clip, |value| [value]),
            ));
        }
        if tracks.is_empty() {
            tracks.push((0, "translation", Keys::still(position(skeleton.bones()[0].rest.translation))));
        }
        // A glTF clip ends at its last key.
        let end = clip.duration.seconds() as f32;
        if tracks.iter().all(|(.., keys)| keys.times.last() < Some(&end)) {
            tracks[0].2.hold_until(end);
        }
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for (node, path, keys) in tracks {
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            samplers.push(self.add_sampler(&keys));
        }
        json!({ "name": clip.name, "channels": channels, "samplers": samplers })
    }

    fn add_sampler(&mut self, keys: &Keys) -> Value {
        let bits: Vec<u32> = keys.times.iter().map(|time| time.to_bits()).collect();
        let input = self.timelines.get(&bits).copied().unwrap_or_else(|| {
            let input = self.add_accessor("SCALAR", 1, &keys.times);
            self.accessors[input]["min"] = json!([keys.times.first()]);
            self.accessors[input]["max"] = json!([keys.times.last()]);
            self.timelines.insert(bits, input);
            input
        });
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][keys.width - 1];
        let interpolation = match keys.interpolation {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::Cubic => "CUBICSPLINE",
        };
        let output = self.add_accessor(kind, keys.width, &keys.values);
        json!({ "input": input, "output": output, "interpolation": interpolation })
    }

    fn curve_node(&mut self, name: &str) -> usize {
        if let Some(&node) = self.curve_nodes.get(name) {
            return node;
        }
        let point = self.add_accessor("VEC3", 3, &[0.0; 3]);
        self.accessors[point]["min"] = json!([0, 0, 0]);
        self.accessors[point]["max"] = json!([0, 0, 0]);
        self.views[point]["target"] = VERTEX_BUFFER.into();
        let attributes = json!({ "POSITION": point });
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len() }));
        self.meshes.push(json!({
            "primitives": [{ "mode": POINTS, "attributes": attributes, "targets": [attributes] }],
            "extras": { "targetNames": [name] },
        }));
        self.curve_nodes.insert(name.into(), self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn add_accessor(&mut self, kind: &str, width: usize, numbers: &[f32]) -> usize {
        self.add_bytes((kind, FLOAT), numbers.len() / width, numbers.iter().flat_map(|it| it.to_le_bytes()))
    }

    /// Each accessor has the buffer view of the same index. The bytes must fill whole words.
    fn add_bytes(
        &mut self,
        (kind, component): (&str, u32),
        count: usize,
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let (index, start) = (self.accessors.len(), self.binary.len());
        self.binary.extend(bytes);
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start }));
        self.accessors
            .push(json!({ "bufferView": index, "componentType": component, "type": kind, "count": count }));
        index
    }
}
