//! The nodes that play a database's takes.

use crate::ClipId;
use crate::graph::{Builder, Evaluate, Fills, Hierarchy, NodeId, Query, Setting, TaskId, Trait, Update};

/// One for each take.
pub(super) fn nodes(place: Setting<'_>, database: usize, builder: &mut Builder<'_>) -> Option<Vec<NodeId>> {
    let spec = &builder.graph.databases[database].spec;
    let table = spec.reflection.as_ref().map(|reflection| reflection.table);
    let takes: Vec<_> =
        spec.takes.iter().map(|take| (take.clip, table.filter(|_| take.is_mirrored))).collect();
    let node = |(clip, table): (ClipId, Option<u16>)| {
        let player = builder.implied(place, ("clip", Box::new(Player(clip))), None, &[])?;
        let Some(table) = table else { return Some(player) };
        let task = builder.graph.mirrors[usize::from(table)].task;
        builder.implied(place, ("mirror", Box::new(Mirrored { table, task })), Some(player), &[task])
    };
    takes.into_iter().map(node).collect()
}

#[derive(Debug)]
struct Player(ClipId);

impl Trait for Player {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Leaf
    }

    /// The newest playback is the first to be visited, so the start is its own.
    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let start = update.frame.matched_start.take();
        update.play(self.0, 1.0, start);
    }

    fn describe(&self, _: &[u8], query: &mut Query<'_>) -> String {
        query.clip(self.0).name().to_owned()
    }
}

#[derive(Debug)]
struct Mirrored {
    table: u16,
    task: TaskId,
}

impl Trait for Mirrored {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.pass_down().mirrored(self.table);
    }

    fn evaluate(&self, _: &[u8], evaluate: &mut Evaluate<'_>) {
        evaluate.push(self.task, ());
    }
}
