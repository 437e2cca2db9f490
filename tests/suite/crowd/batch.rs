//! The batch path's matrices, and the ways to run its jobs.

use super::stage::{RUNNER, Stage, are_close, plan, step, tier};
use crate::busy::{self, Game};
use poseplan::crowd::{CrowdError, CrowdWorkspace, Skin, Tier, Wave};
use poseplan::glam::{Mat4, Vec3};
use poseplan::{SimdLevel, Transform};

fn run_backwards(wave: &Wave, matrices: &mut [[f32; 16]]) {
    for job in (0..wave.jobs()).rev() {
        wave.run(job, &mut matrices[wave.range(job)], &mut CrowdWorkspace::default()).unwrap();
    }
}

#[test]
fn batch_and_per_character_poses_are_the_same_bits() {
    let uneven = plan(&busy::PLAN.replace("scale = 1.1", "scale = [1.0, 2.0, 1.0]"));
    let plans = [&busy::compiled().plan, &uneven];
    for simd in SimdLevel::available() {
        let mut stage = Stage::new(&plans, 37, &[Tier::default()]);
        stage.crowd.set_simd(simd);
        stage.workspace.set_simd(simd);
        let mut games: Vec<[Game; 2]> = (0..37).map(|seed| [Game::new(seed), Game::new(seed)]).collect();
        for frame in 0..30 {
            // Most frames leave most controls alone, and a command must still be obeyed once.
            for (index, [first, second]) in games.iter_mut().enumerate().skip(frame % 3).step_by(3) {
                first.direct(plans[0], stage.crowd.controls(stage.ids[index]).unwrap());
                second.direct(plans[0], stage.twins[index].controls());
            }
            stage.tick();
            for (index, twin) in stage.twins.iter().enumerate() {
                assert!(stage.shown(index) == twin.pose().matrices(), "{index} in frame {frame} on {simd}");
            }
        }
    }
}

#[test]
fn threads_and_the_hosts_jobs_give_identical_bits() {
    let tiers = [
        tier(|it| it.most = 20),
        tier(|it| (it.most, it.interval, it.interpolates) = (40, 3, true)),
        tier(|it| (it.interval, it.lod, it.share_within) = (4, 1, 0.1)),
    ];
    let plans = [&plan(RUNNER), &busy::compiled().plan];
    let history = |tick: &mut dyn FnMut(&mut Stage)| {
        let mut stage = Stage::new(&plans, 150, &tiers);
        let frame = |frame: usize| {
            stage.place(frame * 7 % 150, (frame * 331 % 9000) as f64);
            tick(&mut stage);
            (0..150).map(|index| stage.shown(index)).collect::<Vec<_>>()
        };
        (0..24).map(frame).collect::<Vec<_>>()
    };
    let mut wave = Wave::default();
    let by_hand = history(&mut |stage| {
        stage.crowd.begin(step(), &mut wave).unwrap();
        run_backwards(&wave, &mut stage.matrices);
        assert_eq!(stage.crowd.finish(&mut wave), Ok(false));
    });
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let pooled =
            history(&mut |stage| pool.install(|| stage.crowd.tick(step(), &mut stage.matrices).unwrap()));
        assert!(pooled == by_hand, "{threads} threads");
    }
}

#[test]
fn skinning_matrices_carry_a_bound_point_with_its_bone() {
    let plan = plan(RUNNER);
    let (mut stage, skeleton) = (Stage::new(&[&plan], 3, &[Tier::default()]), plan.skeleton());
    stage.crowd.set_skin(stage.ids[1], Some(&Skin::at_rest(skeleton).unwrap())).unwrap();
    stage.tick();
    let (binds, offset) = (skeleton.to_component(skeleton.rest_pose()), Vec3::new(3.0, -2.0, 5.0));
    for ((skinning, posed), bind) in stage.shown(1).iter().zip(stage.twins[1].pose().matrices()).zip(binds) {
        let carried = *skinning * bind.transform_point(offset).extend(1.0);
        assert!(carried.abs_diff_eq(*posed * offset.extend(1.0), 1e-3), "{carried}");
    }
    assert!(stage.shown(2) == stage.twins[2].pose().matrices());

    let short = Skin::new(&[Mat4::IDENTITY]).unwrap();
    assert!(matches!(
        stage.crowd.set_skin(stage.ids[0], Some(&short)),
        Err(CrowdError::WrongLength { found: 1, .. })
    ));
    assert!(Skin::new(&[Mat4::NAN]).is_err());
}

