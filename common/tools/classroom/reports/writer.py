"""Puts the reports into the output folder, and sums them up on standard output."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from basics import counted, printable, write_file
from course import Course, ScoreSheet
from intake.roster import Student
from reports.formats import gradescope_json, junit_xml
from reports.gradebook import Row, gradebook_csv, rows_of
from reports.pages import class_page, feedback_page


@dataclass
class Writer:
    course: Course
    out: Path
    students: list[Student] | None
    results_copy: Path | None
    visibility: str | None

    def write_results(self, sheet: ScoreSheet) -> None:
        text = gradescope_json(self.course, sheet, self.visibility)
        write_file(self.out / sheet.folder / "results.json", text)
        if self.results_copy:
            write_file(self.results_copy, text)

    def write_progress(self) -> None:
        """So that nothing of an earlier run passes for this one's."""
        for sheet in self.course.sheets:
            self.write_results(sheet)
        write_file(
            self.out / "gradebook.csv",
            gradebook_csv(self.course, rows_of(self.course, self.students)),
        )

    def write_all(self) -> None:
        rows = rows_of(self.course, self.students)
        write_file(self.out / "gradebook.csv", gradebook_csv(self.course, rows))
        write_file(self.out / "class.html", class_page(self.course, rows))
        for row in rows:
            if sheet := row.sheet:
                write_file(self.out / sheet.folder / "junit.xml", junit_xml(self.course, sheet))
                write_file(
                    self.out / sheet.folder / "feedback.html",
                    feedback_page(self.course, sheet, row.name),
                )
        print(printable("\n".join(self._summary(rows))))

    def _summary(self, rows: list[Row]) -> list[str]:
        course = self.course
        lines = []
        if len(course.sheets) == 1:
            scores = course.sheets[0].scores.items()
            lines += [
                f"{each.points:>6g} of {each.exercise.points:<4g} {id}" for id, each in scores
            ] + [""]
        for row in rows:
            status = "" if row.status == "graded" else f" ({row.status})"
            lines.append(f"{row.total:>6g} of {course.maximum:<4g} {row.name}{status}")
            flags = row.sheet.flags if row.sheet else []
            more = (
                [f"and {len(flags) - 3} more answers are flagged"] if len(flags) > 4 else flags[3:]
            )
            lines += [f"{'':17}{each}" for each in [*row.notes[:5], *flags[:3], *more]]
        lines += [f"left out: {id}, because {why}" for id, why in course.left_out.items()]
        out = os.path.relpath(self.out) if self.out.is_relative_to(Path.cwd()) else self.out
        return [
            *lines,
            "",
            f"{counted(len(course.sheets), 'submission')}, seed {course.seed}. "
            f"See {out}/gradebook.csv and {out}/class.html.",
        ]
