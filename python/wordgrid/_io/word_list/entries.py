"""What a cell of a word list is: a word, a phrase, a number, or none of them."""

import re
from typing import NamedTuple

# What is neither on a tile nor part of a spelling, as an apostrophe, a hyphen or a full stop is.
GLUE = '0123456789!"#$%&()*+,/:;<=>?@[\\]^_`{|}~×§¶°†‡•→，、'
GLUED = re.compile(f"[{re.escape(GLUE)}]")
# A count, a rank or a date, in any country's notation.
NUMBER = re.compile(r"[-+−(#$€£]?\s*+[.,]?\d[\d\s.,，．'’:/T-]*+([eE][-+]?\d+)?\s*+[%)€Z]?")
LETTER = re.compile(r"[^\W\d_]")
# Quotes, perhaps in the brackets of a printed list.
QUOTED = re.compile(r"""[\[({]*+(['"])(.*)\1[\])}]*""")
NOTE = r"\([^()]*+\)|\[[^][]*+\]|\{[^{}]*+\}"
# A line break in markup, which ends an answer as a slash or a comma does.
BREAK = "\u2028"
VARIANTS = re.compile(f"[/,;{BREAK}]")


class Row(NamedTuple):
    """The cells of a line, or of a record in JSON."""

    # Counts from 1.
    number: int
    cells: list[str]


def unquoted(cell: str) -> str:
    """Return a cell without its padding and its quotes."""
    cell = cell.strip()
    quoted = QUOTED.fullmatch(cell)
    return quoted[2].strip() if quoted else cell


def entry_of(cell: str, phrases: bool) -> str:
    """Return the word or the phrase in a cell, without notes and variants, or `""` for none."""
    if cell.isalpha():
        return cell
    text = re.sub(NOTE, "", unquoted(cell)).strip()
    if phrases:
        text = VARIANTS.split(text, maxsplit=1)[0]
    words = text.split(maxsplit=-1 if phrases else 1)
    is_entry = LETTER.search(text) and not NUMBER.fullmatch(text) and (phrases or len(words) == 1)
    return " ".join(words) if is_entry else ""
