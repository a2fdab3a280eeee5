"""Finding the words in a word list's text. docs/word-lists.md states these rules for users.

With `_table.py`, this is all the guessing that word lists get. The layout is decided once, from
a sample of the lines, and then applied to all of them.
"""

import itertools
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ._files import UnreadableError
from ._table import WORD_HEADERS, Column, Table, has_word, is_number, words_of_rows, words_of_table

# A block with none of these has one word on each line.
NOT_IN_PLAIN_LINES = ' \t,;|#":\xa0'
SAMPLED_LINES = 2000
SEPARATOR = re.compile(r"[\s,;|]+")
COMMENT = re.compile(r'"?#|sep=.?$')
TRAILING_COMMENT = re.compile(r"\s+#\s.*")
JSON_START = re.compile(r'\[\s*(["\[{\]]|$)|\{\s*(["}]|$)')


def entries(blocks: list[str], name: str, column: Column) -> Iterator[str]:
    """Yield the words of a file's text, as blocks of one word a line."""
    start = next((text for block in blocks if (text := block[:4096].lstrip())), "")
    if JSON_START.match(start):
        return _joined(_json_words("".join(blocks), column))
    if re.match(r"\d+\s*\n", start) and _is_hunspell(blocks, name):
        message = f"{name} is a Hunspell dictionary: it has only stems, so inflections are missing"
        warnings.warn(message, stacklevel=3)
        return _joined(_hunspell_stems(blocks))
    if column is None and all(map(_is_plain, blocks)):
        return _without_count(blocks)
    sample = _sample(blocks)
    if not sample:
        return iter(())
    crowded = [line for line in sample if not _only_word(line)]
    if column is None and len(crowded) == 1 and len(sample) == 1:
        return _joined(_words_of_one_line(crowded[0]))
    if column is None and len(sample) == 2 and _is_title_and_words(*sample):
        return _joined(_words_of_one_line(sample[1]))
    if (
        column is None
        and 2 * len(crowded) <= len(sample) + _title_lines(sample)
        and len(crowded) < len(sample)
    ):
        return _one_word_lines(blocks, name, sample)
    return _joined(words_of_table(Table.of(sample, column), _lines(blocks)))


def _joined(words: Iterable[str]) -> Iterator[str]:
    words = iter(words)
    while some := list(itertools.islice(words, 50_000)):
        yield "\n".join(some)


def _is_plain(block: str) -> bool:
    return not any(character in block for character in NOT_IN_PLAIN_LINES)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the lines that have something on them, without comments."""
    for block in blocks:
        for line in block.split("\n"):
            if "#" in line or "sep=" in line:
                line = "" if COMMENT.match(line.lstrip()) else TRAILING_COMMENT.sub("", line)
            if line and not SEPARATOR.fullmatch(line):
                yield line


def _sample(blocks: list[str]) -> list[str]:
    """Return the first lines of every block, which for a short file are all its lines."""
    each = max(SAMPLED_LINES // len(blocks), 50) if blocks else 0
    return [line for block in blocks for line in itertools.islice(_lines([block]), each)]


def _without_count(blocks: list[str]) -> Iterator[str]:
    """Drop a first line that only says how many words follow."""
    for index, block in enumerate(blocks):
        count = re.match(r"\s*\d+\n", block) if index == 0 else None
        yield block[count.end() :] if count else block


def _only_word(line: str) -> str:
    """Return the word on a line that has just one, perhaps quoted or beside empty cells."""
    word = line.strip().strip(",;|").strip()
    if len(word) > 2 and word[0] == word[-1] == '"':
        word = word[1:-1].strip()
    return "" if SEPARATOR.search(word) else word


def _title_lines(sample: list[str]) -> int:
    """Count the phrases that open the file. Rows of a table are not phrases."""

    def is_phrase(line: str) -> bool:
        return len(line.split()) > 2 and "\t" not in line

    count = sum(1 for _ in itertools.takewhile(is_phrase, sample))
    return count if count <= 5 else 0


def _is_title_and_words(first: str, second: str) -> bool:
    title, words = SEPARATOR.split(first.strip()), SEPARATOR.split(second.strip())
    return (
        len(title) > 1
        and re.search(r"[,;]", second) is not None
        and not any(map(is_number, words))
        and (
            " " in first.strip()
            and len(re.split(r"[,;]", second)) > len(re.split(r"[,;]", first)) + 1
        )
    )


def _words_of_one_line(line: str) -> Iterator[str]:
    has_delimiter = re.search(r"[,;|\t]", line.strip().strip(",;|"))
    pieces = re.finditer(r"[^,;|\t]+" if has_delimiter else r"[^\s,;|]+", line)
    for piece in pieces:
        yield from (word for word in map(_only_word, piece[0].split()) if not is_number(word))


def _one_word_lines(blocks: list[str], name: str, sample: list[str]) -> Iterator[str]:
    """Yield the lines of one word, and the words of the few lines that add a definition."""
    words = [word for word in map(_only_word, sample) if word]
    in_capitals = 2 * sum(map(str.isupper, words)) > len(words)
    started, warned = False, False
    for block in blocks:
        if _is_plain(block):
            started = True
            yield block
            continue
        kept = []
        for line in _lines([block]):
            head = _only_word(line.strip().split("\t" if "\t" in line else None)[0])
            is_defined = "\t" in line or (
                started and in_capitals and head.isupper() and not line.isupper()
            )
            word = _only_word(line) or (head if is_defined and has_word(head) else "")
            if word:
                kept.append(word)
                started = True
            elif started and not warned and re.search(r"\w[,;|]\s*\w", line):
                message = f"{name} has one word a line, so lines such as {line[:40]!r} are left out"
                warnings.warn(message, stacklevel=3)
                warned = True
        yield "\n".join(kept)


def _is_hunspell(blocks: list[str], name: str) -> bool:
    has_flags = re.search(r"\w/\w", blocks[0][:10_000]) is not None
    return has_flags or name.lower().removesuffix(".gz").endswith(".dic")


def _hunspell_stems(blocks: list[str]) -> Iterator[str]:
    """Yield what stands before each line's flags or fields. An indented line is a comment."""
    for line in itertools.islice(_lines(blocks), 1, None):
        stem = re.split(r"(?<!\\)/|\t| \w\w:", line, maxsplit=1)[0]
        yield _only_word(stem.replace("\\/", "/"))


def _json_words(text: str, column: Column) -> Iterable[str]:
    try:
        data = _parse_json(text)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UnreadableError("its JSON is nested too deeply or has too long a number") from None
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        # An object that wraps one list, as {"words": [...]} does, is not keyed by word.
        if column in lists:
            data, column = data[column], None
        elif len(lists) == 1 and lists[0].lower() in {*WORD_HEADERS, "data", "items", "list"}:
            data = data[lists[0]]
        else:
            data = list(data)
    if all(isinstance(entry, dict) for entry in data):
        keys = list(dict.fromkeys(key for entry in data for key in entry))
        rows = [[_json_cell(entry.get(key)) for key in keys] for entry in data]
        return words_of_rows(rows, column, header=keys)
    if all(isinstance(entry, list) for entry in data):
        return words_of_rows([list(map(_json_cell, entry)) for entry in data], column)
    for index, entry in enumerate(data):
        if not isinstance(entry, str) or "\n" in entry.strip():
            raise UnreadableError(f"the JSON entry at index {index} is {entry!r:.40}, not a word")
    words: list[str] = data
    return words


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        try:
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None


def _json_cell(value: object) -> str:
    """Return a value as a table's cell. What is not text counts as a number, so as no word."""
    return value.strip() if isinstance(value, str) else "" if value is None else "0"
