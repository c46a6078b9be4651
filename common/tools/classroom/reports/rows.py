"""Each student's final mark, and the changes that lead to it from the tests' score."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from basics import counted, printable
from course import Course, ScoreSheet
from entries import Entry
from intake.roster import Student
from policy import Penalty


@dataclass
class Row:
    entry: Entry
    student: Student | None  # none for a whole team, or for an unknown sender
    sheet: ScoreSheet | None
    total: float = 0
    changes: list[str] = field(default_factory=list)  # for the student too
    is_overridden: bool = False
    hints: list[str] = field(default_factory=list)  # for the instructor

    @property
    def name(self) -> str:
        return (self.student.name or self.student.id) if self.student else self.entry.name

    @property
    def student_id(self) -> str:
        return self.student.id if self.student else ""

    @property
    def raw_total(self) -> float:
        return self.sheet.total if self.sheet else 0

    @property
    def penalty(self) -> float:
        return self.sheet.penalty if self.sheet else 0

    @property
    def status(self) -> str:
        if self.sheet is None:
            return "missing"
        return "graded" if self.sheet.is_final or self.is_overridden else "incomplete"

    @property
    def notes(self) -> list[str]:
        sent = self.sheet.submission if self.sheet else None
        own = [*sent.notes, *sent.problems.values()] if sent else []
        return [printable(each) for each in [*self.entry.doubts, *self.hints, *own]]


def rows_of(course: Course) -> list[Row]:
    """One for each student, and one for each submission whose sender is unknown."""
    rows = []
    for entry in course.candidates:
        rows += [row_of(course, entry, each) for each in entry.members] or [row_of(course, entry)]
    return sorted(rows, key=lambda row: (row.name.casefold(), row.student_id))


def row_of(course: Course, entry: Entry, student: Student | None = None) -> Row:
    """Without a student, a team's row leaves out what was changed for single members."""
    sheet = course.sheet_of(entry)
    if student is None and not entry.is_team:
        student = next(iter(entry.members), None)
    row = Row(entry, student, sheet)
    row.total = round(row.raw_total - row.penalty, 2)
    if sheet and sheet.penalty:
        row.changes.append(f"-{sheet.penalty:g}: {_lateness(sheet, course.policy.penalty)}")
    if sheet and (hint := _hint_on_time(sheet, course.policy.penalty)):
        row.hints.append(hint)
    own = entry.adjustments.get(student.id, []) if student else []
    for each in [*entry.adjustments.get("", []), *own]:
        row.total = max(0, round(each.points + (0 if each.is_override else row.total), 2))
        row.is_overridden |= each.is_override
        change = f"set to {each.points:g}" if each.is_override else f"{each.points:+g}"
        row.changes.append(f"{change}: {each.comment}")
    return row


def _lateness(sheet: ScoreSheet, penalty: Penalty) -> str:
    if not (sheet.submission.submitted and sheet.entry.due):
        return "handed in late"
    time = datetime.fromisoformat(sheet.submission.submitted)
    text = f"handed in at {time:%Y-%m-%d %H:%M}, and due at {sheet.entry.due:%Y-%m-%d %H:%M}"
    if penalty.period is None:
        return text
    unit = "day" if penalty.period == timedelta(days=1) else "hour"
    return f"{counted(-(-sheet.delay // penalty.period), unit)} late, {text}"


def _hint_on_time(sheet: ScoreSheet, penalty: Penalty) -> str:
    attempt, entry = sheet.submission, sheet.entry
    if not penalty.amount or (attempt.submitted and entry.due):
        return ""
    cure = "The policy's [submitted] takes the time."
    if attempt.late and entry.has_extension:
        return f"Canvas calls it late; it is taken to be within the extension. {cure}"
    if attempt.late and penalty.period:
        return f"Canvas does not say how late it is, so it costs the least penalty. {cure}"
    if attempt.submitted:
        return "The policy has no due date, so it counts as on time."
    if attempt.platform != "canvas" and not attempt.late:
        return f"Its time is unknown, so it counts as on time. {cure}"
    return ""
