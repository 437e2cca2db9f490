//! Any clip or sub-plan in a slot, and slots inside graphs.

use super::stage::{CLIPS, cut, faded, staged, started, text};
use crate::graph::parts::files::{ALONE, Files};
use crate::puppet::{assert_near, seconds};
use poseplan::host::{SlotClip, SlotSource};

#[test]
fn any_clip_plays_at_the_default_site_or_another_and_is_heard_to_end() {
    for (top, moved, leg) in
        [("", None, 10.0), ("slots.default = 'Arms'", None, 0.0), ("", Some("Arms"), 0.0)]
    {
        let mut puppet = staged(top, &[]);
        let slot = moved.and_then(|name| puppet.plan.slot(name));
        assert_eq!(puppet.plan.montage_of(puppet.plan.clip("ten").unwrap()), Some(puppet.montage("ten")));
        puppet.start_with("ten", |play| play.slot = slot);
        assert_near(puppet.step(0.5).y("leg"), leg);
        assert_near(puppet.y("hand"), 10.0);
        assert_eq!(puppet.step(1.0).heard(), "blending_out ten 0.25, ended ten 0.5");
    }
}

#[test]
fn a_looping_clip_plays_until_it_is_stopped() {
    let mut puppet = staged("", &[]);
    puppet.start("run");
    assert_near(puppet.travel(1.75, 2).translation.x, 700.0);
    assert_eq!(puppet.playbacks()[0].weight, 1.0);
}

#[test]
fn an_additive_goes_to_its_stage_from_a_layer_or_a_graph() {
    for source in [
        "{ slot = 'S' }",
        "{ slot = 'S', source = 'twenty' }",
        "{ plan.layers = [{ name = 's', mask = 'upper', source.slot = 'S' }] }",
    ] {
        let layers = format!(
            "[[layers]]\nname = 'b'\nsource = 'twenty'\n[[layers]]\nname = 's'\npriority = 1\nsource = {source}\n"
        );
        let mut puppet = started(ALONE.play(&format!("{CLIPS}{layers}")));
        puppet.start("plus_ten");
        assert_near(puppet.step(0.125).y("hand"), 25.0);
        assert_near(puppet.y("leg"), if source.contains("mask") { 20.0 } else { 25.0 });
    }
}

#[test]
fn a_slot_in_a_graph_covers_its_source_which_keeps_its_clock() {
    let layer =
        "[[layers]]\nname = 'l'\nsource = { slot = 'S', source = 'ramp', add = { source = 'plus_ten' } }\n";
    let mut puppet = started(ALONE.play(&format!(
        "{CLIPS}{layer}{}",
        faded("m", "segments = { clip = 'twenty', to = 0.5 }; blend_in = 0.2; blend_out = 0")
    )));
    puppet.start("m");
    [(0.1, 10.0 + 10.5), (0.2, 30.0), (0.3, 16.0)]
        .into_iter()
        .for_each(|(step, y)| assert_near(puppet.step(step).y("hand"), y));

    let (slot, ten) = (puppet.plan.slot("S").unwrap(), puppet.plan.clip("ten").unwrap());
    let hosts = [SlotClip::new(slot, SlotSource::Clip(ten), 0.0, 0.5)];
    puppet.character.update_with_slots(&puppet.controls.snapshot(), seconds(0.0), &hosts);
    assert_near(puppet.y("hand"), 10.0 + 8.0);
    assert_eq!(puppet.character.slot_weight(slot), 1.0);
}

const DANCE: &str = "[[layers]]\nname = 'l'\nmask = 'upper'\nsource = { clip = 'marked' }\n";

#[test]
fn a_sub_plan_plays_in_any_slot_for_as_long_as_its_clip() {
    for slot in ["DefaultSlot", "Arms"] {
        let top = text("", &[cut("dance", "source = { plan = 'dance.toml' }")]);
        let mut puppet = started(Files(&[("dance.toml", DANCE)]).play(&top));
        let slot = puppet.plan.slot(slot);
        for _ in 0..2 {
            puppet.start_with("dance", |play| (play.rate, play.slot) = (2.0, slot));
            assert_near(puppet.step(0.25).y("hand"), 5.0);
            assert_near(puppet.y("leg"), 0.0);
            assert_eq!(puppet.heard(), "event first 0");
            assert_eq!(puppet.step(0.5).heard(), "blending_out dance 0.25, ended dance 0.25");
        }
    }
}

#[test]
fn a_source_ends_at_its_length_or_on_a_condition() {
    let parts = [
        cut("timed", "source = 'ten'; length = 3"),
        faded("held", "source = 'ten'; until = 'go'; blend_out = 0.5"),
    ];
    let mut puppet = staged("", &parts);
    puppet.start("timed");
    assert_eq!(puppet.step(4.0).heard(), "blending_out timed 3, ended timed 3");
    puppet.start("held");
    assert_near(puppet.step(100.0).y("hand"), 10.0);
    assert_near(puppet.set("go", 1.0).step(0.25).y("hand"), 5.0);
    assert_eq!(puppet.step(1.0).heard(), "ended held 0.25");
}
