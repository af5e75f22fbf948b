"""The page's routes that take a POST: books, and building tables."""

import json
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tests.apps.web.serving import ServedTest, serving
from tests.support import HANG_SECONDS, XQTB, environment

SAMPLES = Path(__file__).parents[2] / "fuzz/seeds/records"
OF_THE_COMMAND_LINE = {"file", "command", "start"}  # the page's start has its move counter


class Books(ServedTest):
    def send(self, route, body, **query):
        return self.server.ask(f"/page/{route}?{urlencode(query)}", "POST", body=body)

    def test_every_format_is_read_and_judged_as_review_does(self):
        games = 0
        for path in sorted(SAMPLES.iterdir()):
            with self.subTest(path.name):
                printed = subprocess.run([XQTB, "review", "--json", path], env=environment(),
                                         capture_output=True, timeout=HANG_SECONDS).stdout
                reviewed = [json.loads(line) for line in printed.splitlines()[:-1]]
                book = self.send("book", path.read_bytes(), name=path.name).json
                if "error" in book:
                    self.assertEqual([book["error"]], [line["error"] for line in reviewed])
                    continue
                self.assertEqual(book["count"], len(reviewed))
                for listed, line in zip(book["records"], reviewed):
                    fields = ["error"] if "error" in line else line.keys() - OF_THE_COMMAND_LINE
                    for field in fields:
                        self.assertEqual(listed[field], line[field], field)
                    if line["type"] == "game":
                        games += 1
                        self.assertEqual(self.main_line(path, listed["number"]), line["moves"])
        self.assertGreater(games, 0)

    def main_line(self, path, number):
        book = self.send("record", path.read_bytes(), name=path.name, record=number).json
        last, moves = 0, []
        for index, node in enumerate(book["records"][0]["nodes"]):
            if node["parent"] == last:
                last = index
                moves.append(node["named"]["move"])
        return moves

    def test_the_server_can_be_told_the_books_encoding(self):
        book = "3k5/9/9/9/9/9/9/9/9/R3K4 w\t1-0\tЛадья\n".encode("cp1251")
        with serving("--encoding", "cp1251") as server:
            answer = server.ask("/page/book?name=a.tsv", "POST", body=book)
        self.assertEqual(answer.json["records"][0]["title"], "Ладья")

    def test_refusals_name_their_cause(self):
        for answer, status, cause in [
            (self.send("book", b"", name="a.pgn"), 400, "empty"),
            (self.send("book", b"\0\1\2", name="a.mxq"), 400, "MXQ"),
            (self.send("record", b"x", name="a", record="-1"), 400, "whole number"),
            (self.send("book", b'[["a", 2]]x', name="a", index=10), 400, "index does not fit"),
            (self.send("book", b'[["a", -1]]', name="a", index=11), 400, "index does not fit"),
            (self.send("book", b"[]", name="a", index=3), 400, "index does not fit"),
            (self.send("book", b'[["a",0],["b",0]]', name="a", index=17), 400, "none of these"),
            (self.server.get("/page/book", name="a"), 405, "only POST"),
            (self.server.ask("/page/book", "POST", headers={"Content-Length": "33554433"}),
             413, "32 MiB"),
        ]:
            self.assertEqual(answer.status, status)
            self.assertIn(cause, answer.json["error"])


class Building(ServedTest):
    def order(self, server, target, method="POST", **headers):
        return server.ask(f"/page/{target}", method, headers={"Origin": server.url[:-1], **headers})

    def test_it_is_off_by_default(self):
        answer = self.order(self.server, "build?material=KRvK")
        self.assertEqual(answer.status, 403)
        self.assertIn("--generate", answer.json["error"])

    def test_only_the_servers_own_page_may_build(self):
        folder = self.scratch()
        with serving("--generate", "-d", folder) as server:
            named = f"tables.example:{urlsplit(server.url).port}"
            for target in ("build?material=KRvK", "cancel"):
                self.assertEqual(self.order(server, target, "GET").status, 405)
                self.assertEqual(server.ask(f"/page/{target}", "POST").status, 403)
                for headers in [{"Origin": "null"}, {"Origin": f"http://{named}"},
                                {"Origin": f"http://{named}", "Host": named}]:
                    self.assertEqual(self.order(server, target, **headers).status, 403, headers)
            self.assertEqual(server.get("/page/progress").json["state"], "none")
        self.assertEqual(list(folder.iterdir()), [])

    def test_a_failed_build_gives_its_reason_in_both_languages(self):
        folder = self.scratch() / "tables"
        folder.mkdir()
        with serving("--generate", "-d", folder) as server:
            folder.rmdir()
            folder.symlink_to("absent/tables")
            self.assertEqual(self.order(server, "build?material=KRvK").status, 200)
            deadline = time.monotonic() + HANG_SECONDS
            while server.get("/page/progress").json["state"] == "running":
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.02)
            status = server.ask("/page/progress", headers={"Xqtb-Reasons": "zh"}).json
            self.assertIn(f"cannot make the folder {folder}", status["reason"])
            self.assertIn(f"无法创建文件夹“{folder}”", status["reasons_in_chinese"][status["reason"]])

    def test_it_keeps_to_its_limit_and_builds_one_at_a_time(self):
        with serving("--generate", "--max-positions", "1e8", "-d", self.scratch()) as server:
            large = self.order(server, "build?material=KNPAvKAABB")
            self.assertEqual(large.status, 400)
            self.assertIn("limit is 100,000,000", large.json["error"])
            self.assertEqual(self.order(server, "build?material=KNPvKAABB").status, 200)
            self.assertEqual(self.order(server, "build?material=KRvK").status, 400)
            self.assertEqual(self.order(server, "cancel").json["state"], "cancelled")
            self.assertEqual(self.order(server, "build?material=KRvK").status, 200)
            deadline = time.monotonic() + HANG_SECONDS
            while server.get("/page/progress").json["state"] == "running":
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.02)
            answer = server.get("/api/probe", fen="3k5/9/9/9/9/9/9/9/9/R3K4 w")
            self.assertEqual(answer.json["result"], "win")
