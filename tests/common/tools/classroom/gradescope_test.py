"""The autograder in a mock of Gradescope's folders, where the container is the sandbox."""

import json
import os
import shutil
import unittest
import zipfile

from misconduct import can_read, check_that_it_earns_nothing
from support import COURSE, MAGNITUDE, PRIVATE, RIGHT_TWICE, Scratch, needs

needs(os.getuid() == 0, "root")


class Gradescope(Scratch):
    def test_set_up_and_run(self):
        self.here.chmod(0o755)
        said = self.workbook(
            "autograder",
            "--out",
            "a.zip",
            *COURSE,
            "--points",
            "twice=3",
            "--hidden-visibility",
            "after_due_date",
        )
        self.assertIn("2 exercises, 9 points, seed 7", said)
        self.assertIn("base image Ubuntu 22.04", said)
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
        visible, hidden, _ = results["tests"]
        self.assertNotIn("a large number", visible["output"])
        self.assertIn("passed: a large number", hidden["output"])
        self.assertEqual((visible["score"], hidden["score"]), (4, 2))
        self.assertEqual(hidden["visibility"], "after_due_date")
        self.assertEqual(results["extra_data"]["flags"], [])
        self.assertIn("magnitude equals the solution", said)

        metadata = top / "submission_metadata.json"
        metadata.write_text("{}")
        metadata.chmod(0o644)
        (top / f"submission/{MAGNITUDE}.cu").write_text(can_read(metadata))
        self.call(["sh", top / "run_autograder"], env=environment)
        self.assertEqual(json.loads((top / "results/results.json").read_text())["score"], 3)

        # Classroom 50's bundle, in the same place so that most of the build is kept.
        self.workbook("autograder", "--out", "c.zip", *COURSE, "--classroom50")
        shutil.rmtree(top / "source/workbook/tests")
        zipfile.ZipFile(self.here / "c.zip").extractall(top / "source")
        self.assertFalse(list((top / "source/workbook/tests").rglob("*_hidden.cpp")))
        repository = self.folder("repository", {"twice.cu": RIGHT_TWICE})
        variables = {**environment, "CLASSROOM": "gpu", "ASSIGNMENT": "week-1", "OWNER": "ana"}
        self.call(["python3", top / "source/autograder.py"], env=variables, cwd=repository)
        result = json.loads((repository / "result.json").read_text())
        wanted = {"schema": "classroom50/result/v1", "owner": "ana", "score": 200, "max-score": 800}
        self.assertEqual({key: result[key] for key in wanted}, wanted)

        # As if it were a whole checkout.
        home = top / "source/workbook"
        shutil.copytree(PRIVATE / "solutions", home / "solutions")

        def grade(*words):
            options = ["--out", self.out, "--container-is-sandbox"]
            self.call(["sh", home / "workbook", "grade", *words, *options], env=environment)

        check_that_it_earns_nothing(self, grade, home / f"solutions/{MAGNITUDE}.cu")
        self.assertEqual(home.stat().st_mode & 0o777, 0o755)


unittest.main()
