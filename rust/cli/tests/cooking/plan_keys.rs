//! What a plan and its documents say about clips, and what the manifest then says.

use crate::support::*;
use poseplan::contract::RootPolicy;
use poseplan::{ArtifactKind, Plan, Target};
use poseplan_compiler::Code;

fn plan_of_run(keys: &str) -> String {
    format!(
        "skeleton = 'hero'\nroot_motion = 'everything'\n{RUN_LAYER}\n[clips.run]\nfile = 'take'\nname = 'Run'\n{keys}"
    )
}

#[test]
fn the_manifest_says_what_went_in() {
    let mut take = hero();
    take.revision = 12;
    let host = Host::new().with("take", take.clone());
    let text = format!("revision = 7\n{}", plan_of_run("tolerance = 0.05\nrequires = ['/Game/Dust']"));
    let cooked = host.cook(&text, Target::Lite);
    let manifest = opened(&cooked.artifact).0;
    assert_eq!(manifest, cooked.manifest);
    assert_eq!((manifest.kind, manifest.format, manifest.target), (ArtifactKind::Plan, 1, Target::Lite));
    assert_eq!(manifest.compiler, env!("CARGO_PKG_VERSION"));
    assert_eq!((manifest.source.name.as_str(), manifest.source.revision), ("test.plan.toml", 7));
    assert_eq!(
        (manifest.contract, manifest.bones),
        (hero().contract().hash(), cooked.plan.skeleton().bones().len())
    );
    let dependencies: Vec<_> = manifest
        .dependencies
        .iter()
        .map(|file| (file.name.as_str(), file.revision, file.hash.clone()))
        .collect();
    assert_eq!(dependencies, [("hero", 0, hero().content_hash()), ("take", 12, take.content_hash())]);
    let [clip] = &manifest.clips[..] else { panic!("{:?}", manifest.clips) };
    assert_eq!(
        (clip.name.as_str(), clip.encoding.as_str(), clip.tolerance),
        ("run", cooked.plan.clips()[0].encoding(), 0.25)
    );
    assert!(clip.error > 0.0 && clip.error <= 0.25, "{clip:?}");
    assert_eq!(manifest.requires, ["/Game/Dust"]);
    assert!(manifest.capabilities.contains(&"bone_subset".to_owned()));
}

#[test]
fn line_endings_and_the_folder_of_an_absolute_path_leave_no_trace() {
    let host = Host::new().with("/home/ann/rig.glb", hero()).with("C:/Users/ann/take.glb", hero());
    let text =
        "skeleton = '/home/ann/rig.glb'\nclips.run = { file = 'C:\\Users\\ann\\take.glb', name = 'Run' }\n";
    let artifact = host.cook(text, Target::Server).artifact;
    assert!(artifact == host.cook(&text.replace('\n', "\r\n"), Target::Server).artifact);
    assert!(!String::from_utf8_lossy(&artifact).contains("ann/"));
}

#[test]
fn a_plan_adds_to_a_documents_events_markers_and_requirements() {
    let mut take = hero();
    let run = &mut take.clips[RUN];
    (run.events, run.markers) = (vec![mark("late", 0.5)], vec![mark("left", 0.0)]);
    run.requires = vec!["/Game/Steps".into()];
    let keys = "events = [{ name = 'early', time = 0.1 }]\nmarkers = [{ name = 'right', time = 0.4 }]\nrequires = ['/Game/Steps', '/Game/Dust']";
    let cooked = Host::new().with("take", take).cook(&plan_of_run(keys), Target::Client);
    let plan = Plan::load(&cooked.artifact).unwrap();
    assert_eq!(plan.clips()[0].events(), [mark("early", 0.1), mark("late", 0.5)]);
    assert_eq!(plan.clips()[0].markers(), [mark("left", 0.0), mark("right", 0.4)]);
    assert_eq!(cooked.manifest.requires, ["/Game/Dust", "/Game/Steps"]);
}

#[test]
fn a_marker_outside_its_clip_is_refused_whoever_gave_it() {
    let mut take = hero();
    let host = Host::new().with("take", take.clone());
    assert_eq!(
        host.error(&plan_of_run("markers = [{ name = 'm', time = 9 }]"), Target::Client).code,
        Code::InvalidValue
    );
    take.clips[RUN].markers = vec![mark("m", 9.0)];
    assert_eq!(host.with("take", take).error(&plan_of_run(""), Target::Client).code, Code::InvalidValue);
}

