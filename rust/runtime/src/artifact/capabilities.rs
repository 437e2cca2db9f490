//! The features that an artifact uses, so that an older runtime can name what it lacks.

use crate::def::{AdditiveSpace, BoneKeys, ConstraintKind, Definition, ParamDef, SourceDef};

type Uses = fn(&Definition) -> bool;

const CAPABILITIES: &[(&str, Uses)] = &[
    ("quantised_keys", |def| {
        def.clips.iter().any(|clip| matches!(clip.keys.bones, BoneKeys::Quantised { .. }))
    }),
    ("dense_keys", |def| def.clips.iter().any(|clip| clip.keys.bones.is_dense())),
    ("exact_keys", |def| def.clips.iter().any(|clip| matches!(clip.keys.bones, BoneKeys::Exact { .. }))),
    ("local_additive", |def| def.clips.iter().any(|clip| clip.header.additive == Some(AdditiveSpace::Local))),
    ("mesh_additive", |def| def.clips.iter().any(|clip| clip.header.additive == Some(AdditiveSpace::Mesh))),
    ("curves", |def| def.clips.iter().any(|clip| !clip.keys.curves.is_empty())),
    ("events", |def| def.clips.iter().any(|clip| !clip.header.events.is_empty())),
    ("markers", |def| def.clips.iter().any(|clip| !clip.header.markers.is_empty())),
    ("root_motion", |def| def.clips.iter().any(|clip| clip.keys.root_track.is_some())),
    ("bone_subset", |def| def.plan.kept_bones.is_some()),
    ("tracks", |def| def.plan.layers.iter().any(|layer| matches!(layer.source, SourceDef::Tracks { .. }))),
    ("two_bone_ik", |def| {
        def.plan.constraints.iter().any(|each| matches!(each.kind, ConstraintKind::TwoBoneIk { .. }))
    }),
    ("write_bone", |def| {
        def.plan.constraints.iter().any(|each| matches!(each.kind, ConstraintKind::WriteBone(_)))
    }),
    ("scripted", |def| {
        def.plan.constraints.iter().any(|each| matches!(each.kind, ConstraintKind::Scripted { .. }))
    }),
    ("trait_constraints", |def| {
        def.plan.constraints.iter().any(|each| matches!(each.kind, ConstraintKind::Trait(..)))
    }),
    ("slots", |def| def.plan.layers.iter().any(|layer| matches!(layer.source, SourceDef::Slot { .. }))),
    ("montages", |def| def.plan.tables.iter().any(|(key, _)| key == "montages" || key == "slots")),
    ("input_pose", |def| def.plan.layers.iter().any(|layer| layer.source == SourceDef::Input)),
    ("graph", |def| def.plan.layers.iter().any(|layer| matches!(layer.source, SourceDef::Graph(_)))),
    ("typed_params", |def| def.plan.params.iter().any(|it| *it != ParamDef::new(&it.name, it.default))),
    ("lods", |def| !def.plan.lods.is_empty() || def.plan.constraints.iter().any(|it| it.max_lod.is_some())),
    ("bound_params", |def| !def.plan.bound.is_empty()),
    ("hosted_clips", |def| def.clips.iter().any(|clip| clip.keys.bones == BoneKeys::Hosted)),
    ("notifies", |def| def.clips.iter().any(|clip| !clip.header.notifies.is_empty())),
    ("motion_matching", |def| !def.plan.databases.is_empty()),
    ("asset_links", |def| def.clips.iter().any(|clip| clip.header.asset.is_some())),
];

pub(super) fn used_by(definition: &Definition) -> Vec<String> {
    CAPABILITIES.iter().filter(|(_, uses)| uses(definition)).map(|(name, _)| (*name).to_owned()).collect()
}

pub(super) fn is_known(capability: &str) -> bool {
    CAPABILITIES.iter().any(|(name, _)| *name == capability)
}
