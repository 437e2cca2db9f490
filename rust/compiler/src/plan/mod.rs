//! Plan text to a recipe. Reading goes on past each mistake, so that one run reports them all.

mod bind;
mod binding;
mod bones;
mod clip_spec;
mod clips;
mod constraints;
mod family;
mod feet;
mod foot_markers;
mod graph;
mod includes;
mod layers;
mod lods;
mod made_curves;
mod masks;
mod merged_clips;
mod mirror_poses;
mod pairing;
mod params;
mod root_spec;
mod scope;
mod shape_spec;
mod shared;
mod sources;
mod stock;
mod survey;
mod targets;
mod wants;

pub(crate) use clip_spec::KEYS as CLIP_KEYS;
pub(crate) use constraints::{MODES, SPACES};
pub use includes::{named_path, plan_assets, sub_plans};
pub(crate) use layers::{KEYS as LAYER_KEYS, STAGES};
pub(crate) use lods::lod_number;
pub(crate) use made_curves::ZEROS;
pub(crate) use params::KEYS as VARIABLE_KEYS;
pub(crate) use params::param_value;
pub(crate) use root_spec::LOCKS;
pub use scope::find_bone;
pub(crate) use stock::PLANS as STOCK_PLANS;
pub(crate) use stock::{StockWant, stock_wants};
pub use wants::Note;

use crate::cook::{Recipe, record};
use crate::fragments::Fragments;
use crate::lint::skeleton_warnings;
use crate::resolver::{file_name, text_hash};
use crate::text::{self, Node};
use crate::{AssetRef, Refusal, Resolver};
use clips::Clips;
use family::Family;
use graph::Origins;
use includes::Includes;
use merged_clips::{DeclaredClips, MergedClips};
use poseplan::def::{Data, PlanDef, Rig, RootMotionMode, Value};
use poseplan::graph::Traits;
use poseplan::{ArtifactKind, Target, limits};
use scope::Scope;
use sources::Sources;
use wants::Wants;

const FORMAT: usize = 1;
/// Every whole number up to here survives a reader of JSON.
const HIGHEST_REVISION: f64 = ((1u64 << 53) - 1) as f64;
pub(crate) const KEYS: &[&str] = &[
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
    "bones",
    "clips",
    "wants",
    "presets",
    "masks",
    "layers",
    "constraints",
    "initially",
    "assign",
    "fallback",
    "lods",
    "targets",
    "mirrors",
    "schemas",
    "databases",
    "slots",
    "montages",
];
pub(crate) const ROOT_MOTION_MODES: &[(&str, RootMotionMode)] = &[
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
    let includes = Includes::find(file_name(file), text, resolver);
    let fragments =
        Fragments::load(includes.readable.iter().map(|(_, text)| &**text).chain([text]), resolver);
    let (mut recipe, warnings) =
        text::read_with(file, text, (&includes.readable, &fragments), |top, others| {
            let family = Family::new((file_name(file), top), &includes, others)?;
            read_plan(&family, (file, text), resolver, (target, traits))
        })?;
    let record = |(path, text): &(String, String)| {
        record(AssetRef::File(path.clone()).portable_name(), 0, text_hash(text))
    };
    recipe.included.extend(includes.readable.iter().map(record).chain(fragments.records()));
    Ok(Recipe { warnings, ..recipe })
}

