"""What a student's code can see: bubblewrap's view of the machine, or a container's permissions."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol

from basics import UsageError, locked
from book import Book, copies_folder, tools_of

SYSTEM = (
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/OpenCL",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
)
NAMESPACES = (
    "--die-with-parent --new-session --as-pid-1 --cap-drop ALL "
    "--unshare-pid --unshare-net --unshare-ipc --unshare-uts"
)
CAPABILITIES_TO_CHANGE_USER = (
    "--cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_KILL --cap-add CAP_DAC_READ_SEARCH"
)
NOBODY = 65534
SCRATCH_BYTES = 160 << 20  # a little more than the supervisor allows


class Isolation(Protocol):
    changes_user: bool
    stop_signal: signal.Signals  # for the process group of the command

    def command(self, folder: Path, may_write: bool) -> list[str]:
        """What goes before the supervisor's command."""


def _tool_folders(book: Book) -> list[Path]:
    """Where the compilers and libraries are, if that is not the system's place for them."""
    tools = tools_of(book.tree)
    programs = [tools[key][0] for key in ("cxx_compile", "cuda_compile")]
    programs += tools["helpers"]
    folders = [Path(program).resolve().parent.parent for program in programs]
    for variable in ("CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH"):
        folders += [
            Path(each) for each in os.environ.get(variable, "").split(":") if each.startswith("/")
        ]
    return [
        each
        for each in dict.fromkeys(folders)
        if each.is_dir() and each.resolve() != Path("/") and not each.is_relative_to(book.folder)
    ]


class Bubblewrap:
    # While it starts, its child is the first process of a namespace, which ignores other signals.
    # If only the parent died, that child would wait for it for ever.
    stop_signal = signal.SIGKILL

    def __init__(self, book: Book, secrets: list[Path]) -> None:
        program = shutil.which("bwrap")
        if program is None:
            raise _no_bubblewrap("it is not installed")
        usage = subprocess.run([program, "--help"], capture_output=True, check=False).stdout
        self._has_size = b"--size" in usage
        self._mounts = _mounts(book, secrets, with_sources=False)
        self._compiler_mounts = _mounts(book, secrets, with_sources=True)
        # The kernel's limit on processes does not hold for root, so root hands over to others.
        ways = [(CAPABILITIES_TO_CHANGE_USER, True)] if os.getuid() == 0 else []
        for rights, self.changes_user in [*ways, ("--unshare-user", False)]:
            self._start = [program, *NAMESPACES.split(), *rights.split()]
            probe = ["setpriv", f"--reuid={NOBODY}", "true"] if self.changes_user else ["true"]
            tried = subprocess.run(
                self._start + self._mounts + probe, capture_output=True, text=True, check=False
            )
            if tried.returncode == 0:
                return
        raise _no_bubblewrap(tried.stderr.strip())

    def command(self, folder: Path, may_write: bool) -> list[str]:
        def scratch_at(place: str) -> list[str]:
            if self._has_size:
                return ["--perms", "1777", "--size", str(SCRATCH_BYTES), "--tmpfs", place]
            return ["--bind", str(folder / "tmp"), place]

        words = self._start + scratch_at("/tmp")
        words += self._compiler_mounts if may_write else self._mounts
        words += _bind("--bind" if may_write else "--ro-bind", folder) + scratch_at(
            str(folder / "tmp")
        )
        return [*words, "--chdir", str(folder), "--remount-ro", "/dev", "--remount-ro", "/", "--"]


def _bind(how: str, path: Path) -> list[str]:
    """Left to itself, bubblewrap makes the folders above a mount for their owner alone."""
    return ["--dir", str(path.parent), how, str(path), str(path)]


def _mounts(book: Book, secrets: list[Path], with_sources: bool) -> list[str]:
    words = ["--proc", "/proc", "--dev", "/dev"]
    tools = _tool_folders(book)
    wanted = {form for each in [*map(Path, SYSTEM), *tools] for form in (each, each.resolve())}
    shown = sorted(each for each in wanted if each.exists() and not wanted & set(each.parents))
    for folder in shown:
        if folder == folder.resolve():
            words += _bind("--ro-bind", folder)
        else:  # a link stays one, because PoCL goes up from /lib to /usr
            words += ["--dir", str(folder.parent), "--symlink", str(folder.resolve()), str(folder)]
    masked = [
        each
        for each in [*secrets, book.folder]
        if any(each.is_relative_to(folder) for folder in shown)
    ]
    masked = [each for each in masked if not any(other in each.parents for other in masked)]
    for secret in masked:
        words += (
            ["--tmpfs", str(secret)] if secret.is_dir() else ["--ro-bind", os.devnull, str(secret)]
        )
    needed = [
        each
        for each in sorted(wanted)
        if set(masked) & set(each.parents) and each == each.resolve()
    ]
    includes = sorted({book.folder / each.include for each in book.exercises})
    sources = [book.folder / "common", *filter(Path.is_dir, includes)]
    needed += [book.tree, *(sources if with_sources else [])]
    for folder in needed:
        words += _bind("--ro-bind", folder)
    for secret in filter(Path.is_dir, masked):
        words += ["--remount-ro", str(secret)]
    if book.device == "gpu":
        words += [
            word
            for each in Path("/dev").glob("nvidia*")
            for word in ("--dev-bind", str(each), str(each))
        ]
        words += ["--ro-bind", "/sys", "/sys"]
    return words


def _no_bubblewrap(why: str) -> UsageError:
    return UsageError(
        f"students' code runs only in a sandbox, and bubblewrap cannot make one here: {why}\n"
        "In a container that you will throw away, add --container-is-sandbox. See docs/sandbox.md."
    )


class Container:
    """Students' code runs as users with no rights, to whom the secrets are closed meanwhile."""

    changes_user = True
    stop_signal = signal.SIGTERM  # so that the supervisor ends the processes of its user

    def __init__(self, book: Book, secrets: list[Path], closer: ExitStack) -> None:
        closer.enter_context(
            locked(copies_folder(True) / "container.lock")
        )  # or one would reopen too soon
        self._needed = [book.folder, Path(tempfile.gettempdir()).resolve(), *_tool_folders(book)]
        self._needed += [book.folder / each.include for each in book.exercises]
        self._closer = closer
        secrets = [
            *secrets,
            book.folder / "chapters",
        ]  # a private folder may have stray files there
        closed = [path for secret in secrets for path in self._close(secret)]
        script = 'for path; do if [ -r "$path" ] || [ -x "$path" ]; then echo "$path"; fi; done'
        probe = subprocess.run(
            ["sh", "-c", script, "sh", *closed],
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            cwd="/",
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        if probe.stdout:
            raise UsageError(
                f"these cannot be closed to students' code; copy them into the container:"
                f"\n{probe.stdout}"
            )

    def _close(self, path: Path) -> list[Path]:
        if path in self._needed or path.is_symlink() or not path.exists():
            return []
        if any(path in each.parents for each in self._needed):
            return [closed for child in path.iterdir() for closed in self._close(child)]
        mode = path.stat().st_mode
        if mode & 0o077 and not os.statvfs(path).f_flag & os.ST_RDONLY:
            path.chmod(mode & ~0o077)
            self._closer.callback(path.chmod, mode)
        return [path]

    def command(self, folder: Path, may_write: bool) -> list[str]:
        return []
