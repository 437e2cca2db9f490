"""The checks that read the C++ without running it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from . import header_tool, independence, matrix, programs, source_tags
from .configuration import Configuration
from .ninja import Ninja
from .plugin import Plugin
from .system import CHECKOUT, HERE, OUTPUT, STAND_IN, HarnessError, cpp_files, llvm, run
from .versions import MINOR_VERSIONS

SHIPPED = (CHECKOUT / "Source", CHECKOUT / "Plugin")


def formatted_files() -> list[Path]:
    return cpp_files([*SHIPPED, HERE])


def check(plugin: Plugin, *, jobs: int) -> None:
    """Runs every check before it fails."""
    checks: dict[str, Callable[[], None]] = {
        "independence from the stand-in": lambda: report(cpp_files(SHIPPED), independence.problems),
        "source tags": check_source_tags,
        "the header tool's rules": lambda: header_tool.check(plugin.source_folders()),
        "clang-format": lambda: run(llvm("clang-format"), "--dry-run", "--Werror", *formatted_files()),
        "clang-tidy": lambda: tidy(plugin, jobs),
    }
    failed = []
    for name, one_check in checks.items():
        print(f"Checking {name}", flush=True)
        try:
            one_check()
        except HarnessError as failure:
            print(failure, flush=True)
            failed.append(name)
    if failed:
        raise HarnessError(f"these checks failed: {', '.join(failed)}")


def report(files: Iterable[Path], problems: Callable[[str], list[tuple[int, str]]]) -> None:
    lines = [
        f"{file.relative_to(CHECKOUT)}:{line}: {what}" for file in files for line, what in problems(file.read_text())
    ]
    if lines:
        raise HarnessError("\n".join(lines))


def check_source_tags() -> None:
    headers = [file for file in cpp_files(STAND_IN.glob("*/Public")) if "StandIn" not in file.parts]
    files = [*headers, HERE / "build_tool/Declarations.cs"]
    declarations = [each for file in files for each in source_tags.declarations(file.read_text())]
    unconfirmed = sum(each.unconfirmed for each in declarations)
    print(f"{len(declarations)} declarations in the stand-in, of which {unconfirmed} are unconfirmed.")
    report(files, source_tags.problems)


def tidy(plugin: Plugin, jobs: int) -> None:
    """One unity file a module: the analyser follows the includes of a file named UnifiedSource."""
    build = matrix.build_of(Ninja(OUTPUT), plugin, Configuration("clang", MINOR_VERSIONS[0], editor=True, unity=True))
    modules = [module for module in build.modules.closure(build.modules.listed) if not module.external]
    for module in [*modules, programs.specs(build), programs.benchmark(build)]:
        settings = CHECKOUT / ("Source" if module.shipped and module.name != "PosePlanTests" else "tests/unreal")
        flags = ["-stdlib=libc++", *build.configuration.compile_flags(), *build.module_flags(module)]
        # At full depth the runtime module alone takes minutes.
        flags += ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow"]
        options = ["--quiet", f"--config-file={settings / '.clang-tidy'}", f"--header-filter=^{module.folder}/"]
        command: list[str | Path] = [llvm("clang-tidy"), *options, *build.units(module), "--", *flags]
        build.ninja.add(OUTPUT / f"tidy-{module.name}.always", command, description=f"clang-tidy {module.name}")
    build.ninja.run(jobs=jobs)
