"""The rules of an assignment, from policy.ini. docs/course-policy.md is the manual."""

from __future__ import annotations

import configparser
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

from basics import UsageError

Value = TypeVar("Value")

SECTIONS = ("assignment", "extensions", "submitted", "teams", "submissions", "adjustments")
SETTINGS = ("due", "late penalty", "attempt")
ATTEMPTS = ("last", "first", "best")
_NUMBER = r"\d{1,5}(?:[.,]\d{1,2})?"


@dataclass(frozen=True)
class Penalty:
    amount: float = 0
    is_percent: bool = False  # of the maximum
    period: timedelta | None = None

    def points(self, delay: timedelta, maximum: float) -> float:
        periods = math.ceil(delay / self.period) if self.period else delay > timedelta()
        return round(periods * self.amount * (maximum / 100 if self.is_percent else 1), 2)


@dataclass(frozen=True)
class Adjustment:
    points: float
    is_override: bool  # or it is added
    comment: str


@dataclass
class Policy:
    """The keys are students, teams or submissions, as the instructor wrote them."""

    file: str = "policy.ini"
    due: datetime | None = None
    penalty: Penalty = Penalty()
    attempt: str = "last"
    extensions: dict[str, datetime] = field(default_factory=dict)
    submitted: dict[str, datetime] = field(default_factory=dict)
    teams: dict[str, list[str]] = field(default_factory=dict)
    submissions: dict[str, str] = field(default_factory=dict)
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)


class _Parser(configparser.ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return " ".join(optionstr.split())


def refuse_renamed_copy(file: Path) -> None:
    """Notepad's "Save as" adds .txt to a name, and Windows then hides that ending."""
    copy = file.with_name(f"{file.name}.txt")
    if copy.exists():
        raise UsageError(f"{copy} would not be read. Rename it to {file.name}, or delete it.")


def read_policy(file: Path) -> Policy:
    parser = _Parser(delimiters="=", interpolation=None, default_section="\0")
    try:
        # A line is never a continuation by accident, because indentation is dropped before a key.
        text = re.sub(r"(?m)^[ \t]+(?=[^-+\d\s].*=|\S+ *=|\[)", "", file.read_text("utf-8-sig"))
        parser.read_string(text, str(file))
    except UnicodeError as error:
        raise UsageError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error
    except configparser.Error as error:
        raise UsageError(f"the policy cannot be read: {error}") from error
    for name in parser.sections():
        if name not in SECTIONS:
            raise UsageError(f"{file}: [{name}] is not one of [{'], ['.join(SECTIONS)}]")

    def section(name: str, parse: Callable[[str], Value], only: str = "") -> dict[str, Value]:
        values = {}
        for key, value in parser.items(name) if parser.has_section(name) else []:
            try:
                if only in ("", key):
                    values[key] = parse(value.strip())
            except ValueError as error:
                raise UsageError(f"{file}, [{name}], {key} = {value}: {error}") from error
        return values

    for key in section("assignment", str):
        if key not in SETTINGS:
            raise UsageError(f"{file}: [assignment] has no '{key}', only {', '.join(SETTINGS)}")
    return Policy(
        str(file),
        section("assignment", _deadline, "due").get("due"),
        section("assignment", _penalty, "late penalty").get("late penalty", Penalty()),
        section("assignment", _attempt, "attempt").get("attempt", "last"),
        section("extensions", _deadline),
        section("submitted", _time),
        section("teams", lambda text: re.split(r"\s*[,\n]\s*", text.strip(", "))),
        section("submissions", str),
        section("adjustments", lambda text: [_adjustment(line) for line in text.split("\n")]),
    )


def _time(text: str) -> datetime:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?", text):
        raise ValueError("write a time as 2026-03-01 23:59, in the platform's time zone")
    return datetime.fromisoformat(text)


def _deadline(text: str) -> datetime:
    """The last second of that day or minute."""
    return _time(text + {10: " 23:59:59", 16: ":59"}.get(len(text), ""))


def _penalty(text: str) -> Penalty:
    found = re.fullmatch(rf"({_NUMBER}) *(%|points?)(?: per (day|hour))?", text)
    if found is None:
        raise ValueError("write it as '10% per day', '1 point per hour', '25%' or '5 points'")
    period = timedelta(**{f"{found[3]}s": 1}) if found[3] else None
    return Penalty(float(found[1].replace(",", ".")), found[2] == "%", period)


def _attempt(text: str) -> str:
    if text not in ATTEMPTS:
        raise ValueError(f"it is one of {', '.join(ATTEMPTS)}")
    return text


def _adjustment(line: str) -> Adjustment:
    found = re.fullmatch(rf"([-+]?)({_NUMBER})\s+(\S.*)", line)
    if found is None:
        raise ValueError("write +2, -1.5 or a new score such as 28, and then the reason")
    if found[3].startswith(("%", "/")):
        raise ValueError("write the change in points, and not as a percentage or a fraction")
    return Adjustment(float(found[1] + found[2].replace(",", ".")), not found[1], found[3])
