"""Grading as a Slurm job array. The tasks share the output folder, and a last job merges."""

from __future__ import annotations

import shlex
import shutil
import subprocess
from pathlib import Path

from basics import ROOT, UsageError, write_file


def submit(out: Path, tasks: int, cores: int, memory: int) -> int:
    """Sizes are in the scripts, so that SBATCH_ variables can overrule them."""
    folder = out / "slurm"
    mebibytes = cores * (memory + 200) + 200
    head = f"#!/bin/sh\n#SBATCH --cpus-per-task={cores}\n#SBATCH --mem={mebibytes}M\n"
    command = shlex.join(
        ["exec", str(ROOT / "workbook"), "grade", "--out", str(out), f"--jobs={cores}"]
    )
    write_file(
        folder / "array.sh",
        f'{head}#SBATCH --array=0-{tasks - 1}\n{command} --shard "$SLURM_ARRAY_TASK_ID/{tasks}"\n',
    )
    write_file(folder / "merge.sh", f"{head}{command}\n")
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
