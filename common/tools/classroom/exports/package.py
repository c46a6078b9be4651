"""Files on their way to a new folder or an archive."""

from __future__ import annotations

import io
import os
import stat
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

from basics import UsageError, to_bytes, to_source, write_file

ARCHIVES = (".zip", ".tar.gz", ".tgz")


class Package:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def copy(self, path: str, file: Path) -> None:
        self.files[path] = file.read_bytes()

    def write(self, path: str, text: str) -> None:
        self.files[path] = to_bytes(text)

    def text(self, path: str) -> str:
        return to_source(self.files[path])

    def under(self, folder: str) -> Package:
        moved = Package()
        moved.files = {f"{folder}/{path}": content for path, content in self.files.items()}
        return moved

    def save_folder(self, out: Path) -> None:
        """All of it, or nothing."""
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UsageError(f"{out} exists, and is not an empty folder")
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            draft = Path(scratch, "draft")
            for path, content in self.files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(content)
                (draft / path).chmod(_mode_of(content))
            os.replace(draft, out)

    def save_archive(self, out: Path) -> None:
        write_file(out, self.zipped() if out.suffix == ".zip" else self._tarred())

    def zipped(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in sorted(self.files.items()):
                entry = zipfile.ZipInfo(path, time.localtime(_file_time())[:6])
                entry.external_attr = (stat.S_IFREG | _mode_of(content)) << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def _tarred(self) -> bytes:
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as tar:
            for path, content in sorted(self.files.items()):
                member = tarfile.TarInfo(path)
                member.size, member.mode = len(content), _mode_of(content)
                member.mtime = _file_time()
                tar.addfile(member, io.BytesIO(content))
        return packed.getvalue()


def _file_time() -> int:
    """A zip's times are local, and a build never settles if its sources come from the future."""
    return int(time.time()) - 26 * 3600


def _mode_of(content: bytes) -> int:
    return 0o755 if content.startswith(b"#!") else 0o644
