"""Times the image library beside tifffile, on stacks of 24 channels of uint16.

    cmake --build build/cpu --target image_benchmark
    python3 tests/common/libraries/image/benchmark/compare.py build/cpu/bin/image_benchmark FOLDER

Both read from the page cache, and write to a new file in FOLDER. Except in writing Deflate, each
timed run follows an untimed one. The two take turns, and the table gives medians in milliseconds.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import tifffile

RUNS = 5
STACKS = [(1, 1024), (10, 1024), (100, 64), (1000, 64)]  # slices, and the side of a plane
IMAGEJ = {"imagej": True, "metadata": {"axes": "ZCYX"}}
SOURCES = {
    "ImageJ": IMAGEJ,
    "ImageJ, big-endian": IMAGEJ | {"byteorder": ">"},
    "OME-TIFF": {"ome": True, "metadata": {"axes": "ZCYX"}},
    "Deflate": IMAGEJ | {"compression": "zlib"},
}


def ours(*arguments):
    output = subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True, check=True)
    return [float(seconds) for seconds in output.stdout.split()]


def theirs(function, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    function(*arguments, **options)
    return time.perf_counter() - wall, time.process_time() - cpu


def warmed(function, *arguments, **options):
    function(*arguments, **options)
    return theirs(function, *arguments, **options)


def warmed_write(path, stack):
    tifffile.imwrite(path, stack, **IMAGEJ)
    path.unlink()
    return theirs(tifffile.imwrite, path, stack, **IMAGEJ)


def read_interleaved(path):
    """What img::read gives: the samples of each pixel side by side."""
    stack = tifffile.imread(path)
    return np.ascontiguousarray(stack.reshape(-1, stack.shape[-2] * stack.shape[-1]).T)


def compare(stack, source, copy):
    """Yields a name, and a function each for the library and for tifffile."""
    memory = stack.copy()
    for name, options in SOURCES.items():
        if name == "Deflate" and stack.nbytes > 1 << 26:
            continue
        tifffile.imwrite(source, stack, **options)
        os.sync()
        yield (
            f"read {name}",
            lambda: ours("read", source),
            lambda: warmed(tifffile.imread, source, out=memory),
        )
        if name != "OME-TIFF":
            continue
        yield (
            "read OME-TIFF into new memory",
            lambda: ours("load", source),
            lambda: warmed(tifffile.imread, source),
        )
        if stack.nbytes < 1 << 26:
            yield (
                "read OME-TIFF and interleave",
                lambda: ours("interleave", source),
                lambda: warmed(read_interleaved, source),
            )
    tifffile.imwrite(source, stack, **IMAGEJ)
    os.sync()
    yield (
        "write ImageJ",
        lambda: ours("write", source, copy),
        lambda: warmed_write(copy, stack),
    )
    if stack.nbytes < 1 << 26:
        yield (
            "write Deflate",
            lambda: ours("compress", source, copy),
            lambda: theirs(tifffile.imwrite, copy, stack, **SOURCES["Deflate"]),
        )


def main():
    source, copy = Path(sys.argv[2], "source.tif"), Path(sys.argv[2], "copy.tif")
    print(f"tifffile {tifffile.__version__}")
    print("| stack | operation | ours | tifffile | ours, CPU | tifffile, CPU |")
    for slices, side in STACKS:
        noise = np.random.default_rng(1).poisson(400, (1, 24, side, side)).astype("uint16")
        stack = noise.repeat(slices, axis=0)
        for name, *programs in compare(stack, source, copy):
            times = []
            for _ in range(3 if "Deflate" in name else RUNS):
                for program in programs:
                    times.append(program())
                    copy.unlink(missing_ok=True)
            medians = np.median(np.array(times).reshape(-1, 2, 2), axis=0).T.ravel() * 1000
            cells = " | ".join(f"{value:.1f}" for value in medians)
            print(f"| {slices} x 24 x {side} x {side} | {name} | {cells} |", flush=True)
    source.unlink()


if __name__ == "__main__":
    main()
