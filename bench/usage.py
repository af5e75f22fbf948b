"""Runs a command, and measures what it takes."""

import json
import re
import resource
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from bench.scratch import ScratchWatch


class RunFailed(Exception):
    pass


@dataclass(frozen=True)
class Usage:
    wall_seconds: float
    cpu_seconds: float
    peak_memory: int
    file_bytes: int
    bytes_read: int  # by system calls, so without what a mapping pages in and out
    bytes_written: int
    peak_scratch: int
    peak_mapped: int  # of that scratch
    serial_share: float | None  # of the last table that gen built, if it says


def totals_so_far() -> tuple[float, float, int, int]:
    """The clock, and the CPU time and bytes read and written that ended children have added."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    read, written = re.findall(r"^[rw]char: (\d+)", Path("/proc/self/io").read_text(), re.MULTILINE)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime, int(read), int(written)


def last_serial_share(log: Path) -> float | None:
    built = re.findall(r'^\{.*"serial_seconds".*\}$', log.read_text(errors="replace"), re.MULTILINE)
    if not built:
        return None
    table = json.loads(built[-1])
    return float(table["serial_seconds"] / table["seconds"])


def measure(
    command: Iterable[object], folder: Path, files: str, scratch: Path | None = None
) -> Usage:
    """Runs a command in `folder`, and counts the files there that match the pattern."""
    words = [str(word) for word in command]
    peak = folder.with_name(folder.name + ".peak")
    log = folder.with_name(folder.name + ".log")
    # A child of this process would have Python's own memory counted in its peak.
    timed = ["time", "--format=%M", f"--output={peak}", *words]
    with open(log, "w") as out:
        before = totals_so_far()
        with subprocess.Popen(timed, cwd=folder, stdout=out, stderr=out) as run:
            with ScratchWatch(run.pid, scratch) as watch:
                code = run.wait()
        wall, cpu, read, written = (now - then for now, then in zip(totals_so_far(), before))
    if code != 0:
        raise RunFailed(f"{log.read_text()[-2000:]}\n{' '.join(words)} ended with code {code}")
    return Usage(
        wall_seconds=wall,
        cpu_seconds=cpu,
        peak_memory=int(peak.read_text()) * 1024,
        file_bytes=sum(path.stat().st_size for path in folder.glob(files)),
        bytes_read=int(read) - watch.bytes_read,
        bytes_written=int(written),
        peak_scratch=watch.peak,
        peak_mapped=watch.peak_mapped,
        serial_share=last_serial_share(log),
    )


def typical_of(runs: list[Usage]) -> Usage:
    """The run with the median wall time, but the highest peaks of them all."""
    return replace(
        sorted(runs, key=lambda usage: usage.wall_seconds)[len(runs) // 2],
        peak_memory=max(usage.peak_memory for usage in runs),
        peak_scratch=max(usage.peak_scratch for usage in runs),
    )
