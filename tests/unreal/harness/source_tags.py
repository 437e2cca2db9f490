"""Checks that each declaration in the stand-in names where it was read.

A tag at the end of a line is for that line. A tag on a line of its own holds until the next, or to the end of its
scope. A type with no tag above it takes the first one inside it. Private members and `namespace StandIn` are the
stand-in's own, and need none.
"""

import re
from dataclasses import dataclass

from .cpp_text import COMMENT_OR_LITERAL

TAG = re.compile(r"\[(unconfirmed|PY|API|DOC|ALS|KAWAII|VRM4U|CESIUM|GLTF|ACL|GASDOC|CRONOS)\b[^\]]*\]")
TOKEN = re.compile(rf"{COMMENT_OR_LITERAL.pattern}|^[ \t]*#(?:\\\n|[^\n])*|::|\w+|\S", re.DOTALL | re.MULTILINE)
REFLECTION = re.compile(r"\b(UCLASS|USTRUCT|UENUM|UPROPERTY|UFUNCTION|GENERATED_\w+) \([^()]*(\([^()]*\)[^()]*)*\)")
OPENS_SCOPE = re.compile(r"^(template <.*> )?(public |sealed |abstract )*(class|struct|namespace) [^(=]*$")
DECLARES_NOTHING = re.compile(
    r"^$|^(static_assert|friend|using (namespace|System))\b|^(template <.*> )?(enum )?(class|struct|enum) \w+( : \w+)?$"
    # The definition of a template's member that was declared above.
    r"|^template [^(=]* > :: \w+( [=({].*)?$"
)


@dataclass
class Declaration:
    line: int
    text: str
    comment: str | None

    @property
    def unconfirmed(self) -> bool:
        """Also when a source covers only part of it."""
        return "[unconfirmed" in (self.comment or "")


@dataclass
class Scope:
    comment: str | None = None
    own: bool = False
    private: bool = False
    head: Declaration | None = None


class Reader:
    """Splits a file into statements at namespace and class scope, and passes over bodies."""

    def __init__(self) -> None:
        self.found: list[Declaration] = []
        self.scopes = [Scope()]
        self.words: list[str] = []
        self.first_line = 0
        self.last_line = 0
        self.nesting = 0

    def comment(self, line: int, text: str) -> None:
        if not TAG.search(text):
            return
        if self.found and self.last_line == line and not self.words:
            self.found[-1].comment = text
            return
        self.scopes[-1].comment = text
        for scope in self.scopes:
            if scope.head and scope.head.comment is None:
                scope.head.comment = text

    def directive(self, line: int, text: str) -> None:
        if (macro := re.match(r"\s*#\s*define\s+(\w+)", text)) and not macro[1].startswith(("STANDIN", "STAND_IN")):
            self.declare(line, macro[1])
            self.last_line = line
            self.comment(line, text)

    def word(self, line: int, word: str) -> None:
        scope = self.scopes[-1]
        if not self.words:
            self.first_line = line
        if self.nesting > 0:
            self.nesting += (word in "({") - (word in ")}")
            self.words.append(word)
            if self.nesting == 0 and word == "}":
                self.end_statement(line)
        elif word == ":" and self.words[-1:] in (["public"], ["protected"], ["private"]):
            scope.private, self.words = self.words[-1] == "private", []
        elif word == ";":
            self.end_statement(line)
        elif word == "}":
            self.words = []
            self.scopes.pop()
        elif word == "{" and (opened := OPENS_SCOPE.match(re.sub(r"alignas \( \d+ \)", "", self.statement()))):
            own = scope.own or scope.private or self.statement().startswith("namespace StandIn")
            head = None if opened[3] == "namespace" else self.declare(self.first_line, self.statement())
            self.scopes.append(Scope(scope.comment, own, private=opened[3] == "class" and not opened[2], head=head))
            self.words = []
        else:
            self.nesting += word in "({"
            self.words.append(word)

    def statement(self) -> str:
        return REFLECTION.sub("", " ".join(self.words)).strip()

    def end_statement(self, line: int) -> None:
        text = self.statement()
        # What follows a braced initialiser is the rest of the same declaration.
        if not DECLARES_NOTHING.match(text) and text[0] not in ",{=" and self.declare(self.first_line, text):
            self.last_line = line
        self.words = []

    def declare(self, line: int, text: str) -> Declaration | None:
        scope = self.scopes[-1]
        if scope.own or scope.private or text.startswith(("private ", "internal ")):
            return None
        self.found.append(Declaration(line, text, scope.comment))
        return self.found[-1]


def declarations(text: str) -> list[Declaration]:
    reader, line, position = Reader(), 1, 0
    for token in TOKEN.finditer(text):
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token[0].startswith(("//", "/*")):
            reader.comment(line, token[0])
        elif token[0].lstrip().startswith("#"):
            reader.directive(line, token[0])
        else:
            reader.word(line, token[0])
    return reader.found


def problems(text: str) -> list[tuple[int, str]]:
    return [(each.line, f"no source tag covers `{each.text[:60]}`") for each in declarations(text) if not each.comment]
