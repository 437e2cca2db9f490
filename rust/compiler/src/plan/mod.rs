//! Plan text to a definition. Reading goes on past each mistake, so that one run reports them all.

mod clip_spec;
mod clips;
mod constraints;
mod expression;
mod layers;
mod masks;
mod scope;
mod sources;

pub use scope::find_bone;
pub(crate) use scope::param_value;

use crate::compress::DEFAULT_TOLERANCE;
use crate::text::{self, Node};
use crate::{Problem, Refusal, Resolver};
use clip_spec::ClipSpec;
use poseplan::def::{Definition, ParamDef, PlanDef, RootMotionMode};
use poseplan::{Plan, limits};
use scope::Scope;
use sources::Sources;
use std::sync::Arc;

const FORMAT: usize = 1;
const KEYS: &[&str] = &[
    "format",
    "skeleton",
    "root_motion",
    "tolerance",
    "max_events",
    "params",
    "clips",
    "masks",
    "layers",
    "constraints",
    "fallback",
];
const ROOT_MOTION_MODES: &[(&str, RootMotionMode)] = &[
    ("ignore", RootMotionMode::Ignore),
    ("montages_only", RootMotionMode::MontagesOnly),
    ("everything", RootMotionMode::Everything),
];

/// A plan that can play.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// Ready for characters.
    pub plan: Arc<Plan>,
    /// The same plan as the bytes that [`Plan::load`] reads.
    pub artifact: Vec<u8>,
    /// For each of the plan's clips, the largest error that compression was measured to add, in centimetres.
    pub clip_errors: Vec<f32>,
    /// What is doubtful about it.
    pub warnings: Vec<Problem>,
}

/// Compiles plan text. `file` is its name in problems.
pub fn compile(file: &str, text: &str, resolver: &dyn Resolver) -> Result<Compiled, Refusal> {
    let (compiled, warnings) = text::read(file, text, |top| read_plan(top, resolver))?;
    Ok(Compiled { warnings, ..compiled })
}

fn read_plan(top: Node<'_>, resolver: &dyn Resolver) -> Option<Compiled> {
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
    let rig = skeleton_file.as_ref().and_then(|file| sources.get(file));
    let jobs = clips::prepare(&specs, &sources, rig);

    let (param_nodes, mask_nodes) = (
        table.list("params", limits::PARAMS, Node::entries),
        table.list("masks", limits::MASKS, Node::entries),
    );
    let scope = Scope {
        skeleton: rig.map(|rig| &rig.skeleton),
        params: param_nodes.iter().map(|&node| (node.key, param_value(node, Node::number))).collect(),
        clips: specs.iter().map(|spec| (spec.node.key, spec.stage())).collect(),
        masks: mask_nodes.iter().map(|node| node.key).collect(),
    };
    let (defaults, curves) = (PlanDef::default(), clips::curve_names(&jobs));
    let param =
        |&(name, default): &(&str, Option<_>)| Some(ParamDef { name: name.to_owned(), default: default? });
    let plan = PlanDef {
        root_motion: table
            .read("root_motion", |node| node.choice(ROOT_MOTION_MODES))
            .unwrap_or(defaults.root_motion),
        max_events: table
            .read("max_events", |node| node.count(0..=limits::EVENTS_PER_UPDATE))
            .unwrap_or(defaults.max_events),
        params: scope.params.iter().filter_map(param).collect(),
        masks: mask_nodes.iter().map(|&node| masks::read(node, &scope, curves.as_ref())).collect(),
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
    if top.file_has_errors() {
        return None;
    }
    let skeleton = rig?.skeleton.clone();
    let (clips, clip_errors) =
        clips::cook(&specs, jobs.into_iter().collect::<Option<_>>()?, &skeleton)?.into_iter().unzip();
    let definition = Definition { contract: rig?.contract(), plan, clips };
    let artifact = definition.to_artifact(poseplan::Manifest::default());
    let plan = top.check(Plan::new(definition).map_err(Problem::from))?;
    Some(Compiled { plan, artifact, clip_errors, warnings: Vec::new() })
}
