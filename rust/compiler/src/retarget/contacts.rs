//! When each of the source's feet is on the ground.
//!
//! Captured floors tilt and captured feet sink, so the ground is wherever a low foot rests, not z = 0.

use super::body::at;
use super::timeline::Timeline;
use super::transfer::Transfer;
use poseplan::glam::Vec3;

/// A foot has left the ground once it is this many leg lengths above the lowest that it gets within [`STEP_SECONDS`].
const LIFT_OFF: f32 = 0.05;
const STEP_SECONDS: f32 = 0.25;
/// Where the hips stay this near their start and both feet keep above this speed, a planted foot moves as on a
/// treadmill, and only its height tells.
const IN_PLACE: f32 = 0.5;
const TREADMILL_SPEED: f32 = 0.25;
const TREADMILL_HEIGHT: f32 = 0.015;
/// A foot's joints rise a little as it rolls over its heel or its tip. The lesser of these two is kept.
const ROLL_CENTIMETRES: f32 = 1.0;
const ROLL_HEIGHT: f32 = 0.015;
const SPEED_SECONDS: f32 = 1.0 / 60.0;

pub struct Footfalls {
    /// For each foot, the frames of each contact.
    pub contacts: [Vec<Vec<usize>>; 2],
    /// For each foot and frame, its height above the ground in the source's units.
    pub heights: [Vec<f32>; 2],
}

struct Sample {
    centre: Vec3,
    clearances: [f32; 2],
    /// Each foot's ankle and ball.
    joints: [[Vec3; 2]; 2],
}

impl Footfalls {
    pub fn find(transfer: &Transfer<'_>, timeline: &Timeline) -> Self {
        let (stance, settings) = (&transfer.source, transfer.profile.feet);
        let sample = |&time| {
            let pose = transfer.source_pose(time);
            Sample {
                centre: stance.body.centre(&pose),
                clearances: [0, 1].map(|side| stance.clearance(side, &pose)),
                joints: stance
                    .body
                    .legs
                    .map(|leg| [leg.end, leg.toe.unwrap_or(leg.end)].map(|bone| at(&pose, bone))),
            }
        };
        let samples: Vec<Sample> = timeline.times.iter().map(sample).collect();
        let leg = stance.leg_length;
        let height = |frame: usize, side: usize| samples[frame].clearances[side] / leg;
        let speed = |frame, side, joint| speed(&samples, timeline, frame, side, joint) / leg;
        let mut lows: Vec<f32> =
            timeline.frames().map(|frame| height(frame, 0).min(height(frame, 1))).collect();
        lows.sort_by(f32::total_cmp);
        let floor = lows[lows.len() / 10];
        // Otherwise the clip is in the air, or up on something, throughout.
        let has_floor = floor.abs() <= settings.contact_height;
        let is_in_place = samples
            .iter()
            .all(|sample| (sample.centre - samples[0].centre).truncate().length() < IN_PLACE * leg);
        let is_still =
            |&frame: &usize| (0..4).any(|joint| speed(frame, joint / 2, joint % 2) < TREADMILL_SPEED);
        let is_treadmill = is_in_place && timeline.frames().filter(is_still).count() * 2 < samples.len();
        // A foot rolls from its heel to its ball, so either may be the one that rests.
        let rests = |frame: usize, side: usize, joint: usize| {
            let level = |frame: usize| samples[frame].joints[side][joint].z / leg;
            let lowest =
                timeline.around(frame, STEP_SECONDS).map(|(near, _)| level(near)).fold(f32::MAX, f32::min);
            speed(frame, side, joint) <= settings.contact_speed && level(frame) <= lowest + LIFT_OFF
        };
        let is_down = |frame, side| match (has_floor, is_treadmill) {
            (false, _) => false,
            (true, true) => height(frame, side) <= floor.max(0.0) + TREADMILL_HEIGHT,
            (true, false) => {
                height(frame, side) <= floor + settings.contact_height
                    && (0..2).any(|joint| rests(frame, side, joint))
            }
        };
        let down = [0, 1].map(|side| {
            let is_down = |frame| is_down(timeline.shifted(frame, 0).unwrap_or(frame), side);
            timeline.frames().map(is_down).collect::<Vec<bool>>()
        });
        let contacts = down.map(|down| runs(&down, timeline.is_loop));
        let most_roll = (ROLL_CENTIMETRES / transfer.scale).min(ROLL_HEIGHT * leg);
        let heights = [0, 1].map(|side| {
            let clearance = |frame: usize| samples[frame].clearances[side];
            let mut known = vec![None; samples.len()];
            for contact in &contacts[side] {
                let lowest = contact.iter().map(|&frame| clearance(frame)).fold(f32::MAX, f32::min);
                contact
                    .iter()
                    .for_each(|&frame| known[frame] = Some(lowest.max(clearance(frame) - most_roll)));
            }
            let ground = timeline.filled(&known, if has_floor { floor * leg } else { 0.0 }, f32::INFINITY);
            // A little below the ground is noise, and more is a step down.
            let denoised = |height: f32| height.max((height + LIFT_OFF * leg).min(0.0));
            timeline.frames().map(|frame| denoised(clearance(frame) - ground[frame])).collect()
        });
        Self { contacts, heights }
    }
}

fn speed(samples: &[Sample], timeline: &Timeline, frame: usize, side: usize, joint: usize) -> f32 {
    let reach = ((SPEED_SECONDS / timeline.step).round() as usize).max(1);
    let (before, after) = (frame.saturating_sub(reach), (frame + reach).min(samples.len() - 1));
    let distance = samples[before].joints[side][joint].distance(samples[after].joints[side][joint]);
    distance / ((after - before).max(1) as f32 * timeline.step)
}

fn runs(is_down: &[bool], is_loop: bool) -> Vec<Vec<usize>> {
    let frames: Vec<usize> = (0..is_down.len()).filter(|&frame| is_down[frame]).collect();
    let mut runs: Vec<Vec<usize>> = frames.chunk_by(|a, b| a + 1 == *b).map(<[usize]>::to_vec).collect();
    if is_loop && is_down[0] && runs.len() > 1 {
        let first = runs.remove(0);
        runs.last_mut().into_iter().for_each(|last| last.extend(&first));
    }
    runs
}
