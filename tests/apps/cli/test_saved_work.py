"""Saved progress is used wherever it can be, is kept when it cannot be read, and can be watched."""

import os
import re
import shutil
import signal
import subprocess
import time

from tests.apps.cli.test_gen import contents
from tests.apps.cli.test_gen_safety import KINDS, CleanRunTest
from tests.support import HANG_SECONDS, ROOT, XQTB, environment


class InterruptedRunTest(CleanRunTest):
    def preload(self, name):
        library = self.scratch() / "preload.so"
        source = ROOT / f"tests/support/preload_{name}.c"
        subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
        # A sanitizer's runtime wants to come first, and works as well after these.
        return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}

    def halted(self, material, folder, saves, *options, **variables):
        """A gen that stands still just after so many saves, or None if it needed fewer."""
        if not hasattr(self, "cluster"):
            self.cluster = self.preload("cluster")
        command = [XQTB, "gen", material, "-j1", "--save-every=0", "-d", folder, *options]
        gen = subprocess.Popen(
            command,
            env=environment(**self.cluster, XQTB_HALT_AFTER_SAVES=str(saves), **variables),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(gen.communicate)
        self.addCleanup(gen.kill)
        state = os.waitid(os.P_PID, gen.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        return gen if state and state.si_code == os.CLD_STOPPED else None

    def killed(self, material, saves, *options):
        """The folder that such a gen leaves."""
        folder = self.folder_without(material)
        gen = self.halted(material, folder, saves, *options)
        if not gen:
            return None
        gen.kill()
        gen.wait()
        return folder

    def copy_of(self, folder):
        return shutil.copytree(folder, self.scratch() / "copy")


class SavedWorkTest(InterruptedRunTest):
    def test_a_run_for_other_metrics_resumes_or_says_why_not(self):
        choices = ["wdl", "dtc", "dtm", "dtc,dtm"]
        for material, stops in [("KNvKA", [1, 8, 30]), ("KPvKP", [1, 40, 160, 190])]:
            for first, saves in [(first, saves) for first in choices for saves in stops]:
                left = self.killed(material, saves, "--metrics", first)
                for second in choices if left else []:
                    with self.subTest(material=material, first=first, saves=saves, second=second):
                        self.check_resumption(material, self.copy_of(left), first, second)

    def check_resumption(self, material, folder, first, second):
        done = self.xqtb("gen", material, "-j1", "-d", folder, "--metrics", second)
        if "Nothing to build" not in done.stdout and "resumes at" not in done.stderr:
            self.assertTrue("dtm" in second and "dtm" not in first, done.stderr)
            self.assertIn("starts again, since DTM needs", done.stderr)
        for kind in ["wdl", *second.split(",")]:
            self.assertTrue((folder / f"{material}.{kind}").exists(), kind)
        self.assert_nothing_broken(folder, material)
        self.xqtb("gen", material, "-j1", "-d", folder)
        self.assert_clean(folder, material)

    def test_unfinished_distances_outlast_a_run_for_results(self):
        folder = self.killed("KNvKA", 30)
        self.assertTrue((folder / "KNvKA.dtc").exists())
        built, _ = self.json_lines("gen", "KNvKA", "-d", folder, "--metrics", "wdl")
        self.assertEqual((built["kinds"], built["resumed"]), (["wdl"], True))
        built, _ = self.json_lines("gen", "KNvKA", "-d", folder)
        self.assertEqual((built["kinds"], built["resumed"]), (["dtm"], True))
        self.assert_clean(folder, "KNvKA")

    def test_distances_that_must_give_way_are_named(self):
        folder = self.killed("KNvKA", 8, "--metrics", "dtm")
        done = self.xqtb("gen", "KNvKA", "-d", folder, "--metrics", "dtc", "-q")
        self.assertIn("must start its unfinished DTM again", done.stderr)

    def test_damage_is_named_even_in_a_quiet_run(self):
        def flip(place):
            return lambda data: data[:place] + bytes([data[place] ^ 1]) + data[place:][1:]

        left = self.killed("KNvKA", 8)
        changes = [flip(0), flip(20), flip(130), flip(-1), lambda data: data[:-1], lambda _: b""]
        for name in ["KNvKA.progress", "KNvKA.progress.data"]:
            for number, change in enumerate(changes):
                with self.subTest(name=name, change=number):
                    path = self.copy_of(left) / name
                    path.write_bytes(change(path.read_bytes()))
                    done = self.xqtb("gen", "KNvKA", "-d", path.parent, "-q")
                    self.assertRegex(done.stderr, f"starts again, since {path} is .*damaged")
                    self.assert_clean(path.parent, "KNvKA")

    def test_progress_that_cannot_be_opened_is_kept(self):
        for name in ["KNvKA.progress", "KNvKA.progress.data"]:
            with self.subTest(name):
                folder = self.killed("KNvKA", 8)
                aside = (folder / name).rename(self.scratch() / name)
                (folder / name).symlink_to(name)  # a loop, which bars even root
                self.assertIn(name, self.xqtb("gen", "KNvKA", "-d", folder, code=4).stderr)
                aside.replace(folder / name)
                self.assertIn("resumes at", self.xqtb("gen", "KNvKA", "-d", folder).stderr)
                self.assert_clean(folder, "KNvKA")

    def test_an_unfinished_table_shows_its_share_and_whether_it_runs(self):
        def seen(*options):
            listed = {t["material"]: t for t in self.json_lines("list", "-d", folder, *options)}
            self.assertIsNone(listed["KNvK"]["in_progress"])
            planned, _ = self.json_lines("gen", "KNvKA", "--dry-run", "-d", folder, *options)
            self.assertEqual(listed.get("KNvKA", {}).get("in_progress"), planned["in_progress"])
            return planned["in_progress"], planned["cpu_seconds"]

        for options in [(), ("--scratch", str(self.scratch()))]:
            folder = self.folder_without("KNvKA")
            state, whole_time = seen(*options)
            self.assertIsNone(state)
            gen = self.halted("KNvKA", folder, 12, *options)
            before = contents(folder)
            running, _ = seen(*options)
            self.assertTrue(running["running"])
            self.assertEqual(contents(folder), before)
            gen.kill()
            gen.wait()
            stopped, time_left = seen(*options)
            self.assertFalse(stopped["running"])
            self.assertTrue(0.2 < stopped["share"] < 0.8, stopped)
            self.assertAlmostEqual(time_left, whole_time * (1 - stopped["share"]))
            for command in [["list"], ["gen", "KNvKA", "--dry-run"]]:
                text = self.xqtb(*command, "-d", folder, *options).stdout
                self.assertRegex(text, f"KNvKA .* {int(stopped['share'] * 100)}% done, stopped")


class WeakLocksTest(InterruptedRunTest):
    def node(self, locks, host):
        return environment(**self.cluster, XQTB_LOCKS=locks, XQTB_HOST=host)

    def test_another_nodes_work_is_left_alone(self):
        for locks, host in [("local", "b"), ("none", "b"), ("local", "a"), ("none", "a")]:
            with self.subTest(locks=locks, host=host):
                folder = self.folder_without("KNvKA")
                first = self.halted("KNvKA", folder, 8, XQTB_LOCKS=locks, XQTB_HOST="a")
                (folder / "KNvKA.dtm.tmp").write_text("half")
                before = contents(folder)
                self.xqtb("gen", "KNvK", "-d", folder, env=self.node(locks, host))
                with subprocess.Popen(
                    [XQTB, "gen", "KNvKA", "-d", folder],
                    env=self.node(locks, host),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    text=True,
                ) as second:
                    assert second.stderr
                    news, after = second.stderr.readline(), contents(folder)
                    first.send_signal(signal.SIGCONT)
                    self.assertEqual([gen.wait(HANG_SECONDS) for gen in (first, second)], [0, 0])
                self.assertIn("is being built by another gen", news)
                self.assertEqual(after, before)
                self.assert_clean(folder, "KNvKA")

    def test_a_node_that_falls_silent_is_relieved_and_then_keeps_out(self):
        folder = self.folder_without("KNvKA")
        first = self.halted("KNvKA", folder, 8, XQTB_LOCKS="local", XQTB_HOST="a")
        os.utime(folder / "KNvKA.lock", (0, time.time() - 600))
        before = contents(folder)
        self.xqtb("gen", "KNvK", "-d", folder, env=self.node("local", "b"))
        self.assertEqual(contents(folder), before)

        second = self.halted("KNvKA", folder, 3, XQTB_LOCKS="local", XQTB_HOST="b")
        before = contents(folder)
        first.send_signal(signal.SIGCONT)
        self.assertEqual(first.wait(HANG_SECONDS), 4)
        self.assertIn("another gen may have taken the table over", first.stderr.read())
        self.assertEqual(contents(folder), before)
        second.send_signal(signal.SIGCONT)
        self.assertEqual(second.wait(HANG_SECONDS), 0)
        self.assert_clean(folder, "KNvKA")

    def test_with_no_locks_a_killed_gen_resumes_at_once(self):
        folder = self.folder_without("KNvKA")
        gen = self.halted("KNvKA", folder, 8, XQTB_LOCKS="none", XQTB_HOST="a")
        gen.kill()
        gen.wait()
        done = self.xqtb("gen", "KNvKA", "-d", folder, env=self.node("none", "a"))
        self.assertTrue(re.match(r"KNvKA +has saved progress", done.stderr), done.stderr)
        self.assertTrue(all(name.endswith(KINDS) for name in contents(folder)))
