"""The files that are written. What the code in them does is tested by the `StandIn` specs."""

import os
import tempfile
import unittest
from pathlib import Path

from .generate import generate
from .scan import scan

THING = """#include "Thing.generated.h"
UCLASS({})
class UThing : public UObject
{{
    GENERATED_BODY()
}};
"""


class Generate(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.header = self.out / "Thing.generated.h"

    def write(self, text: str) -> None:
        generate("Game", [scan(Path("Thing.h"), text)], self.out)

    def test_static_class_is_exported_only_on_request(self) -> None:
        self.write(THING.format(""))
        self.assertNotIn("GAME_API", self.header.read_text())
        self.write(THING.format("MinimalAPI"))
        self.assertIn("GAME_API", self.header.read_text())

    def test_an_unchanged_header_is_left_alone(self) -> None:
        self.write(THING.format(""))
        os.utime(self.header, (0, 0))
        self.write(THING.format(""))
        self.assertEqual(self.header.stat().st_mtime, 0)

    def test_a_header_that_stops_being_reflected_loses_its_output(self) -> None:
        self.write(THING.format(""))
        self.write("struct FPlain {};")
        self.assertEqual([path.name for path in self.out.iterdir()], ["Game.gen.cpp"])
