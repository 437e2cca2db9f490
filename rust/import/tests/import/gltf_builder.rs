//! Writes small glTF files.

use crate::support::Imported;
use base64::prelude::{BASE64_STANDARD, Engine};
use poseplan_import::{Format, ImportOptions, import_bytes};
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    pub fn new(nodes: Value) -> Self {
        Self { json: json!({ "asset": { "version": "2.0" }, "nodes": nodes }), binary: Vec::new() }
    }

    /// One node, `a`, that moves 2 m along X in a second. Accessor 0 has its times, and 1 its values.
    pub fn slide() -> Self {
        let file = Self::new(json!([{ "name": "a" }]));
        file.keys(0, "translation", "LINEAR", &[0.0, 1.0], &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0])
    }

    pub fn skin(mut self, joints: &[usize]) -> Self {
        push(&mut self.json["skins"], json!({ "joints": joints }));
        self
    }

    /// Sets the value at a path such as `nodes/0/name`.
    pub fn with(mut self, path: &str, value: Value) -> Self {
        let slot = path.split('/').fold(&mut self.json, |json, step| match step.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[step],
        });
        *slot = value;
        self
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        push(&mut self.json["bufferViews"], view)
    }

    /// Adds a channel to the first animation.
    pub fn keys(
        mut self,
        node: usize,
        path: &str,
        interpolation: &str,
        times: &[f32],
        values: &[f32],
    ) -> Self {
        let (shape, width) = match path {
            "rotation" => ("VEC4", 4),
            "weights" => ("SCALAR", 1),
            _ => ("VEC3", 3),
        };
        let (input, output) = (self.accessor("SCALAR", 1, times), self.accessor(shape, width, values));
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([{}]);
        }
        let animation = &mut self.json["animations"][0];
        let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
        let sampler = push(&mut animation["samplers"], sampler);
        push(
            &mut animation["channels"],
            json!({ "sampler": sampler, "target": { "node": node, "path": path } }),
        );
        self
    }

    fn accessor(&mut self, shape: &str, width: usize, numbers: &[f32]) -> usize {
        let (view, count) = (self.view(&float_bytes(numbers)), numbers.len() / width);
        let accessor = json!({ "bufferView": view, "componentType": FLOAT, "count": count, "type": shape });
        push(&mut self.json["accessors"], accessor)
    }

    /// As text whose buffer is at `uri`.
    pub fn text_with_uri(&self, uri: &str) -> String {
        format!("{:#}", self.clone().with("buffers/0/uri", json!(uri)).json)
    }

    pub fn text(&self) -> String {
        self.text_with_uri(&format!(
            "data:application/octet-stream;base64,{}",
            BASE64_STANDARD.encode(&self.binary)
        ))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let total = word(28 + json.len() + self.binary.len());
        let (json_length, binary_length) = (word(json.len()), word(self.binary.len()));
        [&b"glTF"[..], &word(2), &total, &json_length, b"JSON", &json, &binary_length, b"BIN\0", &self.binary]
            .concat()
    }

    pub fn import(&self) -> Imported {
        import_gltf(self.glb())
    }
}

pub fn import_gltf(bytes: impl AsRef<[u8]>) -> Imported {
    import_bytes(Format::Gltf, "test.gltf", bytes.as_ref(), &ImportOptions::default())
}

pub fn float_bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A turn about Z.
pub fn roll(degrees: f32) -> [f32; 4] {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    [0.0, 0.0, sine, cosine]
}

/// Nodes that each hang 1 cm above the one before.
pub fn chain(length: usize) -> Value {
    let children = |node: usize| Vec::from_iter((node + 1 < length).then_some(node + 1));
    (0..length).map(|node| json!({ "children": children(node), "translation": [0, 0.01, 0] })).collect()
}

fn push(array: &mut Value, item: Value) -> usize {
    if array.is_null() {
        *array = json!([]);
    }
    let items = array.as_array_mut().unwrap();
    items.push(item);
    items.len() - 1
}
