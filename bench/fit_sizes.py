"""Usage: python3 -m bench.fit_sizes DIR... >gen/size_weights.h

Fits the weights by which --dry-run judges a file's size to the tables in these folders. Run
make benchmarks first.

The logarithm of a file's bytes for each position is fitted by least squares. A table counts by the
fourth root of its positions, since the large ones matter most and the small ones are many.
"""

import math
import subprocess
import sys
from pathlib import Path

TRAITS = Path(__file__).resolve().parents[1] / "build/bench/traits"
LEAST_POSITIONS = 1e5  # a smaller table's file is mostly its header
RIDGE = 1e-4  # keeps the weight of a trait that no table has at 1

HEAD = """\
/* Written by bench/fit_sizes.py, from {} files. They are by whether a file holds distances, by
 * whether both sides are armed, and by the traits of estimate.h. */
static const double SIZE_WEIGHTS[2][2][{}] = {{"""

Sample = tuple[float, int, list[float]]  # positions, bytes and traits


def solved(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivots."""
    for i, pivot in enumerate(rows):
        pivot[:] = [cell / pivot[i] for cell in pivot]
        for row in rows[:i] + rows[i + 1:]:
            row[:] = [cell - row[i] * other for cell, other in zip(row, pivot)]
    return [row[-1] for row in rows]


def fitted(samples: list[Sample]) -> list[float]:
    points = [(count**0.25, [*traits, math.log(size / count)]) for count, size, traits in samples]
    ridge, width = RIDGE * sum(weight for weight, _ in points), len(samples[0][2])
    logs = solved([
        [sum(w * x[i] * x[j] for w, x in points) + ridge * (i == j) for j in range(width + 1)]
        for i in range(width)
    ])
    # The first trait is always 1. Its weight is set so that the sizes add up.
    total = sum(n * math.exp(sum(a * b for a, b in zip(logs, x))) for n, _, x in samples)
    logs[0] += math.log(sum(size for _, size, _ in samples) / total)
    return [math.exp(log) for log in logs]


def main() -> None:
    files = {path.name: path for folder in sys.argv[1:] for path in Path(folder).glob("K*.[wd]??")}
    lines = subprocess.check_output([TRAITS, *(path.stem for path in files.values())], text=True)
    groups: dict[tuple[bool, float], list[Sample]] = {}
    for path, line in zip(files.values(), lines.splitlines()):
        armed, positions, *traits = map(float, line.split())
        if positions >= LEAST_POSITIONS:
            sample = positions, path.stat().st_size, traits
            groups.setdefault((path.suffix != ".wdl", armed), []).append(sample)
    if len(groups) < 4:
        sys.exit("This needs results and distances, with one side armed and with both.")
    print(HEAD.format(sum(map(len, groups.values())), len(traits)))
    for (distances, armed), samples in sorted(groups.items()):
        weights = ", ".join(f"{weight:.3g}" for weight in fitted(samples))
        print(f"    [{int(distances)}][{armed - 1:.0f}] = {{{weights}}},")
    print("};")


if __name__ == "__main__":
    main()
