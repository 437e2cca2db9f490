//! Splits a file into its JSON and its binary chunk, and keeps the JSON that animation needs.

use crate::problems::{corrupt, on_line};
use crate::text;
use gltf::json::Root;
use poseplan_compiler::{Code, Problem};
use serde_json::Value;
use std::borrow::Cow;

const NEEDED_SECTIONS: [&str; 7] =
    ["accessors", "animations", "asset", "buffers", "bufferViews", "nodes", "skins"];
const COMPRESSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

pub struct Container<'a> {
    pub root: Root,
    pub binary_chunk: Option<Cow<'a, [u8]>>,
    /// For each mesh, its morph targets, with their names where it has them.
    pub morph_targets: Vec<Vec<Option<String>>>,
    /// Unchecked, since a fault in one must not stop the animation from being read.
    pub meshes: Vec<Value>,
    /// For each buffer view, the extension that compresses it.
    pub view_compression: Vec<Option<&'static str>>,
}

impl<'a> Container<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        let is_binary = bytes.starts_with(b"glTF");
        let (json, binary_chunk) = if is_binary { split_glb(bytes)? } else { (bytes.into(), None) };
        // Some writers pad the JSON chunk with zeros in place of spaces.
        let mut json: Value =
            serde_json::from_str(text::decode(&json).trim_end_matches('\0')).map_err(|error| {
                let problem = corrupt(format!("the file is not valid JSON: {error}"));
                if is_binary { problem } else { on_line(problem, error.line()) }
            })?;
        match json["asset"]["version"].as_str() {
            Some(version) if version.split('.').next() == Some("2") => {}
            Some(version) => return Err(unsupported_version(version)),
            None => return Err(corrupt("the file has no `asset.version`, so it is not glTF")),
        }
        let meshes = items(&json["meshes"]).to_vec();
        let morph_targets = meshes.iter().map(morph_targets).collect();
        let compression =
            |view: &Value| COMPRESSIONS.into_iter().find(|&name| view["extensions"].get(name).is_some());
        let view_compression = items(&json["bufferViews"]).iter().map(compression).collect();
        keep_needed(&mut json);
        let root = serde_json::from_value(json)
            .map_err(|error| corrupt(format!("the file does not follow glTF's schema: {error}")))?;
        Ok(Self { root, binary_chunk, morph_targets, meshes, view_compression })
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>, Problem> {
    const HEADER_BYTES: usize = 12;
    let [_magic, version, length, ..] = bytes.as_chunks().0 else {
        return Err(corrupt("the file ends inside its header"));
    };
    let (version, length) = (u32::from_le_bytes(*version), u32::from_le_bytes(*length) as usize);
    if version != 2 {
        return Err(unsupported_version(&version.to_string()));
    }
    if !(HEADER_BYTES..=bytes.len()).contains(&length) {
        return Err(corrupt(format!("the file has {} bytes, but its header says {length}", bytes.len())));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length])
        .map_err(|error| corrupt(format!("the file's chunks are damaged: {error}")))?;
    Ok((glb.json, glb.bin))
}

fn unsupported_version(version: &str) -> Problem {
    Problem::error(Code::UnsupportedFeature, format!("the file is glTF {version}, and only glTF 2 is read"))
}

fn keep_needed(json: &mut Value) {
    if let Some(sections) = json.as_object_mut() {
        sections.retain(|name, _| NEEDED_SECTIONS.contains(&name.as_str()));
    }
    // A channel without a node belongs to an extension, and the specification says to ignore it.
    for animation in json.get_mut("animations").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels
                .retain(|channel| !channel["target"].is_object() || channel["target"].get("node").is_some());
        }
    }
}

fn morph_targets(mesh: &Value) -> Vec<Option<String>> {
    let primitive = &mesh["primitives"][0];
    // Names are a convention, not part of the format. Older exporters put them on the primitive.
    let names = mesh["extras"].get("targetNames").unwrap_or(&primitive["extras"]["targetNames"]);
    let count = items(&primitive["targets"]).len().max(items(&mesh["weights"]).len());
    (0..count).map(|target| names[target].as_str().map(str::to_owned)).collect()
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
