//! Parses a file, and reads its axes and unit.

use crate::basis::Basis;
use crate::problems::corrupt;
use poseplan::glam::DVec3;
use poseplan_compiler::{Code, Origin, Problem};
use ufbx::{AllocatorOpts, CoordinateAxis, ErrorType, FileFormat, LoadOpts, Scene, SceneRoot};

#[derive(PartialEq)]
pub enum Geometry {
    Skipped,
    Read,
}

pub fn scene(bytes: &[u8], geometry: Geometry) -> Result<SceneRoot, Problem> {
    // Far above what real files take, but it stops a few bytes from claiming gigabytes.
    let memory_limit = bytes.len().saturating_mul(256).saturating_add(256 << 20);
    let options = LoadOpts {
        file_format: FileFormat::Fbx,
        ignore_geometry: geometry == Geometry::Skipped,
        ignore_embedded: true,
        temp_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        result_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| refusal(&error, memory_limit))?;
    if scene.metadata.ascii && is_cut_short(bytes) {
        return Err(corrupt("the file is cut short: a block is left open, or it has no `Connections`"));
    }
    Ok(scene)
}

fn refusal(error: &ufbx::Error, memory_limit: usize) -> Problem {
    let reported = format!("{} {}", error.description, error.info()).trim().to_owned();
    let (code, cause) = match error.type_ {
        ErrorType::OutOfMemory | ErrorType::MemoryLimit | ErrorType::AllocationLimit => (
            Code::LimitExceeded,
            format!("it asks for over {} MB, so a count in it may be damaged", memory_limit >> 20),
        ),
        ErrorType::UnsupportedVersion => (Code::UnsupportedFeature, reported),
        _ if reported.contains("Cyclic") => (Code::HierarchyCycle, "a node is its own ancestor".into()),
        ErrorType::Unknown => (Code::CorruptFile, "its structure is damaged".into()),
        _ => (Code::CorruptFile, reported),
    };
    Problem::error(code, format!("the file cannot be read as FBX: {cause}"))
}

/// ufbx accepts most text files that end early, and would give loose bones with no animation.
fn is_cut_short(text: &[u8]) -> bool {
    let (mut depth, mut has_connections) = (0usize, false);
    let mut skip_until = None;
    for (at, &byte) in text.iter().enumerate() {
        match (skip_until, byte) {
            (Some(end), _) => skip_until = skip_until.filter(|_| byte != end),
            (None, b'"') => skip_until = Some(b'"'),
            (None, b';') => skip_until = Some(b'\n'),
            (None, b'{') => {
                has_connections |= depth == 0 && text[..at].trim_ascii_end().ends_with(b"Connections:");
                depth += 1;
            }
            (None, b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth > 0 || !has_connections
}

pub fn conventions(scene: &Scene) -> Result<(Basis, Origin), Problem> {
    let axes = scene.settings.axes;
    // A file that does not say is right-handed with Y up.
    let (right, _) = direction(axes.right).unwrap_or((DVec3::X, "+X"));
    let (up, up_name) = direction(axes.up).unwrap_or((DVec3::Y, "+Y"));
    let (front, _) = direction(axes.front).unwrap_or((DVec3::Z, "+Z"));
    if right.cross(up).dot(front) == 0.0 {
        return Err(corrupt("the file's right, up and front axes are not three different axes"));
    }
    let centimetres_per_unit = scene.settings.unit_meters * 100.0;
    if !(centimetres_per_unit.is_finite() && centimetres_per_unit > 0.0) {
        return Err(corrupt(format!("the file's unit is {centimetres_per_unit} cm, and must be above 0")));
    }
    let format = format!("FBX {}", scene.metadata.version);
    let origin = Origin { format, centimetres_per_unit, up_axis: up_name.into() };
    Ok((Basis::new(right, front, up, centimetres_per_unit), origin))
}

fn direction(axis: CoordinateAxis) -> Option<(DVec3, &'static str)> {
    match axis {
        CoordinateAxis::PositiveX => Some((DVec3::X, "+X")),
        CoordinateAxis::NegativeX => Some((DVec3::NEG_X, "-X")),
        CoordinateAxis::PositiveY => Some((DVec3::Y, "+Y")),
        CoordinateAxis::NegativeY => Some((DVec3::NEG_Y, "-Y")),
        CoordinateAxis::PositiveZ => Some((DVec3::Z, "+Z")),
        CoordinateAxis::NegativeZ => Some((DVec3::NEG_Z, "-Z")),
        CoordinateAxis::Unknown => None,
    }
}
