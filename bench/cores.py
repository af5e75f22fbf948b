"""Many cores, simulated by build/bench/cores; and that simulation held against real runs."""

import json
import subprocess
from statistics import median
from typing import Any

from bench.blocks import ceiling_of
from bench.builds import BILLIONS, NEAR_A_BILLION, RESULTS, Work, sub_tables, top_arguments
from bench.measure import Bench
from bench.report import Report

MANY = 64
RESULT_TABLES = [Work(material, RESULTS) for material in [*BILLIONS, NEAR_A_BILLION]]
LEAST_SPEEDUPS = dict.fromkeys(RESULT_TABLES, 45) | {Work("KRPvKRA"): 25}
TOP_TABLES = [*LEAST_SPEEDUPS, Work("KNPvKAABB")]
WHOLE_RUNS = {Work("KRAABBvKNAABB", RESULTS): 40, Work("KRPvKRA"): None, Work("KNPvKAABB"): None}
HELD_AGAINST_REAL = [Work("KRPvKRA"), Work("KNPvKAABB")]


def simulate(bench: Bench, *arguments: object) -> Any:
    command = [bench.xqtb.parent / "bench/cores", *arguments]
    output = subprocess.check_output([*map(str, command)], env={"TMPDIR": str(bench.scratch)})
    return json.loads(output)


def simulate_top(bench: Bench, work: Work, cores: int, ceiling: int = 0) -> Any:
    return simulate(bench, work.material, work.metrics, sub_tables(bench, work), cores, ceiling)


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
        least = LEAST_SPEEDUPS.get(work)
        free = simulate_top(bench, work, MANY)
        report.figure(work.name, f"speed-up on {MANY}", free["speedup"], least)
        if work.material in BILLIONS:
            held = simulate_top(bench, work, MANY, ceiling_of(bench, work, 1))
            report.figure(work.name, f"speed-up on {MANY}, under 1 bit", held["speedup"], least)
    for work in chosen(bench, [*WHOLE_RUNS]):
        whole = simulate(bench, "--whole", work.material, work.metrics, MANY)
        name = f"speed-up of the whole run on {MANY}"
        report.figure(work.name, name, whole["speedup"], WHOLE_RUNS.get(work))
