"""Lists whose entries may be several words, and may have clues."""

import re

from ..cells import split
from . import lines, table
from .columns import Column
from .entries import Layout, is_phrase, unquoted

CLUE = re.compile(r"\t| [-–—=] |: ")
BULLET = re.compile(r"^\s*+(?:\d++[.)]?|[-*•–])\s++")
COUNT = re.compile(r"[\s:=][\d.,]++\s*+$")
# A word in capitals, and then its definition or its sounds.
DEFINED = re.compile(r"([^\Wa-z\d_]{2,}+) (?=.*[a-z])|(\S++) (?=(?:[A-Z]{1,2} )*+[A-Z]{2}\d)")


def layout(blocks: list[str], sample: list[str], column: Column) -> Layout:
    """Return the layout of a list with an entry on each line, or all on one."""

    def mostly(pattern: str | re.Pattern[str]) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) > len(sample)

    if column is None and (pieces := _pieces(sample)):
        return Layout(pieces, lambda piece: piece if is_phrase(piece) else "")
    is_defined = 2 * sum(bool(DEFINED.match(line)) for line in sample) > len(sample)
    # A comma is a delimiter only before any clue, and only with more text after it.
    has_cells = mostly(r"^(?:(?! [-–—=] |: )[^\t;,|])*+[\t;,|]++\s*+[^\s;,|]")
    is_sheet = all(map(lines.DELIMITER.search, sample)) and any(map(_has_two_cells, sample))
    if column is not None or ((has_cells or (is_sheet and not mostly(CLUE))) and not is_defined):
        return table.layout(blocks, sample, column, phrases=True)
    is_counted = mostly(COUNT)

    def parts(line: str) -> list[str]:
        line = BULLET.sub("", COUNT.sub("", line) if is_counted else line).strip(" \t,;|")
        if is_defined and (start := DEFINED.match(line)):
            return [start[0].strip(), line[start.end() :]]
        return [unquoted(part) for part in CLUE.split(line, maxsplit=1)]

    def words_of(line: str) -> str | None:
        phrase = parts(line)[0]
        if line == sample[0] and phrase.endswith(":"):
            return None
        return lines.listed_words(phrase) or (phrase if is_phrase(phrase) else "")

    return Layout(lines.content(blocks), words_of, clue_of=lambda line: "".join(parts(line)[1:]))


def _has_two_cells(line: str) -> bool:
    return bool(re.search(r"[^\s;,|]\s*+[;,|]++\s*+[^\s;,|]", line))


def _pieces(sample: list[str]) -> list[str]:
    """Return the entries of a list that is all on one line, perhaps below a title."""
    if len(sample) > 2 or (len(sample) == 2 and not lines.is_one_long_line(sample)):
        return []
    line = re.sub(r"^\s*\w+\s*=\s*(?=[\[({])", "", sample[-1]).strip()
    if len(CLUE.findall(line)) == 1:
        return []
    pieces = [unquoted(cell).strip("[]") for cell in split(re.sub(r"[\t;|，、]", ",", line), ",")]
    # "Isle of Man" is a phrase, but three or more words in one case are a list.
    is_list = len(pieces) == 1 and line.count(" ") > 1 and (line.islower() or line.isupper())
    return line.split() if is_list else list(filter(None, pieces))
