"""`xqtb engine --engine`, in front of a mock."""

import sys

from tests.apps.engine.conversation import MATE_IN_5, MOCK, OPENING, Engine, install_mock
from tests.support import XqtbTest

POSITION = f"position fen {OPENING} - - 0 1"
ANSWER = "bestmove h2e2 ponder h9g7"


class Wrapper(Engine):
    def __init__(self, test, gui, protocol, *habits, options=("--engine-timeout=100",)):
        self.log = test.scratch() / "log; touch $x"
        words = ["-S", MOCK, self.log, protocol, *habits]
        arguments = [f"--engine-arg={word}" for word in words]
        super().__init__(test, "--engine", sys.executable, *arguments, *options)
        self.greeting = self.greet(gui)

    def received(self, *starts):
        self.tell("")
        return [line for line in self.log.read_text().splitlines() if line.startswith(starts)]


class PassingThrough(XqtbTest):
    def test_each_protocol_in_front_of_each(self):
        uci, ucci = "go wtime 60000 winc 1000", "go time 60 increment 1"
        for gui, go, score in ("uci", uci, "cp 31"), ("ucci", ucci, "31"):
            for protocol, sent in ("uci", uci), ("ucci", ucci):
                with self.subTest(gui=gui, protocol=protocol):
                    engine = Wrapper(self, gui, protocol)
                    self.assertRegex(engine.greeting[0], r"^id name xqtb \S+ \+ Mock 1.0$")
                    self.assertEqual(
                        engine.search(f"position startpos\n{go}"),
                        [f"info depth 2 score {score} pv h2e2 h9g7", ANSWER],
                    )
                    self.assertEqual(engine.received("position", "go")[-2:], [POSITION, sent])

    def test_the_tables_answer_alone_unless_switched_off(self):
        engine = Wrapper(self, "ucci", "ucci")
        self.assertIn("score 9991", engine.search(f"position fen {MATE_IN_5}\ngo depth 3")[-2])
        self.assertEqual(engine.received("position", "go"), [])
        engine.search("setoption useegtb false\ngo depth 3")
        self.assertEqual(engine.received("go", "setoption"), ["go depth 3"])

    def test_ranks_from_1_are_found_out(self):
        engine = Wrapper(self, "ucci", "uci", "from-1")
        self.assertEqual(engine.search("position startpos moves a0a1 a9a8\ngo nodes 9")[-1], ANSWER)
        self.assertEqual(engine.received("position")[-1], f"{POSITION} moves a1a2 a10a9")
        self.assertEqual(engine.received("setoption"), ["setoption name UCI_Variant value xiangqi"])

    def test_what_is_given_is_not_found_out(self):
        given = ["--engine-protocol=uci", "--engine-ranks=1-10", "--engine-timeout=100"]
        engine = Wrapper(self, "ucci", "uci", "from-1", options=given)
        self.assertEqual(engine.search("go nodes 9")[-1], ANSWER)
        self.assertEqual(engine.received("uc", "go"), ["uci", "go nodes 9"])

    def test_milliseconds_and_draw_offers(self):
        engine = Wrapper(self, "ucci", "ucci", "milliseconds", "offers-draw")
        self.assertEqual(engine.search("go draw time 3 increment 0")[-1], f"{ANSWER} draw")
        engine.search("setoption usemillisec true\ngo time 3 increment 0")
        self.assertEqual(engine.received("setoption"), ["setoption usemillisec true"])
        self.assertEqual(
            engine.received("go"), ["go draw time 3000 increment 0", "go time 3 increment 0"]
        )

    def test_options_of_a_uci_engine_under_ucci(self):
        engine = Wrapper(self, "ucci", "uci")
        self.assertIn("option skill_level type spin default 20 min 0 max 20", engine.greeting)
        self.assertIn("option hashsize type spin default 16 min 1 max 64", engine.greeting)
        for setting in "hashsize 8", "skill_level 3", "pruning large", "clear_hash", "newgame":
            self.assertEqual(engine.tell(f"setoption {setting}"), [])
        self.assertEqual(
            [line.removeprefix("setoption name ") for line in engine.received("set", "ucinew")],
            ["Hash value 8", "Skill Level value 3", "Clear Hash", "ucinewgame"],
        )

    def test_options_of_a_ucci_engine_under_uci(self):
        engine = Wrapper(self, "uci", "ucci")
        self.assertEqual(
            engine.greeting[-4:],
            [
                "option name Hash type spin min 0 max 64 default 0",
                "option name usebook type check default true",
                "option name bookfiles type string default <empty>",
                "uciok",
            ],
        )
        engine.tell("setoption name hash value 8\nsetoption name batch value true\nucinewgame")
        self.assertEqual(engine.received("set"), ["setoption hashsize 8", "setoption newgame"])

    def test_an_option_of_both_is_offered_once_and_set_in_both(self):
        engine = Wrapper(self, "uci", "uci")
        self.assertEqual(sum("MultiPV" in line for line in engine.greeting), 1)
        setting = "setoption name MultiPV value 2"
        self.assertEqual(len(engine.search(f"{setting}\nposition fen {MATE_IN_5}\ngo")), 3)
        self.assertEqual(engine.received("setoption"), [setting])

    def test_pondering_and_stopping(self):
        for habit in "slow", "hasty", "repeats":
            engine = Wrapper(self, "uci", "ucci", habit)
            for go, end in ("ponder wtime 900000", "ponderhit"), ("infinite", "stop"):
                with self.subTest(habit=habit, go=go):
                    engine.ask(f"go {go}", "info depth")
                    self.assertEqual(engine.tell(""), [])
                    self.assertEqual(engine.search(end), [ANSWER])

    def test_a_search_that_is_cut_short_is_answered(self):
        engine = Wrapper(self, "ucci", "ucci", "slow")
        self.assertEqual(engine.search("go depth 9\nposition startpos")[-1], ANSWER)
        self.assertEqual(engine.ask("go depth 9\nquit", "bye")[-2:], [ANSWER, "bye"])
        self.assertEqual(engine.log.read_text().splitlines()[-2:], ["stop", "quit"])

    def test_a_slow_option_or_new_game_is_waited_for(self):
        engine = Wrapper(self, "uci", "uci", "ponderous", options=["--engine-timeout=1"])
        for command in "setoption name Hash value 64", "ucinewgame":
            self.assertEqual(engine.tell(command), [])
            self.assertEqual(engine.log.read_text().splitlines()[-2:], [command, "isready"])
            self.assertEqual(engine.search("go movetime 100")[-1], ANSWER)

    def test_perft_starts_no_search(self):
        engine = Wrapper(self, "uci", "uci")
        self.assertRegex("".join(engine.tell("go perft 3")), "^info string go perft is not")
        self.assertEqual(engine.received("go"), [])


