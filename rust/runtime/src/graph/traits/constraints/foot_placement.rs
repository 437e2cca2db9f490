//! `foot_placement`: feet on the ground that the host traced, and held in the world while they are planted.

use super::legs::{Leg, Legs, MOST_LEGS};
use super::{Input, Inputs};
use crate::Plan;
use crate::graph::{Args, Builder, Number, Run, Setting, Table, Task};
use crate::host::{GroundHit, Placement};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec2, Vec3, Vec3A};

pub(super) const KEYS: &[&str] =
    &["pelvis", "feet", "contacts", "lock", "max_offset", "max_degrees", "max_slide", "smoothing"];

/// A contact curve from this up is a planted foot.
const PLANTED: f32 = 0.9;
/// What was remembered longer ago than this, in seconds, says nothing of now.
const LONGEST_GAP: f32 = 0.3;

#[derive(Debug)]
struct Feet {
    legs: Legs,
    /// For each foot, its ground probe and its contact curve.
    probes: Vec<(usize, Option<usize>)>,
    max_offset: f32,
    /// The sine and cosine of the most that a foot tilts.
    max_tilt: (f32, f32),
    max_slide: f32,
    smoothing: f32,
}

/// A place in the world, as a rough part and the rest, since a history holds only `f32`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Spot([[f32; 3]; 2]);

impl Spot {
    #[inline]
    fn of(local: Vec3A, placement: &Placement) -> Self {
        let place = placement.translation + placement.rotation * (placement.scale * local.as_dvec3());
        let rough = place.as_vec3();
        Self([rough.to_array(), (place - rough.as_dvec3()).as_vec3().to_array()])
    }

    #[inline]
    fn seen_from(self, placement: &Placement) -> Vec3A {
        placement.position_of(self.0.map(|part| Vec3::from(part).as_dvec3()).iter().sum::<DVec3>()).into()
    }
}

/// What one evaluation leaves for the next, of one foot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    /// The ground that it stood over, under its pivot, and that ground's normal in the world.
    spot: Spot,
    normal: [f32; 3],
    /// How far it was from that ground, and from the clip's place.
    lag: f32,
    slide: [f32; 2],
    /// The normal that it was tilted to, in component space.
    tilt: [f32; 3],
    is_locked: f32,
}

/// In component space.
#[derive(Clone, Copy)]
struct Plane {
    point: Vec3A,
    normal: Vec3A,
}

impl Plane {
    const LEVEL: Self = Self { point: Vec3A::ZERO, normal: Vec3A::Z };

    /// A wall or an overhang is level ground at the height at which it was hit.
    #[inline]
    fn new(point: Vec3A, world_normal: DVec3, placement: &Placement) -> Self {
        let normal =
            (placement.rotation.conjugate() * world_normal * placement.scale).as_vec3a().normalize_or_zero();
        Self { point, normal: if normal.z > 0.3 { normal } else { Vec3A::Z } }
    }

    #[inline]
    fn height_at(&self, place: Vec2) -> f32 {
        self.point.z - (place - self.point.truncate()).dot(self.normal.truncate()) / self.normal.z
    }
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    let lock = table.read("lock", |lock| builder.condition(lock));
    inputs.list.push(Input::Number(lock.unwrap_or(Number::Constant(1.0))));
    let fixed =
        |key, most, default| table.read(key, |it: Setting<'_>| it.fixed_in(0.0..=most)).unwrap_or(default);
    let (legs, contacts) = (Legs::read(table, inputs, builder)?, table.get("contacts"));
    let names = contacts.map(Setting::one_or_more).unwrap_or_default();
    if let Some(list) = contacts.filter(|_| names.len() != legs.feet.len()) {
        return list.refuse("InvalidValue", "`contacts` needs a curve for each of `feet`");
    }
    let mut probes = Vec::new();
    for (at, (foot, _)) in legs.feet.iter().enumerate() {
        let (curve, known) =
            (names.get(at).and_then(|&name| builder.curve(name)), &mut builder.graph.ground_probes);
        let probe = known.iter().position(|bone| bone == foot).unwrap_or(known.len());
        known.extend((probe == known.len()).then_some(*foot));
        probes.push((probe, curve));
    }
    Some(Box::new(Feet {
        legs,
        probes,
        max_offset: fixed("max_offset", 1e6, 50.0),
        max_tilt: fixed("max_degrees", 90.0, 35.0).to_radians().sin_cos(),
        max_slide: fixed("max_slide", 1e6, 20.0),
        smoothing: fixed("smoothing", 1e3, 0.08),
    }))
}

/// What is the same for every foot in one evaluation.
struct Moment<'a> {
    placement: &'a Placement,
    /// The share of a difference that is left since the last evaluation.
    kept: f32,
    weight: f32,
}

