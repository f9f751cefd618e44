"""The exception for bad input."""

from typing import Any


class InvalidInput(ValueError):
    """A position, a deal or an option that cannot be used. What does not apply is None.

    Attributes:
        line: The line of the mistake, from 1.
        column: The character in that line, from 1.
        file: The file that it is in.
        cause: The mistake as data, with a stable ``code``.
        index: Which of the items given to `check_many` it is, from 0.
    """

    __module__ = "shogi_reach"

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        file: str | None = None,
        cause: dict[str, Any] | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(message)
        self.line = line
        self.column = column
        self.file = file
        self.cause = cause
        self.index = index
