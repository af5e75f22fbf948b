"""Many cores, simulated by build/bench/cores; and that simulation held against real runs."""

import json
import subprocess
from statistics import median
from typing import Any

from bench.builds import NEAR_A_BILLION, RESULTS, Work, sub_tables, top_arguments
from bench.measure import Bench
from bench.report import Report

MANY = 64
LEAST_SPEEDUPS = {Work(NEAR_A_BILLION, RESULTS): 28, Work("KRPvKRA"): 16}
TOP_TABLES = [*LEAST_SPEEDUPS, Work("KRAABBvKCAA", RESULTS), Work("KNPvKAABB")]
WHOLE_RUNS = [Work("KRAABBvKCAA", RESULTS), Work("KRPvKRA"), Work("KNPvKAABB")]
HELD_AGAINST_REAL = [Work("KRPvKRA"), Work("KNPvKAABB")]


def simulate(bench: Bench, *arguments: object) -> Any:
    command = [bench.xqtb.parent / "bench/cores", *arguments]
    output = subprocess.check_output([*map(str, command)], env={"TMPDIR": str(bench.scratch)})
    return json.loads(output)


def simulate_top(bench: Bench, work: Work, cores: int) -> Any:
    return simulate(bench, work.material, work.metrics, sub_tables(bench, work), cores)


def chosen(bench: Bench, works: list[Work]) -> list[Work]:
    return [work for work in works if bench.includes(work.material)] + [*map(Work, bench.trials)]


def hold_against_real(bench: Bench, report: Report, work: Work) -> None:
    """The runs take turns, since the machine's speed wanders."""
    for cores in 1, 2:
        ratios = []
        for _ in range(bench.repeats):
            real = bench.gen(bench.empty_folder("real"), *top_arguments(bench, work), "-j", cores)
            ratios.append(simulate_top(bench, work, cores)["seconds"] / real.wall_seconds)
        report.figure(work.name, f"simulated time over real, on {cores}", median(ratios), 0.8, 1.2)


def cores(bench: Bench, report: Report) -> None:
    for work in chosen(bench, HELD_AGAINST_REAL):
        hold_against_real(bench, report, work)
    for work in chosen(bench, TOP_TABLES):
        one, some, many = (simulate_top(bench, work, count) for count in (1, 16, MANY))
        report.figure(work.name, "speed-up on 16 cores", some["speedup"])
        report.figure(work.name, f"speed-up on {MANY}", many["speedup"], LEAST_SPEEDUPS.get(work))
        growth = many["cpu_seconds"] / one["cpu_seconds"]
        report.figure(work.name, f"CPU time on {MANY} over that on one", growth)
    for work in chosen(bench, WHOLE_RUNS):
        whole = simulate(bench, "--whole", work.material, work.metrics, MANY)
        report.figure(work.name, f"speed-up of the whole run on {MANY}", whole["speedup"])
