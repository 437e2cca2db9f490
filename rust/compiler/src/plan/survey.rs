//! What mirrors and constraints on nodes need of a plan, which must be known before its clips are cut to a target.

use super::scope::Scope;
use poseplan::def::{AdditiveSpace, ClipHeader, ConstraintKind, Data, PlanDef, SourceDef, Stage, Value};
use poseplan::expression::Names;
use poseplan::graph::{Declared, Survey, Traits, constraint_names, survey};
use poseplan::{BoneIndex, Skeleton, Ticks};

/// Adds the curves that only mirroring gives to the plan's. Returns each bone that is made from another, with that one.
pub(super) fn complete(
    plan: &mut PlanDef,
    scope: &Scope<'_>,
    (skeleton, traits): (&Skeleton, &Traits),
) -> Vec<(BoneIndex, BoneIndex)> {
    let is_in_a_layer =
        plan.layers.iter().any(|layer| matches!(&layer.source, SourceDef::Graph(graph) if matters(graph)));
    let is_at_the_top = plan.constraints.iter().any(|it| matches!(it.kind, ConstraintKind::Trait(..)));
    if !is_in_a_layer
        && !is_at_the_top
        && !plan.tables.iter().any(|(key, table)| key == "montages" && matters(table))
    {
        return Vec::new();
    }
    let header = |(name, stage): &(&str, Option<Stage>)| ClipHeader {
        additive: (*stage == Some(Stage::Additive)).then_some(AdditiveSpace::Local),
        ..ClipHeader::new((*name).to_owned(), Ticks::SECOND)
    };
    let headers: Vec<ClipHeader> = scope.clips.iter().map(header).collect();
    let mut names = scope.names.borrow_mut();
    let declared = scope.declared(plan, (skeleton, traits), headers.iter().map(Some));
    let Survey { reads, curves } =
        survey(&declared, &mut Names::new(names.params.clone(), names.curves.clone()));
    for curve in curves {
        if let Err(at) = names.curves.binary_search(&curve) {
            names.curves.insert(at, curve.clone());
            plan.curves.push(curve);
        }
    }
    reads
}

fn matters(value: &Value) -> bool {
    match &value.data {
        Data::List(items) => items.iter().any(matters),
        Data::Table(entries) => entries.iter().any(|(key, it)| {
            key == "mirror"
                || key == "motion_match"
                || constraint_names().any(|name| name == key)
                || matters(it)
        }),
        _ => false,
    }
}

impl Scope<'_> {
    /// What the plan's graphs may name. `headers` has one for each clip.
    pub fn declared<'d>(
        &'d self,
        plan: &'d PlanDef,
        (skeleton, traits): (&'d Skeleton, &'d Traits),
        headers: impl Iterator<Item = Option<&'d ClipHeader>>,
    ) -> Declared<'d> {
        Declared {
            traits,
            skeleton,
            clips: self.clips.iter().map(|(name, _)| *name).zip(headers).collect(),
            masks: self.masks.clone(),
            tables: &plan.tables,
            constraints: &plan.constraints,
            sources: plan.layers.iter().map(|layer| (&layer.source, layer.stage)).collect(),
        }
    }
}
