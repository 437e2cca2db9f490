//! Each feature of glTF that bears on animation.

use crate::gltf_builder::*;
use crate::support::*;
use poseplan::glam::{Mat4, Quat, Vec3};
use poseplan::{BoneIndex, Ticks, limits};
use poseplan_compiler::Code;
use serde_json::json;

#[test]
fn axes_and_units_reach_nested_bones() {
    let nodes = json!([
        { "children": [1], "translation": [1, 2, 3], "rotation": roll(90.0), "scale": [2, 3, 4] },
        { "translation": [1, 0.5, 0.25] },
    ]);
    let document = Gltf::new(nodes).import().unwrap();
    assert_near(at_rest(&document, "node_1").translation, [-50.0, 400.0, 400.0]);
    assert_eq!(at_rest(&document, "node_0").scale, Vec3::new(2.0, 4.0, 3.0));
    assert!(!document.rest_is_trusted && document.warnings.is_empty());
}

#[test]
fn step_linear_and_cubic_keys_stay_as_they_are() {
    let file = Gltf::new(json!([{}, {}, {}]))
        .keys(0, "translation", "STEP", &[1.0, 3.0], &[1.0, 0.0, 0.0, 2.0, 0.0, 0.0])
        .keys(1, "rotation", "LINEAR", &[0.0, 4.0], &[roll(0.0), roll(120.0)].concat())
        .keys(
            2,
            "translation",
            "CUBICSPLINE",
            &[1.0, 3.0],
            &[3.0, 1.0, 3.0, 27.0, 27.0, 27.0].map(|y| [0.0, y, 0.0]).concat(),
        );
    let document = file.import().unwrap();
    assert_eq!(
        (document.clips[0].name.as_str(), document.clips[0].duration),
        ("clip_0", Ticks::from_seconds(4.0))
    );
    assert_eq!(
        [0.0, 2.999, 3.0].map(|time| posed(&document, "node_0", time).translation.x),
        [100.0, 100.0, 200.0]
    );
    assert_near(posed(&document, "node_1", 1.0).transform_point(Vec3::X), [0.75f32.sqrt(), 0.0, 0.5]);
    assert_near(posed(&document, "node_2", 1.5).translation, [0.0, 0.0, 100.0 * 1.5f32.powi(3)]);
    assert!(document.clips[0].bones.iter().flat_map(|bone| bone.times()).all(|times| times.len() == 2));
}

#[test]
fn a_single_key_makes_a_clip_that_ends_on_its_frame() {
    for (time, ticks) in [(0.0, 0), (-1.0, 0), (1.0 / 30.0, Ticks::SECOND.0 / 30)] {
        let document =
            Gltf::new(json!([{}])).keys(0, "scale", "LINEAR", &[time], &[0.0, -1.0, 2.0]).import().unwrap();
        assert_eq!(document.clips[0].duration, Ticks(ticks));
        assert_eq!(posed(&document, "node_0", 0.0).scale, Vec3::new(0.0, 2.0, -1.0));
    }
}

#[test]
fn text_binary_and_a_byte_order_mark_read_the_same() {
    let file = Gltf::slide();
    let escaped: String = file.binary.iter().map(|byte| format!("%{byte:02x}")).collect();
    let unpadded = file.text().replace('=', "");
    for text in [
        file.text(),
        format!("\u{feff}{}", file.text()),
        unpadded,
        file.text_with_uri(&format!("data:,{escaped}")),
    ] {
        assert_eq!(import_gltf(text).unwrap(), file.import().unwrap());
    }
    assert_eq!(import_gltf([file.glb(), vec![0; 7]].concat()).unwrap(), file.import().unwrap());
}

#[test]
fn what_animation_does_not_need_cannot_refuse_a_file() {
    let mut file = Gltf::slide()
        .with("images", json!([{ "uri": "absent.png" }]))
        .with("textures", json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]))
        .with("meshes", json!([{ "primitives": [{ "attributes": { "POSITION": 99 } }] }]))
        .with("scenes", json!([{}]))
        .with("nodes/0/extras", json!("a note"))
        .with("extensionsRequired", json!(["KHR_draco_mesh_compression"]));
    let pointer = json!({ "sampler": 0, "target": { "path": "pointer" } });
    file.json["animations"][0]["channels"].as_array_mut().unwrap().push(pointer);
    assert_eq!(file.import().unwrap(), Gltf::slide().import().unwrap());
}

