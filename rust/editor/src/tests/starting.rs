//! The stock plan's text, and the plans that are started from it.

use super::*;
use crate::ffi::{Additive, StarterClip};
use crate::starter::starter_plan;
use poseplan::def::{Definition, PlanDef};

fn plan_def(text: &str, documents: &[(&str, &[u8])]) -> PlanDef {
    let (artifact, problems) = compile(&mut build_of(text, documents), Target::Client);
    let loaded = Definition::from_artifact(&artifact, poseplan::ArtifactKind::Plan, None);
    loaded.unwrap_or_else(|_| panic!("{text}\n{}", texts(&problems))).1.plan
}

fn stock() -> PlanDef {
    poseplan::host::stock_plan(&crate::bake::skeleton(&bones()).unwrap()).plan
}

fn starter(clips: &[(&str, Additive)]) -> String {
    let clips: Vec<_> =
        clips.iter().map(|&(asset, additive)| StarterClip { asset: asset.as_bytes(), additive }).collect();
    let mut text = Vec::new();
    assert_eq!(starter_plan(b"/Game/Rig.Rig", &bones(), &clips, &mut text, &mut Vec::new()), Status::Ok);
    String::from_utf8(text).unwrap()
}

#[test]
fn the_shipped_text_is_the_runtimes_stock_plan() {
    let text = include_str!("../../../../Content/Plans/stock.plan.toml");
    assert_eq!(
        plan_def(&text.replace("/Game/Characters/Mannequins/Meshes/SK_Mannequin", SKELETON), &[]),
        stock()
    );
    assert_eq!(plan_def(&starter(&[]), &[]), stock());
}

#[test]
fn a_starter_loops_its_first_plain_clip_under_the_stock_layers() {
    let (plain, additive) = (
        baked(&settings(), swing),
        baked(&SequenceSettings { additive: Additive::Local, ..settings() }, swing),
    );
    let documents = [("/Game/Lean", &additive[..]), ("/Game/Bé-1", &plain), ("/Game/Old/Bé-1", &plain)];
    let text = starter(&[
        ("/Game/Lean.Lean", Additive::Local),
        ("/Game/Bé-1.Bé-1", Additive::No),
        ("/Game/Old/Bé-1", Additive::No),
    ]);
    let plan = plan_of(&text, &documents);
    assert_eq!(plan.clips().iter().map(|clip| clip.name()).collect::<Vec<_>>(), ["Lean", "Bé-1", "Bé-1_2"]);
    assert_near(&play(&plan, 1.3).0, &swing(0.3));
    assert_near(
        &play(&plan_of(&text.replace("base_rate = 1.0", "base_rate = 2.0"), &documents), 0.3).0,
        &swing(0.6),
    );
    assert_near(
        &play(&plan_of(&text.replace("base_weight = 1.0", "base_weight = 0.0"), &documents), 0.3).0,
        &rest_pose(),
    );
    let mut layers = plan_def(&text, &documents).layers;
    layers.retain(|layer| layer.name != "base");
    assert_eq!(layers, stock().layers);
}
