"""The list of a course's students: a plain table, or a platform's own export."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from basics import UsageError, load, store
from intake.tables import Table, read_table

# What --column can name, and the headings that are known without it, by their letters alone.
# The first of the IDs that a row has is the student's.
ROLES = {
    "id": ("studentid", "studentnumber", "sisuserid", "idnumber", "sid", "id", "identifier"),
    "name": ("name", "fullname", "studentname", "student"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "login": ("email", "emailaddress", "username", "login", "sisloginid"),
    "team": ("group", "groupname", "team"),
    "canvas-id": ("id",),
    "participant": ("identifier",),
    "username": ("username",),
    "submitted": ("lastmodifiedsubmission",),
    "grade": ("grade",),
    "maximum": ("maximumgrade",),
    "feedback": ("feedbackcomments", "feedbacktolearner"),
    "feedback-format": ("feedbackformat",),
}
PLATFORM_ROLES = {"canvas": "canvas-id", "moodle": "participant", "blackboard": "username"}
PLACEHOLDER_ROWS = ("pointspossible", "studenttest", "teststudent")  # in Canvas's export
MOODLE_TIMES = ("%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M")


@dataclass
class Student:
    """The fields with defaults are those that format 1 lacks."""

    id: str
    name: str  # empty under Moodle's blind marking
    lms_id: str  # the number or username in the names of a platform's files
    aliases: list[str]
    platform: str = ""  # whose number that certainly is
    team: str = ""
    submitted: str = ""
    row: list[str] = field(default_factory=list, compare=False)


def letters(text: str) -> str:
    """Unicode takes the accent off an é, but tells of the stroke in ø only by its name."""
    kept = [c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum()]
    return "".join(c if c.isascii() else _base_letter(c) for c in kept)


def _base_letter(letter: str) -> str:
    base = re.match(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])\b", unicodedata.name(letter, ""))
    return base[1].lower() if base else letter


class Columns:
    """Where each role's cells are."""

    def __init__(self, headings: list[str], named: dict[str, str]) -> None:
        self.keys = [letters(heading) for heading in headings]
        self._headings = {**ROLES, **{role: (letters(text),) for role, text in named.items()}}
        # Any roster may have an ID or a username. They are a platform's only in its own export.
        self._is_export = {
            "canvas": "canvas-id" in named or _has(headings, r"SIS (User|Login) ID|.+ \(\d+\)"),
            "moodle": True,
            "blackboard": "username" in named or _has(headings, r"Availability|.+\| ?\d+"),
        }

    def places(self, *roles: str) -> list[int]:
        wanted = [key for role in roles for key in self._headings[role]]
        return [self.keys.index(key) for key in wanted if key in self.keys]

    def cells(self, row: list[str], *roles: str) -> list[str]:
        """Those that are filled."""
        return [cell for place in self.places(*roles) if (cell := " ".join(row[place].split()))]

    def name_students(self) -> bool:
        has_ids = self.places("id", *PLATFORM_ROLES.values())
        is_blind = self.places("participant") and self.places("grade")
        return bool(has_ids and self.places("name", "last") or is_blind)

    @property
    def platform(self) -> str:
        found = (each for each, role in PLATFORM_ROLES.items() if self.places(role))
        return next(filter(self._is_export.get, found), "")


def _has(headings: list[str], pattern: str) -> bool:
    return any(re.fullmatch(pattern, each.strip(), re.IGNORECASE) for each in headings)


@dataclass
class Roster:
    students: list[Student]
    table: Table | None = None  # format 1 did not keep it

    @staticmethod
    def read(file: Path, named: dict[str, str], encoding: str = "utf-8") -> Roster:
        table = read_table(file, encoding, lambda cells: Columns(cells, named).name_students())
        if table is None:
            raise UsageError(
                f'{file} has no line of headings with a "name" and an "id", between commas, '
                "semicolons or tabs. If they are called something else, say so: "
                '--column id=Matrikelnummer --column name="Vollständiger Name"'
            )
        return Roster(_students_of(str(file), table, named), table)

    @staticmethod
    def recorded(file: Path, named: dict[str, str]) -> Roster | None:
        if not file.exists():
            return None
        fields = load(file)
        if "students" in fields:
            return Roster([Student(**each) for each in fields["students"]])
        table = Table(**fields)
        return Roster(_students_of("the roster", table, named), table)

    def record(self, file: Path) -> None:
        assert self.table is not None
        store(file, asdict(self.table))


