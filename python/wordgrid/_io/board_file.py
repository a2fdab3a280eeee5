"""Reads a board file, which holds the board's text, or a JSON array of its rows."""

import io
import json
import re
from typing import Any

from .files import UnreadableError, read_text


def read_tiles(file: io.BufferedReader, encoding: str | None) -> str | list[Any]:
    """Return a file's content as `Board` takes it."""
    text = read_text(file, encoding)
    if not re.match(r'\s*\[\s*(\[\s*)?"', text):
        return text
    try:
        rows: list[Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not valid JSON: {error}") from None
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | list) or not all(isinstance(tile, str) for tile in row):
            raise UnreadableError(f"row {number} of its JSON is not text or a list of tiles")
    return rows
