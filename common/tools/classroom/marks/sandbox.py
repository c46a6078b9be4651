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
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from basics import Refusal
from book import Book
from marks.walls import Walls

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
class Cell:
    """A scratch folder, and the user that works in it; 0 for the sandbox's only one."""

    folder: Path
    user: int


@dataclass
class Ending:
    broken_limit: str  # time, memory, processes or files; or empty
    report: dict[str, Any]  # the marker's, which the answer may have had a hand in


class Sandbox:
    def __init__(self, book: Book, walls: Walls, memory: int, jobs: int, closer: ExitStack) -> None:
        self.book = book
        self.memory = memory
        self.environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        self.environment.update(LC_ALL="C", POCL_MAX_PTHREAD_COUNT="2", POCL_CPU_MAX_CU_COUNT="2")
        self._walls = walls
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False
        self._users: queue.Queue[int] = queue.Queue()
        for _ in range(jobs):
            self._users.put(_claim_user(closer) if walls.changes_user else 0)

    @contextmanager
    def cell(self, files: dict[str, bytes | Path]) -> Iterator[Cell]:
        """A Path among the files is made a link to it."""
        cell = Cell(Path(tempfile.mkdtemp(prefix="workbook-")).resolve(), self._users.get())
        try:
            for name, content in files.items():
                (cell.folder / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    (cell.folder / name).symlink_to(content)
                else:
                    (cell.folder / name).write_bytes(content)
            (cell.folder / "tmp").mkdir()
            for folder in (cell.folder, cell.folder / "tmp") if cell.user else ():
                os.chown(folder, cell.user, cell.user)
            yield cell
        finally:
            # These two cope with any depth and any permissions that the answer has left.
            if not cell.user:
                subprocess.run(["chmod", "-fR", "u+rwX", cell.folder], check=False)
            subprocess.run(["rm", "-rf", cell.folder], check=False)
            self._users.put(cell.user)

    def mark(
        self,
        cell: Cell,
        words: list[str],
        seconds: float,
        variables: dict[str, str] | None = None,
        tickets: str = "",
    ) -> Ending:
        """Runs workbook-marker. Raises if the sandbox fails, so that nobody loses marks by it."""
        limits = [str(cell.user), f"{seconds:.2f}", str(self.memory)]
        command = [
            str(self.book.program("warden")),
            *limits,
            str(self.book.program("marker")),
            *words,
        ]
        pipe, inlet = os.pipe()
        with open(inlet, "w", encoding="utf-8") as file:
            file.write(tickets)
        scratch = str(cell.folder / "tmp")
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
                self._walls.command(cell.folder, may_write=words[0] == "compile") + command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cell.folder,
                env=environment,
                pass_fds=[pipe],
                start_new_session=True,
            ) as process,
        ):
            assert process.stdout and process.stderr
            self._running.add(process)
            if self._stopped:
                process.terminate()
            printed = process.stdout.read(MOST_REPORT_BYTES)
            process.stdout.close()
            last_words = process.stderr.read().decode(errors="replace").strip()
        self._running.discard(process)
        if process.returncode != 0 or not last_words.rpartition("\n")[2].startswith("warden: "):
            raise Refusal(f"the sandbox failed: {last_words or 'it was stopped'}")
        end = last_words.rpartition(" ")[2]
        return Ending("" if end == "ended" else end, _report_of(printed))

    def stop(self) -> None:
        self._stopped = True
        for process in list(self._running):
            process.terminate()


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
    raise Refusal("there are too many jobs on this machine")
