//! The figures of docs/locomotion.md, each with its feature on and off. `--nocapture` prints them.

use super::sets::{ACCAD, DEMO, Joint, QUATERNIUS, Set, Still, scenario};
use poseplan::glam::{DVec3, dvec3};

fn greatest(values: impl Iterator<Item = f64>) -> f64 {
    values.reduce(f64::max).expect("something was measured")
}

/// Each whole stance of either foot.
fn stances<'a>(set: &'a Set, film: &'a [Still]) -> impl Iterator<Item = (usize, &'a [Still])> {
    (0..2).flat_map(move |side| {
        let runs: Vec<_> = film.chunk_by(|a, b| set.is_planted(a, side) == set.is_planted(b, side)).collect();
        let whole = runs[1..runs.len() - 1].to_vec();
        whole.into_iter().filter(move |run| set.is_planted(&run[0], side)).map(move |run| (side, run))
    })
}

/// How far a planted toe gets from where it landed, in the mean of the steps.
fn slide(set: &Set, (gait, share): (&str, f64), degrees: f64, warping: u32) -> f64 {
    let (length, (sine, cosine)) = (set.distance(gait, 0.0).1, degrees.to_radians().sin_cos());
    let speed = share * set.distance(gait, length).0 / length;
    let jog_above = if gait == "walk_forward" { 1e6 } else { 0.0 };
    let at = format!(
        "{{ time = 0, set = {{ foot_lock = false, warping = {warping}, jog_above = {jog_above} }}, \
         move = {{ stick = [{cosine}, {sine}], max_speed = {speed} }} }}"
    );
    let film = set.film(&format!("fps = 120\n{}", scenario(6.0, &at, "")));
    let film = &film[film.len() * 2 / 5..];
    assert!(film.iter().all(|still| still.clip.0 == gait));
    let slides = stances(set, film).map(|(side, run)| {
        let place = |still| set.in_world(still, Joint::Toe, side).truncate();
        greatest(run.iter().map(|still| place(still).distance(place(&run[0]))))
    });
    let slides: Vec<f64> = slides.collect();
    assert!(slides.len() >= 2);
    slides.iter().sum::<f64>() / slides.len() as f64
}

fn warping_holds(set: &Set, label: &str) {
    for gait in ["walk_forward", "jog_forward"] {
        let own = slide(set, (gait, 1.0), 0.0, 0);
        let cases = [(0.7, 0.0), (1.3, 0.0), (1.0, 45.0), (0.7, -45.0), (1.3, 45.0)];
        let found = cases.map(|(share, degrees)| [1, 0].map(|on| slide(set, (gait, share), degrees, on)));
        println!("{} {gait}{label}: own {own:.1}; on and off at {cases:?}: {found:.1?}", set.name);
        assert!(found.iter().all(|[on, _]| *on <= own + 2.0));
        assert!(found[2][1] > own + 5.0, "without warping it must slide");
    }
}

#[test]
fn warping_keeps_a_planted_foot_within_2_cm_of_the_clips_own_slide() {
    Set::all().for_each(|set| warping_holds(set, ""));
}

#[test]
fn so_it_does_with_no_help_from_the_play_rate() {
    let edit = Some([
        "distance_match = { speed = \"speed\"",
        "distance_match = { rates = [1, 1], speed = \"speed\"",
    ]);
    [Set::accad(edit), Set::quaternius(edit)]
        .iter()
        .flatten()
        .for_each(|set| warping_holds(set, " at rate 1"));
}

/// The most by which a stop's `distance` differs from the way that the capsule turns out to have left.
fn stop_error(set: &Set, stick: i32, mover: &str, fps: u32) -> f64 {
    let at = format!(
        "{{ time = 0, move = {{ stick = [{stick}, 0] }} }}, {{ time = 2, move = {{ stick = [0, 0] }} }}"
    );
    let film = set.film(&format!("fps = {fps}\n{}", scenario(4.0, &at, mover)));
    let (end, stopping) = (film[film.len() - 1].capsule, film.iter().filter(|still| still.state.0 == "stop"));
    greatest(
        stopping
            .map(|still| (set.distance(&still.clip.0, still.clip.1).0 + still.capsule.distance(end)).abs()),
    )
}

#[test]
fn a_stop_keeps_within_2_cm_of_the_distance_that_is_left() {
    let unmatched = Set::accad(Some(["distance_match = { remaining = \"stop_distance\" }", ""]));
    let (Some(set), Some(unmatched)) = (&*ACCAD, &unmatched) else { return };
    let movers = [
        "max_speed = 120",
        "",
        "braking_friction = 0\nbraking = 600",
        "braking_friction = 16\nbraking = 2048",
    ];
    let cases =
        || movers.iter().flat_map(|mover| [(1, 30), (1, 60), (1, 144), (-1, 60)].map(|it| (*mover, it)));
    let [on, off] = [set, unmatched]
        .map(|set| greatest(cases().map(|(mover, (stick, fps))| stop_error(set, stick, mover, fps))));
    println!("stops on ACCAD: {on:.2} cm, and {off:.0} unmatched");
    assert!(on <= 2.0 && off > 20.0);
}

