//! Clips that reach the plan's skeleton through a profile.

use crate::cache::Memory;
use crate::shell::Shell;
use crate::support::*;
use poseplan::contract::RootPolicy;
use poseplan::{Skeleton, Target, Ticks};
use poseplan_compiler::retarget::{Profile, draft};
use poseplan_compiler::{Code, SourceDocument};

const PLAN: &str = "skeleton = 'tall'
    layers = [{ name = 'base', source = { clip = 'walk' } }]
    clips.walk = { file = 'hero', name = 'Walk', retarget = 'profile', markers = [{ name = 'left', time = 0.0 }] }
    clips.hit = { file = 'hero', name = 'Hit', retarget = 'profile', additive = 'local' }";

/// The demo skeleton, with every bone a fifth longer.
fn tall() -> SourceDocument {
    let mut document = hero();
    let mut bones = document.skeleton.bones().to_vec();
    bones.iter_mut().for_each(|bone| bone.rest.translation *= 1.2);
    (document.skeleton, document.clips) = (Skeleton::new(bones).unwrap(), Vec::new());
    document
}

fn profile() -> String {
    draft(&hero(), &tall())
}

/// The same, but the head takes no part.
fn headless_profile() -> String {
    let edited: String = profile()
        .lines()
        .filter(|line| !line.trim_start_matches('"').starts_with("head"))
        .map(|line| format!("{line}\n"))
        .collect();
    assert_ne!(edited, profile());
    edited
}

fn host(profile: String) -> Host {
    Host::new().with("tall", tall()).with_file("profile", profile)
}

#[test]
fn a_retargeted_clip_plays_as_its_profile_makes_it_and_is_verified() {
    let (host, rig) = (host(profile()), tall());
    let expected =
        Profile::read("profile", &profile()).unwrap().apply(&hero(), &hero().clips[1], &rig).unwrap().clip;
    let cooked = host.cook(PLAN, Target::Client);
    for (number, frame) in play(&cooked.plan, "").iter().enumerate() {
        let pose = expected.component_pose(&rig.skeleton, Ticks::from_seconds(number as f64 / 60.0));
        let mut bones = rig.skeleton.bones().iter().zip(pose);
        assert!(
            bones.all(|(bone, at)| frame.positions[&bone.name].distance(at.translation) <= 0.1),
            "frame {number}"
        );
    }
    assert_eq!(
        cooked.manifest.dependencies.iter().map(|file| &file.name).collect::<Vec<_>>(),
        ["hero", "profile", "tall"]
    );
    for target in Target::ALL {
        assert!(host.verify(&host.cook(PLAN, target).artifact, PLAN).target_artifact_verified, "{target}");
    }
}

#[test]
fn an_edited_profile_misses_the_cache_and_fails_the_old_artifact() {
    let (cache, before, after) = (Memory::default(), host(profile()), host(headless_profile()));
    assert_eq!([&before, &after, &before].map(|host| cache.hits(host, PLAN, Target::Client)), [0, 0, 2]);
    let problems = after.verify(&before.cook(PLAN, Target::Client).artifact, PLAN).problems;
    assert!(
        problems[0].code == Code::SourceChanged && problems[0].message.contains("`profile`"),
        "{problems:?}"
    );
    assert_eq!(problems[1].code, Code::ArtifactMismatch);
}

#[test]
fn a_profile_that_cannot_serve_is_refused_with_its_own_code() {
    let (mut strange, mut untrusted) = (hero(), hero());
    (strange.root_policy, untrusted.rest_is_trusted) = (RootPolicy::Unknown("hover".into()), false);
    let walk_only = &PLAN[..PLAN.rfind("clips.hit").unwrap()];
    for (host, text, code) in [
        (Host::new().with("tall", tall()), PLAN.into(), Code::FileUnreadable),
        (host("= 1".into()), PLAN.into(), Code::Syntax),
        (host(profile()), PLAN.replace("retarget = 'profile', ", ""), Code::RetargetProfileMissing),
        (host(profile()).with("tall", hero()), walk_only.into(), Code::RetargetProfileMismatch),
        (host(profile()).with("hero", strange), walk_only.into(), Code::UnsupportedRootPolicy),
        (
            host(profile()).with("hero", untrusted),
            format!("require_rest_pose = true\n{walk_only}"),
            Code::RestPoseUnavailable,
        ),
    ] {
        assert_eq!(host.error(&text, Target::Client).code, code);
    }
}

#[test]
fn the_command_reads_a_profile_beside_the_plan() {
    let shell = Shell::new();
    shell.write("src/tall.glb", poseplan_cli::glb::write(&tall()));
    let [source, target] = ["src/character.glb", "src/tall.glb"]
        .map(|name| poseplan_import::import_file(&shell.path(name)).unwrap());
    shell.write("src/profile", draft(&source, &target));
    shell.write(
        "src/tall.plan.toml",
        PLAN.replace("'tall'", "'tall.glb'").replace("'hero'", "'character.glb'"),
    );
    shell.ok("cook src/tall.plan.toml -o out/tall.cooked");
    shell.ok("verify out/tall.cooked");
}

#[test]
fn a_retargeted_clip_is_trimmed_closed_and_measured_on_the_plans_skeleton() {
    let keys = "range = [0.11, 1.05], close_loop = true,
        make_curves = { distance = 'start', contacts = { left = 'foot_l', right = 'foot_r' } }, markers";
    let (host, text) = (host(profile()), PLAN.replace("markers", &keys.replace('\n', "")));
    let cooked = host.cook(&text.replace(" close_loop = true,", " loop = true,"), Target::Client);
    let speed = at(&curve(&cooked, "distance"), 0.94) / 0.94;
    assert_near(speed, 1.2 * poseplan_demo_character::WALK_SPEED as f32, 3.0);
    assert!(host.verify(&host.cook(&text, Target::Client).artifact, &text).target_artifact_verified);
}
