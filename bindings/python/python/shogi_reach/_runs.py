"""Long runs: their results, checkpoints and shards."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._answers import Deduced, Solved
from ._arguments import Lang, choice, count, thread_count
from ._results import Key, Result

ShardName: TypeAlias = str | tuple[int, int]
"""Shard I of N, with I from 1: ``"3/8"`` or ``(3, 8)``."""
File: TypeAlias = str | os.PathLike[str]


class Bounds(Result):
    """Proven bounds on the number of reachable positions with sente to move: ``bounds --json``.

    ``sources`` compares them with the published ones, each with ``name``, ``lower``, ``upper``
    and ``cited``.
    """

    __slots__ = ("sources",)
    _headline = ("variant", "lower", "upper")
    sources: list[Result]

    variant = Key[str]()
    lower = Key[int]()
    """The best lower bound that was computed."""
    upper = Key[int]()
    """The best upper bound that was computed."""
    paper = Key[Result | None]()
    """Every figure in Shinoda's proof, recomputed. Only shogi has it."""
    exact = Key[Result | None]()
    """With the tight bounds, the exact counts ``"A-B"``, ``"A-D"``, ``"A-E"`` and ``"A-F"``."""
    terms = Key[Result | None]()
    """With the tightest bounds, the sums that they are made of."""


class Estimate(Result):
    """An estimate of the number of reachable positions with sente to move: ``estimate --json``.

    ``history`` has the estimate as it stood at intervals during the run, and ``svg`` a
    plot of that, or of its parts if it is split.
    """

    __slots__ = ("history", "svg")
    _headline = ("variant", "estimate", "std_error", "samples")
    history: list["Estimate"]
    svg: str

    estimate = Key[float]()
    std_error = Key[float]()
    interval = Key[list[float]]()
    """Its two ends. Positions that the checker left unknown count against both."""
    confidence = Key[float]()
    samples = Key[int]()
    searched = Key[int]()
    dead_ends = Key[int]()
    unknown = Key[int]()
    up_to_mirror = Key[float]()
    seed = Key[int]()
    method = Key[str]()
    variant = Key[str]()
    shares = Key[Result]()
    """The shares of all placements with Shinoda's faults ``C`` to ``H``, and ``reachable``."""
    split = Key[str | None]()
    by = Key[list[Result] | None]()
    """The parts, if it is split: each has ``value``, ``estimate``, ``std_error``, ``interval``."""


class CensusRow(Result):
    """A line of ``census --json``. If only mates were counted, the other counts are None."""

    __slots__ = ()

    ply = Key[int]()
    games = Key[int | None]()
    positions = Key[int | None]()
    new_positions = Key[int | None]()
    mates = Key[int]()
    mate_positions = Key[int]()


class Census(Result):
    """Exact counts for each ply. ``to_dict()["rows"]`` is a table for pandas."""

    __slots__ = ()
    _headline = ("variant", "rows")

    variant = Key[str]()
    start = Key[str]()
    """The position at ply 0, in SFEN."""
    rows = Key[list[CensusRow]]()
    """From ply 0, or for mates the last alone."""

    def _wrap(self, key: str, value: Any) -> Any:
        return list(map(CensusRow, value)) if key == "rows" else super()._wrap(key, value)


class Summary(Result):
    """The totals of an experiment: ``solitaire experiment --json``.

    ``svg`` is a plot of the deals by their most empty rows, or None with ``verdicts_only``.
    """

    __module__ = "shogi_reach.solitaire"
    __slots__ = ("svg",)
    svg: str | None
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


@dataclass(frozen=True)
class Shard:
    """One finished part of a run, for `merge`. ``record`` is what the command prints for it."""

    record: str = field(repr=False)

    def __str__(self) -> str:
        return self.record

    def save(self, path: File) -> None:
        """Writes a file that `merge` reads, here or on the command line."""
        _native.write_file(path, f"{self.record}\n".encode())


class Run(NamedTuple):
    """How a long run is carried out."""

    shard: str | None
    checkpoint: File | None
    lang: str
    threads: int


def run(shard: ShardName | None, checkpoint: File | None, lang: Lang, threads: int | None) -> Run:
    if shard is not None and not isinstance(shard, str):
        index, shards = shard
        shard = f"{count('shard', index)}/{count('shard', shards)}"
    return Run(shard, checkpoint, choice("lang", lang), thread_count(threads))


def merge(
    shards: Iterable[Shard | File], *, confidence: float | None = None, lang: Lang = "en"
) -> Estimate | Bounds | Census | Summary | Solved:
    """Joins all the shards of a run into what one machine would have found.

    Args:
        shards: In any order, each a `Shard`, its ``record``, or the path of a file that holds a
            record or a finished checkpoint. The command's will do.
        confidence: The level of the intervals, by default 0.95.
        lang: The language of the result's text.

    Raises:
        InvalidInput: If one is damaged, unfinished, missing, given twice or from another run.
    """

    def stored(index: int, shard: Shard | File) -> tuple[str, str] | File:
        is_record = isinstance(shard, str) and shard.lstrip().startswith("{")
        return (f"shards[{index}]", str(shard)) if is_record or isinstance(shard, Shard) else shard

    given = [shards] if isinstance(shards, str | os.PathLike | Shard) else shards
    records = [stored(index, shard) for index, shard in enumerate(given)]
    whole: Estimate | Bounds | Census | Summary | Solved = result(
        _native.merge(records, confidence, choice("lang", lang))
    )
    return whole


def result(text: str) -> Any:
    """The `Shard`, `Estimate`, `Bounds`, `Census`, `Summary` or `Solved` that Rust describes."""
    found = json.loads(text)
    if found["kind"] == "shard":
        return Shard(found["record"])
    if found["kind"] == "census":
        return Census(_with_integers(found["data"]), found["text"])
    if found["kind"] == "experiment":
        summary = Summary(found["data"], found["text"])
        summary.svg = found["svg"]
        return summary
    if found["kind"] in ("solved", "deduced"):
        data, kind = found["data"], Solved if found["kind"] == "solved" else Deduced
        counts = data.keys() & {"games", "at_least", "comparison", "clues"}
        solved = kind(data | {key: _with_integers(data[key]) for key in counts}, found["text"])
        solved._games, solved._summary = found["games"], found["summary"]
        return solved
    if found["kind"] == "bounds":
        lower, upper = found["best"]
        data = _with_integers(found["data"] | {"lower": lower, "upper": upper})
        bounds = Bounds(data, found["text"])
        bounds.sources = list(map(Result, found["sources"]))
        return bounds
    if found["warning"] is not None:
        warnings.warn(found["warning"], RuntimeWarning, stacklevel=3)
    history = [Estimate(_with_integers(data), text) for data, text in found["history"]]
    for index, earlier in enumerate(history):
        earlier.history = history[: index + 1]
    history[-1].svg = found["svg"]
    return history[-1]


def _with_integers(value: Any) -> Any:
    """JSON holds big integers as decimal strings."""
    if isinstance(value, dict):
        return {key: _with_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_integers(item) for item in value]
    return int(value) if isinstance(value, str) and value.lstrip("-").isdecimal() else value
