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
        if policy.submissions.get(folder, "").lower() != "ignore":
            joiner.place(folder, attempts[-1])
    joiner.set_due_dates()
    for entry in joiner.entries:
        _gather_attempts(entry, by_folder, policy)
    joiner.set_times_and_adjustments()
    return joiner.entries


class _Joiner:
    def __init__(self, students: list[Student], policy: Policy) -> None:
        self.entries: list[Entry] = []
        self._students = students
        self._policy = policy
        self._matcher = Matcher(students)
        self._of_student: dict[str, Entry] = {}
        self._teams: dict[str, list[Entry]] = defaultdict(list)  # by the letters of their names
        self._of_folder: dict[str, Entry] = {}
        self._first_folder: dict[str, str] = {}  # of each sender

    def make_teams(self, submissions: list[Submission]) -> None:
        for name, members in self._policy.teams.items():
            self._add_team(name, [self._student("teams", each) for each in members])
        # A roster's groups may be tutorials. One is a team only if it has sent work by its name.
        senders = {letters(each.name) for each in submissions if not self._team(each.name)}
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
            entry = self._team(owner) or self._of_student[self._student("submissions", owner).id]
        else:
            entry = self._entry_by_name(folder, latest)
        entry.folders.append(folder)
        self._of_folder[folder] = entry

    def set_due_dates(self) -> None:
        policy = self._policy
        for entry in self.entries:
            entry.due = policy.due
        for who, due in policy.extensions.items():
            entry, _ = self._named("extensions", who)
            entry.due = max(due, entry.due) if entry.has_extension and entry.due else due
            entry.has_extension = True

    def set_times_and_adjustments(self) -> None:
        policy = self._policy
        for who, time in policy.submitted.items():
            entry, _ = self._named("submitted", who)
            entry.attempts[-1:] = [replace(a, submitted=str(time)) for a in entry.attempts[-1:]]
        for who, adjustments in policy.adjustments.items():
            entry, member = self._named("adjustments", who)
            entry.adjustments[member if entry.is_team else ""] += adjustments

    def _entry_by_name(self, folder: str, latest: Submission) -> Entry:
        team = self._team(latest.name)
        if team:  # Canvas gives a group's work under the number of any one member
            members = team.members if latest.platform == "canvas" else []
            found = [each for each in members if each.lms_id == latest.lms_id]
        else:
            found = self._matcher.candidates(latest)
        if team is None and len(found) != 1:
            doubts = self._doubts_of_unknown(folder, latest, found)
            return self._add(Entry(latest.name, doubts=doubts))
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
            if not is_alike and not self._matcher.is_name_of(found[0], latest.name):
                entry.doubts.append(
                    f"Canvas calls this '{latest.name}', which may be a team. List its members "
                    "under [teams] in the policy, or confirm its sender under [submissions]."
                )
        return entry

    def _doubts_of_unknown(
        self, folder: str, latest: Submission, found: list[Student]
    ) -> list[str]:
        for student in found:
            self._of_student[student.id].doubts.append(f"'{latest.name}' may be this student's.")
        if not self._students:
            return []
        who = f"may be any of {', '.join(each.id for each in found)}"
        return [
            f"This {who if found else 'is nobody on the roster'}. "
            "Say whose it is under [submissions] or [teams] in the policy. If its sender has left "
            f"the course, write '{folder} = ignore' under [submissions]."
        ]

    def _team(self, name: str) -> Entry | None:
        """Platforms drop punctuation, but only that tells "Lab 1-12" from "Lab 11-2"."""
        teams = self._teams.get(letters(name), [])
        if len(teams) > 1:
            teams = [each for each in teams if each.name.casefold() == name.casefold()]
        return teams[0] if len(teams) == 1 else None

    def _add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        return entry

    def _add_team(self, name: str, members: list[Student]) -> None:
        team = self._add(Entry(name, [], is_team=True))
        self._teams[letters(name)].append(team)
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
        entry = self._team(text) or self._of_folder.get(text)
        if entry and len(self._matcher.called(text)) != 1:
            return entry, ""
        student = self._student(section, text)
        if entry and entry.members and student not in entry.members:
            raise UsageError(
                f"{self._policy.file}, [{section}]: '{text}' may be {student.id}, or the work of "
                f"{', '.join(each.id for each in entry.members)}. Name the student in another way."
            )
        return self._of_student[student.id], student.id


def _gather_attempts(entry: Entry, by_folder: dict[str, list[Submission]], policy: Policy) -> None:
    found = [(each, folder) for folder in entry.folders for each in by_folder[folder]]
    has_times = all(each.submitted for each, _ in found)

    def order(pair: tuple[Submission, str]) -> tuple[str, int, bool]:
        # Late work came after punctual work, unless a member had a due date of their own.
        is_later = pair[0].late and not entry.has_extension
        return pair[0].submitted if has_times else "", pair[0].run, is_later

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
