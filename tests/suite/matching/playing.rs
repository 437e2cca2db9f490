//! What it chooses, when, and how it hands over.

use super::rig::{EVERY_GAIT, Gait, PLAN, cook, matcher, text};
use crate::puppet::Puppet;
use poseplan::Target;
use poseplan::glam::{DVec3, Vec3};
use poseplan::host::Owner;

const WALK: Gait = Gait(100.0, 0.0);
const RUN: Gait = Gait(300.0, 0.0);

/// In degrees a second.
fn turning(puppet: &Puppet) -> f32 {
    (puppet.character.root_motion().rotation * Vec3::X).truncate().to_angle().to_degrees() * 60.0
}

fn speed(puppet: &Puppet) -> f32 {
    puppet.character.root_motion().translation.length() * 60.0
}

/// The frames, of the next few, in which it searches.
fn searching_frames(puppet: &mut Puppet, frames: usize) -> Vec<usize> {
    (0..frames).filter(|_| puppet.frames(1).last_search().age < 0.02).collect()
}

#[test]
fn it_moves_as_the_trajectory_asks_and_mirrors_a_turn_that_it_lacks() {
    let mut puppet = matcher("", EVERY_GAIT);
    for gait in [Gait(0.0, 0.0), WALK, Gait(100.0, 60.0), Gait(100.0, -60.0), RUN, Gait(0.0, 0.0)] {
        puppet.head_for(gait).frames(30);
        assert!(
            (speed(&puppet) - gait.0).abs() < 0.1 && (turning(&puppet) - gait.1).abs() < 0.1,
            "{}",
            gait.1
        );
    }
}

#[test]
fn a_mirrored_take_mirrors_its_pose_and_events() {
    let mut puppet = matcher("", EVERY_GAIT);
    puppet.head_for(Gait(100.0, -60.0));
    let events: Vec<String> = (0..60).flat_map(|_| puppet.frames(1).events()).collect();
    assert!(!events.is_empty() && events.iter().all(|name| name == "step_r"), "{events:?}");
    for _ in 0..3 {
        let time = puppet.frames(11).take().1 as f32;
        assert!(puppet.position("foot_l").distance(WALK.foot(1.0, time + 0.5)) < 0.2);
    }
}

#[test]
fn beneath_a_mirror_it_still_follows_the_trajectory() {
    let mirrored =
        text("steer = 90", EVERY_GAIT).replace("[layers.source.m", "source.mirror = true\n[layers.source.m");
    let mut puppet = Puppet::of(&cook(&mirrored, Target::Client).unwrap().plan);
    assert!((turning(puppet.head_for(Gait(100.0, 60.0)).frames(30)) - 60.0).abs() < 1.0);
    assert!(turning(puppet.head_for(Gait(300.0, 10.0)).frames(30)) > 5.0);
}

#[test]
fn a_jump_keeps_the_feet_in_phase() {
    for frames in [40, 51, 67] {
        let mut puppet = matcher("transition = 0", "clips = ['walk', 'arc', 'idle']");
        let before = puppet.head_for(WALK).frames(frames).take().1;
        let (clip, after) = puppet.head_for(Gait(100.0, 60.0)).frames(12).take();
        assert!(
            clip == "arc" && ((after - before - 0.2 + 0.5).rem_euclid(1.0) - 0.5).abs() < 1e-6,
            "{before} {after}"
        );
    }
}

#[test]
fn it_goes_on_unless_another_pose_is_cheaper_by_the_favour() {
    let search = |favour: f64| {
        let mut puppet = matcher(&format!("favour = {favour}\nstagger = 0"), EVERY_GAIT);
        puppet.head_for(WALK).frames(24).head_for(Gait(240.0, 0.0)).frames(6).last_search()
    };
    let eager = search(0.0);
    let gain = eager.playing.unwrap().cost - eager.candidates[0].cost;
    assert!(gain > 1.0 && eager.jumped_to.as_ref() == eager.candidates.first());
    assert!(search(gain * 0.99).jumped_to.is_some() && search(gain * 1.01).jumped_to.is_none());
}

#[test]
fn every_kind_of_transition_hands_over_without_a_jump() {
    let fastest_foot = |transition: &str| {
        let mut puppet =
            matcher(&format!("stagger = 0\ntransition = {transition}"), "clips = ['idle', 'run']");
        let mut last = puppet.head_for(RUN).step(0.0).position("foot_l");
        let moves = (0..200).map(|frame| {
            let now = puppet
                .head_for(if frame % 43 < 25 { RUN } else { Gait(0.0, 0.0) })
                .frames(1)
                .position("foot_l");
            std::mem::replace(&mut last, now).distance(now)
        });
        moves.fold(0.0, f32::max)
    };
    // A running foot moves by up to 6.3 cm a frame.
    assert!(fastest_foot("0") > 25.0);
    for kind in ["fade", "inertial", "dead"] {
        let fastest = fastest_foot(&format!("{{ seconds = 0.3, kind = '{kind}' }}"));
        assert!(fastest < 12.6, "{kind}: {fastest}");
    }
}

