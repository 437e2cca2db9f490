//! A checked plan, with everything that can be worked out before the first frame.

mod cost;
mod probe;
mod scales;
mod sites;

pub use cost::Cost;
pub use probe::Probe;
pub(crate) use scales::clip_is_uniform as clip_scales_are_uniform;
pub(crate) use sites::{Capacity, Site};

use crate::contract::SkeletonContract;
use crate::def::{Definition, ParamInfo, ParamRole, PlanDef, Rig, RootMotionMode, count};
use crate::expression::Names;
use crate::graph::{self, Declared, Graph, Traits};
use crate::host::{Library, OwnerValue, Shelf, StandIn};
use crate::layout::Layout;
use crate::lod::{self, PosedBones};
use crate::masks::Masks;
use crate::pose::Slot;
use crate::{
    ArtifactKind, BoneIndex, Clip, ClipId, LayerId, LoadError, MaskId, ParamId, ParamValue, Skeleton, SlotId,
    Target, limits,
};
use std::collections::BTreeSet;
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
    /// If there are bone scripts, one for each bone follows.
    chains: Vec<Vec<Slot>>,
    slots: Vec<String>,
    /// For the input pose and for montages' clips, if it can have them.
    pub(crate) stand_ins: Vec<Clip>,
    pub(crate) has_hosted_clips: bool,
    fit_key: OnceLock<blake3::Hash>,
    /// Differs between any two plans in a process.
    pub(crate) serial: u64,
    pub(crate) def: PlanDef,
    /// How many of its parameters the game sets. The rest are variables and hidden ones.
    pub(crate) inputs: usize,
    /// Whether any of those is clamped or rounded.
    pub(crate) restricts_inputs: bool,
    pub(crate) graph: Graph,
    /// For each bone of the contract, its place among those that are posed.
    posed: Vec<Option<BoneIndex>>,
    pub(crate) layout: Layout,
    /// From LOD 0.
    lods: Vec<PosedBones>,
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

impl Plan {
    /// Loads what `poseplan cook` wrote, for whichever target.
    pub fn load(artifact: &[u8]) -> Result<Arc<Self>, LoadError> {
        let (manifest, definition) = Definition::from_artifact(artifact, ArtifactKind::Plan, None)?;
        Self::build(definition, manifest.target, None)
    }

    /// As [`Self::load`], for a plan that was compiled with traits of your own.
    pub fn load_with(artifact: &[u8], traits: &Traits) -> Result<Arc<Self>, LoadError> {
        let (manifest, definition) = Definition::from_artifact(artifact, ArtifactKind::Plan, None)?;
        Self::build_with(definition, manifest.target, None, traits)
    }

    /// As [`Self::load`], but refuses an artifact that was cooked for another target.
    pub fn load_for(artifact: &[u8], target: Target) -> Result<Arc<Self>, LoadError> {
        Self::build(Definition::from_artifact(artifact, ArtifactKind::Plan, Some(target))?.1, target, None)
    }

    /// Checks a definition, so that no frame has to.
    #[doc(hidden)]
    pub fn new(definition: Definition) -> Result<Arc<Self>, LoadError> {
        Self::new_with(definition, &Traits::default())
    }

    #[doc(hidden)]
    pub fn new_with(definition: Definition, traits: &Traits) -> Result<Arc<Self>, LoadError> {
        definition.validate()?;
        Self::build_with(definition, Target::Client, None, traits)
    }

    pub(crate) fn build(
        definition: Definition,
        target: Target,
        library: Option<&Library>,
    ) -> Result<Arc<Self>, LoadError> {
        Self::build_with(definition, target, library, &Traits::default())
    }

