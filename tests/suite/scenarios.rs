//! Scenario text, and playing it.

use crate::puppet::{Puppet, assert_near, layer};
use crate::refusals::summary;
use poseplan::{BoneIndex, Ticks, Workspace};
use poseplan_compiler::scenario::{Player, Scenario};
use poseplan_compiler::{Code, Problem, Refusal};

const FILE: &str = "test.scenario.toml";

fn read(text: &str) -> Result<Scenario, Refusal> {
    let layers =
        [layer("top", "tracks = 2", "priority = 1; weight = 'on'"), layer("base", "clip = 'zero'", "")];
    Scenario::read(FILE, &format!("plan = 'puppet.plan.toml'\n{text}"), |path| {
        assert_eq!(path, "puppet.plan.toml");
        Ok(Puppet::new(&layers).plan)
    })
}

#[test]
fn each_entry_applies_before_its_frames_step() {
    let scenario = read(
        "fps = 10\nframes = 8\nat = [
            { frame = 6, set = { on = 0.5 } },
            { frame = 0, play = { layer = 'top', clip = 'ramp', track = 'first' } },
            { frame = 2, change = { track = 'first', rate = 2 } },
            { frame = 3, change = { track = 'first', paused = true } },
            { frame = 4, play = { layer = 'top', clip = 'twenty', fade = 0.2 }, stop = { layer = 'top', fade = 0.2 } },
            { frame = 7, stop = { track = 'twenty' } },
        ]",
    )
    .unwrap();
    let (mut player, mut workspace) = (Player::new(&scenario), Workspace::new());
    for (frame, y) in [0.0, 1.0, 3.0, 3.0, 11.5, 20.0, 10.0, 0.0].into_iter().enumerate() {
        assert_eq!(player.advance(), Ok(Some(frame)));
        assert_near(player.character().evaluate(&mut workspace).local(BoneIndex::ROOT).translation.y, y);
    }
    assert_eq!(player.advance(), Ok(None));
}

#[test]
fn steps_add_up_exactly_at_an_odd_frame_rate() {
    let scenario =
        read("fps = 13\nframes = 14\nat = [{ frame = 0, play = { layer = 'top', clip = 'ramp' } }]").unwrap();
    let mut player = Player::new(&scenario);
    while player.advance().unwrap().is_some() {}
    assert_eq!(player.character().tracks().next().unwrap().time, Ticks::SECOND);
}

#[test]
fn every_problem_is_reported_at_once_with_its_place_and_the_nearest_name() {
    let refusal = read(
        "fps = 0\nframes = 9\nat = [
            { frame = 1, set = { girp = [1, 2, 3] } },
            { frame = 1, set = { grip = 1 } },
            { frame = 1, play = { layer = 'tpo', clip = 'twenyt', mask = 'uper' } },
            { frame = 1, play = { layer = 'base', clip = 'ten' } },
            { frame = 1, play = { layer = 'top', clip = 'plus_ten' } },
            { frame = 1, play = { layer = 'top', clip = 'ramp', fdae = 1 } },
            { frame = 2, stop = { track = 'rmap' } },
            { frame = 2, stop = { layer = 'base' } },
            { frame = 2, stop = { track = 'plus_ten' } },
            { set = { on = 1 } },
        ]",
    );
    let expected = [
        (2, Code::InvalidValue, ""),
        (5, Code::UnknownParameter, "grip"),
        (6, Code::TypeMismatch, ""),
        (7, Code::UnknownLayer, "top"),
        (7, Code::UnknownClip, "twenty"),
        (7, Code::UnknownMask, "upper"),
        (8, Code::NotATracksLayer, ""),
        (9, Code::AdditiveMismatch, ""),
        (10, Code::UnknownKey, "fade"),
        (11, Code::UnknownTrack, "ramp"),
        (12, Code::NotATracksLayer, ""),
        (14, Code::MissingKey, ""),
    ];
    assert_eq!(summary(&refusal.unwrap_err(), FILE), expected);
}

#[test]
fn too_many_commands_on_one_frame_are_refused_at_their_line() {
    let stops = "{ layer = 'top' }, ".repeat(5000);
    let scenario = read(&format!("frames = 1\n[[at]]\nframe = 0\nstop = [{stops}]")).unwrap();
    let problem = Player::new(&scenario).advance().unwrap_err();
    assert_eq!(summary(&problem.into(), FILE), [(5, Code::CommandQueueFull, "")]);
}

#[test]
fn an_entry_that_never_applies_is_a_warning() {
    let scenario = read("frames = 3\nat = [{ frame = 3, set = { on = 0 } }]").unwrap();
    assert_eq!(summary(&Refusal(scenario.warnings().to_vec()), FILE), [(3, Code::InvalidValue, "")]);
}

#[test]
fn the_plans_problems_come_with_the_scenarios() {
    let unreadable = |_: &str| Err(Problem::error(Code::FileUnreadable, "gone").into());
    let refusal = Scenario::read(FILE, "plan = 'gone'", unreadable).unwrap_err();
    assert_eq!(
        refusal.0.iter().map(|problem| problem.code).collect::<Vec<_>>(),
        [Code::FileUnreadable, Code::MissingKey]
    );
}
