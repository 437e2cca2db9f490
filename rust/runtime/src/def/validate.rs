//! Proves that a definition is safe to play, whoever wrote it. The compiler gives the friendly version of these.

use super::*;
use crate::contract::RootPolicy;
use crate::keys::KeyValue;
use crate::{ClipId, LoadError, Ticks, Transform, limits};

type Checked = Result<(), LoadError>;

pub(crate) fn count(what: &'static str, count: usize, limit: usize) -> Checked {
    if count > limit { Err(LoadError::LimitExceeded { what, count, limit }) } else { Ok(()) }
}

fn require(holds: bool, kind: &str, name: &str, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(LoadError::corrupt(format!("{kind} `{name}` {fault}"))) }
}

impl Definition {
    pub(crate) fn validate(&self) -> Checked {
        contract(self)?;
        definition(self)
    }
}

fn contract(Definition { contract, plan, .. }: &Definition) -> Checked {
    let (skeleton, policy) = (&contract.skeleton, &contract.root_policy);
    let exists = |bone: BoneIndex| bone.get() < skeleton.bones().len();
    if let RootPolicy::Unknown(name) = policy {
        return Err(LoadError::UnsupportedRootPolicy(name.clone()));
    }
    count("virtual bones", contract.virtual_bones.len(), limits::BONES)?;
    for bone in &contract.virtual_bones {
        require(exists(bone.source) && exists(bone.target), "virtual bone", &bone.name, "names no bone")?;
    }
    count("LODs", plan.lods.len(), limits::LODS)?;
    let are_droppable = plan.lods.iter().flatten().all(|&bone| exists(bone) && bone != BoneIndex::ROOT);
    require(are_droppable, "list", "lods", "names the root, or no bone")?;
    let is_subset = plan
        .kept_bones
        .as_ref()
        .is_none_or(|kept| kept.first() == Some(&BoneIndex::ROOT) && skeleton.subset(kept).is_some());
    require(is_subset, "list", "kept_bones", "lacks the root or a parent")
}

fn definition(definition: &Definition) -> Checked {
    let Definition { contract, plan, clips } = definition;
    let skeleton = &contract.skeleton;
    let posed_bones = plan.kept_bones.as_ref().map_or(skeleton.bones().len(), Vec::len);
    count("clips", clips.len(), limits::CLIPS)?;
    count("parameters", plan.params.len(), limits::PARAMS)?;
    count("masks", plan.masks.len(), limits::MASKS)?;
    count("layers", plan.layers.len(), limits::LAYERS)?;
    count("constraints", plan.constraints.len(), limits::CONSTRAINTS)?;
    count("events in an update", plan.max_events, limits::EVENTS_PER_UPDATE)?;
    clips.iter().try_for_each(|def| clip(def, posed_bones))?;
    for param in &plan.params {
        require(
            param.default.components().iter().all(|part| part.is_sane()),
            "parameter",
            &param.name,
            "is out of range",
        )?;
    }
    plan.params.iter().try_for_each(param_info)?;
    let inputs_lead = plan.params.is_sorted_by_key(|param| param.role != ParamRole::Input);
    require(inputs_lead, "list", "params", "has a variable before a parameter")?;
    for (param, value) in &plan.bound {
        let kind = plan
            .params
            .get(param.get())
            .filter(|param| param.role == ParamRole::Input)
            .map(|param| param.default.kind());
        let fits = kind == Some(value.of(&Default::default()).kind());
        require(fits, "binding", value.name(), "names no parameter of its type")?;
    }
    let scripted =
        plan.constraints.iter().filter(|each| matches!(each.kind, ConstraintKind::Scripted { .. }));
    count("`scripted` constraints", scripted.count(), 1)?;
    for mask in &plan.masks {
        let mut weights =
            mask.bones.iter().map(|entry| entry.1).chain(mask.curves.iter().map(|entry| entry.1));
        require(
            weights.all(|weight| (0.0..=1.0).contains(&weight)),
            "mask",
            &mask.name,
            "has a weight outside 0 to 1",
        )?;
        require(
            mask.bones.iter().all(|entry| entry.0.get() < skeleton.bones().len()),
            "mask",
            &mask.name,
            "names no bone",
        )?;
    }
    plan.layers.iter().try_for_each(|def| layer(def, definition))?;
    plan.constraints.iter().try_for_each(|def| constraint(def, definition))?;
    let FallbackDef { hold, fade, then } = plan.fallback;
    let is_playable = then.is_none_or(|clip| stage_of(clip, clips) == Some(Stage::Override));
    require(is_playable && hold >= Ticks::ZERO && fade >= Ticks::ZERO, "table", "fallback", "is out of range")
}

