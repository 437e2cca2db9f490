//! `max_lod`: past this LOD, evaluation skips the tasks and added sources of the traits beneath it in its stack.

use crate::graph::{Builder, Fills, Query, Setting, Table, Trait};

#[derive(Debug)]
struct MaxLod(u8);

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, _: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    Some(Box::new(MaxLod(own.lod()?)))
}

impl Trait for MaxLod {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn max_lod(&self) -> Option<u8> {
        Some(self.0)
    }

    fn describe(&self, _: &[u8], _: &mut Query<'_>) -> String {
        self.0.to_string()
    }
}
