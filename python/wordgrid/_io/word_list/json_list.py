"""Word lists in JSON: an array of words or records, an object keyed by word, or JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from ..._errors import Argument
from ..files import UnreadableError
from .columns import WORD_HEADERS, Column, find_columns
from .entries import Layout, is_word

JSON_START = re.compile(r'\[\s*(["\[{\]]|$)|\{\s*(["}]|$)')
# Comment lines. Their line ends stay, so that errors name the right line.
NOT_JSON = re.compile(r"(?m)^[ \t]*(#|//).*")
VALUE_START = re.compile(r"\S")
WRAPPERS = {*WORD_HEADERS, "data", "items", "list"}


def json_layout(text: str, column: Column) -> Layout:
    """Return the layout of a JSON text. The lists beside the list of words give no word."""
    values = list(_values(NOT_JSON.sub("", text)))
    data = values[0] if len(values) == 1 else values
    beside: list[Any] = []
    if isinstance(data, dict) and column in data and isinstance(data[column], list | dict):
        data, column = data[column], None
    while isinstance(data, dict) and (parts := _unwrapped(data)):
        taken = set(map(id, parts))
        beside += [
            value for value in data.values() if isinstance(value, list) and id(value) not in taken
        ]
        data = parts[0] if len(parts) == 1 else [entry for part in parts for entry in part]
    layout = _list_layout(list(data), column)
    if not beside:
        return layout
    # A tuple marks an entry of another list, since JSON has no tuples.
    entries = itertools.chain(layout.entries, ((entry,) for other in beside for entry in other))
    return Layout(entries, lambda entry: "" if type(entry) is tuple else layout.words_of(entry))


def _list_layout(entries: list[Any], column: Column) -> Layout:
    if entries and all(isinstance(entry, dict) for entry in entries):
        keys = list(dict.fromkeys(key for entry in entries[:100] for key in entry))[:1000]
        rows = [[_cell(entry.get(key)) for key in keys] for entry in entries[:2000]]
        key = keys[find_columns(rows, column, header=keys).column]
        return Layout(entries, lambda entry: cell if is_word(cell := _cell(entry.get(key))) else "")
    if entries and all(isinstance(entry, list) for entry in entries):
        columns = find_columns([list(map(_cell, entry)) for entry in entries[:2000]], column)
        return Layout(entries, lambda entry: columns.word_of(list(map(_cell, entry))))
    for index, entry in enumerate(entries):
        if not isinstance(entry, str) or "\n" in entry.strip():
            raise UnreadableError(f"the JSON entry at index {index} is {entry!r:.40}, not a word")
    return Layout(entries, lambda entry: entry.strip() or None)


def _unwrapped(data: dict[str, Any]) -> list[Any]:
    """Return the collections of words that an object wraps, or none if its keys are the words."""
    values = list(data.values())
    nested = [key for key, value in data.items() if isinstance(value, list | dict)]
    if len(nested) == 1 and nested[0].lower() in WRAPPERS:
        return [data[nested[0]]]
    if values and not nested and not any(is_word(key) for key in data):
        return [values]
    lists = [key for key in nested if _is_word_list(data[key])]
    # Words in groups, by length or by first letter.
    if lists and all(len(key) == 1 or not is_word(key) for key in data):
        return [data[key] for key in nested if isinstance(data[key], list)]
    long_lists = [key for key in lists if len(data[key]) >= max(len(data), 2)]
    if len(long_lists) > 1:
        cause = f"its lists {long_lists[:8]} could each be the words; choose one with "
        raise UnreadableError._of(cause, Argument.COLUMN, ", a list's name")
    return [data[key] for key in long_lists]


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and is_word(w) for w in value[:20])


def _values(text: str) -> Iterator[Any]:
    """Yield a text's one value, or each value of JSON Lines."""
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
    except (RecursionError, ValueError):
        raise UnreadableError("its JSON is nested too deeply, or has too long a number") from None


def _cell(value: object) -> str:
    """Return a value as a table's cell. Anything but text becomes "0", which is no word."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else "0"
