"""The shipped files: from a packaged folder, or straight from the checkout."""

import json
from dataclasses import dataclass
from pathlib import Path

from .system import CHECKOUT, OUTPUT, HarnessError, run

HOST = CHECKOUT / "Plugin/Host"
RUST_RULES = "Source/ThirdParty/PosePlanRust/PosePlanRust.Build.cs"


@dataclass(frozen=True)
class Plugin:
    packaged: Path
    descriptors: tuple[Path, ...]
    # Every Build.cs and Target.cs.
    rules: tuple[Path, ...]

    @staticmethod
    def from_package(packaged: Path) -> "Plugin":
        if not (packaged / "PosePlan.uplugin").exists():
            raise HarnessError(f"{packaged} was not made by `cargo xtask package`")
        descriptors = [*packaged.rglob("*.uplugin"), *HOST.glob("*.uproject")]
        rules = [*packaged.rglob("*.cs"), *HOST.rglob("*.cs")]
        return Plugin(packaged, tuple(sorted(descriptors)), tuple(sorted(rules)))

    @staticmethod
    def from_checkout(packaged: Path) -> "Plugin":
        """Only the archives, the bridge and the command come from `packaged`."""
        descriptors = [*CHECKOUT.glob("Plugin/**/*.uplugin"), *HOST.glob("*.uproject")]
        rust = packaged / RUST_RULES if (packaged / RUST_RULES).exists() else CHECKOUT / RUST_RULES
        rules = [*CHECKOUT.glob("Source/*/*.cs"), *CHECKOUT.glob("Plugin/**/*.cs"), rust]
        return Plugin(packaged, tuple(sorted(descriptors)), tuple(sorted(rules)))

    @property
    def command(self) -> Path:
        return self.packaged / "Tools/Linux/poseplan"

    def module_folders(self) -> dict[str, Path]:
        return {file.name.split(".")[0]: file.parent for file in self.rules if file.name.endswith(".Build.cs")}

    def module_types(self) -> dict[str, str]:
        """`Runtime`, `Editor` or `UncookedOnly`, for each module that a descriptor lists."""
        listed = (module for file in self.descriptors for module in json.loads(file.read_text())["Modules"])
        return {module["Name"]: module["Type"] for module in listed}

    def source_folders(self) -> list[Path]:
        """Where our own C++ is, which leaves out the generated bridge."""
        return [self.module_folders()[name] for name in self.module_types()]


def package_folder(profile: str) -> Path:
    return OUTPUT / f"package-{profile}" / "PosePlan"


def package(profile: str) -> Path:
    run("cargo", "xtask", "package", "--profile", profile, "--out", package_folder(profile))
    return package_folder(profile)
