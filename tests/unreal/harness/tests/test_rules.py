"""The real Build.cs files, for the platforms and faults that the matrix never meets."""

import shutil
import tempfile
import unittest
from pathlib import Path

from harness import rules
from harness.modules import Modules
from harness.plugin import RUST_RULES, Plugin
from harness.system import CHECKOUT, HarnessError


class RustModule(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.rules = Path(shutil.copy(CHECKOUT / RUST_RULES, self.folder))
        self.write("include/bridge.txt", "one\n")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def add_archive(self, folder: str, archive: str, system: str, bridge: str = "one\r\n") -> str:
        library = Path(archive).stem.removeprefix("lib")
        for name, text in [(archive, ""), (f"{library}.system.txt", system), ("bridge.txt", bridge)]:
            self.write(f"lib/{folder}/{name}", text)
        return str(self.folder / "lib" / folder / archive)

    def evaluate(self, platform: str, *, editor: bool = False) -> rules.Fields:
        return rules.evaluate([self.rules], minor=6, editor=editor, platform=platform)["PosePlanRust"]

    def test_a_windows_editor_and_game_each_link_their_own_archive(self) -> None:
        game = self.add_archive("Win64", "poseplan_unreal.lib", "ntdll.lib\r\n")
        editor = self.add_archive("Win64", "poseplan_editor.lib", "userenv.lib\n")
        for is_editor, archive, library in [(False, game, "ntdll.lib"), (True, editor, "userenv.lib")]:
            fields = self.evaluate("Win64", editor=is_editor)
            self.assertEqual(fields["PublicAdditionalLibraries"], [archive])
            self.assertEqual(fields["PublicSystemLibraries"], [library])

    def test_a_mac_links_each_architecture_that_was_packaged(self) -> None:
        arm = self.add_archive("Mac-arm64", "libposeplan_unreal.a", "framework Security\nm\n")
        fields = self.evaluate("Mac")
        self.assertEqual((fields["PublicFrameworks"], fields["PublicSystemLibraries"]), (["Security"], ["m"]))
        intel = self.add_archive("Mac-x64", "libposeplan_unreal.a", "")
        self.assertEqual(self.evaluate("Mac")["PublicAdditionalLibraries"], [arm, intel])

    def test_a_missing_archive_is_named(self) -> None:
        self.add_archive("Linux", "libposeplan_unreal.a", "")
        self.assertIn("no poseplan_unreal.lib for Win64", self.evaluate("Win64")["Refusal"][0])
        self.assertIn("no libposeplan_editor.a for Linux", self.evaluate("Linux", editor=True)["Refusal"][0])
        self.assertIn("supports Win64, Linux and Mac", self.evaluate("Android")["Refusal"][0])

    def test_an_archive_of_another_bridge_is_refused(self) -> None:
        self.add_archive("Linux", "libposeplan_unreal.a", "", bridge="two")
        self.assertIn("another version of the bridge", self.evaluate("Linux")["Refusal"][0])


class Targets(unittest.TestCase):
    plugin = Plugin.from_checkout(CHECKOUT)

    def test_the_trait_builds_in_one_version(self) -> None:
        built = [
            minor for minor in range(5, 9) if "PosePlanUAF" in Modules(self.plugin, minor=minor, editor=False).listed
        ]
        self.assertEqual(built, [7])

    def test_a_game_has_no_editor_module(self) -> None:
        game = Modules(self.plugin, minor=5, editor=False)
        for name in ("PosePlanEditor", "PosePlanGraph", "UnrealEd"):
            with self.assertRaisesRegex(HarnessError, "editor-only"):
                game[name]

    def test_only_the_runtime_module_sees_the_bridge(self) -> None:
        modules = Modules(self.plugin, minor=7, editor=True).by_name.values()
        self.assertEqual([each.name for each in modules if "PosePlanRust" in each.private_dependencies], ["PosePlan"])
        self.assertEqual([each.name for each in modules if "PosePlanRust" in each.public_dependencies], [])
