"""Makes exercises ready for grading: builds their tests, and finds what the starters pass."""

from __future__ import annotations

from assignment import Assignment
from basics import UsageError, digest
from book import Book
from catalog import Exercise
from marks.examiner import CannotRun, Examiner, TimeBudget
from marks.mark import Mark, MarkStore
from marks.scores import Task
from progress import in_parallel


def prepare(
    book: Book, assignment: Assignment, examiner: Examiner, jobs: int
) -> tuple[list[Task], dict[str, str]]:
    """Also returns why each of the other exercises is left out, by its ID."""
    exercises = assignment.exercises(book)
    built = book.build(exercises)
    if built["opencl_loader"]:
        examiner.sandbox.environment["WORKBOOK_OPENCL_LOADER"] = built["opencl_loader"]
    places = built["exercises"]
    left_out = {id: place["obstacle"] for id, place in places.items() if "obstacle" in place}
    settings = f"{assignment.seed} {assignment.time_limit} {assignment.memory}"
    keys = {
        each: digest(book.fingerprint(each), settings, places[each.id]["device"])
        for each in exercises
        if each.id not in left_out
    }
    store = MarkStore(book.tree / "starters")

    def try_starter(exercise: Exercise) -> None:
        device, budget = places[exercise.id]["device"], TimeBudget.full(assignment.time_limit)
        try:
            mark = examiner.examine(exercise, device, book.text(exercise.starter), None, budget)
        except CannotRun as reason:
            left_out[exercise.id] = str(reason)
            return
        if mark.problem:
            raise UsageError(f"{exercise.starter}: {mark.problem}")
        if exercise.solution in book.files:
            names = [case.name for case in mark.cases]
            _require_pass(
                exercise,
                examiner.examine(exercise, device, book.text(exercise.solution), names, budget),
            )
        store.put(keys[exercise], mark)

    untried = [exercise for exercise, key in keys.items() if store.get(key) is None]
    for _ in in_parallel("exercises tried", untried, try_starter, jobs, examiner.sandbox.stop):
        pass

    tasks = []
    for exercise, key in keys.items():
        starter: Mark | None = store.get(key)
        if starter and all(case.passed for case in starter.cases):
            left_out[exercise.id] = "on this device its starter passes every test"
        elif starter:
            tasks.append(Task(exercise, places[exercise.id]["device"], key, starter))
    if not tasks:
        raise UsageError(
            "nothing can be graded here:\n"
            + "\n".join(f"  {id}: {why}" for id, why in left_out.items())
        )
    return tasks, dict(sorted(left_out.items()))


def _require_pass(exercise: Exercise, mark: Mark) -> None:
    """Or a broken machine, a wrong hidden test or too tight a limit would cost everyone marks."""
    if failure := mark.problem or next(
        (each.message for each in mark.cases if not each.passed), ""
    ):
        raise UsageError(f"{exercise.solution} fails here, so nobody could pass:\n{failure}")
