"""Folders and zip files as one kind of tree. Nothing is unpacked, and no link is followed."""

from __future__ import annotations

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

MIB = 1 << 20
MOST_INDEX_BYTES = 16 * MIB  # about 150,000 names

# What reading a damaged archive can raise.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Unreadable(Exception):
    """The message completes "NAME ...", and is for the student."""


@dataclass
class Node:
    name: str
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # a file has this,
    listing: Callable[[], list[Node]] | None = None  # a folder this,
    refusal: str = ""  # and anything else this
    modified: tuple[int, ...] = ()  # known inside a zip

    def children(self) -> list[Node]:
        nodes = self.listing() if self.listing else []
        return sorted((each for each in nodes if not _is_junk(each.name)), key=lambda n: n.name)

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.name.lower().endswith(".zip")


def _is_junk(name: str) -> bool:
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def from_disk(path: Path) -> Node:
    status = path.lstat()
    if stat.S_ISDIR(status.st_mode):
        return Node(path.name, listing=lambda: [from_disk(each) for each in path.iterdir()])
    if stat.S_ISREG(status.st_mode):
        return Node(path.name, status.st_size, partial(_open_plain, path))
    return Node(path.name, refusal=_refusal_of(status.st_mode))


def _open_plain(path: Path) -> IO[bytes]:
    return open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb")


def _refusal_of(mode: int) -> str:
    return "is a link" if stat.S_ISLNK(mode) else "is not an ordinary file"


class _Guarded(io.BufferedReader):
    """zipfile reads an archive's whole index in one call, before anything can be counted."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MOST_INDEX_BYTES:
            raise Unreadable("holds too many files")
        return super().read(size)


def from_zip(name: str, file: IO[bytes], closer: ExitStack) -> Node:
    """`file` is on a disk, and stays open."""
    try:
        guarded = closer.enter_context(_Guarded(io.FileIO(file.fileno(), closefd=False)))
        archive = closer.enter_context(zipfile.ZipFile(guarded))
    except DAMAGE as error:
        raise Unreadable("is damaged, or is not a zip file") from error
    top = _Folder()
    for info in archive.infolist():
        for parts, node in _entry(archive, info):
            top.add(parts, node)
    return Node(name, listing=top.nodes)


@dataclass
class _Folder:
    files: list[Node] = field(default_factory=list)
    folders: dict[str, _Folder] = field(default_factory=dict)

    def add(self, parts: list[str], node: Node) -> None:
        folder = self
        for part in parts:
            folder = folder.folders.setdefault(part, _Folder())
        folder.files.append(node)

    def nodes(self) -> list[Node]:
        return self.files + [Node(name, listing=each.nodes) for name, each in self.folders.items()]


def _entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[tuple[list[str], Node]]:
    utf8_flag, encrypted_flag, deepest = 0x800, 0x1, 64
    path = info.filename
    if not info.flag_bits & utf8_flag:  # macOS writes UTF-8 without saying so
        path = path.encode("cp437", "replace").decode("utf-8", "replace")
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".")]
    if not parts or path[-1] in "/\\":
        return
    mode = info.external_attr >> 16
    name = parts.pop()
    if ".." in parts or path[0] in "/\\":
        yield [], Node(name, refusal=f"has a path that leads out of the archive, {path[:200]}")
        return
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG):
        node = Node(name, refusal=_refusal_of(mode))
    elif info.flag_bits & encrypted_flag:
        node = Node(name, refusal="is locked with a password")
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        node = Node(name, refusal="is compressed by another method than the usual Deflate")
    else:
        node = Node(name, info.file_size, partial(archive.open, info), modified=info.date_time)
    yield parts[:deepest], node
