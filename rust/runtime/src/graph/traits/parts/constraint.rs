//! `two_bone_ik` and `write_bone`: a constraint on one node's pose.

use crate::def::{Space, WriteBoneDef, WriteMode};
use crate::graph::{
    Args, Builder, Evaluate, Fills, Needs, Number, Query, Run, Setting, Table, Task, TaskId, Trait, Update,
    Vector,
};
use crate::solvers::{BoneWrite, TwoBoneIk};
use crate::{BoneIndex, ParamValue, Plan};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

const SPACES: &[(&str, Space)] = &[("local", Space::Local), ("component", Space::Component)];
const MODES: &[(&str, WriteMode)] = &[("replace", WriteMode::Replace), ("add", WriteMode::Add)];

#[derive(Debug)]
pub(super) struct Constraint {
    weight: Number,
    kind: Kind,
    task: TaskId,
    /// In a sub-plan's `[[constraints]]`.
    max_lod: Option<u8>,
}

#[derive(Clone, Debug)]
enum Kind {
    Reach { tip: BoneIndex, target: Vector, pole: Option<Vector> },
    Write(Box<WriteBoneDef>),
}

/// The settings as the last update read them: its state, and its task's arguments.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Values {
    weight: f32,
    /// The target and pole, or the translation and scale.
    vectors: [[f32; 3]; 2],
    rotation: [f32; 4],
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    Some(Box::new(Constraint::read(own, None, builder)?))
}

impl Constraint {
    /// `weight` is one that stands beside it, as in `[[constraints]]`.
    pub fn read(own: Setting<'_>, weight: Option<Setting<'_>>, builder: &mut Builder<'_>) -> Option<Self> {
        let is_reach = own.key == "two_bone_ik";
        let table = own.table(match is_reach {
            true => &["tip", "target", "pole", "weight"],
            false => &["bone", "space", "mode", "translation", "rotation", "scale", "weight"],
        })?;
        if let Some(extra) = weight.and(table.get("weight")) {
            return extra.refuse("InvalidValue", "the constraint already has a `weight`");
        }
        let weight = weight.or(table.get("weight")).and_then(|weight| builder.number(weight));
        let kind = if is_reach { reach(&table, builder) } else { write(&table, builder) }?;
        if builder.is_additive() {
            let cause = format!("`{}` needs a pose beneath it, and this source is additive", own.key);
            return own.refuse("AdditiveMismatch", cause);
        }
        Some(Self {
            weight: weight.unwrap_or(Number::Constant(1.0)),
            task: builder.task(kind.clone()),
            kind,
            max_lod: None,
        })
    }

    pub fn up_to(self, max_lod: Option<u8>) -> Self {
        Self { max_lod, ..self }
    }

    pub fn values(&self, update: &mut Update<'_>) -> Values {
        let mut values = Values { weight: update.number(&self.weight).clamp(0.0, 1.0), ..Values::zeroed() };
        let (vectors, rotation) = match &self.kind {
            _ if values.weight == 0.0 => return values,
            Kind::Reach { target, pole, .. } => ([Some(target), pole.as_ref()], None),
            Kind::Write(def) => ([def.translation.as_ref(), def.scale.as_ref()], def.rotation.as_ref()),
        };
        values.vectors = vectors.map(|vector| vector.map_or([0.0; 3], |it| update.vector(it).to_array()));
        values.rotation = rotation.map_or([0.0; 4], |it| update.rotation(it).to_array());
        values
    }

    pub fn push(&self, values: Values, evaluate: &mut Evaluate<'_>) {
        if values.weight > 0.0 {
            evaluate.push_up_to(self.max_lod, self.task, values);
        }
    }
}

fn reach(table: &Table<'_>, builder: &mut Builder<'_>) -> Option<Kind> {
    let target = table.require("target").and_then(|target| builder.vector(target));
    let (pole, name) = (table.read("pole", |pole| builder.vector(pole)), table.require("tip")?);
    let (tip, skeleton) = (builder.bone(name)?, builder.skeleton());
    let Some(upper) = skeleton.lineage(tip).nth(2) else {
        return name
            .refuse("InvalidChain", format!("`{}` has no grandparent for IK to turn", skeleton.label(tip)));
    };
    builder.graph.reads.push((upper, tip));
    Some(Kind::Reach { tip, target: target?, pole })
}

