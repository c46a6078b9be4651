"""Fails on an #include in common/ that points to a higher part, or out of common/.

Usage: layers.py FILE..., with every source file of the project, named from its root.
"""

from __future__ import annotations

import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

PARTS = ("base", "devices", "libraries", "harness", "tools")  # each may use those before it
RUNTIME = ("core", "state", "checks", "execute", "entry")
CPU_DEVICE = (*(f"runtime/{name}" for name in RUNTIME), "cufft")
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def rank(path: str) -> int:
    """Whatever is outside the parts is above them all."""
    in_part = (path.startswith(f"common/{part}/") for part in PARTS)
    return next((index for index, found in enumerate(in_part) if found), len(PARTS))


def layer(path: str) -> int | None:
    """The CPU device has layers of its own."""
    in_layer = (path.startswith(f"common/devices/cpu_device/{name}/") for name in CPU_DEVICE)
    return next((index for index, found in enumerate(in_layer) if found), None)


def is_above(header: str, path: str) -> bool:
    theirs, ours = layer(header), layer(path)
    return rank(header) > rank(path) or (theirs is not None and ours is not None and theirs > ours)


def upward_includes(sources: Mapping[str, str]) -> Iterator[str]:
    for path, text in sources.items():
        for number, line in enumerate(text.splitlines(), 1):
            if rank(path) == len(PARTS) or not (found := INCLUDE.match(line)):
                continue
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
            named = [each for each in sources if f"/{each}".endswith(f"/{found[1]}")]
            header = beside if beside in sources else min(named, key=rank, default=path)
            if is_above(header, path):
                yield f"{path}:{number}: includes {header}, which is above it; see CONTRIBUTING.md"


if __name__ == "__main__":
    files = {path: Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]}
    sys.exit("\n".join(upward_includes(files)) or None)
