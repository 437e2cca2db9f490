//! Dense keys that no compiler wrote, in artifacts whose hash is right.

use crate::seeded;
use crate::support::{alone, definition, play};
use fastrand::Rng;
use poseplan::def::{BoneKeys, Definition, DenseRotations, QuantisedBone, RotationKeys, Word};
use poseplan::glam::{Quat, Vec3};
use poseplan::{LoadError, Manifest, Plan, SimdLevel, Ticks};
use std::sync::Arc;

fn load_edited(
    original: &Definition,
    edit: impl FnOnce(&mut u32, &mut Vec<QuantisedBone>),
) -> Result<Arc<Plan>, LoadError> {
    let mut edited = original.clone();
    let BoneKeys::Quantised { frames, bones } = &mut edited.clips[0].keys.bones else {
        panic!("the clip is exact")
    };
    edit(frames, bones);
    Plan::load(&edited.to_artifact(Manifest::default()))
}

fn dense(bones: &mut [QuantisedBone]) -> impl Iterator<Item = &mut DenseRotations> {
    bones.iter_mut().filter_map(|bone| match &mut bone.rotation {
        RotationKeys::Dense(dense) => Some(&mut **dense),
        _ => None,
    })
}

#[track_caller]
fn assert_refused(result: Result<Arc<Plan>, LoadError>, cause: &str) {
    let error = result.map(drop).unwrap_err();
    assert_eq!(error.code(), "WrongTargetOrCorruptArtifact");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn malformed_dense_keys_are_refused() {
    let original = definition(&alone(&seeded::document(0), 0));
    assert!(load_edited(&original, |_, _| ()).is_ok());
    let edits: [fn(&mut DenseRotations); 12] = [
        |dense| dense.keys.clear(),
        |dense| dense.keys.truncate(dense.keys.len() - 1),
        |dense| dense.keys.push(dense.keys[0]),
        |dense| dense.grid.bits = [11, 11, 11],
        |dense| dense.grid.bits = [10, 10, 10],
        |dense| dense.grid.bits = [16, 16, 0],
        |dense| dense.grid.bits = [30, 1, 1],
        |dense| dense.grid.bits = [255, 32, 1],
        |dense| dense.grid.least.x = f32::NAN,
        |dense| dense.grid.most.y = f32::INFINITY,
        |dense| dense.grid.least.z = -1e30,
        |dense| dense.grid.most = dense.grid.least - 0.1,
    ];
    for edit in edits {
        assert_refused(load_edited(&original, |_, bones| edit(dense(bones).last().unwrap())), "do not fit");
    }
    for count in [0, 1, 1 << 20, u32::MAX] {
        assert_refused(load_edited(&original, |frames, _| *frames = count), "do not fit");
    }
    let mixed = load_edited(&original, |frames, bones| {
        bones[3].rotation = RotationKeys::Animated(vec![Word::quaternion(Quat::IDENTITY); *frames as usize]);
    });
    assert_refused(mixed, "mixes dense rotations");
}

#[test]
fn any_bits_on_any_valid_grid_play_as_unit_rotations_in_bounded_memory() {
    let original = definition(&alone(&seeded::document(0), 0));
    let times: Vec<Ticks> = (0..200).map(|step| Ticks::from_seconds(f64::from(step) * 0.027)).collect();
    for mut rng in (0..40).map(Rng::with_seed) {
        let (mut stored, mut bone_count) = (0, 0);
        let plan = load_edited(&original, |_, bones| {
            bone_count = bones.len();
            for bone in bones.iter_mut().filter(|_| rng.bool()) {
                bone.rotation = RotationKeys::Neutral;
            }
            for dense in dense(bones) {
                let reach = Vec3::splat(rng.choice([0.0, 1e-40, 1.0, 16.0]).unwrap());
                (dense.grid.least, dense.grid.most) = (-reach, reach);
                dense.grid.bits = [16, 15, 1];
                rng.shuffle(&mut dense.grid.bits);
                dense.keys.iter_mut().for_each(|key| key.0 = rng.u32(..));
                stored += size_of_val(dense.keys.as_slice());
            }
        })
        .unwrap();
        // One bone in eleven moves, and two animated lanes hold at most six still ones between them.
        let vectors = bone_count.div_ceil(11) * 4 * 6 * 150;
        assert!(plan.clips()[0].bytes() <= 4 * stored + vectors + 128 * bone_count);
        for simd in SimdLevel::available() {
            assert!(play(&plan, simd, &times).iter().flatten().all(|bone| bone.rotation.is_normalized()));
        }
    }
}
