//! `stack`: a new playback of one source each time that a value changes.

use super::playbacks::Playbacks;
use crate::graph::{
    Builder, Evaluate, Fills, Hierarchy, Number, Query, Setting, Table, Timeline, Trait, Update,
};

/// The state begins with the last value of `push`, padded to a word.
const OWN_BYTES: usize = 8;

#[derive(Debug)]
struct BlendStack {
    push: Number,
    playbacks: Playbacks,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(&["source", "push", "transition", "max"])?;
    let push = table.require("push").and_then(|push| builder.expression(push));
    let source = builder.source(table.require("source")?)?;
    let playbacks = Playbacks::read(&table, vec![source], [], builder);
    Some(Box::new(BlendStack { push: push?.0, playbacks }))
}

impl Trait for BlendStack {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn state_bytes(&self) -> usize {
        OWN_BYTES + self.playbacks.state_bytes()
    }

    fn hierarchy(&self) -> Hierarchy {
        self.playbacks.hierarchy()
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        let ((own, state), value) = (state.split_at_mut(OWN_BYTES), update.number(&self.push));
        let last: f32 = std::mem::replace(&mut bytemuck::cast_slice_mut(own)[0], value);
        if last != value || Playbacks::newest(state).is_none() {
            self.playbacks.push(state, 0, self.playbacks.begin(None, update), update);
        }
        Playbacks::play(state, update);
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.playbacks.evaluate(&state[OWN_BYTES..], evaluate);
    }

    fn timeline(&self, state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Playbacks::timeline(&state[OWN_BYTES..], query, || Some(0))
    }

    fn is_valid(&self, state: &[u8], plan: &crate::Plan) -> bool {
        self.playbacks.is_valid(&state[OWN_BYTES..], plan)
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        Playbacks::describe(&state[OWN_BYTES..], |_| "a playback".to_owned())
    }
}
