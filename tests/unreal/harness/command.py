"""The command line."""

import argparse
import os
import sys
from pathlib import Path

from . import lint, matrix, programs
from .configuration import Configuration
from .ninja import Ninja
from .plugin import Plugin, package, package_folder
from .system import OUTPUT, HarnessError, llvm, run
from .versions import MINOR_VERSIONS


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--package", type=Path, metavar="DIR", help="take this packaged folder, and skip cargo")
    common.add_argument("--no-cargo", action="store_true", help="take the folder that the last run packaged")
    common.add_argument("-j", "--jobs", type=int, default=os.cpu_count() or 1, help="how many commands run at once")

    top = argparse.ArgumentParser(description="Builds the plugin against the stand-in engine, and runs its tests.")
    modes = top.add_subparsers(title="modes", metavar="MODE")
    for name, action, summary in [
        ("all", everything, "matrix, then lint, on the packaged folder (the default)"),
        ("matrix", whole_matrix, "build and run every configuration"),
        ("lint", lint_only, "formatting, clang-tidy, the header tool's rules, source tags"),
        ("format", format_sources, "rewrite the C++ with clang-format"),
        ("dev", develop, "build and run one configuration, straight from the checkout"),
        ("bench", bench, "build with optimisation and the release archive, and run the benchmark"),
    ]:
        modes.add_parser(name, parents=[common], help=summary, description=summary).set_defaults(action=action)

    dev = modes.choices["dev"]
    dev.add_argument("filter", nargs="?", default="", help="run only the specs whose names contain this")
    dev.add_argument("--game", action="store_true", help="without WITH_EDITOR; loads what the last editor run cooked")
    dev.add_argument("--gcc", action="store_true", help="g++ in place of clang and libc++")
    dev.add_argument("--unity", action="store_true", help="one translation unit a module")
    dev.add_argument("--asan", action="store_true", help="under AddressSanitizer")
    dev.add_argument("--engine", choices=[f"5.{minor}" for minor in sorted(MINOR_VERSIONS)], default="5.7")
    dev.add_argument("--only", nargs="+", metavar="MODULE", help="build these modules, and run nothing")
    modes.choices["bench"].add_argument("arguments", nargs="*", help="passed to the benchmark")
    return top


def packaged(options: argparse.Namespace, profile: str) -> Path:
    if options.package:
        return Path(options.package).resolve()
    return package_folder(profile) if options.no_cargo else package(profile)


def everything(options: argparse.Namespace) -> None:
    options.package = packaged(options, "dev")
    whole_matrix(options)
    lint_only(options)


def whole_matrix(options: argparse.Namespace) -> None:
    matrix.check(Plugin.from_package(packaged(options, "dev")), jobs=options.jobs)


def lint_only(options: argparse.Namespace) -> None:
    lint.check(Plugin.from_checkout(packaged(options, "dev")), jobs=options.jobs)


def format_sources(_: argparse.Namespace) -> None:
    run(llvm("clang-format"), "-i", *lint.formatted_files())


def develop(options: argparse.Namespace) -> None:
    plugin = Plugin.from_checkout(packaged(options, "dev"))
    configuration = Configuration(
        "gcc" if options.gcc else "clang",
        int(options.engine.removeprefix("5.")),
        editor=not options.game,
        unity=options.unity,
        flavour="asan" if options.asan else "debug",
    )
    build = matrix.build_of(Ninja(OUTPUT), plugin, configuration)
    if options.only:
        for name in options.only:
            build.library(build.modules[name])
        build.ninja.run(jobs=options.jobs)
        return
    program = build.program(programs.specs(build))
    build.ninja.run(jobs=options.jobs)
    print(f"Running {program}", flush=True)
    run(
        *programs.invocation(plugin, programs.scratch("dev", emptied=configuration.editor), program),
        options.filter,
        name="the specs",
    )


def bench(options: argparse.Namespace) -> None:
    plugin = Plugin.from_package(packaged(options, "release"))
    configuration = Configuration("clang", MINOR_VERSIONS[0], editor=False, unity=True, flavour="optimised")
    build = matrix.build_of(Ninja(OUTPUT), plugin, configuration)
    program = build.program(programs.benchmark(build))
    build.ninja.run(jobs=options.jobs)
    run(
        *programs.invocation(plugin, programs.scratch("bench", emptied=True), program),
        *options.arguments,
        name="the benchmark",
    )


def main() -> int:
    options = parser().parse_args(sys.argv[1:] or ["all"])
    try:
        options.action(options)
    except HarnessError as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    return 0
