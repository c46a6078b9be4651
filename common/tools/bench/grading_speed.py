"""Measures what grading costs. docs/performance.md has the method."""

from __future__ import annotations

import argparse
import csv
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MOST_CPU_SECONDS = 240
MOST_MEGABYTES = 700
MOST_RATIO = 10


@dataclass
class Cost:
    cpu_seconds: float
    seconds: float
    megabytes: float
    percents: set[str]


def megabytes_under(top: int) -> float:
    """Of a process and its descendants together, with each shared page counted once."""
    children: dict[int, list[int]] = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        if fields := read(file).rpartition(")")[2].split():
            children.setdefault(int(fields[1]), []).append(int(file.parent.name))
    family = [top]
    for pid in family:
        family += children.get(pid, [])
    lines = [line for pid in family for line in read(Path(f"/proc/{pid}/smaps_rollup")).split("\n")]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6


def read(file: Path) -> str:
    try:
        return file.read_text()
    except OSError:  # the process has ended
        return ""


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def grade(out: Path, *words: str | Path, watch_memory: bool = False) -> Cost:
    cpu, start, peak = cpu_seconds(), time.monotonic(), 0.0
    command = [ROOT / "workbook", "grade", *words, "--out", out]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while watch_memory and process.poll() is None:
            peak = max(peak, megabytes_under(process.pid))
            time.sleep(0.05)
    if process.returncode != 0:
        sys.exit(2)
    rows = csv.DictReader(read(out / "gradebook.csv").splitlines())
    return Cost(
        cpu_seconds() - cpu, time.monotonic() - start, peak, {row["percent"] for row in rows}
    )


def show(what: str, cost: Cost) -> None:
    memory = f"{cost.megabytes:.0f}" if cost.megabytes else ""
    marks = ", ".join(f"{each}%" for each in sorted(cost.percents))
    print(
        f"| {what} | {marks} | {cost.cpu_seconds:.0f} | {cost.seconds:.0f} | {memory} |", flush=True
    )


def whole_workbook(scratch: Path) -> bool:
    options = ["--seed=1", "--jobs=1"]
    grade(scratch / "prepared", "--prepare", "--seed=1")
    solutions = grade(scratch / "right", ROOT / "solutions", *options, watch_memory=True)
    show("every solution", solutions)
    edited = copy_of(list(ROOT.glob("chapters/*/starters/*")), scratch / "ana")
    starters = grade(scratch / "wrong", edited, *options, watch_memory=True)
    show("every starter, with a comment added", starters)
    return (solutions.percents, starters.percents) == ({"100"}, {"0"}) and all(
        cost.cpu_seconds <= MOST_CPU_SECONDS and cost.megabytes <= MOST_MEGABYTES
        for cost in (solutions, starters)
    )


def copy_of(files: list[Path], folder: Path) -> Path:
    """No two copies are the same, so each has to be compiled and run."""
    folder.mkdir(parents=True)
    for file in files:
        (folder / file.name).write_text(f"{file.read_text()}// {folder.name}\n")
    return folder


def classes(scratch: Path, chapter: str) -> bool:
    files = list(ROOT.glob(f"solutions/{chapter}*/*"))
    grade(scratch / "built", "--prepare", "--only", chapter)
    costs = []
    for size in (30, 300):
        sent = [copy_of(files, scratch / f"class of {size}/student {n}") for n in range(size)]
        costs.append(grade(scratch / f"marks of {size}", *sent, "--only", chapter))
        show(f"{size} submissions of chapter {chapter}", costs[-1])
    ratio = costs[1].cpu_seconds / costs[0].cpu_seconds
    print(f"\nTen times the submissions cost {ratio:.2f} times as much.")
    return ratio <= MOST_RATIO and all(cost.percents == {"100"} for cost in costs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["workbook", "classes"])
    parser.add_argument("--chapter", default="08", help="the two digits of the classes' chapter")
    options = parser.parse_args()
    print(
        "| graded | marks | processor (s) | clock (s) | memory (MB) |\n|---|---|---|---|---|",
        flush=True,
    )
    with tempfile.TemporaryDirectory() as scratch:
        met = [
            options.only == "classes" or whole_workbook(Path(scratch)),
            options.only == "workbook" or classes(Path(scratch), options.chapter),
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
