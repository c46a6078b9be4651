#!/usr/bin/env python3
"""Times watch mode from a save to its verdict, beside nvcc. docs/performance.md has the method."""

from __future__ import annotations

import argparse
import json
import os
import pty
import random
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
PATIENCE_SECONDS = 600  # the first check builds the harness
TARGETS = {"cuda": ("CUDA", 1), "opencl": ("OpenCL", 2)}  # in multiples of nvcc's median
KERNEL_HEAD = re.compile(r"\b(__global__|__kernel|kernel)\s+void\s+\w+\([^{;]*\{")
SMALL_FILE = """
__global__ void scale(float* values, int count, float factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= factor;
}

void scale_all(float* values, int count) { scale<<<(count + 255) / 256, 256>>>(values, count, 2); }
"""


def with_changed_kernels(source: str, api: str) -> str:
    """Gives every kernel an exit that no thread takes, with a constant that no cache has seen."""
    place = "blockIdx.x" if api == "cuda" else "get_group_id(0)"
    never = random.randint(1 << 30, 2_000_000_000)
    return KERNEL_HEAD.sub(rf"\g<0> if ({place} == {never}) return;", source)


def time_nvcc(nvcc: str, scratch: Path) -> float:
    (scratch / "small.cu").write_text(with_changed_kernels(SMALL_FILE, "cuda"))
    command = [nvcc, "-c", f"{scratch}/small.cu", "-o", f"{scratch}/small.o"]
    start = time.monotonic()
    outcome = subprocess.run(command, capture_output=True, text=True)
    if outcome.returncode != 0:
        raise RuntimeError(f"nvcc, the yardstick, failed:\n{outcome.stdout}{outcome.stderr}")
    return time.monotonic() - start


class Watcher:
    """The real runner in watch mode, on a terminal of its own, in a scratch copy of an exercise."""

    def __init__(self, tree: Path, exercise: dict[str, Any], copy: Path) -> None:
        self.id, self.api = f"{exercise['chapter']}/{exercise['name']}", exercise["api"]
        self.source = (ROOT / exercise["paths"]["solution"]).read_text()
        if not KERNEL_HEAD.search(self.source):
            raise RuntimeError(f"{self.id} has no kernel to change")
        chapter = Path(exercise["paths"]["lesson"]).parent
        shutil.copytree(ROOT / chapter, copy / chapter)
        self.file: Path = copy / exercise["paths"]["file"]
        self.file.parent.mkdir(parents=True)
        self.file.write_text(self.source)
        self.terminal, far_end = pty.openpty()
        runner = f"{tree}/bin/workbook-runner"
        command = [runner, "--device=cpu", f"--root={copy}", "watch", self.id]
        self.runner = subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end)
        os.close(far_end)

    def close(self) -> None:
        self.runner.terminate()
        self.runner.wait()

    def time_save(self) -> float:
        draft = self.file.with_name(".draft")
        draft.write_text(with_changed_kernels(self.source, self.api))
        draft.replace(self.file)
        return self.time_verdict()

    def time_verdict(self) -> float:
        """Returns when the runner has shown its keys, and watches the file again."""
        start, seconds, screen = time.monotonic(), None, ""
        while " quit" not in screen:
            try:
                is_ready = select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]
                more = os.read(self.terminal, 4096) if is_ready else b""
            except OSError:  # the runner has ended
                more = b""
            if not more:
                raise RuntimeError(f"watch mode gave no verdict:\n{screen}")
            screen += more.decode(errors="replace")
            if seconds is None and "PASSED" in screen:
                seconds = time.monotonic() - start
        if seconds is None:  # a failure may end early, so its time would flatter
            raise RuntimeError(f"the solution of {self.id} did not pass:\n{screen}")
        return seconds


def find_exercise(tree: Path, name: str) -> dict[str, Any]:
    for exercise in json.loads((tree / "workbook.json").read_text())["exercises"]:
        if name in (exercise["name"], f"{exercise['chapter']}/{exercise['name']}"):
            return dict(exercise)
    raise RuntimeError(f"no exercise is called {name}. `./workbook list` shows them")


def show(what: str, seconds: list[float], ratio: float, target: str) -> None:
    numbers = (median(seconds), min(seconds), max(seconds), ratio)
    print(f"| {what} | {' | '.join(f'{each:.2f}' for each in numbers)} | {target} |")


def compare(options: argparse.Namespace, cleanup: ExitStack) -> bool:
    scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    time_nvcc(options.nvcc, scratch)  # like each watcher's first check, this warms the file cache
    yardstick: list[float] = []
    times: dict[Watcher, list[float]] = {}
    for name in options.ID:
        watcher = Watcher(options.tree, find_exercise(options.tree, name), scratch / name)
        cleanup.enter_context(closing(watcher)).time_verdict()
        times[watcher] = []
    for _ in range(options.rounds):
        yardstick.append(time_nvcc(options.nvcc, scratch))
        for watcher, seconds in times.items():
            seconds.append(watcher.time_save())

    print("| what | median (s) | fastest | slowest | times nvcc | target |\n" + "|---" * 6 + "|")
    show("`nvcc -c`, one kernel", yardstick, 1, "")
    met = []
    for watcher, seconds in times.items():
        (api, limit), ratio = TARGETS[watcher.api], median(seconds) / median(yardstick)
        met.append(ratio < limit)
        verdict = "met" if met[-1] else "missed"
        show(f"{watcher.id} ({api})", seconds, ratio, f"under {limit}: {verdict}")
    return all(met)


def main() -> int:
    statuses = "Exit status: 0 every target met, 1 one missed, 2 wrong usage or environment."
    parser = argparse.ArgumentParser(description=__doc__, epilog=statuses)
    parser.add_argument("ID", nargs="+", help="exercises whose solutions have a kernel")
    parser.add_argument("--rounds", type=int, default=21, help="how often each is timed")
    parser.add_argument("--nvcc", default=os.getenv("CUDACXX", "nvcc"), help="the yardstick")
    parser.add_argument("--tree", type=Path, default=ROOT / "build/cpu", help="the runner's build")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    try:
        with ExitStack() as cleanup:
            return 0 if compare(options, cleanup) else 1
    except (OSError, RuntimeError) as error:
        print(f"watch-latency: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
