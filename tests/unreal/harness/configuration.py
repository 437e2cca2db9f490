"""One way to build everything, and the compiler flags that follow from it."""

from dataclasses import dataclass, replace
from typing import Literal

from .system import llvm

Compiler = Literal["clang", "gcc"]
Flavour = Literal["plain", "debug", "asan", "optimised"]

DRIVERS: dict[Compiler, list[str]] = {"clang": [llvm("clang++"), "-stdlib=libc++"], "gcc": ["g++"]}
# Each compiler's own linker: lld, as in the engine, and GNU's.
LINKERS: dict[Compiler, str] = {"clang": "-fuse-ld=lld", "gcc": "-fuse-ld=gold"}
FLAVOURS: dict[Flavour, list[str]] = {
    "plain": ["-O0"],
    "debug": ["-O0", "-g1"],
    "asan": ["-O0", "-g1", "-fsanitize=address", "-fno-omit-frame-pointer"],
    "optimised": ["-O2"],
}
LANGUAGE = ["-std=c++20", "-fno-exceptions", "-fno-rtti", "-fPIC", "-pthread"]
VISIBILITY = ["-fvisibility=hidden", "-fvisibility-inlines-hidden"]
# An override often has no use for one of the engine's parameters.
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wundef", "-Werror", "-Wno-unused-parameter"]


@dataclass(frozen=True)
class Configuration:
    compiler: Compiler
    minor: int
    editor: bool
    unity: bool
    flavour: Flavour = "plain"

    @property
    def name(self) -> str:
        target, style = "editor" if self.editor else "game", "unity" if self.unity else "files"
        return f"{self.compiler} 5.{self.minor} {target} {style} {self.flavour}"

    def as_game(self) -> "Configuration":
        return replace(self, editor=False)

    @property
    def driver(self) -> list[str]:
        return DRIVERS[self.compiler] + FLAVOURS[self.flavour]

    def compile_flags(self) -> list[str]:
        definitions = {
            "ENGINE_MAJOR_VERSION": 5,
            "ENGINE_MINOR_VERSION": self.minor,
            "WITH_EDITOR": int(self.editor),
            "WITH_EDITORONLY_DATA": int(self.editor),
            "WITH_DEV_AUTOMATION_TESTS": 1,
            "UE_BUILD_DEVELOPMENT": 1,
            "UE_BUILD_SHIPPING": 0,
            "PLATFORM_LINUX": 1,
            "PLATFORM_MAC": 0,
            "PLATFORM_WINDOWS": 0,
        }
        return [*LANGUAGE, *VISIBILITY, *WARNINGS, *(f"-D{name}={value}" for name, value in definitions.items())]

    def link_flags(self) -> list[str]:
        # The archive's symbols stay inside the module that links it, as they do in a Windows DLL.
        flags = [
            LINKERS[self.compiler],
            "-pthread",
            "-Wl,--exclude-libs,libposeplan_unreal.a,--exclude-libs,libposeplan_editor.a",
            "-Wl,--gc-sections",
            "-Wl,-rpath,$ORIGIN",
        ]
        # The sanitizer's own symbols are undefined until a program brings them.
        if self.flavour != "asan":
            flags.append("-Wl,--no-undefined")
        if self.flavour == "plain":
            flags.append("-Wl,--strip-debug")
        return flags
