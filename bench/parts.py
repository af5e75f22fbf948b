"""What is measured, and the targets that it is held to."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.measure import Bench, RunFailed, Usage, digests, typical_of
from bench.report import MIB, Report

GIB = 1 << 30


@dataclass(frozen=True)
class Case:
    """Its targets are relative to xiangqitb."""

    material: str
    least_speed: float
    most_bytes: float | None = None
    most_memory: float | None = None


CASES = [
    Case("KNPvKAABB", 40, 0.65, 1),
    Case("KRCvKR", 20, 0.8, 1),
    Case("KRvKNBB", 20, 0.8, 1),
    Case("KNNvKAABB", 15),  # twins
    Case("KPPPvKAABB", 15),  # only soldiers
]
THREADS_SECONDS = 120  # the least time spent on each case, comparing one thread with two
# The same attackers, at about thirty million positions a side and at about a billion.
SCALING = ["KNPvKAABB", "KNPABvKAABB"]
MEMORY_CASES = ["KNPvKAABB", "KRvKNP", "KRCvKR"]
PROBE_MATERIAL = "KNPvKAABB"
PROBE_BOUNDS: dict[str, tuple[float | None, float | None]] = {  # the least and the most
    "cached_in_memory_reads": (None, 2),
    "uncached_in_decodes": (None, 1.5),
    "cached_two_thread_speedup": (1.8, None),
}
VERIFY_SAMPLE = 1000  # positions of each table


def compare(bench: Bench, report: Report, case: Case) -> None:
    name = case.material
    ours = report.run(name, "xqtb", bench.gen_afresh("case", name))
    if not bench.xiangqitb:
        return
    theirs = report.run(name, "xiangqitb", bench.gen_with_xiangqitb(name))
    report.figure(name, "times as fast", theirs.wall_seconds / ours.wall_seconds, case.least_speed)
    report.figure(name, "times less CPU", theirs.cpu_seconds / ours.cpu_seconds)
    report.figure(name, "share of bytes", ours.file_bytes / theirs.file_bytes, most=case.most_bytes)
    memory = ours.peak_memory / theirs.peak_memory
    report.figure(name, "share of peak memory", memory, most=case.most_memory)


def cases(bench: Bench, report: Report) -> None:
    for case in CASES:
        if bench.includes(case.material):
            compare(bench, report, case)
    if not bench.xiangqitb:
        print("      These targets are ratios: give --xiangqitb to judge them.")


def scale_up(bench: Bench, report: Report, name: str) -> None:
    """The runs take turns, since the machine's speed wanders more than the effect in question."""
    ones: list[Usage] = []
    twos: list[Usage] = []
    pairs: list[float] = []
    started = time.perf_counter()
    while len(ones) < bench.repeats or time.perf_counter() - started < THREADS_SECONDS:
        ones.append(bench.gen(bench.empty_folder("one"), name, "-j", 1))
        twos.append(bench.gen(bench.empty_folder("two"), name, "-j", 2))
        pairs.append(bench.gen_twice_at_once(name, "-j", 1))
    report.run(name, "1 thread", typical_of(ones))
    report.run(name, "2 threads", typical_of(twos))
    report.figure(name, "rounds", len(ones))

    speedup = median(one.wall_seconds / two.wall_seconds for one, two in zip(ones, twos))
    report.figure(name, "speed on two threads", speedup, least=1.8)
    machine = median(2 * one.wall_seconds / pair for one, pair in zip(ones, pairs))
    report.figure(name, "speed of two separate runs at once", machine)
    report.figure(name, "serial share by Amdahl's law, %", 100 * (2 / speedup - 1))
    idle = median(1 - two.cpu_seconds / (2 * two.wall_seconds) for two in twos)
    report.figure(name, "idle share of two cores, %", 100 * idle)


def threads(bench: Bench, report: Report) -> None:
    for name in filter(bench.includes, (case.material for case in CASES)):
        scale_up(bench, report, name)


def top_table_alone(bench: Bench, material: str) -> tuple[Usage, int]:
    """What it takes once the tables below it are there, and its positions a side."""
    folder = bench.empty_folder("below")
    *below, top, _ = bench.ask(folder, "gen", material, "--dry-run")
    bench.gen(folder, *(table["material"] for table in below))
    return bench.gen_afresh("top", material, "-d", folder), top["positions"]


