"""Which rows of a table are its header, and which column has its words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from ..._errors import Argument
from ..files import UnreadableError
from .cells import is_number, is_word

Column: TypeAlias = int | str | None
Row: TypeAlias = list[str]

# Usual headers of the column of words, and of other columns of text.
WORD_HEADERS = {
    *("word", "words", "wordlist", "word_list", "headword", "lemma", "term", "entry", "token"),
    *("mot", "wort", "palabra", "palavra", "parola", "woord", "słowo", "слово", "kelime"),
}
OTHER_HEADERS = {"definition", "definitions", "meaning", "description", "clue", "gloss", "notes"}
# Cells that cannot be a header: placeholders for a missing number, and text ending in a number.
NO_NAME = re.compile(r"(?i)|nan|n/?a|null|none|-?inf(inity)?|#.*|\W+|\D*\s\d[\d.,]*")
MAX_HEADING_ROWS = 8


class NoWordsError(UnreadableError):
    """No column has words, so the lines may have been cut at the wrong character."""


class Layout(NamedTuple):
    """Where a table has its words."""

    column: int
    # The rows of title and header.
    heading: list[Row]
    # How many cells most rows have.
    width: int
    # Whether a definition of any length may follow the word.
    has_definitions: bool


def words_of_rows(rows: list[Row], column: Column, header: Row | None = None) -> Iterator[str]:
    """Yield the word of each row of a table that is cut into cells already."""
    layout = find_layout(rows[:2000], column, header)
    body = rows if header else rows[len(layout.heading) :]
    return filter(is_word, _cells(body, layout.column))


def find_layout(rows: list[Row], column: Column, header: Row | None = None) -> Layout:
    """Return the layout of a table that starts with these rows."""
    if not rows:
        raise NoWordsError("it has no words")
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    heading = [header] if header else _heading(rows, width, column)
    body = rows if header else rows[len(heading) :]
    start = f"the first row is {(header or rows[0])[:8]!r:.120}"

    def named(names: set[str]) -> list[int]:
        return sorted(
            {at for row in heading for at, name in enumerate(row) if name.casefold() in names}
        )

    if column is not None:
        chosen = [column] if isinstance(column, int) else named({column.strip().casefold()})
        if not chosen or not any(map(is_word, _cells(body, chosen[0]))):
            raise NoWordsError(f"there are no words in a column {column!r} ({start})")
        return Layout(chosen[0], heading, width, chosen[0] == 0)

    found = [at for at in range(min(max(map(len, rows)), 64)) if _holds_words(body, at)]
    in_capitals = [at for at in found if _mostly(str.isupper, _cells(body, at))]
    if len(by_name := [at for at in named(WORD_HEADERS) if at in found]) == 1:
        return Layout(by_name[0], heading, width, by_name[0] == 0)
    if in_capitals[:1] == [0] and (in_capitals != found or found == [0]):
        return Layout(0, heading, width, True)
    # Single words after a column of phrases may just be the ends of sentences.
    if len(found) == 1 and not any(_holds_phrases(body, at) for at in range(found[0])):
        return Layout(found[0], heading, width, False)
    how = f", an index from 0 or a header's name ({start})"
    advice = "; choose one with ", Argument.COLUMN, how
    if len(found) > 1:
        cause = f"columns {str(found[:8])[1:-1]} could each be the words"
        raise UnreadableError._of(cause, *advice)
    raise NoWordsError._of("no column is plainly the words", *advice)


def _cells(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column]]


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) > len(cells)


def _holds_words(rows: list[Row], column: int) -> bool:
    words = [cell for cell in _cells(rows, column) if is_word(cell) and not re.search(r"\d", cell)]
    # A column that repeats a few words holds labels, such as parts of speech.
    are_labels = len(words) >= 20 and 5 * len(set(words)) <= len(words)
    return 2 * len(words) > len(rows) and not are_labels


def _holds_phrases(rows: list[Row], column: int) -> bool:
    return _mostly(lambda cell: " " in cell and not is_number(cell), _cells(rows, column))


def _heading(rows: list[Row], width: int, column: Column) -> list[Row]:
    """Return the title and header rows that come before the data."""
    lower = rows[len(rows) // 2 :]
    numeric = [at for at in range(min(width, 64)) if _mostly(is_number, _cells(lower, at))]
    count = 0
    for number, row in enumerate(rows[:MAX_HEADING_ROWS], 1):
        names = {cell.casefold() for cell in row}
        if isinstance(column, str) and column.strip().casefold() in names:
            return rows[:number]
        above_numbers = [row[at] for at in numeric if at < len(row)]
        if len(row) < 2 or not any(map(is_word, row)):
            continue
        if any(map(is_number, above_numbers)):
            break
        known = names & (WORD_HEADERS | OTHER_HEADERS)
        are_names = len(row) == width and all(len(name.split()) <= 3 for name in names)
        is_known = not count and known and (are_names or known == names)
        if is_known or (len(row) == width and not all(map(NO_NAME.fullmatch, above_numbers))):
            count = number
        elif not numeric and len(row) == width and all(row):
            break
    return rows[:count]
