"""The programs that run against the stand-in: the specs with the scenes, and the benchmark."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from .build import Build, digest
from .cpp_text import includes
from .modules import Module
from .ninja import Ninja
from .plugin import Plugin
from .system import HERE, OUTPUT, SCENES, cpp_files

# Always built, but loaded only if a scene includes one of their headers.
OPTIONAL_MODULES = ("PosePlanUAF", "PosePlanBench", "PosePlanHost")


def program(build: Build, name: str, sources: list[Path]) -> Module:
    """Test code may use every module, the stand-in's own controls included."""
    headers = {header for file in cpp_files([SCENES]) for header in includes(file)}

    def is_included(module: Module) -> bool:
        return any((module.folder / "Public" / header).is_file() for header in headers)

    modules = build.modules
    names = [each for each in modules.listed if each not in OPTIONAL_MODULES]
    names += [each.name for each in modules.by_name.values() if not each.refusal and is_included(each)]
    return Module(
        name,
        SCENES,
        shipped=False,
        reflected=any(header.endswith(".generated.h") for header in headers),
        always_unity=build.configuration.flavour != "debug",
        sources=sources,
        private_dependencies=[each.name for each in modules.closure(names) if not each.external],
        private_flags=[f"-I{SCENES}"],
    )


def specs(build: Build) -> Module:
    return program(build, "Scenes", [HERE / "harness/main.cpp", *sorted(SCENES.glob("*.cpp"))])


def benchmark(build: Build) -> Module:
    module = program(build, "Benchmark", sorted(SCENES.glob("bench/*.cpp")))
    module.reflected = False
    # Its baseline calls the bridge, which the plugin does not export.
    module.private_dependencies.append("PosePlanRust")
    return module


def scratch(name: str, *, emptied: bool) -> Path:
    folder = OUTPUT / "scratch" / name
    if emptied:
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def invocation(plugin: Plugin, folder: Path, program_file: Path) -> list[str | Path]:
    return ["env", f"POSEPLAN_COMMAND={plugin.command}", f"POSEPLAN_SCRATCH={folder}", program_file]


def add_runs(ninja: Ninja, plugin: Plugin, in_order: Sequence[tuple[str, Path]]) -> None:
    """Runs named programs one after another in one scratch folder, so that a game can load what an editor cooked."""
    folder = scratch(digest([file for _, file in in_order]), emptied=True)
    before: list[Path] = []
    for name, file in in_order:
        # A passing run shows only its last line, the count. The limit ends a deadlock.
        script = 'if timeout 300 "$@" >"$0" 2>&1; then tail -n 1 "$0"; else cat "$0"; exit 1; fi'
        log = folder.with_name(f"{folder.name}-{file.name}.log")
        command: list[str | Path] = ["sh", "-c", script, log, *invocation(plugin, folder, file)]
        before = [ninja.add(log.with_suffix(".always"), command, [file, *before], description=f"run {name}")]
