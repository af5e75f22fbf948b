"""Each call that a small gen makes to the system fails in its turn.

The run must end with a clear error or sound tables, and the next must finish with the right bytes.
A resumed run must also leave its saved progress, or later progress, for the next.
Of a place's calls the first XQTB_FAIL_REPEATS are tried, and XQTB_FAIL_MATERIAL is what is built.
"""

import itertools
import os
import shutil
import subprocess
import unittest

from tests.apps.cli.test_gen_safety import SANITIZED
from tests.apps.cli.test_saved_work import InterruptedRunTest
from tests.support import HANG_SECONDS, XQTB, environment

MATERIAL = os.environ.get("XQTB_FAIL_MATERIAL", "KPvKP")
REPEATS = os.environ.get("XQTB_FAIL_REPEATS")
MARK = "(a call fails)\n"


@unittest.skipIf(SANITIZED, "a sanitizer has a malloc of its own")
class FailingCallsTest(InterruptedRunTest):
    def setUp(self):
        self.failure = self.preload("failure")

    def runs(self, command, calls, repeats, lasting=False):
        """A run for each call in turn, up to the first that does not reach its call."""
        for turn in itertools.count(1):
            at = f"{turn}+" if lasting else turn
            settings = {"CALLS": calls, "AT": at, "REPEATS": REPEATS or repeats}
            variables = {f"XQTB_FAIL_{name}": str(value) for name, value in settings.items()}
            done = subprocess.run(
                [XQTB, *map(str, command)],
                env=environment(**self.failure, **variables),
                capture_output=True,
                text=True,
                timeout=HANG_SECONDS,
            )
            if MARK not in done.stderr:
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertGreater(turn, 1, f"no {calls} was seen")
                return
            yield settings, done

    def fail_in_turn(self, calls, cause, repeats=1000, lasting=False, options=()):
        folder = self.scratch() / "tables"
        command = ["gen", MATERIAL, "-j", 1, "-d", folder, *options]
        errors = 0
        for settings, done in self.runs(command, calls, repeats, lasting):
            with self.subTest(**settings):
                self.assertIn(done.returncode, [0, 4], done.stderr)
                if done.returncode != 0:
                    errors += 1
                    self.assertRegex(done.stderr, f"xqtb: .*({cause})")
                if folder.exists():
                    self.assert_nothing_broken(folder, MATERIAL)
                if done.returncode == 0:
                    built = {path.name for path in folder.iterdir()}
                    self.assertLessEqual(set(self.clean_run(MATERIAL)[0]), built)
                if folder.exists() and any(folder.iterdir()):
                    self.xqtb(*command)
                    self.assert_clean(folder, MATERIAL)
            shutil.rmtree(folder, ignore_errors=True)
        self.assertGreater(errors, 0)

    def test_writes(self):
        self.fail_in_turn("write", "No space left on device")

    def test_syncs(self):
        self.fail_in_turn("sync", "Input/output error")

    def test_renames(self):
        self.fail_in_turn("rename", "Input/output error")

    def test_reads(self):
        self.fail_in_turn("read", "Input/output error")

    def test_opens(self):
        self.fail_in_turn("open", "Too many open files")

    def test_saving_progress(self):
        for calls in ["write", "sync", "rename"]:
            self.fail_in_turn(calls, "No space|Input/output", 2, options=["--save-every", 0])

    def test_allocations(self):
        self.fail_in_turn("allocation", "memory|thread", 1)

    def test_memory_that_stays_short(self):
        self.fail_in_turn("allocation", "memory|thread", 1, lasting=True)

    def test_a_resumed_run_loses_no_progress(self):
        scratch = self.scratch()
        apart = ["--scratch", str(scratch)]
        families = ["write", "sync", "rename", "read", "open", "look", "allocation"]
        rows: list[tuple[str, list[str]]] = [(calls, []) for calls in families]
        for calls, options in [("look", apart), *rows]:
            folder = self.killed("KNvKA", 12, *options)
            left = {place: self.copy_of(place) for place in [folder, scratch]}
            share = self.json_lines("list", "-d", folder, *options)[-1]["in_progress"]["share"]
            command = ["gen", "KNvKA", "-j", 1, "-d", folder, *options]
            saving = ["--save-every=0"] if calls in families[:3] else []
            repeats = 1 if calls == "allocation" else 2
            for settings, done in self.runs(command + saving, calls, repeats):
                with self.subTest(**settings, options=options):
                    self.check_progress_is_used(command, done, share)
                    self.assert_clean(folder, "KNvKA")
                for place, copy in left.items():
                    shutil.rmtree(place)
                    shutil.copytree(copy, place)

    def check_progress_is_used(self, command, done, share):
        self.assertIn(done.returncode, [0, 4], done.stderr)
        self.assertNotIn("starts again", done.stderr)
        if done.returncode == 0:
            self.assertIn(f"resumes at {int(share * 100)}%", done.stderr)
        rest = self.xqtb(*command)
        if done.returncode != 0 and "Nothing to build" not in rest.stdout:
            self.assertRegex(rest.stderr, r"resumes at [1-9]\d%")
            self.assertNotIn("starts again", rest.stderr)

    def test_no_failure_makes_verify_call_a_table_wrong(self):
        command = ["verify", "KPvK", "--deep", "-j", 2]
        for calls in ["allocation", "read", "open"]:
            for settings, done in self.runs(command, calls, 1):
                with self.subTest(**settings):
                    self.assertIn(done.returncode, [0, 4], done.stderr)
                    self.assertEqual("positions proved" in done.stdout, done.returncode == 0)
