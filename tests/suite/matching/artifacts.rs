//! Databases in cooked files.

use super::rig::{EVERY_GAIT, Gait, cook, text, walker};
use crate::puppet::Puppet;
use crate::support::PLAN_FILE;
use poseplan::def::{Definition, Word};
use poseplan::matching::DatabaseDef;
use poseplan::{ArtifactKind, Plan, Target};
use poseplan_compiler::{
    AssetRef, Problem, Resolver, Source, SourceDocument, compile, cook_plan_clip, verify,
};
use std::sync::Arc;

fn changed(artifact: &[u8], change: impl FnOnce(&mut Vec<DatabaseDef>)) -> Vec<u8> {
    let (manifest, mut definition) = Definition::from_artifact(artifact, ArtifactKind::Plan, None).unwrap();
    change(&mut definition.plan.databases);
    definition.to_artifact(manifest)
}

#[test]
fn a_database_that_does_not_fit_is_refused_though_the_hash_is_right() {
    let compiled = cook(&text("", "clips = ['walk', 'once']"), Target::Client).unwrap();
    assert!(compiled.manifest.capabilities.iter().any(|name| name == "motion_matching"));
    assert_eq!(changed(&compiled.artifact, |_| {}), compiled.artifact);
    let damages: [fn(&mut Vec<DatabaseDef>); 13] = [
        Vec::clear,
        |all| all.push(all[0].clone()),
        |all| all[0] = DatabaseDef::default(),
        |all| _ = all[0].features.pop(),
        |all| all[0].features[7] = Word(i16::MIN),
        |all| _ = all[0].scales.pop(),
        |all| all[0].scales[3] = 0.0,
        |all| all[0].centres[3] = f32::NAN,
        |all| all[0].unit = f32::INFINITY,
        |all| all[0].order.clear(),
        |all| all[0].order[0] = u32::MAX,
        |all| all[0].order[0] = all[0].order[1],
        // The last pose of a clip that ends.
        |all| all[0].order[0] = 120,
    ];
    for (number, damage) in damages.into_iter().enumerate() {
        let error = Plan::load(&changed(&compiled.artifact, damage)).expect_err(&format!("damage {number}"));
        assert_eq!(error.code(), "WrongTargetOrCorruptArtifact");
    }
}

#[test]
fn a_database_of_extreme_numbers_still_plays() {
    let artifact = cook(&text("rate = [0.5, 2]\nsteer = 90", EVERY_GAIT), Target::Client).unwrap().artifact;
    for (centre, scale) in [(f32::MAX, 1e-20), (-f32::MAX, 1e20), (0.0, 1e-20)] {
        let extreme = changed(&artifact, |all| {
            all[0].centres.fill(centre);
            all[0].scales.fill(scale);
        });
        let mut puppet = Puppet::of(&Plan::load(&extreme).unwrap());
        assert!(puppet.head_for(Gait(1e6, 50.0)).frames(30).character.root_motion().is_finite());
        assert_eq!(puppet.character.restore(&puppet.character.save(), &mut puppet.controls), Ok(()));
    }
}

#[test]
fn verify_compares_the_database_with_its_source() {
    let text = text("", EVERY_GAIT);
    let (artifact, resolver) =
        (cook(&text, Target::Client).unwrap().artifact, |_: &AssetRef| Ok(walker().into()));
    let is_verified = |artifact: &[u8]| {
        let source = Source::Plan { file: PLAN_FILE, text: &text, resolver: &resolver };
        verify("a.cooked", artifact, None, Ok(source)).target_artifact_verified
    };
    assert!(is_verified(&artifact));
    assert!(!is_verified(&changed(&artifact, |all| all[0].features[40].0 ^= 1)));
}

/// The walker, and one other file.
struct Beside(&'static str, Vec<u8>);

impl Resolver for Beside {
    fn resolve(&self, _: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        Ok(walker().into())
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        assert_eq!(asset.to_string(), self.0);
        Ok(self.1.clone())
    }
}

#[test]
fn a_sub_plan_brings_its_own_database() {
    let legs = text("", "mirror = 'own'\nclips = ['idle', 'run']\n[mirrors.own]\npose = 'idle'");
    let top = "skeleton = 'walker'\nroot_motion = 'everything'\nlayers = [{ name = 'a', source.plan = 'legs.toml' }]";
    let compiled = compile(PLAN_FILE, top, &Beside("legs.toml", legs.into())).unwrap();
    let mut puppet = Puppet::of(&Plan::load(&compiled.artifact).unwrap());
    assert_eq!(puppet.head_for(Gait(300.0, 0.0)).frames(20).take().0, "legs/run");
    assert_eq!(puppet.last_search().database, "legs/main");
}

#[test]
fn a_clip_that_was_cooked_alone_cannot_be_in_a_database() {
    let (text, resolver) = (text("", "clips = ['alone']"), Beside("", Vec::new()));
    let alone = cook_plan_clip(PLAN_FILE, super::rig::PLAN, "run", &resolver, &Default::default()).unwrap();
    let text = format!("{text}[clips.alone]\ncooked = 'run.cooked'");
    let refusal = compile(PLAN_FILE, &text, &Beside("run.cooked", alone.artifact)).unwrap_err().to_string();
    assert!(refusal.contains("a database needs source keys, and clip `alone` is cooked"), "{refusal}");
}
