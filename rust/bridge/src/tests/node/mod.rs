//! The node's calls, made in an engine's order.

mod faults;
mod frames;
mod graph;
mod montages;
mod recording;
mod reports;

use super::text;
use crate::convert::default_play;
use crate::ffi::{Part, Status, WideTransform};
use crate::node::driver::{Driver, new_driver};
use crate::node::ffi::*;
use crate::node::library::{Library, new_library};
use crate::node::worker::{Node, new_node};
use crate::plan::Plan;
use poseplan::glam::{Quat, Vec3};
use poseplan::{Skeleton, Transform};
use poseplan_compiler::{AssetRef, SourceDocument, compile};
use std::sync::{Arc, LazyLock};

static DOCUMENT: LazyLock<Arc<SourceDocument>> =
    LazyLock::new(|| Arc::new(poseplan_demo_character::document()));

const PLAN: &str = r#"
skeleton = "f"
[params]
grip = [14.0, 38.0, 118.0]
hold = 0.0
[clips]
run = { file = "f", name = "Run", loop = true, events = [{ name = "step", time = 0.25 }], curves = { effort = [[0.0, 2.0]] } }
[[layers]]
name = "legs"
source = { clip = "run" }
[[layers]]
name = "actions"
priority = 1
source = { tracks = 1 }
[[layers]]
name = "montage"
priority = 2
source = { slot = "DefaultSlot" }
[[constraints]]
name = "left_hand"
weight = "hold"
two_bone_ik = { tip = "hand_l", target = "grip" }
[[constraints]]
name = "game"
scripted = 2
"#;

static ARTIFACT: LazyLock<Vec<u8>> = LazyLock::new(|| cook(PLAN));

fn cook(plan: &str) -> Vec<u8> {
    compile("node.plan.toml", plan, &|_: &AssetRef| Ok(DOCUMENT.clone())).unwrap().artifact
}

fn mesh_bones(skeleton: &Skeleton) -> Vec<MeshBone<'_>> {
    let bones = skeleton.bones().iter().map(|bone| MeshBone {
        name: bone.name.as_bytes(),
        parent: bone.parent.map_or(-1, |parent| parent.0.into()),
        target: -1,
        retargeting: Retargeting::Animation,
        rest: bone.rest.into(),
    });
    bones.collect()
}

fn bone(name: &str) -> i32 {
    DOCUMENT.skeleton.find(name).unwrap().0.into()
}

fn rest_pose() -> Vec<PoseBone> {
    DOCUMENT.skeleton.rest_pose().iter().map(|bone| bytemuck::cast(poseplan::host::pose_bone(bone))).collect()
}

/// Everything that an engine keeps for one mesh.
struct Engine {
    library: Box<Library>,
    plan: Box<Plan>,
    driver: Box<Driver>,
    node: Box<Node>,
    owner: Owner,
    slot_weights: [f32; 2],
    requests: [PoseRequest; 8],
    notifies: [NotifyHit; 2],
    updated: Updated,
    bones: Vec<PoseBone>,
    curves: Vec<CurveValue>,
}

impl Engine {
    fn new() -> Self {
        let library = new_library();
        let component =
            WideTransform { translation: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] };
        let mut engine = Self {
            plan: library.load(&ARTIFACT),
            library,
            driver: new_driver(),
            node: new_node(),
            owner: Owner { component, ..Owner::default() },
            slot_weights: [0.0; 2],
            requests: Default::default(),
            notifies: Default::default(),
            updated: Updated::default(),
            bones: vec![PoseBone::default(); rest_pose().len()],
            curves: Vec::new(),
        };
        assert_eq!(engine.node.set_bones(&mesh_bones(&DOCUMENT.skeleton)), Status::Ok);
        assert_eq!(engine.driver.set_plan(&engine.plan), Status::Ok);
        engine.snapshot();
        engine
    }

    fn find(&self, part: Part, name: &str) -> i32 {
        let mut index = 0;
        assert_eq!(self.plan.find(part, name.as_bytes(), &mut index), Status::Ok, "{name}");
        index
    }

    fn snapshot(&mut self) {
        if self.node.take_snapshot(&mut self.driver, &self.owner) {
            self.curves = vec![CurveValue::default(); self.node.room().curves as usize];
        }
    }

    fn update_with(&mut self, seconds: f32, montages: &[MontageClip]) -> Status {
        self.snapshot();
        let Self { node, slot_weights, requests, notifies, updated, .. } = self;
        node.update(seconds, montages, slot_weights, requests, notifies, updated)
    }

    fn update(&mut self, seconds: f32) -> Status {
        self.update_with(seconds, &[])
    }

    fn evaluate(&mut self, input: &[PoseBone], requested: &[PoseBone]) -> Status {
        self.node.evaluate(input, requested, &[], &mut self.bones, &mut self.curves)
    }

    fn component(&mut self, name: &str) -> Transform {
        assert_eq!(self.evaluate(&[], &[]), Status::Ok);
        let local = |bone: &PoseBone| Transform {
            translation: Vec3::from_slice(&bone.translation),
            rotation: Quat::from_array(bone.rotation),
            scale: Vec3::from_slice(&bone.scale),
        };
        DOCUMENT.skeleton.to_component(self.bones.iter().map(local).collect())[bone(name) as usize]
    }

    /// One second long at its own rate of 2.
    fn play_hosted(&mut self, handle: i32, notifies: &[HostNotify<'_>]) -> u64 {
        let clip = HostClip { name: b"wave", handle, duration: 2.0, rate_scale: 2.0, ..HostClip::default() };
        let (layer, mut track) = (self.find(Part::Layer, "actions"), 0);
        assert_eq!(
            self.driver.play_hosted(layer, &default_play(-1), &clip, notifies, &mut track),
            Status::Ok
        );
        track
    }

    /// Each as its kind, its name, and its code or handle.
    fn reports(&mut self) -> Vec<String> {
        let (has_reports, mut report, mut all) =
            (self.node.collect(&mut self.driver), Report::default(), Vec::new());
        while self.driver.next_report(&mut report) {
            let detail = match report.kind {
                ReportKind::Released => report.handle.to_string(),
                ReportKind::BindFailed => format!("{} {}", text(&report.name), text(report.code)),
                _ => text(&report.name).to_owned(),
            };
            all.push(format!("{:?} {detail}", report.kind));
        }
        assert_eq!(has_reports, !all.is_empty());
        all
    }
}
