"""The zip for Windows, held against the native program. scripts/test-windows runs these."""

import json
import os
import random
import shutil
import signal
import tempfile
import termios
import time
import unittest
from pathlib import Path

from tests.apps.cli.test_gen import contents
from tests.apps.engine.conversation import MATE_IN_5, Engine
from tests.apps.web.serving import Server
from tests.support import HANG_SECONDS, TABLES
from tests.windows.wine import BUILD, ENVIRONMENT, WineTest, start_wine, wait_until

HORSE_WINS = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
KINDS = (".wdl", ".dtm", ".dtc")
SHARED = Path(tempfile.mkdtemp(prefix="xqtb-test-"))
OPENED = SHARED / "opened"


def setUpModule():
    unittest.addModuleCleanup(shutil.rmtree, SHARED)
    browser = SHARED / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >"{OPENED}.tmp" && mv "{OPENED}.tmp" "{OPENED}"\n')
    browser.chmod(0o755)
    start_wine(browser)


class GenTest(WineTest):
    def native(self, material):
        if not (SHARED / material).exists():
            self.xqtb("gen", material, "-d", SHARED / material)
        return contents(SHARED / material)

    def assert_native(self, folder, material, whole=True):
        expected, found = self.native(material), contents(folder)
        if whole:
            self.assertEqual(sorted(found), sorted(expected))
        tables = [name for name in found if name.endswith(KINDS)]
        self.assertEqual([name for name in tables if found[name] != expected[name]], [])

    def test_the_bytes_are_those_of_linux(self):
        self.exe("gen", "车对马双象", "-j", 3)
        self.assert_native(self.home / "tables", "KRvKNBB")
        self.exe("verify", "KRvKN")

    def test_ten_kills_and_ctrl_c_lose_nothing(self):
        chance = random.Random(1)
        folder = self.home / "残局 库"
        command = ["gen", "KRvKNBB", "-j", 2, "-d", "残局 库\\", "--save-every", 0]
        stops = [signal.SIGINT] * 2 + [signal.SIGKILL] * 10
        while stops:
            gen = self.start(*command, "--json", "--progress")
            gen.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            gen.send_signal(stops[-1])
            gen.communicate(timeout=HANG_SECONDS)
            self.assert_native(folder, "KRvKNBB", whole=False)
            if (folder / "KRvKNBB.wdl").exists():  # too late; Wine ends Ctrl-C with code 0 too
                shutil.rmtree(folder)
            else:
                stops.pop()
        self.exe(*command)
        self.assert_native(folder, "KRvKNBB")

    def test_a_table_resumes(self):
        gen = self.start("gen", "KRvKNBB", "--save-every", 0)
        progress = self.home / "tables/KRvKNBB.progress"
        wait_until(lambda: progress.exists() and progress.stat().st_size > 100_000)
        gen.kill()
        gen.wait()
        wait_until(lambda: not self.exe_json("list")[-1]["in_progress"]["running"])
        self.assertIn("has saved progress", self.exe("gen", "KRvKNBB").stderr)
        self.assert_native(self.home / "tables", "KRvKNBB")

    def test_under_a_ceiling(self):
        command = ["gen", "KRvKNB", "-j", 1]  # small, since Wine is slow to tell what is resident
        *_, table, _ = self.exe_json(*command, "--dry-run")
        command += ["--memory", table["least_memory"]]
        self.assertTrue(self.exe_json(*command, "--dry-run")[-2]["spills"])
        self.exe(*command)
        self.assert_native(self.home / "tables", "KRvKNB")

    def test_processes_share_a_folder_with_a_long_path(self):
        folder = self.home.joinpath(*["长" * 60] * 5)
        gens = [self.start("gen", "KNPvKAA", "--json", "-d", folder) for _ in range(3)]
        lines = [line for gen in gens for line in gen.communicate()[0].splitlines()]
        self.assertEqual([gen.returncode for gen in gens], [0, 0, 0])
        self.assertEqual(sum('"built"' in line for line in lines), 9)
        self.assert_native(folder, "KNPvKAA")

    def test_many_short_teams_leave_nothing_for_the_exit_to_wait_for(self):
        for turn in range(10):
            self.exe("gen", "KNPvKAA", "-j", 4, "-d", turn)

    def test_files_locks_and_mappings(self):
        folder = self.scratch()
        self.exe(program=str(BUILD / "files.exe"), cwd=folder)
        wait_until(lambda: not any(folder.iterdir()))


