//! A checked plan, with everything that can be worked out before the first frame.

mod cost;
mod probe;
mod scales;

pub use cost::Cost;
pub use probe::Probe;
pub(crate) use scales::clip_is_uniform as clip_scales_are_uniform;

use crate::compose::GAP_ROWS;
use crate::contract::SkeletonContract;
use crate::def::{
    ConstraintKind, Definition, LayerDef, Number, PlanDef, Rig, RootMotionMode, SourceDef, count,
};
use crate::layout::Layout;
use crate::masks::Masks;
use crate::pose::Slot;
use crate::{
    ArtifactKind, BoneIndex, Clip, ClipId, LayerId, LoadError, MaskId, ParamId, ParamValue, Skeleton, Target,
    limits,
};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// A compiled plan: read-only, and shared by every character that plays it.
#[derive(Debug)]
pub struct Plan {
    target: Target,
    contract: SkeletonContract,
    /// The contract's, less the bones that this target drops.
    skeleton: Skeleton,
    clips: Vec<Clip>,
    curves: Vec<String>,
    /// For each constraint, the slots from a root down to its bone. None, if this target drops that bone.
    chains: Vec<Vec<Slot>>,
    fit_key: OnceLock<blake3::Hash>,
    /// Differs between any two plans in a process.
    pub(crate) serial: u64,
    pub(crate) def: PlanDef,
    pub(crate) layout: Layout,
    pub(crate) masks: Masks,
    /// In file order.
    pub(crate) sites: Vec<Site>,
    /// By falling priority, then file order.
    pub(crate) layer_order: Vec<LayerId>,
    /// The mask classes that constant weights do not always fill.
    pub(crate) gap_classes: Vec<u16>,
    pub(crate) capacity: Capacity,
    pub(crate) scales_are_uniform: bool,
    pub(crate) has_events: bool,
    pub(crate) hands_out_root_motion: bool,
}

/// What a layer's source turned out to need.
#[derive(Clone, Debug)]
pub(crate) enum Site {
    /// The clip that plays, after any substitution.
    Clip { clip: ClipId, rate: Number, start: Option<Number> },
    /// The layer's places among the character's tracks.
    Tracks(Range<usize>),
}

/// The most that a character can ever need, so that no frame allocates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub playbacks: usize,
    pub tracks: usize,
    pub tasks: usize,
    pub table: usize,
    pub commands: usize,
    pub pins: usize,
    pub diagnostics: usize,
}

impl Plan {
    /// Loads what `poseplan cook` wrote, for whichever target.
    pub fn load(artifact: &[u8]) -> Result<Arc<Self>, LoadError> {
        let (manifest, definition) = Definition::from_artifact(artifact, ArtifactKind::Plan, None)?;
        Self::build(definition, manifest.target)
    }

    /// As [`Self::load`], but refuses an artifact that was cooked for another target.
    pub fn load_for(artifact: &[u8], target: Target) -> Result<Arc<Self>, LoadError> {
        Self::build(Definition::from_artifact(artifact, ArtifactKind::Plan, Some(target))?.1, target)
    }

    /// Checks a definition, so that no frame has to.
    #[doc(hidden)]
    pub fn new(definition: Definition) -> Result<Arc<Self>, LoadError> {
        definition.validate()?;
        Self::build(definition, Target::Client)
    }

