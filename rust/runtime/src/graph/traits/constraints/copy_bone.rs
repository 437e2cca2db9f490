//! `copy_bone`.

use super::virtual_bone::Place;
use super::{Inputs, label};
use crate::def::{Space, WriteMode};
use crate::graph::{Args, Builder, Run, Setting, Table, Task};
use crate::solvers::BoneWrite;
use crate::{BoneIndex, Plan};

pub(super) const KEYS: &[&str] = &["from", "to", "space", "translation", "rotation", "scale"];

#[derive(Debug)]
struct CopyBone {
    from: Place,
    to: BoneIndex,
    space: Space,
    /// Whether it copies the translation, the rotation and the scale.
    parts: [bool; 3],
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    let parts = [("translation", true), ("rotation", true), ("scale", false)]
        .map(|(key, default)| table.read(key, Setting::flag).unwrap_or(default));
    let space =
        table.read("space", |space| space.choice(super::write_bone::SPACES)).unwrap_or(Space::Component);
    let (to, name) = (builder.bone(table.require("to")?)?, table.require("from")?);
    inputs.changes.push(to);
    let from = Place::read(name, to, builder)?;
    if matches!(from, Place::Virtual(_)) && (space == Space::Local || parts[2]) {
        return name
            .refuse("InvalidValue", "a virtual bone has only a place and a rotation, in component space");
    }
    Some(Box::new(CopyBone { from, to, space, parts }))
}

impl Task for CopyBone {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        format!(
            "copy_bone {} to {}, weight {:.3}",
            self.from.name(plan),
            label(self.to, plan),
            args.get::<f32>()
        )
    }

    fn may_scale_unevenly(&self) -> bool {
        self.parts[2]
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let from = match self.from {
            Place::Bone(bone) if self.space == Space::Local => run.local(bone),
            _ => self.from.find(run),
        };
        BoneWrite {
            space: self.space,
            mode: WriteMode::Replace,
            translation: self.parts[0].then_some(from.translation),
            rotation: self.parts[1].then_some(from.rotation),
            scale: self.parts[2].then_some(from.scale),
        }
        .apply(run.posed_chain(self.to), args.get(), run.pose);
    }
}
