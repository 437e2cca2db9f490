//! Parses a file, and reads its axes and unit.

use crate::basis::Basis;
use crate::problems::corrupt;
use poseplan::glam::DVec3;
use poseplan_compiler::{Code, Origin, Problem};
use ufbx::{AllocatorOpts, CoordinateAxis, ErrorType, FileFormat, LoadOpts, Scene, SceneRoot};

pub fn scene(bytes: &[u8]) -> Result<SceneRoot, Problem> {
    // Far above what real files take, but it stops a few bytes from claiming gigabytes.
    let memory_limit = bytes.len().saturating_mul(256).saturating_add(256 << 20);
    let options = LoadOpts {
        file_format: FileFormat::Fbx,
        ignore_geometry: true,
        ignore_embedded: true,
        temp_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        result_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| {
        let cause = format!("{} {}", error.description, error.info()).trim().to_owned();
        let code = match error.type_ {
            ErrorType::OutOfMemory | ErrorType::MemoryLimit | ErrorType::AllocationLimit => {
                Code::LimitExceeded
            }
            ErrorType::UnsupportedVersion => Code::UnsupportedFeature,
            _ if cause.contains("Cyclic") => Code::HierarchyCycle,
            _ => Code::CorruptFile,
        };
        Problem::error(code, format!("the file cannot be read as FBX: {cause}"))
    })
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
