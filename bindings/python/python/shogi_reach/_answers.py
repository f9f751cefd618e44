"""What is found out about a position."""

import json
import os
from pathlib import Path
from typing import Any

from . import _native
from ._arguments import GameFormat, choice
from ._results import Judged, Key, Result, Soundness, Verdict

# Calling the enum is several times as slow, which shows in `check_many`.
_VERDICTS = {verdict.value: verdict for verdict in Verdict}


class Answer(Judged):
    """Whether a position can arise in play, with the evidence: a line of ``check --json``."""

    # The JSON is written and parsed only when a key is read, which keeps `check_many` as fast as
    # the library.
    __slots__ = ("_again", "_games", "_handle", "_options")
    _games: dict[str, str | None]
    """In a pickle, the input's moves and the proof game."""
    _again: str | None
    """In a pickle of version 0.1, the text to check for the proof game."""
    _headline = ("verdict", "sfen", "reason")

    sfen = Key[str | None]()
    """The position judged: the one given, or one of its completions. None if invalid."""
    reason = Key[str]()
    cause = Key[Result]()
    """The reason as data, with a stable ``code``."""
    proof = Key[list[str] | None]()
    """A game that leads to the position, in USI, if one was asked for."""
    shortest = Key[bool | None]()
    """Whether that game is proven to be a shortest one."""
    least_plies = Key[int | None]()
    """With a game: it is proven that none has fewer plies than this."""
    has_predecessor = Key[bool | None]()
    nodes = Key[int]()
    line = Key[int]()
    column = Key[int | None]()
    file = Key[str | None]()
    used = Key[str | None]()
    """Which position of a record this is, in words."""
    format = Key[str | None]()
    ply = Key[int | None]()
    plies = Key[int | None]()
    title = Key[str | None]()
    foul = Key[str | None]()
    variant = Key[str | None]()
    """The game that it was judged in, unless that is standard shogi."""
    handicap = Key[str | None]()
    hint = Key[str | None]()
    faults = Key[list[Result] | None]()
    """The static faults, each with ``code``, ``reason`` and ``squares``."""
    refutation = Key[Result | None]()
    """The tree of retractions that all fail."""
    completion = Key[Result | None]()
    sides = Key[Result | None]()
    """The verdict for each side to move, if the diagram names none."""

    def __init__(self, handle: _native.Answer | None, options: str) -> None:
        self._handle = handle
        self._options = options

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self._data["verdict"] if self._handle is None else self._handle.verdict()]

    def game_text(self, format: GameFormat = "kif") -> str:
        """The proof game as the text of a file."""
        text = self._whole().game_text(choice("format", format))
        if text is None:
            raise ValueError(self._why_no_game())
        return text

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, in the form that the name's ending asks for.

        ``.svg`` is the diagram, and ``.html`` a page that steps through the game or the refutation.
        The others hold the game: ``.kif`` and ``.ki2`` in Shift_JIS, ``.kifu``, ``.ki2u`` and
        ``.csa`` in UTF-8, and USI under any other name. If it fails, the file is as it was.
        """
        whole, ending = self._whole(), Path(path).suffix[1:].lower()
        if ending in ("svg", "html"):
            picture = whole.svg() if ending == "svg" else whole.html()
            contents = None if picture is None else picture.encode()
        else:
            contents = whole.game_file(ending)
        if contents is None:
            raise ValueError(self._why_no_game())
        _native.write_file(path, contents)

    def _why_no_game(self) -> str:
        if self.verdict != Verdict.REACHABLE:
            return f"there is no game, since the position is {self.verdict}"
        return self.hint or "there is no game; check the position with proof=True"

    def _json(self) -> dict[str, Any]:
        if not hasattr(self, "_data"):
            self._data = json.loads(self._whole().json())
        return self._data

    def _whole(self) -> _native.Answer:
        """The answer in Rust."""
        if self._handle is None:
            if self.sfen is None:
                raise ValueError(self.reason)
            earlier = json.dumps(self._data | self._pickled_games())
            self._handle = _native.recall(earlier, self._options)
        return self._handle

    def _pickled_games(self) -> dict[str, str | None]:
        if hasattr(self, "_again") and not hasattr(self, "_games"):
            options = json.loads(self._options) | {"ply": None, "handicap": self.handicap}
            again = (
                self._again
                and self.proof is not None
                and _native.check(self._again, json.dumps(options), 0)
            )
            self._games = {"game": again.game_text("usi") if again else None}
        if not hasattr(self, "_games"):
            self._games = {"played": self._whole().played(), "game": self._whole().game_text("usi")}
        return self._games

    def __reduce__(self) -> tuple[Any, ...]:
        slots = {"_data": self._json(), "_text": str(self), "_games": self._pickled_games()}
        return type(self), (None, self._options), (None, slots)

    def __str__(self) -> str:
        return getattr(self, "_text", None) or self._whole().text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return None if self.sfen is None else self._whole().svg()


class Predecessor(Judged):
    """A position from which some moves lead to the one given: a line of ``retract --json``."""

    __slots__ = ()
    _headline = ("move", "captured", "verdict", "sfen")

    move = Key[str]()
    """The earliest of the moves, in USI."""
    japanese = Key[str]()
    captured = Key[str | None]()
    """The piece that it took, as in SFEN."""
    sfen = Key[str]()
    """The position before it."""
    verdict = Key[Verdict]()
    depth = Key[int]()
    moves = Key[list[str]]()
    """All the moves, in the order of play."""
    sente_king = Key[list[str] | None]()
    """If sente's king is missing, its squares in the diagram that make this reachable."""
    gote_king = Key[list[str] | None]()
    line = Key[int]()
    variant = Key[str | None]()
    file = Key[str | None]()

    def _repr_svg_(self) -> str:
        return _native.diagram(self.sfen, f"before {self.move}: {self.verdict}", self.move)


