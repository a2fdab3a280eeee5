"""A board to edit in a notebook."""

from typing import TYPE_CHECKING

from .._model.board import BoardLike
from .._model.dictionary import DictionaryLike, as_dictionary
from .._model.rules import Rules, as_rules
from .._public import public

if TYPE_CHECKING:
    from .explorer import Explorer


@public
def explore(
    board: BoardLike, dictionary: DictionaryLike = None, *, rules: Rules | str = "plain"
) -> "Explorer":
    """Return a notebook widget in which you change a board's tiles, and see its words follow.

    Click a tile and type. Point at a word for its path, or filter the words by a pattern such as
    `c?t*`. Tiles can be shaded by how many words use them, and the chosen tile shows its best
    replacements. The widget's `board` can be read and set, and its `solution` follows. A board may
    have up to 40 rows and columns.

    This needs `pip install "wordgrid[notebook]"`, or raises `ImportError`.

    >>> explorer = explore("cat/dog", ["cat", "bat"])
    >>> explorer.board = explorer.board.replace({(0, 0): "b"})
    >>> explorer.solution.words
    ['bat']
    """
    try:
        from .explorer import Explorer
    except ImportError as error:
        raise ImportError('explore needs anywidget: pip install "wordgrid[notebook]"') from error
    return Explorer(board, as_dictionary(dictionary), as_rules(rules))
