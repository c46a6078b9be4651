"""Scratch folders, submissions, and the real commands on a small private book."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
PRIVATE = Path(__file__).resolve().parent / "private"
MAGNITUDE = "90-course/magnitude"
TWICE = "90-course/twice"
COURSE = ["--private", PRIVATE, "--only", "90", "--seed", "7"]


def needs(condition, what):
    if not condition:
        print(f"skipped: it needs {what}")
        sys.exit(0)


def has_bubblewrap():
    probe = ["sh", "-c", "bwrap --unshare-all --ro-bind / / --proc /proc true"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def answer(body, name="magnitude", before=""):
    headers = "cstdio cstdlib cstring string fcntl.h signal.h unistd.h"
    includes = "".join(f"#include <{each}>\n" for each in headers.split())
    return f"{includes}{before}\nnamespace exercise {{\nint {name}(int x) {{\n{body}\n}}\n}}\n"


RIGHT = "return x > 0 ? x : 0 - x;"
RIGHT_TWICE = answer("return x + x;", "twice")


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Scratch(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" scratch")
        self.addCleanup(folder.cleanup)
        self.here = Path(folder.name).resolve()
        self.out = self.here / "marks"

    def folder(self, name, files):
        (self.here / name).mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            file = self.here / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.here / name

    def students(self, **texts):
        return [self.folder(name, {"magnitude.cu": text}) for name, text in texts.items()]

    def command(self, *words):
        return [os.environ["RUNNER_PROGRAM"], *map(str, words)]

    def call(self, words, status=0, **options):
        options.setdefault("cwd", self.here)
        done = subprocess.run(words, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def workbook(self, *words, status=0, **options):
        return self.call(self.command(*words), status, **options)

    def grade(self, *words, private=PRIVATE, **options):
        course = [*COURSE, "--private", private]
        return self.workbook("grade", *words, "--out", self.out, *course, **options)

    def results(self, name):
        return json.loads((self.out / name / "results.json").read_text())

    def entry(self, name, id=MAGNITUDE):
        return next(each for each in self.results(name)["tests"] if each["name"] == id)

    def gradebook(self):
        with open(self.out / "gradebook.csv", encoding="utf-8-sig", newline="") as file:
            return {row["name"]: row for row in csv.DictReader(file)}

    def elsewhere(self):
        """The environment of a workbook that is built in the scratch folder."""
        return {**os.environ, "CCACHE_BASEDIR": str(self.here)}
