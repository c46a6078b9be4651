"""The list of a course's students, and which of them sent each submission."""

from __future__ import annotations

import csv
import io
import itertools
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from basics import UsageError
from intake.submissions import Submission

MOST_BYTES = 8 << 20

# Headings, by their letters alone. The first ID that a row has is the student's.
IDS = ("studentid", "studentnumber", "sisuserid", "idnumber", "sid", "id", "identifier")
NAMES = ("name", "fullname", "studentname", "student")
FIRST_NAMES = ("firstname", "givenname")
LAST_NAMES = ("lastname", "surname", "familyname")
LOGINS = ("email", "emailaddress", "username", "login", "sisloginid")
PLACEHOLDER_ROWS = ("pointspossible", "studenttest", "teststudent")  # in Canvas's export


@dataclass
class Student:
    id: str
    name: str
    lms_id: str  # the number in the names of Canvas's and Moodle's files
    aliases: list[str]


def _letters(text: str) -> str:
    """Unicode takes the accent off an é, but tells of the stroke in ø only by its name."""
    letters = [c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum()]
    bases = [
        re.match(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])\b", unicodedata.name(c, ""))
        for c in letters
    ]
    return "".join(base[1].lower() if base else c for c, base in zip(letters, bases, strict=True))


def read_roster(file: Path) -> list[Student]:
    if file.stat().st_size > MOST_BYTES:
        raise UsageError(f"{file} is larger than {MOST_BYTES >> 20} MiB")
    try:
        rows = _rows(file, file.read_bytes().decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise UsageError(f'{file} is not UTF-8 text. Save it as "CSV UTF-8".') from error
    except csv.Error as error:
        raise UsageError(f'{file} cannot be read ({error}). Save it as "CSV UTF-8".') from error
    students: dict[str, Student] = {}
    for line, row in rows:
        if any(
            "\n" in row.get(each, "").strip() for each in (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
        ):
            raise UsageError(
                f"{file}, line {line}: a name or ID spans lines. Is a quote left open?"
            )
        student = _student_of(row)
        if not (student.id or student.name) or _letters(student.name) in PLACEHOLDER_ROWS:
            continue
        if not student.id or not student.name:
            raise UsageError(
                f"{file}, line {line}: {student.id or student.name} "
                f"has no {'name' if student.id else 'ID'}"
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise UsageError(
                f"{file}, line {line}: a spreadsheet has rounded the ID {student.id}. "
                "Format the column as text."
            )
        if students.setdefault(student.id, student) != student:
            raise UsageError(f"{file}, line {line}: the ID {student.id} is there twice")
    if not students:
        raise UsageError(f"{file} lists no student")
    return list(students.values())


def _rows(file: Path, text: str) -> list[tuple[int, dict[str, str]]]:
    """The rows under the headings, with their lines. The headings also show the delimiter."""
    for delimiter in ",;\t":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
        )
        for cells in reader:
            headings = [_letters(cell) for cell in cells]
            if not set(IDS) & set(headings) or not {*NAMES, *LAST_NAMES} & set(headings):
                continue
            for heading in (*IDS, *NAMES):
                if headings.count(heading) > 1:
                    raise UsageError(f'{file} has two columns headed "{heading}"')
            rows = []
            for row in reader:
                if any(cell.strip() for cell in row[len(headings) :]):
                    raise UsageError(
                        f"{file}, line {reader.line_num}: there are more cells than headings. "
                        "Put a name with a comma in quotes."
                    )
                if row != cells:
                    rows.append((reader.line_num, dict(zip(headings, row, strict=False))))
            return rows
    raise UsageError(
        f'{file} has no line of headings with a "name" and an "id", '
        "between commas, semicolons or tabs"
    )


def _student_of(row: dict[str, str]) -> Student:
    def cells(headings: tuple[str, ...]) -> list[str]:
        return [cell for each in headings if (cell := " ".join(row.get(each, "").split()))]

    name = (cells(NAMES) or [" ".join(cells(FIRST_NAMES)[:1] + cells(LAST_NAMES)[:1])])[0]
    ids = cells(IDS)
    lms_id = re.sub(r"\D", "", "".join(cells(("identifier",)) or cells(("id",))))
    logins = [alias for login in cells(LOGINS) for alias in (login, login.partition("@")[0])]
    return Student(ids[0] if ids else "", name, lms_id, ids + logins)


class Matcher:
    """Never guesses between two students."""

    def __init__(self, students: list[Student]) -> None:
        self._by: dict[tuple[str, str], dict[str, Student]] = defaultdict(dict)
        for student in students:
            words = [_letters(word) for word in student.name.replace(",", " ").split()]
            turns = ["".join(words[i:] + words[:i]) for i in range(len(words))]
            aliases = [_letters(alias) for alias in student.aliases]
            aliases += [alias.lstrip("0") for alias in aliases]
            pairs = ["".join(pair) for pair in itertools.permutations(words[:6], 2)]
            kinds = {"lms": [student.lms_id], "name": turns, "alias": aliases, "pair": pairs}
            for kind, keys in kinds.items():
                for key in filter(None, keys):
                    self._by[kind, key][student.id] = student

    def candidates(self, submission: Submission) -> list[Student]:
        words = [_letters(word) for word in re.split(r"[\W_]+", submission.name)][:12]
        runs = [
            "".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1)
        ]
        whole = [_letters(submission.name)]
        named = self._find("name", whole)
        numbered = self._find("lms", [submission.lms_id])
        # A roster's "id" need not be Canvas's or Moodle's, so the name has the last word.
        found = (
            {id: each for id, each in numbered.items() if id in named or not named}
            or self._find("alias", whole)
            or named
            or self._find("alias", [run for run in runs if len(run) > 3]) | self._find("name", runs)
            or self._find("pair", runs)
        )
        return list(found.values())

    def _find(self, kind: str, keys: list[str]) -> dict[str, Student]:
        return {id: each for key in keys for id, each in self._by.get((kind, key), {}).items()}
