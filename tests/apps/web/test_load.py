"""Many clients at once. $XQTB_LOAD_REQUESTS sets the number of requests."""

import json
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from tests.support import XQTB, XqtbTest
from tests.apps.web.serving import serving

REQUESTS = int(os.environ.get("XQTB_LOAD_REQUESTS", 1000))
CONNECTIONS = 32
ROUNDS = 5
ALLOWED_GROWTH_KIB = 16  # in a typical round: a leak shows in every one

# The positions asked about are these, with the piece on each of its points.
SEEDS = [
    ("9/9/5k3/9/9/9/9/4R4/9/3K4n w", "e2"),
    ("9/9/4k4/9/9/n4R3/9/9/3K5/9 b", "a4"),
    ("9/9/3k5/4p4/9/9/9/5K3/7N1/9 w", "h1"),
    ("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 b", "a0"),
]


def resident_kib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


def chessdb_score(answer):
    sign = {"win": 1, "draw": 0, "loss": -1}[answer["result"]]
    return sign * ((20000 if answer["by_rule"] else 30000) - (answer["dtm"] or 0))


class Load(XqtbTest):
    def cases(self, server):
        """Requests with their status and answer, which come from the command line."""
        maps = [server.get("/api/map", fen=fen, point=point).json for fen, point in SEEDS]
        fens = [entry["fen"] for found in maps for entry in found["points"].values()]
        answers = self.json_lines("probe", "-", "--moves", stdin="\n".join(fens) + "\n")
        refused = ("/api/probe", 400, {"error": "the parameter fen is missing"})
        cases: list[tuple[str, int, object]] = [refused] * 20
        for fen, answer in zip(fens, answers, strict=True):
            cases.append((f"/api/probe?{urlencode({'fen': fen})}", 200, answer))
            if answer["moves"]:
                target = f"/chessdb.php?action=queryscore&{urlencode({'board': fen})}"
                cases.append((target, 200, f"eval:{chessdb_score(answer)}\0"))
        return cases

    def ask_all(self, connection, cases):
        for target, status, expected in cases:
            connection.request("GET", target)
            response = connection.getresponse()
            text = response.read().decode()
            answer = text if isinstance(expected, str) else json.loads(text)
            self.assertEqual((response.status, answer), (status, expected), target)
            self.assertFalse(response.will_close)
        return len(cases)

    def test_searches_may_be_many_or_abandoned_or_under_way_at_the_end(self):
        target = "/page/studies?material=KNvKB"
        with serving() as server, ThreadPoolExecutor(12) as pool:
            answers = [answer.json for answer in pool.map(server.ask, [target] * 12)]
            for _ in range(3):
                with closing(server.connect()) as connection:
                    connection.request("GET", target)
        self.assertTrue(answers[0]["studies"])
        self.assertEqual(answers, answers[:1] * 12)

    def test_every_answer_is_right_and_memory_stays_flat(self):
        with serving() as server, ThreadPoolExecutor(CONNECTIONS) as pool:
            cases = self.cases(server)
            connections = [self.enterContext(closing(server.connect())) for _ in range(CONNECTIONS)]

            def run(batch):
                shares = [batch[i::CONNECTIONS] for i in range(CONNECTIONS)]
                return sum(pool.map(self.ask_all, connections, shares))

            run(cases)  # fills the cache
            memory = [resident_kib(server.pid)]
            chance = random.Random(1)
            answered = 0
            for _ in range(ROUNDS):
                answered += run(chance.choices(cases, k=REQUESTS // ROUNDS))
                memory.append(resident_kib(server.pid))

        print(f"{answered} right answers over {CONNECTIONS} connections; resident KiB: {memory}")
        # A sanitizer holds freed memory back, and looks for leaks itself.
        if not re.search(rb"__[at]san_init", Path(XQTB).read_bytes()):
            self.assertLess(median(b - a for a, b in pairwise(memory)), ALLOWED_GROWTH_KIB)
