"""Checks that a game links no importer, no compiler and no editor code."""

import re
from collections.abc import Sequence
from pathlib import Path

from .system import HarnessError, capture

EDITOR_ONLY = {
    "the plan compiler": r"poseplan_compiler",
    "the importers": r"poseplan_import",
    "the editor's bridge": r"poseplan_editor",
    "the plan parser": r"toml_parser",
    "the derived-data cache": r"DerivedDataCache",
}


def check(*, editor: Path, game: Sequence[Path]) -> None:
    """The editor's module must hold each of them, or their absence from the game would prove nothing."""
    in_editor, in_game = capture("nm", editor), capture("nm", *game)
    for what, pattern in EDITOR_ONLY.items():
        if not re.search(pattern, in_editor):
            raise HarnessError(f"no symbol in {editor.name} matches {pattern}, so the check for {what} is out of date")
        if found := re.search(rf"\S*{pattern}\S*", in_game):
            raise HarnessError(f"the game links {what}: {found[0]}")
    print("The game links no importer, compiler or editor symbol.")
