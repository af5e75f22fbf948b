"""Closed streams, files that change, other users' files, and low limits."""

import json
import os
import resource
import shutil
import subprocess
import unittest

from tests.apps.cli.test_gen_safety import SANITIZED, CleanRunTest
from tests.support import HANG_SECONDS, TABLES, XQTB, XqtbTest, environment

FIRST_USER, SECOND_USER = 60001, 60002


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


class StreamsTest(CleanRunTest):
    def test_no_table_takes_the_place_of_a_closed_stream(self):
        for closed in ["<&- 2>&-", "2>&-", "<&- >&- 2>&-"]:
            with self.subTest(closed):
                folder = self.scratch()
                script = f'exec "$0" gen -j 2 -d "$1" KNPvKA {closed}'
                done = subprocess.run(["sh", "-c", script, XQTB, folder], capture_output=True)
                self.assertEqual(done.returncode, 4 if " >&-" in closed else 0)
                self.assert_clean(folder, "KNPvKA")


class ChangingFilesTest(XqtbTest):
    def test_a_file_that_changes_in_use_is_called_damaged(self):
        changes = {
            "emptied": lambda path: os.truncate(path, 0),
            "cut": lambda path: os.truncate(path, 100),
            "overwritten": lambda path: shutil.copyfile(TABLES / f"KRvKN{path.suffix}", path),
        }
        for name, change in changes.items():
            with self.subTest(name):
                folder = self.scratch("K[RC]vK.*", "KRvKC.*")
                with subprocess.Popen(
                    [XQTB, "probe", "-", "--json", "-d", folder],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    text=True,
                ) as probe:
                    assert probe.stdout
                    print("3k5/9/9/9/9/9/c8/9/9/1R2K4 w", file=probe.stdin, flush=True)
                    self.assertNotIn("error", json.loads(probe.stdout.readline()))
                    for path in folder.glob("KRvKC.*"):
                        change(path)
                    output, _ = probe.communicate("8R/9/4k4/9/2c6/9/9/3K5/9/9 b\n", HANG_SECONDS)
                self.assertEqual(probe.returncode, 4)
                self.assertIn(f"cannot use {folder}/KRvKC.", json.loads(output)["error"])


@unittest.skipUnless(os.geteuid() == 0, "only root can act as two users")
class TwoUsersTest(CleanRunTest):
    def gen_over_leftovers(self, folder_mode, file_mode):
        """The second user's run, in a folder where the first one's was killed."""
        home = self.scratch()
        home.chmod(0o755)
        folder = home / "tables"
        folder.mkdir()
        folder.chmod(folder_mode)
        for name in ["KPvKP.lock", "KPvKP.progress", "KPvKP.wdl.tmp", "KPvK.lock"]:
            (folder / name).write_text("" if name.endswith("lock") else "half")
            (folder / name).chmod(file_mode)
            os.chown(folder / name, FIRST_USER, FIRST_USER)
        return folder, subprocess.run(
            [shutil.copy(XQTB, home), "gen", "KPvKP", "--save-every", "0", "-d", folder],
            user=SECOND_USER,
            group=SECOND_USER,
            extra_groups=[],
            env=environment(),
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
        )

    def test_a_second_user_takes_over(self):
        folder, done = self.gen_over_leftovers(0o777, 0o644)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_clean(folder, "KPvKP")

    def test_where_that_is_barred_the_message_says_what_to_change(self):
        rows = [(0o1777, 0o644, "chmod -t"), (0o777, 0o600, "umask")]
        for folder_mode, file_mode, advice in rows:
            with self.subTest(advice):
                folder, done = self.gen_over_leftovers(folder_mode, file_mode)
                self.assertEqual(done.returncode, 4)
                self.assertIn(advice, done.stderr)
                self.assert_nothing_broken(folder, "KPvKP")


class DescriptorsTest(XqtbTest):
    def test_more_files_are_in_use_than_may_be_open(self):
        limit = limited(resource.RLIMIT_NOFILE, 12)
        self.assertTrue(self.json("verify", "KRvKAABB", "--sample", 200, **limit)["ok"])


@unittest.skipIf(SANITIZED, "a sanitizer reserves terabytes")
class MemoryLimitsTest(CleanRunTest):
    def test_commands_work_within_ulimit(self):
        for kind in [resource.RLIMIT_AS, resource.RLIMIT_DATA]:
            for kibibytes in [150000, 2000000]:
                with self.subTest(kind=kind, kibibytes=kibibytes):
                    limit = limited(kind, kibibytes << 10)
                    self.xqtb("verify", "KRvKC", "--sample", 10, "--memory", "1T", **limit)
                    self.xqtb("verify", "KRvKC", "--deep", "-j", 64, **limit)
                    self.xqtb("theory", "KRvKC", "--expect", "win", "-j", 64, **limit)
                    folder = self.scratch()
                    self.xqtb("gen", "KRvKC", "-j", 64, "-d", folder, **limit)
                    self.assert_clean(folder, "KRvKC")

    def test_gen_refuses_at_once_what_ulimit_would_stop(self):
        limit = limited(resource.RLIMIT_AS, 300 << 20)
        done = self.xqtb("gen", "KRCvKRAABB", "-d", self.scratch(), code=4, **limit)
        self.assertRegex(done.stderr, r"too little memory: .* 2\d\d MiB")

    @unittest.skipUnless(shutil.which("time"), "needs GNU time")
    @unittest.skipUnless(os.environ.get("XQTB_SLOW_TESTS"), "generates a larger table")
    def test_a_proof_of_many_soldiers_takes_memory_in_proportion(self):
        folder = str(self.scratch())
        self.xqtb("gen", "KPPPvKA", "-d", folder)
        command = ["time", "-f%M", XQTB, "verify", "KPPPvKA", "--deep", "-j2", "-d", folder]
        done = subprocess.run(command, env=environment(), capture_output=True, check=True)
        self.assertIn(b"positions proved", done.stdout)
        self.assertLessEqual(int(done.stderr.split()[-1]), 160 << 10)

    @unittest.skipUnless(shutil.which("time"), "needs GNU time")
    def test_the_ceiling_of_verify_holds(self):
        for check in [["KRvKAABB", "--deep"], ["KRCvKR", "--sample=300"]]:
            with self.subTest(check):
                command = ["time", "-f%M", XQTB, "verify", *check, "-j8", "--memory=32M"]
                done = subprocess.run(command, env=environment(), capture_output=True, check=True)
                self.assertLessEqual(int(done.stderr.split()[-1]), 32 << 10)