class Draws(XqtbTest):
    GAME = "9/9/5k3/9/9/9/9/9/r8/3KR4 w moves e0f0 f7e7 f0e0 e7f7"

    def setUp(self):
        moves = self.json("probe", "--moves", self.GAME)["moves"]
        self.safe = [move["move"] for move in moves if move["safe"]]
        self.assertLess(len(self.safe), sum(move["result"] == "draw" for move in moves))

    def test_the_engine_chooses_among_the_safe_moves_and_the_tables_give_the_score(self):
        engine = Wrapper(self, "ucci", "uci", "obedient", "resigns")
        lines = engine.search(f"position fen {self.GAME}\ngo draw depth 5")
        self.assertEqual(engine.received("go")[-1].split(" searchmoves ")[1].split(), self.safe)
        self.assertEqual(lines[-2], f"info depth 2 score 0 pv {self.safe[-1]} h9g7")
        self.assertEqual(lines[-1], f"bestmove {self.safe[-1]} draw")

    def test_the_tables_play_if_it_gives_no_safe_move(self):
        for habit in "cheats", "dies":
            lines = Wrapper(self, "uci", "uci", habit).search(f"position fen {self.GAME}\ngo")
            self.assertEqual(lines[-1].split()[1], self.safe[0])
            self.assertNotIn(" pv h2e2", "".join(lines))

    def test_it_is_not_asked_if_the_user_says_so_or_analyses(self):
        for draws, setting in [
            ("tables", ""),
            ("engine", "setoption name EGTBDraws value tables"),
            ("engine", "setoption name MultiPV value 2"),
        ]:
            engine = Wrapper(self, "uci", "uci", options=["--engine-timeout=100", "--draws", draws])
            lines = engine.search(f"{setting}\nposition fen {self.GAME}\ngo")
            self.assertEqual(lines[-1].split()[1], self.safe[0])
            self.assertEqual(engine.received("go"), [])


class NamedByOption(XqtbTest):
    def test_it_is_named_replaced_and_taken_away_and_keeps_its_settings(self):
        first = install_mock(self.scratch() / "my engine", "uci", "from-1")
        second = install_mock(self.scratch() / "other", "ucci")
        engine = Engine(self, "--engine-timeout=100")
        self.assertIn("option name WrappedEngine type string default <empty>", engine.greet("uci"))
        engine.tell("setoption name Hash value 8")
        for value, path, setting in [
            (f'"{first}"', first, "setoption name Hash value 8"),
            (second, second, "setoption hashsize 8"),
        ]:
            self.assertEqual(engine.tell(f"setoption name WrappedEngine value {value}"), [])
            self.assertEqual(engine.search("go depth 5")[-1], ANSWER)
            self.assertIn(setting, path.with_suffix(".log").read_text())
        self.assertTrue(first.with_suffix(".log").read_text().endswith("quit\n"))
        for value, message in [
            ("x" * 5000, "too long"),
            (f"{first}s", f"cannot start {first}s"),
            ("<empty>\ngo", "outside the tables"),
        ]:
            self.assertIn(message, engine.tell(f"setoption name WrappedEngine value {value}")[0])


