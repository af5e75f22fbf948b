"""An engine to be wrapped: mock_engine.py LOG PROTOCOL [HABIT...].

It appends each line that it is sent to LOG, and answers any search with h2e2. A habit that ends
in "-once" lasts only until the mock is started again after its first search.
"""

import os
import signal
import sys
import time
from pathlib import Path

OFFERS = {
    "uci": [
        "option name Hash type spin default 16 min 1 max 64",
        "option name Skill Level type spin default 20 min 0 max 20",
        "option name MultiPV type spin default 1 min 1 max 500",
        "option name Clear Hash type button",
        "option name Debug Log File type string default ",
        "option name SyzygyPath type string default <empty>",
        "option name EvalFile type string default my nets/big.nnue",
    ],
    "ucci": [
        "option hashsize type spin min 0 max 64 default 0",
        "option usebook type check default on",
        "option bookfiles type string default",
        "option about type label",
        "option batch type check default off",
    ],
}


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


class Mock:
    def __init__(self, log: Path, protocol: str, habits: list[str]) -> None:
        searched = log.exists() and "go " in log.read_text().replace("go depth 1\n", "")
        self.habits = {h.removesuffix("-once") for h in habits if not (searched and "-once" in h)}
        self.log, self.protocol = log, protocol
        self.greeted = self.thinking = self.rank_test = False
        self.move, self.reply = ("h3e3", "h10g8") if "from-1" in habits else ("h2e2", "h9g7")

    def greet(self) -> None:
        self.greeted = True
        while "late" in self.habits and not self.log.with_suffix(".wake").exists():
            time.sleep(0.02)
        say("id name Mock 1.0", *OFFERS[self.protocol])
        if "milliseconds" in self.habits:
            say("option usemillisec type check default false")
        if "has-rules" in self.habits:
            say("option name Repetition Rule type combo default AsianRule var AsianRule var Other")
            say("option name Sixty Move Rule type check default true")
            say("option name Rule60MaxPly type spin default 120 min 1 max 150")
        if "from-1" in self.habits:
            say("option name UCI_Variant type combo default chess var chess var xiangqi")
        say(f"{self.protocol}ok")

    def answer(self) -> None:
        self.thinking = False
        move = "a0a9" if "cheats" in self.habits else self.move
        remarks = " draw" * ("offers-draw" in self.habits) + " resign" * ("resigns" in self.habits)
        say(f"bestmove {move} ponder {self.reply}{remarks}")

    def search(self, words: list[str]) -> None:
        if self.rank_test:
            say("bestmove e10f10" if "from-1" in self.habits else "bestmove e9f9")
            return
        if "obedient" in self.habits and "searchmoves" in words:
            self.move = words[-1]
        if "searchmoves" not in words and "captures" in self.habits:
            self.move = "d7e7"
        if "counts" in self.habits:
            say("info time 250 nodes 1000")
        if "mute" not in self.habits:
            points = -300 if "gloomy" in self.habits else 31
            score = f"cp {points}" if self.protocol == "uci" else points
            say(f"info depth 2 score {score} pv {self.move} {self.reply}")
        if "dies" in self.habits:
            os.kill(os.getpid(), signal.SIGKILL)
        if "hangs" in self.habits:
            signal.pause()
        self.thinking = True
        waits = "slow" in self.habits or "ponder" in words or "infinite" in words
        if "hasty" in self.habits or not waits:
            self.answer()

    def obey(self, words: list[str]) -> None:
        if words == [self.protocol]:
            self.greet()
        elif words == ["quit"] or (not self.greeted and self.protocol == "ucci"):
            sys.exit()
        elif words == ["isready"]:
            say("readyok")
        elif words[0] == "position":
            self.rank_test = "4k4/9/9/9/9/9/9/9/4R4/3K5" in words
        elif words[0] == "go":
            self.search(words)
        elif words[0] in ("stop", "ponderhit") and self.thinking:
            self.answer()
            if "repeats" in self.habits:
                say("nobestmove")
        elif words[0] in ("setoption", "ucinewgame") and "ponderous" in self.habits:
            time.sleep(1.5)
        elif words[-1] == "crash":
            sys.exit(1)


def main() -> None:
    log = Path(sys.argv[1])
    mock = Mock(log, sys.argv[2], sys.argv[3:])
    for line in sys.stdin:
        with log.open("a") as out:
            out.write(line)
        mock.obey(line.split())


if __name__ == "__main__":
    main()
