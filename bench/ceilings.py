"""Distances under a ceiling on memory. blocks.py has results."""

from bench.builds import Work, distances_work, top_alone, top_arguments, top_plan, whole
from bench.estimates import judge_estimate
from bench.measure import Bench, files_that_differ
from bench.report import MIB, Report

MEMORY_CASES = ["KNPvKAABB", "KRvKNP", "KRCvKR"]
BITS = 8  # for each position of a side, with distances


def ceilings_of(bench: Bench, work: Work) -> tuple[int, int]:
    """The target's ceiling, and the nearest to it that gen accepts."""
    table = top_plan(bench, work)
    target = table["positions"] * BITS // 8
    return target, max(target, table["least_memory"])


def hold(bench: Bench, report: Report, work: Work) -> None:
    name = work.name
    target, ceiling = ceilings_of(bench, work)
    report.figure(name, "ceiling, bits a position", BITS * ceiling / target, most=BITS)
    free, held = top_alone(bench, work), top_alone(bench, work, ceiling)
    report.run(name, "no ceiling", free.usage)
    usage = report.run(name, f"under {ceiling / MIB:.1f} MiB", held.usage)
    slowdown = usage.wall_seconds / free.usage.wall_seconds
    report.figure(name, "time over that with no ceiling", slowdown, most=1.4)
    report.figure(name, "peak over ceiling", usage.peak_memory / ceiling, most=1)
    report.figure(name, "files that differ", files_that_differ(free.folder, held.folder), 0, 0)
    report.traffic(name, usage)
    judge_estimate(report, name, bench.dry_run(*top_arguments(bench, work, ceiling))[-1], usage)


def ceilings(bench: Bench, report: Report) -> None:
    for work in distances_work(bench):
        hold(bench, report, work)


def memory(bench: Bench, report: Report) -> None:
    for name in bench.choose(MEMORY_CASES):
        *tables, total = bench.dry_run(name)
        free = whole(bench, Work(name))
        peak = report.run(name, "no ceiling", free.usage).peak_memory
        report.figure(name, "estimate over peak", total["memory"] / peak, 0.8, 1.2)

        least = max(table["least_memory"] for table in tables)
        ceiling = max(peak // 3, least)
        report.figure(name, "ceiling over that peak", ceiling / peak, most=1 / 3)
        held = bench.gen_afresh("held", name, "--memory", ceiling)
        report.run(name, f"under {ceiling / MIB:.1f} MiB", held)
        report.figure(name, "peak over ceiling", held.peak_memory / ceiling, most=1)
        differing = files_that_differ(free.folder, bench.scratch / "held")
        report.figure(name, "files that differ", differing, 0, 0)
