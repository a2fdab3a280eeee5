"""Finds the words in a word list's text.

The layout is decided once, from a sample of the lines, and then applied to all of them.
docs/word-lists.md states the rules for users.
"""

import itertools
import re
import warnings
from collections.abc import Iterable, Iterator

from ..files import UnreadableError
from . import lines
from .columns import Column
from .json_list import JSON_START, json_words
from .table import table_words

JUNK = re.compile(r"^\d|[<>{}\\]|^\W+$")


def entries(blocks: list[str], name: str, column: Column) -> Iterator[str]:
    """Yield the words of a file's text, as blocks of one word a line."""
    for index, block in enumerate(_by_layout(blocks, name, column)):
        if index == 0:
            _refuse_junk(block)
        yield block


def _refuse_junk(block: str) -> None:
    """Refuse numbers, markup and the like, which would make a dictionary that finds nothing."""
    starts = {block.rfind("\n", 0, at) + 1 for at in range(0, len(block), len(block) // 200 + 1)}
    probes = [
        word for at in sorted(starts) if (word := block[at : at + 40].partition("\n")[0].strip())
    ]
    junk = [word for word in probes if JUNK.search(word)]
    if 2 * len(junk) > len(probes):
        raise UnreadableError(f"it has no words, but entries such as {junk[0]!r}")


def _by_layout(blocks: list[str], name: str, column: Column) -> Iterator[str]:
    first_lines = list(itertools.islice(lines.content(blocks, head_only=True), 50))
    if not first_lines:
        return iter(())
    if JSON_START.match(first_lines[0].strip()):
        return _in_blocks(json_words("".join(blocks), column))
    if first_lines[0].strip().isdecimal():
        # A number on the first line is a count of the words. Hunspell files start with one.
        blocks[0] = re.sub(r"(?m)^\s*\d+\s*$", "", blocks[0], count=1)
        if any("/" in line for line in first_lines) or re.search(r"(?i)\.dic(\.gz)?$", name):
            message = f"{name} is a Hunspell dictionary of stems, so inflections are missing"
            warnings.warn(message, stacklevel=4)
            return _in_blocks(lines.hunspell_stems(blocks))
    if column is None:
        if all(map(lines.is_plain, blocks)):
            return iter(blocks)
        sample = lines.sample(blocks)
        if lines.is_one_long_line(sample):
            return _in_blocks(lines.words_of_line(sample[-1]))
        if lines.are_mostly_one_word(sample):
            return lines.one_word_lines(blocks, sample, name)
    return _in_blocks(table_words(lines.sample(blocks), lines.content(blocks), column))


def _in_blocks(words: Iterable[str]) -> Iterator[str]:
    words = iter(words)
    while some := list(itertools.islice(words, 50_000)):
        yield "\n".join(some)