fn read_plan(
    family: &Family<'_>,
    (file, text): (&str, &str),
    resolver: &dyn Resolver,
    (target, traits): (Target, &Traits),
) -> Option<Recipe> {
    let (table, wants) = (family.top(), Wants::new(family));
    let declared_clips = DeclaredClips::new(family, &wants);
    let merged_clips = MergedClips::new(family, &declared_clips);
    let specs = merged_clips.specs();
    let skeleton_file = table.require("skeleton").and_then(sources::asset_ref);
    let other_skeletons = family.other_skeletons();
    let clip_files = specs.iter().filter_map(|spec| spec.file.as_ref());
    let sources = Sources::load(skeleton_file.iter().chain(&other_skeletons).chain(clip_files), resolver);
    let (rig, rig_record) = skeleton_file.as_ref().and_then(|file| sources.get(file)).unzip();
    if let Some((file, rig)) = skeleton_file.as_ref().zip(rig) {
        skeleton_warnings(&rig.skeleton).into_iter().for_each(|warning| file.node.report(warning));
    }
    let bone_aliases = bones::declare(family, rig.map(|rig| &rig.skeleton));
    let require_rest_pose = table.read("require_rest_pose", Node::boolean).unwrap_or(false);
    let clips = Clips::load(&specs, (&sources, resolver), rig, require_rest_pose, target);

    for (file, rig) in other_skeletons.iter().filter_map(|file| Some((file, rig?))) {
        family::check_skeleton(file, &sources, rig, require_rest_pose);
    }

    let scoped_masks = family.scoped("masks", limits::MASKS);
    let mask_nodes: Vec<Node<'_>> = scoped_masks.iter().map(|mask| mask.renamed()).collect();
    let mut late_curves: Vec<&str> =
        family.all("curves", limits::CURVES, Node::items).into_iter().filter_map(Node::text).collect();
    let mut seen = std::collections::HashSet::new();
    late_curves.retain(|curve| seen.insert(*curve));
    let curves: std::collections::BTreeSet<&str> =
        clips.curve_names().chain(late_curves.iter().copied()).collect();
    let variable_nodes = family.all("variables", limits::PARAMS, Node::entries);
    let scope = Scope {
        skeleton: rig.map(|rig| &rig.skeleton),
        names: params::read(
            &family.all("params", limits::PARAMS, Node::entries),
            &variable_nodes,
            &family.links(),
            curves.iter().map(|&name| name.to_owned()).collect(),
        )
        .into(),
        clips: clips.stages(),
        masks: mask_nodes.iter().map(|node| node.key).collect(),
        origins: Origins::new(family),
        injects_sources: family
            .all("montages", limits::MONTAGES, Node::entries)
            .iter()
            .any(|it| it.peek("source").is_some()),
    };
    let defaults = PlanDef::default();
    let mut plan = PlanDef {
        require_rest_pose,
        curves: late_curves.iter().map(|&name| name.to_owned()).collect(),
        root_motion: table
            .read("root_motion", |node| node.choice(ROOT_MOTION_MODES))
            .unwrap_or(defaults.root_motion),
        max_events: table
            .read("max_events", |node| node.count(0..=limits::EVENTS_PER_UPDATE))
            .unwrap_or(defaults.max_events),
        tables: tables_of_traits(family, &merged_clips.aliases, &bone_aliases, &wants, &scope.origins),
        bound: bind::read_all(&family.all("bind", limits::PARAMS, Node::entries), &scope),
        lods: table
            .list("lods", limits::LODS, Node::items)
            .into_iter()
            .map(|node| lods::read(node, &scope))
            .collect(),
        masks: mask_nodes.iter().map(|&node| masks::read(node, &scope, &curves)).collect(),
        layers: layers::read_all(&table.list("layers", limits::LAYERS, Node::items), &scope),
        constraints: constraints::read_all(&constraints::of_top_plan(family), &scope),
        fallback: table
            .read("fallback", |node| layers::fallback(node, &scope, defaults.fallback))
            .unwrap_or(defaults.fallback),
        ..PlanDef::default()
    };
    plan.params = scope.names.borrow().params.clone();
    let revision = table.read("revision", |node| node.whole(0.0..=HIGHEST_REVISION)).unwrap_or(0.0) as u64;
    let settings = targets::read(table.get("targets"), &scope, target);

    let contract = rig?.contract();
    let reads = survey::complete(&mut plan, &scope, (&contract.skeleton, traits));
    plan.kept_bones = settings.kept_bones(&contract.skeleton, &plan.constraints, &reads);
    let rig = Rig { contract: &contract, kept_bones: plan.kept_bones.as_deref(), require_rest_pose };
    let clips = clips.into_entries(rig, &settings);
    mirror_poses::bake(&mut plan.tables, (&clips, &merged_clips.aliases), &contract.skeleton, &scope.origins);
    let headers = clips.iter().map(|entry| entry.as_ref().map(|entry| &entry.header));
    let declared = scope.declared(&plan, (&contract.skeleton, traits), headers);
    poseplan::graph::check(&declared, &mut scope.names.borrow_mut())
        .into_iter()
        .for_each(|fault| scope.origins.report(fault));
    let has_databases = plan.tables.iter().any(|(key, _)| key == "databases");
    let specs = has_databases.then(|| poseplan::graph::databases(&declared, &mut scope.names.borrow_mut()));
    let clips: Vec<_> = clips.into_iter().collect::<Option<_>>()?;
    let cook = |spec| crate::matching::cook(spec, &contract.skeleton, &clips, |it| scope.origins.report(it));
    plan.databases = specs.iter().flatten().map(cook).collect::<Option<_>>()?;
    Some(Recipe {
        kind: ArtifactKind::Plan,
        target,
        file: file.to_owned(),
        source: record(file_name(file), revision, text_hash(text)),
        rig: rig_record.cloned(),
        included: other_skeletons.iter().filter_map(|file| Some(sources.get(file)?.1.clone())).collect(),
        contract,
        plan,
        clips,
        traits: traits.clone(),
        warnings: Vec::new(),
        notes: wants.notes.clone(),
    })
}

/// The top-level tables that only the graph reads.
fn tables_of_traits<'a>(
    family: &Family<'a>,
    clip_aliases: &[(String, String)],
    bone_aliases: &[(String, Node<'a>)],
    wants: &Wants<'a>,
    origins: &Origins<'a>,
) -> Vec<(String, Value)> {
    let top = family.top().node;
    let scoped = |key, limit| -> Vec<_> {
        family
            .scoped(key, limit)
            .into_iter()
            .filter_map(|it| Some((it.name, origins.value(it.node)?)))
            .collect()
    };
    let mirrors = scoped("mirrors", limits::MASKS);
    let alias = |(name, clip): &(String, String)| (name.clone(), origins.made(top, Data::Text(clip.clone())));
    let montages = family.scoped("montages", limits::MONTAGES).into_iter();
    let montages: Vec<_> =
        montages.filter_map(|it| Some((it.name, origins.montage(it.node, it.member)?))).collect();
    let own = ["slots", "initially", "assign"].into_iter();
    let own =
        own.filter_map(|key| family.top().read(key, |node| Some((key.to_owned(), origins.value(node)?))));
    let bone_aliases =
        bone_aliases.iter().filter_map(|(name, bone)| Some((name.clone(), origins.value(*bone)?)));
    let wants = wants.all.iter().map(|(name, want)| {
        let stand_in = want.stand_in.and_then(|node| origins.value(node));
        (name.clone(), stand_in.unwrap_or_else(|| origins.made(want.node, Data::Flag(false))))
    });
    [
        ("mirrors", mirrors),
        ("montages", montages),
        ("clip_aliases", clip_aliases.iter().map(alias).collect()),
        ("bone_aliases", bone_aliases.collect()),
        ("wants", wants.collect()),
        ("schemas", scoped("schemas", limits::DATABASES)),
        ("databases", scoped("databases", limits::DATABASES)),
    ]
    .into_iter()
    .filter(|(_, entries)| !entries.is_empty())
    .map(|(key, entries)| (key.to_owned(), origins.made(top, Data::Table(entries))))
    .chain(own)
    .collect()
}
