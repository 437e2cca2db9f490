//! Which samples a blend space mixes, and by how much.

use super::stage::play;
use crate::puppet::{Puppet, assert_near, declare, layer, turn};
use poseplan::glam::{Quat, Vec4};

const PLANE: &str = "x = 'x', y = 'y'";
const SQUARE: [&str; 4] = ["[0, 0]", "[1, 0]", "[0, 1]", "[1, 1]"];

/// Sample `n` plays a clip `sN`. They are written in the order given.
fn shuffled(axes: &str, points: &[impl AsRef<str>], order: &[usize]) -> Puppet {
    let clips =
        (0..points.len()).map(|n| format!("[clips.s{n}]\nfile = 'puppet'\nname = 'zero'\n")).collect();
    let samples: Vec<_> =
        order.iter().map(|&n| format!("{{ at = {}, source = 's{n}' }}", points[n].as_ref())).collect();
    play(&[clips, layer("a", &format!("blend_space = {{ {axes}, samples = [{}] }}", samples.join(", ")), "")])
}

fn space(axes: &str, points: &[impl AsRef<str>]) -> Puppet {
    shuffled(axes, points, &(0..points.len()).collect::<Vec<_>>())
}

fn grid(columns: usize, rows: usize) -> Vec<String> {
    (0..columns * rows).map(|n| format!("[{}, {}]", n % columns, n / columns)).collect()
}

impl Puppet {
    fn at(&mut self, x: f32, y: f32) -> &mut Self {
        self.set("x", x).set("y", y).step(0.0)
    }

    fn weights(&self, samples: usize) -> Vec<f32> {
        let mut weights = vec![0.0; samples];
        self.playing()
            .iter()
            .for_each(|(clip, _, weight)| weights[clip[1..].parse::<usize>().unwrap()] += weight);
        weights
    }

    /// Also that a sample with no weight is not visited.
    #[track_caller]
    fn assert_weights(&self, expected: &[f32]) {
        let found = self.weights(expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}, not {expected:?}");
        assert_eq!(self.playing().len(), expected.iter().filter(|weight| **weight > 0.0).count());
    }
}

#[test]
fn a_line_mixes_the_two_neighbours_and_holds_its_ends() {
    let mut puppet = space("x = 'x'", &["400", "0", "100"]);
    puppet.at(25.0, 0.0).assert_weights(&[0.0, 0.75, 0.25]);
    puppet.at(100.0, 0.0).assert_weights(&[0.0, 0.0, 1.0]);
    puppet.at(325.0, 0.0).assert_weights(&[0.75, 0.0, 0.25]);
    assert!(puppet.explained().starts_with("blend_space at 325.000 among 3 samples"));
    puppet.at(3e38, 0.0).assert_weights(&[1.0, 0.0, 0.0]);
    puppet.at(-5.0, 0.0).assert_weights(&[0.0, 1.0, 0.0]);
    space(PLANE, &["[3, 4]"]).at(9.0, 9.0).assert_weights(&[1.0]);
}

#[test]
fn the_pose_is_the_weighted_sum() {
    let samples = "[{ at = [0, 0], source = 'zero' }, { at = [1, 0], source = 'ten' }, { at = [0, 1], source = 'twenty' }]";
    let clips = ["zero", "ten", "twenty"].map(|clip| declare(clip, "")).concat();
    let mut puppet =
        play(&[clips, layer("a", &format!("blend_space = {{ {PLANE}, samples = {samples} }}"), "")]);
    assert_near(puppet.at(0.2, 0.3).y("leg"), 8.0);
}

#[test]
fn collinear_samples_take_the_nearest_point_of_their_line() {
    space(PLANE, &["[0, 0]", "[1, 0]", "[2, 0]"]).at(0.5, 1.0).assert_weights(&[0.5, 0.5, 0.0]);
    space(PLANE, &["[5, 0]", "[5, 1]", "[5, 2]"]).at(0.0, 1.5).assert_weights(&[0.0, 0.5, 0.5]);
    space(PLANE, &["[0.1, 0.9]", "[0.2, 0.7]", "[0.4, 0.3]"]).at(0.3, 0.5).assert_weights(&[0.0, 0.5, 0.5]);
}

