//! `write_bone`.

use super::{Inputs, Values, label};
use crate::def::{Space, WriteMode};
use crate::graph::{Args, Builder, Needs, Run, Setting, Table, Task, Vector};
use crate::solvers::BoneWrite;
use crate::{BoneIndex, ParamValue, Plan};
use glam::{Quat, Vec3};

pub(super) const KEYS: &[&str] = &["bone", "space", "mode", "translation", "rotation", "scale"];
pub(super) const SPACES: &[(&str, Space)] = &[("local", Space::Local), ("component", Space::Component)];
const MODES: &[(&str, WriteMode)] = &[("replace", WriteMode::Replace), ("add", WriteMode::Add)];

#[derive(Debug)]
struct Write {
    bone: BoneIndex,
    space: Space,
    mode: WriteMode,
    /// Whether it writes the translation, the rotation and the scale.
    parts: [bool; 3],
    is_uneven: bool,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    let parts = ["translation", "rotation", "scale"].map(|key| table.get(key).is_some());
    if !table.has_unknown_keys && parts == [false; 3] {
        return table.whole.refuse("MissingKey", "`translation` or `rotation` or `scale` is missing");
    }
    inputs.vector(table.read("translation", |translation| builder.vector(translation)), [0.0; 3]);
    inputs.rotation(table.get("rotation"), builder);
    let scale = table.read("scale", |setting| scale(setting, builder));
    let is_uneven = scale.as_ref().is_some_and(|[x, y, z]| x != y || y != z);
    inputs.vector(scale, [1.0; 3]);
    let bone = table.require("bone").and_then(|name| builder.bone(name));
    inputs.changes.extend(bone);
    Some(Box::new(Write {
        space: table.read("space", |space| space.choice(SPACES)).unwrap_or_default(),
        mode: table.read("mode", |mode| mode.choice(MODES)).unwrap_or_default(),
        bone: bone?,
        parts,
        is_uneven,
    }))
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

impl Task for Write {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        format!("write_bone {}, weight {:.3}", label(self.bone, plan), args.get::<f32>())
    }

    fn needs(&self) -> Needs {
        if self.space == Space::Component { Needs::Ancestors } else { Needs::Own }
    }

    fn may_scale_unevenly(&self) -> bool {
        self.is_uneven
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let values: Values = args.get();
        BoneWrite {
            space: self.space,
            mode: self.mode,
            translation: self.parts[0].then(|| Vec3::from_slice(&values[1..])),
            rotation: self.parts[1].then(|| Quat::from_slice(&values[4..])),
            scale: self.parts[2].then(|| Vec3::from_slice(&values[8..])),
        }
        .apply(run.posed_chain(self.bone), values[0], run.pose);
    }
}
