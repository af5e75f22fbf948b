"""--lang zh: people get no English, and programs get what they always got."""

import os
import pty
import re
import subprocess
import unicodedata

from tests.support import ROOT, XQTB, XqtbTest, environment

HORSE = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
FACING = "4k4/9/9/9/9/9/9/9/9/4K4 w"
BOOKS = ROOT / "tests/fuzz/seeds/records"
COMMANDS = sorted(path.stem for path in (ROOT / "apps/cli/commands").glob("*.c"))

# Each runs in a folder of its own that holds damaged/KRvK.*, with the exit code that it must give.
RUNS: list[tuple[int, list[object]]] = [
    (0, ["probe", HORSE, "--moves", "--move-limit", "5"]),
    (0, ["probe", "5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", "--moves"]),
    (0, ["probe", HORSE, "--generate", "-d", "new"]),
    (2, ["probe", "-", "--moves"]),
    (0, ["line", HORSE, "--variations", "--move-limit", "5", "--html", "page.html"]),
    (0, ["line", HORSE, "--metric", "dtc"]),
    (0, ["stats", "车对马"]),
    (0, ["list"]),
    (0, ["list", "-d", "new"]),
    (4, ["list", "-d", "damaged", "-d", "new"]),
    (0, ["gen", "KNvKA", "KAvK", "-d", "new"]),
    (0, ["gen", "KNvKA"]),
    (0, ["gen", "KRvKAB", "--dry-run", "-d", "new", "--memory", "1G"]),
    (0, ["verify", "KNvKA", "--deep"]),
    (0, ["verify", "KNvKA", "--sample", "10"]),
    (1, ["verify", "-d", "damaged"]),
    (0, ["theory", "单马对单士", "--studies", "2", "--move-limit", "5", "--html", "page.html"]),
    (0, ["theory", "KRvKAABB", "--fortresses", "--limit", "2", "--html", "page.html"]),
    (0, ["theory", "高兵对卒", "--at", "p=a-c", "--zugzwangs", "--to-move", "both"]),
    (1, ["theory", "KPPvKA", "--all", "--expect", "loss", "--rules", "simple"]),
    (1, ["review", BOOKS / "moves-column.tsv", BOOKS / "tree.cbr", "--html", "page.html"]),
    (3, ["review", BOOKS / "tree.pgn", "-d", "new"]),
    (2, ["review", BOOKS / "before-packing.cbl", "damaged", "no-such-file"]),
    (2, ["prob"]),
    (2, ["probe"]),
    (2, ["probe", HORSE, "--move"]),
    (2, ["probe", HORSE, "--metric", "dtc", "--rules", "simple"]),
    (2, ["probe", FACING]),
    (2, ["probe", "4k4/9/9 w"]),
    (2, ["probe", "3k5/9/9/9/9/9/9/9/a8/4K4 w"]),
    (2, ["probe", HORSE, "moves", "e4e5"]),
    (2, ["probe", HORSE, "moves", "车一平二"]),
    (3, ["probe", HORSE, "-d", "new"]),
    (4, ["probe", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "-d", "damaged"]),
    (2, ["line", HORSE, "--html", "-"]),
    (2, ["stats", "KRRRvK"]),
    (2, ["stats", "车对双士象"]),
    (2, ["gen"]),
    (2, ["gen", "KRvK", "-j", "x"]),
    (4, ["gen", "KRvK", "-d", "/dev/null/x"]),
    (4, ["gen", "KRvKN", "-d", "new", "--memory", "1M"]),
    (2, ["plan", "KRvK"]),
    (3, ["verify", "-d", "new"]),
    (2, ["theory", "KNvKA", "--at", "r=e7"]),
    (2, ["theory", "KNvKA", "--at", "N=z"]),
    (2, ["serve", "--host", "x"]),
    (2, ["engine", "--engine-ranks", "0-9"]),
]

# What stays as it is typed: the user's quoted text, commands, options, paths and FENs.
VERBATIM = (
    r"“[^”]*”|xqtb [a-z]+.*|--?[a-z][-a-z]*( [-a-z0-9|]+)?|\S*[/|]\S*|\w+\.html|\[\w+ \".*\"\]"
)
NAMES = {"xqtb", "wdl", "dtm", "dtc", "gen", "probe", "plan", "home", "high", "low", "bottom"}


def english_words(text):
    return set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", re.sub(VERBATIM, " ", text), re.ASCII))


def width(text):
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def without_timings(answer):
    return {key: value for key, value in answer.items() if "seconds" not in key}


