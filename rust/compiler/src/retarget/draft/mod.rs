//! A first profile for two skeletons, for a person to review.

pub(super) mod anatomy;
mod map;
pub(super) mod names;
mod standing;

pub(crate) use names::Name;

use super::body::{ARM_KEYS, Body, LEG_KEYS};
use super::math;
use super::profile::{FORMAT, Feet, Thresholds, Turns};
use super::record::{Record, quoted};
use crate::SourceDocument;
use anatomy::Anatomy;
use poseplan::{BoneIndex, Skeleton, Ticks};

/// Profile text for playing `source`'s clips on `target`, with the bones that it left unmapped in comments.
///
/// Where it finds no legs by name, `[bones]` and `[body]` are left empty, and the profile is refused until they
/// are filled in.
pub fn draft(source: &SourceDocument, target: &SourceDocument) -> String {
    let (from, to) = (Anatomy::find(&source.skeleton), Anatomy::find(&target.skeleton));
    let source_of = match (&from, &to) {
        (Some(from), Some(to)) => map::source_of(from, to),
        _ => vec![None; target.skeleton.bones().len()],
    };
    let stood = |document, anatomy: &Option<Anatomy<'_>>| {
        anatomy.as_ref().map(|anatomy| standing::turns(document, anatomy)).unwrap_or_default()
    };
    let (source_turns, target_turns) = (stood(source, &from), stood(target, &to));
    let body = match (&from, &to) {
        (Some(_), Some(to)) => body(&target.skeleton, &to.body, &source_of),
        (None, _) => unknown_body("source"),
        (_, None) => unknown_body("target"),
    };
    let start = from.and_then(|from| first_real_frame(source, &from.body));
    [
        settings(start),
        bones(&source.skeleton, &target.skeleton, &source_of),
        format!("[body]  # the target's bones\n{body}"),
        // Captured toes are noisy, and at times flip right over.
        feet_and_quality(if source_turns.is_empty() { "source" } else { "ground" }),
        "[corrections]  # target bone = degrees about [x, y, z], after alignment; the bones below it follow\n".into(),
        reference("source", source, &source_turns),
        reference("target", target, &target_turns),
        format!(
            "# The skeletons that this profile is for. Draft it again rather than edit these.\n[source.contract]\n{}",
            Record::write(source)
        ),
        format!("[target.contract]\n{}", Record::write(target)),
    ]
    .join("\n")
}

fn settings(start: Option<Ticks>) -> String {
    let start = start.map(|start| {
        format!(
            "start = {:.7}  # the first frame is an added pose, so the second takes its place\n",
            start.seconds()
        )
    });
    format!(
        "# A drafted retarget profile. Review it with `poseplan retarget SOURCE TARGET --profile FILE --picture FILE.png`.\n\
         format = {FORMAT}\n\
         scale = \"leg_length\"  # or \"height\", \"none\" or a factor\n\
         facing = \"reference\"  # or \"start\", or degrees about Z\n\
         travel = \"hips\"  # or \"root\", for root motion from a source that has no root\n\
         align = \"limbs\"  # or \"none\"\n{}",
        start.unwrap_or_default()
    )
}

fn label(skeleton: &Skeleton, bone: BoneIndex) -> String {
    quoted(&skeleton.label(bone))
}

fn bones(from: &Skeleton, to: &Skeleton, source_of: &[Option<BoneIndex>]) -> String {
    let line =
        |bone: BoneIndex| Some(format!("{} = {}\n", label(to, bone), label(from, source_of[bone.get()]?)));
    let idle = to.indices().filter(|bone| source_of[bone.get()].is_none()).map(|bone| label(to, bone));
    let unused =
        from.indices().filter(|&bone| !source_of.contains(&Some(bone))).map(|bone| label(from, bone));
    format!(
        "[bones]  # target = source\n{}{}{}",
        to.indices().filter_map(line).collect::<String>(),
        comment("Unmapped in the target, and so at rest:", idle.collect()),
        comment("Unmapped in the source:", unused.collect()),
    )
}

fn comment(heading: &str, labels: Vec<String>) -> String {
    const LABELS_A_LINE: usize = 5;
    let lines: String =
        labels.chunks(LABELS_A_LINE).map(|line| format!("#   {}\n", line.join(", "))).collect();
    if lines.is_empty() { lines } else { format!("# {heading}\n{lines}") }
}

