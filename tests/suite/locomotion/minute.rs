//! The demo's scripted minute, recorded as the inputs that a game would give.

use poseplan::host::{GroundHit, Owner};
use poseplan::montage::PlayMontage;
use poseplan::{Controls, MontageId, ParamId, ParamValue, Plan, Step, Workspace};
use poseplan_compiler::scenario::{Mover, Player, Scenario};
use poseplan_compiler::{AssetRef, SourceDocument, compile};
use std::sync::Arc;

pub const MINUTE: &str = include_str!("../../../rust/cli/demo/locomotion.scenario.toml");

/// The stock plan with every clip of the demo character's set, or of one like it.
pub fn demo_plan(document: SourceDocument) -> Arc<Plan> {
    let (text, document) = (include_str!("../../../rust/cli/demo/locomotion.plan.toml"), Arc::new(document));
    let compiled = compile("locomotion.plan.toml", text, &|_: &AssetRef| Ok(document.clone()));
    compiled.unwrap_or_else(|refusal| panic!("{refusal}")).plan
}

/// All that one frame was given.
pub struct Input {
    pub step: Step,
    pub owner: Owner,
    hits: [Option<GroundHit>; 2],
    params: [(ParamId, ParamValue); 4],
    montage: Option<MontageId>,
}

impl Input {
    pub fn give(&self, controls: &mut Controls) {
        controls.set_owner(&self.owner);
        self.hits.iter().enumerate().for_each(|(probe, hit)| controls.set_ground(probe, *hit).unwrap());
        self.params.iter().for_each(|&(param, value)| controls.set(param, value).unwrap());
        if let Some(montage) = self.montage {
            controls.play_montage(PlayMontage::new(montage)).unwrap();
        }
    }
}

/// Plays a scenario's text on `plan`, whichever it names. `each` sees every frame.
pub fn record(plan: &Arc<Plan>, text: &str, mut each: impl FnMut(&Player<'_>, &Mover)) -> Vec<Input> {
    let scenario =
        Scenario::read("test.toml", text, |_| Ok(plan.clone())).unwrap_or_else(|it| panic!("{it}"));
    let (mut player, mut workspace, mut inputs) = (Player::new(&scenario), Workspace::new(), Vec::new());
    let (mut pose, mut playbacks) = (plan.skeleton().to_component(plan.skeleton().rest_pose()), Vec::new());
    let params = ["weapon", "aim_pitch", "warping", "foot_lock"].map(|name| plan.param(name).unwrap());
    while let Some(frame) = player.advance().unwrap() {
        let (mover, character) = (player.mover().unwrap(), player.character());
        let (owner, started) = (mover.owner(), character.montages().find(|it| !playbacks.contains(&it.id)));
        let under = |probe: usize| {
            let foot = pose[plan.ground_probes()[probe].get()].translation.as_dvec3();
            mover.trace(mover.position() + owner.placement.rotation * foot)
        };
        inputs.push(Input {
            step: Step::from_ticks(scenario.time(frame) - scenario.time(frame.saturating_sub(1))).unwrap(),
            owner,
            hits: [0, 1].map(under),
            params: params.map(|param| (param, player.controls().get(param).unwrap())),
            montage: started.map(|it| it.montage),
        });
        playbacks.extend(started.map(|it| it.id));
        pose.copy_from_slice(character.evaluate(&mut workspace).component_transforms());
        each(&player, mover);
    }
    inputs
}
