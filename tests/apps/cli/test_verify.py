"""xqtb verify. tests/gen/verify/ has the tables with wrong values under valid checksums."""

from tests.support import TABLES, XqtbTest

KINDS = ["wdl", "dtm", "dtc"]


def flip_last_byte(path):
    data = bytearray(path.read_bytes())
    data[-1] ^= 1
    path.write_bytes(data)


class VerifyTest(XqtbTest):
    def test_all_tables_are_checked_and_match_the_built_in_list(self):
        reports = {report["material"]: report for report in self.json_lines("verify")}
        self.assertEqual(set(reports), {path.stem for path in TABLES.glob("*.wdl")})
        self.assertEqual(
            reports["KRvKN"],
            {
                "material": "KRvKN",
                "ok": True,
                "checked": "checksums",
                "kinds": KINDS,
                "listed": KINDS,
                "bytes": sum(path.stat().st_size for path in TABLES.glob("KRvKN.*")),
                "positions": 0,
            },
        )

    def test_deep_says_what_it_proved(self):
        output = self.xqtb("verify", "KAvKN", "--deep", "--sub-tables").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in output[:-1]], ["KNvK", "KNvKA"])
        self.assertIn("44,232 positions proved", output[1])
        self.assertEqual(output[2], "2 of 2 tables passed.")

    def test_depth_follows_the_options_and_the_files(self):
        rows = [
            (["KPvK.*"], ["--sample", "10"], "sample", 10),
            (["KPvK.*"], ["--sample", "1000000000"], "proof", 5841),
            (["KPvK.wdl", "KPvK.dtc"], ["--deep"], "proof", 5841),
            (["KPvK.wdl"], ["--deep", "--memory", "1M", "-j", "3"], "moves", 5841),
        ]
        for files, options, checked, positions in rows:
            with self.subTest(files=files, options=options):
                report = self.json("verify", "-d", self.scratch(*files), *options)
                self.assertEqual((report["checked"], report["positions"]), (checked, positions))

    def test_a_damaged_table_is_named_and_the_rest_go_on(self):
        folder = self.scratch("KPvK.*", "KNvK.*", "KNvKA.*")
        flip_last_byte(folder / "KNvK.dtm")
        reports = self.json_lines("verify", "-d", folder, code=1)
        (failed,) = [report for report in reports if not report["ok"]]
        self.assertEqual((len(reports), failed["material"], failed["code"]), (3, "KNvK", 1))
        self.assertIn(str(folder / "KNvK.dtm"), failed["error"])
        self.assertIn("KNvK.dtm", self.xqtb("verify", "-d", folder, code=1).stderr)

    def test_what_is_missing_is_named(self):
        rows: list[tuple[list[str], list[str], str]] = [
            ([], [], "no tables"),
            (["KNvK.*"], ["KRvK"], "KRvK.wdl"),
            (["KNvK.dtm"], [], "KNvK.wdl"),
            (["KNvKA.*"], ["--deep"], "KNvK.wdl"),
            (["KNvKA.*", "KNvK.wdl"], ["KNvKA", "--deep"], "KNvK.dtm"),
        ]
        for files, arguments, cause in rows:
            with self.subTest(cause=cause):
                done = self.xqtb("verify", "-d", self.scratch(*files), *arguments, code=3)
                self.assertIn(cause, done.stderr)

    def test_a_printed_list_checks_a_copy(self):
        text = self.xqtb("verify", "KNvKA", "--digests").stdout
        heading, row = (line.split("\t") for line in text.splitlines())
        self.assertEqual(heading, ["material", *KINDS, "longest_dtm", "longest_dtc"])
        self.assertEqual([row[0], *row[4:]], ["KNvKA", "37", "29"])
        against = ("verify", "KNvKA", "--against", "-")
        self.assertEqual(self.json(*against, stdin=text.replace("\n", "\r\n"))["listed"], KINDS)
        self.assertEqual(self.json(*against, stdin=text.replace(row[2], "-"))["listed"], KINDS[::2])
        for old, new, name in [(row[1], "0" * 16, "KNvKA.wdl"), ("\t29\n", "\t27\n", "KNvKA.dtc")]:
            self.assertIn(name, self.xqtb(*against, stdin=text.replace(old, new), code=1).stderr)
        for bad in [text.replace(row[1], "12"), text.replace("\t29\n", "\n"), text + "KQvK"]:
            self.assertRegex(self.xqtb(*against, stdin=bad, code=2).stderr, "line [23] of")

    def test_a_copy_must_have_all_that_its_list_has(self):
        whole = self.scratch("KRvK.*", "KNvK.*", "KPvK.wdl")
        listed = self.xqtb("verify", "--digests", "-d", whole).stdout
        rows: list[tuple[list[str], list[str], list[str]]] = [
            (["KRvK.*", "KNvK.*", "KPvK.*"], [], []),
            (["KRvK.*", "KNvK.*"], [], ["KPvK.wdl"]),
            (["KRvK.wdl", "KNvK.d*", "KPvK.*"], [], ["KRvK.dtm", "KRvK.dtc", "KNvK.wdl"]),
            ([], [], ["KRvK.wdl", "KNvK.dtc", "KPvK.wdl"]),
            (["KRvK.*"], ["KRvK"], []),
            (["KRvK.wdl", "KRvK.dtm"], ["KRvK"], ["KRvK.dtc"]),
        ]
        for files, named, lacking in rows:
            with self.subTest(files=files, named=named):
                command = ["verify", *named, "--against", "-", "-d", self.scratch(*files)]
                done = self.xqtb(*command, stdin=listed, code=3 if lacking else 0)
                self.assertEqual([name for name in lacking if name not in done.stderr], [])

    def test_holes_are_named(self):
        done = self.xqtb("verify", "-d", self.scratch("KRvKAA.*", "KRvK.wdl", "KNvK.wdl"))
        holes = [line.strip() for line in done.stderr.splitlines()[1:]]
        self.assertEqual(holes, ["KRvK.dtm, KRvK.dtc", "KRvKA.wdl, KRvKA.dtm, KRvKA.dtc"])
        self.assertEqual(self.xqtb("verify", "-d", self.scratch("KRvKA.wdl", "KRvK.*")).stderr, "")

    def test_bad_usage(self):
        for arguments in [
            ["KRRRvK"],
            ["--sample", "0"],
            ["--seed", "1"],
            ["--memory", "lots"],
            ["--digests", "--json"],
        ]:
            with self.subTest(arguments=arguments):
                self.assertEqual(self.xqtb("verify", *arguments, code=2).stdout, "")
