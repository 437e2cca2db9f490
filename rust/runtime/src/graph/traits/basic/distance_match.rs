//! `distance_match`: the clips beneath go by their distance curves, not by the clock.

use crate::graph::drive::Drive;
use crate::graph::{Builder, Fills, Number, Query, Setting, Table, Trait, Update};

#[derive(Debug)]
struct DistanceMatch {
    curve: usize,
    remaining: Option<Number>,
    speed: Option<Number>,
    rates: Option<[f32; 2]>,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(&["remaining", "speed", "rates", "curve"])?;
    if !table.has_unknown_keys && table.get("remaining").or(table.get("speed")).is_none() {
        return own.refuse("MissingKey", "`remaining` or `speed` is missing");
    }
    let [remaining, speed] = ["remaining", "speed"].map(|key| table.read(key, |it| builder.number(it)));
    let rates = table.read("rates", Setting::bounds);
    let curve = table
        .get("curve")
        .map_or_else(|| builder.curve_named("distance", own), |name| builder.curve(name))?;
    builder.graph.has_drives = true;
    Some(Box::new(DistanceMatch { curve, remaining, speed, rates }))
}

impl Trait for DistanceMatch {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let [remaining, speed] =
            [&self.remaining, &self.speed].map(|it| it.as_ref().map(|it| update.number(it)));
        let (branch, drive) = (update.index, update.frame.drives.len() as u16);
        update.frame.drives.push(Drive {
            branch,
            curve: self.curve,
            remaining,
            speed,
            rates: self.rates,
            shown: [0.0; 2],
        });
        update.pass_down().branch.flow.drive = drive;
    }

    fn describe(&self, _: &[u8], query: &mut Query<'_>) -> String {
        let remaining = self.remaining.iter().map(|it| format!("{:.1} cm to go", query.number(it)));
        let speed = self.speed.iter().map(|it| format!("{:.1} cm/s", query.number(it)));
        remaining.chain(speed).collect::<Vec<_>>().join(" at ")
    }
}
