//! How much posing a character gets at each distance.

use super::{Crowd, CrowdError};

const MOST_TIERS: usize = 16;

/// One band of distance. By default it takes everyone, and poses them whole in every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tier {
    /// How far it reaches, in centimetres.
    pub distance: f32,
    /// How many it takes. The nearest get the places, and the others fall to later tiers.
    pub most: usize,
    /// The plan's LOD. Bones that it drops are written at rest under their parents.
    pub lod: u8,
    /// A character is posed once in this many frames, from 1. Characters take turns by slot.
    pub interval: u8,
    /// Whether the frames between move toward the latest pose, which is then shown `interval − 1` frames late.
    /// Otherwise they hold it.
    pub interpolates: bool,
    /// Above 0, characters show one pose if their clip times fall in the same spans of this many seconds, and their
    /// weights in the same eighths.
    pub share_within: f32,
}

impl Default for Tier {
    fn default() -> Self {
        Self {
            distance: f32::INFINITY,
            most: usize::MAX,
            lod: 0,
            interval: 1,
            interpolates: false,
            share_within: 0.0,
        }
    }
}

impl Tier {
    pub(super) fn glides(&self) -> bool {
        self.interpolates && self.interval > 1
    }

    fn fault(&self, nearer: Option<&Self>) -> Option<&'static str> {
        if self.distance.is_nan() || self.distance < nearer.map_or(0.0, |nearer| nearer.distance) {
            Some("its distance must be a number, and not below 0 or the distance of the tier before")
        } else if self.interval == 0 {
            Some("its interval must be at least 1")
        } else if self.share_within != 0.0 && !(0.001..=1000.0).contains(&self.share_within) {
            Some("it must share within 0 seconds, or from 0.001 to 1000")
        } else if self.interpolates && self.share_within > 0.0 {
            Some("it cannot both interpolate and share poses")
        } else {
            None
        }
    }
}

/// A crowd's tiers, nearest first. A character that none takes is posed once, and then only updated.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiers {
    pub(super) list: Vec<Tier>,
    pub(super) hysteresis: f32,
}

impl Default for Tiers {
    fn default() -> Self {
        Self { list: vec![Tier::default()], hysteresis: 0.0 }
    }
}

impl Tiers {
    /// From 1 to 16 tiers. With a `hysteresis` of 0.1, a character keeps its tier until it is a tenth past the tier's
    /// distance, or a tenth farther than a rival for its place.
    pub fn new(tiers: &[Tier], hysteresis: f32) -> Result<Self, CrowdError> {
        if !(1..=MOST_TIERS).contains(&tiers.len()) {
            return Err(CrowdError::InvalidValue("a crowd has from 1 to 16 tiers"));
        } else if !(0.0..=1.0).contains(&hysteresis) {
            return Err(CrowdError::InvalidValue("hysteresis must be from 0 to 1"));
        }
        for (index, tier) in tiers.iter().enumerate() {
            if let Some(fault) = tier.fault(tiers[..index].last()) {
                return Err(CrowdError::InvalidTier { tier: index, fault });
            }
        }
        Ok(Self { list: tiers.to_vec(), hysteresis })
    }
}

impl Crowd {
    /// Replaces its tiers, from the next frame.
    pub fn set_tiers(&mut self, tiers: Tiers) -> Result<(), CrowdError> {
        self.check_idle()?;
        self.tiers = tiers;
        for page in &mut self.pages {
            page.keys.fill(None);
            page.glides.iter_mut().flatten().for_each(|glide| glide.forget());
        }
        self.reserve();
        Ok(())
    }
}
