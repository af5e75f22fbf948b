"""/chessdb.php, as a client of chessdb.cn would use it."""

import json
from urllib.parse import quote, urlencode

from tests.apps.web.serving import ServedTest, serving

WIN = "9/9/5k3/9/9/9/9/4R4/9/3K4n w"  # DTM 9, DTC 7
WIN_BY_RULE = "5R3/4k4/9/9/9/9/9/3K5/1n7/9 w"  # DTM 13, DTC 11
LOSS = "3k5/9/9/9/9/8R/9/9/9/3n1K3 b"  # DTM 26, DTC 24
LOSS_BY_RULE = "9/9/4k4/9/9/n4R3/9/9/3K5/9 b"  # DTM 14, DTC 12
DRAW = "9/9/5k3/9/9/9/9/9/r8/3KR4 w"
MATED = "5k3/9/9/5R3/9/5c3/9/4K4/9/9 b"
CAPTURES = [
    "4k4/9/9/9/9/9/9/R7n/9/3K5 w",  # the capture wins
    "3k5/4a4/9/9/2b1R4/9/9/9/9/5K3 w",  # there are two
    "3k5/3C5/9/9/9/9/9/9/9/R3K4 b",  # it loses
]
NO_TABLE = "3k5/9/9/9/9/9/9/9/9/RR2K1CC1 w"


