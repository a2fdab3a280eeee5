"""Which words count and what they earn, and the rules of known games."""

import functools
import itertools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

from .. import _native
from .._arguments import TOO_MANY_POINTS, text, whole_number
from .._public import public

Points: TypeAlias = Mapping[int, int] | Callable[[int], int]

# Up to here, a float keeps both decimals.
MAX_MULTIPLIER = 10**12

BOGGLE_POINTS = {3: 1, 5: 2, 6: 3, 7: 5, 8: 11}
RUZZLE_LETTERS = {1: "aeilnorst", 2: "du", 3: "gm", 4: "bcfhpvwy", 5: "k", 8: "x", 10: "jqz"}
SPELLCAST_LETTERS = {
    1: "aeio",
    2: "nrst",
    3: "dgl",
    4: "bhmpuy",
    5: "cfvw",
    6: "k",
    7: "jx",
    8: "qz",
}
WORDAMENT_LETTERS = {
    1: "e",
    2: "ainorst",
    3: "cdl",
    4: "ghmpu",
    5: "bfy",
    6: "kvw",
    8: "qz",
    9: "x",
    10: "j",
}
SQUAREDLE_POINTS = dict(enumerate([5, 8, 12, 16, 22, 30, 38, 46, 58, 68, 80, 90, 100], start=4))


class State(NamedTuple):
    """What makes two sets of rules equal. Pickles hold these fields, in this order."""

    min_length: int
    points: dict[int, int]
    letter_values: dict[str, int] | None
    q_is_qu: bool
    # Of the multipliers.
    hundredths: dict[int, int]
    cancel_shared: bool


@public
class Rules:
    """Which words count, and what they earn.

    `points` maps a length to the points from that length on, or is a function of the length.
    The default is Boggle's table, or no points for length when there are `letter_values`.

    With `letter_values`, a word also earns the sum of its letters' values, each times its letter
    bonus, times its word bonuses, on its best path. A blank, or a letter with no value, is worth
    0. `multipliers` maps a length to a factor on that sum from that length on, exact to two
    decimals; the product is rounded down before `points` are added.

    `q_is_qu` reads a lone `Q` tile as `Qu`. With `cancel_shared`, a word that two players of a
    round have earns neither of them anything.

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
        multipliers: Mapping[int, SupportsFloat] | None = None,
        q_is_qu: bool = False,
        cancel_shared: bool = True,
    ) -> None:
        min_length = whole_number(min_length, "min_length", 1)
        if points is None:
            points = BOGGLE_POINTS if letter_values is None else {}
        values = None if letter_values is None else _checked_values(letter_values)
        factors = {} if multipliers is None else _checked_multipliers(multipliers, min_length)
        if multipliers and values is None:
            raise ValueError("multipliers need letter_values, whose sum they multiply")
        steps = _steps(points, min_length)
        self.__setstate__((min_length, steps, values, bool(q_is_qu), factors, bool(cancel_shared)))

    @staticmethod
    def named(name: str) -> "Rules":
        """Return the rules of a known game.

        The names are `plain`, `boggle`, `big-boggle`, `super-big-boggle`, `word-hunt`, `ruzzle`,
        `squaredle`, `spellcast` and `wordament`.

        >>> Rules.named("big-boggle").min_length
        4
        """
        return named_rules(text(name, "the name of rules"))

    @property
    def min_length(self) -> int:
        """The fewest letters that a word needs."""
        return self._state.min_length

    @property
    def points(self) -> dict[int, int]:
        """A new dict of the points from each length on."""
        return dict(self._state.points)

    @property
    def letter_values(self) -> dict[str, int] | None:
        """A new dict of the letters' values, or `None`."""
        return None if self._state.letter_values is None else dict(self._state.letter_values)

    @property
    def multipliers(self) -> dict[int, float] | None:
        """A new dict of the factor from each length on, or `None` if it is always 1."""
        return {
            length: hundredths / 100 for length, hundredths in self._state.hundredths.items()
        } or None

    @property
    def q_is_qu(self) -> bool:
        """Whether a lone `Q` tile is read as `Qu`."""
        return self._state.q_is_qu

    @property
    def cancel_shared(self) -> bool:
        """Whether a word that two players of a round have earns nothing."""
        return self._state.cancel_shared

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(
            (self.min_length, *self.points.items(), self.q_is_qu, *self._state.hundredths.items())
        )

    def __repr__(self) -> str:
        if name := next((name for name in NAMED if named_rules(name) == self), None):
            return f"Rules.named({name!r})"
        options = [f"min_length={self.min_length}", f"points={_short_repr(self.points)}"]
        if self.letter_values is not None:
            options.append(f"letter_values={_short_repr(self.letter_values)}")
        if self.multipliers is not None:
            options.append(f"multipliers={_short_repr(self.multipliers)}")
        if self.q_is_qu:
            options.append("q_is_qu=True")
        if not self.cancel_shared:
            options.append("cancel_shared=False")
        return f"Rules({', '.join(options)})"

    def __getstate__(self) -> tuple[Any, ...]:
        return tuple(self._state)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The earlier formats end before the multipliers, and before `cancel_shared`.
        if len(state) == 4:
            state = (*state, {})
        if len(state) == 5:
            state = (*state, _cancels_shared(state))
        self._state = State(*state)
        self._core = _core_rules(self._state, self._state.letter_values in NAMED_VALUES)


