"""Shintani's solitaires: Beleaguered Castle, Streets and Alleys, Citadel, Fortress and Yukon.

>>> from shogi_reach import solitaire
>>> solitaire.solve("beleaguered-castle", pysol=2).verdict
'won'
"""

import json
import os
from pathlib import Path

from . import _native
from ._arguments import Count, as_json, count, maybe_count, thread_count
from ._errors import InvalidInput
from ._results import Judged, Key, Result, Word

__all__ = ["Report", "Summary", "Verdict", "experiment", "solve"]

# Far more than the library accepts, so that it can name its own limit.
_MOST_BYTES = 1 << 20


class Verdict(Word):
    """Whether a deal can be won."""

    WON = "won"
    LOST = "lost"
    UNDECIDED = "undecided"
    """The budget ran out."""


class Report(Judged):
    """A deal and its verdict: ``solitaire solve --json``."""

    __slots__ = ()
    _verdicts = Verdict
    _headline = ("game", "verdict", "states", "max_empty")

    game = Key[str]()
    verdict = Key[Verdict]()
    moves = Key[list[str]]()
    """If it is won, the moves after which no card lies on a lower one."""
    states = Key[int]()
    max_empty = Key[int | None]()
    """The most rows that were empty at once."""
    board = Key[str]()
    """The cards, in fc-solve's format."""


class Summary(Result):
    """The totals of an experiment: ``solitaire experiment --json``."""

    __slots__ = ()
    _headline = ("game", "deals", "won", "lost", "undecided", "interval")

    game = Key[str]()
    dealing = Key[str | None]()
    seed = Key[int]()
    deals = Key[int]()
    max_states = Key[int]()
    won = Key[int]()
    lost = Key[int]()
    undecided = Key[int]()
    interval = Key[list[float]]()
    """The share of all deals that can be won. Undecided deals count against both ends."""
    confidence = Key[float]()
    max_empty = Key[Result | None]()
    lost_with_three_empty = Key[Result | None]()
    states = Key[int]()


def solve(
    game: str,
    board: str | os.PathLike[str] | None = None,
    *,
    seed: Count | None = None,
    deal: Count | None = None,
    pysol: int | None = None,
    ms: int | None = None,
    dealing: str | None = None,
    max_states: Count | None = None,
    memory: Count | None = None,
    verdicts_only: bool = False,
    short: bool = False,
) -> Report:
    """Decides whether a deal can be won. Give one of `board`, `seed`, `pysol` and `ms`.

    Args:
        game: ``beleaguered-castle``, ``streets-and-alleys``, ``citadel``, ``castle-ten-rows``,
            ``fortress`` or ``yukon``.
        board: The cards as text, or a `pathlib.Path` to a file of them.
        seed: Deal from this seed.
        deal: The number of that deal, from 0, as `experiment` counts them.
        pysol: The deal with this number in PySolFC.
        ms: The shuffle with this number in Microsoft FreeCell.
        dealing: How Citadel is dealt from a seed.
        max_states: Give up after this many states, by default 100 million.
        memory: The most bytes to use, by default 4 GiB. It changes no result.
        verdicts_only: Leave out ``max_empty``. A lost deal is then decided sooner.
        short: Search on for a shorter solution.
    """
    if sum(name is not None for name in (board, seed, pysol, ms)) != 1:
        raise InvalidInput("give exactly one of board, seed, pysol and ms")
    if deal is not None and seed is None:
        raise InvalidInput("deal is a number in the series of a seed; give seed too")
    settings = as_json(
        seed=maybe_count("seed", seed, 0),
        deal=maybe_count("deal", deal, 0),
        pysol=None if pysol is None else count("pysol", pysol, 1, 10**20 - 1),
        ms=maybe_count("ms", ms),
        dealing=dealing,
        max_states=maybe_count("max_states", max_states),
        memory=maybe_count("memory", memory),
        verdicts_only=bool(verdicts_only),
        short=bool(short),
    )
    cards = None if board is None else _cards(board)
    return Report(json.loads(_native.solitaire_solve(game, cards, settings)))


def _cards(board: str | os.PathLike[str]) -> bytes:
    if isinstance(board, str):
        return board.encode(errors="replace")
    with Path(board).open("rb") as file:
        return file.read(_MOST_BYTES)


def experiment(
    game: str,
    deals: Count = 1000,
    seed: Count = 1,
    *,
    dealing: str | None = None,
    max_states: Count | None = None,
    memory: Count | None = None,
    verdicts_only: bool = False,
    confidence: float | None = None,
    threads: int | None = None,
) -> Summary:
    """Solves the first `deals` deals of `seed`, with the same result on any number of threads.

    `confidence` is the level of the intervals, by default 0.95. The other arguments are those of
    `solve`.
    """
    settings = as_json(
        deals=count("deals", deals, 1),
        seed=count("seed", seed),
        dealing=dealing,
        max_states=maybe_count("max_states", max_states),
        memory=maybe_count("memory", memory),
        verdicts_only=bool(verdicts_only),
        confidence=confidence,
    )
    return Summary(json.loads(_native.solitaire_experiment(game, settings, thread_count(threads))))
