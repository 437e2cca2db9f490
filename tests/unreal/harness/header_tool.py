"""Runs the stand-in's header tool."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .system import HERE, OUTPUT, STAND_IN, capture, write_if_changed


def header_tool(*arguments: str | Path) -> str:
    return capture(sys.executable, "-m", "header_tool", *arguments, folder=HERE)


@cache
def generated(name: str, folder: Path) -> Path:
    """The folder of a module's generated files, brought up to date."""
    out = OUTPUT / "generated" / f"{name}-{hashlib.sha256(bytes(folder)).hexdigest()[:8]}"
    inputs = sorted([*folder.rglob("*.h"), *(HERE / "header_tool").glob("*.py")])
    stamp = "".join(f"{file} {file.stat().st_mtime_ns}\n" for file in inputs)
    if not (out / "inputs.txt").exists() or (out / "inputs.txt").read_text() != stamp:
        header_tool("generate", "--module", name, "--out", out, folder)
        write_if_changed(out / "inputs.txt", stamp)
    return out


def check(folders: Iterable[Path]) -> None:
    print(header_tool("check", *folders, "--engine", STAND_IN), end="")
