"""How PyTorch and CuPy do each piece of work, on arrays without padding.

A work is written once as a plain expression of arrays. Each library runs it as it stands, and
PyTorch also compiles it. Beside that come the libraries' own functions. Any of them may allocate
its result, which the memory pools make cheap.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce

from peer_libraries import Array, CuPy, Library, PyTorch

RANGES = {"u8": 255, "u16": 32767, "f32": 1, "f64": 1}  # 15 bits, for PyTorch's int16
SLICES = 16


@dataclass
class Contest:
    """With no `expected`, the outputs are not compared."""

    ways: dict[str, Callable[[], Array]] = field(default_factory=dict)
    expected: Array | None = None
    tolerance: float = 0


@dataclass
class Job:
    library: Library
    variant: str
    type: str
    w: int
    h: int

    def image(self, *shape: int) -> Array:
        samples = self.library.random(*(shape or (self.h, self.w))) * RANGES[self.type]
        return self.library.cast(samples, self.type)

    def rounded(self, values: Array) -> Array:
        """Floats, back in the work's type."""
        if self.type == "f32":
            return values
        return self.library.cast(values.round().clip(0, RANGES[self.type]), self.type)

    def expression(self, function: Callable[..., Array], *inputs: Array) -> Contest:
        """Its own result, uncompiled, is the right answer."""
        contest = Contest({"expression": partial(function, *inputs)}, function(*inputs))
        if isinstance(self.library, PyTorch):
            contest.ways["torch.compile"] = partial(self.library.compiled(function), *inputs)
        return contest

    def shifted(self, image: Array, radius: int, axis: int) -> list[Array]:
        """The image moved by each distance up to the radius, with the edge repeated."""
        n = image.shape[axis]
        indices = self.library.count(-radius, n + radius).clip(0, n - 1)
        wide = image[indices] if axis == 0 else image[:, indices]
        return [wide[d : d + n] if axis == 0 else wide[:, d : d + n] for d in range(2 * radius + 1)]


def swap(job: Job) -> Contest:
    xp, channels = job.library.xp, int(job.variant)

    def swapped(image: Array) -> Array:
        if channels == 3:
            return job.library.packed(xp.flip(image, (2,)))
        c = job.library.count(0, channels)
        return job.library.packed(image[..., xp.where(c < 3, 2 - c, c)])

    return job.expression(swapped, job.image(job.h, job.w, channels))


def to_planar(job: Job) -> Contest:
    image = job.image(job.h, job.w, int(job.variant))
    return job.expression(lambda a: job.library.packed(job.library.xp.moveaxis(a, 2, 0)), image)


def to_interleaved(job: Job) -> Contest:
    image = job.image(int(job.variant), job.h, job.w)
    return job.expression(lambda a: job.library.packed(job.library.xp.moveaxis(a, 0, 2)), image)


def transpose(job: Job) -> Contest:
    return job.expression(lambda a: job.library.packed(a.T), job.image())


def histogram(job: Job) -> Contest:
    xp, image = job.library.xp, job.image()
    if job.variant == "constant":
        image[:] = 128
    expected = xp.stack([xp.count_nonzero(image == value) for value in range(256)])
    return Contest({"bincount": lambda: xp.bincount(image.ravel(), minlength=256)}, expected)


def convert(job: Job) -> Contest:
    cast = job.library.cast
    if job.type == "f32":
        return job.expression(lambda a: cast((a * 255).round().clip(0, 255), "u8"), job.image())
    contest = job.expression(lambda a: cast(a, "f32") * (1 / RANGES[job.type]), job.image())
    contest.tolerance = 1e-6
    return contest


def threshold(job: Job) -> Contest:
    level = RANGES[job.type] // 2 or 0.5
    return job.expression(lambda a: job.library.cast(a > level, "u8") * 255, job.image())


def add(job: Job) -> Contest:
    def saturated(a: Array, b: Array) -> Array:
        if job.type == "f32":
            return a + b
        return a + job.library.xp.minimum(b, RANGES[job.type] - a)

    return job.expression(saturated, job.image(), job.image())


def statistics(job: Job) -> Contest:
    def four(image: Array) -> Array:
        values = job.library.cast(image, "f32")
        return job.library.xp.stack([values.min(), values.max(), values.mean(), values.std()])

    contest = job.expression(four, job.image())
    contest.tolerance = 1e-3 * RANGES[job.type]
    return contest


def project(job: Job) -> Contest:
    return job.expression(lambda a: job.library.xp.amax(a, 0), job.image(SLICES, job.h, job.w))


def gaussian(job: Job) -> Contest:
    library, radius, image = job.library, int(job.variant), job.image()
    bell = [math.exp(-0.5 * (d / (0.55 * radius)) ** 2) for d in range(-radius, radius + 1)]
    weights = [value / sum(bell) for value in bell]

    def blurred(samples: Array) -> Array:
        values = library.cast(samples, "f32")
        for axis in (1, 0):
            values = sum(
                w * moved
                for w, moved in zip(weights, job.shifted(values, radius, axis), strict=True)
            )
        return job.rounded(values)

    contest = job.expression(blurred, image)
    contest.tolerance = 1e-5 if job.type == "f32" else 1
    del contest.ways["expression"]  # a pass through memory for each weight
    if radius > 16:  # it takes minutes to compile
        contest.ways.clear()
    if isinstance(library, CuPy):
        along = partial(
            library.ndimage.correlate1d, weights=library.xp.asarray(weights, "f"), mode="nearest"
        )
        contest.ways["correlate1d, twice"] = lambda: along(
            along(image, axis=1, output="f"), axis=0, output=image.dtype
        )
    return contest


