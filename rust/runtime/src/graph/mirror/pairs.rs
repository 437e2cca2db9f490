//! Which bone is opposite which, and across what plane.

use super::names::Swaps;
use crate::graph::{Builder, Fault, Setting};
use crate::{BoneIndex, Skeleton};
use glam::Vec3;

/// How far a rest position may be from where symmetry puts it, as a share of the skeleton's size.
const SLACK: f32 = 0.02;

pub(super) type Listed<'a> = ([BoneIndex; 2], Setting<'a>);

pub(super) fn listed<'a>(builder: &mut Builder<'_>, setting: Setting<'a>) -> Option<Vec<Listed<'a>>> {
    let pair = |item: Setting<'a>| Some((item.array(|name| builder.bone(name))?, item));
    setting.items()?.into_iter().map(pair).collect::<Vec<_>>().into_iter().collect()
}

/// Each bone's partner, and the plane's normal. Partners always have partners for parents.
pub(super) fn find(
    skeleton: &Skeleton,
    patterns: &Swaps,
    listed: &[Listed<'_>],
    axis: Option<Vec3>,
    place: Setting<'_>,
) -> Option<(Vec<Option<BoneIndex>>, Vec3)> {
    let rest: Vec<Vec3> =
        skeleton.to_component(skeleton.rest_pose()).iter().map(|it| it.translation).collect();
    let slack = SLACK * rest.iter().map(|position| position.distance(rest[0])).fold(0.0, f32::max);
    let mut partners = pair_up((skeleton, &rest, slack), patterns, listed, place)?;
    let pairs = || skeleton.indices().filter_map(|a| Some((a, partners[a.get()].filter(|&b| a < b)?)));
    let span: Vec3 = pairs().map(|(a, b)| (rest[a.get()] - rest[b.get()]).abs()).sum();
    let widest = (span.max_element() > 0.0).then(|| Vec3::AXES[span.max_position()]);
    let axis = axis.or(widest).or_else(|| {
        let cause =
            "no left and right bones were found to show the plane; give a table with `pairs` or `axis`";
        place.refuse("MissingKey", cause)
    })?;

    let error = |(a, b): &(BoneIndex, BoneIndex)| (rest[a.get()] - rest[b.get()]).reject_from(axis).length();
    if let Some(pair) = pairs().max_by(|a, b| error(a).total_cmp(&error(b))).filter(|it| error(it) > slack) {
        let (a, b, error) = (skeleton.label(pair.0), skeleton.label(pair.1), error(&pair));
        let cause =
            format!("at rest, `{a}` is {error:.1} cm from being opposite `{b}`, so mirrored bones may twist");
        place.report(Fault::warning("AsymmetricRig", cause));
    }

    // A holster is not on the spine: it stays on its own side, unless it is listed or a pair hangs from it.
    let mut is_needed = vec![false; rest.len()];
    let anchors = pairs().map(|(a, _)| a).chain(listed.iter().map(|([a, _], _)| *a));
    anchors.flat_map(|bone| skeleton.lineage(bone)).for_each(|bone| is_needed[bone.get()] = true);
    for bone in skeleton.indices().filter(|bone| !is_needed[bone.get()]) {
        let Some(parent) = skeleton.bone(bone).parent else { continue };
        let is_aside = (rest[bone.get()] - rest[parent.get()]).dot(axis).abs() > slack;
        if partners[bone.get()] == Some(bone) && (is_aside || partners[parent.get()].is_none()) {
            partners[bone.get()] = None;
        }
    }
    Some((partners, axis))
}

fn pair_up(
    (skeleton, rest, slack): (&Skeleton, &[Vec3], f32),
    patterns: &Swaps,
    listed: &[Listed<'_>],
    place: Setting<'_>,
) -> Option<Vec<Option<BoneIndex>>> {
    let mut partners: Vec<Option<BoneIndex>> = vec![None; skeleton.bones().len()];
    for &([a, b], item) in listed {
        if let Some(bone) = [a, b].into_iter().find(|bone| partners[bone.get()].is_some()) {
            return item.refuse("DuplicateName", format!("`{}` is in two pairs", skeleton.label(bone)));
        }
        (partners[a.get()], partners[b.get()]) = (Some(b), Some(a));
    }
    let are_opposite = |partners: &[Option<BoneIndex>], a, b| match [a, b].map(|it| skeleton.bone(it).parent)
    {
        [Some(ours), Some(theirs)] => partners[ours.get()] == Some(theirs),
        parents => parents == [None; 2],
    };
    let swapped: Vec<String> = skeleton.bones().iter().map(|bone| patterns.of_words(&bone.name)).collect();
    let has_side = |bone: BoneIndex| swapped[bone.get()] != skeleton.bone(bone).name;
    let lacks_twin =
        |bone: &BoneIndex| skeleton.named(&swapped[bone.get()]).iter().all(|other| other == bone);
    let loners: Vec<BoneIndex> = skeleton.indices().filter(lacks_twin).collect();
    let mut stray = None;
    for bone in skeleton.indices() {
        if partners[bone.get()].is_some() {
            continue;
        }
        let named = skeleton.named(&swapped[bone.get()]);
        let fits =
            |other: &BoneIndex| partners[other.get()].is_none() && are_opposite(&partners, bone, *other);
        // Such as `Lefthand` beside `RightHand`.
        let by_place = || {
            let parent = skeleton.bone(bone).parent.filter(|_| lacks_twin(&bone))?;
            let across = (rest[parent.get()] - rest[partners[parent.get()]?.get()]).try_normalize()?;
            let error =
                |other: &BoneIndex| (rest[bone.get()] - rest[other.get()]).reject_from(across).length();
            let is_near = |other: &BoneIndex| (has_side(bone) || has_side(*other)) && error(other) <= slack;
            let near = loners.iter().copied().filter(fits).filter(is_near);
            near.min_by(|a, b| error(a).total_cmp(&error(b)))
        };
        let found = named.iter().copied().find(fits).or_else(by_place);
        if found.is_none() && has_side(bone) {
            stray =
                stray.or(named.iter().find(|it| partners[it.get()].is_none()).map(|&other| (bone, other)));
        }
        if let Some(other) = found.or(Some(bone).filter(fits)) {
            (partners[bone.get()], partners[other.get()]) = (Some(other), Some(bone));
        }
    }
    let cause = |a, b| {
        format!(
            "`{}` and `{}` cannot be a pair, as their parents are not",
            skeleton.label(a),
            skeleton.label(b)
        )
    };
    if let Some((a, b)) = stray {
        place.report(Fault::warning("AsymmetricRig", cause(a, b)));
    }
    match listed.iter().find(|([a, b], _)| !are_opposite(&partners, *a, *b)) {
        Some(&([a, b], item)) => item.refuse("AsymmetricRig", cause(a, b)),
        None => Some(partners),
    }
}
