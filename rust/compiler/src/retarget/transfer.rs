//! A profile bound to two files: it turns any one pose of the source into the target's.

use super::align::Alignment;
use super::body::{at, is_under, parent_in};
use super::collar::Collar;
use super::math;
use super::profile::{Facing, Profile, Reference, Scale, Turns};
use super::record::Found;
use super::stance::{self, Stance};
use crate::{ClipChoice, Code, Problem, SourceClip, SourceDocument};
use poseplan::glam::{Quat, Vec3};
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};

/// Source poses are on the profile's recorded skeleton, and target poses on the target file's own.
pub struct Transfer<'a> {
    pub profile: &'a Profile,
    pub clip: &'a SourceClip,
    pub skeleton: &'a Skeleton,
    pub source: Stance,
    pub target: Stance,
    /// For each of the target's bones.
    pub source_of: Vec<Option<BoneIndex>>,
    /// From the source's distances to the target's.
    pub scale: f32,
    /// From the source's directions to the target's.
    pub turn: Quat,
    pub warnings: Vec<Problem>,
    player: Player<'a>,
    /// Each target bone's rotation while the source is in its reference pose, facing as the source does.
    aligned: Vec<Quat>,
    above_hips: Vec<bool>,
    collars: Vec<Collar>,
}

/// Plays a file's clips on the recorded skeleton.
struct Player<'a> {
    file: &'a Skeleton,
    recorded: &'a Skeleton,
    found: Found,
}

impl Player<'_> {
    fn pose(&self, clip: &SourceClip, time: Ticks) -> Vec<Transform> {
        let given = clip.component_pose(self.file, time);
        let mut pose = Vec::with_capacity(self.found.len());
        for (bone, found) in self.recorded.indices().zip(&self.found) {
            let resting = || parent_in(&pose, self.recorded, bone) * self.recorded.bone(bone).rest;
            pose.push(found.map_or_else(resting, |found| given[found.get()]));
        }
        pose
    }
}

impl<'a> Transfer<'a> {
    pub fn new(
        profile: &'a Profile,
        source: &'a SourceDocument,
        clip: &'a SourceClip,
        target: &'a SourceDocument,
    ) -> Result<Self, Problem> {
        Self::bind(profile, source, clip, target).map_err(|problem| profile.place(problem))
    }

    fn bind(
        profile: &'a Profile,
        source: &'a SourceDocument,
        clip: &'a SourceClip,
        target: &'a SourceDocument,
    ) -> Result<Self, Problem> {
        let (from, to, skeleton) = (&profile.source, &profile.target, &target.skeleton);
        let mut warnings = Vec::new();
        let mapped = profile.source_of.iter().flatten().copied();
        let found = from.record.find_source(source, &from.body, mapped, &mut warnings)?;
        let player = Player { file: &source.skeleton, recorded: &from.record.skeleton, found };
        check_bone_count(clip, source)?;
        let pose = match reference_frame(&from.reference, source, Some(clip))? {
            Some((clip, time)) => player.pose(clip, time),
            None => player.recorded.to_component(player.recorded.rest_pose()),
        };
        let pose = stance::turned(player.recorded, &pose, &from.turns);
        let source = Stance::new("source", player.recorded, from.body.clone(), pose, from.turns.is_empty())?;

        let driven = to.record.skeleton.indices().filter(|bone| profile.source_of[bone.get()].is_some());
        let found = to.record.find_target(target, driven)?;
        let in_file = |turns: &Turns| -> Turns {
            turns.iter().filter_map(|&(bone, turn)| Some((found[bone.get()]?, turn))).collect()
        };
        let mut source_of = vec![None; skeleton.bones().len()];
        for (bone, source) in found.iter().zip(&profile.source_of) {
            bone.iter().for_each(|bone| source_of[bone.get()] = *source);
        }
        let body =
            to.body.mapped(|bone| found[bone.get()]).expect("the body's bones are driven, so were found");
        let pose = match reference_frame(&to.reference, target, None)? {
            Some((clip, time)) => clip.component_pose(skeleton, time),
            None => skeleton.to_component(skeleton.rest_pose()),
        };
        let pose = stance::turned(skeleton, &pose, &in_file(&to.turns));
        let target = Stance::new("target", skeleton, body, pose, to.turns.is_empty())?;

        let between = target.facing * source.facing.conjugate();
        let mut pose = target.pose.clone();
        if profile.aligns_limbs {
            let alignment = Alignment {
                skeleton,
                source_of: &source_of,
                source: &source,
                target: &target,
                turn: between,
            };
            pose.iter_mut()
                .zip(alignment.turns())
                .for_each(|(bone, turn)| bone.rotation = turn * bone.rotation);
        }
        let pose = stance::turned(skeleton, &pose, &in_file(&profile.corrections));
        let turn = match profile.facing {
            Facing::Reference => between,
            Facing::Start => {
                target.facing * stance::heading(&source.body, &player.pose(clip, profile.start)).conjugate()
            }
            Facing::Degrees(degrees) => math::about(Vec3::Z, degrees.to_radians()),
        };
        let scale = match profile.scale {
            Scale::LegLength => target.leg_length / source.leg_length,
            Scale::Height => target.height() / source.height(),
            Scale::Factor(factor) => factor,
        };
        Ok(Self {
            collars: Collar::find([player.recorded, skeleton], [&source, &target], &source_of, scale),
            aligned: pose.iter().map(|bone| between.conjugate() * bone.rotation).collect(),
            above_hips: skeleton.indices().map(|bone| is_under(skeleton, target.body.hips, bone)).collect(),
            warnings: warnings.into_iter().map(|warning| profile.place(warning)).collect(),
            profile,
            clip,
            skeleton,
            source,
            target,
            source_of,
            scale,
            turn,
            player,
        })
    }

