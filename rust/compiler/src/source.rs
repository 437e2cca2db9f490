//! A file's skeleton and clips, in Unreal's space and before any compression.

use crate::problem::name_list;
use crate::{Code, Problem};
use poseplan::contract::{RootPolicy, SkeletonContract, VirtualBone};
use poseplan::def::{AdditiveSpace, Notify};
use poseplan::keys::{BoneChannels, Channel};
use poseplan::{BoneIndex, Mark, Skeleton, Ticks, Transform};

/// People round a clip's length when they type it, so a time up to this far past the end is the end.
pub(crate) const END_SLACK: Ticks = Ticks(Ticks::SECOND.0 / 1000);

/// What an importer or a host gives the compiler.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceDocument {
    /// The file's bones.
    pub skeleton: Skeleton,
    /// Whether the skeleton's rest pose is a real bind pose, not just where the exporter left the bones.
    pub rest_is_trusted: bool,
    /// Bones that have no keys of their own.
    pub virtual_bones: Vec<VirtualBone>,
    /// What the root's keys mean, in every clip.
    pub root_policy: RootPolicy,
    /// Goes up with every change to a saved document. It is 0 for a file read directly.
    pub revision: u64,
    /// In the file's order.
    pub clips: Vec<SourceClip>,
    /// The conventions that the file was converted from.
    pub origin: Origin,
    /// What was lost or is doubtful.
    pub warnings: Vec<Problem>,
}

/// A file's own conventions, for people to read.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Such as `glTF` or `FBX 7500`.
    pub format: String,
    /// The length of one of its units.
    pub centimetres_per_unit: f64,
    /// Such as `+Y`.
    pub up_axis: String,
}

/// One take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceClip {
    /// As in the file.
    pub name: String,
    /// Its time runs from 0 to here. It may be zero.
    pub duration: Ticks,
    /// One entry for each bone of the document's skeleton.
    pub bones: Vec<BoneChannels>,
    /// Morph weights and other named values. Names are unique.
    pub curves: Vec<SourceCurve>,
    /// What fires as it plays.
    pub events: Vec<Mark>,
    /// Sync markers.
    pub markers: Vec<Mark>,
    /// The host's own assets that must be mounted before it is bound late.
    pub requires: Vec<String>,
    /// Whether it loops where a plan does not say.
    pub looping: bool,
    /// Whether it is additive where a plan does not say. Its base is then the document's rest pose.
    pub additive: Option<AdditiveSpace>,
    /// In the host's order.
    pub notifies: Vec<Notify>,
}

/// A named value over a clip's time.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceCurve {
    /// Curves of one name in different clips are the same curve.
    pub name: String,
    /// Its keys.
    pub keys: Channel<f32>,
}

/// Which of a file's clips is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClipChoice {
    /// The file has just one.
    Only,
    /// The one with this name.
    Name(String),
    /// By its position in the file, from 0.
    Index(usize),
}

impl SourceDocument {
    /// At revision 0, with an animated root, and no virtual bones or warnings.
    pub fn new(skeleton: Skeleton, rest_is_trusted: bool, clips: Vec<SourceClip>, origin: Origin) -> Self {
        let (virtual_bones, root_policy, warnings) = (Vec::new(), RootPolicy::Animated, Vec::new());
        Self { skeleton, rest_is_trusted, virtual_bones, root_policy, revision: 0, clips, origin, warnings }
    }

    /// The same, with these warnings.
    #[must_use]
    pub fn with_warnings(self, warnings: Vec<Problem>) -> Self {
        Self { warnings, ..self }
    }

    /// What its clips need of a skeleton, and what its skeleton offers to clips.
    pub fn contract(&self) -> SkeletonContract {
        let mut contract = SkeletonContract::new(self.skeleton.clone(), self.rest_is_trusted);
        (contract.virtual_bones, contract.root_policy) =
            (self.virtual_bones.clone(), self.root_policy.clone());
        contract
    }