def erode(job: Job) -> Contest:
    library, side, image = job.library, int(job.variant), job.image()

    def eroded(values: Array) -> Array:
        for axis in (1, 0):
            values = reduce(library.xp.minimum, job.shifted(values, side // 2, axis))
        return values

    contest = job.expression(eroded, image)
    del contest.ways["expression"]
    if isinstance(library, CuPy):
        contest.ways["minimum_filter"] = partial(
            library.ndimage.minimum_filter, image, side, mode="nearest"
        )
    return contest


def median(job: Job) -> Contest:
    library, side, image = job.library, int(job.variant), job.image()
    if isinstance(library, CuPy):
        return Contest(
            {"median_filter": partial(library.ndimage.median_filter, image, side, mode="nearest")}
        )
    if side != 3:
        return Contest()
    least, most = library.xp.minimum, library.xp.maximum

    def middle(a: Array, b: Array, c: Array) -> Array:
        return most(least(a, b), least(most(a, b), c))

    def of_nine(values: Array) -> Array:
        rows = [job.shifted(row, 1, 1) for row in job.shifted(values, 1, 0)]
        return middle(
            reduce(most, [reduce(least, row) for row in rows]),
            middle(*(middle(*row) for row in rows)),
            reduce(least, [reduce(most, row) for row in rows]),
        )

    return job.expression(of_nine, image)


def resize(job: Job) -> Contest:
    library, image = job.library, job.image()
    size = job.h - job.h // 4, job.w - job.w // 4
    if job.variant == "area":  # PyTorch's takes whole pixels only, and CuPy has none
        return Contest()
    if isinstance(library, CuPy):
        zoom = partial(
            library.ndimage.zoom, image, 0.75, mode="nearest", grid_mode=True, prefilter=False
        )
        return Contest({"zoom": partial(zoom, order=1 if job.variant == "linear" else 3)})

    def resized(samples: Array) -> Array:
        values = library.cast(samples, "f32")[None, None]
        return job.rounded(
            library.xp.nn.functional.interpolate(values, size, mode="bi" + job.variant)
        )

    return Contest(job.expression(resized, image).ways)  # its positions are only floats


def warp(job: Job) -> Contest:
    library, image = job.library, job.image()
    if isinstance(library, CuPy):
        return Contest(
            {"rotate": partial(library.ndimage.rotate, image, 10, reshape=False, order=1)}
        )
    xp, cosine, sine = library.xp, math.cos(math.radians(10)), math.sin(math.radians(10))

    x, y = xp.linspace(-1, 1, job.w)[None, :], xp.linspace(-1, 1, job.h)[:, None]

    def turned(samples: Array) -> Array:

        grid = xp.stack([cosine * x - sine * y, sine * x + cosine * y], -1)[None]
        values = library.cast(samples, "f32")[None, None]
        return job.rounded(xp.nn.functional.grid_sample(values, grid, align_corners=True))

    return Contest(job.expression(turned, image).ways)


def on_mask(function: str, job: Job) -> Contest:
    library = job.library
    if not isinstance(library, CuPy):
        return Contest()
    noise = library.random(job.h, job.w)
    if job.variant == "blobs":
        noise = library.ndimage.gaussian_filter(noise, 5.5, mode="nearest", truncate=10 / 5.5)
    mask = noise > {"blobs": 0.507, "noise": 0.41, "far": 1e-6}[job.variant]
    options = {} if function == "label" else {"float64_distances": False}
    return Contest({function: partial(getattr(library.ndimage, function), mask, **options)})


def fast_size(size: int) -> int:
    """The smallest even number of at least `size` with no prime factor above 7."""
    size += size % 2
    while pow(2 * 3 * 5 * 7, size.bit_length(), size) != 0:
        size += 2
    return size


def convolution(job: Job) -> Contest:
    """Padding for half the filter is enough, since what else wraps round is cropped."""
    library, side, image, h, w = job.library, int(job.variant), job.image(), job.h, job.w
    fft, half, weights = library.xp.fft, side // 2, library.random(side, side) * (2 / side**2)
    size = fast_size(max(h + half, side)), fast_size(max(w + half, side))
    kept = fft.rfft2(weights, size) / (size[0] * size[1])

    def convolve() -> Array:
        spectrum = fft.rfft2(image, size)
        spectrum *= kept
        whole = fft.irfft2(spectrum, size, norm="forward")
        return library.packed(whole[half : half + h, half : half + w])

    padded = library.xp.zeros((h + 2 * half, w + 2 * half), dtype=library.xp.float64)
    padded[half:-half, half:-half] = image
    expected = 0 * padded[:h, :w]
    for j, row in enumerate(weights.tolist()[::-1]):
        for i, weight in enumerate(row[::-1]):
            expected += weight * padded[j : j + h, i : i + w]
    return Contest({f"rfft2 at {size[1]}x{size[0]}": convolve}, expected, 1e-5)


WORKS: dict[str, Callable[[Job], Contest]] = {
    "label": partial(on_mask, "label"),
    "distance": partial(on_mask, "distance_transform_edt"),
    **{work.__name__: work for work in (swap, to_planar, to_interleaved, transpose, histogram)},
    **{work.__name__: work for work in (convert, threshold, add, statistics, project)},
    **{work.__name__: work for work in (gaussian, erode, median, resize, warp, convolution)},
}
