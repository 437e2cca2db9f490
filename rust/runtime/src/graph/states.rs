//! State machines' states and events by name, for tools.

use super::{Frame, Query};
use crate::{LayerId, Plan};

impl Frame {
    pub fn states<'a>(
        &'a self,
        plan: &'a Plan,
        arena: &'a [u64],
    ) -> impl Iterator<Item = (LayerId, &'a str)> {
        self.branches.iter().filter(|branch| !branch.flow.is_echo).filter_map(move |branch| {
            let node = plan.graph.node(branch.node);
            let own = Query::new(plan, node, &arena[branch.state as usize..], &[], 0).0;
            Some((branch.layer, node.behaviour.state_name(own, None)?))
        })
    }
}

impl Plan {
    /// The states of all its machines. Names may repeat.
    pub fn state_names(&self) -> impl Iterator<Item = &str> {
        self.graph
            .nodes
            .iter()
            .flat_map(|node| (0..).map_while(|at| node.behaviour.state_name(&[], Some(at))))
    }

    /// Every name that an [`Event`](crate::Event) can have, but for those of late clips. Names may repeat.
    pub fn event_names(&self) -> impl Iterator<Item = &str> {
        let of_clips = self.clips().iter().flat_map(|clip| clip.events());
        let of_montages = self.montages().iter().flat_map(|montage| &montage.marks).map(|(mark, _)| mark);
        let own = of_clips.chain(of_montages).map(|mark| &mark.name).chain(&self.graph.events);
        own.flat_map(|name| self.graph.mirrors.iter().map(|mirror| mirror.name(name)).chain([name.as_str()]))
    }
}
