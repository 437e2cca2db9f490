//! A restored character goes on to the same bits.

use super::hero::{direct, plan};
use crate::puppet::{Puppet, assert_near, layer, seconds};
use poseplan::host::HostClip;
use poseplan::rollback::{PastError, PastTicks, RestoreError};
use poseplan::{BoneIndex, Controls, LayerId, Play, Target, Transform};

impl Puppet {
    pub fn tick(&mut self, seed: u64, tick: u64) -> &mut Self {
        let step = direct(&mut self.controls, seed, tick);
        self.character.update(&self.controls.snapshot(), step);
        self
    }

    pub fn restore(&mut self, save: &[u8]) -> Result<(), RestoreError> {
        self.character.restore(save, &mut self.controls)
    }

    /// The state, the motion and the events.
    fn logic(&self) -> (Vec<u8>, String) {
        let events: Vec<_> = self.character.events().collect();
        (self.character.state_bytes().to_vec(), format!("{:?} {events:?}", self.character.root_motion()))
    }
}

#[test]
fn a_new_instance_goes_on_from_a_save_to_identical_state_poses_motion_and_events() {
    let plan = plan(Target::Client, "everything");
    let mut inertial_saves = 0;
    for seed in 0..30 {
        let (mut first, mut save) = (Puppet::of(&plan), Vec::new());
        (0..50).for_each(|tick| _ = first.tick(seed, tick).locals());
        inertial_saves += usize::from(first.tasks().contains(&"inertialize".to_owned()));
        first.character.save_with_history_into(&mut save);
        let (mut second, mut without_history) = (Puppet::of(&plan), Puppet::of(&plan));
        second.restore(&save).unwrap();
        without_history.restore(&first.character.save()).unwrap();
        for tick in 50..110 {
            assert_eq!(
                first.tick(seed, tick).logic(),
                second.tick(seed, tick).logic(),
                "seed {seed}, tick {tick}"
            );
            assert_eq!(first.logic(), without_history.tick(seed, tick).logic());
            assert_eq!(first.locals(), second.locals(), "seed {seed}, tick {tick}");
        }
    }
    assert!(inertial_saves > 2, "{inertial_saves}");
}

#[test]
fn montages_give_the_same_bits() {
    crate::same_bits::assert_same_bits(8, |seed, target, workspace| {
        let mut puppet = Puppet::of(&plan(target, ["everything", "montages_only"][seed as usize % 2]));
        let mut digest = crate::same_bits::Digest::new();
        for tick in 0..1000 {
            puppet.tick(seed, tick).character.evaluate(workspace);
            digest.add_update(&puppet.character);
            digest.add(&puppet.plan.hash());
        }
        digest
    });
}

#[test]
fn every_target_takes_a_clients_saves_and_replays_without_poses_to_its_state() {
    for mode in ["everything", "montages_only"] {
        let plans =
            [Target::Client, Target::Server, Target::Lite, Target::Editor].map(|target| plan(target, mode));
        for seed in 0..10 {
            let [client, others @ ..] = &mut plans.each_ref().map(Puppet::of);
            let mut saves = Vec::new();
            for tick in 0..300 {
                saves.push(client.character.save());
                client.tick(seed, tick).locals();
                for (other, back) in others.iter_mut().zip([0, 1, 8]) {
                    let from = tick.saturating_sub(back);
                    if back > 0 {
                        other.restore(&saves[from as usize]).unwrap();
                    }
                    for tick in from..=tick {
                        let step = direct(&mut other.controls, seed, tick);
                        other.character.simulate(&other.controls.snapshot(), step);
                    }
                    assert_eq!(other.logic(), client.logic(), "{mode}, seed {seed}, tick {tick}");
                }
            }
        }
    }
}

