//! How far to move the hips and each ankle so that the target's feet stand where the source's do.

use super::contacts::Footfalls;
use super::timeline::Timeline;
use super::transfer::Transfer;
use poseplan::glam::Vec3;

/// The hips follow the ground this slowly, so that a difference between the feet does not become a limp.
const GROUND_SECONDS: f32 = 0.6;
/// A lifted foot returns to its own path within this.
const RELEASE_SECONDS: f32 = 0.4;
/// The hips sink over this long for a foot that they could not otherwise reach.
const SINK_SECONDS: f32 = 0.12;
/// Lengths are in leg lengths.
const MOST_SINK: f32 = 0.25;
/// A swinging foot clears the ground as the source's does, up to this height.
const SWING_HEIGHT: f32 = 0.06;
/// A knee snaps in the last of its reach, so only the source may take it there.
const EASY_REACH: f32 = 0.995;

/// For each frame.
pub struct Planting {
    pub lifts: Vec<f32>,
    /// For each foot, from where its ankle is once the hips are lifted.
    pub shifts: [Vec<Vec3>; 2],
}

/// A leg as the source's rotations alone leave it.
struct Unplanted {
    clearance: f32,
    offset: Vec3,
    span: Vec3,
}

pub fn plan(transfer: &Transfer<'_>, timeline: &Timeline, footfalls: &Footfalls) -> Planting {
    let stance = &transfer.target;
    let unplanted = |&time| {
        let source = transfer.source_pose(time);
        let pose = transfer.skeleton.to_component(transfer.local_pose(&source, 0.0));
        [0, 1].map(|side| Unplanted {
            clearance: stance.clearance(side, &pose),
            offset: transfer.foot_offset(side, &source, &pose),
            span: stance.body.legs[side].span(&pose),
        })
    };
    let legs: Vec<[Unplanted; 2]> = timeline.times.iter().map(unplanted).collect();
    let planted = |side: usize| footfalls.contacts[side].iter().flatten().map(move |&frame| (frame, side));

    let wanted = |frame: usize, side: usize| footfalls.heights[side][frame] * transfer.scale;

    let mut needed: Vec<Option<f32>> = vec![None; legs.len()];
    for (frame, side) in planted(0).chain(planted(1)) {
        let own = wanted(frame, side) - legs[frame][side].clearance;
        needed[frame] = Some(needed[frame].map_or(own, |other| other.midpoint(own)));
    }
    let mut lifts = timeline.smoothed(&timeline.filled(&needed, 0.0, f32::INFINITY), GROUND_SECONDS);

    let mut shifts = [0, 1].map(|side| {
        let clearance = |frame: usize| legs[frame][side].clearance + lifts[frame];
        let mut known = vec![None; legs.len()];
        for contact in &footfalls.contacts[side] {
            let offset = |frame: usize| legs[frame][side].offset;
            let held = contact.iter().map(|&frame| offset(frame)).sum::<Vec3>() / contact.len() as f32;
            contact.iter().for_each(|&frame| {
                known[frame] = Some((held - offset(frame)).with_z(wanted(frame, side) - clearance(frame)))
            });
        }
        let mut shifts = timeline.filled(&known, Vec3::ZERO, RELEASE_SECONDS);
        for (frame, shift) in shifts.iter_mut().enumerate() {
            let least = wanted(frame, side).min(SWING_HEIGHT * stance.leg_length);
            shift.z = shift.z.max(least - clearance(frame));
        }
        shifts
    });

    let mut sinks = vec![0.0f32; legs.len()];
    for (frame, side) in planted(0).chain(planted(1)) {
        let (span, length) = (legs[frame][side].span, stance.body.legs[side].length(&stance.pose));
        let (goal, reach) = (span + shifts[side][frame], span.length().max(length * EASY_REACH));
        let deepest = (reach * reach - goal.truncate().length_squared()).max(0.0).sqrt();
        sinks[frame] = sinks[frame].max((-goal.z - deepest).min(MOST_SINK * length));
    }
    // Widened first, so that smoothing leaves no frame with less than it needs.
    let widest =
        |frame| timeline.around(frame, SINK_SECONDS).map(|(near, _)| sinks[near]).fold(0.0, f32::max);
    let sinks = timeline.smoothed(&timeline.frames().map(widest).collect::<Vec<_>>(), SINK_SECONDS);
    for (frame, sink) in sinks.into_iter().enumerate() {
        lifts[frame] -= sink;
        shifts.iter_mut().for_each(|shifts| shifts[frame].z += sink);
    }
    Planting { lifts, shifts }
}
