//! A capsule that moves as a character movement component does, so that locomotion can play without an engine.

mod ground;
mod hosting;
pub(super) mod read;
mod settings;
mod velocity;

pub use ground::{Axis, Ground, Piece};
pub use settings::{MoverInput, MoverSettings};

use poseplan::Step;
use poseplan::glam::{DVec2, DVec3};
use std::sync::Arc;

/// How far from an edge its two sides are told apart, and a wall stops the capsule, in centimetres.
const EDGE_GAP: f64 = 1e-4;
/// A slope rises across that gap too, so a change of height under this is not an edge.
const SEAM: f64 = 0.01;

/// A point that walks, brakes, turns, jumps and falls. It gives the same bits on every platform, and a step or a
/// clone allocates nothing.
///
/// ```
/// # use poseplan::{Step, glam::DVec2};
/// # use poseplan_compiler::scenario::Mover;
/// let mut mover = Mover::default();
/// mover.input.stick = DVec2::X;
/// (0..60).for_each(|_| mover.step(Step::from_seconds(1.0 / 60.0).unwrap()));
/// assert_eq!(mover.velocity().x.round(), mover.settings.max_speed);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mover {
    /// They may be changed between steps.
    pub settings: MoverSettings,
    /// What the next step is asked to do.
    pub input: MoverInput,
    ground: Arc<Ground>,
    position: DVec3,
    velocity: DVec3,
    yaw: f64,
    is_falling: bool,
    last_step_seconds: Option<f64>,
}

impl Mover {
    /// At rest on the ground at the origin, facing +X.
    pub fn new(settings: MoverSettings, ground: Ground) -> Self {
        let mut mover = Self { settings, ground: ground.into(), ..Self::default() };
        mover.place(DVec3::ZERO, 0.0);
        mover
    }

    /// Puts it at rest. From under the ground it is lifted onto it, and from above it falls.
    pub fn place(&mut self, position: DVec3, yaw: f64) {
        let height = self.ground.height(position.truncate());
        (self.position, self.is_falling) = (position.with_z(position.z.max(height)), position.z > height);
        (self.velocity, self.yaw) = (DVec3::ZERO, wrapped(yaw));
    }

    /// Of the capsule's bottom, in the world.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// In the world. On the ground it is level, even on a slope.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    /// From −180 to 180 degrees: 0 faces +X, and 90 faces +Y, which is to the right.
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// Whether it is in the air, rising or not.
    pub fn is_falling(&self) -> bool {
        self.is_falling
    }

    /// What it walks on.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// How far it is above the ground.
    pub fn ground_distance(&self) -> f64 {
        self.position.z - self.ground.height(self.position.truncate())
    }

    fn stick(&self) -> DVec2 {
        self.input.stick.clamp_length_max(1.0)
    }

    fn acceleration(&self) -> DVec2 {
        self.stick() * self.settings.acceleration
    }

    fn top_speed(&self) -> f64 {
        self.stick().length()
            * if self.input.crouch { self.settings.crouch_speed } else { self.settings.max_speed }
    }

    /// Moves it on by its input.
    pub fn step(&mut self, step: Step) {
        let (seconds, settings) = (step.ticks().seconds(), self.settings);
        if std::mem::take(&mut self.input.jump) && !self.is_falling {
            (self.velocity.z, self.is_falling) = (settings.jump_speed, true);
        }
        if seconds == 0.0 {
            return;
        }
        self.last_step_seconds = Some(seconds);
        let most = settings.turn_rate * seconds;
        let turn = self.input.face.map_or(0.0, |face| wrapped(face - self.yaw).max(-most).min(most));
        self.yaw = wrapped(self.yaw + turn);

        let (level, top_speed) = (self.velocity.truncate(), self.top_speed());
        if self.is_falling {
            let upward = self.velocity.z - settings.gravity * seconds;
            // The mean of the two speeds gives one parabola at any frame rate.
            self.position.z += (self.velocity.z + upward) / 2.0 * seconds;
            self.velocity = settings.flown(level, self.acceleration(), top_speed, seconds).extend(upward);
        } else {
            self.velocity = settings.walked(level, self.acceleration(), top_speed, seconds).extend(0.0);
        }
        // An axis at a time, so that it slides along a wall.
        [Axis::X, Axis::Y].into_iter().for_each(|axis| self.travel(axis, seconds));
    }

    /// Stops at the first edge that is too high, and leaves the ground at one that is too low.
    fn travel(&mut self, axis: Axis, seconds: f64) {
        let index = axis as usize;
        let (start, distance) = (self.position, self.velocity[index] * seconds);
        let (way, ground) = (distance.signum(), &*self.ground);
        let at = |gone: f64| (start + DVec3::AXES[index] * way * gone).truncate();
        let (mut reach, mut passed) = (distance.abs(), -1.0);
        let edges = || ground.edges(axis).map(|edge| (edge - start[index]) * way).filter(|&it| it >= 0.0);
        while let Some(edge) = edges().filter(|&it| it > passed && it <= reach).reduce(f64::min) {
            passed = edge;
            let before = ground.height(at((edge - EDGE_GAP).max(0.0)));
            let (after, step) = (ground.height(at(edge + EDGE_GAP)), self.settings.step_height);
            let clearance = if self.is_falling { self.position.z.max(before) } else { before + step };
            if after > clearance + SEAM && reach > 0.0 {
                (reach, self.velocity[index]) = ((edge - EDGE_GAP).max(0.0), 0.0);
            } else if !self.is_falling && after < before - step - SEAM && reach > edge {
                (self.position.z, self.is_falling) = (before, true);
            }
        }
        let (end, height) = (at(reach), ground.height(at(reach)));
        if self.is_falling && self.position.z <= height && self.velocity.z <= 0.0 {
            (self.velocity.z, self.is_falling) = (0.0, false);
        }
        self.position = end.extend(if self.is_falling { self.position.z.max(height) } else { height });
    }
}

fn wrapped(degrees: f64) -> f64 {
    libm::remainder(degrees, 360.0)
}
