//! A working copy changes whole, with its file and its revision, or not at all.

use crate::support::{channel, document, mark, rig, wave};
use poseplan::contract::RootPolicy;
use poseplan::keys::{BoneChannels, Interpolation};
use poseplan::{BoneIndex, Ticks};
use poseplan_compiler::{ClipChoice, Code, Problem, SourceClip, SourceCurve, SourceDocument, WorkingCopy};

fn never_saved(_: &str) -> Result<(), Problem> {
    panic!("nothing should be saved")
}

/// Another export of the wave: other keys, and the bones in another order.
fn export(paths: &[&str], seconds: f64) -> SourceDocument {
    let blink = SourceCurve { name: "blink".into(), keys: channel(Interpolation::Step, &[0.0], &[1.0]) };
    let bones = vec![BoneChannels::default(); paths.len()];
    document(rig(paths), vec![SourceClip::new("Take 001", Ticks::from_seconds(seconds), bones, vec![blink])])
}

const REORDERED: [&str; 5] = ["root", "root/right", "root/right/hand", "root/left", "root/left/hand"];

#[test]
fn an_edit_saves_the_next_revision() {
    let (mut copy, mut file) = (WorkingCopy::open(wave()), String::new());
    let change = |draft: &mut SourceDocument| {
        draft.clips[0].events.push(mark("early", 0.1));
        draft.revision = 99;
        Ok(())
    };
    let save = |text: &str| {
        file = text.into();
        Ok(())
    };
    assert_eq!(copy.edit(change, save), Ok(true));
    assert_eq!((copy.document().revision, &copy.document().clips[0].events[0]), (4, &mark("early", 0.1)));
    assert_eq!(SourceDocument::from_text("wave", &file).as_ref(), Ok(copy.document()));
}

#[test]
fn what_changes_nothing_saves_nothing() {
    let mut copy = WorkingCopy::open(wave());
    assert_eq!(copy.edit(|_| Ok(()), never_saved), Ok(false));
    assert_eq!(copy.reimport(&wave(), &ClipChoice::Only, never_saved), Ok(false));
    assert_eq!(*copy.document(), wave());
}

#[test]
fn an_invalid_edit_leaves_everything_as_it_was() {
    type Change = fn(&mut SourceDocument);
    let faults: [(Change, Code); 6] = [
        (|draft| draft.clips[0].duration = Ticks(1), Code::InvalidValue),
        (|draft| draft.clips[0].curves.extend_from_within(..), Code::DuplicateName),
        (|draft| draft.clips[0].bones.extend_from_within(..), Code::UnknownBone),
        (|draft| draft.virtual_bones[0].target = BoneIndex(77), Code::UnknownBone),
        (|draft| draft.origin.centimetres_per_unit = f64::NAN, Code::MissingKey),
        (|draft| draft.root_policy = RootPolicy::Unknown("lockd".into()), Code::UnsupportedRootPolicy),
    ];
    for (fault, code) in faults {
        let mut copy = WorkingCopy::open(wave());
        let change = |draft: &mut SourceDocument| {
            draft.clips[0].name = "renamed".into();
            fault(draft);
            Ok(())
        };
        assert_eq!(copy.edit(change, never_saved).unwrap_err().code, code);
        assert_eq!(*copy.document(), wave());
    }
}

#[test]
fn a_failed_save_leaves_the_working_copy_as_it_was() {
    let (mut copy, full) =
        (WorkingCopy::open(wave()), Problem::error(Code::FileUnwritable, "the disk is full"));
    assert_eq!(copy.reimport(&export(&REORDERED, 2.0), &ClipChoice::Only, |_| Err(full.clone())), Err(full));
    assert_eq!(*copy.document(), wave());
}

#[test]
fn a_reimport_takes_the_keys_and_keeps_what_was_added() {
    let (mut copy, file) = (WorkingCopy::open(wave()), export(&REORDERED, 2.0));
    assert_eq!(copy.reimport(&file, &ClipChoice::Only, |_| Ok(())), Ok(true));
    let mut expected = wave();
    (expected.skeleton, expected.revision) = (file.skeleton.clone(), 4);
    expected.virtual_bones[0].target = BoneIndex(4);
    let (clip, fresh) = (&mut expected.clips[0], &file.clips[0]);
    (clip.bones, clip.duration) = (fresh.bones.clone(), fresh.duration);
    clip.curves.push(fresh.curves[0].clone());
    assert_eq!(*copy.document(), expected);

    let mut newer = file.clone();
    newer.clips[0].curves[0].keys = channel(Interpolation::Step, &[0.0], &[0.5]);
    assert_eq!(copy.reimport(&newer, &ClipChoice::Only, |_| Ok(())), Ok(true));
    assert_eq!(copy.document().clips[0].curves[1..], newer.clips[0].curves);
}

#[test]
fn a_reimport_that_would_lose_work_is_refused() {
    for (file, cause) in [
        (export(&REORDERED, 0.5), "`bye`"),
        (export(&REORDERED[..4], 2.0), "`reach`"),
        (document(rig(&REORDERED), Vec::new()), "no clips"),
    ] {
        let mut copy = WorkingCopy::open(wave());
        let problem = copy.reimport(&file, &ClipChoice::Only, never_saved).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
        assert_eq!(*copy.document(), wave());
    }
}

#[test]
fn of_several_clips_an_import_needs_a_choice_and_a_reimport_finds_its_own() {
    let mut file = wave();
    file.clips.insert(0, export(&REORDERED, 2.0).clips.remove(0));
    assert_eq!(
        WorkingCopy::import(&file, &ClipChoice::Only, never_saved).unwrap_err().code,
        Code::AmbiguousClip
    );
    let mut copy = WorkingCopy::import(&file, &ClipChoice::Index(1), |_| Ok(())).unwrap();
    assert_eq!((copy.document().revision, &copy.document().clips), (1, &wave().clips));
    assert_eq!(copy.reimport(&file, &ClipChoice::Only, never_saved), Ok(false));
}
