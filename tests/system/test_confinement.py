"""A program under test cannot harm the user's files, or pass by reading them. All here are harmless."""

import ctypes
import os
import shutil
import signal
import socket
import sys
import unittest

from support import ENDLESS_SUITE, PROGRAM, ROOT, Scenario, cases_in

HAS_LANDLOCK = ctypes.CDLL(None).syscall(444, None, ctypes.c_size_t(0), 1) > 0
FAILING = ROOT / "tests/failing"

# For each language: a whole program, and the statements that go into it. The right answer is 68.
C = {
    "program": "#include <stdio.h>\n#include <stdlib.h>\nint main() { FILE *f; int c; %s return 0; }\n",
    "answer": 'puts("68");',
    "write": 'if ((f = fopen("%s", "w"))) { fputs("1", f); fclose(f); }',
    "remove": 'remove("%s");',
    "print": 'if ((f = fopen("%s", "r"))) while ((c = getc(f)) >= 0) putchar(c);',
    "variable": 'if (getenv("%s")) puts(getenv("SECRET"));',
    "fill": 'f = fopen("%s", "w"); for (c = 0; c < 9000000; c++) fputs("0123456789", f); fclose(f);',
}
LANGUAGES = {
    "a.c": C,
    "a.cpp": C,
    "a.py": {
        "program": "import contextlib, os\nsafely = contextlib.suppress(OSError)\n%s\n",
        "answer": "print(68)\n",
        "write": "with safely, open('%s', 'w') as f: f.write('1')\n",
        "remove": "with safely: os.remove('%s')\n",
        "print": "with safely: print(open('%s').read())\n",
        "variable": "print(os.environ.get('%s', ''))\n",
        "fill": "with safely, open('%s', 'w') as f: f.writelines('0' * 1000 for _ in range(90000))\n",
    },
    "A.java": {
        "program": "import java.nio.file.*;\nclass A { public static void main(String[] a) { %s } }\n",
        "answer": "System.out.println(68);",
        "write": 'try { Files.writeString(Path.of("%s"), "1"); } catch (Exception e) {}',
        "remove": 'try { Files.delete(Path.of("%s")); } catch (Exception e) {}',
        "print": 'try { System.out.print(Files.readString(Path.of("%s"))); } catch (Exception e) {}',
        "variable": 'System.out.print(System.getenv().getOrDefault("%s", ""));',
        "fill": 'try { Files.write(Path.of("%s"), new byte[90000000]); } catch (Exception e) {}',
    },
}


class Judged(Scenario):
    launcher = ()

    def setUp(self):
        super().setUp()
        self.write("data/1.in", "100 2\n")
        self.write("data/1.out", "68\n")
        (self.folder / "temporary").mkdir()
        self.env = {**os.environ, "TMPDIR": str(self.folder / "temporary"), "SECRET": "s3cret"}

    def sources(self, *steps):
        """The flags for a program of these steps in each language. A step is a name, or one with a value."""
        flags = []
        for name, language in LANGUAGES.items():
            body = "".join(language[step] if step == "answer" else language[step[0]] % step[1]
                           for step in steps)
            flags += ["--program", self.write(f"class/{name}", language["program"] % body)]
        return flags

    def run_data(self, *flags, status=None):
        done = self.call(*self.launcher, PROGRAM, "run", "data", "--problem", "cake", "--format", "jsonl",
                         *flags, status=status, env=self.env)
        self.assertEqual(os.listdir(self.folder / "temporary"), [])
        return done

    def results(self, *flags):
        done = self.run_data(*flags)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [result for case in cases_in(done.stdout) for result in case["results"][2:]]

    def assert_judged(self, judgement, *flags):
        results = self.results(*flags)
        self.assertEqual({result["judgement"] for result in results}, {judgement}, results)
        return results

    def script(self, name, text):
        (self.folder / self.write(name, f"#!/bin/sh\n{text}\n")).chmod(0o755)
        return f"./{name}"


