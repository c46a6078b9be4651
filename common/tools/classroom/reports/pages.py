"""The HTML pages. Every value is escaped, and a page is one file that runs no script."""

from __future__ import annotations

import base64
import statistics
import struct

import jinja2

from basics import HERE, counted, printable
from course import Course
from reports.formats import remarks
from reports.mistakes import common_mistakes, is_attempt
from reports.rows import Row


def _png_size(png: str) -> tuple[int, ...]:
    return struct.unpack(">II", base64.b64decode(png[:32])[16:24])


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    counted=counted,
    number="{:g}".format,
    mean=statistics.mean,
    median=statistics.median,
    png_size=_png_size,
)
_TEMPLATES.tests["attempt"] = is_attempt


def render(name: str, /, **values: object) -> str:
    return printable(_TEMPLATES.get_template(name).render(values))


def class_page(course: Course, rows: list[Row]) -> str:
    sheets = course.sheets
    scores = {
        task.exercise: [each.scores[task.exercise.id] for each in sheets] for task in course.tasks
    }
    return render(
        "class.html",
        course=course,
        sheets=sheets,
        scores=scores,
        rows=rows,
        mistakes=common_mistakes(sheets),
    )


def feedback_page(course: Course, row: Row) -> str:
    lines = _remarks(course, row)
    return render("feedback.html", course=course, sheet=row.sheet, row=row, remarks=lines)


def feedback_comment(course: Course, row: Row) -> str:
    return render("comment.html", course=course, row=row, lines=_remarks(course, row))


def feedback_text(course: Course, row: Row) -> str:
    parts = [f"{row.name}: {row.total:g} of {course.maximum:g} points", *_remarks(course, row)]
    for id, score in row.sheet.scores.items() if row.sheet else []:
        parts += [f"== {id}: {score.points:g} of {score.exercise.points:g}", score.explanation()]
    return printable("\n\n".join(parts)) + "\n"


def _remarks(course: Course, row: Row) -> list[str]:
    sheet, lines = row.sheet, []
    if sheet and len(row.entry.attempts) > 1:
        lines.append(f"Attempt {sheet.number} of {len(row.entry.attempts)} counts.")
    if row.changes:
        lines += [f"The tests gave {row.raw_total:g} points. Then:", *row.changes]
    return lines + (remarks(course, sheet) if sheet else [])
