#!/usr/bin/env python3
"""Builds the Unreal plugin against the stand-in engine and runs its tests. See docs/stand-in.md."""

import sys

from harness.command import main

if __name__ == "__main__":
    sys.exit(main())
