"""The policy, attempts, teams and the gradebook. An answer's text is the outcomes of its cases."""

import argparse
import cProfile
import pstats
import unittest
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

from assignment import Assignment
from basics import UsageError, template
from entries import entries_of
from exports.marks import Export
from exports.slurm import submit
from fake_course import FILL, SWAP, course_of, mark_of, sent
from intake.bundles import uploads_of
from intake.picking import Picker
from intake.roster import Roster, Student
from intake.submissions import SubmissionStore
from policy import Policy, read_policy
from reports.writer import Writer
from support import Scratch, zipped

RIGHT, THIRD = "++++", "++--"
STUDENTS = [
    Student(f"s{n}", name, str(n), [f"s{n}"], "canvas")
    for n, name in enumerate(["Ana Díaz", "Bo Li", "Cy Young"], 1)
]


def at(time, name="Ana Díaz", **answers):
    return replace(sent(name, **answers), submitted=f"2026-03-{time}")


class Course(Scratch):
    def policy(self, text):
        return read_policy(self.folder("", {"policy.ini": text}) / "policy.ini")

    def rows(self, by_folder, text=""):
        policy = self.policy(text)
        course = course_of(self.out, entries_of(by_folder, STUDENTS, policy), mark_of, policy)
        Writer(course, self.out).write_all()
        return self.gradebook()

    def scores(self, by_folder, text=""):
        return [row["score"] for row in self.rows(by_folder, text).values()]

    def test_a_resubmission_keeps_the_answers_that_it_lacks(self):
        first = sent("Ana Díaz", swap=THIRD, fill=RIGHT)
        for second in ({"swap": RIGHT}, {"swap": RIGHT, "fill": "todo // unchanged"}):
            row = self.rows({"ana": [first, sent("Ana Díaz", **second)]})["Ana Díaz"]
            self.assertEqual((row["score"], row["attempt"]), ("9", "2 of 2"))
            self.assertEqual(row["notes"], "Taken from an earlier attempt: fill.cu.")

    def test_a_serial_answer_earns_at_most_half(self):
        for outcomes, score in {"+++-": "2", "+++s": "1.5", "++-s": "1", "s+++": "1.5"}.items():
            self.assertEqual(self.scores({"ana": [sent("Ana Díaz", swap=outcomes)]})[0], score)

    def test_which_attempt_counts(self):
        attempts = [
            at("01 10:00:00", swap=THIRD),
            at("01 23:59:59", fill=RIGHT),
            at("04 00:00:00", swap=RIGHT),
        ]
        rules = "[assignment]\ndue = 2026-03-01\nlate penalty = 1 point per day\nattempt = "
        for attempt, score in dict(first="1", last="6", best="7").items():
            self.assertEqual(self.scores({"ana": attempts}, rules + attempt)[0], score)

    def test_lateness(self):
        work = dict(swap=RIGHT, fill=RIGHT)
        late = {"ana": [at("02 12:00:00", **work)]}
        flagged = {"ana": [replace(sent("diazana", **work), late=True, platform="canvas")]}
        for attempts, penalty, more, score in [
            (late, "10% per day", "", "7.2"),
            (late, "0,25 points per hour", "", "2.75"),
            (late, "50%", "", "4.5"),
            (late, "100% per day", "", "0"),
            (late, "50%", "[extensions]\n  s1 = 2026-03-02 12:00", "9"),
            (flagged, "10% per day", "", "8.1"),
            (flagged, "10% per day", "[submitted]\nAna Díaz = 2026-03-04 10:00", "6.3"),
        ]:
            if attempts is flagged:
                attempts["ana"][0].lms_id = "1"
            text = f"\ufeff[assignment]\r\ndue = 2026-03-01 11:00\r\nlate penalty = {penalty}\n"
            self.assertEqual(self.scores(attempts, text + more)[0], score, (penalty, more))

    def test_teams_and_adjustments(self):
        text = "[teams]\nRed = s1, Bo Li\n[adjustments]\nRed = +1 Tidy.\n"
        text += "s2 = -0.5 Private.\n  +2 Also.\ns3 = 4 Oral exam."
        rows = self.rows({"bo": [sent("Bo Li", swap=RIGHT)]}, text)
        found = [(row["raw_score"], row["adjustment"], row["score"]) for row in rows.values()]
        self.assertEqual(found, [("3", "1", "4"), ("3", "2.5", "5.5"), ("0", "4", "4")])
        self.assertEqual(rows["Bo Li"]["changes"], "(+1: Tidy.) / (-0.5: Private.) / (+2: Also.)")
        page = (self.out / "bo/feedback.html").read_text()
        self.assertEqual(("Tidy." in page, "Private." in page), (True, False))

    def test_what_is_in_doubt_is_said_and_can_be_settled(self):
        two = {"a": [sent("Ana Díaz", swap=RIGHT)], "b": [sent("s1", fill=RIGHT)]}
        self.assertIn("both seem to be from", self.rows(two)["Ana Díaz"]["notes"])
        self.assertEqual(self.scores(two, "[submissions]\nb = s1"), ["9", "0", "0"])
        self.assertEqual(self.scores(two, "[submissions]\na = ignore"), ["6", "0", "0"])
        rivals = {"a": [sent("Ana Díaz", swap=RIGHT)], "b": [sent("Bo Li", swap=THIRD)]}
        self.assertIn("came last", self.rows(rivals, "[teams]\nRed = s1, s2")["Bo Li"]["notes"])
        group = {"red": [replace(sent("teamlight", swap=RIGHT), lms_id="2", platform="canvas")]}
        self.assertIn("may be a team", self.rows(group)["Bo Li"]["notes"])

    def test_a_mistake_in_the_policy_is_named(self):
        self.assertEqual(replace(self.policy(template("policy.ini")), file="policy.ini"), Policy())
        for text, cause in [
            ("[assignment]\ndue = 03/01/2026", "write a time as"),
            ("[assignment]\ndue = 2026-02-30", "day is out of range"),
            ("[assignment]\nlate penalty = 10", "10% per day"),
            ("[assignment]\nattempts = best", "has no 'attempts'"),
            ("[extension]", "is not one of"),
            ("[adjustments]\ns1 = +2", "and then the reason"),
            ("[adjustments]\ns1 = +2 a\ns1 = +1 b", "already exists"),
            ("[adjustments]\ns9 = +2 a", "'s9' is nobody on the roster"),
            ("[teams]\nRed = s1, s2\nBlue = s2", "s2 is listed twice"),
            ("[submissions]\nx = s1", "there is no folder 'x'"),
            ("# é".encode("cp1252"), "not UTF-8"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(UsageError, cause):
                self.rows({}, text)

    def test_an_edited_gradebook_is_not_overwritten(self):
        attempts = {"ana": [sent("Ana Díaz", swap=RIGHT)]}
        self.rows(attempts)
        file = self.out / "gradebook.csv"
        headings, *lines = file.read_text("utf-8-sig").splitlines()
        saved = "\n".join([headings, *reversed(lines)]).replace(",", ";").replace("33.3", "33,30")
        for edited, cause in [
            (saved.replace(";;3;9", ";;4;9").encode(), r"\(s1\): score was '3', and is '4'"),
            (saved.encode("cp1252"), "no longer a table"),
        ]:
            file.write_bytes(edited)
            with self.assertRaisesRegex(UsageError, cause):
                self.rows(attempts)
            self.assertEqual(file.read_bytes(), edited)
        file.write_text(saved)  # only sorted, and saved by a spreadsheet
        self.assertEqual(self.scores(attempts), ["3", "0", "0"])

    def test_slurm_is_asked_for_time_and_a_gpu(self):
        options = argparse.Namespace(slurm=2, jobs=1, deadline=None, export=None, similarity=False)
        with patch("shutil.which", return_value=None), self.assertRaisesRegex(UsageError, "sbatch"):
            submit(self.out, options, Assignment(device="gpu"), 80)
        for name in ("array.sh", "merge.sh"):
            script = (self.out / "slurm" / name).read_text()
            self.assertIn("#SBATCH --time=25\n#SBATCH --gres=gpu:1\n", script)

    def test_ten_times_the_class_takes_ten_times_the_work(self):
        """It counts calls, which a busy machine does not change. Each answer is examined once."""

        def calls_for(size):
            people = {n: f"Pupil N{n}x" for n in range(1, size + 1)}
            files = {f"n{n}xpupil_{n}_{n}_swap.cu": f"{RIGHT} {n}" for n in people}
            download = zipped(self.here / f"{size}.zip", files)
            table = "".join(f"{name},{n},A,\n" for n, name in people.items())
            file = self.folder("", {"r.csv": f"Student,ID,Section,Week (1)\n{table}"}) / "r.csv"
            self.out, examined = self.here / str(size), []
            with cProfile.Profile() as profile, ExitStack() as closer, patch("os.fsync"):
                picker, store = Picker({SWAP: "todo", FILL: "todo"}), SubmissionStore(self.out)
                for upload in uploads_of([download], picker, closer, True):
                    store.enter(upload, picker.pick(upload.nodes))
                roster = Roster.read(file, {})
                entries = entries_of(store.by_folder, roster.students, Policy())
                course = course_of(
                    self.out, entries, lambda t: examined.append(t) or mark_of(RIGHT)
                )
                Writer(course, self.out).write_progress()
                Writer(course, self.out).write_all()
                self.assertTrue(Export("canvas", roster, {}).write(self.out, course))
            self.assertEqual(len(examined), size)
            self.assertEqual({row["score"] for row in self.gradebook().values()}, {"3"})
            return pstats.Stats(profile).total_calls

        calls_for(3)  # which compiles the templates
        self.assertLess(calls_for(300), 10.5 * calls_for(30))


unittest.main(buffer=True)