def _core_rules(state: State, values_every_letter: bool) -> _native.Rules:
    values = state.letter_values
    pairs = [(key, min(value, TOO_MANY_POINTS)) for key, value in (values or {}).items()]
    return _native.Rules(
        min(state.min_length, _native.MAX_WORD_LETTERS + 1),
        _table(state.points, 0),
        None if values is None else pairs,
        state.q_is_qu,
        _table(state.hundredths, 100),
        values_every_letter,
    )


def _cancels_shared(others: tuple[Any, ...]) -> bool:
    """Return `cancel_shared` for rules stored without it: that of a named game that they equal."""
    named = (rules for rules in map(named_rules, NAMED) if rules._state[:-1] == others)
    return next((rules.cancel_shared for rules in named), True)


def without_stored_sharing(rules: Rules) -> Rules:
    """Return the rules that these stand for, if they were stored without `cancel_shared`."""
    read = object.__new__(Rules)
    read.__setstate__(rules._state[:-1])
    return read


def forgiving(rules: Rules) -> Rules:
    """Return equal rules for a stored game, which opens even if a letter of it has no value."""
    if rules._state.letter_values not in NAMED_VALUES:
        return rules
    copy = object.__new__(Rules)
    copy._state = rules._state
    copy._core = _core_rules(rules._state, values_every_letter=False)
    return copy


def _table(steps: dict[int, int], first: int) -> list[int]:
    """Return the number for each length from 0, which is `first` until a step changes it."""
    table = [first]
    for length in range(1, _native.MAX_WORD_LETTERS + 1):
        table.append(min(steps.get(length, table[-1]), TOO_MANY_POINTS))
    return table


def _short_repr(table: Mapping[Any, float]) -> str:
    shown = [f"{key!r}: {value}" for key, value in table.items()]
    return "{" + ", ".join(shown if len(shown) <= 8 else [*shown[:6], "..."]) + "}"


def _steps(points: Points, min_length: int) -> dict[int, int]:
    """Return the points from each length at which they change."""
    if not isinstance(points, Mapping):
        if not callable(points):
            raise TypeError(
                f"points must be a dict or a function of the length, not {points!r:.60}"
            )
        points = {n: points(n) for n in range(min_length, _native.MAX_WORD_LETTERS + 1)}
    return _changes(points, min_length, "points", whole_number, first=0)


def _checked_multipliers(factors: Mapping[int, SupportsFloat], min_length: int) -> dict[int, int]:
    """Return the factor, in hundredths, from each length at which it changes."""
    if not isinstance(factors, Mapping):
        raise TypeError(f"multipliers must be a dict such as {{5: 1.5}}, not {factors!r:.60}")
    return _changes(factors, min_length, "multiplier", _hundredths, first=100)