class Chessdb(ServedTest):
    def query(self, action, board, server=None, **options):
        answer = (server or self.server).get("/chessdb.php", action=action, board=board, **options)
        self.assertEqual(answer.status, 200)
        self.assertIn("text/plain", answer.headers["Content-Type"])
        self.assertEqual(answer.text[-1:], "\0")
        return answer.text[:-1]

    def all_moves(self, board, **options):
        moves = self.query("queryall", board, **options).split("|")
        return [dict(field.split(":") for field in move.split(",")) for move in moves]

    def test_scores_and_notes(self):
        for board, metric, score, note in [
            (WIN, "dtm", 29991, "! (W-M-0009)"),
            (WIN, "dtc", 29993, "! (W-00-007)"),
            (WIN_BY_RULE, "dtm", 19987, "! (W-M-0013)"),
            (WIN_BY_RULE, "dtc", 19989, "! (W-01-011)"),
            (LOSS, "dtm", -29974, "! (L-M-0026)"),
            (LOSS_BY_RULE, "dtm", -19986, "! (L-M-0014)"),
            (DRAW, "dtm", 0, "! (D-M-0000)"),
        ]:
            with self.subTest(board=board, metric=metric):
                best = self.all_moves(board, egtbmetric=metric)[0]
                move = best.pop("move")
                self.assertEqual(best, {"score": str(score), "rank": "2", "note": note})
                self.assertEqual(self.query("queryscore", board, egtbmetric=metric),
                                 f"eval:{score}")
                self.assertEqual(self.query("querybest", board, egtbmetric=metric).split("|")[0],
                                 f"egtb:{move}" if score else f"search:{move}")

    def test_under_dtc_a_capture_shows_the_next_positions_distance(self):
        for board in CAPTURES:
            moves = self.all_moves(board, egtbmetric="dtc")
            for move in moves:
                reached = self.json("probe", f"{board} moves {move['move']}")
                sign = {"win": -1, "draw": 0, "loss": 1}[reached["result"]]
                plies = reached["dtc"] + 1 if sign else 0
                base = 20000 if reached["dtc_by_rule"] else 30000
                self.assertEqual(int(move["score"]), sign * (base - plies), (board, move))
                self.assertTrue(move["note"].endswith(f"-{plies:03})"), (board, move))
            best = moves[0]
            self.assertEqual(self.query("querybest", board, egtbmetric="dtc"),
                             f"egtb:{best['move']}")
            self.assertEqual(self.query("queryscore", board, egtbmetric="dtc"),
                             f"eval:{best['score']}")

    def test_a_capture_into_a_table_with_no_dtc_is_played_but_not_scored(self):
        folder = self.scratch("*.wdl", "KRvKN.dtc")
        with serving("-d", folder) as server:
            for action, text in ("queryall", "unknown"), ("querybest", "egtb:a2i2"):
                self.assertEqual(self.query(action, CAPTURES[0], server, egtbmetric="dtc"), text)

    def test_a_delaying_move_does_not_lengthen_the_positions_score(self):
        board = "9/9/4k4/9/9/4nR3/9/9/3K5/9 b"  # lost by rule in 12
        self.assertEqual(self.all_moves(board)[0]["score"], "-19986")
        self.assertEqual(self.query("queryscore", board), "eval:-19988")
        self.assertIn("score:-19988,", self.query("querypv", board))

    def test_queryall_has_every_move_in_the_order_of_best_play(self):
        for board in (WIN, WIN_BY_RULE, LOSS, LOSS_BY_RULE, DRAW):
            moves = self.all_moves(board)
            probed = self.json("probe", "--moves", board)
            self.assertEqual([m["move"] for m in moves], [m["move"] for m in probed["moves"]])
            scores = [int(move["score"]) for move in moves]
            self.assertEqual(scores, sorted(scores, reverse=True))
            for move, value in zip(moves, probed["moves"]):
                self.assertEqual(move["rank"] == "0", value["result"] != probed["result"])

    def test_only_safe_moves_have_the_top_rank(self):
        self.assertEqual([move["rank"] for move in self.all_moves(WIN_BY_RULE)].count("2"), 1)
        ranks = {move["move"]: move["rank"] for move in self.all_moves(DRAW)}
        self.assertEqual(ranks["e0f0"], "1")  # it draws, but it checks

    def test_querypv_is_the_best_line(self):
        line = self.json("line", WIN)["moves"]
        self.assertEqual(self.query("querypv", WIN), f"score:29991,depth:9,pv:{'|'.join(line)}")

    def test_banned_moves_are_left_out(self):
        moves = self.all_moves(WIN)
        bans = [f"move:{move['move']}" for move in moves]
        two, every = "|".join(bans[:2]), "|".join(bans)
        third = moves[2]
        self.assertEqual(len(self.all_moves(WIN, ban=two)), len(moves) - 2)
        self.assertEqual(self.query("querybest", WIN, ban=two), f"egtb:{third['move']}")
        self.assertEqual(self.query("queryscore", WIN, ban=two), f"eval:{third['score']}")
        self.assertIn(f",pv:{third['move']}|", self.query("querypv", WIN, ban=two))
        self.assertEqual(self.query("querybest", WIN, ban=every), "nobestmove")

    def test_a_loser_gives_up_a_perpetual_check(self):
        game = "4k4/9/3R5/9/9/9/9/5n3/9/5K3 b moves f2h1 f0f1 h1g3 f1f0"
        longest, *others = self.server.get("/api/probe", fen=game).json["moves"]
        self.assertTrue(longest["banned"])
        lawful = next(move["move"] for move in others if not move["banned"])
        self.assertEqual(self.query("querybest", game), f"egtb:{lawful}")
        last = self.all_moves(game)[-1]
        self.assertEqual((last["move"], last["rank"]), (longest["move"], "1"))

    def test_words_for_positions_with_no_move(self):
        for board, word, best in [
            (MATED, "checkmate", "nobestmove"),
            ("5k3/4P4/9/9/9/9/9/4K4/9/9 b", "stalemate", "nobestmove"),
            (NO_TABLE, "unknown", "nobestmove"),
            ("4k4/9/9/9/9/9/9/9/9/4K4 w", "invalid board", "invalid board"),
            ("<script>", "invalid board", "invalid board"),
        ]:
            for action in ("queryall", "queryscore", "querypv"):
                self.assertEqual(self.query(action, board, showall="1", learn="0"), word)
            self.assertEqual(self.query("querybest", board), best)

    def test_a_win_with_no_distance_is_unknown(self):
        with serving("-d", self.scratch("*.wdl")) as server:
            self.assertEqual(self.query("queryscore", WIN, server), "unknown")