#[test]
fn normalised_integers_are_decoded() {
    let encodings: [(u32, Vec<u8>, f32); 4] = [
        (5120, vec![0x80, 0xC0], -64.0 / 127.0),
        (5121, vec![255, 51], 0.2),
        (5122, [i16::MIN, 16384].map(i16::to_le_bytes).concat(), 16384.0 / 32767.0),
        (5123, [u16::MAX, 13107].map(u16::to_le_bytes).concat(), 0.2),
    ];
    for (component, bytes, second) in encodings {
        let mut file = Gltf::new(json!([{ "mesh": 0 }])).keys(0, "weights", "STEP", &[0.0], &[0.0; 2]);
        let view = file.view(&bytes);
        let output = json!({ "bufferView": view, "componentType": component, "normalized": true, "count": 2, "type": "SCALAR" });
        let document =
            file.with("accessors/1", output).with("meshes", json!([{ "weights": [0, 0] }])).import().unwrap();
        let first = if component % 2 == 0 { -1.0 } else { 1.0 };
        assert_eq!(curves(&document, 0.0), [("node_0.weight_0", first), ("node_0.weight_1", second)]);
    }
    let mut file = Gltf::new(json!([{}])).keys(0, "rotation", "STEP", &[0.0], &roll(0.0));
    let view = file.view(&[0, 0, -90i8 as u8, 90]);
    let document = file
        .with("accessors/1/bufferView", json!(view))
        .with("accessors/1/componentType", json!(5120))
        .import();
    assert_near(posed(&document.unwrap(), "node_0", 0.0).transform_point(Vec3::X), [0.0, 0.0, -1.0]);
}

#[test]
fn sparse_values_replace_those_of_a_view_or_zeros() {
    let mut file = Gltf::new(json!([{}])).keys(0, "translation", "STEP", &[0.0, 1.0, 2.0], &[1.0; 9]);
    let (indices, values) = (file.view(&[9, 9, 1, 0]), file.view(&float_bytes(&[4.0, 5.0, 6.0])));
    let indices = json!({ "bufferView": indices, "byteOffset": 2, "componentType": 5123 });
    let file = file.with(
        "accessors/1/sparse",
        json!({ "count": 1, "indices": indices, "values": { "bufferView": values } }),
    );
    for (file, base) in [(file.clone(), 100.0), (file.with("accessors/1/bufferView", json!(null)), 0.0)] {
        let document = file.import().unwrap();
        let positions = [0.0, 1.0, 2.0].map(|time| posed(&document, "node_0", time).translation.to_array());
        assert_eq!(positions, [[base; 3], [400.0, 600.0, 500.0], [base; 3]]);
    }
}

#[test]
fn interleaved_values_are_read_by_their_stride() {
    let mut file = Gltf::slide();
    let view = file.view(&float_bytes(&[9.0, 0.0, 0.0, 0.0, 9.0, 2.0, 0.0, 0.0]));
    let file = file.with("bufferViews/2/byteStride", json!(16)).with("accessors/1/bufferView", json!(view));
    assert_eq!(
        file.with("accessors/1/byteOffset", json!(4)).import().unwrap(),
        Gltf::slide().import().unwrap()
    );
}

#[test]
fn matrix_nodes_are_taken_apart_even_when_mirrored_or_flat() {
    let scales = [[2.0, 3.0, 4.0], [2.0, -3.0, 4.0], [-1.0; 3], [0.0, 2.0, 3.0], [0.0, 0.0, 3.0], [0.0; 3]];
    for scale in scales {
        let turn = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 2.5);
        let matrix = Mat4::from_scale_rotation_translation(scale.into(), turn, Vec3::new(0.1, 0.2, 0.3));
        let nodes = json!([{ "children": [1], "matrix": matrix.to_cols_array() }, { "translation": [0.3, 0.5, 0.7] }]);
        let document = Gltf::new(nodes).import().unwrap();
        let [x, y, z] = (matrix.transform_point3(Vec3::new(0.3, 0.5, 0.7)) * 100.0).to_array();
        assert_near(at_rest(&document, "node_1").translation, [x, z, y]);
        assert!(document.warnings.is_empty(), "{scale:?}");
    }
}

#[test]
fn bones_are_the_joints_of_every_skin_in_order_with_parents_first() {
    let nodes = json!([
        { "name": "hand" }, { "name": "leg" }, { "name": "hips", "children": [3, 1] },
        { "name": "arm", "children": [0] }, { "name": "mesh" }, { "name": "prop" },
    ]);
    let file = Gltf::new(nodes).with("scenes", json!([{ "nodes": [2, 4] }, { "nodes": [5] }]));
    assert_eq!(bone_names(&file.import().unwrap()), ["hips", "arm", "hand", "leg", "mesh", "prop"]);
    let document = file.skin(&[1, 2, 0]).skin(&[5, 2]).import().unwrap();
    assert_eq!(bone_names(&document), ["hips", "leg", "hand", "prop"]);
    let parents: Vec<_> = document.skeleton.bones().iter().map(|bone| bone.parent).collect();
    assert_eq!(parents, [None, Some(BoneIndex(0)), Some(BoneIndex(0)), None]);
    assert!(document.rest_is_trusted);
}

