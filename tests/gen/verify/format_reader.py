"""A reader of both formats, written from docs/format.md alone, to show that the page is enough."""

import ctypes
import itertools
import struct
from math import comb

ZSTD = ctypes.CDLL("libzstd.so.1")
ZSTD.ZSTD_decompress.restype = ctypes.c_size_t
XXHASH = ctypes.CDLL("libxxhash.so.0")
XXHASH.XXH3_64bits_withSeed.restype = ctypes.c_uint64

OWN_POINTS = {  # as (file, rank from the own edge), in the order of their numbers
    "K": [(f, r) for f in (3, 4, 5) for r in range(3)],
    "A": [(3, 0), (3, 2), (4, 1), (5, 0), (5, 2)],
    "B": [(0, 2), (2, 0), (2, 4), (4, 2), (6, 0), (6, 4), (8, 2)],
    "P": [(f, r) for f in range(9) for r in range(5 if f % 2 else 3, 10)],
    **{kind: [(f, r) for f in range(9) for r in range(10)] for kind in "RNC"},
}


def xxh3(data, seed=0):
    return XXHASH.XXH3_64bits_withSeed(data, ctypes.c_size_t(len(data)), ctypes.c_uint64(seed))


def king_key(pieces):
    weights = {"A": 128, "B": 1}
    numbers = [(kind, OWN_POINTS[kind].index(point)) for kind, point in pieces]
    return sum(4096 * n if kind == "K" else weights[kind] << n for kind, n in numbers)


def mirrored(pieces):
    return [(kind, (8 - file, rank)) for kind, (file, rank) in pieces]


class Group:
    def __init__(self, side, kinds, counts):
        self.side, self.kinds = side, kinds
        choices = [
            [[(kind, p) for p in points] for points in itertools.combinations(OWN_POINTS[kind], n)]
            for kind, n in zip(kinds, counts)
        ]
        placings = [[*itertools.chain(*choice)] for choice in itertools.product(*choices)]
        self.all = [p for p in placings if len({point for _, point in p}) == len(p)]
        self.keys = sorted(map(king_key, self.all)) if kinds == "KAB" else None

    def placement(self, pieces):
        if self.keys:
            return self.keys.index(king_key(pieces))
        numbers = sorted(OWN_POINTS[kind].index(point) for kind, point in pieces)
        return sum(comb(number, i + 1) for i, number in enumerate(numbers))

    def kept(self):
        pairs = [(self.placement(p), self.placement(mirrored(p))) for p in self.all]
        return sorted(own for own, image in pairs if own <= image)


def pieces_of(fen):
    for row, text in enumerate(fen.split()[0].split("/")):
        letters = "".join("." * int(c) if c.isdigit() else c for c in text)
        for file, letter in enumerate(letters):
            if letter != ".":
                yield letter.islower(), letter.upper(), (file, row if letter.islower() else 9 - row)


class Table:
    """For a material whose sides differ, and positions the way round that it is stored."""

    def __init__(self, path):
        self.data = data = path.read_bytes()
        _, self.version, size, self.kind = struct.unpack_from("<4sHIB", data)
        assert xxh3(data[: size - 8]) == int.from_bytes(data[size - 8: size], "little")
        (self.digest,) = struct.unpack_from("<Q", data, 38)
        self.groups = []
        for side in 0, 1:
            count = dict(zip("KRNCPAB", data[16 + 7 * side:]))
            self.groups.append(Group(side, "KAB", [count[kind] for kind in "KAB"]))
            self.groups += [Group(side, kind, [count[kind]]) for kind in "RNCP" if count[kind]]
        self.sections, at = [], 46
        for _ in range(2):
            form = "<10sBBIQII" if self.version == 1 else "<10sBBHHBQHH"
            fields, shape = struct.unpack_from(form, data, at), data[at: at + 14]
            at += struct.calcsize(form)
            symbols = [struct.unpack_from("<BH", data, at + 19 * i) for i in range(fields[-2])]
            at += 19 * len(symbols)
            self.sections.append((fields, shape, symbols, self.groups[fields[1]].kept()))

    def digits(self, fen, side):
        """Each with its radix, from the fastest."""
        (order, halved, *_), _, _, kept = self.sections[side]
        own = [
            [(kind, p) for s, kind, p in pieces_of(fen) if s == group.side and kind in group.kinds]
            for group in self.groups
        ]
        if self.groups[halved].placement(own[halved]) not in kept:
            own = [*map(mirrored, own)]
        for g in order[: len(self.groups)]:
            placement, radix = self.groups[g].placement(own[g]), len(self.groups[g].all)
            yield (kept.index(placement), len(kept)) if g == halved else (placement, radix)

    def content(self, side, place):
        fields, shape, _, _ = self.sections[side]
        directory = fields[-3]
        width = 8 if self.version == 1 else (directory.bit_length() + 7) // 8
        offsets = self.data[directory + place * width:][: 2 * width]
        start, end = (int.from_bytes(part, "little") for part in (offsets[:width], offsets[width:]))
        rest = self.data[start + 4: end]
        seed = self.digest + 2 * place + side + (0 if self.version == 1 else xxh3(shape))
        assert xxh3(rest, seed % 2**64) % 2**32 == struct.unpack_from("<I", self.data, start)[0]
        frame = rest if self.version == 1 else bytes.fromhex("28b52ffd") + rest
        out = ctypes.create_string_buffer(1 << 19)
        room, length = map(ctypes.c_size_t, (len(out), len(frame)))
        size = ZSTD.ZSTD_decompress(out, room, frame, length)
        return out.raw[:size]

    def symbol(self, fen):
        """The result's byte and the distance, from a file of one layer at most."""
        side = int(fen.split()[1] == "b")
        fields, _, symbols, _ = self.sections[side]
        used = len(symbols) - fields[-1]
        if used < 2:
            return symbols[0]
        bits = 8 if self.kind else 1 if used == 2 else 2 if used <= 4 else 4
        number, strides = 0, [1]
        for digit, radix in self.digits(fen, side):
            if self.version == 1 and len(strides) == 1:
                radix += -radix % fields[2]
            number += digit * strides[-1]
            strides.append(strides[-1] * radix)
        if self.version == 1:
            block, entry = divmod(number, fields[3])
            row = self.content(side, block)
        else:
            row_entries, block_rows = strides[fields[2]], fields[3]
            row_number, entry = divmod(number, row_entries)
            block, wanted = divmod(row_number, block_rows)
            content = self.content(side, block)
            codes = content[-min(block_rows, strides[-1] // row_entries - block * block_rows):]
            distinct = codes[:wanted].count(0) - codes[wanted]
            row = content[distinct * ((row_entries * bits + 7) // 8):]
        return symbols[row[entry * bits // 8] >> entry * bits % 8 & (1 << bits) - 1]
