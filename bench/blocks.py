"""Results of endings with billions of positions, which are solved a block at a time."""

from bench.builds import BILLIONS, RESULTS, Work, top_alone, top_arguments, top_plan
from bench.estimates import judge_estimate
from bench.measure import Bench, files_that_differ
from bench.report import Report
from bench.usage import Usage

MOST_SLOWDOWNS = {1: 1.4, 0.5: 2}  # by the ceiling, in bits for each position of a side
SAVES = 3  # in a run under a ceiling, so that its scratch includes a checkpoint


def ceiling_of(bench: Bench, work: Work, bits: float) -> int:
    """A small trial gets the least that gen accepts."""
    table = top_plan(bench, work)
    return int(max(table["positions"] * bits / 8, table["least_memory"]))


def judge_traffic(report: Report, name: str, usage: Usage, positions: int) -> None:
    traffic = (usage.bytes_read + usage.bytes_written) / positions
    report.figure(name, "bytes read and written, for each position", traffic, most=2)
    report.figure(name, "bits of scratch, likewise", 8 * usage.peak_scratch / positions, most=2)
    report.figure(name, "bytes paged through a mapping", usage.peak_mapped, 0, 0)


def hold(bench: Bench, report: Report, work: Work, bits: float) -> None:
    name = work.name
    free = top_alone(bench, work)
    ceiling = ceiling_of(bench, work, bits)
    arguments = top_arguments(bench, work, ceiling)
    folder = bench.empty_folder("held")
    usage = bench.gen(folder, *arguments, "--save-every", f"{free.usage.wall_seconds / SAVES:f}")
    report.run(name, f"under {bits} bit", usage)
    slowdown = usage.wall_seconds / free.usage.wall_seconds
    report.figure(name, f"time under {bits} bit over none", slowdown, most=MOST_SLOWDOWNS[bits])
    report.figure(name, "peak over ceiling", usage.peak_memory / ceiling, most=1)
    report.figure(name, "files that differ", files_that_differ(free.folder, folder), 0, 0)
    if bits == 1:
        judge_traffic(report, name, usage, top_plan(bench, work)["positions"])
        plan = bench.dry_run(*arguments, "--save-every", 1)[-1]
        judge_estimate(report, name, plan, usage)


def compare(bench: Bench, report: Report, work: Work, ours: Usage) -> None:
    """The older one may not read our sub-tables, so it builds its own."""
    below = [table["material"] for table in bench.dry_run(*work.arguments)[:-2]]
    folder = bench.scratch / "older-below"
    folder.mkdir(exist_ok=True)
    bench.gen_with_older(folder, *below, "--metrics", RESULTS)
    theirs = bench.gen_with_older(bench.empty_folder("older-top"), *work.arguments, "-d", folder)
    report.run(work.name, "older xqtb", theirs)
    report.figure(work.name, "times as fast", theirs.wall_seconds / ours.wall_seconds, least=1)
    memory = ours.peak_memory / theirs.peak_memory
    report.figure(work.name, "share of its memory", memory, most=0.25)


def blocks(bench: Bench, report: Report) -> None:
    for material in bench.choose(BILLIONS):
        work = Work(material, RESULTS)
        free = report.run(work.name, "no ceiling", top_alone(bench, work).usage)
        for bits in MOST_SLOWDOWNS:
            hold(bench, report, work, bits)
        if bench.older:
            compare(bench, report, work, free)
