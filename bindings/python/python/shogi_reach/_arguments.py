"""What the functions take, and how it is passed on to Rust."""

import json
import math
import operator
import os
import re
from pathlib import Path
from typing import (
    Any,
    Literal,
    Protocol,
    SupportsIndex,
    TypeAlias,
    cast,
    get_args,
    runtime_checkable,
)

from . import _native
from ._errors import InvalidInput


class _Board(Protocol):
    def sfen(self) -> str | bytes: ...


class _Result(Protocol):
    @property
    def sfen(self) -> str | None: ...


@runtime_checkable
class OpenFile(Protocol):
    def read(self, size: int = ..., /) -> str | bytes: ...


Position: TypeAlias = str | bytes | os.PathLike[str] | OpenFile | _Board | _Result
"""Text in any form that is read, a path, an open file, a board with ``sfen()``, or a result."""

Source: TypeAlias = str | bytes | os.PathLike[str]
Count: TypeAlias = SupportsIndex | float
"""A whole number. ``1e6`` will do."""

Variant: TypeAlias = Literal["shogi", "minishogi", "gorogoro", "judkins"]
Lang: TypeAlias = Literal["en", "ja"]
Side: TypeAlias = Literal["sente", "gote"]
Effort: TypeAlias = Literal["quick", "normal", "deep"]
GameFormat: TypeAlias = Literal["usi", "kif", "ki2", "csa"]
Method: TypeAlias = Literal["sweep", "plain", "naive"]
By: TypeAlias = Literal["in-hand", "promoted", "check"]
Ply: TypeAlias = int | Literal["last", "all"]

_CHOICES = {
    "variant": Variant,
    "lang": Lang,
    "attacker": Side,
    "effort": Effort,
    "format": GameFormat,
    "method": Method,
    "by": By,
}
_SUFFIXES = (".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".jkf", ".bod", ".sfen", ".usi")
_LINK = re.compile(r"https?://|www\.|lishogi\.org/")
_MAX_THREADS = 1024


def source(position: Position) -> Source:
    """Text or a path. A string is a path only if it ends as the name of a shogi file does."""
    if isinstance(position, str):
        if "." in position and _is_file_name(position):
            return Path(position)
        return position
    if isinstance(position, bytes | os.PathLike):
        return position
    if _is_open_file(position):
        return cast(OpenFile, position).read()
    sfen = getattr(position, "sfen", None)
    text = sfen() if callable(sfen) else sfen
    if not isinstance(text, str | bytes):
        raise TypeError(
            "a position is text, a path, an open file, or an object with an sfen() method, "
            f"not {type(position).__name__}"
        )
    return text


def _is_file_name(text: str) -> bool:
    if not text[-5:].lower().endswith(_SUFFIXES):
        return False
    return not ("\n" in text or "#" in text or _LINK.match(text))


def _is_open_file(thing: object) -> bool:
    # A data frame may have a column called read. The wrappers of tempfile have it as an attribute.
    return callable(getattr(thing, "read", None))


def is_one(positions: object) -> bool:
    """Whether this is one source of positions, and not a collection of them."""
    # A data frame may have a column called sfen, so the class is asked.
    is_text = isinstance(positions, str | bytes | os.PathLike)
    return is_text or hasattr(type(positions), "sfen") or _is_open_file(positions)


def count(name: str, value: Count, least: int = 0, most: int = 2**64 - 1) -> int:
    """`value` as an int within its limits."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool | float) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise InvalidInput(f"{name} must be from {least} to {most}, not {number}")
    return number


def maybe_count(name: str, value: Count | None, least: int = 1) -> int | None:
    return None if value is None else count(name, value, least)


def thread_count(threads: int | None) -> int:
    """0 stands for one thread on each core."""
    return 0 if threads is None else count("threads", threads, 1, _MAX_THREADS)


def choice(name: str, value: str) -> str:
    names = get_args(_CHOICES[name])
    if value not in names:
        raise InvalidInput(f"{name} must be one of {', '.join(names)}, not {value!r}")
    return value


def as_json(**keywords: Any) -> str:
    """Those that are None are left to the library's defaults."""
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in given.keys() & _CHOICES.keys():
        choice(name, given[name])
    for name, value in given.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise InvalidInput(f"{name} must be a finite number, not {value}")
    return json.dumps(given, ensure_ascii=False)


def options(
    *,
    variant: Variant | None = None,
    start: Position | None = None,
    ply: Ply | None = None,
    max_nodes: Count | None = None,
    **others: Any,
) -> str:
    """The library's options for a question about positions."""
    return as_json(
        variant=variant,
        only_variant=variant is not None,
        start=None if start is None else _native.text(source(start)),
        ply=None if ply is None else str(ply),
        max_nodes=maybe_count("max_nodes", max_nodes),
        **others,
    )
