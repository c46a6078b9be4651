"""Who gets which mark when a class is untidy, from a download to the platform's import files."""

import csv
import io
import itertools
import os
import unittest
import zipfile
from contextlib import redirect_stderr

from basics import UsageError
from fake_course import grade
from support import Scratch, zipped

RIGHT, THIRD = "++++", "++--"  # 3 points and 1 point for swap.cu; the maximum is 9
LATENESS = "[assignment]\ndue = 2026-03-01\nlate penalty = 1 point per day\n"
SUNDAY, MONDAY = "Sunday, 1 March 2026, 9:05 PM", "Monday, 2 March 2026, 9:05 PM"
KEYS = {
    "canvas": ("ID", "Week 1 (502)"),
    "moodle": ("Identifier", "Grade"),
    "blackboard": ("Username", "Week 1 [Total Pts: 9 Score] |66"),
}


def canvas(*students):
    """Each is a name, a number, a login, and the mark that Canvas has."""
    headings = ["Student", "ID", "SIS Login ID", "Section", KEYS["canvas"][1]]
    rows = [[name, number, login, "A", *mark] for name, number, login, *mark in students]
    return [headings, ["    Points Possible", "", "", "", "9.00"], *rows]


def moodle(*students):
    """Each is a name, a number, an address, a group, and the time of the submission."""
    headings = "Identifier,Full name,Email address,Group,Last modified (submission),Grade"
    rows = [[f"Participant {n}", name, *rest, "", "9.00"] for name, n, *rest in students]
    return [[*headings.split(","), "Maximum Grade"], *rows]


def blackboard(*students):
    """Each is a last name, a first name, a username, and the mark that Blackboard has."""
    return [["Last Name", "First Name", *KEYS["blackboard"]], *students]


def attempt(username, day, file="_swap.cu"):
    return f"Week 1_{username}_attempt_2026-03-0{day}-10-00-00{file}"


