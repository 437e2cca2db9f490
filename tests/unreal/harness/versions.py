"""Finds which engine versions the sources tell apart, so that the others are built once."""

import operator
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from .cpp_text import file_directives

# The first of a group stands for it, and the UAF plugin needs that to be 5.7.
MINOR_VERSIONS = (7, 5, 6, 8)

GUARD = re.compile(r"UE_VERSION_OLDER_THAN\(\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*\)")
COMPARISON = re.compile(r"(?:^|&&|\|\|)\s*ENGINE_MINOR_VERSION\s*(<=|>=|<|>)\s*(\d+)\s*(?=$|&&|\|\|)")
OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ANY_VERSION_MACRO = re.compile(r"UE_VERSION_|ENGINE_MINOR_VERSION")
DEFINES_THE_GUARDS = "EngineVersionComparison.h"


def answers(conditions: Iterable[str], minor: int) -> tuple[int, ...]:
    """Equal for two versions only if every condition treats them alike."""
    found: list[int] = []
    for condition in conditions:
        found += [(5, minor, 0) < tuple(map(int, limit)) for limit in GUARD.findall(condition)]
        found += [OPERATORS[sign](minor, int(limit)) for sign, limit in COMPARISON.findall(condition)]
        # A test that is spelled another way might tell any two apart.
        if ANY_VERSION_MACRO.search(COMPARISON.sub("", GUARD.sub("", condition))):
            found.append(minor)
    return tuple(found)


def conditions_in(files: Iterable[Path], *, editor: bool) -> list[str]:
    return [
        argument
        for file in files
        if file.name != DEFINES_THE_GUARDS
        for _, name, argument in file_directives(file, editor=editor)
        if name in ("if", "elif", "define") and ANY_VERSION_MACRO.search(argument)
    ]


def representative(conditions: Sequence[str], minor: int) -> int:
    """The one version that is built for all that these conditions treat like `minor`."""
    return next(each for each in MINOR_VERSIONS if answers(conditions, each) == answers(conditions, minor))
