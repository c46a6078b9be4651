import io
import os
import stat
import unittest
import zipfile
from contextlib import ExitStack, redirect_stderr

from catalog import Exercise
from intake.bundles import uploads_of
from intake.picking import Picker
from intake.submissions import SubmissionStore
from support import Scratch, zipped

SWAP = Exercise("02-rows", "swap", "", 3, "exercises/02-rows/swap.cu")
FILL = Exercise("03-buffers", "fill", "", 2, "exercises/03-buffers/fill.cpp")
PICKER = Picker({SWAP: "starter\n", FILL: "starter\n"})
CLEAN = {"swap": "a\nb\n", "fill": "c\n"}
PACKED = {SWAP.path: "a\nb\n", FILL.path: "c\n"}
CLONE = {
    **PACKED,
    "workbook": "",
    "chapters/02-rows/starters/swap.cu": "starter\n",
    "solutions/02-rows/swap.cu": "solution",
    "build/cpu/answers/swap.cu": "edit",
    ".workbook/backups/swap-001.cu": "old",
    ".git/swap.cu": "x",
}


def zip_bytes(files):
    return zipped(io.BytesIO(), files).getvalue()


class Intake(Scratch):
    def take(self, *paths, may_be_class=True):
        submissions = SubmissionStore(self.out)
        with ExitStack() as closer:
            for upload in uploads_of(list(paths), PICKER, closer, may_be_class):
                submissions.enter(upload, PICKER.pick(upload.nodes))
        self.assertEqual(submissions.by_folder, SubmissionStore(self.out).by_folder)
        self.attempts = submissions.by_folder
        return {folder: attempts[-1] for folder, attempts in self.attempts.items()}

    def one(self, files):
        return self.take(zipped(self.here / "ana.zip", files))["ana"]

    def test_every_way_of_sending_gives_the_same_answers(self):
        ways = {
            "packed": PACKED,
            "clone": CLONE,
            "enclosed": {f"Mes devoirs é/book-main/{p}": text for p, text in CLONE.items()},
            "loose": {"swap.cu": "a\nb\n", "fill.cpp": "c\n", "notes.pdf": "x"},
            "in a folder called solutions": {"solutions/swap.cu": "a\nb\n", "fill.cpp": "c\n"},
            "mac": {**PACKED, "__MACOSX/exercises/02-rows/swap.cu": "\0", "._swap.cu": "\0"},
            "windows": {"Swap.CU.txt": "\ufeffa\r\nb\r\n", "fill (1).cpp": "c\r\n"},
            "zip inside": {"work/answers.zip": zip_bytes(PACKED)},
            "edited beside the starter": {
                **PACKED,
                SWAP.path: "starter // hm\n",
                "swap.cu": "a\nb\n",
            },
            "twice the same": {**PACKED, "copy/swap.cu": "a\r\nb\r\n"},
        }
        for way, files in ways.items():
            for path in (self.folder(way, files), zipped(self.here / f"{way} z.zip", files)):
                with self.subTest(path.name):
                    sent = self.take(path)[path.stem]
                    self.assertEqual((sent.answers, sent.problems, sent.notes), (CLEAN, {}, []))

    def test_backslashes_separate_folders(self):
        files = {path.replace("/", "\\"): text for path, text in CLONE.items()}
        self.assertEqual(self.one(files).answers, CLEAN)

    def test_bytes_that_are_not_utf8_are_kept(self):
        text = self.one({"swap.cu": b"// caf\xe9\n"}).answers["swap"]
        self.assertEqual(text.encode("utf-8", "surrogateescape"), b"// caf\xe9\n")

    def test_different_versions_are_not_guessed_between(self):
        sent = self.one({"old/swap.cu": "1", "new/swap.cu": "2", "fill.cpp": "c\n"})
        self.assertEqual(sent.answers, {"fill": "c\n"})
        self.assertIn("ana.zip/new/swap.cu, ana.zip/old/swap.cu", sent.problems["swap"])

    def test_the_version_in_its_place_wins_with_a_note(self):
        sent = self.one({**PACKED, "try/swap.cu": "other"})
        self.assertEqual(sent.answers, CLEAN)
        self.assertIn("several versions", sent.notes[0])

    def test_an_older_zip_does_not_hide_a_mended_file(self):
        old = zip_bytes({**PACKED, SWAP.path: "old"})
        earlier = zipfile.ZipInfo(SWAP.path, (2020, 1, 1, 0, 0, 0))
        for files in [
            {**CLONE, "answers.zip": old},
            {"week 1/answers.zip": old, **{f"week 1/{p}": text for p, text in CLONE.items()}},
            {"answers.zip": old, "swap.cu": "a\nb\n"},
            {"answers.zip": zip_bytes({earlier: "old"}), "answers (1).zip": zip_bytes(PACKED)},
        ]:
            with self.subTest(list(files)):
                self.assertEqual(self.one(files).answers, CLEAN)

    def test_a_name_that_is_nearly_right_is_taken(self):
        for name in ("Swap copy.cu", "ana_swap_v2.cu", "swapp.cu", "swap-final.cu.txt"):
            sent = self.one({name: "a\nb\n", "fill.cpp": "c\n"})
            self.assertEqual(sent.answers, CLEAN)
            self.assertEqual(sent.notes, [f"swap.cu was taken from ana.zip/{name}."])
        self.assertEqual(
            self.one({**PACKED, "swap_old.cu": "x", "fill_test.cpp": ""}).answers, CLEAN
        )
        self.assertIn("task1.cu has the name of no exercise", self.one({"task1.cu": "x"}).notes[0])

    def test_links_and_ways_out_are_refused_and_cost_no_other_exercise(self):
        secret = self.folder("secret", {"swap.cu": "solution"})
        link = zipfile.ZipInfo("swap.cu")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        for name, cause in [
            (link, "is a link"),
            ("../swap.cu", "leads out"),
            ("a\\..\\..\\swap.cu", "leads out"),
            ("/swap.cu", "leads out"),
        ]:
            sent = self.one({name: str(secret / "swap.cu"), "fill.cpp": "c\n"})
            self.assertEqual(sent.answers, {"fill": "c\n"})
            self.assertIn(cause, sent.problems["swap"])
        folder = self.folder("bo", {})
        (folder / "swap.cu").symlink_to(secret / "swap.cu")
        (folder / "exercises").symlink_to(secret)
        os.mkfifo(folder / "fill.cpp")
        sent = self.take(folder)["bo"]
        self.assertEqual(sent.answers, {})
        self.assertIn("is a link", sent.problems["swap"])
        self.assertIn("not an ordinary file", sent.problems["fill"])
        self.assertEqual(sent.notes, ["exercises is a link, and was refused."])

    def test_near_misses_are_told(self):
        sent = self.one({"swap.cpp": "a", "fill.cpp": "c".encode("utf-16")})
        self.assertIn("the exercise's file is swap.cu", sent.problems["swap"])
        self.assertIn("UTF-16", sent.problems["fill"])
        self.assertEqual(self.one({**PACKED, "swap.png": ""}).problems, {})

    def test_limits(self):
        self.assertIn("larger than 256 KiB", self.one({"swap.cu": " " * 300_000}).problems["swap"])
        self.assertIn(
            "more than 20,000 files", self.one({str(n): "" for n in range(20_001)}).notes[0]
        )
        self.assertIn("too many files", self.one({f"{n:60000}": "" for n in range(300)}).notes[0])
        self.assertIn("folders deep", self.one({"a/" * 5000 + "swap.cu": ""}).notes[0])
        nested = PACKED
        for _ in range(3):
            nested = {"in.zip": zip_bytes(nested)}
        self.assertIn("inside 3 other zip files", self.one(nested).notes[0])
        with open(self.here / "huge.zip", "wb") as file:
            file.truncate(300 << 20)
        self.assertIn("larger than 256 MiB", self.take(self.here / "huge.zip")["huge"].notes[0])

    def test_a_damaged_archive_is_one_students_trouble(self):
        whole = zip_bytes(PACKED)
        broken = {f"cut {size}.zip": whole[:size] for size in range(0, len(whole), 17)}
        for at in range(len(whole)):
            broken[f"flip {at}.zip"] = whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]
        folder = self.folder("class", {**broken, "good.zip": whole, "other.rar": "Rar!"})
        sent = self.take(*folder.iterdir())
        self.assertEqual(len(sent), len(broken) + 2)
        self.assertEqual(sent["good"].answers, CLEAN)
        self.assertIn("is damaged", sent["cut 17"].notes[0])
        self.assertIn("another kind of archive", sent["other"].notes[0])
        for each in sent.values():
            self.assertLessEqual(each.answers.items(), CLEAN.items())

    def check_class(self, files, names):
        folder = self.folder("unzipped", files)
        enclosed = zipped(self.here / "again.zip", {f"week 2/{p}": c for p, c in files.items()})
        for number, paths in enumerate(
            [
                [zipped(self.here / "class.zip", files)],
                [enclosed],
                [folder],
                sorted(folder.iterdir()),
            ]
        ):
            self.out = self.here / f"marks {number}"
            sent = self.take(*paths)
            self.assertEqual({each.name: each.lms_id for each in sent.values()}, names)
            self.assertEqual([each.answers for each in sent.values()], [CLEAN, CLEAN])
        return sent

    def test_canvas(self):
        files = {
            "diazana_4711_90210_answers-2.zip": zip_bytes(PACKED),
            "libo_LATE_52_90211_swap-1.cu": "a\nb\n",
            "libo_LATE_52_90212_fill.cpp": "c\n",
        }
        sent = self.check_class(files, {"diazana": "4711", "libo": "52"})
        self.assertEqual((sent["diazana"].late, sent["libo"].late), (False, True))

    def test_moodle(self):
        files = {
            "Ana Di\u0301az_4711_assignsubmission_file_/answers.zip": zip_bytes(PACKED),
            "Ana Di\u0301az_4711_assignsubmission_onlinetext_/onlinetext.html": "Sorry!",
            "Bo Li_52_assignsubmission_file/swap.cu": "a\nb\n",
            "Bo Li_52_assignsubmission_file_fill.cpp": "c\n",
        }
        self.check_class(files, {"Ana Díaz": "4711", "Bo Li": "52"})

    def test_anonymous_canvas(self):
        files = {
            "anon_aB3x9_90210_answers.zip": zip_bytes(PACKED),
            "LATE_anon_12345_90211_answers.zip": zip_bytes(PACKED),
        }
        sent = self.check_class(files, {"anon_aB3x9": "anon_aB3x9", "anon_12345": "anon_12345"})
        self.assertEqual([sent[f"anon_{each}"].late for each in ("aB3x9", "12345")], [False, True])

    def test_blackboard(self):
        files = {
            "Week_1 a_a_diaz_attempt_2026-03-01-10-15-00.txt": "Name: Ana Díaz (a_diaz)\r\n",
            "Week_1 a_a_diaz_attempt_2026-03-01-10-15-00_answers.zip": zip_bytes(PACKED),
            "Week_1 a_bli_attempt_2026-03-02-08-00-00_swap.cu": "a\nb\n",
            "Week_1 a_bli_attempt_2026-03-02-08-00-00_fill.cpp": "c\n",
            "Week_1 a_bli_attempt_2026-03-01-09-00-00_swap.cu": "first",
        }
        self.check_class(files, {"Ana Díaz": "a_diaz", "bli": "bli"})
        times = [each.submitted for each in self.attempts["bli"]]
        self.assertEqual(times, ["2026-03-01 09:00:00", "2026-03-02 08:00:00"])

    def test_a_class_in_an_unknown_form_is_never_one_student(self):
        for names in [
            ("week_1_0020260_diaz", "week_1_0020261_li"),
            ("week_1_20260_diaz", "week_1_20261_li"),
            ("week_1_20260_answers", "lab_1_20261_answers"),
            ("Ana", "Bo"),
        ]:
            self.setUp()
            with self.subTest(names), redirect_stderr(io.StringIO()) as said:
                files = {f"{name}.zip": zip_bytes(PACKED) for name in names}
                self.check_class(files, dict.fromkeys(names, ""))
                self.assertIn("not in the form of Canvas", said.getvalue())
        for name in ("week_1_20260_a.zip", "week_1_20261_a.zip"):  # one in each run
            self.out = self.here / "singly"
            sent = self.take(zipped(self.here / name, {"swap.cu": name}))
        self.assertEqual(len(sent), 2)

    def test_a_newer_download_adds_attempts_once(self):
        first = zipped(self.here / "submissions.zip", {"a_1_7_swap.cu": "1", "b_2_8_swap.cu": "2"})
        files = {"a_1_9_fill.cpp": "3", "b_2_8_swap.cu": "2"}
        second = zipped(self.here / "submissions (1).zip", files)
        for path in (first, second, second, first):
            self.take(path)
        found = {name: [each.answers for each in sent] for name, sent in self.attempts.items()}
        self.assertEqual(found, {"a": [{"swap": "1"}, {"fill": "3"}], "b": [{"swap": "2"}]})

    def test_a_moodle_group_is_no_attempt_of_the_participant_with_its_number(self):
        for name in ("Ana", "Red"):
            files = {f"{name}_5_assignsubmission_file/swap.cu": name}
            sent = self.take(zipped(self.here / "class.zip", files))
        self.assertEqual(list(sent), ["Ana", "Red"])

    def test_the_zip_of_a_class_is_known_as_a_source(self):
        files = {"Ana.zip": zip_bytes(PACKED), "Bo.zip": zip_bytes(PACKED)}
        self.take(zipped(self.here / "class.zip", files))
        self.assertEqual(SubmissionStore(self.out).sources(), [self.here / "class.zip"])

    def test_one_students_files_are_no_class(self):
        sent = self.take(
            self.folder("ana", {"IMG_2026_1227_a.png": "", "IMG_2026_1228_a.png": "", **PACKED})
        )
        self.assertEqual(list(sent), ["ana"])
        forged = self.folder("eve", {"bo_1_2_swap.cu": "x"})
        self.assertEqual(list(self.take(forged, may_be_class=False)), ["ana", "eve"])

    def test_nobody_takes_the_place_of_another(self):
        self.take(zipped(self.here / "class.zip", {"bo_1_2_swap.cu": "own"}))
        sent = self.take(zipped(self.here / "eve.zip", {"bo_1_2_swap.cu": "forged"}))
        self.assertEqual(
            {name: each.answers["swap"] for name, each in sent.items()},
            {"bo": "own", "bo (2)": "forged"},
        )

    def test_the_same_place_again_replaces(self):
        self.one({"swap.cu": "first"})
        self.assertEqual(self.one({"swap.cu": "second"}).answers, {"swap": "second"})
        self.assertIn('"first"', (self.out / "ana/replaced-1.json").read_text())
        moved = (self.here / "ana.zip").rename(self.folder("moved", {}) / "ana.zip")
        self.assertEqual(list(self.take(moved)), ["ana"])

    def test_names_make_folders_of_their_own(self):
        names = ["gradebook.csv", "Ana", "ana", "a:b", "é" * 200]
        files = {f"{name}_{n}_assignsubmission_file_swap.cu": "x" for n, name in enumerate(names)}
        sent = self.take(zipped(self.here / "class.zip", files))
        self.assertEqual(set(sent), {"gradebook.csv (2)", "Ana", "ana (2)", "a_b", "é" * 60})
        packs = [zipped(self.folder(name, {}) / "answers.zip", PACKED) for name in ("cy", "di")]
        self.assertLess({"cy", "di"}, set(self.take(*packs)))


unittest.main(buffer=True)
