"""Judging the words of a round, which a solution and a puzzle do alike."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

from .._arguments import listed, text, word_iterable
from .._public import public
from .rules import Rules

Player = TypeVar("Player", bound=Hashable)
Path: TypeAlias = Iterable[Sequence[int]]
Played: TypeAlias = str | tuple[str, Path | None]


@public
class Verdict(StrEnum):
    """A referee's answer. Only `OK`, and a puzzle's `BONUS`, are true.

    `REPEATED` and `SHARED` come only from `judge_round`.
    """

    TOO_SHORT = "too-short"
    NOT_A_WORD = "not-a-word"
    NOT_ON_BOARD = "not-on-board"
    BAD_PATH = "bad-path"
    REPEATED = "repeated"
    SHARED = "shared"
    OK = "ok"
    BONUS = "bonus"

    def __bool__(self) -> bool:
        return self in (Verdict.OK, Verdict.BONUS)


class Referee(ABC):
    """A game that can judge one word, and so a whole round."""

    __slots__ = ()

    @property
    @abstractmethod
    def rules(self) -> Rules:
        """Which words count, and what they earn."""

    @abstractmethod
    def check(self, word: str, path: Path | None = None) -> Verdict:
        """Referee a word, and the path that a player gives for it."""

    @abstractmethod
    def points(self, word: str, path: Path | None = None) -> int:
        """Return what a word earns."""

    @abstractmethod
    def _index(self, word: str) -> int:
        """Return a number that all the spellings of an accepted word share."""

    def judge_round(self, played: Mapping[Player, Iterable[Played]]) -> list[dict[str, Any]]:
        """Return `{"player", "word", "verdict", "points"}` for each entry of a round, in order.

        An entry is a word, or `(word, path)`, which earns what that path does. The verdict is that
        of `check`; or `repeated`, if the player already has the word; or `shared`, if another has
        it too and the rules have `cancel_shared`, as Boggle's do. Only a true verdict earns points.

        >>> from wordgrid import solve_board
        >>> game = solve_board("cat/dog", rules="boggle")
        >>> records = game.judge_round({"north": ["cat", "goat", "GOAT"], "south": ["cat"]})
        >>> [(str(record["verdict"]), record["points"]) for record in records]
        [('shared', 0), ('ok', 1), ('repeated', 0), ('shared', 0)]
        """
        if not isinstance(played, Mapping):
            raise TypeError(
                f"played must be a dict from players to their words, not {played!r:.60}"
            )
        records = []
        # The record of each word that a player has, by the player and the word's index.
        claims: dict[tuple[Player, int], dict[str, Any]] = {}
        for player, entries in played.items():
            name = f"player {player!r}"
            pairs = (_word_and_path(entry, name) for entry in word_iterable(entries, name))
            for word, path in listed(pairs, name):
                verdict = self.check(word, path)
                record = {"player": player, "word": word, "verdict": verdict, "points": 0}
                records.append(record)
                if not verdict:
                    continue
                if claims.setdefault((player, self._index(word)), record) is record:
                    record["points"] = self.points(word, path)
                else:
                    record["verdict"] = Verdict.REPEATED
        players_with = Counter(index for _, index in claims)
        for (_, index), record in claims.items():
            if players_with[index] > 1 and self.rules.cancel_shared:
                record.update(verdict=Verdict.SHARED, points=0)
        return records

    def score_round(self, played: Mapping[Player, Iterable[Played]]) -> dict[Player, int]:
        """Return each player's points: the sum of what `judge_round` gives them.

        >>> from wordgrid import solve_board
        >>> solve_board("cat/dog").score_round({"north": ["cat", "goat"], "south": ["cat"]})
        {'north': 1, 'south': 0}
        """
        records = self.judge_round(played)
        totals = dict.fromkeys(played, 0)
        for record in records:
            totals[record["player"]] += record["points"]
        return totals


def _word_and_path(entry: Any, name: str) -> tuple[str, Path | None]:
    if not (isinstance(entry, tuple | list) and len(entry) == 2):
        return text(entry, f"each word of {name}"), None
    word, path = entry
    # A path is read twice, and may be an iterator.
    return text(word, f"each word of {name}"), list(path) if isinstance(path, Iterable) else path
