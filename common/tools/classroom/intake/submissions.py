"""The submissions that an output folder holds. They stay, so that a later run can add to them."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path

from basics import load, printable, say, store
from intake.bundles import Upload
from intake.picking import Picked

FILE = "submission.json"
RESERVED = {"assignment.json", "class.html", "gradebook.csv", "roster.json", "slurm"}


@dataclass
class Submission:
    name: str
    source: str
    lms_id: str
    late: bool
    answers: dict[str, str]
    problems: dict[str, str]
    notes: list[str]


class SubmissionStore:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.by_folder = {
            file.parent.name: Submission(**load(file)) for file in sorted(out.glob(f"*/{FILE}"))
        }
        self._entered: set[str] = set()

    def enter(self, upload: Upload, picked: Picked) -> None:
        """What comes from the same place replaces what was there, and nothing else does."""
        name = " ".join(printable(unicodedata.normalize("NFC", upload.name)).split())
        new = Submission(name, upload.source, upload.lms_id, upload.late, **asdict(picked))
        folder = self._earlier(new) or self._free_folder(name)
        self._entered.add(folder)
        old = self.by_folder.get(folder)
        if old and old.answers != new.answers:
            number = 1 + len(list((self.out / folder).glob("replaced-*.json")))
            store(self.out / folder / f"replaced-{number}.json", asdict(old))
            say(f"{name} has new answers; the old are in {folder}/replaced-{number}.json")
        if old != new:
            self.by_folder[folder] = new
            store(self.out / folder / FILE, asdict(new))

    def _earlier(self, new: Submission) -> str | None:
        for folder, old in self.by_folder.items():
            if folder in self._entered or old.lms_id != new.lms_id:
                continue
            if old.source == new.source or (old.name, old.answers) == (new.name, new.answers):
                return folder
        return None

    def _free_folder(self, name: str) -> str:
        plain = re.sub(r'^[.-]|[/\\:*?"<>|]', "_", name).encode()[:120].decode(errors="ignore")
        taken = RESERVED | {folder.casefold() for folder in self.by_folder}
        folder, number = plain or "_", 1
        while folder.casefold() in taken:
            number += 1
            folder = f"{plain} ({number})"
        return folder
