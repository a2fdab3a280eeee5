"""Small jobs on text that several modules share."""

import re
import sys
import warnings

# What could move a terminal's cursor, end a line or a field, or turn text around.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Return text with its control characters written out, as `\\t` and `\\x1b` are."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 word` or `1,200 words`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def warn(message: str) -> None:
    """Give a `UserWarning`, at the first caller outside this package."""
    frame = sys._getframe()
    level = 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("wordgrid."):
        frame = frame.f_back
        level = level + 1
    warnings.warn(message, stacklevel=level)
