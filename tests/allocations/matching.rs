//! Motion matching, from its first frame.

use crate::{heap_calls, matching_rig};
use poseplan::{Character, Controls, Target, Workspace};
use std::hint::black_box;

pub fn searches_and_jumps() {
    let plan = matching_rig::busy(Target::Client);
    let (mut character, mut controls, mut workspace) =
        (Character::new(&plan), Controls::new(&plan), Workspace::new());
    let (mut snapshot, mut jumps) = (controls.snapshot(), 0);
    workspace.prepare(&plan);
    for tick in 0..2000 {
        let calls = heap_calls(|| {
            let step = matching_rig::direct(&mut controls, 7, tick);
            controls.snapshot_into(&mut snapshot);
            character.update(&snapshot, step);
            black_box((character.evaluate(&mut workspace), character.events().last()));
        });
        assert_eq!(calls, 0, "tick {tick}");
        jumps += usize::from(character.explain().searches[0].jumped_to.is_some());
    }
    assert!(jumps > 100, "{jumps}");
}
