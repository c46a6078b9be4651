"""A row for each submission, and for each student who sent none."""

from __future__ import annotations

import csv
import io
from collections import Counter
from dataclasses import dataclass, field

from basics import printable
from course import Course, ScoreSheet
from intake.roster import Matcher, Student
from reports.formats import number


@dataclass
class Row:
    name: str
    student_id: str
    lms_id: str
    sheet: ScoreSheet | None
    doubts: list[str] = field(default_factory=list)  # for the instructor to settle

    @property
    def total(self) -> float:
        return self.sheet.total if self.sheet else 0

    @property
    def status(self) -> str:
        if self.sheet is None:
            return "missing"
        return "graded" if self.sheet.is_final else "incomplete"

    @property
    def notes(self) -> list[str]:
        if self.sheet is None:
            return self.doubts
        sent = self.sheet.submission
        return [printable(each) for each in [*self.doubts, *sent.notes, *sent.problems.values()]]


def rows_of(course: Course, students: list[Student] | None) -> list[Row]:
    matcher = Matcher(students or [])
    rows = []
    suspected: set[str] = set()
    for sheet in course.sheets:
        found = matcher.candidates(sheet.submission)
        row = Row(sheet.submission.name, "", sheet.submission.lms_id, sheet)
        if len(found) == 1:
            row.name, row.student_id = found[0].name, found[0].id
            row.lms_id = row.lms_id or found[0].lms_id
        elif found:
            suspected.update(each.id for each in found)
            row.doubts.append(f"This may be any of {', '.join(each.id for each in found)}.")
        elif students:
            row.doubts.append("This is nobody on the roster.")
        rows.append(row)
    sent = Counter(row.student_id for row in rows)
    for row in rows:
        if row.sheet and row.student_id and sent[row.student_id] > 1:
            source = row.sheet.submission.source
            row.doubts.append(
                f"This student has {sent[row.student_id]} submissions; this is from {source}."
            )
    for student in students or []:
        if student.id not in sent:
            doubts = ["A submission without an ID may be this student's."] * (
                student.id in suspected
            )
            rows.append(Row(student.name, student.id, student.lms_id, None, doubts))
    return sorted(rows, key=lambda row: (row.name.casefold(), row.student_id))


def _as_text(cell: str) -> str:
    """A spreadsheet would take the rest for a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def gradebook_csv(course: Course, rows: list[Row]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    ids = [task.exercise.id for task in course.tasks]
    before = "name student_id lms_id submission status late score max_score percent".split()
    table.writerow([*before, *ids, "flags", "notes"])
    for row in rows:
        sheet = row.sheet
        late = "late" if sheet and sheet.submission.late else ""
        before = [
            row.name,
            row.student_id,
            row.lms_id,
            sheet.folder if sheet else "",
            row.status,
            late,
        ]
        after = [" / ".join(sheet.flags if sheet else []), " ".join(row.notes)]
        table.writerow([*map(_as_text, before), *_points(course, row), *map(_as_text, after)])
    return "\ufeff" + text.getvalue()  # without that mark, Excel garbles accents


def _points(course: Course, row: Row) -> list[float | None]:
    """What is not settled stays empty, so that it is not taken for a mark."""
    if row.sheet is None:
        return [0, number(course.maximum), 0, *(0 for _ in course.tasks)]
    each = [number(score.points) if score.is_final else None for score in row.sheet.scores.values()]
    if not row.sheet.is_final:
        return [None, number(course.maximum), None, *each]
    percent = round(100 * row.total / course.maximum, 1) if course.maximum else 0
    return [*map(number, (row.total, course.maximum, percent)), *each]
