"""The builds that several parts look at. Each is made once in a benchmark, and its tables kept."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from bench.measure import Bench
from bench.usage import Usage, typical_of

RESULTS, ALL_METRICS = "wdl", "wdl,dtm,dtc"
GUARDED = ["KRPAvKRA", "KRAABBvKCAA", "KNPABvKCA"]  # both sides armed, and guards standing
NEAR_A_BILLION = "KRPAAvKRA"
BILLIONS = ["KRAABvKNAABB", "KRAABBvKRAAB", "KCPABBvKAABB", "KNPAABvKCA"]
# These run once, whatever --repeats says.
LONG = [*GUARDED, NEAR_A_BILLION, *BILLIONS, "KPPPvKAABB"]


@dataclass(frozen=True)
class Work:
    material: str
    metrics: str = ALL_METRICS

    @property
    def name(self) -> str:
        return self.material if self.metrics == ALL_METRICS else f"{self.material}-{self.metrics}"

    @property
    def arguments(self) -> list[str]:
        return [self.material, "--metrics", self.metrics]

    def repeats(self, bench: Bench) -> int:
        return 1 if self.material in LONG else bench.repeats


@dataclass(frozen=True)
class Build:
    usage: Usage
    folder: Path


def results_work(bench: Bench) -> list[Work]:
    return [Work(material, RESULTS) for material in bench.choose(GUARDED)]


def distances_work(bench: Bench) -> list[Work]:
    return [Work(material) for material in bench.choose([*GUARDED, "KRPvKRA"])]


whole_builds: dict[Work, Build] = {}


def whole(bench: Bench, work: Work) -> Build:
    """From an empty folder."""
    if work not in whole_builds:
        name = f"whole-{work.name}"
        repeats = range(work.repeats(bench))
        runs = [bench.gen(bench.empty_folder(name), *work.arguments) for _ in repeats]
        whole_builds[work] = Build(typical_of(runs), bench.scratch / name)
    return whole_builds[work]


def beside_older(bench: Bench, work: Work) -> tuple[Build, Build, float]:
    """Ours, the older one's, and how many times as fast ours is.

    The machine's speed wanders, so the two take turns at going first, and each run is held against
    its neighbour.
    """
    our_name, their_name = f"whole-{work.name}", f"older-{work.name}"
    ours: list[Usage] = []
    theirs: list[Usage] = []
    sides = [(theirs, bench.gen_with_older, their_name), (ours, bench.gen, our_name)]
    for _ in range(work.repeats(bench)):
        for runs, gen, name in sides:
            runs.append(gen(bench.empty_folder(name), *work.arguments))
        sides.reverse()
    whole_builds[work] = Build(typical_of(ours), bench.scratch / our_name)
    speed = median(old.wall_seconds / new.wall_seconds for old, new in zip(theirs, ours))
    return whole_builds[work], Build(typical_of(theirs), bench.scratch / their_name), speed


@cache
def sub_tables(bench: Bench, work: Work) -> Path:
    """A folder with the tables below the material. Those that were built before are linked."""
    folder = bench.empty_folder(f"below-{work.name}")
    below = [table["material"] for table in bench.dry_run(*work.arguments)[:-2]]
    for build in whole_builds.values():
        for path in build.folder.iterdir():
            if path.stem in below and not (folder / path.name).exists():
                os.link(path, folder / path.name)
    if below:
        bench.gen(folder, *below, "--metrics", work.metrics)
    return folder


def top_arguments(bench: Bench, work: Work, ceiling: int | None = None) -> list[object]:
    """For gen to build the top table alone."""
    limit = ["--memory", ceiling] if ceiling else []
    return [*work.arguments, "-d", sub_tables(bench, work), *limit]


@cache
def top_alone(bench: Bench, work: Work, ceiling: int | None = None) -> Build:
    name = f"top-{work.name}-{ceiling or 'free'}"
    arguments = top_arguments(bench, work, ceiling)
    runs = [bench.gen(bench.empty_folder(name), *arguments) for _ in range(work.repeats(bench))]
    return Build(typical_of(runs), bench.scratch / name)


def top_plan(bench: Bench, work: Work) -> Any:
    """What --dry-run says of the top table, with no ceiling."""
    return bench.dry_run(*work.arguments)[-2]
