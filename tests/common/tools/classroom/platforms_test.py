"""A class of 12, from each platform's download to its import files.

Each `imported_by_` function keeps to the rules of that platform's importer, which docs/platforms.md
lists, and returns what the platform would then hold.
"""

import csv
import io
import re
import unittest
import zipfile
from collections import namedtuple

from support import RIGHT, RIGHT_TWICE, Scratch, answer, has_bubblewrap, needs, zipped

needs(has_bubblewrap(), "bubblewrap")

Person = namedtuple("Person", "first last number login")
NAMES = (
    "Ana Díaz,Bo Li,Bo Li,Cy O'Neil,Di Søren,Ed Fox,Flo Ng,Gus Ray,Hal Wu,Ivy Oz,Jo Kim,Kay =Sum"
)
CLASS = [Person(*name.split(), 101 + n, f"u_{n}") for n, name in enumerate(NAMES.split(","))]
TEAM, LATE, EXTENDED, AGAIN, OVERRIDDEN, MISSING = CLASS[3:5], *CLASS[5:10]

FULL = {"magnitude.cu": answer(RIGHT), "twice.cu": RIGHT_TWICE}
HALF = {"magnitude.cu": answer(RIGHT), "twice.cu": answer("return x < 0; // <b>", "twice")}
WORK = {each: FULL for each in CLASS if each not in (TEAM[1], MISSING)}
WORK |= {CLASS[2]: HALF, AGAIN: HALF, OVERRIDDEN: HALF}
MENDED = {"twice.cu": RIGHT_TWICE}
SCORES = {each: 8 for each in CLASS} | {CLASS[2]: 6, LATE: 7.2, OVERRIDDEN: 7.5, MISSING: 0}

POLICY = f"""[assignment]
due = 2026-03-01 23:59
late penalty = 10% per day
[extensions]
{EXTENDED.login} = 2026-03-03
[adjustments]
{OVERRIDDEN.login} = 7.5 Marked by hand, <i>twice</i>.
"""
TEAMS = f"[teams]\nTeam Red = {TEAM[0].login}, {TEAM[1].login}\n"


def packed(files):
    return zipped(io.BytesIO(), files).getvalue()


