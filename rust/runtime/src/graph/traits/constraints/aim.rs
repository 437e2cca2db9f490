//! `aim`: a chain of bones shares the turn that points one bone at a place. With the head, it is a look-at.

use super::{Inputs, Values, label};
use crate::graph::{Args, Builder, Run, Setting, Table, Task};
use crate::solvers::{arc_between, turn_each};
use crate::{BoneIndex, Plan, Transform};
use glam::{Quat, Vec3};

pub(super) const KEYS: &[&str] = &["chain", "target", "tip", "axis", "offset", "max_degrees"];

/// Turning the chain also moves the tip, so each pass leaves a little for the next.
const MOST_PASSES: usize = 8;

#[derive(Debug)]
struct Aim {
    /// Parents first, each with its share of the turn.
    chain: Vec<(BoneIndex, f32)>,
    tip: BoneIndex,
    /// The line that is pointed, in the tip's space.
    axis: Vec3,
    offset: Vec3,
}

/// `bones` are in the skeleton's order.
pub(super) fn check_chain(list: Setting<'_>, bones: &[BoneIndex], builder: &Builder<'_>) -> Option<()> {
    let skeleton = builder.skeleton();
    match bones.windows(2).find(|pair| skeleton.lineage(pair[1]).all(|bone| bone != pair[0])) {
        _ if bones.is_empty() => list.refuse("InvalidChain", format!("`{}` needs a bone", list.key)),
        Some(pair) => {
            let [upper, lower] = [pair[0], pair[1]].map(|bone| skeleton.label(bone));
            list.refuse("InvalidChain", format!("`{lower}` is not below `{upper}`"))
        }
        None => Some(()),
    }
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    inputs.vector(table.require("target").and_then(|target| builder.vector(target)), [0.0; 3]);
    inputs.number(table.get("max_degrees"), 180.0, builder);
    let list = table.require("chain")?;
    let link =
        |entry: Setting<'_>| Some((builder.bone_named(entry.key, entry)?, entry.fixed_in(0.001..=1000.0)?));
    let mut chain: Vec<_> =
        list.entries()?.into_iter().map(link).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    chain.sort_by_key(|(bone, _)| *bone);
    chain.dedup_by_key(|(bone, _)| *bone);
    let total: f32 = chain.iter().map(|(_, share)| share).sum();
    chain.iter_mut().for_each(|(_, share)| *share /= total);
    let bones: Vec<_> = chain.iter().map(|(bone, _)| *bone).collect();
    check_chain(list, &bones, builder)?;
    inputs.changes.extend(&bones);
    let last = bones[bones.len() - 1];
    let tip = table.get("tip").map_or(Some(last), |name| builder.bone(name))?;
    check_chain(table.get("tip").unwrap_or(list), &[last, tip], builder)?;
    builder.graph.reads.push((bones[0], tip));

    let fixed = |key| table.read(key, |vector| vector.array(Setting::fixed)).map(Vec3::from);
    let skeleton = builder.skeleton();
    let at_rest =
        skeleton.lineage(tip).fold(Transform::IDENTITY, |below, bone| skeleton.bone(bone).rest * below);
    let Some(axis) = fixed("axis").unwrap_or(at_rest.rotation.conjugate() * Vec3::Y).try_normalize() else {
        return table.get("axis").unwrap_or(list).refuse("InvalidValue", "`axis` has no direction");
    };
    Some(Box::new(Aim { chain, tip, axis, offset: fixed("offset").unwrap_or_default() }))
}

impl Aim {
    /// Where the line starts, and the way that it points.
    fn line(&self, run: &Run<'_>) -> (Vec3, Vec3) {
        let tip = run.component(self.tip);
        (tip.transform_point(self.offset), tip.rotation * self.axis)
    }
}

impl Task for Aim {
    fn describe(&self, args: &Args, plan: &Plan) -> String {
        let [weight, x, y, z, ..]: Values = args.get();
        format!("aim {} at {:.1}, weight {weight:.3}", label(self.tip, plan), Vec3::new(x, y, z))
    }

    fn target(&self, args: &Args) -> Option<Vec3> {
        Some(Vec3::from_slice(&args.get::<Values>()[1..]))
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let [weight, x, y, z, max_degrees, ..]: Values = args.get();
        let (plan, chain, first) = (run.plan, run.posed_chain(self.tip), self.line(run).1);
        for _ in 0..MOST_PASSES {
            let (start, way) = self.line(run);
            let (about, whole) = arc_between(first, Vec3::new(x, y, z) - start);
            let wanted =
                Quat::from_axis_angle(about, whole.min(max_degrees.max(0.0).to_radians()) * weight) * first;
            let (about, left) = arc_between(way, wanted);
            if left < 1e-4 || !left.is_finite() {
                return;
            }
            let turn = |&(bone, share): &(BoneIndex, f32)| {
                Some((plan.layout.slot(plan.posed(bone)?), Quat::from_axis_angle(about, left * share)))
            };
            turn_each(chain, self.chain.iter().filter_map(turn), run.pose);
        }
    }
}
