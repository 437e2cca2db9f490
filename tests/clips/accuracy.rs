//! Dense keys against their source, at every SIMD level.

use crate::seeded;
use crate::support::{MILLIMETRE, alone, cook, definition, documents, play, times, with_clip, worst_error};
use poseplan::contract::SkeletonContract;
use poseplan::def::{Definition, Rig};
use poseplan::glam::Vec3;
use poseplan::{Bone, BoneIndex, Plan, SimdLevel, Skeleton, Transform};
use poseplan_compiler::SourceDocument;

/// Seeded rigs and, where there is data, a real one. Each has two clips.
fn subjects() -> Vec<SourceDocument> {
    let mut takes = documents("accad");
    takes.retain(|take| {
        ["Run2Hop2Walk", "RunTurnAround"].iter().any(|name| take.clips[0].name.ends_with(name))
    });
    let real = takes.pop().map(|mut take| {
        take.clips.append(&mut takes[0].clips);
        take
    });
    (0..8).map(seeded::document).chain(real).collect()
}

fn is_dense(plan: &Plan, clip: &str) -> bool {
    plan.clips()[plan.clip(clip).unwrap().get()].encoding() == "dense"
}

#[test]
fn real_clips_are_within_a_millimetre() {
    for folder in ["accad", "cmu", "kaykit", "mesh2motion", "quaternius-fbx", "quaternius-ual"] {
        let (documents, mut errors) = (documents(folder), Vec::new());
        for (document, clip) in
            documents.iter().flat_map(|each| each.clips.iter().map(move |clip| (each, clip)))
        {
            let plan = Plan::load(&alone(&with_clip(document, clip), 0).artifact).unwrap();
            if is_dense(&plan, "a") {
                let error = worst_error(&plan, clip);
                assert!(error <= MILLIMETRE, "{folder}: {} is {error} cm off", clip.name);
                errors.push(error);
            }
        }
        assert_eq!(errors.is_empty(), documents.is_empty(), "{folder} has no dense clip");
        println!(
            "{folder}: {} dense clips, worst {:.4} cm",
            errors.len(),
            errors.iter().fold(0.0, |a, b| b.max(a))
        );
    }
}

#[test]
fn seeded_clips_are_within_a_millimetre() {
    for document in (100..124).map(seeded::document) {
        let (plan, clip) = (alone(&document, 0).plan, &document.clips[0]);
        let error = worst_error(&plan, clip);
        assert!(is_dense(&plan, "a") && error <= MILLIMETRE, "{} is {error} cm off", clip.name);
    }
}

#[test]
fn an_additive_on_its_own_base_gives_back_its_source() {
    for document in subjects() {
        for space in ["local", "mesh"] {
            let plan = format!(
                "clips.base = {{ file = 'rig', index = 1, tolerance = 0 }}
                clips.a = {{ file = 'rig', index = 0, additive = '{space}', base = {{ clip = 'base', time = 0 }} }}
                layers = [
                    {{ name = 'base', source = {{ clip = 'base', rate = 0 }} }},
                    {{ name = 'a', stage = 'additive', source.clip = 'a' }},
                ]"
            );
            let (plan, clip) = (cook(&document, &plan).plan, &document.clips[0]);
            let error = worst_error(&plan, clip);
            assert!(is_dense(&plan, "a"), "{space}: {}", clip.name);
            assert!(error <= MILLIMETRE, "{space}: {} is {error} cm off", clip.name);
        }
    }
}

/// Masks reorder the kernels' bones, and leave still lanes between animated ones.
#[test]
fn a_masked_blend_is_the_weighted_sum_of_its_clips_played_alone() {
    for document in subjects() {
        let skeleton = &document.skeleton;
        let weight_of = |bone: usize| [0.0, 1.0, 0.25, 0.0, 0.625][bone * 7 / 4 % 5];
        let entry = |(at, bone): (usize, &Bone)| format!("masks.some.{} = {:?}\n", bone.name, weight_of(at));
        let mask: String = skeleton.bones().iter().enumerate().map(entry).collect();
        let plan = format!(
            "{mask}clips = {{ low = {{ file = 'rig', index = 0 }}, high = {{ file = 'rig', index = 1 }} }}
            layers = [
                {{ name = 'low', source.clip = 'low' }},
                {{ name = 'high', priority = 1, mask = 'some', source.clip = 'high' }},
            ]"
        );
        let (plan, times) = (cook(&document, &plan).plan, times(&document.clips[0]));
        assert!(is_dense(&plan, "low") && is_dense(&plan, "high"));
        let [low, high] = [0, 1].map(|clip| play(&alone(&document, clip).plan, SimdLevel::best(), &times));
        for simd in SimdLevel::available() {
            for (frame, pose) in play(&plan, simd, &times).iter().enumerate() {
                for (bone, played) in pose.iter().enumerate() {
                    let (low, high) =
                        (low[frame][bone].rotation.as_dquat(), high[frame][bone].rotation.as_dquat());
                    let (weight, played): (f64, _) = (weight_of(bone), played.rotation.as_dquat());
                    let sum = (high * weight + low * (1.0 - weight).copysign(low.dot(high))).normalize();
                    let gap = (sum - played).length().min((sum + played).length());
                    // Half a turn apart, either arc is the shorter. A constant is in 16 bits in some layouts only.
                    assert!(gap < 5e-5 || low.dot(high).abs() < 1e-4, "{simd}, bone {bone}: {gap}");
                }
            }
        }
    }
}

/// The same tree with each bone's children in reverse order and a new bone under the root, and each bone's old index.
fn reordered(skeleton: &Skeleton) -> (Skeleton, Vec<Option<BoneIndex>>) {
    let rest = Transform { translation: Vec3::X * 10.0, ..Transform::IDENTITY };
    let extra = Bone { name: "extra".into(), parent: Some(BoneIndex::ROOT), rest };
    let mut bones = vec![skeleton.bone(BoneIndex::ROOT).clone(), extra];
    let mut source_of = vec![Some(BoneIndex::ROOT), None];
    for parent in 0..=skeleton.bones().len() {
        let Some(old) = source_of[parent] else { continue };
        for child in skeleton.indices().rev().filter(|&bone| skeleton.bone(bone).parent == Some(old)) {
            bones.push(Bone { parent: Some(BoneIndex(parent as u16)), ..skeleton.bone(child).clone() });
            source_of.push(Some(child));
        }
    }
    (Skeleton::new(bones).unwrap(), source_of)
}

#[test]
fn a_clip_is_as_true_after_a_rebind_to_a_reordered_skeleton() {
    for document in subjects() {
        for options in
            ["", ", additive = 'local', base = 'reference'", ", additive = 'mesh', base = 'reference'"]
        {
            let stage = if options.is_empty() { "override" } else { "additive" };
            let plan = format!(
                "clips.a = {{ file = 'rig', index = 0{options} }}
                layers = [{{ name = 'a', stage = '{stage}', source.clip = 'a' }}]"
            );
            let original = definition(&cook(&document, &plan));
            let (skeleton, source_of) = reordered(&document.skeleton);
            let contract = SkeletonContract::new(skeleton, true);
            let rig = Rig { contract: &contract, ..original.rig() };
            let (clip, _) = original.rebind(&original.clips[0], rig).unwrap();
            let plan = Plan::new(Definition { contract, plan: original.plan, clips: vec![clip] }).unwrap();
            let clip = document.clips[0].reordered(&source_of);
            let error = worst_error(&plan, &clip);
            assert!(is_dense(&plan, "a") && error <= MILLIMETRE, "{}{options} is {error} cm off", clip.name);
        }
    }
}
