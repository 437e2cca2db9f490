"""Collects commands into a ninja file, and runs it."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from .system import run, write_if_changed

RULES = """\
rule compile
  command = $line -MD -MF $out.d
  depfile = $out.d
  deps = gcc
rule do
  command = $line
"""


class Ninja:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.edges: dict[Path, str] = {}

    def add(
        self,
        output: Path,
        command: Sequence[str | Path],
        inputs: Sequence[Path] = (),
        *,
        description: str,
        compiles: bool = False,
    ) -> Path:
        """A command that never makes its output runs every time. The first command given for an output stands."""
        line = shlex.join(map(str, command)).replace("$", "$$")
        self.edges.setdefault(
            output,
            f"build {escaped(output)}: {'compile' if compiles else 'do'} {' '.join(map(escaped, inputs))}\n"
            f"  line = {line}\n  description = {description}\n",
        )
        return output

    def run(self, *, jobs: int) -> None:
        """Goes on after a failure, so that one run shows them all."""
        file = self.folder / "build.ninja"
        write_if_changed(file, f"builddir = {escaped(self.folder)}\n{RULES}{''.join(self.edges.values())}")
        run("ninja", "-f", file, "-k", "0", "-j", str(jobs), name="a command above")


def escaped(path: Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "$ ").replace(":", "$:")