class Chinese(XqtbTest):
    def place(self):
        place = self.scratch()
        damaged = self.scratch("KRvK.*")
        os.truncate(damaged / "KRvK.wdl", 100)
        (place / "damaged").symlink_to(damaged)
        return {"cwd": place, "stdin": f"{HORSE}\n{FACING}\n"}

    def test_people_get_no_english(self):
        for code, arguments in RUNS:
            with self.subTest(arguments):
                place = self.place()
                done = self.xqtb(*arguments, "--lang", "zh", code=code, **place)
                text = done.stdout + done.stderr
                for path in place["cwd"].glob("*.html"):
                    page = path.read_text(encoding="utf-8")
                    self.assertIn('<html lang="zh-Hans">', page)
                    text += re.sub(r"(?s)<style>.*</style>|<.*?>", " ", page)
                self.assertRegex(text, "[一-龥]")
                typed = english_words(" ".join(map(str, arguments))) | {"damaged", "new", "slip"}
                self.assertEqual(english_words(text) - NAMES - typed, set(), text)

    def test_json_is_the_same(self):
        for code, arguments in RUNS + [(0, ["plan", "KRvKN", "--slurm", "-d", "/new"])]:
            with self.subTest(arguments):
                english, chinese = (
                    self.json_lines(*arguments, "--lang", language, code=code, **self.place())
                    for language in ["en", "zh"]
                )
                self.assertEqual(*(list(map(without_timings, each)) for each in [english, chinese]))

    def test_help_has_no_english_sentence_and_fits_the_page(self):
        for command in ["help", *COMMANDS]:
            with self.subTest(command):
                page = self.xqtb("--lang=zh", command, "--help").stdout
                self.assertNotRegex(re.sub(VERBATIM, "#", page), "[a-z]{2},? [a-z]{2}")
                prose = [line for line in page.splitlines() if not line.startswith("  xqtb ")]
                self.assertLessEqual(max(map(width, prose)), 80)

    def test_the_slurm_script_differs_only_in_words(self):
        english, chinese = (
            self.xqtb("plan", "KRvKN", "--slurm", "-d", "/new", "--lang", language).stdout
            for language in ["en", "zh"]
        )
        pairs = zip(english.splitlines(), chinese.splitlines(), strict=True)
        changed = [line for old, line in pairs if line != old]
        self.assertEqual(sorted(line.split()[0] for line in changed), ["#"] * 7 + ["echo"] * 3)

    def test_the_engine_protocol_is_the_same(self):
        talk = f"ucci\nposition fen {FACING}\ngo\nposition fen {HORSE}\nisready\nquit\n"
        english, chinese = (
            self.xqtb("engine", "--lang", language, stdin=talk).stdout for language in ["en", "zh"]
        )
        self.assertIn("the kings face each other", english)
        self.assertEqual(english, chinese)

    def test_words_are_the_books(self):
        for arguments, code, words in [
            (["probe", FACING], 2, "将帅在五路照面"),
            (["probe", HORSE, "--moves"], 0, "单马对单士（KNvKA）"),
            (["probe", HORSE, "--moves"], 0, "帅五平六"),
            (["probe", HORSE, "--moves", "--notation", "coordinates"], 0, "e0d0"),
            (["line", HORSE], 0, "黑方被困毙"),
            (["line", HORSE, "--move-limit", "5"], 0, "超出 5 回合自然限着"),
            (["theory", "KNvKA"], 0, "红方例胜"),
            (["theory", "KRvKAABB"], 0, "例和"),
        ]:
            with self.subTest(words):
                done = self.xqtb("--lang", "zh", *arguments, code=code)
                self.assertIn(words, done.stdout + done.stderr)

    def test_columns_line_up(self):
        rows = self.xqtb("probe", HORSE, "--moves", "--lang", "zh").stdout.splitlines()[-4:]
        self.assertIn("着法", rows[0])
        self.assertEqual(len(set(map(width, rows))), 1, rows)
        rows = self.xqtb("stats", "KRvKN", "--lang", "zh").stdout.splitlines()[2:6]
        self.assertEqual(len(set(map(width, rows))), 1, rows)

    def test_a_chinese_record_reads_back(self):
        record = self.xqtb("line", HORSE, "--variations", "--pgn", "--lang", "zh").stdout
        self.assertEqual(english_words(record), set())
        self.assertEqual(self.json_lines("review", "-", stdin=record)[0]["status"], "confirmed")


class Default(XqtbTest):
    def on_terminal(self, *arguments, **variables):
        ours, theirs = pty.openpty()
        with open(ours, "rb"), open(theirs, "wb") as terminal:
            unset = dict.fromkeys(["LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANGUAGE"], "")
            env = environment(**{**unset, **variables})
            return subprocess.run(
                [XQTB, *arguments], stdout=terminal, stderr=subprocess.PIPE, env=env
            ).stderr.decode()

    def test_a_terminal_gets_the_language_of_the_locale(self):
        for variables, arguments, start in [
            ({"LANG": "zh_CN.UTF-8"}, "", "将帅"),
            ({"LANG": "zh_TW.utf8"}, "", "将帅"),
            ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "", "将帅"),
            ({"LANG": "zh_CN.UTF-8"}, "--lang en", "the kings"),
            ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "", "the kings"),
            ({"LANG": "zh_CN.GBK"}, "", "the kings"),
            ({"LANG": "vi_VN.UTF-8"}, "", "the kings"),
            ({"LANG": "zh_CN.UTF-8"}, "--lang fr", "--lang 只接受 en|zh"),
        ]:
            with self.subTest(variables=variables, arguments=arguments):
                said = self.on_terminal("probe", FACING, *arguments.split(), **variables)
                self.assertTrue(said.startswith(f"xqtb: {start}"), said)

    def test_a_script_gets_english(self):
        done = self.xqtb("probe", HORSE, env=environment(LC_ALL="zh_CN.UTF-8"))
        self.assertIn("Red mates in 17 moves", done.stdout)
