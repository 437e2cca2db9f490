//! `Clip::root_motion`.

use super::{apart, matrix};
use crate::puppet::{Puppet, assert_near, declare};
use poseplan::glam::{DAffine3, DVec3, Vec3};
use poseplan::{Clip, Ticks, Transform};

fn with_clip(name: &str, keys: &str, check: impl FnOnce(&Clip)) {
    let plan = Puppet::new(&[declare(name, keys)]).plan;
    check(&plan.clips()[plan.clip(name).unwrap().get()]);
}

#[test]
fn a_window_of_a_loop_may_span_any_passes_in_either_direction() {
    // `swerve` goes a metre along Y from (5, 7) while it turns a quarter.
    let within = |share: f64| {
        DAffine3::from_translation(DVec3::new(5.0, 7.0 + 100.0 * share, 0.0))
            * DAffine3::from_rotation_z(share * 90f64.to_radians())
            * DAffine3::from_translation(DVec3::new(-5.0, -7.0, 0.0))
    };
    // Four passes close the square.
    let at = |time: f64| {
        (0..time.rem_euclid(4.0) as usize).fold(within(time.rem_euclid(1.0)), |rest, _| within(1.0) * rest)
    };
    let times = [-6.25, -1.0, -0.1, 0.0, 0.3, 0.9, 1.0, 1.5, 3.0, 13.7];
    with_clip("swerve", "root_motion = true\nloop = true", |clip| {
        for (from, to) in times.into_iter().flat_map(|from| times.map(|to| (from, to))) {
            let found = matrix(clip.root_motion(Ticks::from_seconds(from), Ticks::from_seconds(to)));
            assert!(apart(found, at(from).inverse() * at(to), 100.0) < 1e-3, "{from} to {to}");
        }
        assert!(clip.root_motion(Ticks(i64::MIN), Ticks(i64::MAX)).is_finite());
    });
}

#[test]
fn a_clip_that_does_not_loop_holds_at_its_ends() {
    with_clip("run", "root_motion = true", |clip| {
        assert!(clip.has_root_motion());
        assert_near(clip.root_motion(Ticks(i64::MAX), Ticks(-5)).translation, Vec3::X * -200.0);
    });
}

#[test]
fn a_clip_with_no_track_or_no_length_is_still() {
    for (name, keys, has_track) in [("run", "", false), ("instant", "root_motion = true\nloop = true", true)]
    {
        with_clip(name, keys, |clip| {
            assert_eq!(clip.has_root_motion(), has_track);
            assert_eq!(clip.root_motion(Ticks::ZERO, Ticks::SECOND), Transform::IDENTITY);
        });
    }
}
