"""Exact counts for each ply, and the tables that the project has recorded."""

from typing import overload

from . import _native
from ._arguments import (
    By,
    Count,
    Lang,
    Position,
    Variant,
    as_json,
    choice,
    count,
    maybe_count,
    options,
)
from ._runs import Census, Estimate, File, Shard, ShardName, result, run


@overload
def census(
    plies: Count,
    *,
    shard: None = ...,
    mates: bool = ...,
    memory: Count | None = ...,
    checkpoint: File | None = ...,
    variant: Variant | None = ...,
    handicap: str | None = ...,
    start: Position | None = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Census: ...
@overload
def census(
    plies: Count,
    *,
    shard: ShardName,
    mates: bool = ...,
    memory: Count | None = ...,
    checkpoint: File | None = ...,
    variant: Variant | None = ...,
    handicap: str | None = ...,
    start: Position | None = ...,
    lang: Lang = ...,
    threads: int | None = ...,
) -> Shard: ...
def census(
    plies: Count,
    *,
    shard: ShardName | None = None,
    mates: bool = False,
    memory: Count | None = None,
    checkpoint: File | None = None,
    variant: Variant | None = None,
    handicap: str | None = None,
    start: Position | None = None,
    lang: Lang = "en",
    threads: int | None = None,
) -> Census | Shard:
    """Counts exactly the games, the positions and the mates at each ply up to `plies`.

    Args:
        mates: Count only the mates of the last ply, which goes about three plies deeper.
        memory: The most bytes to use, by default 2 GiB. Fewer cost time, never correctness.

    `shard` and `checkpoint` are those of `estimate`, and the other arguments those of `check`.

    >>> [row.positions for row in census(3).rows]
    [1, 30, 900, 13560]
    """
    question = options(variant=variant, handicap=handicap, start=start, lang=lang)
    settings = as_json(
        plies=count("plies", plies, 0, 2**32 - 1),
        mates=bool(mates),
        memory=maybe_count("memory", memory),
    )
    found: Census | Shard = result(
        _native.census(question, settings, run(shard, checkpoint, lang, threads))
    )
    return found


def recorded_census(variant: Variant = "shogi", *, lang: Lang = "en") -> Census:
    """The deepest census of a game that the project has taken, from the records of its runs.

    For shogi the last rows have only mates.

    >>> recorded_census().rows[7].mate_positions
    11
    """
    found: Census = result(
        _native.recorded_census(choice("variant", variant), choice("lang", lang))
    )
    return found


def recorded_estimate(by: By, *, lang: Lang = "en") -> Estimate:
    """The project's long run of ``estimate(by=by)`` for shogi, from its record.

    >>> [part.value for part in recorded_estimate("check").by]
    ['none', 'check', 'mate']
    """
    found: Estimate = result(_native.recorded_estimate(choice("by", by), choice("lang", lang)))
    return found
