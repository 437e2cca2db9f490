//! The fuzz targets on seeded mutations, quick enough for every run of the tests.

use fastrand::Rng;
use poseplan_fuzz::{BVH_SEED, GRAPH_SEED, PLAN_SEED, artifact, artifact_seeds, bvh, plan};

fn mutated(rng: &mut Rng, seed: &[u8]) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..rng.usize(1..=3) {
        let at = rng.usize(..bytes.len());
        let digit = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(at);
        match rng.u8(..8) {
            0 => bytes[at] ^= 1 << rng.u8(..8),
            1 => bytes[at] = [0, 1, 0x7f, 0x80, 0xff][rng.usize(..5)],
            2 => bytes[at] = seed[rng.usize(..seed.len())],
            3 if bytes.len() > 8 => _ = bytes.drain(at..(at + rng.usize(1..8)).min(bytes.len())),
            4 => {
                _ = bytes.splice(
                    digit..=digit,
                    ["-1", "1e30", "nan", "99999999999", "0.0"][rng.usize(..5)].bytes(),
                )
            }
            _ => bytes[digit] = rng.digit(10) as u8,
        }
    }
    bytes
}

/// Both outcomes must be common, or the mutations are not reaching far.
fn survives(target: fn(&[u8]) -> bool, seed: &[u8], rounds: usize) {
    assert!(target(seed));
    let mut rng = Rng::with_seed(seed.len() as u64);
    let accepted = (0..rounds).filter(|_| target(&mutated(&mut rng, seed))).count();
    assert!(
        accepted > rounds / 50 && accepted < rounds - rounds / 50,
        "{accepted} of {rounds} were accepted"
    );
}

#[test]
fn malformed_artifacts_with_a_right_hash_never_panic() {
    artifact_seeds().iter().for_each(|seed| survives(artifact, seed, 2000));
}

#[test]
fn malformed_bvh_never_panics() {
    survives(bvh, BVH_SEED.as_bytes(), 10_000);
}

#[test]
fn malformed_plans_never_panic() {
    survives(plan, PLAN_SEED.as_bytes(), 2000);
}

#[test]
fn malformed_graphs_never_panic() {
    survives(plan, GRAPH_SEED.as_bytes(), 2000);
}