class AsTheCloudBookAnswers(ServedTest):
    """The expected replies follow web/chessdb.php of github.com/noobpwnftw/chessdb."""

    def ask(self, action, board, **options):
        answer = self.server.get("/chessdb.php", action=action, board=board, **options)
        self.assertEqual(answer.status, 200)
        return answer.text

    def post(self, body, kind="application/x-www-form-urlencoded", query=""):
        return self.server.ask(f"/chessdb.php{query}", "POST", body=body,
                               headers={"Content-Type": kind})

    def rules(self, board, moves, **options):
        text = self.ask("queryrule", board, movelist=moves.replace(" ", "|"), **options)
        self.assertRegex(text, r"^move:\w{4},rule:\w+(\|move:\w{4},rule:\w+)*\0$")
        return {entry[5:9]: entry[15:] for entry in text[:-1].split("|") if "none" not in entry}

    def test_replies_in_both_forms(self):
        unarmed = "3k5/4a4/9/9/9/9/9/9/9/C4K3 b"
        held = self.ask("querybest", unarmed)[5:-1]
        rows: list[tuple[str, str, dict[str, str], str, dict[str, str | int]]] = [
            ("query", WIN, {}, "egtb:d0d1", {"status": "ok", "egtb": "d0d1"}),
            ("querysearch", WIN, {}, "egtb:d0d1", {"status": "ok", "egtb": "d0d1"}),
            ("querylearn", WIN, {}, "egtb:d0d1", {"status": "ok", "egtb": "d0d1"}),
            ("query", unarmed, {}, f"egtb:{held}", {"status": "ok", "egtb": held}),
            ("query", MATED, {}, "nobestmove", {"status": "nobestmove"}),
            ("query", NO_TABLE, {}, "nobestmove", {"status": "nobestmove"}),
            ("query", NO_TABLE, {"endgame": "1"}, "", {}),
            ("querybest", NO_TABLE, {"endgame": "1"}, "", {}),
            ("query", "x", {}, "invalid board", {"status": "invalid board"}),
            ("queryscore", WIN, {"egtbmetric": "x"}, "eval:29991", {"status": "ok", "eval": 29991}),
            ("store", WIN, {"move": "move:d0d1"}, "", {}),
            ("store", "x", {"move": "move:d0d1"}, "invalid board", {"status": "invalid board"}),
            ("queue", WIN, {}, "", {}),
            ("nonsense", WIN, {}, "", {}),
            ("queryengine", WIN, {}, "invalid parameters", {"status": "invalid parameters"}),
            ("queryrule", DRAW, {}, "", {}),
            ("rulecheck", DRAW, {"movelist": "a0a1"}, "", {}),
        ]
        for moves in ("e0f0|f7e7", "e0f0|f7e7|a0a1", "e0f0|f7e7|f0e0|", "e0f0|f7e7|f0e0x"):
            rows.append(("queryrule", DRAW, {"movelist": moves}, "invalid movelist",
                         {"status": "invalid movelist"}))
        for moves, ruling in [("e0f0", 0), ("e0e2|a1a3|e2e0|a3a1", 1), ("e0f0|f7e7|f0e0|e7f7", 2),
                              ("e0f0|f7e7|f0e0|e7f7|e0f0", 3)]:
            rows.append(("rulecheck", DRAW, {"movelist": moves}, str(ruling),
                         {"status": "ok", "ruling": ruling}))
        for action, board, options, plain, fields in rows:
            with self.subTest(action=action, board=board, options=options):
                self.assertEqual(self.ask(action, board, **options), plain + "\0")
                self.assertEqual(json.loads(self.ask(action, board, json="1", **options)), fields)

    def test_json_holds_what_the_plain_reply_does(self):
        answer = self.server.get("/chessdb.php", action="queryall", board=WIN, json="true")
        self.assertEqual(answer.headers["Content-Type"], "application/json")
        self.assertTrue(answer.text.startswith(
            '{"status":"ok","moves":[{"uci":"d0d1","score":29991,"rank":2,"note":"! (W-M-0009)"},'))
        self.assertEqual(len(answer.json["moves"]), self.ask("queryall", WIN).count("move:"))
        self.assertEqual(json.loads(self.ask("querypv", WIN, json="1")), {
            "status": "ok", "score": 29991, "depth": 9, "pv": self.json("line", WIN)["moves"]})
        self.assertEqual(self.ask("queryall", MATED, json="1"), '{"status":"checkmate"}')
        self.assertEqual(self.ask("queryscore", WIN, json="0"), "eval:29991\0")

    def test_a_draw_with_an_attacker_gives_the_moves_to_search(self):
        moves = self.json("probe", "--moves", DRAW)["moves"]
        drawing = [move["move"] for move in moves if move["result"] == "draw"]
        for action in ("query", "querybest"):
            self.assertEqual(self.ask(action, DRAW),
                             "|".join(f"search:{m}" for m in drawing) + "\0")
        self.assertEqual(json.loads(self.ask("querysearch", DRAW, json="1")),
                         {"status": "ok", "search_moves": [{"uci": move} for move in drawing]})

    def test_queryrule_marks_the_moves_that_repeat(self):
        checks, idle = "e0f0 f7e7 f0e0 e7f7", "e0e2 a1a3 e2e0 a3a1"
        self.assertEqual(self.rules(DRAW, checks), {"e0f0": "ban"})
        self.assertEqual(self.rules(DRAW, checks[:-5]), {})  # it is the other side that offends
        self.assertEqual(self.rules(DRAW, idle[:-5]), {"a3a1": "draw"})
        self.assertEqual(self.rules(DRAW, checks, reptimes="2"), {})
        self.assertEqual(self.rules(DRAW, f"{checks} {checks}", reptimes="2"), {"e0f0": "ban"})
        self.assertEqual(self.rules(DRAW, checks, reptimes="11"), {"e0f0": "ban"})
        self.assertEqual(self.rules(NO_TABLE, "a0a1 d9d8 a1a0"), {"d8d9": "draw"})
        won = self.json("line", WIN)
        self.assertEqual(self.ask("queryrule", WIN, movelist="|".join(won["moves"])),
                         won["end"] + "\0")

    def test_without_a_board_or_an_action(self):
        for query, text in [
            (f"board={quote(WIN)}", ""),
            ("action=queryall", "invalid parameters"),
            ("action=queryall&board=", "invalid parameters"),
            ("action=query&board=", "invalid parameters"),
            ("action=queryall&json=1", '{"status":"invalid parameters"}'),
            ("action=getqueue", "tokenerror"),
        ]:
            answer = self.server.ask(f"/chessdb.php?{query}")
            self.assertEqual((answer.status, answer.text), (200, text))

    def test_a_post_is_read_in_either_encoding(self):
        form = urlencode({"action": "queryscore", "board": WIN})
        parts = "".join(f'--cut\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
                        for name, value in [("action", "queryscore"), ("board", WIN)])
        for answer in [
            self.post(form),
            self.post(form, query="?action=queryall"),
            self.post("", query=f"?{form}"),
            self.post(iter([form[:9].encode(), form[9:].encode()])),
            self.post(parts + "--cut--\r\n", "multipart/form-data; boundary=cut"),
        ]:
            self.assertEqual((answer.status, answer.text), (200, "eval:29991\0"))
        moves = "|".join(["e0f0|f7e7|f0e0|e7f7"] * 500)
        ruled = self.post(urlencode({"action": "queryrule", "board": DRAW, "movelist": moves}))
        self.assertIn("move:e0f0,rule:ban", ruled.text)
        self.assertEqual(self.post(form + "%00").status, 400)
        self.assertEqual(self.post("&".join(f"p{i}=1" for i in range(33))).status, 400)
        huge = self.server.ask("/chessdb.php", "POST", headers={"Content-Length": "65537"})
        self.assertEqual(huge.status, 413)