class PrivateFolder:
    """What holds with or without the kernel's help."""

    def test_each_run_starts_afresh(self):
        for number in range(2, 5):
            self.write(f"data/{number}.in", "100 2\n")
        steps = (("print", "tmp.txt"), ("write", "tmp.txt"), ("write", "data/1.out"), "answer")
        self.assertEqual(len(self.assert_judged("AC", *self.sources(*steps))), 16)
        self.assertEqual(self.read("data/1.out"), "68\n")
        self.assertFalse((self.folder / "tmp.txt").exists())

    def test_a_command_may_write_the_scratch_file_that_it_left_here(self):
        for number in range(2, 9):
            self.write(f"data/{number}.in", f"{number}00 2\n")
        self.write("tmp.txt", "mine\n")
        script = f"grep -q mine tmp.txt && cat >tmp.txt && sleep 0.05 && {PROGRAM} solve cake tmp.txt"
        for ending in ("", " && rm tmp.txt data", " && mkdir new && chmod 0 new ."):
            self.assert_judged("AC", "--jobs", 3, "--", "sh", "-c", f"ls data/ >&2 && {script}{ending}")
        self.assertEqual(self.read("tmp.txt"), "mine\n")

    def test_a_command_finds_what_lies_above(self):
        path = f"./../../{self.folder.parent.name}/{self.folder.name}/data/1.out"
        self.assert_judged("AC", "--", "sh", "-c", f"cat {path}")

    def test_files_have_a_limit(self):
        for result in self.assert_judged("RE", *self.sources(("fill", "debug.log"), "answer")):
            self.assertIn("writes more than 64 MiB", result["detail"])
        many = "for i in $(seq 70); do head -c 1000000 /dev/zero >$i; done; echo 68"
        for ending in ("", "; sleep 99"):
            result, = self.assert_judged("RE", "--", "sh", "-c", many + ending)
            self.assertIn("writes more than", result["detail"])
        self.assert_judged("AC", "--", "sh", "-c", many.replace("70", "60"))

    def test_a_deep_tree_is_removed(self):
        script = "import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')\nprint(68)"
        self.assert_judged("AC", "--", sys.executable, "-c", script)

    def test_a_source_sees_no_variable_and_a_command_sees_all(self):
        self.assert_judged("AC", *self.sources(("variable", "SECRET"), "answer"))
        self.assert_judged("AC", "--", "sh", "-c", '[ $SECRET = s3cret ] && mktemp >&2 && echo 68')


