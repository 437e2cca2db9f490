//! `lean = { bone, degrees, smoothing }`: tilts a bone about the character's forward axis, +Y.
//!
//! It uses only the runtime's public API. `docs/traits.md` goes through it.

use poseplan::glam::{Quat, Vec3};
use poseplan::graph::bytemuck::{from_bytes, from_bytes_mut};
use poseplan::graph::{
    Args, Builder, Evaluate, Needs, Number, Query, Run, Setting, Table, Task, TaskId, Trait, TraitType,
    Traits, Update,
};
use poseplan::{BoneIndex, Plan};

/// The built-in traits and `lean`, for both the compiler and the loader.
pub fn traits() -> Traits {
    Traits::default().with(TraitType::additive("lean", build))
}

fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    // Every setting is read before any `?`, so that one run reports every mistake.
    let table = own.table(&["bone", "degrees", "smoothing"])?;
    let bone = table.require("bone").and_then(|bone| builder.bone(bone));
    let degrees = table.require("degrees").and_then(|degrees| builder.number(degrees));
    let smoothing = table.read("smoothing", |seconds| builder.number(seconds));
    if builder.is_additive() {
        return own.refuse("AdditiveMismatch", "`lean` needs a pose beneath it, and this source is additive");
    }
    Some(Box::new(Lean {
        degrees: degrees?,
        smoothing: smoothing.unwrap_or(Number::Constant(0.0)),
        tilt: builder.task(Tilt(bone?)),
    }))
}

/// The settings, which all characters share. Each one's state is an `f32`: its present lean, in degrees.
#[derive(Debug)]
struct Lean {
    degrees: Number,
    /// The seconds in which the distance to `degrees` falls to `1 / e`.
    smoothing: Number,
    tilt: TaskId,
}

impl Trait for Lean {
    fn state_bytes(&self) -> usize {
        size_of::<f32>()
    }

    fn on_relevant(&self, state: &mut [u8], update: &mut Update<'_>) {
        *from_bytes_mut(state) = update.number(&self.degrees);
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        let (target, smoothing) = (update.number(&self.degrees), update.number(&self.smoothing));
        let seconds = update.step().ticks().seconds() as f32;
        // `libm`, because state must be the same bits on every platform.
        let closed = if smoothing > 0.0 { -libm::expm1f(-seconds / smoothing) } else { 1.0 };
        let lean: &mut f32 = from_bytes_mut(state);
        *lean = *lean * (1.0 - closed) + target * closed;
        update.pass_down();
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        let lean: f32 = *from_bytes(state);
        if lean != 0.0 {
            evaluate.push(self.tilt, lean);
        }
    }

    fn describe(&self, state: &[u8], query: &mut Query<'_>) -> String {
        format!("{:.1} of {:.1} degrees", from_bytes::<f32>(state), query.number(&self.degrees))
    }
}

/// Its argument is the angle in degrees.
#[derive(Debug)]
struct Tilt(BoneIndex);

impl Task for Tilt {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        format!("tilt {} by {:.1} degrees", plan.contract().skeleton.label(self.0), args.get::<f32>())
    }

    fn needs(&self) -> Needs {
        Needs::Ancestors
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let forward = (run.component(self.0).rotation.conjugate() * Vec3::Y).normalize();
        let mut local = run.local(self.0);
        local.rotation *= Quat::from_axis_angle(forward, args.get::<f32>().to_radians());
        run.set_local(self.0, &local);
    }
}
