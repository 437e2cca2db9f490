"""The checks that read C++, each shown to fail."""

import tempfile
import unittest
from pathlib import Path

from harness import cpp_text, independence, source_tags, versions


class Versions(unittest.TestCase):
    def built_as(self, *conditions: str) -> list[int]:
        return [versions.representative(conditions, minor) for minor in range(5, 9)]

    def test_versions_are_built_apart_only_where_a_guard_parts_them(self) -> None:
        self.assertEqual(self.built_as(), [7, 7, 7, 7])
        self.assertEqual(self.built_as("WITH_EDITOR && ENGINE_MINOR_VERSION >= 6"), [5, 7, 7, 7])
        self.assertEqual(self.built_as("UE_VERSION_OLDER_THAN(5, 6, 0)"), [5, 7, 7, 7])
        self.assertEqual(self.built_as("!UE_VERSION_OLDER_THAN(5, 8, 0) || UE_VERSION_OLDER_THAN(5,7,0)"), [5, 5, 7, 8])

    def test_any_other_spelling_parts_them_all(self) -> None:
        self.assertEqual(self.built_as("ENGINE_MINOR_VERSION > 6 - 1"), [5, 6, 7, 8])


class Includes(unittest.TestCase):
    def test_a_game_skips_only_what_plainly_needs_the_editor(self) -> None:
        def kept(text: str) -> str:
            found = cpp_text.in_a_game(cpp_text.directives(text))
            return "".join(argument for _, name, argument in found if name == "include")

        nested = "#if WITH_EDITOR\n#if A\n#include a\n#else\n#include b\n#endif\n#else\n#include c\n#endif\n#include d"
        self.assertEqual(kept(nested), "cd")
        for condition in ["A && WITH_EDITOR", "WITH_EDITOR && A >= 6"]:
            self.assertEqual(kept(f"#if {condition}\n#include a\n#endif\n#include b"), "b", condition)
        for condition in ["!WITH_EDITOR", "WITH_EDITOR && A || B", "WITH_EDITORONLY_DATA"]:
            self.assertEqual(kept(f"#if {condition}\n#include a\n#endif\n#include b"), "ab", condition)

    def test_a_source_starts_with_a_header_only_if_nothing_comes_before_it(self) -> None:
        texts = {
            "Own.h": '#pragma once\n#include "Core.h"',
            "Bare.h": "#pragma once",
            "First.cpp": '#include "Own.h"',
            "Second.cpp": '#include "Bare.h"\n#include "Core.h"',
            "Guarded.cpp": '#if A\n#include "Core.h"\n#endif',
        }
        with tempfile.TemporaryDirectory() as folder:
            for name, text in texts.items():
                Path(folder, name).write_text(text)
            starting = [name for name in texts if cpp_text.starts_with("Core.h", Path(folder, name), ())]
        self.assertEqual(starting, ["Own.h", "First.cpp"])


class Independence(unittest.TestCase):
    def test_the_engines_conditions_and_comments_pass(self) -> None:
        text = "#if WITH_EDITOR && !UE_VERSION_OLDER_THAN(5, 6, 0) // StandIn\nbool bIsStanding;\n#endif\n"
        self.assertEqual(independence.problems(text), [])

    def test_each_way_of_knowing_the_stand_in_fails(self) -> None:
        for line in [
            '#include "StandIn/Frame.h"',
            '#include "../../tests/Frame.h"',
            "#ifdef FAKE_ENGINE",
            "#if WITH_EDITOR && \\\n  FAKE_ENGINE",
            "#elif __has_include(<Frame.h>)",
            "StandIn::Tick();",
        ]:
            with self.subTest(line):
                self.assertEqual({number for number, _ in independence.problems(f"int A;\n{line}\n")}, {2})


class SourceTags(unittest.TestCase):
    HEADER = """\
class FForward;
#define UNTAGGED 1
UCLASS(Meta = (A))
class FTagged
{
    int Private;
public:
    // [API FTagged]
    int Read() const { if (Private) { return 1; } return 0; }
    void Recalled(); // [unconfirmed]
    int Also = 0;
};
void Untagged(const char* Text = "// [API]");
namespace StandIn
{
struct FOwn { int Value; };
}
"""

    def test_a_tag_ends_with_its_scope(self) -> None:
        self.assertEqual([line for line, _ in source_tags.problems(self.HEADER)], [2, 13])

    def test_a_tag_after_code_is_for_that_line_alone(self) -> None:
        found = source_tags.declarations(self.HEADER)
        self.assertEqual([each.line for each in found], [2, 3, 9, 10, 11, 13])
        self.assertEqual([each.line for each in found if each.unconfirmed], [10])
