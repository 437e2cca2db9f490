//! Writes the seeds where `cargo fuzz` looks for them.

use poseplan_fuzz::{BVH_SEED, GRAPH_SEED, PLAN_SEED, artifact_seeds};
use std::path::Path;

fn main() -> std::io::Result<()> {
    for (target, seeds) in [
        ("artifact", artifact_seeds()),
        ("bvh", vec![BVH_SEED.into()]),
        ("plan", vec![PLAN_SEED.into(), GRAPH_SEED.into()]),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        std::fs::create_dir_all(&folder)?;
        seeds
            .iter()
            .enumerate()
            .try_for_each(|(index, seed)| std::fs::write(folder.join(format!("seed-{index}")), seed))?;
    }
    Ok(())
}
