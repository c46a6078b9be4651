"""Grading as a Slurm job array. The tasks share the output folder, and a last job merges."""

from __future__ import annotations

import argparse
import math
import shlex
import shutil
import subprocess
from pathlib import Path

from assignment import Assignment
from basics import ROOT, UsageError, write_file

SECONDS_FOR_AN_ANSWER = 15  # several times what a usual one takes
SPARE_SECONDS = 600


def submit(out: Path, options: argparse.Namespace, assignment: Assignment, answers: int) -> int:
    """Sizes are in the scripts, so that SBATCH_ variables can overrule them."""
    folder = out / "slurm"
    tasks, cores = options.slurm, options.jobs or 1
    seconds = options.deadline or SPARE_SECONDS + SECONDS_FOR_AN_ANSWER * answers // (tasks * cores)
    requests = [
        f"--cpus-per-task={cores}",
        f"--mem={cores * (assignment.memory + 200) + 200}M",
        f"--time={math.ceil(seconds / 60) + 5}",  # in minutes; a job stops itself before that
        *(["--gres=gpu:1"] if assignment.device == "gpu" else []),
    ]
    head = "#!/bin/sh\n" + "".join(f"#SBATCH {each}\n" for each in requests)
    words = ["exec", str(ROOT / "workbook"), "grade", "--out", str(out)]
    words += [f"--jobs={cores}", f"--deadline={seconds}"]
    shard = f'{shlex.join(words)} --shard "$SLURM_ARRAY_TASK_ID/{tasks}"'
    write_file(folder / "array.sh", f"{head}#SBATCH --array=0-{tasks - 1}\n{shard}\n")
    words += [f"--export={options.export}"] if options.export else []
    words += ["--similarity"] if options.similarity else []
    write_file(folder / "merge.sh", f"{head}{shlex.join(words)}\n")
    if shutil.which("sbatch") is None:
        raise UsageError(f"there is no sbatch here. The scripts to submit are in {folder}.")
    array = _sbatch(folder, "--job-name=grade", "--output=array-%a.log", "array.sh")
    # Whatever a task leaves undone, the merge does itself.
    merge = _sbatch(
        folder,
        "--job-name=merge-grades",
        "--output=merge.log",
        f"--dependency=afterany:{array}",
        "merge.sh",
    )
    print(
        f"Job array {array} grades, and job {merge} then writes {out}/gradebook.csv. "
        f"The logs are in {folder}."
    )
    return 0


def _sbatch(folder: Path, *words: str) -> str:
    done = subprocess.run(
        ["sbatch", "--parsable", *words], cwd=folder, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise UsageError(done.stderr.strip())
    return done.stdout.strip().partition(";")[0]
