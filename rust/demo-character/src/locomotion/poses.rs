//! Changes of stance, and what is added to other clips: each begins as the idle does, or is held against it.

use super::styles::{CROUCH, WALK};
use crate::actions::Action;
use crate::posture::Posture;
use poseplan::glam::dvec3;

pub fn actions() -> [(&'static str, Action); 9] {
    let (standing, crouched) = (WALK.idle(), CROUCH.idle());
    let absorbing = standing.toward(crouched, 0.6);
    [
        ("crouch_enter", Action(vec![(0, standing), (9, standing.toward(crouched, 1.06)), (15, crouched)])),
        ("crouch_exit", Action(vec![(0, crouched), (15, standing)])),
        ("land_recovery", Action(vec![(0, standing), (4, absorbing), (18, standing)])),
        ("lean_left", Action::held(leaning(12.0))),
        ("lean_right", Action::held(leaning(-12.0))),
        ("aim_left", Action::held(aiming(90.0, 0.0))),
        ("aim_right", Action::held(aiming(-90.0, 0.0))),
        ("aim_up", Action::held(aiming(0.0, 60.0))),
        ("aim_down", Action::held(aiming(0.0, -60.0))),
    ]
}

fn leaning(degrees_left: f64) -> Posture {
    let mut posture = WALK.idle();
    posture.shift += dvec3(0.8 * degrees_left, 0.0, -2.0);
    posture.pelvis.y += 0.6 * degrees_left;
    posture.chest.y += degrees_left;
    posture.head += dvec3(0.0, 0.4, 1.0) * degrees_left;
    posture
}

/// The pelvis holds still, so that a gait beneath keeps its feet. The arms take the half of a pitch that the back cannot.
fn aiming(degrees_left: f64, degrees_up: f64) -> Posture {
    let mut posture = WALK.idle();
    posture.chest += dvec3(-degrees_up / 2.0, 0.0, degrees_left);
    posture.head += dvec3(-degrees_up, 0.0, degrees_left);
    posture.arms.iter_mut().for_each(|arm| arm.swing += degrees_up / 2.0);
    posture
}
