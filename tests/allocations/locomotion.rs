//! The stock locomotion plan, through its whole minute.

use crate::{heap_calls, minute};
use poseplan::{Actor, Workspace};

pub fn a_minute() {
    let plan = minute::demo_plan(poseplan_demo_character::locomotion());
    let (mut actor, mut workspace) = (Actor::new(&plan), Workspace::new());
    workspace.prepare(&plan);
    for (frame, input) in minute::record(&plan, minute::MINUTE, |_, _| {}).iter().enumerate() {
        let calls = heap_calls(|| {
            input.give(actor.controls());
            actor.tick(input.step, &mut workspace);
        });
        assert_eq!(calls, 0, "frame {frame}");
    }
}
