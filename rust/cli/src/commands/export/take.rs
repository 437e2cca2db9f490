//! A run as one clip, with a key a frame.

use poseplan::glam::Quat;
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{SimdLevel, Ticks, Transform, Workspace, limits};
use poseplan_compiler::scenario::{Player, Scenario};
use poseplan_compiler::{Code, Problem, SourceClip, SourceCurve};

/// On the plan's whole skeleton. A bone that its target drops has no keys.
pub fn record(
    scenario: &Scenario,
    name: &str,
    is_in_world: bool,
    simd: SimdLevel,
) -> Result<SourceClip, Problem> {
    let (plan, frames) = (scenario.plan(), scenario.frames());
    let skeleton = plan.skeleton();
    let most =
        limits::KEYS_PER_CHANNEL.min(limits::KEYS / (3 * skeleton.bones().len() + plan.curves().len()));
    if !(1..=most).contains(&frames) || scenario.time(frames - 1).seconds() > limits::CLIP_SECONDS {
        let cause =
            format!("the scenario has {frames} frames, and its clip may have 1 to {most}, within a day");
        return Err(Problem::error(Code::LimitExceeded, cause));
    }
    let mut locals = vec![Vec::new(); skeleton.bones().len()];
    let mut curves = vec![Vec::new(); plan.curves().len()];
    let (mut player, mut workspace) = (Player::new(scenario), Workspace::with_simd(simd));
    while player.advance()?.is_some() {
        workspace.set_lod(player.lod());
        let (pose, placement) = (player.character().evaluate(&mut workspace), player.placement());
        let world = Transform::rigid(placement.translation.as_vec3(), placement.rotation.as_quat());
        for ((keys, local), bone) in locals.iter_mut().zip(pose.locals()).zip(skeleton.bones()) {
            keys.push(if is_in_world && bone.parent.is_none() { world * local } else { local });
        }
        curves.iter_mut().zip(pose.curves()).for_each(|(keys, value)| keys.push(*value));
    }

    let times: Vec<Ticks> = (0..frames).map(|frame| scenario.time(frame)).collect();
    let bones = plan.contract().skeleton.indices().map(|bone| {
        plan.posed_bone(bone)
            .map_or(Ok(BoneChannels::default()), |posed| channels(&times, &locals[posed.get()]))
    });
    let curve =
        |(name, values): (&String, _)| Ok(SourceCurve { name: name.clone(), keys: channel(&times, values)? });
    let curves = plan.curves().iter().zip(curves).map(curve).collect::<Result<_, Problem>>()?;
    Ok(SourceClip::new(name, times[frames - 1], bones.collect::<Result<_, _>>()?, curves))
}

fn channels(times: &[Ticks], locals: &[Transform]) -> Result<BoneChannels, Problem> {
    // Not every tool takes the shorter way between two keys.
    let rotations = locals.iter().scan(Quat::IDENTITY, |last, local| {
        *last = if last.dot(local.rotation) < 0.0 { -local.rotation } else { local.rotation };
        Some(*last)
    });
    Ok(BoneChannels {
        translation: Some(channel(times, locals.iter().map(|local| local.translation).collect())?),
        rotation: Some(channel(times, rotations.collect())?),
        scale: Some(channel(times, locals.iter().map(|local| local.scale).collect())?),
    })
}

/// One that never changes has one key.
fn channel<T: KeyValue + PartialEq>(times: &[Ticks], mut values: Vec<T>) -> Result<Channel<T>, Problem> {
    if values.iter().all(|value| *value == values[0]) {
        values.truncate(1);
    }
    Channel::new(Interpolation::Linear, times[..values.len()].into(), values)
        .map_err(|error| Problem::error(Code::InvalidKey, format!("the run cannot be keyed: {error}")))
}
