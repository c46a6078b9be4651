"""The names that Canvas, Moodle and Blackboard give to the files of a class's download."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from intake.nodes import DAMAGE, Node

PLATFORMS = ("canvas", "moodle", "blackboard")

# "Ana Díaz_4711_assignsubmission_file_", a folder; or with a file's name after that. A team has its
# group's name and number there, and the default group has no number.
MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?)(?P<file>.*)", re.DOTALL
)
# "Week 1_adiaz_attempt_2026-03-01-10-15-00_answers.zip"; the attempt's receipt ends in ".txt".
BLACKBOARD = re.compile(
    r"(?P<name>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
# "diazana_LATE_4711_90210_answers.zip"; an entry that was typed in is "diazana_4711_text.html".
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
CANVAS = re.compile(r"(?P<name>\S+?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)" + _CANVAS_FILE)
ANONYMOUS_CANVAS = re.compile(
    r"(?P<late>(?i:late)_)?(?P<name>(?P<id>anon_[A-Za-z0-9]+))" + _CANVAS_FILE
)


@dataclass(frozen=True)
class Label:
    """What a platform says of a file by its name."""

    platform: str
    name: str
    lms_id: str
    file: str  # the name that the student gave it; empty for a folder or a receipt
    feedback_name: str = ""  # the name under which the platform takes feedback back
    late: bool = False
    submitted: str = ""


def label_of(node: Node) -> Label | None:
    if found := MOODLE.fullmatch(node.name):
        return Label("moodle", found["name"], found["id"] or "", found["file"], found["prefix"])
    if node.listing:
        return None
    if (found := BLACKBOARD.fullmatch(node.name)) and "_" in found["name"]:
        try:
            time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S").isoformat(" ")
        except ValueError:
            return None
        return Label(
            "blackboard", found["name"], found["name"], found["file"] or "", submitted=time
        )
    if found := ANONYMOUS_CANVAS.fullmatch(node.name) or CANVAS.fullmatch(node.name):
        back = node.name if found["attachment"] else ""
        return Label("canvas", found["name"], found["id"], found["file"], back, bool(found["late"]))
    return None


def attachment_of(canvas_file: str) -> int:
    """Canvas numbers files in the order of their upload. A name without such a number gives 0."""
    found = ANONYMOUS_CANVAS.fullmatch(canvas_file) or CANVAS.fullmatch(canvas_file)
    return int(found["attachment"] or 0) if found else 0


def labelled(nodes: list[Node]) -> list[tuple[Node, Label]]:
    """Those nodes whose names, taken together, are a platform's."""
    pairs = [(node, label) for node in nodes if (label := label_of(node))]
    if not _is_from_canvas([label for _, label in pairs if label.platform == "canvas"]):
        pairs = [(node, label) for node, label in pairs if label.platform != "canvas"]
    return _with_usernames(pairs)


def _is_from_canvas(labels: list[Label]) -> bool:
    """week_1_20260_diaz.zip has Canvas's form too, and its classmates would all be user 1. In
    Canvas a number has one name, and few users send two zips, or two files of the same name."""
    files: dict[str, list[str]] = defaultdict(list)
    for label in labels:
        files[label.lms_id].append(".zip" if label.file.lower().endswith(".zip") else label.file)
    repeating = sum(len(names) for names in files.values() if max(Counter(names).values()) > 1)
    senders = {(label.lms_id, label.name) for label in labels}
    return len(senders) == len(files) and 2 * repeating <= len(labels)


def _with_usernames(pairs: list[tuple[Node, Label]]) -> list[tuple[Node, Label]]:
    """Blackboard joins the assignment's title and the username with `_`, which both may contain."""
    senders = {label.name for _, label in pairs if label.platform == "blackboard"}
    title = os.path.commonprefix(list(senders)).rpartition("_")[0] + "_"
    people = {name: (name.removeprefix(title),) * 2 for name in senders}
    for node, label in pairs:
        if label.platform == "blackboard" and not label.file:
            found = re.match(r"[^:\n]*: *(.+) \((.+)\)", _start_of(node))
            if found and label.name.endswith(f"_{found[2]}"):
                people[label.name] = (found[1], found[2])
    return [
        (node, replace(label, name=people[label.name][0], lms_id=people[label.name][1]))
        if label.platform == "blackboard"
        else (node, label)
        for node, label in pairs
    ]


def _start_of(receipt: Node) -> str:
    if receipt.open is None:
        return ""
    try:
        with receipt.open() as file:
            return file.read(1000).decode("utf-8-sig", "replace")
    except DAMAGE:
        return ""