    fn build(definition: Definition, target: Target) -> Result<Arc<Self>, LoadError> {
        static PLANS_MADE: AtomicU64 = AtomicU64::new(0);
        let (scales_are_uniform, kept) = (scales::are_uniform(&definition), definition.rig().bones());
        let Definition { contract, plan: def, clips } = definition;
        let skeleton = contract
            .skeleton
            .subset(&kept)
            .ok_or_else(|| LoadError::corrupt("a kept bone lacks its parent"))?;
        let names = clips.iter().flat_map(|clip| &clip.keys.curves).map(|(name, _)| name).chain(&def.curves);
        let curves: Vec<String> = names.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        count("curves", curves.len(), limits::CURVES)?;
        let masks = Masks::new(&contract.skeleton, (&skeleton, &kept), &def.masks, &curves);
        let layout = Layout::new(&skeleton, &masks, &clips);
        let clips: Vec<Clip> =
            clips.into_iter().map(|clip| Clip::new(clip, &skeleton, &layout, &curves)).collect();

        let sites = sites(&def.layers, &clips)?;
        let gap_classes = gap_classes(&def.layers, &sites, &clips, &masks);
        let capacity = Capacity::new(&def, &sites, masks.classes(), gap_classes.len())?;
        let mut layer_order: Vec<LayerId> = (0..def.layers.len() as u16).map(LayerId).collect();
        layer_order.sort_by_key(|layer| std::cmp::Reverse(def.layers[layer.get()].priority));
        Ok(Arc::new(Self {
            chains: def
                .constraints
                .iter()
                .map(|constraint| chain(&constraint.kind, &kept, &skeleton, &layout))
                .collect(),
            serial: PLANS_MADE.fetch_add(1, Ordering::Relaxed),
            has_events: capacity.tracks > 0 || clips.iter().any(|clip| !clip.header.events.is_empty()),
            hands_out_root_motion: def.root_motion == RootMotionMode::Everything,
            fit_key: OnceLock::new(),
            target,
            contract,
            skeleton,
            clips,
            curves,
            def,
            layout,
            masks,
            sites,
            layer_order,
            gap_classes,
            capacity,
            scales_are_uniform,
        }))
    }

    /// What it was cooked for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// What a clip must fit to play on it. It has the whole skeleton, whatever the target.
    pub fn contract(&self) -> &SkeletonContract {
        &self.contract
    }

    /// The bones that it poses. The `lite` and `server` targets leave some out.
    #[inline]
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Its clips, in the order of their [`ClipId`]s.
    #[inline]
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The names of its curves, sorted.
    #[inline]
    pub fn curves(&self) -> &[String] {
        &self.curves
    }

    /// The parameter of this name.
    pub fn param(&self, name: &str) -> Option<ParamId> {
        position(self.params().map(|(name, _)| name), name).map(ParamId)
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Option<ClipId> {
        position(self.clips.iter().map(Clip::name), name).map(ClipId)
    }

    /// The mask of this name.
    pub fn mask(&self, name: &str) -> Option<MaskId> {
        position(self.mask_names(), name).map(MaskId)
    }

    /// The layer of this name.
    pub fn layer(&self, name: &str) -> Option<LayerId> {
        position(self.layer_names(), name).map(LayerId)
    }

    /// Each parameter's name and default, in the order of their [`ParamId`]s.
    pub fn params(&self) -> impl ExactSizeIterator<Item = (&str, ParamValue)> {
        self.def.params.iter().map(|param| (param.name.as_str(), param.default))
    }

    /// In the order of their [`MaskId`]s.
    pub fn mask_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.def.masks.iter().map(|mask| mask.name.as_str())
    }

    /// In the order of their [`LayerId`]s.
    pub fn layer_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.def.layers.iter().map(|layer| layer.name.as_str())
    }

    pub(crate) fn rig(&self) -> Rig<'_> {
        Rig {
            contract: &self.contract,
            kept_bones: self.def.kept_bones.as_deref(),
            require_rest_pose: self.def.require_rest_pose,
        }
    }

    /// Equal for plans that would pack a late clip in the same way, and so can share it.
    pub(crate) fn fit_key(&self) -> blake3::Hash {
        *self.fit_key.get_or_init(|| {
            let slots: Vec<u16> = self.layout.slots().iter().map(|slot| slot.0).collect();
            let shape =
                (&self.contract, &self.def.kept_bones, self.def.require_rest_pose, slots, &self.curves);
            blake3::hash(&crate::artifact::to_postcard(&shape))
        })
    }

    pub(crate) fn param_name(&self, param: ParamId) -> Option<&str> {
        self.params().nth(param.get()).map(|(name, _)| name)
    }

    pub(crate) fn layer_name(&self, layer: LayerId) -> Option<&str> {
        self.layer_names().nth(layer.get())
    }

    #[inline]
    pub(crate) fn chain(&self, constraint: u16) -> &[Slot] {
        &self.chains[usize::from(constraint)]
    }
}

