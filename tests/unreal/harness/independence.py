"""Checks that shipped code cannot tell the stand-in from the engine."""

import re

from .cpp_text import directives, without_comments

# What a condition in shipped code may test. All of them are the engine's.
ENGINE_MACROS = frozenset(
    {
        "defined",
        "CPUPROFILERTRACE_ENABLED",
        "ENABLE_ANIM_DEBUG",
        "PLATFORM_LINUX",
        "PLATFORM_MAC",
        "PLATFORM_WINDOWS",
        "UE_BUILD_SHIPPING",
        "UE_VERSION_OLDER_THAN",
        "WITH_DEV_AUTOMATION_TESTS",
        "WITH_EDITOR",
        "WITH_EDITORONLY_DATA",
    }
)


def problems(text: str) -> list[tuple[int, str]]:
    """Each with its line number."""
    found: list[tuple[int, str]] = []
    for line, name, argument in directives(text):
        if name in ("if", "elif", "ifdef", "ifndef"):
            unknown = sorted(set(re.findall(r"\b[A-Za-z_]\w*", argument)) - ENGINE_MACROS)
            found += [
                (line, f"a condition tests {macro}, which is not a known macro of the engine") for macro in unknown
            ]
        if name == "include" and re.search(r'\.\./|^["<]/', argument):
            found.append((line, f"{argument} goes round the include paths"))
    for line, code in enumerate(without_comments(text).splitlines(), start=1):
        if re.search(r"StandIn(?![a-z])|STAND_?IN(?![A-Z])", code):
            found.append((line, "shipped code names the stand-in"))
    return found
