"""Anki's exports, whose first lines say what their columns are."""

import html
import re
from collections.abc import Iterator

from .entries import BREAK, Row
from .layouts import Layout

SETTING = re.compile(r"(?im)^#(separator|html|columns|\w+ column):(.+)")
# Other settings, such as the deck's name, may come first.
START = re.compile(r"(?i)\s*+(?:#\w++:.*+\n)*?#(?:separator|html|\w+ column):.")
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
# Anki quotes a field that starts with "#".
SKIPPED = re.compile(r"#|\s*+$")
LINE_BREAK = re.compile(r"(?i)(?:</?(?:br|div|p|li)\b[^<>]*+>\s*+)++")
TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
SOUND = re.compile(r"\[sound:[^][]*+\]")
CLOZE = re.compile(r"\{\{c\d++::((?:[^:{}]|:(?!:))*+)(?:::[^{}]*+)?\}\}")


def is_export(text: str) -> bool:
    """Tell whether a text starts as Anki writes one."""
    return bool(START.match(text[:4096]))


def table(text: str) -> tuple[list[str], Iterator[Row]]:
    """Return the columns' names, if the export gives them, and its notes."""
    settings = {name.lower(): value for name, value in SETTING.findall(text[:4096])}
    separator = settings.get("separator", "tab")
    layout = Layout("Anki's separator", SEPARATORS.get(separator.strip().lower(), separator[0]))
    header = settings["columns"].split(layout.separator) if "columns" in settings else []
    return header, _notes(text, layout, settings)


def _notes(text: str, layout: Layout, settings: dict[str, str]) -> Iterator[Row]:
    """Yield each note's fields as plain text. The columns that are no fields are left empty."""
    hidden = [value.strip() for name, value in settings.items() if name.endswith("column")]
    has_html = settings.get("html", "").strip().lower() != "false"
    for number, cells in layout.rows(text.split("\n"), SKIPPED):
        fields = ["" if str(at) in hidden else cell for at, cell in enumerate(cells, 1)]
        yield Row(number, [_plain(field, has_html) for field in fields])


def _plain(field: str, has_html: bool) -> str:
    text = CLOZE.sub(r"\1", field)
    if has_html:
        text = html.unescape(TAG.sub("", LINE_BREAK.sub(BREAK, text)))
    return SOUND.sub("", text).replace("\xa0", " ").strip()
