from tests.support import XqtbTest


class List(XqtbTest):
    def test_fewest_pieces_first(self):
        folder = self.scratch("KRvKR.*", "KNvKA.*", "KNvK.*", "KRvK.*")
        tables = self.json_lines("list", "-d", folder)
        self.assertEqual([t["material"] for t in tables], ["KRvK", "KNvK", "KRvKR", "KNvKA"])
        self.assertEqual([t["positions"] for t in tables], [8748, 9504, 696042, 44232])
        size = sum(path.stat().st_size for path in folder.iterdir())
        self.assertEqual(sum(table["bytes"] for table in tables), size)
        self.assertIn("4 tables, 758,526 positions", self.xqtb("list", "-d", folder).stdout)

    def test_the_first_folder_with_a_file_counts(self):
        first, second = self.scratch("KRvK.dtm"), self.scratch("KRvK.wdl", "KRvK.dtm")
        table = self.json("list", "-d", first, "-d", second)
        self.assertEqual(table["wdl"]["path"], str(second / "KRvK.wdl"))
        self.assertEqual(table["dtm"]["path"], str(first / "KRvK.dtm"))
        self.assertIsNone(table["dtc"])

    def test_goes_on_after_a_damaged_file(self):
        folder = self.scratch("KRvK.*", "KNvK.*")
        (folder / "KRvK.wdl").write_text("not a table")
        (folder / "notes.txt").write_text("not a table either")
        tables = self.json_lines("list", "-d", folder, code=4)
        self.assertEqual([table["damaged"] for table in tables], [["wdl"], []])
        self.assertRegex(self.xqtb("list", "-d", folder, code=4).stdout, "KRvK .* damaged")

    def test_a_folder_whose_name_is_no_utf8(self):
        folder = self.scratch() / "caf\udce9"
        folder.symlink_to(self.scratch("KRvK.wdl"))
        self.assertIn("caf\ufffd/KRvK.wdl", self.json("list", "-d", folder)["wdl"]["path"])

    def test_nothing(self):
        done = self.xqtb("list", "--json", "-d", self.scratch() / "none")
        self.assertEqual(done.stdout, "")
        self.assertIn("No tables", done.stderr)

    def test_complete_tables_have_their_kinds_all_the_way_down(self):
        rows: list[tuple[list[str], dict[str, bool]]] = [
            (["KRvK.*", "KRvKA.*"], {"KRvK": True, "KRvKA": True}),
            (["KRvK.wdl", "KRvKA.*"], {"KRvK": True, "KRvKA": False}),
            (["KRvK.*", "KRvKA.wdl"], {"KRvK": True, "KRvKA": True}),
            (["KRvKA.*", "KRvKAA.*"], {"KRvKA": False, "KRvKAA": False}),
        ]
        for files, expected in rows:
            with self.subTest(files):
                folder = self.scratch(*files)
                tables = self.json_lines("list", "-d", folder)
                self.assertEqual({t["material"]: t["complete"] for t in tables}, expected)
                marks = self.xqtb("list", "-d", folder).stdout.count("lacks tables below")
                self.assertEqual(marks, list(expected.values()).count(False))
