"""Studies, variations and printable pages."""

import itertools
import re
from html.parser import HTMLParser

from tests.support import XqtbTest

HORSE = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
ROOK = "5k3/9/b2a1a3/9/R1b6/9/9/9/9/3K5 w"


def squares(fen):
    return [re.sub(r"\d", lambda run: "." * int(run[0]), row) for row in fen.split()[0].split("/")]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.diagrams, self.text = set(), set(), [], ""
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.links |= {attributes[name] for name in ("href", "src") if name in attributes}
        if attributes.get("class") == "diagram":
            self.diagrams.append(attributes["aria-label"])

    def handle_data(self, data):
        self.text += data


class LessonTest(XqtbTest):
    def page(self, *arguments, **options):
        """Also checks that it loads nothing, and leaves the usual output as it is."""
        path = self.scratch() / "课 1.html"
        shown = self.xqtb(*arguments, "--html", path, **options).stdout
        self.assertEqual(shown, self.xqtb(*arguments, **options).stdout)
        page = Page(path)
        self.assertLessEqual(page.links, {"#grid", "#board"})
        self.assertFalse(page.tags & {"script", "link", "img", "iframe"})
        self.assertNotRegex(page.source, r"url\(|@import")
        return page

    def test_probe_confirms_the_only_moves_of_studies(self):
        for material in ("KNvKB", "KRvKAABB", "KAAvKN", "KNvKP"):
            studies = self.json("theory", material, "--studies", 6)["studies"]
            self.assertEqual(len(studies), 6)
            lengths = [study["dtm"] for study in studies]
            self.assertEqual(lengths, sorted(lengths))
            for one, other in itertools.combinations([squares(s["fen"]) for s in studies], 2):
                self.assertNotIn(one, (other, [row[::-1] for row in other]))
            for study in studies:
                moves, only = study["moves"], study["only_moves"]
                self.assertEqual((moves[0], only[0]), (study["move"], 0))
                self.assertGreater(len(only), 1)
                file, rank = ord(moves[0][2]) - ord("a"), int(moves[0][3])
                self.assertEqual(squares(study["fen"])[9 - rank][file], ".")
                games = "".join(f"{study['fen']} moves {' '.join(moves[:ply])}\n" for ply in only)
                for ply, answer in zip(only, self.json_lines("probe", "-", "--moves", stdin=games)):
                    wins = [move["move"] for move in answer["moves"] if move["result"] == "win"]
                    self.assertEqual(wins, [moves[ply]])

    def test_no_two_studies_share_their_solution(self):
        mirror = str.maketrans("abcdefghi", "ihgfedcba")
        for count in (4, 6):
            seen: set[str] = set()
            for study in self.json("theory", "KNvKB", "--studies", count)["studies"]:
                moves = study["moves"]
                games = "".join(f"{study['fen']} moves {' '.join(moves[:n])}\n" for n in range(99))
                materials = [a["material"] for a in self.json_lines("probe", "-", stdin=games)]
                own = moves[: materials.count("KNvKB")][::2]
                leaps = [move for move in own if move[1] > "2" or move[3] > "2"]
                pairs = {one + other for one, other in zip(leaps, leaps[1:])}
                self.assertTrue(pairs)
                self.assertFalse(pairs & seen, moves)
                seen |= pairs | {pair.translate(mirror) for pair in pairs}

    def test_an_ending_without_studies_says_so(self):
        self.assertIn("No exercise was found", self.xqtb("theory", "KCvKA", "--studies", 3).stdout)

    def test_review_confirms_every_variation(self):
        black_wins = "4k4/9/9/9/4n4/9/9/9/9/3AK4 b"
        by_rule = "4k4/9/3R5/9/9/9/9/5n3/9/5K3 b"
        notations = itertools.cycle(("coordinates", "wxf", "chinese"))
        for position in (HORSE, HORSE + " moves e0e1", ROOK, black_wins, by_rule):
            for metric in ("dtm", "dtc"):
                question = ("line", position, "--variations", "--metric", metric)
                line = self.json(*question)
                self.assertTrue(line["variations"], question)
                pgn = self.xqtb(*question, "--pgn", "--notation", next(notations)).stdout
                game, _ = self.json_lines("review", "-", stdin=pgn)
                self.assertEqual(
                    (game["status"], game["moves"], game["variations"], game["mistakes"]),
                    ("confirmed", line["moves"], len(line["variations"]), []),
                )

    def test_a_variation_is_a_long_defence_that_ends_in_a_loss_or_in_what_is_shown(self):
        line = self.json("line", ROOK, "--variations")
        shown: list[object] = []
        for variation in [{"ply": 0, **line}, *line["variations"]]:
            ply = variation["ply"]
            moves = line["moves"][:ply] + variation["moves"]
            games = "".join(f"{ROOK} moves {' '.join(moves[:n])}\n" for n in range(len(moves) + 1))
            answers = self.json_lines("probe", "-", stdin=games)
            last = squares(answers[-1]["fen"])
            if variation["end"] == "joins":
                self.assertTrue(last in shown or [row[::-1] for row in last] in shown)
            else:
                self.assertEqual((answers[-1]["result"], answers[-1]["dtm"]), ("loss", 0))
            if shown:
                self.assertEqual(answers[ply]["result"], "loss")
                self.assertNotEqual(moves[ply], line["moves"][ply])
                best, held = answers[ply]["dtm"], answers[ply + 1]["dtm"] + 1
                self.assertLessEqual(best - held, max(2, best / 4))
            shown += [squares(answer["fen"]) for answer in answers]

    def test_a_draw_has_no_variations(self):
        line = self.json("line", "3k5/9/9/9/9/9/9/9/9/C3K4 w", "--variations")
        self.assertEqual(line["variations"], [])

    def test_the_page_of_a_line(self):
        line = self.json("line", HORSE)
        page = self.page("line", HORSE, "--variations", "--notation", "chinese")
        self.assertEqual(page.diagrams[0], HORSE)
        self.assertRegex(page.text, ".*".join([*line["chinese"], r"\(a\) Another defence"]))

    def test_the_answers_come_after_the_exercises(self):
        question = ("theory", "KNvKAA", "--studies", 4, "--fortresses", "--zugzwangs", "--limit", 2)
        studies = self.json(*question)["studies"]
        page = self.page(*question)
        self.assertEqual(page.diagrams[-4:], [study["fen"] for study in studies])
        exercises, answers = page.text.split("Answers.")
        for study in studies:
            self.assertNotIn(study["move"], exercises)
            self.assertIn(f"1. {study['move']}!", answers)

    def test_the_page_of_a_review_keeps_titles_as_text(self):
        title = "<script>alert('单马')</script> & <b>"
        folder = self.scratch()
        book, game = folder / "<i>book.txt", folder / "game.html"
        book.write_text(f"{HORSE}\tdraw\t{title}\n9/9/4k4 w\t1-0\n", encoding="utf-8")
        game.write_text(f'[FEN "{ROOK}"]\n\n1. d0e0 c5e7 *\n')
        page = self.page("review", book, game, "--notation", "wxf", code=2)
        self.assertEqual(page.diagrams[:3], [HORSE, ROOK, ROOK])
        for words in (title, "<i>book.txt:2", "Given as a draw", "1. K6=5? E3-5?", "was R9=8"):
            self.assertIn(words, page.text)
        self.assertIn("to be read", self.xqtb("review", game, "--html", game, code=2).stderr)
        self.xqtb("review", folder / "none.pgn", "--html", game, code=2)
        self.assertIn("d0e0", game.read_text())

    def test_a_page_replaces_only_a_page(self):
        folder = self.scratch()
        for name in ("book.pgn", "old.html"):
            (folder / name).write_text("kept" * 100000)
        for path, code, cause in [
            (folder / "book.pgn", 2, "does not end in .html"),
            (folder / "none/page.html", 4, "folder does not exist"),
            (folder, 4, folder.name),
            ("-", 2, "name of a file"),
        ]:
            self.assertIn(cause, self.xqtb("line", HORSE, "--html", path, code=code).stderr)
        self.xqtb("theory", "KRRvKNN", "--html", folder / "old.html", code=3)
        self.assertEqual({path.read_text() for path in folder.iterdir()}, {"kept" * 100000})
        self.xqtb("line", HORSE, "--html", folder / "old.html")
        self.assertTrue((folder / "old.html").read_text().endswith("</html>\n"))
