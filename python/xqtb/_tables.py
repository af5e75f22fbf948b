"""The tables of some folders."""

from __future__ import annotations

import os
import sys
import weakref
from collections.abc import Iterable, Sequence
from ctypes import Array, c_char_p, c_int, c_size_t, c_void_p, create_string_buffer
from itertools import islice
from typing import Literal

from . import _library as c
from ._errors import InputError
from ._values import Line, LineEnd, Metric, RankedMove, Ranking, Value, Values, result_of, value_of

Rules = Literal["asian", "simple"]

# In the order of their numbers in xqtb.h.
METRICS: tuple[Metric, ...] = ("dtc", "dtm", "wdl")
RULES: tuple[Rules, ...] = ("asian", "simple")
LINE_ENDS: tuple[LineEnd, ...] = ("checkmate", "stalemate", "banned", "draw", "cut")
MOVE_FLAGS = {
    "capture": c.MOVE_CAPTURE,
    "check": c.MOVE_CHECK,
    "chase": c.MOVE_CHASE,
    "banned": c.MOVE_BANNED,
    "too_late": c.MOVE_TOO_LATE,
    "safe": c.MOVE_SAFE,
    "repeats": c.MOVE_REPEATS,
}

# Between two batches the interpreter can see a Ctrl-C, and their text stays in the cache.
BATCH_POSITIONS = 8192
MOST_MOVE_LIMIT = 2**30 - 1


def c_text(text: str) -> bytes:
    if "\0" in text:
        raise InputError(f"{text!r} has a zero byte")
    return text.encode(errors="replace")


def read_position(fen: str) -> c.Position:
    position = c.Position()
    c.call("position_from_fen", position, c_text(fen))
    return position


def read_moves(moves: Iterable[str]) -> Array[c.Move]:
    texts = moves.split() if isinstance(moves, str) else list(moves)
    read = (c.Move * len(texts))()
    for move, text in zip(read, texts):
        c.call("move_from_text", move, c_text(text))
    return read


def position_after(fen: str, moves: Iterable[str]) -> c.Position:
    position = read_position(fen)
    for move in read_moves(moves):
        c.call("play", position, move)
    return position


def number_of(word: str, words: Sequence[str]) -> int:
    if word not in words:
        raise InputError(f"{word!r} is none of {', '.join(words)}")
    return words.index(word)


def read_options(metric: str, rules: str, move_limit: int) -> c.Options:
    if not 0 <= move_limit <= MOST_MOVE_LIMIT:
        raise InputError(f"a move limit is from 0 to {MOST_MOVE_LIMIT}, not {move_limit}")
    plies = 2 * move_limit or c.NO_MOVE_LIMIT
    return c.Options(number_of(metric, METRICS[:2]), number_of(rules, RULES), plies)


def from_value(value: c.Value) -> Value:
    return value_of(value.result, value.dtm, value.dtc, value.dtc_by_rule)


def from_move(move: c.Move) -> str:
    text = create_string_buffer(c.MOVE_TEXT_SIZE)
    c.library.xqtb_move_text(move, text)
    return text.value.decode()


def from_ranked_move(ranked: c.RankedMove) -> RankedMove:
    flags = {name: bool(ranked.flags & flag) for name, flag in MOVE_FLAGS.items()}
    outcome = result_of(ranked.outcome)
    return RankedMove(from_move(ranked.move), from_value(ranked.value), outcome=outcome, **flags)


class Handle:
    """Closes when its last user lets go of it, so never under a call in another thread."""

    def __init__(self, folders: list[bytes], cache_bytes: int) -> None:
        self._as_parameter_ = c_void_p()
        paths = (c_char_p * len(folders))(*folders)
        c.call("open", self._as_parameter_, paths, len(folders), cache_bytes)
        weakref.finalize(self, c.library.xqtb_close, self._as_parameter_).atexit = False


