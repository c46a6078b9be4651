"""The page that tells an instructor what to go over in the next lesson."""

from __future__ import annotations

import statistics
from urllib.parse import quote

from basics import counted
from course import Course, Sheet
from reports.gradebook import Row
from reports.markup import Markup, bar, page, table, tag
from reports.mistakes import Mistake, common_mistakes, is_attempt

MOST_MISTAKES = 30


def class_page(course: Course, rows: list[Row]) -> str:
    totals = [sheet.total for sheet in course.sheets]
    mistakes = common_mistakes(course)[:MOST_MISTAKES]
    return page(
        f"{counted(len(totals), 'submission')}",
        tag(
            "p",
            f"The median is {statistics.median(totals):g} of {course.maximum:g} points, "
            f"and the mean {statistics.mean(totals):.1f}. The seed is {course.seed}.",
        ),
        *(tag("p", f"{id} is left out, because {why}.") for id, why in course.left_out.items()),
        tag("h2", "The most common mistakes"),
        table(
            ["students", "", "exercise", "the first failure"],
            (_mistake(each, len(totals)) for each in mistakes),
        )
        if mistakes
        else tag("p", "Nobody's attempt failed."),
        tag("h2", "Exercises"),
        table(
            ["exercise", "tried", "passed", "mean points", ""],
            (_exercise(course, task.exercise.id) for task in course.tasks),
        ),
        tag("h2", "Students"),
        table(["name", "ID", "points", "status", "to look at"], map(_student, rows)),
    )


def _link(sheet: Sheet, text: str, anchor: str = "") -> Markup:
    return tag("a", text, href=f"./{quote(sheet.folder)}/feedback.html#{anchor}")


def _mistake(mistake: Mistake, class_size: int) -> list[str]:
    links = [
        part
        for sheet in mistake.sheets
        for part in (", ", _link(sheet, sheet.submission.name, mistake.exercise_id))
    ]
    details = tag(
        "details", tag("summary", mistake.cause), tag("pre", mistake.example), tag("p", *links[1:])
    )
    return [
        str(len(mistake.sheets)),
        bar(len(mistake.sheets) / class_size),
        mistake.exercise_id,
        details,
    ]


def _exercise(course: Course, id: str) -> list[str]:
    scores = [sheet.scores[id] for sheet in course.sheets]
    mean, most = statistics.mean(score.points for score in scores), scores[0].exercise.points
    counts = [sum(map(is_attempt, scores)), sum(score.passed for score in scores)]
    return [id, *map(str, counts), f"{mean:.1f} / {most:g}", bar(mean / most if most else 0)]


def _student(row: Row) -> list[str]:
    sheet = row.sheet
    late = ", late" if sheet and sheet.submission.late else ""
    remarks = (tag("div", each) for each in [*row.notes, *(sheet.flags if sheet else [])])
    name = _link(sheet, row.name) if sheet else row.name
    return [
        name,
        row.student_id,
        f"{row.total:g}",
        row.status + late,
        tag("small", *remarks),
    ]