/// The most by which a planted ankle or toe is nearer to a 20° slope, or farther, than it is from level ground.
fn slope_error(set: &Set) -> f64 {
    let ground =
        "ground = [{ from = [-2000, -2000], to = [2000, 2000], height = [0, 1455.881], along = 'x' }]";
    let normal = dvec3(-20f64.to_radians().sin(), 0.0, 20f64.to_radians().cos());
    let mut errors = Vec::new();
    for (speed, yaw) in
        [0, 120, 400].into_iter().flat_map(|speed| [0.0, 90.0, 180.0, -45.0].map(|yaw: f64| (speed, yaw)))
    {
        let (sine, cosine) = if speed == 0 { (0.0, 0.0) } else { yaw.to_radians().sin_cos() };
        let at =
            format!("{{ time = 0, set = {{ foot_lock = false }}, move = {{ stick = [{cosine}, {sine}] }} }}");
        let mover = format!("yaw = {yaw}\nmax_speed = {}", speed.max(1));
        let [level, sloped] =
            ["", ground].map(|ground| set.film(&scenario(3.0, &at, &format!("{mover}\n{ground}"))));
        for (level, sloped) in level.iter().zip(&sloped).skip(10) {
            for side in (0..2).filter(|&side| set.is_planted(level, side)) {
                let above =
                    |still, joint, normal| (set.in_world(still, joint, side) - still.capsule).dot(normal);
                errors.extend(
                    [Joint::Ankle, Joint::Toe]
                        .map(|it| (above(sloped, it, normal) - above(level, it, DVec3::Z)).abs()),
                );
            }
        }
    }
    greatest(errors.into_iter())
}

#[test]
fn planted_feet_keep_within_1_cm_of_a_slope() {
    let unplaced = Set::accad(Some(["grounded * 1.01 - 0.01", "0"])).map(|set| slope_error(&set));
    let errors: Vec<_> = Set::all().map(|set| (set.name, slope_error(set))).collect();
    println!("slopes: {errors:.2?}, and {unplaced:.0?} on ACCAD unplaced");
    assert!(errors.iter().all(|(_, error)| *error <= 1.0) && unplaced.is_none_or(|error| error > 5.0));
}

/// How far the left hand strays, as the right sees it, from where it is in a plain idle with the weapon.
fn grip_error(set: &Set, weapon: &str) -> f64 {
    let grip = |still: &Still| {
        let [left, right] = [0, 1].map(|side| set.joint(still, Joint::Hand, side));
        right.rotation.conjugate() * (left.translation - right.translation)
    };
    let held = set.film(&scenario(2.0, &format!("{{ time = 0, set = {{ weapon = '{weapon}' }} }}"), ""));
    let minute = set.minute(60).replace("aim_pitch = 10", "aim_pitch = 50");
    let film = set.film(&minute);
    let is_holding = |still: &&Still| still.seconds > 50.0 && !(53.0..54.8).contains(&still.seconds);
    let error = |still| held.iter().map(|held| grip(held).distance(grip(still))).fold(f32::MAX, f32::min);
    greatest(film.iter().filter(is_holding).map(|still| error(still).into()))
}

#[test]
fn the_off_hand_keeps_within_5_mm_of_its_grip() {
    assert!(grip_error(&DEMO, "rifle") <= 0.5);
    let free = Set::quaternius(Some(["(armed * 1.01 - 0.01)", "0"]));
    let (Some(set), Some(free)) = (&*QUATERNIUS, &free) else { return };
    let [on, off] = [set, free].map(|set| grip_error(set, "pistol"));
    println!("the off hand on Quaternius: {on:.3} cm, and {off:.1} without IK");
    assert!(on <= 0.5 && off > 0.5);
}

#[test]
fn knees_never_flip() {
    for set in Set::all() {
        let film = set.film(&set.minute(60));
        for side in 0..2 {
            // The knee's axis as the thigh sees it, as long as the sine of its bend.
            let hinge = |still: &Still| {
                let [hip, knee, ankle] =
                    [Joint::Hip, Joint::Knee, Joint::Ankle].map(|it| set.joint(still, it, side));
                let [upper, lower] =
                    [knee.translation - hip.translation, ankle.translation - knee.translation];
                hip.rotation.conjugate() * upper.normalize().cross(lower.normalize())
            };
            let usual = film.iter().map(hinge).sum::<poseplan::glam::Vec3>().normalize();
            let backward = |still| -f64::from(hinge(still).dot(usual)).asin().to_degrees();
            let worst = film.iter().max_by(|a, b| backward(a).total_cmp(&backward(b))).unwrap();
            println!(
                "{} knee {side}: at least {:.2}° forward, at {:.2} s",
                set.name,
                -backward(worst),
                worst.seconds
            );
            // A leg at full stretch is straight, but for rounding.
            assert!(backward(worst) < 0.05);
        }
    }
}
