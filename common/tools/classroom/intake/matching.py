"""Which student of the roster sent a submission. It never guesses between two."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable

from intake.roster import Student, letters
from intake.submissions import Submission

Found = dict[str, Student]  # by ID


class Matcher:
    def __init__(self, students: list[Student]) -> None:
        self._by: dict[tuple[str, str], Found] = defaultdict(dict)
        for student in students:
            words = _words(student.name)
            aliases = [letters(alias) for alias in student.aliases]
            kinds = {
                "lms": [student.lms_id.casefold()],
                "name": ["".join(words[i:] + words[:i]) for i in range(len(words))],
                "alias": aliases + [alias.lstrip("0") for alias in aliases],
                "exact": [alias.casefold() for alias in student.aliases],
                "pair": ["".join(pair) for pair in itertools.permutations(words[:6], 2)],
            }
            for kind, keys in kinds.items():
                for key in filter(None, keys):
                    self._by[kind, key][student.id] = student

    def called(self, text: str) -> list[Student]:
        """By a whole ID, login or name, as an instructor writes it."""
        found = (
            self._find("exact", [text.casefold()])
            or self._find("name", [letters(text)])
            or self._find("lms", [text.casefold()])
        )
        return [found[text]] if text in found else list(found.values())

    def is_name_of(self, student: Student, text: str) -> bool:
        """Also where the text is a namesake's login."""
        return student.id in self._find("name", [letters(text)]) or student in self.called(text)

    def candidates(self, submission: Submission) -> list[Student]:
        platform = submission.platform
        words = [letters(word) for word in re.split(r"[\W_]+", submission.name)][:12]
        runs = ["".join(words[i:j]) for i, j in itertools.combinations(range(len(words) + 1), 2)]
        whole = [letters(submission.name)]
        named = self._find("name", whole)
        partly_named = self._find("name", runs) or self._find("pair", runs)

        def number_is_theirs(student: Student) -> bool:
            # Moodle numbers groups and participants apart, and a roster's IDs may be anyone's.
            if platform and platform == student.platform:
                if platform != "moodle" or not student.name:
                    return platform != "moodle" or _is_participant(submission, student)
            if platform == "canvas":
                return student.id in named or (not named and shares_a_word(student, submission))
            return student.id in (named or partly_named)

        numbered = self._find("lms", [submission.lms_id.casefold()])
        if found := [each for each in numbered.values() if number_is_theirs(each)]:
            return found

        def possible(students: Iterable[Student]) -> list[Student]:
            # One with another number on the same platform is a namesake, whatever else fits.
            return [each for each in students if not platform or each.platform != platform]

        if platform == "blackboard" and (by_login := possible(self.called(submission.lms_id))):
            return by_login
        # The numbers in a platform's names, such as "Group 1001", are nobody's IDs.
        long_runs = [] if submission.lms_id else [run for run in runs if len(run) > 3]
        by_name = named or (
            self._find("alias", long_runs) | self._find("name", runs) or self._find("pair", runs)
        )
        return possible(self._find("alias", whole).values()) or possible(by_name.values())

    def _find(self, kind: str, keys: list[str]) -> Found:
        return {id: each for key in keys for id, each in self._by.get((kind, key), {}).items()}


def shares_a_word(student: Student, submission: Submission) -> bool:
    return any(word in letters(submission.name) for word in _words(student.name) if word)


def _is_participant(submission: Submission, student: Student) -> bool:
    """Under blind marking the folder is "Participant_4711", and the ID "Participant 4711"."""
    return letters(submission.name + submission.lms_id) in map(letters, student.aliases)


def _words(name: str) -> list[str]:
    return [letters(word) for word in name.replace(",", " ").split()]
