"""Finds the words in a word list's text. docs/word-lists.md states the rules for users.

A layout is chosen once, from a sample of the lines. It says what each entry holds, and skips none:
`words` alone goes through the entries, and so can report every one that gave no word.
"""

import itertools
import re
from collections.abc import Iterator

from ..._native import letters_of
from ..._text import warn
from .. import grid_and_words
from ..cells import with_rows_on_one_line
from ..files import UnreadableError
from . import hunspell, lines, table
from . import phrases as phrase_lists
from .columns import WORD_HEADERS, Column, is_only_header
from .entries import GLUED, LETTER, Layout
from .json_list import JSON_START, json_layout

JUNK = re.compile(r"^\d|[<>{}\\]|^\W+$")


def words(
    blocks: list[str], name: str, column: Column, phrases: bool, inflections: bool
) -> Iterator[str]:
    """Yield the words of a file's text, as blocks of one word a line, and warn of the rest."""
    return _texts(_layout(blocks, name, column, phrases, inflections), name, phrases)


def answers(blocks: list[str], name: str, column: Column) -> Iterator[tuple[str, str]]:
    """Yield the phrases of a file's text, in order and as they are written, each with its clue."""
    layout, clues = _layout(blocks, name, column, True, False), dict[str, str]()

    def words_of(entry: object) -> str | None:
        if word := layout.words_of(entry):
            clues.setdefault(word, layout.clue_of(entry))
        return word

    for text in _texts(layout._replace(words_of=words_of), name, True):
        yield from ((word, clues.get(word, "")) for word in text.split("\n") if word.strip())


def _texts(layout: Layout, name: str, phrases: bool) -> Iterator[str]:
    yield from layout.plain_blocks
    entries, words_of = iter(layout.entries), layout.words_of
    has_words, lost, first_lost = bool(layout.plain_blocks), 0, None
    while batch := list(itertools.islice(entries, 10_000)):
        found = []
        for entry in batch:
            if word := words_of(entry):
                found.append(word)
            if word is None or word.isalpha():
                continue
            if not word or GLUED.search(letters_of(word) if phrases else word):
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
        warn(f"{name}: {'; '.join(notes)}")


def _layout(
    blocks: list[str], name: str, column: Column, phrases: bool, inflections: bool
) -> Layout:
    head = list(itertools.islice(lines.content(blocks), 50))
    if head and JSON_START.match(head[0].strip()):
        return json_layout("".join(blocks), column, phrases)
    is_plain = all(map(lines.is_plain, blocks))
    may_have_grid = not is_plain and column is None and len(blocks) <= 2
    if may_have_grid and (parts := grid_and_words.split("".join(blocks))):
        blocks[:] = [parts.words]
        head = list(itertools.islice(lines.content(blocks), 50))
    if head and re.fullmatch(r"\s*\d+\s*", head[0]):
        # A number on the first line is a count of the words. Hunspell files start with one.
        if hunspell.DIC.search(name) or any("/" in line for line in head):
            return hunspell.layout(itertools.islice(lines.content(blocks), 1, None), inflections)
        blocks[0] = re.sub(r"(?m)^[^\S\n]*+\d++[^\S\n]*+$", "", blocks[0], count=1)
    if column is None and (is_plain or all(map(lines.is_plain, blocks))):
        return Layout((), str, blocks)
    blocks = with_rows_on_one_line(blocks)
    sample = lines.sample(blocks)
    if not any(map(LETTER.search, sample)):
        raise UnreadableError("it has no words")
    is_one_line, note = lines.is_one_long_line(sample), ""
    if is_one_line or len(sample) == 1:
        names = lines.SEPARATOR.split(sample[-1].strip(), 64)
        if is_only_header(names):
            raise UnreadableError(f"it has no words, but only the header {sample[-1]!r:.60}")
        if re.match(r"[^=]+[,;\t]", sample[-1]) and names[0].strip('"').lower() in WORD_HEADERS:
            note = "its one line is read as words, but may be a header"
    if phrases:
        return phrase_lists.layout(blocks, sample, column)._replace(note=note)
    if column is None and is_one_line:
        return lines.one_line_layout(sample[-1])._replace(note=note)
    if column is None and lines.are_mostly_one_word(sample):
        return lines.word_a_line_layout(blocks, sample)
    return table.layout(blocks, sample, column)
