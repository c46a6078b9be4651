"""For `selftest --private`: a copy of the workbook with a private folder laid over it."""

from __future__ import annotations

import argparse
import json

from basics import ROOT, UsageError
from book import Book, tools_of


def overlay(options: argparse.Namespace) -> int:
    """Prints the copy's build tree, and the exercises that have a file in the private folder."""
    book = Book(options.tree, options.folder, tools_of(options.tree)["device"], with_answers=True)
    private = {path for path, file in book.files.items() if file != ROOT / path}
    ids = [each.id for each in book.exercises if private & set(each.own_files)]
    if not ids:
        raise UsageError(f"no exercise has a starter, a solution or tests in {options.folder}")
    print(json.dumps({"tree": str(book.tree), "exercises": ids}))
    return 0
