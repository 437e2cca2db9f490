//! The footstep planner: when each foot is planted, where on the ground, and its way from one place to the next.

use super::path::{Path, RAMP};
use super::styles::Style;
use crate::angles::turn_left;
use crate::curve;
use crate::posture::Foot;
use crate::rig::Side;
use poseplan::glam::DVec3;

/// How far the hips turn toward a strafe, so that the legs pass one another as they do going forwards.
const STRAFE_DEGREES: f64 = 68.0;
/// A moving foot's distance from the centre line, and its turn outward.
const LANE: f64 = 9.5;
const TOE_OUT: f64 = 5.0;
/// Longer than any clip, in frames.
const AGES: f64 = 1000.0;

/// When a foot lands and lifts. In between, it stands where it belongs under the body at `anchor`.
#[derive(Clone, Copy)]
struct Timing {
    side: Side,
    land: f64,
    anchor: f64,
    lift: f64,
}

struct Plant {
    timing: Timing,
    place: DVec3,
    degrees_left: f64,
}

/// One foot's steps.
pub struct Footsteps<'a> {
    style: &'a Style,
    path: Path,
    side: Side,
    plants: Vec<Plant>,
    pitches: Vec<(f64, f64)>,
}

/// How far the hips are turned left for the travel at `frame`.
pub fn strafe_degrees(style: &Style, path: Path, frame: f64) -> f64 {
    STRAFE_DEGREES * path.velocity(frame, RAMP / 2.0).x / style.speed * path.effort(frame)
}

impl<'a> Footsteps<'a> {
    pub fn plan(style: &'a Style, path: Path, side: Side, frames: f64) -> Self {
        let mut timings = timings(style, path, frames);
        timings.retain(|timing| timing.side == side);
        timings.sort_by(|a, b| a.land.total_cmp(&b.land));
        let plants: Vec<Plant> = timings.into_iter().map(|timing| plant(style, path, timing)).collect();
        let pitches = plants.iter().flat_map(|plant| roll(style, path, plant)).collect();
        Self { style, path, side, plants, pitches }
    }

    /// In the root's frame.
    pub fn foot(&self, frame: f64) -> Foot {
        let next = self.plants.partition_point(|plant| plant.timing.land <= frame);
        let next = next.clamp(1, self.plants.len() - 1);
        let (from, to) = (&self.plants[next - 1], &self.plants[next]);
        let swing = (frame - from.timing.lift) / (to.timing.land - from.timing.lift);
        let share = curve::through(&[(0.0, 0.0), (1.0, 1.0)], swing);
        let stride = self.style.speed * crate::seconds(self.style.cycle as u32);
        let top = f64::max(self.style.lift * from.place.distance(to.place) / stride, 6.0);
        let height = curve::through(&[(0.0, 0.0), (0.4, top), (1.0, 0.0)], swing);
        let turn = to.degrees_left - from.degrees_left;
        // Into a strafe it turns early, and out of one late, so that the knees pass side by side.
        let turned = match self.path {
            Path::Turn { .. } => share,
            _ if to.degrees_left.abs() > from.degrees_left.abs() => 1.0 - (1.0 - share).powi(3),
            _ => share.powi(3),
        };
        let degrees_left = from.degrees_left + turn * turned;
        // A foot that turns is changing lanes, and goes round the other leg.
        let width = LANE * turn.abs() / 90.0;
        let berth = curve::through(&[(0.0, 0.0), (0.5, width), (1.0, 0.0)], swing);
        let aside = turn_left(degrees_left) * self.side.point(DVec3::X * berth);
        let place = from.place.lerp(to.place, share).with_z(height) + aside - self.path.position(frame);
        Foot {
            place: self.side.point(self.path.rotation(frame).inverse() * place),
            pitch: curve::through(&self.pitches, frame),
            toe_out: self.side.sign() * (degrees_left - self.path.degrees_left(frame)),
        }
    }

    /// How much of the body it carries: 1 in the middle of a step's stance, and 0 half a step from there.
    pub fn load(&self, frame: f64) -> f64 {
        let step = self.style.cycle / 2.0;
        let load = |Plant { timing, .. }: &Plant| {
            let from_middle = (frame - (timing.land + timing.lift) / 2.0).abs();
            let is_stride = timing.lift - timing.land <= self.style.stance;
            if is_stride { curve::through(&[(0.0, 1.0), (step / 2.0, 0.0)], from_middle) } else { 0.0 }
        };
        self.plants.iter().map(load).sum()
    }
}

