"""`./workbook grade`"""

from __future__ import annotations

import argparse
import math
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path

from assignment import Assignment
from basics import ROOT, UsageError, load, locked, say, store
from book import Book, core_count, tools_of
from course import Course, Job, ScoreSheet
from exports.slurm import submit
from intake.bundles import uploads_of
from intake.picking import SEVERAL, Picker
from intake.roster import Student, read_roster
from intake.submissions import SubmissionStore
from marks.examiner import Examiner, TimeBudget
from marks.isolation import Bubblewrap, Container
from marks.mark import Mark, MarkStore
from marks.sandbox import Sandbox
from marks.tasks import prepare
from progress import in_parallel
from reports.writer import Writer

# Under a deadline every answer gets these first, so that an endless one holds up no other.
QUICK_ROUNDS = (TimeBudget(2, 20, is_full=False), TimeBudget(5, 45, is_full=False))


def grade(options: argparse.Namespace) -> int:
    deadline = time.monotonic() + (options.deadline or math.inf)
    out: Path = options.out
    _check(options)
    students = read_roster(options.roster) if options.roster else None
    with ExitStack() as closer:
        if not options.shard:
            closer.enter_context(locked(out / ".lock"))
        assignment = Assignment.settle(options, out / "assignment.json")
        assignment.device = assignment.device or tools_of(options.tree)["device"]
        book = Book(
            options.tree,
            assignment.private_folder(),
            assignment.device,
            options.container_is_sandbox,
        )
        assignment.check(book, options)  # so that a mistake is not recorded
        submissions = _take_in(options, book)
        if not options.shard:
            assignment.record(out / "assignment.json")
        if students is not None:
            store(out / "roster.json", {"students": [asdict(each) for each in students]})

        jobs = options.jobs or core_count()
        secrets = [
            ROOT,
            out,
            *filter(None, [assignment.private_folder(), options.roster, options.results]),
        ]
        secrets = [
            each.resolve()
            for each in secrets + [Path(each.source) for each in submissions.by_folder.values()]
        ]
        isolation = (
            Container(book, secrets, closer)
            if options.container_is_sandbox
            else Bubblewrap(book, secrets)
        )
        examiner = Examiner(
            Sandbox(book, isolation, assignment.memory, jobs, closer), assignment.seed
        )
        tasks, left_out = prepare(book, assignment, examiner, jobs)
        if options.prepare:
            return 0

        course = Course(book, tasks, left_out, assignment.seed, MarkStore(out / ".marks"))
        for folder, submission in submissions.by_folder.items():
            course.add(folder, submission)
        writer = Writer(course, out, _recorded_roster(out), options.results, options.visibility)
        full = TimeBudget.full(assignment.time_limit)
        if options.shard:
            index, count = options.shard
            mine = [job for job in course.waiting() if int(job.key, 16) % count == index]
            _examine(course, mine, examiner, full, deadline, jobs, lambda _: None)
            return int(not all(job.is_done for job in mine))

        writer.write_progress()
        if options.slurm:
            return submit(out, options.slurm, options.jobs or 1, assignment.memory)
        quick = [
            each
            for each in QUICK_ROUNDS
            if options.deadline and each.trial_seconds < full.trial_seconds
        ]
        for budget in [*quick, full]:
            _examine(
                course, course.waiting(), examiner, budget, deadline, jobs, writer.write_results
            )
        writer.write_all()
        if course.waiting():
            say("the deadline came first; the same command goes on from here")
        return int(bool(course.waiting()))


def _check(options: argparse.Namespace) -> None:
    """Also drops what a `*` has swept up with the submissions."""
    out: Path = options.out
    options.submissions = [
        each for each in options.submissions if each not in (out, options.roster)
    ]
    for each in options.submissions:
        if out.resolve() in each.resolve().parents:
            raise UsageError(f"{each} lies inside --out; give the results a folder of their own")
    if not (out / "assignment.json").exists() and any(map(Path.is_dir, out.glob("*"))):
        raise UsageError(f"{out} holds other folders; give the results one of their own")
    for word in options.only or []:
        if word.lower().endswith(".zip"):
            raise UsageError(f"--only took {word} for an exercise; name the submissions first")
    if not options.submissions and not options.prepare and not any(out.glob("*/submission.json")):
        raise UsageError(
            "name the submissions: ./workbook grade SUBMISSION... --out DIR [--only ID...]"
        )
    if options.shard and (options.submissions or options.roster):
        raise UsageError("--shard works on what DIR holds; add submissions first, with --prepare")
    if options.container_is_sandbox and (os.getuid() != 0 or options.slurm):
        raise UsageError(
            "--container-is-sandbox needs root, to run students' code as users with no rights, "
            "and does not go with --slurm"
        )
    if options.container_is_sandbox:
        os.umask(0o022)  # those users have to read the build


def _take_in(options: argparse.Namespace, book: Book) -> SubmissionStore:
    submissions = SubmissionStore(options.out)
    picker = Picker({each: book.text(each.starter) for each in book.exercises})
    with ExitStack() as archives:
        uploads = uploads_of(
            options.submissions, picker, archives, may_be_class=not options.results
        )
        if options.results and len(uploads) > 1:
            raise UsageError("--results is for one submission")
        if uploads and not (options.out / "assignment.json").exists():
            store(options.out / "assignment.json", {})
        for upload in uploads:
            picked = picker.pick(upload.nodes)
            submissions.enter(upload, picked)
            if len(uploads) == 1 and any(SEVERAL in each for each in picked.problems.values()):
                say(f"if {upload.name} is a whole class, unpack it and grade FOLDER/* afresh")
    return submissions


def _recorded_roster(out: Path) -> list[Student] | None:
    file = out / "roster.json"
    return [Student(**each) for each in load(file)["students"]] if file.exists() else None


def _examine(
    course: Course,
    waiting: list[Job],
    examiner: Examiner,
    budget: TimeBudget,
    deadline: float,
    jobs: int,
    on_change: Callable[[ScoreSheet], None],
) -> None:
    def work(job: Job) -> Mark | None:
        left = deadline - time.monotonic()
        if left < 1:
            return None
        allowed = budget if left > budget.seconds else replace(budget, seconds=left, is_full=False)
        names = [case.name for case in job.task.starter.cases]
        mark = examiner.examine(job.task.exercise, job.task.device, job.text, names, allowed)
        earlier = course.store.get(job.key)
        if earlier and not mark.is_final and (earlier.is_final or _passes(earlier) > _passes(mark)):
            mark = earlier
        course.store.put(job.key, mark)
        return replace(mark, pictures={})

    if time.monotonic() > deadline - 1:
        return
    with closing(
        in_parallel("answers graded", waiting, work, jobs, examiner.sandbox.stop)
    ) as results:
        for job, mark in results:
            if mark is not None:
                course.enter(job, mark)
                for sheet in job.sheets:
                    on_change(sheet)


def _passes(mark: Mark) -> int:
    return sum(case.passed for case in mark.cases)
