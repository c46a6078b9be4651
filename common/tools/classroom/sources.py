"""The workbook's files, with an instructor's private folder laid over them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from basics import ROOT, UsageError

Files = dict[str, Path]  # where each path of a workbook is read from

TOP_FILES = (
    "CMakeLists.txt",
    "CMakePresets.json",
    "environment.yml",
    "workbook",
    "LICENSE",
    ".gitignore",
)
BOOK_FOLDERS = ("chapters", "tests", "solutions")

# Whole folders, because the copy is made before there is a catalogue. `*` matches slashes too.
ANSWERS = ("solutions/*", "tests/*/mistakes/*", "tests/*/alternatives/*", "tests/*/mutants.txt")
FOR_AUTHORS = ("tests/common/*", "common/tools/bench/*", "common/tools/author/*")
FOR_GRADING = ("common/tools/classroom/*",)
JUNK = ("*~", "*.orig", "*.rej", "*.bak", "*/#*#", "*/.*", "*/__pycache__/*")


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {path: file for path, file in files.items() if not matches(path, patterns)}


def _under(root: Path, folders: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    for top in folders:
        for folder, _, names in os.walk(root / top):
            for file in (Path(folder, name) for name in names):
                yield file.relative_to(root).as_posix(), file


def all_files(private: Path | None) -> Files:
    files = {name: ROOT / name for name in TOP_FILES if (ROOT / name).exists()}
    files.update(_under(ROOT, ("common", "docs", *BOOK_FOLDERS)))
    if private is not None:
        if not private.is_dir():
            raise UsageError(f"the private folder {private} is not there; name it with --private")
        own = dict(_under(private, BOOK_FOLDERS))
        if not own:
            raise UsageError(f"--private {private}: it has no files under chapters/ or tests/")
        files.update(own)
    return dict(sorted(without(files, JUNK).items()))


def mirror(files: Files, folder: Path) -> None:
    """Makes `folder` hold these files and its build. Those that are the same keep their times."""
    tops = tuple(top.name for top in folder.iterdir() if top.name != "build")
    for path, stale in list(_under(folder, tops)):
        if path not in files:
            stale.unlink()
    for path, file in files.items():
        content = file.read_bytes()
        copy = folder / path
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
