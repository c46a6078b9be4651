"""Runs jobs side by side, under a progress bar."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Bar:
    """On standard error: rewritten in place on a terminal, and elsewhere repeated now and then."""

    def __init__(self, title: str, total: int) -> None:
        self.title = title
        self.total = total
        self.in_place = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self.start = self.shown = time.monotonic()

    def show(self, done: int) -> None:
        now = time.monotonic()
        if not self.in_place and 0 < done < self.total and now - self.shown < 10:
            return
        self.shown = now
        filled = 24 * done // self.total
        text = f"[{'#' * filled}{'-' * (24 - filled)}] {done} of {self.total} {self.title}"
        if 0 < done < self.total:
            left = round((now - self.start) * (self.total - done) / done)
            text += f", {left // 60}:{left % 60:02} left"
        if self.in_place:
            print(
                f"\r\033[K{text}",
                end="\n" if done == self.total else "",
                file=sys.stderr,
                flush=True,
            )
        else:
            print(text, file=sys.stderr, flush=True)


def in_parallel(
    title: str,
    jobs: Sequence[Job],
    work: Callable[[Job], Result],
    workers: int,
    stop: Callable[[], None],
) -> Generator[tuple[Job, Result], None, None]:
    """Yields results as they come. After an error, `stop` ends the jobs that are under way."""
    if not jobs:
        return
    bar = Bar(title, len(jobs))
    bar.show(0)
    with ThreadPoolExecutor(workers) as pool:
        try:
            futures = {pool.submit(work, job): job for job in jobs}
            for done, future in enumerate(as_completed(futures), 1):
                yield futures.pop(future), future.result()
                bar.show(done)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop()
            raise
