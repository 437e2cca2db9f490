"""Every configuration that a change must pass."""

from functools import cache
from itertools import product
from pathlib import Path

from . import programs, symbols
from .build import Build
from .configuration import DRIVERS, Configuration
from .modules import Modules
from .ninja import Ninja
from .plugin import Plugin
from .system import OUTPUT
from .versions import MINOR_VERSIONS


def editor_configurations() -> list[Configuration]:
    """Each is followed by its game. Versions that no guard tells apart end up as the same commands."""
    every = product(DRIVERS, MINOR_VERSIONS, (True, False))
    plain = [Configuration(compiler, minor, editor=True, unity=unity) for compiler, minor, unity in every]
    return [*plain, Configuration("clang", MINOR_VERSIONS[0], editor=True, unity=True, flavour="asan")]


@cache
def modules_of(plugin: Plugin, minor: int, *, editor: bool) -> Modules:
    return Modules(plugin, minor=minor, editor=editor)


def build_of(ninja: Ninja, plugin: Plugin, configuration: Configuration) -> Build:
    return Build(ninja, configuration, modules_of(plugin, configuration.minor, editor=configuration.editor))


def check(plugin: Plugin, *, jobs: int) -> None:
    ninja = Ninja(OUTPUT)
    pairs = [
        (build_of(ninja, plugin, editor), build_of(ninja, plugin, editor.as_game()))
        for editor in editor_configurations()
    ]
    already_run: set[tuple[Path, ...]] = set()
    for pair in pairs:
        for build in pair:
            for name in build.modules.listed:
                build.library(build.modules[name])
        # Versions that share these libraries differ only in the UAF trait, and the first of them has it.
        libraries = tuple(build.linked[name] for build in pair for name in ("PosePlan", "PosePlanTests"))
        # How sources are grouped changes what compiles, not what they do, so one file-by-file pair is enough to run.
        if libraries in already_run or not (pair[0].configuration.unity or pair is pairs[1]):
            continue
        already_run.add(libraries)
        runs = [(build.configuration.name, build.program(programs.specs(build))) for build in pair]
        programs.add_runs(ninja, plugin, runs)
    editor, game = pairs[0]
    game.program(programs.benchmark(game))
    ninja.run(jobs=jobs)
    symbols.check(editor=editor.linked["PosePlan"], game=[game.linked[name] for name in game.modules.listed])
    print(f"Built {2 * len(pairs)} configurations, and ran {2 * len(already_run)} of them.")
