"""What is graded, and how: everything that a regrade needs to give the same marks."""

from __future__ import annotations

import argparse
import secrets
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path

from basics import UsageError, load, say, store
from book import Book
from catalog import Exercise


@dataclass
class Assignment:
    only: list[str] = field(default_factory=list)
    points: list[tuple[str, float]] = field(default_factory=list)  # the later one wins
    private: str | None = None
    device: str | None = None
    seed: int = field(default_factory=lambda: secrets.randbelow(2**31))
    time_limit: int = 10
    memory: int = 512
    policy: str | None = None  # unless it is DIR/policy.ini
    columns: dict[str, str] = field(default_factory=dict)  # the roster's headings, by role

    @staticmethod
    def settle(options: argparse.Namespace, recorded: Path | None = None) -> Assignment:
        """What the options say, and for the rest what an earlier run recorded."""
        names = [each.name for each in fields(Assignment)]
        settings = load(recorded) if recorded and recorded.exists() else {}
        points = [*map(tuple, settings.get("points", [])), *(options.points or [])]
        given = vars(options)
        columns = {**settings.get("columns", {}), **dict(given.get("column") or [])}
        # Once there are marks, --only takes nothing away. No IDs at all stand for every exercise.
        only = given.get("exercises") or options.only or settings.get("only", [])
        has_marks = recorded and "only" in settings and recorded.with_name("gradebook.csv").exists()
        if has_marks and options.only and not given.get("exercises"):
            only = settings["only"] and list(dict.fromkeys(settings["only"] + options.only))
            if set(only) != set(options.only):
                say("the exercises that were set before stay; --exercises replaces them")
        settings.update(
            {name: value for name in names if (value := vars(options).get(name)) is not None}
        )
        settings["points"] = list(dict.fromkeys(reversed(points)))[::-1]
        settings.update(only=only, columns={role: text for role, text in columns.items() if text})
        return Assignment(**{name: settings[name] for name in names if name in settings})

    def record(self, file: Path) -> None:
        store(file, asdict(self))

    def private_folder(self) -> Path | None:
        return Path(self.private) if self.private else None

    def exercises(self, book: Book) -> list[Exercise]:
        """Those that are set, with their points for this assignment."""
        worth = {each.id: points for name, points in self.points for each in book.select([name])}
        return [
            replace(each, points=worth.get(each.id, each.points)) for each in book.select(self.only)
        ]

    def check(self, book: Book, options: argparse.Namespace) -> None:
        """Points that were given for an earlier choice of exercises may stay unused."""
        if options.only and not self.only:
            book.select(options.only)  # which refuses an ID that is misspelt
        chosen = set(book.select(self.only))
        for name, points in options.points or []:
            if not chosen & set(book.select([name])):
                raise UsageError(f"--points {name}={points:g}: that is not part of this assignment")

    def point_options(self, book: Book) -> list[str]:
        """For a copy of the workbook that holds just these exercises."""
        changed = [each for each in self.exercises(book) if each not in book.exercises]
        return [f"--points={each.id}={each.points:g}" for each in changed]
