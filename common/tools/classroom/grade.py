"""`./workbook grade`"""

from __future__ import annotations

import argparse
import math
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from assignment import Assignment
from basics import ROOT, UsageError, locked, say, store, template, write_file
from book import Book, core_count, tools_of
from course import Course, Job
from entries import Entry, entries_of
from exports.marks import export_for
from exports.slurm import submit
from intake.bundles import uploads_of
from intake.picking import Picker
from intake.roster import Roster, letters
from intake.submissions import SubmissionStore, refuse_two_downloads
from marks.examiner import Examiner, MachineTrouble, TimeBudget
from marks.isolation import Bubblewrap, Container
from marks.mark import Mark, MarkStore
from marks.sandbox import Sandbox
from marks.tasks import prepare
from policy import Policy, read_policy, refuse_renamed_copy
from progress import in_parallel
from reports.formats import Visibility
from reports.gradebook import refuse_if_edited
from reports.similarity import write_similarity
from reports.writer import Writer

# Under a deadline every answer gets these first, so that an endless one holds up no other.
QUICK_ROUNDS = (TimeBudget(2, 20, is_full=False), TimeBudget(5, 45, is_full=False))


def grade(options: argparse.Namespace) -> int:
    deadline = time.monotonic() + (options.deadline or math.inf)
    out: Path = options.out
    _check(options)
    with ExitStack() as closer:
        if not options.shard:
            closer.enter_context(locked(out / ".lock"))
            refuse_if_edited(out)
        assignment = Assignment.settle(options, out / "assignment.json")
        if options.roster:
            roster: Roster | None = Roster.read(
                options.roster, assignment.columns, options.encoding
            )
        else:
            roster = Roster.recorded(out / "roster.json", assignment.columns)
        export = export_for(out / "export", options.export, roster, assignment.columns)
        policy_file = Path(assignment.policy or out / "policy.ini")
        refuse_renamed_copy(policy_file)
        policy = read_policy(policy_file) if assignment.policy or policy_file.exists() else Policy()
        assignment.device = assignment.device or tools_of(options.tree)["device"]
        book = Book(
            options.tree,
            assignment.private_folder(),
            assignment.device,
            options.container_is_sandbox,
        )
        assignment.check(book, options)  # so that a mistake is not recorded
        submissions = _take_in(options, book)
        students = roster.students if roster else []
        if not options.shard:
            assignment.record(out / "assignment.json")
            if not policy_file.exists():
                write_file(policy_file, template("policy.ini"))
        if roster and options.roster:
            roster.record(out / "roster.json")
            _record_times(submissions, entries_of(submissions.by_folder, students, policy))
        entries = entries_of(submissions.by_folder, students, policy)

        jobs = options.jobs or core_count()
        secrets = [out, policy_file, assignment.private_folder(), options.roster, options.results]
        secrets += [*options.submissions, *submissions.sources()]
        examiner = _examiner(options, book, assignment, list(filter(None, secrets)), closer)
        tasks, left_out = prepare(book, assignment, examiner, jobs)
        if options.prepare:
            return 0

        course = Course(book, tasks, left_out, assignment.seed, MarkStore(out / ".marks"), policy)
        for entry in entries:
            course.add(entry)
        full = TimeBudget.full(assignment.time_limit)
        if options.shard:
            index, count = options.shard
            mine = [job for job in course.waiting() if int(job.key, 16) % count == index]
            _examine(course, mine, examiner, full, deadline, jobs, lambda _: None)
            return int(not all(job.is_done for job in mine))

        visibility = Visibility(options.visibility or "visible", options.hidden_visibility)
        writer = Writer(course, out, visibility, options.results, options.classroom50)
        writer.write_progress()
        if options.slurm:
            return submit(out, options, assignment, len(course.waiting()))
        quick = [
            each
            for each in QUICK_ROUNDS
            if options.deadline and each.trial_seconds < full.trial_seconds
        ]
        try:
            for budget in [*quick, full]:
                waiting = course.waiting()
                _examine(course, waiting, examiner, budget, deadline, jobs, writer.write_results)
        except MachineTrouble:
            # An autograder would take the unfinished score for the student's.
            for results in filter(None, (options.results, options.classroom50)):
                results.unlink(missing_ok=True)
            raise
        writer.write_all()
        if course.waiting():
            say("the deadline came first; the same command goes on from here")
        is_exported = export is None or export.write(out / "export", course)
        if options.similarity:
            write_similarity(out, book, course)
        return int(bool(course.waiting()) or not is_exported)


def _examiner(
    options: argparse.Namespace,
    book: Book,
    assignment: Assignment,
    secrets: list[Path],
    closer: ExitStack,
) -> Examiner:
    """Students' code can read none of the secrets, nor the workbook itself."""
    secrets = [each.resolve() for each in dict.fromkeys([ROOT, *secrets])]
    isolation = (
        Container(book, secrets, closer)
        if options.container_is_sandbox
        else Bubblewrap(book, secrets)
    )
    sandbox = Sandbox(book, isolation, assignment.memory, options.jobs or core_count(), closer)
    return Examiner(sandbox, assignment.seed)


def _check(options: argparse.Namespace) -> None:
    """Also drops what a `*` has swept up with the submissions."""
    out: Path = options.out
    options.submissions = [
        each
        for each in options.submissions
        if each not in (out, options.roster) and str(each) != options.policy
    ]
    for each in options.submissions:
        if out.resolve() in each.resolve().parents:
            raise UsageError(f"{each} lies inside --out; give the results a folder of their own")
    if not (out / "assignment.json").exists() and any(map(Path.is_dir, out.glob("*"))):
        raise UsageError(f"{out} holds other folders; give the results one of their own")
    for word in [*(options.only or []), *(options.exercises or [])]:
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
    is_one_students = options.results or options.classroom50
    with ExitStack() as archives:
        uploads = uploads_of(options.submissions, picker, archives, not is_one_students)
        if is_one_students and len(uploads) > 1:
            raise UsageError("--results and --classroom50 are for one submission")
        refuse_two_downloads(uploads)
        submissions.refuse_older_download(uploads)
        if uploads and not (options.out / "assignment.json").exists():
            store(options.out / "assignment.json", {})
        for upload in uploads:
            submissions.enter(upload, picker.pick(upload.nodes))
    return submissions


def _record_times(submissions: SubmissionStore, entries: list[Entry]) -> None:
    """Moodle's worksheet has the time of the latest attempt only, so that is stored with it."""
    for entry in entries:
        for folder in entry.folders:
            *earlier, latest = submissions.by_folder[folder]
            # Members of a team may each have sent work of their own, at times of their own.
            is_groups = entry.is_team and letters(latest.name) == letters(entry.name)
            own = [] if is_groups else [m for m in entry.members if m.lms_id == latest.lms_id]
            time = max((each.submitted for each in own or entry.members), default="")
            is_stale = any(each.submitted >= time for each in earlier)
            if time and latest.platform == "moodle" and not latest.submitted and not is_stale:
                submissions.update_latest(folder, replace(latest, submitted=time))


def _examine(
    course: Course,
    waiting: list[Job],
    examiner: Examiner,
    budget: TimeBudget,
    deadline: float,
    jobs: int,
    on_change: Callable[[Entry], None],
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
                    on_change(sheet.entry)


def _passes(mark: Mark) -> int:
    return sum(case.passed for case in mark.cases)
