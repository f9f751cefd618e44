"""How many shogi positions can arise in play, and can this one?

>>> import shogi_reach
>>> answer = shogi_reach.check("6G1k/8P/8K/9/9/9/9/9/9 w 2r2b3g4s4n4l17p")
>>> answer.verdict == "unreachable"
True
>>> answer.reason
'the only last move, P*1b, is pawn-drop mate'

The attributes of a result are the keys of the command line's JSON.
"""

from . import _native, solitaire
from ._answers import Answer, Deduced, Diagram, Extension, Forced, Predecessor, Solved
from ._arguments import Position
from ._census import census, recorded_census, recorded_estimate
from ._counting import bounds, estimate, rank, sample, unrank
from ._deducing import deduce
from ._errors import InvalidInput
from ._positions import check, check_many, diagram, figure, forced, iter_retract, retract
from ._results import Result, Soundness, Verdict
from ._runs import Bounds, Census, Estimate, Shard, merge
from ._solving import extend, solve

__version__: str = _native.VERSION

RANK_ORDER: int = _native.RANK_ORDER
"""The version of the numbering that `rank` and `unrank` use. Keep it with stored ranks."""

__all__ = [
    "RANK_ORDER",
    "Answer",
    "Bounds",
    "Census",
    "Deduced",
    "Diagram",
    "Estimate",
    "Extension",
    "Forced",
    "InvalidInput",
    "Position",
    "Predecessor",
    "Result",
    "Shard",
    "Solved",
    "Soundness",
    "Verdict",
    "bounds",
    "census",
    "check",
    "check_many",
    "deduce",
    "diagram",
    "estimate",
    "extend",
    "figure",
    "forced",
    "iter_retract",
    "merge",
    "rank",
    "recorded_census",
    "recorded_estimate",
    "retract",
    "sample",
    "solitaire",
    "solve",
    "unrank",
]
