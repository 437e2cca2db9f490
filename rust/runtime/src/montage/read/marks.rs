//! What stands on a montage's timeline: events, notify states, branching points and warp windows.

use super::{inside, listed, next_section, section, snapped};
use crate::def::Number;
use crate::graph::{Builder, Fault, Setting, Table};
use crate::montage::Montage;
use crate::montage::sheet::{Branch, Cued, NO_SECTION, NotifyState, Turn};
use crate::montage::warp::Window;
use crate::{EventKind, Ticks, WarpId, limits};
use glam::DVec3;

/// What all four have.
struct Placed<'a> {
    table: Table<'a>,
    name: &'a str,
    time: Ticks,
    /// Whether it is on the end of the section that it names, and so not in the next.
    is_ending: bool,
}

impl<'a> Placed<'a> {
    fn read(item: Setting<'a>, own_keys: &[&str], montage: &Montage) -> Option<Self> {
        let table = item.table(&[&["name", "time", "section", "notify"], own_keys].concat())?;
        let (name, setting) = (table.require("name").and_then(Setting::text), table.require("time")?);
        let (start, end, whole) = match table.get("section") {
            Some(name) => section(name, montage)
                .map(|it| &montage.sections[it.get()])
                .map(|it| (it.start, it.end, "its section"))?,
            None => (Ticks::ZERO, montage.duration(), "the montage"),
        };
        let time = snapped(start + setting.seconds()?, montage.sections.iter().map(|section| section.start));
        let time = start + inside(setting, time - start, end - start, whole)?;
        Some(Self { table, name: name?, time, is_ending: time == end })
    }

    fn add_mark(&self, kind: EventKind, montage: &mut Montage) -> u32 {
        let mark = montage.add_mark(self.name, self.time, kind);
        let notify = self.table.read("notify", |index| index.whole(0..=i32::MAX));
        montage.notifies.extend(notify.map(|notify| (mark, notify as usize)));
        mark
    }

    fn end(&self, montage: &Montage) -> Option<Ticks> {
        let setting = self.table.require("duration")?;
        let end = snapped(self.time + setting.seconds()?, montage.sections.iter().map(|section| section.end));
        if end <= self.time {
            return setting.refuse("InvalidValue", "`duration` must be more than 0");
        }
        inside(setting, end, montage.duration(), "the montage")
    }
}

pub(super) fn read(table: &Table<'_>, montage: &mut Montage, builder: &mut Builder<'_>) {
    let placed = |key, limit, own_keys: &[&str], montage: &Montage| {
        let items = listed(table, key, limit).into_iter();
        let mut all: Vec<_> = items.filter_map(|item| Placed::read(item, own_keys, montage)).collect();
        all.sort_by_key(|it| it.time);
        all
    };
    for event in placed("events", limits::MONTAGE_EVENTS, &[], montage) {
        let mark = event.add_mark(EventKind::Point, montage);
        montage.add_cue(event.time, event.is_ending, Cued::Mark(mark));
    }
    for state in placed("states", limits::MONTAGE_PARTS, &["duration"], montage) {
        add_state(&state, montage);
    }
    for branch in
        placed("branches", limits::MONTAGE_PARTS, &["when", "jump", "next", "pause", "end"], montage)
    {
        add_branch(&branch, montage, builder);
    }
    for window in placed("warps", limits::MONTAGE_PARTS, &["duration", "move", "turn", "vertical"], montage) {
        add_window(&window, montage, builder);
    }
}

fn add_state(placed: &Placed<'_>, montage: &mut Montage) -> Option<()> {
    let (begin, end, state) = (placed.time, placed.end(montage)?, montage.states.len() as u8);
    let mark = placed.add_mark(EventKind::StateBegin, montage);
    montage.add_mark(placed.name, end, EventKind::StateEnd);
    montage.states.push(NotifyState { begin, end, mark });
    montage.add_cue(begin, false, Cued::Edge { state, is_begin: true });
    montage.add_cue(end, true, Cued::Edge { state, is_begin: false });
    Some(())
}

fn add_branch(placed: &Placed<'_>, montage: &mut Montage, builder: &mut Builder<'_>) -> Option<()> {
    let Placed { table, time, is_ending, .. } = placed;
    let when = table.get("when").map_or(Some(Number::Constant(1.0)), |when| builder.condition(when));
    let mut given = ["jump", "next", "pause", "end"].into_iter().filter_map(|key| table.get(key));
    let turn = match (given.next(), given.next()) {
        (Some(first), Some(extra)) => {
            return extra
                .refuse("InvalidValue", format!("give `{}` or `{}`, not both", first.key, extra.key));
        }
        (Some(to), _) if to.key == "jump" => Turn::Jump(section(to, montage)?.0 as u8),
        (Some(to), _) if to.key == "next" => {
            Turn::Next(next_section(to, montage)?.map_or(NO_SECTION, |it| it.0 as u8))
        }
        (Some(flag), _) if flag.flag()? => {
            if flag.key == "pause" {
                Turn::Pause
            } else {
                Turn::End
            }
        }
        _ => Turn::Straight,
    };
    let (branch, section) = (montage.branches.len() as u8, montage.section_at(*time, *is_ending));
    montage.branches.push(Branch { section, time: *time, when: when?, turn });
    if has_instant_cycle(montage, section) {
        montage.branches.pop();
        return table.whole.refuse("InvalidValue", "this jump closes a cycle of sections that takes no time");
    }
    let mark = placed.add_mark(EventKind::Branch, montage);
    montage.add_cue(*time, *is_ending, Cued::Branch { branch, mark });
    Some(())
}

/// Whether jumps that stand on the starts of sections can lead from `section` back to it.
fn has_instant_cycle(montage: &Montage, section: u8) -> bool {
    let mut reached = 0u32;
    for _ in 0..montage.sections.len() {
        for branch in
            montage.branches.iter().filter(|it| it.time == montage.sections[usize::from(it.section)].start)
        {
            if let (Turn::Jump(to), true) = (branch.turn, (reached | 1 << section) & 1 << branch.section != 0)
            {
                reached |= 1 << to;
            }
        }
    }
    reached & 1 << section != 0
}

fn add_window(placed: &Placed<'_>, montage: &mut Montage, builder: &mut Builder<'_>) -> Option<()> {
    let (table, end) = (&placed.table, placed.end(montage)?);
    let start = snapped(placed.time, montage.windows.last().map(|last| last.end).into_iter());
    if montage.windows.last().is_some_and(|last| last.end > start) || start >= end {
        return table.whole.refuse("InvalidValue", "this warp window overlaps another");
    }
    let flag = |key, default| table.read(key, Setting::flag).unwrap_or(default);
    let (moves, turns) = (f64::from(u8::from(flag("move", true))), flag("turn", true));
    let axes = DVec3::new(moves, moves, u8::from(flag("vertical", false)).into());
    let names = &mut builder.repertoire().warp_names;
    let target = names.iter().position(|name| name.eq_ignore_ascii_case(placed.name)).unwrap_or(names.len());
    if target == limits::WARP_TARGETS {
        table
            .whole
            .report(Fault::new("LimitExceeded", format!("the plan's warp windows have over {target} names")));
        return None;
    }
    names.extend((target == names.len()).then(|| placed.name.to_owned()));
    montage.windows.push(Window { target: WarpId(target as u16), start, end, axes, turns, path: Vec::new() });
    Some(())
}
