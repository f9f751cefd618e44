"""Compares numbered deals with those of pysol-cards: 1,000 for each game and series.

Usage: pip install pysol-cards; python pysol_cards_check.py path/to/shogi-reach
"""

import json
import subprocess
import sys

from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

GAMES = ["beleaguered-castle", "streets-and-alleys", "citadel", "yukon"]
# Ten runs of 100 numbers each, across every point at which a generator changes.
SERIES = {
    "--pysol": (
        RandomBase.DEALS_PYSOLFC,
        [1, 31_951, 10**6, 2**31 - 50, 2**32 - 50, 10**12, 10**16, 2**64 - 50, 5 * 10**19, 10**20 - 100],
    ),
    "--ms": (
        RandomBase.DEALS_MS,
        [1, 11_950, 31_951, 10**6, 10**9, 2**31 - 50, 3 * 10**9, 2**32 - 50, 3 * 2**31 - 50, 2**33 - 100],
    ),
}


def tidy(board):
    """pysol-cards leaves out empty foundations, and writes an empty row as a blank line."""
    lines = [line.strip(": ") for line in board.splitlines()]
    up = lines.pop(0).split()[1:] if board.startswith("Foundations") else []
    return [word for word in up if not word.endswith("-0")], lines


for game in GAMES:
    for flag, (which, firsts) in SERIES.items():
        same = 0
        for first in firsts:
            command = [sys.argv[1], "solitaire", "deal", game, flag, str(first), "-n", "100", "--json"]
            for number, line in enumerate(subprocess.check_output(command).splitlines(), first):
                theirs = Game(game.replace("-", "_"), number, which).calc_layout_string(CardRenderer(True))
                assert tidy(json.loads(line)["board"]) == tidy(theirs), (game, flag, number)
                same += 1
        assert same == 1000
        print(f"{game} {flag}: {same} deals match")
