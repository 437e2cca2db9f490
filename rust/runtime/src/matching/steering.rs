//! What the game says of where a character is going. It is kept in the state, after the parameters, so a save has it.

use super::{Database, predict};
use crate::def::{ParamDef, ParamRole};
use crate::host::Owner;
use crate::{ControlError, Controls, Plan, Ticks, limits};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2};

/// Where a character should be at a time to come, from where it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrajectorySample {
    /// Seconds from now.
    pub time: f32,
    /// On the ground, in component space.
    pub position: Vec2,
    /// How far it should have turned, in degrees from +X toward +Y.
    pub yaw: f32,
}

impl TrajectorySample {
    /// From its three fields.
    pub fn new(time: f32, position: Vec2, yaw: f32) -> Self {
        Self { time, position, yaw }
    }
}

/// The trajectory at one of the plan's times.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    pub position: DVec2,
    /// The cosine and sine of the turn.
    pub facing: DVec2,
}

/// The owner, along the component's axes. The supplied trajectory follows it, a slot for each of the plan's times.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motive {
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub forward: Vec2,
    /// From the world's centimetres to the component's.
    pub scale: Vec2,
    pub top_speed: f32,
    pub friction: f32,
    pub braking_friction: f32,
    pub braking: f32,
    pub step: f32,
    /// Differs between owners at different places.
    seed: f32,
    is_supplied: f32,
    /// The last owner was not finite, and this is an earlier one.
    is_faulty: f32,
}

const SLOTS: usize = size_of::<Motive>() / size_of::<[f32; 4]>();

/// A view of those numbers.
#[derive(Clone, Copy)]
pub(crate) struct Steering<'a> {
    motive: &'a Motive,
    supplied: &'a [[f32; 4]],
    times: &'a [Ticks],
}

impl<'a> Steering<'a> {
    /// Every time to come that any of these samples, in order.
    pub fn times_of(databases: &[Database]) -> Vec<Ticks> {
        let terms = databases.iter().flat_map(|database| &database.spec.terms);
        let times: std::collections::BTreeSet<_> = terms.filter_map(|term| term.measure.ahead()).collect();
        times.into_iter().collect()
    }

    /// How many of a plan's last parameters hold it.
    pub fn slots(graph: &crate::graph::Graph) -> usize {
        if graph.databases.is_empty() { 0 } else { SLOTS + graph.trajectory_times.len() }
    }

    /// One slot. It is a rotation only so as to have four numbers.
    pub fn hidden_param() -> ParamDef {
        ParamDef { role: ParamRole::Steering, ..ParamDef::new("", glam::Quat::from_array([0.0; 4]).into()) }
    }

    /// Where it is among a state's numbers.
    pub fn numbers(plan: &Plan) -> std::ops::Range<usize> {
        plan.packing.count() - 4 * Self::slots(&plan.graph)..plan.packing.count()
    }

    pub fn of(plan: &'a Plan, params: &'a [f32]) -> Self {
        let (motive, supplied) = params[Self::numbers(plan)].as_chunks().0.split_at(SLOTS);
        Self { motive: &bytemuck::cast_slice(motive)[0], supplied, times: &plan.graph.trajectory_times }
    }

    pub fn is_faulty(self) -> bool {
        self.motive.is_faulty != 0.0
    }

    /// From 0 to 1: the same for the same inputs, and unrelated for any others. `None` while the game has given none.
    pub fn scatter(self) -> Option<f64> {
        let numbers = self.supplied.as_flattened().iter().chain([&self.motive.seed]);
        let hash = mixed(numbers.map(|number| number.to_bits().into()));
        (hash != 0).then(|| f64::from(hash) / f64::from(1 << 24))
    }

    /// Gives the trajectory at each of the plan's times. A predicted one turns at `turn_rate` degrees a second.
    pub fn trace(self, turn_rate: f32, mut each: impl FnMut(Ticks, Aim)) {
        if self.motive.is_supplied == 0.0 {
            return predict::trace(self.motive, turn_rate, self.times, each);
        }
        for (&time, &[x, y, yaw, _]) in self.times.iter().zip(self.supplied) {
            let (sine, cosine) = libm::sincos(f64::from(yaw).to_radians());
            each(time, Aim { position: Vec2::new(x, y).into(), facing: DVec2::new(cosine, sine) });
        }
    }

