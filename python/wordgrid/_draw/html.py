"""Boards and solutions in a notebook.

A notebook that is not trusted, like a viewer on the web, drops `style` and `svg` tags but keeps
the text inside an `svg`. So each picture is a data URI, and the text reads well with no styles.

Each word of a solution holds a hidden picture of its path, which CSS lays over the board while the
word is pointed at or focused. No rule names an id, so solutions on one page do not affect each
other. The text takes the page's colour.
"""

from collections.abc import Callable

from .. import _native
from .paths import Move
from .svg import MOST_IN_NOTEBOOK, View, data_uri, escape, image, spelled_out

BEST_WORDS = 24
# On a cropped board each word needs its own picture of the tiles, so fewer are shown.
HUGE_BOARD_WORDS, HUGE_BOARD_SIDE = 8, 12

CSS = """
.wordgrid{position:relative;display:flex;flex-wrap:wrap;gap:16px;align-items:flex-start;
font:14px/1.4 system-ui,sans-serif;text-align:left}
.wordgrid.wordgrid img,.wordgrid.wordgrid svg{flex:none;max-width:none;margin:0}
.wordgrid>div{flex:1 1 240px;max-width:520px}
.wordgrid p.wordgrid-note{margin:8px 0;opacity:.75}
.wordgrid-hint::after{content:"Point at a word to see its path."}
.wordgrid-comma{display:none}
.wordgrid-words{display:flex;flex-wrap:wrap;gap:6px;margin-top:8px}
.wordgrid-word{padding:2px 10px;border-radius:12px;background:#8883;cursor:default}
.wordgrid-word small{opacity:.75}
.wordgrid-word:hover,.wordgrid-word:focus{background:#ff8a3d66}
.wordgrid-word>svg{display:none;position:absolute;left:0;top:0;pointer-events:none}
.wordgrid-word:hover>svg,.wordgrid-word:focus>svg{display:block}
.wordgrid-words:has(.wordgrid-word:hover)>.wordgrid-word:not(:hover)>svg{display:none}
"""


def board(tiles: _native.Board, most: int = MOST_IN_NOTEBOOK) -> str:
    """Return the HTML of a board, cut down to `most` rows and columns."""
    view = View(tiles, [], most)
    return image(view.svg(view.tiles()), spelled_out(tiles))


def solution(
    tiles: _native.Board, summary: str, total: int, best: Callable[[int], list[Move]]
) -> str:
    """Return the HTML of a solution with `total` words, of which `best` gives any number."""
    is_huge = max(tiles.shape) > MOST_IN_NOTEBOOK
    most, count = (HUGE_BOARD_SIDE, HUGE_BOARD_WORDS) if is_huge else (MOST_IN_NOTEBOOK, BEST_WORDS)
    shown, words = best(count), []
    for word, points, path, choices in shown:
        view = View(tiles, path, most)
        picture = view.svg((view.tiles() if is_huge else "") + view.path(choices))
        # Unlike an `img`, this is either dropped or hidden on a page that strips styles.
        overlay = (
            f'<svg display="none" aria-hidden="true" {view.size}>'
            f'<image {view.size} href="{data_uri(picture)}"/></svg>'
        )
        words.append(
            f'<span class="wordgrid-word" tabindex="0"><bdi>{escape(word)}</bdi>\N{NO-BREAK SPACE}'
            f"<small>{points:,}</small>{overlay}</span>"
        )
    note = f"The best {count} are shown, with their points. " if total > count else ""
    if shown:  # The styles fill this in, so it is only there where pointing works.
        note += '<span class="wordgrid-hint"></span>'
    listed = '<span class="wordgrid-comma">, </span>'.join(words)
    return (
        f'<style>{CSS}</style><div class="wordgrid">{board(tiles, most)}'
        f"<div><strong>{escape(summary)}</strong>"
        f'<div class="wordgrid-words">{listed}</div>'
        f'<p class="wordgrid-note">{note}</p></div></div>'
    )
