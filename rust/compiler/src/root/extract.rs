//! Takes a bone's travel over the ground out of a clip, as a root track.

use super::Lock;
use super::facing::{bearing, left_of, nearest_quarter_turn};
use super::heading::headings;
use super::line::Line;
use super::rigid::{Rigid, at_rest, composed, placed};
use crate::SourceClip;
use poseplan::glam::{DQuat, DVec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};

/// How far motion and pose together may stray from the source between keys, in centimetres, at a point this far from
/// the joint. It is the same for every target, since root motion must be.
const STRAY: f64 = 0.02;
const LEVER: f64 = 100.0;
/// Keys are not doubled to more than this many a second.
const HIGHEST_KEY_RATE: f64 = 500.0;
const MOST_KEYS: usize = poseplan::limits::KEYS_PER_CHANNEL;

/// What becomes root motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Taken {
    Travel,
    TravelAndYaw,
    /// The travel along one line, with the take turned to face +Y.
    Straight,
}

#[derive(Debug)]
pub(crate) struct Extracted {
    pub from: BoneIndex,
    pub track: BoneChannels,
}

/// The clip in place, and the track that moves it as the source moved.
///
/// The bones above `from` are held at their first frame, and go with the character.
pub(crate) fn extract(
    skeleton: &Skeleton,
    source: &SourceClip,
    from: BoneIndex,
    taken: Taken,
    lock: Lock,
) -> Result<(SourceClip, Extracted), KeyError> {
    let above: Vec<BoneIndex> = skeleton.lineage(from).skip(1).collect();
    let mut clip = source.clone();
    for bone in &above {
        let BoneChannels { translation, rotation, .. } = &mut clip.bones[bone.get()];
        (*translation, *rotation) = (first_frame(translation)?, first_frame(rotation)?);
    }
    let carried = carried(skeleton, source, from, &above);
    let line = (taken == Taken::Straight).then(|| Line::of(skeleton, source, from));
    let takes_yaw = taken == Taken::TravelAndYaw;
    let extraction = Extraction { skeleton, source, from, carried, takes_yaw, line, lock };
    let mut times = key_times(source, above.iter().chain(&extraction.carried));
    let most_keys = MOST_KEYS.min((source.duration.seconds() * HIGHEST_KEY_RATE) as usize);
    loop {
        let (track, start) = extraction.rekey(&mut clip, &times)?;
        // Motion and pose are interpolated apart, so their product can leave the source's arc between keys.
        if times.len() * 2 > most_keys
            || !inside(&times, 3).any(|time| extraction.strays(&clip, &track, start, time))
        {
            return Ok((clip, Extracted { from, track }));
        }
        times = sorted(inside(&times, 2).chain(times.iter().copied()).collect());
    }
}

struct Extraction<'a> {
    skeleton: &'a Skeleton,
    source: &'a SourceClip,
    from: BoneIndex,
    /// The bones that the motion is taken out of.
    carried: Vec<BoneIndex>,
    takes_yaw: bool,
    line: Option<Line>,
    lock: Lock,
}

impl Extraction<'_> {
    /// Keys the carried bones at `times`. It returns the track, and where the character starts in the source.
    fn rekey(&self, clip: &mut SourceClip, times: &[Ticks]) -> Result<(BoneChannels, Rigid), KeyError> {
        let (ground, lock) = self.ground_and_lock(times);
        for &bone in &self.carried {
            let local = |(&time, ground): (&Ticks, &Rigid)| {
                let parent = composed(self.skeleton, self.skeleton.bone(bone).parent, |bone| {
                    self.local(clip, bone, time)
                });
                parent.local(lock * ground.inverse() * self.placed(self.source, bone, time))
            };
            let keys = channels(times, times.iter().zip(&ground).map(local).collect())?;
            let own = &mut clip.bones[bone.get()];
            (own.translation, own.rotation) = (keys.translation, keys.rotation);
        }
        let start = ground[0] * lock.inverse();
        Ok((channels(times, ground.iter().map(|&at| start.inverse() * at).collect())?, start))
    }

    /// The character's place in the source at each of `times`, and where that is held.
    fn ground_and_lock(&self, times: &[Ticks]) -> (Vec<Rigid>, Rigid) {
        let path: Vec<Rigid> = times.iter().map(|&time| self.placed(self.source, self.from, time)).collect();
        if let Some(line) = &self.line {
            let ground = path.iter().map(|at| on_ground(line.beside(at.translation), line.heading));
            return (ground.collect(), Rigid::IDENTITY);
        }
        let rest = at_rest(self.skeleton, self.from);
        let turns: Vec<DQuat> = path.iter().map(|at| at.rotation * rest.rotation.conjugate()).collect();
        let headings = if self.takes_yaw { headings(times, &turns) } else { vec![0.0; times.len()] };
        let ground: Vec<Rigid> =
            path.iter().zip(headings).map(|(at, heading)| on_ground(at.translation, heading)).collect();
        let lock = if self.takes_yaw && self.lock == Lock::Zero {
            // Headings are from the rest pose, which may face along any axis.
            let left = rest.rotation * left_of(self.skeleton, self.from);
            on_ground(DVec3::ZERO, -nearest_quarter_turn(bearing(left.truncate())))
        } else {
            self.lock.choose(ground[0], on_ground(rest.translation, 0.0))
        };
        (ground, lock)
    }

    fn strays(&self, clip: &SourceClip, track: &BoneChannels, start: Rigid, time: Ticks) -> bool {
        let [first, now] =
            [Ticks::ZERO, time].map(|time| Rigid::of(&track.sample(time, &Transform::IDENTITY)));
        self.carried.iter().any(|&bone| {
            let played = start * now * first.inverse() * self.placed(clip, bone, time);
            let error = self.placed(self.source, bone, time).inverse() * played;
            error.translation.length() + 2.0 * error.rotation.xyz().length() * LEVER > STRAY
        })
    }

    fn local(&self, clip: &SourceClip, bone: BoneIndex, time: Ticks) -> Transform {
        clip.bones[bone.get()].sample(time, &self.skeleton.bone(bone).rest)
    }

    fn placed(&self, clip: &SourceClip, bone: BoneIndex, time: Ticks) -> Rigid {
        placed(self.skeleton, clip, bone, time)
    }
}

