"""The generator against an older xqtb: the last release, or the commit before a change."""

import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

from bench.builds import RESULTS, Work, beside_older, distances_work, results_work, top_plan, whole
from bench.builds import whole_builds
from bench.cases import CASE_MATERIALS
from bench.measure import Bench, files_that_differ
from bench.report import Report

LEAST_SPEED = 0.95

# With all metrics, beside release 1.1.
SPEEDS_OVER_1_1 = {"KRCvKR": 1.6, "KRvKNBB": 1.6, "KRPvKRA": 1.6, "KNPvKAABB": 1.3}
SPEEDS_OVER_1_1 |= {"KNNvKAABB": 2, "KNNvKCA": 2, "KPPPvKAABB": 2.5}

DRAWS, DRAW_SEED = 10, 1
DRAWN_POSITIONS = range(10**8, 2 * 10**9)
LEAST_DRAWN_SPEED, LEAST_MEAN_SPEED = 1.3, 1.6


def value_digests(bench: Bench, folder: Path) -> dict[str, str]:
    """Each table's row of digests. One that differs from the built-in list fails the run."""
    rows = subprocess.check_output([bench.xqtb, "verify", "--digests", "-d", folder], text=True)
    return {row.split("\t")[0]: row for row in rows.splitlines()}


def files_larger(ours: Path, theirs: Path) -> int:
    sizes = {path.name: path.stat().st_size for path in theirs.iterdir()}
    return sum(path.stat().st_size > sizes.get(path.name, 0) for path in ours.iterdir())


def compare(
    bench: Bench, report: Report, work: Work, least_speed: float, most_larger: int | None = None
) -> float | None:
    """Returns how many times as fast it is."""
    name = work.name
    if not bench.older:
        report.run(name, "xqtb", whole(bench, work).usage)
        print("      These targets are ratios: give --older to judge them.")
        return None
    ours, theirs, speed = beside_older(bench, work)
    new, old = report.run(name, "xqtb", ours.usage), report.run(name, "older xqtb", theirs.usage)
    report.figure(name, "times as fast", speed, least_speed)
    report.figure(name, "times less CPU", old.cpu_seconds / new.cpu_seconds)
    report.figure(name, "share of peak memory", new.peak_memory / old.peak_memory)
    report.figure(name, "share of bytes", new.file_bytes / old.file_bytes)
    larger = files_larger(ours.folder, theirs.folder)
    report.figure(name, "files that are larger", larger, most=most_larger)
    rows = value_digests(bench, ours.folder).items() ^ value_digests(bench, theirs.folder).items()
    report.figure(name, "tables whose digests differ", len(dict(rows)), 0, 0)
    return speed


def results(bench: Bench, report: Report) -> None:
    for work in results_work(bench):
        compare(bench, report, work, LEAST_SPEED)


def draw_endings(bench: Bench) -> list[str]:
    """Red has one attacker or two, and Black one. Each side has any guards."""
    chance = random.Random(DRAW_SEED)
    found: list[str] = []
    while len(found) < DRAWS:
        sides = [
            "K"
            + "".join(chance.choices("RNCP", k=attackers))
            + "A" * chance.randint(0, 2)
            + "B" * chance.randint(0, 2)
            for attackers in (chance.randint(1, 2), 1)
        ]
        table = top_plan(bench, Work("v".join(sides), RESULTS))
        if table["positions"] in DRAWN_POSITIONS and table["material"] not in found:
            found.append(table["material"])
    return found


def drawn(bench: Bench, report: Report) -> None:
    works = [Work(material, RESULTS) for material in bench.choose(draw_endings(bench))]
    speeds = [speed for work in works if (speed := compare(bench, report, work, LEAST_DRAWN_SPEED))]
    if speeds:
        report.figure("all", "geometric mean", geometric_mean(speeds), LEAST_MEAN_SPEED)


def distances(bench: Bench, report: Report) -> None:
    for work in distances_work(bench):
        compare(bench, report, work, LEAST_SPEED)
        if bench.xiangqitb and work.material == "KRPvKRA":  # the others would take it hours
            theirs = report.run(work.name, "xiangqitb", bench.gen_with_xiangqitb(work.material))
            speed = theirs.wall_seconds / whole(bench, work).usage.wall_seconds
            report.figure(work.name, "times as fast as xiangqitb", speed)


def no_worse(bench: Bench, report: Report) -> None:
    for material in bench.choose(SPEEDS_OVER_1_1):
        least_speed = SPEEDS_OVER_1_1.get(material, LEAST_SPEED)
        compare(bench, report, Work(material), least_speed, most_larger=0)


def busy(bench: Bench, report: Report) -> None:
    """Threads that spin while they wait would take the time that the others need."""
    spin = [sys.executable, "-c", "while True: pass"]
    others = [subprocess.Popen(spin) for _ in range(bench.threads)]
    try:
        no_worse(bench, report)
    finally:
        whole_builds.clear()  # no other part may take these times for its own
        for other in others:
            other.kill()
            other.wait()


def same_bytes(bench: Bench, report: Report) -> None:
    rows = [(1, "false"), (2, "false"), (64, "false"), (bench.threads, "true")]
    for work in [*map(Work, bench.choose(CASE_MATERIALS)), *results_work(bench)]:
        first = bench.empty_folder("first-bytes")
        bench.gen(first, *work.arguments)
        for threads, binding in rows:
            folder = bench.empty_folder("other-bytes")
            with patch.dict(os.environ, OMP_PROC_BIND=binding):
                bench.gen(folder, *work.arguments, "-j", threads)
            name = f"files that differ with -j {threads} and OMP_PROC_BIND={binding}"
            report.figure(work.name, name, files_that_differ(first, folder), 0, 0)