    /// In component space.
    pub fn source_pose(&self, time: Ticks) -> Vec<Transform> {
        self.player.pose(self.clip, time.max(self.profile.start))
    }

    /// Where a point of the source's world lies in the target's.
    pub fn carried(&self, point: Vec3) -> Vec3 {
        self.turn * point * self.scale
    }

    /// Whether `bone`'s translation is keyed. Only the hips and what carries them move, so every length is kept.
    pub fn moves(&self, bone: BoneIndex) -> bool {
        let is_carrier = self.above_hips[bone.get()] && self.source_of[bone.get()].is_some();
        bone == self.target.body.hips || is_carrier || (bone == BoneIndex::ROOT && self.profile.root_travels)
    }

    /// The target's local pose for a pose of the source, with the hips raised by `lift`.
    pub fn local_pose(&self, source: &[Transform], lift: f32) -> Vec<Transform> {
        let (skeleton, body) = (self.skeleton, &self.target.body);
        let mut centre = self.carried(self.source.body.centre(source));
        centre.z += self.target.hip_height() - self.source.hip_height() * self.scale + lift;
        let (mut local, mut pose) = (skeleton.rest_pose(), Vec::with_capacity(self.aligned.len()));
        for bone in skeleton.indices() {
            let (parent, own) = (parent_in(&pose, skeleton, bone), &mut local[bone.get()]);
            if let Some(driver) = self.source_of[bone.get()] {
                let collar = self.collars.iter().find(|collar| collar.bone == bone);
                let turn = collar.map_or_else(
                    || self.source.turn(driver, source),
                    |collar| collar.turn(&self.source, source),
                );
                let rotation = self.turn * turn * self.aligned[bone.get()];
                own.rotation = math::local_rotation(&parent, rotation);
                if self.above_hips[bone.get()] {
                    own.translation = math::local_point(&parent, self.carried(at(source, driver)));
                }
            }
            if bone == BoneIndex::ROOT && self.profile.root_travels {
                own.translation = centre.with_z(own.translation.z);
            }
            pose.push(parent * *own);
        }
        let hips = at(&pose, body.hips) + centre - body.centre(&pose);
        local[body.hips.get()].translation = math::local_point(&parent_in(&pose, skeleton, body.hips), hips);
        local
    }

    /// The point of a foot that is held still on the ground, in the source and in the target.
    pub fn pivots(&self, side: usize) -> [BoneIndex; 2] {
        let (from, to) = (self.source.body.legs[side], self.target.body.legs[side]);
        from.toe.zip(to.toe).map_or([from.end, to.end], Into::into)
    }

    /// Along the ground, from where the source puts a foot to where the target has it.
    pub fn foot_offset(&self, side: usize, source: &[Transform], target: &[Transform]) -> Vec3 {
        let [from, to] = self.pivots(side);
        (at(target, to) - self.carried(at(source, from))).with_z(0.0)
    }
}

fn reference_frame<'a>(
    reference: &Reference,
    document: &'a SourceDocument,
    moved: Option<&'a SourceClip>,
) -> Result<Option<(&'a SourceClip, Ticks)>, Problem> {
    let Some((choice, time)) = reference else { return Ok(None) };
    let clip = match (choice, moved) {
        (None, Some(clip)) => clip,
        _ => document.clip(choice.as_ref().unwrap_or(&ClipChoice::Only))?,
    };
    check_bone_count(clip, document)?;
    if *time > clip.duration {
        let (time, end) = (time.seconds(), clip.duration.seconds());
        let message = format!("the reference pose is at {time:.3} s, and `{}` ends at {end:.3} s", clip.name);
        return Err(Problem::error(Code::RetargetPoseInvalid, message));
    }
    Ok(Some((clip, *time)))
}

fn check_bone_count(clip: &SourceClip, document: &SourceDocument) -> Result<(), Problem> {
    let (keyed, bones) = (clip.bones.len(), document.skeleton.bones().len());
    if keyed == bones {
        return Ok(());
    }
    let message = format!("`{}` has keys for {keyed} bones, and its skeleton has {bones}", clip.name);
    Err(Problem::error(Code::HierarchyMismatch, message))
}
