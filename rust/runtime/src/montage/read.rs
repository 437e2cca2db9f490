//! `[slots]` and `[montages]`, as the plan's text has them.

mod marks;
mod reels;

use super::sheet::Source;
use super::{Montage, Repertoire};
use crate::graph::{Builder, Fault, Passage, Setting, Table, TransitionKind};
use crate::{ClipId, SlotId, Ticks, limits};

const DEFAULT_PLACES: i32 = 4;
const COMMON_KEYS: &[&str] = &["slot", "blend_in", "blend_out", "auto_blend_out", "rate", "events", "states"];
const SEGMENT_KEYS: &[&str] = &["segments", "slots", "sections", "branches", "warps", "asset"];
const SOURCE_KEYS: &[&str] = &["source", "length", "until"];

fn declared<'a>(builder: &Builder<'a>) -> Vec<Setting<'a>> {
    builder.top_table("montages").and_then(Setting::entries).unwrap_or_default()
}

/// A sub-plan's montage is called `FILE/NAME`, and sees that file's clips first.
fn in_own_scope<'a, T>(
    montage: Setting<'_>,
    builder: &mut Builder<'a>,
    read: impl FnOnce(&mut Builder<'a>) -> T,
) -> T {
    builder.in_scope(montage.key.rsplit_once('/').map_or("", |(scope, _)| scope), read)
}

fn source_of(montage: Setting<'_>) -> Option<Setting<'_>> {
    montage.is_table().then(|| montage.entries())??.into_iter().find(|entry| entry.key == "source")
}

/// What every slot of a graph needs before the montages are read: how many can play at once, and each `source`.
pub(crate) fn sources(builder: &mut Builder<'_>) -> (usize, Vec<Option<crate::graph::NodeId>>) {
    let with_source =
        declared(builder).into_iter().filter_map(|montage| Some((montage, source_of(montage)?)));
    let build = |(montage, source)| in_own_scope(montage, builder, |builder| builder.injected_source(source));
    let nodes = with_source.map(build).collect();
    (places(builder), nodes)
}

/// A bad value is reported by [`read`] alone.
fn places(builder: &Builder<'_>) -> usize {
    let entries = builder.top_table("slots").filter(|slots| slots.is_table()).and_then(Setting::entries);
    let given = entries.into_iter().flatten().find(|entry| entry.key == "max_montages");
    let count = given.and_then(Setting::as_number).unwrap_or(DEFAULT_PLACES.into());
    (count as usize).clamp(1, limits::MONTAGES_PLAYING)
}

/// Once every layer has been built, and so has declared its slots.
pub(crate) fn read(builder: &mut Builder<'_>) {
    let settings = builder.top_table("slots");
    let settings = settings.and_then(|it| it.table(&["default", "groups", "max_montages", "inertialize"]));
    let get = |key| settings.as_ref().and_then(|table| table.get(key));
    get("max_montages").and_then(|count| count.whole(1..=limits::MONTAGES_PLAYING as i32));
    get("groups").into_iter().for_each(|groups| read_groups(groups, builder.repertoire()));
    let repertoire = builder.repertoire();
    let first = repertoire.slot("DefaultSlot").or((!repertoire.slots.is_empty()).then_some(SlotId(0)));
    let default = get("default").and_then(|name| slot(name, name.text()?, repertoire)).or(first);

    let (mut montages, mut sources) = (Vec::new(), 0);
    for setting in declared(builder) {
        montages
            .extend(in_own_scope(setting, builder, |builder| montage(setting, default, sources, builder)));
        sources += u16::from(source_of(setting).is_some());
    }
    let is_inertial =
        |it: &Montage| [it.blend_in, it.blend_out].iter().any(|it| it.kind() != TransitionKind::Fade);
    if get("inertialize").and_then(Setting::flag).unwrap_or(false) || montages.iter().any(is_inertial) {
        builder.inertialize_whole_pose();
    }
    let (count, clips) = (montages.len(), builder.headers().zip(0..));
    montages
        .extend(clips.filter_map(|(header, clip)| Some(Montage::of_clip(ClipId(clip), header, default?))));
    let places = if montages.is_empty() { 0 } else { places(builder) };
    let repertoire = builder.repertoire();
    (repertoire.montages, repertoire.declared, repertoire.places) = (montages, count, places);
}

fn slot(setting: Setting<'_>, name: &str, repertoire: &Repertoire) -> Option<SlotId> {
    setting.check(repertoire.slot(name).ok_or_else(|| {
        Fault::new("UnknownSlot", format!("the plan has no slot `{name}`"))
            .suggesting(name, &repertoire.slot_names)
    }))
}

/// The slots that no group names are one group, as in Unreal.
fn read_groups(groups: Setting<'_>, repertoire: &mut Repertoire) {
    for (group, bit) in groups.entries().into_iter().flatten().zip(1..) {
        if bit == limits::MONTAGE_PARTS {
            return group.report(Fault::new("LimitExceeded", format!("there are over {} groups", bit - 1)));
        }
        for name in group.one_or_more() {
            let Some(slot) = name.text().and_then(|text| slot(name, text, repertoire)) else { continue };
            if std::mem::replace(&mut repertoire.slots[slot.get()].group, 1 << bit) != 1 {
                name.report(Fault::new("DuplicateName", "this slot is already in a group"));
            }
        }
    }
}

fn montage(
    setting: Setting<'_>,
    default: Option<SlotId>,
    source: u16,
    builder: &mut Builder<'_>,
) -> Option<Montage> {
    let own_keys = if source_of(setting).is_some() { SOURCE_KEYS } else { SEGMENT_KEYS };
    let table = setting.table(&[COMMON_KEYS, own_keys].concat())?;
    let slot = match (table.get("slot"), table.get("slots")) {
        (Some(_), Some(extra)) => extra.refuse("InvalidValue", "give `slot` or `slots`, not both"),
        (Some(name), None) => slot(name, name.text()?, builder.repertoire()),
        _ => {
            default.or_else(|| setting.refuse("UnknownSlot", "the plan has no slot for a montage to play in"))
        }
    }?;
    let mut montage = match table.get("source") {
        Some(_) => of_source(&table, (source, slot), builder),
        None => reels::read(&table, slot, builder)?,
    };
    for (key, blend) in [("blend_in", &mut montage.blend_in), ("blend_out", &mut montage.blend_out)] {
        *blend = table.read(key, |setting| Passage::read(setting, builder)).unwrap_or(*blend);
    }
    montage.blends_out_by_itself = table.read("auto_blend_out", Setting::flag).unwrap_or(true);
    montage.rate = table.read("rate", |rate| rate.fixed_in(-limits::RATE..=limits::RATE)).unwrap_or(1.0);
    montage.asset = table.read("asset", Setting::text).map(str::to_owned);
    marks::read(&table, &mut montage, builder);
    let segments = montage.reels.iter().flat_map(|reel| &reel.segments);
    if segments.map(|segment| builder.header(segment.clip).events.len()).sum::<usize>()
        > limits::MONTAGE_EVENTS
    {
        return setting
            .refuse("LimitExceeded", format!("its segments have over {} events", limits::MONTAGE_EVENTS));
    }
    montage.cue_clips(|clip| builder.header(clip));
    Some(montage)
}

fn of_source(table: &Table<'_>, (index, slot): (u16, SlotId), builder: &mut Builder<'_>) -> Montage {
    let (length, until) =
        (table.read("length", Setting::seconds), table.read("until", |it| builder.condition(it)));
    let is_unmeasured = length.is_none() && until.is_none();
    let length = length.unwrap_or(Ticks::from_seconds(limits::CLIP_SECONDS));
    Montage {
        source: Some(Source { index, slot, until, is_unmeasured }),
        ..Montage::new(table.whole.key, Vec::new(), length)
    }
}

/// An array's items, of which there may be `limit`.
fn listed<'a>(table: &Table<'a>, key: &str, limit: usize) -> Vec<Setting<'a>> {
    let mut items = table.get(key).map(Setting::one_or_more).unwrap_or_default();
    if let Some(excess) = items.get(limit) {
        excess.report(Fault::new("LimitExceeded", format!("a montage may have {limit} {key}")));
    }
    items.truncate(limit);
    items
}

