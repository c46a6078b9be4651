"""Joins the submissions, the roster and the policy: who is marked on which attempts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from basics import UsageError
from intake.matching import Matcher, shares_a_word
from intake.roster import Student, letters
from intake.submissions import Submission
from policy import Adjustment, Policy


@dataclass(eq=False)
class Entry:
    """A student, a team, or a submission whose sender is unknown."""

    name: str
    members: list[Student] = field(default_factory=list)
    is_team: bool = False
    folders: list[str] = field(default_factory=list)  # the reports go into the last
    attempts: list[Submission] = field(default_factory=list)  # the oldest first
    doubts: list[str] = field(default_factory=list)  # for the instructor to settle
    due: datetime | None = None
    has_extension: bool = False
    # By a member's ID; under "" are those for the whole entry.
    adjustments: dict[str, list[Adjustment]] = field(default_factory=lambda: defaultdict(list))

    def delay_of(self, attempt: Submission) -> timedelta:
        """Canvas says that an attempt is late, but not by how much. That counts as one second."""
        if attempt.submitted and self.due:
            return max(timedelta(), datetime.fromisoformat(attempt.submitted) - self.due)
        return timedelta(seconds=attempt.late and not self.has_extension)


def entries_of(
    by_folder: dict[str, list[Submission]], students: list[Student], policy: Policy
) -> list[Entry]:
    joiner = _Joiner(students, policy)
    joiner.make_teams([attempts[-1] for attempts in by_folder.values()])
    if unknown := policy.submissions.keys() - by_folder.keys():
        raise UsageError(f"{policy.file}, [submissions]: there is no folder '{min(unknown)}'")
    for folder, attempts in by_folder.items():
        if policy.submissions.get(folder) != "ignore":
            joiner.place(folder, attempts[-1])
    for entry in joiner.entries:
        _gather_attempts(entry, by_folder, policy)
    joiner.apply_policy()
    return joiner.entries


class _Joiner:
    def __init__(self, students: list[Student], policy: Policy) -> None:
        self.entries: list[Entry] = []
        self._students = students
        self._policy = policy
        self._matcher = Matcher(students)
        self._of_student: dict[str, Entry] = {}
        self._of_team: dict[str, Entry] = {}  # by the letters of its name
        self._of_folder: dict[str, Entry] = {}
        self._first_folder: dict[str, str] = {}  # of each sender

    def make_teams(self, submissions: list[Submission]) -> None:
        for name, members in self._policy.teams.items():
            self._add_team(name, [self._student("teams", each) for each in members])
        # A roster's groups may be tutorials. One is a team only if it has sent work by its name.
        senders = {letters(each.name) for each in submissions} - self._of_team.keys()
        groups: dict[str, list[Student]] = defaultdict(list)
        for student in self._students:
            if student.team and student.id not in self._of_student:
                groups[student.team].append(student)
        for name, group in groups.items():
            if letters(name) in senders:
                self._add_team(name, group)
        for student in self._students:
            if student.id not in self._of_student:
                self._of_student[student.id] = self._add(Entry(student.name, [student]))

    def place(self, folder: str, latest: Submission) -> None:
        if owner := self._policy.submissions.get(folder):
            entry = self._of_team.get(letters(owner))
            entry = entry or self._of_student[self._student("submissions", owner).id]
        else:
            entry = self._entry_by_name(folder, latest)
        entry.folders.append(folder)
        self._of_folder[folder] = entry

    def apply_policy(self) -> None:
        policy = self._policy
        for entry in self.entries:
            entry.due = policy.due
        for who, due in policy.extensions.items():
            entry, _ = self._named("extensions", who)
            entry.due = max(due, entry.due) if entry.has_extension and entry.due else due
            entry.has_extension = True
        for who, time in policy.submitted.items():
            entry, _ = self._named("submitted", who)
            entry.attempts[-1:] = [replace(a, submitted=str(time)) for a in entry.attempts[-1:]]
        for who, adjustments in policy.adjustments.items():
            entry, member = self._named("adjustments", who)
            entry.adjustments[member if entry.is_team else ""] += adjustments

    def _entry_by_name(self, folder: str, latest: Submission) -> Entry:
        team = self._of_team.get(letters(latest.name))
        found = [] if team else self._matcher.candidates(latest)
        if team is None and len(found) != 1:
            return self._add(Entry(latest.name, doubts=self._doubts_of_unknown(latest, found)))
        entry = team or self._of_student[found[0].id]
        first = self._first_folder.setdefault(found[0].id if found else f"\0{entry.name}", folder)
        if first != folder:  # a name can be forged, so the two are not joined unasked
            doubt = (
                f"'{first}' and '{folder}' both seem to be from {entry.name or found[0].id}. "
                "Say under [submissions] in the policy whose the second is."
            )
            entry.doubts.append(doubt)
            return self._add(Entry(latest.name, doubts=[doubt]))
        if latest.platform == "canvas" and not entry.is_team:
            # Canvas's own export spells a name as its downloads do, and another roster may not.
            is_alike = found[0].platform != "canvas" and shares_a_word(found[0], latest)
            if not is_alike and found[0] not in self._matcher.called(latest.name):
                entry.doubts.append(
                    f"Canvas calls this '{latest.name}', which may be a team. List its members "
                    "under [teams] in the policy, or confirm its sender under [submissions]."
                )
        return entry

    def _doubts_of_unknown(self, latest: Submission, found: list[Student]) -> list[str]:
        for student in found:
            self._of_student[student.id].doubts.append(f"'{latest.name}' may be this student's.")
        if not self._students:
            return []
        who = f"may be any of {', '.join(each.id for each in found)}"
        return [
            f"This {who if found else 'is nobody on the roster'}. "
            "Say whose it is under [submissions] or [teams] in the policy."
        ]

    def _add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        return entry

    def _add_team(self, name: str, members: list[Student]) -> None:
        team = self._of_team[letters(name)] = self._add(Entry(name, [], is_team=True))
        for member in members:
            if member.id in self._of_student:
                raise UsageError(f"{self._policy.file}, [teams]: {member.id} is listed twice")
            self._of_student[member.id] = team
            team.members.append(member)

    def _student(self, section: str, text: str) -> Student:
        found = self._matcher.called(text)
        if len(found) == 1:
            return found[0]
        why = f"may be any of {', '.join(each.id for each in found)}"
        if not found:
            why = "is nobody on the roster" if self._students else "is unknown without --roster"
        raise UsageError(f"{self._policy.file}, [{section}]: '{text}' {why}")

    def _named(self, section: str, text: str) -> tuple[Entry, str]:
        """Also the member's ID, if the text names a student."""
        entry = self._of_team.get(letters(text)) or self._of_folder.get(text)
        if entry and len(self._matcher.called(text)) != 1:
            return entry, ""
        student = self._student(section, text)
        return self._of_student[student.id], student.id


def _gather_attempts(entry: Entry, by_folder: dict[str, list[Submission]], policy: Policy) -> None:
    found = [(each, folder) for folder in entry.folders for each in by_folder[folder]]
    has_times = all(each.submitted for each, _ in found)

    def order(pair: tuple[Submission, str]) -> tuple[str, int]:
        return pair[0].submitted if has_times else "", pair[0].run

    found.sort(key=order)
    entry.attempts = [each for each, _ in found]
    entry.folders = list(dict.fromkeys(folder for _, folder in reversed(found)))[::-1]
    tied = [pair for pair in found if order(pair) == order(found[policy.attempt != "first" and -1])]
    texts = {(name, text) for each, _ in tied for name, text in each.answers.items()}
    differ = len(texts) > len({name for name, _ in texts})
    if policy.attempt != "best" and differ and len({folder for _, folder in tied}) > 1:
        entry.doubts.append(
            f"It is not known which of {', '.join(entry.folders)} came {policy.attempt}. In the "
            "policy, set 'attempt = best', or ignore one under [submissions]."
        )
