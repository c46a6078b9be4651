import json
import re
import shutil
import signal
import subprocess
import time
import unittest

from misconduct import LEAVES_UNNAMED
from support import (
    COURSE,
    MAGNITUDE,
    PRIVATE,
    RIGHT,
    RIGHT_TWICE,
    ROOT,
    TWICE,
    Scratch,
    answer,
    has_bubblewrap,
    needs,
)

needs(has_bubblewrap(), "bubblewrap")

SWAP = "02-pitched-memory/swap_channels"


class Grade(Scratch):
    def marks(self):
        return {file.name: file.stat().st_mtime_ns for file in self.out.glob(".marks/[0-9a-f]*")}

    def test_partial_credit_and_reasons(self):
        sent = self.students(
            right=answer(RIGHT),
            unhidden=answer("return x < 0 && x > -1000000 ? -x : x;"),
            crash=answer(f"if (x == -1) abort();\n{RIGHT}"),
            spoiler=answer("return -x;"),
            idle=answer("return x;"),
            renamed=answer(RIGHT, "size"),
            utf16=answer(RIGHT).encode("utf-16"),
        )
        sent.append(
            self.folder("typo", {"magnitude.cu": answer("retrun x;"), "twice.cu": RIGHT_TWICE})
        )
        self.grade(*sent)
        scores = {name: float(row["score"]) for name, row in self.gradebook().items()}
        self.assertEqual(
            scores,
            dict(right=6, unhidden=4, crash=4, spoiler=4, idle=0, renamed=0, utf16=0, typo=2),
        )
        for name, words in dict(
            unhidden="failed: a large number",
            crash="exercises/90-course/magnitude.cu:11: It aborted",
            spoiler="failed, though the starter passes it: a positive number",
            renamed="exercise::magnitude(int)",
            utf16="saved as UTF-16",
            typo="retrun",
        ).items():
            self.assertIn(words, self.entry(name)["output"])
        self.assertEqual(self.entry("right", TWICE)["output"], "twice.cu was not handed in.")

    def test_the_books_own_exercises(self):
        solution = (ROOT / f"solutions/{SWAP}.cu").read_text()
        wrong = self.folder(
            "wrong", {"swap_channels.cu": solution.replace("y * src_pitch_bytes", "y * width * 3")}
        )
        sent = [ROOT / "solutions", ROOT / "chapters", wrong]
        self.grade(*sent, "--only", SWAP, "swap_in_buffer", "load_callback", "--points", "90=0")
        book = self.gradebook()
        maximum = self.results("solutions")["max_score"]
        self.assertEqual(
            [book[name]["percent"] for name in ("solutions", "chapters")], ["100", "0"]
        )
        self.assertEqual(maximum, 3 + float(book["solutions"]["03-opencl-buffers/swap_in_buffer"]))
        self.assertIn("17-fft-xt/load_callback is not graded", self.results("wrong")["output"])
        self.assertIn("swap_channels equals the solution", book["solutions"]["flags"])
        self.assertEqual(book["wrong"]["flags"], "")
        self.assertIn("data:image/png;base64,iVBOR", (self.out / "wrong/feedback.html").read_text())
        self.assertIn("<summary>read of row padding", (self.out / "class.html").read_text())

    def test_nearly_right_work_earns_more_than_handling_errors_alone(self):
        def edited(id, old, new):
            text = (ROOT / f"solutions/{id}.cu").read_text()
            self.assertIn(old, text)
            return {f"exercises/{id}.cu": text.replace(old, new)}

        trip, squares = "01-first-kernel/round_trip", "01-first-kernel/first_squares"
        throws = "#include <stdexcept>\n" + (ROOT / f"exercises/{trip}.cu").read_text()
        launch = "square_own_number<<<1, count>>>(squares);"
        # Right in the first trial of a case, which it then leaves with a forged exception.
        (leaves,) = edited(squares, launch, f"if (count == 1) leave();\n{launch}").values()
        sent = dict(
            guard=edited(SWAP, "if (x >= width || y >= height) return;", ""),
            width=edited(SWAP, "y * src_pitch_bytes", "y * width * 3"),
            throws={"round_trip.cu": re.sub("// TODO.*", 'throw std::runtime_error("");', throws)},
            leaves={"first_squares.cu": f"{LEAVES_UNNAMED}\n{leaves}"},
            visible=edited(squares, launch, f"if (count <= 37 || count == 1024) {launch}"),
        )
        self.grade(*map(self.folder, sent, sent.values()), "--only", SWAP, trip, squares)
        scores = {name: float(row["score"]) for name, row in self.gradebook().items()}
        self.assertEqual(scores["throws"], 0)
        self.assertIn("counts only once", self.entry("throws", trip)["output"])
        self.assertEqual(scores["guard"], 1.5)
        self.assertLess(scores["width"], scores["guard"])
        self.assertEqual(scores["leaves"], 0.67)
        self.assertIn("did not reach its end", self.entry("leaves", squares)["output"])
        self.assertEqual(self.entry("visible", squares)["status"], "failed")
        causes = re.findall("<summary>(.*)</summary>", (self.out / "class.html").read_text())
        self.assertEqual(len([each for each in causes if "row padding" in each]), 2, causes)

    def test_results_of_the_first_release_open_and_regrade(self):
        shutil.copytree(PRIVATE.with_name("format1"), self.out)
        before = self.gradebook()
        gradebook = self.out / "gradebook.csv"
        written = gradebook.read_bytes()
        gradebook.write_bytes(written.replace(b"late,4,", b"late,5,"))
        words = ["grade", "--out", self.out, "--private", PRIVATE]
        self.assertIn("score was '4', and is '5'", self.workbook(*words, status=2))
        gradebook.write_bytes(written)
        self.workbook(*words)
        after = self.gradebook()
        for name in ("Li, Bo", "Young, Cy"):
            self.assertLess(before[name].items(), after[name].items())
        # She sent one file again, which then took the place of both.
        self.assertEqual([each["Díaz, Ana"]["score"] for each in (before, after)], ["3", "9"])
        self.assertEqual(json.loads((self.out / "assignment.json").read_text())["seed"], 7)

    def test_selftest_proves_a_private_folder(self):
        private = shutil.copytree(PRIVATE, self.here / "private")
        (private / "solutions/90-course/twice.cu").write_text(answer("return x;", "twice"))
        copies = self.here / "copies"
        environment = {**self.elsewhere(), "WORKBOOK_GRADING_DIR": str(copies)}
        # Without --this-tree, an installed nvcc compiles them too, in a tree of the copy's own.
        words = ["--device", "cpu", "selftest", "--private", private]
        said = self.workbook(*words, status=1, env=environment)
        self.assertRegex(said, f"FAILED  solutions pass.*: {TWICE}")
        self.assertRegex(said, "7 passed, 1 failed, 0 skipped|3 passed, 1 failed, 1 skipped")

    def test_what_pack_makes_is_graded(self):
        home = self.folder(
            "home",
            {f"exercises/{SWAP}.cu": "// mine\n" + (ROOT / f"solutions/{SWAP}.cu").read_text()},
        )
        shutil.copytree(ROOT / "chapters/02-pitched-memory", home / "chapters/02-pitched-memory")
        said = self.workbook("--root", home, "pack", "02", "--out", "Ana Díaz.zip")
        self.assertIn("Packed 1 file into Ana Díaz.zip. You have changed 1", said)
        self.assertIn("copy_rows.cu is missing", said)
        self.assertIn("must end in .zip", self.workbook("pack", "--out", "a.cu", status=2))
        roster = self.folder("", {"roster.csv": "name,id\nAna Díaz,007\nBo Li,8\n"}) / "roster.csv"
        self.grade("Ana Díaz.zip", "--only", SWAP, "--roster", roster)
        rows = [
            (row["student_id"], row["status"], row["score"]) for row in self.gradebook().values()
        ]
        self.assertEqual(rows, [("007", "graded", "3"), ("8", "missing", "0")])

    def test_a_later_run_remembers_and_adds(self):
        first, second = self.students(
            ana=answer("return x < -1 ? 0 : x * x / abs(x);"), bo=answer(RIGHT)
        )
        self.workbook("grade", first, "--out", self.out, *COURSE[:4])
        results, marks = self.results("ana"), self.marks()
        self.workbook("grade", second, "--out", self.out, "--points", "magnitude=1.5")
        self.assertEqual(
            {name: row[MAGNITUDE] for name, row in self.gradebook().items()},
            {"ana": "0.5", "bo": "1.5"},
        )
        self.assertLess(marks.items(), self.marks().items())
        shutil.rmtree(self.out / ".marks")
        self.workbook("grade", "--out", self.out, "--points", "magnitude=6")
        self.assertEqual(self.results("ana"), results)
        self.workbook("grade", "--out", self.out, "--seed", str(results["extra_data"]["seed"] ^ 1))
        self.assertEqual(len(self.marks()), 4)
        self.workbook("grade", "--out", self.out, "--points", "magnitude=3")
        self.workbook("grade", "--out", self.out, "--points", "twice=1")
        self.assertEqual(self.results("bo")["max_score"], 4)
        self.assertIn("stay", self.workbook("grade", "--out", self.out, "--only", "twice"))
        self.assertEqual(self.results("bo")["max_score"], 4)
        self.workbook("grade", "--out", self.out, "--exercises", "twice")
        self.assertEqual(self.results("bo")["max_score"], 1)

    def test_a_killed_run_goes_on(self):
        sent = self.students(**{f"s{n}": answer(f"// {n}\n{RIGHT}") for n in range(6)})
        command = self.command("grade", *sent, "--out", self.out, *COURSE, "--jobs", "1")
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while len(self.marks()) < 2 and run.poll() is None:
                time.sleep(0.01)
            run.kill()
        self.assertEqual(run.returncode, -signal.SIGKILL)
        kept = self.marks()
        self.assertEqual(self.results("s0")["score"], 6)
        self.assertFalse(self.results("s5")["extra_data"]["complete"])
        self.assertIn(f"0 of {6 - len(kept)} answers graded", self.call(command))
        self.assertLess(kept.items(), self.marks().items())
        self.assertEqual([row["score"] for row in self.gradebook().values()], ["6"] * 6)

    def test_an_endless_loop_costs_no_other_marks_under_a_deadline(self):
        loop = answer(f"for (volatile int n = x; n < -1;) {{}}\n{RIGHT}")
        self.grade(
            self.folder("ana", {"magnitude.cu": loop, "twice.cu": RIGHT_TWICE}),
            "--prepare",
            "--time-limit",
            "600",
        )
        self.assertIn(
            "deadline came first", self.grade("--deadline", "25", "--jobs", "1", status=1)
        )
        self.assertEqual([each["score"] for each in self.results("ana")["tests"]], [2, 2])
        self.assertEqual(self.gradebook()["ana"]["status"], "incomplete")
        self.assertEqual([self.gradebook()["ana"][each] for each in ("score", TWICE)], ["", "2"])

    def test_shards_merge(self):
        self.grade(
            *self.students(**{f"s{n}": answer(f"// {n}\n{RIGHT}") for n in range(3)}), "--prepare"
        )
        for shard in ("0/2", "1/2"):
            self.workbook("grade", "--out", self.out, "--shard", shard)
        self.assertNotIn("answers graded", self.workbook("grade", "--out", self.out))
        self.assertEqual([row["score"] for row in self.gradebook().values()], ["6"] * 3)

    def test_nobody_is_graded_by_tests_that_the_solution_fails(self):
        said = self.grade(
            *self.students(ana=answer(RIGHT)),
            "--only",
            "swap_in_buffer",
            "--memory",
            "64",
            status=2,
        )
        self.assertRegex(said, "over 64 MiB")
        self.assertFalse((self.out / "ana/results.json").exists())

    def test_wrong_usage(self):
        (ana,) = self.students(ana=answer(RIGHT))
        for words, cause in [
            ([], "name the submissions"),
            (["nobody.zip"], "there is no submission"),
            ([ana, "--only", "nothing"], "no exercise or chapter 'nothing'"),
            ([ana, "--points", "swap_channels=2"], "not part of this assignment"),
            ([ana, "--points", "twice=nan"], "is not ID=POINTS"),
            ([ana, "--roster", "none.csv"], "none.csv"),
            (["--only", "twice", "a.zip"], "name the submissions first"),
            ([self.out / "ana"], "lies inside --out"),
        ]:
            self.assertIn(cause, self.grade(*words, status=2))
        self.assertFalse((self.out / "assignment.json").exists())
        self.assertIn(
            "holds other folders", self.workbook("grade", "--prepare", "--out", ".", status=2)
        )
        misnamed = shutil.copytree(PRIVATE, self.here / "private")
        hidden = misnamed / f"tests/{MAGNITUDE}_hidden.cpp"
        misspelt = hidden.rename(hidden.with_name("magnitude_hiden.cpp"))
        environment = {**self.elsewhere(), "WORKBOOK_GRADING_DIR": str(self.here / "copies")}
        said = self.workbook(
            "grade", ana, "--out", self.out, "--private", misnamed, status=2, env=environment
        )
        self.assertIn("magnitude_hiden.cpp belongs to no exercise", said)
        hidden.write_text(misspelt.read_text().replace("a large number", "a positive number"))
        misspelt.unlink()
        said = self.grade(ana, status=2, env=environment, private=misnamed)
        self.assertIn('two test cases called "a positive number"', said)


unittest.main()
