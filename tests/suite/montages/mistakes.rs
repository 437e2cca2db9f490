//! Each mistake is one error, at its line.

use super::stage::{CLIPS, text};
use crate::graph::parts::files::ALONE;
use poseplan_compiler::Code::*;

#[test]
fn a_montages_mistakes_are_at_their_lines() {
    let two = "segments = ['ten', 'ten']\nsections = [{ name = 'a' }, { name = 'b', segment = 1 }]\n";
    let cases = [
        ("", "segments = 'tne'", UnknownClip),
        ("", "segments = []", InvalidValue),
        ("", "segments = { clip = 'ten', to = 2 }", InvalidValue),
        ("", "segments = { clip = 'ten', from = 0.6, to = 0.5 }", InvalidValue),
        ("", "segments = { clip = 'ten', rate = 0 }", InvalidValue),
        ("", "segments = [{ clip = 'ten', loops = 256 }, 'ten']", LimitExceeded),
        ("", "slots = { Arm = 'ten' }", UnknownSlot),
        ("", "slots = { Arms = 'ten', arms = 'ten' }", DuplicateName),
        ("", "source = { slot = 'Arms' }", InvalidValue),
        ("", "source = 'tne'", UnknownClip),
        ("source = 'ten'\n", "sections = []", UnknownKey),
        ("segments = 'ten'\n", "slot = 'Legs'", UnknownSlot),
        ("segments = 'ten'\n", "blend_in = 'on'", TypeMismatch),
        ("segments = 'ten'\n", "blend_in = { seconds = 1, profile = 'upper' }", InvalidValue),
        ("segments = 'ten'\n", "sections = [{ name = 'a', next = 'z' }]", UnknownSection),
        ("segments = 'ten'\n", "sections = [{ name = 'a', time = 0.5 }]", InvalidValue),
        ("segments = 'ten'\n", "sections = [{ name = 'a' }, { name = 'A', time = 0.5 }]", DuplicateName),
        (
            "segments = 'ten'\n",
            "sections = [{ name = 'a' }, { name = 'b', time = 0, next = 'b' }]",
            InvalidValue,
        ),
        ("segments = 'instant'\n", "sections = [{ name = 'a', next = 'a' }]", InvalidValue),
        (
            two,
            "branches = [{ name = 'p', time = 0, jump = 'b' }, { name = 'q', time = 1, jump = 'a' }]",
            InvalidValue,
        ),
        (two, "branches = [{ name = 'p', time = 0, jump = 'b', end = true }]", InvalidValue),
        (two, "branches = [{ name = 'p', time = 0, when = 'on' }]", TypeMismatch),
        (two, "events = [{ name = 'e', section = 'a', time = 1.5 }]", InvalidValue),
        (two, "states = [{ name = 's', time = 1, duration = 0 }]", InvalidValue),
        (two, "states = [{ name = 's', time = 1, duration = 2 }]", InvalidValue),
        (
            two,
            "warps = [{ name = 'w', time = 0, duration = 1 }, { name = 'x', time = 0.5, duration = 1 }]",
            InvalidValue,
        ),
    ];
    for (sound, line, code) in cases {
        println!("{line}");
        ALONE.refuses(&text("", &[format!("[montages.m]\n{sound}{line} # here\n")]), code);
    }
}

#[test]
fn the_slots_mistakes_are_at_their_lines() {
    for (line, code) in [
        ("default = 'Legs'", UnknownSlot),
        ("groups = { a = 'Arms', b = 'Arms' }", DuplicateName),
        ("max_montages = 17", InvalidValue),
        ("inertialise = true", UnknownKey),
    ] {
        ALONE.refuses(&text("", &[format!("[slots]\n{line} # here\n")]), code);
    }
    ALONE.refuses(&format!("{CLIPS}[montages.m] # here\nsegments = 'ten'"), UnknownSlot);
}
