"""gradebook.csv. Every run writes it anew, but never over what an instructor has typed into it."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from basics import UsageError, load, write_file
from course import Course
from intake.tables import read_table
from reports.rows import Row
from reports.spreadsheet import Cell, csv_text

FILE = "gradebook.csv"
COPIES = (".gradebook.csv", ".gradebook-next.csv")  # as last written, and as about to be

BEFORE = "name student_id lms_id submission status late score max_score percent".split()
AFTER = "flags notes raw_score late_penalty adjustment changes attempt team".split()
IDENTITY = ("name", "student_id", "submission")

Cells = dict[str, str]  # by heading


def write_gradebook(out: Path, course: Course, rows: list[Row]) -> None:
    refuse_if_edited(out)
    headings = [*BEFORE, *(task.exercise.id for task in course.tasks), *AFTER]
    # Without a byte-order mark, Excel garbles accents.
    text = "\ufeff" + csv_text([headings, *(_cells(course, row) for row in rows)])
    write_file(out / COPIES[1], text)
    write_file(out / FILE, text)
    (out / COPIES[1]).replace(out / COPIES[0])


def _cells(course: Course, row: Row) -> list[Cell]:
    """A score that is not yet known stays empty, so that it is not taken for a mark."""
    sheet, entry = row.sheet, row.entry
    is_known = row.status != "incomplete"
    is_raw_known = sheet is None or sheet.is_final
    points: list[Cell] = [0] * len(course.tasks)
    if sheet:
        points = [score.points if score.is_final else None for score in sheet.scores.values()]
    sent_id = sheet.submission.lms_id if sheet and not entry.is_team else ""
    return [
        row.name,
        row.student_id,
        sent_id or (row.student.lms_id if row.student else ""),
        sheet.folder if sheet else "",
        row.status,
        "late" if sheet and sheet.delay else "",
        row.total if is_known else None,
        course.maximum,
        round(100 * row.total / (course.maximum or 1), 1) if is_known else None,
        *points,
        " / ".join(sheet.flags if sheet else []),
        " ".join(row.notes),
        row.raw_total if is_raw_known else None,
        row.penalty if is_raw_known else None,
        round(row.total - row.raw_total + row.penalty, 2) if is_raw_known else None,
        " / ".join(f"({change})" for change in row.changes),
        f"{sheet.number} of {len(entry.attempts)}" if sheet else "",
        entry.name if entry.is_team else "",
    ]


def refuse_if_edited(out: Path) -> None:
    file = out / FILE
    copies = [out / name for name in COPIES if (out / name).exists()]
    if not file.exists() or any(copy.read_bytes() == file.read_bytes() for copy in copies):
        return
    try:
        rows = _read(file)
        written = _read(copies[0]) if copies else [_as_format_1_wrote(out, row) for row in rows]
        edits = _edits(rows, written)
    except UsageError:
        edits = ["it is no longer a table in UTF-8 with the same headings"]
    if edits:
        raise UsageError(
            f"{file} has been edited, and grading would overwrite that:\n  "
            + "\n  ".join(edits[:20])
            + "\nPut changed scores under [adjustments] in the policy, such as\n"
            "  s1008 = 28 Marked by hand.\n"
            f"where they survive every regrade. Then rename or delete {FILE}, and run this again."
        )


def _read(file: Path) -> list[Cells]:
    table = read_table(file, "utf-8", lambda cells: {"name", "submission", "score"} <= {*cells})
    if table is None:
        raise UsageError(f"{file} has no headings")
    return [dict(zip(table.headings, row, strict=True)) for row in table.rows]


def _as_format_1_wrote(out: Path, row: Cells) -> Cells:
    """Format 1 kept no copy of the gradebook, but each results.json has the same scores."""
    written = {key: cell for key, cell in row.items() if key in BEFORE + AFTER or "/" in key}
    results = out / row["submission"].removeprefix("'") / "results.json"
    if not row["submission"]:
        return {**written, "score": "0"}
    if not results.exists() or not row["score"]:
        return written
    fields = load(results, default_format=1)
    scores = {each["name"]: str(each["score"]) for each in fields["tests"]}
    return {**written, **scores, "score": str(fields["score"])}


def _edits(rows: list[Cells], written: list[Cells]) -> list[str]:
    """Sorting the rows, or saving them from a spreadsheet, is no edit."""

    before: dict[str, list[Cells]] = defaultdict(list)
    for row in written:
        before[_key(row)].append(row)
    edits = []
    for row in rows:
        olds = [
            old
            for old in before[_key(row)]
            if all(_is_same(row.get(each, ""), old.get(each, "")) for each in IDENTITY)
        ]
        new = [f"the row of {row['name']} is new, or its name or ID has changed"]
        fewest = min([_edits_of(row, old) for old in olds] or [new], key=len)
        edits += fewest
    return edits


def _key(row: Cells) -> str:
    """A name that is a number may have been rounded, so all of those have one key."""
    name = _value(row["name"])
    return name if isinstance(name, str) else ""


def _edits_of(row: Cells, old: Cells) -> list[str]:
    return [
        f"{row['name']} ({old.get('student_id') or row['submission']}): {heading} was "
        f"'{old.get(heading, '')}', and is '{cell}'"
        for heading, cell in row.items()
        if not _is_same(cell, old.get(heading, ""))
    ]


def _is_same(cell: str, old: str) -> bool:
    """Excel saves a long ID as it shows it, such as 2.02601E+11."""
    value, old_value = _value(cell), _value(old)
    rounded = re.fullmatch(r"\d(?:[.,](\d+))?E\+\d+", cell.strip())
    if rounded and isinstance(old_value, float):
        old_value = float(f"{old_value:.{len(rounded[1] or '')}e}")
    return value in (old_value, _value(old))


def _value(cell: str) -> str | float:
    cell = cell.strip().removeprefix("'")
    try:
        return float(cell.replace(",", ".")) if cell[-1:].isdigit() else cell
    except ValueError:
        return cell
