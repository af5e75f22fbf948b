import itertools
import os
import re
import unittest

from tests.support import ROOT, TABLES, XqtbTest

RESULTS = ("win", "win_by_rule", "draw", "loss_by_rule", "loss")


def won(answer):
    return (answer["win"] + answer["win_by_rule"]) / answer["positions"]


def held(defence):
    return defence["held"] / defence["placements"]


def pieces(formation):
    return frozenset(formation["formation"].split())


def points(places):
    for box in places.split(","):
        for file in range(ord(box[0]), ord(box[-2]) + 1):
            yield from (f"{chr(file)}{rank}" for rank in range(int(box[1]), int(box[-1]) + 1))


def mirrored(formation):
    flip = str.maketrans("abcdefghi", "ihgfedcba")
    return frozenset(piece[0] + piece[1:].translate(flip) for piece in formation)


class TheoryTest(XqtbTest):
    def theory(self, *arguments, **options):
        return self.json("theory", *arguments, **options)

    def test_a_horse_beats_an_advisor(self):
        answer = self.theory("KNvKA", "--fortresses")
        self.assertEqual((answer["verdict"], answer["fortresses"]), ("win", []))
        self.assertLess(held(answer["best_defence"]), 0.01)
        self.assertEqual(len(answer["exceptions"]), 2)
        for exception in answer["exceptions"]:
            self.assertEqual(self.json("probe", exception["fen"])["result"], "draw")
        text = self.xqtb("theory", "单马对单士").stdout
        self.assertIn("A general win for Red (例胜)", text)
        self.assertIn("Red mates in 19 moves (37 plies)", text)

    def test_full_guards_hold_a_rook(self):
        answer = self.theory("KRvKAABB", "--fortresses")
        self.assertEqual((answer["verdict"], answer["reason"]), ("draw", "fortress"))
        self.assertEqual(round(100 * won(answer)), 74)
        fortresses = set(map(pieces, answer["fortresses"]))
        self.assertEqual((len(fortresses), answer["formations"]), (89, 1410))
        self.assertIn({"ke9", "ae8", "af9", "be7", "bc9"}, fortresses)
        self.assertNotIn({"ke9", "ad9", "af9", "ba7", "bi7"}, fortresses)
        text = self.xqtb("theory", "车对士象全", "--fortresses", "--limit", 3).stdout
        self.assertIn("A general draw (例和)", text)
        self.assertEqual(text.count("What matters: king"), 3)
        rest = sum(group["fortress_count"] for group in answer["fortress_groups"][3:])
        self.assertIn(f"further groups: {rest} ", text)

    def test_groups_tell_every_fortress_and_nothing_that_can_be_broken(self):
        for question in (["KRvKAABB"], ["KNvKAB"], ["KNvKAB", "--at", "b=a-e"]):
            answer = self.theory(*question, "--fortresses", "--limit", "all")
            groups, told = answer["fortress_groups"], set[frozenset[str]]()
            for group in groups:
                posts = [[p["piece"] + at for at in points(p["at"])] for p in group["pieces"]]
                members = {frozenset(one) for one in itertools.product(*posts)}
                told |= members | (set(map(mirrored, members)) if group["mirrored"] else set())
            told = {one for one in told if len({piece[1:] for piece in one}) == len(posts)}
            self.assertLess(len(groups), answer["fortress_count"] / 2)
            fortresses = set(map(pieces, answer["fortresses"]))
            self.assertLessEqual(fortresses, told)
            for rare in told - fortresses:
                at = [f"--at={piece[0]}={piece[1:]}" for piece in rare]
                self.assertEqual(won(self.theory(question[0], *at)), 0, rare)
            for listed in (groups, answer["fortresses"]):
                placements = [each["placements"] for each in listed]
                self.assertEqual(placements, sorted(placements, reverse=True))

    def test_a_rare_formation_is_no_defence(self):
        answer = self.theory("KRvKPP")
        self.assertEqual(answer["verdict"], "win")
        self.assertGreaterEqual(answer["best_defence"]["placements"], answer["fair_placements"])
        self.assertGreater(answer["fair_placements"], 100)

    def test_every_verdict_of_the_starter_set_agrees_with_its_rows(self):
        folders = ("-d", self.scratch(), "-d", TABLES)
        self.xqtb("gen", "--set", "starter", "--metrics", "wdl", *folders)
        names = re.sub("#.*", "", (ROOT / "tables/starter.set").read_text()).split()
        with_rows = 0
        for name in [*names, "KPvK", "KPvKA", "KPvKP", "KPPvKA", "KAvKNP"]:
            for heights in ["", "high", "low", "low,bottom"] if "P" in name else [""]:
                answer = self.theory(name, *folders, *(["--soldiers", heights] if heights else []))
                rows = {row["verdict"] for row in answer["by_soldier_rank"]}
                with_rows += bool(rows)
                with self.subTest(name=name, heights=heights):
                    if rows == {"draw", "special"}:
                        self.assertIn(answer["verdict"], rows)
                    elif rows:
                        self.assertIn(answer["verdict"], rows if len(rows) == 1 else {"depends"})
                    if answer["verdict"] in ("win", "loss"):
                        self.assertEqual(answer["fortress_count"], 0)
        self.assertEqual(with_rows, 28)

    def test_a_rook_holds_rook_and_soldier_only_while_the_soldier_is_on_a_wing(self):
        folders = ("-d", self.scratch(), "-d", TABLES)
        self.xqtb("gen", "KRPvKR", "--metrics", "wdl", *folders)
        high = self.json("theory", "车高兵对车", *folders)
        self.assertEqual((high["verdict"], high["reason"]), ("depends", "soldier_point"))
        self.assertEqual(high["best_defence"]["formation"], "ke9 re5")
        self.assertEqual(high["key_line"]["at"], "r=e")
        self.assertRegex(self.xqtb("theory", "车高兵对车", *folders).stdout, "a5-c5 +100% +ke9 re5")
        low = self.json("theory", "车低兵对车", *folders)
        self.assertEqual((low["verdict"], low["reason"]), ("depends", "soldier_point"))

    def test_a_rook_holds_rook_and_cannon_on_the_centre_file(self):
        answer = self.theory("KRCvKR")
        self.assertEqual((answer["verdict"], answer["fortress_count"]), ("draw", 0))
        self.assertEqual(answer["best_defence"]["formation"], "ke9 re3")
        there = self.theory("KRCvKR", "--at", "r=e")
        held = there["positions"] - there["win"] - there["win_by_rule"]
        key = {"at": "r=e", "placements": there["positions"], "held": held}
        self.assertEqual(answer["key_line"], key)
        text = self.xqtb("theory", "KRCvKR").stdout
        self.assertIn("rook on the centre file", text)
        self.assertIn("33 moves (65 plies)", text)
        asked = self.theory("KRCvKR", "--at", "r=e0")
        self.assertEqual(asked["best_defence"]["formation"], "ke9 re0")

    def test_formations_have_players_words_in_chinese(self):
        text = self.xqtb("theory", "车对士象全", "--fortresses", "--lang", "zh").stdout
        for word in ("中象", "底象", "边象", "花心士", "羊角士"):
            self.assertIn(word, text)

    def test_a_memory_ceiling_changes_nothing(self):
        question = ("KNPvKA", "--fortresses", "--zugzwangs")
        self.assertEqual(self.theory(*question, "--memory", "16M"), self.theory(*question))
        self.assertIn("16 MiB", self.xqtb("theory", "KNvKA", "--memory", "1M", code=4).stderr)

    def test_verdicts_of_small_endings(self):
        for *question, verdict, reason in [
            ("KNvKAA", "special", "few_wins"),
            ("KCAvKAA", "win", "no_defence"),
            ("KCvKA", "draw", "no_wins"),
            ("KAvKB", "draw", "no_wins"),
            ("KPvK", "depends", "soldier_rank"),
            ("KPvK", "--soldiers", "high,low", "win", "no_defence"),
            ("KPvK", "--soldiers", "bottom", "draw", "no_wins"),
            ("KvKP", "--soldiers", "low", "loss", "no_defence"),
            ("KAvKN", "loss", "no_defence"),
            ("KAvKN", "--attacker", "red", "depends", "defender_wins"),
        ]:
            with self.subTest(question):
                answer = self.theory(*question)
                self.assertEqual((answer["verdict"], answer["reason"]), (verdict, reason))
                self.xqtb("theory", *question, "--fortresses", "--zugzwangs")

    def test_with_no_filter_the_counts_are_those_of_stats(self):
        for material, side in [("KNvKP", "red"), ("KPvKN", "red"), ("KRvKN", "black")]:
            for rules in ("asian", "simple"):
                stats = self.json("stats", material, "--rules", rules)[f"{side}_to_move"]
                answer = self.theory(material, "--all", "--to-move", side, "--rules", rules)
                for_mover = RESULTS if side == "red" else RESULTS[::-1]
                self.assertEqual([answer[r] for r in for_mover], [stats[r] for r in RESULTS])

    def test_the_side_named_first_is_red(self):
        red = self.theory("KNPvKA", "--at", "P=a7-d8", "--at", "k=9")
        black = self.theory("KAvKNP", "--at", "p=a1-d2", "--at", "K=0")
        self.assertEqual((black["material"], black["attacker"]), ("KAvKNP", "black"))
        self.assertEqual([red[r] for r in RESULTS], [black[r] for r in RESULTS[::-1]])
        self.assertEqual([row["rank"] for row in red["by_soldier_rank"]], [7, 8])
        self.assertEqual([row["rank"] for row in black["by_soldier_rank"]], [2, 1])
        probed = self.json("probe", black["longest_win"]["fen"])
        self.assertEqual((probed["material"], probed["dtm"]), ("KAvKNP", red["longest_win"]["dtm"]))

    def test_a_name_carries_its_filter(self):
        self.assertEqual(self.theory("低兵对单士"), self.theory("KPvKA", "--soldiers", "low"))
        mixed = self.theory("高低兵对单士")
        self.assertEqual(mixed["filter"]["at"], ["P=high", "P=low"])
        self.assertEqual([row["rank"] for row in mixed["by_soldier_rank"]], [5, 6])

    def test_it_says_what_the_result_depends_on(self):
        answer = self.theory("KPvK")
        zones = [(zone["at"], held(zone) == 1) for zone in answer["depends_on"]]
        self.assertEqual(zones, [("P=3-8", False), ("P=9", True)])
        self.assertIn("100% with a red soldier on rank 9", self.xqtb("theory", "KPvK").stdout)

    def test_expect(self):
        for *question, counterexample in [
            ("KNvKA", "--expect", "win", None),
            ("KNvKA", "--expect", "win", "--strict", "draw"),
            ("KNvKA", "--expect", "draw", "win"),
            ("KRvK", "--expect", "win", "--strict", None),
            ("KNvKAA", "--expect", "draw", None),
            ("KNvKAA", "--expect", "draw", "--strict", "win"),
            ("KNvKAA", "--expect", "win", "draw"),
            ("KPvK", "--expect", "win", "draw"),
            ("KPvK", "--expect", "draw", "win"),
            ("KRvKPP", "--all", "--expect", "draw", "win"),
            ("KAvKN", "--expect", "loss", None),
            ("KvKR", "--expect", "win", "win"),
        ]:
            with self.subTest(question):
                code = 1 if counterexample else 0
                expect = self.theory(*question, code=code)["expect"]
                self.assertEqual(expect["met"], not counterexample)
                text = self.xqtb("theory", *question, code=code).stdout
                if counterexample:
                    fen = expect["counterexample"]["fen"]
                    self.assertEqual(self.json("probe", fen)["result"], counterexample)
                    self.assertIn(fen, text.split("A counterexample")[1])

    def test_zugzwangs(self):
        answer = self.theory("KNvKP", "--zugzwangs", "--limit", "all")
        self.assertEqual(len(answer["zugzwangs"]), answer["zugzwang_count"])
        self.assertGreater(answer["zugzwang_count"], 100)
        fens = "".join(f"{side['fen']}\n" for pair in answer["zugzwangs"] for side in pair.values())
        results = [probed["result"] for probed in self.json_lines("probe", "-", stdin=fens)]
        for pair in zip(results[::2], results[1::2]):
            self.assertEqual(sorted(pair), ["draw", "loss"])
        short = self.theory("KNvKP", "--zugzwangs", "--limit", 3)
        self.assertEqual(short["zugzwangs"], answer["zugzwangs"][:3])

    def test_threads_change_nothing(self):
        question = ("theory", "KNvKP", "--to-move", "both", "--fortresses", "--zugzwangs")
        self.assertEqual(self.xqtb(*question, "-j1").stdout, self.xqtb(*question, "-j5").stdout)

    def test_missing_tables(self):
        folder = self.scratch()
        self.assertIn("xqtb gen KNvKA", self.xqtb("theory", "KAvKN", "-d", folder, code=3).stderr)
        self.xqtb("theory", "KNvKA", "-d", folder, "--generate", "--at", "N=z", code=2)
        self.assertEqual(list(folder.iterdir()), [])
        self.assertEqual(self.theory("KNvKA", "-d", folder, "--generate"), self.theory("KNvKA"))

    def test_a_wdl_file_is_enough_for_the_verdict(self):
        folder = self.scratch("KNvKA.wdl")
        answer = self.theory("KNvKA", "-d", folder)
        self.assertEqual(answer["verdict"], "win")
        self.assertEqual((answer["longest_win"], answer["beyond_move_limit"]), (None, None))
        self.assertIn("not known", self.xqtb("theory", "KNvKA", "-d", folder).stdout)

    def test_a_damaged_block_gives_no_verdict(self):
        folder = self.scratch("KRvKAABB.wdl")
        path = folder / "KRvKAABB.wdl"
        damaged = bytearray(path.read_bytes())
        damaged[len(damaged) // 2] ^= 0xFF
        path.write_bytes(damaged)
        done = self.xqtb("theory", "KRvKAABB", "--to-move", "both", "-d", folder, code=4)
        self.assertEqual(done.stdout, "")
        self.assertIn("KRvKAABB.wdl", done.stderr)

    def test_refusals(self):
        for *question, cause in [
            ("one material",),
            ("KNvKA", "KNvKB", "one material"),
            ("KNvKA", "--soldiers", "high", "no soldier"),
            ("KNvKA", "--at", "n=e7", "no black horse"),
            ("KNvKA", "--all", "--calm", "exclude"),
            ("KNvKA", "--strict", "needs --expect"),
            ("KNvKA", "--expect", "maybe", "--expect"),
            ("KNvKA", "--limit", "-1", "--limit"),
            ("高兵对单士", "--soldiers", "low", "no calm position fits"),
        ]:
            with self.subTest(question):
                self.assertIn(cause, self.xqtb("theory", *question, code=2).stderr)


@unittest.skipUnless(os.environ.get("XQTB_SLOW_TESTS"), "set XQTB_SLOW_TESTS=1 for larger tables")
class LargerEndingsTest(XqtbTest):
    def generated(self, material, metrics="wdl"):
        folders = ("-d", self.scratch(), "-d", TABLES)
        self.xqtb("gen", material, "--metrics", metrics, *folders)
        return folders

    def test_horse_and_soldier_win_if_the_soldier_is_high(self):
        folders = self.generated("KNPvKAAB")
        self.xqtb("theory", "马高兵对单缺象", "--expect", "win", *folders)
        low = self.json("theory", "马低兵对单缺象", "--expect", "win", *folders, code=1)
        self.assertEqual((low["reason"], low["fortress_count"]), ("following_defence", 0))
        self.assertAlmostEqual(held(low["best_defence"]), 0.6, delta=0.05)
        self.assertGreater(low["following_share"], 0.99)

    def test_cannon_and_soldier_win_from_the_river_bank_only(self):
        answer = self.json("theory", "KCPvKAB", "--soldiers", "high", *self.generated("KCPvKAB"))
        verdicts = {row["rank"]: row["verdict"] for row in answer["by_soldier_rank"]}
        self.assertEqual((answer["reason"], verdicts), ("soldier_rank", {5: "win", 6: "draw"}))

    def test_horse_and_elephants_hold_a_rook_in_one_kind_of_formation(self):
        folders = self.generated("KRvKNBB")
        answer = self.json("theory", "KRvKNBB", "--fortresses", *folders)
        self.assertEqual((answer["verdict"], round(1000 * won(answer))), ("draw", 994))
        self.assertEqual(len(answer["fortresses"]), 20)
        self.assertIn({"ke8", "ne7", "bi7", "bg5"}, map(pieces, answer["fortresses"]))
        diagram = self.json("probe", "9/4k4/4n3b/1R7/6b2/9/9/9/9/4K4 w", *folders)
        self.assertEqual(diagram["result"], "draw")

    def test_it_notes_wins_whose_next_capture_is_over_60_moves_away(self):
        folders = self.generated("KNPvKN", "wdl,dtc")
        question = ("theory", "KNPvKN", "--all", "--at", "k=e8", "--at", "n=c2", *folders)
        late = self.json(*question)["beyond_move_limit"]
        dtc = self.json("stats", "KNPvKN", *folders)["red_to_move"]["dtc"]
        self.assertEqual(late["furthest"]["dtc"], dtc["max"])
        note = rf"In {late['count']:,} of the wins .* the next capture is more than 60 moves away"
        self.assertRegex(self.xqtb(*question).stdout, note)
        self.assertNotIn("60 moves", self.xqtb(*question, "--rules", "simple").stdout)