class Exports(Scratch):
    def run_class(self, platform, roster, files, policy="", status=0, download="submissions.zip"):
        """Returns the marks that the platform would import."""
        with open(self.here / "roster.csv", "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(roster)
        self.folder("", {"policy.ini": policy})
        words = ["--roster", self.here / "roster.csv", "--policy", self.here / "policy.ini"]
        self.regrade(zipped(self.here / download, files), *words, "--export", platform, is_=status)
        return self.marks(platform)

    def regrade(self, *words, is_=0):
        with redirect_stderr(io.StringIO()) as said:
            status = grade(*words, "--out", self.out)
        self.said = said.getvalue()
        self.assertEqual(status, is_, self.said)

    def marks(self, platform):
        key, mark = KEYS[platform]
        rows = csv.DictReader(io.StringIO((self.out / f"export/{platform}-marks.csv").read_text()))
        return {row[key].split()[-1]: row[mark] for row in rows}

    def canvas_feedback(self):
        with zipfile.ZipFile(self.out / "export/canvas-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def test_names_of_every_kind(self):
        names = {
            "O'Neil-Ng, Seán": "oneilngseán",
            "Li, Bo": "libo",
            "LI, BO": "libo",
            "小明, 王": "小明王",
            "शर्मा, राम": "शर्माराम",
            "Smith 3rd, J_R": "smith3rdj_r",
            "Late, Al": "lateal",
        }
        roster = canvas(*((name, n, f"u{n}") for n, name in enumerate(names, 1)))
        files = {
            f"{name}_{n}_9{n}_2026_swap.cu": RIGHT if n % 2 else THIRD
            for n, name in enumerate(names.values(), 1)
        }
        marks = self.run_class("canvas", roster, files)
        self.assertEqual(marks, {str(n): "13"[n % 2] for n in range(1, 8)})

    def test_a_login_that_is_also_a_namesakes_name(self):
        roster = canvas(("Li, Bo", 1, "libo2"), ("Li, Bo", 2, "libo"))
        files = {"libo_1_8_swap.cu": RIGHT, "libo_2_9_swap.cu": THIRD}
        self.assertEqual(self.run_class("canvas", roster, files), {"1": "3", "2": "1"})
        with self.assertRaisesRegex(UsageError, "'libo' may be 2, or the work of 1"):
            self.run_class("canvas", roster, files, "[adjustments]\nlibo = +1 Tidy.")

    def test_a_group_has_another_members_number_in_the_second_download(self):
        roster, policy = canvas(("Ana", 1, "a"), ("Bo", 2, "b")), "[teams]\nRed = a, b"
        self.run_class("canvas", roster, {"red_2_8_swap.cu": THIRD}, policy)
        marks = self.run_class("canvas", roster, {"red_1_9_swap.cu": RIGHT}, policy)
        self.assertEqual(marks, {"1": "3", "2": "3"})

    def test_the_work_of_one_who_dropped_is_not_a_namesakes(self):
        for platform, roster, file, folder, key in [
            ("canvas", canvas(("Li, Bo", 1, "libo")), "libo_2_9_swap.cu", "libo", "1"),
            (
                "moodle",
                moodle(("Bo Li", 1, "bo.li@example.org", "", "-")),
                "Bo Li_2_assignsubmission_file/swap.cu",
                "Bo Li",
                "1",
            ),
            ("blackboard", blackboard(("Li", "Bo", "bli2")), attempt("boli", 1), "boli", "bli2"),
        ]:
            self.setUp()
            with self.subTest(platform):
                self.assertEqual(self.run_class(platform, roster, {file: RIGHT}, status=1), {})
                self.assertIn(f"'{folder} = ignore'", (self.out / "gradebook.csv").read_text())
                policy = f"[submissions]\n{folder} = Ignore"
                marks = self.run_class(platform, roster, {file: RIGHT}, policy)
                self.assertEqual(marks, {key: "0"})

    def test_teams_whose_names_differ_only_in_punctuation(self):
        roster = moodle(("Ana", 1, "", "Lab 1-12", SUNDAY), ("Bo", 2, "", "Lab 11-2", "-"))
        files = {"Lab 1-12_7_assignsubmission_file/swap.cu": RIGHT}
        self.assertEqual(self.run_class("moodle", roster, files), {"1": "3", "2": "0"})
        self.setUp()
        roster = canvas(("Ana", 1, "a"), ("Bo", 2, "b"), ("Cy", 3, "c"))
        policy = "[teams]\nLab 1-12 = a, c\nLab 11-2 = b\n[adjustments]\nLab 1-12 = +1 Tidy."
        marks = self.run_class("canvas", roster, {"lab112_1_9_swap.cu": RIGHT}, policy)
        self.assertEqual(marks, {"1": "4", "2": "0", "3": "4"})

    def test_each_member_of_a_team_has_their_own_time_in_moodle(self):
        roster = moodle(("Ana", 1, "", "", MONDAY), ("Bo", 2, "", "", SUNDAY))
        files = {
            "Ana_1_assignsubmission_file/swap.cu": THIRD,
            "Bo_2_assignsubmission_file/swap.cu": RIGHT,
        }
        for rule, mark in dict(best="3", first="3", last="0").items():
            policy = f"{LATENESS}attempt = {rule}\n[teams]\nRed = Ana, Bo"
            self.assertEqual(
                self.run_class("moodle", roster, files, policy), dict.fromkeys("12", mark)
            )

    def test_a_late_members_name_does_not_decide_the_mark(self):
        roster = canvas(("Ana", 1, "a"), ("Bo", 2, "b"))
        policy = f"{LATENESS}[teams]\nRed = a, b\n"
        for (early, late), (first, mark) in itertools.product(
            itertools.permutations(["ana_{}1", "bo_{}2"]), [(RIGHT, "3"), (THIRD, "2")]
        ):
            self.setUp()
            files = {f"{early.format('')}_8_swap.cu": first}
            files[f"{late.format('LATE_')}_9_swap.cu"] = RIGHT
            with self.subTest(files=files):
                marks = self.run_class("canvas", roster, files, policy)
                self.assertEqual(marks, dict.fromkeys("12", mark))
                self.assertEqual(set(self.canvas_feedback()), set(files))
        # With an extension, the member who is not called late may have been the last.
        policy += "[extensions]\nb = 2026-03-05\n"
        self.assertEqual(self.run_class("canvas", roster, files, policy, status=1), {})
        policy = policy.replace("[teams]", "attempt = best\n[teams]")
        self.assertEqual(self.run_class("canvas", roster, files, policy), dict.fromkeys("12", "3"))

    def test_a_late_attempt_that_changes_no_answer_costs_nothing(self):
        roster = blackboard(("Díaz", "Ana", "ad"), ("Li", "Bo", "bl"), ("Oz", "Cy", "co"))
        files = {attempt(each, 1): RIGHT for each in ("ad", "bl", "co")}
        files |= {attempt("ad", 2): RIGHT, attempt("bl", 2, "_report.pdf"): ""}
        files |= {attempt("co", 2): f"{RIGHT} again"}
        marks = self.run_class("blackboard", roster, files, LATENESS)
        self.assertEqual(marks, dict(ad="3", bl="3", co="2"))

    def test_a_due_date_that_changes_in_canvas_makes_no_attempt(self):
        roster = canvas(("Ana", 1, "a"), ("Bo", 2, "b"))
        for number, (late, mark) in enumerate([("LATE_", "2"), ("", "3"), ("LATE_", "2")]):
            files = {f"ana_{late}1_8_swap.cu": RIGHT, "bo_2_9_swap.cu": RIGHT}
            marks = self.run_class("canvas", roster, files, LATENESS, download=f"s ({number}).zip")
            self.assertEqual((marks["1"], self.gradebook()["Ana"]["attempt"]), (mark, "1 of 1"))

    def test_an_older_canvas_download_does_not_replace_newer_work(self):
        old = zipped(self.here / "s.zip", {"ana_1_8_swap.cu": "draft", "bo_2_9_swap.cu": RIGHT})
        new = {"ana_1_12_swap.cu": RIGHT, "bo_2_9_swap.cu": RIGHT}
        self.regrade(zipped(self.here / "s (1).zip", new))
        before = self.gradebook()
        with self.assertRaisesRegex(UsageError, "s.zip is older than a download"):
            self.regrade(old)
        section = {"cy_3_5_swap.cu": RIGHT, "di_4_6_swap.cu": RIGHT}
        self.regrade(zipped(self.here / "s (2).zip", section))
        self.assertEqual(self.gradebook()["ana"], before["ana"])

    def test_two_downloads_in_one_run_are_refused_before_anything_is_stored(self):
        files = {"ana_1_8_swap.cu": RIGHT, "bo_2_9_swap.cu": RIGHT}
        with self.assertRaisesRegex(UsageError, "two downloads of one class"):
            self.regrade(*(zipped(self.here / name, files) for name in ("s (1).zip", "s.zip")))
        self.assertEqual(list(self.out.glob("*/*.json")), [])
        section = {"cy_3_10_swap.cu": RIGHT, "di_4_11_swap.cu": RIGHT}
        self.regrade(self.here / "s.zip", zipped(self.here / "s (2).zip", section))
        self.assertEqual(list(self.gradebook()), ["ana", "bo", "cy", "di"])

    def test_canvas_feedback_goes_to_nobody_but_its_owner(self):
        roster = canvas(("Ana", 1, "a"), ("Bo", 2, "b"))
        policy = "[submissions]\nana = b\n[adjustments]\nb = +1 Was in hospital."
        marks = self.run_class("canvas", roster, {"ana_1_8_swap.cu": RIGHT}, policy)
        self.assertEqual((marks, self.canvas_feedback()), ({"1": "0", "2": "4"}, {}))

    def test_what_the_platform_knows_is_not_replaced_by_0(self):
        people = [("Ana", 1, "a", "EX"), ("Bo", 2, "b", "EX"), ("Cy", 3, "c", "7.50")]
        roster = canvas(*people, ("Di", 4, "d", "0.00"), ("Ed", 5, "e", "2.00"))
        files = {"ana_1_8_swap.cu": THIRD, "ed_5_9_swap.cu": RIGHT}
        self.assertEqual(self.run_class("canvas", roster, files), {"4": "0", "5": "3"})
        self.assertIn("Ana (EX); Bo (EX); Cy (7.50)", self.said)
        marks = self.run_class("canvas", roster, files, "[adjustments]\nb = 5 Oral exam.")
        self.assertEqual(marks["2"], "5")

    def test_work_that_the_download_lacks_gets_no_0(self):
        for platform, roster, file in [
            (
                "moodle",
                moodle(("Ana", 1, "", "", SUNDAY), ("Bo", 2, "", "", MONDAY)),
                "Ana_1_assignsubmission_file/swap.cu",
            ),
            (
                "blackboard",
                blackboard(("Ana", "", 1), ("Bo", "", 2, "Needs Grading")),
                attempt(1, 1),
            ),
        ]:
            self.setUp()
            with self.subTest(platform):
                marks = self.run_class(platform, roster, {file: RIGHT}, status=1)
                self.assertEqual(marks, {"1": "3"})
                self.assertRegex(self.said, "Download the submissions again.*: Bo")
                policy = "[adjustments]\nBo = 0 Sent last week's work."
                self.assertEqual(self.run_class(platform, roster, {file: RIGHT}, policy)["2"], "0")

    def test_a_regrade_leaves_no_old_export(self):
        self.run_class("canvas", canvas(("Ana", 1, "a")), {"ana_1_8_swap.cu": RIGHT})
        self.regrade("--points", "swap=12")
        self.assertEqual(self.marks("canvas"), {"1": "6"})
        other = self.folder("", {"plain.csv": "name,id\nAna,1"}) / "plain.csv"
        with self.assertRaisesRegex(UsageError, "delete .*export"):
            self.regrade("--roster", other)

    def test_a_score_by_hand_is_out_of_the_assignments_points(self):
        roster, files = canvas(("Ana", 1, "a")), {"ana_1_8_swap.cu": RIGHT}
        marks = self.run_class("canvas", roster, files, "[adjustments]\na = 9 By hand.\n +1 Extra.")
        self.assertEqual(marks, {"1": "10"})
        with self.assertRaisesRegex(UsageError, "Ana.* 9, but .* worth 4"):
            self.regrade("--points", "fill=1")
        for line, cause in [
            ("a = +1 Tidy.\n 1002 +2 The = is missing.", "Ana.* 1002, but"),
            ("a = -10 % for the style", "in points"),
            ("a = 8 / 10 by hand", "in points"),
        ]:
            with self.subTest(line), self.assertRaisesRegex(UsageError, cause):
                self.run_class("canvas", roster, files, f"[adjustments]\n{line}")

    def test_a_policy_that_notepad_saved_as_txt_is_not_passed_over(self):
        self.regrade(self.folder("ana", {"swap.cu": RIGHT}))
        self.folder("marks", {"policy.ini.txt": "[adjustments]\nana = +1 Tidy."})
        with self.assertRaisesRegex(UsageError, "policy.ini.txt"):
            self.regrade()
        os.replace(self.out / "policy.ini.txt", self.out / "policy.ini")
        self.regrade()
        self.assertEqual(self.gradebook()["ana"]["score"], "4")

    def test_long_ids_that_a_spreadsheet_rounds_are_no_edit(self):
        ids = [202601234567, 202601234568, 202601234569]
        roster = blackboard(*(("Li", "Bo", each) for each in ids))
        self.run_class("blackboard", roster, {attempt(ids[0], 1): RIGHT})
        file = self.out / "gradebook.csv"
        saved = file.read_text()
        for each in ids:
            saved = saved.replace(str(each), "2.02601E+11")
        file.write_text(saved.replace("missing,,0", "missing,,5", 1))
        with self.assertRaisesRegex(UsageError, "that:\n[^\n]*score was '0', and is '5'\nPut"):
            self.regrade()
        file.write_text(saved)
        self.regrade()
        self.assertIn(str(ids[2]), file.read_text())


unittest.main(buffer=True)