fn body(skeleton: &Skeleton, body: &Body, source_of: &[Option<BoneIndex>]) -> String {
    let is_mapped = |bone: BoneIndex| source_of[bone.get()].is_some();
    let mut text = format!("hips = {}\n", label(skeleton, body.hips));
    text.extend(
        body.head.filter(|&head| is_mapped(head)).map(|head| format!("head = {}\n", label(skeleton, head))),
    );
    let limbs = LEG_KEYS.into_iter().zip(body.legs.map(Some)).chain(ARM_KEYS.into_iter().zip(body.arms));
    text.extend(limbs.filter_map(|(key, limb)| {
        let labels: Vec<String> =
            limb.filter(|limb| is_mapped(limb.upper))?.bones().map(|bone| label(skeleton, bone)).collect();
        Some(format!("{key} = [{}]\n", labels.join(", ")))
    }));
    text
}

fn unknown_body(side: &str) -> String {
    format!(
        "# No two legs were found by name in the {side}. Fill in `[bones]`, and these:\n\
         # hips = \"\"\n# head = \"\"\n\
         # left_leg = [\"thigh\", \"shin\", \"foot\", \"toe\"], and right_leg\n\
         # left_arm = [\"upper arm\", \"forearm\", \"hand\"], and right_arm\n"
    )
}

fn feet_and_quality(toes: &str) -> String {
    let Feet { plant, contact_height, contact_speed, .. } = Feet::DEFAULT;
    let Thresholds { foot_height, foot_slide, limb_angle } = Thresholds::DEFAULT;
    format!(
        "[feet]\n\
         plant = {plant}\n\
         toes = \"{toes}\"  # \"source\" copies them; \"ground\" bends them only against the ground\n\
         contact_height = {contact_height:?}  # in leg lengths\n\
         contact_speed = {contact_speed:?}  # in leg lengths a second\n\n\
         [quality]  # a clip that misses one of these is refused\n\
         foot_height = {foot_height:?}  # cm\n\
         foot_slide = {foot_slide:?}  # cm\n\
         limb_angle = {limb_angle:?}  # degrees\n"
    )
}

fn reference(side: &str, document: &SourceDocument, turns: &Turns) -> String {
    let mut text = format!("[{side}]\nreference = \"rest\"  # or {{ clip = \"name\", time = 0.0 }}\n");
    if !document.rest_is_trusted {
        text += "# This file's rest pose is only where it was saved. Draft from one with a skin or bind pose if you can.\n";
    }
    if !turns.is_empty() {
        text +=
            &format!("\n[{side}.pose]  # turns that make the rest pose stand, estimated from the motion\n");
    }
    for &(bone, turn) in turns {
        // Adding zero drops the sign of a negative zero.
        let [x, y, z] =
            math::to_degrees(turn).to_array().map(|degrees| (degrees * 100.0).round() / 100.0 + 0.0);
        text += &format!("{} = [{x:?}, {y:?}, {z:?}]\n", label(&document.skeleton, bone));
    }
    text
}

/// The second frame's time, if a limb leaps there from the first as no real one could.
fn first_real_frame(document: &SourceDocument, body: &Body) -> Option<Ticks> {
    const LEAP_DEGREES: f32 = 40.0;
    const LONGEST_FRAME_SECONDS: f64 = 0.05;
    let [clip] = &document.clips[..] else { return None };
    let times = clip.bones.iter().flat_map(|bone| bone.times()).max_by_key(|times| times.len())?;
    let times: [Ticks; 3] =
        *times.first_chunk().filter(|_| clip.bones.len() == document.skeleton.bones().len())?;
    let poses = times.map(|time| clip.component_pose(&document.skeleton, time));
    let leap = |frame: usize| {
        let angles =
            body.limbs().map(|limb| math::angle(limb.span(&poses[frame]), limb.span(&poses[frame + 1])));
        angles.fold(0.0, f32::max).to_degrees()
    };
    let is_added = leap(0) > LEAP_DEGREES && leap(1) < leap(0) / 4.0;
    (is_added && times[1].seconds() < LONGEST_FRAME_SECONDS).then_some(times[1])
}
