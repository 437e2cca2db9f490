//! The cache saves time, and never changes a byte.

use crate::support::*;
use poseplan::Target;
use poseplan::glam::Quat;
use poseplan::keys::Channel;
use poseplan_compiler::{Cache, CookOptions, Progress, cook_plan};
use std::collections::BTreeMap;
use std::sync::Mutex;

#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Cache for Memory {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn put(&self, key: &str, entry: &[u8]) {
        self.0.lock().unwrap().insert(key.to_owned(), entry.to_vec());
    }
}

impl Memory {
    /// How many clips it supplies to a cook, whose bytes must be those of a cook without it.
    pub fn hits(&self, host: &Host, text: &str, target: Target) -> usize {
        let mut options = CookOptions::new(target);
        options.cache = Some(self);
        let cooked = cook_plan("test.plan.toml", text, host, &options).unwrap();
        assert!(cooked.artifact == host.cook(text, target).artifact, "{text}");
        cooked.cache_hits
    }
}

#[test]
fn a_second_cook_takes_every_clip_from_the_cache() {
    let (cache, host) = (Memory::default(), Host::new());
    for target in Target::ALL {
        assert_eq!([(); 2].map(|()| cache.hits(&host, BUSY_PLAN, target)), [0, 6], "{target}");
    }
    assert_eq!(cache.hits(&host, &BUSY_PLAN.replace("priority = 9", "priority = 8"), Target::Client), 6);
}

#[test]
fn a_change_to_anything_that_compression_reads_is_a_miss() {
    let plan = |keys: &str| format!("skeleton = 'hero'\n[clips.run]\nfile = 'hero'\nname = 'Run'\n{keys}");
    let cache = Memory::default();
    for keys in [
        "",
        "tolerance = 0.2",
        "root_motion = true",
        "curves.a = [[0, 1]]",
        "curves.a = [[0, 2]]",
        "additive = 'local'",
        "additive = 'mesh'",
        "additive = 'mesh'\nbase = 'reference'",
        "additive = 'mesh'\nbase = { clip = 'run', time = 0.1 }",
    ] {
        assert_eq!(cache.hits(&Host::new(), &plan(keys), Target::Client), 0, "{keys}");
    }
    let mut rekeyed = hero();
    rekeyed.clips[RUN].bones[5].rotation = Some(Channel::constant(Quat::from_rotation_x(1.0)).unwrap());
    for document in [rekeyed, hero_but("head", |bone| bone.rest.translation.z += 1.0)] {
        assert_eq!(cache.hits(&Host::new().with("hero", document), &plan(""), Target::Client), 0);
    }
    assert_eq!(cache.hits(&Host::new(), &plan(""), Target::Client), 1);
}

#[test]
fn plans_that_differ_only_in_what_they_call_a_clip_or_add_to_it_share_its_entry() {
    let plan = |name: &str, keys: &str| {
        format!("skeleton = 'hero'\n[clips.{name}]\nfile = 'hero'\nname = 'Run'\n{keys}")
    };
    let (cache, host) = (Memory::default(), Host::new());
    assert_eq!(cache.hits(&host, &plan("run", ""), Target::Client), 0);
    let annotated = "loop = true\nevents = [{ name = 'step', time = 0.1 }]\nrequires = ['/Game/Dust']";
    assert_eq!(cache.hits(&host, &plan("jog", annotated), Target::Client), 1);
}

#[test]
fn a_damaged_or_misfiled_entry_is_ignored_and_replaced() {
    let (cache, host) = (Memory::default(), Host::new());
    cache.hits(&host, BUSY_PLAN, Target::Server);
    let sound = cache.0.lock().unwrap().clone();
    {
        let mut entries = cache.0.lock().unwrap();
        let mut entries: Vec<&mut Vec<u8>> = entries.values_mut().collect();
        entries[0].clear();
        entries[1].pop();
        let middle = entries[2].len() / 2;
        entries[2][middle] ^= 1;
        *entries[3] = entries[4].clone();
    }
    assert_eq!(cache.hits(&host, BUSY_PLAN, Target::Server), 2);
    assert!(*cache.0.lock().unwrap() == sound);
}

#[test]
fn progress_counts_every_clip_in_order() {
    let seen = Mutex::new(Vec::new());
    let note = |progress: Progress| seen.lock().unwrap().push((progress.done, progress.total));
    let mut options = CookOptions::new(Target::Server);
    options.progress = Some(&note);
    cook_plan("test.plan.toml", BUSY_PLAN, &Host::new(), &options).unwrap();
    assert_eq!(*seen.lock().unwrap(), (0..=6).map(|done| (done, 6)).collect::<Vec<_>>());
}
