"""The conventions that dmem takes from OpenCV."""

import itertools

import cv2
import numpy as np
from driver import TYPES, Operations


class OpenCv(Operations):
    def test_resize(self):
        ways = {1: cv2.INTER_LINEAR, 2: cv2.INTER_CUBIC, 3: cv2.INTER_AREA}
        sizes = [(17, 41), (9, 8), (50, 133)]
        for dtype, how, (h, w) in itertools.product(TYPES, ways, sizes):
            with self.subTest(type=dtype, how=how, size=(h, w)):
                image = self.image(dtype, 1, 23, 55)
                exact = cv2.resize(image[0].astype(float), (w, h), interpolation=ways[how])
                found = self.made("resize", [image], [how], shape=(1, h, w), aligned=False)
                self.assert_rounded(found[0], exact, 2e-5)

    def test_warp(self):
        """OpenCV 4 rounds each position to 1/32 of a pixel, so these land on such positions."""
        back = np.array([[0.75, 0.28125, -4.5], [-0.40625, 1.125, 6.03125], [0, 0, 1]])
        forward = np.linalg.inv(back)
        borders = [cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101]
        borders += [cv2.BORDER_WRAP, cv2.BORDER_CONSTANT]
        ways = {1: cv2.INTER_LINEAR, 2: cv2.INTER_CUBIC}
        for dtype, how, border in itertools.product(TYPES, ways, range(5)):
            with self.subTest(type=dtype, how=how, border=border):
                image = self.image(dtype, 1, 23, 35)
                exact = cv2.warpAffine(
                    image[0].astype(np.float32),
                    forward[:2],
                    (45, 33),
                    None,
                    ways[how],
                    borders[border],
                    9,
                )
                found = self.made(
                    "warp", [image], [how, *forward.ravel(), border, 9], shape=(1, 33, 45)
                )
                self.assert_rounded(found[0], exact, 2e-5)

    def test_perspective(self):
        y, x = np.mgrid[:40, :50]
        image = (np.sin(x / 7) * np.cos(y / 9)).astype(np.float32)
        matrix = np.array([[0.9, 0.2, 3], [-0.1, 1.1, 2], [0.004, -0.003, 1]])
        exact = cv2.warpPerspective(
            image, matrix, (50, 40), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
        )
        self.assert_rounded(
            self.made("warp", [image[None]], [2, *matrix.ravel(), 0, 0])[0], exact, 1e-2
        )

    def test_rotation(self):
        found = self.call("rotation", [], [25, 10, 20, 1.5]).reshape(3, 3)
        np.testing.assert_allclose(found[:2], cv2.getRotationMatrix2D((10, 20), 25, 1.5))

    def test_otsu_and_threshold(self):
        image = np.append(self.random.normal(60, 12, 700), self.random.normal(130, 25, 300))
        image = image.clip(0, 255).astype(np.uint8).reshape(1, 20, 50)
        level, exact = cv2.threshold(image[0], 0, 255, cv2.THRESH_OTSU)
        self.assertEqual(self.call("otsu_level", [image]), level)
        np.testing.assert_array_equal(self.made("threshold", [image], [level, 255])[0], exact)

    def test_integer_arithmetic(self):
        a, b = self.image(np.uint8, 1, 30, 50), self.image(np.uint8, 1, 30, 50)
        ways = {"add": cv2.add, "subtract": cv2.subtract, "absolute_difference": cv2.absdiff}
        for name, theirs in {**ways, "multiply": cv2.multiply, "divide": cv2.divide}.items():
            np.testing.assert_array_equal(self.made(name, [a, b], [1])[0], theirs(a[0], b[0]))
