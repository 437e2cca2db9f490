//! Written GLB files, read back by the `gltf` crate.

use gltf::animation::{Interpolation as GltfInterpolation, util::ReadOutputs};
use gltf::{Gltf, Node};
use poseplan::glam::{Mat4, Quat, Vec3, vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, BoneIndex, Skeleton, Ticks, Transform};
use poseplan_cli::glb;
use poseplan_compiler::{SourceClip, SourceCurve, SourceDocument};
use poseplan_demo_character::document;

fn parse(document: &SourceDocument) -> Gltf {
    let bytes = glb::write(document);
    assert_eq!(bytes.len() % 4, 0);
    Gltf::from_slice(&bytes).unwrap()
}

fn global(file: &Gltf, node: &Node) -> Mat4 {
    let parent = file.nodes().find(|parent| parent.children().any(|child| child.index() == node.index()));
    parent.map_or(Mat4::IDENTITY, |parent| global(file, &parent))
        * Mat4::from_cols_array_2d(&node.transform().matrix())
}

fn inverse_binds(file: &Gltf) -> Vec<Mat4> {
    let skin = file.skins().next().unwrap();
    let matrices = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().unwrap();
    matrices.map(|matrix| Mat4::from_cols_array_2d(&matrix)).collect()
}

fn channel<T: KeyValue>(interpolation: Interpolation, seconds: &[f64], values: &[T]) -> Channel<T> {
    Channel::new(
        interpolation,
        seconds.iter().map(|&time| Ticks::from_seconds(time)).collect(),
        values.to_vec(),
    )
    .unwrap()
}

/// Two roots, the first with a child, and a 2 s clip.
fn small(first_bone: BoneChannels, curves: Vec<SourceCurve>) -> SourceDocument {
    let bone = |name: &str, parent, scale| Bone {
        name: name.into(),
        parent,
        rest: Transform { scale, ..Transform::rigid(vec3(10.0, 20.0, 30.0), Quat::from_rotation_x(0.5)) },
    };
    let bones = vec![
        bone("a", None, Vec3::ONE),
        bone("b", Some(BoneIndex(0)), vec3(1.0, 2.0, -3.0)),
        bone("c", None, Vec3::ZERO),
    ];
    let keys = vec![first_bone, BoneChannels::default(), BoneChannels::default()];
    let clip = SourceClip::new("Take", Ticks::from_seconds(2.0), keys, curves);
    SourceDocument::new(Skeleton::new(bones).unwrap(), true, vec![clip], document().origin)
}

/// The interpolation, times and values that a curve with these keys is written with.
fn written(
    interpolation: Interpolation,
    seconds: &[f64],
    values: &[f32],
) -> (GltfInterpolation, Vec<f32>, Vec<f32>) {
    let curve = SourceCurve { name: "smile".into(), keys: channel(interpolation, seconds, values) };
    let file = parse(&small(BoneChannels::default(), vec![curve]));
    let channel = file.animations().next().unwrap().channels().next().unwrap();
    let reader = channel.reader(|_| file.blob.as_deref());
    let Some(ReadOutputs::MorphTargetWeights(weights)) = reader.read_outputs() else { panic!("not weights") };
    (channel.sampler().interpolation(), reader.read_inputs().unwrap().collect(), weights.into_f32().collect())
}

#[test]
fn the_character_stands_in_metres_facing_z_with_its_left_on_x() {
    let file = parse(&document());
    let at = |name| global(&file, &file.nodes().find(|node| node.name() == Some(name)).unwrap()).w_axis;
    assert!((1.6..1.66).contains(&at("head").y));
    assert!(at("ball_l").z > at("foot_l").z + 0.1 && at("hand_l").x > 0.4);
    assert!(file.animations().map(|clip| clip.name().unwrap()).eq(["Idle", "Walk", "Run", "Attack", "Hit"]));
}

#[test]
fn inverse_bind_matrices_undo_the_rest_pose() {
    let file = parse(&document());
    let joints: Vec<Node> = file.skins().next().unwrap().joints().collect();
    assert_eq!(joints.len(), document().skeleton.bones().len());
    for (joint, inverse) in joints.iter().zip(inverse_binds(&file)) {
        assert!((global(&file, joint) * inverse).abs_diff_eq(Mat4::IDENTITY, 1e-5), "{:?}", joint.name());
    }
}

#[test]
fn several_roots_share_a_parent_and_zero_scale_stays_finite() {
    let mut bones_only = small(BoneChannels::default(), Vec::new());
    bones_only.clips.clear();
    let file = parse(&bones_only);
    let tops: Vec<Node> = file.default_scene().unwrap().nodes().collect();
    assert_eq!(tops.len(), 1);
    assert!(tops[0].children().map(|node| node.name().unwrap()).eq(["a", "c"]));
    assert!(inverse_binds(&file).iter().all(Mat4::is_finite));
    assert_eq!(file.nodes().nth(1).unwrap().transform().decomposed().2, [1.0, -3.0, 2.0]);
}

#[test]
fn a_clip_keeps_its_length_whatever_its_keys() {
    assert_eq!(
        written(Interpolation::Step, &[0.0, 1.0], &[3.0, 4.0]),
        (GltfInterpolation::Step, vec![0.0, 1.0, 2.0], vec![3.0, 4.0, 4.0])
    );
    let (interpolation, _, values) =
        written(Interpolation::Cubic, &[0.0, 1.0], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(interpolation, GltfInterpolation::CubicSpline);
    assert_eq!(values, [1.0, 2.0, 3.0, 4.0, 5.0, 0.0, 0.0, 5.0, 0.0]);

    let file = parse(&small(BoneChannels::default(), Vec::new()));
    let still = file.animations().next().unwrap().channels().next().unwrap();
    assert!(still.reader(|_| file.blob.as_deref()).read_inputs().unwrap().eq([0.0, 2.0]));
}

#[test]
fn keys_outside_the_clip_are_cut() {
    assert_eq!(
        written(Interpolation::Linear, &[-1.0, 3.0], &[0.0, 8.0]),
        (GltfInterpolation::Linear, vec![0.0, 2.0], vec![2.0, 6.0])
    );
    // t², whose slope is 2t.
    let (_, _, values) = written(Interpolation::Cubic, &[-1.0, 3.0], &[-2.0, 1.0, -2.0, 6.0, 9.0, 6.0]);
    assert!(
        values.iter().zip([0.0, 0.0, 0.0, 4.0, 4.0, 4.0]).all(|(found, right)| (found - right).abs() < 0.01),
        "{values:?}"
    );
}

#[test]
fn keys_at_one_time_become_a_jump() {
    let (_, times, values) =
        written(Interpolation::Linear, &[0.0, 0.0, 1.0, 1.0, 2.0], &[1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(times, [0.0, 1f32.next_down(), 1.0, 2.0]);
    assert_eq!(values, [2.0, 3.0, 4.0, 5.0]);
}