impl Capacity {
    fn new(def: &PlanDef, sites: &[Site], classes: usize, gap_classes: usize) -> Result<Self, LoadError> {
        let places = |site: &Site| if let Site::Tracks(places) = site { places.len() } else { 0 };
        let tracks: usize = sites.iter().map(places).sum();
        let playbacks = tracks + sites.iter().filter(|site| matches!(site, Site::Clip { .. })).count();
        count("clips playing at once", playbacks, limits::PLAYBACKS)?;
        count("mask classes times clips playing at once", classes * playbacks, limits::BUDGET_ENTRIES)?;
        let commands = if tracks == 0 { 0 } else { 32 + 4 * tracks };
        Ok(Self {
            playbacks,
            tracks,
            // Beside the samples: the held pose's blend, the fallback, and the main blend.
            tasks: playbacks * (1 + gap_classes) + 3 + def.constraints.len(),
            table: classes * (playbacks + GAP_ROWS),
            commands,
            // Each track's late clip, those in held poses, and one for a newcomer that is about to evict another.
            pins: if tracks == 0 { 0 } else { (tracks * (1 + gap_classes)).min(limits::CLIPS) + 1 },
            diagnostics: def.params.len() + def.layers.len() + def.constraints.len() + commands + tracks + 3,
        })
    }
}

fn position<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<u16> {
    names.position(|name| name == wanted).map(|index| index as u16)
}

fn sites(layers: &[LayerDef], clips: &[Clip]) -> Result<Vec<Site>, LoadError> {
    let mut tracks = 0;
    let site = |layer: &LayerDef| match &layer.source {
        SourceDef::Clip { clip, rate, start } => {
            let admitted = layer.admit(*clip, clips[clip.get()].header.stage());
            let clip = admitted
                .ok_or_else(|| LoadError::corrupt(format!("layer `{}` refuses its clip", layer.name)))?;
            Ok(Site::Clip { clip, rate: rate.clone(), start: start.clone() })
        }
        SourceDef::Tracks { max } => {
            tracks += max;
            Ok(Site::Tracks(tracks - max..tracks))
        }
    };
    layers.iter().map(site).collect()
}

fn gap_classes(layers: &[LayerDef], sites: &[Site], clips: &[Clip], masks: &Masks) -> Vec<u16> {
    let certain_weight = |class: usize| -> f32 {
        let weight = |(layer, site): (&LayerDef, &Site)| match (&layer.weight, site) {
            (Number::Constant(weight), Site::Clip { clip, .. }) if !clips[clip.get()].is_additive() => {
                weight.max(0.0) * masks.class_weight(layer.mask, class)
            }
            _ => 0.0,
        };
        layers.iter().zip(sites).map(weight).sum()
    };
    (0..masks.classes())
        .filter(|&class| certain_weight(class) < 1.0 - 1e-6)
        .map(|class| class as u16)
        .collect()
}

fn chain(constraint: &ConstraintKind, kept: &[BoneIndex], skeleton: &Skeleton, layout: &Layout) -> Vec<Slot> {
    let Ok(bone) = kept.binary_search(&constraint.bone()) else { return Vec::new() };
    let mut chain: Vec<Slot> =
        skeleton.lineage(BoneIndex(bone as u16)).map(|bone| layout.slot(bone)).collect();
    chain.reverse();
    chain
}
