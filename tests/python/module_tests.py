"""Holds the installed Python module against the program. scripts/test-python runs it."""

import ctypes
import multiprocessing
import os
import pickle
import random
import subprocess
import threading
import time
from dataclasses import asdict

import xqtb
from xqtb import _library

from tests.support import ROOT, TABLES, XqtbTest

WIN = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
DRAW = "2bak1b2/4a4/9/9/9/9/9/9/4R4/4K4 w"
ABSENT = "3ak4/9/9/9/9/4N4/9/9/9/2R1K2CC w"
REPEATING = "e0d0 e9e8 d0d1 e8e9 d1d0 e9f9 d0e0 f9e9"
FIELDS = ["result", "by_rule", "dtm", "dtc", "dtc_by_rule"]


def value_in(answer):
    return xqtb.Value(*(answer[field] for field in FIELDS))


def random_fens(tables, pieces, count):
    """Legal positions of two kings and these pieces."""
    chance, fens = random.Random(1), list[str]()
    while len(fens) < count:
        board = ["1"] * 90
        for piece, point in zip(pieces, chance.sample(range(9, 81), len(pieces))):
            board[point] = piece
        board[chance.randrange(3, 6)], board[chance.randrange(84, 87)] = "k", "K"
        rows = ["".join(board[start:start + 9]) for start in range(0, 90, 9)]
        fen = f"{'/'.join(rows)} {chance.choice('wb')}"
        try:
            tables.probe_wdl(fen)
            fens.append(fen)
        except xqtb.IllegalError:
            pass
    return fens


