//! Holds a file to [`poseplan::limits`] before memory or time is spent on it.

use poseplan::limits;
use poseplan_compiler::{Code, Problem};

/// Refuses more than `limit` of `what`.
pub fn check_count(count: u64, limit: usize, what: &str) -> Result<usize, Problem> {
    usize::try_from(count).ok().filter(|&count| count <= limit).ok_or_else(|| {
        Problem::error(Code::LimitExceeded, format!("there are {count} {what}, and the limit is {limit}"))
    })
}

/// Refuses a clip that is too long.
pub fn check_seconds(seconds: f64) -> Result<(), Problem> {
    if seconds <= limits::CLIP_SECONDS {
        return Ok(());
    }
    let message = format!("the clip lasts {seconds:.4e} s, and the limit is {} s", limits::CLIP_SECONDS);
    Err(Problem::error(Code::LimitExceeded, message))
}

/// Counts a whole file's keys. A small file can ask for many, by sharing data or by a long take.
#[derive(Default)]
pub struct KeyBudget {
    spent: u64,
}

impl KeyBudget {
    /// A budget that has paid for each clip's table of bones.
    pub fn for_clips(clips: usize, bones: usize) -> Result<Self, Problem> {
        /// A bone's entry in a clip takes the room of this many keys, even when it is empty.
        const KEYS_PER_ENTRY: usize = 8;
        check_count(clips as u64, limits::CLIPS, "clips")?;
        let entries = clips as u64 * bones as u64;
        check_count(entries, limits::KEYS / KEYS_PER_ENTRY, "pairs of a clip and a bone")?;
        Ok(Self::default())
    }

    /// Pays for `channels` channels of `keys` keys each, and returns `keys`.
    pub fn spend(&mut self, keys: u64, channels: usize) -> Result<usize, Problem> {
        let checked = check_count(keys, limits::KEYS_PER_CHANNEL, "keys on one channel")?;
        self.spent = self.spent.saturating_add(keys.saturating_mul(channels as u64));
        check_count(self.spent, limits::KEYS, "or more keys in the file")?;
        Ok(checked)
    }
}
