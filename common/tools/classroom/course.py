"""A class's scores as they stand, and the answers that still wait to be examined."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field, replace
from datetime import timedelta

from basics import UsageError, digest
from book import Book
from entries import Entry
from intake.submissions import Submission
from marks import tampering
from marks.mark import Mark, MarkStore
from marks.scores import Score, Task, score_of
from marks.solution_hashes import bare_code, flag_of, solution_hashes
from policy import Policy


@dataclass
class ScoreSheet:
    """One attempt's scores, by exercise ID."""

    entry: Entry
    number: int  # of the attempt, from 1
    submission: Submission  # with the answers that it keeps from earlier attempts
    delay: timedelta
    full_penalty: float
    scores: dict[str, Score] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)  # of its marks

    @property
    def folder(self) -> str:
        return self.entry.folders[-1]

    @property
    def total(self) -> float:
        """Before the policy's changes."""
        return round(sum(score.points for score in self.scores.values()), 2)

    @property
    def penalty(self) -> float:
        return min(self.full_penalty, self.total)

    @property
    def is_final(self) -> bool:
        return all(score.is_final for score in self.scores.values())

    @property
    def flags(self) -> list[str]:
        scores = self.scores.values()
        return [f"{each.exercise.name} {flag}" for each in scores for flag in each.flags]


@dataclass
class Job:
    """An answer, which several students may have sent."""

    key: str
    task: Task
    text: str
    sheets: list[ScoreSheet] = field(default_factory=list)
    is_done: bool = False


