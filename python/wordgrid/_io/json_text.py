"""JSON whose content is not trusted."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import _native
from .._text import CONTROLS
from .files import UnreadableError, marked_encoding

UNSAFE = re.compile(f"[<>&]|{CONTROLS.pattern}")
VALUE_START = re.compile(r"\S")


def values(text: str) -> Iterator[Any]:
    """Yield a text's one value, or each value of JSON Lines."""
    # The parser hears Ctrl-C only while it is in Python code, such as these hooks.
    decoder = json.JSONDecoder(
        strict=False, object_hook=lambda record: record, parse_int=lambda digits: int(digits)
    )
    end = 0
    try:
        # Python's parser could overflow its stack before it met its own limit.
        if _native.is_json_too_deep(text):
            raise RecursionError
        while start := VALUE_START.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            yield value
    except RecursionError:
        raise UnreadableError("the JSON is nested 128 deep or more") from None
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except ValueError:
        raise UnreadableError("the JSON has too long a number") from None


def loads(text: str | bytes) -> Any:
    """Return a text's one value, or raise `ValueError`."""
    if isinstance(text, bytes):
        text = text.decode(marked_encoding(text), "surrogatepass")
    found = list(values(text.removeprefix("\ufeff")))
    if len(found) != 1:
        raise UnreadableError(f"it has {len(found)} values")
    return found[0]


def dumps(value: object, **options: Any) -> str:
    """Return JSON in any script that is safe on a terminal, and inside a page's `<script>`."""
    text = json.dumps(value, ensure_ascii=False, **options)
    return UNSAFE.sub(lambda character: f"\\u{ord(character[0]):04x}", text)
