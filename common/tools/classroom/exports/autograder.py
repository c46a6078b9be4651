"""`./workbook autograder`"""

from __future__ import annotations

import argparse
import json
import shlex

from assignment import Assignment
from basics import FORMAT, UsageError, counted, template
from book import Book, tools_of
from exports.excerpt import excerpt, tell_private_files
from marks import solution_hashes

BASE_IMAGE = "Ubuntu 22.04"


def autograder(options: argparse.Namespace) -> int:
    """Makes an autograder without solutions. docs/autograders.md is the manual."""
    if options.out.suffix != ".zip":
        raise UsageError(f"--out {options.out}: the name must end in .zip")
    if options.device == "gpu":
        raise UsageError("an autograder uses the CPU device")
    if options.classroom50 and (options.visibility or options.hidden_visibility):
        raise UsageError("--visibility and --hidden-visibility are for Gradescope")
    assignment = Assignment.settle(options)
    book = Book(options.tree, assignment.private_folder(), tools_of(options.tree)["device"])
    assignment.check(book, options)
    chosen = assignment.exercises(book)
    # Classroom 50 publishes its autograders.
    workbook = excerpt(book, chosen, can_grade=True, with_hidden_tests=not options.classroom50)
    hashes = solution_hashes.solution_hashes(book, chosen)
    workbook.write(solution_hashes.FILE, json.dumps({"format": FORMAT, "hashes": hashes}, indent=1))

    words = [
        f"--seed={assignment.seed}",
        f"--time-limit={assignment.time_limit}",
        f"--memory={assignment.memory}",
    ]
    words += assignment.point_options(book)
    running = [*words, f"--deadline={options.deadline}"]
    package = workbook.under("workbook")
    if options.classroom50:
        script = template("classroom50_autograder.txt").replace("@OPTIONS@", json.dumps(running))
        package.write("autograder.py", script)
    else:
        running.append(f"--visibility={options.visibility or 'visible'}")
        if options.hidden_visibility:
            running.append(f"--hidden-visibility={options.hidden_visibility}")
        for name, given in (("setup.sh", words), ("run_autograder", running)):
            package.write(name, template(name).replace("@OPTIONS@", shlex.join(given)))
    package.save_archive(options.out)

    beyond = [each for each in chosen if each.gpu_only]
    total = sum(each.points for each in chosen if not each.gpu_only)
    print(
        f"Wrote {options.out}: {counted(len(chosen) - len(beyond), 'exercise')}, "
        f"{total:g} points, seed {assignment.seed}."
    )
    if options.classroom50:
        print("It has no hidden tests, because Classroom 50 publishes it.")
    else:
        print(f"On Gradescope, choose the base image {BASE_IMAGE}, in the variant Base.")
    tell_private_files(book, workbook)
    for exercise in beyond:
        print(f"left out: {exercise.id}, because it runs only on an NVIDIA GPU")
    return 0
