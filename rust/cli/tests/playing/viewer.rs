//! The viewer's page and its live server. `viewer/browser-test.mjs` drives them in a browser.

use crate::support::{Folder, position};
use base64::Engine;
use poseplan::glam::Vec3;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

struct Shown {
    head: Value,
    /// Each frame's summary, detail and pose.
    frames: Vec<[Value; 3]>,
}

impl Shown {
    fn of_lines(text: &str) -> Self {
        let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { head: lines[0].clone(), frames: lines[1..].as_chunks().0.to_vec() }
    }

    fn of_page(folder: &Folder, arguments: &[&str]) -> Self {
        folder.run(&[&["view", "-o", "page.html"], arguments].concat()).succeeded();
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        let packed = page.split_once("type=\"text/plain\">").unwrap().1.split_once('<').unwrap().0;
        let (bytes, mut text) =
            (base64::engine::general_purpose::STANDARD.decode(packed).unwrap(), String::new());
        flate2::read::ZlibDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
        Self::of_lines(&text)
    }

    fn bones(&self) -> impl Iterator<Item = (usize, &str)> {
        self.head["scene"]["bones"]
            .as_array()
            .unwrap()
            .iter()
            .map(|bone| bone["name"].as_str().unwrap())
            .enumerate()
    }

    /// A bone's ten numbers, in the page's own steps.
    fn parts(&self, frame: usize, bone: usize) -> [f32; 10] {
        let sum = |at: usize| {
            self.frames[..=frame].iter().map(|[.., pose]| pose[at].as_i64().unwrap()).sum::<i64>()
        };
        std::array::from_fn(|part| sum(10 * bone + part) as f32)
    }

    /// Every `key` of the summaries that is not empty, with its frame.
    fn listed(&self, key: &str) -> Value {
        let found = self.frames.iter().filter(|[it, ..]| it[key] != json!([]));
        found.map(|[it, ..]| json!([it["frame"], it[key]])).collect()
    }
}

fn each_bone(runs: &Value) -> Vec<f64> {
    let runs: Vec<f64> = serde_json::from_value(runs.clone()).unwrap();
    runs.chunks(2).flat_map(|run| vec![run[1]; run[0] as usize]).collect()
}

#[test]
fn a_page_holds_what_run_and_explain_say() {
    let folder = Folder::with_demo();
    let shown = Shown::of_page(&folder, &["hero.scenario.toml", "--between", "40", "99"]);
    let frames = folder.json_lines(&["run", "hero.scenario.toml"]);
    assert_eq!((shown.frames.len(), &shown.frames[0][0]["frame"]), (60, &json!(40)));
    for (at, (bone, name)) in [0, 30, 59].into_iter().flat_map(|at| shown.bones().map(move |bone| (at, bone)))
    {
        let (parts, expected) = (shown.parts(at, bone), &frames[40 + at]);
        assert!((Vec3::from_slice(&parts) / 100.0).abs_diff_eq(position(expected, name), 0.0051), "{name}");
        let rotation: [f32; 4] = serde_json::from_value(expected["bones"][name]["rotation"].clone()).unwrap();
        assert!(
            rotation.iter().zip(&parts[3..]).all(|(it, part)| (it - part / 1e4).abs() < 5.1e-5),
            "{name}"
        );
    }
    assert_eq!(shown.frames[9][0]["events"], json!(["strike"]));

    let (explained, [summary, detail, _]) =
        (folder.json(&["explain", "hero.scenario.toml", "--frame", "70"]), &shown.frames[30]);
    assert_eq!((&detail["program"], &summary["weights"]), (&explained["program"], &json!([1.0, 1.0, 0.0])));
    assert_eq!(detail["constraints"][0]["target"], json!([14.0, 38.0, 118.0]));
    for layer in detail["overrides"].as_array().unwrap() {
        for ((_, name), weight) in shown.bones().zip(each_bone(&layer["weights"])) {
            let expected = explained["weights"][name][layer["name"].as_str().unwrap()].as_f64().unwrap();
            assert!((weight - expected).abs() < 1e-4, "{name}");
        }
    }
    let view = |more: &[&str]| folder.run(&[&["view", "hero.scenario.toml"], more].concat());
    view(&["-o", "hero.cooked", "--plan", "hero.cooked"]).refused(&["WouldOverwriteSource"]);
    view(&["-o", "page.html", "--between", "5", "120"]).refused(&["InvalidValue"]);
    folder.write("long.toml", "plan = 'hero.cooked'\nseconds = 3600");
    folder.run(&["view", "long.toml", "-o", "page.html"]).refused(&["LimitExceeded", "--between"]);
}

