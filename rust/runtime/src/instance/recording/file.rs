//! A recording's file: a mark, a format number, a header and frames in postcard, and a hash of all those.

use super::frame::Frame;
use super::{Recording, RecordingError};
use crate::Ticks;
use crate::artifact::to_postcard;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"PPRECORD";
const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub plan_name: String,
    pub plan: [u8; 16],
    /// The digest of a new character, which tells whether the frames' digests can be compared.
    pub first_state: [u8; 4],
    pub artifact: Option<Vec<u8>>,
}

pub(super) fn write(header: &Header, frames: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &FORMAT.to_le_bytes(), &to_postcard(header)].concat();
    frames.iter().for_each(|frames| bytes.extend_from_slice(frames));
    let hash = blake3::hash(&bytes);
    bytes.extend(hash.as_bytes());
    bytes
}

impl Recording {
    /// Whether `bytes` begin as a recording does.
    pub fn is_recording(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// From [`super::Recorder::to_bytes`]. The bytes may come from anywhere.
    pub fn read(bytes: &[u8]) -> Result<Self, RecordingError> {
        let corrupt = |cause: &str| RecordingError::Corrupt(cause.to_owned());
        if !Self::is_recording(bytes) {
            return Err(corrupt("this is not a PosePlan recording"));
        }
        let (format, body) = (bytes.split_last_chunk::<{ blake3::OUT_LEN }>())
            .filter(|(content, hash)| blake3::hash(content) == **hash)
            .and_then(|(content, _)| content.strip_prefix(MAGIC)?.split_first_chunk())
            .ok_or_else(|| corrupt("the recording is cut short or damaged: its hash is wrong"))?;
        match u32::from_le_bytes(*format) {
            0 => return Err(corrupt("the recording has no format number")),
            format if format > FORMAT => return Err(RecordingError::TooNew(format)),
            _ => {}
        }
        let malformed = |cause| corrupt(&format!("the recording is malformed: {cause}"));
        let (header, mut rest) = postcard::take_from_bytes(body).map_err(malformed)?;
        let mut recording = Self { header, frames: Vec::new(), times: Vec::new() };
        while !rest.is_empty() {
            let frame: Frame;
            (frame, rest) = postcard::take_from_bytes(rest).map_err(malformed)?;
            recording.times.push(recording.times.last().copied().unwrap_or(Ticks::ZERO) + frame.step);
            recording.frames.push(frame);
        }
        Ok(recording)
    }
}
