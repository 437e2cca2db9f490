//! How a node divides its pose among its children.

use crate::MaskId;
use crate::portable::max;

/// How the weights of a node's children become their shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// As layers do: by priority, and in proportion where more is claimed than is left.
    #[default]
    Budget,
    /// Each takes its weight of what those before it left, so a fade can be interrupted without a snap.
    Over,
}

/// A child's weight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Share {
    /// The same on every bone.
    Weight(f32),
    /// On its way from 0 to 1.
    Fade {
        /// From 0 to 1.
        progress: f32,
        /// The shape of the way.
        easing: Easing,
        /// A bone with weight `w` in this mask takes only `1 − w` of the time.
        profile: Option<MaskId>,
    },
    /// This on curves, and 1 on every bone.
    OfCurves(f32),
}

impl Share {
    /// On a bone whose weight in the profile is `haste`.
    pub fn at(self, haste: f32) -> f32 {
        match self {
            Self::Weight(weight) => max(0.0, weight),
            Self::OfCurves(_) => 1.0,
            Self::Fade { progress, .. } if progress >= 1.0 - haste => 1.0,
            Self::Fade { progress, easing, .. } => easing.at(max(0.0, progress) / (1.0 - haste)),
        }
    }

    /// No profile hurries a curve.
    pub(crate) fn on_curves(self) -> f32 {
        if let Self::OfCurves(weight) = self { max(0.0, weight) } else { self.at(0.0) }
    }
}

/// The shape of a fade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// `x`
    #[default]
    Linear,
    /// `x² (3 − 2x)`
    Smooth,
    /// `x²`
    In,
    /// `1 − (1 − x)²`
    Out,
    /// `(1 − cos πx) / 2`
    Sine,
}

impl Easing {
    /// Each one, with its name in plan text.
    pub const NAMED: &[(&str, Self)] = &[
        ("linear", Self::Linear),
        ("smooth", Self::Smooth),
        ("in", Self::In),
        ("out", Self::Out),
        ("sine", Self::Sine),
    ];

    /// The weight at `x`, from 0 to 1.
    pub fn at(self, x: f32) -> f32 {
        match self {
            Self::Linear => x,
            Self::Smooth => x * x * (3.0 - 2.0 * x),
            Self::In => x * x,
            Self::Out => x * (2.0 - x),
            Self::Sine => (1.0 - libm::cosf(std::f32::consts::PI * x)) / 2.0,
        }
    }
}