#[test]
fn a_point_outside_takes_the_nearest_in_normalised_space() {
    let mut puppet = space(PLANE, &["[0, 0]", "[1000, 0]", "[0, 1]"]);
    puppet.at(1000.0, 1.0).assert_weights(&[0.0, 0.5, 0.5]);
    puppet.at(250.0, -1e9).assert_weights(&[0.75, 0.25, 0.0]);
    puppet.at(-1.0, -1.0).assert_weights(&[1.0, 0.0, 0.0]);
    // The middle one of a row on the outline is not hidden by rounding.
    for middle in ["[0.1, 0.6]", "[0.1, 0.5999999]", "[0.1, 0.6000001]"] {
        let mut puppet = space(PLANE, &["[0, 0]", "[0.3, 0]", middle, "[0, 0.9]"]);
        puppet.at(0.1 + 0.3, 0.6 + 0.9).assert_weights(&[0.0, 0.0, 1.0, 0.0]);
    }
}

#[test]
fn a_range_clamps_the_input_and_sets_the_scale() {
    let axes = "x = { value = 'x', range = [0, 2] }, y = { value = 'y', range = [0, 1] }";
    // From (0.5, 1), the nearest point of the edge from (0.5, 0) to (0, 1) is four fifths along.
    space(axes, &SQUARE[..3]).at(1.0, 7.0).assert_weights(&[0.0, 0.2, 0.8]);
}

#[test]
fn shuffled_samples_give_the_same_weights_on_shared_edges_and_elsewhere() {
    space(PLANE, &SQUARE).at(0.5, 0.5).assert_weights(&[0.0, 0.5, 0.5, 0.0]);
    let (points, mut random) = (grid(4, 3), fastrand::Rng::with_seed(1));
    let (mut order, mut plain): (Vec<_>, _) = ((0..12).collect(), space(PLANE, &points));
    for _ in 0..4 {
        random.shuffle(&mut order);
        let mut other = shuffled(PLANE, &points, &order);
        for (x, y) in (0..17 * 13).map(|n| ((n % 17) as f32 / 4.0 - 0.5, (n / 17) as f32 / 4.0 - 0.5)) {
            assert_eq!(other.at(x, y).playing(), plain.at(x, y).playing());
        }
    }
}

#[test]
fn a_hundred_samples_reproduce_the_point_with_three_and_need_no_more_state() {
    let (mut puppet, mut random) = (space(PLANE, &grid(10, 10)), fastrand::Rng::with_seed(2));
    for _ in 0..300 {
        let (x, y) = (random.f32() * 9.0, random.f32() * 9.0);
        let mixed: Vec<_> =
            puppet.at(x, y).weights(100).into_iter().zip(0..).filter(|(weight, _)| *weight > 0.0).collect();
        assert!(mixed.len() <= 3);
        assert!(
            mixed.iter().all(|(_, n)| ((n % 10) as f32 - x).abs() < 1.0 && ((n / 10) as f32 - y).abs() < 1.0)
        );
        assert_near(mixed.iter().map(|(weight, n)| weight * (n % 10) as f32).sum(), x);
        assert_near(mixed.iter().map(|(weight, n)| weight * (n / 10) as f32).sum(), y);
    }
    assert_eq!(puppet.character.state_bytes().len(), space(PLANE, &SQUARE).character.state_bytes().len());
}

#[test]
fn a_wrapping_axis_mixes_across_its_seam() {
    let axis = "x = { value = 'x', wrap = [-180, 180] }";
    let mut puppet = space(axis, &["-90", "0", "90"]);
    puppet.at(135.0, 0.0).assert_weights(&[0.25, 0.0, 0.75]);
    puppet.at(-180.0, 0.0).assert_weights(&[0.5, 0.0, 0.5]);
    puppet.at(765.0, 0.0).assert_weights(&[0.0, 0.5, 0.5]);
    space(axis, &["10"]).at(99.0, 0.0).assert_weights(&[1.0]);
}

