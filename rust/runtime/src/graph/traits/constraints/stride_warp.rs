//! `stride_warp`: lengthens or shortens the steps.

use super::legs::Legs;
use super::{Inputs, Values};
use crate::Plan;
use crate::graph::{Args, Builder, Run, Setting, Table, Task};
use glam::Vec3A;

pub(super) const KEYS: &[&str] = &["pelvis", "feet", "along", "scale", "limits", "max_drop"];

#[derive(Debug)]
struct Stride {
    legs: Legs,
    limits: [f32; 2],
    max_drop: f32,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    inputs.vector(table.read("along", |along| builder.vector(along)), [0.0, 1.0, 0.0]);
    inputs.number(table.get("scale"), 1.0, builder);
    inputs.ends_in_stride = table.get("scale").is_none();
    let limits = table.read("limits", Setting::bounds).unwrap_or([0.3, 1.5]);
    let max_drop = table.read("max_drop", |it| it.fixed_in(0.0..=1e6)).unwrap_or(15.0);
    Some(Box::new(Stride { legs: Legs::read(table, inputs, builder)?, limits, max_drop }))
}

impl Stride {
    fn scale(&self, values: &Values) -> f32 {
        values[4].clamp(self.limits[0], self.limits[1])
    }
}

impl Task for Stride {
    fn describe(&self, args: &Args, _: &Plan) -> String {
        format!("stride_warp by {:.3}, weight {:.3}", self.scale(&args.get()), args.get::<f32>())
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let values: Values = args.get();
        let (along, growth) =
            (Vec3A::from_slice(&values[1..]).normalize_or_zero(), (self.scale(&values) - 1.0) * values[0]);
        if growth.abs() < 1e-4 {
            return;
        }
        // From the origin, not the hips, whose sway would otherwise move a planted foot.
        let mut stance = self.legs.stance(run);
        stance.iter_mut().flatten().for_each(|leg| leg.goal += along * (leg.pivot.dot(along) * growth));
        self.legs.settle(&mut stance, 0.0, self.max_drop, run);
    }
}
