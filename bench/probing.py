"""The library's look-ups, as bench/probe.c measures them."""

import subprocess
from pathlib import Path
from statistics import median

from bench.builds import Work, whole
from bench.measure import Bench
from bench.older import LEAST_SPEED
from bench.report import Report
from bench.usage import RunFailed

PROBE_MATERIAL = "KNPvKAABB"
PROBE_BOUNDS: dict[str, tuple[float | None, float | None]] = {  # the least and the most
    "cached_in_memory_reads": (None, 2),
    "uncached_in_decodes": (None, 1.5),
    "cached_two_thread_speedup": (1.8, None),
}


def probe_figures(xqtb: Path, folder: Path, material: str) -> dict[str, float]:
    """From the program that was built along with `xqtb`."""
    program = xqtb.parent / "bench/probe"
    if not program.exists():
        raise RunFailed(f"{program} is missing: run make benchmarks")
    lines = subprocess.check_output([program, folder, material], text=True).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def probe(bench: Bench, report: Report) -> None:
    """The older build reads the same files, in turns with ours."""
    for material in bench.trials or [PROBE_MATERIAL]:
        folder = whole(bench, Work(material)).folder
        ours, theirs = [], []
        for _ in range(bench.repeats if bench.older else 1):
            ours.append(probe_figures(bench.xqtb, folder, material))
            if bench.older:
                theirs.append(probe_figures(bench.older, folder, material))
        for name in ours[0]:
            value = median(figures[name] for figures in ours)
            report.figure(material, name, value, *PROBE_BOUNDS.get(name, ()))
        for name in ("cached_ns", "uncached_ns") if theirs else ():
            speed = median(old[name] / new[name] for new, old in zip(ours, theirs))
            report.figure(material, f"{name}: times as fast as the older xqtb", speed, LEAST_SPEED)
