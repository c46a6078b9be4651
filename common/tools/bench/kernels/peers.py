"""PyTorch and CuPy in `./workbook bench`, checked and timed as its other contenders are.

Usage: peers.py ANSWER.json ROUNDS WORK:WIDTHxHEIGHT...
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from peer_libraries import WEIGHTS, Array, CuPy, Library, PyTorch, Ways

FILTER_SIDE = 63
TOLERANCE = 1e-5


def fast_size(size: int) -> int:
    """The smallest even number of at least `size` with no prime factor above 7."""
    size += size % 2
    while pow(2 * 3 * 5 * 7, size.bit_length(), size) != 0:
        size += 2
    return size


def convolution_ways(library: Library, image: Array, weights: Array) -> Ways:
    """Padding for half the filter is enough, since what else wraps round is cropped."""
    fft, half = library.xp.fft, FILTER_SIDE // 2
    h, w = image.shape
    size = fast_size(max(h + half, FILTER_SIDE)), fast_size(max(w + half, FILTER_SIDE))
    kept = fft.rfft2(weights, size) / (size[0] * size[1])

    def convolve() -> Array:
        spectrum = fft.rfft2(image, size)
        spectrum *= kept
        whole = fft.irfft2(spectrum, size, norm="forward")
        return library.packed(whole[half : half + h, half : half + w])

    return {f"rfft2 at {size[1]}x{size[0]}": convolve}


def weighted_sum(padded: Array, weights: list[list[float]]) -> Array:
    """The window's sum at each place where it fits."""
    h, w = padded.shape[0] - len(weights) + 1, padded.shape[1] - len(weights[0]) + 1
    total = 0 * padded[:h, :w]
    for j, row in enumerate(weights):
        for i, weight in enumerate(row):
            total += weight * padded[j : j + h, i : i + w]
    return total


def gaussian_reference(library: Library, image: Array) -> Array:
    radius = len(WEIGHTS) // 2
    down, across = (library.xp.arange(-radius, n + radius).clip(0, n - 1) for n in image.shape)
    padded = library.cast(image[down][:, across], "float64")
    return weighted_sum(weighted_sum(padded, [WEIGHTS]), [[weight] for weight in WEIGHTS])


def convolution_reference(library: Library, image: Array, weights: Array) -> Array:
    (h, w), half = image.shape, FILTER_SIDE // 2
    padded = library.xp.zeros((h + 2 * half, w + 2 * half), dtype=library.xp.float64)
    padded[half:-half, half:-half] = image
    return weighted_sum(padded, [row[::-1] for row in weights.tolist()[::-1]])


def contest(library: Library, work: str, w: int, h: int) -> tuple[Ways, Array]:
    """The library's ways of doing the work on a random image, and the right answer."""
    xp = library.xp
    if work in ("transpose", "gaussian", "convolution"):
        image = library.random(h, w)
    else:
        shape = {"swap": (h, w, 3), "to_planar": (h, w, 3), "to_interleaved": (3, h, w)}
        image = library.cast(256 * library.random(*shape.get(work, (h, w))), "uint8")
    if work == "convolution":
        weights = library.random(FILTER_SIDE, FILTER_SIDE) * (2 / FILTER_SIDE**2)
        ways = convolution_ways(library, image, weights)
        return ways, convolution_reference(library, image, weights)
    if work == "histogram_constant":
        work = "histogram"
        image[:] = 128
    references: dict[str, Callable[[], Array]] = {
        "swap": lambda: xp.concatenate([image[..., 2:], image[..., 1:2], image[..., :1]], 2),
        "to_planar": lambda: xp.einsum("yxc->cyx", image),
        "to_interleaved": lambda: xp.einsum("cyx->yxc", image),
        "transpose": lambda: xp.einsum("yx->xy", image),
        "gaussian": lambda: gaussian_reference(library, image),
        "histogram": lambda: xp.stack([xp.count_nonzero(image == v) for v in range(256)]),
    }
    return library.ways(work, image), references[work]()


def fault_of(library: Library, result: Array, expected: Array) -> str:
    if tuple(result.shape) != tuple(expected.shape):
        return f"its shape is {tuple(result.shape)}, and not {tuple(expected.shape)}"
    if expected.dtype == library.xp.float64:
        differs = ~(abs(result - expected) <= TOLERANCE)
    else:
        differs = result != expected
    wrong = int(library.xp.count_nonzero(differs))
    return f"{wrong} samples differ from the reference" if wrong else ""


def race(library: Library, job: str, rounds: int) -> Iterator[dict[str, Any]]:
    work, size = job.split(":")
    if work == "pipeline":
        return
    w, h = map(int, size.split("x"))
    ways, expected = contest(library, work, w, h)
    for call, run in ways.items():
        try:
            fault = fault_of(library, run(), expected)
            ms = [] if fault else [library.time_ms(run) for _ in range(rounds + 1)][1:]
        except (RuntimeError, MemoryError) as error:
            fault, ms = str(error).splitlines()[0], []
        yield {"library": library.name, "call": call, "fault": fault, "ms": ms}


def main(answer: str, rounds: str, *jobs: str) -> None:
    entries: list[dict[str, Any]] = []
    notes: list[str] = []
    for kind in (PyTorch, CuPy):
        try:
            library = kind()
        except (ImportError, RuntimeError) as error:
            notes.append(f"{kind.name} is left out: {error}")
            continue
        for number, job in enumerate(jobs):
            try:
                entries += [{"job": number, **entry} for entry in race(library, job, int(rounds))]
            except (RuntimeError, MemoryError) as error:
                notes.append(f"{kind.name} is left out of {job}: {str(error).splitlines()[0]}")
            library.release()
    Path(answer).write_text(json.dumps({"entries": entries, "notes": notes}), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
