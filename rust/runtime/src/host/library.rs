//! Loading plans so that a clip which several of them name is in memory once.

use crate::artifact::to_postcard;
use crate::clip::ClipData;
use crate::def::{BoneKeys, ClipDef, Definition};
use crate::graph::Traits;
use crate::{ArtifactKind, BoneIndex, LoadError, Plan, Skeleton, Target};
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// Plans loaded through one library share their equal clips. It keeps nothing alive.
///
/// Keys are packed in a plan's bone order, so all plans with one skeleton and the same LODs take the order of the
/// first.
#[derive(Debug, Default)]
pub struct Library {
    orders: Interned<[BoneIndex]>,
    clips: Interned<ClipData>,
    stock_plans: Interned<Plan>,
}

impl Library {
    /// As [`Plan::load`].
    pub fn load(&self, artifact: &[u8]) -> Result<Arc<Plan>, LoadError> {
        self.load_with(artifact, &Traits::default())
    }

    /// As [`Plan::load_with`].
    pub fn load_with(&self, artifact: &[u8], traits: &Traits) -> Result<Arc<Plan>, LoadError> {
        let (manifest, definition) = Definition::from_artifact(artifact, ArtifactKind::Plan, None)?;
        Plan::build_with(definition, manifest.target, Some(self), traits)
    }

    /// A plan with no clips, on which anything can be played at once. Equal skeletons get the same one.
    ///
    /// From the bottom it has an `input` layer, tracks layers `full_body` and `upper_body`, the slots `UpperBody`
    /// and `DefaultSlot`, and room for bone scripts.
    pub fn stock_plan(&self, skeleton: &Skeleton) -> Result<Arc<Plan>, LoadError> {
        let make = || Plan::build(super::stock_plan(skeleton), Target::Client, None);
        self.stock_plans.get_or_try(hash(skeleton), make)
    }

    /// The memory of the keys and curves that its living plans hold.
    pub fn clip_bytes(&self) -> usize {
        self.clips.0.lock().values().filter_map(Weak::upgrade).map(|clip| clip.bytes()).sum()
    }
}

/// A library's part for one skeleton in one order.
pub(crate) struct Shelf<'a> {
    library: &'a Library,
    layout: blake3::Hash,
    pub order: Arc<[BoneIndex]>,
}

impl<'a> Shelf<'a> {
    /// `None` for a plan without packed keys, whose order would suit no other.
    pub fn new(
        library: &'a Library,
        (skeleton, last_lods): (&Skeleton, &[u8]),
        clips: &[ClipDef],
        own_order: impl FnOnce() -> Arc<[BoneIndex]>,
    ) -> Option<Self> {
        clips.iter().find(|clip| clip.keys.bones != BoneKeys::Hosted)?;
        let order = library.orders.get_or_make(hash(&(skeleton, last_lods)), own_order);
        Some(Self { library, layout: hash(&(skeleton, &order[..])), order })
    }

    pub fn share(&self, clip: ClipDef, pack: impl FnOnce(ClipDef) -> ClipData) -> Arc<ClipData> {
        let key = hash(&(self.layout.as_bytes(), clip.header.duration, clip.header.additive, &clip.keys));
        self.library.clips.get_or_make(key, || Arc::new(pack(clip)))
    }
}

fn hash(value: &impl Serialize) -> blake3::Hash {
    blake3::hash(&to_postcard(value))
}

#[derive(Debug)]
struct Interned<T: ?Sized>(Mutex<HashMap<blake3::Hash, Weak<T>>>);

impl<T: ?Sized> Default for Interned<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: ?Sized> Interned<T> {
    fn get_or_make(&self, key: blake3::Hash, make: impl FnOnce() -> Arc<T>) -> Arc<T> {
        let Ok(found) = self.get_or_try(key, || Ok::<_, std::convert::Infallible>(make()));
        found
    }

    fn get_or_try<E>(
        &self,
        key: blake3::Hash,
        make: impl FnOnce() -> Result<Arc<T>, E>,
    ) -> Result<Arc<T>, E> {
        let mut known = self.0.lock();
        if let Some(found) = known.get(&key).and_then(Weak::upgrade) {
            return Ok(found);
        }
        if known.len() == known.capacity() {
            known.retain(|_, entry| entry.strong_count() > 0);
        }
        make().inspect(|made| drop(known.insert(key, Arc::downgrade(made))))
    }
}
