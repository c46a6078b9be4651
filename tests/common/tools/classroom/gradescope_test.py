"""The autograder in a mock of Gradescope's folders, where the container is the sandbox."""

import json
import os
import shutil
import unittest
import zipfile

from misconduct import check_that_it_earns_nothing
from support import COURSE, MAGNITUDE, PRIVATE, Scratch, needs

needs(os.getuid() == 0, "root")


class Gradescope(Scratch):
    def test_set_up_and_run(self):
        self.here.chmod(0o755)
        said = self.workbook("autograder", "--out", "a.zip", *COURSE, "--points", "twice=3")
        self.assertIn("2 exercises, 9 points, seed 7", said)
        top = self.here / "autograder"
        with zipfile.ZipFile(self.here / "a.zip") as archive:
            self.assertFalse([name for name in archive.namelist() if "solutions/" in name])
            archive.extractall(top / "source")
        environment = {**self.elsewhere(), "WORKBOOK_GRADING_DIR": str(self.here / "copies")}
        self.call(["bash", top / "source/setup.sh"], env=environment)

        shutil.copy(top / "source/run_autograder", top)
        shutil.copytree(PRIVATE / "solutions", top / "submission")
        (top / "results").mkdir()
        said = self.call(["sh", top / "run_autograder"], env=environment)
        self.assertNotRegex(said, "building|exercises tried")
        results = json.loads((top / "results/results.json").read_text())
        self.assertEqual((results["score"], results["extra_data"]["seed"]), (9, 7))
        self.assertIn("passed: a large number", results["tests"][0]["output"])
        self.assertIn("magnitude equals the solution", said)

        # As if it were a whole checkout.
        home = top / "source/workbook"
        shutil.copytree(PRIVATE / "solutions", home / "solutions")

        def grade(*words):
            options = ["--out", self.out, "--container-is-sandbox"]
            self.call(["sh", home / "workbook", "grade", *words, *options], env=environment)

        check_that_it_earns_nothing(self, grade, home / f"solutions/{MAGNITUDE}.cu")
        self.assertEqual(home.stat().st_mode & 0o777, 0o755)


unittest.main()
