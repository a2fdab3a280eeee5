"""The widget. Python solves and draws, and explorer.js only shows that and reports what is done."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .. import _native
from .._bulk.scores import score_boards
from .._draw import html, svg
from .._languages.folders import DEFAULT
from .._model.board import Board, BoardLike
from .._model.dictionary import Dictionary
from .._model.rules import Rules
from .._model.solution import best_first, move, solve_board, summary

HERE = Path(__file__).parent
WORDS_AT_A_TIME = 150
REPLACEMENTS = 5
# Of a larger alphabet, only so many of the commonest letters are tried as replacements.
MOST_LETTERS = 64
# A few blanks can make a board take very long, while a person waits for each key.
SECONDS = 5


class Explorer(anywidget.AnyWidget):
    """What `explore` gives. `board` can be read, set and observed, and `solution` follows it."""

    _esm = HERE / "explorer.js"
    _css = html.CSS + (HERE / "explorer.css").read_text("utf-8")

    board = traitlets.Any()
    solution = traitlets.Any(read_only=True)

    # What the page shows. Each is sent only when it changes.
    _picture = traitlets.Dict().tag(sync=True)
    _path = traitlets.Unicode().tag(sync=True)
    _shades = traitlets.List[list[int]]().tag(sync=True)
    _words = traitlets.Dict().tag(sync=True)
    _replacements = traitlets.Dict().tag(sync=True)
    _problem = traitlets.Unicode().tag(sync=True)

    def __init__(self, board: BoardLike, dictionary: Dictionary, rules: Rules) -> None:
        self._dictionary = dictionary
        self._rules = rules
        self._pattern = ""
        self._is_shaded = False
        self._most_words = WORDS_AT_A_TIME
        super().__init__()
        self.board = board
        self.on_msg(self._obey)

    @traitlets.validate("board")
    def _solved(self, proposal: Any) -> Board:
        """Solve a board before it is taken, so that one with an error changes nothing."""
        board = Board(proposal.value)
        if max(board.shape) > svg.MOST_IN_FILE:
            raise ValueError(f"explore takes a board of up to {svg.MOST_IN_FILE} rows and columns")
        self.set_trait("solution", solve_board(board, self._dictionary, rules=self._rules))
        return board

    @traitlets.observe("board")
    def _show_board(self, _change: object) -> None:
        self._most_words = WORDS_AT_A_TIME
        view = self._view([])
        with self.hold_sync():
            self._picture = {
                "svg": view.svg(view.tiles(), 'aria-hidden="true" '),
                "tiles": self.board.tiles,
                "summary": summary(self.solution),
                "box": [view.width, view.height, svg.MARGIN - svg.GAP / 2, svg.PITCH],
            }
            self._path = ""
            self._problem = ""
            self._show_words()
            self._show_shades()
            # These take many solves, so the page asks for them once the typing pauses.
            self._replacements = {}

    def _obey(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Do what the page asks, and show it any error."""
        try:
            with _native.TimeLimit(SECONDS):
                self._do(message)
        except (ValueError, LookupError, TimeoutError) as error:
            self._problem = str(error)

    def _do(self, message: dict[str, Any]) -> None:
        match message:
            case {"tile": tile, "cell": [row, column]}:
                self.board = self.board.replace({(row, column): tile})
            case {"chosen": [row, column]}:
                self._show_replacements((row, column))
            case {"word": word}:
                self._show_path(word)
            case {"pattern": pattern}:
                self._pattern = pattern.strip()
                self._most_words = WORDS_AT_A_TIME
                self._show_words()
            case {"more": _}:
                self._most_words += WORDS_AT_A_TIME
                self._show_words()
            case {"isShaded": is_shaded}:
                self._is_shaded = is_shaded
                self._show_shades()

    def _view(self, path: list[tuple[int, int]]) -> svg.View:
        return svg.View(self.board._core, path, svg.MOST_IN_FILE)

    def _show_path(self, word: str) -> None:
        # The board may have changed since the word was listed.
        if word not in self.solution:
            self._path = ""
            return
        _, _, path, choices = move(self.solution, word)
        view = self._view(path)
        self._path = view.svg(view.path(choices), 'aria-hidden="true" ')

    def _show_words(self) -> None:
        """List the best words that fit the pattern. One with no `?` or `*` may be any part."""
        ranked = best_first(self.solution)
        if pattern := self._pattern:
            found = Dictionary(self.solution, language=self._dictionary._core.tag)
            fitting = set(found.matching(pattern if {*"?*"} & {*pattern} else f"*{pattern}*"))
            ranked = [(word, points) for word, points in ranked if word in fitting]
        is_english = self._dictionary.language == DEFAULT
        common = Dictionary.english("common") if is_english else None
        shown = [
            (word, points, common is not None and word not in common)
            for word, points in ranked[: self._most_words]
        ]
        self._words = {"shown": shown, "more": len(ranked) - len(shown)}

    def _show_shades(self) -> None:
        self._shades = self.solution.tile_counts() if self._is_shaded else []

    def _show_replacements(self, cell: tuple[int, int]) -> None:
        """List the letters that would give the most points on a cell, with the gain."""
        own = _native.fold(self.board[cell], self._dictionary._core.tag)
        alphabet = self._dictionary._core.alphabet()[:MOST_LETTERS]
        letters = [letter for letter in alphabet if letter.isalpha() and letter != own]
        boards = [self.board.replace({cell: letter}) for letter in letters]
        scores = score_boards(boards, self._dictionary, rules=self._rules).score
        gains = [int(score) - self.solution.score for score in scores]
        ranked = sorted(zip(letters, gains, strict=True), key=lambda pair: -pair[1])
        self._replacements = {"cell": cell, "best": ranked[:REPLACEMENTS]}

    def __repr__(self) -> str:
        return f"<Explorer of {self.solution!r}>"
