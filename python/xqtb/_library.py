"""xqtb.h in the terms of ctypes, which releases the interpreter's lock for each call."""

from __future__ import annotations

import os
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_int,
    c_int32,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_void_p,
)
from pathlib import Path

from ._errors import BY_STATUS, Error

MAX_MOVES = 128
MOVE_TEXT_SIZE = 5
NO_MOVE_LIMIT = -1
MOVE_CAPTURE, MOVE_CHECK, MOVE_CHASE, MOVE_BANNED = 1, 2, 4, 8
MOVE_TOO_LATE, MOVE_SAFE, MOVE_REPEATS = 16, 32, 64
HAS_WDL = 1


class Fault(Structure):
    _fields_ = [
        ("status", c_int),
        ("table", c_char * 44),
        ("message", c_char * 512),
        ("reserved", c_uint32 * 4),
    ]

    def exception(self, index: int | None = None) -> Error:
        message = self.message.decode(errors="replace")
        kind = BY_STATUS.get(self.status, Error)
        error = kind(message if index is None else f"position {index}: {message}")
        error.table, error.index = self.table.decode() or None, index
        return error


class Move(Structure):
    _fields_ = [("origin", c_uint8), ("target", c_uint8)]


class Position(Structure):
    _fields_ = [("quiet_plies", c_uint32), ("opaque", c_uint8 * 156)]


class Value(Structure):
    _fields_ = [
        ("result", c_int),
        ("dtm", c_int32),
        ("dtc", c_int32),
        ("dtc_by_rule", c_bool),
        ("reserved", c_uint8 * 11),
    ]


class Options(Structure):
    _fields_ = [
        ("metric", c_int),
        ("rules", c_int),
        ("move_limit", c_int32),
        ("flags", c_uint32),
        ("reserved", c_uint32 * 12),
    ]


class RankedMove(Structure):
    _fields_ = [("move", Move), ("flags", c_uint16), ("value", Value), ("outcome", c_int)]


class Ranking(Structure):
    _fields_ = [
        ("value", Value),
        ("metric", c_int),
        ("plies_left", c_int32),
        ("too_late", c_bool),
        ("outcome", c_int),
        ("reserved", c_uint32 * 7),
        ("count", c_uint32),
        ("moves", RankedMove * MAX_MOVES),
    ]


class Line(Structure):
    _fields_ = [
        ("value", Value),
        ("metric", c_int),
        ("end", c_int),
        ("outcome", c_int),
        ("reserved", c_uint32 * 6),
        ("count", c_size_t),
        ("moves", POINTER(Move)),
    ]


class Batch(Structure):
    _fields_ = [
        ("fens", c_char_p),
        ("count", c_size_t),
        ("results", c_void_p),
        ("dtm", c_void_p),
        ("dtc", c_void_p),
        ("dtc_by_rule", c_void_p),
        ("done", c_size_t),
        ("skip_missing", c_bool),
        ("reserved", c_uint32 * 7),
    ]


library = CDLL(str(Path(__file__).with_name("xqtb.dll" if os.name == "nt" else "libxqtb.so")))


def declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(library, f"xqtb_{name}")
    function.restype, function.argtypes = result, arguments


def call(name: str, *arguments: object) -> None:
    """For a function that returns a status, and whose last argument is the error."""
    fault = Fault()
    if getattr(library, f"xqtb_{name}")(*arguments, fault):
        raise fault.exception()


FAULT = POINTER(Fault)
GAME = (c_void_p, POINTER(Position), POINTER(Move), c_size_t, POINTER(Options))
declare("version", c_char_p)
declare("position_from_fen", c_int, POINTER(Position), c_char_p, FAULT)
declare("play", c_int, POINTER(Position), Move, FAULT)
declare("move_from_text", c_int, POINTER(Move), c_char_p, FAULT)
declare("move_text", c_char_p, Move, c_char_p)
declare("open", c_int, POINTER(c_void_p), POINTER(c_char_p), c_size_t, c_size_t, FAULT)
declare("close", None, c_void_p)
declare("material_available", c_int, c_void_p, c_char_p)
declare("probe_wdl", c_int, c_void_p, POINTER(Position), POINTER(c_int), FAULT)
declare("probe", c_int, c_void_p, POINTER(Position), POINTER(Value), FAULT)
declare("probe_batch", c_int, c_void_p, POINTER(Batch), FAULT)
declare("rank_moves", c_int, *GAME, POINTER(Ranking), FAULT)
declare("best_line", c_int, *GAME, c_size_t, POINTER(Line), FAULT)
declare("line_free", None, POINTER(Line))
