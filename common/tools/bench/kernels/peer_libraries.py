"""How PyTorch and CuPy do each piece of work, on arrays without padding.

Each gets every way that a practised user would try. It may allocate its result, which its memory
pool makes cheap.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from typing import Any

Array = Any
Ways = dict[str, Callable[[], Array]]

BELL = [math.exp(-0.5 * (d / 2.2) ** 2) for d in range(-4, 5)]
WEIGHTS = [value / sum(BELL) for value in BELL]


class Library(ABC):
    name: str

    def __init__(self, xp: Any, cache_bytes: int) -> None:
        """`xp` is the module, and makes its arrays on the card."""
        self.xp = xp
        self.ballast = xp.zeros(4 * cache_bytes, dtype=xp.float32)

    @abstractmethod
    def random(self, *shape: int) -> Array:
        """Floats from 0 to 1."""

    @abstractmethod
    def packed(self, view: Array) -> Array:
        """A copy in row order."""

    @abstractmethod
    def own_ways(self, work: str, image: Array) -> Ways: ...

    @abstractmethod
    def time_ms(self, run: Callable[[], Array]) -> float:
        """By events, after flush()."""

    @abstractmethod
    def release(self) -> None:
        """Gives the pool's memory and the FFT plans back."""

    def flush(self) -> None:
        """Empties the cache, and takes long enough for Python to get ahead of the card."""
        for _ in range(4):
            self.ballast.sum()

    def cast(self, array: Array, dtype: str) -> Array:
        return self.xp.asarray(array, dtype=getattr(self.xp, dtype))

    def ways(self, work: str, image: Array) -> Ways:
        xp = self.xp
        blue_first = xp.asarray([2, 1, 0])
        shared: dict[str, Ways] = {
            "swap": {
                "flip": lambda: self.packed(xp.flip(image, (2,))),
                "index": lambda: self.packed(image[..., blue_first]),
                "stack": lambda: xp.stack([image[..., c] for c in (2, 1, 0)], -1),
            },
            "to_planar": {
                "moveaxis": lambda: self.packed(xp.moveaxis(image, 2, 0)),
                "stack": lambda: xp.stack([image[..., c] for c in range(3)]),
            },
            "to_interleaved": {
                "moveaxis": lambda: self.packed(xp.moveaxis(image, 0, 2)),
                "stack": lambda: xp.stack([image[c] for c in range(3)], -1),
            },
            "transpose": {"T": lambda: self.packed(image.T)},
            "histogram": {"bincount": lambda: xp.bincount(image.ravel(), minlength=256)},
        }
        return {**shared.get(work, {}), **self.own_ways(work, image)}


class PyTorch(Library):
    name = "PyTorch"

    def __init__(self) -> None:
        torch = import_module("torch")
        if not torch.cuda.is_available():
            raise RuntimeError("it finds no CUDA device")
        torch.set_default_device("cuda")
        torch.backends.cudnn.benchmark = True
        torch.backends.cudnn.allow_tf32 = False  # which has 10 bits, and fails the check
        super().__init__(torch, torch.cuda.get_device_properties(0).L2_cache_size)

    def random(self, *shape: int) -> Array:
        return self.xp.rand(*shape)

    def packed(self, view: Array) -> Array:
        return view.contiguous()

    def own_ways(self, work: str, image: Array) -> Ways:
        if work == "histogram":
            return {"histc": lambda: self.xp.histc(image.int(), 256, 0, 256)}
        if work != "gaussian":
            return {}
        nn = self.xp.nn.functional
        row = self.xp.asarray(WEIGHTS).reshape(1, 1, 1, -1)
        column = row.reshape(1, 1, -1, 1)
        square = row * column

        def padded() -> Array:
            return nn.pad(image[None, None], [len(WEIGHTS) // 2] * 4, mode="replicate")

        return {
            "conv2d": lambda: nn.conv2d(padded(), square)[0, 0],
            "conv2d, separated": lambda: nn.conv2d(nn.conv2d(padded(), row), column)[0, 0],
        }

    def time_ms(self, run: Callable[[], Array]) -> float:
        start, stop = (self.xp.cuda.Event(enable_timing=True) for _ in range(2))
        self.flush()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        return float(start.elapsed_time(stop))

    def release(self) -> None:
        self.xp.backends.cuda.cufft_plan_cache.clear()
        self.xp.cuda.empty_cache()


class CuPy(Library):
    name = "CuPy"

    def __init__(self) -> None:
        cupy = import_module("cupy")
        self.ndimage = import_module("cupyx.scipy.ndimage")
        super().__init__(cupy, cupy.cuda.Device().attributes["L2CacheSize"])

    def random(self, *shape: int) -> Array:
        return self.xp.random.default_rng(1).random(shape, dtype=self.xp.float32)

    def packed(self, view: Array) -> Array:
        return self.xp.ascontiguousarray(view)

    def own_ways(self, work: str, image: Array) -> Ways:
        if work == "histogram":
            edges = self.xp.arange(257)
            return {"histogram": lambda: self.xp.histogram(image, edges)[0]}
        if work != "gaussian":
            return {}
        weights = self.cast(WEIGHTS, "float32")

        def along(axis: int, source: Array) -> Array:
            return self.ndimage.correlate1d(source, weights, axis, mode="nearest")

        return {"correlate1d, twice": lambda: along(0, along(1, image))}

    def time_ms(self, run: Callable[[], Array]) -> float:
        start, stop = (self.xp.cuda.Event() for _ in range(2))
        self.flush()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        return float(self.xp.cuda.get_elapsed_time(start, stop))

    def release(self) -> None:
        self.xp.fft.config.get_plan_cache().clear()
        self.xp.get_default_memory_pool().free_all_blocks()
