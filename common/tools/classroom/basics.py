"""The vocabulary of the instructor's commands."""

from __future__ import annotations

import fcntl
import hashlib
import importlib.util
import json
import os
import secrets
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
FORMAT = 3  # of every JSON file that grading reads back; fields that older ones lack have defaults


class UsageError(Exception):
    """Wrong usage or environment. The message is for the instructor, and the status is 2."""


def say(text: str) -> None:
    print(f"workbook: {printable(text)}", file=sys.stderr)


def require_module(name: str, purpose: str) -> None:
    if importlib.util.find_spec(name) is None:
        raise UsageError(
            f"{purpose} needs the Python module {name}, and {sys.executable} does not have it. "
            f"Install it with:\n  {shlex.quote(sys.executable)} -m pip install {name}\n"
            "If pip refuses, do that in a virtual environment, and keep that active. A module "
            "from apt is seen only by /usr/bin/python3."
        )


def printable(text: str) -> str:
    """Without what a terminal would obey, or XML and UTF-8 cannot hold."""
    unfit = {ord(c): "\ufffd" for c in set(text) if not (c.isprintable() or c in "\n\t\xa0\u3000")}
    return text.translate(unfit)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part if isinstance(part, bytes) else to_bytes(part)).digest())
    return total.hexdigest()


def to_source(content: bytes) -> str:
    """A file's text as the compiler takes it. Bytes that are not UTF-8 survive `to_bytes`."""
    return content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def write_file(path: Path, content: str | bytes) -> None:
    """A reader, or a crash, sees the old content or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content if isinstance(content, bytes) else to_bytes(content))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def store(path: Path, fields: dict[str, Any]) -> None:
    write_file(path, json.dumps({"format": FORMAT, **fields}, indent=1) + "\n")


def load(path: Path, default_format: int | None = None) -> dict[str, Any]:
    try:
        fields = dict(json.loads(path.read_bytes()))
        version = int(fields.pop("format", default_format))
    except (ValueError, TypeError, KeyError) as error:
        raise UsageError(f"{path} is damaged ({error}). Restore it, or move it away.") from error
    if version > FORMAT:
        raise UsageError(f"{path} has format {version}, and needs a newer workbook")
    return fields


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("waiting for another ./workbook")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def template(name: str) -> str:
    return (HERE / "templates" / name).read_text("utf-8")
