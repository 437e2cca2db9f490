//! Drives a plan through every part of the runtime.

use poseplan::montage::PlayMontage;
use poseplan::{
    Character, ClipId, ComponentPose, Controls, LayerId, MontageId, ParamId, Plan, Play, Step, Transform,
    WarpId, Workspace,
};
use std::hint::black_box;
use std::sync::Arc;

/// `begin` gives the first commands.
pub(crate) fn everything(plan: &Arc<Plan>, begin: impl FnOnce(&mut Controls)) {
    let (mut controls, mut character) = (Controls::new(plan), Character::new(plan));
    let (mut workspace, mut matrices) = (Workspace::new(), ComponentPose::default());
    begin(&mut controls);
    for (frame, seconds) in (0..).zip([0.0, 0.07, 0.13, 1e5, 0.05, 0.1, 0.3]) {
        character.update(&controls.snapshot(), Step::from_seconds(seconds).expect("the steps are valid"));
        workspace.set_lod(u8::from(frame == 5));
        character.evaluate(&mut workspace).write_component(&mut matrices);
        black_box((character.events().count(), character.root_motion()));
        character.diagnostics().iter().for_each(|diagnostic| _ = black_box(diagnostic.describe(plan)));
        // A plan may well refuse these, and that is not what is under test.
        let _ = controls.play_montage(PlayMontage::new(MontageId(frame % 3)));
        let _ = controls.set_warp_target(WarpId(0), Some(&Transform::IDENTITY));
        let _ = match frame {
            0 => Ok(()),
            1..4 => controls.play(LayerId(0), Play::new(ClipId(frame))).map(|_| ()),
            _ => controls.stop_all(LayerId(0), 0.0).and(controls.set(ParamId(0), 0.0)),
        };
    }
    black_box((character.explain().to_string(), plan.cost()));
    character.restore(&character.save(), &mut controls).expect("a real save is accepted");
}
