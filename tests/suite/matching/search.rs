//! The pruned search beside brute force.

use super::rig::{keyed, walker};
use crate::support::cook_with;
use fastrand::Rng;
use poseplan::glam::Vec3;
use poseplan::matching::{Database, Search};
use poseplan::{Plan, SimdLevel, Target, Ticks};
use std::sync::Arc;

/// Feet that wander at random, and sometimes stand so that poses tie.
fn random_plan(rng: &mut Rng, seconds: i64) -> Arc<Plan> {
    let mut document = walker();
    let clip = &mut document.clips[0];
    clip.duration = Ticks(Ticks::SECOND.0 * seconds);
    for bone in &mut clip.bones {
        let (mut place, mut velocity) = (Vec3::ZERO, Vec3::ZERO);
        bone.translation = keyed(seconds, |time| {
            velocity = velocity * 0.9 + Vec3::from([(); 3].map(|()| rng.f32() - 0.5));
            place += velocity * f32::from(time % 5.0 < 4.0);
            place
        });
    }
    let range = |rng: &mut Rng| {
        let from = rng.f64() * seconds as f64;
        format!("[{from}, {}]", from + rng.f64() * seconds as f64 / 3.0)
    };
    let samples: String =
        (0..rng.usize(..14)).map(|at| format!("{{ time = {} }},", (at + 1) as f64 / 8.0)).collect();
    let text = format!(
        "skeleton = 'walker'\nclips.a = {{ file = 'walker', name = 'idle', root_motion = true }}
        layers = [{{ name = 'a', source = {{ motion_match = {{ database = 'a' }} }} }}]
        [databases.a]\nrate = {}\nmirror = {}\nmargin = 0
        schema = {{ bones = [{{ bone = 'foot_l', position = {} }}], trajectory = [{samples}] }}
        clips = [{{ clip = 'a', tags = {{ a = {}, b = [{}, {}] }}, exclude = {} }}]",
        rng.usize(1..60),
        rng.bool(),
        rng.usize(..3),
        range(rng),
        range(rng),
        range(rng),
        range(rng),
    );
    cook_with(&text, [("walker", document)], Target::Editor)
        .unwrap_or_else(|refusal| panic!("{refusal}"))
        .plan
}

fn brute_force(database: &Database, search: &Search<'_>) -> Option<(i64, usize)> {
    let fits = |&number: &usize| {
        let pose = database.pose(number).unwrap();
        pose.is_candidate
            && pose.tags & search.with_tags == search.with_tags
            && pose.tags & search.without_tags == 0
    };
    let gap = |(wanted, own): (&i16, &i16)| (i64::from(*wanted).clamp(-3745, 3745) - i64::from(*own)).pow(2);
    let cost = |pose| (search.features.iter().zip(database.features(pose)).map(gap).sum(), pose);
    (0..database.poses()).filter(fits).map(cost).min().filter(|&(cost, _)| cost < i64::from(search.below))
}

#[test]
fn the_pruned_search_returns_what_brute_force_does_at_every_simd_level() {
    let (mut found, mut most_poses) = (0, 0);
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let plan = random_plan(rng, [2, 5, 20, 100][seed as usize % 4]);
        let database = &plan.databases()[0];
        most_poses = most_poses.max(database.poses());
        for _ in 0..100 {
            let (near, noise) = (rng.usize(..database.poses()), rng.choice([0, 20, 400, 30_000]).unwrap());
            let query: Vec<i16> =
                database.features(near).iter().map(|own| own + rng.i16(-noise..=noise)).collect();
            let mut search = Search::new(&query);
            (search.with_tags, search.without_tags) =
                (rng.u32(..4) & rng.u32(..4), rng.u32(..4) & rng.u32(..4));
            if let Some((cost, _)) = brute_force(database, &search).filter(|_| rng.bool()) {
                search.below = cost as u32 + rng.u32(..3);
            }
            let expected = brute_force(database, &search);
            for simd in SimdLevel::available() {
                let pruned = database.search(&search, simd).map(|it| (i64::from(it.cost), it.pose));
                assert_eq!(pruned, expected, "seed {seed} on {simd}");
            }
            found += usize::from(expected.is_some());
        }
        assert_eq!(database.search(&Search::new(&[0; 65]), SimdLevel::best()), None);
    }
    assert!(found > 1000 && most_poses > 4096, "{found} found, among at most {most_poses} poses");
}
