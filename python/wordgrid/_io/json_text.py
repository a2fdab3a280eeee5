"""JSON whose content is not trusted."""

import json
import re
from typing import Any

from .. import _native
from .._errors import BoardError
from .._text import CONTROLS
from .files import UnreadableError

UNSAFE = re.compile(f"[<>&]|{CONTROLS.pattern}")


def check_depth(text: str) -> None:
    """Refuse JSON that is nested so deep that Python's parser could overflow its stack."""
    try:
        _native.check_json_depth(text)
    except BoardError as error:
        raise UnreadableError(str(error)) from None


def loads(text: str | bytes) -> Any:
    """Return what `json.loads` does, or raise `ValueError`."""
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "surrogatepass")
    check_depth(text)
    return json.loads(text.removeprefix("\ufeff"))


def dumps(value: object, **options: Any) -> str:
    """Return JSON in any script that is safe on a terminal, and inside a page's `<script>`."""
    text = json.dumps(value, ensure_ascii=False, **options)
    return UNSAFE.sub(lambda character: f"\\u{ord(character[0]):04x}", text)
