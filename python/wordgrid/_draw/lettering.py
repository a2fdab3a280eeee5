"""Lines of text for a sheet. SVG does not wrap text, so widths are estimated here.

Widths are in units of the font size. They follow Arial and err on the wide side, since a reader
may have another font.
"""

import functools
import unicodedata
from collections.abc import Iterable

# The scripts whose letters are about an em wide.
WIDE_SCRIPTS = "TAMIL", "MALAYALAM", "SINHALA", "MYANMAR"


@functools.cache
def _advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(character) == "So":
        return 1.25
    if unicodedata.name(character, "").startswith(WIDE_SCRIPTS):
        return 1.02
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%—…ЖШЩЮЫФжшщюф":
        return 1.02
    if character in " ijlftI.,:;!'’-/()":
        return 0.33
    return 0.76 if character.isupper() else 0.58 if character.isascii() else 0.68


def width(line: str) -> float:
    """Return about how wide a line is."""
    return sum(map(_advance, line))


def wrapped(phrase: str, room: float, start: str = "") -> list[str]:
    """Break a phrase into lines at its spaces, and inside a word that is wider than the room.

    `start` comes before it, and is broken only if it is wider than the room too.
    """
    lines: list[str] = []
    used = 0.0
    for word in [*([start] if 0 < width(start) <= room else start.split()), *phrase.split()]:
        if lines and used + width(" " + word) <= room:
            word = " " + word
        else:
            lines.append("")
            used = 0
        first = 0
        for at, character in enumerate(word):
            is_mark = unicodedata.category(character).startswith("M")
            if used and used + _advance(character) > room and not is_mark:
                lines[-1] += word[first:at]
                lines.append("")
                first, used = at, 0
            used += _advance(character)
        lines[-1] += word[first:]
    return lines


def is_right_to_left(phrases: Iterable[str]) -> bool:
    """Tell whether the first letter is of a script such as Hebrew or Arabic."""
    kinds = (unicodedata.bidirectional(character) for phrase in phrases for character in phrase)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def number(value: float) -> str:
    """Return a coordinate in few digits."""
    return f"{round(value, 2):g}"
