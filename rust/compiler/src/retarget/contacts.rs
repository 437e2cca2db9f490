//! When each of the source's feet is on the ground.
//!
//! Captured floors tilt and captured feet sink, so the ground is wherever a low foot rests, not z = 0.

use super::body::at;
use super::timeline::Timeline;
use super::transfer::Transfer;
use poseplan::glam::Vec3;

/// Lengths are in leg lengths. A clip whose feet never come this near to z = 0 is in the air throughout.
const HIGHEST_FLOOR: f32 = 0.2;
/// A foot has left the ground once it is this far above the lowest that it gets within [`STEP_SECONDS`].
const LIFT_OFF: f32 = 0.05;
const STEP_SECONDS: f32 = 0.25;
/// Hips that stay within this of their start make a clip in place, where a planted foot moves as on a treadmill.
const IN_PLACE: f32 = 0.5;
const TREADMILL_HEIGHT: f32 = 0.015;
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
        let is_slow = |frame, side| speed(&samples, timeline, frame, side) <= settings.contact_speed * leg;
        let mut lows: Vec<f32> =
            timeline.frames().map(|frame| height(frame, 0).min(height(frame, 1))).collect();
        lows.sort_by(f32::total_cmp);
        let floor = lows[lows.len() / 10];
        let is_in_place = samples
            .iter()
            .all(|sample| (sample.centre - samples[0].centre).truncate().length() < IN_PLACE * leg);
        let is_down = |frame, side| {
            let nearby = timeline.around(frame, STEP_SECONDS).map(|(near, _)| height(near, side));
            let (own, lowest) = (height(frame, side), nearby.fold(f32::MAX, f32::min));
            let rests =
                is_slow(frame, side) && own <= (lowest + LIFT_OFF).min(floor + settings.contact_height);
            floor.abs() < HIGHEST_FLOOR
                && (rests || (is_in_place && own <= floor.max(0.0) + TREADMILL_HEIGHT))
        };
        let down = [0, 1].map(|side| {
            let is_down = |frame| is_down(timeline.shifted(frame, 0).unwrap_or(frame), side);
            timeline.frames().map(is_down).collect::<Vec<bool>>()
        });
        let heights = [0, 1].map(|side| {
            let clearance = |frame: usize| samples[frame].clearances[side];
            let known: Vec<_> =
                timeline.frames().map(|frame| down[side][frame].then(|| clearance(frame))).collect();
            let ground = timeline.filled(&known, 0.0, f32::INFINITY);
            timeline.frames().map(|frame| (clearance(frame) - ground[frame]).max(0.0)).collect()
        });
        Self { contacts: down.map(|down| runs(&down, timeline.is_loop)), heights }
    }
}

/// Of the slower of ankle and ball, as a foot rolls over one and then the other.
fn speed(samples: &[Sample], timeline: &Timeline, frame: usize, side: usize) -> f32 {
    let reach = ((SPEED_SECONDS / timeline.step).round() as usize).max(1);
    let (before, after) = (frame.saturating_sub(reach), (frame + reach).min(samples.len() - 1));
    let [ankle, ball] =
        [0, 1].map(|joint| samples[before].joints[side][joint].distance(samples[after].joints[side][joint]));
    ankle.min(ball) / ((after - before).max(1) as f32 * timeline.step)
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
