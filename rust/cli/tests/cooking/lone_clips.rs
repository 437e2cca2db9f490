//! Clips cooked alone, and shared between plans.

use crate::support::*;
use poseplan::contract::RootPolicy;
use poseplan::{ArtifactKind, Bone, BoneIndex, Plan, Skeleton, Target};
use poseplan_compiler::{ClipChoice, Code, CookOptions, Source, SourceDocument, cook_document_clip, verify};

fn run_of(document: &SourceDocument, target: Target) -> Vec<u8> {
    let choice = ClipChoice::Name("Run".into());
    cook_document_clip("takes/hero.glb", document, &choice, &CookOptions::new(target)).unwrap().artifact
}

fn sharing(keys: &str) -> String {
    format!("skeleton = 'hero'\n{RUN_LAYER}\n[clips.run]\ncooked = 'run'\n{keys}")
}

#[test]
fn a_lone_clip_has_the_revision_of_what_it_came_from() {
    let mut document = hero();
    (document.revision, document.root_policy) = (4, RootPolicy::RootMotion);
    let artifact = run_of(&document, Target::Client);
    let (manifest, definition) = opened(&artifact);
    assert_eq!(
        (manifest.kind, manifest.source.name.as_str(), manifest.source.revision),
        (ArtifactKind::Clip, "hero.glb", 4)
    );
    assert!(definition.clips[0].keys.root_track.is_some());
    assert_eq!(Plan::load(&artifact).unwrap_err().code(), "WrongTargetOrCorruptArtifact");
    assert!(
        verify("run", &artifact, None, Ok(Source::Document { file: "hero.glb", document: &document }))
            .target_artifact_verified
    );

    let host = Host::new().with("take", document).with("other", hero());
    let text = "revision = 9\nskeleton = 'hero'\nclips.idle = { file = 'other', name = 'Idle' }\nclips.run = { file = 'take', name = 'Run' }";
    let cooked = host.cook_clip(text, "run", Target::Client);
    assert_eq!(cooked.manifest.source.revision, 9);
    assert_eq!(
        cooked.manifest.dependencies.iter().map(|file| &file.name).collect::<Vec<_>>(),
        ["hero", "take"]
    );
    assert!(host.verify(&cooked.artifact, text).target_artifact_verified);
}

#[test]
fn a_plan_of_shared_clips_has_the_very_keys_of_one_cooked_from_source() {
    let names = ["run", "idle", "wave", "attack", "flinch", "twist"];
    let entries = names.map(|name| format!("{name}.cooked = '{name}.{{target}}'\n")).concat();
    let text = format!("{}[clips]\n{entries}", BUSY_PLAN.split("[clips]").next().unwrap());
    for target in Target::ALL {
        let mut host = Host::new();
        for name in names {
            host.files.insert(format!("{name}.{target}"), host.cook_clip(BUSY_PLAN, name, target).artifact);
        }
        let shared = host.cook(&text, target);
        assert!(opened(&shared.artifact).1 == opened(&host.cook(BUSY_PLAN, target).artifact).1, "{target}");
        let run =
            shared.manifest.dependencies.iter().find(|file| file.name == format!("run.{target}")).unwrap();
        assert_eq!(run.hash, opened(&host.files[&run.name]).0.content_hash);
        assert!(host.verify(&shared.artifact, &text).target_artifact_verified);
    }
}

#[test]
fn a_shared_clip_plays_on_a_skeleton_with_another_order_and_more_bones() {
    let mut rig = hero();
    let mut order: Vec<BoneIndex> = rig.skeleton.indices().collect();
    order.sort_by_key(|&bone| (rig.skeleton.lineage(bone).count(), std::cmp::Reverse(bone)));
    let moved = |bone: BoneIndex| BoneIndex(order.iter().position(|&other| other == bone).unwrap() as u16);
    let mut bones: Vec<Bone> = order.iter().map(|&bone| rig.skeleton.bone(bone).clone()).collect();
    bones.iter_mut().for_each(|bone| bone.parent = bone.parent.map(moved));
    bones.push(Bone { name: "tail".into(), ..bones[5].clone() });
    (rig.skeleton, rig.clips) = (Skeleton::new(bones).unwrap(), Vec::new());

    let host = Host::new().with_file("run", run_of(&hero(), Target::Client));
    let text = sharing("loop = true\nevents = [{ name = 'step', time = 0.1 }]");
    let (at_home, away) =
        (host.cook(&text, Target::Client), host.with("hero", rig).cook(&text, Target::Client));
    assert_eq!(
        away.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(),
        [Code::BonesOnlyInTarget]
    );
    let frames = play(&away.plan, "");
    assert!(furthest(&play(&at_home.plan, ""), &frames) < 1e-3);
    assert_eq!(frames.iter().flat_map(|frame| &frame.logic.events).count(), 3);
}

#[test]
fn a_shared_clip_that_does_not_fit_is_refused() {
    let client = run_of(&hero(), Target::Client);
    let whole_plan = Host::new().cook("skeleton = 'hero'", Target::Client).artifact;
    let as_base = "[clips.hit]\nfile = 'hero'\nname = 'Hit'\nadditive = 'local'\nbase = { clip = 'run' }";
    for (file, keys, target, code) in [
        (client.clone(), "", Target::Lite, Code::WrongTargetOrCorruptArtifact),
        (client[..client.len() - 1].to_vec(), "", Target::Client, Code::WrongTargetOrCorruptArtifact),
        (whole_plan, "", Target::Client, Code::WrongTargetOrCorruptArtifact),
        (run_of(&hero_but("calf_l", bend), Target::Client), "", Target::Client, Code::RestPoseMismatch),
        (
            run_of(&hero(), Target::Server),
            "[targets.server]\nbones = ['head']",
            Target::Server,
            Code::BonesNotCooked,
        ),
        (client.clone(), "tolerance = 1", Target::Client, Code::UnknownKey),
        (client.clone(), as_base, Target::Client, Code::InvalidValue),
    ] {
        assert_eq!(Host::new().with_file("run", file).error(&sharing(keys), target).code, code, "{keys}");
    }
}

#[test]
fn passing_through_a_plan_does_not_prove_a_rest_pose() {
    let mut take = hero();
    take.rest_is_trusted = false;
    let host = Host::new().with("take", take);
    let lone = host.cook_clip(
        "skeleton = 'hero'\nclips.run = { file = 'take', name = 'Run' }",
        "run",
        Target::Client,
    );
    let demanding = format!("require_rest_pose = true\n{}", sharing(""));
    assert_eq!(
        host.with_file("run", lone.artifact).error(&demanding, Target::Client).code,
        Code::RestPoseUnavailable
    );
}
