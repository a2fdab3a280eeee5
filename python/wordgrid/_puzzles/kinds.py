"""The kinds of puzzle. The JSON, the sheet, the page and the command line ask these records."""

from typing import Literal, NamedTuple


class Kind(NamedTuple):
    """How one kind of puzzle is played and shown."""

    # In the JSON, and over its own texts in each language's labels.
    name: str
    # How the key draws each answer on the grid, if it does.
    marks: Literal["loops", "beads"] | None = None
    # Whether the page counts points as well as words.
    shows_points: bool = False
    # Whether the page fades a tile once no word that is left can use it.
    fades_tiles: bool = False
    # Whether the page writes on each tile how many of the words left start on it, and use it.
    shows_counts: bool = False
    # Whether the page takes an answer only on its own tiles, and so not when it is typed.
    has_own_tiles: bool = False
    # How many bonus words earn a hint on the page, which marks a whole answer. 0 makes hints free.
    words_per_hint: int = 0
    # Whether answers lose their spaces and punctuation even if the board is not straight.
    has_phrases: bool = False
    # Whether players are given the words, and not just their lengths.
    shows_words: bool = False
    has_spangram: bool = False
    # Of the rules that its maker gives it.
    min_length: int = 1


WORDS = Kind(
    "words",
    shows_points=True,
    fades_tiles=True,
    shows_counts=True,
)
WORD_SEARCH = Kind(
    "word-search",
    marks="loops",
    has_own_tiles=True,
    shows_words=True,
)
STRANDS = Kind(
    "strands",
    marks="beads",
    has_own_tiles=True,
    words_per_hint=3,
    has_phrases=True,
    has_spangram=True,
    min_length=4,
)
KINDS = {kind.name: kind for kind in (WORDS, WORD_SEARCH, STRANDS)}
