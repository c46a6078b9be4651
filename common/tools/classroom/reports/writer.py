"""Puts the reports into the output folder, and sums them up on standard output."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from basics import counted, printable, write_file
from course import Course, ScoreSheet
from entries import Entry
from intake.submissions import FILE as SUBMISSION_FILE
from reports.formats import Visibility, classroom50_json, gradescope_json, junit_xml
from reports.gradebook import write_gradebook
from reports.pages import class_page, feedback_page
from reports.rows import Row, row_of, rows_of

REPORTS = ("results.json", "junit.xml", "feedback.html")


@dataclass
class Writer:
    course: Course
    out: Path
    visibility: Visibility = Visibility()
    results_copy: Path | None = None
    classroom50: Path | None = None

    def write_results(self, entry: Entry) -> None:
        course, sheet = self.course, self.course.sheet_of(entry)
        if sheet is None:
            return
        text = gradescope_json(course, sheet, self.visibility, sheet.flags)
        write_file(self.out / sheet.folder / "results.json", text)
        if self.results_copy:  # a platform may show this one to the student
            write_file(self.results_copy, gradescope_json(course, sheet, self.visibility, []))
        if self.classroom50:
            write_file(self.classroom50, classroom50_json(sheet, os.environ))

    def write_progress(self) -> None:
        """So that nothing of an earlier run passes for this one's."""
        write_gradebook(self.out, self.course, rows_of(self.course))
        reported = {sheet.folder for sheet in self.course.sheets}
        for file in self.out.glob(f"*/{SUBMISSION_FILE}"):
            for name in () if file.parent.name in reported else REPORTS:
                file.with_name(name).unlink(missing_ok=True)
        for entry in self.course.candidates:
            self.write_results(entry)

    def write_all(self) -> None:
        course, sheets, rows = self.course, self.course.sheets, rows_of(self.course)
        write_gradebook(self.out, course, rows)
        write_file(self.out / "class.html", class_page(course, rows))
        for sheet in sheets:
            page = feedback_page(course, row_of(course, sheet.entry))
            write_file(self.out / sheet.folder / "junit.xml", junit_xml(course, sheet))
            write_file(self.out / sheet.folder / "feedback.html", page)
        print(printable("\n".join(self._summary(sheets, rows))))

    def _summary(self, sheets: list[ScoreSheet], rows: list[Row]) -> list[str]:
        course = self.course
        lines = []
        if len(sheets) == 1:
            scores = sheets[0].scores.items()
            lines += [
                f"{each.points:>6g} of {each.exercise.points:<4g} {id}" for id, each in scores
            ] + [""]
        for row in rows:
            status = "" if row.status == "graded" else f" ({row.status})"
            lines.append(f"{row.total:>6g} of {course.maximum:<4g} {row.name}{status}")
            flags = row.sheet.flags if row.sheet else []
            if len(flags) > 4 and len(sheets) > 1:
                flags[3:] = [f"and {len(flags) - 3} more flags"]
            lines += [f"{'':17}{each}" for each in [*row.changes, *row.notes[:5], *flags]]
        lines += [f"left out: {id}, because {why}" for id, why in course.left_out.items()]
        out = os.path.relpath(self.out) if self.out.is_relative_to(Path.cwd()) else self.out
        return [
            *lines,
            "",
            f"{counted(len(sheets), 'submission')}, seed {course.seed}. "
            f"See {out}/gradebook.csv and {out}/class.html.",
        ]
