//! A Details panel's changes touch only what they must.

use super::texts;
use crate::edit::{edit_plan, move_assets};
use crate::ffi::{AssetMove, ClipRow, ParamRow, ParamRowKind, Status};
use crate::outline::new_outline;

const PLAN: &str = r#"# The hero.
skeleton = { asset = "/Game/Rig" }

[params]
# How fast.
x = 1   # at first
grip = [ 1.0, 2, 3 ]
broken = "yes"

[bind]
x = "speed" # from the owner

[clips]
# Legs.
run = { file = { asset = "/Game/Run" }, loop = true } # forever
wave = {file="a.glb", name="Wave"}

# A table of its own.
[clips.lean]
file.asset = "/Game/Lean.Lean"
base = { clip = "run" }

[[layers]]
name = "run"
weight = "min(x, grip.x) + xx"
source = { clip = "run", rate = "x" }

[[constraints]]
name = "x"
two_bone_ik = { tip = "x", target = ["x", 0, 0], pole = "grip" }
"#;

fn try_edit(
    text: &str,
    change: impl FnOnce(&mut Vec<ClipRow<'_>>, &mut Vec<ParamRow<'_>>),
) -> Result<String, String> {
    let outline = new_outline(text.as_bytes());
    let mut clips = (0..outline.clip_count()).map(|index| outline.clip(index)).collect();
    let mut params = (0..outline.param_count()).map(|index| outline.param(index)).collect();
    change(&mut clips, &mut params);
    let (mut edited, mut problems) = (Vec::new(), Vec::new());
    let status = edit_plan(text.as_bytes(), &clips, &params, &mut edited, &mut problems);
    if status == Status::Ok { Ok(String::from_utf8(edited).unwrap()) } else { Err(texts(&problems)) }
}

