"""The script of plan --slurm, run against a stand-in for sbatch. scripts/test-slurm has Slurm."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

from tests.apps.cli.test_gen import contents
from tests.apps.cli.test_gen_safety import SANITIZED
from tests.apps.cli.test_machine_faults import limited
from tests.support import HANG_SECONDS, XqtbTest, environment

# Notes its options, and runs the job at once in another folder.
SBATCH = """\
import json, os, subprocess, sys
options = [word for word in sys.argv[1:] if word.startswith("--")]
start = next(i for i, word in enumerate(sys.argv) if i and not word.startswith("--"))
with open(os.environ["JOBS"], "a+") as jobs:
    print(json.dumps(options[: start - 1]), file=jobs)
    jobs.seek(0)
    number = 100 + len(jobs.readlines())
if "--partition=none" in options:
    sys.exit("no such partition")
subprocess.run(["sh", *sys.argv[start:]], check=True, stdout=sys.stderr, cwd="/")
print(f"{number};cluster")
"""

# A queue that runs nothing, and holds two jobs. Its lines are "NUMBER NAME DEPENDENCY".
QUEUE = {
    "sbatch": """
        [ "$(wc -l <queue)" -lt 2 ] || { echo "QOSMaxSubmitJobPerUserLimit" >&2; exit 1; }
        for word; do
            case $word in
            --job-name=*) name=${word#*=xqtb-} ;;
            --dependency=*) after=${word#*=afterok} ;;
            --*) ;;
            *) cp "$word" job && break ;;
            esac
        done
        echo >>count
        echo "$(wc -l <count) $name ${after:--}" >>queue
        wc -l <count""",
    "squeue": "[ ! -e down ] && cut -d ' ' -f 1 queue",
    "scontrol": "echo refused; read -r _; exit 1",
}
SHELL = shutil.which("dash") or "sh"


class PlanTest(XqtbTest):
    def submit(self, script, *options):
        """The script's exit code, and the options of each job."""
        tools = self.scratch()
        (tools / "sbatch").write_text(f"#!{sys.executable}\n{SBATCH}")
        (tools / "sbatch").chmod(0o755)
        jobs = tools / "jobs"
        jobs.touch()
        env = environment(PATH=f"{tools}:{os.environ['PATH']}", JOBS=str(jobs))
        done = subprocess.run(
            ["sh", "-c", script, "submit", *options], env=env, cwd=tools, capture_output=True
        )
        return done.returncode, [json.loads(line) for line in jobs.read_text().splitlines()]

    def test_the_script_builds_the_tables_whatever_the_folder_is_called(self):
        home = self.scratch() / "it's $HOME"
        home.mkdir()
        name = '`touch x` "$(touch y)" *\\\nJOB\n残局'
        plan = ["plan", "KRvKAB", "--slurm", "--batch", 0, "--metrics", "dtc", "-d", name]
        plan += ["--scratch", f"{name} 2"]
        *jobs, script = self.json_lines(*plan, cwd=home)
        self.assertEqual(script["text"], self.xqtb(*plan, cwd=home).stdout)
        self.assertEqual(
            [(job["materials"], job["after"]) for job in jobs],
            [(["KRvK"], []), (["KRvKA"], [1]), (["KRvKB"], [1]), (["KRvKAB"], [2, 3])],
        )

        code, submitted = self.submit(script["text"], "--account=a b")
        self.assertEqual((code, len(submitted)), (0, 4))
        last = jobs[-1]
        self.assertLessEqual(
            {"--dependency=afterok:102:103", "--account=a b", f"--mem={last['memory'] >> 20}M"}
            | {f"--cpus-per-task={last['threads']}", f"--time={last['minutes']}"},
            set(submitted[-1]),
        )
        expected = self.scratch("KRvK.*", "KRvK[AB].*", "KRvKAB.*")
        self.assertEqual(
            contents(home / name),
            {file: data for file, data in contents(expected).items() if not file.endswith("dtm")},
        )
        self.assertEqual(contents(home / f"{name} 2"), {})
        self.assertEqual(self.submit(self.xqtb(*plan, cwd=home).stdout), (0, []))

    def test_dtm_waits_for_a_gap_two_captures_down(self):
        folder = self.scratch("KRvKA.*")
        for metrics, after in [("dtm", [1]), ("dtc", [])]:
            plan = ["plan", "KRvKAA", "--slurm", "--batch", 0, "--metrics", metrics, "-d", folder]
            *jobs, _ = self.json_lines(*plan)
            self.assertEqual(
                [(job["materials"], job["after"]) for job in jobs],
                [(["KRvK"], []), (["KRvKAA"], after)],
            )

    def test_a_refused_job_stops_the_script(self):
        script = self.xqtb("plan", "KRvKAB", "--slurm", "--batch", 0, "-d", self.scratch()).stdout
        code, submitted = self.submit(script, "--partition=none")
        self.assertEqual((code, len(submitted)), (1, 1))

    def queued_plan(self, folder):
        """A folder with the script and the queue, and the environment for them."""
        home = self.scratch()
        for name, text in QUEUE.items():
            (home / name).write_text(f"#!/bin/sh\n{text}\n")
            (home / name).chmod(0o755)
        (home / "queue").touch()
        plan = self.xqtb("plan", "KRvKAB", "--slurm", "--batch", 0, "-d", folder)
        (home / "submit.sh").write_text(plan.stdout)
        return home, environment(PATH=f"{home}:{os.environ['PATH']}")

    def test_running_the_script_again_submits_only_the_rest(self):
        folder = self.scratch()
        home, env = self.queued_plan(folder)

        def submit(code, *queue):
            done = subprocess.run([SHELL, "submit.sh"], cwd=home, env=env, capture_output=True)
            self.assertEqual(done.returncode, code, done.stderr)
            self.assertEqual(b"Run this script again" in done.stderr, code != 0)
            self.assertEqual((home / "queue").read_text().splitlines(), list(queue))

        submit(1, "1 KRvK -", "2 KRvKA :1")
        submit(1, "1 KRvK -", "2 KRvKA :1")
        self.xqtb("gen", "KRvK", "-d", folder)
        (home / "queue").write_text("2 KRvKA :1\n")
        submit(1, "2 KRvKA :1", "3 KRvKB -")
        (home / "queue").write_text("3 KRvKB -\n")  # job 2 has failed
        submit(1, "3 KRvKB -", "4 KRvKA -")
        self.xqtb("gen", "KRvKB", "-d", folder)
        (home / "queue").write_text("4 KRvKA -\n")
        submit(0, "4 KRvKA -", "5 KRvKAB :4")
        submit(0, "4 KRvKA -", "5 KRvKAB :4")
        (home / "down").touch()
        submit(0, "4 KRvKA -", "5 KRvKAB :4")

    def test_a_job_whose_requeue_is_refused_ends_as_its_gen_does(self):
        home, env = self.queued_plan(self.scratch())
        subprocess.run([SHELL, "submit.sh"], cwd=home, env=env, capture_output=True)
        os.mkfifo(home / "go")
        for code, ends_first in [(0, False), (0, True), (4, False), (4, True)]:
            gen = ["sh", "-c", f"echo started; read -r _ <go; echo ended; exit {code}"]
            with self.subTest(code=code, ends_first=ends_first), subprocess.Popen(
                [SHELL, "job", *gen],
                cwd=home,
                env={**env, "SLURM_JOB_ID": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            ) as job:
                assert job.stdin and job.stdout
                job.stdout.readline()
                job.send_signal(signal.SIGUSR1)
                self.assertEqual(job.stdout.readline(), b"refused\n")
                if not ends_first:
                    job.stdin.close()  # so that scontrol ends
                (home / "go").write_text("\n")
                job.stdout.readline()
                job.stdin.close()
                self.assertEqual(job.wait(HANG_SECONDS), code)

    def test_a_job_that_is_accepted_fits_in_what_it_will_take(self):
        work = ["KRPAABvKRA", "-j", 1, "--skip-disk-check", "-d", self.scratch()]
        least = max(t.get("least_memory", 0) for t in self.json_lines("gen", "--dry-run", *work))
        self.xqtb("plan", "--slurm", *work, "--memory", least * 16 // 15, code=4)
        memory = least * 16 // 15 + (11 << 20)
        for job in self.json_lines("plan", "--slurm", *work, "--memory", memory)[:-1]:
            self.assertLessEqual(job["memory"], memory)
            self.xqtb("gen", "--dry-run", *work, "--memory", job["memory"] * 15 // 16)

    def test_a_dry_run_plans_for_the_machine_that_it_is_given(self):
        def plan(memory):
            folder = self.scratch()
            work = ["KRPAABBvKCAABB", "--metrics=wdl,dtc", "--skip-disk-check", "-d", folder]
            here = {} if SANITIZED else limited(resource.RLIMIT_AS, 1 << 30)
            return self.json_lines("gen", "--dry-run", *work, "-j64", "--memory", memory, **here)

        totals = [plan(memory)[-1] for memory in ["3700M", "32G", "256G"]]
        self.assertEqual((totals[-1]["memory"], totals[-1]["threads"]), (256 << 30, 64))
        tight, middling, ample = (total["cpu_seconds"] for total in totals)
        self.assertGreater(tight, 1.2 * middling)
        self.assertGreater(middling, 1.2 * ample)

    def test_a_missing_large_table_is_priced_for_results_alone_too(self):
        large = "2bakab2/9/9/9/9/2n6/9/R8/4A4/2BAK1B2"
        for fen in [large, "3k5/9/9/9/9/9/9/9/9/R3K4"]:
            done = self.xqtb("probe", fen, "-d", self.scratch(), code=3)
            self.assertEqual("--metrics wdl" in done.stderr, fen == large)

    def test_jobs_keep_to_the_limits_and_small_tables_share_one(self):
        limits = ["-j", 4, "--memory", "6G", "--time-limit", 11, "--batch", 100]
        plan = ["plan", "KCPAABBvKAABB", "--slurm", "--skip-disk-check", "-d", self.scratch()]
        *jobs, _ = self.json_lines(*plan, *limits)
        self.assertEqual(sum(len(job["materials"]) for job in jobs), 243)
        self.assertGreater(len(jobs[0]["materials"]), 50)
        self.assertEqual(jobs[-1]["materials"], ["KCPAABBvKAABB"])
        for field, limit in [("threads", 4), ("memory", 6 << 30), ("minutes", 11)]:
            self.assertEqual(max(job[field] for job in jobs), limit)

    def test_bad_arguments(self):
        for arguments, cause in [
            (["KRvK"], "--slurm"),
            (["--slurm"], "name a material"),
            (["KRvK", "--slurm", "--time-limit", "1"], "--time-limit"),
            (["KRvK", "--slurm", "--batch", "soon"], "--batch"),
        ]:
            with self.subTest(arguments):
                done = self.xqtb("plan", *arguments, code=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")
