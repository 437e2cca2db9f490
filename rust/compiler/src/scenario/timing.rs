//! A scenario's frames, given by number or in seconds.

use crate::text::{Node, Table};
use crate::{Code, Problem};

pub(super) const MOST_FRAMES: usize = 100_000_000;
/// In frames. A time that is a frame's but for rounding is that frame's.
const SLACK: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub fps: f64,
    /// `None` was refused.
    pub frames: Option<usize>,
}

impl Timing {
    pub fn read(scenario: &Table<'_>) -> Self {
        let fps = scenario.read("fps", |fps| fps.number_in(0.01..=100_000.0)).unwrap_or(60.0);
        let frames = scenario.one_of(&["frames", "seconds"]).and_then(|node| match node.key {
            "frames" => node.count(0..=MOST_FRAMES),
            _ => in_frames(node, fps).map(|last| (last + SLACK) as usize + 1),
        });
        Self { fps, frames }
    }

    /// An `at` entry's `frame`, or the first frame at or after its `time`.
    pub fn frame_of(self, entry: &Table<'_>) -> Option<usize> {
        let node = entry.one_of(&["frame", "time"])?;
        let frame = self.frame_at(node)?;
        if let Some(frames) = self.frames.filter(|&frames| frame >= frames) {
            let cause = format!("frame {frame} never comes: the scenario's {frames} frames count from 0");
            node.report(Problem::warning(Code::InvalidValue, cause));
        }
        Some(frame)
    }

    /// The frame that a value names: by its number under `frame` or `frames`, and otherwise by its time.
    pub fn frame_at(self, node: Node<'_>) -> Option<usize> {
        match node.key {
            "frame" | "frames" => node.count(0..=MOST_FRAMES),
            _ => Some((in_frames(node, self.fps)? - SLACK).ceil() as usize),
        }
    }

    /// The last frame at or before a time.
    pub fn frame_until(self, seconds: Node<'_>) -> Option<usize> {
        Some((in_frames(seconds, self.fps)? + SLACK) as usize)
    }
}

fn in_frames(seconds: Node<'_>, fps: f64) -> Option<f64> {
    let frames = seconds.number_in(0.0..=poseplan::limits::CLIP_SECONDS)? * fps;
    if frames >= MOST_FRAMES as f64 {
        return seconds
            .refuse(Code::LimitExceeded, format!("at {fps} fps, that is over {MOST_FRAMES} frames"));
    }
    Some(frames)
}
