"""What probe, line and review tell of a game whose outcome is not the table's value."""

from tests.support import XqtbTest

CHECKS = "4R4/3k5/9/9/9/5C3/9/9/4K4/3r5 w moves e9e8 d8d9 e8e9 d9d8 e9e8 d8d9"
ROOKS = "9/9/5k3/9/9/9/9/9/r8/3KR4 w moves e0f0 f7e7 f0e0 e7f7 e0f0 f7e7"
SOLDIER = "4k4/4a4/9/4P4/9/9/9/4B4/9/4K4 w moves e6e7 e8d9 e0f0 d9e8 f0e0 e8d9"
CANNON = "4k4/9/4b4/9/2b6/9/4c4/5R3/9/4K4 w moves f2f3 e3e4 f3f5 e4e6 f5f6 e6e5 f6f5 e5e6"
LATE = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w - - 112 90"


class Outcomes(XqtbTest):
    def tables_for(self, *materials, metrics="wdl,dtm,dtc"):
        folder = self.scratch()
        self.xqtb("gen", *materials, "-d", folder, "--metrics", metrics, "-j1")
        return ["-d", folder]

    def test_positions_and_their_moves(self):
        soldier = self.tables_for("KPBvKA")
        results = self.tables_for("KPBvKA", "KRvKCBB", metrics="wdl")
        for game, move, options, result, outcome, reason in [
            (CHECKS, "e8e9", [], "win", "loss", "perpetual"),
            (ROOKS, "f0e0", [], "draw", "loss", "perpetual"),
            (SOLDIER, "e0f0", soldier, "win", "draw", "repetition"),
            (SOLDIER, "e0f0", results, "win", "draw", "repetition"),
            (CANNON, "f5f6", results, "win", "draw", "repetition"),
        ]:
            with self.subTest(game=game, options=options):
                answer = self.json("probe", game, "--moves", *options)
                found = next(each for each in answer["moves"] if each["move"] == move)
                self.assertEqual(
                    [found[name] for name in ("result", "outcome", "outcome_reason", "safe")],
                    [result, outcome, reason, False],
                )
                self.assertEqual(answer["outcome"], answer["result"])
                after = self.json("probe", game, move, *options)
                reverse = {"loss": "win", "draw": "draw"}[outcome]
                self.assertEqual((after["outcome"], after["outcome_reason"]), (reverse, reason))

    def test_the_limit_is_seen_with_any_distance(self):
        dtm = ["-d", str(self.scratch("KNvK*.wdl", "KNvK*.dtm"))]
        for options in ["--metric=dtc"], ["--moves"], ["--rules=simple"], dtm, [*dtm, "--moves"]:
            answer = self.json("probe", LATE, *options)
            self.assertEqual((answer["outcome"], answer["outcome_reason"]), ("draw", "move_limit"))
            self.assertIn("Draw by the move limit", self.xqtb("probe", LATE, *options).stdout)
        self.assertEqual(self.json("probe", LATE, "--move-limit=0")["outcome"], "win")

    def test_a_claim_that_can_be_dodged_does_not_lift_the_limit(self):
        game = "9/4k4/3R5/9/9/9/9/9/1n7/3K5 w moves d0d1 b1c3 d1d0 c3b1 d0d1 b1c3 d1d0 c3e2"
        for rules in "asian", "simple":
            answer = self.json("probe", game, "--moves", "--move-limit=6", f"--rules={rules}")
            self.assertEqual({move["outcome"] for move in answer["moves"]}, {"draw"})

    def test_people_are_told_the_outcome_and_its_reason(self):
        self.assertRegex(self.xqtb("probe", CHECKS, "--moves").stdout, "e8e9 +loss .*perpetual")
        for command in "probe", "line":
            text = self.xqtb(command, CHECKS, "e8e9").stdout
            self.assertRegex(text, "Black wins, as Red has repeated.*a win for Red")
        self.assertIn("third time, and Red loses", text)
        self.assertIn('[Result "0-1"]', self.xqtb("line", CHECKS, "e8e9", "--pgn").stdout)

    def test_a_win_that_must_repeat_is_a_drawn_line_and_a_mistake(self):
        tables, game = self.tables_for("KPBvKA"), f"{SOLDIER} e0f0 d9e8"
        won = self.json("line", SOLDIER, *tables)
        self.assertEqual((won["moves"][0], won["only_moves"][0]), ("e7f7", 0))
        line = self.json("line", game, *tables)
        self.assertEqual((line["result"], line["outcome"], line["end"]), ("win", "draw", "draw"))
        self.assertEqual(line["moves"], ["f0e0"])
        fen, moves = game.split(" moves ")
        record = f'[Result "1-0"]\n[FEN "{fen}"]\n{moves}\n'
        review = self.json_lines("review", "-", *tables, stdin=record, code=1)[0]
        (mistake,) = review["mistakes"]
        self.assertEqual((review["found"], review["outcome_reason"]), ("1/2-1/2", "repetition"))
        self.assertEqual((mistake["move"], mistake["right"]), ("e0f0", ["e7f7"]))