#[test]
fn a_refused_save_says_why_and_changes_nothing() {
    let (mut puppet, other) =
        (Puppet::of(&plan(Target::Client, "everything")), Puppet::of(&plan(Target::Client, "ignore")));
    let save = puppet.character.save();
    (0..40).for_each(|tick| _ = puppet.tick(1, tick));
    let (before, pose) = (puppet.logic(), puppet.locals());
    let with = |at: usize, byte: u8| [&save[..at], &[byte], &save[at + 1..]].concat();
    let short = RestoreError::WrongLength { expected: save.len(), found: 100 };
    for (bytes, error) in [
        (b"hello".to_vec(), RestoreError::NotASave),
        (with(6, 9), RestoreError::OtherVersion(9)),
        (other.character.save(), RestoreError::OtherPlan),
        (save[..100].to_vec(), short),
        (with(31, 0xff), RestoreError::Damaged("header")),
        (with(7, 1), RestoreError::Damaged("pose history")),
    ] {
        assert_eq!(puppet.restore(&bytes), Err(error));
        assert_eq!((puppet.logic(), puppet.locals()), (before.clone(), pose.clone()));
    }
    assert_eq!(
        puppet.character.restore(&save, &mut Controls::new(&other.plan)),
        Err(RestoreError::OtherControls)
    );
}

#[test]
fn commands_from_before_a_restore_are_void() {
    let mut puppet = crate::montages::stage::staged("", &[]);
    let save = puppet.character.save();
    let undone = puppet.start("ten");
    let stale = puppet.controls.snapshot();
    puppet.restore(&save).unwrap();
    puppet.character.update(&stale, seconds(0.1));
    assert_eq!(puppet.step(0.1).playbacks(), []);
    assert_eq!(puppet.start("twenty"), undone);
    assert_near(puppet.step(0.5).y("hand"), 20.0);
}

#[test]
fn a_hosts_clip_is_kept_only_by_a_character_that_still_has_it() {
    let mut puppet = Puppet::new(&[layer("top", "tracks = 2", "")]);
    let clip = HostClip::new("theirs", 7, 1.0, true, None, Vec::new()).unwrap();
    puppet.controls.play_hosted(LayerId(0), Play::new(&clip)).unwrap();
    let save = puppet.step(0.25).character.save();
    puppet.step(0.5).restore(&save).unwrap();
    assert_eq!(puppet.step(0.0).character.requests().map(|it| it.phase).collect::<Vec<_>>(), [0.25]);
    let mut other = Puppet::of(&puppet.plan);
    other.restore(&save).unwrap();
    assert_eq!((other.step(0.0).character.tracks().count(), other.y("hand")), (0, 0.0));
}

#[test]
fn a_server_without_poses_finds_a_bone_where_a_client_had_it() {
    let (mut client, mut server) =
        (Puppet::of(&plan(Target::Client, "everything")), Puppet::of(&plan(Target::Server, "everything")));
    let (mut past, mut seen, mut found) =
        (PastTicks::new(&server.plan, 16), Vec::new(), [Transform::IDENTITY]);
    let leg = [server.plan.skeleton().find("leg").unwrap()];
    for tick in 0..200 {
        // A server has no pose history.
        client.character.teleport();
        seen.push(client.tick(3, tick).position("leg"));
        let (step, snapshot) = (direct(&mut server.controls, 3, tick), server.controls.snapshot());
        past.record(tick, &server.character, &snapshot, step).unwrap();
        server.character.simulate(&snapshot, step);
        let then = tick.saturating_sub(tick % 16);
        past.bones_at(then, &leg, &mut found, &mut server.workspace).unwrap();
        assert!(found[0].translation.distance(seen[then as usize]) < 0.01, "tick {then}");
    }
    assert!(seen.iter().any(|place| place.distance(seen[0]) > 5.0));
    assert_eq!(past.bones_at(183, &leg, &mut found, &mut server.workspace), Err(PastError::NotKept(183)));
    assert_eq!(
        past.bones_at(199, &[BoneIndex(6)], &mut found, &mut server.workspace),
        Err(PastError::UnknownBone(6))
    );
}
