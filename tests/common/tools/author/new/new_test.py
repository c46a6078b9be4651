"""`./workbook new`, in a copy of the project. Arguments: a configured build tree, and cmake."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[5]
TREE, CMAKE = Path(sys.argv.pop(1)), sys.argv.pop(1)


class New(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" new")
        self.addCleanup(folder.cleanup)
        self.here = Path(folder.name)
        self.copy = self.here / "book"
        for name in ("chapters", "common", "exercises", "solutions", "tests"):
            shutil.copytree(ROOT / name, self.copy / name, ignore=shutil.ignore_patterns("figures"))
        shutil.copy(ROOT / "CMakeLists.txt", self.copy)
        shutil.copy(TREE / "workbook.json", self.here)
        tools = {"tools": {"source_dir": str(self.copy)}}
        (self.here / "toolchain.json").write_text(json.dumps(tools))

    def new(self, *words, status=0):
        program = [sys.executable, "-B", ROOT / "common/tools/author/new/new.py"]
        done = subprocess.run([*program, "--tree", self.here, *words], capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return (done.stdout + done.stderr).decode()

    def contents(self):
        return {file: file.read_bytes() for file in self.copy.rglob("*") if file.is_file()}

    def test_the_build_finds_every_file_of_the_new_exercises(self):
        title = 'Flip "rows"; keep ${pitch} \\ width'
        self.new("2", "flip_rows", "--title", title)
        self.new("90-midterm", "darken", "--like", "round_ndrange")
        self.new("90", "second")
        build = self.here / "build"
        configure = [CMAKE, "-S", self.copy, "-B", build, "-DWORKBOOK_DEVICE=cpu"]
        done = subprocess.run(configure, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        found = {
            e["name"]: e for e in json.loads((build / "workbook.json").read_bytes())["exercises"]
        }
        self.assertEqual(found["flip_rows"]["title"], title)
        self.assertEqual(found["flip_rows"]["chapter"], "02-pitched-memory")
        self.assertEqual(found["darken"]["uses"], found["round_ndrange"]["uses"])
        self.assertTrue((self.copy / "tests/90-midterm/buffers.hpp").exists())
        for entry in (found["flip_rows"], found["darken"], found["second"]):
            kinds = ("file", "starter", "solution", "hints", "tests", "mistakes", "lesson")
            text = {kind: (self.copy / entry["paths"][kind]).read_text() for kind in kinds}
            self.assertEqual(text["file"], text["starter"])
            pointer = f"// Lesson: chapters/{entry['chapter']}#{entry['anchor']}\n"
            self.assertIn(f"// {entry['title']}\n{pointer}", text["starter"])
            self.assertIn(f"{entry['paths']['file']})", text["lesson"].partition("## Exercises")[2])
        self.assertRegex(text["lesson"], r"\n1\. \[darken\].*\n2\. \[second\]")

    def test_a_private_exercise_changes_nothing_in_the_workbook(self):
        before = self.contents()
        course = self.here / "course"
        self.new("02", "flip_rows", "--private", course)
        self.new("02", "flip_columns", "--private", course)
        self.assertEqual(self.contents(), before)
        declarations = (course / "chapters/02-pitched-memory/CMakeLists.txt").read_text()
        for name in ("swap_channels", "flip_rows", "flip_columns"):
            self.assertIn(f"workbook_exercise({name}.cu ", declarations)
        self.assertIn("unique", self.new("03", "flip_rows", "--private", course, status=2))

    def test_a_refusal_names_its_cause_and_writes_nothing(self):
        (self.copy / "solutions/02-pitched-memory/draft.cu").write_text("// mine\n")
        before = self.contents()
        for words, cause in (
            (("02", "first_squares"), "names must be unique"),
            (("02", "../flip"), "lower-case letters"),
            (("02", "draft"), "draft.cu exists already"),
            (("77", "flip"), "there is no chapter 77"),
            (("02-pitch", "flip"), "chapter 02 is 02-pitched-memory"),
            (("02", "flip", "--like", "nothing"), "no exercise nothing"),
            (("02", "flip", "--title", " "), "a title needs"),
        ):
            self.assertIn(cause, self.new(*words, status=2))
        self.assertEqual(self.contents(), before)


if __name__ == "__main__":
    unittest.main()
