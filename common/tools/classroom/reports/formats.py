"""One submission's results for programs: Gradescope's JSON, and JUnit's XML."""

from __future__ import annotations

import json
from typing import Any
from xml.etree import ElementTree

from basics import FORMAT, printable
from course import Course, ScoreSheet


def number(value: float) -> float:
    """3, and not 3.0."""
    return int(value) if value == int(value) else value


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


def gradescope_json(course: Course, sheet: ScoreSheet, visibility: str | None) -> str:
    results: dict[str, Any] = {
        "score": number(sheet.total),
        "max_score": number(course.maximum),
        "output": "\n".join(remarks(course, sheet)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": visibility or "visible",
        "tests": [
            {
                "name": id,
                "score": number(score.points),
                "max_score": number(score.exercise.points),
                "status": "passed" if score.passed else "failed",
                "output": printable(score.explanation()),
            }
            for id, score in sheet.scores.items()
        ],
        "extra_data": {
            "format": FORMAT,
            "seed": course.seed,
            "complete": sheet.is_final,
            "left_out": course.left_out,
            "flags": sheet.flags,
        },
    }
    return json.dumps(results, indent=2, ensure_ascii=False) + "\n"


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
