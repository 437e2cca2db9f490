//! Mirrors, nested layers, differences and pose snapshots, with the gap opening and closing beneath them.

use crate::biped::biped;
use crate::{heap_calls, step};
use poseplan::PoseSnapshotId;
use std::hint::black_box;

const LAYERS: &str = "[[layers]]
name = 'body'
weight = '2 * share'
source.mirror = { when = 'on' }
source.plan.layers = [
  { name = 'legs', source = { blend = { from = { snapshot = 'a' }, to = { clip = 'veer', mirror = true }, weight = 0.5 } } },
  { name = 'arm', source = 'walk', priority = 1, mask = 'left', weight = 0.75 },
  { name = 'lean', source = { difference = { of = 'run', base = 'rest', space = 'mesh' }, mirror = true }, stage = 'additive' },
]
source.plan.constraints = [{ name = 'grip', two_bone_ik = { tip = 'hand_l', target = [20, -30, 120] } }]
";

pub fn one_character() {
    let mut puppet = biped(&[LAYERS.into()]);
    let (mut snapshot, fallen) = (puppet.controls.snapshot(), puppet.plan.skeleton().rest_pose());
    let mut held_frames = 0;
    puppet.workspace.prepare(&puppet.plan);
    for frame in 0..60u8 {
        puppet.set("on", frame % 7 < 4).set("share", [0.5, 0.25, 0.0][usize::from(frame % 3)]);
        let calls = heap_calls(|| {
            puppet.controls.snapshot_into(&mut snapshot);
            puppet.character.update(&snapshot, step());
            puppet.character.set_pose_snapshot(PoseSnapshotId(0), &fallen).unwrap();
            black_box(puppet.character.evaluate(&mut puppet.workspace).component_transforms());
        });
        assert_eq!(calls, 0, "frame {frame}");
        held_frames += u32::from(puppet.character.explain().gap.held[0] > 0.0);
    }
    assert_eq!(held_frames, 40);
}
