"""Long builds with limits of their own, and the checks on their tables."""

import json
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

from bench.builds import ALL_METRICS, RESULTS
from bench.estimates import judge_estimate
from bench.measure import Bench
from bench.outside import check_outside
from bench.report import Report
from bench.usage import Usage

GIB = 1 << 30
VERIFY_SAMPLE = 1000  # positions of each table


@dataclass(frozen=True)
class LongestWin:
    """With Red to move."""

    material: str
    metric: str
    published: str
    plies: int | None = None  # if it is a target


@dataclass(frozen=True)
class Landmark:
    name: str  # a material, or a named set
    minutes: float
    metrics: str = ALL_METRICS
    memory_gib: int | None = None
    confined: bool = True  # that memory is given as a ceiling, not just expected
    scratch_gib: int | None = None
    disk_gb: int | None = None  # files and scratch together
    longest_wins: tuple[LongestWin, ...] = ()


LANDMARKS = [
    Landmark("classic", minutes=5),
    Landmark(
        "KCPABvKAABB",
        minutes=10,
        memory_gib=8,
        confined=False,
        longest_wins=(LongestWin("KCPABvKAABB", "dtc", "189", 189),),
    ),
    Landmark(
        "KCPAABBvKAABB",
        minutes=60,
        memory_gib=16,
        # These are second-hand, and their unit is a guess, so they are no targets.
        longest_wins=(
            LongestWin("KCPAABvKAABB", "dtm", "116 moves"),
            LongestWin("KCPAABvKAABB", "dtc", "96 moves"),
        ),
    ),
    Landmark("KRPAABBvKRA", minutes=45, metrics=RESULTS, memory_gib=2, scratch_gib=20),
    Landmark(
        "KRAABBvKNAABB",
        minutes=60,
        metrics="wdl,dtc",
        memory_gib=8,
        # The outside check holds that position to 145. A win by rule may be longer.
        longest_wins=(LongestWin("KRAABBvKNAABB", "dtc", "145"),),
    ),
    Landmark("KRNAABBvKRBB", minutes=180, metrics=RESULTS, memory_gib=12, disk_gb=45),
]


def tables_named(bench: Bench, landmark: Landmark) -> list[str]:
    return bench.trials or [landmark.name if "v" in landmark.name else f"--set={landmark.name}"]


def gen_arguments(bench: Bench, landmark: Landmark) -> list[str]:
    ceiling = [f"--memory={landmark.memory_gib}G"] * bool(landmark.memory_gib and landmark.confined)
    return [*tables_named(bench, landmark), "--metrics", landmark.metrics, *ceiling]


def build_or_find(bench: Bench, landmark: Landmark) -> tuple[Path, Usage | None]:
    """What a build took is noted beside its folder, for a later --built."""
    record_name = f"{landmark.name}.json"
    if not bench.built:
        folder = bench.empty_folder(landmark.name)
        usage = bench.gen(folder, *gen_arguments(bench, landmark))
        (bench.scratch / record_name).write_text(json.dumps(asdict(usage)))
        return folder, usage
    if not (bench.built / record_name).exists():
        print("      The limits were not judged: that folder has no record of the build.")
        return bench.built, None
    return bench.built / landmark.name, Usage(**json.loads((bench.built / record_name).read_text()))


def judge_limits(report: Report, landmark: Landmark, usage: Usage) -> None:
    name = landmark.name
    report.run(name, "xqtb", usage)
    report.figure(name, "minutes", usage.wall_seconds / 60, most=landmark.minutes)
    report.figure(name, "GiB at the peak", usage.peak_memory / GIB, most=landmark.memory_gib)
    report.figure(name, "GiB of scratch", usage.peak_scratch / GIB, most=landmark.scratch_gib)
    disk = (usage.peak_scratch + usage.file_bytes) / 1e9
    report.figure(name, "GB of files and scratch, at most", disk, most=landmark.disk_gb)
    report.traffic(name, usage)


def check_sample(
    bench: Bench, report: Report, landmark: Landmark, folder: Path, expected: int
) -> None:
    options = ["--sub-tables", f"--sample={VERIFY_SAMPLE}", f"-j{bench.threads}", "--json"]
    command = [f"{bench.xqtb}", "verify", *tables_named(bench, landmark), *options, f"-d{folder}"]
    output = subprocess.run(command, stdout=subprocess.PIPE).stdout
    tables = [json.loads(line) for line in output.splitlines()]
    kinds = set(landmark.metrics.split(","))
    for name, field in [("pass a sampled verify", "kinds"), ("have listed digests", "listed")]:
        count = sum(kinds <= set(table.get(field, [])) for table in tables)
        report.figure(landmark.name, f"tables that {name}", count, expected, expected)


def check_longest_win(bench: Bench, report: Report, folder: Path, win: LongestWin) -> None:
    (stats,) = bench.ask(folder, "stats", win.material)
    plies = max(n for n in map(int, stats["red_to_move"][win.metric]["histogram"]) if n % 2)
    label = f"longest win by {win.metric.upper()}, plies (published: {win.published})"
    report.figure(win.material, label, plies, win.plies, win.plies)


def reach(landmark: Landmark, bench: Bench, report: Report) -> None:
    *tables, total = bench.dry_run(*gen_arguments(bench, landmark))
    folder, usage = build_or_find(bench, landmark)
    if usage:
        judge_limits(report, landmark, usage)
        judge_estimate(report, landmark.name, total, usage)
    check_sample(bench, report, landmark, folder, len(tables))
    check_outside(bench, report, landmark.name, folder, [table["material"] for table in tables])
    for win in () if bench.trials else landmark.longest_wins:
        check_longest_win(bench, report, folder, win)
