"""Where a student's code is compiled and run. docs/sandbox.md says what each kind promises."""

from __future__ import annotations

import fcntl
import json
import os
import pwd
import queue
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from basics import UsageError
from book import Book
from marks.isolation import Isolation

MOST_REPORT_BYTES = 16 << 20
FIRST_USER = 61000  # within the 65,536 that a rootless container has
KEPT_VARIABLES = (
    "PATH",
    "LD_LIBRARY_PATH",
    "OCL_ICD_VENDORS",
    "OCL_ICD_FILENAMES",
    "CUDA_VISIBLE_DEVICES",
)


@dataclass
class JobFolder:
    """A scratch folder, and the user that works in it; 0 for the sandbox's only one."""

    path: Path
    user: int


@dataclass
class Outcome:
    broken_limit: str  # time, memory, processes or files; or empty
    report: dict[str, Any]  # the marker's, which the answer may have had a hand in


class Sandbox:
    def __init__(
        self, book: Book, isolation: Isolation, memory: int, jobs: int, closer: ExitStack
    ) -> None:
        self.book = book
        self.memory = memory
        self.environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        self.environment.update(LC_ALL="C", POCL_MAX_PTHREAD_COUNT="2", POCL_CPU_MAX_CU_COUNT="2")
        self._isolation = isolation
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False
        self._users: queue.Queue[int] = queue.Queue()
        for _ in range(jobs):
            self._users.put(_claim_user(closer) if isolation.changes_user else 0)

    @contextmanager
    def job_folder(self, files: dict[str, bytes | Path]) -> Iterator[JobFolder]:
        """A Path among the files is made a link to it."""
        job = JobFolder(Path(tempfile.mkdtemp(prefix="workbook-")).resolve(), self._users.get())
        try:
            for name, content in files.items():
                (job.path / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    (job.path / name).symlink_to(content)
                else:
                    (job.path / name).write_bytes(content)
            (job.path / "tmp").mkdir()
            for folder in (job.path, job.path / "tmp") if job.user else ():
                os.chown(folder, job.user, job.user)
            yield job
        finally:
            # These two cope with any depth and any permissions that the answer has left.
            if not job.user:
                subprocess.run(["chmod", "-fR", "u+rwX", job.path], check=False)
            subprocess.run(["rm", "-rf", job.path], check=False)
            self._users.put(job.user)

    def mark(
        self,
        job: JobFolder,
        words: list[str],
        seconds: float,
        variables: dict[str, str] | None = None,
        tickets: str = "",
    ) -> Outcome:
        """Runs workbook-marker. Raises if the sandbox fails, so that nobody loses marks by it."""
        limits = [str(job.user), f"{seconds:.2f}", str(self.memory)]
        command = [
            str(self.book.program("supervisor")),
            *limits,
            str(self.book.program("marker")),
            *words,
        ]
        pipe, inlet = os.pipe()
        with open(inlet, "w", encoding="utf-8") as file:
            file.write(tickets)
        scratch = str(job.path / "tmp")
        environment = {
            **self.environment,
            **(variables or {}),
            "HOME": scratch,
            "TMPDIR": scratch,
            "WORKBOOK_TICKETS": str(pipe),
        }
        with (
            open(pipe, "rb"),
            subprocess.Popen(
                self._isolation.command(job.path, may_write=words[0] == "compile") + command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=job.path,
                env=environment,
                pass_fds=[pipe],
                start_new_session=True,
            ) as process,
        ):
            assert process.stdout and process.stderr
            self._running.add(process)
            if self._stopped:
                self._end(process)
            printed = process.stdout.read(MOST_REPORT_BYTES)
            process.stdout.close()
            last_words = process.stderr.read().decode(errors="replace").strip()
        self._running.discard(process)
        if self._stopped:  # its report may blame the answer for the signal
            raise UsageError("the sandbox failed: it was stopped")
        if process.returncode != 0 or not last_words.rpartition("\n")[2].startswith("supervisor: "):
            raise UsageError(f"the sandbox failed: {last_words or 'it was stopped'}")
        end = last_words.rpartition(" ")[2]
        return Outcome("" if end == "ended" else end, _report_of(printed))

    def stop(self) -> None:
        self._stopped = True
        for process in list(self._running):
            self._end(process)

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, self._isolation.stop_signal)


def _report_of(printed: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(printed))
    except (ValueError, TypeError, RecursionError):
        return {}


def _claim_user(closer: ExitStack) -> int:
    """One that no account has and no other job is using. Everything of that user's gets killed."""
    locks = Path("/run/gpu-image-workbook")
    locks.mkdir(mode=0o700, exist_ok=True)
    for user in range(FIRST_USER, FIRST_USER + 4000):
        try:
            pwd.getpwuid(user)
            continue
        except KeyError:
            lock = closer.enter_context((locks / str(user)).open("a"))
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return user
        except BlockingIOError:
            lock.close()
    raise UsageError("there are too many jobs on this machine")
