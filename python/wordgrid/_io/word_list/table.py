"""Word lists that are tables: splits each line into cells, and keeps the word."""

import csv
from collections.abc import Iterable, Iterator

from ..files import UnreadableError
from .cells import is_word, unquoted
from .columns import Column, Layout, NoWordsError, Row, find_layout

# Tried in order, until one gives a column of words. A space stands for any white space.
DELIMITERS = "\t;,|:= "


def table_words(sample: list[str], lines: Iterable[str], column: Column) -> Iterator[str]:
    """Yield the word of each line, using the layout found in `sample`."""
    delimiter, layout = _delimiter_and_layout(sample, column)
    for number, row in enumerate(_rows(lines, delimiter)):
        if number < len(layout.heading) or row in layout.heading:
            continue
        # When spaces separate the cells, a row with too many cells is a phrase. Skip it.
        is_long = delimiter == " " and len(row) > layout.width and not layout.has_definitions
        if is_long and sum(map(is_word, row)) > 1:
            continue
        cell = row[0] if len(row) == 1 else "".join(row[layout.column : layout.column + 1])
        if is_word(cell):
            yield cell


def _delimiter_and_layout(sample: list[str], column: Column) -> tuple[str, Layout]:
    def is_common(delimiter: str) -> bool:
        return 2 * sum(delimiter in line for line in sample) >= len(sample)

    # After a word in capitals and a space, commas and the like belong to its definition.
    firsts = [line.split(maxsplit=1)[0] for line in sample]
    is_defined = 2 * sum(first.isupper() and first.isalpha() for first in firsts) > len(firsts)
    delimiters = [delimiter for delimiter in DELIMITERS[:-1] if is_common(delimiter)]
    if is_defined and "\t" not in delimiters:
        delimiters.clear()

    failure = None
    for delimiter in [*delimiters, " "]:
        try:
            return delimiter, find_layout(list(_rows(sample, delimiter)), column)
        except NoWordsError as error:
            failure = failure or error
    raise failure or NoWordsError("it has no words")


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        yield from ([cell.strip('",;') for cell in line.split()] for line in lines)
    elif delimiter == "\t":
        # In a definition after a tab, a lone quote is just a quote.
        yield from (list(map(unquoted, line.split("\t"))) for line in lines)
    else:
        ended = (line + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if "\n" in "".join(row) and any(
                    c.endswith("\n") or c.count("\n") > 20 for c in row
                ):
                    raise csv.Error("a quote is not closed")
                yield [cell if cell.isalnum() else unquoted(cell) for cell in row]
        except csv.Error as error:
            raise UnreadableError(
                f"its CSV is broken near row {reader.line_num}: {error}"
            ) from None
