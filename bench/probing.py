"""The library's look-ups, as bench/probe.c measures them."""

import subprocess
from pathlib import Path
from statistics import median

from bench.builds import Work, beside_older, whole
from bench.measure import Bench
from bench.report import Report
from bench.usage import RunFailed

PROBE_MATERIAL = "KNPvKAABB"
PROBE_BOUNDS: dict[str, tuple[float | None, float | None]] = {  # the least and the most
    "cached_in_memory_reads": (None, 2),
    "uncached_in_decodes": (None, 1.5),
    "cached_two_thread_speedup": (1.8, None),
}
MOST_OVER_OLDER = {"cached_ns": 1.15, "uncached_ns": 2}


def probe_figures(xqtb: Path, folder: Path, material: str) -> dict[str, float]:
    """From the program that was built along with `xqtb`."""
    program = xqtb.parent / "bench/probe"
    if not program.exists():
        raise RunFailed(f"{program} is missing: run make benchmarks")
    lines = subprocess.check_output([program, folder, material], text=True).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def probe(bench: Bench, report: Report) -> None:
    """The older build reads its own files, in turns with ours."""
    for material in bench.trials or [PROBE_MATERIAL]:
        work = Work(material)
        builds = beside_older(bench, work)[:2] if bench.older else [whole(bench, work)]
        ours, theirs = [], []
        for _ in range(bench.repeats if bench.older else 1):
            ours.append(probe_figures(bench.xqtb, builds[0].folder, material))
            if bench.older:
                theirs.append(probe_figures(bench.older, builds[1].folder, material))
        for name in ours[0]:
            value = median(figures[name] for figures in ours)
            report.figure(material, name, value, *PROBE_BOUNDS.get(name, ()))
        for name, most in MOST_OVER_OLDER.items() if theirs else ():
            ratio = median(new[name] / old[name] for new, old in zip(ours, theirs))
            report.figure(material, f"{name} over the older xqtb's", ratio, most=most)