def _changes(
    given: Mapping[int, Any], least: int, name: str, checked: Callable[[Any, str], int], first: int
) -> dict[int, int]:
    """Keep only the lengths at which the number changes, so that equal rules compare equal."""
    numbers = {whole_number(n, f"the length for the {name}"): given[n] for n in given}
    table = {
        max(length, least): checked(numbers[length], f"the {name} for length {length}")
        for length in sorted(numbers)
    }
    pairs = itertools.pairwise([first, *table.values()])
    return {length: now for length, (was, now) in zip(table, pairs, strict=True) if now != was}


def _hundredths(factor: Any, name: str) -> int:
    from decimal import Decimal
    from fractions import Fraction
    from numbers import Real

    if isinstance(factor, bool) or not isinstance(factor, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {factor!r:.60}")
    if (isinstance(factor, Decimal) and factor.is_nan()) or not 0 <= factor <= MAX_MULTIPLIER:  # type: ignore[operator]
        raise ValueError(f"{name} must be from 0 to {MAX_MULTIPLIER:,}, not {factor!s:.60}")
    hundredths = round(float(factor) * 100)
    # A float counts as the decimal that it prints as, since none is exactly 1.15.
    exact = factor if isinstance(factor, Fraction) else Decimal(str(factor))
    if exact != Fraction(hundredths, 100):
        raise ValueError(f"{name} may have at most two decimals, not {factor!s:.60}")
    return hundredths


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
        if by_lower_case.setdefault(letter.lower(), value) != value and letter not in ("I", "i"):
            raise ValueError(f"letter_values has two values for {letter!r}; case does not matter")
    return checked


def _by_letter(groups: dict[int, str]) -> dict[str, int]:
    return {letter: value for value, letters in groups.items() for letter in letters}


# These are for English, so a letter that they lack is an error.
NAMED_VALUES = list(map(_by_letter, (RUZZLE_LETTERS, SPELLCAST_LETTERS, WORDAMENT_LETTERS)))
NAMED: dict[str, Callable[[], Rules]] = {
    "plain": Rules,
    "boggle": lambda: Rules(min_length=3, q_is_qu=True),
    "big-boggle": lambda: Rules(min_length=4, q_is_qu=True),
    "super-big-boggle": lambda: Rules(
        min_length=4, q_is_qu=True, points=BOGGLE_POINTS | {n: 2 * n for n in range(9, 256)}
    ),
    "word-hunt": lambda: Rules(
        min_length=3,
        points=lambda n: {3: 100, 4: 400, 5: 800}.get(n, 1400 + 400 * (n - 6)),
        cancel_shared=False,
    ),
    "ruzzle": lambda: Rules(
        min_length=2,
        points={5: 5, 6: 10, 7: 15, 8: 20, 9: 25},
        letter_values=_by_letter(RUZZLE_LETTERS),
        cancel_shared=False,
    ),
    "squaredle": lambda: Rules(min_length=4, points=SQUAREDLE_POINTS, cancel_shared=False),
    "spellcast": lambda: Rules(
        min_length=3,
        points={6: 10},
        letter_values=_by_letter(SPELLCAST_LETTERS),
        cancel_shared=False,
    ),
    "wordament": lambda: Rules(
        min_length=3,
        letter_values=_by_letter(WORDAMENT_LETTERS),
        multipliers={5: 1.5, 6: 2, 8: 2.5},
        cancel_shared=False,
    ),
}


def standard_name(name: str, known: Mapping[str, object], kind: str) -> str:
    """Return the key of `known` for `name`, ignoring case, spaces, hyphens and underscores."""
    wanted = _native.letters_of(text(name, f"the name of {kind}")).lower()
    for key in known:
        if key.replace("-", "") == wanted:
            return key
    raise ValueError(f"unknown {kind} {name!r}: the names are {', '.join(known)}")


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