    pub(crate) fn build_with(
        definition: Definition,
        target: Target,
        library: Option<&Library>,
        traits: &Traits,
    ) -> Result<Arc<Self>, LoadError> {
        static PLANS_MADE: AtomicU64 = AtomicU64::new(0);
        let (scales_are_uniform, kept) = (scales::are_uniform(&definition), definition.rig().bones());
        let Definition { contract, plan: mut def, clips } = definition;
        let skeleton = contract
            .skeleton
            .subset(&kept)
            .ok_or_else(|| LoadError::corrupt("a kept bone lacks its parent"))?;
        let names = clips.iter().flat_map(|clip| &clip.keys.curves).map(|(name, _)| name).chain(&def.curves);
        let curves: Vec<String> = names.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        count("curves", curves.len(), limits::CURVES)?;
        let graph = build_graph(&mut def, &contract.skeleton, &clips, &curves, traits)?;
        let inputs = def.params.partition_point(|param| param.role == ParamRole::Input);
        let masks = Masks::new(&contract.skeleton, (&skeleton, &kept), &def.masks, &curves, &graph.mirrors);
        let last_lods = lod::last_lods(&contract.skeleton, &kept, &def.lods);
        let own_order = || Layout::best_order(&skeleton, &last_lods, &masks, &clips);
        let shelf =
            library.and_then(|library| Shelf::new(library, (&skeleton, &last_lods), &clips, own_order));
        let order = shelf.as_ref().map_or_else(own_order, |shelf| shelf.order.clone());
        let layout = Layout::new(&skeleton, &masks, order);
        let clips: Vec<Clip> = clips
            .into_iter()
            .map(|clip| Clip::new(clip, (&skeleton, &layout), &curves, shelf.as_ref()))
            .collect();

        let (sites, slots) = sites::sites(&def.layers, &clips, &graph)?;
        let gap_classes = sites::gap_classes(&def.layers, &sites, &clips, &masks);
        let has_hosted_clips = clips.iter().any(Clip::is_hosted);
        let capacity =
            Capacity::new(&def, (&sites, &graph), (masks.classes(), gap_classes.len()), has_hosted_clips)?;
        let mut layer_order: Vec<LayerId> = (0..def.layers.len() as u16).map(LayerId).collect();
        layer_order.sort_by_key(|layer| std::cmp::Reverse(def.layers[layer.get()].priority));
        let posed = |bone| kept.binary_search(&bone).ok().map(|bone| BoneIndex(bone as u16));
        let scriptable =
            skeleton.indices().filter(|_| capacity.scripts > 0 || !graph.tasks.is_empty()).map(Some);
        let chained =
            def.constraints.iter().map(|constraint| posed(constraint.kind.bone())).chain(scriptable);
        let needs_stand_ins =
            sites.iter().any(|site| matches!(site, Site::Slot { .. } | Site::Input | Site::Graph(_)));
        Ok(Arc::new(Self {
            chains: chained
                .map(|bone| bone.map_or(Vec::new(), |bone| chain(bone, &skeleton, &layout)))
                .collect(),
            stand_ins: if needs_stand_ins { StandIn::clips(&graph.events) } else { Vec::new() },
            slots,
            lods: PosedBones::of_lods(&layout, &last_lods, def.lods.len() as u8),
            posed: contract.skeleton.indices().map(posed).collect(),
            restricts_inputs: def.params[..inputs].iter().any(|param| param.info.restricts()),
            inputs,
            has_hosted_clips,
            serial: PLANS_MADE.fetch_add(1, Ordering::Relaxed),
            has_events: capacity.tracks > 0
                || !graph.events.is_empty()
                || clips.iter().any(|clip| !clip.header.events.is_empty()),
            hands_out_root_motion: def.root_motion == RootMotionMode::Everything,
            fit_key: OnceLock::new(),
            target,
            contract,
            skeleton,
            clips,
            curves,
            def,
            graph,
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

    /// How many LODs it has, counting LOD 0.
    pub fn lods(&self) -> usize {
        self.lods.len()
    }

    /// How many bones it poses at a LOD. Any past its last has the bones of the last.
    pub fn bones_at_lod(&self, lod: u8) -> usize {
        self.lod(lod).hierarchy.len()
    }

    #[inline]
    pub(crate) fn lod(&self, lod: u8) -> &PosedBones {
        &self.lods[usize::from(lod).min(self.lods.len() - 1)]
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

    /// The slot of this name, in any case.
    pub fn slot(&self, name: &str) -> Option<SlotId> {
        sites::slot_named(&self.slots, name)
    }

    /// In the order of their [`SlotId`]s.
    pub fn slot_names(&self) -> &[String] {
        &self.slots
    }

    /// The pose snapshot of this name.
    pub fn pose_snapshot(&self, name: &str) -> Option<crate::PoseSnapshotId> {
        position(self.graph.snapshots.iter().map(String::as_str), name).map(crate::PoseSnapshotId)
    }

    /// In the order of their ids.
    pub fn pose_snapshot_names(&self) -> &[String] {
        &self.graph.snapshots
    }

    /// A name from a clip, as it is seen through one of the mirrors or none.
    pub(crate) fn mirrored_name<'a>(&'a self, mirror: Option<u16>, name: &'a str) -> &'a str {
        mirror.map_or(name, |mirror| self.graph.mirrors[usize::from(mirror)].name(name))
    }

    /// Whether any layer plays the host's input pose.
    pub fn has_input(&self) -> bool {
        self.graph.has_input() || self.sites.iter().any(|site| matches!(site, Site::Input))
    }

    /// The parameters that [`crate::Controls::set_owner`] sets.
    pub fn bound_params(&self) -> &[(ParamId, OwnerValue)] {
        &self.def.bound
    }

    /// The most poses that one update can ask its host for.
    pub fn most_requests(&self) -> usize {
        self.capacity.requests
    }

    /// The most events that one update delivers.
    pub fn most_events(&self) -> usize {
        self.def.max_events
    }

    /// Whether [`crate::Character::root_motion`] can be anything but still.
    pub fn hands_out_root_motion(&self) -> bool {
        self.hands_out_root_motion
    }

    /// Each parameter's name and default, in the order of their [`ParamId`]s.
    pub fn params(&self) -> impl ExactSizeIterator<Item = (&str, ParamValue)> {
        self.def.params[..self.inputs].iter().map(|param| (param.name.as_str(), param.default))
    }

    /// A parameter's type, range, unit and description.
    pub fn param_info(&self, param: ParamId) -> Option<&ParamInfo> {
        self.def.params[..self.inputs].get(param.get()).map(|param| &param.info)
    }

    /// The value that stands for one of an enum parameter's names.
    pub fn choice(&self, param: ParamId, name: &str) -> Option<ParamValue> {
        let crate::Scalar::Enum(names) = &self.param_info(param)?.scalar else { return None };
        position(names.iter().map(String::as_str), name).map(|choice| f32::from(choice).into())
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

    /// One of the contract's bones, among those that this target poses.
    pub(crate) fn posed(&self, bone: BoneIndex) -> Option<BoneIndex> {
        self.posed[bone.get()]
    }

    /// Where a bone's chain is, in a plan with bone scripts or tasks of traits.
    pub(crate) fn script_chain(&self, bone: BoneIndex) -> u16 {
        self.def.constraints.len() as u16 + bone.0
    }

    /// The bone whose chain that is, if it is a script's.
    pub(crate) fn scripted_bone(&self, chain: u16) -> Option<BoneIndex> {
        chain.checked_sub(self.def.constraints.len() as u16).map(BoneIndex)
    }
}

fn position<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<u16> {
    names.position(|name| name == wanted).map(|index| index as u16)
}

/// The slots from a root down to a bone.
fn chain(bone: BoneIndex, skeleton: &Skeleton, layout: &Layout) -> Vec<Slot> {
    let mut chain: Vec<Slot> = skeleton.lineage(bone).map(|bone| layout.slot(bone)).collect();
    chain.reverse();
    chain
}

/// Adds the hidden parameters that the graph's expressions need to `def`.
fn build_graph(
    def: &mut PlanDef,
    skeleton: &Skeleton,
    clips: &[crate::def::ClipDef],
    curves: &[String],
    traits: &Traits,
) -> Result<Graph, LoadError> {
    let mut names = Names::new(std::mem::take(&mut def.params), curves.to_vec());
    let declared = Declared {
        traits,
        skeleton,
        clips: clips.iter().map(|clip| (clip.header.name.as_str(), Some(&clip.header))).collect(),
        masks: def.masks.iter().map(|mask| mask.name.as_str()).collect(),
        tables: &def.tables,
        sources: def.layers.iter().map(|layer| (&layer.source, layer.stage)).collect(),
    };
    let (graph, faults) = graph::build(&declared, &mut names);
    def.params = names.params;
    match faults.into_iter().find(|fault| !fault.is_warning) {
        // The compiler accepted it, so it knew more than this runtime does.
        Some(graph::Fault { code: "UnknownKey", misspelt: Some(key), .. }) => {
            Err(LoadError::MissingCapability(key.0))
        }
        Some(fault) => Err(LoadError::corrupt(format!("the plan's graph is malformed: {fault}"))),
        None => Ok(graph),
    }
}
