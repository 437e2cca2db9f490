//! An unseen rifle that points forward, in the right hand with the left under its barrel.

use super::styles::WALK;
use crate::actions::Action;
use crate::posture::{Arm, Posture};
use poseplan::glam::dvec3;

const LEAVES: u32 = 4;
const RETURNS: u32 = 46;
/// By frame. The ramps lie where the hand is on the weapon.
pub const OFF_HAND_FREE: [(u32, f32); 4] =
    [(LEAVES - 3, 0.0), (LEAVES, 1.0), (RETURNS, 1.0), (RETURNS + 3, 0.0)];

const fn arm(swing: f64, spread: f64, twist: f64, elbow: f64, palm_down: f64) -> Arm {
    Arm { swing, spread, twist, elbow, palm_down, wrist: 15.0, grip: 0.75 }
}

fn holding(left: Arm) -> Posture {
    Posture { chest: dvec3(4.0, 0.0, -25.0), arms: [left, ON_TRIGGER], ..WALK.idle() }
}

const ON_TRIGGER: Arm = arm(46.0, 14.0, 70.0, 119.0, 0.0);
const UNDER_BARREL: Arm = arm(45.0, -5.0, 11.0, 81.0, -60.0);
const AT_MAGAZINE: Arm = arm(12.0, 0.0, 29.0, 101.0, -10.0);
const AT_BELT: Arm = arm(-34.0, 18.0, 16.0, 92.0, 20.0);

pub fn actions() -> [(&'static str, Action); 2] {
    let hold = holding(UNDER_BARREL);
    let mut kicked = hold;
    kicked.chest += dvec3(-4.0, 0.0, -2.0);
    kicked.head.x -= 1.5;
    for arm in &mut kicked.arms {
        arm.swing -= 4.0;
        arm.elbow += 6.0;
    }
    [("rifle_hold", Action::held(hold)), ("fire", Action(vec![(0, hold), (2, kicked), (9, hold)]))]
}

pub fn reload() -> Action {
    let hold = holding(UNDER_BARREL);
    let watching = |left: Arm| Posture { head: dvec3(22.0, 0.0, -8.0), ..holding(left) };
    Action(vec![
        (0, hold),
        (LEAVES, hold),
        (11, watching(AT_MAGAZINE)),
        (20, watching(AT_BELT)),
        (24, watching(AT_BELT)),
        (33, watching(AT_MAGAZINE)),
        (38, watching(AT_MAGAZINE)),
        (RETURNS, hold),
        (RETURNS + 4, hold),
    ])
}
