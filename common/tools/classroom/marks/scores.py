"""From marks to points."""

from __future__ import annotations

from dataclasses import dataclass, field

from catalog import Exercise
from marks.mark import Case, Mark


@dataclass(frozen=True)
class Task:
    """An exercise that is ready to be graded."""

    exercise: Exercise
    device: str
    key: str  # changes with whatever could change its marks
    starter: Mark


@dataclass
class Score:
    exercise: Exercise
    points: float = 0
    problem: str = ""
    cases: list[Case] = field(default_factory=list)
    given: set[str] = field(default_factory=set)  # the cases that the starter passes
    is_final: bool = True
    flag: str = ""  # for the instructor

    @property
    def passed(self) -> bool:
        return bool(self.cases) and all(case.passed for case in self.cases)

    def failures(self) -> list[str]:
        """Each message once."""
        messages = [self.problem, *(case.message for case in self.cases)]
        return list(dict.fromkeys(filter(None, messages)))

    def verdict_on(self, case: Case) -> str:
        if case.name not in self.given:
            return "passed" if case.passed else "failed"
        return (
            "passed, as in the starter" if case.passed else "failed, though the starter passes it"
        )

    def explanation(self) -> str:
        lines = "\n".join(f"{self.verdict_on(case)}: {case.name}" for case in self.cases)
        return "\n\n".join(filter(None, [lines, *self.failures()]))


def score_of(task: Task, mark: Mark) -> Score:
    """A case that the starter passes earns nothing, and failing it cancels one that was earned.

    Otherwise deleting a slow kernel, or one with a race, would be worth something.
    """
    given = {case.name for case in task.starter.cases if case.passed}
    earned = sum(case.passed for case in mark.cases) - len(given)
    share = max(earned, 0) / (len(task.starter.cases) - len(given))
    points = task.exercise.points if share == 1 else round(task.exercise.points * share, 2)
    return Score(task.exercise, points, mark.problem, mark.cases, given, mark.is_final)