fn write(table: &Table<'_>, builder: &mut Builder<'_>) -> Option<Kind> {
    if !table.has_unknown_keys
        && ["translation", "rotation", "scale"].iter().all(|it| table.get(it).is_none())
    {
        return table.whole.refuse("MissingKey", "`translation` or `rotation` or `scale` is missing");
    }
    Some(Kind::Write(Box::new(WriteBoneDef {
        space: table.read("space", |space| space.choice(SPACES)).unwrap_or_default(),
        mode: table.read("mode", |mode| mode.choice(MODES)).unwrap_or_default(),
        translation: table.read("translation", |translation| builder.vector(translation)),
        rotation: table.read("rotation", |rotation| builder.rotation(rotation)),
        scale: table.read("scale", |setting| scale(setting, builder)),
        bone: builder.bone(table.require("bone")?)?,
    })))
}

/// A vector, or one number for all three axes.
fn scale(setting: Setting<'_>, builder: &mut Builder<'_>) -> Option<Vector> {
    let param = setting.as_text().and_then(|name| builder.names.find(name).ok()?);
    let is_vector =
        |param: crate::ParamId| matches!(builder.names.params[param.get()].default, ParamValue::Vector(_));
    if setting.is_list() || param.is_some_and(is_vector) {
        return builder.vector(setting);
    }
    builder.number(setting).map(|factor| [factor.clone(), factor.clone(), factor])
}

impl Trait for Constraint {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn state_bytes(&self) -> usize {
        size_of::<Values>()
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        *bytemuck::from_bytes_mut(state) = self.values(update);
        update.pass_down();
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.push(*bytemuck::from_bytes(state), evaluate);
    }

    fn describe(&self, state: &[u8], query: &mut Query<'_>) -> String {
        let weight = bytemuck::from_bytes::<Values>(state).weight;
        format!("{} at {weight:.3}", query.plan.contract().skeleton.label(self.kind.bone()))
    }
}

impl Kind {
    fn bone(&self) -> BoneIndex {
        match self {
            Self::Reach { tip, .. } => *tip,
            Self::Write(def) => def.bone,
        }
    }
}

impl Task for Kind {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        let (Values { weight, vectors, .. }, bone) =
            (args.get(), plan.contract().skeleton.label(self.bone()));
        match self {
            Self::Reach { .. } => {
                format!("two_bone_ik {bone} to {:.1}, weight {weight:.3}", Vec3::from(vectors[0]))
            }
            Self::Write(_) => format!("write_bone {bone}, weight {weight:.3}"),
        }
    }

    fn needs(&self) -> Needs {
        match self {
            Self::Reach { .. } => Needs::All,
            Self::Write(def) if def.space == Space::Component => Needs::Ancestors,
            Self::Write(_) => Needs::Own,
        }
    }

    fn may_scale_unevenly(&self) -> bool {
        matches!(self, Self::Write(def) if def.scale.as_ref().is_some_and(|[x, y, z]| x != y || y != z))
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let Values { weight, vectors, rotation } = args.get();
        let ([first, second], chain) = (vectors.map(Vec3::from), run.posed_chain(self.bone()));
        match self {
            Self::Reach { pole, .. } => {
                TwoBoneIk { target: first, pole: pole.as_ref().map(|_| second) }
                    .apply(chain, weight, run.pose);
            }
            Self::Write(def) => BoneWrite {
                space: def.space,
                mode: def.mode,
                translation: def.translation.as_ref().map(|_| first),
                rotation: def.rotation.as_ref().map(|_| Quat::from_array(rotation)),
                scale: def.scale.as_ref().map(|_| second),
            }
            .apply(chain, weight, run.pose),
        }
    }
}
