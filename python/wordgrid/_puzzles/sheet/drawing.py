"""A sheet's pages as SVG."""

import itertools
import math
from collections.abc import Sequence

from ..._draw.lettering import number
from ..._draw.svg import escape
from .parts import DROP, FONTS, UNITS_PER_MM, Page, Text, Tiles

ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def picture(pages: Sequence[Page], title: str) -> str:
    """Return one picture, which has the pages one below the other."""
    parts = []
    top = 0.0
    for page in pages:
        drawn = (
            "".join(page.shapes) + _texts(page.headings) + _tiles(page.tiles) + _texts(page.texts)
        )
        parts.append(f'<g transform="translate(0 {number(top)})">{drawn}</g>' if top else drawn)
        top += page.height
    width = pages[0].width
    height = math.floor(top)
    fonts = ", ".join(f"'{name}'" for name in FONTS)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width / UNITS_PER_MM:g}mm" '
        f'height="{height / UNITS_PER_MM:g}mm" viewBox="0 0 {width} {height}" '
        f'font-family="{fonts}, sans-serif" style="display:block;margin:auto">'
        f'<title>{escape(title)}</title><rect width="{width}" height="{height}" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _texts(texts: list[Text]) -> str:
    groups = []
    for style, lines in itertools.groupby(texts, _style):
        groups.append(f"<g {style}>{' '.join(map(_line, lines))}</g>")
    return " ".join(groups)


def _style(text: Text) -> str:
    weight = ' font-weight="700"' * text.is_bold
    return f'font-size="{text.size:.3g}" text-anchor="{ANCHORS[text.anchor]}"{weight}'


def _line(text: Text) -> str:
    # Not every renderer knows SVG's `direction`, but all obey these marks.
    marked = f"\N{RIGHT-TO-LEFT EMBEDDING}{text.line}\N{POP DIRECTIONAL FORMATTING}"
    return _element(marked if text.is_rtl else text.line, text.x, text.y)


def _tiles(tiles: Tiles | None) -> str:
    if tiles is None:
        return ""
    usual = max(tiles.sizes.values(), default=0)
    parts = []
    for row, texts in enumerate(tiles.rows):
        for column, text in filter(lambda tile: tile[1], enumerate(texts)):
            size = tiles.sizes[text]
            x = tiles.left + (column + 0.5) * tiles.cell
            y = tiles.top + (row + 0.5) * tiles.cell + DROP * size
            parts.append(_element(text, x, y, f' font-size="{size:.3g}"' * (size < usual)))
    return f'<g font-size="{usual:.3g}" text-anchor="middle">{"".join(parts)}</g>'


def _element(line: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text x="{number(x)}" y="{number(y)}"{attributes}>{escape(line)}</text>'
