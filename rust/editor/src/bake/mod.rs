//! One of Unreal's assets to a source document.

mod frames;
mod sequence;

use crate::ffi::{self, SampledCurve, SequenceMark, SequenceSettings, SkeletonBone, Status, Transform};
use crate::problems::{deliver, lossy, reporting};
use frames::Frames;
use poseplan::{Bone, BoneIndex, Skeleton};
use poseplan_bridge::shared::contain;
use poseplan_compiler::{Code, Origin, Problem, SourceDocument};
use poseplan_import::AssetName;
use sequence::Sequence;

pub struct Bake {
    /// As it was given, for problems.
    asset: String,
    key: String,
    state: Result<Started, Status>,
}

struct Started {
    /// All but the clip's keys.
    document: SourceDocument,
    sequence: Option<Sequence>,
    /// The first fault among them, if there was one.
    frames: Result<Frames, Problem>,
}

pub(crate) fn new_skeleton_bake(
    asset: &[u8],
    bones: &[SkeletonBone<'_>],
    problems: &mut Vec<ffi::Problem>,
) -> Box<Bake> {
    start(asset, bones, problems, |_, _, _| Ok(None))
}

pub(crate) fn new_clip_bake(
    asset: &[u8],
    bones: &[SkeletonBone<'_>],
    settings: &SequenceSettings<'_>,
    notifies: &[SequenceMark<'_>],
    markers: &[SequenceMark<'_>],
    problems: &mut Vec<ffi::Problem>,
) -> Box<Bake> {
    start(asset, bones, problems, |name, document, warnings| {
        let sequence = Sequence::new(settings, document.skeleton.bones().len(), warnings)?;
        document.root_policy = sequence::root_policy(settings);
        document.clips.push(sequence.clip_without_keys(name.object(), settings, notifies, markers)?);
        Ok(Some(sequence))
    })
}

fn start(
    asset: &[u8],
    bones: &[SkeletonBone<'_>],
    problems: &mut Vec<ffi::Problem>,
    add_clip: impl FnOnce(
        AssetName<'_>,
        &mut SourceDocument,
        &mut Vec<Problem>,
    ) -> Result<Option<Sequence>, Problem>,
) -> Box<Bake> {
    let (asset, mut key) = (lossy(asset).into_owned(), String::new());
    let placed = |problem: Problem| problem.in_file(&asset, None);
    let state = reporting(problems, Status::InvalidValue, |warnings| {
        let origin = Origin { format: "Unreal".into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
        let mut document = SourceDocument::new(skeleton(bones).map_err(placed)?, true, Vec::new(), origin);
        let sequence = AssetName::new(&asset).and_then(|name| add_clip(name, &mut document, warnings));
        *warnings = warnings.drain(..).map(placed).collect();
        let sequence = sequence.map_err(placed)?;
        let inputs = postcard::to_stdvec(&(crate::build::VERSION, document.content_hash(), &sequence));
        key = blake3::hash(&inputs.expect("every sequence has a known length")).to_string();
        Ok(Started { document, sequence, frames: Ok(Frames::default()) })
    });
    Box::new(Bake { asset, key, state })
}

pub(crate) fn skeleton(bones: &[SkeletonBone<'_>]) -> Result<Skeleton, Problem> {
    let bone = |bone: &SkeletonBone<'_>| Bone {
        name: lossy(bone.name).into_owned(),
        // A number out of range is refused as a parent that comes later.
        parent: (bone.parent != -1).then(|| BoneIndex(bone.parent.try_into().unwrap_or(u16::MAX))),
        rest: bone.rest.into(),
    };
    Skeleton::new(bones.iter().map(bone).collect())
        .map_err(|error| invalid(format!("in its skeleton, {error}")))
}

fn invalid(cause: impl Into<String>) -> Problem {
    Problem::error(Code::InvalidAsset, cause)
}

impl Bake {
    pub(crate) fn status(&self) -> Status {
        self.state.as_ref().err().copied().unwrap_or(Status::Ok)
    }

    pub(crate) fn leave_unkeyed(&mut self, bone: i32) {
        if let Ok(Started { sequence: Some(sequence), .. }) = &mut self.state {
            sequence.unkeyed.extend(usize::try_from(bone));
            self.key = blake3::hash(format!("{} {bone}", self.key).as_bytes()).to_string();
        }
    }

    pub(crate) fn key(&self) -> &[u8] {
        self.key.as_bytes()
    }

    pub(crate) fn sample_times(&self) -> &[f64] {
        let sequence = self.state.as_ref().ok().and_then(|started| started.sequence.as_ref());
        sequence.map_or(&[], |sequence| &sequence.sample_times)
    }

    pub(crate) fn add_frame(&mut self, bones: &[Transform], curves: &[SampledCurve<'_>]) {
        let Ok(Started { document, frames: state, .. }) = &mut self.state else { return };
        let Ok(frames) = state else { return };
        let added = contain(|| frames.add(document, bones, curves));
        if let Err(fault) = added.unwrap_or_else(|panic| Err(Problem::error(Code::InternalError, panic.0))) {
            *state = Err(fault);
        }
    }

    pub(crate) fn finish(&mut self, document: &mut Vec<u8>, problems: &mut Vec<ffi::Problem>) -> Status {
        let sealed = self.state.as_ref().map_err(|status| *status).and_then(|started| {
            reporting(problems, Status::InvalidValue, |_| {
                Ok(seal(&started.text().map_err(|problem| problem.in_file(&self.asset, None))?))
            })
        });
        deliver(sealed, document)
    }
}

impl Started {
    fn text(&self) -> Result<String, Problem> {
        let (mut document, frames) = (self.document.clone(), self.frames.as_ref().map_err(Problem::clone)?);
        if let Some(sequence) = &self.sequence {
            frames.write_into(&mut document, sequence)?;
        }
        // The reader is the one judge, so whatever reaches the cache can be loaded.
        let text = document.to_text();
        SourceDocument::from_text("", &text).map(|_| text)
    }
}

/// A document's text after its hash, since a changed digit would still parse.
fn seal(text: &str) -> Vec<u8> {
    [blake3::hash(text.as_bytes()).as_bytes(), text.as_bytes()].concat()
}

/// The document that a bake gave as `bytes`, unless they are damaged.
pub(crate) fn unseal(bytes: &[u8]) -> Option<SourceDocument> {
    let (hash, text) = bytes.split_first_chunk()?;
    let text = str::from_utf8(text).ok().filter(|_| blake3::hash(text) == *hash)?;
    SourceDocument::from_text("", text).ok()
}
