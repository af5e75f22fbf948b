"""However gen is run, stopped or starved, it ends with the same bytes.

XQTB_KILLS sets the number of kills, and XQTB_KILL_MATERIAL what they interrupt.
"""

import contextlib
import fcntl
import json
import os
import random
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

from tests.apps.cli.test_gen import contents
from tests.support import HANG_SECONDS, XQTB, XqtbTest, environment

KINDS = (".wdl", ".dtm", ".dtc")
SANITIZED = b"san_init" in Path(XQTB).read_bytes()


class CleanRunTest(XqtbTest):
    clean_runs: dict[str, tuple[dict[str, bytes], float]] = {}

    def clean_run(self, material):
        """The files of an undisturbed run on one thread, and the seconds that it took."""
        if material not in self.clean_runs:
            folder = self.scratch()
            done = self.json_lines("gen", material, "-j", 1, "-d", folder)[-1]
            self.clean_runs[material] = contents(folder), done["seconds"]
        return self.clean_runs[material]

    def assert_clean(self, folder, material):
        expected, found = self.clean_run(material)[0], contents(folder)
        self.assertEqual(sorted(found), sorted(expected))
        self.assertEqual([name for name in found if found[name] != expected[name]], [])

    def assert_nothing_broken(self, folder, material):
        for name, data in contents(folder).items():
            if name.endswith(KINDS):
                self.assertTrue(data == self.clean_run(material)[0][name], name)

    def folder_without(self, material):
        """One with all the sub-tables."""
        folder = self.scratch()
        for name, data in self.clean_run(material)[0].items():
            if not name.startswith(material + "."):
                (folder / name).write_bytes(data)
        return folder


class SafetyTest(CleanRunTest):
    def start(self, *arguments):
        gen = subprocess.Popen(
            [XQTB, "gen", "--json", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=environment(),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(gen.communicate)
        self.addCleanup(gen.kill)
        return gen

    def finish(self, gen):
        """The materials that it built."""
        self.assertEqual(gen.wait(HANG_SECONDS), 0)
        return [json.loads(line)["material"] for line in gen.stdout if '"built"' in line]

    def test_any_number_of_threads(self):
        for material in ["KNPvKAA", "KRvKNB"]:
            for threads in [2, 7]:
                with self.subTest(material=material, threads=threads):
                    folder = self.scratch()
                    *_, top, _ = self.json_lines("gen", material, "-j", threads, "-d", folder)
                    self.assertIn(top["threads"], range(2, threads + 1))
                    self.assert_clean(folder, material)

    def test_kills_at_random_moments(self):
        material = os.environ.get("XQTB_KILL_MATERIAL", "KRvKNB")
        kills_left = int(os.environ.get("XQTB_KILLS", 4))
        span = self.clean_run(material)[1]
        chance = random.Random(1)
        while kills_left > 0:
            folder = self.scratch()
            command = [material, "-j", 2, "-d", folder, "--save-every", span / 20]
            gen = self.start(*command)
            time.sleep(chance.uniform(0, span))
            gen.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
            if gen.wait() == 0:
                continue  # too late: that was no kill
            self.assertIn(-gen.returncode, [signal.SIGKILL, signal.SIGINT])
            kills_left -= 1
            self.assert_nothing_broken(folder, material)
            self.xqtb("gen", *command)
            self.assert_clean(folder, material)

    def test_a_table_resumes_from_its_saved_progress(self):
        for material in ["KNPvKAA", "KRvKNB"]:
            with self.subTest(material):
                folder = self.folder_without(material)
                progress = folder / f"{material}.progress"
                gen = self.start(material, "-j", 2, "-d", folder, "--save-every", 0)
                saves: set[tuple[int, int]] = set()
                while len(saves) < 3 and gen.poll() is None:
                    with contextlib.suppress(FileNotFoundError):
                        status = progress.stat()
                        saves.add((status.st_ino, status.st_mtime_ns))
                gen.kill()
                gen.wait()
                done = self.xqtb("gen", material, "-j", 1, "-d", folder)
                self.assertIn("has saved progress", done.stderr)
                self.assert_clean(folder, material)

    def test_a_full_disk_loses_nothing(self):
        material = "KRvKNB"
        sizes = sorted(map(len, self.clean_run(material)[0].values()))
        folder = self.scratch()
        for room in [0, sizes[len(sizes) // 2], sizes[-1] - 1]:
            before = set(contents(folder))
            done = self.xqtb(
                *["gen", material, "-d", folder],
                code=4,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            )
            self.assertRegex(done.stderr, f"xqtb: .*{folder}.*File too large")
            self.assertLessEqual(before, set(contents(folder)))
            self.assertTrue(all(name.endswith(KINDS) for name in contents(folder)))
            self.assert_nothing_broken(folder, material)
        self.assertTrue(contents(folder))
        self.xqtb("gen", material, "-d", folder)
        self.assert_clean(folder, material)

    def test_processes_share_a_folder_and_build_each_table_once(self):
        folder = self.scratch()
        gens = [self.start("KNPvKAA", "-j", 1, "-d", folder) for _ in range(3)]
        built = [material for gen in gens for material in self.finish(gen)]
        self.assertEqual((len(built), len(set(built))), (9, 9))
        self.assert_clean(folder, "KNPvKAA")

    def test_other_work_goes_on_until_a_lock_holder_dies(self):
        folder = self.scratch()
        half_written = folder / "KRvK.wdl.tmp"
        half_written.write_text("half")
        with open(folder / "KRvK.lock", "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            gen = self.start("KRvKNB", "-j", 1, "-d", folder)
            meanwhile = [json.loads(gen.stdout.readline())["material"] for _ in range(2)]
            self.assertEqual(meanwhile, ["KNvK", "KNBvK"])
            self.assertEqual(half_written.read_text(), "half")
        self.assertIn("KRvK", self.finish(gen))
        self.assert_clean(folder, "KRvKNB")

    def test_a_memory_ceiling_holds(self):
        for material in ["KNPvKAB", "KRvKNBB"]:
            with self.subTest(material):
                folder = self.folder_without(material)
                table, _ = self.json_lines("gen", material, "-j", 2, "-d", folder, "--dry-run")
                ceiling = table["least_memory"]
                self.assertLess(ceiling, table["memory"])
                gen = self.start(material, "-j", 2, "-d", folder, "--memory", ceiling)
                # The peak that wait4 reports would include this process's own.
                peaks = []
                while gen.poll() is None:
                    status = Path(f"/proc/{gen.pid}/status").read_text()
                    peaks += re.findall(r"VmHWM:\s*(\d+) kB", status)
                    time.sleep(0.002)
                self.assertEqual(self.finish(gen), [material])
                self.assert_clean(folder, material)
                if not SANITIZED:  # a sanitizer's own memory is beyond any estimate
                    self.assertLessEqual(int(peaks[-1]) * 1024, ceiling)
