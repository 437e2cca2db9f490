//! What a document takes from its file, and what it keeps of its own.

use crate::{ClipChoice, Code, Problem, SourceClip, SourceDocument};
use poseplan::contract::{RootPolicy, VirtualBone};
use poseplan::{BoneIndex, Skeleton};

/// `file` with only the chosen clip.
pub(super) fn first(file: &SourceDocument, choice: &ClipChoice) -> Result<SourceDocument, Problem> {
    let is_bare_skeleton = file.clips.is_empty() && *choice == ClipChoice::Only;
    let clips = if is_bare_skeleton { Vec::new() } else { vec![file.clip(choice)?.clone()] };
    Ok(with_clips(file, clips))
}

/// `file`, with all that was added to `held`.
pub(super) fn again(
    held: &SourceDocument,
    file: &SourceDocument,
    choice: &ClipChoice,
) -> Result<SourceDocument, Problem> {
    let namesake = |clip: &SourceClip| file.clip(&ClipChoice::Name(clip.name.clone()));
    let mut next = match (held.clips.as_slice(), choice) {
        ([], _) => first(file, choice)?,
        ([clip], ClipChoice::Only) => {
            with_clips(file, vec![annotated(namesake(clip).or_else(|_| file.clip(choice))?, clip)])
        }
        ([clip], _) => with_clips(file, vec![annotated(file.clip(choice)?, clip)]),
        (clips, ClipChoice::Only) => {
            let clips = clips.iter().map(|clip| Ok(annotated(namesake(clip)?, clip)));
            with_clips(file, clips.collect::<Result<_, Problem>>()?)
        }
        (clips, _) => {
            let message =
                format!("the document's {} clips are imported together, by their names", clips.len());
            return Err(Problem::error(Code::InvalidValue, message));
        }
    };
    if held.root_policy != RootPolicy::default() {
        next.root_policy = held.root_policy.clone();
    }
    let kept = held.virtual_bones.iter().map(|bone| rejoined(bone, &held.skeleton, &file.skeleton));
    next.virtual_bones = union(&kept.collect::<Result<Vec<_>, _>>()?, &file.virtual_bones, |bone| &bone.name);
    Ok(next)
}

/// Without copying every clip of a large file.
fn with_clips(file: &SourceDocument, clips: Vec<SourceClip>) -> SourceDocument {
    SourceDocument {
        virtual_bones: file.virtual_bones.clone(),
        root_policy: file.root_policy.clone(),
        ..SourceDocument::new(file.skeleton.clone(), file.rest_is_trusted, clips, file.origin.clone())
    }
}

/// `fresh`, with the name of `held` and what was added to it. Of two curves with one name, the file's wins.
fn annotated(fresh: &SourceClip, held: &SourceClip) -> SourceClip {
    let mut curves = union(&held.curves, &fresh.curves, |curve| &curve.name);
    for curve in &mut curves {
        if let Some(newer) = fresh.curves.iter().find(|newer| newer.name == curve.name) {
            curve.clone_from(newer);
        }
    }
    SourceClip {
        name: held.name.clone(),
        duration: fresh.duration,
        bones: fresh.bones.clone(),
        curves,
        events: union(&held.events, &fresh.events, |mark| mark),
        markers: union(&held.markers, &fresh.markers, |mark| mark),
        requires: union(&held.requires, &fresh.requires, |name| name),
        looping: fresh.looping || held.looping,
        additive: fresh.additive.or(held.additive),
        // Their order is the host's, so two lists cannot be merged.
        notifies: if fresh.notifies.is_empty() { &held.notifies } else { &fresh.notifies }.clone(),
    }
}

/// `held`, then those of `fresh` whose key it lacks.
fn union<T: Clone, K: PartialEq>(held: &[T], fresh: &[T], key: fn(&T) -> &K) -> Vec<T> {
    let added = fresh.iter().filter(|item| held.iter().all(|other| key(other) != key(item)));
    held.iter().chain(added).cloned().collect()
}

/// The same virtual bone on a skeleton whose bones may have moved in the list.
fn rejoined(bone: &VirtualBone, old: &Skeleton, new: &Skeleton) -> Result<VirtualBone, Problem> {
    let find = |end: BoneIndex| {
        let known = old.bones().get(end.get());
        let found = known.and_then(|known| {
            let by_name = || new.find(&known.name).ok().filter(|_| old.named(&known.name).len() == 1);
            (old == new).then_some(end).or_else(|| new.find(&old.path(end)).ok()).or_else(by_name)
        });
        found.ok_or_else(|| {
            let end = known.map_or("?", |known| &known.name);
            let message =
                format!("virtual bone `{}` needs `{end}`, and the file has no one such bone", bone.name);
            Problem::error(Code::UnknownBone, message)
        })
    };
    Ok(VirtualBone { name: bone.name.clone(), source: find(bone.source)?, target: find(bone.target)? })
}
