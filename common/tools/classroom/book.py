"""A copy of the workbook without solutions, which grading builds and handouts are checked with."""

from __future__ import annotations

import json
import os
import subprocess
from functools import cached_property
from pathlib import Path
from typing import Any

import sources
from basics import ROOT, UsageError, digest, locked, say, to_source
from catalog import Catalog, Exercise


def copies_folder(for_other_users: bool) -> Path:
    """A checkout may lie where only root can go, so a container keeps its copy elsewhere."""
    usual = Path("/var/cache/gpu-image-workbook") if for_other_users else ROOT / "build/grading"
    return Path(os.environ.get("WORKBOOK_GRADING_DIR") or usual).resolve()


class Book:
    def __init__(
        self,
        own_tree: Path,
        private: Path | None,
        device: str,
        for_other_users: bool = False,
        with_answers: bool = False,
    ) -> None:
        self.files = sources.all_files(private)
        self.device = device
        # A copy with the answers is never one that students' code can see.
        name = digest(str(ROOT), str(private))[:12] + ("-selftest" if with_answers else "")
        self.folder = copies_folder(for_other_users) / name
        self.tree = self.folder / "build" / device
        self._own_tree = own_tree
        self._cmake = tools_of(own_tree)["cmake"]
        answers = () if with_answers else sources.ANSWERS
        self._copied = sources.without(self.files, (*answers, *sources.FOR_AUTHORS, "docs/*"))
        with locked(self.tree / "build.lock"):
            sources.mirror(self._copied, self.folder)
            self.folder.chmod(0o755 if for_other_users else 0o700)
            (self.folder / "tests").chmod(0o700)
        self._build()
        self.catalog = Catalog(self.tree)
        self.exercises = self.catalog.exercises
        self._check_private_tests()

    def text(self, path: str) -> str:
        if path not in self.files:
            raise UsageError(f"{path} is missing")
        return to_source(self.files[path].read_bytes())

    def select(self, ids: list[str]) -> list[Exercise]:
        """By the runner's own rules for IDs. With none, every exercise."""
        runner = self._own_tree / "bin/workbook-runner"
        listed = _run(
            runner, "--root", self.folder, "--book", self.tree / "workbook", "list", "--json", *ids
        )
        chosen = {row["id"] for row in json.loads(listed)}
        return [exercise for exercise in self.exercises if exercise.id in chosen]

    def answer_files(self, exercise: Exercise) -> list[str]:
        """The files that give its answer away. A private folder may hold an older copy of one of
        our declarations, so what our own says counts too."""
        ours = [each for each in self._own_catalog.exercises if each.id == exercise.id]
        return list(dict.fromkeys(path for each in (exercise, *ours) for path in each.answer_in))

    @cached_property
    def _own_catalog(self) -> Catalog:
        return Catalog(self._own_tree)

    def build(self, exercises: list[Exercise]) -> dict[str, Any]:
        """Returns what `workbook-marker prepare` says."""
        if not self.program("marker").exists():
            say("building a copy without solutions; this takes a few minutes, once")
        self._build("workbook-marker")
        command = [str(self.program("marker")), "prepare", *(each.id for each in exercises)]
        places = dict(
            json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        )
        if "error" in places:
            raise UsageError(places["error"])
        return places

    def program(self, name: str) -> Path:
        return self.tree / "bin" / f"workbook-{name}"

    def fingerprint(self, exercise: Exercise) -> str:
        """Changes with everything of ours that could change this exercise's marks."""
        own = (
            exercise.tests,
            exercise.hidden_tests,
            f"{exercise.tests_folder}/*.h*",
            exercise.starter,
            f"{exercise.include}/*",
            self.catalog.chapters[exercise.chapter].declarations_file,
        )
        return digest(self.device, exercise.id, self._common, self._digest_of(own))

    @cached_property
    def _common(self) -> str:
        return self._digest_of(("common/*",))

    def _digest_of(self, patterns: tuple[str, ...]) -> str:
        paths = [path for path in self._copied if sources.matches(path, patterns)]
        return digest(*(digest(path, (self.folder / path).read_bytes()) for path in paths))

    def _build(self, *targets: str) -> None:
        script = self.folder / "common/toolchain/build-tree"
        done = subprocess.run(
            ["sh", script, self.tree, *targets],
            stdout=subprocess.PIPE,
            env={**os.environ, "CMAKE_COMMAND": self._cmake},
            check=False,
        )
        if done.returncode != 0:
            raise UsageError(
                f"{self.folder} does not build:\n{done.stdout.decode(errors='replace')}"
            )

    def _check_private_tests(self) -> None:
        """A hidden test whose name is misspelt would be handed out, and never run."""
        known = {path for each in self.exercises for path in (each.tests, each.hidden_tests)}
        for path, file in sources.without(self._copied, sources.ANSWERS).items():
            if (
                file != ROOT / path
                and sources.matches(path, ("tests/*.cpp", "tests/*.cu"))
                and path not in known
            ):
                raise UsageError(
                    f"{file} belongs to no exercise. Tests are called "
                    "tests/CHAPTER/NAME_test.cpp or NAME_hidden.cpp."
                )


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def tools_of(tree: Path) -> dict[str, Any]:
    return dict(json.loads((tree / "toolchain.json").read_bytes())["tools"])


def _run(*words: str | Path) -> str:
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode != 0:
        raise UsageError((done.stdout + done.stderr).strip().removeprefix("workbook: "))
    return done.stdout