#[test]
fn bones_that_a_tier_drops_rest_under_their_parents() {
    let plan = plan(RUNNER);
    let mut stage = Stage::new(&[&plan], 3, &[tier(|it| it.lod = 1)]);
    stage.tick();
    let (skeleton, head) = (plan.skeleton(), plan.skeleton().find("head").unwrap());
    for index in 0..3 {
        stage.workspace.set_lod(1);
        let locals: Vec<Transform> =
            stage.twins[index].character().evaluate(&mut stage.workspace).locals().collect();
        assert_eq!(locals[head.get()], skeleton.bone(head).rest);
        let expected: Vec<Mat4> = skeleton.to_component(locals).iter().map(Transform::to_matrix).collect();
        assert!(are_close(&stage.shown(index), &expected));
    }
}

#[test]
fn inputs_set_while_a_wave_runs_wait_for_the_next_frame() {
    let plan = plan(RUNNER);
    let (mut stage, mut wave) = (Stage::new(&[&plan], 40, &[Tier::default()]), Wave::default());
    let (rate, rates) = (plan.param("rate").unwrap(), (0..40).map(|it| it as f32 / 8.0).collect::<Vec<_>>());
    stage.crowd.begin(step(), &mut wave).unwrap();
    stage.crowd.set_each(rate, &stage.ids, &rates).unwrap();
    assert_eq!(stage.crowd.character(stage.ids[0]).err(), Some(CrowdError::Busy));
    assert_eq!(stage.crowd.remove(stage.ids[0]).err(), Some(CrowdError::Busy));
    assert_eq!(stage.crowd.tick(step(), &mut stage.matrices), Err(CrowdError::Busy));
    assert_eq!(stage.crowd.finish(&mut wave), Err(CrowdError::JobNotRun(0)));
    assert_eq!(stage.crowd.finish(&mut Wave::default()), Err(CrowdError::OtherWave));
    assert_eq!(wave.run(2, &mut [], &mut CrowdWorkspace::default()), Err(CrowdError::UnknownJob(2)));
    assert!(matches!(
        wave.run(0, &mut [], &mut CrowdWorkspace::default()),
        Err(CrowdError::WrongLength { .. })
    ));
    run_backwards(&wave, &mut stage.matrices);
    run_backwards(&wave, &mut stage.matrices);
    assert_eq!(stage.crowd.finish(&mut wave), Ok(false));
    stage.tick_twins();
    assert!((0..40).all(|index| stage.shown(index) == stage.twins[index].pose().matrices()));

    stage.twins.iter_mut().zip(rates).for_each(|(twin, value)| twin.controls().set(rate, value).unwrap());
    stage.tick();
    assert!((0..40).all(|index| stage.shown(index) == stage.twins[index].pose().matrices()));
}

#[test]
fn a_follower_reaches_for_where_its_leader_is_in_the_same_frame() {
    let reach = r#"constraints = [{ name = "hold", write_bone = { bone = "hand_r", space = "component", translation = "grip" } }]"#;
    let plan = plan(&(RUNNER.replace("rate = 1.0", "rate = 1.0, grip = [0.0, 0.0, 0.0]") + reach));
    let [hand, foot] = ["hand_r", "foot_l"].map(|name| plan.skeleton().find(name).unwrap().get());
    let (mut stage, grip) = (Stage::new(&[&plan], 40, &[Tier::default()]), plan.param("grip").unwrap());
    // Each follower has an earlier slot than its leader.
    let [last, middle, first] = [0, 1, 39].map(|index| stage.ids[index]);
    stage.crowd.set_leader(last, Some(middle)).unwrap();
    stage.crowd.set_leader(middle, Some(first)).unwrap();
    assert_eq!(stage.crowd.set_leader(first, Some(last)), Err(CrowdError::Cycle));
    for _ in 0..5 {
        let ticked = stage.crowd.tick_with(step(), &mut stage.matrices, &mut |follower| {
            let bone = if follower.leader_id == first { foot } else { hand };
            follower.controls.set(grip, Vec3::from_slice(&follower.leader_pose[bone][12..])).unwrap();
        });
        assert_eq!(ticked, Ok(()));
        assert!(stage.shown(0)[hand].w_axis.abs_diff_eq(stage.shown(39)[foot].w_axis, 1e-3));
    }

    let waves = |stage: &mut Stage| {
        let (mut wave, mut count) = (Wave::default(), 1);
        stage.crowd.begin(step(), &mut wave).unwrap();
        run_backwards(&wave, &mut stage.matrices);
        while stage.crowd.finish(&mut wave).unwrap() {
            stage.crowd.resume(&mut wave).unwrap();
            run_backwards(&wave, &mut stage.matrices);
            count += 1;
        }
        count
    };
    assert_eq!(waves(&mut stage), 3);
    stage.crowd.remove(first).unwrap();
    assert_eq!(waves(&mut stage), 2);
    assert_eq!(stage.crowd.character(last).unwrap().clock().0, 7 * step().ticks().0);
}
