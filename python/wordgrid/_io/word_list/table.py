"""Word lists that are tables: splits each line into cells, and keeps the word."""

import re

from ..cells import DELIMITERS, split
from . import lines
from .columns import Column, Columns, NoWordsError, Row, find_columns
from .entries import Layout, is_number, is_word, unquoted

TOTAL = re.compile(r"(?i)(totals?|totale|totaal|sum|summe|gesamt):?")
# A pronouncing dictionary numbers a word's other pronunciations, as in `read(2)`.
VARIANT = re.compile(r"\(\d\)$")


def layout(blocks: list[str], sample: list[str], column: Column, phrases: bool = False) -> Layout:
    """Return the layout of a table, as found in `sample`."""
    delimiter, columns = _delimiter_and_columns(sample, column, phrases)
    first = _cells(sample[min(len(columns.heading), len(sample) - 1)], delimiter)
    last = list(lines.content([blocks[-1][-4096:]]))[-1:]

    def word_of(line: str) -> str | None:
        row = _cells(line, delimiter)
        if len(row) == 1 and row not in columns.heading:
            # A row that was added by hand may have another separator.
            pieces = lines.SEPARATOR.split(row[0], columns.width)
            if len(pieces) == columns.width == 1 + sum(map(is_number, pieces)):
                row = pieces
            elif column is not None and columns.column and line != sample[0]:
                return ""
        word = columns.word_of(row)
        if word and delimiter == " " and len(row) > columns.width and not columns.has_definitions:
            # With spaces between cells, a second word makes a phrase, unless it is a sound.
            after = "".join(row[columns.column + 1 : columns.column + 2])
            word = "" if is_word(after) and (word.isupper() or not after.isupper()) else word
        if word and line in last and TOTAL.fullmatch(word) and _stands_out(row, first, columns):
            return ""
        if word == "" and line == sample[0] and not any(map(is_number, row)):
            return None  # The title.
        return VARIANT.sub("", word) if word and word[-1] == ")" else word

    return Layout(
        lines.content(blocks),
        word_of,
        clue_of=lambda line: columns.clue_of(_cells(line, delimiter)),
    )


def _stands_out(row: Row, first: Row, columns: Columns) -> bool:
    """Tell a row of totals from the word `total`: by its capital, or by its larger number."""

    def size(cells: Row) -> tuple[int, str]:
        digits = re.sub(r"\D", "", "".join([cell for cell in cells if is_number(cell)][-1:]))
        return len(digits), digits

    word, other = columns.word_of(row) or "", columns.word_of(first) or ""
    is_unlike = (word.islower(), word.isupper()) != (other.islower(), other.isupper())
    return any(map(is_number, row)) and (is_unlike or size(row) > size(first))


def _delimiter_and_columns(sample: list[str], column: Column, phrases: bool) -> tuple[str, Columns]:
    def is_common(delimiter: str) -> bool:
        return 2 * sum(delimiter in line for line in sample) >= len(sample)

    # After a word in capitals and a space, commas and the like belong to its definition.
    firsts = [line.split(maxsplit=1)[0] for line in sample]
    is_defined = 2 * sum(first.isupper() and first.isalpha() for first in firsts) > len(firsts)
    delimiters = [delimiter for delimiter in DELIMITERS[:-1] if is_common(delimiter)]
    if is_defined and "\t" not in delimiters:
        delimiters.clear()

    # Each is tried in turn, until one gives a column of words.
    failure = None
    for delimiter in [*delimiters, " "]:
        try:
            rows = [_cells(line, delimiter) for line in sample]
            return delimiter, find_columns(rows, column, None, phrases)
        except NoWordsError as error:
            failure = failure or error
    raise failure or NoWordsError("it has no words")


def _cells(line: str, delimiter: str) -> Row:
    row = split(line, delimiter)
    return row if delimiter == " " else [cell if cell.isalnum() else unquoted(cell) for cell in row]
