"""Writes one record in each format that review reads. docs/books.md describes them."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

RESULTS = ["*", "1-0", "0-1", "1/2-1/2"]
SLOTS = "RNBAKABNRCCPPPPP" + "rnbakabnrccppppp"
Point = tuple[int, int]


@dataclass
class Node:
    move: str = ""
    comment: str = ""
    children: list["Node"] = field(default_factory=list)

    def points(self) -> list[Point]:
        return [(ord(self.move[i]) - ord("a"), int(self.move[i + 1])) for i in (0, 2)]

    def walk(self, ply: int = 1) -> Iterator[tuple["Node", int, bool]]:
        """The moves below, depth first, each with its ply and whether an alternative follows."""
        for child in self.children:
            yield child, ply, child is not self.children[-1]
            yield from child.walk(ply + 1)

    def main_line(self) -> list["Node"]:
        return self.children[:1] + self.children[0].main_line() if self.children else []


@dataclass
class Book:
    fen: str
    title: str
    result: str
    root: Node

    def pieces(self) -> dict[Point, str]:
        rows = self.fen.split()[0].split("/")
        rows = ["".join(" " * int(c) if c.isdigit() else c for c in row) for row in rows]
        return {(x, 9 - y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}

    def slots(self) -> list[Point | None]:
        slots: list[Point | None] = [None] * len(SLOTS)
        for point, letter in self.pieces().items():
            slots[next(i for i, c in enumerate(SLOTS) if c == letter and not slots[i])] = point
        return slots


def pgn(book: Book) -> bytes:
    def written(node: Node) -> str:
        return f"{node.move} {{{node.comment}}}" if node.comment else node.move

    def after(node: Node) -> str:
        if not node.children:
            return ""
        first, *others = node.children
        sides = "".join(f" ({written(other)}{after(other)})" for other in others)
        return f" {written(first)}{sides}{after(first)}"

    tags = f'[Title "{book.title}"]\n[Result "{book.result}"]\n[FEN "{book.fen}"]\n'
    return f"{tags}{written(book.root)}{after(book.root)} {book.result}\n".encode()


def xqf(book: Book, version: int = 18, key: bytes = bytes(range(101, 224, 10))) -> bytes:
    """`key` is the 13 bytes after the version, from which all the scrambling follows."""
    plain = version == 10
    header = bytearray((b"XQ" + bytes([version]) + (b"" if plain else key)).ljust(1024, b"\0"))
    seeds = header[12:16]
    offsets = [seeds[1]]
    for seed in seeds[1:]:
        offsets.append((54 * seed * seed + 221) * offsets[-1] % 256)
    _, piece_key, from_key, to_key = offsets
    size_key = 0 if plain else (seeds[0] * 256 + seeds[1]) % 32000 + 767

    def code(point: Point | None, offset: int) -> int:
        return ((point[0] * 10 + point[1] if point else 255) + offset) % 256

    def step(node: Node, has_alternative: bool) -> bytes:
        first, second = node.points() if node.move else [(0, 0), (0, 0)]
        comment = node.comment.encode("gbk")
        flags = bool(node.children) * (0xF0 if plain else 0x80)
        flags |= has_alternative * (0x0F if plain else 0x40) | (bool(comment) and not plain) * 0x20
        size = struct.pack("<I", len(comment) + size_key) if plain or comment else b""
        points = [code(first, 24 + from_key), code(second, 32 + to_key)]
        return bytes([*points, flags, 0]) + size + comment

    slots, turn = book.slots(), piece_key + 1 if version >= 12 else 0
    header[16:48] = [code(slots[(i + turn) % 32], piece_key) for i in range(32)]
    header[50:52] = [book.fen.endswith("b"), RESULTS.index(book.result)]
    title = book.title.encode("gbk")
    header[80:144] = (bytes([len(title)]) + title).ljust(64, b"\0")
    body = step(book.root, False) + b"".join(step(node, more) for node, _, more in book.root.walk())
    phrase = b"[(C) Copyright Mr. Dong Shiwei.]"
    stream = [c & (seeds[i % 4] & header[3] | header[8 + i % 4]) for i, c in enumerate(phrase)]
    return bytes(header) + bytes((byte + stream[i % 32]) % 256 for i, byte in enumerate(body))


def digits(points: list[Point | None] | list[Point], between: str = "") -> str:
    return between.join(f"{point[0]}{9 - point[1]}" if point else "99" for point in points)


def dhtmlxq(book: Book) -> bytes:
    result = ["未知", "红胜", "黑胜", "和棋"][RESULTS.index(book.result)]
    tags = {"title": book.title, "result": result, "binit": digits(book.slots())}
    tags["comment0"] = book.root.comment
    branches = [(0, 1, node) for node in book.root.children[:1]]
    for number, (parent, first_ply, first) in enumerate(branches):
        line = [first, *first.main_line()]
        name = f"move_{parent}_{first_ply}_{number}" if number else "movelist"
        tags[name] = "".join(digits(node.points()) for node in line)
        for ply, node in enumerate(line if number else [book.root, *line], number and first_ply):
            tags[f"comment{number}_{ply}" if number else f"comment{ply}"] = node.comment
            branches += [(number, ply + 1, other) for other in node.children[1:]]
    lines = [f"[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]" for name, value in tags.items() if value]
    return "\n".join(["[DhtmlXQ]", *lines, "[/DhtmlXQ]"]).encode()


def cbf(book: Book) -> bytes:
    """The main line alone."""
    moves = "".join(
        f'<Move value="{digits(node.points(), "-") if node.move else "00-00"}">'
        f"{escape(node.comment)}</Move>\n"
        for node in [book.root, *book.root.main_line()]
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<ChineseChessRecord Version="1.0"><Head>\n'
        f"<Name>{escape(book.title)}</Name><FEN>{book.fen}</FEN>\n"
        f"<RecordResult>{RESULTS.index(book.result)}</RecordResult></Head>\n"
        f"<MoveList>{moves}</MoveList></ChineseChessRecord>"
    ).encode()


def counted(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def cbr(book: Book) -> bytes:
    def step(node: Node, has_alternative: bool) -> bytes:
        flags = (not node.children) | has_alternative << 1 | bool(node.comment) << 2
        points = [x + 9 * (9 - y) for x, y in node.points()] if node.move else [0, 0]
        comment = counted(node.comment.encode("utf-16-le")) if node.comment else b""
        return bytes([flags, 0, *points]) + comment

    header = bytearray(b"CCBridge Record\0\0\0\0\2".ljust(2214, b"\0"))
    header[180:308] = book.title.encode("utf-16-le").ljust(128, b"\0")
    header[2076] = RESULTS.index(book.result)
    header[2112] = 1 + book.fen.endswith("b")
    for (x, y), letter in book.pieces().items():
        code = 0x11 + 0x10 * letter.islower() + "RNBAKCP".index(letter.upper())
        header[2120 + x + 9 * (9 - y)] = code
    steps = b"".join(step(node, more) for node, _, more in book.root.walk())
    return bytes(header) + step(book.root, False) + steps


def cbl(*books: Book, entries: list[tuple[int, int]] | None = None) -> bytes:
    """`entries` has each record's flags and its place in the order of display."""
    header = b"CCBridgeLibrary\0".ljust(60, b"\0") + struct.pack("<I", len(books))
    index = blocks = b""
    for record, entry in zip(map(cbr, books), entries or [(7, 0)] * len(books)):
        count = -(-len(record) // 4096)
        index += struct.pack("<4I", *entry, count, len(record)).ljust(276, b"\0")
        blocks += record.ljust(count * 4096, b"\0")
    return header.ljust(66624, b"\0") + index + blocks


def packed_cbl(*books: Book, version: int = 3) -> bytes:
    empty, dates = counted(b""), b"2001-1-1 0:00:00".ljust(19) * 2
    body = empty * 5 + dates + struct.pack("<I", len(books)) + empty
    for book in books:
        record = bytes(16 * (p[0] + 1) + 10 - p[1] if p else 0 for p in book.slots()) + bytes(12)
        record += counted(book.title.encode("gbk")) + empty * 6
        record += struct.pack("<I", RESULTS.index(book.result)) + empty * 4
        record += counted(book.root.comment.encode("gbk")) + b"\1" + dates
        steps = list(book.root.walk())
        record += struct.pack("<I", len(steps))
        for node, ply, _ in steps:
            record += struct.pack("<H2B2x", ply, *(16 * x + 9 - y for x, y in node.points()))
        record += b"".join(node.comment.encode("gbk") + b"\r\n" for node, _, _ in steps)
        body += struct.pack("<I", len(record) + 4) + record
    return b"CCBridge" + struct.pack("<3I", 21, version, len(body)) + zlib.compress(body)
