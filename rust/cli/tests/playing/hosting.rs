//! Slots, the input pose, bone scripts and bound parameters, each beside an older way to the same pose.

use crate::support::{Folder, position};
use poseplan::glam::Vec3;
use serde_json::{Value, json};

const HEAD: &str = "skeleton = 'character.glb'
[params]
pace = 0.0
moving = [0, 0, 0]
[clips]
run = { file = 'character.glb', name = 'Run', loop = true }
attack = { file = 'character.glb', name = 'Attack' }
flinch = { file = 'character.glb', name = 'Hit', additive = 'local' }
[masks]
upper = { spine_02 = 1.0 }
[[layers]]
name = 'legs'
source = { clip = 'run' }
";

/// The arguments that run `plan`, which follows [`HEAD`], with these `at` entries.
fn scene(folder: &Folder, plan: &str, cues: &[&str]) -> [&'static str; 2] {
    folder.write("test.plan.toml", format!("{HEAD}{plan}"));
    let cues: String = cues.iter().map(|cue| format!("[[at]]\n{}\n", cue.replace("; ", "\n"))).collect();
    folder.write("test.toml", format!("plan = 'test.plan.toml'\nfps = 20\nframes = 30\n{cues}"));
    ["run", "test.toml"]
}

fn frames(folder: &Folder, plan: &str, cues: &[&str]) -> Vec<Value> {
    folder.json_lines(&scene(folder, plan, cues))
}

fn furthest(a: &[Value], b: &[Value]) -> f32 {
    let bones = a[0]["bones"].as_object().unwrap().keys();
    let distances =
        bones.flat_map(|bone| a.iter().zip(b).map(|(a, b)| position(a, bone).distance(position(b, bone))));
    distances.fold(0.0, f32::max)
}

/// They agree, and not because neither does anything.
#[track_caller]
fn assert_alike(folder: &Folder, new: Vec<Value>, old: Vec<Value>) {
    assert!(furthest(&new, &old) < 0.005, "{}", furthest(&new, &old));
    assert!(furthest(&new, &frames(folder, "", &[])) > 1.0);
}

fn upper(source: &str) -> String {
    format!(
        "[[layers]]\nname = 'top'\npriority = 1\nmask = 'upper'\non_mismatch = 'demote'\nsource = {source}\n"
    )
}

#[test]
fn a_slot_plays_as_tracks_do() {
    let folder = Folder::with_demo();
    for clips in [
        &["clip = 'attack', weight = 0.6, start = 0.1, rate = 1.5"][..],
        &["clip = 'attack', rate = -1"],
        &["clip = 'run', start = 0.3, rate = -2, weight = 0.3", "clip = 'attack', weight = 0.5"],
        &["clip = 'flinch', weight = 0.8"],
    ] {
        let list = |place: &str| {
            clips.iter().map(|clip| format!("{{ {place}, {clip} }}")).collect::<Vec<_>>().join(", ")
        };
        let (slot, play) = (
            format!("frame = 3; slot = [{}]", list("name = 'Arms'")),
            format!("frame = 3; play = [{}]", list("layer = 'top'")),
        );
        let in_slot =
            frames(&folder, &upper("{ slot = 'Arms' }"), &[&slot, "frame = 25; slot = { name = 'Arms' }"]);
        let on_tracks =
            frames(&folder, &upper("{ tracks = 4 }"), &[&play, "frame = 25; stop = { layer = 'top' }"]);
        assert_alike(&folder, in_slot, on_tracks);
    }
}

#[test]
fn without_a_host_the_input_is_the_rest_pose() {
    let folder = Folder::with_demo();
    let pose =
        frames(&folder, "[[layers]]\nname = 'in'\npriority = 1\nsource = { input = true }", &[]).remove(7);
    for bone in folder.json(&["inspect", "character.glb"])["bones"].as_array().unwrap() {
        let rest = serde_json::from_value(bone["position"].clone()).unwrap();
        assert!(position(&pose, bone["name"].as_str().unwrap()).distance(rest) < 1e-3, "{bone}");
    }
}

