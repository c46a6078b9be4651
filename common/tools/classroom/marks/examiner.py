"""Compiles one answer in the sandbox, and takes it through every test case."""

from __future__ import annotations

import base64
import re
import time
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from basics import UsageError, printable, to_bytes
from catalog import Exercise
from marks.mark import NOT_COMPILED, Case, Mark
from marks.sandbox import JobFolder, Outcome, Sandbox
from marks.tampering import watched
from marks.tickets import Ticket

MOST_MESSAGE_LETTERS = 4000
MOST_PICTURE_BYTES = 1 << 20
UNCHECKED_KERNEL = "was not checked for stray accesses"  # in the OpenCL recorder's note


@dataclass(frozen=True)
class TimeBudget:
    trial_seconds: int  # of the processor's, for one call of the answer
    seconds: float  # by the clock, for compiling and all of the cases
    is_full: bool = True

    @staticmethod
    def full(time_limit: int) -> TimeBudget:
        return TimeBudget(time_limit, 12 * max(time_limit, 10))


class CannotRun(Exception):
    """The device lacks something that the exercise's tests need."""


class MachineTrouble(UsageError):
    """A step failed for want of disk, memory or processes, or was killed. No mark comes of it."""


class Examiner:
    def __init__(self, sandbox: Sandbox, seed: int) -> None:
        self.sandbox = sandbox
        self.seed = seed

    def examine(
        self,
        exercise: Exercise,
        device: str,
        text: str,
        names: list[str] | None,
        budget: TimeBudget,
    ) -> Mark:
        """An answer can bring about what looks like trouble with the machine. That counts against
        it only if it happens three times, while the starter runs in between with no trouble."""
        for _ in range(2):
            try:
                return self._examine(exercise, device, text, names, budget)
            except MachineTrouble:
                starter = self.sandbox.book.text(exercise.starter)
                self._examine(exercise, device, starter, names, budget)
        return self._examine(exercise, device, text, names, budget, is_machine_sound=True)

    def _examine(
        self,
        exercise: Exercise,
        device: str,
        text: str,
        names: list[str] | None,
        budget: TimeBudget,
        is_machine_sound: bool = False,
    ) -> Mark:
        """Without the cases' names, this is the starter, whose run is trusted to give them."""

        def require_no_trouble(outcome: Outcome) -> Outcome:
            problem = outcome.report.get("machine_problem") if outcome.report else "it was killed"
            if problem and not outcome.broken_limit and not is_machine_sound:
                raise MachineTrouble(f"this machine cannot test {exercise.id}: {problem}")
            return outcome

        stop = time.monotonic() + budget.seconds
        include = exercise.include
        with self.sandbox.job_folder(
            {exercise.path: to_bytes(text), include: self.sandbox.book.folder / include}
        ) as job:
            built = self.sandbox.mark(job, ["compile", exercise.id], budget.seconds)
            require_no_trouble(built)
            if built.report.get("built") is not True or built.broken_limit:
                is_final = budget.is_full or built.broken_limit != "time"
                why = self._message(built, job).removeprefix(NOT_COMPILED).strip()
                return Mark(problem=f"{NOT_COMPILED}\n\n{why}", is_final=is_final)

            def run(tickets: list[Ticket]) -> Outcome:
                return self.sandbox.mark(
                    job,
                    ["run", exercise.id, device, str(self.seed)],
                    stop - time.monotonic(),
                    {"WORKBOOK_TIME_LIMIT": str(budget.trial_seconds)},
                    "".join(ticket.line() for ticket in tickets),
                )

            is_starter = names is None
            hidden: set[str] = set()
            if names is None:
                listing = require_no_trouble(run([]))
                cases = [each.split(" ", 1) for each in listing.report.get("cases", [])]
                hidden_file = PurePosixPath(exercise.hidden_tests).name
                hidden = {name for file, name in cases if file == hidden_file}
                # Hidden cases go last, so that nothing they print is shown with a visible one.
                names = sorted((name for _, name in cases), key=hidden.__contains__)
                if not names:
                    raise UsageError(
                        f"{exercise.id} has no test that runs: {self._message(listing, job)}"
                    )
                if twice := [name for name in names if names.count(name) > 1]:
                    raise UsageError(
                        f'{exercise.id} has two test cases called "{twice[0]}"; rename one'
                    )
            mark = Mark(imports=watched(built.report.get("imports")))
            while waiting := names[len(mark.cases) :]:
                if not mark.is_final or time.monotonic() > stop:
                    mark.cases += [
                        Case(name, False, "There was no time left to run it.") for name in waiting
                    ]
                    mark.is_final = budget.is_full
                    break
                tickets = [Ticket(name) for name in waiting]
                outcome = require_no_trouble(run(tickets))
                if is_starter and outcome.report.get("status") == "skipped":
                    raise CannotRun(self._message(outcome, job))
                self._enter(mark, tickets, outcome, job)
                if not budget.is_full and (
                    outcome.broken_limit == "time" or outcome.report.get("out_of_time")
                ):
                    mark.is_final = False
            for case in mark.cases:
                case.is_hidden = case.name in hidden
            return mark

    def _enter(self, mark: Mark, tickets: list[Ticket], outcome: Outcome, job: JobFolder) -> None:
        """A run ends with the first case that fails."""
        mark.has_unchecked_kernel |= UNCHECKED_KERNEL in str(outcome.report.get("message"))
        for ticket in tickets:
            case = ticket.case_of(outcome.report.get("receipts"))
            if not case.passed:
                case.message = self._message(outcome, job)
                if all(each.passed for each in mark.cases):
                    mark.pictures = _pictures_of(outcome.report.get("pictures"))
            mark.cases.append(case)
            if not case.passed:
                return

    def _message(self, outcome: Outcome, job: JobFolder) -> str:
        if outcome.broken_limit:
            return {
                "time": "It took too long, and was stopped. Does it loop or wait for ever?",
                "memory": f"It took over {self.sandbox.memory} MiB of memory, and was stopped.",
                "processes": "It started too many processes or threads, and was stopped.",
                "files": "It wrote too much to files, and was stopped.",
            }[outcome.broken_limit]
        text = str(outcome.report.get("message") or outcome.report.get("error") or "")
        if not text or outcome.report.get("status") == "passed":
            return "It ended the tests before this case was over."
        for folder in (job.path, self.sandbox.book.folder):
            text = text.replace(f"{folder}/", "")
        return printable(text.strip()[:MOST_MESSAGE_LETTERS])


def _pictures_of(reported: Any) -> dict[str, str]:
    pictures = {}
    room = MOST_PICTURE_BYTES
    for name, digits in list(reported.items())[:12] if isinstance(reported, dict) else []:
        png = str(digits)
        if (
            len(png) <= 2 * room
            and len(png) % 2 == 0
            and re.fullmatch(r"89504e47[0-9a-f]{40,}", png)
        ):
            pictures[printable(name[:40])] = base64.b64encode(bytes.fromhex(png)).decode()
            room -= len(png) // 2
    return pictures
