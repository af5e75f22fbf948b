"""tests/golden/ holds tables of format 1, which every later xqtb must read. Never replace them.

The distance files of KNvKA and KRvKN leave out their wins, as those of large tables do.
five-results/ has a WDL file of four bits an entry, without its sub-tables.
"""

from tests.support import ROOT, XqtbTest

GOLDEN = ROOT / "tests/golden"


class GoldenTest(XqtbTest):
    def test_they_open_and_hold_the_listed_values(self):
        reports = self.json_lines("verify", "-d", GOLDEN, "--sample", 5000)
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
                answer = self.json("probe", "-d", GOLDEN, fen)
                fields = ("result", "by_rule", "dtm", "dtc")
                self.assertEqual([answer[field] for field in fields], expected)

    def test_four_bits_give_all_five_results(self):
        folder = GOLDEN / "five-results"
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
