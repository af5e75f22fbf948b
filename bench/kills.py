"""Generation that is killed again and again, under a ceiling, gives the same bytes."""

import random
import subprocess
from pathlib import Path

from bench.blocks import ceiling_of
from bench.builds import RESULTS, Work, top_alone, top_arguments
from bench.measure import Bench, files_that_differ
from bench.report import MIB, Report
from bench.usage import RunFailed

KILL_MATERIAL = "KRPvKRA"
KILLS = 50
SAVES = 20  # in an undisturbed run


def run_for(command: list[str], folder: Path, seconds: float | None) -> tuple[bool, bool]:
    """Whether gen had to be killed, and whether it began from saved progress."""
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as gen:
        try:
            _, messages = gen.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            gen.kill()
            _, messages = gen.communicate()
    if gen.returncode not in (0, -9):
        raise RunFailed(f"{messages}\n{' '.join(command)} ended with code {gen.returncode}")
    return gen.returncode != 0, "has saved progress" in messages


def harass(bench: Bench, report: Report, work: Work, bits: float) -> None:
    """Each build is carried on after every kill until it ends, and then the next begins."""
    ceiling = ceiling_of(bench, work, bits)
    expected = top_alone(bench, work).folder
    held = top_alone(bench, work, ceiling).usage
    span = report.run(work.name, f"under {ceiling / MIB:.1f} MiB", held).wall_seconds
    scratch = bench.empty_folder("killed.scratch")
    arguments = [*top_arguments(bench, work, ceiling), "--save-every", f"{span / SAVES:f}"]
    command = bench.gen_command(scratch, *arguments)
    chance = random.Random(1)
    killed_runs = resumed_runs = builds = differing = 0
    while killed_runs < KILLS:
        folder = bench.empty_folder("killed")
        killed = True
        while killed:
            seconds = chance.uniform(0, span * 0.8) if killed_runs < KILLS else None
            killed, resumed = run_for(command, folder, seconds)
            killed_runs += killed
            resumed_runs += resumed
        builds += 1
        differing += files_that_differ(expected, folder)
    report.figure(work.name, "kills", killed_runs)
    report.figure(work.name, "builds", builds)
    report.figure(work.name, "runs that began from saved progress", resumed_runs, least=1)
    report.figure(work.name, "files that differ", differing, 0, 0)
    report.figure(work.name, "files left in the scratch folder", len(list(scratch.iterdir())))


def kills(bench: Bench, report: Report) -> None:
    for material in bench.choose([KILL_MATERIAL]):
        harass(bench, report, Work(material, RESULTS), 3)
        harass(bench, report, Work(material), 8)
