//! Finds an Unreal installation, and runs its programs.

use crate::platform::Platform;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

#[derive(clap::Args)]
pub struct Location {
    /// Unreal's folder: the one that holds Engine
    #[arg(long = "engine", value_name = "DIR", env = "UE_ROOT")]
    root: Option<PathBuf>,
}

pub struct Engine {
    pub root: PathBuf,
    pub platform: Platform,
    pub minor_version: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Version {
    major_version: u32,
    minor_version: u32,
}

impl Engine {
    pub fn find(args: &Location) -> Result<Self> {
        let Some(root) = &args.root else {
            bail!("no Unreal Engine was given, so nothing was run: pass --engine DIR, or set UE_ROOT");
        };
        let given = std::path::absolute(root)?;
        let version_file = |root: &Path| root.join("Engine/Build/Build.version");
        // The Engine folder itself will do as well.
        let root = given.ancestors().take(1 + usize::from(given.ends_with("Engine")));
        let Some(root) = root.into_iter().find(|root| version_file(root).is_file()) else {
            bail!("no Unreal Engine is in {}: it has no Engine/Build/Build.version", given.display());
        };
        let Version { major_version, minor_version } = read_json(&version_file(root))?;
        ensure!(
            major_version == 5 && (5..=8).contains(&minor_version),
            "{} is Unreal {major_version}.{minor_version}, and PosePlan is for 5.5 to 5.8",
            root.display()
        );
        Ok(Self { root: root.to_owned(), platform: Platform::host()?, minor_version })
    }

    /// Builds the project's editor target, whatever it is called, with one more plugin that is off by default.
    pub fn build(&self, project: &Path, plugin: Option<&str>) -> Result<()> {
        let script = match self.platform {
            Platform::Win64 => "Build.bat".to_owned(),
            other => format!("{}/Build.sh", other.unreal_name()),
        };
        let mut build = Program(Command::new(self.root.join("Engine/Build/BatchFiles").join(script)));
        build.flags(&["Development", self.platform.unreal_name(), "-TargetType=Editor", "-WaitMutex"]);
        if let Some(plugin) = plugin {
            build.option("EnablePlugin", plugin);
        }
        let status = build.path("Project", project).run()?;
        ensure!(status.success(), "Unreal could not build {} ({status})", project.display());
        Ok(())
    }

    /// The editor with no window and no prompts. A `map` makes it play that as a game.
    pub fn editor(&self, project: &Path, map: Option<&str>, log: &Path) -> Result<Program> {
        let mut editor = self.program(&["UnrealEditor-Cmd", "UnrealEditor"])?;
        editor.0.arg(project).args(map.into_iter().flat_map(|map| [map, "-game"]));
        editor.flags(&["-nullrhi", "-unattended", "-nosplash", "-nosound"]).path("abslog", log);
        Ok(editor)
    }

    pub fn insights(&self) -> Result<Program> {
        self.program(&["UnrealInsights"])
    }

    fn program(&self, names: &[&str]) -> Result<Program> {
        let folder = self.root.join("Engine/Binaries").join(self.platform.unreal_name());
        let spellings =
            |&name| [format!("{name}.exe"), format!("{name}.app/Contents/MacOS/{name}"), String::from(name)];
        let found =
            names.iter().flat_map(spellings).map(|name| folder.join(name)).find(|path| path.is_file());
        let found =
            found.with_context(|| format!("{} has no {}: build it first", folder.display(), names[0]))?;
        Ok(Program(Command::new(found)))
    }
}

/// One of the engine's programs, with arguments in the engine's style.
pub struct Program(Command);

impl Program {
    pub fn flags(&mut self, flags: &[&str]) -> &mut Self {
        self.0.args(flags);
        self
    }

    /// On Windows the engine reads the raw command line, and needs quotes round the value alone.
    pub fn option(&mut self, name: &str, value: impl Display) -> &mut Self {
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut self.0, format!("-{name}=\"{value}\""));
        #[cfg(not(windows))]
        self.0.arg(format!("-{name}={value}"));
        self
    }

    pub fn path(&mut self, name: &str, path: &Path) -> &mut Self {
        self.option(name, forward_slashes(path))
    }

    pub fn variable(&mut self, name: &str, path: &Path) -> &mut Self {
        self.0.env(name, path);
        self
    }

    pub fn run(&mut self) -> Result<ExitStatus> {
        self.0.status().with_context(|| format!("cannot start {}", self.0.get_program().display()))
    }
}

/// The engine takes a backslash between quotes for an escape.
pub fn forward_slashes(path: &Path) -> String {
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The engine writes UTF-8 or UTF-16, either of them with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(match bytes.strip_prefix(b"\xff\xfe") {
        Some(wide) => {
            let units: Vec<_> =
                wide.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]])).collect();
            String::from_utf16_lossy(&units)
        }
        None => String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)).into_owned(),
    })
}

pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?).with_context(|| format!("cannot understand {}", path.display()))
}
