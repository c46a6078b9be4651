"""Finds the exercise files in one student's submission, however they were packed."""

from __future__ import annotations

import difflib
import posixpath
import re
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import IO

from basics import to_source
from catalog import Exercise
from intake.nodes import DAMAGE, MIB, Node, Unreadable, from_zip
from marks.solution_hashes import bare_code

MOST_ANSWER_BYTES = MIB // 4
MOST_BYTES = 256 * MIB  # of one zip, and of all that is read from one submission
MOST_FILES = 20_000
MOST_VERSIONS = 50
DEEPEST_FOLDER = 32
DEEPEST_ZIP = 3

# Beside exercises/, these hold starters, solutions and backups under the exercises' own names.
WORKBOOKS_OWN = re.compile(r"chapters|solutions|tests|common|docs|(cmake-)?build.*")

# What browsers, Canvas and Notepad do to a name: "a (1).cu", "a-2.cu", "a.cu.txt".
RENAMED = re.compile(r"(?:[ +_]?\(\d+\)|-\d+)?(\.cu|\.cpp)(?:\.txt)?$")

COPY_NUMBER = re.compile(r"(?:[ +_]?\(\d+\)|-\d)(?=\.zip$)")
SOURCE_FILE = re.compile(r"(.+?)(\.(?:cuh?|c|cc|cpp|cxx|hpp|h))(?:\.txt)?")
LEAST_LIKENESS = 0.85  # of a misspelt name, by difflib


@dataclass
class Version:
    path: str
    text: str
    has_right_name: bool
    archive: str  # the path of the innermost zip that holds it
    zips: int  # around it
    modified: tuple[int, ...]


@dataclass
class Picked:
    """The keys are exercises' names."""

    answers: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)  # why there is no answer
    notes: list[str] = field(default_factory=list)


class Picker:
    def __init__(self, starters: dict[Exercise, str]) -> None:
        self.starters = starters
        self._by_file = {exercise.file.lower(): exercise for exercise in starters}
        self._by_letters = {_letters(exercise.name): exercise for exercise in starters}

    def exercise_of(self, file_name: str) -> Exercise | None:
        return self._by_file.get(RENAMED.sub(r"\1", file_name.lower()))

    def exercise_like(self, file_name: str) -> Exercise | None:
        """For names such as Swap-Channels.cu, swap_chanels.cu and ana_swap_channels_v2.cpp."""
        found = SOURCE_FILE.fullmatch(file_name.lower())
        if found is None:
            return self._by_letters.get(_letters(file_name.partition(".")[0]))
        if re.search("_(test|hidden)$", found[1]):
            return None
        words = re.findall(r"[^\W_]+", found[1])[:12]
        runs = {"".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)}
        names = [name for name in runs if name in self._by_letters]
        names = [name for name in names if not any(name in o and name != o for o in names)]
        names = names or difflib.get_close_matches(
            "".join(words), self._by_letters, 2, LEAST_LIKENESS
        )
        return self._by_letters[names[0]] if len(names) == 1 else None

    def pick(self, nodes: list[Node]) -> Picked:
        search = _Search(self)
        try:
            search.visit_all(nodes, "", 0)
        except _TooLarge as excess:
            return Picked(notes=[f"The submission was refused, because {excess}."])
        picked = search.picked
        for exercise, versions in search.versions.items():
            self._choose(exercise, versions, picked)
        if not picked.answers and not picked.problems:
            picked.notes.append(
                "No exercise file was found. `./workbook pack` makes the zip to hand in."
            )
        picked.notes[10:] = ["There is more of the kind."] if picked.notes[10:] else []
        return picked

    def _choose(self, exercise: Exercise, versions: list[Version], picked: Picked) -> None:
        starter = bare_code(self.starters[exercise])
        edited = [each for each in versions if bare_code(each.text) != starter] or versions[:1]
        # A zip is a copy from before, so a file beside it or outside it is the newer one.
        beside_a_zip = {posixpath.dirname(each.archive) for each in edited if each.archive}

        def rank(version: Version) -> tuple[bool, bool, int]:
            is_in_place = f"/{version.path}".endswith(f"/{exercise.path}")
            is_beside = posixpath.dirname(version.path) in beside_a_zip
            return version.has_right_name, is_in_place or is_beside, -version.zips

        top = max(map(rank, edited))
        best = [each for each in edited if rank(each) == top]
        # Of answers.zip and answers (1).zip, the one that was packed later.
        archives = {each.archive for each in best}
        if len(archives) == len(best) and len({COPY_NUMBER.sub("", a) for a in archives}) == 1:
            latest = max(each.modified for each in best)
            best = [each for each in best if each.modified == latest]
        if len({each.text for each in best}) > 1:
            places = ", ".join(each.path for each in best[:3])
            problem = f"There are several different versions: {places}. Hand in one."
            picked.problems[exercise.name] = problem
            return
        picked.problems.pop(exercise.name, None)
        picked.answers[exercise.name] = best[0].text
        if not best[0].has_right_name:
            picked.notes.append(f"{exercise.file} was taken from {best[0].path}.")
        elif len({each.text for each in edited if each.has_right_name}) > 1:
            picked.notes.append(
                f"{exercise.file} is there in several versions; {best[0].path} was taken."
            )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


