"""Turns a configuration into compile and link commands.

Each output is named after the command that makes it, so configurations share whatever they have in common.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import header_tool, versions
from .configuration import LANGUAGE, VISIBILITY, Configuration
from .cpp_text import includes, reached_from, starts_with
from .modules import Module, Modules
from .ninja import Ninja
from .system import OUTPUT, write_if_changed

EXPORT = '__attribute__((visibility("default")))'


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Build:
    ninja: Ninja
    configuration: Configuration
    modules: Modules
    linked: dict[str, Path] = field(default_factory=dict)

    def library(self, module: Module) -> Path:
        """As in the engine, it links only what its rules name, though it sees the headers of more."""
        linked = [self.modules[name] for name in module.dependencies]
        if not module.shipped:
            linked = self.modules.closure(module.dependencies)
        return self.link(module, linked, shared=True)

    def program(self, module: Module) -> Path:
        modules = self.modules.closure(module.dependencies)
        return self.link(module, [each for each in modules if not each.external or each.name in module.dependencies])

    def link(self, module: Module, linked: Sequence[Module], *, shared: bool = False) -> Path:
        if module.name in self.linked:
            return self.linked[module.name]
        inputs = [self.compile(module, source) for source in self.units(module)]
        inputs += [self.library(each) for each in linked if not each.external]
        inputs += [archive for each in linked for archive in each.archives]
        system = [f"-l{name}" for each in linked for name in each.system_libraries]
        # A module registers itself as it loads, though nothing may call it.
        command: list[str | Path] = [
            *self.configuration.driver,
            *self.configuration.link_flags(),
            "-Wl,--no-as-needed",
            *inputs,
            *system,
        ]
        name = f"{module.name}-{digest(command)}"
        output = OUTPUT / "bin" / (f"lib{name}.so" if shared else name)
        if shared:
            command += ["-shared", f"-Wl,-soname,{output.name}"]
        description = f"link {module.name} ({self.configuration.name})"
        self.linked[module.name] = self.ninja.add(output, [*command, "-o", output], inputs, description=description)
        return output

    def units(self, module: Module) -> list[Path]:
        sources = [file for file in module.files() if file.suffix == ".cpp"]
        if module.reflected:
            sources.append(header_tool.generated(module.name, module.folder) / f"{module.name}.gen.cpp")
        # One compiler is enough to find a missing include outside the runtime module.
        is_spared = self.configuration.compiler == "gcc" and module.name != "PosePlan"
        if not (self.configuration.unity or module.always_unity or is_spared):
            return sources
        unity = OUTPUT / "unity" / digest(module.folder, module.name) / f"UnifiedSource.{module.name}.cpp"
        write_if_changed(unity, "".join(f'#include "{source}"\n' for source in sources))
        return [unity]

    def compile(self, module: Module, source: Path) -> Path:
        folders, editor = tuple(self.include_folders(module)), self.configuration.editor
        reached = reached_from(source, folders, editor=editor)
        conditions = versions.conditions_in(sorted(reached), editor=editor)
        minor = versions.representative(conditions, self.configuration.minor)
        configuration = replace(self.configuration, minor=minor)
        command: list[str | Path] = [
            *configuration.driver,
            *configuration.compile_flags(),
            *self.module_flags(module),
            "-c",
            source,
        ]
        # Only what the source would read anyway, so that no missing include is hidden.
        precompiled: list[Path] = []
        if any("cxx.h" in includes(file, editor=editor) for file in reached):
            precompiled = [self.standard_headers()]
        elif starts_with("CoreMinimal.h", source, folders):
            precompiled = [self.core_headers()]
        for file in precompiled:
            command += ["-Winvalid-pch", "-include", file.with_suffix("")]
        output = OUTPUT / "objects" / f"{source.stem}-{digest(command)}.o"
        description = f"compile {source.name} ({configuration.name})"
        return self.ninja.add(output, [*command, "-o", output], precompiled, description=description, compiles=True)

    def standard_headers(self) -> Path:
        """Precompiles the standard headers of `cxx.h`, which take most of the time of a source that includes it."""
        cxx = self.modules["PosePlanRust"].folder / "include/cxx.h"
        text = "".join(f"#include <{name}>\n" for name in includes(cxx) if not name.endswith(".h"))
        return self.precompile("Standard", text, [*LANGUAGE, *VISIBILITY])

    def core_headers(self) -> Path:
        """One serves every version. If they ever test the version, -Wundef will say so."""
        flags = [flag for flag in self.configuration.compile_flags() if "ENGINE_MINOR_VERSION" not in flag]
        # Clang finds `__builtin_va_list` ambiguous if <stdarg.h> first comes after these.
        text = '#include <stdarg.h>\n#include "CoreMinimal.h"\n'
        return self.precompile("Core", text, flags + self.module_flags(self.modules["Core"]))

    def precompile(self, name: str, text: str, flags: Sequence[str]) -> Path:
        is_clang = self.configuration.compiler == "clang"
        command = [*self.configuration.driver, *flags, *["-fpch-instantiate-templates"] * is_clang]
        header = OUTPUT / "precompiled" / f"{name}-{digest(command)}.h"
        write_if_changed(header, text)
        output = header.with_suffix(".h.pch" if is_clang else ".h.gch")
        description = f"precompile the {name.lower()} headers ({self.configuration.name})"
        line: list[str | Path] = [*command, "-xc++-header", header, "-o", output]
        return self.ninja.add(output, line, description=description, compiles=True)

    def include_folders(self, module: Module) -> list[Path]:
        folders = [module.folder / "Private"]
        for each in [module, *self.modules.visible_to(module)]:
            folders.append(each.folder / "Public")
            if each.reflected:
                folders.append(header_tool.generated(each.name, each.folder))
        return [folder for folder in folders if folder.is_dir()]

    def module_flags(self, module: Module) -> list[str]:
        flags = [f"-I{folder}" for folder in self.include_folders(module)] + module.private_flags
        for each in [module, *self.modules.visible_to(module)]:
            flags += [f"-D{each.name.upper()}_API={EXPORT}", *each.public_flags]
        return flags
