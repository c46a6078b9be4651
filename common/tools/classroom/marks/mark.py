"""What the tests made of one answer, and the folder that remembers it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from pathlib import Path

from basics import load, store

NOT_COMPILED = "It does not compile."  # how such a problem begins


@dataclass
class Case:
    name: str
    passed: bool
    message: str = ""
    is_error_case: bool = False  # it checks only how errors are handled
    right_share: float = 0  # of its trials that had right results, perhaps with findings
    is_hidden: bool = False  # known only in a starter's mark
    is_serial: bool = False  # it found that the host or a few threads do the work


@dataclass
class Mark:
    cases: list[Case] = field(default_factory=list)
    problem: str = ""  # why no case could run
    pictures: dict[str, str] = field(default_factory=dict)  # of the first failure: PNG in Base64
    is_final: bool = True  # or it was cut short to leave time for others
    imports: list[str] = field(default_factory=list)  # those that tampering.py watches
    has_unchecked_kernel: bool = False  # an OpenCL kernel that the checker could not run


class MarkStore:
    """A file for each mark, written whole, so that runs can share them, and be killed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> Mark | None:
        if not (self.folder / key).exists():
            return None
        fields = load(self.folder / key)
        return Mark([Case(**case) for case in fields.pop("cases")], **fields)

    def put(self, key: str, mark: Mark) -> None:
        store(self.folder / key, asdict(mark))
