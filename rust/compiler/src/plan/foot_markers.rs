//! `foot_markers`: a sync marker wherever a foot is planted.
//!
//! A planted foot is low, and moves with the ground. That stands still under a clip that travels and runs backwards
//! under one that is in place, so its velocity is taken from the foot itself, at its lowest. A walking foot
//! lands on its heel and turns about that for a while, so it is planted only once its toes are down too.

use super::feet::{Feet, SIDES};
use crate::motion::Frames;
use crate::text::Node;
use crate::{Code, Problem, SourceClip};
use poseplan::def::{ClipHeader, Mark};
use poseplan::glam::Vec3;
use poseplan::{BoneIndex, Skeleton, Ticks};

/// A foot that rises by less never leaves the ground.
const LEAST_LIFT_CENTIMETRES: f32 = 1.0;
/// As shares of the foot's lift: where it is surely on the ground, may be, and is surely off it.
const RESTING: f32 = 0.1;
const LOW: f32 = 0.3;
const RAISED: f32 = 0.5;
/// The share of its greatest speed over the ground below which a low foot has landed.
const SLOW: f32 = 0.25;
/// How far toes that are down may be above where they stand, as a share of their distance from the ankle: 3°.
const FLAT: f32 = 0.05;

pub(super) struct FootMarkers<'a>(Feet<'a>);

impl<'a> FootMarkers<'a> {
    pub fn read(node: Node<'a>) -> Option<Self> {
        Feet::read(node).map(Self)
    }

    /// They take the place of any markers of the same names.
    pub fn add_to(&self, header: &mut ClipHeader, clip: &SourceClip, skeleton: &Skeleton) {
        let Some(feet) = self.0.find(skeleton) else { return };
        let times =
            alternating(feet.map(|foot| plants(clip, skeleton, foot, header.looping)), header.looping);
        // A start, a stop or a pivot may be a single step.
        let is_one_step = !header.looping && times.iter().any(|times| !times.is_empty());
        for (((side, node), foot), times) in SIDES.into_iter().zip(self.0.0).zip(feet).zip(times) {
            if times.is_empty() && is_one_step {
                continue;
            }
            if times.is_empty() {
                let (bone, clip) = (skeleton.label(foot), &header.name);
                let message = format!(
                    "`{bone}` is never lifted and planted in `{clip}`, so no `{side}` marker is made"
                );
                node.report(Problem::warning(Code::MissingMarker, message));
                continue;
            }
            header.markers.retain(|marker| marker.name != side);
            let markers = times.into_iter().map(|time| Mark { name: side.to_owned(), time }).collect();
            header.extend(Vec::new(), markers, Vec::new());
        }
    }
}

/// Of a foot's plants with none of the other's between them, as in a pivot or a shuffle, the last. A sync group
/// matches only markers that take turns.
fn alternating(times: [Vec<Ticks>; 2], is_loop: bool) -> [Vec<Ticks>; 2] {
    if times.iter().any(Vec::is_empty) {
        return times;
    }
    let mut plants: Vec<(Ticks, usize)> =
        (0..2).flat_map(|side| times[side].iter().map(move |&time| (time, side))).collect();
    plants.sort();
    let mut kept = [Vec::new(), Vec::new()];
    for (at, &(time, side)) in plants.iter().enumerate() {
        if plants.get(at + 1).or(plants.first().filter(|_| is_loop)).is_none_or(|next| next.1 != side) {
            kept[side].push(time);
        }
    }
    kept
}

fn plants(clip: &SourceClip, skeleton: &Skeleton, foot: BoneIndex, is_loop: bool) -> Vec<Ticks> {
    let grid = Frames::of(clip);
    let (last, time) = (grid.last, |frame: usize| grid.time(frame));
    let position = |bone: BoneIndex, frame: usize| {
        skeleton.lineage(bone).fold(Vec3::ZERO, |point, bone| {
            let local = clip.bones[bone.get()].sample(time(frame), &skeleton.bone(bone).rest);
            local.translation + local.rotation * (local.scale * point)
        })
    };
    let path: Vec<Vec3> = (0..=last).map(|frame| position(foot, frame)).collect();
    let (floor, top) =
        path.iter().fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at.z), high.max(at.z)));
    if top - floor < LEAST_LIFT_CENTIMETRES {
        return Vec::new();
    }
    let height = |frame: usize| (path[frame].z - floor) / (top - floor);
    // The move that leaves a frame, so that a foot which stops dead is slow from the frame of its landing.
    let velocity = |frame: usize| path[(frame + 1).min(last)] - path[frame.min(last - 1)];
    let resting = (0..=last).filter(|&frame| height(frame) <= RESTING);
    let along = |axis: usize| median(resting.clone().map(|frame| velocity(frame)[axis]));
    let ground = Vec3::new(along(0), along(1), 0.0);
    let speed = |frame: usize| velocity(frame).distance(ground);
    let fastest = (0..=last).map(speed).fold(0.0, f32::max);

    let has_landed = |frame: usize| height(frame) <= LOW && speed(frame) <= SLOW * fastest;

    // A loop is gone through twice, since its first landing may end a step that began before the seam.
    let (frames, mut is_raised, mut landings) = (if is_loop { last } else { last + 1 }, false, Vec::new());
    for _ in 0..=usize::from(is_loop) {
        landings.clear();
        for frame in 0..frames {
            is_raised |= height(frame) >= RAISED;
            if is_raised && has_landed(frame) {
                landings.push(frame);
                is_raised = false;
            }
        }
    }

    let toes: Vec<_> = skeleton.indices().filter(|&bone| skeleton.bone(bone).parent == Some(foot)).collect();
    let plant = |landing: usize| {
        let onward = (landing..frames).chain(0..if is_loop { landing } else { 0 });
        let stance: Vec<usize> =
            onward.take_while(|&frame| height(frame) < RAISED).filter(|&frame| has_landed(frame)).collect();
        // Against the median, since a foot that lands hard dips under the height at which it stands.
        let comes_down = |&toe: &BoneIndex| {
            let places: Vec<Vec3> = stance.iter().map(|&frame| position(toe, frame)).collect();
            let down = median(places.iter().map(|at| at.z)) + FLAT * places[0].distance(path[landing]);
            places.iter().position(|at| at.z <= down)
        };
        time(stance[toes.iter().filter_map(comes_down).max().unwrap_or(0)])
    };
    landings.into_iter().map(plant).collect()
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
