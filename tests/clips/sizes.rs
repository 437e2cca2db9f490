//! What clips take at the default tolerance, in memory and in an artifact.

use crate::seeded;
use crate::support::{MILLIMETRE, alone, cook, definition, documents, worst_error};
use poseplan::def::BoneKeys;
use poseplan::keys::{BoneChannels, Channel, Interpolation};
use poseplan::{Clip, Plan, Ticks};
use poseplan_compiler::{AssetRef, Compiled, SourceClip, compile};
use poseplan_import::import_file;
use poseplan_test_data::{animation_files, data_dir};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One plan with a clip from each of `files`.
fn cook_together(skeleton: &Path, files: &[PathBuf]) -> Compiled {
    let clips: String = (0..files.len()).map(|at| format!("clips.c{at}.file = '{}'\n", at + 1)).collect();
    let paths: Vec<&Path> = std::iter::once(skeleton).chain(files.iter().map(PathBuf::as_path)).collect();
    let resolve =
        |asset: &AssetRef| import_file(paths[asset.to_string().parse::<usize>().unwrap()]).map(Arc::new);
    let plan = format!("skeleton = '0'\n{clips}layers = [{{ name = 'a', source.clip = 'c0' }}]");
    compile("test", &plan, &resolve).unwrap()
}

/// The loaded clips' bytes, and those of the artifact's `KEYS` sections with their headers.
fn sizes(cooked: &Compiled) -> [usize; 2] {
    let (mut sections, mut stored) = (&cooked.artifact[12..cooked.artifact.len() - 32], 0);
    while !sections.is_empty() {
        let length = 16 + u64::from_le_bytes(sections[8..16].try_into().unwrap()) as usize;
        stored += if sections.starts_with(b"KEYS") { length } else { 0 };
        sections = &sections[length..];
    }
    assert!(stored > 0);
    [Plan::load(&cooked.artifact).unwrap().clips().iter().map(Clip::bytes).sum(), stored]
}

fn source_frames(clip: &SourceClip) -> usize {
    clip.bones.iter().flat_map(BoneChannels::times).map(<[_]>::len).max().unwrap()
}

fn cooked_frames(cooked: &Compiled) -> usize {
    match definition(cooked).clips[0].keys.bones {
        BoneKeys::Quantised { frames, .. } => frames as usize,
        ref other => panic!("the clip fell to the {} encoding", other.encoding()),
    }
}

#[test]
fn the_accad_set_takes_an_eighth_of_forty_bytes_a_bone_a_frame() {
    let Some(data) = data_dir() else { return };
    let files = animation_files(&data.join("accad"));
    let cooked = cook_together(&files[0], &files);
    let frames: usize = documents("accad").iter().map(|take| source_frames(&take.clips[0])).sum();
    let (bones, sizes) = (cooked.plan.skeleton().bones().len(), sizes(&cooked));
    println!("{frames} frames of {bones} bones: {sizes:?} bytes loaded and stored");
    assert_eq!((files.len(), bones), (51, 22));
    assert!(sizes.iter().all(|&bytes| bytes <= 5 * bones * frames), "{sizes:?} for {frames} frames");
}

#[test]
fn walk_jog_and_run_are_smaller_than_in_ozz_and_keep_the_fastest_keys() {
    let Some(data) = data_dir() else { return };
    let file = |name: &str| data.join("ozz-pab").join(name).with_extension("fbx");
    let cooked = cook_together(&file("skeleton"), &["walk", "jog", "run"].map(file));
    let sizes = sizes(&cooked);
    println!("{sizes:?} bytes loaded and stored");
    assert!(sizes.iter().all(|&bytes| bytes <= 26_491), "{sizes:?}");
    assert!(cooked.plan.clips().iter().all(|clip| clip.encoding() == "quantised"));
    assert!(!cooked.manifest.capabilities.contains(&"dense_keys".into()));
}

#[test]
fn no_real_character_clip_is_exact_or_raises_its_key_rate() {
    for folder in ["accad", "cmu", "kaykit", "mesh2motion", "ozz-pab", "quaternius-fbx", "quaternius-ual"] {
        for document in documents(folder) {
            for (index, clip) in document.clips.iter().enumerate() {
                // A still pose has two frames, and some takes have no key at time 0.
                let most = source_frames(clip) + 1;
                assert!(cooked_frames(&alone(&document, index)) <= most, "{folder}: {}", clip.name);
            }
        }
    }
}

#[test]
fn a_clip_baked_at_four_times_its_rate_is_thinned_back() {
    let mut document = seeded::document(1);
    let clip = &mut document.clips[0];
    let frames = source_frames(clip);
    let intervals = 4 * (frames as i64 - 1);
    let times: Vec<Ticks> = (0..=intervals).map(|at| Ticks(clip.duration.0 * at / intervals)).collect();
    for keys in clip.bones.iter_mut().filter_map(|bone| bone.rotation.as_mut()) {
        let values = times.iter().map(|&time| keys.sample(time)).collect();
        *keys = Channel::new(Interpolation::Linear, times.clone(), values).unwrap();
    }
    let cooked = alone(&document, 0);
    assert_eq!(cooked_frames(&cooked), frames);
    assert!(worst_error(&cooked.plan, &document.clips[0]) <= MILLIMETRE);
}

#[test]
fn a_tolerance_too_tight_for_dense_keys_gets_others() {
    let document = seeded::document(2);
    let plan = "clips.a = { file = 'rig', index = 0, tolerance = 0.01 }
        layers = [{ name = 'a', source.clip = 'a' }]";
    let cooked = cook(&document, plan);
    assert_eq!(cooked.plan.clips()[0].encoding(), "quantised");
    assert!(worst_error(&cooked.plan, &document.clips[0]) <= 0.01);
}

#[test]
fn dense_keys_are_reproducible_and_named_in_the_manifest() {
    let cooked = alone(&seeded::document(3), 0);
    assert!(cooked.artifact == alone(&seeded::document(3), 0).artifact);
    assert_eq!(cooked.manifest.clips[0].encoding, "dense");
    assert!(cooked.manifest.capabilities.contains(&"dense_keys".into()));
}