impl Feet {
    /// Sets the leg's goal. Returns the ground's height under it, and what to remember.
    #[inline]
    fn place(
        &self,
        leg: &mut Leg,
        hit: Option<GroundHit>,
        is_planted: bool,
        before: Option<&Memory>,
        now: &Moment<'_>,
    ) -> (f32, Memory) {
        let Moment { placement, kept, weight } = *now;
        let ground = hit.map_or(Plane::LEVEL, |hit| {
            Plane::new(placement.position_of(hit.point).into(), hit.normal, placement)
        });
        let (mut slide, mut lag, mut tilt) = (Vec2::ZERO, 0.0, ground.normal);
        if let Some(before) = before {
            let old =
                Plane::new(before.spot.seen_from(placement), Vec3::from(before.normal).as_dvec3(), placement);
            slide = match is_planted && before.is_locked > 0.0 {
                true => (old.point - leg.pivot).truncate().clamp_length_max(self.max_slide),
                false => Vec2::from(before.slide) * kept,
            };
            // Only a change of ground is eased, so a foot is never late on one slope.
            let place = leg.pivot.truncate() + slide;
            let change = if hit.is_some() { old.height_at(place) - ground.height_at(place) } else { 0.0 };
            lag = (before.lag + change).clamp(-self.max_offset, self.max_offset) * kept;
            tilt = tilt.lerp(before.tilt.into(), kept).normalize_or(Vec3A::Z);
        }
        let place = leg.pivot.truncate() + slide;
        let memory = Memory {
            spot: Spot::of(place.extend(ground.height_at(place)).into(), placement),
            normal: (placement.rotation * (ground.normal.as_dvec3() / placement.scale))
                .as_vec3()
                .normalize_or(Vec3::Z)
                .to_array(),
            lag,
            slide: slide.to_array(),
            tilt: tilt.to_array(),
            is_locked: is_planted.into(),
        };

        if tilt.z < self.max_tilt.1 {
            tilt = (tilt.truncate().normalize_or_zero() * self.max_tilt.0).extend(self.max_tilt.1).into();
        }
        let (turn, slide) = (Vec3A::Z.lerp(tilt, weight).normalize_or(Vec3A::Z), slide * weight);
        let place = leg.pivot.truncate() + slide;
        let height = (ground.height_at(place) + lag).clamp(-self.max_offset, self.max_offset) * weight;
        // The pivot is as far from the slope as it was from the floor, and the foot turns about it.
        let (pivot, mut to_ankle) =
            (place.extend(height + leg.pivot.z / turn.z.max(0.3)), leg.goal - leg.pivot);
        if turn.z < 1.0 - 1e-7 {
            let turn = Quat::from_xyzw(-turn.y, turn.x, 0.0, 1.0 + turn.z).normalize();
            (to_ankle, leg.rotation) = (turn * to_ankle, turn * leg.rotation);
        }
        leg.goal = Vec3A::from(pivot) + to_ankle;
        (height, memory)
    }
}

impl Task for Feet {
    fn describe(&self, args: &Args, _: &Plan) -> String {
        let [weight, lock]: [f32; 2] = args.get();
        format!("foot_placement{}, weight {weight:.3}", if lock > 0.0 { ", locking" } else { "" })
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn history_numbers(&self) -> usize {
        self.legs.feet.len() * size_of::<Memory>() / size_of::<f32>()
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let ([weight, lock], mut stance): ([f32; 2], _) = (args.get(), self.legs.stance(run));
        let Some(ground) = run.ground else { return };
        let (count, banks) = (self.history_numbers(), run.history.take());
        let (earlier, mut next) =
            banks.map(|it| (it.previous.map(|bank| (bank, it.next.stamp.clock)), it.next)).unzip();
        let earlier = earlier.flatten().map(|(bank, now)| (bank, (now - bank.stamp.clock).seconds() as f32));
        let earlier = earlier.filter(|(_, seconds)| *seconds <= LONGEST_GAP);
        let kept = earlier.map_or(0.0, |(_, seconds)| (-seconds / self.smoothing.max(1e-6)).exp());
        let before: &[Memory] = earlier.map_or(&[], |(bank, _)| bytemuck::cast_slice(&bank.numbers[..count]));
        let now = Moment { placement: &ground.placement, kept, weight };

        let mut heights = [None; MOST_LEGS];
        for (at, &(probe, curve)) in self.probes.iter().enumerate() {
            let mut memory = None;
            if let Some(leg) = &mut stance[at] {
                let is_planted = lock > 0.0 && curve.is_some_and(|curve| run.curves[curve] >= PLANTED);
                // A zero normal marks a foot that was not posed.
                let before = before.get(at).filter(|memory| memory.tilt[2] > 0.0);
                let (height, left) = self.place(leg, ground.hits[probe], is_planted, before, &now);
                if leg.goal.is_finite()
                    && bytemuck::cast::<_, [f32; 16]>(left)
                        .iter()
                        .all(|it| it.abs() <= crate::limits::MAGNITUDE)
                {
                    (heights[at], memory) = (Some(height), Some(left));
                } else {
                    stance[at] = None;
                }
            }
            if let Some(next) = &mut next {
                bytemuck::cast_slice_mut(&mut next.numbers[..count])[at] = memory.unwrap_or(Memory::zeroed());
            }
        }
        let lowest = heights.into_iter().flatten().reduce(f32::min).unwrap_or(0.0);
        self.legs.settle(&mut stance, lowest, self.max_offset, run);
    }
}
