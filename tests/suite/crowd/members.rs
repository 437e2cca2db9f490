//! Handles, reloads and refusals.

use super::stage::{RUNNER, Stage, plan, step, tier};
use poseplan::crowd::{Crowd, CrowdError, CrowdId, Tier, Tiers};
use poseplan::glam::DVec3;
use poseplan::{ControlError, ParamId, Step};

#[test]
fn a_removed_characters_id_never_names_its_successor() {
    let plan = plan(RUNNER);
    let Stage { mut crowd, ids, mut matrices, .. } = Stage::new(&[&plan], 3, &[Tier::default()]);
    crowd.remove(ids[1]).unwrap();
    crowd.tick(step(), &mut matrices).unwrap();
    let successor = crowd.add(&plan, Step::ZERO).unwrap();
    assert_eq!((successor.slot(), crowd.matrices()), (1, matrices.len()));
    assert_eq!(crowd.ids().collect::<Vec<_>>(), [ids[0], successor, ids[2]]);
    assert_eq!(CrowdId::from_bits(successor.to_bits()), successor);
    for id in [ids[1], CrowdId::from_bits(0), CrowdId::from_bits(u64::MAX)] {
        let errors = [
            crowd.controls(id).err(),
            crowd.remove(id).err(),
            crowd.pose_range(id).err(),
            crowd.teleport(id).err(),
        ];
        assert_eq!(errors, [Some(CrowdError::UnknownCharacter); 4]);
    }
}

#[test]
fn a_reload_keeps_ids_parameters_and_phases() {
    let (old, other, new) = (plan(RUNNER), plan(RUNNER), plan(&RUNNER.replace("\"Run\"", "\"Walk\"")));
    let mut stage = Stage::new(&[&old, &other], 6, &[tier(|it| it.interval = 8)]);
    let rate = old.param("rate").unwrap();
    stage.crowd.controls(stage.ids[0]).unwrap().set(rate, 2.0).unwrap();
    assert_eq!(stage.crowd.reload(&old, &new), Ok(3));
    assert_eq!(stage.crowd.controls(stage.ids[0]).unwrap().get(rate), Some(2.0.into()));

    let mut expected = Stage::new(&[&new, &other], 6, &[Tier::default()]);
    expected.twins[0].controls().set(rate, 2.0).unwrap();
    expected.tick_twins();
    stage.tick();
    assert!((0..6).all(|index| stage.shown(index) == expected.twins[index].pose().matrices()));
}

#[test]
fn a_widened_crowd_has_no_poses_until_its_next_frame() {
    let mut stage = Stage::new(&[&plan(RUNNER)], 5, &[tier(|it| (it.interval, it.interpolates) = (9, true))]);
    assert!(stage.shown(4).is_empty());
    stage.tick();
    stage.crowd.widen(100).unwrap();
    assert!(stage.shown(4).is_empty() && stage.crowd.matrices() == 500);
    stage.matrices.resize(500);
    stage.tick();
    assert!((0..5).all(|index| stage.shown(index) == stage.twins[index].pose().matrices()));
}

#[test]
fn a_restored_character_is_posed_at_once() {
    let mut stage = Stage::new(&[&plan(RUNNER)], 20, &[tier(|it| it.interval = 100)]);
    stage.tick();
    stage.crowd.restore(stage.ids[0], &stage.twins[19].character().save()).unwrap();
    assert!(matches!(stage.crowd.restore(stage.ids[1], b"no save"), Err(CrowdError::Restore(_))));
    stage.tick();
    assert!(stage.shown(0) == stage.twins[19].pose().matrices());
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let plan = plan(RUNNER);
    let Stage { mut crowd, ids, .. } = Stage::new(&[&plan], 2, &[Tier::default()]);
    let small = Crowd::new(3).unwrap().add(&plan, Step::ZERO);
    assert_eq!(small, Err(CrowdError::TooManyBones { found: plan.skeleton().bones().len(), room: 3 }));
    assert_eq!(crowd.set_each(ParamId(9), &ids, &[0.0; 2]), Err(ControlError::UnknownId("parameter").into()));
    let refusals = [
        (Crowd::new(0).map(drop), "from 1 to 4096"),
        (crowd.tick(step(), &mut [[0.0; 16]]), "the buffer has 1 entries"),
        (crowd.set_each(ParamId(0), &ids, &[0.0]), "has 1 entries, and needs 2"),
        (crowd.set_positions(&ids, &[DVec3::NAN; 2]), "not finite"),
        (crowd.set_viewers(&[DVec3::INFINITY]), "not finite"),
        (crowd.set_importance(ids[0], -1.0), "importance"),
        (crowd.resume(&mut Default::default()), "no frame"),
        (Tiers::new(&[], 0.0).map(drop), "1 to 16"),
        (Tiers::new(&[Tier::default()], f32::NAN).map(drop), "hysteresis"),
        (Tiers::new(&[Tier::default(), tier(|it| it.distance = 5.0)], 0.0).map(drop), "tier 1: its distance"),
        (Tiers::new(&[tier(|it| it.interval = 0)], 0.0).map(drop), "interval"),
        (Tiers::new(&[tier(|it| it.share_within = f32::NAN)], 0.0).map(drop), "share"),
        (Tiers::new(&[tier(|it| (it.interpolates, it.share_within) = (true, 0.1))], 0.0).map(drop), "both"),
    ];
    for (outcome, words) in refusals {
        assert!(outcome.is_err_and(|error| error.to_string().contains(words)), "{words}: {outcome:?}");
    }
}
