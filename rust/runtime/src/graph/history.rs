//! What depends on earlier poses. It is cosmetic: no update reads it, and losing it loses only a blend.
//!
//! Each cell has two banks. An evaluation reads the one from an earlier update and writes the other, so evaluating
//! one update twice gives one pose.

mod bytes;

use super::Call;
use crate::pose::PoseBuffer;
use crate::{Plan, Ticks};

/// Which update a program is from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub update: u32,
    /// The sum of all steps until then.
    pub clock: Ticks,
}

#[derive(Debug)]
pub(crate) struct Bank {
    /// As many as any of the plan's tasks asks for.
    pub poses: Vec<PoseBuffer>,
    /// For the task's own use.
    pub notes: [u64; 4],
    pub numbers: Vec<f32>,
    /// Two sets of bones for the same, each a byte for a block and a bit for a lane.
    pub bones: [Vec<u8>; 2],
    pub stamp: Stamp,
    /// The task that wrote it, and which of that node's stretches of relevance it was in.
    owner: Option<(usize, u16)>,
}

/// What one task has of its cell.
pub(crate) struct Banks<'a> {
    /// From the latest earlier update that was evaluated, if this node was relevant from then on.
    pub previous: Option<&'a Bank>,
    /// To be filled: it holds nothing that can be trusted but its stamp.
    pub next: &'a mut Bank,
}

#[derive(Debug, Default)]
pub(crate) struct PoseHistory {
    /// The latest bank first. They are boxed because they change places in every frame.
    cells: Vec<[Box<Bank>; 2]>,
}

impl PoseHistory {
    pub fn new(plan: &Plan) -> Self {
        let poses = plan.graph.tasks.iter().map(|task| task.history_poses()).max().unwrap_or(0);
        let numbers = plan.graph.tasks.iter().map(|task| task.history_numbers()).max().unwrap_or(0);
        let bank = || Bank {
            numbers: vec![0.0; numbers],
            poses: vec![plan.layout.identity.clone(); poses],
            notes: [0; 4],
            bones: [(); 2].map(|()| vec![0; plan.layout.blocks()]),
            stamp: Stamp::default(),
            owner: None,
        };
        Self { cells: (0..plan.graph.extent.histories).map(|_| [bank().into(), bank().into()]).collect() }
    }

    pub fn clear(&mut self) {
        self.cells.iter_mut().flatten().for_each(|bank| bank.owner = None);
    }

    /// For a task that was skipped: what it last made is not what has been shown since.
    pub fn forget(&mut self, call: &Call) {
        self.cells[usize::from(call.history)].iter_mut().for_each(|bank| bank.owner = None);
    }

    pub fn open(&mut self, call: &Call, stamp: Stamp) -> Banks<'_> {
        let (cell, owner) = (&mut self.cells[usize::from(call.history)], Some((call.task.get(), call.born)));
        if (cell[0].stamp, cell[0].owner) != (stamp, owner) {
            cell.swap(0, 1);
        }
        let [next, previous] = cell;
        (next.stamp, next.owner) = (stamp, owner);
        Banks {
            previous: Some(&**previous).filter(|bank| bank.owner == owner && bank.stamp.clock <= stamp.clock),
            next,
        }
    }
}
