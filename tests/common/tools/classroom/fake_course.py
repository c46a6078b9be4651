"""A course whose answers are not compiled: a test says which cases each of them passes."""

import runpy
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock, patch

from basics import HERE
from catalog import Exercise
from course import Course
from intake.submissions import Submission
from marks.mark import Case, Mark, MarkStore
from marks.scores import Task
from policy import Policy

SWAP = Exercise("02-rows", "swap", "Swap", 3, "exercises/02-rows/swap.cu", "starter", "solution")
FILL = replace(SWAP, name="fill", points=6, path="exercises/02-rows/fill.cu", solution="none")
SOLUTION = '// Swap.\nint f() { return g("a // b"); }\n'
BOOK = SimpleNamespace(
    exercises=[SWAP, FILL], files={"solution"}, text={"starter": "todo", "solution": SOLUTION}.get
)


def mark_of(outcomes, message="wrong"):
    """+ and - are result cases, E and e error cases, s is serial, and a digit is eighths right."""

    def case(name, letter):
        passed, share = letter in "+E", int(letter) / 8 if letter.isdigit() else letter == "+"
        serial = letter == "s"
        return Case(name, passed, "" if passed else message, letter in "Ee", share, False, serial)

    return Mark([case(f"case {n}", letter) for n, letter in enumerate(outcomes)])


TASK = Task(SWAP, "cpu", "key", mark_of("+---"))
TASKS = [TASK, replace(TASK, exercise=FILL, key="another")]


def sent(name, **answers):
    return Submission(name, "", "", False, answers, {}, [])


def course_of(out, entries, examine, policy=None, tasks=TASKS, left_out=None, book=BOOK):
    course = Course(book, tasks, left_out or {}, 7, MarkStore(out), policy or Policy())
    for entry in entries:
        course.add(entry)
    for job in course.waiting():
        course.enter(job, examine(job.text))
    return course


def grade(*words):
    """The command itself, but for the build. An answer's first word is its cases' outcomes."""
    parser = runpy.run_path(HERE / "__main__.py")["command_line"]()
    options = parser.parse_args(["--tree", "", "grade", "--device", "cpu", *map(str, words)])

    def select(ids):
        return [each for each in BOOK.exercises if not ids or each.name in ids]

    def prepare(book, assignment, *_):
        tasks = [replace(TASK, exercise=each, key=each.id) for each in assignment.exercises(book)]
        return tasks, {}

    examiner = Mock(examine=lambda exercise, device, text, *_: mark_of(text.split()[0]))
    with patch.multiple(
        "grade",
        Book=lambda *_: SimpleNamespace(**vars(BOOK), select=select),
        _examiner=lambda *_: examiner,
        prepare=prepare,
    ):
        return options.run(options)
