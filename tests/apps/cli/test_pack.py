"""xqtb pack: smaller files, the same values, and nothing lost however it ends."""

import fcntl
import json
import random
import resource
import shutil
import subprocess
import time
import unittest

from tests.apps.cli.test_gen import contents
from tests.apps.cli.test_gen_safety import SANITIZED
from tests.apps.cli.test_machine_faults import limited
from tests.support import HANG_SECONDS, ROOT, XQTB, XqtbTest, environment

GOLDEN = ROOT / "tests/golden"


def format_of(data):
    return data[4]


class PackTest(XqtbTest):
    def format_1_folder(self):
        folder = self.scratch()
        for path in GOLDEN.glob("K*"):
            shutil.copy(path, folder)
        return folder

    def assert_sound(self, folder, *options):
        for report in self.json_lines("verify", "-d", folder, *options):
            self.assertEqual(report["listed"], report["kinds"], report)

    def test_format_1_is_upgraded(self):
        folder = self.format_1_folder()
        before = contents(folder)
        *files, done = self.json_lines("pack", "-d", folder)
        after = contents(folder)
        self.assertEqual(sorted(after), sorted(before))
        self.assertEqual({format_of(data) for data in before.values()}, {1})
        self.assertEqual({format_of(data) for data in after.values()}, {2})
        self.assertEqual((len(files), done["files"]), (len(before), len(before)))
        self.assertEqual(done["bytes"], sum(map(len, after.values())))
        self.assertLess(done["bytes"], 0.9 * done["bytes_before"])
        self.assert_sound(folder, "--deep")

    def test_format_2_shrinks_and_is_then_left_alone(self):
        folder = self.scratch("K[RN]vK.*", "KNvKA.*", "KRvKN.*")
        before = contents(folder)
        self.xqtb("pack", "-d", folder)
        packed = contents(folder)
        self.assertEqual([name for name in packed if len(packed[name]) > len(before[name])], [])
        self.assertLess(len(packed["KRvKN.dtm"]), 0.95 * len(before["KRvKN.dtm"]))
        self.assert_sound(folder, "--sample", 300)
        done = self.json("pack", "-d", folder)
        self.assertEqual((done["files"], done["skipped"]), (0, len(packed)))

    def test_theory_and_its_studies_do_not_depend_on_how_a_file_is_written(self):
        folder = self.scratch("K[RN]vK.*", "KNvKB.*", "KRvKN.*")
        questions = [("theory", name, "--studies", 4, "-d", folder) for name in ("KNvKB", "KRvKN")]
        before = [self.json(*question) for question in questions]
        self.xqtb("pack", "-d", folder)
        self.assertEqual([self.json(*question) for question in questions], before)

    def test_the_bytes_do_not_depend_on_threads_or_memory(self):
        results = []
        for options in ["-j", 1], ["-j", 5], ["--memory", "24M", "--scratch", self.scratch()]:
            results.append(self.scratch("KRvKN.*", "KRvKAABB.wdl"))
            self.xqtb("pack", "-d", results[-1], *options)
        self.assertTrue(contents(results[0]) == contents(results[1]) == contents(results[2]))

    def test_only_what_is_named_is_packed(self):
        rows = [(["KAvKN"], {"KNvKA"}), (["KNvKA", "--sub-tables"], {"KNvKA", "KNvK"})]
        for arguments, materials in rows:
            with self.subTest(arguments):
                files = self.json_lines("pack", "-d", self.format_1_folder(), *arguments)[:-1]
                self.assertEqual({file["material"] for file in files}, materials)

    def test_what_cannot_be_packed_is_named_and_kept(self):
        folder = self.format_1_folder()
        damaged = bytearray((folder / "KRvKN.wdl").read_bytes())
        damaged[len(damaged) // 2] ^= 1
        (folder / "KRvKN.wdl").write_bytes(damaged)
        (folder / "KPvK.wdl").unlink()
        with open(folder / "KPvKP.lock", "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            errors = self.xqtb("pack", "-d", folder, code=4).stderr
        for words in ["KRvKN.wdl: a damaged block", "KPvK.wdl is missing", "writing KPvKP"]:
            self.assertIn(words, errors)
        after = contents(folder)
        self.assertEqual(after["KRvKN.wdl"], damaged)
        self.assertEqual([format_of(after[name]) for name in ["KPvKP.dtm", "KNvKA.dtm"]], [1, 2])
        self.assertIn("KRvKC", self.xqtb("pack", "KRvKC", "-d", folder, code=3).stderr)
        self.xqtb("pack", "-d", self.scratch(), code=3)

    def test_a_full_disk_loses_nothing(self):
        folder = self.format_1_folder()
        limit = limited(resource.RLIMIT_FSIZE, 2000)
        self.assertIn("too large", self.xqtb("pack", "-d", folder, code=4, **limit).stderr)
        self.assertEqual(sorted(contents(folder)), sorted(p.name for p in GOLDEN.glob("K*")))
        self.assert_sound(folder)

    def test_kills_lose_nothing(self):
        clean, folder = self.scratch("KRvKN*.wdl"), self.scratch("KRvKN*.wdl")
        seconds = self.json_lines("pack", "-d", clean)[-1]["seconds"]
        chance = random.Random(28)
        for _ in range(6):
            with subprocess.Popen([XQTB, "pack", "-q", "-d", folder], env=environment()) as run:
                time.sleep(chance.uniform(0, seconds / 2))
                run.kill()
            self.assert_sound(folder)
        self.xqtb("pack", "-d", folder)
        self.assertTrue(contents(folder) == contents(clean))

    def test_a_running_program_keeps_its_answers(self):
        """With so few descriptors, it has had to close the files that it read first."""
        fens = ["3ak4/9/9/9/9/4N4/9/9/9/4K4 w", "9/9/3k5/9/9/9/8P/9/9/4K4 b"]
        later = ["5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", "9/9/5k3/9/9/9/9/4R4/9/3K4n w"]
        later += ["n8/9/5k3/9/9/9/9/R8/9/3K5 b", "4k4/4a4/9/9/8N/9/9/9/9/3K5 b"]
        expected = [self.json("probe", "-d", GOLDEN, fen) for fen in later[:1] + fens + later]
        for descriptors in 12, 1024:
            folder = self.format_1_folder()
            with self.subTest(descriptors), subprocess.Popen(
                [XQTB, "probe", "-", "--json", "-d", folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                **limited(resource.RLIMIT_NOFILE, descriptors),
            ) as probe:
                assert probe.stdout
                answers = []
                for fen in later[:1] + fens:
                    print(fen, file=probe.stdin, flush=True)
                    answers.append(probe.stdout.readline())
                self.xqtb("pack", "-d", folder)
                answers += probe.communicate("\n".join(later), HANG_SECONDS)[0].splitlines()
                self.assertEqual([*map(json.loads, answers)], expected)

    @unittest.skipIf(SANITIZED or not shutil.which("time"), "needs GNU time, and no sanitizer")
    def test_the_ceiling_holds(self):
        folder = self.scratch("KRCvKR.wdl")
        command = ["time", "-f%M", str(XQTB), "pack", "-q", "-j8", "--memory=32M", f"-d{folder}"]
        done = subprocess.run(command, env=environment(), capture_output=True, check=True)
        self.assertLessEqual(int(done.stderr.split()[-1]), 32 << 10)
        self.assertIn("MiB", self.xqtb("pack", "--memory=2M", "-d", self.scratch("KRvK.*"),
                                       code=4).stderr)