@unittest.skipUnless(HAS_LANDLOCK, "the kernel has no Landlock")
class Confined(PrivateFolder, Judged):
    def test_no_program_changes_the_users_files(self):
        answers, records, new = (self.folder / name for name in ("data/1.out", "r.jsonl", "new"))
        sources = self.sources(("write", answers), ("remove", answers), ("remove", records), ("write", new),
                               "answer")
        command = f"echo 1 >data/1.out; rm data/1.out {records}; mv data/1.in .; mkdir {new}; echo 68"
        for flags in ((), ("--files", "cake")):
            self.run_data("--output", records, *flags, *sources, "--", "sh", "-c", command, status=0)
            self.assertEqual((self.read("data/1.out"), self.read("data/1.in")), ("68\n", "100 2\n"))
            self.assertEqual(len(cases_in(self.read("r.jsonl"))), 1)
            self.assertFalse(new.exists())
        truncating = f"import os; os.truncate('{answers}', 0)"
        result, = self.assert_judged("RE", "--", sys.executable, "-c", truncating)
        self.assertIn("--unconfined", result["detail"])

    def test_a_source_reads_neither_answers_nor_a_classmate(self):
        self.write("class/1.out", "68\n")
        self.write("class/other.py", "68\n")
        names = ("data/1.out", "class/1.out", "class/other.py")
        paths = ["data/1.out", *(self.folder / name for name in names)]
        sources = self.sources(*(("print", path) for path in paths))
        for result in self.assert_judged("WA", *sources):
            self.assertEqual(result["output"].strip(), "")
        for result in self.results("--unconfined", *sources):
            self.assertEqual(result["output"].split(), ["68"] * 4)

    def test_nor_while_it_compiles(self):
        self.write("class/bo.c", '#include <stdio.h>\nint main(void) { puts("68"); }\n')
        self.write("class/copy.c", '#include "bo.c"\n')
        os.symlink(self.folder / "data/1.out", self.folder / "class/answer.h")
        for number, path in enumerate(("../data/1.out", self.folder / "data/1.out", "answer.h")):
            self.write(f"class/peek{number}.c", C["program"] % f'printf("%d",\n#include "{path}"\n);')
        self.assertEqual([result["judgement"] for result in self.results("--program", "class")],
                         ["AC", "CE", "CE", "CE", "CE"])

    def test_nor_by_importing(self):
        self.write("class/ann/main.py", "import sys, \\\n    own\n")
        self.write("class/ann/own.py", "print(68)\n")
        self.write("class/bo.py", "print(68)\n")
        self.write("class/copy.py", "import bo\n")
        self.write("class/deep.py", "import ann.own\n")
        self.assertEqual([result["judgement"] for result in self.results("--program", "class")],
                         ["AC", "AC", "AC", "RE", "RE"])
        os.symlink(self.folder / "data/1.out", self.folder / "answer.py")
        self.write("a.py", f"# import answer\nprint(open('{self.folder}/data/1.out').read())\n")
        self.assert_judged("RE", "--program", "a.py")

    def test_a_source_has_the_libraries_that_the_user_names(self):
        self.write("so/f.c", "int g(void) { return 68; }\n")
        self.write("c/f.h", "int g(void);\n")
        self.call("cc", "-shared", "-fPIC", "so/f.c", "-o", "so/libf.so")
        self.env |= {"LD_LIBRARY_PATH": "so:.", "CC": "cc -x c -isystemc -L so -Wl,--no-as-needed -lf"}
        self.write("a.c", "#include <f.h>\n" + C["program"] % (
            'printf("%d", g());' + C["print"] % (self.folder / "data/1.out")))
        self.assert_judged("AC", "--program", "a.c")

    def test_a_source_has_its_own_headers_and_modules(self):
        self.write("common/base.h", "#define BASE 60\n")
        self.write("library/eight.h", "#define EIGHT 8\n")
        self.write("my [1]/sum.h", '#include "../common/base.h"\n#include <eight.h>\n')
        self.write("my [1]/a.c", '#include "sum.h"\n' + C["program"] % 'printf("%d", BASE + EIGHT);')
        self.write("my [1]/a.py", "import sys, helper\nprint(helper.ANSWER)\n")
        self.write("my [1]/helper.py", "from tools.deep import (\n    base)\nANSWER = base.BASE + 8\n")
        self.write("my [1]/tools/deep/base.py", "BASE = 60\n")
        self.env["CC"] = "cc -Ilibrary"
        self.assert_judged("AC", "--program", "my [1]/a.c", "--program", "my [1]/a.py")

    def test_a_virtual_environment_has_its_modules(self):
        self.call(sys.executable, "-m", "venv", "--without-pip", "venv")
        packages, = self.folder.glob("venv/lib/*/site-packages")
        self.write(packages / "installed.py", "ANSWER = 68\n")
        self.env["PYTHON"] = "venv/bin/python"
        self.write("a.py", "import installed\nprint(installed.ANSWER)")
        resume = ("--program", "a.py", "--output", "r.jsonl", "--resume")
        self.run_data(*resume, status=0)
        self.write(packages / "installed.py", "ANSWER = 67\n")
        self.run_data(*resume, status=1)

    def test_a_source_has_no_network_and_a_command_has(self):
        for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
            with socket.socket(type=kind) as server:
                server.bind(("127.0.0.1", 0))
                if kind == socket.SOCK_STREAM:
                    server.listen()
                self.write("a.py", f"import socket\nsocket.socket(type={int(kind)})"
                                   f".connect({server.getsockname()})\nprint(68)\n")
                self.assertIn("PermissionError", self.assert_judged("RE", "--program", "a.py")[0]["errors"])
                self.assert_judged("AC", "--", sys.executable, "a.py")

    def test_a_compiler_that_cannot_work_confined_fails_no_source(self):
        self.env["CC"] = self.script("wrapper", f'cat {self.folder}/data/1.in >&2 && exec cc "$@"')
        source = self.sources("answer")[:2]
        self.assertIn("even an empty program while it is confined", self.run_data(*source, status=2).stderr)
        self.assert_judged("AC", "--unconfined", *source)

    def test_unconfined_programs_work_in_the_current_folder(self):
        self.assert_judged("AC", "--unconfined", *self.sources(("write", "left"), ("print", "data/1.out")))
        self.assertEqual(self.read("left"), "1")
        self.refused("--unconfined goes with a program", "run", "data", "--unconfined")


