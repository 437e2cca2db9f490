//! What stands for each file and asset that the manual names.

use poseplan::Ticks;
use poseplan::host::AdditiveSpace;
use poseplan_compiler::{
    AssetRef, ClipChoice, CookOptions, Problem, Resolver, SourceDocument, cook_document_clip,
};
use poseplan_import::{Format, ImportOptions, import_bytes};
use std::sync::{Arc, LazyLock};

static CHARACTER: LazyLock<Arc<SourceDocument>> =
    LazyLock::new(|| poseplan_demo_character::document().into());
static LOCOMOTION: LazyLock<Arc<SourceDocument>> =
    LazyLock::new(|| poseplan_demo_character::locomotion().into());

const MOCAP: &str = "HIERARCHY\nROOT Hips { OFFSET 0 90 0 CHANNELS 1 Zposition
JOINT LeftFoot { OFFSET 9 -80 0 CHANNELS 0 } }\nMOTION\nFrames: 1\nFrame Time: 1\n0";
const SUB_PLAN: &str = "layers = [{ name = 'all', source = { reference = true } }]";

/// All that any asset could be asked for, so that the text around it decides.
const FRAGMENT: &str = "format = 1
profiles.FastFeet.foot_l = 0.5
mirror.axis = 'x'
blend_space = { x.range = [0, 1], y.range = [0, 1], samples = [{ at = [0, 0], source.clip = 'ASSET_Sample' }] }
[montage]
slots.DefaultSlot = [{ clip = 'ASSET_Segment' }]
sections = [{ name = 'First' }, { name = 'Second', time = 0.5 }]
branches = [{ name = 'Chain', time = 0.2 }]";

pub struct StandIns;

impl Resolver for StandIns {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        Ok(match asset.to_string().as_str() {
            "character.glb" => CHARACTER.clone(),
            "locomotion.glb" => LOCOMOTION.clone(),
            "mocap.bvh" => {
                import_bytes(Format::Bvh, "mocap.bvh", MOCAP.as_bytes(), &ImportOptions::default())?.into()
            }
            // Any other has one clip: a walk that travels, and then holds still for long enough to be cut.
            name => {
                let mut clip = LOCOMOTION.clip(&ClipChoice::Name("walk_forward".into()))?.clone();
                clip.duration = Ticks::from_seconds(8.0);
                clip.additive = name.contains("/AO_").then_some(AdditiveSpace::Mesh);
                let mut document = SourceDocument::clone(&CHARACTER);
                document.clips = vec![clip];
                document.into()
            }
        })
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        let cooked = cook_document_clip(
            "run.fbx",
            &*self.resolve(asset)?,
            &ClipChoice::Only,
            &CookOptions::new(Default::default()),
        );
        Ok(cooked.unwrap().artifact)
    }

    fn read_text(&self, _: &AssetRef) -> Result<String, Problem> {
        Ok(SUB_PLAN.into())
    }

    fn read_fragment(&self, asset: &str) -> Result<String, Problem> {
        Ok(format!("{}\n[plan]\ntext = \"{SUB_PLAN}\"", FRAGMENT.replace("ASSET", asset)))
    }
}

/// The same, but every sub-plan is this text.
pub struct Including(pub String);

impl Resolver for Including {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        StandIns.resolve(asset)
    }

    fn read_text(&self, _: &AssetRef) -> Result<String, Problem> {
        Ok(self.0.clone())
    }
}
