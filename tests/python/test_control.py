"""Laziness, limits, Ctrl-C, threads and memory. Each search here would run for years if it were let."""

import itertools
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import unittest
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import crosscover
from crosscover import Cover, LimitReached, count, covers
from support import queens, queens_model

# Each of 30 pigeons needs one of 29 holes, which a plain search cannot refute.
PIGEONS = [[pigeon, ("hole", hole)] for pigeon in range(30) for hole in range(29)], range(30)


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


class Control(unittest.TestCase):
    def tearDown(self) -> None:
        """No search outlives its caller."""
        for thread in threading.enumerate():
            if thread.name == "crosscover":
                thread.join(30)
                self.assertFalse(thread.is_alive())

    def test_a_generator_searches_only_when_asked(self) -> None:
        solutions = covers(*queens(30))
        self.assertEqual(len(next(solutions)), 30)
        before = time.process_time()
        time.sleep(0.3)
        self.assertLess(time.process_time() - before, 0.1)

    def test_a_generator_may_be_left_at_exit_or_at_a_fork(self) -> None:
        script = ("import crosscover, os\n"
                  "solutions = crosscover.covers([[i] for i in range(60)] * 2)\n"
                  "next(solutions), next(solutions)\n"
                  "os.wait() if os.fork() else list(solutions)\n")
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
        self.assertEqual(done.returncode, 0)
        self.assertIn("forked", done.stderr.splitlines()[-1])

    def test_a_search_may_outlive_the_interpreter(self) -> None:
        script = ("import crosscover, ctypes, support, threading, time\n"
                  "libc = ctypes.CDLL(None)\n"
                  "libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(200_000), None)\n"
                  "for _ in range(4):\n"
                  "    threading.Thread(target=crosscover.count, args=support.queens(30),\n"
                  "                     kwargs={'jobs': 3}, daemon=True).start()\n"
                  "time.sleep(0.3)\n")
        subprocess.run([sys.executable, "-Bc", script], cwd=Path(__file__).parent, check=True, timeout=60)

    def test_a_generator_does_not_wait_for_ever_at_exit(self) -> None:
        script = ("import crosscover\n"
                  "class Late:\n"
                  "    solutions = crosscover.covers([[i] for i in range(60)] * 2)\n"
                  "    def __del__(self): list(self.solutions)\n"
                  "late = Late()\n"
                  "next(late.solutions), next(late.solutions)\n")
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
        self.assertIn("shuts down", done.stderr)

    def test_a_limit_holds_what_was_found(self) -> None:
        found = []
        with self.assertRaises(LimitReached) as listing:
            for chosen in covers(*queens(16), max_nodes=500_000, solver="dlx"):
                found.append(chosen)
        self.assertEqual((listing.exception.limit, listing.exception.found), ("nodes", len(found)))
        self.assertTrue(found)
        with self.assertRaises(LimitReached) as counting:
            count(*queens(20), timeout=0.2, solver="dlx")
        self.assertGreater(pickle.loads(pickle.dumps(counting.exception)).found, 0)
        with self.assertRaises(LimitReached) as solving:
            crosscover.solve("cake", "9999 5", solver="book", max_nodes=30000)
        self.assertGreaterEqual(int(solving.exception.found.answer), 1434)

    def test_a_limit_is_never_taken_for_no_solution(self) -> None:
        model = queens_model(20)
        for method in (model.solve, model.count, model.cross_check):
            self.assertRaises(LimitReached, method, max_nodes=2)
        self.assertRaises(LimitReached, model.cheapest, 2, max_nodes=2)
        self.assertRaises(LimitReached, next, model.solutions(max_nodes=2))

    def test_the_first_solution_comes_early_and_once(self) -> None:
        for nodes, solver in itertools.product((3000, 30_000, 300_000, None), ("dfs", "dlx")):
            found, total = [], 14200
            try:
                for chosen in covers(*queens(12), max_nodes=nodes, solver=solver):
                    found.append(frozenset(chosen))
                    chosen.clear()
            except LimitReached as limit:
                total = limit.found
            self.assertTrue(found)
            self.assertEqual((len(found), len(set(found))), (total, total))

    def test_a_limit_while_reading_is_a_limit(self) -> None:
        with self.assertRaisesRegex(LimitReached, "memory"):
            crosscover.solve("exact-cover", "9000000 1\n1 1 1\n", form="or-library", max_memory=1)

    def test_a_limit_holds_the_cheapest_so_far(self) -> None:
        model, chance = Cover(range(60)), random.Random(1)
        for row, column in itertools.product(range(30), range(30, 60)):
            model.add([row, column], cost=chance.randrange(100))
        with self.assertRaises(LimitReached) as raised:
            model.cheapest(10 ** 6, max_nodes=5000, solver="dlx")
        self.assertEqual([len(best.labels) for best in raised.exception.found], [30])

    def test_ctrl_c_is_heard(self) -> None:
        self.addCleanup(signal.signal, signal.SIGALRM, signal.getsignal(signal.SIGALRM))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        searches: list[Callable[[], object]] = [
            lambda: count(*queens(30)), lambda: count(*queens(30), jobs=2),
            lambda: next(covers(*PIGEONS, solver="algorithm-x")),
            lambda: queens_model(30).study(goal="count")]
        for search in searches:
            with self.assertRaises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.2)
                search()

    def test_ctrl_c_is_heard_while_long_options_are_handed_over(self) -> None:
        self.addCleanup(signal.signal, signal.SIGPROF, signal.getsignal(signal.SIGPROF))
        signal.signal(signal.SIGPROF, signal.default_int_handler)
        options, before = [range(5000)] * 30_000, time.process_time()
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_PROF, 0.05)
            count(options)
        self.assertLess(time.process_time() - before, 0.5)

    def test_other_threads_run_meanwhile(self) -> None:
        def search() -> None:
            with suppress(LimitReached):
                count(*queens(30), timeout=0.5)

        thread, turns = threading.Thread(target=search), 0
        thread.start()
        while thread.is_alive():
            time.sleep(0.001)
            turns += 1
        self.assertGreater(turns, 40)

    def test_memory_stays_flat(self) -> None:
        endless = covers([[i] for i in range(40)] * 2)
        small, model = queens(4), queens_model(4)

        def work() -> None:
            self.assertEqual(sum(1 for _ in itertools.islice(endless, 300_000)), 300_000)
            for _ in range(2000):
                list(covers(*small)), list(covers(*small, seed=1)), model.cheapest(2)
                self.assertRaises(ValueError, covers, [[1000], [1000, 1000]])
                self.assertRaises(ValueError, crosscover.solve, "cake", "x")
                self.assertRaises(ValueError, count, *small, timeout="soon")

        work()
        before = resident_mib()
        work()
        self.assertLess(resident_mib() - before, 2)
