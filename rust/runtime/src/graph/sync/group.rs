//! One update of every sync group: the leader advances, and the others keep up.

use super::rhythm::Voice;
use super::{SyncRole, SyncTables};
use crate::graph::Frame;
use crate::graph::frame::Leaf;
use crate::time::{Playhead, Rate, Travel};
use crate::{ClipId, Step, Ticks};
use bytemuck::{Pod, Zeroable};

pub(in crate::graph) const GROUP_WORDS: usize = size_of::<GroupState>() / 8;

/// Where the last leader stopped, which is where a waking member joins even if that leader has gone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GroupState {
    /// The number of the last update in which it had a member.
    visited: u32,
    clip: u16,
    /// One more than the leader's mirror table, or 0.
    mirror: u16,
    time: Ticks,
}

/// A clip that is waiting for its group to move it.
#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Member {
    pub group: u32,
    pub branch: u16,
    /// Where its playhead is in the arena, in words.
    pub playhead: u32,
    pub clip: ClipId,
    pub mirror: Option<u16>,
    pub role: SyncRole,
    pub weight: f32,
    pub rate: Rate,
    /// Its layer's, which is zero as that wakes.
    pub step: Step,
    pub is_fresh: bool,
    /// Whether it has an end, and had reached it.
    pub is_finished: bool,
    /// Its time before the step, and after it without wrapping.
    pub moved: (Ticks, Ticks),
}

impl Member {
    fn claim(&self) -> (bool, SyncRole, f32) {
        (self.role != SyncRole::AlwaysFollow && !self.is_finished, self.role, self.weight)
    }

    fn voice<'a>(&self, tables: &'a SyncTables) -> Voice<'a> {
        tables.rhythms[self.clip.get()].voice(self.mirror)
    }
}

fn state_at<T: Pod>(arena: &mut [u64], word: u32) -> &mut T {
    &mut bytemuck::cast_slice_mut(&mut arena[word as usize..][..size_of::<T>() / 8])[0]
}

impl Frame {
    /// Moves every member, and mutes the followers. Returns whether there were any members.
    pub fn synchronise(&mut self, tables: &SyncTables, arena: &mut [u64], step: Step) -> bool {
        self.members.sort_unstable_by(|a, b| {
            let stronger = b.claim().partial_cmp(&a.claim()).unwrap_or(std::cmp::Ordering::Equal);
            a.group.cmp(&b.group).then(stronger).then(a.branch.cmp(&b.branch))
        });
        for members in self.members.chunk_by_mut(|a, b| a.group == b.group) {
            let mut group = Group::new(tables, arena, members);
            for rank in 0..group.members.len() {
                let travel = if rank == 0 { group.lead(step) } else { group.follow(rank, step) };
                let Member { branch, clip, playhead, .. } = group.members[rank];
                let playhead: &mut Playhead = state_at(group.arena, playhead);
                playhead.note_wrap(group.members[rank].voice(tables).timeline(), &travel);
                let time = playhead.position();
                let leaf = Leaf::played(clip, time, travel, &mut self.travels[usize::from(branch)]);
                let branch = &mut self.branches[usize::from(branch)];
                branch.leaf = Some(leaf);
                branch.flow.is_heard &= rank == 0;
            }
        }
        !self.members.is_empty()
    }

    /// For `explain`: whether a branch leads its group, if it is in one.
    pub(in crate::graph) fn leads(&self, branch: usize) -> Option<bool> {
        let rank = self.members.iter().position(|member| usize::from(member.branch) == branch)?;
        Some(rank == 0 || self.members[rank - 1].group != self.members[rank].group)
    }
}

struct Group<'a> {
    tables: &'a SyncTables,
    arena: &'a mut [u64],
    /// The leader first.
    members: &'a mut [Member],
    /// The last update's leader and its time, if the group was playing.
    last: Option<(Voice<'a>, Ticks)>,
}

impl<'a> Group<'a> {
    fn new(tables: &'a SyncTables, arena: &'a mut [u64], members: &'a mut [Member]) -> Self {
        let state: GroupState = *state_at(arena, members[0].group);
        let was_playing = state.visited == (arena[0] as u32).wrapping_sub(1);
        let rhythm = tables.rhythms.get(usize::from(state.clip)).filter(|_| was_playing);
        let voice = rhythm.map(|rhythm| rhythm.voice(state.mirror.checked_sub(1)));
        // A restored state may say anything.
        let last = voice.map(|voice| (voice, state.time.clamp(Ticks::ZERO, voice.timeline().length)));
        Self { tables, arena, members, last }
    }

    /// Where a leader that has just woken takes over: best from a member with the same markers.
    fn takeover(&self, leader: &Member) -> Option<Ticks> {
        let (voice, (last, last_time)) = (leader.voice(self.tables), self.last?);
        let by_markers =
            |member: &Member| Some(voice.by_markers(member.voice(self.tables))?.place(member.moved.0));
        let found = self.members.iter().filter(|member| !member.is_fresh).find_map(by_markers);
        let time = found.unwrap_or_else(|| voice.matched(last).place(last_time));
        // A clip that would join at its end would never be seen to play.
        (!voice.timeline().is_finished(time, leader.rate)).then_some(time)
    }

    fn lead(&mut self, whole_step: Step) -> Travel {
        let (leader, visited) = (self.members[0], self.arena[0] as u32);
        let timeline = leader.voice(self.tables).timeline();
        let joins_at = leader.is_fresh.then(|| self.takeover(&leader)).flatten();
        let playhead: &mut Playhead = state_at(self.arena, leader.playhead);
        playhead.stop_following();
        if let Some(time) = joins_at {
            *playhead = Playhead::joining(timeline, time);
        }
        // A waking layer must not hold up a group that is already playing.
        let (from, step) = (playhead.position(), if self.last.is_some() { whole_step } else { leader.step });
        let (travel, time) = (playhead.advance(timeline, step, leader.rate), playhead.position());
        // The step in which it ends is whole, so that a loop which takes over loses none of it.
        let has_ended = timeline.is_finished(from, leader.rate);
        self.members[0].moved = (from, if has_ended { from } else { from + travel.distance() });
        let mirror = leader.mirror.map_or(0, |table| table.wrapping_add(1));
        *state_at(self.arena, leader.group) = GroupState { visited, clip: leader.clip.0, mirror, time };
        travel
    }

    fn follow(&mut self, rank: usize, step: Step) -> Travel {
        let (member, tables) = (self.members[rank], self.tables);
        let (voice, leader) = (member.voice(tables), &self.members[0]);
        // Members with the same markers keep together even under a leader without them.
        let by_markers = |guide: &Member| Some((voice.by_markers(guide.voice(tables))?, guide.moved));
        let found = self.members[..rank].iter().filter(|guide| !guide.is_finished).find_map(by_markers);
        let (matched, guide_moved) =
            found.unwrap_or_else(|| (voice.matched(leader.voice(tables)), leader.moved));
        let playhead: &mut Playhead = state_at(self.arena, member.playhead);
        if member.is_fresh {
            *playhead = Playhead::joining(voice.timeline(), matched.place(guide_moved.0));
        }
        let from = playhead.position();
        let distance = matched.distance(from, guide_moved);
        self.members[rank].moved = (from, from + distance);
        playhead.follow(voice.timeline(), distance, (step, member.rate))
    }
}
