"""Word lists in JSON: an array of words or records, an object keyed by word, or JSON Lines."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ..._errors import Argument
from ..files import UnreadableError
from .cells import is_word
from .columns import WORD_HEADERS, Column, words_of_rows

JSON_START = re.compile(r'\[\s*(["\[{\]]|$)|\{\s*(["}]|$)')
# Comment lines and code fences. Their line ends stay, so that errors name the right line.
NOT_JSON = re.compile(r"(?m)^[ \t]*(#|//|```).*")
WRAPPERS = {*WORD_HEADERS, "data", "items", "list"}


def json_words(text: str, column: Column) -> Iterable[str]:
    """Return the words of a JSON text."""
    data = _parse(text)
    if isinstance(data, dict) and column in data and isinstance(data[column], list | dict):
        data, column = data[column], None
    while isinstance(data, dict) and (inner := _unwrapped(data)) is not None:
        data = inner
    entries: list[Any] = list(data)
    if entries and all(isinstance(entry, dict) for entry in entries):
        keys = list(dict.fromkeys(key for entry in entries[:100] for key in entry))
        rows = [[_cell(entry.get(key)) for key in keys] for entry in entries]
        return words_of_rows(rows, column, header=keys)
    if entries and all(isinstance(entry, list) for entry in entries):
        return words_of_rows([list(map(_cell, entry)) for entry in entries], column)
    for index, entry in enumerate(entries):
        if not isinstance(entry, str) or "\n" in entry.strip():
            raise UnreadableError(f"the JSON entry at index {index} is {entry!r:.40}, not a word")
    return entries


def _unwrapped(data: dict[str, Any]) -> Any:
    """Return the collection that an object wraps, or `None` if its keys are the words."""
    values = list(data.values())
    nested = [key for key, value in data.items() if isinstance(value, list | dict)]
    if len(nested) == 1 and nested[0].lower() in WRAPPERS:
        return data[nested[0]]
    if values and not any(map(is_word, data)) and not nested:
        return values
    lists = [key for key in nested if _is_word_list(data[key])]
    # Words in groups, by length or by first letter.
    if lists and all(len(key) == 1 or not is_word(key) for key in data):
        return [word for key in lists for word in data[key]]
    long_lists = [key for key in lists if len(data[key]) >= max(len(data), 2)]
    if len(long_lists) > 1:
        cause = f"its lists {long_lists[:8]} could each be the words; choose one with "
        raise UnreadableError._of(cause, Argument.COLUMN, ", a list's name")
    return data[long_lists[0]] if long_lists else None


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and is_word(w) for w in value[:20])


def _parse(text: str) -> Any:
    text = NOT_JSON.sub("", text)
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            # JSON Lines is an array that lacks its brackets and commas.
            return json.loads("[" + re.sub(r"(?<=\S)(\s*\n\s*)(?=\S)", r",\1", text) + "]")
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UnreadableError("its JSON is nested too deeply, or has too long a number") from None


def _cell(value: object) -> str:
    """Return a value as a table's cell. Anything but text becomes "0", which is no word."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else "0"
