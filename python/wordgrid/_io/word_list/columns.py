"""Which row of a table is its header, and which columns have its words and its clues."""

import functools
import re
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from ..._languages import folders
from ..files import UnreadableError
from .entries import NUMBER, Row, entry_of

Column: TypeAlias = int | str | None

# What stands for a missing number.
PLACEHOLDER = re.compile(r"(?i)|nan|n/?a|null|none|-?inf(inity)?|#.*|\W+")
# A part of speech, or a sound.
CODE = re.compile(r"[A-Z]{1,2}")
TOTAL = re.compile(r"(?i)(totals?|totale|totaal|sum|summe|gesamt):?")
# What is no digit or decimal sign of a number.
GROUPING = re.compile(r"[.,](?=\d{3}(?!\d))|[^\d.,]")
MOST_TITLE_ROWS = 8
MOST_COLUMNS = 64


@functools.cache
def _roles() -> dict[str, str]:
    """Return, for each usual name of a column, whether that is a `word`, a `clue` or `other`."""
    languages = folders.those_with("headers.txt")
    rows = (line.split() for code in languages for line in folders.lines(code, "headers.txt"))
    return {name.casefold(): role for role, *names in rows for name in names}


def _key(name: str) -> str:
    return "_".join(name.casefold().split())


def role_of(name: str) -> str | None:
    """Return what a column of this name holds, if the name is a usual one."""
    return _roles().get(_key(name))


class Header(NamedTuple):
    """The row that names a table's columns."""

    row: Row
    # An unsure header could also be an entry.
    is_sure: bool


def header_of(rows: list[Row], column: Column, is_table: bool) -> Header | None:
    """Return the header, which may stand below a title."""
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        names = list(filter(None, row.cells))
        roles = list(filter(None, map(role_of, names)))
        if isinstance(column, str) and _key(column) in map(_key, names):
            return Header(row, is_sure=True)
        if len(roles) > 1 or (roles and len(names) == 1 < len(row.cells) and at == 0):
            return Header(row, is_sure=True)
        # A spreadsheet may have a row that groups its columns above their names.
        below = [role_of(name) for next_row in rows[1:2] for name in next_row.cells]
        is_grouping = at == 0 and is_table and "word" in below and all(below)
        if len(names) > 1 and not is_grouping:
            return _partly_known_header(rows[at:]) if is_table else None
    return None


def _partly_known_header(rows: list[Row]) -> Header | None:
    """Return the first row, if it looks like a header though it has one known name at most."""
    names = list(filter(None, rows[0].cells))
    roles = set(filter(None, map(role_of, names)))
    if any(_is_above_numbers(rows, at) for at in range(len(rows[0].cells))):
        return Header(rows[0], is_sure=bool(roles))
    # "Key term" is a name, but "a promise" is a clue.
    are_names = all(entry_of(name, False) or role_of(name.split()[-1]) for name in names)
    return Header(rows[0], is_sure=False) if are_names and roles - {"other"} else None


def _is_above_numbers(rows: list[Row], at: int) -> bool:
    below = [cell for cell in _cells(rows[1:], at) if not PLACEHOLDER.fullmatch(cell)]
    return bool(below) and _is_text(rows[0].cells[at]) and all(map(NUMBER.fullmatch, below))


def find_columns(
    header: list[str], body: list[Row], column: Column, phrases: bool, may_swap: bool
) -> tuple[int, int | None]:
    """Return the columns of the words and the clues. Without `may_swap`, the words come first."""
    width = min(max((len(row.cells) for row in body), default=0), MOST_COLUMNS)
    # A last row may have "Total" in any column.
    rows = body[:-1] if len(body) > 2 else body
    texts = [at for at in range(width) if any(map(_is_name, _cells(rows, at)))]
    texts = [at for at in texts if not _are_labels(_cells(rows, at))] or texts
    roles = {at: role_of(name) for at, name in enumerate(header)}
    clues = [at for at, role in roles.items() if role == "clue"]
    named = [at for at in texts if roles.get(at) == "word"]
    start = f"the first row is {(header or body[0].cells)[:8]!r:.120}"
    advice = f"choose one with `column=`, an index from 0 or a header's name ({start})"

    if column is not None:
        names = list(map(_key, header))
        word = (
            names.index(_key(column))
            if isinstance(column, str) and _key(column) in names
            else column
        )
        if isinstance(word, str) or not any(entry_of(cell, phrases) for cell in _cells(body, word)):
            raise UnreadableError(f"there are no words in a column {column!r} ({start})")
    elif named:
        word = min(named, key=lambda at: list(_roles()).index(_key(header[at])))
    elif candidates := [at for at in texts if at not in clues]:
        word, *others = candidates
        if may_swap and (rivals := _rivals(body, word, others, phrases)):
            shown = ", ".join(map(str, [word, *rivals][:8]))
            raise UnreadableError(f"columns {shown} could each be the words; {advice}")
    else:
        raise UnreadableError(f"no column has words; {advice}")
    clues = [at for at in clues if at != word] or [at for at in texts if at > word]
    return word, clues[0] if clues else None


def _cells(rows: list[Row], at: int) -> list[str]:
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]


def _is_text(cell: str) -> bool:
    return bool(entry_of(cell, True)) and not PLACEHOLDER.fullmatch(cell)


def _is_name(cell: str) -> bool:
    """Tell text from a number, and from a key such as `W12`."""
    return _is_text(cell) and not re.fullmatch(r"\S*\d", cell)


def _are_labels(cells: list[str]) -> bool:
    """Tell whether a column repeats a few texts, such as parts of speech."""
    return len(cells) >= 20 and 5 * len(set(cells)) <= len(cells)


def _rivals(rows: list[Row], first: int, others: list[int], phrases: bool) -> list[int]:
    """Return the later columns that could as well be the words as the first one of text."""
    is_in_capitals = all(map(str.isupper, _cells(rows, first)))
    mostly_words = []
    only_words = []
    for at in others:
        cells = _cells(rows, at)
        is_definition = is_in_capitals and not phrases and not all(map(str.isupper, cells))
        words = sum(bool(entry_of(cell, False)) for cell in cells)
        if is_definition or all(map(CODE.fullmatch, cells)) or 2 * words < len(rows):
            continue
        mostly_words.append(at)
        only_words += [at] * (words == len(cells))
    # An answer comes before its clue, but three columns of words may be one wrapped list.
    if len(mostly_words) > 1:
        return mostly_words
    return [] if phrases else only_words


def is_total(last: Row, rows: list[Row]) -> bool:
    """Tell a row of totals from the word `total`: its number is the sum of those above it."""
    if not any(map(TOTAL.fullmatch, last.cells)):
        return False
    sums = (sum(map(_amount, _cells(rows, at))) for at in range(len(last.cells)))
    # The third of some numbered rows has the sum of the first two numbers by chance.
    return any(
        _amount(cell) == total != 3 for cell, total in zip(last.cells, sums, strict=True) if total
    )


def _amount(cell: str) -> Decimal:
    digits = GROUPING.sub("", cell).replace(",", ".") if NUMBER.fullmatch(cell) else ""
    return Decimal(digits if re.fullmatch(r"\d*\.?\d+", digits) else 0)