def table_text(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


class Platforms(Scratch):
    def run_course(self, platform, downloads, roster, policy, *words, status=0):
        self.folder("", {"roster.csv": roster, "policy.ini": policy})
        options = ["--roster", "roster.csv", "--policy", "policy.ini", *words]
        for number, files in enumerate(downloads, 1):
            download = zipped(self.here / f"download ({number}).zip", files)
            last = ["--export", platform] if number == len(downloads) else ["--prepare"]
            said = self.grade(download, *options, *last, status=status)
        return said

    def exported(self, platform):
        text = (self.out / f"export/{platform}-marks.csv").read_text("utf-8")
        rows = list(csv.reader(io.StringIO(text)))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertFalse([cell for row in rows for cell in row if re.match(r"[=+@]|-.", cell)])
        return rows

    def check(self, marks, maximum, feedback):
        wanted = {each: round(score * maximum / 8, 2) for each, score in SCORES.items()}
        self.assertEqual(marks, wanted)
        self.assertIn("-0.8: ", feedback[LATE])
        self.assertIn("Marked by hand, &lt;i&gt;", feedback[OVERRIDDEN])
        self.assertIn("6 of 8 points", feedback[CLASS[2]])
        self.assertIn("8 of 8 points", feedback[CLASS[1]])
        self.assertIn("8 of 8 points", feedback[TEAM[0]])
        self.assertIn("Attempt 2 of 2 counts", feedback[AGAIN])
        self.assertFalse([text for text in feedback.values() if "the solution" in text])
        row = next(each for each in self.gradebook().values() if each["late"])
        self.assertEqual((row["raw_score"], row["late_penalty"], row["score"]), ("8", "0.8", "7.2"))

    def imported_by_canvas(self, attachments):
        headings, *rows = self.exported("canvas")
        self.assertEqual(headings, ["Student", "ID", "Section", "Week 1 (502)"])
        by_number = {str(each.number): each for each in CLASS}
        feedback = {}
        with zipfile.ZipFile(self.out / "export/canvas-feedback.zip") as archive:
            for name in archive.namelist():
                user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
                self.assertIn((user, attachment), attachments)
                content = archive.read(name)
                if name.endswith(".zip"):
                    content = zipfile.ZipFile(io.BytesIO(content)).read("feedback.html")
                feedback[by_number[user]] = content.decode()
        return {by_number[row[1]]: float(row[3]) for row in rows}, feedback

    def test_canvas(self):
        def name_of(each, attachment, file):
            name = "teamred" if each in TEAM else re.sub(r"\W", "", each.last + each.first).lower()
            return f"{name}_{'LATE_' * (each in (LATE, EXTENDED))}{each.number}_{attachment}_{file}"

        first = {name_of(e, 900 + e.number, "answers.zip"): packed(WORK[e]) for e in WORK}
        second = {name: zip for name, zip in first.items() if f"_{AGAIN.number}_" not in name}
        second[name_of(AGAIN, 7000, "twice-1.cu")] = RIGHT_TWICE
        headings = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (501),Week 1 (502),Final Score"
        rows = [headings.split(","), ["", "", "", "", "", "", "Manual Posting", ""]]
        rows += [["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"]]
        rows += [[f"{e.last}, {e.first}", e.number, "", e.login, "A", 3, "", 60] for e in CLASS]
        roster = "\ufeff" + table_text([*rows, ["Student, Test", 999, "", "x", "A", "", "", ""]])

        said = self.run_course("canvas", [first], roster, POLICY, status=2)
        self.assertIn("Quiz (501); Week 1 (502)", said)
        # Until the team is declared, neither its mark nor a 0 for anyone goes back.
        self.run_course("canvas", [first], roster, POLICY, "--column", "grade=week 1", status=1)
        held_back = {str(each.number) for each in (*TEAM, MISSING)}
        self.assertEqual(held_back & {row[1] for row in self.exported("canvas")}, set())
        self.run_course("canvas", [second], roster, POLICY + TEAMS)
        attachments = {tuple(re.findall(r"_(\d+)(?=_)", name)) for name in second}
        marks, feedback = self.imported_by_canvas(attachments)
        self.check(marks, 20, feedback)

    def imported_by_moodle(self):
        headings, *rows = self.exported("moodle")
        self.assertLess({"Identifier", "Grade", "Last modified (grade)"}, set(headings))
        by_number = {each.number: each for each in CLASS}
        marks, feedback = {}, {}
        for row in (dict(zip(headings, cells, strict=True)) for cells in rows):
            person = by_number[int(row["Identifier"][len("Participant ") :])]
            marks[person] = float(row["Grade"])
            self.assertEqual(row["Last modified (grade)"], "-")
            self.assertIn(f"<p>{SCORES[person]} of 8 points", row["Feedback comments"])
        with zipfile.ZipFile(self.out / "export/moodle-feedback.zip") as archive:
            for name in archive.namelist():
                _, number, *plugin = name.split("/")[0].split("_")
                self.assertEqual(plugin[:2], ["assignsubmission", "file"])
                feedback[by_number[int(number)]] = archive.read(name).decode()
        return marks, feedback

    def test_moodle(self):
        def download(work):
            # The group's number is the same as that of the participant who sent nothing.
            return {
                f"{f'Team Red_{MISSING.number}' if e in TEAM else f'{e.first} {e.last}_{e.number}'}"
                "_assignsubmission_file/answers.zip": packed(files)
                for e, files in work.items()
            }

        headings = "Identifier,Full name,Email address,Group,Grade,Maximum Grade,"
        headings += "Last modified (submission),Last modified (grade),Feedback comments"
        rows = [headings.split(",")]
        for e in CLASS:
            day = "Monday, 2" if e in (LATE, EXTENDED) else "Sunday, 1"
            time = "-" if e == MISSING else f"{day} March 2026, 11:59 PM"
            person = [f"Participant {e.number}", f"{e.first} {e.last}", f"{e.login}@example.org"]
            rows.append([*person, "Team Red" * (e in TEAM), "", "100.00", time, "-", ""])
        downloads = [download(WORK), download(WORK | {AGAIN: MENDED})]
        self.run_course("moodle", downloads, "\ufeff" + table_text(rows), POLICY)
        marks, feedback = self.imported_by_moodle()
        self.check(marks, 100, feedback)
        self.assertEqual(set(feedback), set(CLASS) - {MISSING})

    def imported_by_blackboard(self, column):
        headings, *cells = self.exported("blackboard")
        rows = [dict(zip(headings, row, strict=True)) for row in cells]
        by_login = {each.login: each for each in CLASS}
        self.assertEqual({row["Feedback Format"] for row in rows}, {"HTML"})
        marks = {by_login[row["Username"]]: float(row[column]) for row in rows}
        return marks, {by_login[row["Username"]]: row["Feedback to Learner"] for row in rows}

    def test_blackboard(self):
        files = {}
        attempts = [(e, "02" if e in (LATE, EXTENDED) else "01", 10, WORK[e]) for e in WORK]
        for e, day, hour, work in [(AGAIN, "01", 20, MENDED), *attempts]:
            sender = "Team Red" if e in TEAM else e.login
            start = f"Week_1_{sender}_attempt_2026-03-{day}-{hour}-00-00"
            receipt = f"Group: {sender}" if e in TEAM else f"Name: {e.first} {e.last} ({e.login})"
            files |= {f"{start}.txt": receipt, f"{start}_answers.zip": packed(work)}
        column = "Week_1 [Total Pts: 8 Score] |664617"
        rows = [["Last Name", "First Name", "Username", "Student ID", "Availability", column]]
        for e in CLASS:
            rows.append([e.last, e.first, e.login, "", "Yes", "Needs Grading" * (e != MISSING)])
        roster = table_text(rows, "\t").encode("utf-16")
        self.run_course("blackboard", [files], roster, POLICY + TEAMS, "--encoding", "utf-16")
        marks, feedback = self.imported_by_blackboard(column)
        self.check(marks, 8, feedback)


unittest.main()