class Failing(XqtbTest):
    def assert_tables_still_answer(self, engine):
        self.assertIn("score mate 5", engine.search(f"position fen {MATE_IN_5}\ngo")[-2])

    def test_death_in_a_search_brings_a_restart_with_the_same_options(self):
        engine = Wrapper(self, "uci", "uci", "dies-once")
        engine.tell("setoption name Hash value 4\nsetoption name Hash value 8")
        engine.tell("setoption name Clear Hash")
        lines = engine.search("go depth 5")
        self.assertIn(f"info string {sys.executable} has died", lines)
        self.assertEqual(lines[-1], ANSWER)
        self.assertEqual(
            engine.received("uci", "setoption", "go")[-4:],
            ["go depth 5", "uci", "setoption name Hash value 8", "go depth 5"],
        )

    def test_death_while_idle(self):
        engine = Wrapper(self, "uci", "uci")
        engine.send("setoption name Clear Hash value crash")
        engine.ask("", f"info string {sys.executable} has died")
        self.assertEqual(engine.search("go depth 5")[-1], ANSWER)

    def test_an_engine_that_never_gives_a_good_move(self):
        for habits, answer in [
            (["dies"], "bestmove h2e2"),
            (["dies", "mute"], "bestmove (none)"),
            (["cheats"], "bestmove h2e2"),
            (["cheats", "mute"], "bestmove (none)"),
        ]:
            with self.subTest(habits):
                engine = Wrapper(self, "uci", "uci", *habits)
                self.assertEqual(engine.search("go depth 5")[-1], answer)
                self.assert_tables_still_answer(engine)

    def test_hangs_in_a_search(self):
        cases = [
            (["hangs"], "go movetime 1", "bestmove h2e2"),
            (["hangs"], "go infinite\nstop", "bestmove h2e2"),
            (["hangs-once", "mute"], "go wtime 1", ANSWER),
        ]
        engines = [Wrapper(self, "uci", "uci", *habits) for habits, _, _ in cases]
        for engine, (_, go, _) in zip(engines, cases):
            engine.send(go)  # so that they hang side by side
        for engine, (_, _, answer) in zip(engines, cases):
            self.assertEqual(
                engine.search("")[-2:], [f"info string {sys.executable} does not answer", answer]
            )

    def test_programs_that_are_no_engines(self):
        absent = self.scratch() / "no such; engine"
        cases = [
            ([str(absent)], f"cannot start {absent}: No such file or directory"),
            (["false"], "false does not answer to uci or ucci"),
            (["sleep", "--engine-arg=1000"], "sleep does not answer to uci or ucci"),
            (["yes", "--engine-protocol=uci"], "yes does not answer to uci"),
        ]
        engines = [Engine(self, "--engine-timeout=1", "--engine", *words) for words, _ in cases]
        for engine in engines:
            engine.send("uci")
        for engine, (_, message) in zip(engines, cases):
            self.assertEqual(engine.tell("")[-2:], ["uciok", f"info string {message}"])
            self.assertEqual(engine.search("go"), [f"info string {message}", "bestmove (none)"])
            self.assert_tables_still_answer(engine)

    def test_a_new_game_tries_again(self):
        path = self.scratch() / "engine"
        engine = Engine(self, "--engine", path, "--engine-timeout=100")
        self.assertEqual(engine.search("go depth 5")[-1], "bestmove (none)")
        install_mock(path, "uci")
        self.assertEqual(engine.search("go depth 5")[-1], "bestmove (none)")
        self.assertEqual(engine.search("ucinewgame\ngo depth 5")[-1], ANSWER)

    def test_an_engine_without_isready_is_waited_for_once(self):
        path = self.scratch() / "engine"
        path.write_text(
            '#!/bin/sh\nwhile read -r line; do echo "$line" >>"$0.log"; case $line in\n'
            "ucci) echo ucciok;; go*) echo bestmove h2e2;; esac; done\n"
        )
        path.chmod(0o755)
        engine = Engine(self, "--engine", path, "--engine-timeout=2")
        engine.greet("ucci")
        for _ in range(3):
            self.assertEqual(engine.search("isready\ngo depth 5"), ["readyok", "bestmove h2e2"])
        self.assertEqual(path.with_suffix(".log").read_text().count("isready"), 2)
