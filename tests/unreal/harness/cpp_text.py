"""The little that the harness reads out of C++ without a compiler."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL
)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)((?:\\\n|[^\n])*)", re.MULTILINE)
EDITOR_ONLY = re.compile(r"(?:\w+ && )*WITH_EDITOR(?: && [^|?]*)?")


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


def in_a_game(found: Iterable[tuple[int, str, str]]) -> Iterator[tuple[int, str, str]]:
    """Leaves out each `#if` that plainly needs WITH_EDITOR, and all that is in its first branch."""
    depth = 0
    for line, name, argument in found:
        if depth == 0:
            depth = int(name == "if" and EDITOR_ONLY.fullmatch(argument) is not None)
        elif name.startswith("if"):
            depth += 1
        elif name == "endif" or (depth == 1 and name.startswith("el")):
            depth -= 1
        if depth == 0:
            yield line, name, argument


@cache
def file_directives(path: Path, *, editor: bool = True) -> list[tuple[int, str, str]]:
    return list(directives(path.read_text()) if editor else in_a_game(file_directives(path)))


def includes(path: Path, *, editor: bool = True) -> list[str]:
    return [argument[1:-1] for _, name, argument in file_directives(path, editor=editor) if name == "include"]


def reached_from(source: Path, include_folders: tuple[Path, ...], *, editor: bool) -> set[Path]:
    """Every file that a source could include from these folders, whichever way its other conditions go."""
    reached, waiting = {source}, [source]
    while waiting:
        for file in included_by(waiting.pop(), include_folders, editor=editor) - reached:
            reached.add(file)
            waiting.append(file)
    return reached


def starts_with(header: str, source: Path, include_folders: tuple[Path, ...]) -> bool:
    """Whether following each file's first directive leads to this header, so that nothing is read before it."""
    file: Path | None = source
    seen: set[Path] = set()
    while file is not None and file not in seen:
        seen.add(file)
        first = next((each[1:] for each in file_directives(file) if each[1:] != ("pragma", "once")), ("", ""))
        if first[0] != "include":
            return False
        if first[1][1:-1] == header:
            return True
        file = next(filter(None, (found_at(each, first[1][1:-1]) for each in (file.parent, *include_folders))), None)
    return False


@cache
def included_by(file: Path, include_folders: tuple[Path, ...], *, editor: bool) -> frozenset[Path]:
    folders = (file.parent, *include_folders)
    candidates = (found_at(folder, header) for header in includes(file, editor=editor) for folder in folders)
    return frozenset(filter(None, candidates))


@cache
def found_at(folder: Path, header: str) -> Path | None:
    return (folder / header).resolve() if (folder / header).is_file() else None
