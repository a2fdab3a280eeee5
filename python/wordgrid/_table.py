"""Picking the column of words from a table: counts, ranks and definitions are left behind."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self, TypeAlias

from ._files import UnreadableError

Column: TypeAlias = int | str | None
Row: TypeAlias = list[str]

# `None` is white space. The first that gives a column of words is the table's.
DELIMITERS = ["\t", ";", ",", "|", ":", None]
# What a header calls the words, and what it calls a column beside them.
WORD_HEADERS = {
    *("word", "words", "wordlist", "word_list", "headword", "lemma", "term", "entry", "token"),
    *("mot", "wort", "palabra", "palavra", "parola", "woord", "słowo", "слово", "kelime"),
}
OTHER_HEADERS = {"definition", "definitions", "meaning", "description", "clue", "gloss", "notes"}
NUMBER = re.compile(r"[-+(#$€£]?\s*[.,]?\d[\d\s.,'’:/T-]*([eE][-+]?\d+)?\s*[%)€Z]?")
SPACE = re.compile(r"\s")
LETTER = re.compile(r"[^\W\d_]")


def is_number(cell: str) -> bool:
    """Tell whether a cell is a count, a rank or a date, in any country's notation."""
    return NUMBER.fullmatch(cell) is not None


def has_word(cell: str) -> bool:
    """Tell whether a cell is one word."""
    return cell.isalpha() or bool(
        LETTER.search(cell) and not SPACE.search(cell) and not is_number(cell)
    )


