//! Reads glTF, FBX and BVH files into source documents, in Unreal's space.
//!
//! ```
//! use poseplan_import::{Format, ImportOptions, import_bytes};
//!
//! let text = "HIERARCHY
//! ROOT hips { OFFSET 0 90 0 CHANNELS 1 Zposition }
//! MOTION
//! Frames: 2
//! Frame Time: 0.5
//! 0
//! 70";
//! let walk = import_bytes(Format::Bvh, "walk.bvh", text.as_bytes(), &ImportOptions::default())?;
//! let clip = &walk.clips[0];
//! let last_pose = clip.component_pose(&walk.skeleton, clip.duration);
//! assert_eq!(last_pose[0].translation.to_array(), [0.0, 70.0, 90.0]);
//! # Ok::<(), poseplan_compiler::Problem>(())
//! ```

mod assets;
pub mod baked;
mod basis;
mod budget;
mod bvh;
mod fbx;
mod files;
mod gltf;
mod hierarchy;
mod mesh;
mod names;
mod opened;
mod placement;
mod problems;
mod shear;
mod text;
mod without_assets;

pub use assets::AssetName;
pub use files::{Files, Folder, read_text};
pub use mesh::{SkinnedMesh, import_meshes};
pub use opened::OpenedPlan;
pub use without_assets::{
    compile_file, compile_file_for, cook_file, load_plan, load_scenario, load_scenario_for, verify_file,
};

use poseplan_compiler::{Code, Problem, SourceDocument};
use std::path::Path;
use std::{fs, io};

/// A kind of animation file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2, as text or as GLB.
    Gltf,
    /// FBX, as text or binary.
    Fbx,
    /// Biovision's motion capture format.
    Bvh,
    /// A saved source document: `.clip.json`.
    Document,
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gltf" | "glb" => Some(Self::Gltf),
            "fbx" => Some(Self::Fbx),
            "bvh" => Some(Self::Bvh),
            "json" => Path::new(path.file_stem()?)
                .extension()?
                .eq_ignore_ascii_case("clip")
                .then_some(Self::Document),
            _ => None,
        }
    }
}

/// Choices that a file leaves open.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Keys a second at which FBX is baked, where that is higher than the file's own frame rate.
    pub fbx_bake_rate: Option<f64>,
}

/// Reads a file in the format that its extension names.
pub fn import_file(path: &Path) -> Result<SourceDocument, Problem> {
    import_file_with(path, &ImportOptions::default())
}

/// As [`import_file`], with options.
pub fn import_file_with(path: &Path, options: &ImportOptions) -> Result<SourceDocument, Problem> {
    let name = path.display().to_string();
    let refusal = |code, message: String| Problem::error(code, message).in_file(&name, None);
    let format = Format::of_path(path).ok_or_else(|| {
        refusal(
            Code::UnknownFileType,
            "the name does not end in .gltf, .glb, .fbx, .bvh or .clip.json".into(),
        )
    })?;
    let bytes = files::read(path)?;
    import(format, &name, &bytes, path.parent(), options)
}

/// Whether reading `source` reads the existing file `other`: it is that file, or one of its glTF buffers.
pub fn reads_file(source: &Path, other: &Path) -> bool {
    let (Ok(source), Ok(other)) = (source.canonicalize(), other.canonicalize()) else { return false };
    let is_buffer =
        |folder| read_file(&source).is_ok_and(|bytes| gltf::buffer_files(&bytes, folder).contains(&other));
    source == other
        || (Format::of_path(&source) == Some(Format::Gltf) && source.parent().is_some_and(is_buffer))
}

/// Reads a file's contents. `name` is the file in problems, and its stem names a BVH clip.
///
/// It never touches the disk, so a glTF with an external buffer is refused as `MissingBuffer`.
pub fn import_bytes(
    format: Format,
    name: &str,
    bytes: &[u8],
    options: &ImportOptions,
) -> Result<SourceDocument, Problem> {
    import(format, name, bytes, None, options)
}

fn import(
    format: Format,
    name: &str,
    bytes: &[u8],
    folder: Option<&Path>,
    options: &ImportOptions,
) -> Result<SourceDocument, Problem> {
    let place = |problem: Problem| {
        let line = problem.place.as_ref().and_then(|place| place.line);
        problem.in_file(name, line)
    };
    let imported = refuse_stand_ins(bytes).and_then(|()| match format {
        Format::Gltf => gltf::import(bytes, folder),
        Format::Document => SourceDocument::from_text(name, &text::decode(bytes)),
        Format::Fbx => fbx::import(bytes, options),
        Format::Bvh => bvh::import(bytes, &Path::new(name).file_stem().unwrap_or_default().to_string_lossy()),
    });
    let mut document = imported.map_err(place)?;
    document.warnings.extend(names::duplicate_bone_warnings(&document.skeleton));
    document.warnings = document.warnings.into_iter().map(place).collect();
    Ok(document)
}

/// Names the two things that a failed copy or checkout leaves in place of a file.
fn refuse_stand_ins(bytes: &[u8]) -> Result<(), Problem> {
    if bytes.is_empty() {
        return Err(problems::corrupt("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(problems::corrupt("the file is a Git LFS pointer; `git lfs pull` fetches its contents"));
    }
    Ok(())
}

/// Reads a regular file. A device or a pipe might never end.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path)
}
