//! Reading settings that follow parameters, so that nothing but finite numbers gets past.

use crate::Plan;
use crate::def::{ConstraintDef, ConstraintKind, Number, Params, Rotation, Vector};
use crate::limits::MAGNITUDE;
use crate::portable;
use crate::solvers::{BoneWrite, TwoBoneIk};
use crate::vm::Task;
use glam::{Quat, Vec3, Vec4};

/// Reads the settings of one layer or constraint.
pub(crate) struct Settings<'a> {
    params: Params<'a>,
    pub met_non_finite: bool,
}

impl<'a> Settings<'a> {
    #[inline]
    pub fn new(plan: &'a Plan, numbers: &'a [f32]) -> Self {
        Self { params: plan.packing.over(numbers), met_non_finite: false }
    }

    #[inline(always)]
    pub fn number(&mut self, number: &Number) -> f32 {
        match number.evaluate(&self.params) {
            value if value.abs() <= MAGNITUDE => value,
            value if value.is_finite() => MAGNITUDE.copysign(value),
            _ => {
                self.met_non_finite = true;
                0.0
            }
        }
    }

    #[inline(always)]
    pub fn vector(&mut self, [x, y, z]: &Vector) -> Vec3 {
        // Most are one parameter, whole.
        if let (&Number::Param(first, 0), &Number::Param(second, 1), &Number::Param(third, 2)) = (x, y, z)
            && (first, first) == (second, third)
            && let Some(vector) = self.params.vector(first.get())
            && vector.abs().cmple(Vec3::splat(MAGNITUDE)).all()
        {
            return vector;
        }
        Vec3::new(self.number(x), self.number(y), self.number(z))
    }

    /// A quaternion or axis of length zero is no rotation.
    pub fn rotation(&mut self, rotation: &Rotation) -> Quat {
        let unnormalised = match rotation {
            Rotation::Quaternion(parts) => Vec4::from_array(parts.each_ref().map(|part| self.number(part))),
            Rotation::AxisAngle { axis, degrees } => {
                let (sine, cosine) = libm::sincosf(self.number(degrees).to_radians() / 2.0);
                self.vector(axis).try_normalize().map_or(Vec4::ZERO, |axis| (axis * sine).extend(cosine))
            }
        };
        let rotation = portable::unit(unnormalised);
        self.met_non_finite |= rotation.is_none();
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4)
    }

    /// The task for a constraint that the plan spells out, unless its weight is 0.
    #[inline]
    pub fn constraint_task(&mut self, constraint: u16, def: &ConstraintDef) -> Option<Task> {
        let weight = self.number(&def.weight).min(1.0);
        if weight <= 0.0 {
            return None;
        }
        Some(match &def.kind {
            ConstraintKind::TwoBoneIk { target, pole, .. } => {
                let goal = TwoBoneIk {
                    target: self.vector(target),
                    pole: pole.as_ref().map(|pole| self.vector(pole)),
                };
                Task::TwoBoneIk { constraint, weight, goal }
            }
            ConstraintKind::WriteBone(def) => {
                let write = BoneWrite {
                    space: def.space,
                    mode: def.mode,
                    translation: def.translation.as_ref().map(|translation| self.vector(translation)),
                    rotation: def.rotation.as_ref().map(|rotation| self.rotation(rotation)),
                    scale: def.scale.as_ref().map(|scale| self.vector(scale)),
                };
                Task::WriteBone { constraint, weight, write }
            }
            ConstraintKind::Scripted { .. } | ConstraintKind::Trait(..) => return None,
        })
    }
}
