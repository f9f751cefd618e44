"""Long calls leave Python running, and stop on Ctrl-C. Each runs in a process of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# A second thread can send the signal only if the call has released the GIL. None of the calls ends
# by itself before the timeout, and afterwards the workers must fall idle.
INTERRUPTED = """
import os, signal, threading, time
import shogi_reach as sr

signal.signal(signal.SIGINT, signal.default_int_handler)
sr.sample(variant="minishogi")
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    while {falls_idle}:
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.002:
            break
    print(sr.check("startpos").verdict)
"""
CAGE = "1ppp5/9/9/9/+L1K2+L1+L+L/1+N2+S+N+P+P+P/4+P+P+S+P+N/3+N+S+P+P+P1/3+P+S+P+P1k w 2r2b4g3p"


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        f"sr.check_many([{CAGE!r}] * 100_000)",
        "sr.retract('startpos', depth=8)",
        "sr.solve('startpos', 40)",
        "sr.bounds(tight=True)",
        "sr.estimate(1e14, variant='minishogi')",
        "sr.sample(1e8, variant='minishogi', reachable=True)",
        "sr.solitaire.experiment('yukon', 1e12)",
    ],
    ids=lambda call: call.split("(")[0],
)
def test_ctrl_c(call):
    # The proof of the bounds stops only between its steps, which are long in an unoptimised build.
    assert python(INTERRUPTED.format(call=call, falls_idle="bounds" not in call)) == "reachable\n"


def test_a_forked_child_gets_threads_of_its_own():
    code = """
import multiprocessing, warnings
import shogi_reach as sr

warnings.simplefilter("ignore", DeprecationWarning)
sr.check_many(["startpos"] * 9)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(sr.check_many, [["startpos"] * 9])[8].verdict)
"""
    assert python(code) == "reachable\n"
