//! `time_scale`: multiplies the rate of every clip beneath.

use crate::graph::{Builder, Number, Query, Setting, Table, Timeline, Trait, Update};

#[derive(Debug)]
struct TimeScale(Number);

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    Some(Box::new(TimeScale(builder.number(own)?)))
}

impl Trait for TimeScale {
    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let factor = update.number(&self.0);
        update.pass_down().time_scale(factor);
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        let (factor, below) = (query.number(&self.0), query.pass_down()?);
        let remaining = if factor < 0.0 && below.length.is_finite() {
            below.length - below.remaining
        } else {
            below.remaining
        };
        let scaled = |seconds: f32| if seconds == 0.0 { 0.0 } else { seconds / factor.abs() };
        Some(Timeline { length: scaled(below.length), remaining: scaled(remaining), ..below })
    }
}
