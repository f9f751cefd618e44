"""Problems of clues: 推理将棋."""

import os
import sys

from . import _native, _runs
from ._answers import Deduced
from ._arguments import (
    Count,
    GameFormat,
    Lang,
    Position,
    as_json,
    maybe_count,
    options,
    source,
    thread_count,
)


def deduce(
    clues: Position,
    *,
    without_each: bool = False,
    intended: Position | None = None,
    listed: int | None = None,
    format: GameFormat | None = None,
    stop_after: Count | None = None,
    max_nodes: Count | None = None,
    memory: Count | None = None,
    cache: _runs.File | None = None,
    lang: Lang = "en",
    threads: int | None = None,
) -> Deduced:
    """Counts the mating games that fit some clues, and lists a few.

    Args:
        clues: Their text, or a `Path`, an open file or the bytes of one.
        without_each: Also count the games without each clue, to show any that is needless.
        intended: The intended game. If there are others, clues are proposed that leave only it.
        memory: The most bytes to use, by default 2 GiB.
        cache: The folder that keeps the mates in 10 plies. Finding them takes some minutes the
            first time, with progress on standard error. By default it is the command's.

    The other arguments are those of `solve`.

    >>> found = deduce("mate 8; #1: G; #7: G; 1 piece of G")
    >>> found.verdict, found.clues[0].meaning
    ('sound', 'Ply 1 is by a gold.')
    """
    settings = as_json(
        without_each=bool(without_each),
        intended=None if intended is None else _native.text(source(intended)),
        listed=maybe_count("listed", listed, 0),
        stop_after=maybe_count("stop_after", stop_after),
        max_nodes=maybe_count("max_nodes", max_nodes),
        memory=maybe_count("memory", memory),
        cache=None if cache is None else os.fspath(cache),
    )
    text, question = _native.text(source(clues)), options(format=format, lang=lang)
    found: Deduced = _runs.result(
        _native.deduce(text, question, settings, thread_count(threads), _say)
    )
    return found


def _say(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)
