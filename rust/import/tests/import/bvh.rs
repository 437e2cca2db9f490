//! BVH as people have it.

use crate::support::*;
use poseplan::glam::Vec3;
use poseplan::{Ticks, limits};
use poseplan_compiler::Code;
use poseplan_import::{Format, ImportOptions, import_bytes};

pub const ARM: &str = "HIERARCHY
ROOT hips
{
  OFFSET 1 2 3
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT arm
  {
    OFFSET 10 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 5 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.25
0 90 0 0 0 0 0 0 0
0 90 20 90 0 0 0 0 0
0 90 40 90 0 0 0 0 0
";

fn import(bytes: impl AsRef<[u8]>) -> Imported {
    import_bytes(Format::Bvh, "takes/wave.bvh", bytes.as_ref(), &ImportOptions::default())
}

/// A root with these channels and one frame, and a child at (1, 2, 3).
fn one_frame(channels: &str, frame: &str) -> Imported {
    let count = channels.split(' ').count();
    import(format!(
        "HIERARCHY\nROOT a {{ OFFSET 7 8 9 CHANNELS {count} {channels}\nJOINT b {{ OFFSET 1 2 3 }} }}
        MOTION\nFrames: 1\nFrame Time: 0\n{frame}"
    ))
}

fn chain(joints: usize, frames: usize) -> String {
    let children = "JOINT j { OFFSET 0 1 0 CHANNELS 1 Yrotation\n".repeat(joints - 1);
    let (ends, row) = ("}".repeat(joints), "0 ".repeat(joints - 1));
    format!(
        "HIERARCHY\nROOT r {{ OFFSET 0 1 0\n{children}{ends}\nMOTION\nFrames: {frames}\nFrame Time: 0.01\n{row}"
    )
}

#[test]
fn joints_become_bones_and_frames_become_keys() {
    let document = import(ARM).unwrap();
    assert_eq!(bone_names(&document), ["hips", "arm"]);
    assert!(document.rest_is_trusted && document.warnings.is_empty());
    assert_near(at_rest(&document, "arm").translation, [11.0, 3.0, 2.0]);
    let clip = &document.clips[0];
    assert_eq!((clip.name.as_str(), clip.duration), ("wave", Ticks::from_seconds(0.5)));
    let leg = 50f32.sqrt();
    assert_near(posed(&document, "arm", 0.125).translation, [leg, 10.0, 90.0 + leg]);
    assert_near(posed(&document, "arm", 0.5).translation, [0.0, 40.0, 100.0]);
    assert_eq!(clip.bones[1].rotation.as_ref().unwrap().times().len(), 1);
    assert!(clip.bones[1].translation.is_none());
}

#[test]
fn every_way_of_saving_the_text_reads_the_same() {
    let marked = format!("\u{feff}{ARM}");
    let variants = [
        ARM.replace('\n', "\r\n").into_bytes(),
        ARM.replace('\n', "\r").into_bytes(),
        ARM.replace(' ', "\t").into_bytes(),
        ARM.replace('\n', "  \n\n \t\n").into_bytes(),
        ARM.to_lowercase().into_bytes(),
        ARM.replace("hips\n{", "hips{")
            .replace("Frames: ", "Frames:")
            .replace("Time:", "Time :")
            .into_bytes(),
        ARM.replace("0.25", ".25").replace(" 40 ", " +4E+1\n").into_bytes(),
        ARM.trim_end().into(),
        format!("{ARM}\x1a").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(import(variant).unwrap(), import(ARM).unwrap(), "variant {index}");
    }
}

#[test]
fn names_keep_spaces_colons_and_accents() {
    let text = ARM.replace("hips", "rig:Bip01 Pelvis").replace("arm", "épaule");
    let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [text.as_bytes(), &latin1] {
        assert_eq!(bone_names(&import(bytes).unwrap()), ["rig:Bip01 Pelvis", "épaule"]);
    }
    assert_eq!(bone_names(&import(ARM.replace(" arm", "")).unwrap()), ["hips", "node_1"]);
    assert_eq!(warning_codes(&import(ARM.replace("arm", "hips")).unwrap()), [Code::DuplicateBoneName]);
}

#[test]
fn rotations_apply_in_the_order_of_their_channels() {
    let quarter_turn = |axis, [x, y, z]: [f32; 3]| match axis {
        'X' => [x, -z, y],
        'Y' => [z, y, -x],
        _ => [-y, x, z],
    };
    for order in ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ"] {
        let channels: Vec<String> = order.chars().map(|axis| format!("{axis}rotation")).collect();
        let document = one_frame(&channels.join(" "), "90 90 90").unwrap();
        let [x, y, z] = order.chars().rev().fold([1.0, 2.0, 3.0], |point, axis| quarter_turn(axis, point));
        assert_near(posed(&document, "b", 0.0).translation, [7.0 + x, 9.0 + z, 8.0 + y]);
        assert_eq!(document.clips[0].duration, Ticks::ZERO);
    }
}

#[test]
fn a_position_channel_replaces_the_offset_on_its_axis_on_any_joint() {
    let document = one_frame("Zrotation Zposition Xposition", "0 30 10").unwrap();
    assert_near(posed(&document, "a", 0.0).translation, [10.0, 30.0, 8.0]);
    let moved = ARM.replace("3 Zrotation Xrotation Yrotation", "3 Yposition Xposition Zposition");
    let moved = import(moved.replace("0 0 0\n", "4 5 6\n")).unwrap();
    assert_near(posed(&moved, "arm", 0.0).translation, [5.0, 6.0, 94.0]);
}

#[test]
fn scale_channels_are_read_and_their_shear_is_a_warning() {
    let document = one_frame("Xscale Yscale Zscale", "2 3 4").unwrap();
    assert_eq!(posed(&document, "a", 0.0).scale, Vec3::new(2.0, 4.0, 3.0));
    assert!(document.warnings.is_empty());
    let sheared = import(ARM.replace("Yposition", "Yscale").replace("0 0 0\n", "45 0 0\n")).unwrap();
    assert_eq!(warning_codes(&sheared), [Code::ShearDropped]);
}

#[test]
fn several_roots_and_no_frames_are_ordinary() {
    let text =
        "HIERARCHY\nROOT a { OFFSET 0 0 0 }\nROOT b { OFFSET 0 0 0 }\nMOTION\nFrames: 0\nFrame Time: 0.1";
    let document = import(text).unwrap();
    assert!(document.clips.is_empty() && document.skeleton.bones()[1].parent.is_none());
}

#[test]
fn frames_beyond_the_declared_count_are_a_warning() {
    let document = import(ARM.replace("Frames: 3", "Frames: 2")).unwrap();
    assert_eq!(document.clips[0].duration, Ticks::from_seconds(0.25));
    assert!(document.warnings[0].to_string().starts_with("takes/wave.bvh:21: warning[CorruptFile]"));
}

#[test]
fn the_longest_chain_imports_and_one_more_joint_is_refused() {
    let document = import(chain(limits::BONES, 1)).unwrap();
    assert_near(posed(&document, "j#4095", 0.0).translation, [0.0, 0.0, 4096.0]);
    assert_refused(import(chain(limits::BONES + 1, 1)), Code::LimitExceeded, "joints");
    assert_refused(import(chain(limits::BONES, 1 << 20)), Code::LimitExceeded, "keys in the file");
}

#[test]
fn each_fault_is_refused_on_its_line() {
    let faults = [
        ("HIERARCHY", "HELLO", Code::CorruptFile, "found `HELLO`", 1),
        ("OFFSET 10 0 0", "OFFSET 10 nan 0", Code::CorruptFile, "finite", 8),
        ("CHANNELS 3", "CHANNELS 99999999999", Code::CorruptFile, "number of channels", 9),
        ("3 Zrotation", "3 Wrotation", Code::CorruptFile, "`Wrotation`", 9),
        ("}\nMOTION", "\nMOTION", Code::CorruptFile, "`}`", 16),
        ("Frames: 3", "Frames: -3", Code::CorruptFile, "number of frames", 17),
        ("Frames: 3", "Frames: 4000000000", Code::LimitExceeded, "4000000000", 17),
        ("0.25", "0", Code::CorruptFile, "frame time", 18),
        ("0.25", "0,25", Code::CorruptFile, "decimal point", 18),
        ("0.25", "1e6", Code::LimitExceeded, "lasts", 18),
        (" 20 ", " NaN ", Code::InvalidKey, "frame 2 of 3", 20),
        (" 20 ", " -1.#IND00 ", Code::InvalidKey, "finite", 20),
        (" 20 ", " ", Code::CorruptFile, "has 8 numbers", 20),
        (" 20 ", " 20 20 ", Code::CorruptFile, "has 10 numbers", 20),
        ("Frames: 3", "Frames: 4", Code::CorruptFile, "the file ends", 21),
    ];
    for (good, bad, code, words, line) in faults {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = ARM.replace(good, bad).replace('\n', line_end);
            assert_eq!(assert_refused(import(text), code, words), Some(line), "{bad}");
        }
    }
    assert_refused(import("HIERARCHY\nMOTION"), Code::NoBones, "no joints");
}

#[test]
fn every_truncation_is_refused() {
    for length in 0..ARM.trim_end().len() {
        assert_refused(import(&ARM[..length]), Code::CorruptFile, "");
    }
}
