"""The HTML pages. Every value is escaped, and a page is one file that runs no script."""

from __future__ import annotations

import base64
import statistics
import struct

import jinja2

from basics import HERE, counted, printable
from course import Course, ScoreSheet
from reports.formats import remarks
from reports.gradebook import Row
from reports.mistakes import common_mistakes, is_attempt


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
    return render("class.html", course=course, rows=rows, mistakes=common_mistakes(course))


def feedback_page(course: Course, sheet: ScoreSheet, name: str) -> str:
    return render(
        "feedback.html", course=course, sheet=sheet, name=name, remarks=remarks(course, sheet)
    )