fn param_info(ParamDef { name, default, info, role }: &ParamDef) -> Checked {
    let is_scalar = matches!(default, ParamValue::Float(_));
    let fits = (is_scalar || (!info.restricts() && *role == ParamRole::Input))
        && info.scalar != Scalar::Enum(Vec::new())
        && info.range.is_none_or(|[least, most]| least.is_sane() && most.is_sane() && least <= most)
        && !matches!(role, ParamRole::Variable(Some(spring)) if !spring.is_valid());
    require(fits, "parameter", name, "has a range, choices or a spring that it cannot have")
}

fn stage_of(clip: ClipId, clips: &[ClipDef]) -> Option<Stage> {
    clips.get(clip.get()).map(|clip| clip.header.stage())
}

fn layer(layer: &LayerDef, Definition { plan, clips, .. }: &Definition) -> Checked {
    let check = |holds, fault| require(holds, "layer", &layer.name, fault);
    check(layer.mask.is_none_or(|mask| mask.get() < plan.masks.len()), "names no mask")?;
    if let OnMismatch::Substitute(clip) = layer.on_mismatch {
        check(stage_of(clip, clips) == Some(layer.stage), "has an unfit substitute")?;
    }
    let is_hosts = matches!(layer.source, SourceDef::Slot { .. } | SourceDef::Input);
    check(!is_hosts || layer.stage == Stage::Override, "has a source that cannot be additive")?;
    let mut numbers = vec![&layer.weight];
    match &layer.source {
        SourceDef::Clip { clip, rate, start } => {
            check(clip.get() < clips.len(), "names no clip")?;
            numbers.extend(start.iter().chain([rate]));
        }
        SourceDef::Tracks { max } => {
            check((1..=limits::TRACKS_PER_LAYER).contains(max), "has too few or too many tracks")?
        }
        SourceDef::Slot { max, .. } => {
            check((1..=limits::TRACKS_PER_LAYER).contains(max), "has room for too few or too many clips")?
        }
        // Its traits check their own settings as they are built.
        SourceDef::Input | SourceDef::Graph(_) => {}
    }
    check(numbers.iter().all(|number| is_valid(number, plan, 0)), "has a malformed expression")
}

fn constraint(constraint: &ConstraintDef, Definition { contract, plan, .. }: &Definition) -> Checked {
    let skeleton = &contract.skeleton;
    let check = |holds, fault| require(holds, "constraint", &constraint.name, fault);
    check(constraint.kind.bone().get() < skeleton.bones().len(), "names no bone")?;
    let mut numbers = vec![&constraint.weight];
    match &constraint.kind {
        ConstraintKind::TwoBoneIk { tip, target, pole } => {
            check(skeleton.lineage(*tip).nth(2).is_some(), "has a tip without a grandparent")?;
            numbers.extend(target.iter().chain(pole.iter().flatten()));
        }
        ConstraintKind::WriteBone(write) => {
            numbers.extend(write.translation.iter().chain(&write.scale).flatten());
            match &write.rotation {
                Some(Rotation::Quaternion(parts)) => numbers.extend(parts),
                Some(Rotation::AxisAngle { axis, degrees }) => numbers.extend(axis.iter().chain([degrees])),
                None => {}
            }
        }
        ConstraintKind::Trait(..) => {}
        ConstraintKind::Scripted { max } => {
            check((1..=limits::SCRIPTS).contains(max), "has room for too few or too many scripts")?
        }
    }
    check(numbers.iter().all(|number| is_valid(number, plan, 0)), "has a malformed expression")
}

