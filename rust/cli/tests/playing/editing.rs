//! Plans and scenarios as people save them, and completion in shells.

use crate::expecting::{scenario, walker};
use crate::support::Folder;

#[test]
fn files_play_the_same_however_they_were_saved() {
    let folder = walker();
    let (plan, scenario) = (String::from_utf8(folder.read("walk.plan.toml")).unwrap(), scenario("# café"));
    folder.write("a.toml", &scenario);
    let plain = folder.json_lines(&["run", "a.toml"]);
    assert_eq!(plain[3]["events"][0]["name"], "step");

    std::fs::create_dir(folder.path("動き 1")).unwrap();
    std::fs::copy(folder.path("drag.bvh"), folder.path("動き 1/шаг (2).bvh")).unwrap();
    let ways: [fn(&str) -> Vec<u8>; 8] = [
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| text.replace(" = ", "\t=\t").replace('\n', "  \n\n\t").into(),
        |text| {
            text.replace("'drag.bvh'", r"'.\動き 1\шаг (2).bvh'")
                .replace("'walk.", r"'動き 1\..\walk.")
                .into()
        },
        |text| {
            text.replace("fps = 10", "fps = 10.0").replace("= 21", "= 21.0").replace("= 1 ", "= 1.0 ").into()
        },
        |text| text.replace("careful =", "'осторожно' =").replace("'careful'", "'осторожно'").into(),
    ];
    for (index, save) in ways.into_iter().enumerate() {
        folder.write("walk.plan.toml", save(&plan));
        folder.write("a.toml", save(&scenario));
        assert!(folder.json_lines(&["run", "a.toml"]) == plain, "way {index}");
    }
}

#[test]
fn what_toml_cannot_take_is_refused_with_the_way_to_write_it() {
    let folder = Folder::new();
    for (line, advice) in [
        (r#"skeleton = "clips\run.fbx""#, r"clips\run.fbx: its name has a control character"),
        (r#"skeleton = "clips\walk.fbx""#, "in single quotes"),
        (r#"skeleton = "C:\Users\hero.fbx""#, "in single quotes"),
        ("skeleton = “hero.fbx”", "curly quotes"),
        ("skeleton\u{a0}= 'hero.fbx'", "no-break"),
        ("```toml", "Markdown"),
        ("params.скорость = 0", "name in quotes"),
    ] {
        folder.write("a.toml", line);
        folder.run(&["check", "a.toml"]).refused(&["a.toml:1:", advice]);
    }
}

#[test]
fn completions_name_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Folder::new().run(&["completions", shell]).succeeded().stdout;
        assert!(["poseplan", "explain", "junit"].iter().all(|word| script.contains(word)), "{shell}");
    }
    let bash = Folder::new().run(&["completions", "bash"]).succeeded().stdout;
    assert!(bash.contains("editor client lite server") && bash.contains("scalar\""));
    assert_eq!(Folder::new().run(&["completions", "cmd"]).status, Some(2));
}