#[test]
fn scripts_act_as_constraints_do_at_their_place_in_the_order() {
    let folder = Folder::with_demo();
    let write = "bone = 'spine_03', space = 'component', mode = 'add', scale = 1.1, rotation = { axis = [0, 0, 2], degrees = 40 }";
    let reach = "tip = 'hand_l', target = [14, 38, 118], pole = [70, -30, 90]";
    let last = "[[constraints]]\nname = 'last'\nwrite_bone = { bone = 'pelvis', mode = 'add', translation = [0, 0, 9] }\n";
    let scripted = frames(
        &folder,
        &format!("[[constraints]]\nname = 'game'\nscripted = 2\n{last}"),
        &[
            &format!("frame = 2; write = {{ {write}, weight = 0.5 }}; reach = {{ {reach} }}"),
            "frame = 9; clear = [{ bone = 'hand_l' }, { bone = 'spine_03' }]",
        ],
    );
    let fixed = format!(
        "[[constraints]]\nname = 'a'\nweight = 'pace / 2'\nwrite_bone = {{ {write} }}\n\
         [[constraints]]\nname = 'b'\nweight = 'pace'\ntwo_bone_ik = {{ {reach} }}\n{last}"
    );
    assert_alike(
        &folder,
        scripted,
        frames(&folder, &fixed, &["frame = 2; set.pace = 1", "frame = 9; set.pace = 0"]),
    );
}

#[test]
fn bound_parameters_follow_the_owner() {
    let folder = Folder::with_demo();
    let uses = "[[constraints]]\nname = 'a'\nweight = 'pace / 10'\nwrite_bone = { bone = 'head', mode = 'add', translation = 'moving' }\n";
    let plan =
        format!("{uses}{}[bind]\npace = 'ground_speed'\nmoving = 'velocity'", upper("{ slot = 'Arms' }"));
    let owner = [
        "frame = 1; owner.velocity = [3, 4, 12]",
        "frame = 5; owner.rotation = { axis = [0, 0, 1], degrees = 90 }",
    ];
    let bound = frames(&folder, &plan, &owner);
    let summary = folder.json(&["check", "test.plan.toml"]);
    assert_eq!(
        (&summary["slots"], &summary["bound"]),
        (&json!(["Arms"]), &json!({ "pace": "ground_speed", "moving": "velocity" }))
    );
    let said = folder.run(&["check", "test.plan.toml"]).succeeded().stdout;
    assert!(
        said.contains(
            "montage slots: Arms\nbound to the owner: pace follows ground_speed, moving follows velocity"
        ),
        "{said}"
    );
    let by_hand =
        ["frame = 1; set = { pace = 5, moving = [3, 4, 12] }", "frame = 5; set.moving = [4, -3, 12]"];
    assert_alike(&folder, bound, frames(&folder, uses, &by_hand));
}

#[test]
fn mistakes_in_a_plan_are_named() {
    let folder = Folder::with_demo();
    let scripted = |name: &str, max: i32| format!("[[constraints]]\nname = '{name}'\nscripted = {max}\n");
    for (plan, code, cause) in [
        (upper("{ slot = 'A' }") + "stage = 'additive'", "AdditiveMismatch", "by themselves"),
        (upper("{ input = true }") + "stage = 'additive'", "AdditiveMismatch", "input pose"),
        (upper("{ slot = '' }"), "InvalidValue", "needs a name"),
        (upper("{ slot = 'A', max = 0 }"), "InvalidValue", "from 1 to 64"),
        (upper("{ slot = 'A', rate = 2 }"), "UnknownKey", "`rate` goes with `clip`"),
        (upper("{ tracks = 2, max = 2 }"), "UnknownKey", "`max` goes with `slot`"),
        (upper("{ input = false }"), "InvalidValue", "only be `true`"),
        (scripted("a", 1) + &scripted("b", 1), "InvalidValue", "this is another"),
        (scripted("a", 0), "InvalidValue", "from 1 to 256"),
        ("[bind]\npace = 'velocity'".into(), "TypeMismatch", "parameter `pace` is a"),
        ("[bind]\npace = 'crouched'".into(), "InvalidValue", "`crouching`"),
        ("[bind]\npase = 'speed'".into(), "UnknownParameter", "`pace`"),
        (
            "[clips.x]\nfile = 'character.glb'\nindex = 0\nsampled_by = 'engine'".into(),
            "InvalidValue",
            "only its own assets",
        ),
    ] {
        folder.run(&scene(&folder, &plan, &[])).refused(&[
            &format!("error[{code}]"),
            cause,
            "test.plan.toml:",
        ]);
    }
}

