"""The simulator of many cores. No timing is judged here."""

import json
import subprocess
from pathlib import Path

from tests.support import HANG_SECONDS, TABLES, XQTB, XqtbTest, environment


class CoresTest(XqtbTest):
    def cores(self, *arguments, code=0):
        folder = self.scratch()
        done = subprocess.run(
            [Path(XQTB).parent / "bench/cores", *map(str, arguments)],
            env=environment(TMPDIR=str(folder)),
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertEqual(list(folder.iterdir()), [])
        return json.loads(done.stdout) if code == 0 else done.stderr

    def test_one_core_gains_nothing(self):
        for arguments in ["KRvKC", "all", str(TABLES)], ["--whole", "KRvKC", "wdl"]:
            with self.subTest(arguments):
                self.assertEqual(self.cores(*arguments, 1)["speedup"], 1)

    def test_the_top_table_or_the_whole_run(self):
        top = self.cores("KRCvKR", "wdl", TABLES, 4)
        whole = self.cores("--whole", "KRvKC", "all", 4)
        self.assertEqual((top["tables"], whole["tables"]), (1, 3))
        self.assertGreater(top["loops"], 0)
        self.assertLessEqual(max(top["speedup"], whole["speedup"]), 4)

    def test_a_missing_sub_table_is_named(self):
        self.assertRegex(self.cores("KRvKC", "wdl", self.scratch(), 4, code=1), "K[RC]vK")
