"""Right programs get AC however they use the machine, and no program leaves anything behind."""

import os
import resource
import signal
import subprocess
import sys

from support import PROGRAM, Scenario

DEEP_RECURSION = """#include <stdio.h>
int down(int depth) { volatile char frame[200] = {1}; return depth ? down(depth - 1) * frame[0] : 68; }
int main(void) { printf("%d\\n", down(200000)); }
"""

FOUR_CHILDREN = """import os, sys, time
shared = b"x" * (40 << 20)
for _ in range(4):
    if os.fork() == 0:
        own = b"y" * (int(sys.argv[1]) << 20)
        time.sleep(float(sys.argv[2])); os._exit(0)
for _ in range(4): os.wait()
print(68)
"""


class Running(Scenario):
    def judge(self, *arguments, text="100 2", **options):
        """The program's result on the last case."""
        cases = self.records("-", "--problem", "cake", *arguments, input=text, status=None,
                             env={**os.environ, "TMPDIR": "."}, **options)
        self.assertEqual(list(self.folder.glob("crosscover-*")), [])
        return cases[-1]["results"][-1]

    def assert_judged(self, judgement, *arguments, **options):
        result = self.judge(*arguments, **options)
        self.assertEqual(result["judgement"], judgement, result)
        return result


class RightPrograms(Running):
    def test_the_stack_grows_to_the_memory_limit(self):
        self.call("cc", self.write("deep.c", DEEP_RECURSION), "-o", "deep")
        self.assert_judged("AC", "--", "./deep")
        self.assertIn(self.judge("--max-memory", 16, "--", "./deep")["judgement"], ("MLE", "RE"))

    def test_java_is_told_of_the_limit_before_the_user_s_flags(self):
        (self.folder / self.write("java", '#!/bin/sh\necho "$@" >given; echo 68')).chmod(0o755)
        self.assert_judged("AC", "--max-memory", 64, "--unconfined", "--", "./java", "-Xss2m", "Main")
        self.assertEqual(self.read("given"), "-Xss64m -Xmx64m -Xss2m Main\n")

    def test_threads_start_under_a_limit_beyond_the_machine_s_memory(self):
        script = "import threading; threading.Thread(target=print, args=[68]).start()"
        self.assert_judged("AC", "--max-memory", 1000000, "--", sys.executable, "-c", script)

    def test_shared_memory_counts_once(self):
        program = ("--max-memory", 100, "--", sys.executable, "-c", FOUR_CHILDREN)
        self.assert_judged("AC", *program, 0, 0.4)
        self.assert_judged("MLE", *program, 30, 9)

    def test_over_1024_open_descriptors(self):
        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limits[1] < 2048:
            self.skipTest("the system allows too few descriptors")
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, limits[1]))
        self.addCleanup(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1500)]
        for descriptor in held:
            self.addCleanup(os.close, descriptor)
        script = "print(' ' * 8_000_000, 68)"
        self.assert_judged("AC", "--timeout", 1, "--", sys.executable, "-c", script, pass_fds=held)


class Files(Running):
    COPY = "read volume layers <cake.in && echo $((volume - 32)) >cake.out; echo debugging"

    def test_the_user_s_own_files_are_neither_read_nor_changed(self):
        for name in ("cake.in", "cake.out", "kept/file"):
            self.write(name, "1 1")
        self.write("copy.sh", self.COPY)
        self.assert_judged("AC", "--files", "cake", "--", "sh", "copy.sh")
        self.assert_judged("AC", "--files", "cake", "--", "sh", f"../{self.folder.name}/copy.sh")
        self.assert_judged("WA", "--files", "cake", "--", "sh", "copy.sh", text="101 2")
        self.assertEqual([self.read(name) for name in ("cake.in", "cake.out", "kept/file")], ["1 1"] * 3)

    def test_two_names_and_standard_streams(self):
        for script in (f"{PROGRAM} solve cake input.txt >output.txt", f"{PROGRAM} solve cake"):
            self.assert_judged("AC", "--files", "input.txt,output.txt", "--", "sh", "-c", script)

    def test_an_output_file_has_the_same_limit(self):
        script = "head -c 20000000 /dev/zero >a.out; sleep 99"
        self.assertIn("prints more", self.assert_judged("WA", "--files", "a", "--", "sh", "-c", script)["detail"])

    def test_a_silent_program_gets_a_hint(self):
        for program in (["true"], ["sh", "-c", "kill -SEGV $$"], [sys.executable, "-c", "open('cake.in')"]):
            self.assertIn("add --files NAME", self.judge("--", *program)["detail"])
        for program in (["echo", "1"], [sys.executable, "-c", "1 / 0"]):
            self.assertNotIn("--files", self.judge("--", *program)["detail"])
        self.assertIn("nothing to a.out", self.judge("--files", "a", "--", "true")["detail"])

    def test_the_replay_keeps_the_flag(self):
        text = self.crosscover("stress", "cake", "--files", "a", "--", "sh", "-c", "echo 99999 >a.out", status=1).stdout
        self.assertIn("it says 99999", self.call("sh", "-c", text.split("replay: ")[1], status=1).stdout)

    def test_bad_names(self):
        for names in ("../a", "a,a", "a,", "..,b", "a,b,c"):
            self.refused("--files takes", "stress", "cake", "--files", names, "--", "true")
        self.refused("goes with a program", "stress", "cake", "--files", "a")


class OneInstanceOnly(Running):
    def test_the_report_shows_the_one_answer(self):
        result = self.assert_judged("WA", "--", "echo", 68, text="100 2\n100 2\n")
        self.assertEqual(result["output"], "68\n")
        self.assertIn("ends after 1 of the 2 answers, as if it read only one instance", result["detail"])


class KilledWorker(Running):
    def test_the_program_s_children_and_files_go_but_the_shell_s_children_stay(self):
        program = "setsid sleep 99 & (sleep 99 &); echo $PPID >worker; wait"
        shell = '(cd /; exec setsid sleep 99 >/dev/null 2>&1) & echo $! >bystander; exec "$@"'
        run = subprocess.Popen(["sh", "-c", shell, "sh", PROGRAM, "run", self.write("a.in", "100 2"),
                                "--problem", "cake", "--unconfined", "--", "sh", "-c", program], cwd=self.folder,
                               env={**os.environ, "TMPDIR": "."}, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.wait_until(lambda: (self.folder / "worker").exists() and self.read("worker"))
        self.assertEqual(len(list(self.folder.glob("crosscover-*"))), 1)
        os.kill(int(self.read("worker")), signal.SIGKILL)
        run.communicate(timeout=60)
        bystander = int(self.read("bystander"))
        with open(f"/proc/{bystander}/stat") as stat:
            self.assertNotEqual(stat.read().split()[2], "Z")
        os.kill(bystander, signal.SIGKILL)
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual((self.processes(), list(self.folder.glob("crosscover-*"))), ([], []))
