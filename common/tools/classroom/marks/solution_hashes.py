"""Recognises answers that equal the public solution, by hashes that do not give it away."""

from __future__ import annotations

import re

from basics import ROOT, digest, load
from book import Book
from catalog import Exercise

FILE = "solutions.json"  # what an autograder has in place of solutions/

_COMMENT_OR_STRING = re.compile(r'("(?:\\.|[^"\\\n])*"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)


def without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda found: found[1] or " ", text)


def bare_code(text: str) -> str:
    """Without comments and white space."""
    return "".join(without_comments(text).split())


def _hashes(text: str) -> list[str]:
    return [digest("".join(text.split())), digest(bare_code(text))]


def solution_hashes(book: Book, exercises: list[Exercise]) -> dict[str, list[str]]:
    known = load(ROOT / FILE)["hashes"] if (ROOT / FILE).exists() else {}
    found = {
        each.name: _hashes(book.text(each.solution))
        for each in exercises
        if each.solution in book.files
    }
    return {**known, **found}


def flag_of(text: str, solution: list[str] | None) -> str:
    if solution is None:
        return ""
    whole, code = _hashes(text)
    if whole == solution[0]:
        return "equals the solution, comments and all"
    return "has the solution's code" if code == solution[1] else ""