/// Times that were rounded in a file or an engine are taken to mean a boundary this near to them.
fn snapped(time: Ticks, mut boundaries: impl Iterator<Item = Ticks>) -> Ticks {
    const NEAR: i64 = Ticks::SECOND.0 / 2000;
    boundaries.find(|boundary| (*boundary - time).0.abs() <= NEAR).unwrap_or(time)
}

/// A time that must not be past `end`, the end of `whole`.
fn inside(setting: Setting<'_>, time: Ticks, end: Ticks, whole: &str) -> Option<Ticks> {
    let time = snapped(time, [end].into_iter());
    if time > end {
        let message =
            format!("{:.4} s is past the end of {whole}, at {:.4} s", time.seconds(), end.seconds());
        return setting.refuse("InvalidValue", message);
    }
    Some(time)
}

fn section(setting: Setting<'_>, montage: &Montage) -> Option<crate::SectionId> {
    let (name, names) = (setting.text()?, montage.sections.iter().map(|section| &section.name));
    setting.check(montage.section(name).ok_or_else(|| {
        Fault::new("UnknownSection", format!("montage `{}` has no section `{name}`", montage.name()))
            .suggesting(name, names)
    }))
}

/// A section's name, or `false` for none.
fn next_section(setting: Setting<'_>, montage: &Montage) -> Option<Option<crate::SectionId>> {
    if setting.as_flag() == Some(false) { Some(None) } else { section(setting, montage).map(Some) }
}