class _TooLarge(Exception):
    pass


class _Search:
    def __init__(self, picker: Picker) -> None:
        self.picker = picker
        self.picked = Picked()
        self.versions: dict[Exercise, list[Version]] = defaultdict(list)
        self._archive = ""
        self._files = 0
        self._bytes = 0

    def visit_all(self, nodes: list[Node], folder: str, zips: int) -> None:
        self._files += len(nodes)
        if self._files > MOST_FILES:
            raise _TooLarge(f"it has more than {MOST_FILES:,} files")
        is_workbook = any(node.name in ("exercises", "workbook") for node in nodes)
        for node in nodes:
            if is_workbook and node.open is None and WORKBOOKS_OWN.fullmatch(node.name):
                continue
            try:
                self._visit(node, folder + node.name, zips)
            except Unreadable as error:
                self._refuse(node, f"{folder}{node.name} {error}, and was refused.")
            except DAMAGE as error:
                self._refuse(node, f"{folder}{node.name} cannot be read: {error}")

    def _visit(self, node: Node, path: str, zips: int) -> None:
        if node.refusal:
            raise Unreadable(node.refusal)
        if node.listing:
            if path.count("/") >= DEEPEST_FOLDER:
                raise Unreadable(f"lies more than {DEEPEST_FOLDER} folders deep")
            self.visit_all(node.children(), path + "/", zips)
        elif node.is_zip:
            self._visit_zip(node, path, zips)
        elif exercise := self.picker.exercise_of(node.name):
            self._add_version(exercise, node, path, zips)
        elif meant := self.picker.exercise_like(node.name):
            if node.name.lower().removesuffix(".txt").endswith(posixpath.splitext(meant.file)[1]):
                self._add_version(meant, node, path, zips)
            else:
                problem = f"{path} was ignored; the exercise's file is {meant.file}."
                self.picked.problems.setdefault(meant.name, problem)
        elif node.name.lower().endswith(".cu"):
            self.picked.notes.append(f"{path} has the name of no exercise, and was ignored.")
        elif re.search(r"\.(7z|rar|tar|tgz|gz|xz|bz2)$", node.name.lower()):
            raise Unreadable("is another kind of archive than zip")

    def _add_version(self, exercise: Exercise, node: Node, path: str, zips: int) -> None:
        if node.size > MOST_ANSWER_BYTES:
            raise Unreadable(f"is larger than {MOST_ANSWER_BYTES // 1024} KiB")
        if len(self.versions.get(exercise, ())) < MOST_VERSIONS:
            text = to_source(self._read(node))
            if "\0" in text:
                raise Unreadable("is not UTF-8 text (was it saved as UTF-16?)")
            has_right_name = self.picker.exercise_of(node.name) is not None
            version = Version(path, text, has_right_name, self._archive, zips, node.modified)
            self.versions[exercise].append(version)

    def _visit_zip(self, node: Node, path: str, zips: int) -> None:
        if node.size > MOST_BYTES:
            raise Unreadable(f"is larger than {MOST_BYTES // MIB} MiB")
        if zips >= DEEPEST_ZIP:
            raise Unreadable(f"lies inside {DEEPEST_ZIP} other zip files")
        with ExitStack() as closer:
            copy = closer.enter_context(tempfile.TemporaryFile())
            with self._opened(node) as file:
                while chunk := file.read(MIB):
                    copy.write(chunk)
            copy.flush()
            closer.callback(setattr, self, "_archive", self._archive)
            self._archive = path
            self.visit_all(from_zip(node.name, copy, closer).children(), path + "/", zips + 1)

    def _read(self, node: Node) -> bytes:
        with self._opened(node) as file:
            return file.read(node.size)

    def _opened(self, node: Node) -> IO[bytes]:
        """zipfile gives no more than the size that an entry declares."""
        self._bytes += node.size
        if self._bytes > MOST_BYTES + 32 * MIB:
            raise _TooLarge(f"it unpacks to more than {MOST_BYTES // MIB} MiB")
        assert node.open is not None
        return node.open()

    def _refuse(self, node: Node, message: str) -> None:
        if exercise := self.picker.exercise_of(node.name):
            self.picked.problems[exercise.name] = message
        else:
            self.picked.notes.append(message)