/// A change of speed is timed as if it were sudden, and halfway through its ramp. The foot that would be in the
/// middle of its stance then is the one that the body stands on, so every step keeps the beat of the gait.
fn timings(style: &Style, path: Path, frames: f64) -> Vec<Timing> {
    let (step, half_stance) = (style.cycle / 2.0, style.stance / 2.0);
    let half_swing = step - half_stance;
    let other = |side| if side == Side::Left { Side::Right } else { Side::Left };
    let leading = |leftward: f64| if leftward < 0.0 { Side::Right } else { Side::Left };
    // The steps after a beat of `side`, or before it.
    let strides = |side: Side, beat: f64, onward: f64| {
        (1..(frames / step) as u32 + 8).map(move |count| {
            let anchor = beat + onward * step * f64::from(count);
            let side = if count % 2 == 0 { side } else { other(side) };
            Timing { side, land: anchor - half_stance, anchor, lift: anchor + half_stance }
        })
    };
    let stand = |side, land, anchor, lift| Timing { side, land, anchor, lift };
    match path {
        Path::Cycle { .. } => strides(Side::Left, half_stance - 2.0 * style.cycle, 1.0).collect(),
        Path::Start { velocity } => {
            let (first, beat) = (leading(velocity.x), RAMP / 2.0);
            let standing =
                [stand(first, -AGES, 0.0, 0.0), stand(other(first), -AGES, 0.0, beat + half_stance)];
            strides(other(first), beat, 1.0).chain(standing).collect()
        }
        Path::Stop { velocity, at } => {
            let (brake, beat) = (leading(velocity.x), at - RAMP / 2.0);
            let standing = [
                stand(brake, beat - half_stance, at, AGES),
                stand(other(brake), beat + half_swing, at, AGES),
            ];
            strides(brake, beat, -1.0).chain(standing).collect()
        }
        Path::Pivot { velocity, at } => {
            let (brake, before, after) = (other(leading(velocity.x)), at - RAMP / 2.0, at + RAMP / 2.0);
            let standing = [
                stand(brake, before - half_stance, at, after + half_stance),
                stand(other(brake), at - 2.0, at, at + 2.0),
            ];
            strides(brake, before, -1.0).chain(standing).chain(strides(brake, after, 1.0)).collect()
        }
        Path::Turn { degrees_left } => {
            let (inner, outer) = (leading(degrees_left), other(leading(degrees_left)));
            vec![
                stand(inner, -AGES, 0.0, 1.0),
                stand(outer, -AGES, 0.0, 10.0),
                stand(inner, 9.0, 13.0, 20.0),
                stand(outer, 19.0, AGES, AGES),
                stand(inner, 28.0, AGES, AGES),
            ]
        }
    }
}

fn plant(style: &Style, path: Path, timing: Timing) -> Plant {
    let Timing { side, anchor, .. } = timing;
    let is_striding = path.velocity(anchor, 0.5).length() > style.speed / 2.0;
    let (foot, strafe) = if is_striding {
        (Foot::flat(LANE, 0.0, TOE_OUT), strafe_degrees(style, path, anchor))
    } else {
        (style.standing.feet[side as usize], 0.0)
    };
    let turn = path.degrees_left(anchor) + strafe;
    let place = path.position(anchor) + turn_left(turn) * side.point(foot.place);
    Plant { timing, place, degrees_left: turn + side.sign() * foot.toe_out }
}

/// Keys of the foot's pitch. It rocks onto its heel when it is ahead of the body, and onto its ball when behind.
fn roll(style: &Style, path: Path, plant: &Plant) -> [(f64, f64); 4] {
    let Timing { land, lift, .. } = plant.timing;
    let half_step = style.speed * crate::seconds(style.stance as u32) / 2.0;
    let pitch = |frame: f64| {
        let ahead = (plant.place - path.position(frame)).dot(turn_left(plant.degrees_left) * DVec3::Y);
        let ahead = (ahead / half_step).clamp(-1.0, 1.0) * path.effort(frame);
        if frame.abs() == AGES { 0.0 } else { ahead * if ahead > 0.0 { 14.0 } else { style.push_off } }
    };
    let stance = f64::min(lift - land, style.stance);
    let [after_landing, before_lifting] =
        [pitch(land), pitch(lift)].map(|it| stance * if it < 0.0 { 0.4 } else { 0.2 });
    [(land, pitch(land)), (land + after_landing, 0.0), (lift - before_lifting, 0.0), (lift, pitch(lift))]
}
