"""What the tests against other programs share. The first argument is workbook-convert."""

import importlib
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        skip(f"{sys.executable} has no module {name}")


np = module("numpy")


def random_array(shape, dtype):
    generator = np.random.default_rng(sum(shape))
    if np.dtype(dtype).kind == "f":
        return (generator.standard_normal(shape) * 1000).astype(dtype)
    limits = np.iinfo(dtype)
    return generator.integers(limits.min, limits.max, shape, dtype, endpoint=True)


class Files(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def path(self, name):
        return str(self.folder / name)

    def run_convert(self, *arguments):
        return subprocess.run(
            [sys.argv[1], *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )

    def convert(self, source, target, *options):
        """Returns the new file's path, and keeps convert's notes in self.notes."""
        result = self.run_convert(source, target, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.notes = result.stderr
        return self.path(target)

    def new_image(self, array, axes, target, *options):
        """Writes an image that comes from no TIFF."""
        np.save(self.path("new.npy"), array)
        return self.convert("new.npy", target, f"--axes={axes}", *options)

    def samples(self, source, *options):
        return np.load(self.convert(source, "samples.npy", *options))

    def assert_same(self, found, expected):
        self.assertEqual((found.shape, found.dtype), (expected.shape, expected.dtype))
        np.testing.assert_array_equal(found, expected)


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
