"""What the Python tests share. Run one with `python3 -m unittest tests/apps/cli/test_probe.py`."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
XQTB = os.environ.get("XQTB", str(ROOT / "build/xqtb"))

# The tables of materials.txt, which `make test-tables` generates. Only read them.
TABLES = Path(os.environ.get("XQTB_TEST_TABLES", ROOT / "build/test-tables"))

# Reference data that is no part of the repository; tests that need it are skipped without it.
REFERENCE = Path(os.environ["XQTB_REFERENCE"]) if os.environ.get("XQTB_REFERENCE") else None

HANG_SECONDS = 300


def environment(**changes: str) -> dict[str, str]:
    """The environment for xqtb: it finds TABLES unless given -d, and speaks UTF-8."""
    ours = {name: value for name, value in os.environ.items() if "OMP_" not in name[:5]}
    return {**ours, "XQTB_PATH": str(TABLES), "LC_ALL": "C.UTF-8", **changes}


class XqtbTest(unittest.TestCase):
    def xqtb(
        self, *arguments: object, code: int = 0, stdin: str = "", **options: Any
    ) -> "subprocess.CompletedProcess[str]":
        """Runs xqtb and checks its exit code. The options are those of subprocess.run."""
        options = {"env": environment(), "stdout": subprocess.PIPE, **options}
        done = subprocess.run(
            [XQTB, *map(str, arguments)],
            input=stdin,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=HANG_SECONDS,
            **options,
        )
        self.assertEqual(done.returncode, code, f"{arguments}\n{done.stdout}{done.stderr}")
        return done

    def json_lines(self, *arguments: object, **options: Any) -> list[Any]:
        """Runs xqtb with --json, and returns the objects that it printed."""
        output = self.xqtb("--json", *arguments, **options).stdout
        return [json.loads(line) for line in output.split("\n")[:-1]]

    def json(self, *arguments: object, **options: Any) -> Any:
        """The same, for a command that prints exactly one."""
        (only,) = self.json_lines(*arguments, **options)
        return only

    def scratch(self, *patterns: str) -> Path:
        """A folder that lasts for this test, with copies of the TABLES that match: "KRvK.*"."""
        folder = Path(tempfile.mkdtemp(prefix="xqtb-test-"))
        self.addCleanup(shutil.rmtree, folder)
        for pattern in patterns:
            paths = list(TABLES.glob(pattern))
            self.assertTrue(paths, f"no test table matches {pattern}")
            for path in paths:
                shutil.copy(path, folder)
        return folder
