"""The command line. Run it from tests/unreal as `python3 -m header_tool`."""

import argparse
import sys
from pathlib import Path

from .generate import generate
from .model import HeaderError
from .rules import check
from .scan import scan_folder


def main() -> int:
    parser = argparse.ArgumentParser(prog="header_tool")
    commands = parser.add_subparsers(dest="command", required=True)
    writer = commands.add_parser("generate", help="write a module's reflection code")
    writer.add_argument("--module", required=True)
    writer.add_argument("--out", required=True, type=Path)
    writer.add_argument("folder", type=Path)
    checker = commands.add_parser("check", help="check headers against the real tool's rules")
    checker.add_argument("folders", nargs="+", type=Path)
    checker.add_argument("--engine", type=Path, default=Path(__file__).parent.parent / "engine")
    arguments = parser.parse_args()

    try:
        if arguments.command == "generate":
            generate(arguments.module, scan_folder(arguments.folder), arguments.out)
            return 0
        headers = [header for folder in arguments.folders for header in scan_folder(folder)]
        problems = check(headers, scan_folder(arguments.engine))
    except HeaderError as error:
        print(error, file=sys.stderr)
        return 1
    for problem in problems:
        print(problem, file=sys.stderr)
    print(f"{len(headers)} headers checked, {len(problems)} problems")
    return 1 if problems or not headers else 0


if __name__ == "__main__":
    sys.exit(main())
