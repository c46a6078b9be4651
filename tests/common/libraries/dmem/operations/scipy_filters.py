"""The operations that read around each pixel, against scipy.ndimage."""

import itertools

import numpy as np
from driver import BORDERS, ON_GPU, TYPES, Operations
from scipy import ndimage


def padded(function, image, margin, mode, cval):
    """Applies a filter of SciPy's to an image that NumPy has extended, since SciPy's own borders
    go wrong once a filter is several times as large as the image."""
    names = {"nearest": "edge", "reflect": "symmetric", "mirror": "reflect"}
    value = {"constant_values": cval} if mode == "constant" else {}
    margins = [(0, 0), (margin, margin), (margin, margin)]
    wide = np.pad(image.astype(float), margins, names.get(mode, mode), **value)
    return function(wide)[:, margin:-margin, margin:-margin]


def peak(image, *weights):
    """The largest sum of magnitudes that the weights can make of the image and its border."""
    return max(float(np.abs(image).max()), 9) * np.prod([np.abs(each).sum() for each in weights])


class Linear(Operations):
    def test_borders_have_scipys_meanings(self):
        image = self.image(np.float32, 1, 9, 11)
        for mode, number in BORDERS.items():
            exact = ndimage.uniform_filter(image.astype(float), (1, 5, 7), mode=mode, cval=9)
            self.assert_rounded(self.made("box_blur", [image], [7, 5, number, 9]), exact)

    def test_gaussian(self):
        radii = [*range(11), 16, 48, 127] if ON_GPU else [0, 1, 4, 5, 8, 12, 48]
        for image, radius, options, border, aligned in self.filter_cases(radii):
            sigma = 0.4 * radius + 0.5

            def blur(wide, sigma=sigma, radius=radius):
                return ndimage.gaussian_filter(wide, (0, sigma, sigma), truncate=radius / sigma)

            found = self.made("gaussian_blur", [image], [sigma, radius, *border], aligned=aligned)
            self.assert_rounded(
                found, padded(blur, image, radius + 1, **options), largest=peak(image)
            )

    def test_box(self):
        for image, (w, h), options, border, aligned in self.filter_cases([(3, 3), (4, 9)]):
            exact = padded(lambda a, s=(1, h, w): ndimage.uniform_filter(a, s), image, 9, **options)
            self.assert_rounded(
                self.made("box_blur", [image], [w, h, *border], aligned=aligned), exact
            )

    def test_separable_into_every_type(self):
        outputs = itertools.cycle([*TYPES, np.float32])
        for image, (w, h), options, border, aligned in self.filter_cases(
            [(5, 5), (2, 19), (255, 1)]
        ):
            across, down = self.random.normal(size=w) / w, self.random.normal(size=h)

            def apply(wide, across=across, down=down):
                return ndimage.correlate1d(ndimage.correlate1d(wide, across, 2), down, 1)

            numbers = [w, h, *across, *down, *border]
            found = self.made("separable_filter", [image], numbers, next(outputs), aligned=aligned)
            self.assert_rounded(
                found, padded(apply, image, max(w, h), **options), largest=peak(image, across, down)
            )

    def test_correlate(self):
        for image, (w, h), options, border, aligned in self.filter_cases([(3, 3), (4, 6), (2, 15)]):
            weights = self.random.normal(size=(1, h, w))
            exact = padded(lambda a, k=weights: ndimage.correlate(a, k), image, 15, **options)
            numbers = [w, h, *weights.ravel(), *border]
            found = self.made("correlate", [image], numbers, np.float32, aligned=aligned)
            self.assert_rounded(found, exact, largest=peak(image, weights))

    def test_refusals(self):
        a, b, other = (self.image(np.uint16, 1, 4, w) for w in (5, 5, 6))
        self.assert_refused("overlap", "box_blur", [a, a], [3, 3, 0, 0])
        self.assert_refused("5x4x1, and the output 6x4x1", "box_blur", [a, other], [3, 3, 0, 0])
        self.assert_refused("from 1 to 255", "box_blur", [a, b], [256, 3, 0, 0])
        self.assert_refused("from 1 to 255", "separable_filter", [a, b], [0, 1, 1, 0, 0])
        self.assert_refused("sigma", "gaussian_blur", [a, b], [0, 3, 0, 0])
        self.assert_refused("cannot have 3 weights", "correlate", [a, b], [2, 2, 1, 1, 1, 0, 0])
        self.assert_refused("from 1 to 15", "correlate", [a, b], [16, 1, *[1] * 16, 0, 0])


