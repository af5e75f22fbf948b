"""scripts/messages, on a copy of the source with a planted fault."""

import shutil
import subprocess

from tests.support import ROOT, XqtbTest

FAULTS = [
    ("apps/cli/help.c", '"Common options:"', '"Shared options:"', "Shared options:"),
    ("board/fen.c", '"the FEN is empty"', "NULL", "not used"),
    ("po/zh.po", "将帅在%s照面", "将帅在%c照面", "not the same"),
    ("po/zh.po", '"FEN 串是空的"', '""', "the FEN is empty"),
]


class Messages(XqtbTest):
    def test_faults_are_found(self):
        copy = self.scratch()
        for folder in "platform board index probe gen study apps po scripts".split():
            shutil.copytree(ROOT / folder, copy / folder)
        for name, old, new, complaint in FAULTS:
            with self.subTest(complaint):
                text = (ROOT / name).read_text(encoding="utf-8")
                (copy / name).write_text(text.replace(old, new), encoding="utf-8")
                done = subprocess.run([copy / "scripts/messages"], capture_output=True, text=True)
                shutil.copy(ROOT / name, copy / name)
                self.assertEqual(done.returncode, 1)
                self.assertIn(complaint, done.stdout + done.stderr)
