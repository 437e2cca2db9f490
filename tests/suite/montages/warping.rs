//! Root motion bent toward a target.

use super::stage::{cut, staged};
use crate::puppet::{Puppet, assert_near, turn};
use poseplan::Transform;
use poseplan::glam::Vec3;

fn warping(clip: &str, window: &str) -> Puppet {
    let mut puppet =
        staged("", &[cut("m", &format!("segments = '{clip}'; warps = [{{ name = 'spot', {window} }}]"))]);
    puppet.start("m");
    puppet
}

impl Puppet {
    fn aim(&mut self, target: Option<Transform>) -> &mut Self {
        self.controls.set_warp_target(self.plan.warp("spot").unwrap(), target.as_ref()).unwrap();
        self
    }
}

const MIDDLE: &str = "time = 0.2, duration = 0.6";

#[test]
fn it_arrives_at_the_windows_end_by_one_path_at_any_frame_rate() {
    for count in [1, 2, 8, 48] {
        let mut puppet = warping("walk", MIDDLE);
        puppet.aim(Some(Transform::rigid(Vec3::new(140.0, 60.0, 30.0), turn(90.0))));
        let halfway = puppet.travel(0.5 / count as f64, count);
        assert_near(halfway.translation, Vec3::new(80.0, 30.0, 0.0));
        assert_near(halfway.rotation, turn(45.0));
        let arrived = halfway * puppet.travel(0.3 / count as f64, count);
        assert_near(arrived.translation, Vec3::new(140.0, 60.0, 0.0));
        assert_near((arrived * puppet.travel(1.0, 1)).translation, Vec3::new(140.0, 80.0, 0.0));
    }
}

#[test]
fn it_arrives_at_a_target_that_moves_from_a_clip_that_turns() {
    let (mut puppet, mut place) =
        (warping("swerve", "time = 0, duration = 1, vertical = true"), Transform::IDENTITY);
    let target =
        |frame: f32| Transform::rigid(Vec3::new(200.0 - frame, 3.0 * frame, 40.0), turn(-170.0 + frame));
    for frame in 1..=50 {
        let (target, back) = (target(frame as f32), place.rotation.conjugate());
        puppet.aim(Some(Transform::rigid(
            back * (target.translation - place.translation),
            back * target.rotation,
        )));
        let motion = puppet.travel(0.02, 1);
        assert!(motion.translation.length() < 15.0, "frame {frame} leaps {}", motion.translation);
        place = place * motion;
    }
    assert_near(place.translation, target(50.0).translation);
    assert_near(place.rotation, target(50.0).rotation);
}

#[test]
fn the_shift_waits_for_the_clip_to_travel() {
    let mut puppet = staged(
        "",
        &[cut("m", "segments = ['zero', 'walk']; warps = [{ name = 'spot', time = 0, duration = 2 }]")],
    );
    puppet.start("m");
    puppet.aim(Some(Transform::rigid(Vec3::X * 300.0, turn(0.0))));
    assert!(puppet.travel(1.0, 1).translation.x < 0.2);
}

#[test]
fn a_clip_in_place_is_carried_evenly() {
    let mut puppet = warping("ten", "time = 0, duration = 1");
    puppet.aim(Some(Transform::rigid(Vec3::Y * 40.0, turn(0.0))));
    (0..4).for_each(|_| assert_near(puppet.travel(0.25, 1).translation, Vec3::Y * 10.0));
}

#[test]
fn a_window_does_only_what_it_is_allowed_and_nothing_without_a_target() {
    let target = Transform::rigid(Vec3::new(0.0, 50.0, 0.0), turn(90.0));
    let shifted = warping("walk", "time = 0, duration = 1, turn = false").aim(Some(target)).travel(0.25, 4);
    assert_near(shifted.translation, target.translation);
    assert_near(shifted.rotation, turn(0.0));
    let turned = warping("ten", "time = 0, duration = 1, move = false").aim(Some(target)).travel(0.25, 4);
    assert_near(turned.translation, Vec3::ZERO);
    assert_near(turned.rotation, turn(90.0));
    assert_near(
        warping("walk", MIDDLE).aim(Some(target)).aim(None).travel(0.25, 4).translation,
        Vec3::X * 100.0,
    );
}

#[test]
fn a_target_set_on_every_frame_never_fills_the_queue_and_a_bad_one_is_refused() {
    let mut puppet = warping("walk", MIDDLE);
    (0..1000).for_each(|_| _ = puppet.aim(Some(Transform::IDENTITY)));
    let (warp, bad) = (puppet.plan.warp("spot").unwrap(), Transform::rigid(Vec3::NAN, turn(0.0)));
    assert_eq!(puppet.controls.set_warp_target(warp, Some(&bad)).unwrap_err().code(), "InvalidValue");
    assert_near(puppet.travel(0.8, 1).translation, Vec3::ZERO);
}
