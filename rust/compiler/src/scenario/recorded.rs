//! A recording as a scenario, so that whatever plays the one plays the other.

use super::Scenario;
use crate::{Code, Problem};
use poseplan::Plan;
use poseplan::recording::{Recording, RecordingError};
use std::sync::Arc;

impl Scenario {
    /// Proves that a recording plays on `plan`. `file` is its name in problems.
    pub fn of_recording(file: &str, recording: Recording, plan: Arc<Plan>) -> Result<Self, Problem> {
        let fidelity = recording.check(&plan).map_err(|error| Problem::from(error).in_file(file, None))?;
        let frames = recording.frames();
        let parted = fidelity
            .parts_at
            .map(|frame| format!("from frame {frame} on, the state is not the recorded one"));
        let incomplete = Some(fidelity.incomplete_frames).filter(|&count| count > 0).map(|count| {
            format!("{count} of its {frames} frames had a late clip or a pose from the engine, and play without it")
        });
        let warning = |cause| Problem::warning(Code::ReplayInexact, cause).in_file(file, None);
        Ok(Self {
            plan,
            fps: f64::NAN,
            frames,
            cues: Vec::new(),
            mover: None,
            path: None,
            expectations: Vec::new(),
            recording: Some(recording),
            assets: Default::default(),
            warnings: parted.into_iter().chain(incomplete).map(warning).collect(),
        })
    }
}

impl From<RecordingError> for Problem {
    fn from(error: RecordingError) -> Self {
        let code = match error {
            RecordingError::TooNew(_) => Code::UnsupportedFormat,
            RecordingError::OtherPlan(_) => Code::RecordedPlanNeeded,
            _ => Code::CorruptRecording,
        };
        Self::error(code, error.to_string())
    }
}
