"""What a header declares."""

from dataclasses import dataclass, field
from pathlib import Path


class HeaderError(Exception):
    """A header that cannot be read."""


@dataclass(frozen=True)
class Token:
    text: str
    line: int
    conditions: tuple[str, ...]
    """The enclosing `#if` expressions, outermost first."""


@dataclass
class Marked:
    """Something that follows a reflection macro."""

    name: str
    macro: Token
    specifiers: dict[str, str]
    """Keys are in lower case, since the real tool ignores it. Those inside `meta` start `meta.`."""

    def has(self, *names: str) -> bool:
        return any(name.lower() in self.specifiers for name in names)


@dataclass
class Variable:
    name: str
    type: list[str]


@dataclass
class Property(Marked):
    type: list[str]
    access: str
    is_bitfield: bool


@dataclass
class Function(Marked):
    result: list[str]
    parameters: list[Variable]
    is_static: bool


@dataclass
class Record(Marked):
    """A UCLASS or a USTRUCT."""

    base: str | None
    is_exported: bool
    body_line: int | None = None
    properties: list[Property] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    plain_members: list[list[str]] = field(default_factory=list)

    @property
    def is_class(self) -> bool:
        return self.macro.text == "UCLASS"


@dataclass
class Enum(Marked):
    is_scoped: bool
    underlying: str | None


@dataclass
class Delegate(Marked):
    """A dynamic multicast delegate."""

    parameters: list[Variable]


@dataclass
class Header:
    path: Path
    includes: list[Token] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    enums: list[Enum] = field(default_factory=list)
    delegates: list[Delegate] = field(default_factory=list)
    stray_macros: list[Token] = field(default_factory=list)
    uncopyable: set[str] = field(default_factory=set)
    """The structs whose traits say `WithCopy = false`."""

    @property
    def types(self) -> list[Marked]:
        return [*self.records, *self.enums, *self.delegates]

    @property
    def generated_name(self) -> str:
        return f"{self.path.stem}.generated.h"

    @property
    def is_reflected(self) -> bool:
        included = any(include.text.endswith(".generated.h") for include in self.includes)
        return included or bool(self.types)
