//! What the stock plan does.

use super::minute;
use super::sets::{DEMO, Joint, Set, scenario, states};
use poseplan::glam::Vec3;
use poseplan::{Character, Controls, Workspace};

#[test]
fn the_minute_goes_through_the_states_that_its_script_calls_for() {
    let expected = [
        "idle start cycle cycle pivot cycle cycle stop idle",
        "start cycle pivot cycle pivot pivot cycle cycle cycle stop idle",
        "turn idle turn turn idle turn idle",
        "stance idle start cycle pivot cycle stop idle turn idle turn idle stance idle",
        "jump rise apex land idle start cycle jump rise apex land cycle cycle stop idle turn idle",
        "start cycle stop idle",
    ];
    assert_eq!(states(&DEMO.film(&DEMO.minute(60))).join(" "), expected.join(" "));
}

#[test]
fn the_states_are_the_same_at_30_60_and_144_frames_a_second() {
    for set in Set::all() {
        let films = [60, 30, 144].map(|fps| set.film(&set.minute(fps)));
        println!("{}: {}", set.name, states(&films[0]).join(" "));
        films[1..].iter().for_each(|film| assert_eq!(states(film), states(&films[0]), "{}", set.name));
    }
}

#[test]
fn every_frame_of_the_minute_rolls_back_exactly() {
    for set in Set::all() {
        let mut expected = Vec::new();
        let inputs = minute::record(&set.plan, &set.minute(30), |player, _| {
            expected.push(player.character().state_bytes().to_vec());
        });
        let (mut character, mut controls) = (Character::new(&set.plan), Controls::new(&set.plan));
        for (frame, input) in inputs.iter().enumerate() {
            // A wrong guess: some other part of the minute.
            let save = character.save();
            for wrong in inputs.iter().skip(frame * 7 % inputs.len()).take(3) {
                wrong.give(&mut controls);
                character.simulate(&controls.snapshot(), wrong.step);
            }
            character.restore(&save, &mut controls).unwrap();
            input.give(&mut controls);
            character.simulate(&controls.snapshot(), input.step);
            assert!(character.state_bytes() == expected[frame], "{} at frame {frame}", set.name);
        }
    }
}

#[test]
fn a_save_with_history_goes_on_to_the_same_poses() {
    let inputs = minute::record(&DEMO.plan, &DEMO.minute(30), |_, _| {});
    let [mut steady, mut rewound] = [(); 2].map(|()| (Character::new(&DEMO.plan), Controls::new(&DEMO.plan)));
    let (mut workspace, mut save) = (Workspace::new(), Vec::new());
    let mut play = |(character, controls): &mut (Character, Controls), input: &minute::Input| {
        input.give(controls);
        character.update(&controls.snapshot(), input.step);
        character.evaluate(&mut workspace).component_transforms().to_vec()
    };
    for (frame, input) in inputs.iter().enumerate() {
        rewound.0.save_with_history_into(&mut save);
        play(&mut rewound, &inputs[frame * 7 % inputs.len()]);
        rewound.0.restore(&save, &mut rewound.1).unwrap();
        assert!(play(&mut rewound, input) == play(&mut steady, input), "frame {frame}");
    }
}

#[test]
fn its_state_is_under_two_kilobytes() {
    let bytes = Character::new(&DEMO.plan).state_bytes().len();
    assert!(bytes < 2000, "{bytes}");
}

#[test]
fn the_feet_stay_behind_a_small_turn_and_a_large_one_is_stepped_round() {
    // 50° starts the clip, which turns 90°. The toes' line says how the legs face.
    for (face, turns, legs) in [(40, 0, 0.0), (70, 1, 90.0), (-100, 1, -90.0), (175, 2, 180.0)] {
        let at = format!("{{ time = 0.5, move = {{ face = {face} }} }}");
        let film = DEMO.film(&scenario(4.0, &at, "turn_rate = 180"));
        assert_eq!(states(&film).iter().filter(|it| **it == "turn").count(), turns, "{face}");
        let across =
            |still| (DEMO.in_world(still, Joint::Toe, 1) - DEMO.in_world(still, Joint::Toe, 0)).truncate();
        let turned = across(&film[0]).angle_to(across(&film[film.len() - 1])).to_degrees();
        assert!(
            ((turned - legs + 540.0) % 360.0 - 180.0).abs() < 6.0,
            "facing {face}, the legs turned {turned}"
        );
    }
}

#[test]
fn early_ground_cuts_a_jump_short_and_a_ledge_needs_no_take_off() {
    let hop = DEMO.film(&scenario(
        1.0,
        "{ time = 0.2, move = { jump = true } }",
        "jump_speed = 500\ngravity = 20000",
    ));
    assert_eq!(states(&hop).last(), Some(&"idle"));
    assert!(hop.iter().all(|still| still.seconds < 0.27 || still.state.0 == "idle"));
    let ledge = "ground = [{ from = [-100, -100], to = [100, 100], height = 400 }]";
    let fall = DEMO.film(&scenario(2.0, "{ time = 0, move = { stick = [1, 0] } }", ledge));
    assert_eq!(states(&fall), ["start", "fall", "land", "cycle"]);
    // The clip's root falls, but the capsule does that for it.
    let highest = fall.iter().map(|still| DEMO.joint(still, Joint::Hip, 0).translation.z).fold(0.0, f32::max);
    assert!(highest < 100.0, "{highest}");
}

#[test]
fn a_longer_fall_lands_harder() {
    let dip = |height: u32| {
        let film = DEMO.film(&scenario(2.0, "", &format!("position = [0, 0, {height}]")));
        let lowest = film.iter().map(|still| DEMO.in_world(still, Joint::Hip, 0).z).fold(f64::MAX, f64::min);
        DEMO.in_world(&film[film.len() - 1], Joint::Hip, 0).z - lowest
    };
    assert!(dip(400) > 15.0 && dip(400) > 2.0 * dip(20), "{} and {}", dip(400), dip(20));
}

#[test]
fn it_leans_into_a_turn_and_the_other_way_when_going_backwards() {
    // The mesh's +X is its left.
    let lean = |stick: i32, face: i32| {
        let at = format!(
            "{{ time = 0, move = {{ stick = [{stick}, 0] }} }}, {{ time = 2, move = {{ face = {face} }} }}"
        );
        let film = DEMO.film(&scenario(2.3, &at, "turn_rate = 100"));
        let still = &film[film.len() - 1];
        (0..2).map(|side| DEMO.joint(still, Joint::Hip, side).translation).sum::<Vec3>().x / 2.0
    };
    assert!(lean(1, -90) > lean(1, 90) + 4.0, "{} and {}", lean(1, -90), lean(1, 90));
    assert!(lean(-1, -90) < lean(-1, 90) - 4.0, "{} and {}", lean(-1, -90), lean(-1, 90));
}

#[test]
fn explain_names_the_constraints_inside_the_stock_plan() {
    let mut words = String::new();
    let at = "{ time = 0, set = { weapon = 'rifle' }, move = { stick = [1, 0] } }";
    minute::record(&DEMO.plan, &scenario(1.0, at, ""), |player, _| {
        words = player.character().explain().to_string()
    });
    for line in [
        "feet (foot_placement): weight 1.000 on pelvis and thigh_l",
        "off_hand (hand_ik): weight 1.000 on upperarm_l",
    ] {
        assert!(words.contains(line), "no `{line}` in:\n{words}");
    }
}
