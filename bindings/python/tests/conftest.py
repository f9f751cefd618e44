"""The tests run on the installed package, and compare it with the command."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs `shogi-reach ARGUMENTS --json`, and returns the objects that it writes."""
    program = os.environ.get("SHOGI_REACH") or shutil.which("shogi-reach")
    if not program:
        pytest.fail("put shogi-reach on the PATH, or name it in SHOGI_REACH")

    def run(*arguments, text=""):
        done = subprocess.run(
            [program, *map(str, arguments), "--json"], input=text.encode(), capture_output=True
        )
        assert done.returncode in (0, 1, 3), done.stderr.decode()
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
