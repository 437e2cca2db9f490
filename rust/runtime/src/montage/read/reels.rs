//! A montage's segments and sections.

use super::{inside, listed, next_section, slot, snapped};
use crate::graph::{Builder, Fault, Setting, Table};
use crate::montage::reel::{Reel, Segment};
use crate::montage::{Montage, Section};
use crate::motion::Motion;
use crate::{SectionId, SlotId, Ticks, limits};

pub(super) fn read(table: &Table<'_>, own_slot: SlotId, builder: &mut Builder<'_>) -> Option<Montage> {
    let reels = match (table.get("slots"), table.get("segments")) {
        (Some(_), Some(extra)) => extra.refuse("InvalidValue", "give `segments` or `slots`, not both"),
        (Some(slots), None) => of_slots(slots, builder),
        _ => reel(table.require("segments")?, own_slot, builder).map(|reel| vec![reel]),
    }?;
    let length = reels.iter().map(Reel::length).max()?;
    let mut montage = Montage::new(table.whole.key, reels, length);
    sections(table, &mut montage)?;
    Some(montage)
}

fn of_slots(slots: Setting<'_>, builder: &mut Builder<'_>) -> Option<Vec<Reel>> {
    let (entries, mut taken) = (slots.entries()?, Vec::new());
    if !(1..=limits::MONTAGE_PARTS).contains(&entries.len()) {
        return slots.refuse("InvalidValue", format!("`slots` must have 1 to {}", limits::MONTAGE_PARTS));
    }
    let read = |entry: Setting<'_>| {
        let slot = slot(entry, entry.key, builder.repertoire())?;
        if taken.contains(&slot) {
            return entry.refuse("DuplicateName", format!("slot `{}` is given twice", entry.key));
        }
        taken.push(slot);
        reel(entry, slot, builder)
    };
    entries.into_iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

fn reel(list: Setting<'_>, slot: SlotId, builder: &mut Builder<'_>) -> Option<Reel> {
    let read: Vec<_> = list.one_or_more().into_iter().map(|item| segment(item, builder)).collect();
    let mut reel = Reel { slot, segments: Vec::new() };
    for (segment, loops) in read.into_iter().collect::<Option<Vec<_>>>()? {
        for _ in 0..loops {
            let start = reel.length();
            reel.segments.push(Segment { start, end: start + segment.end, ..segment });
        }
        if reel.segments.len() > limits::SEGMENTS || reel.length().seconds() > limits::CLIP_SECONDS {
            let (count, seconds) = (limits::SEGMENTS, limits::CLIP_SECONDS);
            return list
                .refuse("LimitExceeded", format!("a slot may have {count} segments and last {seconds} s"));
        }
    }
    if reel.segments.is_empty() {
        list.refuse("InvalidValue", "it needs at least one segment")
    } else {
        Some(reel)
    }
}

/// As if it were the first, with how many times it plays.
fn segment(item: Setting<'_>, builder: &mut Builder<'_>) -> Option<(Segment, i32)> {
    let table =
        if item.is_table() { Some(item.table(&["clip", "from", "to", "rate", "loops"])?) } else { None };
    let get = |key| table.as_ref().and_then(|table| table.get(key));
    let clip = builder.any_clip(table.as_ref().map_or(Some(item), |table| table.require("clip"))?)?;
    let header = builder.header(clip);
    let time = |key, default| {
        get(key).map_or(Some(default), |it| {
            inside(it, it.seconds()?, header.duration, &format!("`{}`", header.name))
        })
    };
    let (first, last) = (time("from", Ticks::ZERO)?, time("to", header.duration)?);
    let rate = get("rate").map_or(Some(1.0), |rate| rate.fixed_in(-limits::RATE..=limits::RATE))?;
    if rate.abs() < 1.0 / limits::RATE {
        return get("rate")?.refuse("InvalidValue", "a segment's `rate` cannot be 0");
    }
    if last < first {
        return item
            .refuse("InvalidValue", "`to` is before `from`; to play backwards, give a negative `rate`");
    }
    let loops = get("loops").map_or(Some(1), |loops| loops.whole(1..=limits::SEGMENTS as i32))?;
    let end = Ticks::from_seconds((last - first).seconds() / f64::from(rate.abs()));
    let (from, to) = if rate < 0.0 { (last, first) } else { (first, last) };
    Some((Segment { clip, from, to, start: Ticks::ZERO, end, before: Motion::STILL }, loops))
}

fn sections(table: &Table<'_>, montage: &mut Montage) -> Option<()> {
    let items = listed(table, "sections", limits::MONTAGE_PARTS);
    let read =
        |item: Setting<'_>| item.is_table().then_some(()).or_else(|| item.mismatch("tables with a `name`"));
    items.iter().copied().try_for_each(read)?;
    let tables: Vec<_> =
        items.iter().filter_map(|item| item.table(&["name", "time", "segment", "next"])).collect();
    let (length, mut sections) = (montage.duration(), Vec::<Section>::new());
    for table in &tables {
        let (name, start) =
            (table.require("name")?.text()?, section_start(table, sections.is_empty(), montage)?);
        if sections.iter().any(|known| known.name.eq_ignore_ascii_case(name)) {
            return table
                .whole
                .refuse("DuplicateName", format!("another section is already called `{name}`"));
        }
        let is_empty = sections.last().is_some_and(|last| start <= last.start || start == length);
        if is_empty || (sections.is_empty() && start > Ticks::ZERO) {
            let rule = "sections start at 0, go in time order, and have some length, or a cycle of them would take no time";
            return table.whole.refuse("InvalidValue", format!("section `{name}` is out of place: {rule}"));
        }
        let id = SectionId(sections.len() as u16);
        sections.last_mut().into_iter().for_each(|last| (last.end, last.next) = (start, Some(id)));
        sections.push(Section { name: name.to_owned(), start, end: length, next: None });
    }
    if !sections.is_empty() {
        montage.sections = sections;
    }
    for (index, next) in
        tables.iter().enumerate().filter_map(|(index, table)| Some((index, table.get("next")?)))
    {
        montage.sections[index].next = next_section(next, montage).flatten();
        if length == Ticks::ZERO && montage.sections[index].next.is_some() {
            next.report(Fault::new("InvalidValue", "this cycle of sections takes no time"));
        }
    }
    Some(())
}

fn section_start(table: &Table<'_>, is_first: bool, montage: &Montage) -> Option<Ticks> {
    let segments = &montage.reels[0].segments;
    match (table.get("time"), table.get("segment")) {
        (Some(_), Some(extra)) => extra.refuse("InvalidValue", "give `time` or `segment`, not both"),
        (None, Some(index)) => Some(segments[index.whole(0..=segments.len() as i32 - 1)? as usize].start),
        (None, None) if is_first => Some(Ticks::ZERO),
        _ => {
            let setting = table.require("time")?;
            let time = snapped(setting.seconds()?, segments.iter().map(|segment| segment.start));
            inside(setting, time, montage.duration(), "the montage")
        }
    }
}
