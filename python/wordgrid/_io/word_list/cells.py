"""Tells whether a cell is a word, a number, or neither."""

import re

NUMBER = re.compile(r"[-+−(#$€£]?\s*[.,]?\d[\d\s.,，．'’:/T-]*([eE][-+]?\d+)?\s*[%)€Z]?")
QUOTED = re.compile(r"""[\[({]*(['"])(.*)\1[\])}]*""")
SPACE = re.compile(r"\s")
LETTER = re.compile(r"[^\W\d_]")


def is_number(cell: str) -> bool:
    """Tell whether a cell is a count, a rank or a date, in any country's notation."""
    return NUMBER.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Tell whether a cell is one word. Apostrophes, hyphens and the like are allowed."""
    if cell.isalpha():
        return True
    return bool(LETTER.search(cell)) and not SPACE.search(cell) and not is_number(cell)


def unquoted(cell: str) -> str:
    """Return a cell without padding, quotes, or the brackets of a printed list."""
    cell = cell.strip()
    quoted = QUOTED.fullmatch(cell)
    return quoted[2].strip() if quoted else cell
