"""The chapters and exercises that CMake declared, and where their files are."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any


@dataclass(frozen=True)
class Chapter:
    title: str
    folder: str
    lesson: str
    declarations_file: str
    declaration: str
    parts: tuple[str, ...]  # the optional folders of common/ that its demo needs


@dataclass(frozen=True)
class Exercise:
    """Paths are relative to the workbook's root."""

    chapter: str
    name: str
    title: str
    points: float
    path: str  # of the learner's file
    starter: str = ""
    solution: str = ""
    hints: str = ""
    include: str = ""
    tests: str = ""
    hidden_tests: str = ""
    mistakes: str = ""
    alternatives: str = ""
    gpu_only: bool = False
    loads_opencl: bool = False  # with dlopen
    answer_in: tuple[str, ...] = ()
    declaration: str = ""  # without ANSWER_IN
    parts: tuple[str, ...] = ()  # the optional folders of common/ that it needs

    @property
    def id(self) -> str:
        return f"{self.chapter}/{self.name}"

    @property
    def own_files(self) -> tuple[str, ...]:
        """Those that decide whether it works. Some of them are optional."""
        tests = (self.tests, self.hidden_tests, self.mistakes, self.alternatives)
        return (self.starter, self.solution, *tests)

    @property
    def tests_folder(self) -> str:
        return str(PurePosixPath(self.tests).parent)

    @property
    def file(self) -> str:
        return PurePosixPath(self.path).name


class Catalog:
    def __init__(self, tree: Path) -> None:
        data = json.loads((tree / "workbook.json").read_bytes())
        self.optional_parts: list[str] = data["optional_parts"]
        self.dmem_parts: list[str] = data["dmem_parts"]  # those that a plain `USES dmem` needs
        self.chapters = {entry["name"]: _chapter_of(entry) for entry in data["chapters"]}
        self.exercises = [_exercise_of(entry) for entry in data["exercises"]]


def _chapter_of(entry: dict[str, Any]) -> Chapter:
    return Chapter(
        entry["title"],
        entry["folder"],
        entry["lesson"],
        f"{entry['folder']}/CMakeLists.txt",
        entry["declaration"],
        tuple(entry["parts"]),
    )


def _exercise_of(entry: dict[str, Any]) -> Exercise:
    paths = ("starter", "solution", "hints", "include", "tests", "hidden_tests")
    variants = ("mistakes", "alternatives")
    return Exercise(
        **{key: entry[key] for key in ("chapter", "name", "title", "points", "declaration")},
        **{key: entry["paths"][key] for key in (*paths, *variants)},
        path=entry["paths"]["file"],
        gpu_only=entry["gpu_only"],
        loads_opencl="opencl_headers" in entry["uses"],
        answer_in=tuple(entry["answer_in"]),
        parts=tuple(entry["parts"]),
    )
