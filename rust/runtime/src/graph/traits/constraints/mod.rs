//! Constraints: a task, and settings that it is given in each update. Each is a trait, or an entry of `[[constraints]]`.

mod aim;
mod copy_bone;
mod foot_placement;
mod hand_ik;
mod legs;
mod orientation;
mod stride_warp;
mod two_bone_ik;
mod virtual_bone;
mod write_bone;

pub(crate) use virtual_bone::{Pinned, VirtualBone};

use crate::BoneIndex;
use crate::def::Rotation;
use crate::graph::{
    Builder, Call, Evaluate, Fills, Number, Query, Setting, Table, Task, TaskId, Trait, TraitType, Update,
};
use crate::instance::Settings;

type Read = fn(&Table<'_>, &mut Inputs, &mut Builder<'_>) -> Option<Box<dyn Task>>;

/// Each one's name, its keys and its reader.
const KINDS: &[(&str, &[&str], Read)] = &[
    ("two_bone_ik", two_bone_ik::KEYS, two_bone_ik::read),
    ("write_bone", write_bone::KEYS, write_bone::read),
    ("rotate_root", orientation::ROOT_KEYS, orientation::read),
    ("orientation_warp", orientation::WARP_KEYS, orientation::read),
    ("stride_warp", stride_warp::KEYS, stride_warp::read),
    ("foot_placement", foot_placement::KEYS, foot_placement::read),
    ("aim", aim::KEYS, aim::read),
    ("copy_bone", copy_bone::KEYS, copy_bone::read),
    ("virtual_bone", virtual_bone::KEYS, virtual_bone::read),
    ("hand_ik", hand_ik::KEYS, hand_ik::read),
];

pub(super) const TRAITS: &[TraitType] = &{
    let (mut traits, mut at) = ([TraitType::additive("", build); KINDS.len()], 0);
    while at < KINDS.len() {
        traits[at] = TraitType::additive(KINDS[at].0, build);
        at += 1;
    }
    traits
};

/// The names of the built-in constraints.
#[doc(hidden)]
pub fn constraint_names() -> impl Iterator<Item = &'static str> + Clone {
    KINDS.iter().map(|(name, ..)| *name)
}

/// A task's arguments: its weight, and then its inputs in the order in which they were read.
type Values = [f32; 12];

#[derive(Debug)]
enum Input {
    Number(Number),
    Rotation(Rotation),
}

#[derive(Debug, Default)]
struct Inputs {
    list: Vec<Input>,
    /// Whether the last is multiplied by what the distance matching beneath could not make up by play rate.
    ends_in_stride: bool,
    /// A bone on which its node's effective weight multiplies its own.
    weighed_on: Option<BoneIndex>,
    /// The bones whose local transforms it may change.
    changes: Vec<BoneIndex>,
}

/// What `explain` says of a constraint.
#[derive(Debug)]
pub(crate) struct Caption {
    pub task: TaskId,
    pub kind: &'static str,
    /// Its kind, unless it is one of a sub-plan's `[[constraints]]`.
    pub name: String,
    pub bones: Vec<BoneIndex>,
}

/// A setting that is refused has been reported, so its stand-in is never played.
impl Inputs {
    fn number(&mut self, setting: Option<Setting<'_>>, default: f32, builder: &mut Builder<'_>) {
        let number = setting.and_then(|setting| builder.number(setting));
        self.list.push(Input::Number(number.unwrap_or(Number::Constant(default))));
    }

    fn vector(&mut self, vector: Option<crate::graph::Vector>, default: [f32; 3]) {
        self.list.extend(vector.unwrap_or(default.map(Number::Constant)).map(Input::Number));
    }

    /// Notes that it changes the last three bones down to `tip`.
    fn bends(&mut self, tip: BoneIndex, builder: &Builder<'_>) {
        self.changes.extend(builder.skeleton().lineage(tip).take(3));
    }

    fn rotation(&mut self, setting: Option<Setting<'_>>, builder: &mut Builder<'_>) {
        let rotation = setting.and_then(|setting| builder.rotation(setting));
        let identity = || Rotation::Quaternion([0.0, 0.0, 0.0, 1.0].map(Number::Constant));
        self.list.push(Input::Rotation(rotation.unwrap_or_else(identity)));
    }
}

/// Its state is its values, as the last update read them.
#[derive(Debug)]
pub(crate) struct Constraint {
    weight: Number,
    inputs: Inputs,
    values: usize,
    pub task: TaskId,
    /// In `[[constraints]]`.
    max_lod: Option<u8>,
}

fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    Some(Box::new(Constraint::read(own, None, builder)?))
}

impl Constraint {
    /// `weight` is one that stands beside it, as in `[[constraints]]`.
    pub fn read(own: Setting<'_>, weight: Option<Setting<'_>>, builder: &mut Builder<'_>) -> Option<Self> {
        let Some(&(kind, keys, read)) = KINDS.iter().find(|(name, ..)| *name == own.key) else {
            own.report_at_key(
                crate::graph::Fault::new("UnknownKey", "not a constraint")
                    .suggesting(own.key, constraint_names()),
            );
            return None;
        };
        let table = own.table(&[keys, &["weight"]].concat())?;
        if let Some(extra) = weight.and(table.get("weight")) {
            return extra.refuse("InvalidValue", "the constraint already has a `weight`");
        }
        let weight = weight.or(table.get("weight")).and_then(|weight| builder.number(weight));
        let mut inputs = Inputs::default();
        let task = read(&table, &mut inputs, builder)?;
        if builder.is_additive() {
            let cause = format!("`{kind}` needs a pose beneath it, and this source is additive");
            return own.refuse("AdditiveMismatch", cause);
        }
        let (task, mut bones) = (builder.boxed_task(task), std::mem::take(&mut inputs.changes));
        bones.sort_unstable();
        builder.graph.captions.push(Caption { task, kind, name: kind.to_owned(), bones });
        let size = |input: &Input| if matches!(input, Input::Rotation(_)) { 4 } else { 1 };
        Some(Self {
            weight: weight.unwrap_or(Number::Constant(1.0)),
            values: 1 + inputs.list.iter().map(size).sum::<usize>(),
            inputs,
            task,
            max_lod: None,
        })
    }

    pub fn up_to(self, max_lod: Option<u8>) -> Self {
        Self { max_lod, ..self }
    }

    /// `share` multiplies its weight. Returns whether anything is left of that.
    #[inline]
    fn fill(&self, share: f32, values: &mut [f32], settings: &mut Settings<'_>) -> bool {
        values[0] = settings.number(&self.weight).clamp(0.0, 1.0) * share;
        if values[0] <= 0.0 {
            values.fill(0.0);
            return false;
        }
        let mut at = 1;
        for input in &self.inputs.list {
            match input {
                Input::Number(number) => values[at] = settings.number(number),
                Input::Rotation(rotation) => {
                    settings.rotation(rotation).write_to_slice(&mut values[at..]);
                    at += 3;
                }
            }
            at += 1;
        }
        true
    }

    /// Reads its settings into its state.
    pub fn note(&self, state: &mut [u8], update: &mut Update<'_>) {
        update.read(|settings| self.fill(1.0, bytemuck::cast_slice_mut(state), settings));
    }

    /// For the top plan's `[[constraints]]`, which keep no state.
    pub fn call(&self, weight: f32, history: u16, settings: &mut Settings<'_>) -> Option<Call> {
        let mut values = Values::default();
        self.fill(weight, &mut values, settings)
            .then(|| Call { history, ..Call::plain(self.task) }.with(values))
    }
}

impl Trait for Constraint {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn state_bytes(&self) -> usize {
        self.values * size_of::<f32>()
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        self.note(state, update);
        update.pass_down();
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        let (noted, mut values): (&[f32], _) = (bytemuck::cast_slice(state), Values::default());
        if noted[0] > 0.0 {
            values.iter_mut().zip(noted).for_each(|(value, noted)| *value = *noted);
            if self.inputs.ends_in_stride {
                values[self.values - 1] *= evaluate.stride();
            }
            values[0] *= self.inputs.weighed_on.map_or(1.0, evaluate.weight_on);
            evaluate.push_up_to(self.max_lod, self.task, values);
        }
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        format!("at {:.3}", bytemuck::cast_slice::<_, f32>(state)[0])
    }
}

/// A bone that IK can bring to a place by turning its parent and grandparent.
fn limb_tip(name: Setting<'_>, builder: &mut Builder<'_>) -> Option<BoneIndex> {
    let (tip, skeleton) = (builder.bone(name)?, builder.skeleton());
    let Some(upper) = skeleton.lineage(tip).nth(2) else {
        return name
            .refuse("InvalidChain", format!("`{}` has no grandparent for IK to turn", skeleton.label(tip)));
    };
    builder.graph.reads.push((upper, tip));
    Some(tip)
}

fn label(bone: BoneIndex, plan: &crate::Plan) -> impl std::fmt::Display {
    plan.contract().skeleton.label(bone)
}