class Ranks(Operations):
    def test_median(self):
        for image, side, options, border, aligned in self.filter_cases([3, 5, 7]):
            exact = padded(
                lambda a, s=(1, side, side): ndimage.median_filter(a, s), image, 3, **options
            )
            found = self.made("median", [image], [side, *border], aligned=aligned)
            np.testing.assert_array_equal(found, exact)

    def test_erode_and_dilate(self):
        filters = itertools.cycle(
            [("erode", ndimage.minimum_filter), ("dilate", ndimage.maximum_filter)]
        )
        sizes = [(3, 3), (3, 3), (7, 7), (1, 5), (13, 15), (31, 27)]
        for image, (w, h), options, border, aligned in self.filter_cases(sizes):
            name, theirs = next(filters)
            exact = padded(lambda a, f=theirs, s=(1, h, w): f(a, s), image, 15, **options)
            found = self.made(name, [image], [w, h, *border], aligned=aligned)
            np.testing.assert_array_equal(found, exact)

    def test_opening_and_closing_in_place(self):
        for dtype, name in itertools.product(TYPES, ["opening", "closing"]):
            image = self.image(dtype, 2, 19, 33)
            exact = getattr(ndimage, "grey_" + name)(image, (1, 3, 5), mode="nearest")
            self.call(name, [image, image], [5, 3, 0, 0], aligned=False, writes=image)
            np.testing.assert_array_equal(image, exact)

    def test_nan(self):
        image = self.image(np.float32, 1, 20, 20)
        image[0, 3, 3] = image[0, 8:19, 8:19] = np.nan
        high = np.nan_to_num(image, nan=np.inf)
        exact = ndimage.median_filter(high, (1, 3, 3), mode="nearest")
        np.testing.assert_array_equal(self.made("median", [image], [3, 0, 0]), exact)
        for side in (3, 9):
            exact = ndimage.minimum_filter(high, (1, side, side), mode="nearest")
            exact[np.isinf(exact)] = np.nan
            np.testing.assert_array_equal(self.made("erode", [image], [side, side, 0, 0]), exact)

    def test_refusals(self):
        a, b, floats = (self.image(t, 1, 4, 5) for t in (np.uint8, np.uint8, np.float32))
        self.assert_refused("3, 5 or 7", "median", [a, b], [9, 0, 0])
        self.assert_refused("uint8 does not go with one of float", "median", [a, floats], [3, 0, 0])
        self.assert_refused("overlap", "median", [a, a], [3, 0, 0])
        self.assert_refused("overlap", "erode", [a, a], [3, 3, 0, 0])
        self.assert_refused("must be odd", "closing", [a, b], [3, 4, 0, 0])


def area_matrix(old, new):
    """How much of each new pixel each old one covers."""
    edges, cells = np.arange(new + 1)[:, None] * old / new, np.arange(old)
    return (
        np.clip(np.minimum(edges[1:], cells + 1) - np.maximum(edges[:-1], cells), 0, None)
        * new
        / old
    )


class Resampling(Operations):
    def resize_cases(self):
        sizes = [
            ((23, 150), (17, 131)),
            ((7, 9), (37, 140)),
            ((40, 64), (20, 16)),
            ((1, 5), (3, 1)),
        ]
        sizes += [((31, 47), (11, 19)), ((50, 700), (60, 9)), ((12, 16), (9, 12))]
        sizes += [((59, 9), (20, 5)), ((79, 9), (20, 5))]  # the most old rows that a tile holds
        if ON_GPU:
            sizes += [((600, 9001), (451, 7000)), ((999, 99), (501, 5000)), ((99, 99), (999, 3000))]
        for turn, ((old, new), dtype) in enumerate(itertools.product(sizes, TYPES)):
            self.case = dict(old=old, new=new, type=dtype)
            yield self.image(dtype, 2, *old), (2, *new), turn % 2 == 0

    def test_resize(self):
        for image, shape, aligned in self.resize_cases():
            found = [
                self.made("resize", [image], [how], shape=shape, aligned=aligned)
                for how in (0, 1, 3)
            ]
            (h, w), (new_h, new_w) = image.shape[1:], shape[1:]
            rows, columns = (
                (2 * np.arange(n) + 1) * o // (2 * n) for o, n in [(h, new_h), (w, new_w)]
            )
            np.testing.assert_array_equal(found[0], image[:, rows][:, :, columns])
            zoom = np.divide(shape, image.shape)
            exact = ndimage.zoom(image.astype(float), zoom, order=1, mode="nearest", grid_mode=True)
            self.assert_rounded(found[1], exact)
            self.assert_rounded(found[2], area_matrix(h, new_h) @ image @ area_matrix(w, new_w).T)

    def test_warp(self):
        affine = np.array([[0.83, 0.41, -7.3], [-0.37, 1.13, 9.2], [0, 0, 1]])
        perspective = affine + [[0, 0, 0], [0, 0, 0], [0.003, -0.002, 0.1]]
        y, x = np.mgrid[:41, :70]
        for turn, (matrix, mode, order) in enumerate(
            itertools.product([affine, perspective], BORDERS, [0, 1])
        ):
            with self.subTest(matrix=matrix, mode=mode, order=order):
                image = self.image(TYPES[turn % 3], 2, 30, 51)
                u, v, s = np.tensordot(np.linalg.inv(matrix), [x, y, np.ones_like(x)], 1)
                theirs = "grid-constant" if mode == "constant" else mode
                exact = [
                    ndimage.map_coordinates(plane, [v / s, u / s], float, order, theirs, 9)
                    for plane in image
                ]
                numbers = [order, *matrix.ravel(), BORDERS[mode], 9]
                found = self.made("warp", [image], numbers, shape=(2, 41, 70), aligned=turn % 4 < 2)
                self.assert_rounded(found, np.array(exact))

    def test_warp_from_very_far_away_reads_the_border(self):
        image = self.image(np.uint8, 1, 5, 5)
        for how in range(3):
            found = self.made("warp", [image], [how, 1, 0, 1e30, 0, 1, 0, 0, 0, 1, 4, 9])
            np.testing.assert_array_equal(found, 9)

    def test_refusals(self):
        a, b, two = (
            self.image(np.uint8, 1, 4, 5),
            self.image(np.uint8, 1, 3, 3),
            self.image(np.uint8, 2, 4, 5),
        )
        identity = np.eye(3).ravel()
        self.assert_refused("other planes", "resize", [a, two], [1])
        self.assert_refused("overlap", "warp", [a, a], [1, *identity, 0, 0])
        self.assert_refused("resize only", "warp", [a, b], [3, *identity, 0, 0])
        for entry in (1, np.nan):
            self.assert_refused("no inverse", "warp", [a, b], [1, *[entry] * 9, 0, 0])
