//! Playing a clip on a skeleton that it was not made for, by a profile that a person has reviewed.
//!
//! [`draft`] writes a profile, [`Profile::read`] checks it, and [`Profile::apply`] makes the new clip.

mod align;
mod bake;
mod body;
mod collar;
mod contacts;
mod draft;
mod leg;
mod math;
mod plant;
mod profile;
mod quality;
mod record;
mod review;
mod stance;
mod timeline;
mod transfer;

pub(crate) use draft::Name;
pub use draft::draft;
pub(crate) use draft::{anatomy::Anatomy, names::words};
pub use profile::Profile;
pub use quality::Quality;
pub(crate) use record::quoted;
#[doc(hidden)]
pub use review::{Figure, Review};

use crate::{Code, Problem, Refusal, SourceClip, SourceDocument};
use contacts::Footfalls;
use timeline::Timeline;
use transfer::Transfer;

/// A clip on its new skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Retargeted {
    /// On the target's skeleton, with the source's name, length, curves, events and markers.
    pub clip: SourceClip,
    /// How well it follows the source. It is within the profile's thresholds.
    pub quality: Quality,
    /// What is doubtful about it.
    pub warnings: Vec<Problem>,
}

impl Profile {
    /// Moves `clip`, which is on `source`'s skeleton, onto `target`'s.
    ///
    /// Skeletons other than those that the profile records are refused as `RetargetProfileMismatch`, and a result
    /// that misses a threshold as `RetargetQualityMissed`.
    pub fn apply(
        &self,
        source: &SourceDocument,
        clip: &SourceClip,
        target: &SourceDocument,
    ) -> Result<Retargeted, Refusal> {
        let result = self.attempt(&Transfer::new(self, source, clip, target)?)?;
        let misses = self.misses(&result);
        if misses.is_empty() { Ok(result) } else { Err(Refusal(misses)) }
    }

    /// The result, whatever its quality.
    fn attempt(&self, transfer: &Transfer<'_>) -> Result<Retargeted, Problem> {
        let timeline = Timeline::new(transfer)?;
        let footfalls = Footfalls::find(transfer, &timeline);
        let planting = self.feet.plant.then(|| plant::plan(transfer, &timeline, &footfalls));
        let clip = bake::bake(transfer, &timeline, planting.as_ref())?;
        let quality = Quality::measure(transfer, &timeline, &footfalls, &clip);
        let mut warnings = transfer.warnings.clone();
        if self.feet.plant && quality.contacts == 0 {
            let message =
                format!("no foot rests on the ground in `{}`, so none was planted or measured", clip.name);
            warnings.push(self.place(Problem::warning(Code::RetargetNoContacts, message)));
        }
        Ok(Retargeted { clip, quality, warnings })
    }
}
