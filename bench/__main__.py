"""Measures xqtb against its targets. Use an idle machine.

Parts (the default is cases). Parts that are run together share their builds.
  no-worse   the five cases and two more against --older: speed, no file larger, the same digests
  busy       the same, while as many other processes as threads keep the cores busy
  same-bytes the cases and the results, on 1, 2 and 64 threads and with binding
  results    WDL of three guarded endings, against --older
  drawn      WDL of ten endings with both sides armed, drawn by seed, against --older
  distances  all three metrics of those and of KRPvKRA, against --older
  cases      five materials: wall and CPU time, bytes and peak memory, and with --xiangqitb ratios
  estimates  --dry-run against all of the above
  blocks     WDL of four tables of billions: under 1 bit and half a bit a position, and --older
  ceilings   all metrics of the guarded endings' top tables under 8 bits a position
  memory     three materials under a third of their peak, and the estimate of that peak
  kills      fifty kills under a ceiling, for results and again for all metrics
  threads    two threads against one
  scaling    time per position at a billion positions against thirty million
  serial     the share of time with one thread at work, in tables of about a billion
  cores      simulated speed-ups on 64 cores (run make benchmarks first)
  probe      the library's look-ups, also against --older (run make benchmarks in both trees)
  proof      verify --deep of two tables, whole and as WDL alone, against --older
  theory     theory against gen on four endings; large-theory, on over a billion positions
  windows    gen under Wine against the native program (run scripts/build-windows first)
  python     how fast the Python module labels positions
  landmarks  classic, KCPABvKAABB, KCPAABBvKAABB, KRPAABBvKRA, KRAABBvKNAABB and KRNAABBvKRBB,
             or name one
  all        everything but the landmarks

--only with a material that no part has runs every part on it, landmarks too, as a quick trial.

Exits with 1 if a target is missed or a run fails. Needs GNU time.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench.measure import Bench
from bench.parts import LANDMARKS, MATERIALS, PARTS
from bench.report import Report
from bench.usage import RunFailed

ROOT = Path(__file__).resolve().parents[1]
GROUPS = {"landmarks": LANDMARKS, "all": [part for part in PARTS if part not in LANDMARKS]}


def program(text: str) -> Path:
    if not shutil.which(os.path.abspath(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(text).resolve()


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is no {text}")
    return Path(text).resolve()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", default=["cases"], metavar="PART")
    add("--xqtb", type=program, default=str(ROOT / "build/xqtb"), help="default: build/xqtb")
    add("--xiangqitb", type=program, metavar="PATH", help="its generator, to compare with")
    add("--older", type=program, metavar="PATH", help="an older xqtb, to compare with")
    add("-j", "--threads", type=positive, default=2, help="default: 2")
    add("--repeats", type=positive, default=3, help="of short runs, for the median (default: 3)")
    add("--only", action="append", default=[], metavar="MATERIAL", help="skip the others")
    add("--reference", type=existing, metavar="FILE", help="chessdb-2017.tsv, for the landmarks")
    add(
        "--built",
        type=existing,
        metavar="DIR",
        help="check the landmarks in DIR without building: one that --keep left, or of tables",
    )
    add("--keep", type=Path, metavar="DIR", help="work in a new folder in DIR, and leave it there")
    add("--json", type=Path, metavar="FILE", help="write the results here too")
    arguments = parser.parse_intermixed_args()
    arguments.parts = [part for name in arguments.parts for part in GROUPS.get(name, [name])]
    for part in set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {part}")
    if arguments.json and not arguments.json.parent.is_dir():
        parser.error(f"there is no folder {arguments.json.parent}")
    if not shutil.which("time"):
        parser.error("GNU time is needed: Debian's package is called time")
    return arguments


def describe(bench: Bench) -> dict[str, Any]:
    models = re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": models[0] if models else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory": os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"),
        "load": round(os.getloadavg()[0], 2),
        "version": subprocess.check_output([bench.xqtb, "--version"], text=True).strip(),
        "threads": bench.threads,
        "repeats": bench.repeats,
    }


def narrowed(bench: Bench, materials: list[str]) -> Bench:
    """xqtb gives each material its stored name, or says what is wrong with it."""
    try:
        only = [bench.dry_run(material)[-2]["material"] for material in materials]
    except (subprocess.CalledProcessError, IndexError):
        sys.exit("--only takes a material that has a table")
    return replace(bench, only=only, trials=[name for name in only if name not in MATERIALS])


def run_parts(bench: Bench, arguments: argparse.Namespace) -> Report:
    report = Report()
    setting = describe(bench)
    print(", ".join(f"{name}: {value}" for name, value in setting.items()))
    for part in arguments.parts:
        report.begin(part)
        try:
            PARTS[part](bench, report)
        except (RunFailed, subprocess.CalledProcessError) as error:
            print(error, file=sys.stderr)
            report.figure(part, "failed runs", 1, 0, 0)
        # After each part, so that a long benchmark that is stopped leaves what it has.
        if arguments.json:
            results = {"setting": setting, "runs": report.runs, "figures": report.figures}
            arguments.json.write_text(json.dumps(results, indent=1) + "\n")
    return report


def main() -> int:
    arguments = read_arguments()
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix="xqtb-bench-", dir=arguments.keep)).resolve()
    bench = Bench(
        arguments.xqtb,
        arguments.xiangqitb,
        arguments.older,
        scratch,
        arguments.threads,
        arguments.repeats,
        only=[],
        reference=arguments.reference,
        built=arguments.built,
    )
    try:
        report = run_parts(narrowed(bench, arguments.only), arguments)
    finally:
        if arguments.keep:
            print(f"\nThe tables are in {scratch}")
        else:
            shutil.rmtree(scratch)
    print(f"\n{report.count(True)} targets met, {report.count(False)} missed")
    return 1 if report.count(False) else 0


if __name__ == "__main__":
    sys.exit(main())
