//! Montages: actions that the game plays in a plan's slots. See `docs/montages.md`.
//!
//! A [`Montage`] is shared and read-only. Each playing of one is plain bytes in the character's state, so it is saved,
//! restored and replayed with the rest. [`crate::Controls::play_montage`] starts one, and its results come back among
//! the character's [`crate::Event`]s.

mod advance;
mod events;
mod notifies;
mod order;
mod playback;
mod read;
mod reel;
mod repertoire;
mod replica;
mod sheet;
mod stage;
mod travel;
mod warp;

pub use order::{Blend, PlayMontage, PlaybackId, Which};
pub use playback::{MontagePhase, MontageStatus};
pub use replica::{InvalidReplica, MontageReplica};
pub use sheet::{Montage, Section};

pub(crate) use events::Notices;
pub(crate) use order::{Change, Order, Start};
pub(crate) use read::{read, sources};
pub(crate) use repertoire::Repertoire;
pub(crate) use stage::{NO_PLACE, Part, Runs, Seat, Shown, Stage, StageView};
pub(crate) use travel::Mover;
