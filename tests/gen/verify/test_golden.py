"""tests/golden/ holds tables of format 1, and format-2/ in it the same ones in that format. Every
later xqtb must read them. Never replace them.

The distance files of KNvKA and KRvKN leave out their wins, as those of large tables do.
five-results/ has a WDL file of four bits an entry, without its sub-tables.
"""

import random
import shutil

from tests.apps.cli.test_gen import contents
from tests.gen.verify.format_reader import OWN_POINTS, Table
from tests.support import ROOT, XqtbTest

GOLDEN = ROOT / "tests/golden"
RESULTS = {0: ("loss", False), 1: ("loss", True), 3: ("draw", False)}
RESULTS |= {5: ("win", True), 6: ("win", False)}


def random_fen(material, chance):
    ranks = [["1"] * 9 for _ in range(10)]
    for side, letters in enumerate(material.split("v")):
        for letter in letters:
            file, rank = chance.choice(OWN_POINTS[letter])
            ranks[rank if side else 9 - rank][file] = letter.lower() if side else letter
    board = "/".join(map("".join, ranks))
    whole = sum(map(str.isalpha, board)) == len(material) - 1
    for empty in range(9, 1, -1):
        board = board.replace("1" * empty, str(empty))
    return f"{board} {chance.choice('wb')}" if whole else random_fen(material, chance)


class Format1Test(XqtbTest):
    golden, version = GOLDEN, 1

    def test_they_open_and_hold_the_listed_values(self):
        reports = self.json_lines("verify", "-d", self.golden, "--sample", 5000)
        self.assertEqual(len(reports), 7)
        for report in reports:
            self.assertEqual(report["listed"], report["kinds"], report)

    def test_they_give_known_values(self):
        rows = [
            ("3ak4/9/9/9/9/4N4/9/9/9/4K4 w", "win", False, 33, 25),
            ("9/9/3k5/9/9/9/8P/9/9/4K4 b", "loss", False, 20, 20),
            ("4k4/9/9/9/9/9/9/C8/9/3K5 w", "draw", False, None, None),
            ("5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", "win", True, None, 11),
        ]
        for fen, *expected in rows:
            with self.subTest(fen=fen):
                answer = self.json("probe", "-d", self.golden, fen)
                fields = ("result", "by_rule", "dtm", "dtc")
                self.assertEqual([answer[field] for field in fields], expected)

    def test_four_bits_give_all_five_results(self):
        folder = self.golden / "five-results"
        self.assertTrue(self.json("verify", "-d", folder)["ok"])
        rows = [
            ("9/9/3k5/9/9/9/c5p2/6R2/5K3/9 w", "win", False),
            ("4k4/4c4/2R6/9/9/9/3p5/3K5/9/9 w", "win", True),
            ("9/9/3k5/9/9/9/9/9/1R2Kpc2/9 w", "draw", False),
            ("9/9/4k4/4c4/9/9/5p3/2R2K3/9/9 w", "loss", True),
            ("9/4k4/9/9/6c2/9/9/5Kp2/5R3/9 w", "loss", False),
        ]
        for fen, *expected in rows:
            with self.subTest(fen=fen):
                answer = self.json("probe", "-d", folder, fen)
                self.assertEqual([answer["result"], answer["by_rule"]], expected)

    def test_the_documented_format_gives_the_same_values(self):
        chance = random.Random(2)
        for name in ["KNvKA.dtm", "KRvKN.wdl", "five-results/KRvKCP.wdl"]:
            path = self.golden / name
            table = Table(path)
            self.assertEqual(table.version, self.version)
            fens = "\n".join(random_fen(path.stem, chance) for _ in range(200))
            answers = self.json_lines("probe", "-", "-d", path.parent, stdin=fens, code=2)
            wanted = ["win", "draw", "loss"] if path.suffix == ".wdl" else ["loss"]
            answers = [answer for answer in answers if answer.get("result") in wanted]
            self.assertGreater(len(answers), 20)
            for answer in answers:
                result, distance = table.symbol(answer["fen"])
                self.assertEqual(RESULTS[result], (answer["result"], answer["by_rule"]))
                self.assertEqual(distance, answer["dtm"] if path.suffix == ".dtm" else 0)

    def test_they_serve_as_sub_tables_in_a_folder_of_both_formats(self):
        mixed, fresh = self.scratch(), self.scratch()
        for path in [*self.golden.glob("KNvK*"), *self.golden.glob("KP*")]:
            shutil.copy(path, mixed)
        for folder in mixed, fresh:
            self.xqtb("gen", "KNvKAB", "KPvKPA", "-d", folder)
        built = {name for name in contents(fresh) if not (self.golden / name).exists()}
        self.assertEqual([n for n in built if contents(mixed)[n] != contents(fresh)[n]], [])
        self.assertTrue(self.json("verify", "KNvKAB", "--deep", "-d", mixed)["ok"])


class Format2Test(Format1Test):
    golden, version = GOLDEN / "format-2", 2
