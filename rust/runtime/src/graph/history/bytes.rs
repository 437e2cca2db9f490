//! A pose history in a save.

use super::{Bank, PoseHistory, Stamp};
use crate::Ticks;
use crate::keys::KeyValue;
use crate::pose::PoseBlock;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Label {
    notes: [u64; 4],
    clock: Ticks,
    /// One more than its task's number, or 0 for a bank that holds nothing, and then has no more bytes.
    task: u64,
    update: u32,
    born: u32,
}

impl Bank {
    fn numbers_bytes(&self) -> usize {
        self.poses.iter().map(|pose| pose.blocks.len() * size_of::<PoseBlock>()).sum::<usize>()
            + size_of_val(&self.numbers[..])
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let (task, born) = self.owner.map_or((0, 0), |(task, born)| (task as u64 + 1, born.into()));
        let Stamp { update, clock } = self.stamp;
        let label =
            if task == 0 { Label::zeroed() } else { Label { notes: self.notes, clock, task, update, born } };
        bytes.extend_from_slice(bytes_of(&label));
        if task != 0 {
            self.poses.iter().for_each(|pose| bytes.extend_from_slice(cast_slice(&pose.blocks)));
            bytes.extend_from_slice(cast_slice(&self.numbers));
            self.bones.iter().for_each(|bones| bytes.extend_from_slice(bones));
        }
    }

    /// Takes its own bytes off the front.
    fn split<'a>(&self, bytes: &mut &'a [u8]) -> Option<(Label, &'a [u8])> {
        let label: Label = pod_read_unaligned(bytes.split_off(..size_of::<Label>())?);
        let length = if label.task == 0 { 0 } else { self.numbers_bytes() + 2 * self.bones[0].len() };
        Some((label, bytes.split_off(..length)?))
    }

    fn can_take(&self, (label, body): (Label, &[u8])) -> bool {
        let numbers = body.chunks_exact(4).take(self.numbers_bytes() / 4).map(pod_read_unaligned::<f32>);
        // A task's notes are counts and times. A count that reads as an insane time would take years to reach.
        numbers.chain(bytemuck::cast::<_, [f32; 8]>(label.notes)).all(f32::is_sane)
    }

    fn take(&mut self, (label, mut body): (Label, &[u8])) {
        self.owner = label.task.checked_sub(1).map(|task| (task as usize, label.born as u16));
        (self.notes, self.stamp) = (label.notes, Stamp { update: label.update, clock: label.clock });
        let poses = self.poses.iter_mut().map(|pose| cast_slice_mut(&mut pose.blocks));
        for part in poses
            .chain([cast_slice_mut(&mut self.numbers)])
            .chain(self.bones.iter_mut().map(Vec::as_mut_slice))
        {
            body.split_off(..part.len()).into_iter().for_each(|bytes| part.copy_from_slice(bytes));
        }
    }
}

impl PoseHistory {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        self.cells.iter().flatten().for_each(|bank| bank.write(bytes));
    }

    /// It changes nothing unless all the bytes are sound.
    pub fn read(&mut self, mut bytes: &[u8]) -> Option<()> {
        let mut rest = bytes;
        let are_sound = self
            .cells
            .iter()
            .flatten()
            .all(|bank| bank.split(&mut rest).is_some_and(|own| bank.can_take(own)));
        if !are_sound || !rest.is_empty() {
            return None;
        }
        self.cells.iter_mut().flatten().try_for_each(|bank| bank.split(&mut bytes).map(|own| bank.take(own)))
    }
}
