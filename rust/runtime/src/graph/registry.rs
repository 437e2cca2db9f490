//! The traits that plan text can name.

use super::{Builder, Setting, Table, Trait, traits};

/// Reads a trait's own value, and any of its `keys` in the node's table. `None` if it has reported an error.
type Build = fn(Setting<'_>, &Table<'_>, &mut Builder<'_>) -> Option<Box<dyn Trait>>;

/// One kind of trait.
#[derive(Clone, Copy, Debug)]
pub struct TraitType {
    pub(super) name: &'static str,
    pub(super) is_base: bool,
    pub(super) keys: &'static [&'static str],
    pub(super) build: Build,
}

impl TraitType {
    /// One that makes a pose, or chooses among its children's.
    pub const fn base(name: &'static str, build: Build) -> Self {
        Self { name, is_base: true, keys: &[], build }
    }

    /// One that stands on another.
    pub const fn additive(name: &'static str, build: Build) -> Self {
        Self { is_base: false, ..Self::base(name, build) }
    }

    /// With further keys that stand beside its name, as `rate` does beside `clip`.
    #[must_use]
    pub const fn with_keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }
}

/// A set of traits: by default, the built-in ones. Give the compiler and the loader the same set.
#[derive(Clone, Debug)]
pub struct Traits(pub(super) Vec<TraitType>);

impl Default for Traits {
    fn default() -> Self {
        Self(traits::BUILT_IN.concat())
    }
}

impl Traits {
    /// With one more, in place of any of the same name.
    #[must_use]
    pub fn with(mut self, added: TraitType) -> Self {
        self.0.retain(|known| known.name != added.name);
        self.0.push(added);
        self
    }

    /// Their names in plan text.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|known| known.name)
    }

    /// Every key that a node's table may have for them.
    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|known| [known.name].into_iter().chain(known.keys.iter().copied()))
    }

    pub(super) fn named(&self, name: &str) -> Option<TraitType> {
        self.0.iter().copied().find(|known| known.name == name)
    }
}
