"""Runs dmem's operations on NumPy arrays, through driver.cu. An image is [plane, y, x]."""

import itertools
import os
import subprocess
import unittest

import numpy as np

TYPES = (np.uint8, np.uint16, np.float32)
BORDERS = {"nearest": 0, "reflect": 1, "mirror": 2, "grid-wrap": 3, "constant": 4}  # SciPy's names
MARK = 0xFF  # as a float, NaN
ON_GPU = os.environ.get("DMEM_DEVICE") == "gpu"


class Refused(Exception):
    pass


class Operations(unittest.TestCase):
    """Each class has its own driver, whose exit status says if the CPU device found a fault."""

    @classmethod
    def setUpClass(cls):
        pipe = subprocess.PIPE
        cls.driver = subprocess.Popen([os.environ["DMEM_DRIVER"]], stdin=pipe, stdout=pipe)

    @classmethod
    def tearDownClass(cls):
        cls.driver.communicate()
        assert cls.driver.returncode == 0, "the driver failed; see its messages"

    def setUp(self):
        self.random = np.random.default_rng(1)
        self.case = {}

    def shortDescription(self):
        """A failure is reported with the case that a generator below had reached."""
        return str(getattr(self, "case", ""))

    def image(self, dtype, *shape):
        if dtype == np.float32:
            return self.random.normal(0, 100, shape).astype(dtype)
        return self.random.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)

    def placings(self):
        """Aligned rows, as an allocation has them, and then those of a window."""
        for aligned in (True, False):
            self.case = dict(aligned=aligned)
            yield aligned

    def call(self, name, images, numbers=(), aligned=True, stack=(1, 1), writes=None):
        """Returns the numbers that came back. Only the samples of the image `writes` may change,
        and they are copied into it. `stack` is the slices and frames of each image they fit."""
        places, end = {}, 0
        for image in images:
            if id(image) in places:
                continue
            size, (planes, h, w) = image.itemsize, image.shape
            pitch = -(-w * size // 64) * 64 if aligned else (w + 2) * size
            plane_pitch = pitch * (h + 1) + (0 if aligned else size)
            start = -(-end // 64) * 64 + 64 + (0 if aligned else size)
            places[id(image)] = (start, pitch, plane_pitch)
            end = start + plane_pitch * planes
        memory = np.full(end + 64, MARK, np.uint8)

        def within(buffer, image):
            start, pitch, plane_pitch = places[id(image)]
            strides = (plane_pitch, pitch, image.itemsize)
            return np.ndarray(image.shape, image.dtype, buffer, start, strides)

        words = [name, memory.size, len(images), len(numbers)]
        for image in images:
            within(memory, image)[...] = image
            grouping = stack if len(image) % (stack[0] * stack[1]) == 0 else (1, 1)
            words += [image.itemsize, *places[id(image)], *image.shape[::-1], *grouping]
        line = " ".join(map(str, [*words, *map(float, numbers)]))
        self.driver.stdin.write(line.encode() + b"\n" + memory.tobytes())
        self.driver.stdin.flush()
        status, _, rest = self.driver.stdout.readline().decode().partition(" ")
        after = np.frombuffer(self.driver.stdout.read(memory.size), np.uint8)
        if writes is not None and status != "refused":
            writes[...] = within(memory, writes)[...] = within(after, writes)
        self.assertTrue(np.array_equal(memory, after), "memory outside the output changed")
        if status == "refused":
            raise Refused(rest)
        return np.array([float(word) for word in rest.split()])

    def made(self, name, inputs, numbers=(), dtype=None, shape=None, **options):
        """The output of an operation. It is like the first input unless told otherwise."""
        output = np.full(shape or inputs[0].shape, 77, dtype or inputs[0].dtype)
        self.call(name, [*inputs, output], numbers, writes=output, **options)
        return output

    def assert_rounded(self, found, exact, error=2e-6, largest=None):
        """`found` is `exact`, rounded and saturated, to within `error` times its largest value.
        Where terms may cancel, the error depends on the `largest` sum of their magnitudes."""
        slack = error * (largest or np.abs(exact[np.isfinite(exact)]).max(initial=0))
        if found.dtype != np.float32:
            exact, slack = np.clip(np.nan_to_num(exact), 0, np.iinfo(found.dtype).max), slack + 0.5
        np.testing.assert_allclose(found.astype(float), exact, rtol=0, atol=slack)

    def assert_refused(self, words, name, images, numbers=(), **options):
        with self.assertRaisesRegex(Refused, words):
            self.call(name, images, numbers, **options)

    def filter_cases(self, sizes):
        """Yields (image, size, SciPy's border options, ours, aligned). Each size meets each type,
        and the borders and shapes take turns. A GPU is fast enough for every combination."""
        shapes = [(1, 21, 530), (2, 37, 45), (1, 2, 3), (1, 1, 1)]
        settings = list(itertools.product(BORDERS, shapes, (True, False)))
        if ON_GPU:
            settings += [("mirror", (2, 301, 1111), True)]
        turns = itertools.cycle(self.random.permutation(len(settings)))
        for size, dtype in itertools.product(sizes, TYPES):
            some = [("nearest", shapes[0], True), *(settings[next(turns)] for _ in range(2))]
            for mode, shape, aligned in settings if ON_GPU else some:
                self.case = dict(size=size, type=dtype, mode=mode, shape=shape, aligned=aligned)
                options = {"mode": mode.replace("grid-", ""), "cval": 9}
                yield self.image(dtype, *shape), size, options, [BORDERS[mode], 9], aligned
