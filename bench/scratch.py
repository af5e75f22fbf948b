"""Samples how much a process keeps in its scratch folder, where most files have no name."""

import contextlib
import os
import threading
import time
from pathlib import Path

LEAST_PAUSE_SECONDS, MOST_PAUSE_SECONDS = 0.05, 0.5


class ScratchWatch:
    """Watches the child of the process `parent` while it is entered, if there is a folder."""

    def __init__(self, parent: int, folder: Path | None) -> None:
        self.peak = 0
        self.peak_mapped = 0
        self.bytes_read = 0  # by the watch itself
        self._children = Path(f"/proc/{parent}/task/{parent}/children")
        self._folder = folder
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> "ScratchWatch":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    def _read(self, path: Path) -> str:
        data = path.read_bytes()
        self.bytes_read += len(data)
        return os.fsdecode(data)

    def _held(self, process: Path, folder: Path) -> int:
        """A file that is only mapped counts as far as its mappings reach."""
        inside = f"{folder}/"
        sizes: dict[int, int] = {}
        for line in self._read(process / "maps").splitlines():
            if inside in line:
                span, _, offset, _, inode = line.split()[:5]
                start, end = (int(address, 16) for address in span.split("-"))
                sizes[int(inode)] = max(sizes.get(int(inode), 0), int(offset, 16) + end - start)
        self.peak_mapped = max(self.peak_mapped, sum(sizes.values()))
        for path in [*(process / "fd").iterdir(), *folder.iterdir()]:
            with contextlib.suppress(FileNotFoundError):
                if path.parent == folder or os.readlink(path).startswith(inside):
                    status = path.stat()
                    sizes[status.st_ino] = status.st_blocks * 512
        return sum(sizes.values())

    def _watch(self) -> None:
        started = time.perf_counter()
        pause = LEAST_PAUSE_SECONDS
        while self._folder and not self._ended.wait(pause):
            # The process can end at any moment.
            with contextlib.suppress(FileNotFoundError, ProcessLookupError, PermissionError):
                for child in self._read(self._children).split():
                    self.peak = max(self.peak, self._held(Path("/proc", child), self._folder))
            age = time.perf_counter() - started
            pause = min(max(age / 50, LEAST_PAUSE_SECONDS), MOST_PAUSE_SECONDS)
