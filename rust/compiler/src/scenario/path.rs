//! A scripted path, and a character that its own root motion carries along it.

use crate::Code;
use crate::text::Node;
use poseplan::glam::{DQuat, DVec2, DVec3, Vec2};
use poseplan::host::Placement;
use poseplan::matching::TrajectorySample;
use poseplan::{ControlError, Controls, Step, Ticks, Transform, limits};
use std::sync::Arc;

const MOST_POINTS: usize = 65_536;
/// The trajectory that the character is given, in seconds from now: dense where schemas sample most.
const AHEAD: [f64; 12] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.5, 2.0, 3.0, 5.0];
const DEFAULT_SMOOTHING: f64 = 0.6;

/// Where a path is at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// In seconds.
    pub time: f64,
    /// In the world.
    pub position: DVec2,
    /// The yaw to face on the way here. Otherwise it faces the way that it goes, or as it did if it stands.
    pub face: Option<f64>,
}

impl Waypoint {
    /// With no `face`.
    pub fn new(time: f64, position: DVec2) -> Self {
        Self { time, position, face: None }
    }
}

/// A straight stretch at one speed, with the integrals from the path's start to its own.
#[derive(Clone, Copy, Debug)]
struct Leg {
    time: f64,
    /// The position and the unwrapped yaw, their rates, and their integrals.
    start: DVec3,
    rate: DVec3,
    sum: DVec3,
}

/// Gives a character the path ahead as its trajectory, and keeps track of where its root motion takes it.
#[derive(Clone, Debug)]
pub struct PathFollower {
    /// The first holds before its time, and the last for ever.
    legs: Arc<[Leg]>,
    smoothing: f64,
    clock: Ticks,
    position: DVec2,
    yaw: f64,
}

impl PathFollower {
    /// At the path's start. Its corners are rounded by averaging over `smoothing` seconds. `None` unless there is a
    /// point, and times rise.
    pub fn new(points: &[Waypoint], smoothing: f64) -> Option<Self> {
        if !points.is_sorted_by(|early, late| early.time < late.time) {
            return None;
        }
        let facing = |pair: &[Waypoint]| {
            let way = pair[1].position - pair[0].position;
            pair[1].face.or_else(|| (way != DVec2::ZERO).then(|| libm::atan2(way.y, way.x).to_degrees()))
        };
        let first = points.first()?;
        let yaw = first.face.or_else(|| points.windows(2).find_map(facing)).unwrap_or(0.0);
        let start = first.position.extend(yaw);
        let mut legs = vec![Leg { time: first.time, start, rate: DVec3::ZERO, sum: DVec3::ZERO }];
        for (index, point) in points.iter().enumerate() {
            let (last, pair) = (legs[index], points.get(index..index + 2));
            let turn = pair.and_then(facing).map_or(0.0, |yaw| libm::remainder(yaw - last.start.z, 360.0));
            let velocity =
                pair.map_or(DVec2::ZERO, |it| (it[1].position - point.position) / (it[1].time - point.time));
            let start = point.position.extend(last.start.z + turn);
            legs.push(Leg {
                time: point.time,
                start,
                rate: velocity.extend(0.0),
                sum: last.sum_until(point.time),
            });
        }
        let smoothing = smoothing.max(1e-3);
        let mut follower =
            Self { legs: legs.into(), smoothing, clock: Ticks::ZERO, position: DVec2::ZERO, yaw };
        (follower.position, follower.yaw) = follower.wanted();
        Some(follower)
    }

    /// Where the character is, in the world.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The way that it faces, in degrees from +X toward +Y, not wrapped. The mesh faces its own +Y.
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// Where component space is in the world.
    pub fn placement(&self) -> Placement {
        let (sine, cosine) = libm::sincos((self.yaw - 90.0).to_radians() / 2.0);
        let rotation = DQuat::from_xyzw(0.0, 0.0, sine, cosine);
        Placement { translation: self.position.extend(0.0), rotation, ..Placement::default() }
    }

    /// The position and yaw that the path has now.
    pub fn wanted(&self) -> (DVec2, f64) {
        self.at(self.clock.seconds())
    }

    fn at(&self, time: f64) -> (DVec2, f64) {
        let sum_until = |time: f64| {
            self.legs[self.legs.partition_point(|leg| leg.time <= time).saturating_sub(1)].sum_until(time)
        };
        let half = self.smoothing / 2.0;
        let mean = (sum_until(time + half) - sum_until(time - half)) / self.smoothing;
        (mean.truncate(), mean.z)
    }

    /// Sets the trajectory. Call it before each update.
    pub fn drive(&self, controls: &mut Controls) -> Result<(), ControlError> {
        let into_mesh = self.mesh_axis() * DVec2::new(1.0, -1.0);
        controls.set_trajectory(&AHEAD.map(|ahead| {
            let (position, yaw) = self.at(self.clock.seconds() + ahead);
            let place: Vec2 = into_mesh.rotate(position - self.position).as_vec2();
            TrajectorySample::new(ahead as f32, place, (yaw - self.yaw) as f32)
        }))
    }

    /// Moves the character by an update's root motion, and the path on by its step.
    pub fn step(&mut self, motion: &Transform, step: Step) {
        let turned = motion.rotation.as_dquat() * DVec3::X;
        self.position += self.mesh_axis().rotate(motion.translation.truncate().into());
        self.yaw += libm::atan2(turned.y, turned.x).to_degrees();
        self.clock = self.clock + step.ticks();
    }

    /// The mesh's +X in the world.
    fn mesh_axis(&self) -> DVec2 {
        let (sine, cosine) = libm::sincos((self.yaw - 90.0).to_radians());
        DVec2::new(cosine, sine)
    }
}

impl Leg {
    fn sum_until(&self, time: f64) -> DVec3 {
        let gone = time - self.time;
        self.sum + (self.start + self.rate * (gone / 2.0)) * gone
    }
}

/// `[path]`.
pub(super) fn read(node: Node<'_>) -> Option<PathFollower> {
    let table = node.table(&["points", "smoothing"])?;
    let smoothing = table.read("smoothing", |it| it.number_in(0.0..=10.0)).unwrap_or(DEFAULT_SMOOTHING);
    let (listed, mut last) = (table.require("points")?, None);
    let mut point = |node: Node<'_>| {
        let table = node.table(&["time", "position", "face"])?;
        let signed = |node: Node<'_>| node.number_in(-1e7..=1e7);
        let position = table.require("position").and_then(|it| it.array(signed)).map(DVec2::from);
        let (face, when) = (table.read("face", signed), table.require("time")?);
        let time = when.number_in(0.0..=limits::CLIP_SECONDS)?;
        if last.replace(time).is_some_and(|last| time < last + 1e-3) {
            return when.refuse(Code::InvalidValue, "`time` must be at least 1 ms after the point before");
        }
        Some(Waypoint { time, position: position?, face })
    };
    let points: Vec<_> = table.list("points", MOST_POINTS, Node::items).into_iter().map(&mut point).collect();
    PathFollower::new(&points.into_iter().collect::<Option<Vec<_>>>()?, smoothing)
        .or_else(|| listed.refuse(Code::InvalidValue, "`points` needs at least one point"))
}