#[test]
fn mistakes_in_a_cue_are_named() {
    let folder = Folder::with_demo();
    let plan = upper("{ slot = 'Arms' }") + "[[constraints]]\nname = 'game'\nscripted = 1";
    for (cue, code, cause) in [
        ("slot = { name = 'Arm', clip = 'run' }", "UnknownSlot", "`Arms`"),
        ("slot = { name = 'Arms', weight = 0.5 }", "MissingKey", "`clip`"),
        ("write = { bone = 'head' }", "MissingKey", "`translation` or"),
        ("write = { bone = 'head', rotation = [0, 0, 0, 0] }", "InvalidValue", "length 0"),
        (
            "write = [{ bone = 'head', scale = 2 }, { bone = 'pelvis', scale = 2 }]",
            "ScriptsFull",
            "1 bone scripts",
        ),
        ("reach = { tip = 'pelvis', target = [0, 0, 0] }", "ChainTooShort", "grandparent"),
        ("clear = { bone = 'haed' }", "UnknownBone", "`head`"),
        ("owner = { falling = 1 }", "TypeMismatch", "true or false"),
    ] {
        let arguments = scene(&folder, &plan, &[&format!("frame = 0; {cue}")]);
        folder.run(&arguments).refused(&[&format!("error[{code}]"), cause, "test.toml:6"]);
    }
    folder
        .run(&scene(&folder, "", &["frame = 0; write = { bone = 'head', scale = 2 }"]))
        .refused(&["scripted"]);
}

#[test]
fn run_gives_the_movers_capsule_and_draws_its_ground() {
    let folder = Folder::with_demo();
    folder.write(
        "a.plan.toml",
        "skeleton = 'character.glb'\nclips.run = { file = 'character.glb', name = 'Run', loop = true }
[[layers]]\nname = 'legs'\nsource = 'run'",
    );
    let script =
        "plan = 'a.plan.toml'\nseconds = 1\nat = [{ time = 0, move = { stick = [0, 1], face = 90 } }]
[mover]\nacceleration = 1e6\n";
    let slope = "ground = [{ from = [-500, 0], to = [500, 800], height = [0, 200], along = 'y' }]";
    folder.write("level.toml", script);
    folder.write("slope.toml", format!("{script}{slope}"));
    let mover = &folder.json_lines(&["run", "slope.toml", "--picture", "slope.png"])[60]["mover"];
    let vector = |key: &str| serde_json::from_value::<Vec3>(mover[key].clone()).unwrap();
    assert!(vector("position").distance(Vec3::new(0.0, 400.0, 100.0)) < 1e-3, "{mover}");
    assert_eq!((vector("velocity"), mover["yaw"].as_f64()), (Vec3::Y * 400.0, Some(90.0)));
    folder.run(&["explain", "slope.toml", "--frame", "30"]).succeeded();

    // The plan places no feet, so they sink into the slope, and what is buried is red.
    folder.run(&["run", "level.toml", "--picture", "level.png"]).succeeded();
    let [level, slope] = ["level.png", "slope.png"].map(|name| {
        let picture = tiny_skia::Pixmap::decode_png(&folder.read(name)).unwrap();
        picture.pixels().iter().filter(|it| it.red() > 100 && it.green() < 45).count()
    });
    assert!(slope > 2 * level + 20, "{slope} red pixels on the slope, and {level} on the level");
}
