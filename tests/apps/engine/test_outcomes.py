"""The engine's scores and moves where a table alone does not tell the outcome."""

from tests.apps.engine.conversation import MATE_IN_5, Engine
from tests.apps.engine.test_wrapper import Wrapper
from tests.support import XqtbTest

HORSE = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
CHECKS = "4R4/3k5/9/9/9/5C3/9/9/4K4/3r5 w moves e9e8 d8d9 e8e9 d9d8 e9e8 d8d9"


def wrapper(test, *habits, folder=None, options=()):
    folders = ["-d", folder] if folder else []
    return Wrapper(test, "uci", "uci", *habits, options=[*folders, "--engine-timeout=99", *options])


def moves_searched(engine):
    return engine.received("go")[-1].split(" searchmoves ")[1].split()


class Scores(XqtbTest):
    def test_a_repeated_check_overrules_the_table(self):
        engine = Engine(self)
        for game, go, score in (CHECKS, "searchmoves e8e9", -9000), (f"{CHECKS} e8e9", "", 9000):
            reason, line, _ = engine.search(f"position fen {game}\ngo {go}")
            self.assertIn("repeated too often", reason)
            self.assertIn(f" score cp {score} ", line)

    def test_table_positions_have_wdl_if_it_is_asked_for(self):
        engine = wrapper(self, "obedient")
        self.assertNotIn("wdl", engine.search(f"position fen {MATE_IN_5}\ngo")[0])
        engine.tell("setoption name UCI_ShowWDL value true")
        for game, wdl in [
            (MATE_IN_5, "1000 0 0"),
            (f"{MATE_IN_5} moves d0d1", "0 0 1000"),
            (f"{HORSE} - - 112 90", "0 1000 0"),
            ("9/9/5k3/9/9/9/9/9/r8/3KR4 w", "0 1000 0"),
        ]:
            self.assertIn(f" wdl {wdl}", engine.search(f"position fen {game}\ngo")[-2])
        self.assertEqual(engine.received("setoption"), ["setoption name UCI_ShowWDL value true"])


class ResultsAlone(XqtbTest):
    def test_the_engine_is_given_only_the_soonest_ways_to_a_capture(self):
        engine = wrapper(self, "obedient", folder=self.scratch("KRvK*.wdl", "KNvK.wdl"))
        answer = self.json("probe", "--moves", MATE_IN_5)
        wins = [move for move in answer["moves"] if move["result"] == "win"]
        soonest = {move["move"] for move in wins if move["dtc"] == answer["dtc"]}
        self.assertLess(len(soonest), len(wins))
        self.assertIn(" score cp 9500 ", engine.search(f"position fen {MATE_IN_5}\ngo")[-2])
        self.assertEqual(set(moves_searched(engine)), soonest)

    def test_it_is_kept_off_positions_that_have_stood(self):
        engine = wrapper(self, "obedient", folder=self.scratch("KNvK*.wdl"))
        engine.search(f"position fen {HORSE} moves e0e1 e9f9 e1e0 f9e9\ngo movetime 100")
        self.assertNotIn("e0e1", moves_searched(engine))
        self.assertGreater(len(moves_searched(engine)), 1)


class Entries(XqtbTest):
    """Each position lacks its table, and has that of a capture."""

    def setUp(self):
        self.folder = self.scratch("KRvK.*", "KRvKA.*", "KNvK.*", "KNvKA.*", "KPvK.*", "KPvKA.*")

    def test_a_capture_that_wins_is_played_at_once(self):
        go = "position fen 4k4/9/R2a1a3/9/9/9/9/9/9/5K3 w\ngo"
        for engine in wrapper(self, folder=self.folder), Engine(self, "-d", self.folder):
            self.assertRegex("\n".join(engine.search(go)), r"score mate \d+ .*\nbestmove a7d7")

    def test_a_capture_that_draws_is_played_only_if_the_rest_score_worse(self):
        folder = self.folder
        fen = "5k3/4a4/3Pb4/9/9/9/9/9/9/3K5 w"
        self.assertEqual(self.json("probe", fen, "moves", "d7e7", "-d", folder)["result"], "draw")
        engine = wrapper(self, "obedient", "captures", folder=folder)
        self.assertNotIn("d7e7", engine.search(f"position fen {fen}\ngo")[-1])
        engine = wrapper(self, "obedient", "gloomy", folder=folder)
        self.assertEqual(
            engine.search(f"position fen {fen}\ngo"),
            ["info depth 2 score cp 0 pv d7e7", "bestmove d7e7"],
        )

    def test_a_capture_that_loses_is_not_searched(self):
        engine = wrapper(self, "obedient", "gloomy", folder=self.folder)
        engine.search("position fen 4k4/4P4/9/9/9/9/9/9/R8/3K5 b\ngo")
        self.assertEqual(moves_searched(engine), ["e9f9"])


class Rules(XqtbTest):
    def score(self, engine, counter):
        return engine.search(f"position fen {HORSE} - - {counter} 90\ngo")[-2]

    def test_the_tables_follow_the_engines_move_limit(self):
        engine = wrapper(self, "has-rules")
        for setting, counter, score in [
            ("Sixty Move Rule value true", 100, "cp 1"),
            ("Sixty Move Rule value false", 100, "mate 17"),
            ("Rule60MaxPly value 25", 100, "mate 17"),
            ("Sixty Move Rule value true", 1, "cp 1"),
            ("Rule60MaxPly value 125", 100, "mate 17"),
        ]:
            engine.tell(f"setoption name {setting}")
            self.assertIn(f" score {score} ", self.score(engine, counter))
            self.assertEqual(engine.received("setoption")[-1], f"setoption name {setting}")

    def test_defaults_that_are_sent_back_leave_a_shorter_limit(self):
        engine = wrapper(self, "has-rules", options=["--move-limit=50"])
        engine.tell("setoption name Sixty Move Rule value true")
        engine.tell("setoption name Rule60MaxPly value 120")
        self.assertIn(" score cp 1 ", self.score(engine, 80))

    def test_another_repetition_rule_is_pointed_out_once(self):
        engine = wrapper(self, "has-rules")
        self.assertEqual(engine.tell("setoption name Repetition Rule value AsianRule"), [])
        (message,) = engine.tell("setoption name Repetition Rule value Other")
        self.assertIn("Repetition Rule is Other, but the tables follow the Asian rules", message)