class Table(NamedTuple):
    """Where the words are in a text of delimited lines."""

    delimiter: str | None
    column: int
    # Rows of title and header, and how many cells the rest have.
    heading: int
    width: int
    # Whether the cells after the first are the words of a definition.
    has_definitions: bool = False

    @classmethod
    def of(cls, sample: list[str], column: Column) -> Self:
        """Work out the layout from some lines, which include the first ones."""
        if column is None and _are_defined_in_capitals(sample):
            heading = sum(
                1 for _ in itertools.takewhile(lambda line: not _is_capital_entry(line), sample)
            )
            is_header = {cell.lower() for cell in sample[0].split()[1:]} <= OTHER_HEADERS
            return cls(None, 0, heading or int(is_header and len(sample[0].split()) > 1), 0, True)
        failure = None
        for delimiter in DELIMITERS:
            if delimiter and 2 * sum(delimiter in line for line in sample) < len(sample):
                continue
            rows = list(_split(sample, delimiter))
            if delimiter and not any(
                map(has_word, itertools.chain.from_iterable(rows[len(rows) // 2 :]))
            ):
                continue
            try:
                index, heading = _choose(rows, column)
            except UnreadableError as error:
                failure = failure or error
                if delimiter == "\t" or "no column" not in str(error):
                    break
            else:
                return cls(
                    delimiter, index, heading, _usual_width(rows), column is not None and index == 0
                )
        raise failure or UnreadableError("it has no words")


def words_of_table(table: Table, lines: Iterable[str]) -> Iterator[str]:
    """Yield the word of each row. A phrase in the words' column is left out."""
    for number, row in enumerate(_split(lines, table.delimiter)):
        filled = [cell for cell in row if cell]
        if number < table.heading:
            continue
        if len(filled) == 1 and has_word(filled[0]) and (len(row) == 1 or len(row) <= table.column):
            yield filled[0]
        elif table.column < len(row) and has_word(word := row[table.column]):
            is_phrase = sum(map(has_word, row)) > 1 and len(row) > table.width
            if table.delimiter or not is_phrase or table.has_definitions:
                yield word


def words_of_rows(rows: list[Row], column: Column, header: Row | None = None) -> Iterator[str]:
    """Yield the word of each row of a table that is cut into cells already."""
    if not rows:
        return
    index, heading = _choose(rows[:2000], column, header)
    yield from (row[index] for row in rows[heading:] if index < len(row) and has_word(row[index]))


def _split(lines: Iterable[str], delimiter: str | None) -> Iterator[Row]:
    if delimiter is None:
        yield from ([cell.strip('",;') for cell in line.split()] for line in lines)
    elif delimiter == "\t":
        # In a definition after a tab, a lone quote is just a quote.
        yield from ([_unquoted(cell.strip()) for cell in line.split("\t")] for line in lines)
    else:
        ended = (line + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if any(cell.count("\n") > 20 or cell.endswith("\n") for cell in row):
                    raise csv.Error("a quote is never closed")
                yield [cell.strip() for cell in row]
        except csv.Error as error:
            raise UnreadableError(
                f"its CSV is broken near row {reader.line_num}: {error}"
            ) from None


def _unquoted(cell: str) -> str:
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _is_capital_entry(line: str) -> bool:
    word = line.split(maxsplit=1)[0]
    return word.isupper() and word.replace("'", "").replace("-", "").isalpha()


def _are_defined_in_capitals(sample: list[str]) -> bool:
    """Tell whether most lines are like `CAT a small feline [n -S]`."""
    entries = [line for line in sample if _is_capital_entry(line)]
    defined = [line for line in entries if not line.isupper() or "[" in line]
    return 2 * len(defined) >= len(sample) and len(entries) > len(sample) // 2


def _usual_width(rows: list[Row]) -> int:
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def _cells(rows: list[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _choose(rows: list[Row], column: Column, header: Row | None = None) -> tuple[int, int]:
    """Return the index of the words' column, and how many rows stand above the first word."""
    width = max(map(len, rows), default=0)
    heading = 0 if header else _heading(rows, column)
    names = [name.casefold() for name in header or (rows[heading - 1] if heading else [])]
    body = rows[heading:]
    if isinstance(column, str):
        if column.strip().casefold() not in names:
            raise UnreadableError(
                f"no column is named {column!r}; it starts with {header or rows[0][:8]}"
            )
        return names.index(column.strip().casefold()), heading
    if column is not None:
        if column >= width:
            raise UnreadableError(f"there is no column {column}: it has {width}, counted from 0")
        return column, heading

    def holds_words(index: int) -> bool:
        cells = _cells(body, index)
        words = [cell for cell in cells if has_word(cell)]
        # Parts of speech and other labels are words too, but the same few over and over.
        is_labels = len(words) >= 20 and 5 * len(set(words)) <= len(words)
        return 2 * len(words) > max(len(cells), len(body) // 2) and not is_labels

    found = [index for index in range(min(width, 64)) if holds_words(index)]
    named = [index for index in found if index < len(names) and names[index] in WORD_HEADERS]
    if len(found) == 1 or len(named) == 1:
        return (named or found)[0], heading
    problem = f"columns {', '.join(map(str, found[:8]))} could each be" if found else "no column is"
    raise UnreadableError(
        f"{problem} the words; choose one with column=, an index from 0 or a header's name "
        f"(the first row is {(header or rows[0])[:8]!r:.120})"
    )


def _heading(rows: list[Row], column: Column) -> int:
    """Count the rows of title and header at the top."""
    top, width = rows[:8], _usual_width(rows)
    if isinstance(column, str):
        wanted = column.strip().casefold()
        named = (at for at, row in enumerate(top, 1) if wanted in map(str.casefold, row))
        return next(named, 0)
    # Where a column has numbers, the header is the last row above them that has a name for it.
    lower = rows[len(rows) // 2 :]
    numeric = [at for at in range(width) if 2 * sum(map(is_number, _cells(lower, at))) > len(lower)]
    for at, row in enumerate(top):
        cells = [row[index] for index in numeric if index < len(row)]
        if cells and all(map(is_number, cells)) and any(map(has_word, row)) and len(row) == width:
            return (
                at
                if at and sum(map(bool, top[at - 1])) > 1 or at and _names_words(top[at - 1])
                else 0
            )
    named = (
        at
        for at, row in enumerate(top[:4], 1)
        if _names_words(row) and (at == 1 or sum(map(has_word, top[at - 2])) == 0)
    )
    return next(named, 0)


def _names_words(row: Row) -> bool:
    names = [cell.casefold() for cell in row]
    is_short = all(len(name.split()) <= 3 for name in names)
    return is_short and len(row) > 1 and not (WORD_HEADERS | OTHER_HEADERS).isdisjoint(names)
