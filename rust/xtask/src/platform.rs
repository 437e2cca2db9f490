//! The platforms that the plugin supports, by Rust's name and by Unreal's.

use anyhow::{Result, bail};
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Win64,
    Linux,
    MacArm64,
    MacX64,
}

impl Platform {
    pub const ALL: [Self; 4] = [Self::Win64, Self::Linux, Self::MacArm64, Self::MacX64];

    pub fn of_triple(triple: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|platform| platform.triple() == triple) {
            Some(platform) => Ok(platform),
            None => bail!(
                "the plugin does not support {triple}; Unreal links {}",
                Self::ALL.map(Self::triple).join(", ")
            ),
        }
    }

    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("windows", "x86_64") => Self::Win64,
            ("linux", "x86_64") => Self::Linux,
            ("macos", "aarch64") => Self::MacArm64,
            ("macos", "x86_64") => Self::MacX64,
            _ => bail!("the plugin does not support {OS} on {ARCH}"),
        })
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::Win64 => "x86_64-pc-windows-msvc",
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::MacArm64 => "aarch64-apple-darwin",
            Self::MacX64 => "x86_64-apple-darwin",
        }
    }

    /// The name that the engine's tools and folders use.
    pub fn unreal_name(self) -> &'static str {
        match self {
            Self::Win64 => "Win64",
            Self::Linux => "Linux",
            Self::MacArm64 | Self::MacX64 => "Mac",
        }
    }

    /// Its folder in `lib` and in `Tools`. `PosePlanRust.Build.cs` knows the same names.
    pub fn folder(self) -> &'static str {
        match self {
            Self::MacArm64 => "Mac-arm64",
            Self::MacX64 => "Mac-x64",
            _ => self.unreal_name(),
        }
    }
}
