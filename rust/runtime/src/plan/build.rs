//! From a definition to a plan.

use super::{Capacity, Plan, Site, scales, sites};
use crate::compose::EventCounters;
use crate::def::{Definition, ParamRole, PlanDef, RootMotionMode, count};
use crate::expression::Names;
use crate::graph::{self, Declared, Graph, Traits};
use crate::host::{Library, Shelf, StandIn};
use crate::instance::StateLayout;
use crate::layout::Layout;
use crate::lod::{self, PosedBones};
use crate::masks::Masks;
use crate::matching::Steering;
use crate::montage::Montage;
use crate::pose::Slot;
use crate::{ArtifactKind, BoneIndex, Clip, LayerId, LoadError, Skeleton, Target, limits};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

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
        let hash = super::hash::of(&definition);
        let Definition { contract, plan: mut def, clips } = definition;
        let skeleton = contract
            .skeleton
            .subset(&kept)
            .ok_or_else(|| LoadError::corrupt("a kept bone lacks its parent"))?;
        let names = clips.iter().flat_map(|clip| &clip.keys.curves).map(|(name, _)| name).chain(&def.curves);
        let curves: Vec<String> = names.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        count("curves", curves.len(), limits::CURVES)?;
        let mut graph = build_graph(&mut def, &contract.skeleton, &clips, &curves, traits)?;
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

        graph.repertoire.measure(&clips);
        let sites = sites::sites(&def.layers, &clips, &graph)?;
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
            sites.iter().any(|site| matches!(site, Site::Slot { .. } | Site::Input | Site::Graph(..)));
        let restricts_inputs = def.params[..inputs].iter().any(|param| param.info.restricts());
        let is_tended = |param: &crate::def::ParamDef| match param.role {
            ParamRole::Input => param.info.restricts(),
            _ => matches!(param.role, ParamRole::Variable(Some(_)) | ParamRole::StateClock),
        };
        let montages_move = graph.repertoire.montages.iter().any(Montage::has_root_motion);
        let mut plan = Self {
            has_logic: restricts_inputs
                || inputs < def.params.len()
                || !graph.is_empty()
                || !graph.repertoire.slots.is_empty(),
            logic_reads_weights: !gap_classes.is_empty()
                || def.root_motion == RootMotionMode::Everything
                || def.params.iter().any(|param| matches!(param.role, ParamRole::Curve(_)))
                || clips.iter().any(|clip| !clip.notifies().is_empty()),
            event_counters: EventCounters::new(&clips, &graph, capacity.tracks > 0),
            packing: crate::def::Packing::of(&def.params),
            state_layout: StateLayout::default(),
            hash,
            chains: chained
                .map(|bone| bone.map_or(Vec::new(), |bone| chain(bone, &skeleton, &layout)))
                .collect(),
            stand_ins: if needs_stand_ins { StandIn::clips(&graph.events) } else { Vec::new() },
            lods: PosedBones::of_lods(&layout, &last_lods, def.lods.len() as u8),
            posed: contract.skeleton.indices().map(posed).collect(),
            tended: (0..def.params.len()).filter(|&index| is_tended(&def.params[index])).collect(),
            inputs,
            has_hosted_clips,
            serial: PLANS_MADE.fetch_add(1, Ordering::Relaxed),
            has_events: capacity.tracks > 0
                || graph.repertoire.places > 0
                || !graph.events.is_empty()
                || clips.iter().any(|clip| !clip.header.events.is_empty()),
            hands_out_root_motion: def.root_motion == RootMotionMode::Everything
                || (def.root_motion == RootMotionMode::MontagesOnly && montages_move),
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
        };
        plan.state_layout = StateLayout::of(&plan);
        let defaults = plan.packing.defaults(&plan.def.params);
        let timelines = plan.graph.injected_timelines(&plan, &defaults);
        plan.graph.repertoire.time_sources(&timelines, &plan.clips);
        Ok(Arc::new(plan))
    }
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
        constraints: &def.constraints,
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
        None => with_databases(graph, def),
    }
}

/// Moves the cooked databases out of `def`, and adds the hidden parameters that steer their searches.
fn with_databases(mut graph: Graph, def: &mut PlanDef) -> Result<Graph, LoadError> {
    if graph.databases.len() != def.databases.len() {
        return Err(LoadError::corrupt("the artifact's databases are not those that its plan searches"));
    }
    let cooked = std::mem::take(&mut def.databases);
    graph.databases.iter_mut().zip(cooked).try_for_each(|(database, cooked)| database.fill(cooked))?;
    graph.trajectory_times = Steering::times_of(&graph.databases);
    def.params.extend(vec![Steering::hidden_param(); Steering::slots(&graph)]);
    Ok(graph)
}
