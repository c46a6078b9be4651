"""Answers that resemble each other or the solution. The fingerprints are copydetect's."""

from __future__ import annotations

import io
import itertools
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from basics import counted, require_module, write_file
from book import Book
from catalog import Exercise
from course import Course
from reports.pages import render

TOKENS_IN_A_FINGERPRINT = 25
LEAST_SHARED = 25  # fingerprints, which makes a passage of about three lines
LEAST_SHARE = 0.5
MOST_HOLDERS = 10  # a fingerprint in more answers than this is the usual way to write the code
MOST_LETTERS = 20_000
MOST_MATCHES = 100


@dataclass(eq=False)
class Document:
    """An answer, and those that differ from it only in names, comments and layout."""

    fingerprint: Any
    owners: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


@dataclass
class Match:
    exercise_id: str
    left: Document
    right: Document  # the same as `left`, if that has several owners
    shared: int
    share: float  # of the shorter one's own code

    def sides(self) -> list[tuple[list[str], list[tuple[str, bool]]]]:
        """The owners of each side, and its text in pieces, of which the shared ones are marked."""
        if self.left is self.right:
            owners, texts = self.left.owners, self.left.texts
            return [(owners[:1], [(texts[0], False)]), (owners[1:], [(texts[1], False)])]
        slices = _copydetect().compare_files(self.left.fingerprint, self.right.fingerprint)[2]
        return [
            (side.owners, _pieces(side.texts[0], *ranges))
            for side, ranges in zip((self.left, self.right), slices, strict=True)
        ]


def write_similarity(out: Path, book: Book, course: Course) -> None:
    folder = out / "similarity"
    shutil.rmtree(folder, ignore_errors=True)
    answers: dict[Exercise, dict[str, str]] = {task.exercise: {} for task in course.tasks}
    sheets = course.sheets
    for exercise, texts in answers.items():
        file = f"{exercise.name}.cpp"  # MOSS and JPlag do not know .cu
        write_file(folder / "starters" / file, course.starters[exercise.name])
        for sheet in sheets:
            if text := sheet.submission.answers.get(exercise.name):
                texts[sheet.folder] = text
                write_file(folder / "submissions" / sheet.folder / file, text)
    print(f"Wrote the answers to {folder}, for MOSS or JPlag.")

    require_module("copydetect", "The page of --similarity")
    pairs, copies = [], []
    for exercise, texts in answers.items():
        starter = _fingerprint(course.starters[exercise.name], set()).hashes
        documents = _documents(texts, starter)
        pairs += _pairs(exercise.id, documents)
        if exercise.solution in book.files:
            (solution,) = _documents({"the solution": book.text(exercise.solution)}, starter)
            copies += _copies(exercise.id, documents, solution)
    # Few owners make a match more telling, and so does much shared code.
    for matches in (pairs, copies):
        matches.sort(key=lambda each: -each.share * each.shared / len(each.left.owners))
    page = render("similarity.html", pairs=pairs, copies=copies, most=MOST_MATCHES)
    write_file(out / "similarity.html", page)
    print(
        f"Wrote {out / 'similarity.html'}: {counted(len(pairs), 'pair')} of students' answers are "
        f"alike, and {counted(len(copies), 'answer')} resemble a solution."
    )


def _copydetect() -> Any:
    import copydetect  # type: ignore[import-not-found,import-untyped,unused-ignore]

    return copydetect


def _shown(text: str) -> str:
    return text.strip()[:MOST_LETTERS]


def _fingerprint(text: str, discounted: set[int]) -> Any:
    # Its own discounting misses a passage that occurs twice.
    made = _copydetect().CodeFingerprint(
        "answer.cpp", TOKENS_IN_A_FINGERPRINT, 1, fp=io.StringIO(_shown(text))
    )
    made.hashes -= discounted
    return made


def _documents(texts: dict[str, str], starter: set[int]) -> list[Document]:
    documents: dict[str, Document] = {}
    for owner, text in texts.items():
        fingerprint = _fingerprint(text, starter)
        document = documents.setdefault(fingerprint.filtered_code, Document(fingerprint))
        document.owners.append(owner)
        document.texts.append(_shown(text))
    return list(documents.values())


def _match(id: str, left: Document, right: Document) -> list[Match]:
    ours, theirs = left.fingerprint.hashes, right.fingerprint.hashes
    shared = len(ours & theirs)
    share = shared / max(1, min(len(ours), len(theirs)))
    is_alike = shared >= LEAST_SHARED and share >= LEAST_SHARE
    return [Match(id, left, right, shared, share)] if is_alike else []


def _pairs(id: str, documents: list[Document]) -> list[Match]:
    """Only answers that share rare fingerprints are compared, so the time is linear."""
    holders: dict[int, list[Document]] = defaultdict(list)
    for document in documents:
        for value in document.fingerprint.hashes:
            holders[value].append(document)
    rare = Counter(
        pair
        for group in holders.values()
        if len(group) <= MOST_HOLDERS
        for pair in itertools.combinations(group, 2)
    )
    candidates = [(each, each) for each in documents if len(each.owners) > 1]
    candidates += [pair for pair, count in rare.items() if count >= LEAST_SHARED]
    return [match for left, right in candidates for match in _match(id, left, right)]


def _copies(id: str, documents: list[Document], solution: Document) -> list[Match]:
    return [match for document in documents for match in _match(id, document, solution)]


def _pieces(text: str, starts: Any, ends: Any) -> list[tuple[str, bool]]:
    cuts = [0, *sorted(int(each) for each in (*starts, *ends)), len(text)]
    return [(text[a:b], i % 2 == 1) for i, (a, b) in enumerate(itertools.pairwise(cuts))]
