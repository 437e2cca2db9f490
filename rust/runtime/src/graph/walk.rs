//! Update's walk: depth first on an explicit stack, through the relevant nodes alone.

use super::frame::{Branch, Flow, Role, Shape};
use super::node::{Header, Root};
use super::{Combine, Frame, NO_BRANCH, Share, Stamp, Update, Visit};
use crate::def::Stage;
use crate::{LayerId, Plan, Step, Ticks};

pub(crate) struct Walk<'a> {
    pub plan: &'a Plan,
    /// The graph's part of the state.
    pub arena: &'a mut [u64],
    pub params: &'a mut [f32],
    pub frame: &'a mut Frame,
    pub step: Step,
    pub met_non_finite: bool,
}

impl Walk<'_> {
    /// So that a header of zeros is never of the last update.
    pub const FIRST_UPDATE: u32 = 2;

    /// Counts an update.
    pub fn begin_update(arena: &mut [u64], step: Step) -> Stamp {
        let stamp = Stamp {
            update: (arena[0] as u32).wrapping_add(1).max(Self::FIRST_UPDATE),
            clock: Ticks(arena[1].cast_signed().wrapping_add(step.ticks().0)),
        };
        (arena[0], arena[1]) = (stamp.update.into(), stamp.clock.0.cast_unsigned());
        stamp
    }

    /// From the next update, every node is newly relevant.
    pub fn forget(arena: &mut [u64]) {
        if let [updates, _, nodes @ ..] = arena {
            *updates += 1;
            nodes.fill(0);
        }
    }

    pub fn layer(&mut self, layer: LayerId, root: &Root, weight: f32) {
        let (def, first) = (&self.plan.def.layers[layer.get()], self.frame.branches.len());
        let is_aside = def.stage == Stage::Additive;
        let branch = Branch {
            node: root.link.node,
            layer,
            parent: NO_BRANCH,
            end: 0,
            state: root.link.words,
            history: root.link.histories,
            born: 0,
            share: Share::Weight(1.0),
            mask: None,
            priority: 0,
            role: if is_aside { Role::Added(root.space) } else { Role::Mixed },
            combine: Combine::Budget,
            shape: Shape::Bare,
            flow: Flow {
                weight,
                time_scale: 1.0,
                state_clock: [0.0; 2],
                is_heard: def.events,
                is_aside,
                is_subtracted: false,
                mirror: None,
                is_waking: false,
                is_echo: false,
                sync: None,
                drive: super::drive::NO_DRIVE,
            },
            leaf: None,
            mover: crate::montage::NO_PLACE,
        };
        self.frame.pending.push(Visit { branch, restarts: false });
        while let Some(visit) = self.frame.pending.pop() {
            self.node(visit);
        }
        let branches = &mut self.frame.branches;
        for child in (first + 1..branches.len()).rev() {
            let Branch { parent, end, shape, role, .. } = branches[child];
            let is_whole = matches!(branches[child], Branch { share: Share::Weight(1.0), mask: None, .. });
            let is_first = child == usize::from(parent) + 1;
            let parent = &mut branches[usize::from(parent)];
            // The last child is met first.
            let is_only = is_first && parent.end == child as u16 && parent.leaf.is_none();
            parent.shape = match (parent.shape, shape) {
                (Shape::Bare, Shape::Bare) if role != Role::Operand => Shape::Bare,
                _ if is_only && is_whole && role == Role::Mixed => Shape::Through,
                _ => Shape::Forked,
            };
            parent.end = parent.end.max(end);
        }
    }

    fn node(&mut self, Visit { mut branch, restarts }: Visit) {
        let (node, serial) = (self.plan.graph.node(branch.node), self.arena[0] as u32);
        let state = &mut self.arena[branch.state as usize..][..node.extent.words];
        let mut header: Header = bytemuck::cast(state[0]);
        let is_fresh = restarts || header.node != branch.node.0 || header.visited != serial.wrapping_sub(1);
        if is_fresh {
            // Its children's too, since another node may have had this place.
            state.fill(0);
            (header.born, header.node) = (serial as u16, branch.node.0);
        }
        header.visited = serial;
        state[0] = bytemuck::cast(header);

        let (index, siblings) = (self.frame.branches.len() as u16, self.frame.pending.len());
        (branch.born, branch.end) = (header.born, index + 1);
        let (own, below) = state[1..].split_at_mut(node.own_words());
        let (own, clock) = (&mut bytemuck::cast_slice_mut(own)[..node.own_bytes], branch.flow.state_clock);
        let step = if branch.flow.is_waking { Step::ZERO } else { self.step };
        let mut update = Update {
            plan: self.plan,
            node,
            branch: &mut branch,
            index,
            below,
            params: self.params,
            frame: self.frame,
            step,
            serial,
            is_fresh,
            met_non_finite: &mut self.met_non_finite,
        };
        update.set_state_clock(clock);
        if is_fresh {
            node.behaviour.on_relevant(own, &mut update);
        }
        node.behaviour.update(own, &mut update);

        let children = &mut self.frame.pending[siblings..];
        let mut remaining = 1.0;
        for Visit { branch: child, .. } in children.iter_mut() {
            let weight = child.share.at(0.0);
            let is_over = branch.combine == Combine::Over && child.role == Role::Mixed;
            child.flow.weight *= if is_over { weight.min(1.0) * remaining } else { weight };
            remaining *= if is_over { 1.0 - weight.min(1.0) } else { 1.0 };
        }
        children.reverse();
        branch.shape = if branch.leaf.is_some() { Shape::Leaf } else { Shape::Bare };
        self.frame.branches.push(branch);
    }
}
