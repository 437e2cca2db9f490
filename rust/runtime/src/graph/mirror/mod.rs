//! Mirror tables: which bones, curves and names change places, and how each bone's axes carry over.

mod names;
mod pairs;
mod pose;
mod reflect;

pub(crate) use reflect::Reflect;

use super::{Builder, Fault, Setting, Table, TaskId};
use crate::motion::Motion;
use crate::{BoneIndex, limits};
use glam::{DQuat, Quat, Vec3};
use names::Swaps;
use reflect::Carry;
use std::collections::BTreeMap;

const AXES: &[(&str, Vec3)] = &[("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z)];

#[derive(Debug)]
pub(crate) struct Mirror {
    /// As the plan first names it; empty for the built-in one.
    pub label: String,
    /// The normal of the plane, in component space.
    axis: Vec3,
    /// For each bone, the one whose motion it takes. A bone with none keeps its place on its parent.
    partners: Vec<Option<BoneIndex>>,
    carries: Vec<Carry>,
    /// Only those that change, here and below.
    pub curves: BTreeMap<String, String>,
    marks: BTreeMap<String, String>,
    /// Mirrors a pose that is not additive.
    pub task: TaskId,
}

impl Mirror {
    /// A marker's, event's or notify's name as it is seen in the mirror.
    pub fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.marks.get(name).map_or(name, String::as_str)
    }

    pub fn partner(&self, bone: BoneIndex) -> BoneIndex {
        self.partners[bone.get()].unwrap_or(bone)
    }

    /// Root motion as it is seen in the mirror.
    pub fn motion(&self, Motion { translation, rotation }: Motion) -> Motion {
        let signs = (Vec3::ONE - 2.0 * self.axis).as_dvec3();
        let rotation = DQuat::from_vec4((rotation.xyz() * -signs).extend(rotation.w));
        Motion { translation: translation * signs, rotation }
    }

    /// A turn in component space as it is seen in the mirror.
    fn turn(&self, turn: Quat) -> Quat {
        Quat::from_vec4((turn.xyz() * (2.0 * self.axis - 1.0)).extend(turn.w))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        (self.axis, &self.partners, &self.curves, &self.marks)
            == (other.axis, &other.partners, &other.curves, &other.marks)
    }
}

impl Builder<'_> {
    /// The table that `name` names, or else the built-in one. `user` is the trait that asks.
    pub(crate) fn mirror(&mut self, user: Setting<'_>, name: Option<Setting<'_>>) -> Option<u16> {
        let written = match name {
            Some(name) => Some(self.written_mirror(name)?),
            None => None,
        };
        let label = written.map_or("", |written| written.key);
        let table = match self.mirrors_read.get(label) {
            Some(known) => *known,
            None => self.add_mirror(user, written),
        };
        self.mirrors_read.insert(label.to_owned(), table);
        let table = table?;
        if self.mirrors_beneath.iter().any(|&other| other != table) {
            return user.refuse("InvalidValue", "a mirror beneath this one has another table");
        }
        self.mirrors_beneath.insert(table);
        Some(table)
    }

    fn add_mirror(&mut self, user: Setting<'_>, written: Option<Setting<'_>>) -> Option<u16> {
        let mirror = read(self, user, written)?;
        if let Some(same) = self.graph.mirrors.iter().position(|known| known.is_same_as(&mirror)) {
            return Some(same as u16);
        }
        if self.graph.mirrors.len() == limits::MIRRORS {
            return user.refuse("LimitExceeded", format!("the plan has over {} mirrors", limits::MIRRORS));
        }
        let (graph, bones) = (&mut self.graph, (0..mirror.partners.len() as u16).map(BoneIndex));
        let table = graph.mirrors.len() as u16;
        graph.reads.extend(bones.map(|bone| (bone, mirror.partner(bone))).filter(|(a, b)| a != b));
        graph.tasks.push(Box::new(Reflect { table, space: None }));
        graph.mirrors.push(mirror);
        Some(table)
    }
}

impl<'a> Builder<'a> {
    fn written_mirror(&self, setting: Setting<'_>) -> Option<Setting<'a>> {
        let name = setting.text()?;
        let tables = self.top_table("mirrors").map_or(Some(Vec::new()), Setting::entries)?;
        let found =
            self.scoped(name).iter().find_map(|name| tables.iter().copied().find(|it| it.key == name));
        setting.check(found.ok_or_else(|| {
            Fault::new("UnknownMirror", format!("the plan has no mirror `{name}`"))
                .suggesting(name, tables.iter().map(|table| table.key))
        }))
    }
}

fn read(builder: &mut Builder<'_>, user: Setting<'_>, written: Option<Setting<'_>>) -> Option<Mirror> {
    let table = match written {
        Some(written) => Some(written.table(&["axis", "pairs", "bones", "curves", "markers", "pose"])?),
        None => None,
    };
    let get = |key| table.as_ref().and_then(|table: &Table<'_>| table.get(key));
    let posed = get("pose").map_or(Some(None), |pose| pose::skeleton(builder, pose).map(Some))?;
    let (place, skeleton) = (written.unwrap_or(user), posed.as_ref().unwrap_or(builder.skeleton()));
    let patterns = get("pairs").map_or(Some(Swaps::built_in()), Swaps::read);
    let [curves, marks] =
        ["curves", "markers"].map(|key| get(key).map_or(Some(Swaps::default()), Swaps::read));
    let listed = get("bones").map_or(Some(Vec::new()), |bones| pairs::listed(builder, bones));
    let axis = get("axis").map_or(Some(None), |axis| axis.choice(AXES).map(Some));
    let (patterns, curves, marks) = (patterns?, curves?, marks?);
    let (partners, axis) = pairs::find(skeleton, &patterns, &listed?, axis?, place)?;

    let headers = || builder.headers();
    let of_marks = headers().flat_map(|clip| clip.events.iter().chain(&clip.markers)).map(|mark| &mark.name);
    let of_notifies = headers().flat_map(|clip| &clip.notifies).map(|notify| &notify.name);
    Some(Mirror {
        label: written.map_or("", |written| written.key).to_owned(),
        carries: Carry::of_each_bone(skeleton, &partners, axis),
        curves: curves.changes(&patterns, builder.names.curves.iter()),
        marks: marks.changes(&patterns, of_marks.chain(of_notifies)),
        task: TaskId(builder.graph.tasks.len() as u32),
        axis,
        partners,
    })
}
