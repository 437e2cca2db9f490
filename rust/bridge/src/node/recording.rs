//! Recording a node's character. While none is being made, a frame pays one test for it.

use super::driver::Driver;
use super::ffi::MontageClip;
use super::playback::Playback;
use super::worker::Node;
use crate::contain::attempt;
use crate::ffi::Status;
use poseplan::Step;
use poseplan::host::SlotClip;
use poseplan::recording::Recorder;

/// It outlives the node's playback, so that a reload or a panic ends a recording and does not lose it.
#[derive(Default)]
pub(super) struct Tape(Option<Box<Recorder>>);

impl Tape {
    #[inline]
    pub fn follow(&mut self, driver: &Driver, lod: u8) {
        if let Some(recorder) = &mut self.0 {
            (recorder.lod, recorder.placement) = (lod, Some(driver.aims.component));
        }
    }

    /// Before each update.
    #[inline]
    pub fn record(&mut self, playback: &Playback, step: Step, montages: &[MontageClip]) {
        if let Some(recorder) = &mut self.0 {
            let slots: Vec<SlotClip> = montages.iter().map(SlotClip::from).collect();
            recorder.record(&playback.character, &playback.snapshot, step, &slots);
        }
    }
}

impl Node {
    pub fn start_recording(&mut self, plan_name: &[u8], artifact: &[u8]) -> Status {
        attempt(|| {
            let (name, artifact) =
                (String::from_utf8_lossy(plan_name), Some(artifact).filter(|it| !it.is_empty()));
            let recorder = Recorder::new(self.character()?.plan(), &name, artifact);
            self.tape.0.get_or_insert(recorder.into());
            Ok(())
        })
    }

    pub fn stop_recording(&mut self, bytes: &mut Vec<u8>) -> Status {
        bytes.clear();
        attempt(|| {
            *bytes = self.tape.0.take().ok_or(Status::NotKept)?.to_bytes();
            Ok(())
        })
    }
}
