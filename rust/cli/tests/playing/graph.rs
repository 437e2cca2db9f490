//! What `check` and `explain` say of typed parameters and graphs.

use crate::support::Folder;
use serde_json::json;

const PLAN: &str = "skeleton = 'character.glb'
[params]
speed = { default = 1.5, range = [0, 6], unit = 'm/s', description = 'Over the ground' }
armed = true
stance = { choices = ['stand', 'crouch'], default = 'crouch' }
[variables]
steps = 2
[clips]
run = { file = 'character.glb', name = 'Run' }
[[layers]]
name = 'legs'
source = { blend = { from = 'run', to = { reference = true }, weight = 0.25 } }
";

#[test]
fn check_lists_parameters_and_explain_lists_nodes_and_variables() {
    let folder = Folder::with_demo();
    folder.write("a.plan.toml", PLAN);
    folder.write("a.toml", "plan = 'a.plan.toml'\nframes = 2");
    let listed = folder.run(&["check", "a.plan.toml"]).succeeded().stdout;
    for line in [
        "speed   float = 1.5, from 0 to 6, in m/s: Over the ground\n",
        "armed   bool = true\n",
        "stance  enum = \"crouch\", one of stand | crouch\n",
    ] {
        assert!(listed.contains(line), "{listed}");
    }
    let params = &folder.json(&["check", "a.plan.toml"])["params"];
    assert_eq!((&params[0]["range"], &params[0]["unit"]), (&json!([0.0, 6.0]), &json!("m/s")));
    assert_eq!((&params[2]["type"], &params[2]["choices"]), (&json!("enum"), &json!(["stand", "crouch"])));

    let explained = folder.json(&["explain", "a.toml", "--frame", "1"]);
    assert_eq!(explained["variables"], json!({ "steps": 2.0 }));
    let nodes = explained["layers"][0]["nodes"].as_array().unwrap();
    assert!(nodes.len() == 3 && nodes[0].as_str().unwrap().contains("blend"), "{nodes:?}");
}
