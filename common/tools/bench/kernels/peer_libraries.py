"""What PyTorch and CuPy each need in order to be timed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from typing import Any

Array = Any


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
    def cast(self, array: Array, sample_type: str) -> Array:
        """To u8, u16, f32 or f64."""

    @abstractmethod
    def packed(self, view: Array) -> Array:
        """A copy in row order."""

    @abstractmethod
    def time_ms(self, run: Callable[[], Array]) -> float:
        """By events, after flush()."""

    @abstractmethod
    def release(self) -> None:
        """Gives the pool's memory and the FFT plans back."""

    def count(self, first: int, end: int) -> Array:
        return self.xp.arange(first, end)

    def flush(self) -> None:
        """Empties the cache, and takes long enough for Python to get ahead of the card."""
        for _ in range(4):
            self.ballast.sum()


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

    def cast(self, array: Array, sample_type: str) -> Array:
        """Few of its operators take uint16, so it gets int16."""
        names = {"u8": "uint8", "u16": "int16", "f32": "float32", "f64": "float64"}
        return array.to(getattr(self.xp, names[sample_type]))

    def packed(self, view: Array) -> Array:
        return view.contiguous()

    def count(self, first: int, end: int) -> Array:
        """The default device does not hold inside a compiled function."""
        return self.xp.arange(first, end, device="cuda")

    def compiled(self, function: Callable[..., Array]) -> Callable[..., Array]:
        made: Callable[..., Array] = self.xp.compile(
            function, dynamic=False, mode="max-autotune-no-cudagraphs"
        )
        return made

    def time_ms(self, run: Callable[[], Array]) -> float:
        start, stop = (self.xp.cuda.Event(enable_timing=True) for _ in range(2))
        self.flush()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        return float(start.elapsed_time(stop))

    def release(self) -> None:
        self.xp.compiler.reset()  # or it would stop compiling a function after its eighth shape
        self.xp.backends.cuda.cufft_plan_cache.clear()
        self.xp.cuda.empty_cache()


class CuPy(Library):
    name = "CuPy"

    def __init__(self) -> None:
        cupy = import_module("cupy")
        self.ndimage = import_module("cupyx.scipy.ndimage")
        super().__init__(cupy, cupy.cuda.Device().attributes["L2CacheSize"])

    def random(self, *shape: int) -> Array:
        return self.xp.random.random(shape, dtype=self.xp.float32)

    def cast(self, array: Array, sample_type: str) -> Array:
        names = {"u8": "uint8", "u16": "uint16", "f32": "float32", "f64": "float64"}
        return array.astype(names[sample_type], copy=False)

    def packed(self, view: Array) -> Array:
        return self.xp.ascontiguousarray(view)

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