/// The result is [`PLAN`] with just these replacements.
#[track_caller]
fn assert_edit(
    change: impl FnOnce(&mut Vec<ClipRow<'_>>, &mut Vec<ParamRow<'_>>),
    replacements: &[(&str, &str)],
) {
    let wanted = replacements.iter().fold(PLAN.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    let found = try_edit(PLAN, change).unwrap();
    assert!(found == wanted, "{found}");
}

#[test]
fn rows_show_what_the_text_says() {
    let outline = new_outline(PLAN.as_bytes());
    let clips = [0, 1, 2, 3, -1]
        .map(|index| outline.clip(index))
        .map(|row| (row.name, row.asset, row.sets_loop, row.is_looping));
    let none = (&b""[..], &b""[..], false, false);
    let named = [
        (&b"run"[..], &b"/Game/Run.Run"[..], true, true),
        (b"wave", b"", false, false),
        (b"lean", b"/Game/Lean.Lean", false, false),
    ];
    assert_eq!(clips[..], [&named[..], &[none, none]].concat());
    let params = [0, 1].map(|index| outline.param(index)).map(|row| (row.kind, row.value));
    assert_eq!(
        params,
        [(ParamRowKind::Float, [1.0, 0.0, 0.0, 0.0]), (ParamRowKind::Vector, [1.0, 2.0, 3.0, 0.0])]
    );
    assert_eq!((outline.clip_count(), outline.param_count()), (3, 2));
    assert_edit(|_, _| {}, &[]);
}

#[test]
fn values_change_in_place() {
    assert_edit(|_, params| params[0].value[0] = 0.1, &[("x = 1   #", "x = 0.1   #")]);
    assert_edit(
        |_, params| (params[1].kind, params[1].value) = (ParamRowKind::Rotation, [0.0; 4]),
        &[("[ 1.0, 2, 3 ]", "[0.0, 0.0, 0.0, 1.0]")],
    );
    assert_edit(|clips, _| clips[0].sets_loop = false, &[(", loop = true }", " }")]);
    assert_edit(
        |clips, _| clips[0].is_engine_sampled = true,
        &[("loop = true }", r#"loop = true, sampled_by = "engine" }"#)],
    );
    assert_edit(|clips, _| clips[0].asset = b"/Game/Jog.Jog", &[("/Game/Run", "/Game/Jog")]);
    assert_edit(
        |clips, _| clips[1].asset = b"/Game/Hi.Hi",
        &[(r#"{file="a.glb", name="Wave"}"#, r#"{ file = { asset = "/Game/Hi" } }"#)],
    );
    assert_edit(|clips, _| clips[2].asset = b"/Game/Tilt", &[("/Game/Lean.Lean", "/Game/Tilt")]);
    assert_edit(
        |clips, _| clips[2].sets_loop = true,
        &[("base = { clip = \"run\" }\n", "base = { clip = \"run\" }\nloop = false\n")],
    );
}

#[test]
fn a_new_name_is_followed_to_every_use_and_no_further() {
    assert_edit(
        |clips, _| clips[0].name = b"my jog",
        &[("\nrun =", "\n\"my jog\" ="), ("clip = \"run\"", "clip = \"my jog\"")],
    );
    assert_edit(|clips, _| clips[2].name = b"tilt", &[("clips.lean", "clips.tilt")]);
    let uses = [
        ("\nx =", "\ntop_speed ="),
        ("min(x,", "min(top_speed,"),
        ("rate = \"x", "rate = \"top_speed"),
        ("[\"x", "[\"top_speed"),
    ];
    assert_edit(|_, params| params[0].name = b"top speed", &uses);
    let swapped =
        [("\nrun =", "\nwave ="), ("wave = {file", "run = {file"), ("clip = \"run\"", "clip = \"wave\"")];
    assert_edit(|clips, _| (clips[0].name, clips[1].name) = (b"wave", b"run"), &swapped);
    assert_edit(
        |clips, _| clips[0].name = b"wave",
        &[("\nrun =", "\nwave_2 ="), ("clip = \"run\"", "clip = \"wave_2\"")],
    );
}

#[test]
fn rows_are_added_copied_and_removed() {
    let after_wave = |line: &str| ("name=\"Wave\"}\n", format!("name=\"Wave\"}}\n{line}\n"));
    let (from, to) = after_wave(r#"Hit = { file = { asset = "/Game/Hit" } }"#);
    assert_edit(
        |clips, _| {
            clips.extend([ClipRow::default(), ClipRow { asset: b"/Game/Hit.Hit", ..ClipRow::default() }])
        },
        &[(from, &to)],
    );
    let (from, to) = after_wave(r#"wave_2 = {file="a.glb", name="Wave"}"#);
    assert_edit(|clips, _| clips.push(clips[1]), &[(from, &to)]);
    assert_edit(|clips, _| _ = clips.remove(1), &[("wave = {file=\"a.glb\", name=\"Wave\"}\n", "")]);
    assert_edit(
        |_, params| _ = params.remove(0),
        &[("# How fast.\nx = 1   # at first\n", ""), ("x = \"speed\" # from the owner\n", "")],
    );
    let added = try_edit("format = 1\n", |_, params| {
        params.extend([ParamRow::default(), ParamRow { name: b"2x", ..ParamRow::default() }])
    });
    assert_eq!(added.unwrap(), "format = 1\n\n[params]\n_2x = 0.0\n");
}

#[test]
fn bools_enums_and_transforms_have_rows() {
    let text = "[params]\nfree = true # at first\nmood = { choices = ['calm', 'Glad'] }\n\
                hat = { default = { scale = [2, 2, 2] } }\n[params.gait]\nchoices = ['walk', 'run']\ndefault = 'run'\n";
    let outline = new_outline(text.as_bytes());
    let [free, mood, hat, gait] = [0, 1, 2, 3].map(|index| outline.param(index));
    assert_eq!((free.kind, free.value[0]), (ParamRowKind::Bool, 1.0));
    assert_eq!(
        (mood.kind, mood.choice, mood.choices),
        (ParamRowKind::Enum, &b"calm"[..], &b"calm, Glad"[..])
    );
    assert_eq!(
        (hat.kind, hat.transform.scale.y, hat.transform.rotation.w),
        (ParamRowKind::Transform, 2.0, 1.0)
    );
    assert_eq!(gait.choice, b"run");
    assert_eq!(try_edit(text, |_, _| {}).unwrap(), text);

    let edited = try_edit(text, |_, params| {
        (params[0].value[0], params[1].choice, params[3].choice) = (0.0, b"glad", b"walk");
        params[2].transform.translation.z = 5.0;
    });
    let wanted = text
        .replace("true #", "false #")
        .replace("'Glad'] }", "'Glad'], default = \"Glad\" }")
        .replace("2] }", "2], translation = [0.0, 0.0, 5.0] }")
        .replace("= 'run'", "= \"walk\"");
    assert_eq!(edited.unwrap(), wanted);

    let refusal = try_edit(text, |_, params| params[1].choice = b"sad").unwrap_err();
    assert!(refusal.contains("`mood` cannot be `sad`: its choices are calm, Glad"), "{refusal}");
    assert!(try_edit(text, |_, params| params[2].transform.scale.x = f32::NAN).unwrap_err().contains("NaN"));
}

#[test]
fn a_windows_file_stays_one() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let edited = try_edit(&windows(PLAN), |clips, _| clips[0].is_looping = false);
    assert_eq!(edited.unwrap(), windows(&PLAN.replace("loop = true", "loop = false")));
}

#[test]
fn what_cannot_be_written_is_refused() {
    assert!(try_edit("[clips", |_, _| {}).unwrap_err().contains("must be mended first"));
    assert!(try_edit("clips = 3", |_, _| {}).unwrap_err().contains("must be a table"));
    assert!(
        try_edit(PLAN, |_, params| params[0].value[0] = f32::NAN).unwrap_err().contains("`x` cannot be NaN")
    );
    assert!(
        try_edit(PLAN, |clips, _| clips[0].asset = b"Run").unwrap_err().contains("not the name of an asset")
    );
}

#[test]
fn assets_move_all_at_once() {
    let moves = [
        ("/game/run.run", "/Game/Lean.Lean"),
        ("/Game/Lean", "/Game/Run.Run"),
        ("/Game/Rig.Rig", "/Game/A/Rig.Rig"),
    ];
    let (moves, mut edited) =
        (moves.map(|(from, to)| AssetMove { from: from.as_bytes(), to: to.as_bytes() }), Vec::new());
    assert_eq!(move_assets(PLAN.as_bytes(), &moves, &mut edited, &mut Vec::new()), Status::Ok);
    let wanted = PLAN
        .replace("/Game/Run", "/Game/Lean")
        .replace("/Game/Lean.Lean", "/Game/Run")
        .replace("/Game/Rig", "/Game/A/Rig");
    assert_eq!(String::from_utf8(edited).unwrap(), wanted);
}

/// `CLIP`, `PARAM` and `ASSET` are uses. The same words in lower case are not.
const GRAPH: &str = r#"[params]
on = false
PARAM = { default = 1.0, range = [0, 9], unit = "param" } # typed
stance = { choices = ["param", "clip"] }
last = 2

[clips]
CLIP = { file = "a.glb" }

[masks]
fast = { asset = "ASSET", profile = "param" }

[[layers]]
source = "CLIP"

[[layers]]
[layers.source.machine]
initial = "clip"
transitions = [{ from = "clip", to = "source", when = "PARAM > curve('param') and stance == 'param'", transition = "PARAM" }]
aliases = { source = ["clip"] }

[layers.source.machine.states]
clip = { source = "CLIP", on_entry = { count = "PARAM" }, entry_event = "param" }
source.source.blend = { from = "CLIP", to = { clip = "CLIP", time = "PARAM" }, weight = "PARAM" }
cases.source.select = { by = "PARAM", cases = { weight = "CLIP", else = { snapshot = "clip" } } }
list.source.select = { by = "PARAM", cases = ["CLIP", { snapshot = "clip", time_scale = "PARAM" }] }
space.source.blend_space = { asset = "ASSET", x = "PARAM", y = { value = "PARAM" } }

[slots]
default = "clip"

[montages]
source = { segments = ["CLIP", { clip = "CLIP" }], branches = [{ name = "clip", when = "PARAM", jump = "clip" }] }
both = { slots = { clip = ["CLIP"], source = { clip = "CLIP" } } }
graph = { source = "CLIP", until = "PARAM", slot = "clip" }
baked = { asset = "ASSET" }
"#;

fn graph_with(clip: &str, param: &str, asset: &str) -> String {
    GRAPH.replace("CLIP", clip).replace("PARAM", param).replace("ASSET", asset)
}

#[test]
fn renames_and_moves_reach_into_graphs_and_nothing_else() {
    let text = graph_with("clip", "param", "/Game/Old");
    let renamed = try_edit(&text, |clips, params| (clips[0].name, params[1].name) = (b"jog", b"pace"));
    assert_eq!(renamed.unwrap(), graph_with("jog", "pace", "/Game/Old"));

    let (mut moved, moves) = (Vec::new(), [AssetMove { from: b"/Game/Old.Old", to: b"/Game/New.New" }]);
    assert_eq!(move_assets(text.as_bytes(), &moves, &mut moved, &mut Vec::new()), Status::Ok);
    assert_eq!(String::from_utf8(moved).unwrap(), graph_with("clip", "param", "/Game/New"));
}

#[test]
fn a_typed_parameter_keeps_all_but_its_default_and_the_others_keep_their_places() {
    let edited = try_edit(GRAPH, |_, params| {
        assert_eq!(params.iter().map(|row| row.value[0]).collect::<Vec<_>>(), [0.0, 1.0, 0.0, 2.0]);
        params[1].value[0] = 2.5;
    });
    assert_eq!(edited.unwrap(), GRAPH.replace("default = 1.0", "default = 2.5"));
}
