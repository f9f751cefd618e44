"""How many positions there are, and positions as numbers."""

import functools
import json
import operator
import warnings
from typing import Any, SupportsIndex

from . import _native
from ._arguments import (
    Count,
    Lang,
    Method,
    Position,
    Variant,
    as_json,
    choice,
    count,
    maybe_count,
    source,
    thread_count,
)
from ._errors import InvalidInput
from ._results import Key, Result

_TOO_LARGE_A_RANK = 10**100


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


def bounds(
    tight: bool = False,
    *,
    variant: Variant = "shogi",
    lang: Lang = "en",
    threads: int | None = None,
) -> Bounds:
    """Recomputes Shinoda's bounds, or with `tight` proves better ones, which is slow for shogi.

    His paper covers only shogi, so the other variants always get the tight bounds.

    >>> f"{bounds().lower:.2e}"
    '4.65e+62'
    """
    (data, text), (lower, upper), sources = _native.bounds(
        choice("variant", variant), bool(tight), choice("lang", lang), thread_count(threads)
    )
    best = {"lower": int(lower), "upper": int(upper)}
    result = Bounds(json.loads(data, object_hook=_with_integers) | best, text)
    result.sources = list(map(Result, json.loads(sources)))
    return result


def _with_integers(data: dict[str, Any]) -> dict[str, Any]:
    """JSON holds big integers as decimal strings."""
    return {
        key: int(value) if isinstance(value, str) and value.isdecimal() else value
        for key, value in data.items()
    }


class Estimate(Result):
    """An estimate of the number of reachable positions with sente to move: ``estimate --json``.

    ``history`` has the estimate as it stood at intervals during the run, for plotting.
    """

    __slots__ = ("history",)
    _headline = ("variant", "estimate", "std_error", "samples")
    history: list["Estimate"]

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


def estimate(
    samples: Count | None = None,
    seed: Count = 1,
    *,
    precision: float | None = None,
    method: Method = "sweep",
    sampler: int | None = None,
    confidence: float | None = None,
    variant: Variant = "shogi",
    max_nodes: Count | None = None,
    lang: Lang = "en",
    threads: int | None = None,
) -> Estimate:
    """Estimates the number of reachable positions by sampling.

    Args:
        samples: How many. By default about five seconds' worth on two cores.
        seed: It gives the same result on any number of threads, and on the command line.
        precision: Take enough samples for this relative standard error, in place of `samples`.
        method: How samples are drawn and judged.
        sampler: The version of the method, to repeat an earlier run. By default the latest.
        confidence: The level of the interval, by default 0.95.
        variant: The game.
        max_nodes: The budget of each full search. If it is so small that the figure cannot be
            quoted, there is a RuntimeWarning.
        lang: The language of the result's text.
        threads: How many threads to use. By default one for each core.
    """
    if samples is not None and precision is not None:
        raise InvalidInput("give samples or precision, not both")
    options = as_json(
        samples=maybe_count("samples", samples),
        seed=count("seed", seed),
        precision=precision,
        method=method,
        sampler=None if sampler is None else count("sampler", sampler, 1, 2**32 - 1),
        confidence=confidence,
        variant=variant,
        max_nodes=maybe_count("max_nodes", max_nodes),
        lang=lang,
    )
    shown, warning = _native.estimate(options, thread_count(threads))
    if warning is not None:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    history = [Estimate(json.loads(data), text) for data, text in shown]
    for index, earlier in enumerate(history):
        earlier.history = history[: index + 1]
    return history[-1]


@functools.cache
def _numbering(variant: str) -> _native.Numbering:
    return _native.Numbering(as_json(variant=variant))


def sample(
    n: Count = 1,
    seed: Count = 1,
    *,
    reachable: bool = False,
    variant: Variant = "shogi",
    threads: int | None = None,
) -> list[str]:
    """Draws `n` positions uniformly, as SFEN. A longer list from one seed extends a shorter one.

    They have sente to move, and none of Shinoda's faults A to E. With `reachable` they are drawn
    from the reachable positions only.
    """
    size = count("n", n, 0, 10**8)
    return _numbering(variant).sample(
        size, count("seed", seed), bool(reachable), thread_count(threads)
    )


def rank(position: Position, *, variant: Variant = "shogi") -> int:
    """The number of a position that has sente to move and none of the faults A to E.

    >>> unrank(rank("startpos"))
    'lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1'
    """
    return int(_numbering(variant).rank(source(position)))


def unrank(number: SupportsIndex | str, *, variant: Variant = "shogi") -> str:
    """The position with this number, as SFEN. The number may be a string of decimal digits."""
    if not isinstance(number, str):
        # Python refuses to write out a number of thousands of digits.
        number = str(max(-1, min(operator.index(number), _TOO_LARGE_A_RANK)))
    return _numbering(variant).unrank(number)
