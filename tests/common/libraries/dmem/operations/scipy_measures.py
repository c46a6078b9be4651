"""The pointwise operations and the measurements, against NumPy and SciPy."""

import itertools

import numpy as np
from driver import ON_GPU, TYPES, Operations
from scipy import ndimage

SHAPES = [(2, 5, 601), (1, 2, 511), (1, 1, 1)] + ([(3, 1001, 4099)] if ON_GPU else [])


class Pointwise(Operations):
    def test_convert_and_threshold(self):
        for source, target, shape in itertools.product(TYPES, TYPES, SHAPES):
            for aligned in self.placings():
                image = self.image(source, *shape)
                found = self.made("convert", [image], [1.7, -20], target, aligned=aligned)
                self.assert_rounded(found, image * np.float64(1.7) - 20)
                level = image.flat[0]
                found = self.made("threshold", [image], [level, 200], target, aligned=aligned)
                np.testing.assert_array_equal(found, (image > level) * 200)

    def test_threshold_of_integers_takes_any_level(self):
        image = np.uint8([[[0, 1, 2, 255]]])
        for level in (-0.5, 1.5, 254.5, 1e30, -np.inf, np.nan):
            found = self.made("threshold", [image], [level, 300])
            np.testing.assert_array_equal(found, (image.astype(float) > level) * 255)

    def test_rounding_is_to_even_and_saturates(self):
        image = np.float32([[[0.5, 1.5, 2.5, 254.5, 255.5, -0.7, 7e4, np.inf, -np.inf, np.nan]]])
        found = self.made("convert", [image], [1, 0], np.uint8)
        self.assertEqual(found.ravel().tolist(), [0, 2, 2, 254, 255, 0, 255, 255, 0, 0])
        found = self.made("convert", [image], [1, 0], np.uint16)
        self.assertEqual(found.ravel().tolist(), [0, 2, 2, 254, 256, 0, 65535, 65535, 0, 0])

    def test_arithmetic(self):
        for turn, (first, *floats) in enumerate(
            itertools.product(TYPES, (False, True), (False, True))
        ):
            second, target = (np.float32 if each else first for each in floats)
            images = [self.image(first, 1, 5, 531), self.image(second, 1, 5, 531)]
            images[1][0, 0, :3] = 0
            a, b = (image.astype(float) for image in images)
            with np.errstate(all="ignore"):
                quotient = np.where((b == 0) & (target != np.float32), 0, a * 3 / b)
            for name, numbers, exact in [
                ("add", [], a + b),
                ("subtract", [], a - b),
                ("absolute_difference", [], abs(a - b)),
                ("add_weighted", [0.25, 0.5, 3], a / 4 + b / 2 + 3),
                ("multiply", [1 / 64], a * b / 64),
                ("divide", [3], quotient),
            ]:
                with self.subTest(name=name, types=(first, second, target)):
                    found = self.made(name, images, numbers, target, aligned=turn % 2 == 0)
                    self.assert_rounded(found, exact, 2e-7)

    def test_every_quotient_of_bytes(self):
        a, b = np.indices((1, 256, 256), np.uint8)[1:]
        exact = np.where(b == 0, 0, np.rint(a / np.maximum(b, 1)))
        np.testing.assert_array_equal(self.made("divide", [a, b], [1]), exact)

    def test_one_plane_or_one_slice_serves_a_stack_in_place(self):
        for planes in (1, 2):
            stack, dark = self.image(np.float32, 6, 3, 140), self.image(np.float32, planes, 3, 140)
            exact = stack - np.tile(dark, (6 // planes, 1, 1))
            self.call("subtract", [stack, dark, stack], stack=(3, 1), writes=stack)
            np.testing.assert_array_equal(stack, exact)

    def test_map_pixels(self):
        for aligned in self.placings():
            a, b, c = (self.image(dtype, 2, 6, 301) for dtype in (np.uint16, np.uint8, np.float32))
            b |= 1
            self.assert_rounded(
                self.made("map_pixels", [a, b, c], aligned=aligned), a // b + c.astype(float)
            )

    def test_refusals(self):
        a, words, three = (
            self.image(np.uint8, 2, 4, 5),
            self.image(np.uint16, 2, 4, 5),
            self.image(np.uint8, 3, 4, 5),
        )
        self.assert_refused("an input is 5x4x3", "add", [a, three, a])
        self.assert_refused("uint8 does not go with one of uint16", "add", [a, words, a])


class Reductions(Operations):
    def test_statistics(self):
        for dtype, shape in itertools.product(TYPES, SHAPES):
            for aligned in self.placings():
                image = self.image(dtype, *shape)
                planes = image.reshape(len(image), -1).astype(float)
                exact = [[p.size, p.min(), p.max(), p.mean(), p.std()] for p in planes]
                found = self.call("statistics", [image], aligned=aligned)
                np.testing.assert_allclose(found, np.ravel(exact), rtol=1e-10)

    def test_statistics_leave_nan_out_and_keep_a_small_deviation(self):
        image = (1e6 + self.random.normal(0, 0.1, (2, 9, 200))).astype(np.float32)
        image[0, 0, :7] = image[1] = np.nan
        kept = image[0].ravel()[7:].astype(float)
        exact = [kept.size, kept.min(), kept.max(), kept.mean(), kept.std(), 0, *[np.nan] * 4]
        np.testing.assert_allclose(self.call("statistics", [image]), exact, rtol=1e-10)

    def test_histogram(self):
        for dtype, (bins, low, high) in itertools.product(
            TYPES, [(7, 3, 255), (49, -98, 49), (10000, 0, 60000)]
        ):
            for aligned in self.placings():
                image = self.image(dtype, 2, 9, 601)
                image[0, 0, :2] = high % 256, 0
                counts = self.made(
                    "histogram",
                    [image],
                    [bins, low, high],
                    np.uint32,
                    (1, 1, 2 * bins),
                    aligned=aligned,
                )
                exact = [np.histogram(plane.astype(float), bins, (low, high))[0] for plane in image]
                np.testing.assert_array_equal(counts.ravel(), np.ravel(exact))

    def test_otsu_leaves_the_least_variance_within_the_classes(self):
        for dtype, scale in zip(TYPES, (1, 200, 0.01), strict=True):
            two = np.append(self.random.normal(60, 12, 700), self.random.normal(130, 25, 300))
            image = (two.clip(0, 255) * scale).astype(dtype).reshape(2, 10, 50)
            values = image.ravel().astype(float)
            if dtype == np.float32:
                counts, edges = np.histogram(values, 256)
                values = np.repeat((edges[1:] + edges[:-1]) / 2, counts)
            levels = np.unique(values)[:-1]
            within = [
                sum(c.size * c.var() for c in (values[values <= t], values[values > t]))
                for t in levels
            ]
            np.testing.assert_allclose(
                self.call("otsu_level", [image]), levels[np.argmin(within)], 1e-6
            )
            self.assertEqual(self.call("otsu_level", [np.full((1, 2, 2), 5, dtype)]), 5)

    def test_project(self):
        for dtype, slices, how in itertools.product(TYPES, (1, 6), range(4)):
            for aligned in self.placings():
                stack = self.image(dtype, 2 * slices * 3, 2, 531)
                theirs = (np.max, np.min, np.mean, np.sum)[how]
                exact = theirs(stack.reshape(2, slices, 3, 2, 531).astype(float), 1).reshape(
                    6, 2, 531
                )
                target = np.float32 if how == 3 else dtype
                found = self.made(
                    "project",
                    [stack],
                    [how],
                    target,
                    exact.shape,
                    aligned=aligned,
                    stack=(slices, 2),
                )
                self.assert_rounded(found, exact, 2e-7)

    def test_refusals(self):
        a, counts = self.image(np.float32, 4, 4, 5), np.zeros((1, 1, 16), np.uint32)
        self.assert_refused("needs an output of 5x4x2", "project", [a, a[:1]], [0], stack=(2, 1))
        self.assert_refused("rising", "histogram", [a, counts], [4, 1, 1])
        self.assert_refused("number of bins", "histogram", [a, counts], [0, 0, 1])
        a[0, 0, 0] = np.inf
        self.assert_refused("infinite", "otsu_level", [a])


class Shapes(Operations):
    def masks(self):
        h, w = (1500, 2077) if ON_GPU else (70, 141)
        noise = self.random.random((1, h, w))
        blobs = ndimage.gaussian_filter(noise, (0, 3, 3))
        snake = np.zeros_like(noise)
        snake[0, :, ::2] = snake[0, 0, 1::4] = snake[0, -1, 3::4] = 1
        one_hole = np.ones_like(noise)
        one_hole[0, h - 2, 5] = 0
        masks = [noise < share for share in (0.3, 0.45, 0.6, 0.995)]
        masks += [blobs > 0.5, snake, one_hole, np.indices(noise.shape).sum(0) % 2, noise * 0]
        masks += [
            self.random.random(shape) < 0.7 for shape in [(3, 33, 64), (1, 1, 99), (1, 99, 1)]
        ]
        # Wider than a tile of `label`, and with long ways between the zeros.
        masks += [self.random.random((1, 35, 530)) < share for share in (0.42, 0.6, 0.9995)]
        y, x = np.mgrid[:35, :290]
        masks += [np.array([(x + y) % 4 == 3, (x - y) % 4 == 0]), np.array([x != 8 * y])]
        if ON_GPU:
            masks += [self.random.random((1, 4200, 4100)) < share for share in (0.59, 0.99999)]
        for turn, mask in enumerate(masks):
            self.case = dict(mask=turn)
            yield (mask * 3).astype(TYPES[turn % 3]), turn % 2 == 0

    def test_label(self):
        for mask, aligned in self.masks():
            for corners in (0, 1):
                exact = [
                    ndimage.label(plane, np.ones((3, 3)) if corners else None)[0] for plane in mask
                ]
                found = self.made("label", [mask], [corners], np.int32, aligned=aligned)
                np.testing.assert_array_equal(found, exact)

    def test_distance(self):
        for mask, aligned in self.masks():
            exact = np.array([ndimage.distance_transform_edt(plane) for plane in mask])
            found = self.made("distance_transform", [mask], [], np.float32, aligned=aligned)
            np.testing.assert_allclose(found, exact, rtol=2e-7)
        found = self.made("distance_transform", [np.ones((1, 3, 40), np.uint8)], [], np.float32)
        np.testing.assert_array_equal(found, np.inf)

    def test_distance_along_the_longest_sides(self):
        for shape in [(1, 1, 32768), (1, 32768, 1)] if ON_GPU else [(1, 1, 32768)]:
            mask = np.ones(shape, np.uint8)
            mask.flat[0] = 0
            found = self.made("distance_transform", [mask], [], np.float32)
            np.testing.assert_allclose(found.ravel(), np.arange(32768), rtol=2e-7)
        long = np.ones((1, 1, 32769), np.float32)
        self.assert_refused("from 1 to 32768", "distance_transform", [long, long])

    def test_measure_regions(self):
        labels, count = ndimage.label(self.random.random((1, 70, 141)) < 0.55)
        labels, numbers = labels.astype(np.int32), np.arange(1, count + 1)
        for dtype in TYPES:
            image = self.image(dtype, *labels.shape)
            found = self.call("measure_regions", [labels, image], aligned=False).reshape(-1, 12)
            _, y, x = np.transpose(ndimage.center_of_mass(labels > 0, labels, numbers))
            boxes = [
                (c.start, r.start, c.stop - c.start, r.stop - r.start)
                for _, r, c in ndimage.find_objects(labels)
            ]
            functions = (ndimage.sum, ndimage.mean, ndimage.minimum, ndimage.maximum)
            values = [function(image.astype(float), labels, numbers) for function in functions]
            exact = np.column_stack(
                [numbers, np.bincount(labels.ravel())[1:], x, y, boxes, *values]
            )
            np.testing.assert_allclose(found, exact, rtol=1e-10)
        self.assertEqual(self.call("measure_regions", [labels * 0, image]).size, 0)
        self.assert_refused("one plane", "measure_regions", [labels, image[:, 1:]])
        self.assert_refused("largest label", "measure_regions", [labels + 2**30, image])

    def test_find_shifts_recovers_scipys(self):
        shifts = [(0, 0), (3, -5), (-0.5, 0.25), (7.3, 11.8), (-12.6, -4.1)]
        for dtype, blur in zip(TYPES, (1, 3, 2), strict=True):
            scene = ndimage.gaussian_filter(self.random.normal(size=(200, 220)), blur)
            scene = 120 + scene * (25 / scene.std())
            moved = np.array([ndimage.shift(scene, (y, x))[40:141, 40:167] for x, y in shifts])
            moved = (moved + self.random.normal(0, 1, moved.shape)).clip(0, 255).astype(dtype)
            unrelated = self.image(dtype, 1, 101, 127)
            found = self.call(
                "find_shifts", [moved[:1], np.vstack([moved, unrelated])], aligned=False
            ).reshape(-1, 3)
            np.testing.assert_allclose(found[:-1, :2], shifts, atol=0.05)
            np.testing.assert_allclose(found[0, 2], 1, atol=0.01)
            self.assertLess(found[-1, 2], 0.25)
        self.assert_refused("must be one plane", "find_shifts", [moved, moved])
        flat = np.full((1, 16, 16), 5, np.uint8)
        np.testing.assert_array_equal(self.call("find_shifts", [flat, flat]), 0)
