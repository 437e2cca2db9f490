//! Poses that the host gives.

use crate::puppet::{Puppet, assert_near, layer};
use poseplan::glam::{Quat, Vec3};
use poseplan::host::{Mesh, MeshBone, pose_bone};
use poseplan::{ControlError, PoseSnapshotId, Transform};

fn fallen(puppet: &Puppet, y: f32) -> Vec<Transform> {
    let moved = |rest: Transform| Transform { translation: rest.translation.with_y(y), ..rest };
    puppet.plan.skeleton().rest_pose().into_iter().map(moved).collect()
}

fn give(puppet: &mut Puppet, name: &str, y: f32) {
    let (id, pose) = (puppet.plan.pose_snapshot(name).unwrap(), fallen(puppet, y));
    puppet.character.set_pose_snapshot(id, &pose).unwrap();
}

#[test]
fn getting_up_fades_from_the_ragdoll_and_leaves_the_state_alone() {
    let source = "select = { by = 'on > 0', cases = { true = { snapshot = 'ragdoll' }, false = 'ten' }, transition = 1 }";
    let [mut puppet, mut server] = [(); 2].map(|()| Puppet::new(&[layer("a", source, "")]));
    assert_near(puppet.step(0.1).y("hand"), 0.0);
    give(&mut puppet, "ragdoll", -30.0);
    assert_near(puppet.y("hand"), -30.0);
    server.step(0.1);
    for (length, y) in [(0.25, -20.0), (0.0, -20.0), (0.5, 0.0), (0.5, 10.0)] {
        assert_near(puppet.set("on", 0.0).step(length).y("hand"), y);
        assert_eq!(
            puppet.character.state_bytes(),
            server.set("on", 0.0).step(length).character.state_bytes()
        );
    }
}

#[test]
fn each_name_has_its_own_pose_until_it_is_cleared() {
    let source = "blend = { from = { snapshot = 'a' }, to = { snapshot = 'b' }, weight = 0.25 }";
    let mut puppet = Puppet::new(&[layer("a", source, "weight = 'on'")]);
    give(&mut puppet, "a", 4.0);
    give(&mut puppet, "b", 40.0);
    assert_near(puppet.step(0.1).y("hand"), 13.0);
    assert_near(puppet.set("on", 0.0).step(0.1).y("hand"), 13.0);
    puppet.character.clear_pose_snapshot(puppet.plan.pose_snapshot("b").unwrap()).unwrap();
    assert_near(puppet.y("hand"), 3.0);
}

#[test]
fn a_mesh_gives_it_in_its_own_order() {
    let mut puppet = Puppet::new(&[layer("a", "snapshot = 'ragdoll'", "")]);
    let bones =
        [("root", None), ("cape", Some(0)), ("pelvis", Some(0)), ("spine", Some(2)), ("leg", Some(2))];
    let mesh = Mesh::new(
        &puppet.plan,
        &bones.map(|(name, parent)| MeshBone::new(name, parent, Transform::IDENTITY)),
    )
    .unwrap();
    let pose = [1.0, 2.0, 3.0, 4.0, 5.0].map(|y| pose_bone(&Transform::rigid(Vec3::Y * y, Quat::IDENTITY)));
    puppet.character.set_mesh_pose_snapshot(PoseSnapshotId(0), &mesh, &pose).unwrap();
    assert_eq!(
        ["root", "pelvis", "spine", "leg", "hand"].map(|bone| puppet.y(bone)),
        [1.0, 3.0, 4.0, 5.0, 0.0]
    );
}

#[test]
fn a_bad_pose_is_refused_and_the_last_one_kept() {
    let mut puppet = Puppet::new(&[layer("a", "snapshot = 'ragdoll'", "")]);
    give(&mut puppet, "ragdoll", 7.0);
    let (id, mut pose) = (PoseSnapshotId(0), fallen(&puppet, 1.0));
    assert_eq!(puppet.character.set_pose_snapshot(PoseSnapshotId(1), &pose).unwrap_err().code(), "UnknownId");
    assert_eq!(puppet.character.set_pose_snapshot(id, &pose[1..]).unwrap_err().code(), "InvalidValue");
    pose[5].rotation = Quat::IDENTITY * 0.0;
    assert_eq!(puppet.character.set_pose_snapshot(id, &pose), Err(ControlError::InvalidBone(5)));
    pose[3].translation.x = f32::NAN;
    assert_eq!(puppet.character.set_pose_snapshot(id, &pose), Err(ControlError::InvalidBone(3)));
    assert_near(puppet.y("root"), 7.0);
}
