//! What cooking measures, beside the rig's formulas.

use super::rig::{EVERY_GAIT, GAITS, Gait, cook, matcher, text};
use poseplan::Target;
use poseplan::glam::{Vec2, Vec3};

#[test]
fn every_feature_of_every_pose_is_what_the_formula_gives() {
    let plan = matcher("", "mirror = true\nclips = ['idle', 'walk', 'run', 'arc', 'once']").plan;
    let database = &plan.databases()[0];
    assert_eq!(database.poses(), 2 * (4 * 30 + 91));
    for number in 0..database.poses() {
        let pose = database.pose(number).unwrap();
        let (name, time) = (plan.clips()[pose.clip.get()].name(), pose.time.seconds() as f32);
        let Gait(speed, turning) = GAITS.iter().find(|(known, _)| *known == name).unwrap().1;
        // In a mirror it turns the other way, and the other foot leads.
        let (gait, lead) =
            if pose.is_mirrored { (Gait(speed, -turning), 0.5) } else { (Gait(speed, turning), 0.0) };
        let foot = |side: f32| {
            let on_ground = |after: f32| {
                let own = gait.foot(side, time + lead + after).truncate();
                gait.place(after) + Vec2::from_angle((gait.1 * after).to_radians()).rotate(own)
            };
            let is_end = |end: f32| name == "once" && time == end;
            let [from, to] =
                [(0.0, -1.0), (3.0, 1.0)].map(|(end, way)| if is_end(end) { 0.0 } else { way / 60.0 });
            [gait.foot(side, time + lead), ((on_ground(to) - on_ground(from)) / (to - from)).extend(0.0)]
        };
        let ahead = |after: f32| [gait.place(after), Vec2::from_angle((gait.1 * after).to_radians())];
        let bones =
            [1.0, -1.0].into_iter().flat_map(foot).flat_map(|it: Vec3| it.to_array()).map(|it| (it, 0.6));
        let path = [0.5, 1.0]
            .into_iter()
            .flat_map(ahead)
            .chain([gait.place(-0.5)])
            .zip([0.1, 0.002, 0.1, 0.002, 0.6]);
        let expected: Vec<_> =
            bones.chain(path.flat_map(|(it, slack)| [(it.x, slack), (it.y, slack)])).collect();
        let found: Vec<f32> = database.values(database.features(number)).collect();
        assert_eq!(found.len(), expected.len());
        for (at, (found, (expected, slack))) in found.into_iter().zip(expected).enumerate() {
            assert!((found - expected).abs() < slack, "feature {at} of {pose:?} is {found}, not {expected}");
        }
    }
}

#[test]
fn against_the_mean_each_term_costs_its_weight_on_average() {
    let mut puppet = matcher("", EVERY_GAIT);
    let search = puppet.head_for(Gait(150.0, 0.0)).step(0.0).last_search();
    let (database, best) = (&puppet.plan.databases()[0], &search.candidates[0]);
    let square = |feature: i16| f64::from(feature).powi(2);
    let gaps = search.query.iter().zip(database.features(best.pose)).map(|(a, b)| square(a - b));
    let unit = gaps.sum::<f64>() / best.cost;
    let mut first = 0;
    for (width, weight) in
        [(3, 1.0), (3, 1.0), (3, 1.0), (3, 1.0), (2, 20.0), (2, 5.0), (2, 20.0), (2, 5.0), (2, 0.1)]
    {
        let features = (0..database.poses()).flat_map(|pose| &database.features(pose)[first..first + width]);
        let mean = features.copied().map(square).sum::<f64>() / database.poses() as f64 / unit;
        assert!((mean / weight - 1.0).abs() < 0.02, "{mean} for weight {weight}");
        first += width;
    }
}

#[test]
fn tags_and_exclusions_hold_over_their_ranges() {
    let clips = "clips = [{ clip = 'once', tags = { a = [[0, 0.5], [2, 9]], b = true }, exclude = [1.5, 2] },
        { clip = 'walk', exclude = [0, 0.1], tags = { c = false } }]";
    let plan = matcher("", &format!("rate = 10\n{clips}")).plan;
    let database = &plan.databases()[0];
    let those = |has: &dyn Fn(poseplan::matching::Pose) -> bool| -> Vec<usize> {
        (0..database.poses()).filter(|&pose| has(database.pose(pose).unwrap())).collect()
    };
    assert_eq!(database.tags(), ["a", "b", "c"]);
    assert_eq!(those(&|pose| pose.tags == 3), Vec::from_iter((0..=5).chain(20..=30)));
    assert_eq!(those(&|pose| pose.tags == 0), Vec::from_iter(31..41));
    // Each needs 0.4 s to play, and a loop meets its exclusion again.
    assert_eq!(those(&|pose| pose.is_candidate), Vec::from_iter((0..=11).chain(21..=26).chain(33..=37)));
    assert_eq!((database.pose(41), database.features(41)), (None, &[][..]));
}

#[test]
fn a_mirror_can_take_its_symmetry_from_a_clip() {
    use crate::puppet::{Puppet, assert_near, turn};
    // At rest one foot is turned, which no clip shows.
    let mut walker = super::rig::walker();
    let mut bones = walker.skeleton.bones().to_vec();
    bones[2].rest.rotation = turn(120.0);
    walker.skeleton = poseplan::Skeleton::new(bones).unwrap();
    walker.clips.iter_mut().for_each(|clip| clip.bones[2].rotation = crate::puppet::keys(&[turn(0.0)]));
    let mirrored_foot = |table: &str| {
        let layer = "[[layers]]\nname = 'a'\nsource = { clip = 'walk', mirror = 'own' }";
        let text = format!("{}{layer}\n[mirrors.own]\n{table}", super::rig::PLAN);
        let compiled = crate::support::compile_with(&text, [("walker", walker.clone())]).unwrap();
        Puppet::of(&poseplan::Plan::load(&compiled.artifact).unwrap()).step(0.0).local("foot_l").rotation
    };
    assert_near(mirrored_foot(""), turn(120.0));
    assert_near(mirrored_foot("pose = 'idle'"), turn(0.0));
}

#[test]
fn every_target_has_the_same_database() {
    let hash = |target| cook(&text("", EVERY_GAIT), target).unwrap().plan.hash();
    assert_eq!([Target::Editor, Target::Lite, Target::Server].map(hash), [hash(Target::Client); 3]);
}
