"""PyTorch and CuPy in `./workbook bench`, checked and timed as its other contenders are.

Usage: peers.py ANSWER.json ROUNDS FAMILY:VARIANT:TYPE:WIDTHxHEIGHT...
A job that names no work of theirs, such as "-", is passed over.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from peer_libraries import Array, CuPy, Library, PyTorch
from peer_works import WORKS, Contest, Job


def fault_of(library: Library, result: Array, contest: Contest) -> str:
    expected = contest.expected
    if expected is None:
        return ""
    if tuple(result.shape) != tuple(expected.shape):
        return f"its shape is {tuple(result.shape)}, and not {tuple(expected.shape)}"
    difference = abs(library.cast(result, "f64") - library.cast(expected, "f64"))
    wrong = int(library.xp.count_nonzero(~(difference <= contest.tolerance)))
    return f"{wrong} samples differ from the reference" if wrong else ""


def race(library: Library, job: str, rounds: int) -> Iterator[dict[str, Any]]:
    if job.split(":")[0] not in WORKS:
        return
    family, variant, sample_type, size = job.split(":")
    w, h = map(int, size.split("x"))
    contest = WORKS[family](Job(library, variant, sample_type, w, h))
    for call, run in contest.ways.items():
        try:
            fault = fault_of(library, run(), contest)
            ms = [] if fault else [library.time_ms(run) for _ in range(rounds + 1)][1:]
        except (RuntimeError, MemoryError) as error:
            fault, ms = str(error).splitlines()[0], []
        compared = contest.expected is not None
        yield {
            "library": library.name,
            "call": call,
            "fault": fault,
            "ms": ms,
            "compared": compared,
        }


def main(answer: str, rounds: str, *jobs: str) -> None:
    entries: list[dict[str, Any]] = []
    notes: list[str] = []
    for kind in (PyTorch, CuPy):
        try:
            library = kind()
        except (ImportError, RuntimeError) as error:
            notes.append(f"{kind.name} is left out: {error}")
            continue
        for number, job in enumerate(jobs):
            if job == "-":
                continue
            try:
                entries += [{"job": number, **entry} for entry in race(library, job, int(rounds))]
            except Exception as error:  # each release of each library has errors of its own
                notes.append(f"{kind.name} is left out of {job}: {error!r:.200}")
            library.release()
    Path(answer).write_text(json.dumps({"entries": entries, "notes": notes}), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
