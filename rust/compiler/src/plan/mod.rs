//! Plan text to a recipe. Reading goes on past each mistake, so that one run reports them all.

mod bind;
mod binding;
mod clip_spec;
mod clips;
mod constraints;
mod graph;
mod layers;
mod masks;
mod pairing;
mod params;
mod scope;
mod shared;
mod sources;
mod targets;

pub(crate) use constraints::{MODES, SPACES};
pub(crate) use params::param_value;
pub use scope::find_bone;

use crate::compress::DEFAULT_TOLERANCE;
use crate::cook::{Recipe, record};
use crate::lint::skeleton_warnings;
use crate::resolver::{file_name, text_hash};
use crate::text::{self, Node};
use crate::{Refusal, Resolver};
use clip_spec::ClipSpec;
use clips::Clips;
use poseplan::def::{PlanDef, Rig, RootMotionMode};
use poseplan::graph::{Declared, Traits};
use poseplan::{ArtifactKind, Target, limits};
use scope::Scope;
use sources::Sources;

const FORMAT: usize = 1;
/// Every whole number up to here survives a reader of JSON.
const HIGHEST_REVISION: f64 = ((1u64 << 53) - 1) as f64;
const KEYS: &[&str] = &[
    "format",
    "revision",
    "skeleton",
    "require_rest_pose",
    "root_motion",
    "tolerance",
    "max_events",
    "params",
    "variables",
    "bind",
    "curves",
    "clips",
    "masks",
    "layers",
    "constraints",
    "fallback",
    "targets",
    "mirrors",
];
/// Those that are handed to the traits as they are.
const TABLES_OF_TRAITS: &[&str] = &["mirrors"];
const ROOT_MOTION_MODES: &[(&str, RootMotionMode)] = &[
    ("ignore", RootMotionMode::Ignore),
    ("montages_only", RootMotionMode::MontagesOnly),
    ("everything", RootMotionMode::Everything),
];

/// Reads and checks plan text. `file` is its name in problems.
pub(crate) fn read(
    file: &str,
    text: &str,
    resolver: &dyn Resolver,
    (target, traits): (Target, &Traits),
) -> Result<Recipe, Refusal> {
    let (recipe, warnings) =
        text::read(file, text, |top| read_plan(top, (file, text), resolver, (target, traits)))?;
    Ok(Recipe { warnings, ..recipe })
}

fn read_plan(
    top: Node<'_>,
    (file, text): (&str, &str),
    resolver: &dyn Resolver,
    (target, traits): (Target, &Traits),
) -> Option<Recipe> {
    top.check_format(FORMAT)?;
    let table = top.table(KEYS)?;
    let tolerance = table.read("tolerance", clip_spec::tolerance).unwrap_or(DEFAULT_TOLERANCE);
    let clip_nodes = table.list("clips", limits::CLIPS, Node::entries);
    let specs: Vec<ClipSpec<'_>> =
        clip_nodes.iter().map(|&node| ClipSpec::read(node, &clip_nodes, tolerance)).collect();
    let skeleton_file = table.require("skeleton").and_then(sources::asset_ref);
    let sources = Sources::load(
        skeleton_file.iter().chain(specs.iter().filter_map(|spec| spec.file.as_ref())),
        resolver,
    );
    let (rig, rig_record) = skeleton_file.as_ref().and_then(|file| sources.get(file)).unzip();
    if let Some((file, rig)) = skeleton_file.as_ref().zip(rig) {
        skeleton_warnings(&rig.skeleton).into_iter().for_each(|warning| file.node.report(warning));
    }
    let require_rest_pose = table.read("require_rest_pose", Node::boolean).unwrap_or(false);
    let clips = Clips::load(&specs, (&sources, resolver), rig, require_rest_pose, target);

    let (param_nodes, mask_nodes) = (
        table.list("params", limits::PARAMS, Node::entries),
        table.list("masks", limits::MASKS, Node::entries),
    );
    let late_curves: Vec<&str> =
        table.list("curves", limits::CURVES, Node::items).into_iter().filter_map(Node::text).collect();
    let curves: std::collections::BTreeSet<&str> =
        clips.curve_names().chain(late_curves.iter().copied()).collect();
    let variable_nodes = table.list("variables", limits::PARAMS, Node::entries);
    let scope = Scope {
        skeleton: rig.map(|rig| &rig.skeleton),
        names: params::read(
            &param_nodes,
            &variable_nodes,
            curves.iter().map(|&name| name.to_owned()).collect(),
        )
        .into(),
        clips: clips.stages(),
        masks: mask_nodes.iter().map(|node| node.key).collect(),
        origins: Default::default(),
    };
    let defaults = PlanDef::default();
    let raw_table = |&key: &&str| Some((key.to_owned(), scope.origins.value(table.get(key)?)?));
    let mut plan = PlanDef {
        require_rest_pose,
        curves: late_curves.iter().map(|&name| name.to_owned()).collect(),
        root_motion: table
            .read("root_motion", |node| node.choice(ROOT_MOTION_MODES))
            .unwrap_or(defaults.root_motion),
        max_events: table
            .read("max_events", |node| node.count(0..=limits::EVENTS_PER_UPDATE))
            .unwrap_or(defaults.max_events),
        tables: TABLES_OF_TRAITS.iter().filter_map(raw_table).collect(),
        bound: table
            .list("bind", limits::PARAMS, Node::entries)
            .into_iter()
            .filter_map(|node| bind::read(node, &scope))
            .collect(),
        masks: mask_nodes.iter().map(|&node| masks::read(node, &scope, &curves)).collect(),
        layers: layers::read_all(&table.list("layers", limits::LAYERS, Node::items), &scope),
        constraints: constraints::read_all(
            &table.list("constraints", limits::CONSTRAINTS, Node::items),
            &scope,
        ),
        fallback: table
            .read("fallback", |node| layers::fallback(node, &scope, defaults.fallback))
            .unwrap_or(defaults.fallback),
        ..PlanDef::default()
    };
    plan.params = scope.names.borrow().params.clone();
    let revision = table.read("revision", |node| node.whole(0.0..=HIGHEST_REVISION)).unwrap_or(0.0) as u64;
    let settings = targets::read(table.get("targets"), &scope, target);

    let contract = rig?.contract();
    plan.kept_bones = settings.kept_bones(&contract.skeleton, &plan.constraints);
    let rig = Rig { contract: &contract, kept_bones: plan.kept_bones.as_deref(), require_rest_pose };
    let clips = clips.into_entries(rig, &settings);
    let headers = clips.iter().map(|entry| entry.as_ref().map(|entry| &entry.header));
    let declared = Declared {
        traits,
        skeleton: &contract.skeleton,
        clips: scope.clips.iter().map(|(name, _)| *name).zip(headers).collect(),
        masks: scope.masks.clone(),
        tables: &plan.tables,
        sources: plan.layers.iter().map(|layer| (&layer.source, layer.stage)).collect(),
    };
    poseplan::graph::check(&declared, &mut scope.names.borrow_mut())
        .into_iter()
        .for_each(|fault| scope.origins.report(fault));
    let clips = clips.into_iter().collect::<Option<_>>()?;
    Some(Recipe {
        kind: ArtifactKind::Plan,
        target,
        file: file.to_owned(),
        source: record(file_name(file), revision, text_hash(text)),
        rig: rig_record.cloned(),
        contract,
        plan,
        clips,
        traits: traits.clone(),
        warnings: Vec::new(),
    })
}
