"""What review takes a book to claim, and how much it says that it checked."""

import json

from tests.support import XqtbTest

WON = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"  # mate in 17
DRAWN = "9/4a4/3ak4/9/9/9/9/N8/9/5K3 w"
BLACK_WINS = "4k4/9/9/9/4n4/9/9/9/9/3AK4 b"
DISPUTED = [
    ("9/9/5k3/9/2b6/9/9/9/1nR6/3K5 b", "b1a3 c1c3 a3b1 c3c1 "),
    ("9/3na4/3k1P3/9/9/9/9/9/9/4K2N1 b", "e8d9 e0e1 d9e8 e1e0 "),
    ("2N2k3/9/bc1a1a3/9/r5b2/2R6/9/B2ABA3/4K4/9 w", "c9a8 a7c5 a8c9 c5a7 "),
    ("5P3/3ka4/9/9/9/3r5/9/5A3/4K4/3R5 w", "d0h0 d4f4 h0d0 f4d4 "),
]


class ClaimsTest(XqtbTest):
    def records(self, text, *options, code):
        return self.json_lines("review", "-", *options, stdin=text, code=code)[:-1]

    def test_a_mate_in_so_many_moves_is_a_claim(self):
        rows: list[tuple[str, str, int | None]] = [
            (f"三步杀|{WON}", "contradicted", 3),
            (f"第2局 紅先十六步殺|{WON}", "contradicted", 16),
            (f"十七步杀|{WON}", "confirmed", 17),
            (f"20步胜|{WON}", "confirmed", 20),
            (f"两步杀|{DRAWN}", "contradicted", 2),
            (f"Red to move and mate in three|{WON}", "contradicted", 3),
            (f"Mate in 17|{BLACK_WINS}", "confirmed", 17),
            (f"{WON} - - dm 16;", "contradicted", 16),
            (f'{WON} - - dm 17; c9 "1-0";', "confirmed", 17),
            (f"fen,result\n{WON},mate in 4", "contradicted", 4),
            (f"fen,mate_in\n{WON},5", "contradicted", 5),
            (f"fen,title,result\n{WON},三步杀,1-0", "contradicted", 3),
            (f'[FEN "{WON}"]\n{{红先三步杀。}} *', "contradicted", 3),
        ]
        for title in ("宽一步胜", "三至五步杀", "3-5步杀", "三步杀士", "三步虎", "no mate in 3"):
            rows.append((f"{title}|{WON}", "no_verdict", None))
        for text, status, moves in rows:
            (record,) = self.records(text, code=int(status == "contradicted"))
            found = (record["status"], record.get("mate", {}).get("given"))
            self.assertEqual(found, (status, moves), text)
        self.assertIn("faster mate", self.xqtb("review", "-", stdin=f"20步杀|{WON}").stdout)

    def test_a_mate_is_not_confirmed_without_its_distance(self):
        (record,) = self.records(f"三步杀|{WON}", "-d", self.scratch("*vK*.wdl"), code=3)
        self.assertEqual((record["status"], record["table"]), ("not_covered", "KNvKA"))

    def test_a_number_does_not_hide_a_titles_verdict(self):
        titles = ["马胜双士03", "马胜双士之二", "马胜双士①", "马胜双士第3局", "2马胜2士", "马胜双士-1"]
        found = self.records("".join(f"{title}|{DRAWN}\n" for title in titles), code=1)
        self.assertEqual([(r["given"], "title_names" in r) for r in found], [("1-0", False)] * 6)

    def test_a_title_that_names_another_material_is_pointed_out(self):
        text = f"马胜单象|{WON}\n马胜单士|{WON}\n马胜单士|{BLACK_WINS}"
        named = [record.get("title_names") for record in self.records(text, code=0)]
        self.assertEqual(named, ["KNvKB", None, None])
        self.assertRegex(self.xqtb("review", "-", stdin=text).stdout, "names KNvKB.* is KNvKA")

    def test_an_end_alone_is_not_plainly_confirmed(self):
        game = '[FEN "3k2b2/9/n8/9/9/9/9/9/R8/4K4 w"]\n40. a1a7 d9d8'
        record, summary = self.json_lines("review", "-", stdin=game)
        self.assertEqual(record["end_only"], dict(ply=0, number=40, side="red", move="a1a7"))
        self.assertEqual(summary["end_only"], 1)
        page = self.scratch() / "page.html"
        text = self.xqtb("review", "-", "--html", page, stdin=game).stdout
        self.assertIn("0 confirmed, 1 with only the end checked", text)
        for shown in (text, page.read_text()):
            self.assertIn("its end was checked, from the position after 40. a1a7", shown)

    def test_a_comment_that_makes_a_claim_is_quoted(self):
        game = f'[FEN "{WON}"]\n{{例和。}} 1. e0e1 {{妙手，黑胜}}'
        text = self.xqtb("review", "-", stdin=game, code=1).stdout
        self.assertIn('"例和。"', text)
        self.assertIn('"妙手，黑胜"', text)

    def test_a_disputed_cycle_contradicts_no_book(self):
        tables = ("-d", self.scratch())
        for fen, cycle in DISPUTED:
            for result in ("1-0", "1/2-1/2", "0-1"):
                game = f'[FEN "{fen}"]\n{cycle * 2}{result}'
                (record,) = self.records(game, *tables, code=3)
                self.assertTrue(record["rulings_differ"])
            text = self.xqtb("review", "-", *tables, stdin=game, code=3).stdout
            self.assertIn("rulings differ", text)
        checks = '[FEN "9/9/5k3/9/9/9/9/9/r8/3KR4 w"]\n' + "e0f0 f7e7 f0e0 e7f7 " * 2 + "1/2-1/2"
        self.assertNotIn("rulings_differ", self.records(checks, *tables, code=1)[0])

    def test_json_has_the_limits_of_a_list(self):
        row = {"fen": WON, "result": "1-0"}
        self.assertEqual(len(self.records(json.dumps([row] * 1500), code=0)), 1500)
        self.records("[" * 63 + json.dumps(row) + "]" * 63, code=0)
        for text, limit in [
            ("[" * 64 + json.dumps(row) + "]" * 64, "64 deep"),
            ("[" * 9999 + json.dumps(row) + "]" * 9999, "64 deep"),
            (json.dumps({**row, "note": "x" * 70000}), "65536 bytes"),
            (json.dumps({**row, **dict.fromkeys(map(str, range(64)))}), "64 columns"),
        ]:
            self.assertIn(limit, self.records(text, code=2)[0]["error"])

    def test_the_last_letter_of_vietnamese_text_is_kept(self):
        (record,) = self.records(f"{WON} ; draw", "--encoding", "CP1258", code=1)
        self.assertEqual(record["given"], "1/2-1/2")

    def test_probe_takes_any_line_end(self):
        answers = self.json_lines("probe", "-", stdin=f"{WON}\r{DRAWN}\r\n{WON}\n{DRAWN}\r")
        self.assertEqual([answer["result"] for answer in answers], ["win", "draw"] * 2)

    def test_a_material_may_have_figures(self):
        self.assertEqual(self.json("stats", "单马对2士")["material"], "KNvKAA")
        self.assertEqual(self.json("stats", "2兵对1士")["material"], "KPPvKA")
        self.assertEqual(self.json("stats", "2 兵对单士")["material"], "KPvKA")
        self.assertIn("双兵", self.xqtb("stats", "2兵对单士", code=2).stderr)
        refusal = self.xqtb("gen", "海底捞月", "-d", self.scratch(), code=2).stderr
        self.assertIn("is no material", refusal)
        self.assertNotIn("?", refusal)
