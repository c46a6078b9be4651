"""The files that Canvas, Moodle and Blackboard import. docs/platforms.md gives their rules."""

from __future__ import annotations

import re
from pathlib import Path

from basics import UsageError, counted, printable, say, write_file
from course import Course
from exports.package import Package
from intake.roster import PLATFORM_ROLES, Columns, Roster, letters
from reports.pages import feedback_comment, feedback_page, feedback_text
from reports.rows import Row, row_of, rows_of
from reports.spreadsheet import Cell, csv_text

ROSTERS = {
    "canvas": "the gradebook's export",
    "moodle": "the assignment's grading worksheet",
    "blackboard": "the Grade Center's download",
}
# How the platform heads an assignment's column: "Week 1 (123)" or "Week 1 [Total Pts: 10] |456".
GRADE_HEADINGS = {"canvas": r".+\(\d+\)", "blackboard": r".+\|\s*\d+"}
EXCUSED = ("ex", "exempt")


def export_for(
    folder: Path, platform: str | None, roster: Roster | None, named: dict[str, str]
) -> Export | None:
    """An earlier export is repeated unasked, or its marks could be imported in place of the new."""
    if platform:
        return Export(platform, roster, named)
    earlier = [file for each in ROSTERS if (file := folder / f"{each}-marks.csv").exists()]
    if not earlier:
        return None
    latest = max(earlier, key=lambda file: file.stat().st_mtime)
    try:
        return Export(latest.name.partition("-")[0], roster, named)
    except UsageError as error:
        raise UsageError(f"{error}\nTo grade without exporting again, delete {folder}.") from error


class Export:
    """Made before grading starts, so that a roster that will not do is refused at once."""

    def __init__(self, platform: str, roster: Roster | None, named: dict[str, str]) -> None:
        if roster is None or roster.table is None:
            raise UsageError(f"--export {platform} needs {ROSTERS[platform]}; give it as --roster")
        self._platform = platform
        self._table = roster.table
        self._columns = Columns(roster.table.headings, named)
        if self._columns.platform != platform:
            raise UsageError(
                f"--export {platform} needs {ROSTERS[platform]} as --roster. If that is what it "
                f"is, name the column of its IDs: --column {PLATFORM_ROLES[platform]}=HEADING"
            )
        self._grade = self._grade_column(named.get("grade"))
        self._maximum = self._platform_maximum()

    def write(self, folder: Path, course: Course) -> bool:
        """Returns whether everyone's mark is in it."""
        rows = rows_of(course)
        doubtful = [row for row in rows if row.entry.doubts or row.student is None]
        # Work whose sender is in doubt may be that of a student who seems to have sent none.
        held = {"incomplete", "missing"} if doubtful else {"incomplete"}
        settled = [row for row in rows if row.student and not row.entry.doubts]
        settled = [row for row in settled if row.status not in held or row.is_overridden]
        kept = [row for row in settled if self._keeps_its_mark(row)]
        awaited = [row for row in settled if self._has_unseen_work(row)]
        withheld = set(map(id, kept + awaited))
        open_rows = set(map(id, rows)) - set(map(id, settled))
        settled = [row for row in settled if id(row) not in withheld]

        marks, feedback = (
            folder / f"{self._platform}-{end}" for end in ("marks.csv", "feedback.zip")
        )
        tables = {"canvas": self._canvas, "moodle": self._moodle, "blackboard": self._blackboard}
        write_file(marks, csv_text(tables[self._platform](course, settled)))
        heading = printable(self._table.headings[self._grade])
        print(f"Wrote {marks}, with {counted(len(settled), 'mark')} for '{heading}'.")
        if self._maximum and self._maximum != course.maximum:
            print(f"They are scaled from {course.maximum:g} points to its {self._maximum:g}.")
        if self._platform != "blackboard":
            is_canvas = self._platform == "canvas"
            package = _canvas_feedback(course) if is_canvas else _moodle_feedback(course, settled)
            package.save_archive(feedback)
            print(f"Wrote {feedback}, with {counted(len(package.files), 'file')}.")
        if kept:
            say(
                "these are excused, or sent nothing but have a mark on the platform, and it is "
                f"left as it is: {'; '.join(f'{row.name} ({self._held(row)})' for row in kept)}"
            )
        if awaited:
            say(
                "the roster shows work that was not given to grading. Download the submissions "
                "again, or set a score under [adjustments] in the policy. Until then, these have "
                f"no mark in it: {'; '.join(map(_with_id, awaited))}"
            )
        if left_out := [_with_id(row) for row in rows if id(row) in open_rows]:
            say(
                "until the gradebook's notes are settled and grading is complete, these have no "
                f"mark in it: {'; '.join(left_out)}"
            )
        return not left_out and not awaited

    def _held(self, row: Row) -> str:
        """What the platform has in the student's cell."""
        assert row.student is not None
        return row.student.row[self._grade].strip()

    def _keeps_its_mark(self, row: Row) -> bool:
        held = self._held(row)
        has_mark = re.fullmatch(r"[\d.,]*[1-9][\d.,]*%?", held)
        is_excused = held.lower() in EXCUSED
        return not row.is_overridden and (is_excused or bool(has_mark) and not row.sheet)

    def _has_unseen_work(self, row: Row) -> bool:
        """The roster may be newer than the download. Blackboard then says "Needs Grading"."""
        assert row.student is not None
        if row.sheet or row.is_overridden or self._keeps_its_mark(row):
            return False
        if self._platform == "moodle":
            return any(map(letters, self._columns.cells(row.student.row, "submitted")))
        return self._platform == "blackboard" and any(map(str.isalpha, self._held(row)))

    def _grade_column(self, named: str | None) -> int:
        if exact := (named or self._platform == "moodle") and self._columns.places("grade"):
            return exact[0]
        pattern = GRADE_HEADINGS.get(self._platform, ".+")
        headings = {
            place: heading
            for place, heading in enumerate(self._table.headings)
            if re.fullmatch(pattern, heading.strip())
        }
        titles = {
            place: letters(re.sub(r"\(\d+\)\s*$|\[.*", "", h)) for place, h in headings.items()
        }
        found = [place for place, title in titles.items() if not named or title == letters(named)]
        if len(found) != 1:
            raise UsageError(
                "name the column that takes the marks, with --column grade=TITLE. The roster has: "
                + ("; ".join(headings.values()) or "no assignment")
            )
        return found[0]

    def _platform_maximum(self) -> float | None:
        rows = self._table.rows
        if self._platform == "canvas":
            texts = [
                row[self._grade]
                for row in rows
                if row[0].strip() and not self._columns.cells(row, "canvas-id")
            ]
        elif self._platform == "blackboard":
            texts = re.findall(
                r"\[[^\[\]]*?(\d[\d.,]*)[^\[\]]*\]\s*\|", self._table.headings[self._grade]
            )
        else:
            texts = self._columns.cells(rows[0], "maximum")
            if not texts:
                raise UsageError(
                    "the worksheet shows no maximum grade, so marks cannot be scaled to it. Grade "
                    "in points, not on a scale, or name that column: --column maximum=HEADING"
                )
        if not texts or not texts[0].strip():
            return None
        found = re.fullmatch(r"([\d., ]+?)(?:[.,](\d{1,2}|0{5}))?", texts[0].strip())
        if found is None:
            raise UsageError(f"the column's maximum is '{texts[0]}', so it cannot take marks")
        return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))

    def _mark(self, course: Course, row: Row) -> float:
        if not self._maximum or not course.maximum:
            return row.total
        return round(row.total * self._maximum / course.maximum, 2)

    def _canvas(self, course: Course, rows: list[Row]) -> list[list[Cell]]:
        """No row of points possible, which would change the assignment, and no other column."""
        keys = self._columns.keys
        table: list[list[Cell]] = [["Student", "ID", "Section", self._table.headings[self._grade]]]
        for row in rows:
            assert row.student is not None
            section = row.student.row[keys.index("section")] if "section" in keys else ""
            table.append([row.name, row.student.lms_id, section, self._mark(course, row)])
        return table

    def _moodle(self, course: Course, rows: list[Row]) -> list[list[Cell]]:
        """The worksheet itself, because Moodle looks for its headings in the user's language."""
        table: list[list[Cell]] = [[*self._table.headings]]
        for row in rows:
            assert row.student is not None
            cells: list[Cell] = [*row.student.row]
            mark = self._mark(course, row)
            if self._maximum and mark > self._maximum:
                say(f"Moodle takes no mark above the maximum, so {row.name} gets that")
                mark = self._maximum
            cells[self._grade] = mark
            for place in self._columns.places("feedback"):
                cells[place] = feedback_comment(course, row)
            table.append(cells)
        return table

    def _blackboard(self, course: Course, rows: list[Row]) -> list[list[Cell]]:
        def heading(role: str, usual: str) -> str:
            return next((self._table.headings[at] for at in self._columns.places(role)), usual)

        headings = [heading("username", ""), self._table.headings[self._grade]]
        headings += ["Grading Notes", "Notes Format", heading("feedback", "Feedback to Learner")]
        table: list[list[Cell]] = [[*headings, heading("feedback-format", "Feedback Format")]]
        for row in rows:
            assert row.student is not None
            comment = feedback_comment(course, row)
            table.append([row.student.lms_id, self._mark(course, row), "", "", comment, "HTML"])
        return table


