//! `rotate_root` turns the character about the component's vertical axis. `orientation_warp` also turns its spine back.

use super::Inputs;
use crate::graph::{Args, Builder, Needs, Run, Table, Task};
use crate::solvers::turn_each;
use crate::{BoneIndex, Plan};
use glam::Quat;

pub(super) const ROOT_KEYS: &[&str] = &["degrees"];
pub(super) const WARP_KEYS: &[&str] = &["degrees", "spine"];

#[derive(Debug)]
struct Turn {
    /// Parents first, each above the next.
    spine: Vec<BoneIndex>,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    inputs.number(table.require("degrees"), 0.0, builder);
    inputs.changes.push(BoneIndex::ROOT);
    if table.whole.key == "rotate_root" {
        return Some(Box::new(Turn { spine: Vec::new() }));
    }
    let list = table.require("spine")?;
    let bones: Vec<_> = list.one_or_more().into_iter().map(|name| builder.bone(name)).collect();
    let mut spine: Vec<_> = bones.into_iter().collect::<Option<_>>()?;
    // A rig with a short spine gives one bone several names.
    spine.sort_unstable();
    spine.dedup();
    super::aim::check_chain(list, &spine, builder)?;
    inputs.changes.extend(&spine);
    Some(Box::new(Turn { spine }))
}

impl Task for Turn {
    fn describe(&self, args: &Args, _: &Plan) -> String {
        let [weight, degrees]: [f32; 2] = args.get();
        let name = if self.spine.is_empty() { "rotate_root" } else { "orientation_warp" };
        format!("{name} by {degrees:.1} degrees, weight {weight:.3}")
    }

    fn needs(&self) -> Needs {
        Needs::Ancestors
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let [weight, degrees]: [f32; 2] = args.get();
        let radians = (degrees * weight).to_radians();
        if radians.abs() < 1e-5 {
            return;
        }
        let (turn, mut root) = (Quat::from_rotation_z(radians), run.local(BoneIndex::ROOT));
        (root.translation, root.rotation) = (turn * root.translation, turn * root.rotation);
        run.set_local(BoneIndex::ROOT, &root);
        let posed = &self.spine[..self.spine.iter().take_while(|&&bone| run.has(bone)).count()];
        if let Some(&top) = posed.last() {
            let back = Quat::from_rotation_z(-radians / posed.len() as f32);
            let plan = run.plan;
            let slots = posed.iter().filter_map(|&bone| Some(plan.layout.slot(plan.posed(bone)?)));
            turn_each(run.posed_chain(top), slots.map(|slot| (slot, back)), run.pose);
        }
    }
}
