//! The `MOTION` section.

use super::cursor::Cursor;
use super::joints::{Column, Joint, Part};
use crate::baked::bone_channels;
use crate::basis::Basis;
use crate::budget::{KeyBudget, check_seconds};
use crate::placement::Placement;
use crate::problems::{corrupt, on_line, within};
use poseplan::glam::{DQuat, DVec3};
use poseplan::keys::BoneChannels;
use poseplan::{Ticks, Transform};
use poseplan_compiler::{Code, Problem, SourceClip};

pub struct Motion {
    times: Vec<Ticks>,
    /// Frame after frame.
    numbers: Vec<f64>,
}

pub fn parse(cursor: &mut Cursor, joints: &[Joint], warnings: &mut Vec<Problem>) -> Result<Motion, Problem> {
    cursor.expect("Frames")?;
    cursor.accept(":");
    let frames = cursor.parse("a number of frames", |word| word.parse::<u64>().ok())?;
    let channels_of = |part| joints.iter().filter(|joint| joint.has(part)).count();
    let channels = [Part::Position, Part::Rotation, Part::Scale].map(channels_of).iter().sum();
    let frames = KeyBudget::default().spend(frames, channels).map_err(|problem| cursor.place(problem))?;

    cursor.expect("Frame")?;
    cursor.expect("Time")?;
    cursor.accept(":");
    let frame_seconds = cursor.number(Code::CorruptFile)?;
    if frames > 1 && Ticks::from_seconds(frame_seconds) <= Ticks::ZERO {
        return Err(
            cursor.place(corrupt(format!("the frame time is {frame_seconds:?}, and must be above 0")))
        );
    }
    check_seconds(frames.saturating_sub(1) as f64 * frame_seconds)
        .map_err(|problem| cursor.place(problem))?;

    let width = joints.iter().map(|joint| joint.columns.len()).sum();
    let mut numbers = Vec::new();
    for frame in 1..=frames {
        read_frame(cursor, width, &mut numbers)
            .map_err(|problem| within(format_args!("frame {frame} of {frames}"), problem))?;
    }
    if cursor.word().is_some() {
        let message =
            format!("the file goes on after the {frames} frames it declares, and the rest is ignored");
        warnings.push(cursor.place(Problem::warning(Code::CorruptFile, message)));
    }
    let times = (0..frames).map(|frame| Ticks::from_seconds(frame as f64 * frame_seconds)).collect();
    Ok(Motion { times, numbers })
}

/// A frame may be wrapped over several lines, but must end with one, or a lost number would shift the rest.
fn read_frame(cursor: &mut Cursor, width: usize, numbers: &mut Vec<f64>) -> Result<(), Problem> {
    let mut start = None;
    for _ in 0..width {
        let before = cursor.clone();
        numbers.push(cursor.number(Code::InvalidKey)?);
        start.get_or_insert((before, cursor.line()));
    }
    let Some((mut start, line)) = start.filter(|_| !cursor.is_at_line_end()) else { return Ok(()) };
    let found = std::iter::from_fn(|| start.word().filter(|_| start.line() == line)).count();
    Err(on_line(corrupt(format!("the line has {found} numbers, but the joints have {width} channels")), line))
}

impl Motion {
    /// The clip, unless there are no frames.
    pub fn into_clip(
        self,
        name: &str,
        joints: &[Joint],
        basis: &Basis,
    ) -> Result<Option<SourceClip>, Problem> {
        let Some(&duration) = self.times.last() else { return Ok(None) };
        let width = self.numbers.len() / self.times.len();
        let mut first_column = 0;
        let mut bones = Vec::with_capacity(joints.len());
        for joint in joints {
            if joint.columns.is_empty() {
                bones.push(BoneChannels::default());
                continue;
            }
            let local = |row: &[f64]| basis.placement(local(joint, &row[first_column..])).to_transform();
            let samples: Vec<Transform> = self.numbers.chunks_exact(width).map(local).collect();
            let keys = bone_channels(&self.times, &samples, None)?;
            bones.push(BoneChannels {
                translation: keys.translation.filter(|_| joint.has(Part::Position)),
                rotation: keys.rotation.filter(|_| joint.has(Part::Rotation)),
                scale: keys.scale.filter(|_| joint.has(Part::Scale)),
            });
            first_column += joint.columns.len();
        }
        Ok(Some(SourceClip::new(name, duration, bones, Vec::new())))
    }
}

/// A position replaces the offset on its axis. Each rotation is about the axes that those before it left.
fn local(joint: &Joint, numbers: &[f64]) -> Placement {
    let mut local = Placement { translation: joint.offset, ..Placement::IDENTITY };
    for (&Column { part, axis }, &number) in joint.columns.iter().zip(numbers) {
        match part {
            Part::Position => local.translation[axis] = number,
            Part::Rotation => {
                local.rotation *= DQuat::from_axis_angle(DVec3::AXES[axis], number.to_radians())
            }
            Part::Scale => local.scale[axis] = number,
        }
    }
    local
}
