"""Keeps track of the lines of a list that give no word, so that none is lost in silence."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ..._native import letters_of
from ..._text import warn
from ..files import UnreadableError
from .entries import GLUED, Row, entry_of
from .layouts import Layout

Entries: TypeAlias = Iterator[tuple[str, str]]

TYPED_SEPARATOR = re.compile(r"\t|\s[-–—=]\s|:\s")
SEVERAL_WORDS = re.compile(r"[^\s,;]++ ++\S")
MARKUP = re.compile(r"^\d|[<>{}\\]")


class Report:
    """What one file's warning will say, or its error if most of it is no words."""

    def __init__(self, phrases: bool) -> None:
        self.phrases = phrases
        # What a row's number counts.
        self.unit = "line"
        self.may_have_title = True
        self.notes: list[str] = []
        self.found = 0
        self.lost = 0
        self.misfits = 0
        self.first_misfit = ""

    def entries(self, rows: Iterable[Row]) -> Entries:
        """Yield the entries of rows of one cell."""
        for number, cells in rows:
            if self.phrases and TYPED_SEPARATOR.search(cells[0]):
                self._misfit(number, "has a separator, unlike the first lines", cells)
            if entry := self.entry(number, cells[0], cells):
                yield entry, ""

    def entry(self, number: int, cell: str, cells: list[str]) -> str:
        """Return the entry in one cell of a row, or `""`."""
        entry = entry_of(cell, self.phrases)
        is_first = self.may_have_title
        self.may_have_title = False
        is_title = cell.endswith(":") or (is_first and not entry and SEVERAL_WORDS.match(cell))
        if is_title and sum(map(bool, cells)) == 1:
            if not is_first:
                self._misfit(number, "is taken for a heading", cells)
            return ""
        if not entry.isalpha() and (not entry or GLUED.search(self._letters(entry))):
            self._misfit(number, "gives no word that tiles can spell", cells)
            if not entry or MARKUP.search(entry):
                self.lost += 1
                return entry
        self.found += 1
        return entry

    def title(self, row: Row, is_sure: bool = False) -> None:
        """Pass over a row above the others, and name it if it could be an entry."""
        self.may_have_title = False
        text = "".join(row.cells)
        if entry_of(text, self.phrases) and not text.endswith(":") and not is_sure:
            self.notes.append(f"line {row.number} is taken for a title: {text!r:.60}")

    def lacks_separator(self, number: int, layout: Layout) -> None:
        """Note a line of a table that is read as an entry by itself."""
        self._misfit(number, f"lacks {layout.name}, which other lines have", [])

    def finish(self, name: str) -> None:
        """Warn of all that was noted."""
        more = f", and {self.misfits - 1:,} more do not fit" if self.misfits > 1 else ""
        if self.lost > self.found:
            advice = (
                "" if self.phrases else "; for a table give `column=`, for phrases `phrases=True`"
            )
            raise UnreadableError(f"it has no words, or few: {self.first_misfit}{more}{advice}")
        if notes := self.notes + [self.first_misfit + more] * bool(self.misfits):
            warn(f"{name}: {'; '.join(notes)}")

    def _letters(self, entry: str) -> str:
        return letters_of(entry) if self.phrases else entry

    def _misfit(self, number: int, cause: str, cells: list[str]) -> None:
        shown = f" ({', '.join(cells)!r:.60})" if cells else ""
        self.first_misfit = self.first_misfit or f"{self.unit} {number} {cause}{shown}"
        self.misfits += 1
