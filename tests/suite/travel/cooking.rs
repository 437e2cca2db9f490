//! Locks and extracted motion through targets, the cache, clips cooked alone and `verify`.

use super::plan_text;
use crate::puppet::{Puppet, puppet_file};
use crate::support::PLAN_FILE;
use poseplan::{Plan, Target, Transform};
use poseplan_compiler::{
    AssetRef, Cache, CookOptions, Problem, Resolver, Source, SourceDocument, cook_plan, cook_plan_clip,
    verify,
};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

const VARIANTS: [&str; 5] = [
    "root_motion = true",
    "root_motion = true; root_lock = 'reference'",
    "root_motion = { from = 'pelvis' }",
    "root_motion = { from = 'pelvis', yaw = true }",
    "root_motion = { from = 'pelvis' }; root_lock = 'zero'",
];

#[derive(Default)]
struct Host {
    cooked: Vec<u8>,
    cache: Mutex<HashMap<String, Vec<u8>>>,
}

impl Resolver for Host {
    fn resolve(&self, _: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        let mut file = puppet_file();
        file.clips.retain(|clip| clip.name == "swerve");
        Ok(Arc::new(file))
    }

    fn read_bytes(&self, _: &AssetRef) -> Result<Vec<u8>, Problem> {
        Ok(self.cooked.clone())
    }
}

impl Cache for Host {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.cache.lock().unwrap().get(key).cloned()
    }

    fn put(&self, key: &str, entry: &[u8]) {
        self.cache.lock().unwrap().insert(key.to_owned(), entry.to_vec());
    }
}

fn motion_and_root(artifact: &[u8]) -> [Transform; 2] {
    let mut puppet = Puppet::of(&Plan::load(artifact).unwrap());
    [puppet.step(0.6).character.root_motion(), puppet.local("root")]
}

#[test]
fn every_target_gives_one_motion_and_verifies_with_a_shared_cache_or_cooked_alone() {
    let host = Host::default();
    for keys in VARIANTS {
        let (text, mut motions) = (plan_text(keys), Vec::new());
        for target in [Target::Editor, Target::Client, Target::Lite, Target::Server] {
            let mut options = CookOptions::new(target);
            let artifact = cook_plan(PLAN_FILE, &text, &host, &options).unwrap().artifact;
            let source = Source::Plan { file: PLAN_FILE, text: &text, resolver: &host };
            let found = verify("cooked", &artifact, Some(target), Ok(source));
            assert!(found.target_artifact_verified, "{keys}: {:?}", found.problems);

            let cooked = cook_plan_clip(PLAN_FILE, &text, "c", &host, &options).unwrap().artifact;
            let sharing = plan_text("").replace("file = 'f'", "cooked = 'c.cooked'");
            let shared = cook_plan(PLAN_FILE, &sharing, &Host { cooked, ..Host::default() }, &options);
            assert_eq!(motion_and_root(&shared.unwrap().artifact), motion_and_root(&artifact), "{keys}");

            options.cache = Some(&host);
            let cached = [(); 2].map(|()| cook_plan(PLAN_FILE, &text, &host, &options).unwrap());
            assert!(cached.iter().all(|it| it.artifact == artifact) && cached[1].cache_hits == 1, "{keys}");
            motions.push(motion_and_root(&artifact)[0]);
        }
        assert!(motions.iter().all(|it| *it == motions[0] && it.translation.length() > 50.0), "{keys}");
    }
}

#[test]
fn the_engine_cannot_sample_a_clip_whose_root_the_plan_reshapes() {
    let mut options = CookOptions::default();
    options.host_samples = true;
    let resolver = |asset: &AssetRef| {
        let mut file = SourceDocument::clone(&*Host::default().resolve(asset)?);
        file.root_policy = poseplan::contract::RootPolicy::RootMotion;
        Ok::<_, Problem>(Arc::new(file))
    };
    let cook = |keys: &str| {
        let text = plan_text(&format!("sampled_by = 'engine'; {keys}"));
        cook_plan(PLAN_FILE, &text.replace("file = 'f'", "file.asset = '/Game/Swerve'"), &resolver, &options)
    };
    let plan = cook("root_lock = 'first_frame'").unwrap().plan;
    assert!(plan.clips()[0].is_hosted() && plan.clips()[0].has_root_motion());
    for (keys, cause) in
        [("root_lock = 'zero'", "`root_lock` here"), ("root_motion.from = 'root'", "`root_motion` here")]
    {
        assert!(cook(keys).unwrap_err().to_string().contains(cause), "{keys}");
    }
}
