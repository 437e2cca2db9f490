"""The modules of one target, and what each may see of the others."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from . import rules
from .cpp_text import includes
from .plugin import Plugin
from .system import STAND_IN, HarnessError, cpp_files

# The engine modules that a packaged game has. Every other one in the stand-in is the editor's.
GAME_MODULES = frozenset(
    {"Core", "CoreUObject", "Projects", "Engine", "AssetRegistry", "Slate", "SlateCore", "UAF", "UAFAnimGraph"}
)


@dataclass
class Module:
    name: str
    folder: Path
    shipped: bool
    external: bool = False
    # Whether the header tool reads it.
    reflected: bool = True
    always_unity: bool = False
    # Given for a program; a module's are found in its folder.
    sources: list[Path] | None = None
    # Why its rules will not build for this target.
    refusal: str | None = None
    public_dependencies: list[str] = field(default_factory=list)
    private_dependencies: list[str] = field(default_factory=list)
    public_flags: list[str] = field(default_factory=list)
    private_flags: list[str] = field(default_factory=list)
    archives: list[Path] = field(default_factory=list)
    system_libraries: list[str] = field(default_factory=list)

    @property
    def dependencies(self) -> list[str]:
        return self.public_dependencies + self.private_dependencies

    def files(self) -> list[Path]:
        return cpp_files([self.folder]) if self.sources is None else self.sources


class Modules:
    """Every module that one version's editor or game could build."""

    def __init__(self, plugin: Plugin, *, minor: int, editor: bool) -> None:
        self.by_name = stand_in_modules(editor=editor)
        folders, types = plugin.module_folders(), plugin.module_types()
        for name, fields in rules.evaluate(plugin.rules, minor=minor, editor=editor).items():
            if editor or types.get(name, "Runtime") == "Runtime":
                self.by_name[name] = shipped_module(name, folders[name], fields)
        # What the descriptors ask for, less a module that is pinned to another version.
        self.listed = [name for name in types if name in self.by_name and not self.by_name[name].refusal]

    def __getitem__(self, name: str) -> Module:
        if name not in self.by_name:
            raise HarnessError(f"this target has no module {name}: it is not in the stand-in, or is editor-only")
        if refusal := self.by_name[name].refusal:
            raise HarnessError(refusal)
        return self.by_name[name]

    def visible_to(self, module: Module) -> list[Module]:
        """Whose public headers it may include: its dependencies, and whatever those make public."""
        return self.closure(module.dependencies, public_only=True)

    def closure(self, names: Iterable[str], *, public_only: bool = False) -> list[Module]:
        """Each module after those that it depends on."""
        found: dict[str, Module] = {}

        def visit(name: str, path: tuple[str, ...]) -> None:
            if name in path:
                raise HarnessError(f"modules depend on each other: {' -> '.join((*path, name))}")
            if name not in found:
                module = self[name]
                for dependency in module.public_dependencies if public_only else module.dependencies:
                    visit(dependency, (*path, name))
                found[name] = module

        for name in names:
            visit(name, ())
        return list(found.values())


def shipped_module(name: str, folder: Path, fields: rules.Fields) -> Module:
    return Module(
        name,
        folder,
        shipped=True,
        external=fields["Type"] == ["External"],
        reflected=fields["Type"] != ["External"],
        refusal=next(iter(fields["Refusal"]), None),
        public_dependencies=fields["PublicDependencyModuleNames"],
        private_dependencies=fields["PrivateDependencyModuleNames"],
        public_flags=[
            *(f"-I{folder / path}" for path in fields["PublicIncludePaths"]),
            *(f"-isystem{folder / path}" for path in fields["PublicSystemIncludePaths"]),
            *(f"-D{definition}" for definition in fields["PublicDefinitions"]),
        ],
        private_flags=[
            *(f"-I{folder / path}" for path in fields["PrivateIncludePaths"]),
            *(f"-D{definition}" for definition in fields["PrivateDefinitions"]),
        ],
        archives=[Path(path) for path in fields["PublicAdditionalLibraries"]],
        system_libraries=fields["PublicSystemLibraries"],
    )


def stand_in_modules(*, editor: bool) -> dict[str, Module]:
    """They have no rules: each depends on the modules whose headers it includes."""
    names = [folder.name for folder in sorted(STAND_IN.glob("*/")) if editor or folder.name in GAME_MODULES]

    def used(name: str, part: str) -> list[str]:
        return [other for other in included_modules(STAND_IN / name / part) if other != name and other in names]

    return {
        name: Module(
            name,
            STAND_IN / name,
            shipped=False,
            always_unity=True,
            public_dependencies=used(name, "Public"),
            private_dependencies=used(name, "Private"),
        )
        for name in names
    }


@cache
def included_modules(folder: Path) -> list[str]:
    headers = {header for file in cpp_files([folder]) for header in includes(file)}
    publics = sorted(STAND_IN.glob("*/Public"))
    return [public.parent.name for public in publics if any((public / header).is_file() for header in headers)]
