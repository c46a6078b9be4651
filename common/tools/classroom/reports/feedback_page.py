"""The page that a student gets."""

from __future__ import annotations

import base64
import struct

from course import Course, Sheet
from marks.scores import Score
from reports.formats import remarks
from reports.markup import Markup, bar, page, table, tag

BOX = 320  # CSS pixels, so that three pictures fit side by side
THINNEST = 24

LEGENDS = {
    "input": "What your code was given.",
    "actual": "What your code made. Pink pixels were never written.",
    "difference": "Wrong pixels are red.",
    "bytes": "The block that touched each byte, a row of memory to a line. White was not touched, "
    "grey is padding, and red should not have been touched.",
}


def feedback_page(course: Course, sheet: Sheet, name: str) -> str:
    rows: list[list[str]] = [
        [
            id if score.passed else tag("a", id, href=f"#{id}"),
            score.exercise.title,
            f"{score.points:g} / {score.exercise.points:g}",
            bar(score.points / score.exercise.points if score.exercise.points else score.passed),
        ]
        for id, score in sheet.scores.items()
    ]
    return page(
        f"{name}: {sheet.total:g} of {course.maximum:g} points",
        *(tag("p", line) for line in remarks(course, sheet)),
        table(["exercise", "", "points", ""], rows),
        *(_section(course, sheet, score) for score in sheet.scores.values() if not score.passed),
    )


def _section(course: Course, sheet: Sheet, score: Score) -> Markup:
    exercise = score.exercise
    cases = (
        tag(
            "li",
            tag("b", score.verdict_on(case)),
            f": {case.name}",
            class_="passed" if case.passed else "failed",
        )
        for case in score.cases
    )
    first, *later = score.failures()
    figures = (_figure(name, png) for name, png in course.pictures(sheet, exercise.id).items())
    parts = [
        tag("h2", exercise.id),
        tag("ul", *cases),
        tag("pre", first),
        tag("div", *figures, class_="figures"),
    ]
    if later:
        parts.append(
            tag(
                "details",
                tag("summary", "The other failures"),
                *(tag("pre", each) for each in later),
            )
        )
    if (text := sheet.submission.answers.get(exercise.name)) is not None:
        listing = "\n".join(
            f"{number:4}  {line}" for number, line in enumerate(text.split("\n"), 1)
        )
        parts.append(
            tag(
                "details",
                tag("summary", f"{exercise.file}, as it was graded"),
                tag("pre", listing, class_="code"),
            )
        )
    return tag("section", *parts, id=exercise.id)


def _figure(name: str, png: str) -> Markup:
    sides = struct.unpack(">II", base64.b64decode(png[:32])[16:24])
    width, height = (max(THINNEST, side * BOX // max(*sides, 1)) for side in sides)
    kind = name.partition("-")[0]
    return tag(
        "figure",
        tag("figcaption", tag("b", name), tag("small", f" {sides[0]}×{sides[1]}")),
        tag("img", src=f"data:image/png;base64,{png}", alt=name, width=width, height=height),
        tag("small", LEGENDS.get(kind, "")),
        class_="wide" if kind == "bytes" else None,
    )
