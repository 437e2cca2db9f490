//! `clip`: a player, or with `time` an evaluator.

use crate::graph::sync::Part;
use crate::graph::{Builder, Fills, Hierarchy, Number, Query, Setting, Table, Timeline, Trait, Update};
use crate::{ClipId, Ticks};

#[derive(Debug)]
struct Clip {
    clip: ClipId,
    rate: Number,
    start: Option<Number>,
    time: Option<Number>,
    origin: u32,
}

pub(super) fn build(
    name: Setting<'_>,
    node: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    let [rate, start, time] =
        ["rate", "start", "time"].map(|key| node.read(key, |setting| builder.number(setting)));
    if let Some(extra) = node.get("time").and(node.get("rate").or(node.get("start"))) {
        return extra
            .refuse("InvalidValue", format!("a clip that is shown at a `time` has no `{}`", extra.key));
    }
    Some(Box::new(Clip {
        clip: builder.clip(name)?,
        rate: rate.unwrap_or(Number::Constant(1.0)),
        start,
        time,
        origin: name.value.origin,
    }))
}

impl Trait for Clip {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Leaf
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let mut ticks = |seconds: &Number| Ticks::from_f32_seconds(update.number(seconds));
        if let Some(time) = self.time.as_ref().map(&mut ticks) {
            return update.show(self.clip, time);
        }
        let (start, rate) = (self.start.as_ref().map(ticks), update.number(&self.rate));
        let (rate, start) = update.driven(self.clip, rate, start);
        update.play(self.clip, rate, start);
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Some(query.playing(self.clip, query.number(&self.rate)))
    }

    fn describe(&self, _: &[u8], query: &mut Query<'_>) -> String {
        query.clip(self.clip).name().to_owned()
    }

    fn sync_part(&self) -> Part {
        if self.time.is_some() { Part::Apart } else { Part::Plays(self.clip, self.origin) }
    }
}
