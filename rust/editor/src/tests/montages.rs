//! Montage assets, from the engine's data to a playing plan.

use super::*;
use crate::ffi::{MontageAsset, MontageNotify, MontageSection, MontageSegment};
use poseplan::montage::PlayMontage;
use poseplan_bridge::shared::{Blend, BlendKind, Easing};

const CUT: Blend = Blend { kind: BlendKind::Fade, seconds: 0.0, easing: Easing::Linear };
/// Half a second from the clip's second half, twice.
const LIFT: MontageSegment<'static> = MontageSegment {
    slot: b"DefaultSlot",
    group: b"DefaultGroup",
    asset: b"/Game/Lift.Lift",
    rate_scale: 2.0,
    start: 0.5,
    end: 1.0,
    rate: 0.5,
    loops: 2,
};
const ARMS: MontageSegment<'static> = MontageSegment { slot: b"Arms", group: b"Upper", ..LIFT };
const COMBO: MontageAsset<'static> = MontageAsset {
    segments: &[LIFT, MontageSegment { start: 0.0, rate: -1.0, loops: 1, ..LIFT }],
    sections: &[
        MontageSection { name: b"Back", time: 1.0, next: b"None" },
        MontageSection { name: b"First", time: 0.0, next: b"back" },
        MontageSection { name: b"Second", time: 0.5, next: b"Second" },
    ],
    notifies: &[],
    blend_in: CUT,
    blend_out: CUT,
    blends_out_by_itself: true,
    rate_scale: 1.0,
};

fn notify(name: &str, time: f64, duration: f64, is_branching_point: bool) -> MontageNotify<'_> {
    MontageNotify { mark: mark(name, time, duration), is_branching_point }
}

/// The asset is named on line 4. The clip's head rises 100 in each of its own seconds.
fn with_combo(keys: &str, asset: &MontageAsset<'_>) -> Box<Build> {
    let lift = baked(&SequenceSettings { rate_scale: 2.0, ..settings() }, |time| {
        let mut pose = rest_pose();
        pose[3].translation.z += 100.0 * time as f32;
        pose
    });
    let text = format!(
        "skeleton = {{ asset = '{SKELETON}' }}\n\
         layers = [{{ name = 'a', source.slot = 'DefaultSlot' }}, {{ name = 'b', source.slot = 'Arms' }}]\n\
         [montages.combo]\nasset = '/Game/Combo'\n{keys}\n"
    );
    let mut build = build_of(&text, &[("/Game/Lift", &lift)]);
    build.add_montage(b"/Game/Combo", asset);
    build
}

/// Plays `combo` and then `others` at once, and gives the head's rise and the events after `seconds`.
fn after(mut build: Box<Build>, others: &[&str], seconds: f64) -> (f32, Vec<String>) {
    let (artifact, problems) = compile(&mut build, Target::Editor);
    let plan = Plan::load(&artifact).unwrap_or_else(|_| panic!("{}", texts(&problems)));
    let (mut character, mut controls) = (Character::new(&plan), Controls::new(&plan));
    for name in ["combo"].iter().chain(others) {
        controls.play_montage(PlayMontage::new(plan.montage(name).unwrap())).unwrap();
    }
    character.update(&controls.snapshot(), Step::from_ticks(Ticks::from_seconds(seconds)).unwrap());
    let head = character.evaluate(&mut Workspace::default()).locals().nth(3).unwrap();
    let line = |event: poseplan::Event<'_>| {
        format!("{} {} {:.2}", event.kind.name(), event.name, event.offset.seconds())
    };
    (head.translation.z - rest_pose()[3].translation.z, character.events().map(line).collect())
}

