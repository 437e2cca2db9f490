//! A first plan for an animator's clips: the stock layers, with one clip playing beneath them.

use crate::edit::{clip_name, file_value, unused_name};
use crate::ffi::{self, Additive, SkeletonBone, StarterClip, Status};
use crate::problems::{deliver, lossy, reporting};
use poseplan::host::upper_body;
use poseplan::{BoneIndex, Skeleton};
use poseplan_compiler::Problem;
use poseplan_import::AssetName;
use std::collections::BTreeSet;
use toml_edit::{Key, Value};

const STOCK: &str = include_str!("../../../Content/Plans/stock.plan.toml");
const FIRST_LAYER: &str = "# The node's input pose";
const SECOND_LAYER: &str = "# Clips that the game plays";

pub(crate) fn starter_plan(
    skeleton: &[u8],
    bones: &[SkeletonBone<'_>],
    clips: &[StarterClip<'_>],
    text: &mut Vec<u8>,
    problems: &mut Vec<ffi::Problem>,
) -> Status {
    let written = reporting(problems, Status::InvalidValue, |_| {
        let asset = lossy(skeleton);
        let bones = crate::bake::skeleton(bones).map_err(|problem| problem.in_file(&*asset, None))?;
        Ok(write(AssetName::new(&asset)?, &bones, clips)?)
    });
    deliver(written, text)
}

fn write(asset: AssetName<'_>, skeleton: &Skeleton, clips: &[StarterClip<'_>]) -> Result<String, Problem> {
    let (mut entries, mut names, mut base) = (String::new(), BTreeSet::new(), None);
    for clip in clips {
        let spelling = lossy(clip.asset);
        let asset = AssetName::new(&spelling)?;
        let name = unused_name(&clip_name(asset), &mut names);
        let is_base = base.is_none() && clip.additive == Additive::No;
        let looping = if is_base { ", loop = true" } else { "" };
        entries += &format!("{} = {{ file = {}{looping} }}\n", Key::new(&name), file_value(asset));
        base = base.or(is_base.then_some(name));
    }
    let (params, base_layer) = base.map(base_layer).map_or(("", String::new()), |layer| (BASE_PARAMS, layer));
    let upper = Key::new(skeleton.label(upper_body(skeleton).unwrap_or(BoneIndex::ROOT)));
    let (_, layers) = STOCK.split_once(FIRST_LAYER).expect("the stock plan's layers follow its masks");
    let layers = layers.replacen(SECOND_LAYER, &format!("{base_layer}{SECOND_LAYER}"), 1);
    Ok(format!(
        "format = 1
skeleton = {}

[params]
{params}
[clips]
{entries}
# A weight holds for the bone and all below it.
[masks]
upper_body = {{ {upper} = 1.0 }}

# A higher priority takes its share of a bone first. A layer that plays nothing hides nothing.

{FIRST_LAYER}{layers}",
        file_value(asset)
    ))
}

const BASE_PARAMS: &str = "base_weight = 1.0 # below 1, the input pose shows through\nbase_rate = 1.0\n";

fn base_layer(clip: String) -> String {
    format!(
        r#"# What plays when nothing else does.
[[layers]]
name = "base"
priority = 5
weight = "base_weight"
source = {{ clip = {}, rate = "base_rate" }}

"#,
        Value::from(clip)
    )
}
