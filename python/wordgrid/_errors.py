"""The package's exceptions. The Rust core raises these same classes."""

from enum import StrEnum
from typing import Self


class Argument(StrEnum):
    """An argument that an error suggests, as Python spells it. The command line has flags."""

    COLUMN = "column="
    CP1252 = 'encoding="cp1252"'
    SHAPE = "shape=(rows, columns)"
    UTF_16_LE = 'encoding="utf-16-le"'


class InputError(ValueError):
    """Input that cannot be read. It keeps the parts of its message, for the command line."""

    _parts: tuple[str, ...] = ()

    @classmethod
    def _of(cls, *parts: str) -> Self:
        """Return an error whose message is `parts` joined. Each is text or an `Argument`."""
        error = cls("".join(parts))
        error._parts = parts
        return error

    @classmethod
    def _at(cls, place: str, cause: "InputError") -> Self:
        """Return `cause` as this class, with a place such as a file or a line before it."""
        return cls._of(f"{place}: ", *(cause._parts or [str(cause)]))


class BoardError(InputError):
    """A board cannot be read. The message names the row, counting from 1, and the cause."""


class WordListError(InputError):
    """A word list or a compiled dictionary cannot be read, or is past a limit."""


class GenerationError(RuntimeError):
    """The board that was asked for cannot be made, or not in time. The message says why."""


def needs_shape(cause: str) -> BoardError:
    """Return the error for tiles that have no rows and make no square. The Rust core calls this."""
    return BoardError._of(cause, "; give ", Argument.SHAPE, ', or end each row with "/"')