#[test]
fn two_bones_of_one_name_are_kept_with_a_warning() {
    let document = Gltf::new(json!([{ "name": "a" }, { "name": "" }, { "name": "a" }])).import().unwrap();
    assert_eq!(bone_names(&document), ["a", "node_1", "a"]);
    assert_eq!(warning_codes(&document), [Code::DuplicateBoneName]);
}

#[test]
fn morph_weights_become_curves_with_unique_names() {
    let mesh = |names| json!({ "primitives": [{ "targets": [{}, {}] }], "extras": { "targetNames": names } });
    let file = Gltf::new(json!([{}, { "name": "face", "mesh": 0 }, { "name": "teeth", "mesh": 1 }]))
        .skin(&[0])
        .with("meshes", json!([mesh(json!(["jaw"])), mesh(json!(["jaw", "jaw"]))]))
        .keys(1, "weights", "LINEAR", &[0.0, 2.0], &[0.0, 1.0, 1.0, 0.5])
        .keys(
            2,
            "weights",
            "CUBICSPLINE",
            &[0.0, 1.0],
            &[9.0, 9.0, 0.0, 1.0, 0.0, 0.0, 3.0, 0.0, 1.0, 1.0, 9.0, 9.0],
        );
    let expected = [("jaw", 0.25), ("face.weight_1", 0.875), ("teeth.jaw", 0.125), ("teeth.jaw#3", 1.0)];
    assert_eq!(curves(&file.import().unwrap(), 0.5), expected);
}

#[test]
fn noise_in_scale_is_cleared_and_real_scale_is_kept() {
    let keys = [1.000004, 0.999995, 1.0, 2.000004, 1.999996, -2.0, 1.0001, 1.0, 1.0];
    let file = Gltf::new(json!([{ "scale": [0.9999999, 1.000002, 1] }]));
    let document = file.keys(0, "scale", "STEP", &[0.0, 1.0, 2.0], &keys).import().unwrap();
    assert_eq!(at_rest(&document, "node_0").scale, Vec3::ONE);
    let [unit, uniform, real] = [0.0, 1.0, 2.0].map(|time| posed(&document, "node_0", time).scale);
    assert_eq!((unit, real), (Vec3::ONE, Vec3::new(1.0001, 1.0, 1.0)));
    assert_eq!(uniform, Vec3::new(1.0, -1.0, 1.0) * uniform.x);
    assert_near(uniform, [2.0, -2.0, 2.0]);
}

#[test]
fn shear_is_dropped_with_one_warning() {
    let rig = |scale, rotation: [f32; 4]| {
        let child = json!({ "rotation": rotation });
        Gltf::new(json!([{ "scale": scale, "children": [1] }, { "children": [2, 3] }, child, child]))
    };
    let half_turn = [roll(0.0), roll(180.0)].concat();
    let sheared = [
        rig([2, 1, 1], roll(45.0)),
        rig([2, 1, 1], roll(0.0)).keys(2, "rotation", "LINEAR", &[0.0, 1.0], &half_turn),
        rig([1, 1, 1], roll(45.0)).keys(0, "scale", "STEP", &[0.0], &[1.0, 2.0, 1.0]),
        Gltf::new(json!([{ "matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }])),
    ];
    for file in sheared {
        assert_eq!(warning_codes(&file.import().unwrap()), [Code::ShearDropped]);
    }
    for file in [rig([2, 1, 1], roll(0.0)), rig([1, 1, 2], roll(45.0)), rig([-2, 2, 2], roll(45.0))] {
        assert_eq!(file.import().unwrap().warnings, []);
    }
}

#[test]
fn a_channel_keyed_twice_takes_the_later_keys_with_a_warning() {
    let document = Gltf::slide().keys(0, "translation", "STEP", &[0.0], &[1.0; 3]).import().unwrap();
    assert_near(posed(&document, "a", 0.0).translation, [100.0; 3]);
    assert_eq!(warning_codes(&document), [Code::CorruptFile]);
}

#[test]
fn the_longest_chain_imports_and_one_more_bone_is_refused() {
    let document = Gltf::new(chain(limits::BONES)).import().unwrap();
    assert_near(at_rest(&document, "node_4095").translation, [0.0, 0.0, 4096.0]);
    let too_long = Gltf::new(chain(limits::BONES + 1));
    assert_refused(too_long.import(), Code::LimitExceeded, "4097 bones");
    assert_near(
        at_rest(&too_long.skin(&[4096]).import().unwrap(), "node_4096").translation,
        [0.0, 0.0, 4097.0],
    );
}
