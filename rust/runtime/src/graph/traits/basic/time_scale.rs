//! `time_scale`: multiplies the rate of every clip beneath.

use crate::graph::{Builder, Fills, Number, Query, Setting, Table, Timeline, Trait, Update};

#[derive(Debug)]
struct TimeScale(Number);

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    Some(Box::new(TimeScale(builder.number(own)?)))
}

impl Trait for TimeScale {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let factor = update.number(&self.0);
        update.pass_down().time_scale(factor);
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Some(query.pass_down()?.scaled(query.number(&self.0)))
    }
}
