"""Word lists in JSON: an array of words or records, an object keyed by word, or JSON Lines."""

import re
from collections.abc import Iterator
from typing import Any

from .. import json_text
from ..files import UnreadableError
from .columns import Column, role_of
from .entries import Row, entry_of

JSON_START = re.compile(r'(?:\s*+(?:#|//).*+)*+\s*+(?:\[\s*+["\[{\]]|\{\s*+["}])')
# Comment lines. Their line ends stay, so that errors name the right line.
NOT_JSON = re.compile(r"(?m)^[ \t]*+(#|//).*")
# Usual names of the fields that stand beside a list of words.
FIELDS = {
    *("author", "board", "category", "created", "date", "description", "grid", "id", "lang"),
    *("language", "licence", "license", "meta", "metadata", "name", "puzzle", "size", "source"),
    *("tags", "theme", "title", "type", "url", "version"),
}
# An object with more keys is keyed by word, even if one of them is `words`.
MOST_FIELDS = 40


def table(text: str, column: Column, notes: list[str]) -> tuple[list[str], Iterator[Row], Column]:
    """Return the header and the rows of a JSON text, and `column` unless that named its list."""
    values = list(json_text.values(NOT_JSON.sub("", text)))
    data = values[0] if len(values) == 1 else values
    if isinstance(data, dict) and isinstance(data.get(column), list | dict):
        data = data[column]
        column = None
    data = _unwrapped(data, notes)
    header: list[str] = []
    if isinstance(data, dict):
        header = ["word", "clue"]
        records = ([word, clue if isinstance(clue, str) else ""] for word, clue in data.items())
    elif data and all(isinstance(entry, dict) for entry in data):
        header = list(dict.fromkeys(key for entry in data[:100] for key in entry))[:1000]
        records = (list(map(entry.get, header)) for entry in data)
    else:
        records = (_record(entry, index) for index, entry in enumerate(data))
    rows = (Row(number, list(map(_cell, record))) for number, record in enumerate(records, 1))
    return header, (row for row in rows if row.cells != [""]), column


def _unwrapped(data: Any, notes: list[str]) -> Any:
    """Return the collection of words that `data` is, or holds."""
    if isinstance(data, list):
        # Several puzzles each have their words.
        lists = list(filter(None, map(_own_words, data)))
        return [entry for words in lists for entry in words] if lists else data
    lists = [
        key for key, value in data.items() if type(value) is list and key.lower() not in FIELDS
    ]
    if (own := _own_words(data)) is not None:
        beside = [key for key in lists if data[key] and data[key] is not own]
        notes += [f"its list {key!r:.40} is not read" for key in beside[:1]]
        return _unwrapped(own, notes)
    nested = [key for key, value in data.items() if isinstance(value, list | dict)]
    if any(_own_words(data[key]) for key in nested):
        return _unwrapped([data[key] for key in nested], notes)
    if len(nested) == 1 and (role_of(nested[0]) == "word" or nested[0] == "data"):
        return _unwrapped(data[nested[0]], notes)
    if all(len(key) == 1 or not entry_of(key, True) for key in data):
        # The keys number the words, or group them by length or by first letter.
        groups = [data[key] for key in lists] or [list(data.values())]
        if lists or not any(map(str.isalpha, data)):
            return [entry for group in groups for entry in group]
    return data if len(data) > MOST_FIELDS else _fields_or_words(data, lists, notes)


def _fields_or_words(data: dict[str, Any], lists: list[str], notes: list[str]) -> Any:
    """Return the one list of an object of fields, or else the object, which is keyed by word."""
    if len(lists) == 1:
        return _unwrapped(data[lists[0]], notes)
    if lists:
        choice = f"its lists {lists[:8]} could each be the words; choose one with `column=`"
        if len(lists) < len(data) or all(len(data[key]) >= len(data) for key in lists):
            raise UnreadableError(choice)
        notes.append(f"its keys are read, but {choice}")
    elif 2 * sum(key.lower() in FIELDS for key in data) > len(data):
        raise UnreadableError(f'its JSON has the fields {list(data)[:8]}, but no "words"')
    return data


def _own_words(data: Any) -> Any:
    """Return the collection under the key `words` of an object of fields, if it has one."""
    is_fields = isinstance(data, dict) and len(data) <= MOST_FIELDS
    named = (data[key] for key in (data if is_fields else ()) if key.lower() == "words")
    return next((value for value in named if isinstance(value, list | dict)), None)


def _record(entry: object, index: int) -> list[Any]:
    if isinstance(entry, list):
        return entry
    if not isinstance(entry, str) or "\n" in entry.strip():
        raise UnreadableError(f"the JSON entry at index {index} is {entry!r:.40}, not a word")
    return [entry]


def _cell(value: object) -> str:
    """Return a value as a table's cell. A list or an object becomes "0", which is no word."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else str(value) if type(value) in (int, float) else "0"
