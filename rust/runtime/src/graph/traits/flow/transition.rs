//! How one source gives way to another.

use crate::graph::{Builder, Easing, Number, Setting, Share, Table, Update};
use crate::{MaskId, Ticks, limits};
use bytemuck::{Pod, Zeroable};

/// How one source gives way to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Both sources play.
    #[default]
    Fade,
    /// The new source plays, and its difference from the old pose dies away.
    Inertial,
    /// The new source plays, and fades in over the old pose as that coasts to a stop.
    Dead,
}

impl Kind {
    /// Each one, with its name in plan text.
    pub const NAMED: &[(&str, Self)] =
        &[("fade", Self::Fade), ("inertial", Self::Inertial), ("dead", Self::Dead)];
}

/// As the plan has it.
#[derive(Clone, Debug)]
pub(super) struct Transition {
    seconds: Number,
    kind: Kind,
    easing: Easing,
    profile: Option<MaskId>,
}

impl Transition {
    fn fade(seconds: Number) -> Self {
        Self { seconds, kind: Kind::Fade, easing: Easing::Linear, profile: None }
    }

    /// A table's `transition`, if it has one.
    pub fn of(table: &Table<'_>, builder: &mut Builder<'_>) -> Option<Self> {
        table.read("transition", |setting| Self::read(setting, builder))
    }

    fn read(setting: Setting<'_>, builder: &mut Builder<'_>) -> Option<Self> {
        let mut seconds = |setting: Setting<'_>| match setting.as_number() {
            Some(_) => setting.fixed_in(0.0..=limits::CLIP_SECONDS as f32).map(Number::Constant),
            None => builder.number(setting),
        };
        if !setting.is_table() {
            return seconds(setting).map(Self::fade);
        }
        let table = setting.table(&["seconds", "kind", "easing", "profile"])?;
        Some(Self {
            seconds: table.read("seconds", seconds).unwrap_or(Self::default().seconds),
            kind: table.read("kind", |kind| kind.choice(Kind::NAMED)).unwrap_or_default(),
            easing: table.read("easing", |easing| easing.choice(Easing::NAMED)).unwrap_or_default(),
            profile: table.read("profile", |profile| builder.mask(profile)),
        })
    }

    /// `None` if it never takes any time.
    pub fn lasting_kind(&self) -> Option<Kind> {
        (self.seconds != Number::Constant(0.0)).then_some(self.kind)
    }

    /// For how many seconds the old source is still sampled, where the plan fixes that.
    pub fn fixed_fade(&self) -> Option<f32> {
        match self.seconds {
            Number::Constant(seconds) if self.kind == Kind::Fade => Some(seconds),
            _ => None,
        }
    }

    /// Fixes its length, from the parameters as they are now.
    pub fn begin(&self, update: &mut Update<'_>) -> Passage {
        self.lasting(Ticks::from_f32_seconds(update.number(&self.seconds).max(0.0)))
    }

    fn lasting(&self, length: Ticks) -> Passage {
        let profile = self.profile.map_or(0, |mask| u32::from(mask.0) + 1);
        Passage { profile, ..Passage::new(length, self.kind, self.easing) }
    }
}

impl Default for Transition {
    fn default() -> Self {
        Self::fade(Number::Constant(0.2))
    }
}

/// A transition that has begun. All zeros is one that takes no time.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Passage {
    /// Negative for one that starts part of the way into the coming step.
    pub elapsed: Ticks,
    pub length: Ticks,
    /// One more than the mask's number, or 0.
    profile: u32,
    kind: u16,
    easing: u16,
}

impl Passage {
    pub fn new(length: Ticks, kind: Kind, easing: Easing) -> Self {
        Self { elapsed: Ticks::ZERO, length, profile: 0, kind: kind as u16, easing: easing as u16 }
    }

    pub fn fade(length: Ticks) -> Self {
        Self::new(length, Kind::Fade, Easing::Linear)
    }

    /// A montage's blend, which is fixed when the plan is compiled.
    pub fn read(setting: Setting<'_>, builder: &mut Builder<'_>) -> Option<Self> {
        match Transition::read(setting, builder)? {
            Transition { kind: Kind::Fade, profile: Some(_), .. } => {
                setting.refuse("InvalidValue", "a montage's `profile` needs the `kind` `inertial` or `dead`")
            }
            it @ Transition { seconds: Number::Constant(seconds), .. } => {
                Some(it.lasting(Ticks::from_f32_seconds(seconds.max(0.0))))
            }
            _ => setting.mismatch("a fixed time; the game can give another when it plays the montage"),
        }
    }

    pub fn advance(&mut self, step: Ticks) {
        self.elapsed = (self.elapsed + step).min(self.length);
    }

    /// For state that may have been damaged.
    #[inline]
    pub fn is_valid(&self, masks: usize) -> bool {
        usize::from(self.kind) < Kind::NAMED.len()
            && usize::from(self.easing) < Easing::NAMED.len()
            && self.profile as usize <= masks
            && self.length >= Ticks::ZERO
    }

    pub fn kind(&self) -> Kind {
        Kind::NAMED[usize::from(self.kind)].1
    }

    pub fn easing(&self) -> Easing {
        Easing::NAMED[usize::from(self.easing)].1
    }

    pub fn as_fade(self) -> Self {
        Self { kind: Kind::Fade as u16, ..self }
    }

    pub fn profile(&self) -> Option<MaskId> {
        self.profile.checked_sub(1).map(|mask| MaskId(mask as u16))
    }

    pub fn is_over(&self) -> bool {
        self.elapsed >= self.length
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_over() { 1.0 } else { (self.elapsed.0.max(0) as f64 / self.length.0.max(1) as f64) as f32 }
    }

    /// The new source's, were this a fade.
    pub fn share(&self) -> Share {
        Share::Fade { progress: self.progress(), easing: self.easing(), profile: self.profile() }
    }

    /// The same for any kind. Inertia takes the bones at once, and eases only curves across.
    pub fn share_in_stack(&self) -> Share {
        match self.kind() {
            _ if self.is_over() => Share::Weight(1.0),
            Kind::Fade => self.share(),
            _ => Share::OfCurves(Easing::Smooth.at(self.share().at(0.0))),
        }
    }

    pub fn describe(&self) -> String {
        format!("{:.3} of {:.3} s", self.elapsed.seconds(), self.length.seconds())
    }
}
