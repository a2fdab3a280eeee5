"""Which rows of a table are its header, and which column has its words."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..files import UnreadableError
from .entries import is_number, is_phrase, is_word

Column: TypeAlias = int | str | None
Row: TypeAlias = list[str]

# Usual headers of the column of words, and of other columns of text.
WORD_HEADERS = {
    *("word", "words", "wordlist", "word_list", "headword", "lemma", "term", "entry", "token"),
    *("mot", "wort", "palabra", "palavra", "parola", "woord", "słowo", "слово", "kelime"),
}
OTHER_HEADERS = {"definition", "definitions", "meaning", "description", "clue", "gloss", "notes"}
# Usual headers that are too likely as words to make a row the header by themselves.
MORE_HEADERS = {"note", "count", "frequency", "freq", "rank", "score", "id", "length", "points"}
MORE_HEADERS |= {"example", "pos", "category", "type", "name", "answer", "hint", "translation"}
HEADERS = WORD_HEADERS | OTHER_HEADERS | MORE_HEADERS
# Cells that cannot be a header: placeholders for a missing number, and text ending in a number.
NO_NAME = re.compile(r"(?i)|nan|n/?a|null|none|-?inf(inity)?|#.*|\W+|\D*\s\d[\d.,]*")
CODE = re.compile(r"[A-Z]{1,2}")
MAX_HEADING_ROWS = 8


class NoWordsError(UnreadableError):
    """No column has words, so the lines may have been cut at the wrong character."""


class Columns(NamedTuple):
    """Where a table has its words."""

    column: int
    # The rows of title and header.
    heading: list[Row]
    # How many cells most rows have.
    width: int
    # Whether a definition of any length may follow the word.
    has_definitions: bool
    phrases: bool
    # The column of clues, if there is one.
    clues: int | None

    def word_of(self, row: Row) -> str | None:
        """Return a row's word, `""` if it has none, or `None` for the title and the header."""
        if row in self.heading:
            is_title = row == self.heading[0] and sum(map(is_word, row)) < 2
            return None if is_title or row == self.heading[-1] else ""
        cell = row[0] if len(row) == 1 else "".join(row[self.column : self.column + 1])
        return cell if (is_phrase if self.phrases else is_word)(cell) else ""

    def clue_of(self, row: Row) -> str:
        """Return a row's clue, or `""`. In the last column, it may have commas of its own."""
        if self.clues is None:
            return ""
        return ", ".join(filter(None, row[self.clues : self.clues + 1] + row[self.width :]))


def is_only_header(row: Row) -> bool:
    """Tell whether at least two cells of a row, and half of them, are usual names of columns."""
    names = {cell.strip('"').casefold() for cell in row if cell}
    return 2 * len(names & HEADERS) >= max(len(names), 4)


def find_columns(
    rows: list[Row], column: Column, header: Row | None = None, phrases: bool = False
) -> Columns:
    """Return where the words are in a table that starts with these rows."""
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

    def at_column(at: int, may_be_defined: bool = True) -> Columns:
        is_defined = may_be_defined and at == 0 and not _mostly(is_number, _cells(body, 1))
        later = (c for c in range(at + 1, min(width, 64)) if _mostly(is_phrase, _cells(body, c)))
        clues = [c for c in named(OTHER_HEADERS) if c != at] or list(later)
        return Columns(at, heading, width, is_defined, phrases, clues[0] if clues else None)

    if column is not None:
        chosen = [column] if isinstance(column, int) else named({column.strip().casefold()})
        if not chosen or not any(map(is_phrase if phrases else is_word, _cells(body, chosen[0]))):
            raise NoWordsError(f"there are no words in a column {column!r} ({start})")
        return at_column(chosen[0])

    found = [at for at in range(min(max(map(len, rows)), 64)) if _holds_words(body, at, phrases)]
    in_capitals = [at for at in found if _mostly(str.isupper, _cells(body, at))]
    if len(by_name := [at for at in named(WORD_HEADERS) if at in found]) == 1:
        return at_column(by_name[0])
    if in_capitals[:1] == [0] and (in_capitals != found or found == [0]):
        return at_column(0)
    # An answer comes before its clue, but three columns of single words may be a wrapped list.
    if phrases:
        found = [at for at in found if at not in named(OTHER_HEADERS)]
        if found and (len(found) <= 2 or _holds_phrases(body, found[1])):
            return at_column(found[0])
    if found[:1] == [0]:
        # Short capitals after a word are its sounds or its part of speech.
        found[1:] = [at for at in found[1:] if not _mostly(CODE.fullmatch, _cells(body, at))]
    # Single words after a column of phrases may just be the ends of sentences.
    if len(found) == 1 and not any(_holds_phrases(body, at) for at in range(found[0])):
        is_ragged = len(set(map(len, body))) > 2 and not _mostly(is_number, _cells(body, width - 1))
        return at_column(found[0], is_ragged)
    advice = f"choose one with `column=`, an index from 0 or a header's name ({start})"
    if len(found) > 1:
        cause = f"columns {str(found[:8])[1:-1]} could each be the words"
        raise UnreadableError(f"{cause}; {advice}")
    raise NoWordsError(f"no column is plainly the words; {advice}")


def _cells(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column]]


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) > len(cells)


def _holds_words(rows: list[Row], column: int, phrases: bool) -> bool:
    is_entry = is_phrase if phrases else is_word
    words = [cell for cell in _cells(rows, column) if is_entry(cell) and not re.search(r"\d", cell)]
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
