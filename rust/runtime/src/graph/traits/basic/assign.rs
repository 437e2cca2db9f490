//! `assign`: sets variables in every update, before anything beneath reads them.

use crate::graph::{Assignment, Builder, Fills, Setting, Table, Trait, Update};

#[derive(Debug)]
struct Assign {
    initially: Vec<Assignment>,
    always: Vec<Assignment>,
}

pub(super) fn build(own: Setting<'_>, node: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let initially = node.read("initially", |table| builder.assignments(table)).unwrap_or_default();
    Some(Box::new(Assign { initially, always: builder.assignments(own)? }))
}

impl Trait for Assign {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn on_relevant(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.assign(&self.initially);
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.assign(&self.always);
        update.pass_down();
    }
}
