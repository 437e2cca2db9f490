//! State, events and root motion are the same bits for every target, SIMD level and number of threads.
//!
//! `.ci/arm` compares between processors all that a test with `same_bits` in its name prints.

use crate::agreement::Driver;
use crate::random::case::Case;
use poseplan::{Character, Plan, SimdLevel, Target, Workspace};
use rayon::prelude::*;

/// FNV-1a, since the standard hasher may change between compilers.
pub struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn add(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    /// Its state, and its last update's events and root motion.
    pub fn add_update(&mut self, character: &Character) {
        self.add(character.state_bytes());
        character.events().for_each(|event| self.add(format!("{event:?}").as_bytes()));
        let motion = character.root_motion();
        let numbers = motion.translation.to_array().into_iter().chain(motion.rotation.to_array());
        numbers.for_each(|number| self.add(&number.to_le_bytes()));
    }
}

/// Plays each seed for every target and at every SIMD level, on more threads each time, and prints the one hash.
pub fn assert_same_bits(seeds: u64, play: impl Fn(u64, Target, &mut Workspace) -> Digest + Sync) {
    let levels: Vec<SimdLevel> = SimdLevel::available().collect();
    let targets = [Target::Client, Target::Server, Target::Lite];
    let run = |run: usize| -> Vec<u64> {
        let (target, level) = (targets[run % targets.len()], levels[run % levels.len()]);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1 + 2 * run).build().unwrap();
        let seeds = (0..seeds).into_par_iter();
        pool.install(|| {
            seeds
                .map_init(|| Workspace::with_simd(level), |space, seed| play(seed, target, space).0)
                .collect()
        })
    };
    let first = run(0);
    for other in 1..targets.len().max(levels.len()) {
        let seed = run(other).iter().zip(&first).position(|(found, wanted)| found != wanted);
        assert_eq!(seed, None, "run {other} differs from the first at this seed");
    }
    assert_eq!(first.iter().collect::<std::collections::HashSet<_>>().len(), first.len(), "seeds repeat");
    let mut all = Digest::new();
    first.iter().for_each(|hash| all.add(&hash.to_le_bytes()));
    println!("{:016x}", all.0);
}

#[test]
fn random_plans_give_the_same_bits() {
    assert_same_bits(40, |seed, target, workspace| {
        let (case, mut digest) = (Case::random(seed), Digest::new());
        let mut driver = Driver::new(&Plan::load(&case.cook(target).unwrap().artifact).unwrap(), true);
        for cue in &case.cues {
            driver.update(cue);
            driver.character.evaluate(workspace);
            digest.add_update(&driver.character);
        }
        digest
    });
}