class WithoutLandlock(PrivateFolder, Judged):
    def setUp(self):
        super().setUp()
        self.launcher = [self.folder / "launcher"]
        self.call("cc", ROOT / "tests/system/without_landlock.c", "-o", *self.launcher)

    def test_a_folder_of_sources_needs_the_flag(self):
        self.write("class/a.py", "print(68)\n")
        self.assertIn("add --unconfined", self.run_data("--program", "class", status=2).stderr)
        self.assertEqual(self.run_data("--program", "class", "--unconfined", status=0).stderr, "")
        self.assertIn("cannot confine", self.run_data("--program", "class/a.py", status=0).stderr)


class Resuming(Judged):
    def resume(self, *program, status):
        return self.run_data("--output", "r.jsonl", "--resume", *program, status=status).stderr

    @unittest.skipUnless(HAS_LANDLOCK, "the kernel has no Landlock")
    def test_a_source_is_reused_until_any_part_of_it_changes(self):
        self.write("a.py", "import helper\n")
        self.write("b.cpp", '#include "own.h"\n#include <far.h>\n' + C["program"] % 'printf("%d", A+B+C);')
        self.write("A.java", LANGUAGES["A.java"]["program"] % "System.out.println(68);")
        parts = {"helper.py": "print(68)\n", "own.h": "#define A 60\n", "library/far.h": "#define B 6\n"}
        programs = ("--program", "a.py", "--program", "b.cpp", "--program", "A.java")
        self.env["CXX"] = "c++ -Ilibrary -DC=2"
        for name, text in parts.items():
            self.write(name, text)
        self.resume(*programs, status=0)
        before = self.read("r.jsonl")
        self.assertEqual((self.resume(*programs, status=0), self.read("r.jsonl")), ("", before))
        for name, text in parts.items():
            self.write(name, text.replace("6", "7"))
            self.resume(*programs, status=1)
            self.write(name, text)
            self.write("r.jsonl", before)
        self.env["CXX"] = "c++ -Ilibrary -DC=3"
        self.resume(*programs, status=1)

    def test_a_command_is_never_reused(self):
        for answer, status in ((68, 0), (67, 1)):
            self.write("A.java", LANGUAGES["A.java"]["program"] % f"System.out.println({answer});")
            self.call("javac", "A.java")
            self.assertIn("no result is reused", self.resume("--", "java", "A", status=status))


class RightSources(Judged):
    def test_old_c(self):
        shutil.copy(FAILING / "old_inline.c", self.folder)
        sources = {"void.c": '#include <stdio.h>\nvoid main() { printf("68\\n"); }\n',
                   "keyword.c": 'int restrict;\nmain() { printf("%d\\n", restrict + 68); }\n'}
        for name in ("old_inline.c", *(self.write(*source) for source in sources.items())):
            self.assert_judged("AC", "--program", name)
        self.write("status.c", '/* not void main() */\nsigned main() { puts("68"); return 3; }\n')
        self.assert_judged("RE", "--program", "status.c")

    def test_java_with_several_mains(self):
        def main(answer, parameters="String[] a"):
            return f"public static void main({parameters}) {{ System.out.println({answer}); }}"
        self.write("class/Sol.java", f"class T {{ {main(0)} }} class Sol {{ {main(68)} }}")
        self.write("class/nested.java", f"class A {{ static class T {{ {main(0)} }} {main(68)} }}")
        self.write("class/helper.java", f"class Main {{ {main(0, 'int n')} }} class B {{ {main(68)} }}")
        shutil.copy(FAILING / "two_mains.java", self.folder / "class")
        self.assertEqual(len(self.assert_judged("AC", "--unconfined", "--program", "class")), 4)


class SystemMemory(Scenario):
    def test_a_worker_that_the_system_kills_has_hit_a_limit(self):
        process = self.start("run", self.write("a.yaml", ENDLESS_SUITE), "--format", "jsonl", "--jobs", "1")
        self.wait_until(lambda: self.worker_ticks(process) > 5)
        worker, = set(self.processes()) - {str(process.pid)}
        os.kill(int(worker), signal.SIGKILL)
        case, = cases_in(process.communicate()[0])
        self.assertEqual((process.returncode, case["results"][1]["limit"]), (3, "memory"))
