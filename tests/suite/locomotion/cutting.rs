//! Clips that are cut from the middle of a take.

use crate::puppet::Puppet;
use crate::support::compile_with;

#[test]
fn a_range_of_a_travelling_take_stands_over_the_capsule() {
    // Half a second into a walk at 150 cm/s.
    for (lock, expected) in [("", 0.0), (", root_lock = 'first_frame'", 75.0)] {
        let text = format!(
            "skeleton = 'demo'
            clips.cut = {{ file = 'demo', name = 'walk_forward', range = [0.5, 0.9], root_motion = true{lock} }}
            layers = [{{ name = 'body', source = 'cut' }}]"
        );
        let plan = compile_with(&text, [("demo", poseplan_demo_character::locomotion())]).unwrap().plan;
        let found = Puppet::of(&plan).step(0.2).position("root").y;
        assert!((found - expected).abs() < 0.01, "{found} for {expected}");
    }
}
