import json
import os
import re
import shutil
import tarfile
import unittest
import zipfile
from pathlib import Path

from support import MAGNITUDE, PRIVATE, ROOT, Scratch

SWAP = "02-pitched-memory/swap_channels"


class Handout(Scratch):
    def files(self, folder):
        return {str(each.relative_to(folder)) for each in folder.rglob("*") if each.is_file()}

    def test_it_works_on_its_own(self):
        self.workbook("handout", "--out", "week 2.zip", "--private", PRIVATE, "--only", SWAP, "90")
        zipfile.ZipFile(self.here / "week 2.zip").extractall(self.here)  # which drops permissions
        home = self.here / "week 2"

        def student(*words, status=0):
            return self.call(["sh", home / "workbook", *words], status, env=self.elsewhere())

        self.assertIn(f"FAILED  {SWAP}", student("--device", "cpu", status=1))
        self.assertIn("Try it on paper", student("hint", "magnitude"))
        shutil.copy(ROOT / f"solutions/{SWAP}.cu", home / f"exercises/{SWAP}.cu")
        shutil.copy(PRIVATE / f"solutions/{MAGNITUDE}.cu", home / f"exercises/{MAGNITUDE}.cu")
        self.assertIn("2 passed", student("check", SWAP, MAGNITUDE, "--device", "cpu"))
        self.assertIn("You have changed 2", student("pack"))
        student("reset", SWAP)
        listed = json.loads(re.search(r"(?ms)^\[.*^\]", student("list", "--json"))[0])
        self.assertEqual([each["status"] for each in listed], ["pending", "passed", "pending"])
        self.assertIn("has no solution", student("solution", SWAP, status=2))
        for command in ("grade", "bench", "selftest"):
            self.assertIn("not part of this handout", student(command, status=2))

    def test_what_is_left_out(self):
        said = self.workbook("handout", "--out", "all", "--private", PRIVATE)
        files = self.files(self.here / "all")
        secret = r"solutions/|mistakes/|alternatives/|_hidden|\.git/|tests/common|bench/|classroom/"
        self.assertEqual([path for path in files if re.search(secret, path)], [])
        self.assertIn(
            "02-pitched-memory",
            {path.split("/")[-2] for path in files if path.startswith("exercises/")},
        )
        ours = {f"chapters/{path}" for path in self.files(ROOT / "chapters")}
        self.assertEqual(ours - files, set())
        self.assertRegex(said, r"10-d-mem/\w+: .*common/libraries/dmem/core/include/dmem/d_mem.hpp")
        for page in (self.here / "all").rglob("*.md"):
            prose = re.sub(r"(?s)```.*?```", "", page.read_text())
            for link in re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose):
                self.assertTrue((page.parent / link).exists(), f"{page}: {link}")

    def test_the_library_follows_the_chapters(self):
        for chapter, kept, dropped in [
            (
                "02",
                ["libraries/dmem/cuda_check/include/dmem/cuda_check.hpp"],
                [
                    "dmem/core",
                    "dmem/d_data",
                    "libraries/opencl",
                    "opencl_recorder",
                    "harness/fft_layout",
                ],
            ),
            (
                "03",
                ["libraries/opencl/helpers/include/ocl/session.hpp"],
                ["include/dmem", "swap_red_blue"],
            ),
            (
                "11",
                ["libraries/dmem/core/include/dmem/d_mem.hpp"],
                ["dmem/fft", "/pipeline", "gaussian", "transpose"],
            ),
        ]:
            said = self.workbook("handout", "--out", chapter, "--only", chapter)
            files = self.files(self.here / chapter / "common")
            self.assertLess(set(kept), files)
            self.assertEqual([path for path in files if any(each in path for each in dropped)], [])
            for path in re.findall(r"common/(\S+\w)", said):
                self.assertIn(path, files)

    def test_a_plain_dmem_is_told(self):
        private = shutil.copytree(PRIVATE, self.here / "private")
        declarations = private / "chapters/90-course/CMakeLists.txt"
        declarations.write_text(declarations.read_text().replace("POINTS 2", "POINTS 2 USES dmem"))
        environment = {**self.elsewhere(), "WORKBOOK_GRADING_DIR": str(self.here / "copies")}
        for name in ("twice", "magnitude"):
            said = self.workbook(
                "handout", "--out", name, "--only", name, "--private", private, env=environment
            )
            self.assertEqual("whole dmem library" in said, name == "twice", said)

    def test_only_what_is_declared_or_named_is_shipped(self):
        private = shutil.copytree(PRIVATE, self.here / "private")
        named = ["chapters/90-course/include/a/types.hpp", "chapters/90-course/figures/f.svg"]
        named += ["tests/90-course/helper.hpp"]
        strays = ["chapters/90-course/twice_solution.cu", "tests/90-course/twice_hidden.cpp.old"]
        strays += ["chapters/90-course/include/answer.hpp", "tests/90-course/hidden_helper.hpp"]
        self.folder("private", dict.fromkeys(named + strays, ""))
        for path, line in {
            "chapters/90-course/starters/twice.cu": '#include <a/types.hpp>\n// "answer.hpp"',
            "chapters/90-course/README.md": "![](figures/f.svg)",
            "chapters/90-course/CMakeLists.txt": "# twice_solution.cu",
            "tests/90-course/twice_test.cpp": '#include "helper.hpp"',
            f"tests/{MAGNITUDE}_hidden.cpp": '#include "hidden_helper.hpp"',
        }.items():
            (private / path).write_text(f"{(private / path).read_text()}{line}\n")
        environment = {**self.elsewhere(), "WORKBOOK_GRADING_DIR": str(self.here / "copies")}
        words = ["--only", "90", "open_icd_loader", "--private", private]
        said = self.workbook("handout", "--out", "week", *words, env=environment)
        files = self.files(self.here / "week")
        self.assertEqual([path for path in named + strays if path in files], named)
        shipped, left_out = said.split("Left out")
        self.assertEqual([path for path in named + strays if path in shipped], named)
        self.assertEqual([path for path in named + strays if path in left_out], strays)
        # What a chapter's CMakeLists.txt has beside its declarations stays.
        self.assertIn("tests/05-opencl-without-sdk/stub_loader.cpp", files)
        self.call(["cmake", "-S", "week", "--preset", "cpu"], env=self.elsewhere())

    def test_no_chapter_lacks_a_header(self):
        headers = {path.partition("/include/")[2] for path in self.files(ROOT / "common")}
        for chapter in sorted(each.name for each in (ROOT / "chapters").iterdir()):
            self.workbook("handout", "--out", chapter, "--only", chapter)
            home = self.here / chapter
            kept = {path.partition("/include/")[2]: home / path for path in self.files(home)}
            # Every source that it compiles, and every header that one of those includes.
            files = [
                *home.rglob("*.cu"),
                *home.rglob("*.cpp"),
                *ROOT.glob(f"solutions/{chapter}/*"),
            ]
            for file in files:
                text = re.sub(r"(?s)#if __has_include.*?#endif", "", file.read_text())
                wanted = set(re.findall(r"#include <(.*)>", text)) & headers
                self.assertEqual(wanted - set(kept), set(), file)
                beside = {
                    (file.parent / path).resolve() for path in re.findall(r'#include "(.*)"', text)
                }
                for path in re.findall(r'#include "(\.\./.*)"', text):
                    self.assertTrue((file.parent / path).is_file(), f"{file} lacks {path}")
                found = {kept[name] for name in wanted} | set(filter(Path.is_file, beside))
                files += found - set(files)
            self.call(["cmake", "-S", home, "--preset", "cpu"], 0, env=self.elsewhere())

    def test_every_declared_answer_is_a_file(self):
        catalog = json.loads(
            (Path(os.environ["RUNNER_PROGRAM"]).parents[1] / "workbook.json").read_text()
        )
        paths = [path for each in catalog["exercises"] for path in each["answer_in"]]
        self.assertTrue(paths)
        self.assertEqual([path for path in paths if not (ROOT / path).is_file()], [])

    def test_archives_and_folders(self):
        self.workbook(
            "handout", "--out", "week.tar.gz", "--only", "01", "--github", "--points", "01=2"
        )
        with tarfile.open(self.here / "week.tar.gz") as archive:
            self.assertEqual(archive.getmember("week/workbook").mode, 0o755)
            workflow = archive.extractfile("week/.github/workflows/grade.yml").read().decode()
            self.assertIn("week/common/tools/classroom/grade.py", archive.getnames())
            self.assertIn("week/tests/01-first-kernel/round_trip_test.cpp", archive.getnames())
        self.assertIn("--points=01-first-kernel/first_squares=2", workflow)
        taken = self.folder("taken", {"mine.txt": "keep"})
        self.assertIn("not an empty folder", self.workbook("handout", "--out", taken, status=2))
        self.assertEqual(self.files(taken), {"mine.txt"})


unittest.main()
