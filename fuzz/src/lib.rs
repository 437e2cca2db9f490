//! What the fuzzers run. Each target must never panic or hang, and returns whether its input was accepted.

mod play;

use poseplan::binding::{AssetKey, Binder, LateClip, LoadQueue, Progress};
use poseplan::{LayerId, Manifest, Plan, Play, Target, Ticks};
use poseplan_compiler::{
    AssetRef, CookOptions, Problem, Resolver, SourceDocument, compile, cook_plan, cook_plan_clip,
};
use poseplan_import::{Format, ImportOptions, import_bytes};
use std::sync::{Arc, LazyLock};

/// A small valid input for [`bvh`].
pub const BVH_SEED: &str = include_str!("../seeds/arm.bvh");
/// A valid input for [`plan`] that uses every part of the syntax but graphs.
pub const PLAN_SEED: &str = include_str!("../seeds/all.plan.toml");
/// Another, whose layers are graphs.
pub const GRAPH_SEED: &str = include_str!("../seeds/graph.plan.toml");

static RIG: LazyLock<Arc<SourceDocument>> =
    LazyLock::new(|| Arc::new(read_bvh(BVH_SEED.as_bytes()).expect("the seed is valid")));
static HOST: LazyLock<Arc<Plan>> =
    LazyLock::new(|| compile("seed", PLAN_SEED, &Seeds).expect("the seed is valid").plan);

fn read_bvh(bytes: &[u8]) -> Result<SourceDocument, Problem> {
    import_bytes(Format::Bvh, "arm.bvh", bytes, &ImportOptions::default())
}

/// Every source file is the rig, and every sub-plan is the same one.
struct Seeds;

impl Resolver for Seeds {
    fn resolve(&self, _: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        Ok(RIG.clone())
    }

    fn read_text(&self, _: &AssetRef) -> Result<String, Problem> {
        Ok(include_str!("../seeds/part.plan.toml").to_owned())
    }
}

/// The seed's motion drawn out until it is long enough for the encodings that only long clips take.
fn long_take() -> Arc<SourceDocument> {
    const FRAMES: usize = 300;
    let frame = |frame: usize| {
        (1..=10)
            .map(|channel| format!("{:.2} ", ((frame * channel) as f32 / 90.0).sin() * 20.0))
            .collect::<String>()
    };
    let hierarchy = BVH_SEED.split("Frames:").next().unwrap_or_default();
    let motion: Vec<String> = (0..FRAMES).map(frame).collect();
    let text = format!("{hierarchy}Frames: {FRAMES}\nFrame Time: 0.04\n{}", motion.join("\n"));
    Arc::new(read_bvh(text.as_bytes()).expect("the seed is valid"))
}

/// Valid inputs for [`artifact`]: plans and lone clips, less their hashes.
pub fn artifact_seeds() -> Vec<Vec<u8>> {
    let (client, long) = (CookOptions::new(Target::Client), long_take());
    let plans = [Target::Client, Target::Server]
        .map(|target| cook_plan("seed", PLAN_SEED, &Seeds, &CookOptions::new(target)));
    let clips = ["walk", "exact", "local", "mesh"]
        .map(|clip| cook_plan_clip("seed", PLAN_SEED, clip, &Seeds, &client));
    let long_clip = cook_plan_clip("seed", PLAN_SEED, "local", &|_: &AssetRef| Ok(long.clone()), &client);
    let artifacts = plans
        .into_iter()
        .chain(clips)
        .chain([long_clip, cook_plan("seed", GRAPH_SEED, &Seeds, &client)])
        .map(|cooked| cooked.expect("the seed is valid").artifact);
    artifacts.map(|artifact| artifact[..artifact.len() - blake3::OUT_LEN].to_vec()).collect()
}

/// Gives `content` a right hash, so that it reaches the loader's other checks. Plays it as a plan and as a late clip.
pub fn artifact(content: &[u8]) -> bool {
    let bytes = [content, blake3::hash(content).as_bytes()].concat();
    if let Ok(plan) = Plan::load(&bytes) {
        play::everything(&plan, |_| {});
        return true;
    }
    let Ok(manifest) = Manifest::read(&bytes) else { return false };
    let queue = Arc::new(LoadQueue::default());
    let (binder, mut ticket) = (Binder::new(queue.clone(), manifest.target), None);
    play::everything(&HOST, |controls| {
        let clip = LateClip::new(AssetKey::new("late", manifest.source.revision));
        ticket = controls.play_late(&binder, LayerId(0), Play::new(clip)).ok();
        queue.next_load().into_iter().for_each(|request| request.complete(Ok(&bytes)));
        std::iter::from_fn(|| queue.next_mount()).for_each(|request| request.complete(Ok(())));
    });
    ticket.is_some_and(|ticket| ticket.progress() == Progress::FirstPoseSampled)
}

/// Reads a BVH file, and samples what it holds.
pub fn bvh(bytes: &[u8]) -> bool {
    let Ok(document) = read_bvh(bytes) else { return false };
    for clip in &document.clips {
        let pose = clip.local_pose(&document.skeleton, Ticks(clip.duration.0 / 3));
        assert!(pose.iter().all(|bone| bone.is_finite()));
    }
    true
}

/// Compiles plan text. What compiles must load and play; what does not must say why, and where.
pub fn plan(text: &[u8]) -> bool {
    match compile("fuzz", &String::from_utf8_lossy(text), &Seeds) {
        Ok(compiled) => {
            play::everything(&Plan::load(&compiled.artifact).expect("a compiled plan loads"), |_| {});
            true
        }
        Err(refusal) => {
            assert!(
                refusal.0.iter().any(|problem| problem.is_error() && problem.place.is_some()),
                "{refusal:?}"
            );
            false
        }
    }
}