def _with_id(row: Row) -> str:
    return f"{row.name} ({row.student_id})" if row.student else row.name


def _canvas_feedback(course: Course) -> Package:
    """Canvas shows a returned file under the name of the one that was sent, so the kinds match."""
    package = Package()
    for sheet in course.sheets:
        entry = sheet.entry
        # A file goes back to whoever uploaded it, who may have done so for another student.
        owners = set() if entry.doubts else {each.lms_id for each in entry.members}
        names = {
            each.lms_id: each.feedback_name
            for each in entry.attempts
            if each.platform == "canvas"
            and (each.lms_id in owners or each.lms_id.startswith("anon_"))
        }
        row = row_of(course, entry)
        for name in filter(None, names.values()) if sheet.is_final else []:
            if name.lower().endswith(".zip"):
                inner = Package()
                inner.write("feedback.html", feedback_page(course, row))
                package.files[name] = inner.zipped()
            else:
                package.write(name, feedback_text(course, row))
    return package


def _moodle_feedback(course: Course, rows: list[Row]) -> Package:
    """Moodle reads the number as a participant's, so each member of a team gets a folder."""
    package = Package()
    for row in rows:
        if row.sheet and row.student:
            number = row.student.lms_id
            name = re.sub(r'[_/\\:*?"<>|]|^[.~]', " ", row.student.name or "Participant")
            folder = f"{name}_{number}_assignsubmission_file_"
            sent = row.entry.attempts[-1]
            if sent.platform == "moodle" and sent.lms_id == number and not row.entry.is_team:
                folder = sent.feedback_name
            package.write(f"{folder}/feedback.html", feedback_page(course, row))
    return package
