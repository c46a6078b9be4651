"""Sorts a class's failures into kinds, by what the tests said."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from course import ScoreSheet
from marks.mark import NOT_COMPILED
from marks.scores import Score

_NO_DIAGNOSIS = re.compile(r"\s|$|\S+\.(?:cu|cpp):\d+: |\(and \d+ more")
_FINDING = re.compile(r"^\S+\.(?:cu|cpp):\d+: (?!the worst line)(.+)", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\w.])-?(?:0x[0-9a-f]+|\d+(?:[.x]\d+)*(?:e[-+]?\d+)?)\b")


@dataclass
class Mistake:
    exercise_id: str
    cause: str
    example: str
    sheets: list[ScoreSheet] = field(default_factory=list)


def cause_of(message: str) -> str:
    """Different mistakes can bring the same finding, so the diagnosis of the result counts too."""
    if message.startswith(NOT_COMPILED):
        lines = message.removeprefix(NOT_COMPILED).strip().splitlines()
        error = re.search(r"\berror: (.+)", message)
        return f"{NOT_COMPILED} {error[1] if error else ' '.join(lines[:2])}"[:300]
    text = re.split(r"\n\nIt printed:", re.sub(r"\Atest: .*\n\n", "", message))[0].strip()
    lines = [line for line in text.splitlines() if not _NO_DIAGNOSIS.match(line)]
    finding = _FINDING.search(text)
    parts = [finding[1].rstrip(".")] if finding else []
    return ": ".join(parts + lines[-1:])[:300] or text[:300]


def is_attempt(score: Score) -> bool:
    return score.is_final and (score.problem.startswith(NOT_COMPILED) or not score.problem)


def common_mistakes(sheets: list[ScoreSheet]) -> list[Mistake]:
    """Each failed attempt counts once, by its first failure. The commonest comes first."""
    kinds: dict[tuple[str, str], Mistake] = {}
    for sheet in sheets:
        for id, score in sheet.scores.items():
            if is_attempt(score) and not score.passed:
                message = score.failures()[0]
                cause = cause_of(message)
                kind = _NUMBER.sub("N", cause)
                mistake = kinds.setdefault((id, kind), Mistake(id, cause, message))
                mistake.sheets.append(sheet)
                if mistake.cause != cause:
                    mistake.cause = kind
    return sorted(kinds.values(), key=lambda mistake: -len(mistake.sheets))
