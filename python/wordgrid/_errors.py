"""The package's exceptions. The Rust core raises these same classes.

A message names an argument as Python spells it, in backticks. The command line puts its flag there.
"""

from ._public import public


class InputError(ValueError):
    """Input that cannot be read."""


@public
class BoardError(InputError):
    """A board cannot be read. The message names the row, counting from 1, and the cause."""


@public
class WordListError(InputError):
    """A word list or a compiled dictionary cannot be read, or is past a limit."""


@public
class GenerationError(RuntimeError):
    """The board that was asked for cannot be made, or not in time. The message says why."""
