import csv
import os
import random
import struct
import unittest
import zlib
from collections.abc import Callable

from tests.support import REFERENCE, XqtbTest, books
from tests.support.books import Book, Node

STARTS = [
    "5k3/9/b2a1a3/9/R1b6/9/9/9/9/3K5 w",
    "4k4/4N4/9/6p2/9/9/9/9/9/4K4 b",
    "9/4k4/9/2r6/9/9/9/1C5R1/9/3K5 b",
]
COMMENTS = ["", "", "", "红胜", "和棋。", "黑胜", "劣着", "<b>&"]
WRITERS: list[Callable[[Book], bytes]] = [
    books.xqf, books.dhtmlxq, books.cbf, books.cbr, books.cbl, books.packed_cbl
]
SLIP = Book(STARTS[0], "一车巧胜", "1-0", Node("", "", [Node("a5b5"), Node("d0e0", "红胜")]))


class BooksTest(XqtbTest):
    def review(self, files, *options, code):
        """The findings on a folder of these files, less the summary."""
        folder = self.scratch()
        for number, content in enumerate(files):
            (folder / f"{number:05}.xqf").write_bytes(content)  # the content tells the format
        return self.json_lines("review", folder, *options, code=code)[:-1]

    def grow(self, rng, position, depth):
        moves = [each["move"] for each in self.json("probe", position, "--moves")["moves"]]
        nodes = []
        for move in rng.sample(moves, min(len(moves), rng.choice([1, 1, 2, 3]))):
            deeper = depth > 1 and rng.random() < 0.75
            children = self.grow(rng, f"{position} {move}", depth - 1) if deeper else []
            nodes.append(Node(move, rng.choice(COMMENTS), children))
        return nodes

    def test_every_format_gives_the_findings_of_pgn(self):
        rng = random.Random(16)
        for start in STARTS * 3:
            root = Node("", "", self.grow(rng, f"{start} moves", 5))
            book = Book(start, "第1局 <i>&", rng.choice(books.RESULTS), root)
            files = [books.pgn(book), books.dhtmlxq(book), books.cbr(book), books.cbl(book, book)]
            files += [books.packed_cbl(book, book, version=version) for version in (1, 3)]
            files += [books.xqf(book, version, rng.randbytes(13)) for version in range(10, 19)]
            *findings, flat, _ = self.review([*files, books.cbf(book), books.pgn(SLIP)], code=1)
            self.assertEqual(len(findings), len(files) + 3)
            first = findings[0]
            leaves = sum(not node.children for node, _, _ in root.walk())
            self.assertEqual((first["start"], first["title"]), (start, book.title))
            self.assertEqual(first["moves"], [node.move for node in root.main_line()])
            self.assertEqual(first["variations"], leaves - 1)
            for key in ("start", "title", "given", "moves", "mistakes"):
                self.assertEqual(flat[key], first[key])
            for finding in findings:
                for key, value in first.items():
                    if key.startswith("side_") or key == "line_ends":
                        self.assertCountEqual(finding[key], value, finding["file"])
                    elif key not in ("file", "line"):
                        self.assertEqual(finding[key], value, finding["file"])

    def test_a_diagram_keeps_its_side_to_move(self):
        book = Book(STARTS[1], "", "1/2-1/2", Node())
        found = self.review([books.xqf(book), books.cbr(book), books.cbf(book)], code=0)
        self.assertEqual([(d["type"], d["fen"]) for d in found], [("diagram", STARTS[1])] * 3)

    def test_a_cut_file_is_an_error_and_the_others_are_reviewed(self):
        for write in WRITERS:
            whole = write(SLIP)
            end = len(whole) if write is books.xqf else len(whole.rstrip(b"\0"))
            sizes = [0, 3, 30, *range(end - 40, end)]
            *errors, last = self.review([*(whole[:size] for size in sizes), whole], code=2)
            self.assertEqual([error["type"] for error in errors], ["error"] * len(sizes), write)
            self.assertEqual(len({error["file"] for error in errors}), len(sizes))
            self.assertEqual(last["moves"], ["a5b5"])

    def test_a_bad_record_in_a_library_is_named_by_its_number(self):
        illegal = Book(STARTS[0], "", "*", Node("", "", [Node("a5b6")]))
        for library in (books.cbl(SLIP, illegal, SLIP), books.packed_cbl(SLIP, illegal, SLIP)):
            found = self.review([library], code=2)
            places = [(each["type"], each["line"]) for each in found]
            self.assertEqual(places, [("game", 1), ("error", 2), ("game", 3)])
            self.assertIn("a5b6", found[1]["error"])

    def test_a_side_lines_illegal_move_spares_the_rest_in_every_format(self):
        after = [Node("f9f8", "红胜", [Node("d0d1"), Node("d0e0")])]
        sides = [Node("a5b6", "", after), Node("d0e0", "", [Node("f9f7"), Node("c5e7", "黑胜")])]
        book = Book(STARTS[0], "", "1-0", Node("", "", [Node("a5b5"), *sides]))
        writers = [books.pgn, *(write for write in WRITERS if write is not books.cbf)]
        found = self.review([write(book) for write in writers], code=2)
        self.assertEqual(len(found), len(writers))
        for game in found:
            self.assertEqual((game["status"], game["moves"]), ("contradicted", ["a5b5"]))
            self.assertCountEqual([error["moves"] for error in game["line_errors"]], [[], ["d0e0"]])
            ends = [(end["moves"], end["comment"]) for end in game["line_ends"]]
            self.assertEqual(ends, [(["d0e0", "c5e7"], "黑胜")])

    def test_an_empty_board_is_a_preface_in_every_format(self):
        preface = Book("9/9/9/9/9/9/9/9/9/9 w", "前言", "*", Node("", "本书"))
        files = [write(preface) for write in [books.pgn, *WRITERS]]
        found = [(each["type"], each["title"], each["text"]) for each in self.review(files, code=0)]
        self.assertEqual(found, [("preface", "前言", "本书")] * len(files))
        self.review([files[1], books.xqf(SLIP)], code=1)

    def test_a_library_is_read_in_its_order_of_display(self):
        titled = [Book(STARTS[0], title, "*", Node("", "text")) for title in "abcd"]
        library = books.cbl(*titled, entries=[(7, 2), (5, 1), (3, 0), (7, 1)])
        found = [(r["line"], r["type"], r["title"]) for r in self.review([library], code=0)]
        self.assertEqual(found, [(1, "preface", "c"), (2, "diagram", "d"), (3, "diagram", "a")])

    def test_limits_and_other_kinds_are_refused_by_name(self):
        shuffle = ["d0d1", "f9f8", "d1d0", "f8f9"] * 17
        nested: list[Node] = []
        for move in reversed(shuffle):
            nested = [Node("a5b5" if move[0] == "d" else "a7c9"), Node(move, "", nested)]
        deep = Book(STARTS[0], "", "*", Node("", "", nested))
        zeros = zlib.compress(bytes(1 << 20))
        rows = [
            (books.xqf(deep), "64 deep"),
            (books.cbr(deep), "64 deep"),
            (books.dhtmlxq(deep), "64 deep"),
            (books.xqf(SLIP, version=19), "version 19"),
            (books.packed_cbl(SLIP, version=2), "version 2"),
            (b"CCBridge" + struct.pack("<3I", 21, 3, 1 << 31) + zeros, "32 MiB"),
            (b"CCBridge" + struct.pack("<3I", 21, 3, 1000) + zeros, "cannot be unpacked"),
            (books.cbf(SLIP).replace(b"?>", b'?><!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
            (books.xqf(Book("9/9/9/9/9/9/9/9/9/9 w", "", "*", SLIP.root)), "empty"),
            (b"%PDF-1.4", "PDF"),
        ]
        errors = self.review([content for content, _ in rows], code=2)
        self.assertEqual(len(errors), len(rows))
        for error, (_, cause) in zip(errors, rows):
            self.assertIn(cause, error["error"])

    def test_a_folder_is_read_in_order_and_other_files_are_counted(self):
        folder = self.scratch()
        (folder / "b").mkdir()
        for name in ("c.XQF", "b/no ending", "a.xqf"):
            (folder / name).write_bytes(books.xqf(SLIP))
        (folder / "cover.png").write_bytes(b"\x89PNG\0")
        (folder / "preface.txt").write_text("No diagram here.")
        (folder / "b/up").symlink_to(folder)
        os.mkfifo(folder / "pipe")
        *games, summary = self.json_lines("review", folder, code=1)
        names = [os.path.relpath(game["file"], folder) for game in games]
        self.assertEqual((names, summary["passed_over"]), (["a.xqf", "b/no ending", "c.XQF"], 3))

    def test_encoding_holds_for_text_and_for_xqf(self):
        text = f"{STARTS[0]}\t1-0\t俥堃".encode("big5hkscs")
        title = "車勝".encode("big5").decode("gbk")
        files = [text, books.xqf(Book(STARTS[0], title, "1-0", Node()))]
        found = self.review(files, "--encoding", "Big5", code=0)
        self.assertEqual([diagram["title"] for diagram in found], ["俥堃", "車勝"])
        self.assertIn("iconv", self.xqtb("review", "-", "--encoding", "none", code=2).stderr)

    def test_titles_cannot_drive_a_terminal(self):
        book = Book(STARTS[0], "a\x1b[2Jb", "1-0", SLIP.root)
        files = [write(book) for write in WRITERS if write is not books.cbf]
        self.assertEqual({game["title"] for game in self.review(files, code=1)}, {"a?[2Jb"})

    @unittest.skipUnless(REFERENCE, "needs XQTB_REFERENCE")
    def test_published_books_read_as_another_reader_has_them(self):
        assert REFERENCE
        folder = REFERENCE / "samples/books"
        *found, summary = self.json_lines("review", folder)
        self.assertEqual((summary["errors"], summary["prefaces"]), (0, 5))
        with open(folder / "index.tsv", encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["main_line"]]
        self.assertTrue(rows)
        for row in rows:
            (game,) = [each for each in found if each["file"].endswith("/" + row["file"])]
            self.assertEqual(game["start"].split(), row["fen"].split()[:2])
            self.assertEqual(game["moves"], row["main_line"].split())
            self.assertEqual(game["variations"] + 1, int(row["lines"]), row["file"])
            if row["result"]:
                given = game["given"] if game["given_by"] == "result" else "*"
                self.assertEqual(given, row["result"], row["file"])
