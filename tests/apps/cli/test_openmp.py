"""OpenMP's variables, and a system that is short of threads."""

import json
import os
import resource
import shutil
import subprocess
import sys
import unittest

from tests.apps.cli.test_gen_safety import SANITIZED, CleanRunTest
from tests.apps.cli.test_machine_faults import limited
from tests.support import HANG_SECONDS, TABLES, XQTB, environment

CORES = os.sched_getaffinity(0)
LONE_USER = 60003


class VariablesTest(CleanRunTest):
    def planned_threads(self, *options, **variables):
        command = ["gen", "KRvKC", "--dry-run", "-d", self.scratch(), *options]
        return self.json_lines(*command, env=environment(**variables))[-1]["threads"]

    def test_the_number_of_threads(self):
        rows: list[tuple[dict[str, str], list[str], int]] = [
            ({"OMP_NUM_THREADS": "5"}, [], 5),
            ({"OMP_NUM_THREADS": "3,2"}, [], 3),
            ({"OMP_NUM_THREADS": "5"}, ["-j", "7"], 7),
            ({"OMP_NUM_THREADS": "5", "OMP_THREAD_LIMIT": "3"}, [], 3),
            ({"OMP_THREAD_LIMIT": "3"}, ["-j", "7"], 3),
            ({"OMP_PROC_BIND": "true"}, [], self.planned_threads()),
            ({"OMP_PLACES": "threads"}, [], self.planned_threads()),
        ]
        for variables, options, threads in rows:
            with self.subTest(variables=variables, options=options):
                self.assertEqual(self.planned_threads(*options, **variables), threads)

    def test_no_variable_changes_the_bytes(self):
        rows = [
            {"OMP_PROC_BIND": "true"},
            {"OMP_PLACES": "cores", "OMP_PROC_BIND": "spread"},
            {"OMP_WAIT_POLICY": "passive"},
            {"OMP_DYNAMIC": "true"},
            {"OMP_STACKSIZE": "16K"},
            {"OMP_MAX_ACTIVE_LEVELS": "0"},
        ]
        for variables in rows:
            with self.subTest(variables):
                folder = self.scratch()
                self.xqtb("gen", "KRvKC", "-j", 3, "-d", folder, env=environment(**variables))
                self.assert_clean(folder, "KRvKC")

    def test_every_command_with_threads_runs_them_on_openmp(self):
        shown = {"OMP_DISPLAY_AFFINITY": "true", "OMP_AFFINITY_FORMAT": "team of %N"}
        folder = str(self.scratch())
        rows = [["gen", "KRvKNB", "-d", folder], ["verify", "KRvK"], ["theory", "KRvKAABB"]]
        for command in rows:
            with self.subTest(command[0]):
                done = self.xqtb(*command, env=environment(OMP_NUM_THREADS="3", **shown))
                self.assertIn("team of 3", done.stdout + done.stderr)

    def test_the_spin_is_brief_unless_the_user_has_a_policy(self):
        rows: list[tuple[dict[str, str], int]] = [
            ({}, 5000),
            ({"OMP_WAIT_POLICY": "passive"}, 0),
            ({"GOMP_SPINCOUNT": "7"}, 7),
        ]
        for variables, spins in rows:
            with self.subTest(variables):
                env = environment(OMP_DISPLAY_ENV="verbose", **variables)
                shown = self.xqtb("--version", env=env).stderr
                if "GOMP_SPINCOUNT" not in shown:
                    self.skipTest("not GCC's runtime")
                self.assertIn(f"GOMP_SPINCOUNT = '{spins}'", shown)

    def test_a_wrapped_engine_gets_all_cores_and_the_users_variables(self):
        folder = self.scratch()
        engine = folder / "engine"
        engine.write_text(
            f"#!{sys.executable}\nimport json, os\n"
            f"with open({str(folder / 'seen')!r}, 'w') as seen:\n"
            "    json.dump([sorted(os.sched_getaffinity(0)), dict(os.environ)], seen)\n"
            "print('uciok')\n"
        )
        engine.chmod(0o755)
        subprocess.run(
            [XQTB, "engine", "--engine", engine],
            input=b"uci\nisready\nquit\n",
            env=environment(OMP_PROC_BIND="true", OMP_STACKSIZE="1G"),
            capture_output=True,
            timeout=HANG_SECONDS,
        )
        cores, variables = json.loads((folder / "seen").read_text())
        self.assertEqual(set(cores), CORES)
        self.assertEqual(variables["OMP_STACKSIZE"], "1G")
        self.assertNotIn("GOMP_SPINCOUNT", variables)


@unittest.skipIf(SANITIZED, "a sanitizer needs threads of its own")
class FewThreadsTest(CleanRunTest):
    def run_within(self, threads, *arguments):
        """Root is not held to the limit, so it acts as a user who has no other process."""
        home = self.scratch()
        home.chmod(0o777)
        for path in TABLES.glob("K[RC]vK.*"):
            shutil.copy(path, home)
        program = shutil.copy(XQTB, self.scratch())
        os.chmod(os.path.dirname(program), 0o755)
        for command in arguments:
            done = subprocess.run(
                [program, *command, "KRvKC", "-j", "8", "-d", home],
                user=LONE_USER if os.geteuid() == 0 else None,
                env=environment(),
                capture_output=True,
                text=True,
                timeout=HANG_SECONDS,
                **limited(resource.RLIMIT_NPROC, threads),
            )
            self.assertEqual(done.returncode, 0, done.stderr)
        return home

    def test_a_lack_of_threads_gives_fewer(self):
        for threads in [1, 2, 3, 5]:
            with self.subTest(threads):
                home = self.run_within(threads, ["gen"], ["verify", "--sample=50"], ["theory"])
                self.assert_clean(home, "KRvKC")
