//! `root_lock`.

use super::{LOCKS, apart, compiled, distance_from_source, library, matrix, plan_text, play, start};
use crate::puppet::{Puppet, puppet_file};
use crate::random::clips::{self, Style};
use crate::random::rigs::{self, Scales};
use crate::support::{compile_with, document};
use fastrand::Rng;
use poseplan::{Ticks, Transform};
use poseplan_compiler::Code;

#[test]
fn a_roll_and_a_sword_attack_go_as_far_along_the_ground_at_any_rate_under_any_lock() {
    for (name, centimetres) in [("Roll_RM", 499.0), ("Sword_Attack_RM", 150.0)] {
        let Some(file) = library(name) else { return };
        let length = file.clips[0].duration;
        let root = |time| file.clips[0].component_pose(&file.skeleton, time)[0].translation.as_dvec3();
        let wanted = root(length) - root(Ticks::ZERO);
        assert!((wanted.length() - centimetres).abs() < 0.5 && wanted.z.abs() < 0.1, "{name}: {wanted}");
        for lock in LOCKS {
            let compiled = compiled(&file, &format!("root_motion = true; root_lock = '{lock}'"));
            let start = start(&compiled, &file, 0);
            for fps in [Some(10), Some(30), Some(60), Some(240), None] {
                let moved = play(&compiled, length, fps, |_, _, _| ()).translation;
                let travel = start.transform_vector3(moved);
                assert!(travel.distance(wanted) < 0.1, "{name}, {lock}, {fps:?}: {travel}");
                // `zero` also undoes the root's turn at rest, so there the character itself stands turned.
                assert!(lock == "zero" || moved.distance(wanted) < 0.1, "{name}, {lock}, {fps:?}: {moved}");
            }
            let distance = distance_from_source(&compiled, &file, 0);
            assert!(distance < 0.1, "{name}, {lock}: {distance} cm from the source");
        }
    }
}

#[test]
fn every_window_follows_the_formula_under_every_lock() {
    for seed in 0..90 {
        let rng = &mut Rng::with_seed(seed);
        let skeleton = rigs::skeleton(rng, 2, Scales::Unit);
        let style = [Style::Baked, Style::Sparse, Style::Stepped][seed as usize % 3];
        let clip = clips::clip(rng, &skeleton, style, Scales::Unit);
        let root = |time| matrix(clip.local_pose(&skeleton, time)[0]);
        let locks = [root(Ticks::ZERO), matrix(skeleton.bones()[0].rest), matrix(Transform::IDENTITY)];
        let file = document(skeleton.clone(), vec![clip.clone()]);
        for (name, lock) in LOCKS.into_iter().zip(locks) {
            let plan =
                compiled(&file, &format!("root_motion = true; root_lock = '{name}'; tolerance = 0")).plan;
            assert!(
                apart(matrix(Puppet::of(&plan).step(0.1).local("b0")), lock, 1.0) < 1e-4,
                "seed {seed}, {name}"
            );
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| Ticks(rng.i64(0..=clip.duration.0)));
                let wanted = (root(from) * lock.inverse()).inverse() * (root(to) * lock.inverse());
                let found = matrix(plan.clips()[0].root_motion(from, to));
                assert!(apart(found, wanted, 1.0) < 1e-4, "seed {seed}, {name}, {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn mistakes_are_refused_at_their_line() {
    let mut file = puppet_file();
    file.clips.retain(|clip| clip.name == "walk");
    for (keys, code, line) in [
        ("root_lock = 'zero'", Code::MissingKey, 6),
        ("root_motion = false; root_lock = 'zero'", Code::MissingKey, 7),
        ("root_motion = true; root_lock = 'rest'", Code::InvalidValue, 7),
        ("additive = 'local'; root_lock = 'zero'", Code::InvalidValue, 7),
        ("additive = 'local'; root_motion = { from = 'pelvis' }", Code::InvalidValue, 7),
        ("root_motion = 'pelvis'", Code::TypeMismatch, 6),
        ("root_motion = { yaw = true }", Code::MissingKey, 6),
        ("loop = false; root_motion.from = 'pelvs'", Code::UnknownBone, 7),
        ("root_motion.from = 'pelvis'; root_motion.yaw = 1", Code::TypeMismatch, 7),
        ("root_motion.from = 'pelvis'; root_motion.pitch = true", Code::UnknownKey, 7),
    ] {
        let refusal = compile_with(&plan_text(keys), [("f", file.clone())]).unwrap_err();
        let is_it = |it: &poseplan_compiler::Problem| {
            it.code == code && it.place.as_ref().unwrap().line == Some(line)
        };
        assert!(refusal.0.iter().any(is_it), "{keys}: {refusal}");
    }
}