class ModuleTest(XqtbTest):
    def setUp(self):
        self.tables = xqtb.Tables(TABLES)
        self.addCleanup(self.tables.close)

    def test_it_is_installed_with_its_types(self):
        self.assertIn(os.environ.get("XQTB_MODULE_PLACE", "site-packages"), xqtb.__file__)
        self.assertTrue((ROOT / xqtb.__file__).with_name("py.typed").exists())
        self.assertEqual(self.xqtb("--version").stdout, f"xqtb {xqtb.__version__}\n")

    def test_its_structures_are_those_of_the_header(self):
        names = "Fault Move Position Value Options RankedMove Ranking Line Batch".split()
        renamed = {"Fault": "error", "RankedMove": "ranked_move", "origin": "from", "target": "to"}
        source = '#include "probe/xqtb.h"\n'
        for name in names:
            ours, theirs = getattr(_library, name), f"xqtb_{renamed.get(name, name.lower())}"
            facts = {f"sizeof({theirs})": ctypes.sizeof(ours)}
            for field, _ in ours._fields_:
                place = f"offsetof({theirs}, {renamed.get(field, field)})"
                facts[place] = getattr(ours, field).offset
            source += "".join(f'_Static_assert({c} == {n}, "{c}");\n' for c, n in facts.items())
        subprocess.run(
            ["cc", "-fsyntax-only", "-xc", "-"], input=source.encode(), cwd=ROOT, check=True
        )

    def test_values_are_those_of_the_program(self):
        fens = [WIN, DRAW]
        for pieces in ("Rn", "Rc", "Np", "RCr", "Rnp"):
            fens += random_fens(self.tables, pieces, 150)
        answers = self.json_lines("probe", "-", stdin="\n".join(fens))
        expected = [value_in(answer) for answer in answers]
        self.assertEqual({value.result for value in expected}, {"win", "draw", "loss"})
        self.assertTrue(any(value.by_rule for value in expected))
        self.assertEqual([self.tables.probe(fen) for fen in fens], expected)
        self.assertEqual(list(self.tables.probe_many(fens, distances=True)), expected)
        brief = self.tables.probe_many(iter(fens * 12))
        self.assertEqual(list(brief.wdl), [self.tables.probe_wdl(fen) for fen in fens] * 12)
        self.assertEqual(brief[:1], [xqtb.Value("win", False, None, None, False)])
        self.assertEqual(len(self.tables.probe_many([])), 0)

    def test_moves_are_those_of_the_program(self):
        for fen, moves in [(WIN, ""), (DRAW, ""), (WIN, REPEATING)]:
            with self.subTest(fen=fen, moves=moves):
                answer = self.json("probe", f"{fen} moves {moves}", "--moves", "--metric", "dtc")
                ranking = self.tables.rank_moves(fen, moves.split())
                self.assertEqual(ranking.value, self.tables.probe(fen, moves))
                self.assertEqual(ranking.plies_left, 120 - len(moves.split()))
                for ours, theirs in zip(ranking.moves, answer["moves"], strict=True):
                    self.assertEqual(ours.value, value_in(theirs))
                    self.assertEqual(ours.check, theirs["offence"] == "check")
                    for field in ("move", "capture", "banned", "safe", "repeats", "outcome"):
                        self.assertEqual(asdict(ours)[field], theirs[field])
        self.assertIsNone(self.tables.rank_moves(WIN, move_limit=0).plies_left)
        late = self.tables.rank_moves(WIN, move_limit=5)
        self.assertEqual((late.value.result, late.too_late, late.outcome), ("win", True, "draw"))
        self.assertEqual(self.tables.rank_moves(WIN, rules="simple").ordered_by, "dtm")

    def test_lines_are_those_of_the_program(self):
        for fen in (WIN, DRAW):
            answer, line = self.json("line", fen), self.tables.best_line(fen)
            self.assertEqual(list(line.moves), answer["moves"])
            self.assertEqual((line.end, line.value), (answer["end"], self.tables.probe(fen)))
            self.assertEqual(line.outcome, answer["outcome"])
        line = self.tables.best_line(WIN, metric="dtc", max_plies=3)
        self.assertEqual((len(line.moves), line.end, line.ordered_by), (3, "cut", "dtc"))

    def test_faults_name_their_cause(self):
        tables = self.tables
        for kind, words, call in [
            (xqtb.InputError, "1 rank", lambda: tables.probe("nonsense")),
            (xqtb.InputError, "zero byte", lambda: tables.probe(WIN + "\0x")),
            (xqtb.InputError, "position 1", lambda: tables.probe_many([WIN, f"{WIN}\0{WIN}"])),
            (xqtb.IllegalError, "e0e5", lambda: tables.rank_moves(WIN, ["e0e5"])),
            (xqtb.IllegalError, "e0e5", lambda: tables.best_line(WIN, ["e0e5"])),
            (xqtb.InputError, "move limit", lambda: tables.rank_moves(WIN, move_limit=2**32)),
            (xqtb.InputError, "-1 plies", lambda: tables.best_line(WIN, max_plies=-1)),
            (TypeError, "several", lambda: tables.probe_many(WIN)),
            (FileNotFoundError, "nowhere", lambda: xqtb.Tables("nowhere")),
        ]:
            with self.subTest(words):
                self.assertRaisesRegex(kind, words, call)

    def test_a_missing_table_is_named_or_passed_over(self):
        fens = [WIN] * 9000 + [ABSENT, WIN]
        with self.assertRaisesRegex(xqtb.MissingTableError, "KRNCCvKA") as caught:
            self.tables.probe_many(fens)
        sent = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((sent.table, sent.index), ("KRNCCvKA", 9000))
        values = self.tables.probe_many(fens[-2:], distances=True, missing_ok=True)
        self.assertEqual(list(values), [None, self.tables.probe(WIN)])
        self.assertEqual(("KNvKA" in self.tables, "KRNCCvKA" in self.tables), (True, False))

    def test_a_damaged_table_is_named(self):
        folder = self.scratch() / "残局 库"
        folder.mkdir()
        (folder / "KNvKA.wdl").write_bytes((TABLES / "KNvKA.wdl").read_bytes()[:-9])
        with xqtb.Tables(folder, TABLES) as tables:
            with self.assertRaisesRegex(xqtb.DamagedTableError, "残局 库") as caught:
                tables.probe_many([WIN], missing_ok=True)
        self.assertEqual(caught.exception.table, "KNvKA")
        self.assertRaisesRegex(xqtb.InputError, "closed", tables.probe, WIN)

    def test_closing_spares_a_call_in_another_thread(self):
        started, found = threading.Event(), []

        def fens():
            yield from [WIN] * 9000
            started.set()
            time.sleep(0.05)
            yield DRAW

        thread = threading.Thread(target=lambda: found.append(self.tables.probe_many(fens())))
        thread.start()
        started.wait()
        self.tables.close()
        thread.join()
        self.assertEqual(list(found[0].wdl[-2:]), [3, 0])

    def test_other_processes_can_use_the_tables(self):
        with multiprocessing.Pool(1) as pool:
            self.assertEqual(pool.map(self.tables.probe_wdl, [WIN, DRAW]), [3, 0])
