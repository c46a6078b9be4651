"""The submissions that an output folder holds, with every attempt. A later run adds to them."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from basics import UsageError, load, printable, say, store
from intake.bundles import Upload
from intake.picking import Picked
from intake.platforms import attachment_of

FILE = "submission.json"
RESERVED = {
    *("assignment.json", "roster.json", "policy.ini", "gradebook.csv", "class.html"),
    *("export", "similarity", "similarity.html", "slurm"),
}


@dataclass
class Submission:
    """One attempt. The fields with defaults are those that format 1 lacks."""

    name: str
    source: str
    lms_id: str
    late: bool  # by the platform's word
    answers: dict[str, str]
    problems: dict[str, str]
    notes: list[str]
    platform: str = ""
    feedback_name: str = ""
    submitted: str = ""  # the platform's time, in ISO form
    run: int = 0  # counts the runs that took submissions in


class SubmissionStore:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.by_folder: dict[str, list[Submission]] = {}  # in the order of their arrival
        self._by_sender: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._taken = set(RESERVED)
        self._entered: dict[str, str] = {}  # the source that this run has put into a folder
        for file in sorted(out.glob(f"*/{FILE}")):
            earlier = sorted(file.parent.glob("replaced-*.json"), key=lambda f: (len(f.name), f))
            self._add(file.parent.name, [Submission(**load(each)) for each in (*earlier, file)])
        self._run = 1 + max((each[-1].run for each in self.by_folder.values()), default=0)

    def enter(self, upload: Upload, picked: Picked) -> None:
        label = upload.label
        new = Submission(
            " ".join(printable(unicodedata.normalize("NFC", label.name)).split()),
            upload.source,
            label.lms_id,
            label.late,
            **asdict(picked),
            platform=label.platform,
            feedback_name=label.feedback_name,
            submitted=label.submitted,
            run=self._run,
        )
        folder = self._folder_of(new, upload.is_from_class)
        if folder is None:
            folder = self._free_folder(new.name)
            self._add(folder, [new])
            store(self.out / folder / FILE, asdict(new))
        else:
            self._add_attempt(folder, new)
        self._entered[folder] = new.source

    def refuse_older_download(self, uploads: list[Upload]) -> None:
        """Canvas gives no times, so work from an older download would count as the last attempt."""
        known: dict[str, set[int]] = defaultdict(set)
        for each in (each for attempts in self.by_folder.values() for each in attempts):
            if each.platform == "canvas":
                known[each.lms_id].add(attachment_of(each.feedback_name))
        new = [(attachment_of(each.label.feedback_name), each) for each in uploads]
        newest_known = max(map(max, known.values()), default=0)
        if any(number >= newest_known for number, _ in new):
            return  # a student may have sent an earlier upload once more
        for number, upload in new:
            numbers = known[upload.label.lms_id]
            if number not in numbers and 0 < number < max(numbers, default=0):
                raise UsageError(
                    f"{upload.source} is older than a download that is already graded here. To "
                    "count both, grade them into a new folder, the older one first."
                )

    def sources(self) -> list[Path]:
        """The files and folders that the submissions came from, where they still exist."""
        paths = {Path(each.source) for attempts in self.by_folder.values() for each in attempts}
        archives = {path.parent for path in paths if path.parent.is_file()}
        return sorted(filter(Path.exists, paths | archives))

    def update_latest(self, folder: str, attempt: Submission) -> None:
        if attempt != self.by_folder[folder][-1]:
            self.by_folder[folder][-1] = attempt
            store(self.out / folder / FILE, asdict(attempt))

    def _add(self, folder: str, attempts: list[Submission]) -> None:
        self.by_folder[folder] = attempts
        self._by_sender[_sender(attempts[-1])].append(folder)
        self._taken.add(folder.casefold())

    def _folder_of(self, new: Submission, is_from_class: bool) -> str | None:
        """A name can be forged, so work joins a folder only if it comes from the same place."""
        for folder in self._by_sender[_sender(new)]:
            if self._entered.get(folder, new.source) != new.source:
                continue
            if new.platform == "moodle" and self.by_folder[folder][-1].name != new.name:
                continue  # a group may have the number of a participant
            for old in self.by_folder[folder]:
                is_newer_download = is_from_class and _series(old.source) == _series(new.source)
                if old.source == new.source or old.answers == new.answers or is_newer_download:
                    return folder
        return None

    def _add_attempt(self, folder: str, new: Submission) -> None:
        attempts = self.by_folder[folder]
        latest = attempts[-1]
        same = [old for old in attempts if _is_same_attempt(old, new)]
        if same and same[-1] is latest:
            self.update_latest(folder, replace(new, submitted=latest.submitted, run=latest.run))
        elif not any(new.submitted or old.source == new.source != latest.source for old in same):
            number = len(attempts)
            while (earlier := self.out / folder / f"replaced-{number}.json").exists():
                number += 1
            store(earlier, asdict(latest))
            store(self.out / folder / FILE, asdict(new))
            attempts.append(new)
            if latest.run != new.run:
                say(f"{new.name} has a new attempt; the one before is in {folder}/{earlier.name}")

    def _free_folder(self, name: str) -> str:
        plain = re.sub(r'^[.-]|[/\\:*?"<>|]', "_", name).encode()[:120].decode(errors="ignore")
        folder, number = plain or "_", 1
        while folder.casefold() in self._taken:
            number += 1
            folder = f"{plain} ({number})"
        return folder


def refuse_two_downloads(uploads: list[Upload]) -> None:
    """Only the order of the runs tells which of two downloads of a class is the newer."""
    sources: dict[tuple[str, ...], str] = {}
    for each in uploads:
        key = (_series(each.source), each.label.name, each.label.lms_id)
        if each.is_from_class and (other := sources.setdefault(key, each.source)) != each.source:
            raise UsageError(
                f"{other} and {each.source} are two downloads of one class. Grade them in two "
                "runs, the older one first."
            )


def _is_same_attempt(old: Submission, new: Submission) -> bool:
    """When a due date is moved in Canvas, the same attachment gains or loses its LATE."""
    names = {re.sub(r"(?i)(^|_)late_", r"\1", each.feedback_name) for each in (old, new)}
    is_same_file = new.platform == "canvas" and len(names) == 1
    return (
        old.answers == new.answers
        and (old.late == new.late or is_same_file)
        and new.submitted in ("", old.submitted)
    )


def _sender(submission: Submission) -> tuple[str, str]:
    """A name may change between downloads, and a number does not."""
    return (submission.lms_id, "") if submission.lms_id else ("", submission.name)


def _series(source: str) -> str:
    """Downloads of one class differ by a date, or by a browser's "(1)"."""
    return "".join(filter(str.isalpha, Path(source).name))