#[test]
fn weights_are_continuous_across_the_seams_of_a_plane() {
    let wrapped = "x = { value = 'x', wrap = [-0.5, 3.5] }";
    let scattered = ["[0, 0]", "[0.3, 1.9]", "[1.7, 0.4]", "[3.2, 1.1]"].map(String::from).to_vec();
    for axes in
        [format!("{wrapped}, y = 'y'"), format!("{wrapped}, y = {{ value = 'y', wrap = [-0.5, 2.5] }}")]
    {
        for points in [grid(4, 3), scattered.clone()] {
            let mut puppet = space(&axes, &points);
            let mut last = puppet.at(-2.0, -1.0).weights(12);
            for step in 1..2000 {
                let now = puppet.at(step as f32 * 0.01 - 2.0, step as f32 * 0.0023 - 1.0).weights(12);
                assert_near(now.iter().sum(), 1.0);
                assert!(now.iter().zip(&last).all(|(a, b)| (a - b).abs() < 0.03), "{last:?} to {now:?}");
                last = now;
            }
        }
    }
}

#[test]
fn smoothing_is_a_critically_damped_spring_whatever_the_steps() {
    let expected = 1.0 - 3.0 * (-2.0f32).exp();
    for steps in [1, 30] {
        let mut puppet = space("x = { value = 'x', smoothing = 0.5 }", &["0", "1"]);
        puppet.at(0.0, 0.0).at(1.0, 0.0).assert_weights(&[1.0, 0.0]);
        for _ in 0..steps {
            puppet.step(0.5 / f64::from(steps)).step(0.0);
        }
        puppet.assert_weights(&[1.0 - expected, expected]);
        puppet.step(5.0).assert_weights(&[0.0, 1.0]);
    }
    space("x = { value = 'x', smoothing = 0.5 }", &["0", "1"]).at(0.75, 0.0).assert_weights(&[0.25, 0.75]);
}

#[test]
fn smoothing_goes_the_short_way_round() {
    let mut puppet = space("x = { value = 'x', smoothing = 'rate', wrap = [0, 360] }", &["45", "180", "315"]);
    let moved = 1.0 - 3.0 * (-2.0f32).exp();
    puppet.at(315.0, 0.0).set("x", 45.0).step(1.0).assert_weights(&[moved, 0.0, 1.0 - moved]);
}

#[test]
fn an_aim_offset_mixes_its_samples_and_adds_them_once() {
    let additive = |clip| declare(clip, "additive = 'local'\nbase = 'reference'");
    let clips = [declare("ten", ""), additive("twenty"), additive("twist")].concat();
    let samples = "[{ at = 0, source = { identity = true } }, { at = 1, source = 'twist' }, { at = 2, source = 'twenty' }]";
    let aim = format!(
        "clip = 'ten', aim_offset = {{ x = 'x', samples = {samples}, weight = 'rate', mask = 'upper' }}"
    );
    let mut puppet = play(&[clips, "[masks]\nupper = { spine = 1 }\n".into(), layer("a", &aim, "")]);
    assert_near(puppet.at(0.5, 0.0).local("spine").rotation, turn(45.0));
    assert_near(puppet.at(1.5, 0.0).y("spine"), 20.0);
    assert_near(puppet.y("leg"), 10.0);
    puppet.set("rate", 0.5).at(1.25, 0.0);
    let mixed = (Vec4::from(turn(90.0)) * 0.75 + Vec4::W * 0.25).normalize();
    assert_near(puppet.local("spine").rotation, Quat::from_vec4((mixed + Vec4::W).normalize()));
    assert_near(puppet.y("spine"), 12.5);
}
