//! The plan that a character has when nobody has written one.

use crate::contract::SkeletonContract;
use crate::def::{
    ConstraintDef, ConstraintKind, Definition, LayerDef, MaskDef, Number, OnMismatch, PlanDef, SourceDef,
    Stage,
};
use crate::{BoneIndex, MaskId, Skeleton};

/// What riggers call the bones of the back, in lower case.
const BACK: &[&str] = &["spine", "back", "torso", "abdomen", "chest"];
const LEG: &[&str] = &["thigh", "leg", "foot", "calf", "shin", "knee", "toe"];

/// The first bone of the upper body: the lowest bone of the back from which no leg hangs. Where names do not tell,
/// it is the child of the first fork that leads highest. `None` for a skeleton that never forks.
pub fn upper_body(skeleton: &Skeleton) -> Option<BoneIndex> {
    let is_called = |bone: BoneIndex, words: &[&str]| {
        let name = skeleton.bone(bone).name.to_lowercase();
        words.iter().any(|word| name.contains(word))
    };
    let count = skeleton.bones().len();
    let (mut has_leg, mut size, mut children) = (vec![false; count], vec![1; count], vec![0; count]);
    for bone in skeleton.indices().rev() {
        has_leg[bone.get()] |= is_called(bone, LEG);
        if let Some(parent) = skeleton.bone(bone).parent {
            has_leg[parent.get()] |= has_leg[bone.get()];
            size[parent.get()] += size[bone.get()];
            children[parent.get()] += 1;
        }
    }
    // The largest, so that a `backpack` bone does not win.
    let backs = skeleton.indices().rev().filter(|&bone| is_called(bone, BACK) && !has_leg[bone.get()]);
    backs.filter(|&bone| bone != BoneIndex::ROOT).max_by_key(|bone| size[bone.get()]).or_else(|| {
        let rest = skeleton.to_component(skeleton.rest_pose());
        let top = skeleton
            .indices()
            .max_by(|a, b| rest[a.get()].translation.z.total_cmp(&rest[b.get()].translation.z))?;
        // Hips fork three ways; a root with a helper bone or two may only fork two.
        let leaves_fork =
            |bone: &BoneIndex, ways| skeleton.bone(*bone).parent.is_some_and(|at| children[at.get()] >= ways);
        [3, 2]
            .into_iter()
            .find_map(|ways| skeleton.lineage(top).filter(|bone| leaves_fork(bone, ways)).last())
    })
}

/// The definition behind [`super::Library::stock_plan`].
pub fn stock_plan(skeleton: &Skeleton) -> Definition {
    const UPPER: Option<MaskId> = Some(MaskId(0));
    let layer = |name: &str, priority, mask, source| LayerDef {
        name: name.to_owned(),
        stage: Stage::Override,
        priority,
        weight: Number::Constant(1.0),
        mask,
        events: true,
        on_mismatch: if matches!(source, SourceDef::Tracks { .. }) {
            OnMismatch::Demote
        } else {
            OnMismatch::Refuse
        },
        source,
    };
    let slot = |name: &str| SourceDef::Slot { name: name.to_owned(), max: 4 };
    let bones = vec![(upper_body(skeleton).unwrap_or(BoneIndex::ROOT), 1.0)];
    let plan = PlanDef {
        masks: vec![MaskDef { name: "upper_body".to_owned(), bones, curves: Vec::new() }],
        layers: vec![
            layer("input", 0, None, SourceDef::Input),
            layer("full_body", 10, None, SourceDef::Tracks { max: 4 }),
            layer("upper_body", 20, UPPER, SourceDef::Tracks { max: 4 }),
            layer("upper_body_slot", 30, UPPER, slot("UpperBody")),
            layer("default_slot", 40, None, slot("DefaultSlot")),
        ],
        constraints: vec![ConstraintDef {
            max_lod: None,
            name: "scripted".to_owned(),
            weight: Number::Constant(1.0),
            kind: ConstraintKind::Scripted { max: 8 },
        }],
        ..PlanDef::default()
    };
    Definition { contract: SkeletonContract::new(skeleton.clone(), true), plan, clips: Vec::new() }
}