class Forced(Judged):
    """The end of the history that every game shares: a line of ``retract --forced --json``."""

    __slots__ = ()
    _headline = ("verdict", "forced", "moves", "choices")

    sfen = Key[str]()
    verdict = Key[Verdict]()
    forced = Key[int]()
    """How many plies back the history is determined."""
    moves = Key[list[str]]()
    steps = Key[list[Predecessor]]()
    """The same moves with the position before each, the latest first."""
    choices = Key[int]()
    """How many moves can have come before those."""
    from_start = Key[bool]()
    complete = Key[bool]()
    """False if an unknown verdict leaves open whether more is determined."""
    line = Key[int]()
    variant = Key[str | None]()
    file = Key[str | None]()

    def _wrap(self, key: str, value: Any) -> Any:
        return list(map(Predecessor, value)) if key == "steps" else super()._wrap(key, value)

    def _repr_svg_(self) -> str:
        return _native.diagram(self.sfen, str(self).splitlines()[-1], None)


class Solved(Judged):
    """The games of one length that lead to a position: a line of ``solve --json``."""

    __slots__ = ("_games", "_summary")
    _verdicts = Soundness
    _headline = ("verdict", "plies", "games", "complete")
    _games: list[str]
    _summary: str

    sfen = Key[str]()
    plies = Key[int | None]()
    """The length. None if the least was asked for, and no game was found."""
    games = Key[int | None]()
    """How many games there are, with repetition rules ignored. None unless `complete`."""
    complete = Key[bool]()
    """Whether the search ran to its end."""
    solutions = Key[list[list[str]]]()
    """A few of the games, in USI."""
    verdict = Key[Soundness]()
    reason = Key[str]()
    at_least = Key[int | None]()
    """How many games were found before the search stopped, if it did."""
    parting = Key[int | None]()
    """The first ply, from 1, at which two games differ."""
    comparison = Key[Result | None]()
    """For a cook: how the others differ from ``game``. Each of ``order``, ``promotion``,
    ``order_and_promotion`` and ``route`` has ``games`` and an ``example``, or None for either."""
    least_plies = Key[int | None]()
    cause = Key[Result | None]()
    frozen = Key[list[str] | None]()
    handicap = Key[str | None]()
    records = Key[list[str] | None]()
    """The listed games as the texts of files, if a format was asked for."""
    list_cut = Key[bool | None]()
    """True if the count is whole, but listing the games was stopped early."""
    nodes = Key[int]()
    line = Key[int]()
    variant = Key[str | None]()
    file = Key[str | None]()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the listed games, as `Answer.save` does one. In KIF they are variations."""
        if not self.solutions:
            raise ValueError("no game is listed")
        options = json.dumps({"variant": self.variant or "shogi"})
        contents = _native.games_file(self._games, options, self._summary, Path(path).suffix[1:])
        _native.write_file(path, contents)

    def _repr_svg_(self) -> str:
        return _native.diagram(self.sfen, f"{self.verdict}: {self.reason}", None)


class Reading(Result):
    """A clue, and what it was taken to mean."""

    __slots__ = ()

    text = Key[str]()
    meaning = Key[str]()
    games_without = Key[int | None]()
    """With ``without_each``: how many games fit the other clues, if they were all counted."""
    at_least_without = Key[int | None]()
    """How many were found, if that count was stopped."""
    needless = Key[bool | None]()
    """True if the games are known to be the same without it."""


class Deduced(Solved):
    """The mating games that fit some clues: ``deduce --json``. ``sfen`` is the end of game 1."""

    __slots__ = ()

    clues = Key[list[Reading]]()
    proposals = Key[list[Reading] | None]()
    """For a cook with an intended game: single clues that leave only that game."""

    def _wrap(self, key: str, value: Any) -> Any:
        is_reading = key in ("clues", "proposals") and isinstance(value, dict)
        return Reading(value) if is_reading else super()._wrap(key, value)


class Extension(Judged):
    """A problem after one more move: a line of ``solve --extend --json``."""

    __slots__ = ()
    _verdicts = Soundness
    _headline = ("move", "verdict")

    move = Key[str]()
    sfen = Key[str]()
    plies = Key[int]()
    verdict = Key[Soundness]()
    """Sound, or unknown where the search was stopped."""
    solutions = Key[list[list[str]]]()


class Diagram:
    """A picture of a position, which Jupyter shows. ``svg`` is its source."""

    __slots__ = ("sfen", "svg")

    def __init__(self, sfen: str, caption: str = "") -> None:
        self.sfen = sfen
        self.svg = _native.diagram(sfen, caption, None)

    def __repr__(self) -> str:
        return f"Diagram({self.sfen!r})"

    def _repr_svg_(self) -> str:
        return self.svg
