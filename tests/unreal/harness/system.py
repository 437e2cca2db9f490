"""Where things are, and how programs are run."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parents[1]
CHECKOUT = HERE.parents[1]
STAND_IN = HERE / "engine"
SCENES = HERE / "scenes"
OUTPUT = Path(os.environ.get("CARGO_TARGET_DIR", CHECKOUT / "target")).resolve() / "unreal"


class HarnessError(Exception):
    """A failure whose message is all that the user needs."""


def llvm(program: str) -> str:
    """Version 19 where it is installed, since Unreal builds with 18 to 20."""
    return f"{program}-19" if shutil.which(f"{program}-19") else program


def capture(*command: str | Path, folder: Path = CHECKOUT) -> str:
    """Runs a program that must succeed, and returns what it printed."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except FileNotFoundError as cause:
        raise HarnessError(f"{command[0]} is not installed; .ci/run installs it") from cause
    if done.returncode != 0:
        raise HarnessError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def run(*command: str | Path, name: str | None = None) -> None:
    """Runs a program that must succeed, and lets it print."""
    try:
        status = subprocess.run(command, cwd=CHECKOUT, check=False).returncode
    except FileNotFoundError as cause:
        raise HarnessError(f"{command[0]} is not installed; .ci/run installs it") from cause
    if status != 0:
        raise HarnessError(f"{name or command[0]} failed")


def write_if_changed(path: Path, text: str) -> None:
    """Keeps an unchanged file's date, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def cpp_files(folders: Iterable[Path]) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".h", ".inl", ".cpp"))
