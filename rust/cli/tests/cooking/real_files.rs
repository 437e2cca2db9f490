//! Real exports, cooked and verified in every target.

use poseplan::Target;
use poseplan_compiler::{CookOptions, Source, cook_plan, verify};
use poseplan_import::Folder;
use poseplan_test_data::{animation_files, data_dir};

#[test]
fn a_real_clip_from_each_set_is_verified_in_every_target_plain_and_additive() {
    let Some(data) = data_dir() else { return };
    for set in ["accad", "cmu", "kaykit", "khronos", "ozz-pab", "quaternius-fbx", "quaternius-ual"] {
        let has_a_clip =
            |path: &_| poseplan_import::import_file(path).is_ok_and(|document| !document.clips.is_empty());
        let mut files = animation_files(&data.join(set));
        files.sort_by_key(|path| path.metadata().unwrap().len());
        let path = files.into_iter().find(|path| has_a_clip(path)).unwrap();
        let (name, resolver) = (path.file_name().unwrap().display(), &Folder(path.parent().unwrap().into()));
        let text = &format!(
            "skeleton = '{name}'
            clips.plain = {{ file = '{name}', index = 0, root_motion = true }}
            clips.added = {{ file = '{name}', index = 0, additive = 'mesh' }}"
        );
        for target in Target::ALL {
            let artifact = cook_plan("plan", text, resolver, &CookOptions::new(target)).unwrap().artifact;
            let found =
                verify("cooked", &artifact, Some(target), Ok(Source::Plan { file: "plan", text, resolver }));
            assert!(found.target_artifact_verified, "{name}, {target}: {:?}", found.problems);
        }
    }
}
