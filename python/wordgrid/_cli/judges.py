"""The input and output formats of Baekjoon 9202 and Algospot BOGGLE."""

import itertools
import re
import unicodedata
from collections.abc import Callable

from .._io.files import UnreadableError
from .._model.board import Board
from .._model.dictionary import Dictionary
from .._model.solution import solve_board
from .._model.tracing import word_exists
from .._native import MAX_WORD_LETTERS

# A spreadsheet adds commas, semicolons and quotes, and chat programs add invisible spaces.
TOKEN = re.compile(r'[^\s,;"\u200b\ufeff]+')


class Tokens:
    """A judge's input, whose errors name the line."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.tokens: list[str] = TOKEN.findall(self.text)
        self.taken = 0

    def take(self, count: int, what: str, is_valid: Callable[[str], object]) -> list[str]:
        """Return the next `count` tokens, each of which must be `what`."""
        tokens = self.tokens[self.taken : self.taken + count]
        for offset, token in enumerate(tokens):
            if not is_valid(token):
                raise self._error(self.taken + offset, f"expected {what}, but found {token!r:.40}")
        if len(tokens) < count:
            raise self._error(len(self.tokens) - 1, f"the input ends, but {what} should follow")
        self.taken += count
        return tokens

    def count(self, of: str) -> int:
        """Return the number that comes next."""
        what = f"the number of {of}"
        return int(*self.take(1, what, lambda token: token.isdecimal() and len(token) < 19))

    def words(self) -> list[str]:
        """Return the words that follow their count."""
        count = self.count("words")
        return self.take(count, f"one of {count} words", str.isalpha)

    def board(self, side: int) -> Board:
        """Return the square board that comes next."""
        what = f"a row of {side} letters"
        rows = self.take(side, what, lambda row: len(row) == side and row.isalpha())
        return Board([list(row) for row in rows])

    def finish(self) -> None:
        """Raise an error if tokens are left over, because then a count was too low."""
        if self.taken < len(self.tokens):
            extra = self.tokens[self.taken]
            raise self._error(self.taken, f"{extra!r:.40} is more than the counts allow for")

    def _error(self, index: int, cause: str) -> UnreadableError:
        token = next(itertools.islice(TOKEN.finditer(self.text), max(index, 0), None), None)
        line = self.text.count("\n", 0, token.start() if token else 0) + 1
        return UnreadableError(f"line {line}: {cause}")


def baekjoon(text: str) -> list[str]:
    """Return `score longest count` for each board."""
    tokens = Tokens(text)
    # A word too long for a dictionary is far too long for 16 tiles.
    words = Dictionary(word for word in tokens.words() if len(word) <= MAX_WORD_LETTERS)
    boards = [tokens.board(4) for _ in range(tokens.count("boards"))]
    tokens.finish()
    solutions = (solve_board(board, words) for board in boards)
    return [f"{found.score} {found.longest or ''} {found.word_count}" for found in solutions]


def algospot(text: str) -> list[str]:
    """Return `WORD YES` or `WORD NO` for each word of each case."""
    tokens = Tokens(text)
    cases = [(tokens.board(5), tokens.words()) for _ in range(tokens.count("cases"))]
    tokens.finish()
    return [
        f"{word} {'YES' if word_exists(board, word) else 'NO'}"
        for board, words in cases
        for word in words
    ]


JUDGES = {"boj-9202": baekjoon, "algospot": algospot}
