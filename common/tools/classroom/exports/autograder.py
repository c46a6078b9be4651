"""`./workbook autograder`"""

from __future__ import annotations

import argparse
import json
import shlex

from assignment import Assignment
from basics import FORMAT, UsageError, counted, template
from book import Book, tools_of
from exports.excerpt import excerpt
from marks import solution_hashes


def autograder(options: argparse.Namespace) -> int:
    """Makes an autograder for Gradescope, without solutions. docs/grading.md is the manual."""
    if options.out.suffix != ".zip":
        raise UsageError(f"--out {options.out}: the name must end in .zip")
    if options.device == "gpu":
        raise UsageError("an autograder uses the CPU device")
    assignment = Assignment.settle(options)
    book = Book(options.tree, assignment.private_folder(), tools_of(options.tree)["device"])
    assignment.check(book, options)
    chosen = assignment.exercises(book)
    workbook = excerpt(book, chosen, can_grade=True, with_hidden_tests=True)
    hashes = solution_hashes.solution_hashes(book, chosen)
    workbook.write(solution_hashes.FILE, json.dumps({"format": FORMAT, "hashes": hashes}, indent=1))

    words = [
        f"--seed={assignment.seed}",
        f"--time-limit={assignment.time_limit}",
        f"--memory={assignment.memory}",
    ]
    words += assignment.point_options(book)
    running = [f"--deadline={options.deadline}", f"--visibility={options.visibility or 'visible'}"]
    package = workbook.under("workbook")
    package.write("setup.sh", template("setup.sh").replace("@OPTIONS@", shlex.join(words)))
    package.write(
        "run_autograder",
        template("run_autograder").replace("@OPTIONS@", shlex.join(words + running)),
    )
    package.save_archive(options.out)

    beyond = [each for each in chosen if each.gpu_only]
    total = sum(each.points for each in chosen if not each.gpu_only)
    print(
        f"Wrote {options.out}: {counted(len(chosen) - len(beyond), 'exercise')}, "
        f"{total:g} points, seed {assignment.seed}."
    )
    for exercise in beyond:
        print(f"left out: {exercise.id}, because it runs only on an NVIDIA GPU")
    return 0