/// `from`, and the top of each other branch in which anything moves, such as a rig's IK targets. A branch that is
/// still goes with the character, as the root does.
fn carried(skeleton: &Skeleton, clip: &SourceClip, from: BoneIndex, above: &[BoneIndex]) -> Vec<BoneIndex> {
    fn varies<T: KeyValue>(keys: &Option<Channel<T>>) -> bool {
        keys.as_ref().is_some_and(|keys| (1..keys.times().len()).any(|key| keys.key(key) != keys.key(0)))
    }
    let mut moves: Vec<bool> =
        clip.bones.iter().map(|keys| varies(&keys.translation) || varies(&keys.rotation)).collect();
    for bone in skeleton.indices().rev() {
        if let Some(parent) = skeleton.bone(bone).parent {
            moves[parent.get()] |= moves[bone.get()];
        }
    }
    let is_top = |bone: BoneIndex| {
        !above.contains(&bone) && skeleton.bone(bone).parent.is_none_or(|parent| above.contains(&parent))
    };
    skeleton.indices().filter(|&bone| bone == from || (moves[bone.get()] && is_top(bone))).collect()
}

/// The clip's ends, every key of `bones`, and the tick before each key at which a channel can jump.
fn key_times<'a>(clip: &SourceClip, bones: impl Iterator<Item = &'a BoneIndex>) -> Vec<Ticks> {
    fn add<T: KeyValue>(times: &mut Vec<Ticks>, keys: &Option<Channel<T>>) {
        let Some(keys) = keys else { return };
        let is_stepped = keys.interpolation() == Interpolation::Step;
        let jumps = keys.times().windows(2).filter(|pair| is_stepped || pair[0] == pair[1]);
        times.extend(jumps.map(|pair| pair[1] - Ticks(1)).chain(keys.times().iter().copied()));
    }
    let mut times = vec![Ticks::ZERO, clip.duration];
    for keys in bones.map(|bone| &clip.bones[bone.get()]) {
        add(&mut times, &keys.translation);
        add(&mut times, &keys.rotation);
        add(&mut times, &keys.scale);
    }
    times.retain(|time| (Ticks::ZERO..=clip.duration).contains(time));
    sorted(times)
}

fn sorted(mut times: Vec<Ticks>) -> Vec<Ticks> {
    times.sort();
    times.dedup();
    times
}

/// The times that cut each gap into `parts`.
fn inside(times: &[Ticks], parts: i64) -> impl Iterator<Item = Ticks> {
    times
        .windows(2)
        .flat_map(move |gap| (1..parts).map(move |part| gap[0] + Ticks((gap[1] - gap[0]).0 * part / parts)))
}

fn on_ground(position: DVec3, heading: f64) -> Rigid {
    let (sine, cosine) = libm::sincos(heading / 2.0);
    Rigid { translation: position.with_z(0.0), rotation: DQuat::from_xyzw(0.0, 0.0, sine, cosine) }
}

fn first_frame<T: KeyValue>(keys: &Option<Channel<T>>) -> Result<Option<Channel<T>>, KeyError> {
    keys.as_ref().map(|keys| Channel::constant(keys.sample(Ticks::ZERO))).transpose()
}

fn channels(times: &[Ticks], path: Vec<Rigid>) -> Result<BoneChannels, KeyError> {
    fn linear<T: KeyValue>(times: &[Ticks], values: Vec<T>) -> Result<Channel<T>, KeyError> {
        if values.iter().all(|value| *value == values[0]) {
            return Channel::constant(values[0]);
        }
        Channel::new(Interpolation::Linear, times.to_vec(), values)
    }
    Ok(BoneChannels {
        translation: Some(linear(times, path.iter().map(|at| at.translation.as_vec3()).collect())?),
        rotation: Some(linear(times, path.iter().map(|at| at.rotation.as_quat()).collect())?),
        scale: None,
    })
}
