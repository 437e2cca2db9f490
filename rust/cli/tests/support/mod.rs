//! Running the real binary in a folder of its own.

#![allow(dead_code, reason = "each test binary uses a part")]

use poseplan::glam::Vec3;
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the demo's files in it.
    pub fn with_demo() -> Self {
        let folder = Self::new();
        folder.run(&["demo", "-o", "."]).succeeded();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_poseplan"));
        let output = command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("POSEPLAN_SIMD")
            .env_remove("POSEPLAN_ASSETS")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Each line of a successful `--json` run.
    #[track_caller]
    pub fn json_lines(&self, arguments: &[&str]) -> Vec<Value> {
        let ran = self.run(&[arguments, &["--json"]].concat()).succeeded();
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let [value] = self.json_lines(arguments).try_into().expect("one line");
        value
    }
}

impl Ran {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// Exit status 1, with each of `parts` on standard error.
    #[track_caller]
    pub fn refused(self, parts: &[&str]) {
        assert_eq!(self.status, Some(1), "{}", self.stderr);
        parts.iter().for_each(|part| assert!(self.stderr.contains(part), "no `{part}` in: {}", self.stderr));
    }
}

#[track_caller]
pub fn position(pose: &Value, bone: &str) -> Vec3 {
    serde_json::from_value(pose["bones"][bone]["position"].clone()).unwrap()
}
