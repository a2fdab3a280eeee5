"""What every layout shares: its form, and whether a cell is a word, a number, or neither."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

# What is neither on a tile nor part of a spelling, as an apostrophe, a hyphen or a full stop is.
GLUE = '0123456789!"#$%&()*+,/:;<=>?@[\\]^_`{|}~×§¶°†‡•→，、'
GLUED = re.compile(f"[{re.escape(GLUE)}]")
NUMBER = re.compile(r"[-+−(#$€£]?\s*[.,]?\d[\d\s.,，．'’:/T-]*+([eE][-+]?\d+)?\s*[%)€Z]?")
QUOTED = re.compile(r"""[\[({]*(['"])(.*)\1[\])}]*""")
SPACE = re.compile(r"\s")
LETTER = re.compile(r"[^\W\d_]")


class Layout(NamedTuple):
    """How to read a list."""

    # Every line but blank ones and comments, or every piece of a long line, or every JSON value.
    entries: Iterable[Any]
    # An entry's words, one a line. `None` if it is meant to have none, as a title or a header is.
    words_of: Callable[[Any], str | None]
    # Text that has nothing but a word on each line, and so needs no reading.
    plain_blocks: Sequence[str] = ()
    # What to warn of in any case.
    note: str = ""
    # What an entry says of its word, such as a definition.
    clue_of: Callable[[Any], str] = lambda entry: ""


def is_number(cell: str) -> bool:
    """Tell whether a cell is a count, a rank or a date, in any country's notation."""
    return NUMBER.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Tell whether a cell is one word. Apostrophes, hyphens and the like are allowed."""
    if cell.isalpha():
        return True
    return bool(LETTER.search(cell)) and not SPACE.search(cell) and not is_number(cell)


def is_phrase(cell: str) -> bool:
    """Tell whether a cell is one word or several."""
    return bool(LETTER.search(cell)) and not is_number(cell)


def unquoted(cell: str) -> str:
    """Return a cell without padding, quotes, or the brackets of a printed list."""
    cell = cell.strip()
    quoted = QUOTED.fullmatch(cell)
    return quoted[2].strip() if quoted else cell