fn is_valid(number: &Number, plan: &PlanDef, depth: usize) -> bool {
    match number {
        Number::Constant(value) => value.is_sane(),
        Number::Param(param, component) => param.get() < plan.params.len() && *component < 4,
        Number::Call(function, arguments) => {
            depth < limits::EXPRESSION_DEPTH
                && arguments.len() == function.arity()
                && arguments.iter().all(|argument| is_valid(argument, plan, depth + 1))
        }
    }
}

fn clip(ClipDef { header, keys }: &ClipDef, bone_count: usize) -> Checked {
    let check = |holds, fault| require(holds, "clip", &header.name, fault);
    check((0.0..=limits::CLIP_SECONDS).contains(&header.duration.seconds()), "has an impossible length")?;
    for marks in [&header.events, &header.markers] {
        check(marks.is_sorted_by_key(|mark| mark.time), "has events or markers out of order")?;
        check(
            marks.iter().all(|mark| (Ticks::ZERO..=header.duration).contains(&mark.time)),
            "has an event or marker outside it",
        )?;
    }
    let is_inside = |notify: &Notify| {
        (Ticks::ZERO..=header.duration).contains(&notify.time)
            && (Ticks::ZERO..=header.duration - notify.time).contains(&notify.duration)
    };
    check(header.notifies.iter().all(is_inside), "has a notify outside it")?;
    let keys_fit = match &keys.bones {
        BoneKeys::Quantised { frames, bones } => {
            let has_words = bones.iter().any(|bone| matches!(bone.rotation, RotationKeys::Animated(_)));
            check(!(has_words && keys.bones.is_dense()), "mixes dense rotations with 16-bit ones")?;
            let frames = *frames as usize;
            (1..=limits::KEYS_PER_CHANNEL).contains(&frames)
                && bones.len() == bone_count
                && bones.iter().all(|bone| bone_fits(bone, frames))
        }
        BoneKeys::Exact { bones, base } => {
            bones.len() == bone_count
                && base.is_some() == header.additive.is_some()
                && base.as_ref().is_none_or(|base| base.len() == bone_count && base.iter().all(is_sane))
        }
        BoneKeys::Hosted => true,
    };
    check(keys_fit, "has keys that do not fit its skeleton or its length")
}

fn is_sane(transform: &Transform) -> bool {
    transform.translation.is_sane() && transform.scale.is_sane() && transform.rotation.is_normalized()
}

fn bone_fits(bone: &QuantisedBone, frames: usize) -> bool {
    let vector_fits = |keys: &VectorKeys| match keys {
        VectorKeys::Neutral => true,
        VectorKeys::Constant(value) => value.is_sane(),
        VectorKeys::Animated { centre, extent, keys } => {
            centre.is_sane() && extent.is_sane() && keys.len() == frames
        }
    };
    let is_unit = |key: &[Word; 4]| {
        (key.iter().map(|word| (f32::from(word.0) / Word::ONE).powi(2)).sum::<f32>() - 1.0).abs() < 1e-3
    };
    let rotation_fits = match &bone.rotation {
        RotationKeys::Neutral => true,
        RotationKeys::Constant(key) => is_unit(key),
        RotationKeys::Animated(keys) => keys.len() == frames && keys.iter().all(is_unit),
        RotationKeys::Dense(dense) => dense.keys.len() == frames && dense.grid.is_valid(),
    };
    rotation_fits && vector_fits(&bone.translation) && vector_fits(&bone.scale)
}
