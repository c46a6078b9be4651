"""A class's scores as they stand, and the answers that still wait to be examined."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from basics import digest
from book import Book
from intake.submissions import Submission
from marks.mark import Mark, MarkStore
from marks.scores import Score, Task, score_of
from marks.solution_hashes import flag_of, solution_hashes


@dataclass
class ScoreSheet:
    """One submission's scores, by exercise ID."""

    folder: str
    submission: Submission
    scores: dict[str, Score] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)  # of its marks

    @property
    def total(self) -> float:
        return round(sum(score.points for score in self.scores.values()), 2)

    @property
    def is_final(self) -> bool:
        return all(score.is_final for score in self.scores.values())

    @property
    def flags(self) -> list[str]:
        return [f"{each.exercise.name} {each.flag}" for each in self.scores.values() if each.flag]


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
        self, book: Book, tasks: list[Task], left_out: dict[str, str], seed: int, store: MarkStore
    ) -> None:
        self.tasks = tasks
        self.left_out = left_out
        self.seed = seed
        self.store = store
        self.maximum = round(sum(task.exercise.points for task in tasks), 2)
        self.sheets: list[ScoreSheet] = []
        self.has_hidden_tests = any(task.exercise.hidden_tests in book.files for task in tasks)
        self._not_set = {each.file for each in book.exercises} - {
            task.exercise.file for task in tasks
        }
        self._jobs: dict[str, Job] = {}
        self._marks: dict[str, Mark | None] = {}
        self._starters = {task.key: book.text(task.exercise.starter) for task in tasks}
        self._solutions = solution_hashes(book, [task.exercise for task in tasks])

    def add(self, folder: str, submission: Submission) -> None:
        names = {task.exercise.name for task in self.tasks}
        problems = {name: text for name, text in submission.problems.items() if name in names}
        notes = [note for note in submission.notes if note.partition(" ")[0] not in self._not_set]
        sheet = ScoreSheet(folder, replace(submission, problems=problems, notes=notes))
        self.sheets.append(sheet)
        for task in self.tasks:
            sheet.scores[task.exercise.id] = self._first_score(sheet, task)

    def waiting(self) -> list[Job]:
        return [job for job in self._jobs.values() if not job.is_done]

    def enter(self, job: Job, mark: Mark) -> None:
        job.is_done = mark.is_final
        for sheet in job.sheets:
            sheet.scores[job.task.exercise.id] = self._score(job.task, job.text, mark)

    def scores_of(self, id: str) -> list[Score]:
        return [sheet.scores[id] for sheet in self.sheets]

    def pictures(self, sheet: ScoreSheet, id: str) -> dict[str, str]:
        mark = self.store.get(sheet.keys[id]) if id in sheet.keys else None
        return mark.pictures if mark else {}

    def _first_score(self, sheet: ScoreSheet, task: Task) -> Score:
        exercise = task.exercise
        text = sheet.submission.answers.get(exercise.name)
        if text is None:
            missing = f"{exercise.file} was not handed in."
            return Score(exercise, problem=sheet.submission.problems.get(exercise.name, missing))
        if text == self._starters[task.key]:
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
        flag = flag_of(text, self._solutions.get(task.exercise.name))
        return replace(score_of(task, mark), flag=flag)
