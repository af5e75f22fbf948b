"""The generator against an older xqtb: the last release, or the commit before a change."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

from bench.builds import Work, beside_older, distances_work, results_work, whole, whole_builds
from bench.cases import CASE_MATERIALS
from bench.measure import Bench, files_that_differ
from bench.report import Report

LEAST_SPEED = 0.95


def value_digests(bench: Bench, folder: Path) -> dict[str, str]:
    """Each table's row of digests. One that differs from the built-in list fails the run."""
    rows = subprocess.check_output([bench.xqtb, "verify", "--digests", "-d", folder], text=True)
    return {row.split("\t")[0]: row for row in rows.splitlines()}


def files_larger(ours: Path, theirs: Path) -> int:
    sizes = {path.name: path.stat().st_size for path in theirs.iterdir()}
    return sum(path.stat().st_size > sizes.get(path.name, 0) for path in ours.iterdir())


def compare(
    bench: Bench, report: Report, work: Work, least_speed: float, most_larger: int | None = None
) -> None:
    name = work.name
    if not bench.older:
        report.run(name, "xqtb", whole(bench, work).usage)
        print("      These targets are ratios: give --older to judge them.")
        return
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


def results(bench: Bench, report: Report) -> None:
    for work in results_work(bench):
        compare(bench, report, work, LEAST_SPEED)


def distances(bench: Bench, report: Report) -> None:
    for work in distances_work(bench):
        compare(bench, report, work, LEAST_SPEED)
        if bench.xiangqitb and work.material == "KRPvKRA":  # the others would take it hours
            theirs = report.run(work.name, "xiangqitb", bench.gen_with_xiangqitb(work.material))
            speed = theirs.wall_seconds / whole(bench, work).usage.wall_seconds
            report.figure(work.name, "times as fast as xiangqitb", speed)


def no_worse(bench: Bench, report: Report) -> None:
    for material in bench.choose(CASE_MATERIALS):
        compare(bench, report, Work(material), LEAST_SPEED, most_larger=0)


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
