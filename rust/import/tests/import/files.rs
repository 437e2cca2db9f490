//! Paths, extensions and the files beside a glTF.

use crate::bvh::ARM;
use crate::gltf_builder::Gltf;
use crate::support::*;
use poseplan_compiler::Code;
use poseplan_import::import_file;
use std::fs;
use tempfile::{TempDir, tempdir};

fn import_saved(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> Imported {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    import_file(&path)
}

#[test]
fn extensions_work_in_any_case() {
    let folder = tempdir().unwrap();
    assert_eq!(import_saved(&folder, "Big Wave.v2.BVH", ARM).unwrap().clips[0].name, "Big Wave.v2");
    assert_eq!(import_saved(&folder, "a.GLB", Gltf::slide().glb()), Gltf::slide().import());
}

#[test]
fn what_is_not_an_animation_file_is_named() {
    let folder = tempdir().unwrap();
    assert_refused(import_saved(&folder, "a.dae", ARM), Code::UnknownFileType, ".bvh");
    assert_refused(import_file(&folder.path().join("absent.fbx")), Code::FileUnreadable, "cannot be read");
    fs::create_dir(folder.path().join("folder.fbx")).unwrap();
    assert_refused(import_file(&folder.path().join("folder.fbx")), Code::FileUnreadable, "regular file");
    for name in ["a.fbx", "a.glb", "a.bvh"] {
        assert_refused(import_saved(&folder, name, ""), Code::CorruptFile, "empty");
        assert_refused(import_saved(&folder, name, "<html>Not found</html>"), Code::CorruptFile, "");
        let pointer = "version https://git-lfs.github.com/spec/v1\nsize 12\n";
        assert_refused(import_saved(&folder, name, pointer), Code::CorruptFile, "git lfs pull");
    }
}

#[test]
fn buffers_are_found_however_their_path_is_spelt() {
    let (folder, file) = (tempdir().unwrap(), Gltf::slide());
    fs::create_dir(folder.path().join("my data")).unwrap();
    for name in ["my data/é.bin", "100%25.bin"] {
        fs::write(folder.path().join(name), &file.binary).unwrap();
    }
    for uri in ["my%20data/%C3%A9.bin", "my data\\é.bin", "./my data%5Cé.bin", "100%25.bin", "100%2525.bin"]
    {
        assert_eq!(import_saved(&folder, "a.gltf", file.text_with_uri(uri)), file.import(), "{uri}");
    }
}

#[test]
fn a_missing_or_short_buffer_is_named() {
    let (folder, file) = (tempdir().unwrap(), Gltf::slide());
    let import = |uri: &str| import_saved(&folder, "a.gltf", file.text_with_uri(uri));
    assert_refused(import("walk.bin"), Code::MissingBuffer, "`walk.bin` cannot be read");
    assert_refused(import("."), Code::MissingBuffer, "regular file");
    let buffer = folder.path().join("walk.bin");
    fs::write(&buffer, &file.binary[..10]).unwrap();
    assert_refused(import("walk.bin"), Code::CorruptFile, "`walk.bin` has 10 bytes");
    for uri in [buffer.to_str().unwrap(), "C:\\export\\walk.bin", "file:///walk.bin"] {
        assert_refused(import(uri), Code::MissingBuffer, "relative");
    }
}
