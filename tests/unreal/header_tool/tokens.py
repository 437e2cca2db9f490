"""Splits C++ into tokens, each of which knows the conditions that it sits under."""

import re

from .model import HeaderError, Token

COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
PIECE = re.compile(
    rf"""(?P<comment>{COMMENT})|(?P<directive>\#(?:\\\n|[^\n])*)"""
    r"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.']*|\w+|::|\S"""
)
CLOSERS = {"(": ")", "{": "}", "[": "]"}


def tokenize(text: str) -> tuple[list[Token], list[Token]]:
    """Returns the tokens and the included paths."""
    tokens: list[Token] = []
    includes: list[Token] = []
    branches: list[list[str]] = []
    line, offset = 1, 0
    for piece in PIECE.finditer(text):
        line += text.count("\n", offset, piece.start())
        offset = piece.start()
        conditions = tuple(condition for branch in branches for condition in branch)
        if piece["directive"]:
            word, _, rest = " ".join(re.sub(COMMENT, "", piece[0][1:]).split()).partition(" ")
            if word == "include":
                includes.append(Token(rest.strip('"<>'), line, conditions))
            follow_directive(branches, word, rest)
        elif not piece["comment"]:
            tokens.append(Token(piece[0], line, conditions))
    return tokens, includes


def follow_directive(branches: list[list[str]], word: str, rest: str) -> None:
    openers = {"if": rest, "ifdef": f"defined({rest})", "ifndef": f"!defined({rest})"}
    if word in openers:
        branches.append([openers[word]])
    elif word in ("elif", "else", "endif") and not branches:
        raise HeaderError(f"#{word} has no #if")
    elif word == "endif":
        branches.pop()
    elif word in ("elif", "else"):
        branches[-1][-1] = f"!({branches[-1][-1]})"
        branches[-1] += [rest] if word == "elif" else []


def texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def closing(words: list[str], start: int) -> int:
    """The index of the bracket that closes the one at `start`."""
    depth = 0
    for index in range(start, len(words)):
        depth += (words[index] == words[start]) - (words[index] == CLOSERS[words[start]])
        if depth == 0:
            return index
    raise HeaderError(f"a '{words[start]}' is never closed")


def split_commas(words: list[str]) -> list[list[str]]:
    """Splits at the commas that are outside all brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for word in words:
        depth += (word in ("(", "{", "<")) - (word in (")", "}", ">"))
        if word == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


def before(words: list[str], *stops: str) -> list[str]:
    """The words ahead of the first stop."""
    return next((words[:index] for index, word in enumerate(words) if word in stops), words)
