"""From marks to points. docs/grading.md gives the rules and their reasons."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from catalog import Exercise
from marks.mark import Case, Mark

MOST_FOR_A_FAILED_CASE = 0.5
MOST_FOR_A_SERIAL_ANSWER = 0.5


@dataclass(frozen=True)
class Task:
    """An exercise that is ready to be graded."""

    exercise: Exercise
    device: str
    key: str  # changes with whatever could change its marks
    starter: Mark


@dataclass
class Score:
    task: Task
    problem: str = ""
    cases: list[Case] = field(default_factory=list)  # none, or one for each of the starter's
    is_final: bool = True
    flags: list[str] = field(default_factory=list)  # for the instructor

    @property
    def exercise(self) -> Exercise:
        return self.task.exercise

    @property
    def passed(self) -> bool:
        return bool(self.cases) and all(case.passed for case in self.cases)

    @property
    def points(self) -> float:
        if self.passed:
            return self.exercise.points
        earned = max(0, sum(self._credit(case, starter) for case, starter in self._pairs()))
        share = earned / (_cases_to_earn(self.task) or 1)
        if any(case.is_serial for case in self.cases):
            share = min(share, MOST_FOR_A_SERIAL_ANSWER)
        return round(self.exercise.points * share, 2)

    def without_hidden_cases(self) -> Score:
        """As if the exercise had only its visible cases, and their share of the points."""
        starter = Mark([case for case in self.task.starter.cases if not case.is_hidden])
        task = replace(self.task, starter=starter)
        points = round(self.exercise.points * _cases_to_earn(task) / _cases_to_earn(self.task), 2)
        task = replace(task, exercise=replace(self.exercise, points=points))
        cases = [case for case, starter in self._pairs() if not starter.is_hidden]
        return replace(self, task=task, cases=cases)

    def failures(self) -> list[str]:
        """Each message once."""
        messages = [self.problem, *(case.message for case in self.cases)]
        return list(dict.fromkeys(filter(None, messages)))

    def verdict_on(self, case: Case) -> str:
        starter = next(each for each in self.task.starter.cases if each.name == case.name)
        if case.is_serial:
            return "failed, and a serial answer earns at most half of the points"
        if starter.passed and case.passed:
            return "passed, as in the starter"
        if starter.passed:
            return "failed, though the starter passes it"
        if case.passed:
            counts = self.passed or self._credit(case, starter)
            return "passed" if counts else "passed, but counts only once a case of results passes"
        return "failed, with part of the credit" if self._credit(case, starter) else "failed"

    def explanation(self) -> str:
        lines = "\n".join(f"{self.verdict_on(case)}: {case.name}" for case in self.cases)
        return "\n\n".join(filter(None, [lines, *self.failures()]))

    def _pairs(self) -> list[tuple[Case, Case]]:
        return list(zip(self.cases, self.task.starter.cases, strict=False))

    def _credit(self, case: Case, starter: Case) -> float:
        if starter.passed:
            # Otherwise deleting a slow kernel, or one with a race, would be worth something.
            return 0 if case.passed else MOST_FOR_A_FAILED_CASE * (case.right_share == 1) - 1
        if case.passed:
            return not case.is_error_case or self._error_cases_count()
        if case.right_share <= starter.right_share:
            return 0
        progress = (case.right_share - starter.right_share) / (1 - starter.right_share)
        return MOST_FOR_A_FAILED_CASE * progress

    def _error_cases_count(self) -> bool:
        """A result case has to pass first: one that the starter fails, where there is any."""
        results = [
            (case, starter)
            for case, starter in self._pairs()
            if not starter.is_error_case and not (case.passed and case.is_error_case)
        ]
        deciding = [pair for pair in results if not pair[1].passed] or results
        return not deciding or any(case.passed for case, _ in deciding)


def _cases_to_earn(task: Task) -> int:
    return sum(not case.passed for case in task.starter.cases)


def score_of(task: Task, mark: Mark) -> Score:
    return Score(task, mark.problem, mark.cases, mark.is_final)
