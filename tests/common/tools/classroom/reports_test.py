import csv
import json
import unittest
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

from basics import FORMAT, UsageError, load
from entries import Entry
from fake_course import BOOK, SOLUTION, SWAP, TASK, course_of, mark_of, sent
from intake.roster import Student
from marks import tampering
from marks.mark import Mark
from marks.scores import score_of
from marks.solution_hashes import flag_of, solution_hashes
from policy import Adjustment
from reports.formats import Visibility
from reports.mistakes import cause_of, common_mistakes
from reports.writer import Writer
from support import Scratch


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.text += data


class Reports(Scratch):
    def course(self, marks, *more):
        entries = [
            Entry(name, folders=[f"s{n}"], attempts=[replace(sent(name, swap=name), notes=[name])])
            for n, name in enumerate(marks)
        ]
        left_out = {"17-xt/half": "it needs a GPU"}
        return course_of(self.out, [*entries, *more], marks.get, tasks=[TASK], left_out=left_out)

    def test_partial_credit(self):
        for outcomes, points in {
            "++++": 3,
            "+++-": 2,
            "++--": 1,
            "+---": 0,
            "-+++": 2,
            "-+--": 0,
            "----": 0,
        }.items():
            self.assertEqual(score_of(TASK, mark_of(outcomes)).points, points, outcomes)
        self.assertEqual(score_of(TASK, Mark(problem="It does not compile.")).points, 0)

    def test_error_cases_and_nearly_right_work(self):
        for starter, outcomes, points in [
            ("--e", "--E", 0),
            ("--e", "+-E", 2),
            ("+-e", "+-E", 0),  # a case that the starter passes shows no work
            ("+ee", "+Ee", 1.5),  # unless there is no other case of results
            ("+ee", "-EE", 0),
            ("---", "88-", 1),
            ("---", "44+", 1.5),
            ("88-", "88-", 0),  # the starter's results were right already
            ("+--", "888", 0.75),
        ]:
            task = replace(TASK, starter=mark_of(starter))
            self.assertEqual(score_of(task, mark_of(outcomes)).points, points, (starter, outcomes))

    def test_signs_of_tampering(self):
        def flags(text, imports=(), starter=""):
            return tampering.flags_of(text, tampering.watched(list(imports)), starter)

        self.assertEqual(flags("// no asm, no dlopen\nint plasma;", ["malloc"]), [])
        self.assertEqual(flags("dlopen(name)", ["dlopen"], "// Call dlopen."), [])
        self.assertEqual(flags("PASTE(m, map)", ["mmap"]), ["uses the process's memory (mmap)"])
        self.assertEqual(len(flags('__asm__(""); fopen("/proc/self/maps", "r");')), 2)

    def test_an_unchecked_kernel_is_flagged(self):
        mark = replace(mark_of("++++"), has_unchecked_kernel=True)
        (sheet,) = self.course({"ana": mark}).sheets
        (score,) = sheet.scores.values()
        self.assertEqual(score.flags, ["has an OpenCL kernel that could not be checked"])

    def test_hidden_cases_change_nothing_that_is_visible(self):
        starter = mark_of("+---")
        starter.cases[-1].is_hidden = True
        found = []
        for outcomes in ("++-+", "++--"):
            entry = Entry("a", folders=["a"], attempts=[sent("a", swap=outcomes)])
            course = course_of(self.out, [entry], mark_of, tasks=[replace(TASK, starter=starter)])
            Writer(course, self.out, Visibility("visible", "after_due_date")).write_progress()
            found.append(self.results("a")["tests"])
        self.assertEqual(found[0][0], found[1][0])
        self.assertEqual([[test["score"] for test in each] for each in found], [[1, 1], [1, 0]])
        self.assertEqual([test["max_score"] for test in found[0]], [2, 1])

    def test_copies_of_the_solution(self):
        hashes = solution_hashes(BOOK, [SWAP])["swap"]
        self.assertIn("comments and all", flag_of(SOLUTION.replace(" ", "\t"), hashes))
        self.assertIn("code", flag_of('/* Mine. */ int f(){\nreturn g("a // b");} // !', hashes))
        self.assertEqual(flag_of(SOLUTION.replace("// b", "// c"), hashes), "")

    def test_students_text_stays_text(self):
        names = ['=HYPERLINK("x")', "+1", "-1", "@a", '"><script onload="x">]]>&amp;']
        printed = "</pre><script>\x1b[2J\0\udcff"
        missing = Entry("=Cy", [Student("=7", "=Cy", "", [])])
        missing.adjustments[""] = [Adjustment(1, False, names[-1])]
        course = self.course({name: mark_of("++--", printed) for name in names}, missing)
        Writer(course, self.out).write_all()
        with open(self.out / "gradebook.csv", encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        self.assertFalse([cell for cell in cells if cell.startswith(tuple("=+-@"))])
        self.assertLess({"'+1", "'=7", "'=Cy", names[-1]}, set(cells))
        for file in (self.out / "class.html", self.out / "s4/feedback.html"):
            page = Page(file)
            self.assertFalse(page.tags & {"script", "onload"})
            self.assertIn(names[-1], page.text)
            self.assertIn("</pre><script>\ufffd[2J", page.text)
        junit = ElementTree.parse(self.out / "s4/junit.xml").getroot()
        counts = {"name": names[-1], "tests": "5", "failures": "2", "errors": "0", "skipped": "1"}
        self.assertEqual(junit.attrib, counts)
        self.assertTrue(junit.find(".//failure").text.startswith("</pre><script>"))

    def test_results_for_gradescope(self):
        course = self.course({"Ana": mark_of("++--")})
        Writer(course, self.out, Visibility("hidden")).write_progress()
        results = self.results("s0")
        self.assertEqual((results["score"], results["max_score"]), (1, 3))
        self.assertEqual((results["test_output_format"], results["visibility"]), ("text", "hidden"))
        self.assertIn("17-xt/half is not graded", results["output"])
        output = "passed, as in the starter: case 0\npassed: case 1\n"
        output += "failed: case 2\nfailed: case 3\n\nwrong"
        wanted = {"name": SWAP.id, "score": 1, "max_score": 3, "status": "failed", "output": output}
        self.assertEqual(results["tests"], [wanted])

    def test_mistakes_are_counted_by_kind(self):
        padding = (
            "test: rows\n\nexercises/02/swap.cu:{0}: read of row padding\n  thread ({0},1)\nSlides."
        )
        course = self.course(
            {
                "a": mark_of("+---", "test: rows\n\nThe pitch is 7, and should be 512."),
                "b": mark_of("+---", padding.format(3)),
                "c": mark_of("----", padding.format(14)),
                "d": mark_of("++++"),
            }
        )
        found = [(each.cause, len(each.sheets)) for each in common_mistakes(course.sheets)]
        self.assertEqual(
            found, [("read of row padding: Slides.", 2), ("The pitch is 7, and should be 512.", 1)]
        )
        self.assertEqual(
            cause_of("first wrong pixel: x=1\nSwapped?\n\nIt printed:\n  hi"), "Swapped?"
        )
        self.assertEqual(
            cause_of("a.cu:3: read of padding\n  there\n(and 1 more)"), "read of padding"
        )
        self.assertIn(
            "'y' was not", cause_of("It does not compile.\n\na.cu:1:2: error: 'y' was not")
        )

    def test_a_newer_or_damaged_file_is_refused(self):
        for text, cause in (
            (json.dumps({"format": FORMAT + 1}), "newer workbook"),
            ("{", "damaged"),
        ):
            with self.assertRaisesRegex(UsageError, cause):
                load(self.folder("", {"a.json": text}) / "a.json")


unittest.main(buffer=True)