class Course:
    def __init__(
        self,
        book: Book,
        tasks: list[Task],
        left_out: dict[str, str],
        seed: int,
        store: MarkStore,
        policy: Policy,
    ) -> None:
        self.tasks = tasks
        self.left_out = left_out
        self.seed = seed
        self.store = store
        self.policy = policy
        self.maximum = round(sum(task.exercise.points for task in tasks), 2)
        self.candidates: dict[Entry, list[ScoreSheet]] = {}  # the attempts that may count
        self.has_hidden_tests = any(task.exercise.hidden_tests in book.files for task in tasks)
        self.starters = {task.exercise.name: book.text(task.exercise.starter) for task in tasks}
        self._not_set = {each.file for each in book.exercises} - {
            task.exercise.file for task in tasks
        }
        self._jobs: dict[str, Job] = {}
        self._marks: dict[str, Mark | None] = {}
        self._solutions = solution_hashes(book, [task.exercise for task in tasks])

    def add(self, entry: Entry) -> None:
        self._check_scores_by_hand(entry)
        attempts: list[tuple[int, Submission]] = []
        for number, attempt in enumerate(entry.attempts, 1):
            earlier = attempts[-1][1] if attempts else None
            attempt = self._merged(earlier, attempt)
            is_later = earlier and entry.delay_of(attempt) > entry.delay_of(earlier)
            if earlier and is_later and self._work_in(attempt) == self._work_in(earlier):
                notes = [*attempt.notes, "It changes no answer, so the earlier time counts."]
                attempt = replace(
                    attempt, late=earlier.late, submitted=earlier.submitted, notes=notes
                )
            attempts.append((number, attempt))
        chosen = {"first": attempts[:1], "last": attempts[-1:], "best": attempts}
        self.candidates[entry] = [self._sheet(entry, *each) for each in chosen[self.policy.attempt]]

    def sheet_of(self, entry: Entry) -> ScoreSheet | None:
        """The attempt that counts. While one is not graded, it is not known which is best."""
        return max(
            reversed(self.candidates[entry]),
            key=lambda sheet: (not sheet.is_final, sheet.total - sheet.penalty),
            default=None,
        )

    @property
    def sheets(self) -> list[ScoreSheet]:
        return [sheet for entry in self.candidates if (sheet := self.sheet_of(entry))]

    def waiting(self) -> list[Job]:
        return [job for job in self._jobs.values() if not job.is_done]

    def enter(self, job: Job, mark: Mark) -> None:
        job.is_done = mark.is_final
        score = self._score(job.task, job.text, mark)
        for sheet in job.sheets:
            sheet.scores[job.task.exercise.id] = score

    def pictures(self, sheet: ScoreSheet, id: str) -> dict[str, str]:
        mark = self.store.get(sheet.keys[id]) if id in sheet.keys else None
        return mark.pictures if mark else {}

    def _check_scores_by_hand(self, entry: Entry) -> None:
        """One above the maximum is on the platform's scale, or from before the points changed."""
        for each in itertools.chain(*entry.adjustments.values()):
            if each.is_override and each.points > self.maximum:
                raise UsageError(
                    f"{self.policy.file}, [adjustments]: the score of {entry.name} is set to "
                    f"{each.points:g}, but the assignment is worth {self.maximum:g} points. "
                    "Give extra credit with a sign, such as +2."
                )

    def _merged(self, earlier: Submission | None, attempt: Submission) -> Submission:
        """An attempt keeps each earlier answer that it lacks, or for which it has the starter."""
        answers, problems = dict(attempt.answers), {}
        notes = [note for note in attempt.notes if note.partition(" ")[0] not in self._not_set]
        kept = []
        for task in self.tasks:
            name, problem = task.exercise.name, attempt.problems.get(task.exercise.name, "")
            old = earlier.answers.get(name) if earlier else None
            if old and self._is_work(name, old) and not self._is_work(name, answers.get(name)):
                answers[name] = old
                kept.append(task.exercise.file)
                notes += [problem] if problem else []
            elif problem:
                problems[name] = problem
        notes += [f"Taken from an earlier attempt: {', '.join(kept)}."] if kept else []
        return replace(attempt, answers=answers, problems=problems, notes=notes)

    def _work_in(self, attempt: Submission) -> dict[str, str]:
        answers = attempt.answers.items()
        return {n: text for n, text in answers if n in self.starters and self._is_work(n, text)}

    def _is_work(self, name: str, text: str | None) -> bool:
        return text is not None and bare_code(text) not in ("", bare_code(self.starters[name]))

    def _sheet(self, entry: Entry, number: int, submission: Submission) -> ScoreSheet:
        delay = entry.delay_of(submission)
        penalty = self.policy.penalty.points(delay, self.maximum)
        sheet = ScoreSheet(entry, number, submission, delay, penalty)
        for task in self.tasks:
            sheet.scores[task.exercise.id] = self._first_score(sheet, task)
        return sheet

    def _first_score(self, sheet: ScoreSheet, task: Task) -> Score:
        exercise = task.exercise
        text = sheet.submission.answers.get(exercise.name)
        if text is None:
            missing = f"{exercise.file} was not handed in."
            return Score(task, sheet.submission.problems.get(exercise.name, missing))
        if text == self.starters[exercise.name]:
            return replace(score_of(task, task.starter), problem="It is the starter, unchanged.")
        key = sheet.keys[exercise.id] = digest(task.key, text)
        if key not in self._marks:
            stored = self.store.get(key)
            self._marks[key] = replace(stored, pictures={}) if stored else None
        mark = self._marks[key] or Mark(problem="Grading has not reached it.", is_final=False)
        if not mark.is_final:
            self._jobs.setdefault(key, Job(key, task, text)).sheets.append(sheet)
        return self._score(task, text, mark)

    def _score(self, task: Task, text: str, mark: Mark) -> Score:
        name = task.exercise.name
        loader = ["dlopen", "dlsym"] if task.exercise.loads_opencl else []
        expected = "\n".join([self.starters[name], *task.starter.imports, *loader])
        flags = [flag_of(text, self._solutions.get(name))]
        flags += tampering.flags_of(text, mark.imports, expected)
        if mark.has_unchecked_kernel:
            flags.append("has an OpenCL kernel that could not be checked")
        return replace(score_of(task, mark), flags=list(filter(None, flags)))