const ODD_NAME: &str = "</script><img src=x><!--";

/// A stick that slides a metre a second, with one of everything that the timeline shows.
fn stick() -> Folder {
    let folder = Folder::new();
    folder.write("arm.bvh", include_str!("format-1/arm.bvh").replace("hand", "foot"));
    let plan = format!(
        r#"skeleton = "arm.bvh"
params = {{ pace = 1.0, speed = 0.0 }}
bind = {{ speed = "speed" }}
clips.slide = {{ file = "arm.bvh", markers = [{{ name = "heel", time = 0.25 }}] }}
montages.combo = {{ segments = ["slide"], sections = [{{ name = "only" }}] }}
[[layers]]
name = "body"
priority = 1
source = {{ slot = "DefaultSlot" }}
[[layers]]
name = '{ODD_NAME}'
[layers.source.machine]
initial = "early"
states.early.source = {{ clip = "slide", rate = "pace" }}
states.late.source = {{ clip = "slide", start = 0.9 }}
transitions = [{{ from = "early", to = "late", when = "pace > 1.5", transition = 0.0 }}]
"#
    );
    folder.write("arm.plan.toml", plan);
    folder
}

#[test]
fn the_timeline_has_states_sections_and_markers_and_names_stay_out_of_the_markup() {
    let folder = stick();
    let cues = "[{ frame = 4, set = { pace = 2.0 } }, { frame = 5, play_montage = { name = 'combo' } }]";
    folder.write("arm.toml", format!("plan = 'arm.plan.toml'\nfps = 10.0\nframes = 6\nat = {cues}"));
    folder.run(&["run", "arm.toml", "--record", "arm.recording"]).succeeded();
    let shown = Shown::of_page(&folder, &["arm.toml"]);
    assert!(!String::from_utf8(folder.read("page.html")).unwrap().contains("<img"));
    let states: Vec<&Value> = shown.frames.iter().map(|[it, ..]| &it["states"][ODD_NAME]).collect();
    assert_eq!(states, ["early", "early", "early", "early", "late", "late"]);
    assert_eq!(shown.listed("markers"), json!([[3, ["heel of slide"]]]));
    assert_eq!(shown.frames[5][0]["sections"], json!({ "DefaultSlot": "combo: only" }));
    assert_eq!(shown.head["scene"]["feet"], json!([{ "bone": 2, "source": "height" }]));
    assert_eq!(Shown::of_page(&folder, &["arm.recording"]).frames, shown.frames);
}

#[test]
fn a_page_has_its_skeletons_mesh() {
    let Some(data) = poseplan_test_data::data_dir() else { return };
    let folder = Folder::new();
    folder.write("fox.plan.toml", format!("skeleton = '{}'", data.join("khronos/Fox.glb").display()));
    folder.write("fox.toml", "plan = 'fox.plan.toml'\nframes = 1");
    let mesh = &Shown::of_page(&folder, &["fox.toml"]).head["scene"]["mesh"];
    // The file has 1,728 vertices, and no indices.
    let lengths = ["vertices", "triangles"].map(|key| mesh[key].as_array().unwrap().len());
    assert_eq!(lengths, [14 * 1728, 1728]);
}

