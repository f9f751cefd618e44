"""JSON objects as Python objects."""

import enum
import json
from typing import Any, ClassVar, Generic, NoReturn, TypeVar, overload

_T = TypeVar("_T")


class Word(str, enum.Enum):
    """A member is equal to its string, and prints as it."""

    def __str__(self) -> str:
        return str.__str__(self)

    def __repr__(self) -> str:
        return str.__repr__(self)


class Verdict(Word):
    """Whether a position can arise in play."""

    REACHABLE = "reachable"
    UNREACHABLE = "unreachable"
    UNKNOWN = "unknown"
    """The budget ran out."""
    INCOMPLETE = "incomplete"
    """The diagram lacks a king or some pieces."""
    INVALID = "invalid"
    """The text is no position. Only ``check_many(errors="keep")`` gives this."""


class Soundness(Word):
    """How many games of one length lead to a diagram."""

    SOUND = "sound"
    """Exactly one."""
    COOKED = "cooked"
    """Two or more."""
    UNSOLVABLE = "unsolvable"
    """None."""
    UNKNOWN = "unknown"
    """The budget ran out before that was known."""


class Key(Generic[_T]):
    """An attribute that is a JSON key. It is None where the JSON leaves the key out."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> "Key[_T]": ...
    @overload
    def __get__(self, result: "Result", owner: type) -> _T: ...
    def __get__(self, result: "Result | None", owner: type) -> Any:
        if result is None:
            return self
        return result._wrap(self._name, result._json().get(self._name))


class Result:
    """A JSON object whose keys are attributes. Objects within it are results too.

    ``result["A-B"]`` reads a key that is no Python name, and ``print`` gives the command line's
    text.
    """

    __slots__ = ("_data", "_text")

    _verdicts: ClassVar[type[Word]] = Verdict
    _headline: ClassVar[tuple[str, ...]] = ()
    """The keys that ``repr`` shows, unless it is all of them."""

    def __init__(self, data: dict[str, Any], text: str | None = None) -> None:
        self._data = data
        self._text = text

    def to_dict(self) -> dict[str, Any]:
        """A copy in plain dicts, lists, strings and numbers, such as a row for pandas."""
        copy: dict[str, Any] = _copy(self._json())
        return copy

    def _json(self) -> dict[str, Any]:
        return self._data

    def _wrap(self, key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return Result(value)
        if isinstance(value, list):
            return [self._wrap(key, item) for item in value]
        return self._verdicts(value) if key == "verdict" else value

    def __getitem__(self, key: str) -> Any:
        return self._wrap(key, self._json()[key])

    def __contains__(self, key: str) -> bool:
        return key in self._json()

    # Without this, Python would iterate by asking for the keys 0, 1, 2...
    __iter__ = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self:
            raise AttributeError(f"{type(self).__name__} has no key {name!r}")
        return self[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *filter(str.isidentifier, self._json())})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result) or type(other) is not type(self):
            return NotImplemented
        return self._json() == other._json()

    def __hash__(self) -> int:
        return hash(json.dumps(self._json(), sort_keys=True))

    def __repr__(self) -> str:
        shown = (f"{key}={getattr(self, key)!r}" for key in self._headline or self._json())
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self) -> str:
        return repr(self) if self._text is None else self._text.rstrip("\n")


class Judged(Result):
    """A result with a verdict."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        # `if check(position):` would otherwise pass for every verdict.
        raise TypeError(f"{type(self).__name__} is neither true nor false; compare its .verdict")


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
