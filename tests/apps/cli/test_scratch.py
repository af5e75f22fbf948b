"""--scratch: where temporary data goes, and that runs can share the place."""

import fcntl
import os
import shutil
import subprocess
import tempfile
import unittest

from tests.apps.cli.test_gen import contents
from tests.support import HANG_SECONDS, XQTB, XqtbTest, environment

BELOW = "K[RN]vK.*"


class ScratchTest(XqtbTest):
    def start(self, folder, scratch):
        command = ["gen", "KRvKN", "-j1", "--save-every=0", "-d", folder, "--scratch", scratch]
        gen = subprocess.Popen(
            [XQTB, *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            env=environment(),
        )
        self.addCleanup(gen.communicate)
        self.addCleanup(gen.kill)
        return gen

    def interrupted(self, scratch):
        """A table folder whose gen was killed after a save, and the file of its progress."""
        for _ in range(20):  # the table may be done before the kill
            folder = self.scratch(BELOW)
            gen = self.start(folder, scratch)
            while gen.poll() is None and not list(scratch.glob("*.progress")):
                pass
            gen.kill()
            gen.wait()
            for progress in scratch.glob("*.progress"):
                if not (folder / "KRvKN.wdl").exists():
                    return folder, progress
                progress.unlink()
        self.fail("no progress was saved in the scratch folder")

    def test_each_table_folder_resumes_from_its_own_progress(self):
        scratch = self.scratch() / "new"
        first, progress = self.interrupted(scratch)
        self.assertEqual(list(first.glob("*.progress")), [])
        left = contents(scratch)

        second = self.scratch(BELOW)
        done = self.xqtb("gen", "KRvKN", "-d", second, "--scratch", scratch, "--save-every", 0)
        self.assertNotIn("saved progress", done.stderr)
        self.assertEqual(contents(scratch), left)

        link = self.scratch() / "link"
        link.symlink_to(first)
        done = self.xqtb("gen", "KRvKN", "-d", link, "--scratch", ".", cwd=scratch)
        self.assertIn("has saved progress", done.stderr)
        self.assertEqual(contents(first), contents(self.scratch(BELOW, "KRvKN.*")))
        self.assertEqual(list(scratch.glob("KRvKN.*")), [])

        progress.write_text("of a table that is complete")
        self.xqtb("gen", "KRvKN", "-d", first, "--scratch", scratch)
        self.assertFalse(progress.exists())

    def test_a_run_waits_while_its_progress_file_is_in_use(self):
        scratch = self.scratch()
        folder, progress = self.interrupted(scratch)
        with open(progress.with_suffix(".lock"), "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            gen = self.start(folder, scratch)
            self.assertIn("is being built by another gen", gen.stderr.readline())
        self.assertEqual(gen.wait(HANG_SECONDS), 0)

    def test_a_folder_that_cannot_be_made_is_named(self):
        blocked = self.scratch("KRvK.wdl") / "KRvK.wdl"
        done = self.xqtb("gen", "KRvK", "-d", self.scratch(), "--scratch", blocked / "x", code=4)
        self.assertIn(str(blocked), done.stderr)

    def test_a_dry_run_shows_the_scratch_of_each_table(self):
        command = ["gen", "KNPvKAABB", "--dry-run", "-j", 1, "-d", self.scratch()]
        *_, top, _ = self.json_lines(*command)
        self.assertEqual(top["scratch"], 0)
        command += ["--memory", top["least_memory"]]
        *_, top, total = self.json_lines(*command)
        self.assertTrue(0 < top["scratch"] <= total["scratch_bytes"])
        self.assertRegex(self.xqtb(*command).stdout, r"\nKNPvKAABB( +\S+){2}( +\S+ \w*B){3} ")

    @unittest.skipUnless(os.path.ismount("/dev/shm"), "needs a second file system")
    def test_the_scratch_folder_has_its_own_disk_checked(self):
        scratch = tempfile.mkdtemp(prefix="xqtb-test-", dir="/dev/shm")
        self.addCleanup(shutil.rmtree, scratch)
        work = ["KRNCAABBvKRN", "-d", self.scratch(), "--scratch", scratch]
        listing = self.json_lines("gen", "--dry-run", *work, code=4)
        least = max(row.get("least_memory", 0) for row in listing)
        done = self.xqtb("plan", "--slurm", *work, "--memory", least, code=4)
        self.assertRegex(done.stderr, f"the scratch files need about .*, but {scratch} has")

    @unittest.skipUnless(os.path.ismount("/dev/shm"), "needs a file system in memory")
    def test_scratch_in_memory_counts_toward_the_ceiling(self):
        in_memory = tempfile.mkdtemp(prefix="xqtb-test-", dir="/dev/shm")
        self.addCleanup(shutil.rmtree, in_memory)
        for place in [["-d", str(self.scratch()), "--scratch", in_memory], ["-d", in_memory]]:
            done = self.xqtb("gen", "KNPvKAABB", "--memory", "24M", *place, code=4)
            self.assertRegex(done.stderr, f"{in_memory} is kept in memory.*--scratch")
            self.assertEqual(os.listdir(in_memory), [])
        self.xqtb("gen", "KNvKA", "--memory", "1G", "-d", in_memory)
