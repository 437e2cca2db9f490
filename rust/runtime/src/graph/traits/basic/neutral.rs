//! Sources without a clip: `reference`, the additive `identity`, and the host's `input` pose.

use crate::graph::{Builder, Fills, Hierarchy, Setting, Table, Trait, Update};
use crate::host::StandIn;

#[derive(Debug)]
struct Fixed(StandIn);

fn build(own: Setting<'_>, builder: &Builder<'_>, pose: StandIn) -> Option<Box<dyn Trait>> {
    match (own.flag()?, pose == StandIn::Identity, builder.is_additive()) {
        (false, ..) => own.refuse("InvalidValue", format!("`{}` can only be `true`", own.key)),
        (_, true, false) => own.refuse("AdditiveMismatch", "`identity` is additive, and this source is not"),
        (_, false, true) => {
            own.refuse("AdditiveMismatch", format!("`{}` is not additive, and this source is", own.key))
        }
        _ => Some(Box::new(Fixed(pose))),
    }
}

pub(super) fn reference(
    own: Setting<'_>,
    _: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    build(own, builder, StandIn::Reference)
}

pub(super) fn identity(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    build(own, builder, StandIn::Identity)
}

pub(super) fn input(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    build(own, builder, StandIn::Input)
}

impl Trait for Fixed {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Leaf
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.stand_in(self.0);
    }
}
