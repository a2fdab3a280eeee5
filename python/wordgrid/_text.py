"""Small jobs on text that several modules share."""

import re
import sys
import unicodedata
import warnings

# What a tile may have beside letters. On a board that has one of these, a word keeps its own.
TILE_PUNCTUATION = re.compile(r"[-'\u00b7\u2019\u02bc]")
# What could move a terminal's cursor, end a line or a field, or turn text around.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class _Letters(dict[int, int | None]):
    """A table for `str.translate` that drops spaces and punctuation. It fills as it is used."""

    def __missing__(self, code: int) -> int | None:
        character = chr(code)
        # Besides those, a soft hyphen and what people type for an apostrophe.
        is_dropped = character.isspace() or character in "\u00ad`\u00b4\u02bc"
        self[code] = None if is_dropped or unicodedata.category(character)[0] == "P" else code
        return self[code]


_LETTERS, _LETTERS_AND_LINES = _Letters(), _Letters({ord("\n"): ord("\n")})


def letters_of(phrase: str) -> str:
    """Return the part of a phrase that gets tiles: all but spaces and punctuation."""
    return phrase.translate(_LETTERS)


def letters_of_lines(text: str) -> str:
    """Return `letters_of` each line."""
    return text.translate(_LETTERS_AND_LINES)


def printable(text: str) -> str:
    """Return text with its control characters written out, as `\\t` and `\\x1b` are."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 word` or `1,200 words`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def warn(message: str) -> None:
    """Give a `UserWarning`, at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("wordgrid."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
