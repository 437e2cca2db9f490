//! The real command, in a folder of its own.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub struct Shell(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    /// The demo's character, plan and scenario are in `src`, and `out` is empty.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        ["src", "out"].into_iter().for_each(|folder| fs::create_dir(shell.path(folder)).unwrap());
        shell.write("src/character.glb", poseplan_cli::glb::write(&poseplan_demo_character::document()));
        shell.write("src/hero.plan.toml", include_str!("../../demo/hero.plan.toml"));
        shell.write("src/hero.scenario.toml", include_str!("../../demo/hero.scenario.toml"));
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at spaces, after `ROOT` is set apart to stand for the folder's absolute path.
    pub fn run_in(&self, folder: &str, line: &str) -> Ran {
        let root = self.0.path().to_str().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_poseplan"));
        command.args(line.split(' ').map(|word| word.replace("ROOT", root)));
        let output = command
            .current_dir(self.path(folder))
            .env("POSEPLAN_CACHE", self.path("cache"))
            .output()
            .unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run_in("", line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.stderr);
        ran
    }

    pub fn refused(&self, line: &str, code: &str) -> Ran {
        let ran = self.run_in("", line);
        assert!(ran.status == 1 && ran.stderr.contains(&format!("error[{code}]")), "{line}: {}", ran.stderr);
        ran
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
