//! Each way in which a glTF can be wrong, and the code that it gets.

use crate::gltf_builder::*;
use crate::support::*;
use poseplan::limits;
use poseplan_compiler::Code;
use serde_json::{Value, json};

#[test]
fn cycles_and_second_parents_are_refused() {
    let trees = [
        (json!([{ "children": [0] }]), "`node_0` is its own ancestor"),
        (json!([{}, { "children": [2] }, { "children": [3, 0] }, { "children": [1] }]), "its own ancestor"),
        (json!([{ "children": [2] }, { "children": [2] }, {}]), "both `node_0` and `node_1`"),
    ];
    for (nodes, words) in trees {
        assert_refused(Gltf::new(nodes).import(), Code::HierarchyCycle, words);
    }
}

#[test]
fn bad_keys_are_named_with_their_clip_and_node() {
    let keyed = |path, times: &[f32], values: &[f32]| {
        Gltf::new(json!([{}])).keys(0, path, "LINEAR", times, values).import()
    };
    let words = "clip `clip_0`, translation of `node_0`: key 0";
    assert_refused(keyed("translation", &[0.0], &[0.0, f32::NAN, 0.0]), Code::InvalidKey, words);
    assert_refused(keyed("scale", &[0.0], &[f32::NAN, 1.0, 1.0]), Code::InvalidKey, "finite");
    assert_refused(keyed("rotation", &[0.0], &[f32::INFINITY; 4]), Code::InvalidKey, "finite");
    assert_refused(keyed("rotation", &[0.0], &[0.0; 4]), Code::InvalidKey, "length zero");
    assert_refused(keyed("scale", &[f32::NAN], &[1.0; 3]), Code::InvalidKey, "time of key 0");
    assert_refused(keyed("scale", &[1.0, 0.0], &[1.0; 6]), Code::InvalidKey, "earlier");
    assert_refused(keyed("scale", &[1e30], &[1.0; 3]), Code::LimitExceeded, "86400 s");
}

#[test]
fn each_broken_reference_and_range_is_refused() {
    let sparse = |count: u64| json!({ "count": count, "indices": { "bufferView": 0, "byteOffset": 4, "componentType": 5125 }, "values": { "bufferView": 1 } });
    let faults = [
        ("asset", json!({}), Code::CorruptFile, "asset.version"),
        ("asset/version", json!("1.0"), Code::UnsupportedFeature, "glTF 1.0"),
        ("nodes", json!([]), Code::NoBones, "no nodes"),
        ("nodes/0/children", json!([5]), Code::CorruptFile, "node 5"),
        ("nodes/0/rotation", json!([0, 0, 0, 0]), Code::CorruptFile, "zero rotation"),
        ("nodes/0/translation", json!([1e300, 0, 0]), Code::CorruptFile, "not finite"),
        ("nodes/0/scale", json!([1, 1]), Code::CorruptFile, "schema"),
        ("skins", json!([{ "joints": [5] }]), Code::CorruptFile, "node 5"),
        ("animations/0/channels/0/sampler", json!(5), Code::CorruptFile, "sampler 5"),
        ("animations/0/channels/0/target/node", json!(5), Code::CorruptFile, "node 5"),
        ("animations/0/channels/0/target/path", json!("colour"), Code::CorruptFile, "path"),
        ("animations/0/samplers/0/output", json!(5), Code::CorruptFile, "accessor 5"),
        ("animations/0/samplers/0/interpolation", json!("CUBICSPLINE"), Code::CorruptFile, "need 6"),
        ("animations/0/samplers/0/interpolation", json!("BEZIER"), Code::CorruptFile, "interpolation"),
        ("accessors/0/count", json!(u64::MAX), Code::LimitExceeded, "keys on one channel"),
        ("accessors/0/count", json!(3), Code::CorruptFile, "past the end of buffer view 0"),
        ("accessors/1/count", json!(u64::MAX), Code::CorruptFile, "need 2"),
        ("accessors/1/type", json!("VEC2"), Code::CorruptFile, "VEC3"),
        ("accessors/1/componentType", json!(1), Code::CorruptFile, "component type"),
        ("accessors/1/byteOffset", json!(u64::MAX), Code::CorruptFile, "past the end"),
        ("accessors/1/bufferView", json!(5), Code::CorruptFile, "buffer view 5"),
        ("accessors/1/sparse", sparse(u64::MAX), Code::CorruptFile, "of its 2 values"),
        ("accessors/1/sparse", sparse(1), Code::CorruptFile, "has only 2"),
        ("bufferViews/1/buffer", json!(5), Code::CorruptFile, "buffer 5"),
        ("bufferViews/1/byteLength", json!(u64::MAX), Code::CorruptFile, "past the end of its buffer"),
        ("bufferViews/1/byteStride", json!(4), Code::CorruptFile, "4 apart"),
        ("bufferViews/1/byteStride", json!(u64::MAX), Code::CorruptFile, "past the end"),
        (
            "bufferViews/1/extensions",
            json!({ "EXT_meshopt_compression": {} }),
            Code::UnsupportedFeature,
            "meshopt",
        ),
        ("buffers/0/byteLength", json!(1u64 << 40), Code::CorruptFile, "should have"),
        ("buffers/0/uri", json!("data:;base64,!"), Code::CorruptFile, "base64"),
        ("buffers/0/uri", json!("walk.bin"), Code::MissingBuffer, "`walk.bin`"),
    ];
    for (path, value, code, words) in faults {
        assert_refused(Gltf::slide().with(path, value).import(), code, words);
    }
    let no_keys = Gltf::slide().with("accessors/0/count", json!(0)).with("accessors/1/count", json!(0));
    assert_refused(no_keys.import(), Code::InvalidKey, "no keys");
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let repeated = |item: &Value, count| Value::Array(vec![item.clone(); count]);
    let zeros = json!({ "componentType": FLOAT, "count": limits::KEYS_PER_CHANNEL, "type": "SCALAR" });
    let long = Gltf::slide().with("accessors/0", zeros);
    let shared = repeated(&long.json["animations"][0], 65);
    assert_refused(long.with("animations", shared).import(), Code::LimitExceeded, "keys in the file");

    let empty = json!({ "channels": [], "samplers": [] });
    let many_clips = Gltf::slide().with("animations", repeated(&empty, limits::CLIPS + 1));
    assert_refused(many_clips.import(), Code::LimitExceeded, "16385 clips");
    let wide = Gltf::new(chain(limits::BONES)).with("animations", repeated(&empty, 4000));
    assert_refused(wide.import(), Code::LimitExceeded, "pairs of a clip and a bone");

    let morphed = Gltf::new(json!([{ "mesh": 0 }])).keys(0, "weights", "STEP", &[0.0], &[0.0]);
    let meshes = json!([{ "weights": repeated(&json!(0), limits::CURVES + 1) }]);
    assert_refused(morphed.with("meshes", meshes).import(), Code::LimitExceeded, "morph targets");
}

#[test]
fn broken_json_is_refused_on_its_line() {
    assert_eq!(assert_refused(import_gltf("{\n\"nodes\": [\nNaN]}"), Code::CorruptFile, "JSON"), Some(3));
}

#[test]
fn every_truncation_is_refused() {
    for bytes in [Gltf::slide().glb(), Gltf::slide().text().into_bytes()] {
        for length in 0..bytes.len() {
            assert_refused(import_gltf(&bytes[..length]), Code::CorruptFile, "");
        }
    }
    let mut short_header = Gltf::slide().glb();
    short_header[8..12].fill(0);
    assert_refused(import_gltf(short_header), Code::CorruptFile, "header says 0");
}
