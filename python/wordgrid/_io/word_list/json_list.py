"""Word lists in JSON: an array of words or records, an object keyed by word, or JSON Lines."""

import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .. import json_text
from ..files import UnreadableError
from .columns import WORD_HEADERS, Column, Row, find_columns
from .entries import Layout, is_phrase, is_word

JSON_START = re.compile(r'\[\s*(["\[{\]]|$)|\{\s*(["}]|$)')
# Comment lines. Their line ends stay, so that errors name the right line.
NOT_JSON = re.compile(r"(?m)^[ \t]*(#|//).*")
VALUE_START = re.compile(r"\S")
WRAPPERS = {*WORD_HEADERS, "data", "items", "list"}
# Usual names of the fields that stand beside a list of words.
FIELDS = {
    *("author", "board", "category", "created", "date", "description", "grid", "id", "lang"),
    *("language", "licence", "license", "meta", "metadata", "name", "puzzle", "size", "source"),
    *("tags", "theme", "title", "type", "url", "version"),
}
# An object with more keys is keyed by word, even if one of them is `words`.
MOST_FIELDS = 40


def json_layout(text: str, column: Column, phrases: bool) -> Layout:
    """Return the layout of a JSON text. The lists beside the list of words give no word."""
    values = list(_values(NOT_JSON.sub("", text)))
    data, is_entry = values[0] if len(values) == 1 else values, is_phrase if phrases else is_word
    beside: list[Any] = []
    if isinstance(data, dict) and column in data and isinstance(data[column], list | dict):
        data, column = data[column], None
    while parts := _unwrapped(data, is_entry, column):
        taken = set(map(id, parts))
        for key, value in data.items() if isinstance(data, dict) else ():
            if isinstance(value, list) and id(value) not in taken and key.lower() not in FIELDS:
                beside += value
        data = parts[0] if len(parts) == 1 else [entry for part in parts for entry in part]
    layout = _list_layout(data, column, phrases)
    if not beside:
        return layout
    # A tuple marks an entry of another list, since JSON has no tuples.
    entries = itertools.chain(layout.entries, ((entry,) for entry in beside))
    return layout._replace(
        entries=entries,
        words_of=lambda entry: "" if type(entry) is tuple else layout.words_of(entry),
    )


def _list_layout(data: Any, column: Column, phrases: bool) -> Layout:
    entries = list(data)
    if entries and all(isinstance(entry, dict) for entry in entries):
        keys = list(dict.fromkeys(key for entry in entries[:100] for key in entry))[:1000]
        return _table(entries, lambda entry: map(entry.get, keys), keys, column, phrases)
    if entries and all(isinstance(entry, list) for entry in entries):
        return _table(entries, iter, None, column, phrases)
    for index, entry in enumerate(entries):
        if not isinstance(entry, str) or "\n" in entry.strip():
            raise UnreadableError(f"the JSON entry at index {index} is {entry!r:.40}, not a word")
    layout = Layout(entries, lambda entry: entry.strip() or None)
    if isinstance(data, dict):
        return layout._replace(clue_of=lambda word: data[word] if type(data[word]) is str else "")
    return layout


def _table(
    entries: list[Any],
    values_of: Callable[[Any], Iterable[object]],
    header: Row | None,
    column: Column,
    phrases: bool,
) -> Layout:
    def row_of(entry: Any) -> Row:
        return list(map(_cell, values_of(entry)))

    columns = find_columns(list(map(row_of, entries[:2000])), column, header, phrases)
    return Layout(
        entries, lambda e: columns.word_of(row_of(e)), clue_of=lambda e: columns.clue_of(row_of(e))
    )


def _own_words(data: Any) -> Any:
    """Return the collection under the key `words` of an object of fields, if it has one."""
    is_fields = isinstance(data, dict) and len(data) <= MOST_FIELDS
    named = (data[key] for key in (data if is_fields else ()) if key.lower() == "words")
    return next((value for value in named if isinstance(value, list | dict)), None)


def _unwrapped(data: Any, is_entry: Callable[[str], bool], column: Column) -> list[Any]:
    """Return the collections of words that `data` wraps, or none if it is one itself."""
    if (own := _own_words(data)) is not None:
        return [own]
    # Several puzzles, in a list or by their dates, each have their words.
    values = list(data.values()) if isinstance(data, dict) else data
    wraps = any(_own_words(value) is not None for value in values[:MOST_FIELDS])
    if wraps and (column is None or isinstance(data, dict)):
        return [own for own in map(_own_words, values) if own is not None]
    if not isinstance(data, dict):
        return []
    nested = [key for key, value in data.items() if isinstance(value, list | dict)]
    if len(nested) == 1 and nested[0].lower() in WRAPPERS:
        return [data[nested[0]]]
    if values and not nested and not any(map(is_entry, data)):
        return [values]
    lists = [key for key in nested if _is_word_list(data[key], is_entry)]
    # Words in groups, by length or by first letter.
    if lists and all(len(key) == 1 or not is_entry(key) for key in data):
        return [data[key] for key in nested if isinstance(data[key], list)]
    is_fields = _has_fields(data)
    lists = [
        key
        for key in lists
        if (key.lower() not in FIELDS if is_fields else len(data[key]) >= max(len(data), 2))
    ]
    if len(lists) > 1:
        cause = f"its lists {lists[:8]} could each be the words; choose one with `column=`"
        raise UnreadableError(f"{cause}, a list's name")
    if is_fields and not lists:
        raise UnreadableError(f'its JSON has the fields {list(data)[:8]}, but no "words"')
    return [data[key] for key in lists]


def _has_fields(data: dict[str, Any]) -> bool:
    """Tell an object of named fields from one keyed by word, whose values are all of one kind."""
    kinds = {float if type(v) is int else type(v) for v in data.values() if v is not None}
    known = sum(key.lower() in FIELDS or key.lower() in WORD_HEADERS for key in data)
    is_mixed = len(kinds) > 1 and (known > 0 or bool(kinds & {list, dict}))
    return len(data) <= MOST_FIELDS and (is_mixed or 2 * known > len(data))


def _is_word_list(value: object, is_entry: Callable[[str], bool]) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and is_entry(w) for w in value[:20])


def _values(text: str) -> Iterator[Any]:
    """Yield a text's one value, or each value of JSON Lines."""
    json_text.check_depth(text)
    # The parser hears Ctrl-C only while it is in Python code, such as these hooks.
    decoder = json.JSONDecoder(
        strict=False, object_hook=lambda record: record, parse_int=lambda digits: int(digits)
    )
    end = 0
    try:
        while start := VALUE_START.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            yield value
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except ValueError:
        raise UnreadableError("its JSON has too long a number") from None


def _cell(value: object) -> str:
    """Return a value as a table's cell. Anything but text becomes "0", which is no word."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else "0"
