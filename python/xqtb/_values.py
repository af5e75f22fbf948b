"""What the tables answer. Distances are in plies, and values are for the side to move."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, overload

Result = Literal["win", "draw", "loss"]
Metric = Literal["dtc", "dtm", "wdl"]
LineEnd = Literal["checkmate", "stalemate", "banned", "draw", "cut"]

NO_RESULT = -128
NO_DISTANCE = -1
BY_RULE = 2


@dataclass(frozen=True)
class Value:
    """As in `xqtb probe --json`. A distance is None in a draw, and where its file is absent."""

    result: Result
    by_rule: bool  # it stands only because the loser may not check or chase for ever
    dtm: int | None  # to mate
    dtc: int | None  # to mate or the next capture
    dtc_by_rule: bool


def result_of(wdl: int) -> Result:
    return "win" if wdl > 0 else "loss" if wdl < 0 else "draw"


def value_of(wdl: int, dtm: int, dtc: int, dtc_by_rule: int) -> Value:
    return Value(
        result_of(wdl),
        abs(wdl) == BY_RULE,
        None if dtm == NO_DISTANCE else dtm,
        None if dtc == NO_DISTANCE else dtc,
        bool(dtc_by_rule),
    )


@dataclass(frozen=True)
class RankedMove:
    move: str  # as in "h2e2", with ranks 0-9
    value: Value  # for the side that plays it; the distances count the move itself
    capture: bool
    check: bool
    chase: bool
    banned: bool  # it completes a cycle that its side would lose by repeating
    too_late: bool  # the move limit comes before the next capture or mate
    safe: bool  # it keeps the result as surely as the first move does
    repeats: bool  # it lets a position stand for the third time
    outcome: Result  # what this game comes to, given its repetitions and the move limit


@dataclass(frozen=True)
class Ranking:
    value: Value
    moves: tuple[RankedMove, ...]  # best first
    ordered_by: Metric  # with "wdl", the first move keeps the result but may make no progress
    plies_left: int | None  # until the move limit
    too_late: bool
    outcome: Result


@dataclass(frozen=True)
class Line:
    value: Value  # of its first position
    moves: tuple[str, ...]
    ordered_by: Metric
    end: LineEnd
    outcome: Result  # of its first position


class Values(Sequence["Value | None"]):
    """The values of many positions. An item is None where a missing table was allowed.

    The arrays hold the same, and `numpy.asarray` takes them without a copy. `wdl` is as from
    `Tables.probe_wdl`, or NO_RESULT. The others are empty unless distances were asked for.
    """

    def __init__(self, count: int, distances: bool) -> None:
        self.wdl = array("b", [NO_RESULT]) * count
        self.dtm = array("i", [NO_DISTANCE]) * (count if distances else 0)
        self.dtc = self.dtm[:]
        self.dtc_by_rule = array("B", [False]) * len(self.dtm)

    def columns(self) -> tuple[array[int], ...]:
        return self.wdl, self.dtm, self.dtc, self.dtc_by_rule

    def __len__(self) -> int:
        return len(self.wdl)

    @overload
    def __getitem__(self, index: int) -> Value | None:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[Value | None]:
        ...

    def __getitem__(self, index: int | slice) -> Value | None | list[Value | None]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if self.wdl[index] == NO_RESULT:
            return None
        if not self.dtm:
            return value_of(self.wdl[index], NO_DISTANCE, NO_DISTANCE, False)
        return value_of(self.wdl[index], self.dtm[index], self.dtc[index], self.dtc_by_rule[index])
