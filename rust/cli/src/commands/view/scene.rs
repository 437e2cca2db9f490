//! What is the same in every frame.

use super::feet;
use crate::commands::params;
use poseplan::Plan;
use poseplan_compiler::scenario::{Axis, Mover, Piece};
use serde_json::{Value, json};

pub fn json(title: &str, plan: &Plan, mover: Option<&Mover>, mesh: Option<Value>) -> Value {
    let skeleton = plan.skeleton();
    let bone = |bone| json!({ "name": skeleton.label(bone), "parent": skeleton.bone(bone).parent });
    let foot = |foot: feet::Foot| json!({ "bone": foot.bone, "source": if foot.curve.is_some() { "curve" } else { "height" } });
    json!({
        "title": title,
        "bones": skeleton.indices().map(bone).collect::<Value>(),
        "layers": plan.layer_names().collect::<Value>(),
        "curves": plan.curves(),
        "params": params::json(plan),
        "feet": feet::find(plan).into_iter().map(foot).collect::<Value>(),
        "ground": mover.iter().flat_map(|mover| &mover.ground().0).map(top).collect::<Value>(),
        "mesh": mesh,
    })
}

fn top(&Piece { from, to, heights, along }: &Piece) -> Value {
    let corner = |(x, y): (usize, usize)| {
        [[from.x, to.x][x], [from.y, to.y][y], heights[if along == Axis::X { x } else { y }]]
    };
    json!([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner))
}