    #[inline(never)]
    pub fn set_owner(slots: &mut [[f32; 4]], owner: &Owner) {
        let (old, placement, movement) = (motive_of(slots), &owner.placement, &owner.movement);
        let along_axes = |vector: DVec3| (placement.rotation.conjugate() * vector).truncate().as_vec2();
        // In the air it is taken to keep its velocity.
        let grip = if owner.is_falling { 0.0 } else { 1.0 };
        let new = Motive {
            velocity: along_axes(owner.velocity),
            acceleration: along_axes(owner.acceleration * grip),
            forward: owner.forward.truncate().as_vec2(),
            scale: placement.scale_of(DVec3::ONE).truncate(),
            top_speed: movement.top_speed as f32,
            friction: movement.friction as f32,
            braking_friction: (movement.braking_friction * grip) as f32,
            braking: (movement.braking * grip) as f32,
            step: movement.step as f32,
            seed: mixed(placement.translation.to_array().into_iter().map(|it| (it as i64).cast_unsigned()))
                as f32,
            is_supplied: old.is_supplied,
            is_faulty: 0.0,
        };
        let is_finite = bytemuck::cast::<_, [f32; 4 * SLOTS]>(new).iter().all(|number| number.is_finite());
        *old = if is_finite { new } else { Motive { is_faulty: 1.0, ..*old } };
    }
}

fn motive_of(slots: &mut [[f32; 4]]) -> &mut Motive {
    &mut bytemuck::cast_slice_mut(&mut slots[..SLOTS])[0]
}

/// A hash of 24 bits, which an `f32` holds exactly.
fn mixed(words: impl Iterator<Item = u64>) -> u32 {
    let stir = |hash: u64| (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stir(words.fold(0, |hash, word| stir(hash ^ word))) >> 40) as u32
}

impl Controls {
    /// Gives motion matching the trajectory to follow, in place of one predicted from [`Self::set_owner`].
    ///
    /// Times must rise. It runs straight between samples, from the character itself if none is at or before time 0, and
    /// goes straight on after the last. It holds until it is set again, so set it in every frame. With no samples,
    /// prediction takes over again.
    pub fn set_trajectory(&mut self, samples: &[TrajectorySample]) -> Result<(), ControlError> {
        let (plan, slots) = self.steering();
        if slots.is_empty() {
            return Err(ControlError::UnknownId("`motion_match` source"));
        }
        let mut numbers = samples.iter().flat_map(|it| [it.time, it.position.x, it.position.y, it.yaw]);
        if let Some(value) = numbers.find(|number| number.is_nan() || number.abs() > limits::MAGNITUDE) {
            return Err(ControlError::InvalidValue { setting: "a trajectory sample", value });
        } else if let Some(pair) = samples.windows(2).find(|pair| pair[1].time <= pair[0].time) {
            let setting = "a trajectory's next time, which must be later,";
            return Err(ControlError::InvalidValue { setting, value: pair[1].time });
        }
        motive_of(slots).is_supplied = f32::from(!samples.is_empty());
        for (slot, time) in slots[SLOTS..].iter_mut().zip(&plan.graph.trajectory_times) {
            *slot = resampled(samples, time.seconds());
        }
        Ok(())
    }
}

fn resampled(samples: &[TrajectorySample], time: f64) -> [f32; 4] {
    let next = samples.partition_point(|sample| f64::from(sample.time) < time);
    let (early, late) = match &samples[..samples.len().min(next + 1)] {
        [] => return [0.0; 4],
        [only] if only.time > 0.0 => (TrajectorySample::new(0.0, Vec2::ZERO, 0.0), *only),
        [only] => return [only.position.x, only.position.y, only.yaw, 0.0],
        [.., early, late] => (*early, *late),
    };
    let share = (time - f64::from(early.time)) / (f64::from(late.time) - f64::from(early.time));
    let reach = DVec2::splat(limits::MAGNITUDE.into());
    let position = early.position.as_dvec2().lerp(late.position.into(), share).clamp(-reach, reach);
    let turn = libm::remainder(f64::from(late.yaw) - f64::from(early.yaw), 360.0);
    [position.x as f32, position.y as f32, (f64::from(early.yaw) + turn * share.min(1.0)) as f32, 0.0]
}
