"""Tells whose each file is, also in a download of a whole class. It never merges two people."""

from __future__ import annotations

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from basics import UsageError, counted, say
from intake.nodes import MIB, Node, Unreadable, from_disk, from_zip
from intake.picking import Picker
from intake.platforms import Label, label_of, labelled

MOST_BUNDLE_BYTES = 8192 * MIB


@dataclass
class Upload:
    """What one student or team sent in one attempt."""

    label: Label
    source: str
    nodes: list[Node] = field(default_factory=list)
    is_from_class: bool = False  # it came in a platform's download, together with others


def uploads_of(
    paths: list[Path], picker: Picker, closer: ExitStack, may_be_class: bool
) -> list[Upload]:
    nodes = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"there is no submission {path}")
        nodes[path] = replace(from_disk(path.resolve()), name=path.name)
    uploads = _take_unpacked_downloads(nodes) if may_be_class else []
    stems = Counter(_stem(node) for node in nodes.values())
    loose: dict[Path, list[Node]] = {}
    for path, node in nodes.items():
        if node.open and not node.is_zip and picker.exercise_of(node.name):
            loose.setdefault(path.parent, []).append(node)
        elif may_be_class and (found := _from_bundle(path, node, picker, closer, len(paths) == 1)):
            uploads += found
        else:
            name = _stem(node)
            if stems[name] > 1 or (node.is_zip and name == "answers"):
                name = path.parent.name
            uploads.append(_plain(name, str(path), [node] if node.open else node.children()))
    return uploads + [_plain(folder.name, str(folder), files) for folder, files in loose.items()]


def _stem(node: Node) -> str:
    return node.name if node.listing else PurePosixPath(node.name).stem


def _plain(name: str, source: str, nodes: list[Node]) -> Upload:
    return Upload(Label("", name, "", ""), source, nodes)


def _take_unpacked_downloads(nodes: dict[Path, Node]) -> list[Upload]:
    """Removes from `nodes` those that a platform has named."""
    uploads = []
    by_folder: dict[Path, list[Node]] = {}
    for path, node in nodes.items():
        by_folder.setdefault(path.parent, []).append(node)
    for folder, members in by_folder.items():
        pairs = labelled(members)
        found = _by_sender(pairs, str(folder))
        if found and not found[0].is_from_class and found[0].label.platform == "canvas":
            # One name cannot show that it is Canvas's, so another like it may be another person's.
            found[0].source = str(folder / pairs[0][0].name)
        uploads += found
        for node, _ in pairs:
            del nodes[folder / node.name]
    return uploads


def _by_sender(pairs: list[tuple[Node, Label]], source: str) -> list[Upload]:
    uploads: dict[tuple[str, ...], Upload] = {}
    is_class = len({(label.name, label.lms_id) for _, label in pairs}) > 1
    for node, label in pairs:
        key = (label.platform, label.name, label.lms_id, label.submitted)
        upload = uploads.setdefault(key, Upload(label, source, is_from_class=is_class))
        if not upload.label.feedback_name or (node.is_zip and label.feedback_name):
            upload.label = replace(label, late=upload.label.late)
        upload.label = replace(upload.label, late=upload.label.late or label.late)
        if node.listing:
            upload.nodes += node.children()
        elif label.file:
            upload.nodes.append(replace(node, name=label.file))
    return sorted(uploads.values(), key=lambda upload: upload.label.submitted)


def _from_bundle(
    path: Path, node: Node, picker: Picker, closer: ExitStack, is_alone: bool
) -> list[Upload]:
    """Nothing, if this is one student's work."""
    with ExitStack() as archive:
        if node.is_zip and node.open and node.size <= MOST_BUNDLE_BYTES:
            try:
                node = from_zip(node.name, archive.enter_context(node.open()), archive)
            except Unreadable:
                return []  # the picker says why
        members = node.children()
        for _ in range(3):  # enclosing folders
            if len(members) == 1 and members[0].listing and not _is_work_or_named(members[0]):
                members = members[0].children()
        uploads = _from_members(path, members, picker, is_alone)
        if uploads:
            closer.push(archive.pop_all())
        return uploads


def _is_work_or_named(node: Node) -> bool:
    return node.name == "exercises" or label_of(node) is not None


def _from_members(path: Path, members: list[Node], picker: Picker, is_alone: bool) -> list[Upload]:
    pairs = labelled(members)
    named = {node.name for node, _ in pairs}
    others = [each for each in members if each.name not in named]
    if any(each.name == "exercises" or picker.exercise_of(each.name) for each in others):
        return []
    if pairs and len(others) <= len(pairs):
        for each in others:
            say(f"{path}: {each.name} is named after no student, and is left out")
        return _by_sender(pairs, str(path))

    # Among other submissions, two versions of an exercise are more likely one student's drafts.
    least = 2 if is_alone else 3
    if len(members) < least:
        return []
    found = [(each, picker.pick([each])) for each in members]
    work = [(each, {*picked.answers, *picked.problems}) for each, picked in found]
    versions = Counter(name for _, names in work for name in names)
    zips = sum(each.is_zip and bool(names) for each, names in work)
    if max(versions.values(), default=0) < least and zips < least:
        return []
    people = [each for each, names in work if names or each.is_zip or each.listing]
    say(
        f"the names in {path} are not in the form of Canvas, Moodle or Blackboard. It holds "
        f"{counted(len(people), 'separate piece')} of work, so each is taken for one student's."
    )
    prefix = "" if is_alone else f"{path.stem} "
    return [_plain(prefix + _stem(each), str(path / each.name), [each]) for each in people]
