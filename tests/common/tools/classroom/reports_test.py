import csv
import json
import unittest
from html.parser import HTMLParser
from types import SimpleNamespace
from xml.etree import ElementTree

from basics import UsageError, load
from catalog import Exercise
from course import Course
from intake.roster import Student
from intake.submissions import Submission
from marks.mark import Case, Mark, MarkStore
from marks.scores import Task, score_of
from marks.solution_hashes import flag_of, solution_hashes
from reports.mistakes import cause_of, common_mistakes
from reports.writer import Writer
from support import Scratch

SWAP = Exercise("02-rows", "swap", "Swap", 3, "exercises/02-rows/swap.cu", "starter", "solution")
SOLUTION = '// Swap.\nint f() { return g("a // b"); }\n'
BOOK = SimpleNamespace(
    exercises=[SWAP], files={SWAP.solution}, text={SWAP.starter: "", SWAP.solution: SOLUTION}.get
)


def mark_of(outcomes, message="wrong"):
    return Mark(
        [
            Case(f"case {n}", each == "+", "" if each == "+" else message)
            for n, each in enumerate(outcomes)
        ]
    )


TASK = Task(SWAP, "cpu", "key", mark_of("+---"))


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
    def course(self, marks):
        course = Course(BOOK, [TASK], {"17-xt/half": "it needs a GPU"}, 7, MarkStore(self.out))
        for n, name in enumerate(marks):
            course.add(f"s{n}", Submission(name, "", "", False, {"swap": name}, {}, [name]))
        for job in course.waiting():
            course.enter(job, marks[job.text])
        return course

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

    def test_copies_of_the_solution(self):
        hashes = solution_hashes(BOOK, [SWAP])["swap"]
        self.assertIn("comments and all", flag_of(SOLUTION.replace(" ", "\t"), hashes))
        self.assertIn("code", flag_of('/* Mine. */ int f(){\nreturn g("a // b");} // !', hashes))
        self.assertEqual(flag_of(SOLUTION.replace("// b", "// c"), hashes), "")

    def test_students_text_stays_text(self):
        names = ['=HYPERLINK("x")', "+1", "-1", "@a", '"><script onload="x">]]>&amp;']
        printed = "</pre><script>\x1b[2J\0\udcff"
        course = self.course({name: mark_of("++--", printed) for name in names})
        Writer(course, self.out, [Student("=7", "=Cy", "", [])], None, None).write_all()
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
        Writer(course, self.out, None, None, "hidden").write_progress()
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
        found = [(each.cause, len(each.sheets)) for each in common_mistakes(course)]
        self.assertEqual(
            found, [("read of row padding", 2), ("The pitch is 7, and should be 512.", 1)]
        )
        self.assertEqual(
            cause_of("first wrong pixel: x=1\nSwapped?\n\nIt printed:\n  hi"), "Swapped?"
        )

    def test_a_newer_or_damaged_file_is_refused(self):
        for text, cause in ((json.dumps({"format": 2}), "newer workbook"), ("{", "damaged")):
            with self.assertRaisesRegex(UsageError, cause):
                load(self.folder("", {"a.json": text}) / "a.json")


unittest.main(buffer=True)