#[test]
fn segments_sections_and_blends_play_as_in_unreal() {
    let eased = Blend { seconds: 1.0, easing: Easing::Smooth, ..CUT };
    for (keys, asset, seconds, wanted) in [
        ("", COMBO, 0.25, 75.0),
        // An eighth of a second into `Back`, which runs down from the clip's end at twice the speed.
        ("", COMBO, 0.625, 75.0),
        ("", MontageAsset { sections: &[], ..COMBO }, 0.625, 62.5),
        ("", MontageAsset { rate_scale: 0.5, ..COMBO }, 0.25, 62.5),
        ("rate = 1.0", MontageAsset { rate_scale: 0.5, ..COMBO }, 0.25, 75.0),
        ("", MontageAsset { blend_in: eased, ..COMBO }, 0.25, 75.0 * 0.15625),
        (
            "",
            MontageAsset { segments: &[LIFT], sections: &[], blends_out_by_itself: false, ..COMBO },
            3.0,
            100.0,
        ),
    ] {
        let (found, _) = after(with_combo(keys, &asset), &[], seconds);
        assert!((found - wanted).abs() < 0.01, "{keys} {seconds}: {found}, not {wanted}");
    }
}

#[test]
fn notifies_keep_their_kind_and_their_side_of_a_boundary() {
    let notifies = [
        notify("Last", 0.4999, 0.0, false),
        notify("Skipped", 0.5001, 0.0, false),
        notify("Chain", 0.25, 0.0, true),
        notify("Trail", 1.25, 9.0, true),
    ];
    let (_, heard) = after(with_combo("", &MontageAsset { notifies: &notifies, ..COMBO }), &[], 2.0);
    let wanted = ["branch Chain 0.25", "event Last 0.50", "begin Trail 0.75", "end Trail 1.00"];
    assert_eq!(heard, [&wanted[..], &["blending_out combo 1.00", "ended combo 1.00"]].concat());
}

#[test]
fn the_plan_adds_marks_and_says_what_a_branching_point_does() {
    let notifies = [notify("Chain", 0.25, 0.0, true), notify("Reach", 0.0, 0.1, false)];
    let keys = "branches = [{ name = 'chain', jump = 'Back' }]\nwarps = { name = 'Reach' }\n\
                states = { name = 'own', time = 1.0, duration = 0.1 }";
    let (_, heard) = after(with_combo(keys, &MontageAsset { notifies: &notifies, ..COMBO }), &[], 0.3);
    assert_eq!(heard, ["begin Reach 0.00", "end Reach 0.10", "branch chain 0.25", "begin own 0.25"]);
}

#[test]
fn a_slot_has_its_skeletons_group_unless_the_plan_says_otherwise() {
    let in_arms = MontageAsset { segments: &[ARMS], sections: &[], ..COMBO };
    for (keys, is_interrupted) in
        [("", false), ("[slots.groups]\nall = ['arms', 'DefaultSlot']", true), ("slot = 'DefaultSlot'", true)]
    {
        let (_, heard) = after(with_combo(keys, &in_arms), &["/Game/Lift"], 0.1);
        assert_eq!(heard.iter().any(|line| line.starts_with("blending_out combo")), is_interrupted, "{keys}");
    }
}

#[test]
fn each_mistake_is_refused_at_the_line_that_names_the_asset() {
    let of = |keys, segments| with_combo(keys, &MontageAsset { segments, sections: &[], ..COMBO });
    let mut other_kind = of("", &[LIFT]);
    other_kind.add_blend_profiles(b"/Game/Combo", &[], &[]);
    for (mut build, cause) in [
        (other_kind, "is not a montage"),
        (of("segments = 'x'", &[LIFT]), "not both"),
        (of("", &[]), "has no segments"),
        (of("", &[MontageSegment { asset: b"", ..LIFT }]), "a segment in `DefaultSlot` has no sequence"),
        (of("", &[MontageSegment { slot: b"Face", ..LIFT }]), "no slot `Face`"),
        (of("", &[MontageSegment { end: 7.0, ..LIFT }]), "past the end"),
        (of("", &[MontageSegment { rate: f32::NAN, ..LIFT }]), "`rate`"),
        (of("slot = 'Arms'", &[LIFT, ARMS]), "several slots"),
    ] {
        let said = texts(&compile(&mut build, Target::Editor).1);
        assert!(said.lines().any(|line| line.contains(":4:") && line.contains(cause)), "{cause}: {said}");
    }
}
