//! What slots and montages need of the builder.

use super::Builder;
use crate::SlotId;
use crate::graph::traits::flow::inertia::Inertia;
use crate::graph::{Call, NodeId, Setting, Trait};
use crate::montage::Repertoire;

impl Builder<'_> {
    pub(crate) fn repertoire(&mut self) -> &mut Repertoire {
        &mut self.graph.repertoire
    }

    /// For a `slot` trait, which has room for `hosted` of the host's clips.
    pub(in crate::graph) fn declare_slot(&mut self, own: Setting<'_>, hosted: usize) -> Option<SlotId> {
        let name = own.text()?;
        if self.is_additive() {
            return own.refuse(
                "AdditiveMismatch",
                "a slot is not additive; its additive clips go to their stage by themselves",
            );
        } else if self.is_injected {
            return own.refuse("InvalidValue", "a montage's `source` cannot have a slot of its own");
        } else if name.is_empty() {
            return own.refuse("InvalidValue", "a slot needs a name, such as `DefaultSlot`");
        }
        let slot = self.graph.repertoire.declare_slot(name, self.layer);
        let room = &mut self.graph.repertoire.slots[slot.get()].hosted_in_graph;
        *room = hosted.max(*room);
        Some(slot)
    }

    /// A montage's `source`. Each slot builds its own.
    pub(crate) fn injected_source(&mut self, setting: Setting<'_>) -> Option<NodeId> {
        // It is declared outside any state or sub-plan that the slot is in.
        let inner = self.scopes.pop();
        let outer = (
            std::mem::replace(&mut self.scopes, Vec::from_iter(inner)),
            std::mem::take(&mut self.names.is_in_state),
        );
        self.is_injected = true;
        let node = self.source(setting);
        self.is_injected = false;
        let inner = self.scopes.pop();
        (self.scopes, self.names.is_in_state) = outer;
        self.scopes.extend(inner);
        node
    }

    /// A node that the plan's text does not spell out, for the trait at `owner`.
    pub(in crate::graph) fn inner_node(
        &mut self,
        owner: Setting<'_>,
        name: &'static str,
        behaviour: impl Trait + 'static,
    ) -> Option<NodeId> {
        let node = owner.check(self.node(name, Box::new(behaviour), None, &[]))?;
        self.graph.nodes.push(node);
        Some(NodeId(self.graph.nodes.len() as u16 - 1))
    }

    /// Gives the plan one inertialization, of all that its layers make.
    pub(crate) fn inertialize_whole_pose(&mut self) {
        let (task, extent) = (self.task(Inertia), &mut self.graph.extent);
        self.graph.repertoire.inertia = Some(Call { history: extent.histories as u16, ..Call::plain(task) });
        (extent.histories, extent.tasks) = (extent.histories + 1, extent.tasks + 1);
    }
}
