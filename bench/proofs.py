"""verify --deep, which must be no slower than in an older xqtb. Each reads its own files."""

from bench.builds import ALL_METRICS, RESULTS, Work, beside_older, whole
from bench.measure import Bench
from bench.older import LEAST_SPEED
from bench.report import Report
from bench.usage import measure

PROOF_CASES = ["KRvKCB", "KNPvKC"]


def proof(bench: Bench, report: Report) -> None:
    for material in bench.choose(PROOF_CASES):
        for work in [Work(material, ALL_METRICS), Work(material, RESULTS)]:
            builds = beside_older(bench, work)[:2] if bench.older else [whole(bench, work)]
            arguments = ["verify", "--deep", material, "-j", bench.threads, "-d", "."]
            ours = measure([bench.xqtb, *arguments], builds[0].folder, "*")
            report.run(work.name, "xqtb", ours)
            if bench.older:
                theirs = measure([bench.older, *arguments], builds[1].folder, "*")
                report.run(work.name, "older xqtb", theirs)
                ratio = theirs.cpu_seconds / ours.cpu_seconds
                report.figure(work.name, "times less CPU", ratio, LEAST_SPEED)
