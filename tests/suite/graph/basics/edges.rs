//! Faults that other animation systems are known for, as they would show inside a graph.

use crate::puppet::{Puppet, assert_near, declare, layer};
use poseplan::glam::Vec3;

fn in_a_state(source: &str) -> Puppet {
    let machine = format!("machine = {{ initial = 'one', states.one.source = {source} }}");
    Puppet::new(&[layer("a", &machine, "")])
}

#[test]
fn long_step() {
    let mut puppet = in_a_state("{ clip = 'walk', start = 0.25 }");
    assert_eq!(puppet.step(3.5).events(), ["step"; 4]);
    assert_near(puppet.character.root_motion().translation, Vec3::X * 350.0);
    assert_near(puppet.playing()[0].1 as f32, 0.75);
}

#[test]
fn reverse() {
    let mut puppet = in_a_state("{ clip = 'walk', start = 0.1, time_scale = -1 }");
    assert_near(puppet.step(0.2).playing()[0].1 as f32, 0.9);
    assert_near(puppet.character.root_motion().translation, Vec3::X * -20.0);
}

#[test]
fn restart() {
    let mut puppet = Puppet::new(&[
        declare("turn", "events = [{ name = 'go', time = 0.0 }]"),
        layer("a", "stack = { source = 'turn', push = 'off' }", ""),
    ]);
    assert_eq!(puppet.step(0.3).events(), ["go"]);
    assert_eq!(puppet.set("off", 1.0).step(0.1).events(), ["go"]);
    assert!(puppet.step(0.1).events().is_empty());
}

#[test]
fn weight_sums() {
    for weight in [1.0, 0.3, 0.0] {
        let layers = ["ten", "twenty"]
            .map(|clip| format!("{{ name = '{clip}', source = '{clip}', weight = {weight} }}"));
        let source = format!("plan.layers = [{}], add = {{ source = 'plus_ten' }}", layers.join(", "));
        let mut puppet = Puppet::new(&[layer("a", &source, "")]);
        assert_near(puppet.step(0.1).local("hand").scale, Vec3::ONE);
    }
}

#[test]
fn zero_scale() {
    for kind in ["fade", "inertial", "dead"] {
        let select = format!(
            "select = {{ by = 'off', cases = ['zero', {{ clip = 'appear', time = 0 }}], transition.kind = '{kind}' }}"
        );
        let mut puppet = Puppet::new(&[declare("appear", ""), layer("a", &select, "")]);
        for case in [0.0, 1.0, 0.0] {
            for _ in 0..6 {
                assert!(puppet.set("off", case).step(0.05).component("hand").is_finite());
            }
            assert_near(puppet.position("hand"), Vec3::new(20.0 * (1.0 - case), 0.0, 120.0));
        }
    }
}