def scaling(bench: Bench, report: Report) -> None:
    costs = []
    for material in SCALING:
        usage, positions = top_table_alone(bench, material)
        report.run(material, "top table alone", usage)
        costs.append(usage.wall_seconds / (2 * positions))
        report.figure(material, "million positions a side", positions / 1e6)
        report.figure(material, "wall ns per position and side", costs[-1] * 1e9)
    report.figure(SCALING[1], f"time per position over {SCALING[0]}", costs[1] / costs[0], most=2.5)


def memory(bench: Bench, report: Report) -> None:
    for name in filter(bench.includes, MEMORY_CASES):
        total = bench.ask(bench.empty_folder("free"), "gen", name, "--dry-run", "-j", bench.threads)
        free = report.run(name, "no ceiling", bench.gen_afresh("free", name))
        report.figure(name, "estimate over peak", total[-1]["memory"] / free.peak_memory, 0.8, 1.2)

        ceiling = free.peak_memory // 3
        held = bench.gen_afresh("held", name, "--memory", ceiling)
        report.run(name, f"under {ceiling / MIB:.1f} MiB", held)
        report.figure(name, "peak over ceiling", held.peak_memory / ceiling, most=1)
        expected, found = digests(bench.scratch / "free"), digests(bench.scratch / "held")
        report.figure(name, "files that differ", len(dict(expected.items() ^ found.items())), 0, 0)


def probe(bench: Bench, report: Report) -> None:
    program = bench.xqtb.parent / "bench/probe"
    if not program.exists():
        raise RunFailed(f"{program} is missing: run make benchmarks")
    folder = bench.empty_folder("probe")
    bench.gen(folder, PROBE_MATERIAL)
    for line in subprocess.check_output([program, folder, PROBE_MATERIAL], text=True).splitlines():
        name, value = line.split()
        report.figure(PROBE_MATERIAL, name, float(value), *PROBE_BOUNDS.get(name, ()))


def landmark(bench: Bench, report: Report, name: str, tables: int, *arguments: str) -> Usage:
    """Builds it once, in a folder of its name, and checks a sample of every table."""
    folder = bench.empty_folder(name)
    usage = report.run(name, "xqtb", bench.gen(folder, *arguments))
    report.figure(name, "tables", len(list(folder.glob("*.wdl"))), tables, tables)
    verify = [f"{bench.xqtb}", "verify", "--deep", f"--sample={VERIFY_SAMPLE}", "-d", f"{folder}"]
    code = subprocess.call(verify, stdout=subprocess.DEVNULL)
    report.figure(name, "exit code of a sampled verify --deep", code, 0, 0)
    return usage


def longest_win(bench: Bench, folder: Path, material: str, metric: str) -> int:
    """In plies, with Red to move."""
    (stats,) = bench.ask(folder, "stats", material)
    return max(int(plies) for plies in stats["red_to_move"][metric]["histogram"] if int(plies) % 2)


def classic(bench: Bench, report: Report) -> None:
    usage = landmark(bench, report, "classic", 268, "--set", "classic")
    report.figure("classic", "minutes", usage.wall_seconds / 60, most=5)


def first_landmark(bench: Bench, report: Report) -> None:
    name = "KCPABvKAABB"
    usage = landmark(bench, report, name, 108, name)
    report.figure(name, "minutes", usage.wall_seconds / 60, most=10)
    report.figure(name, "GiB at the peak", usage.peak_memory / GIB, most=8)
    plies = longest_win(bench, bench.scratch / name, name, "dtc")
    report.figure(name, "longest win by DTC, plies", plies, 189, 189)


def second_landmark(bench: Bench, report: Report) -> None:
    name = "KCPAABBvKAABB"
    usage = landmark(bench, report, name, 243, name, "--memory", "16G")
    report.figure(name, "minutes", usage.wall_seconds / 60, most=60)
    report.figure(name, "GiB at the peak", usage.peak_memory / GIB, most=16)
    # The published figures are second-hand, and their unit is a guess, so they are no targets.
    for metric, published in [("dtm", 116), ("dtc", 96)]:
        moves = (longest_win(bench, bench.scratch / name, "KCPAABvKAABB", metric) + 1) // 2
        label = f"longest win by {metric.upper()}, moves (published: {published})"
        report.figure("KCPAABvKAABB", label, moves)


PARTS: dict[str, Callable[[Bench, Report], None]] = {
    "cases": cases,
    "threads": threads,
    "scaling": scaling,
    "memory": memory,
    "probe": probe,
    "classic": classic,
    "KCPABvKAABB": first_landmark,
    "KCPAABBvKAABB": second_landmark,
}
LANDMARKS = ["classic", "KCPABvKAABB", "KCPAABBvKAABB"]
