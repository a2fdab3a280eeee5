"""Finds the words in a word list's text. docs/word-lists.md states the rules for users.

A layout is chosen once, from a sample of the lines. It says what each entry holds, and skips none:
`words` alone goes through the entries, and so can report every one that gave no word.
"""

import itertools
import re
import warnings
from collections.abc import Iterator

from ..cells import with_rows_on_one_line
from ..files import UnreadableError
from . import hunspell, lines, table
from .columns import Column, is_only_header
from .entries import GLUED, LETTER, Layout
from .json_list import JSON_START, json_layout

JUNK = re.compile(r"^\d|[<>{}\\]|^\W+$")


def words(blocks: list[str], name: str, column: Column, aff: hunspell.Aff | None) -> Iterator[str]:
    """Yield the words of a file's text, as blocks of one word a line, and warn of the rest."""
    layout = _layout(blocks, name, column, aff)
    yield from layout.plain_blocks
    entries, words_of = iter(layout.entries), layout.words_of
    has_words, lost, first_lost = bool(layout.plain_blocks), 0, None
    while batch := list(itertools.islice(entries, 10_000)):
        found = []
        for entry in batch:
            if word := words_of(entry):
                found.append(word)
            if word is not None and not word.isalpha() and (not word or GLUED.search(word)):
                lost, first_lost = lost + 1, first_lost if lost else entry
        if found and not has_words:
            junk = list(filter(JUNK.search, found))
            if 2 * len(junk) > len(found):
                raise UnreadableError(f"it has no words, but entries such as {junk[0]!r:.60}")
            has_words = True
        yield "\n".join(found)
    notes = [layout.note] if layout.note else []
    if lost:
        count = "1 entry gives" if lost == 1 else f"{lost} entries give"
        notes.append(f"{count} no word that tiles can spell, starting with {first_lost!r:.80}")
    if notes and has_words:
        warnings.warn(f"{name}: {'; '.join(notes)}", stacklevel=3)


def _layout(blocks: list[str], name: str, column: Column, aff: hunspell.Aff | None) -> Layout:
    head = list(itertools.islice(lines.content(blocks), 50))
    if head and JSON_START.match(head[0].strip()):
        return json_layout("".join(blocks), column)
    if head and re.fullmatch(r"\s*\d+(\s.*)?" if aff else r"\s*\d+\s*", head[0]):
        # A number on the first line is a count of the words. Hunspell files start with one.
        if hunspell.DIC.search(name) or any("/" in line for line in head):
            return hunspell.layout(itertools.islice(lines.content(blocks), 1, None), aff)
        blocks[0] = re.sub(r"(?m)^[^\S\n]*+\d++[^\S\n]*+$", "", blocks[0], count=1)
    if column is None and all(map(lines.is_plain, blocks)):
        return Layout((), str, blocks)
    blocks = with_rows_on_one_line(blocks)
    sample = lines.sample(blocks)
    is_header = len(sample) == 1 and is_only_header(lines.SEPARATOR.split(sample[0], 64))
    if is_header or not any(map(LETTER.search, sample)):
        raise UnreadableError("it has no words")
    if column is None and lines.is_one_long_line(sample):
        return lines.one_line_layout(sample[-1])
    if column is None and lines.are_mostly_one_word(sample):
        return lines.word_a_line_layout(blocks, sample)
    return table.layout(blocks, sample, column)
