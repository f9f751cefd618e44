"""The CPU time of `check_many` beside the command's, on the same positions and one thread.

Run it with release builds of both: python bindings/python/benchmark.py PATH-TO-shogi-reach
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable

import shogi_reach

POSITIONS = 50_000
ROUNDS = 5


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main(program: str) -> None:
    positions = shogi_reach.sample(POSITIONS, reachable=True)
    text = "\n".join(positions).encode()

    def command(flag: str) -> None:
        arguments = [program, "check", flag, "--threads=1"]
        subprocess.run(arguments, input=text, stdout=subprocess.DEVNULL, check=True)

    def answers() -> list[shogi_reach.Answer]:
        return shogi_reach.check_many(positions, threads=1)

    tasks: dict[str, Callable[[], object]] = {
        "check --brief": lambda: command("--brief"),
        "check_many, reading each verdict": lambda: [answer.verdict for answer in answers()],
        "check_many, and to_dict of each": lambda: [answer.to_dict() for answer in answers()],
    }
    best = dict.fromkeys(tasks, float("inf"))
    for _ in range(ROUNDS):
        for name, task in tasks.items():
            began = cpu_seconds()
            task()
            best[name] = min(best[name], cpu_seconds() - began)
    for name, seconds in best.items():
        ratio = seconds / best["check --brief"]
        print(f"{name:34} {seconds / POSITIONS * 1e6:6.1f} µs a position, ratio {ratio:.2f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "shogi-reach")
