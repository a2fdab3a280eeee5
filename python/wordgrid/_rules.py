"""Which words count and what they earn, and the rules of known games."""

import functools
import itertools
from collections.abc import Callable, Mapping
from typing import TypeAlias

from . import _native
from ._arguments import TOO_MANY_POINTS, text, whole_number

Points: TypeAlias = Mapping[int, int] | Callable[[int], int]
State: TypeAlias = tuple[int, dict[int, int], dict[str, int] | None, bool]

BOGGLE_POINTS = {3: 1, 5: 2, 6: 3, 7: 5, 8: 11}
RUZZLE_LETTERS = {1: "aeilnorst", 2: "du", 3: "gm", 4: "bcfhpvwy", 5: "k", 8: "x", 10: "jqz"}


class Rules:
    """Which words count, and what they earn.

    `points` maps a length to the points from that length on, or is a function of the length.
    The default is Boggle's table, or no points for length when there are `letter_values`.

    With `letter_values`, a word also earns the sum of its letters' values, each times its letter
    bonus, times its word bonuses, on its best path. A blank, or a letter with no value, is worth
    0. `q_is_qu` reads a lone `Q` tile as `Qu`.

    >>> Rules(min_length=4, points={4: 1, 7: 10})
    Rules(min_length=4, points={4: 1, 7: 10})
    """

    __slots__ = ("_core", "_state")
    _core: _native.Rules
    _state: State

    def __init__(
        self,
        *,
        min_length: int = 1,
        points: Points | None = None,
        letter_values: Mapping[str, int] | None = None,
        q_is_qu: bool = False,
    ) -> None:
        min_length = whole_number(min_length, "min_length", 1)
        if points is None:
            points = BOGGLE_POINTS if letter_values is None else {}
        values = None if letter_values is None else _checked_values(letter_values)
        self.__setstate__((min_length, _steps(points, min_length), values, bool(q_is_qu)))

    @staticmethod
    def named(name: str) -> "Rules":
        """Return the rules of a known game.

        The names are `plain`, `boggle`, `big-boggle`, `super-big-boggle`, `word-hunt` and `ruzzle`.

        >>> Rules.named("big-boggle").min_length
        4
        """
        return named_rules(text(name, "the name of rules"))

    @property
    def min_length(self) -> int:
        """The fewest letters that a word needs."""
        return self._state[0]

    @property
    def points(self) -> dict[int, int]:
        """A new dict of the points from each length on."""
        return dict(self._state[1])

    @property
    def letter_values(self) -> dict[str, int] | None:
        """A new dict of the letters' values, or `None`."""
        return None if self._state[2] is None else dict(self._state[2])

    @property
    def q_is_qu(self) -> bool:
        """Whether a lone `Q` tile is read as `Qu`."""
        return self._state[3]

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.min_length, tuple(self.points.items()), self.q_is_qu))

    def __repr__(self) -> str:
        if name := next((name for name in NAMED if named_rules(name) == self), None):
            return f"Rules.named({name!r})"
        options = [f"min_length={self.min_length}", f"points={_short_repr(self.points)}"]
        if self.letter_values is not None:
            options.append(f"letter_values={_short_repr(self.letter_values)}")
        return f"Rules({', '.join(options + ['q_is_qu=True'] * self.q_is_qu)})"

    def __getstate__(self) -> State:
        return self._state

    def __setstate__(self, state: State) -> None:
        self._state = min_length, steps, values, q_is_qu = state
        table = [0]
        for length in range(1, _native.MAX_WORD_LETTERS + 1):
            table.append(min(steps.get(length, table[-1]), TOO_MANY_POINTS))
        pairs = [(key, min(value, TOO_MANY_POINTS)) for key, value in (values or {}).items()]
        least = min(min_length, len(table))
        self._core = _native.Rules(least, table, None if values is None else pairs, q_is_qu)


def _short_repr(table: Mapping[int, int] | Mapping[str, int]) -> str:
    shown = [f"{key!r}: {value}" for key, value in table.items()]
    return "{" + ", ".join(shown if len(shown) <= 8 else [*shown[:6], "..."]) + "}"


def _steps(points: Points, min_length: int) -> dict[int, int]:
    """Keep only the lengths at which the points change, so that equal rules compare equal."""
    lengths = range(min_length, _native.MAX_WORD_LETTERS + 1)
    if isinstance(points, Mapping):
        given = {whole_number(length, "a length in points"): points[length] for length in points}
    elif callable(points):
        given = {length: points(length) for length in lengths}
    else:
        raise TypeError(f"points must be a dict or a function of the length, not {points!r:.60}")
    table = {
        max(length, min_length): whole_number(given[length], f"the points for length {length}")
        for length in sorted(given)
    }
    changes = itertools.pairwise([0, *table.values()])
    return {length: now for length, (was, now) in zip(table, changes, strict=True) if now != was}


def _checked_values(values: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(values, Mapping):
        raise TypeError(f"letter_values must be a dict from letters to values, not {values!r:.60}")
    checked: dict[str, int] = {}
    by_lower_case: dict[str, int] = {}
    for letter, value in values.items():
        if not text(letter, "a key of letter_values"):
            raise ValueError("a key of letter_values is empty")
        checked[letter] = whole_number(value, f"the value of {letter!r}")
        # Turkish I and i are different letters.
        if by_lower_case.setdefault(letter.lower(), value) != value and letter not in "Ii":
            raise ValueError(f"letter_values has two values for {letter!r}; case does not matter")
    return checked


NAMED: dict[str, Callable[[], Rules]] = {
    "plain": Rules,
    "boggle": lambda: Rules(min_length=3, q_is_qu=True),
    "big-boggle": lambda: Rules(min_length=4, q_is_qu=True),
    "super-big-boggle": lambda: Rules(
        min_length=4, q_is_qu=True, points=BOGGLE_POINTS | {n: 2 * n for n in range(9, 256)}
    ),
    "word-hunt": lambda: Rules(
        min_length=3, points=lambda n: {3: 100, 4: 400, 5: 800}.get(n, 1400 + 400 * (n - 6))
    ),
    "ruzzle": lambda: Rules(
        min_length=2,
        points={5: 5, 6: 10, 7: 15, 8: 20, 9: 25},
        letter_values={c: value for value, letters in RUZZLE_LETTERS.items() for c in letters},
    ),
}


def standard_name(name: str, known: Mapping[str, object], kind: str) -> str:
    """Return the key of `known` for `name`, ignoring case, spaces and underscores."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in known:
        raise ValueError(f"unknown {kind} {name!r}: the names are {', '.join(known)}")
    return key


@functools.cache
def named_rules(name: str) -> Rules:
    """Return the rules with this name, which are made once."""
    return NAMED[standard_name(name, NAMED, "rules")]()


def as_rules(rules: Rules | str) -> Rules:
    """Return the rules that a `rules=` argument stands for."""
    if isinstance(rules, str):
        return named_rules(rules)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules or a name, not {type(rules).__name__}")
    return rules
