//! A montage asset, written as the fragment that the compiler puts into a plan.

use crate::edit::number;
use crate::ffi::{MontageAsset, MontageNotify, MontageSection, MontageSegment};
use crate::fragments::{Fragment, one_a_line, short_name};
use crate::problems::lossy;
use poseplan_bridge::shared::{Blend, BlendKind, Easing};
use toml_edit::{InlineTable, Item, Table, Value};

/// Its slots are those that a plan leaves in no group.
const DEFAULT_GROUP: &[u8] = b"DefaultGroup";

impl Fragment {
    pub fn of_montage(asset: &MontageAsset<'_>) -> Self {
        let mut montage = Table::new();
        montage["rate"] = number(asset.rate_scale).into();
        montage["blend_in"] = transition(asset.blend_in).into();
        montage["blend_out"] = transition(asset.blend_out).into();
        montage["auto_blend_out"] = toml_edit::value(asset.blends_out_by_itself);

        let (mut slots, mut groups, mut length) = (Table::new(), Table::new(), 0.0f32);
        for first in asset.segments {
            let slot = lossy(first.slot);
            if !slots.contains_key(&slot) {
                let segments = asset.segments.iter().filter(|segment| segment.slot == first.slot);
                length = length.max(segments.clone().map(MontageSegment::length).sum());
                slots[&slot] = one_a_line(segments.map(MontageSegment::row).collect());
            }
            if !first.group.is_empty() && !first.group.eq_ignore_ascii_case(DEFAULT_GROUP) {
                groups[&slot] = toml_edit::value(&*lossy(first.group));
            }
        }

        // Unreal keeps them in the order in which they were made.
        let mut sections = asset.sections.to_vec();
        sections.sort_by(|one, other| one.time.total_cmp(&other.time));
        montage["sections"] = one_a_line(sections.iter().map(|section| section.row(&sections)).collect());
        let marks: Vec<_> = asset
            .notifies
            .iter()
            .zip(0..)
            .map(|(notify, index)| notify.row(index, &sections, length))
            .collect();
        for key in ["events", "states", "branches"] {
            let rows = marks.iter().filter(|(list, _)| *list == key);
            montage[key] = one_a_line(rows.map(|(_, row)| row.clone()).collect());
        }
        montage["slots"] = Item::Table(slots);
        montage["groups"] = Item::Table(groups);
        let clips = asset.segments.iter().map(|segment| short_name(segment.asset)).collect();
        Self { clips, ..Self::new("montage", montage) }
    }
}

impl MontageSegment<'_> {
    /// Its ends and its rate in the baked clip, which has its Rate Scale folded in and plays forwards. Unreal plays a
    /// rate of 0 at the sequence's own speed.
    fn in_clip(&self) -> (f32, f32, f32) {
        let scale = if self.rate_scale == 0.0 { 1.0 } else { self.rate_scale.abs() };
        let rate = self.rate * self.rate_scale;
        (self.start / scale, self.end / scale, if rate == 0.0 { 1.0 } else { rate } / scale)
    }

    fn length(&self) -> f32 {
        let (from, to, rate) = self.in_clip();
        (to - from) / rate.abs() * self.loops as f32
    }

    fn row(&self) -> Value {
        let (from, to, rate) = self.in_clip();
        Value::from_iter([
            ("clip", short_name(self.asset).into()),
            ("from", number(from)),
            ("to", number(to)),
            ("rate", number(rate)),
            ("loops", i64::from(self.loops).into()),
        ])
    }
}

impl MontageSection<'_> {
    fn row(&self, all: &[Self]) -> Value {
        let next = all.iter().find(|other| other.name.eq_ignore_ascii_case(self.next));
        let next = next.map_or(false.into(), |next| text(next.name));
        Value::from_iter([("name", text(self.name)), ("time", number(self.time)), ("next", next)])
    }
}

impl MontageNotify<'_> {
    /// With the list that it belongs in. Its time counts from its section, so that one which Unreal fires just before a
    /// boundary stays with the earlier section.
    fn row(&self, index: i64, sections: &[MontageSection<'_>], length: f32) -> (&'static str, Value) {
        let inside = |seconds: f64| (seconds as f32).min(length).max(0.0);
        let (time, end) = (inside(self.mark.time), inside(self.mark.time + self.mark.duration));
        let mut row = InlineTable::from_iter([("name", text(self.mark.name)), ("notify", index.into())]);
        let section = sections.iter().rfind(|section| section.time <= time);
        section.into_iter().for_each(|section| _ = row.insert("section", text(section.name)));
        row.insert("time", number(time - section.map_or(0.0, |section| section.time)));
        if end > time {
            row.insert("duration", number(end - time));
            return ("states", row.into());
        }
        (if self.is_branching_point { "branches" } else { "events" }, row.into())
    }
}

fn text(name: &[u8]) -> Value {
    (&*lossy(name)).into()
}

fn transition(blend: Blend) -> Value {
    let shape = match (blend.kind, blend.easing) {
        (BlendKind::Inertial, _) => ("kind", "inertial"),
        (_, Easing::Linear) => ("easing", "linear"),
        (_, Easing::Sine) => ("easing", "sine"),
        _ => ("easing", "smooth"),
    };
    Value::from_iter([("seconds", number(blend.seconds)), (shape.0, shape.1.into())])
}