def _students_of(file: str, table: Table, named: dict[str, str]) -> list[Student]:
    columns = Columns(table.headings, named)
    for role, heading in named.items():
        if role != "grade" and not columns.places(role):  # part of a heading can name the grade
            raise UsageError(f'--column {role}: {file} has no column headed "{heading}"')
    for place in columns.places("id", "name"):
        if columns.keys.count(columns.keys[place]) > 1:
            raise UsageError(f'{file} has two columns headed "{table.headings[place]}"')
    students: dict[str, Student] = {}
    for line, row in zip(table.lines, table.rows, strict=True):
        if columns.platform == "canvas" and not students and not columns.cells(row, "canvas-id"):
            continue  # the points possible, in the user's language
        try:
            student = _student_of(row, columns)
            if student and students.setdefault(student.id, student) != student:
                raise ValueError(f"the ID {student.id} is there twice")
        except ValueError as error:
            raise UsageError(f"{file}, line {line}: {error}") from error
    if not students:
        raise UsageError(f"{file} lists no student")
    return list(students.values())


def _student_of(row: list[str], columns: Columns) -> Student | None:
    def first(role: str) -> str:
        return next(iter(columns.cells(row, role)), "")

    if any("\n" in row[place].strip() for place in columns.places("id", "name", "first", "last")):
        raise ValueError("a name or ID spans lines. Is a quote left open?")
    name = first("name") or f"{first('first')} {first('last')}".strip()
    own_role = PLATFORM_ROLES.get(columns.platform, "id")
    ids = [
        _id_of(cell)
        for cell in columns.cells(row, "id", own_role) or columns.cells(row, "username")
    ]
    if not (ids or name) or letters(name) in PLACEHOLDER_ROWS:
        return None
    if not ids or (not name and columns.places("name", "last")):
        raise ValueError(f"{ids[0]} has no name" if ids else f"{name} has no ID")
    lms_id = _id_of(first(own_role))
    if columns.platform == "moodle":  # "Participant 4711", in the user's language
        lms_id = "".join(re.findall(r"\d+$", lms_id))
    elif not columns.platform:  # a column called just "ID" may hold a platform's numbers
        lms_id = _id_of(row[columns.keys.index("id")].strip()) if "id" in columns.keys else ""
    logins = [each for cell in columns.cells(row, "login") for each in (cell, cell.split("@")[0])]
    aliases = list(dict.fromkeys(ids + logins))
    submitted = _time_of(first("submitted"))
    return Student(ids[0], name, lms_id, aliases, columns.platform, first("team"), submitted, row)


def _id_of(cell: str) -> str:
    """Undoes what spreadsheets do to a whole number: 4711.0, ="4711" and '4711."""
    if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", cell, re.IGNORECASE):
        raise ValueError(f"a spreadsheet has rounded the ID {cell}. Format the column as text.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell):
        raise ValueError(
            f"the ID {cell} may have a thousands separator or decimals. Format the column as text."
        )
    found = re.fullmatch(r"""(\d+)[.,]0+|="(\w+)"|'(\d+)""", cell)
    if found is None and re.fullmatch(r"[1-9]\d{0,2}(?:[., ']\d{3})+(?:[.,]00?)?", cell):
        return re.sub(r"[.,]00?$|\D", "", cell)
    return found[found.lastindex or 0] if found else cell


def _time_of(cell: str) -> str:
    """Nothing for a time in another language. Where it matters, the gradebook says so."""
    for form in (*MOODLE_TIMES, "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"):
        try:
            return datetime.strptime(cell, form).isoformat(" ")
        except ValueError:
            continue
    return ""
