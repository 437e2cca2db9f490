"""Reads the reflected declarations of a header."""

import re
from pathlib import Path

from .model import Delegate, Enum, Function, Header, HeaderError, Property, Record, Token, Variable
from .tokens import before, closing, split_commas, texts, tokenize

MEMBER_MACROS = ("UPROPERTY", "UFUNCTION", "GENERATED_BODY")
UNCOPYABLE = re.compile(r"TStructOpsTypeTraits < (\w+) >[^;]*WithCopy = false")


def scan_folder(folder: Path) -> list[Header]:
    if not folder.is_dir():
        raise HeaderError(f"{folder}: no such folder")
    return [scan(path, path.read_text("utf-8-sig")) for path in sorted(folder.rglob("*.h"))]


def scan(path: Path, text: str) -> Header:
    try:
        return Scanner(path, text).run()
    except HeaderError as error:
        raise HeaderError(f"{path}: {error}") from error
    except (IndexError, ValueError) as error:
        raise HeaderError(f"{path}: a reflected declaration is incomplete") from error


def read_specifiers(words: list[str]) -> dict[str, str]:
    specifiers: dict[str, str] = {}
    for key, *value in split_commas(words):
        if key.lower() == "meta":
            inner = read_specifiers(value[2:-1])
            specifiers |= {f"meta.{name}": text for name, text in inner.items()}
        else:
            specifiers[key.lower()] = "".join(value[1:]).strip('"')
    return specifiers


def read_variable(words: list[str]) -> Variable:
    if words[0] == "UPARAM":
        words = words[closing(words, 1) + 1 :]
    *type_words, name = before(words, "=", "{", ":", "[")
    return Variable(name, type_words)


def read_function(macro: Token, specifiers: dict[str, str], words: list[str]) -> Function:
    head = before(words, "(")
    parameters = split_commas(words[len(head) + 1 : closing(words, len(head))])
    result = [w for w in head[:-1] if w not in ("static", "virtual") and not w.endswith("_API")]
    variables = [read_variable(parameter) for parameter in parameters]
    return Function(head[-1], macro, specifiers, result, variables, "static" in head)


class Scanner:
    def __init__(self, path: Path, text: str) -> None:
        self.tokens, includes = tokenize(text)
        self.words = texts(self.tokens)
        self.header = Header(path, includes)
        self.at = 0

    def run(self) -> Header:
        self.header.uncopyable = set(UNCOPYABLE.findall(" ".join(self.words)))
        while self.at < len(self.words):
            token = self.tokens[self.at]
            if token.text in ("UCLASS", "USTRUCT"):
                self.record(token, read_specifiers(self.macro_arguments()))
            elif token.text == "UENUM":
                self.enum(token, read_specifiers(self.macro_arguments()))
            elif token.text.startswith("DECLARE_DYNAMIC_MULTICAST_DELEGATE"):
                self.delegate(token)
            else:
                if token.text in MEMBER_MACROS:
                    self.header.stray_macros.append(token)
                self.at += 1
        return self.header

    def macro_arguments(self) -> list[str]:
        if self.words[self.at + 1] != "(":
            raise HeaderError(f"{self.words[self.at]} needs its parentheses")
        start, self.at = self.at + 2, closing(self.words, self.at + 1) + 1
        arguments = self.words[start : self.at - 1]
        self.at += self.words[self.at : self.at + 1] == [";"]
        return arguments

    def type_head(self) -> list[str]:
        """Reads up to the opening brace, and stops on it."""
        start, self.at = self.at, self.words.index("{", self.at)
        return self.words[start : self.at]

    def delegate(self, macro: Token) -> None:
        name, *rest = split_commas(self.macro_arguments())
        pairs = zip(rest[::2], rest[1::2], strict=True)
        parameters = [Variable(called[0], type_words) for type_words, called in pairs]
        self.header.delegates.append(Delegate(name[0], macro, {}, parameters))

    def enum(self, macro: Token, specifiers: dict[str, str]) -> None:
        head = self.type_head()
        underlying = head[-1] if ":" in head else None
        name = before(head, ":")[-1]
        self.header.enums.append(Enum(name, macro, specifiers, "class" in head, underlying))

    def record(self, macro: Token, specifiers: dict[str, str]) -> None:
        head = self.type_head()
        named = [word for word in before(head, ":") if word != "final"]
        bases = before(head[len(before(head, ":")) + 1 :], ",")
        is_exported = any(word.endswith("_API") for word in named)
        record = Record(named[-1], macro, specifiers, bases[-1] if bases else None, is_exported)
        self.header.records.append(record)

        access = "private" if head[0] == "class" else "public"
        end = closing(self.words, self.at)
        self.at += 1
        while self.at < end:
            token = self.tokens[self.at]
            if token.text in ("public", "protected", "private"):
                access = token.text
                self.at += 2
            elif token.text == "GENERATED_BODY":
                self.macro_arguments()
                record.body_line = token.line
                access = "private" if record.is_class else access
            elif token.text == "UPROPERTY":
                marks = read_specifiers(self.macro_arguments())
                words = self.member(end)
                variable = read_variable(words)
                is_bitfield = ":" in before(words, "=", "{")
                record.properties.append(Property(variable.name, token, marks, variable.type, access, is_bitfield))
            elif token.text == "UFUNCTION":
                marks = read_specifiers(self.macro_arguments())
                record.functions.append(read_function(token, marks, self.member(end)))
            elif token.text.startswith("DECLARE_DYNAMIC_MULTICAST_DELEGATE"):
                self.delegate(token)
            elif words := self.member(end):
                record.plain_members.append(words)

    def member(self, end: int) -> list[str]:
        """Reads one declaration, up to its semicolon or through its braces."""
        start = self.at
        while self.at < end and self.words[self.at] != ";":
            word = self.words[self.at]
            self.at = closing(self.words, self.at) + 1 if word in ("(", "{") else self.at + 1
            # A macro need not end in a semicolon.
            if word == "{" or self.words[self.at] in (*MEMBER_MACROS, "public", "protected", "private"):
                return self.words[start : self.at]
        self.at += 1
        return self.words[start : self.at - 1]
