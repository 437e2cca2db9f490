//! From entries of `[clips]` to cooked clips on the plan's skeleton.

use super::clip_spec::{Base, ClipSpec};
use super::sources::Sources;
use crate::compress::{BasePose, Job};
use crate::text::Node;
use crate::{Code, Problem, SourceClip, SourceDocument};
use poseplan::def::{BoneKeys, ClipDef, ClipHeader, Mark};
use poseplan::{Skeleton, Ticks};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Binds and checks every clip. An entry is `None` where that failed.
pub(super) fn prepare(
    specs: &[ClipSpec<'_>],
    sources: &Sources,
    rig: Option<&SourceDocument>,
) -> Vec<Option<Job>> {
    let mut pairings = BTreeMap::new();
    let bind = |spec: &ClipSpec<'_>| {
        let (file, (choice, choice_node)) = (spec.file.as_ref()?, spec.choice.as_ref()?);
        let document = sources.get(file)?;
        let (clip, rig) = (choice_node.check(document.clip(choice)), rig?);
        let pairing = pairings.entry(file.asset.clone()).or_insert_with(|| {
            let pairing = document.contract().compare(&rig.contract());
            let warnings = pairing
                .warnings
                .iter()
                .filter(|_| document.skeleton != rig.skeleton)
                .map(|warning| Problem::from(warning).into_warning());
            for problem in pairing.refusal.iter().map(Problem::from).chain(warnings) {
                file.node.report(problem.in_file(file.asset.to_string(), None));
            }
            pairing
        });
        let mut clip = clip.filter(|_| pairing.refusal.is_none())?.reordered(&pairing.source_of);
        clip.curves.retain(|curve| spec.curves.iter().all(|written| written.name != curve.name));
        clip.curves.extend(spec.curves.iter().cloned());
        Some(clip)
    };
    let bound: Vec<Option<SourceClip>> = specs.iter().map(bind).collect();
    specs.iter().zip(&bound).map(|(spec, clip)| job(spec, clip.as_ref()?, &bound, &rig?.skeleton)).collect()
}

fn job(
    spec: &ClipSpec<'_>,
    clip: &SourceClip,
    all_clips: &[Option<SourceClip>],
    skeleton: &Skeleton,
) -> Option<Job> {
    let event = |(event, node): &(Mark, Node<'_>)| {
        Some(Mark { time: inside(clip, event.time, *node)?, ..event.clone() })
    };
    let mut events: Vec<Mark> = spec.events.iter().filter_map(event).collect();
    events.sort_by_key(|event| event.time);
    let base = match spec.additive.map(|(_, base)| base) {
        None => None,
        Some(Base::Reference) => Some(BasePose { bones: skeleton.rest_pose(), curves: BTreeMap::new() }),
        Some(Base::FirstFrame) => Some(BasePose::of(clip, skeleton, Ticks::ZERO)),
        Some(Base::Frame { clip, time, node }) => {
            let clip = all_clips[clip.get()].as_ref()?;
            Some(BasePose::of(clip, skeleton, inside(clip, time, node)?))
        }
    };
    let (name, additive) = (spec.node.key.to_owned(), spec.additive.map(|(space, _)| space));
    let header =
        ClipHeader { looping: spec.looping, additive, events, ..ClipHeader::new(name, clip.duration) };
    Some(Job { header, clip: clip.clone(), base, root_motion: spec.root_motion, tolerance: spec.tolerance })
}

/// People round a clip's length when they type it, so a time a hair past the end is the end.
fn inside(clip: &SourceClip, time: Ticks, node: Node<'_>) -> Option<Ticks> {
    if time > clip.duration + Ticks::from_seconds(0.001) {
        let message = format!(
            "{} s is past the end of `{}`, which is {:.4} s long",
            time.seconds(),
            clip.name,
            clip.duration.seconds()
        );
        return node.refuse(Code::InvalidValue, message);
    }
    Some(time.min(clip.duration))
}

/// `None` unless every clip was prepared.
pub(super) fn curve_names(jobs: &[Option<Job>]) -> Option<BTreeSet<&str>> {
    let jobs: Vec<&Job> = jobs.iter().map(Option::as_ref).collect::<Option<_>>()?;
    Some(jobs.iter().flat_map(|job| &job.clip.curves).map(|curve| curve.name.as_str()).collect())
}

/// Each clip, with its measured error.
pub(super) fn cook(
    specs: &[ClipSpec<'_>],
    jobs: Vec<Job>,
    skeleton: &Skeleton,
) -> Option<Vec<(ClipDef, f32)>> {
    let results: Vec<_> = jobs.into_par_iter().map(|job| job.cook(skeleton)).collect();
    let check = |(spec, result): (&ClipSpec<'_>, Result<(ClipDef, f32), Problem>)| {
        let (clip, error) = spec.node.check(result)?;
        if matches!(clip.keys.bones, BoneKeys::Exact { .. }) && spec.tolerance > 0.0 {
            let message = format!(
                "quantised keys cannot keep `{}` within {} cm, so it keeps its source keys",
                spec.node.key, spec.tolerance
            );
            spec.node.report_at_key(Problem::warning(Code::ExactEncoding, message));
        }
        Some((clip, error))
    };
    specs.iter().zip(results).map(check).collect::<Vec<_>>().into_iter().collect()
}
