//! A folder with a fake engine and a project in it, and the command run there.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const PACKAGE: &str = "target/package/PosePlan";

pub struct Scratch {
    folder: TempDir,
    /// What the fakes should get wrong.
    pub fault: &'static str,
    /// The text of the fake cargo's bridge and archives.
    pub bridge: &'static str,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("with space ").tempdir().unwrap();
        let scratch = Self { folder, fault: "", bridge: "first" };
        scratch.write("Game/Game.uproject", "{}");
        scratch.set_version(5, 6);
        scratch.write(
            "UE/Templates/TemplateResources/High/Characters/Content/Mannequins/MM_Idle.uasset",
            "idle",
        );
        for (name, folder) in
            [("Build.sh", "Build/BatchFiles"), ("UnrealEditor", "Binaries"), ("UnrealInsights", "Binaries")]
        {
            let folder = scratch.path(&format!("UE/Engine/{folder}/Linux"));
            fs::create_dir_all(&folder).unwrap();
            symlink(fake(name), folder.join(name)).unwrap();
        }
        scratch
    }

    pub fn set_version(&self, major: u32, minor: u32) {
        self.write(
            "UE/Engine/Build/Build.version",
            &format!(r#"{{"MajorVersion":{major},"MinorVersion":{minor}}}"#),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The fakes' calls that begin with `start`, with this folder's path left out.
    pub fn calls(&self, start: &str) -> Vec<String> {
        let calls = self.read("calls.txt").replace(self.path("").to_str().unwrap(), "");
        calls.lines().filter(|call| call.starts_with(start)).map(str::to_owned).collect()
    }

    /// The exit status, and all that was printed.
    pub fn run(&self, arguments: &str) -> (i32, String) {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(arguments.split(' ')).current_dir(&self.folder);
        xtask.env_remove("UE_ROOT").env_remove("CARGO_BUILD_BUILD_DIR").env("SCRATCH", self.folder.path());
        xtask.env("CARGO", fake("cargo")).env("CARGO_TARGET_DIR", self.path("target"));
        let output = xtask.env("FAULT", self.fault).env("BRIDGE", self.bridge).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let (status, printed) = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {printed}");
        printed
    }

    #[track_caller]
    pub fn fail(&self, arguments: &str, words: &str) -> String {
        let (status, printed) = self.run(arguments);
        assert!(
            status == 1 && printed.contains(words),
            "{arguments} gave {status} under `{}`: {printed}",
            self.fault
        );
        printed
    }
}

fn fake(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/fakes").join(name)
}
