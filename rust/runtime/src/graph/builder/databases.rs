//! Reading `[databases]` and `[schemas]`, for motion matching.

use super::Builder;
use crate::graph::{Fault, NodeId, Setting, Table, TaskId, Trait};
use crate::matching::{Database, Measure, Reflection, Spec, Take, Term};
use crate::motion::Motion;
use crate::{BoneIndex, Ticks, limits};
use glam::DVec3;

const DEFAULT_RATE: i32 = 30;
const DEFAULT_MARGIN: f64 = 0.4;
/// How far a trajectory may look, either way, in seconds.
const HORIZON: f32 = 5.0;

impl<'a> Builder<'a> {
    /// The position among the graph's of the database that `name` names.
    pub(in crate::graph) fn database(&mut self, name: Setting<'_>) -> Option<usize> {
        let spec = self.spec(self.declared_under(name, ("databases", "database", "UnknownDatabase"))?)?;
        let known = &mut self.graph.databases;
        let found = known.iter().position(|known| known.spec == spec).unwrap_or(known.len());
        if found == limits::DATABASES {
            return name.refuse("LimitExceeded", format!("the plan has over {found} databases"));
        } else if found == known.len() {
            known.push(Database::new(spec));
        }
        Some(found)
    }

    /// A node that the text does not have.
    pub(in crate::graph) fn implied(
        &mut self,
        place: Setting<'_>,
        (name, behaviour): (&'static str, Box<dyn Trait>),
        beneath: Option<NodeId>,
        tasks: &[TaskId],
    ) -> Option<NodeId> {
        let node = place.check(self.node(name, behaviour, beneath, tasks))?;
        self.graph.nodes.push(node);
        Some(NodeId(self.graph.nodes.len() as u16 - 1))
    }

    fn declared_under(
        &self,
        name: Setting<'_>,
        (key, kind, code): (&str, &str, &'static str),
    ) -> Option<Setting<'a>> {
        let (text, all) = (name.text()?, self.top_table(key).map_or(Some(Vec::new()), Setting::entries)?);
        let found = self.scoped(text).iter().find_map(|name| all.iter().copied().find(|it| it.key == name));
        name.check(found.ok_or_else(|| {
            Fault::new(code, format!("the plan has no {kind} `{text}`"))
                .suggesting(text, all.iter().map(|it| it.key))
        }))
    }

    fn spec(&mut self, written: Setting<'_>) -> Option<Spec> {
        let table = written.table(&["schema", "clips", "mirror", "rate", "margin"])?;
        let reflection = table.get("mirror").filter(|mirror| mirror.as_flag() != Some(false));
        let reflection = reflection.map(|mirror| self.reflection(mirror));
        let terms = table.require("schema").and_then(|schema| self.terms(schema));
        let rate = table.read("rate", |rate| rate.whole(1..=240)).unwrap_or(DEFAULT_RATE);
        let mut spec = Spec {
            name: written.key.to_owned(),
            origin: written.value.origin,
            terms: Vec::new(),
            spacing: Ticks(Ticks::SECOND.0 / i64::from(rate)),
            margin: table.read("margin", Setting::seconds).unwrap_or(Ticks::from_seconds(DEFAULT_MARGIN)),
            takes: Vec::new(),
            tags: Vec::new(),
            reflection: reflection.clone().flatten(),
        };
        let clips = table.require("clips")?;
        let failures = clips.items()?.into_iter().filter(|&entry| self.add_takes(entry, &mut spec).is_none());
        if failures.count() > 0 || reflection == Some(None) {
            return None;
        }
        spec.terms = terms?;
        let rule =
            format!("a clip must play for the `margin`, {} s, outside `exclude`", spec.margin.seconds());
        if spec.candidates().next().is_none() {
            return clips.refuse("InvalidValue", format!("no pose can be chosen: {rule}"));
        }
        let mut reachable_tags = 0;
        for (entry, take) in clips.items()?.into_iter().zip(spec.takes.iter().filter(|it| !it.is_mirrored)) {
            let tags = spec.candidates_of(take).map(|pose| take.tags_at(spec.time(take, pose)));
            let tags = tags.reduce(|all, own| all | own);
            reachable_tags |= tags.unwrap_or(0);
            if tags.is_none() {
                let cause = format!("no pose of `{}` can be chosen: {rule}", self.header(take.clip).name);
                entry.report(Fault::warning("InvalidValue", cause));
            }
        }
        for (_, tag) in spec.tags.iter().enumerate().filter(|(bit, _)| reachable_tags >> bit & 1 == 0) {
            clips.report(Fault::warning(
                "InvalidValue",
                format!("no pose tagged `{tag}` can be chosen: {rule}"),
            ));
        }
        Some(spec)
    }

    fn reflection(&mut self, setting: Setting<'_>) -> Option<Reflection> {
        let table = self.mirror(setting, setting.as_flag().is_none().then_some(setting))?;
        let mirror = &self.graph.mirrors[usize::from(table)];
        let signs = mirror.motion(Motion { translation: DVec3::ONE, ..Motion::STILL }).translation;
        Some(Reflection {
            table,
            signs,
            partners: self.skeleton().indices().map(|it| mirror.partner(it)).collect(),
        })
    }

    fn terms(&mut self, schema: Setting<'_>) -> Option<Vec<Term>> {
        let schema = match schema.is_table() {
            true => schema,
            false => self.declared_under(schema, ("schemas", "schema", "UnknownSchema"))?,
        };
        let (table, mut terms) = (schema.table(&["bones", "trajectory"])?, Vec::new());
        for entry in table.read("bones", Setting::items).unwrap_or_default() {
            let Some(own) = entry.table(&["bone", "position", "velocity"]) else { continue };
            let Some((bone, name)) = own.require("bone").and_then(|it| self.bone(it).zip(it.as_text()))
            else {
                continue;
            };
            let measures: [(_, fn(BoneIndex) -> _); 2] =
                [("position", Measure::Position), ("velocity", Measure::Velocity)];
            add_terms(&mut terms, &own, measures.map(|(key, of)| (key, format!("{name} {key}"), of(bone))));
        }
        for entry in table.read("trajectory", Setting::items).unwrap_or_default() {
            let Some(own) = entry.table(&["time", "position", "facing"]) else { continue };
            let Some(time) = own.require("time").and_then(sample_time) else { continue };
            let (measures, seconds) =
                ([("position", Measure::Place(time)), ("facing", Measure::Facing(time))], time.seconds());
            add_terms(
                &mut terms,
                &own,
                measures.map(|(key, it)| (key, format!("{key} at {seconds:.2} s"), it)),
            );
        }
        let has_errors = || self.faults.borrow().iter().any(|fault| !fault.is_warning);
        match terms.last().map(|last| last.features.end) {
            None if has_errors() => None,
            None => schema.refuse("MissingKey", "a schema needs `bones` or a `trajectory` with some weight"),
            Some(width) if width > limits::POSE_FEATURES => {
                let cause =
                    format!("the schema has {width} features, and the limit is {}", limits::POSE_FEATURES);
                schema.refuse("LimitExceeded", cause)
            }
            Some(_) => Some(terms),
        }
    }

    fn add_takes(&mut self, entry: Setting<'_>, spec: &mut Spec) -> Option<()> {
        let table =
            if entry.is_table() { Some(entry.table(&["clip", "tags", "exclude", "mirror"])?) } else { None };
        let get = |key| table.as_ref().and_then(|table| table.get(key));
        let name = table.as_ref().map_or(Some(entry), |table| table.require("clip"))?;
        let clip = self.clip(name)?;
        let (duration, is_looping) = (self.header(clip).duration, self.header(clip).looping);
        let mut tags = Vec::new();
        for tag in get("tags").and_then(Setting::entries).unwrap_or_default() {
            let bit = spec.tags.iter().position(|known| known == tag.key).unwrap_or(spec.tags.len());
            if bit == limits::POSE_TAGS {
                return tag.refuse("LimitExceeded", format!("the database has over {bit} tags"));
            } else if bit == spec.tags.len() {
                spec.tags.push(tag.key.to_owned());
            }
            let held = match tag.as_flag() {
                Some(is_held) => Vec::from_iter(is_held.then_some([Ticks::ZERO, duration])),
                None if tag.is_list() => ranges(tag, duration),
                None => tag.mismatch("`true`, `[from, to]`, or an array of such ranges")?,
            };
            tags.extend(held.into_iter().map(|range| (1 << bit, range)));
        }
        let excluded = get("exclude").map_or(Vec::new(), |exclude| ranges(exclude, duration));
        let is_mirrored = get("mirror").and_then(Setting::flag);
        if is_mirrored == Some(true) && spec.reflection.is_none() {
            return get("mirror")?
                .refuse("InvalidValue", "give the database a `mirror`; a clip can only leave it out");
        }
        let last = if is_looping { (duration.0 - 1).max(0) } else { duration.0 } / spec.spacing.0;
        let has_both = spec.reflection.is_some() && is_mirrored != Some(false);
        for is_mirrored in [false].into_iter().chain(has_both.then_some(true)) {
            let (first, end) = (spec.poses(), spec.poses() + last as usize + 1);
            if end > limits::DATABASE_POSES {
                let cause = format!("with this clip the database has over {} poses", limits::DATABASE_POSES);
                return name.refuse("LimitExceeded", cause);
            }
            let (poses, tags, excluded) = (first as u32..end as u32, tags.clone(), excluded.clone());
            spec.takes.push(Take { clip, is_mirrored, duration, is_looping, poses, tags, excluded });
        }
        Some(())
    }
}

/// Each has a key for its weight, and a name.
fn add_terms(terms: &mut Vec<Term>, table: &Table<'_>, measures: [(&str, String, Measure); 2]) {
    for (key, name, measure) in measures {
        let weight = table.read(key, |weight| weight.fixed_in(0.0..=1000.0)).unwrap_or(1.0);
        let first = terms.last().map_or(0, |last| last.features.end);
        if weight > 0.0 {
            terms.push(Term { name, measure, weight, features: first..first + measure.width() });
        }
    }
}

fn sample_time(setting: Setting<'_>) -> Option<Ticks> {
    match Ticks::from_f32_seconds(setting.fixed_in(-HORIZON..=HORIZON)?) {
        Ticks::ZERO => setting.refuse(
            "InvalidValue",
            "every pose is in the same place at `time` 0; give a later or an earlier one",
        ),
        time => Some(time),
    }
}

/// `[from, to]`, or an array of those. One may run past the clip's end.
fn ranges(setting: Setting<'_>, duration: Ticks) -> Vec<[Ticks; 2]> {
    let items = setting.one_or_more();
    let items = if items.iter().all(|item| item.is_list()) { items } else { vec![setting] };
    let range = |item: Setting<'_>| match item.array(Setting::seconds)? {
        [from, to] if from > to => {
            item.refuse("InvalidValue", format!("`{}` must have its start first", item.key))
        }
        [from, _] if from > duration => {
            let (from, end) = (from.seconds(), duration.seconds());
            item.refuse(
                "InvalidValue",
                format!("`{}` starts at {from} s, and the clip ends at {end:.3} s", item.key),
            )
        }
        range => Some(range),
    };
    items.into_iter().filter_map(range).collect()
}
