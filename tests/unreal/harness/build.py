"""Turns a configuration into compile and link commands.

Each output is named after the command that makes it, so configurations share whatever they have in common.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import header_tool, versions
from .configuration import LANGUAGE, VISIBILITY, Configuration
from .cpp_text import includes, reached_from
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
        reached = reached_from(source, tuple(self.include_folders(module)))
        minor = versions.representative(versions.conditions_in(sorted(reached)), self.configuration.minor)
        configuration = replace(self.configuration, minor=minor)
        command: list[str | Path] = [
            *configuration.driver,
            *configuration.compile_flags(),
            *self.module_flags(module),
            "-c",
            source,
        ]
        precompiled: list[Path] = []
        if any("cxx.h" in includes(file) for file in reached):
            header, precompiled = self.standard_headers()
            command += ["-Winvalid-pch", "-include", header]
        output = OUTPUT / "objects" / f"{source.stem}-{digest(command)}.o"
        description = f"compile {source.name} ({configuration.name})"
        return self.ninja.add(output, [*command, "-o", output], precompiled, description=description, compiles=True)

    def standard_headers(self) -> tuple[Path, list[Path]]:
        """Precompiles the standard headers of `cxx.h`, which take most of the time of a source that includes it."""
        cxx = self.modules["PosePlanRust"].folder / "include/cxx.h"
        text = "".join(f"#include <{name}>\n" for name in includes(cxx) if not name.endswith(".h"))
        is_clang = self.configuration.compiler == "clang"
        command = [*self.configuration.driver, *LANGUAGE, *VISIBILITY, *["-fpch-instantiate-templates"] * is_clang]
        header = OUTPUT / "precompiled" / f"Standard-{digest(command)}.h"
        write_if_changed(header, text)
        output = header.with_suffix(".h.pch" if is_clang else ".h.gch")
        description = f"precompile the standard headers ({self.configuration.name})"
        self.ninja.add(output, [*command, "-xc++-header", header, "-o", output], description=description, compiles=True)
        return header, [output]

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
