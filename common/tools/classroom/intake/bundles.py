"""Tells whose each file is, also in the bundles that Canvas and Moodle make of a class."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics import UsageError, say
from intake.nodes import MIB, Node, Unreadable, from_disk, from_zip
from intake.picking import Picker

MOST_BUNDLE_BYTES = 8192 * MIB

# "Ana Díaz_4711_assignsubmission_file_", a folder; or with a file's name after that.
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
# "diazana_LATE_4711_90210_answers.zip"; an entry that was typed in is "diazana_4711_text.html".
CANVAS = re.compile(
    r"(?P<name>[^\s]+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
)


@dataclass
class Upload:
    """What one student sent."""

    name: str
    source: str
    lms_id: str = ""
    late: bool = False
    nodes: list[Node] = field(default_factory=list)


def uploads_of(
    paths: list[Path], picker: Picker, closer: ExitStack, may_be_class: bool
) -> list[Upload]:
    uploads: dict[tuple[str, str], Upload] = {}
    stems = Counter(_stem(path) for path in paths)
    for path in paths:
        if not path.exists():
            raise UsageError(f"there is no submission {path}")
        node = replace(from_disk(path.resolve()), name=path.name)
        if may_be_class and _label(node):
            _add_to_upload(node, path.parent, uploads)
        elif may_be_class and (members := _members(node, picker, closer)):
            for member in members:
                if _label(member):
                    _add_to_upload(member, path, uploads)
                else:
                    say(f"{path}: {member.name} is named after no student, and is left out")
        elif node.open and picker.exercise_of(node.name):
            upload = Upload(path.parent.name, str(path.parent))
            uploads.setdefault((upload.source, ""), upload).nodes.append(node)
        else:
            name = _stem(path)
            if stems[name] > 1 or (node.is_zip and name == "answers"):
                name = path.parent.name
            uploads[str(path), ""] = Upload(
                name, str(path), nodes=[node] if node.open else node.children()
            )
    return list(uploads.values())


def _stem(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def _label(node: Node) -> re.Match[str] | None:
    return MOODLE.fullmatch(node.name) or (None if node.listing else CANVAS.fullmatch(node.name))


def _add_to_upload(node: Node, bundle: Path, uploads: dict[tuple[str, str], Upload]) -> None:
    label = _label(node)
    assert label is not None
    upload = uploads.setdefault(
        (str(bundle), label["id"]), Upload(label["name"], str(bundle), label["id"])
    )
    upload.late = upload.late or bool(label.groupdict().get("late"))
    upload.nodes += node.children() if node.listing else [replace(node, name=label["file"])]


def _members(node: Node, picker: Picker, closer: ExitStack) -> list[Node]:
    """The entries of a class's bundle; none if this is one student's work."""
    if node.is_zip and node.open and node.size <= MOST_BUNDLE_BYTES:
        with ExitStack() as attempt:
            try:
                members = _members(
                    from_zip(node.name, attempt.enter_context(node.open()), attempt), picker, closer
                )
            except Unreadable:
                return []  # the picker says why
            if members:
                closer.push(attempt.pop_all())
            return members
    members = node.children()
    for _ in range(3):  # enclosing folders
        if len(members) == 1 and members[0].listing and not _label(members[0]):
            members = members[0].children()
    others = [each for each in members if not _label(each)]
    is_one_students = any(
        each.name == "exercises" or picker.exercise_of(each.name) for each in others
    )
    return members if 2 * len(others) <= len(members) and not is_one_students else []
