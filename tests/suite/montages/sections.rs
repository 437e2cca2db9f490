//! Sections, their links, and branching points.

use super::stage::{cut, faded, staged};
use crate::puppet::{Puppet, assert_near};
use poseplan::{ControlError, Diagnostic, SectionId};

/// Three seconds, at 1 m/s.
fn three(keys: &str) -> Puppet {
    staged("", &[cut("m", &format!("segments = {{ clip = 'walk', loops = 3 }}; {keys}"))])
}

fn sections(next: [&str; 3]) -> String {
    let [a, b, c] = next;
    format!(
        "sections = [{{ name = 'a', next = {a} }}, {{ name = 'b', time = 1, next = {b} }}, {{ name = 'c', time = 2, next = {c} }}]"
    )
}

#[test]
fn a_looping_section_fires_only_its_own_events() {
    let events =
        "events = [{ name = 'x', time = 0.5 }, { name = 'y', time = 1.5 }, { name = 'z', time = 2.9 }]";
    let mut puppet = staged(
        "",
        &[cut(
            "m",
            &format!(
                "segments = {{ clip = 'ramp', loops = 3 }}; {events}; {}",
                sections(["'b'", "'b'", "false"])
            ),
        )],
    );
    let section = puppet.section("m", "b");
    puppet.start_with("m", |play| play.section = Some(section));
    assert_eq!(puppet.step(3.0).heard(), "event y 0.5, event y 1.5, event y 2.5");
}

#[test]
fn a_jump_gives_no_motion_and_no_events() {
    let mut puppet = three(&sections(["'b'", "false", "false"]));
    let (id, first) = (puppet.start("m"), puppet.section("m", "a"));
    puppet.step(1.5).controls.jump_to_section(id, first).unwrap();
    assert_eq!(puppet.step(0.0).heard(), "");
    assert_near(puppet.character.root_motion().translation.x, 0.0);
    assert_near(puppet.travel(0.25, 1).translation.x, 25.0);
    assert_eq!(puppet.playbacks()[0].position.seconds(), 0.25);
}

#[test]
fn set_next_reorders_and_ends_a_loop() {
    let mut puppet = three(&sections(["'b'", "'b'", "false"]));
    let (id, [b, c]) = (puppet.start("m"), ["b", "c"].map(|name| puppet.section("m", name)));
    assert_near(puppet.travel(4.25, 1).translation.x, 425.0);
    puppet.controls.set_next_section(id, b, Some(c)).unwrap();
    assert_eq!(
        puppet.step(9.0).heard(),
        "event step 0.25, event step 1.25, blending_out m 1.75, ended m 1.75"
    );
    assert_near(puppet.character.root_motion().translation.x, 175.0);
    let montage = puppet.montage("m");
    assert_eq!(
        puppet.controls.jump_to_section(montage, SectionId(3)),
        Err(ControlError::UnknownId("section"))
    );
}

#[test]
fn what_is_on_a_boundary_belongs_to_its_own_side() {
    let keys =
        "segments = ['marked', 'marked']; auto_blend_out = false; events = [{ name = 'later', time = 1 }]";
    let [joined, apart] = ["'b'", "false"].map(|next| {
        let mut puppet = staged(
            "",
            &[cut(
                "m",
                &format!(
                    "{keys}; sections = [{{ name = 'a', next = {next} }}, {{ name = 'b', segment = 1 }}]"
                ),
            )],
        );
        puppet.start("m");
        (puppet.step(1.5).heard(), puppet.y("hand").round())
    });
    assert_eq!(joined, ("event first 0, event last 1, event later 1, event first 1".into(), 5.0));
    assert_eq!(apart, ("event first 0, event last 1".into(), 10.0));
}

#[test]
fn backwards_it_follows_the_links_the_other_way() {
    let states = "states = [{ name = 's', time = 2.25, duration = 0.5 }]";
    let mut puppet = three(&format!("{}; {states}", sections(["'c'", "false", "false"])));
    puppet.start_with("m", |play| play.rate = -1.0);
    assert_eq!(
        puppet.step(5.0).heard(),
        "begin s 0.25, event step 0.5, end s 0.75, event step 1.5, blending_out m 2, ended m 2"
    );
    assert_near(puppet.character.root_motion().translation.x, -200.0);
}

#[test]
fn a_step_of_days_round_two_sections_is_whole_and_bounded() {
    let mut puppet = three(&sections(["'b'", "'c'", "'b'"]));
    puppet.start("m");
    assert_eq!(puppet.travel(100_000.25, 1).translation.x, 10_000_025.0);
    assert_eq!(puppet.playbacks()[0].position.seconds(), 2.25);
    assert_eq!(
        (puppet.character.events().len(), puppet.diagnostics()),
        (32, vec![Diagnostic::EventsDropped(100_000 - 32)])
    );
}

#[test]
fn a_branching_point_acts_at_its_exact_time_inside_a_step() {
    for (action, heard, travel) in [
        ("jump = 'c'", "branch p 0.3, event step 0.8, blending_out m 1.3, ended m 1.3", 130.0),
        ("next = 'c'", "branch p 0.3, event step 0.5, event step 1.5, blending_out m 2, ended m 2", 200.0),
        ("pause = true", "branch p 0.3", 30.0),
        ("end = true", "branch p 0.3, blending_out m 0.3, ended m 0.3", 30.0),
    ] {
        let keys = format!(
            "{}; branches = [{{ name = 'p', time = 0.3, when = 'go', {action} }}]",
            sections(["false"; 3])
        );
        let mut puppet = three(&keys);
        puppet.start("m");
        assert_eq!(puppet.step(5.0).heard(), "event step 0.5, blending_out m 1, ended m 1");
        puppet.set("go", 1.0).start("m");
        assert_eq!(puppet.step(5.0).heard(), heard);
        assert_near(puppet.character.root_motion().translation.x, travel);
    }
}

#[test]
fn the_blend_out_waits_for_a_late_branching_point() {
    let keys = "segments = ['ten', 'ten']; blend_in = 0; blend_out = 0.5; branches = [{ name = 'p', time = 0.9, when = 'go', next = 'b' }]; sections = [{ name = 'a', next = false }, { name = 'b', segment = 1 }]";
    let mut puppet = staged("", &[faded("m", keys)]);
    puppet.start("m");
    assert_near(puppet.step(0.95).y("hand"), 5.0);
    assert_eq!(puppet.heard(), "blending_out m 0.9");
    puppet.step(1.0).set("go", 1.0).start("m");
    assert_eq!(puppet.step(3.0).heard(), "branch p 0.9, blending_out m 1.5, ended m 2");
}

#[test]
fn a_montage_of_no_length_fires_once() {
    let mut puppet = staged("", &[cut("m", "segments = 'instant'; auto_blend_out = false")]);
    let id = puppet.start("m");
    puppet.controls.set_next_section(id, SectionId(0), Some(SectionId(0))).unwrap();
    assert_eq!([puppet.step(1.0).heard(), puppet.step(1.0).heard()], ["event once 0", ""]);
    assert_near(puppet.y("hand"), 10.0);
}