class UseTest(WineTest):
    def test_answers_are_those_of_linux(self):
        record = self.home / "棋谱 一" / "马擒单士.txt"
        record.parent.mkdir()
        record.write_bytes(f"{HORSE_WINS} 红胜\r\n".encode("gbk"))
        for command in [
            ["probe", HORSE_WINS, "--moves"],
            ["line", HORSE_WINS, "--notation", "chinese"],
            ["stats", "马对单士"],
            ["theory", "KNvKA"],
            ["review", str(record.parent)],
        ]:
            with self.subTest(command[0]):
                command += ["-d", str(TABLES)]
                self.assertEqual(self.exe_json(*command), self.json_lines(*command))
                self.assertEqual(self.exe(*command).stdout, self.xqtb(*command).stdout)

    def test_big5_has_the_red_rook(self):
        record = self.home / "big5.txt"
        record.write_bytes("3k5/9/9/9/9/9/9/9/9/R3K4 w moves 俥九進一\r\n".encode("big5hkscs"))
        choices: list[list[str]] = [[], ["--encoding", "Big5"]]
        for options in choices:
            command = ["review", str(record), "-d", str(TABLES), *options]
            self.assertEqual(self.exe_json(*command), self.json_lines(*command))

    def test_a_missing_table_is_named_with_a_command_for_this_shell(self):
        done = self.exe("probe", HORSE_WINS, "-d", "残局 库", code=3)
        self.assertIn('xqtb gen KNvKA -d "残局 库"', done.stderr)

    def test_a_console_reads_and_shows_chinese(self):
        _, terminal = self.start_in_console("probe", "-", "-d", TABLES)
        wait_until(lambda: not termios.tcgetattr(terminal)[3] & termios.ICANON)  # Wine reads keys
        os.write(terminal, f"{HORSE_WINS} moves 帅五平六\r".encode())
        self.read_screen(terminal, "Red")
        _, terminal = self.start_in_console("probe", HORSE_WINS, "-d", TABLES)
        self.read_screen(terminal, "将")

    def test_it_speaks_chinese_as_the_native_program_does(self):
        self.assertTrue((self.home / "README.zh.md").exists())
        for arguments in [["probe", HORSE_WINS, "--moves"], ["theory", "马对单士"], ["--help"]]:
            words = [*arguments, "--lang", "zh", "-d", TABLES]
            self.assertEqual(self.exe(*words).stdout, self.xqtb(*words).stdout)
        _, terminal = self.start_in_console("probe", "4k4/9/9/9/9/9/9/9/9/4K4", "--lang", "zh")
        self.read_screen(terminal, "照")

    def test_the_engine_plays_through_a_wrapped_exe(self):
        inner = self.home / "引擎 甲"
        inner.mkdir()
        shutil.copy(self.home / "xqtb.exe", inner / "皮卡 鱼.exe")
        shutil.copytree(self.scratch("KRvK.*", "KNvK.*", "KRvKN.*"), inner / "库")
        shutil.copytree(self.scratch("KNvK.*", "KNvKA.*"), self.home / "tables", dirs_exist_ok=True)
        lines = ["engine = 引擎 甲\\皮卡 鱼.exe", "engine-arg = engine", f"engine-arg = -d{inner}/库"]
        (self.home / "xqtb-engine.ini").write_text("\r\n".join(lines), "utf-8-sig")
        engine = Engine(self, args=["wine", self.home / "xqtb-engine.exe"], env=ENVIRONMENT)
        engine.greet("uci")
        for fen, score in [(HORSE_WINS, "mate 17"), (MATE_IN_5, "mate 5")]:
            self.assertIn(score, "\n".join(engine.search(f"position fen {fen}\ngo depth 1")))

    def test_serve_answers_until_ctrl_c(self):
        serve = self.start("serve", "--json", "--port", 0, "-d", TABLES)
        server = Server(json.loads(serve.stdout.readline())["url"], serve.pid, serve.stderr)
        self.assertIn("<title>", server.ask("/").text)
        self.assertEqual(server.get("/api/probe", fen=HORSE_WINS).json["dtm"], 33)
        self.assertIn("move:", server.get("/chessdb.php", action="queryall", board=HORSE_WINS).text)
        serve.send_signal(signal.SIGINT)
        self.assertEqual(serve.wait(HANG_SECONDS), 0)

    def test_a_double_click_opens_the_explorer(self):
        program, _ = self.start_in_console(cwd=self.scratch())
        wait_until(lambda: OPENED.exists() or program.poll() is not None)
        server = Server(OPENED.read_text().strip(), program.pid, program.stderr)
        origin = {"Origin": server.url.rstrip("/")}
        answer = server.ask("/page/build?material=KNvKA", "POST", headers=origin)
        self.assertEqual(answer.status, 200, answer.text)
        wait_until((self.home / "tables/KNvKA.wdl").exists)

    def test_no_arguments_in_a_script_give_the_help(self):
        self.assertIn("Usage", self.exe(code=2).stderr)

    def test_the_example_runs_on_the_dll(self):
        shutil.copy(BUILD / "search.exe", self.home / "library")
        done = self.exe(TABLES, HORSE_WINS, program="library/search.exe")
        self.assertIn("tables: win", done.stdout)
