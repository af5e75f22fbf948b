"""The parts of the benchmark, by name."""

from collections.abc import Callable
from functools import partial

from bench import blocks, builds, cases, ceilings, cores, estimates, kills, landmarks, older
from bench import ports, probing, proofs, scaling, theory
from bench.measure import Bench
from bench.report import Report

# In the order of `all`, in which the later ones find most of their builds made.
PARTS: dict[str, Callable[[Bench, Report], None]] = {
    "no-worse": older.no_worse,
    "busy": older.busy,
    "same-bytes": older.same_bytes,
    "results": older.results,
    "drawn": older.drawn,
    "distances": older.distances,
    "cases": cases.cases,
    "estimates": estimates.estimates,
    "blocks": blocks.blocks,
    "ceilings": ceilings.ceilings,
    "memory": ceilings.memory,
    "kills": kills.kills,
    "threads": scaling.threads,
    "scaling": scaling.scaling,
    "serial": scaling.serial,
    "cores": cores.cores,
    "probe": probing.probe,
    "proof": proofs.proof,
    "theory": theory.classic,
    "large-theory": theory.large,
    "windows": ports.windows,
    "python": ports.python,
    **{landmark.name: partial(landmarks.reach, landmark) for landmark in landmarks.LANDMARKS},
}
LANDMARKS = [landmark.name for landmark in landmarks.LANDMARKS]

# Those that some part has targets for.
MATERIALS = {
    *builds.LONG,
    *(work.material for work in cores.TOP_TABLES),
    *cases.CASE_MATERIALS,
    *older.SPEEDS_OVER_1_1,
    *ceilings.MEMORY_CASES,
    *proofs.PROOF_CASES,
    *scaling.SCALING,
    *theory.ENDINGS,
    theory.OVER_A_BILLION,
    *LANDMARKS,
    ports.PYTHON_MATERIAL,
    ports.WINDOWS_MATERIAL,
    kills.KILL_MATERIAL,
}
