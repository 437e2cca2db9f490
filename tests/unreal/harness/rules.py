"""Compiles the real Build.cs and Target.cs files against declarations, and runs them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from .system import HERE, OUTPUT, capture

# What one module's rules set, by field name. `Refusal` holds the message of a BuildException.
Fields = defaultdict[str, list[str]]


def evaluate(files: Sequence[Path], *, minor: int, editor: bool, platform: str = "Linux") -> dict[str, Fields]:
    """What each module's rules give for one target."""
    tool = compiled(sorted((HERE / "build_tool").glob("*.cs")), "exe")
    defines = ",".join(f"UE_5_{each}_OR_LATER" for each in range(minor + 1))
    rules = compiled(files, "library", f"-reference:{tool}", f"-define:{defines}")
    module_files = [file for file in files if file.name.endswith(".Build.cs")]
    printed = capture("mono", tool, rules, platform, "editor" if editor else "game", str(minor), *module_files)

    modules: dict[str, Fields] = defaultdict(lambda: defaultdict(list))
    for line in printed.splitlines():
        module, field, value = line.split("\t")
        modules[module][field].append(value)
    return dict(modules)


def compiled(sources: Sequence[Path], kind: str, *flags: str) -> Path:
    """Named after what went in, so that it is compiled once."""
    inputs = b"\0".join([*(source.read_bytes() for source in sources), *(flag.encode() for flag in flags)])
    assembly = OUTPUT / "rules" / f"{kind}{hashlib.sha256(inputs).hexdigest()[:16]}.{'exe' if kind == 'exe' else 'dll'}"
    if not assembly.exists():
        assembly.parent.mkdir(parents=True, exist_ok=True)
        capture("mcs", "-warnaserror", f"-target:{kind}", f"-out:{assembly}", *flags, *sources)
    return assembly