#[test]
fn the_root_follows_the_documents_policy_unless_the_plan_overrides_it() {
    // Where the root ends, and how far the character is moved.
    let (animated, handed_out, locked) = ((300.0, 0.0), (0.0, 300.0), (0.0, 0.0));
    for (policy, keys, expected) in [
        (RootPolicy::Animated, "", animated),
        (RootPolicy::RootMotion, "", handed_out),
        (RootPolicy::Locked, "", locked),
        (RootPolicy::Animated, "root_motion = true", handed_out),
        (RootPolicy::Locked, "root_motion = true", handed_out),
        (RootPolicy::RootMotion, "root_motion = false", animated),
        (RootPolicy::Locked, "root_motion = false", animated),
    ] {
        let mut take = hero();
        take.root_policy = policy.clone();
        let (host, text) = (Host::new().with("take", take), plan_of_run(keys));
        let cooked = host.cook(&text, Target::Client);
        let frames = play(&cooked.plan, "");
        let moved: f32 = frames.iter().map(|frame| frame.logic.root_motion.translation.y).sum();
        let root = frames[119].positions["root"].y;
        assert!(
            (root - expected.0).abs() < 0.1 && (moved - expected.1).abs() < 0.1,
            "{policy:?} {keys}: {root} {moved}"
        );
        assert!(host.verify(&cooked.artifact, &text).target_artifact_verified, "{policy:?} {keys}");
    }
}

#[test]
fn an_additive_from_a_root_motion_document_leaves_the_root_alone() {
    let mut take = hero();
    take.root_policy = RootPolicy::RootMotion;
    let text = "skeleton = 'take'
        clips.run = { file = 'take', name = 'Run' }
        clips.lean = { file = 'take', name = 'Run', additive = 'local', base = { clip = 'run', time = 0.3 } }
        layers = [{ name = 'lean', stage = 'additive', source = { clip = 'lean' } }]";
    let frames = play(&Host::new().with("take", take).cook(text, Target::Client).plan, "");
    assert!(frames.iter().all(|frame| frame.positions["root"].length() < 0.1));
}

#[test]
fn a_mask_may_name_a_curve_that_only_late_clips_have() {
    let (host, text) = (Host::new(), "skeleton = 'hero'\nmasks.face = { head = 1, blink = 0.5 }");
    assert_eq!(host.error(text, Target::Client).code, Code::UnknownBone);
    let artifact = host.cook(&format!("curves = ['blink']\n{text}"), Target::Client).artifact;
    assert_eq!(Plan::load(&artifact).unwrap().curves(), ["blink"]);
    assert_eq!(opened(&artifact).1.plan.masks[0].curves, [("blink".to_owned(), 0.5)]);
}

#[test]
fn a_clip_for_another_skeleton_needs_a_profile_and_the_refusal_says_why() {
    let reparent = |bone: &mut poseplan::Bone| bone.parent = Some(poseplan::BoneIndex::ROOT);
    for (take, cause) in
        [(hero_but("calf_l", bend), "RestPoseMismatch"), (hero_but("calf_l", reparent), "HierarchyMismatch")]
    {
        let error = Host::new().with("take", take).error(&plan_of_run(""), Target::Client);
        assert_eq!(error.code, Code::RetargetProfileMissing);
        assert!(error.message.contains(cause) && error.message.contains("`calf_l`"), "{error}");
    }
}

#[test]
fn what_no_profile_could_mend_keeps_its_own_code() {
    let (mut strange, mut untrusted) = (hero(), hero());
    (strange.root_policy, untrusted.rest_is_trusted) = (RootPolicy::Unknown("hover".into()), false);
    let error = Host::new().with("take", strange).error(&plan_of_run(""), Target::Client);
    assert_eq!(error.code, Code::UnsupportedRootPolicy);
    let host = Host::new().with("take", untrusted);
    host.cook(&plan_of_run(""), Target::Client);
    let error = host.error(&format!("require_rest_pose = true\n{}", plan_of_run("")), Target::Client);
    assert_eq!(error.code, Code::RestPoseUnavailable);
}

#[test]
fn a_warning_that_several_files_share_is_given_once() {
    let renamed = |name: &'static str| hero_but("ball_l", |bone| bone.name = name.into());
    let host = Host::new().with("a", renamed("toe")).with("b", renamed("toe")).with("c", renamed("claw"));
    let clips =
        ["a", "b", "c"].map(|file| format!("clips.{file} = {{ file = '{file}', name = 'Hit' }}\n")).concat();
    let warnings = host.cook(&format!("skeleton = 'hero'\n{clips}"), Target::Server).warnings;
    let files: Vec<_> =
        warnings.iter().map(|warning| (warning.code, warning.message.split(':').next().unwrap())).collect();
    assert_eq!(
        files,
        [
            (Code::BonesOnlyInTarget, "`a`, `b`, `c`"),
            (Code::BonesOnlyInSource, "`a`, `b`"),
            (Code::BonesOnlyInSource, "c")
        ]
    );
}

#[test]
fn what_animators_trip_on_is_a_warning_at_the_clips_line() {
    let text = "skeleton = 'hero'
        clips.sound = { file = 'hero', name = 'Run', loop = true, root_motion = true }
        clips.still = { file = 'hero', name = 'Idle', root_motion = true }";
    let warnings = Host::new().cook(text, Target::Server).warnings;
    let found: Vec<_> =
        warnings.iter().map(|warning| (warning.code, warning.place.as_ref().unwrap().line)).collect();
    assert_eq!(found, [(Code::NoRootMotion, Some(3))]);
}
