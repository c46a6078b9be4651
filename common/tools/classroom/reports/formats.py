"""One submission's results for programs: Gradescope's and Classroom 50's JSON, and JUnit's XML."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from xml.etree import ElementTree

from basics import FORMAT, printable
from course import Course, ScoreSheet
from marks.scores import Score
from reports.spreadsheet import number


@dataclass(frozen=True)
class Visibility:
    """When Gradescope shows the results."""

    usual: str = "visible"
    of_hidden_cases: str | None = None  # if that differs


def remarks(course: Course, sheet: ScoreSheet) -> list[str]:
    """What the student should know beside the scores."""
    lines = [printable(note) for note in sheet.submission.notes]
    if not sheet.is_final:
        lines.append(
            "Grading has not finished, or has run out of time. Slow answers are left for last."
        )
    lines += [
        f"{id} is not graded and does not count, because {why}."
        for id, why in course.left_out.items()
    ]
    if course.has_hidden_tests:
        lines.append("Some of the test cases are your instructor's, and are not in your workbook.")
    return [*lines, f"For the same inputs: ./workbook check NAME --seed {course.seed}"]


def gradescope_json(
    course: Course, sheet: ScoreSheet, visibility: Visibility, flags: list[str]
) -> str:
    results: dict[str, Any] = {
        "score": number(sheet.total),
        "max_score": number(course.maximum),
        "output": "\n".join(remarks(course, sheet)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": visibility.usual,
        "tests": [test for each in sheet.scores.values() for test in _tests_of(each, visibility)],
        "extra_data": {
            "format": FORMAT,
            "seed": course.seed,
            "complete": sheet.is_final,
            "left_out": course.left_out,
            "flags": flags,
        },
    }
    return json.dumps(results, indent=2, ensure_ascii=False) + "\n"


def _tests_of(score: Score, visibility: Visibility) -> list[dict[str, Any]]:
    """The visible test says nothing about the hidden cases, not even by its score."""

    def test(name: str, shown: Score, points: float, most: float) -> dict[str, Any]:
        return {
            "name": name,
            "score": number(round(points, 2)),
            "max_score": number(round(most, 2)),
            "status": "passed" if shown.passed else "failed",
            "output": printable(shown.explanation()),
        }

    id, most = score.exercise.id, score.exercise.points
    names = {case.name for case in score.task.starter.cases if case.is_hidden}
    if not names or not visibility.of_hidden_cases:
        return [test(id, score, score.points, most)]
    visible = score.without_hidden_cases()
    hidden = test(
        f"{id}, with the hidden cases",
        score,
        score.points - visible.points,
        most - visible.exercise.points,
    )
    return [
        test(id, visible, visible.points, visible.exercise.points),
        {**hidden, "visibility": visibility.of_hidden_cases},
    ]


def classroom50_json(sheet: ScoreSheet, environment: Mapping[str, str]) -> str:
    """Its scores are whole numbers, so they count hundredths of a point."""
    tests = [
        {
            "test-name": id,
            "passed": score.passed,
            "score": round(100 * score.points),
            "max-score": round(100 * score.exercise.points),
        }
        for id, score in sheet.scores.items()
    ]
    get = environment.get
    result = {
        "schema": "classroom50/result/v1",
        "classroom": get("CLASSROOM", ""),
        "assignment": get("ASSIGNMENT", ""),
        "assignment_type": get("ASSIGNMENT_TYPE", "individual"),
        "owner": get("OWNER") or get("USERNAME", ""),
        "submission": get("SUBMISSION_TAG", ""),
        "commit": get("COMMIT_URL", ""),
        "release": get("RELEASE_URL", ""),
        "review": get("REVIEW_URL") or get("COMMIT_URL", ""),
        "datetime": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "score": sum(round(100 * each.points) for each in sheet.scores.values()),
        "max-score": sum(round(100 * each.exercise.points) for each in sheet.scores.values()),
        "tests": tests,
    }
    return json.dumps(result, indent=2) + "\n"


def junit_xml(course: Course, sheet: ScoreSheet) -> bytes:
    """A suite for each exercise, and in it a case for each of its tests."""
    top = ElementTree.Element("testsuites", name=sheet.submission.name)

    def add_case(suite: ElementTree.Element, name: str, outcome: str, message: str) -> None:
        case = ElementTree.SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)
        if outcome:
            text = printable(message)
            ElementTree.SubElement(case, outcome, message=text.partition("\n")[0]).text = text

    for id, score in sheet.scores.items():
        suite = ElementTree.SubElement(top, "testsuite", name=id)
        for case in score.cases:
            add_case(suite, case.name, "" if case.passed else "failure", case.message)
        if not score.cases:
            add_case(suite, score.exercise.file, "failure", score.problem)
    for id, why in course.left_out.items():
        add_case(ElementTree.SubElement(top, "testsuite", name=id), id, "skipped", why)
    for group in (top, *top):
        for count, tag in (
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ):
            group.set(count, str(len(list(group.iter(tag)))))
    ElementTree.indent(top)
    return bytes(ElementTree.tostring(top, "utf-8", xml_declaration=True)) + b"\n"