#[test]
fn searches_keep_their_interval_and_are_spread_over_a_crowd() {
    let mut puppet = matcher("stagger = 'phase'\ninterval = 0.2", EVERY_GAIT);
    assert_eq!(searching_frames(puppet.set("phase", 0.25), 40), [0, 8, 20, 32]);
    // A long step is one search, and keeps the beat.
    assert_eq!(searching_frames(puppet.step(1000.0), 20), [4, 16]);

    // A crowd plays a character's head start before the game can give it an owner.
    for frames_without_owner in [0, 24] {
        let (plan, mut searches) = (matcher("", EVERY_GAIT).plan, [0; 6]);
        for place in 0..240 {
            let (mut puppet, mut owner) = (Puppet::of(&plan), Owner::default());
            owner.placement.translation = DVec3::X * 100.0 * f64::from(place);
            puppet.frames(frames_without_owner).controls.set_owner(&owner);
            searching_frames(puppet.frames(6), 6).into_iter().for_each(|frame| searches[frame] += 1);
        }
        assert_eq!(searches.iter().sum::<i32>(), 240);
        assert!(searches.iter().all(|count| (20..60).contains(count)), "{searches:?}");
    }
}

#[test]
fn it_never_plays_an_excluded_range_or_stands_at_an_end() {
    let mut puppet =
        matcher("transition = 0.1\ninterval = 60", "clips = [{ clip = 'once', exclude = [1.2, 1.8] }]");
    puppet.head_for(Gait(200.0, 0.0));
    for _ in 0..600 {
        let clips = puppet.frames(1).character.explain().overrides.remove(0).clips;
        assert!(clips.iter().all(|clip| !(1.2..=1.8).contains(&clip.time)), "{clips:?}");
        assert!((speed(&puppet) - 200.0).abs() < 0.1);
    }
}

#[test]
fn a_tag_is_needed_while_its_condition_holds_and_barred_otherwise() {
    let clips = "clips = ['walk', 'run', { clip = 'sneak', tags = { crouch = true } }]";
    let mut puppet = matcher("interval = 60\ntags = { crouch = 'low' }", clips);
    assert_eq!(puppet.head_for(Gait(60.0, 0.0)).frames(5).take().0, "walk");
    assert_eq!(puppet.set("low", true).head_for(RUN).frames(1).take().0, "sneak");
    assert_eq!(puppet.last_search().with_tags, ["crouch"]);
    assert_eq!(puppet.set("low", false).frames(1).take().0, "run");

    let mut tagless =
        matcher("tags = { crouch = 'low' }", "clips = [{ clip = 'sneak', tags = { crouch = true } }]");
    assert_eq!(tagless.frames(20).take().0, "sneak");
    assert!(tagless.character.explain().to_string().contains("because no pose has those tags"));
}

#[test]
fn rows_choose_the_database_and_the_pose_carries_over() {
    let rows = "database = [{ when = 'low', database = 'low', transition = 0 }, 'main']\ninterval = 60";
    let low = "clips = ['walk', 'run']\n[databases.low]\nschema = 'legs'\nclips = ['idle', 'arc']";
    let mut puppet = matcher(rows, low);
    let (clip, before) = puppet.head_for(WALK).frames(21).take();
    let (other, after) = puppet.set("low", true).head_for(Gait(100.0, 60.0)).frames(1).take();
    assert_eq!([clip, other, puppet.last_search().database], ["walk", "arc", "low"]);
    assert!(((after - before + 0.5).rem_euclid(1.0) - 0.5).abs() < 0.04, "{before} {after}");
    assert_eq!(puppet.character.explain().overrides[0].clips.len(), 1);
    assert_eq!(puppet.set("low", false).head_for(RUN).frames(1).take().0, "run");
    assert_eq!(puppet.character.explain().overrides[0].clips.len(), 2);
}

#[test]
fn rate_and_steer_make_up_what_the_take_lacks_within_their_limits() {
    let mut puppet = matcher("rate = [0.8, 1.2]\nsteer = 30", "clips = ['idle', 'run']");
    assert!((speed(puppet.head_for(Gait(330.0, 0.0)).frames(30)) - 330.0).abs() < 1.0);
    assert!((speed(puppet.head_for(Gait(200.0, 0.0)).frames(30)) - 240.0).abs() < 0.1);
    for way in [1.0, -1.0] {
        assert!((turning(puppet.head_for(Gait(300.0, 40.0 * way)).frames(30)) - 30.0 * way).abs() < 0.1);
    }
    assert!(turning(puppet.head_for(Gait(0.0, 0.0)).frames(40)).abs() < 0.1);
}

#[test]
fn explain_ranks_candidates_and_its_terms_add_up() {
    let mut puppet = matcher("", EVERY_GAIT);
    let search = puppet.head_for(Gait(120.0, 10.0)).frames(30).last_search();
    assert!(search.candidates.len() == 5 && search.candidates.is_sorted_by_key(|it| it.cost));
    assert!(search.candidates.iter().all(|it| (it.terms.iter().sum::<f64>() - it.cost).abs() < 1e-9));
    // The pose features of the query are the playing pose's own.
    let is_of_the_pose = |name: &String| name.starts_with("foot") || name.contains('-');
    let costs = search.terms.iter().zip(search.playing.unwrap().terms);
    assert!(costs.into_iter().all(|(name, cost)| is_of_the_pose(name) == (cost == 0.0)));
    let words = puppet.character.explain().to_string();
    assert!(
        ["body searched main", "foot_r velocity", "facing at 1.00 s"].iter().all(|it| words.contains(it)),
        "{words}"
    );
}

#[test]
fn a_database_that_nothing_searches_costs_nothing() {
    let plain = format!("{PLAN}[[layers]]\nname = 'a'\nsource = {{ clip = 'walk' }}\n");
    let [without, with] = [plain.clone(), format!("{plain}[databases.a]\nschema = 'legs'\n{EVERY_GAIT}")]
        .map(|text| Puppet::of(&cook(&text, Target::Client).unwrap().plan));
    assert!(with.plan.databases().is_empty());
    assert_eq!(with.character.state_bytes(), without.character.state_bytes());
}
