"""The little that the harness reads out of C++ without a compiler."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL
)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)((?:\\\n|[^\n])*)", re.MULTILINE)


def blanked(text: str) -> str:
    """The same lines with nothing on them."""
    return re.sub(r"[^\n]", " ", text)


def without_comments(text: str) -> str:
    return COMMENT_OR_LITERAL.sub(lambda found: blanked(found[0]) if found[0][0] == "/" else found[0], text)


def directives(text: str) -> Iterator[tuple[int, str, str]]:
    """Each preprocessor directive's line number, name and argument."""
    code = without_comments(text)
    for found in DIRECTIVE.finditer(code):
        yield code.count("\n", 0, found.start()) + 1, found[1], found[2].strip()


@cache
def file_directives(path: Path) -> list[tuple[int, str, str]]:
    return list(directives(path.read_text()))


def includes(path: Path) -> list[str]:
    return [argument[1:-1] for _, name, argument in file_directives(path) if name == "include"]


def reached_from(source: Path, include_folders: tuple[Path, ...]) -> set[Path]:
    """Every file that a source could include from these folders, whichever way its conditions go."""
    reached, waiting = {source}, [source]
    while waiting:
        for file in included_by(waiting.pop(), include_folders) - reached:
            reached.add(file)
            waiting.append(file)
    return reached


@cache
def included_by(file: Path, include_folders: tuple[Path, ...]) -> frozenset[Path]:
    candidates = (found_at(folder, header) for header in includes(file) for folder in (file.parent, *include_folders))
    return frozenset(filter(None, candidates))


@cache
def found_at(folder: Path, header: str) -> Path | None:
    return (folder / header).resolve() if (folder / header).is_file() else None