    /// BLAKE3, in hexadecimal, of its contract and clips: all that affects playback, and not its origin,
    /// revision or warnings.
    pub fn content_hash(&self) -> String {
        let clips: Vec<String> = self.clips.iter().map(SourceClip::content_hash).collect();
        hash_of(&(self.contract().hash(), clips))
    }

    /// The clip that `choice` picks, never a guess.
    pub fn clip(&self, choice: &ClipChoice) -> Result<&SourceClip, Problem> {
        let names = || self.clips.iter().map(|clip| &clip.name);
        let is_chosen = |(index, clip): &(usize, &SourceClip)| match choice {
            ClipChoice::Only => true,
            ClipChoice::Name(name) => clip.name == *name,
            ClipChoice::Index(chosen) => index == chosen,
        };
        let chosen: Vec<&SourceClip> =
            self.clips.iter().enumerate().filter(is_chosen).map(|(_, clip)| clip).collect();
        let unknown = |message: String| Problem::error(Code::UnknownClip, message);
        Err(match (chosen.as_slice(), choice) {
            ([clip], _) => return Ok(clip),
            ([], ClipChoice::Only) => unknown("the file has no clips".into()),
            ([], ClipChoice::Name(name)) => {
                unknown(format!("the file has no clip `{name}`")).suggesting(name, names())
            }
            ([], ClipChoice::Index(index)) => {
                unknown(format!("the file has no clip {index}: it has {}, counted from 0", self.clips.len()))
            }
            (clips, _) => {
                let names = name_list(clips.iter().map(|clip| &clip.name));
                Problem::error(
                    Code::AmbiguousClip,
                    format!("{} of the file's clips could be meant: {names}", clips.len()),
                )
            }
        })
    }
}

impl SourceClip {
    /// A plain clip that plays once, with no events, markers, requirements or notifies.
    pub fn new(
        name: impl Into<String>,
        duration: Ticks,
        bones: Vec<BoneChannels>,
        curves: Vec<SourceCurve>,
    ) -> Self {
        Self {
            name: name.into(),
            duration,
            bones,
            curves,
            events: Vec::new(),
            markers: Vec::new(),
            requires: Vec::new(),
            looping: false,
            additive: None,
            notifies: Vec::new(),
        }
    }

    /// BLAKE3, in hexadecimal, of all of it. Bones without keys keep their rest, which this does not cover.
    pub fn content_hash(&self) -> String {
        let Self { name, duration, bones, curves, events, markers, requires, looping, additive, notifies } =
            self;
        let curves: Vec<_> = curves.iter().map(|curve| (&curve.name, &curve.keys)).collect();
        let hash = hash_of(&(name, duration, bones, curves, events, markers, requires));
        // Manifests hold the hashes of clips that have none of these.
        let is_plain = !looping && additive.is_none() && notifies.is_empty();
        if is_plain { hash } else { hash_of(&(hash, looping, additive, notifies)) }
    }

    /// The clip on another skeleton, given the bone that drives each of that skeleton's own.
    #[must_use]
    pub fn reordered(&self, source_of: &[Option<BoneIndex>]) -> Self {
        let channels =
            |source: &Option<BoneIndex>| source.and_then(|bone| self.bones.get(bone.get()).cloned());
        Self {
            bones: source_of.iter().map(|source| channels(source).unwrap_or_default()).collect(),
            ..self.clone()
        }
    }

    /// Each bone's parent-relative transform at `time`, which is clamped to the clip.
    pub fn local_pose(&self, skeleton: &Skeleton, time: Ticks) -> Vec<Transform> {
        let time = time.min(self.duration).max(Ticks::ZERO);
        self.bones.iter().zip(skeleton.bones()).map(|(keys, bone)| keys.sample(time, &bone.rest)).collect()
    }

    /// Each bone's component-space transform at `time`.
    pub fn component_pose(&self, skeleton: &Skeleton, time: Ticks) -> Vec<Transform> {
        skeleton.to_component(self.local_pose(skeleton, time))
    }
}

fn hash_of(value: &impl serde::Serialize) -> String {
    let bytes = postcard::to_stdvec(value).expect("sources hold only sequences of known length");
    blake3::hash(&bytes).to_string()
}
