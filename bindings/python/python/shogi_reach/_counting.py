"""How many positions there are, and positions as numbers."""

import functools
import operator
from typing import Any, SupportsIndex, overload

from . import _native
from ._arguments import (
    By,
    Count,
    Lang,
    Method,
    Position,
    Variant,
    as_json,
    count,
    maybe_count,
    source,
    thread_count,
)
from ._runs import Bounds, Estimate, File, Shard, ShardName, result, run

_TOO_LARGE_A_RANK = 10**100


@overload
def bounds(
    tight: bool = ...,
    *,
    shard: None = ...,
    tightest: bool = ...,
    checkpoint: File | None = ...,
    variant: Variant = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Bounds: ...
@overload
def bounds(
    tight: bool = ...,
    *,
    shard: ShardName,
    tightest: bool = ...,
    checkpoint: File | None = ...,
    variant: Variant = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Shard: ...
def bounds(
    tight: bool = False,
    *,
    shard: ShardName | None = None,
    tightest: bool = False,
    checkpoint: File | None = None,
    variant: Variant = "shogi",
    lang: Lang = "en",
    threads: int | None = None,
) -> Any:
    """Recomputes Shinoda's bounds, or with `tight` proves better ones, which is slow for shogi.

    His paper covers only shogi, so the other variants always get at least the tight bounds. The
    `tightest` are a long run, which takes `shard` and `checkpoint` as `estimate` does.

    >>> f"{bounds().lower:.2e}"
    '4.65e+62'
    """
    tightness = "tightest" if tightest else "tight" if tight or variant != "shogi" else "paper"
    options = as_json(variant=variant, tightness=tightness)
    return result(_native.bounds(options, run(shard, checkpoint, lang, threads)))


@overload
def estimate(
    samples: Count | None = ...,
    seed: Count = ...,
    *,
    shard: None = ...,
    checkpoint: File | None = ...,
    precision: float | None = ...,
    by: By | None = ...,
    method: Method = ...,
    sampler: int | None = ...,
    confidence: float | None = ...,
    variant: Variant = ...,
    max_nodes: Count | None = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Estimate: ...
@overload
def estimate(
    samples: Count | None = ...,
    seed: Count = ...,
    *,
    shard: ShardName,
    checkpoint: File | None = ...,
    precision: float | None = ...,
    by: By | None = ...,
    method: Method = ...,
    sampler: int | None = ...,
    confidence: float | None = ...,
    variant: Variant = ...,
    max_nodes: Count | None = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Shard: ...
def estimate(
    samples: Count | None = None,
    seed: Count = 1,
    *,
    shard: ShardName | None = None,
    checkpoint: File | None = None,
    precision: float | None = None,
    by: By | None = None,
    method: Method = "sweep",
    sampler: int | None = None,
    confidence: float | None = None,
    variant: Variant = "shogi",
    max_nodes: Count | None = None,
    lang: Lang = "en",
    threads: int | None = None,
) -> Any:
    """Estimates the number of reachable positions by sampling.

    Args:
        samples: How many. By default about five seconds' worth on two cores.
        seed: It gives the same result on any number of threads, and on the command line.
        shard: Run only this part, such as ``"3/8"``, and return a `Shard` for `merge`.
        checkpoint: A file to save progress in, and to resume from if it exists.
        precision: Take enough samples for this relative standard error, in place of `samples`.
        by: Also split the positions into parts, in ``by``. `samples` or `precision` holds for them
            too; with neither, each has a precision of 1e-3.
        method: How samples are drawn and judged.
        sampler: The version of the method, to repeat an earlier run. By default the latest.
        confidence: The level of the interval, by default 0.95.
        variant: The game.
        max_nodes: The budget of each full search. If it is so small that the figure cannot be
            quoted, there is a RuntimeWarning.
        lang: The language of the result's text.
        threads: How many threads to use. By default one for each core.
    """
    options = as_json(
        samples=maybe_count("samples", samples),
        seed=count("seed", seed),
        precision=precision,
        by=by,
        method=method,
        sampler=None if sampler is None else count("sampler", sampler, 1, 2**32 - 1),
        confidence=confidence,
        variant=variant,
        max_nodes=maybe_count("max_nodes", max_nodes),
    )
    return result(_native.estimate(options, run(shard, checkpoint, lang, threads)))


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