class Tables:
    """The tables in these folders; each file comes from the first that has it.

    A position is a FEN, and the `moves` played from it, such as ["h2e2", "h9g7"]. Threads may share
    the tables, and probe at the same time. A copy sent to another process opens them anew.
    """

    def __init__(self, *folders: str | os.PathLike[str], cache_bytes: int = 256 << 20) -> None:
        if not 0 <= cache_bytes <= sys.maxsize:
            raise InputError(f"a cache cannot have {cache_bytes} bytes")
        self.folders = tuple(os.path.abspath(folder) for folder in folders or ["tables"])
        self.cache_bytes = cache_bytes
        self._open()

    def _open(self) -> None:
        for folder in self.folders:
            os.scandir(folder).close()  # the library would take a mistyped folder for an empty one
        paths = [os.fsencode(folder) for folder in self.folders]
        self._handle: Handle | None = Handle(paths, self.cache_bytes)

    def __getstate__(self) -> tuple[tuple[str, ...], int]:
        return self.folders, self.cache_bytes

    def __setstate__(self, state: tuple[tuple[str, ...], int]) -> None:
        self.folders, self.cache_bytes = state
        self._open()

    def close(self) -> None:
        self._handle = None

    def __enter__(self) -> Tables:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _tables(self) -> Handle:
        if (handle := self._handle) is None:
            raise InputError("the tables are closed")
        return handle

    def __contains__(self, material: str) -> bool:
        """Whether the results of a material such as "KRvKN" are there."""
        kinds = c.library.xqtb_material_available(self._tables(), c_text(material))
        return bool(kinds & c.HAS_WDL)

    def probe_wdl(self, fen: str, moves: Iterable[str] = ()) -> int:
        """3 for a win, 2 for a win by rule, 0 for a draw, and -2 and -3 for those losses."""
        result = c_int()
        c.call("probe_wdl", self._tables(), position_after(fen, moves), result)
        return result.value

    def probe(self, fen: str, moves: Iterable[str] = ()) -> Value:
        """The result, with the distances."""
        value = c.Value()
        c.call("probe", self._tables(), position_after(fen, moves), value)
        return from_value(value)

    def probe_many(
        self, fens: Iterable[str], *, distances: bool = False, missing_ok: bool = False
    ) -> Values:
        """The values of many positions, found without the interpreter's lock."""
        if isinstance(fens, str):
            raise TypeError("probe_many takes several FENs, and probe takes one")
        values, fens, tables = Values(0, distances), iter(fens), self._tables()
        while batch := list(islice(fens, BATCH_POSITIONS)):
            found = probe_batch(tables, batch, len(values), distances, missing_ok)
            for column, more in zip(values.columns(), found.columns()):
                column.extend(more)
        return values

    def rank_moves(
        self,
        fen: str,
        moves: Iterable[str] = (),
        *,
        metric: Literal["dtc", "dtm"] = "dtc",
        rules: Rules = "asian",
        move_limit: int = 60,
    ) -> Ranking:
        """Every legal move, best first. Give the moves since the last capture, which show what
        would repeat. `move_limit` is in moves without a capture, and 0 for none."""
        game, options = read_moves(moves), read_options(metric, rules, move_limit)
        ranking = c.Ranking()
        c.call("rank_moves", self._tables(), read_position(fen), game, len(game), options, ranking)
        return Ranking(
            from_value(ranking.value),
            tuple(map(from_ranked_move, ranking.moves[:ranking.count])),
            METRICS[ranking.metric],
            None if ranking.plies_left == c.NO_MOVE_LIMIT else ranking.plies_left,
            ranking.too_late,
            result_of(ranking.outcome),
        )

    def best_line(
        self,
        fen: str,
        moves: Iterable[str] = (),
        *,
        metric: Literal["dtc", "dtm"] = "dtm",
        rules: Rules = "asian",
        move_limit: int = 60,
        max_plies: int | None = None,
    ) -> Line:
        """Best play for both sides to its end, as from `xqtb line`; in a draw, a short sample."""
        if max_plies is not None and max_plies < 0:
            raise InputError(f"a line cannot have {max_plies} plies")
        game, options = read_moves(moves), read_options(metric, rules, move_limit)
        most, line = c_size_t(-1 if max_plies is None else max_plies), c.Line()
        start = read_position(fen)
        c.call("best_line", self._tables(), start, game, len(game), options, most, line)
        try:
            played = tuple(map(from_move, line.moves[:line.count]))
            value, outcome = from_value(line.value), result_of(line.outcome)
            return Line(value, played, METRICS[line.metric], LINE_ENDS[line.end], outcome)
        finally:
            c.library.xqtb_line_free(line)


def probe_batch(
    tables: Handle, fens: list[str], first_index: int, distances: bool, missing_ok: bool
) -> Values:
    text = "\0".join(fens).encode(errors="replace")
    if text.count(0) >= len(fens):  # one has a zero byte, which the library refuses as a "?"
        text = "\0".join(fen.replace("\0", "?") for fen in fens).encode(errors="replace")
    values, fault = Values(len(fens), distances), c.Fault()
    columns = [column.buffer_info()[0] if column else None for column in values.columns()]
    batch = c.Batch(text, len(fens), *columns, skip_missing=missing_ok)
    if c.library.xqtb_probe_batch(tables, batch, fault):
        raise fault.exception(first_index + batch.done)
    return values