struct Server {
    process: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    fn start(folder: &Folder) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_poseplan"));
        command.args(["view", "--live", "--json"]).arg(folder.path("arm.plan.toml"));
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut server, mut line) = (Self { process, host: String::new() }, String::new());
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let said: Value = serde_json::from_str(&line).unwrap();
        server.host =
            said["url"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/').to_owned();
        server
    }

    /// The status and the body.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream
            .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, body: &str) -> (u16, String) {
        self.send(&format!("POST /step HTTP/1.1\r\nHost: {0}\r\nOrigin: http://{0}", self.host), body)
    }

    fn step(&self, body: Value) -> Shown {
        let (status, text) = self.post(&body.to_string());
        assert_eq!(status, 200, "{text}");
        Shown::of_lines(&text)
    }

    fn await_compile(&self, is_broken: bool) -> Shown {
        let start = Instant::now();
        loop {
            let shown = self.step(json!({}));
            if shown.head["is_broken"] == is_broken {
                return shown;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "the save was not noticed");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn a_live_plan_takes_orders_and_plays_on_while_it_is_broken() {
    let folder = stick();
    let (server, plan) = (Server::start(&folder), String::from_utf8(folder.read("arm.plan.toml")).unwrap());
    let offer = &server.step(json!({})).head["offer"];
    assert_eq!((&offer["montages"], &offer["bound"]), (&json!(["combo"]), &json!(["speed"])));
    let orders = json!([{ "set": ["pace", [0.5]] }, { "set": ["nothing", [1]] }]);
    let shown =
        server.step(json!({ "plan": 1, "steps": 60, "orders": orders, "steering": { "stick": [0, 1] } }));
    assert!((shown.parts(59, 0)[0] / 100.0 - 50.0).abs() < 0.1);
    assert_eq!(
        (&shown.head["refusals"][0]["code"], &shown.head["scene"]),
        (&json!("UnknownParameter"), &Value::Null)
    );
    // A quarter of a second to reach 400 cm/s, and the rest at that.
    assert!((shown.frames[59][0]["place"][1].as_f64().unwrap() - 350.0).abs() < 5.0);
    let shown = server.step(json!({ "plan": 1, "orders": [{ "montage": ["combo", null] }, "jump"] }));
    assert_eq!(shown.frames[0][0]["sections"]["DefaultSlot"], "combo: only");

    folder.write("arm.plan.toml", plan.replace("priority", "priorty"));
    let broken = server.await_compile(true);
    let problem = &broken.head["problems"][0];
    assert_eq!(
        json!([problem["code"], problem["line"], problem["text"]]),
        json!(["UnknownKey", 8, "priorty = 1"])
    );
    assert_eq!((&broken.head["plan"], &broken.frames[0][0]["time"]), (&json!(1), &json!(1.0)));

    folder.write("arm.plan.toml", plan.replace("\"body\"", "\"mended\""));
    let mended = server.await_compile(false).head;
    assert_eq!(
        (&mended["scene"]["layers"][0], &mended["offer"]["values"][0]),
        (&json!("mended"), &json!([0.5]))
    );
    folder.write("arm.bvh", "HIERARCHY");
    assert_eq!(server.await_compile(true).head["problems"][0]["code"], "CorruptFile");
}

#[test]
fn a_live_plan_in_utf16_shows_its_line_and_is_mended_by_a_file_that_appears() {
    let folder = stick();
    let plan = "\u{feff}skeleton = 'arm.bvh'\nclips.later.file = 'later.bvh' # é";
    folder.write("arm.plan.toml", plan.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let server = Server::start(&folder);
    assert_eq!(server.await_compile(true).head["problems"][0]["text"], "clips.later.file = 'later.bvh' # é");
    folder.write("later.bvh", folder.read("arm.bvh"));
    assert_eq!(server.await_compile(false).head["offer"]["clips"], json!(["later"]));
}

#[test]
fn the_live_server_answers_only_its_own_page() {
    let folder = stick();
    let server = Server::start(&folder);
    let (host, port) = (&server.host, server.host.strip_prefix("127.0.0.1:").unwrap());
    let status = |head: String| server.send(&head, r#"{ "steps": 1 }"#).0;
    assert_eq!(status(format!("GET / HTTP/1.1\r\nHost: localhost:{port}")), 200);
    for stranger in [
        format!("GET / HTTP/1.1\r\nHost: other.invalid:{port}"),
        "GET / HTTP/1.1".to_owned(),
        format!("POST /step HTTP/1.1\r\nHost: {host}"),
        format!("POST /step HTTP/1.1\r\nHost: {host}\r\nOrigin: null"),
        format!("POST /step HTTP/1.1\r\nHost: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("POST /step HTTP/1.1\r\nHost: other.invalid:{port}\r\nOrigin: http://other.invalid:{port}"),
    ] {
        assert_eq!(status(stranger), 403);
    }
    assert_eq!(status(format!("GET /arm.plan.toml HTTP/1.1\r\nHost: {host}")), 404);
    assert_eq!(status(format!("POST /step HTTP/1.1\r\nHost: {host}\r\nContent-Length: 99999999999")), 413);
    assert_eq!(status("nonsense".to_owned()), 400);
    assert_eq!(
        [r#"{ "steps": 61 }"#, "{", r#"{ "orders": ["fly"] }"#].map(|body| server.post(body).0),
        [400; 3]
    );
    assert_eq!(server.step(json!({})).frames[0][0]["time"], 0.0);
    folder.run(&["view", "--live", "arm.plan.toml", "--port", port]).refused(&["PortUnavailable"]);
    folder.run(&["view", "--live", "absent.plan.toml"]).refused(&["FileUnreadable"]);
}
