"""Compiles one answer in the sandbox, and takes it through every test case."""

from __future__ import annotations

import base64
import re
import secrets
import time
from dataclasses import dataclass
from typing import Any

from basics import UsageError, printable, to_bytes
from catalog import Exercise
from marks.mark import NOT_COMPILED, Case, Mark
from marks.sandbox import JobFolder, Outcome, Sandbox

MOST_MESSAGE_LETTERS = 4000
MOST_PICTURE_BYTES = 1 << 20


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
        """Without the cases' names, this is the starter, whose run is trusted to give them."""
        stop = time.monotonic() + budget.seconds
        include = exercise.include
        with self.sandbox.job_folder(
            {exercise.path: to_bytes(text), include: self.sandbox.book.folder / include}
        ) as job:
            built = self.sandbox.mark(job, ["compile", exercise.id], budget.seconds)
            if built.report.get("built") is not True or built.broken_limit:
                is_final = budget.is_full or built.broken_limit != "time"
                why = self._message(built, job).removeprefix(NOT_COMPILED).strip()
                return Mark(problem=f"{NOT_COMPILED}\n\n{why}", is_final=is_final)

            def run(tickets: dict[str, str]) -> Outcome:
                return self.sandbox.mark(
                    job,
                    ["run", exercise.id, device, str(self.seed)],
                    stop - time.monotonic(),
                    {"WORKBOOK_TIME_LIMIT": str(budget.trial_seconds)},
                    "".join(f"{receipt} {name}\n" for name, receipt in tickets.items()),
                )

            is_starter = names is None
            if names is None:
                listing = run({})
                names = list(listing.report.get("cases", []))
                if not names:
                    raise UsageError(
                        f"{exercise.id} has no test that runs: {self._message(listing, job)}"
                    )
                if twice := [name for name in names if names.count(name) > 1]:
                    raise UsageError(
                        f'{exercise.id} has two test cases called "{twice[0]}"; rename one'
                    )
            mark = Mark()
            while waiting := names[len(mark.cases) :]:
                if not mark.is_final or time.monotonic() > stop:
                    mark.cases += [
                        Case(name, False, "There was no time left to run it.") for name in waiting
                    ]
                    mark.is_final = budget.is_full
                    break
                tickets = {name: secrets.token_hex(16) for name in waiting}
                outcome = run(tickets)
                if is_starter and outcome.report.get("status") == "skipped":
                    raise CannotRun(self._message(outcome, job))
                self._enter(mark, tickets, outcome, job)
                if not budget.is_full and (
                    outcome.broken_limit == "time" or outcome.report.get("out_of_time")
                ):
                    mark.is_final = False
            return mark

    def _enter(self, mark: Mark, tickets: dict[str, str], outcome: Outcome, job: JobFolder) -> None:
        """A run ends at the first case that fails."""
        receipts = outcome.report.get("receipts")
        for name, receipt in tickets.items():
            if isinstance(receipts, list) and receipt in receipts:
                mark.cases.append(Case(name, True))
                continue
            if all(case.passed for case in mark.cases):
                mark.pictures = _pictures_of(outcome.report.get("pictures"))
            mark.cases.append(Case(name, False, self._message(outcome, job)))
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
