"""Rolling boards, and the dice of known games."""

import math
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Self, TypeAlias

from .. import _native
from .._arguments import Seed, seed_number, unpickling, whole_number, word_list
from .._public import public
from .board import Board
from .boards import MAX_FACES, Boards, frame_of
from .dictionary import DictionaryLike, as_dictionary
from .rules import standard_name

STATE_VERSION = 1
MAX_SIDE_FOR_WORDS = 100

# A group is a die. Q is the face Qu and q a plain Q, # is a hole, and slashes split longer faces.
# Seeded boards depend on the order of the dice and of their faces, so it must never change.
NAMED = {
    "boggle": """
        AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQU HLNNRZ""",
    "boggle-classic": """
        AACIOT ABILTY ABJMOQ ACDEMP ACELRS ADENVZ AHMORS BIFORX
        DENOSW DKNOTU EEFHIY EGKLUY EGINTV EHINPS ELPSTU GILRUW""",
    "boggle-french": """
        ETUKNO EVGTIN DECAMP IELRUW EHIFSE RECALS ENTDOS OFXRIA
        NAVEDZ EIOATA GLENYU BMAqJO TLIBRA SPULTE AIMSOR ENHRIS""",
    "boggle-german": """
        ETUKNO EVGTIN DECAMP IELRUW EHIFSE RECALS ENTDOS OFXRIA
        NAVEDZ EIOATA GLENYU BMAQJO TLIBRA SPULTE AIMSOR ENHRIS""",
    "boggle-italian": """
        AAEIOT ABOOMQ ABILRT ACELRS ACDEMP ACFIOR ADENVZ AIMORS
        CENOTU DENOST EEFHIS EGLNOU EGINTV EHINRS EILORU ELPSTU""",
    "big-boggle": """
        AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQXZ
        CCENST CEIILT CEILPT CEIPST DDHNOT DHHLOR DHLNOR DHLNOR EIIITT
        EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU""",
    "big-boggle-deluxe": """
        AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQXZ
        CCNSTW CEIILT CEILPT CEIPST DDLNOR DHHLOR DHHNOT DHLNOR EIIITT
        EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU""",
    "super-big-boggle": """
        AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN
        AEILMN AEINOU AFIRSY An/Er/He/In/Qu/Th BBJKXZ CCENST CDDLNN CEIITT CEIPST
        CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO###
        EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQWXZ NOOTUW OOOTTU""",
}


@public
class Dice:
    """An immutable set of dice: a square number of them, each a sequence of faces.

    A die that is text has a face for each letter. The face `#` leaves a hole. In a list, a
    face may be any tile, such as `th`, `a|e` or `-ing`.

    >>> Dice(["aeiou", "bcd", "rst", ["th", "qu", "#"]]).faces[1]
    ('b', 'c', 'd')
    >>> Dice.named("boggle").roll(1000, seed=1)
    <Boards: 1,000 of 4x4 tiles>
    """

    __slots__ = ("_core", "_faces")
    _core: _native.Dice
    _faces: tuple[tuple[str, ...], ...]

    def __init__(self, faces: Iterable[Sequence[str]]) -> None:
        if isinstance(faces, str):
            raise TypeError("faces must be a list of dice; for a game's dice, use Dice.named")
        # The faces are counted before they are read, since the dice may be endless.
        given, count = list[Sequence[str]](), 0
        for die in faces:
            given.append(die if type(die) in (str, list, tuple) else _faces(die))
            if (count := count + (len(given[-1]) or 1)) > MAX_FACES:
                raise ValueError(f"dice can have at most {MAX_FACES:,} faces in all")
        dice = map(_faces, given)
        self._core = _native.Dice([[face.replace("/", "|") for face in die] for die in dice])
        self._faces = tuple(map(tuple, self._core.faces()))

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the dice of a known game.

        The names are `boggle`, `boggle-classic`, `boggle-french`, `boggle-german`,
        `boggle-italian`, `big-boggle`, `big-boggle-deluxe` and `super-big-boggle`.
        """
        groups, special = NAMED[standard_name(name, NAMED, "dice")].split(), {"Q": "Qu", "q": "Q"}
        return cls(
            die.split("/") if "/" in die else [special.get(f, f) for f in die] for die in groups
        )

    @classmethod
    def for_words(cls, dictionary: DictionaryLike, *, side: int = 4) -> Self:
        """Return six-sided dice for a board of `side` by `side`, the same each time.

        The faces follow the dictionary's use of letters, in any script, and are dealt so that few
        boards are barren. `side` may be up to 100.

        >>> Dice.for_words(["tea", "seat", "east"], side=2).roll(100)
        <Boards: 100 of 2x2 tiles>
        """
        if (side := whole_number(side, "side", 1)) > MAX_SIDE_FOR_WORDS:
            raise ValueError(f"side must be at most {MAX_SIDE_FOR_WORDS}, not {side}")
        return cls(_native.Dice.for_words(as_dictionary(dictionary)._core, side).faces())

    @property
    def faces(self) -> tuple[tuple[str, ...], ...]:
        """The faces of each die."""
        return self._faces

    def roll(self, n: int, *, seed: Seed = None) -> Boards:
        """Shake the dice `n` times, and return the boards that `roll_boards` gives for the seed.

        Their `tiles` are all the faces, die by die. So with six-sided dice, `codes // 6` says which
        die landed where.
        """
        codes = self._core.roll(min(whole_number(n, "n"), sys.maxsize), seed_number(seed))
        side = math.isqrt(len(self._faces))
        return Boards._of(codes, tuple(chain(*self._faces)), frame_of((side, side), {}))

    def __eq__(self, other: object) -> bool:
        return self._faces == other._faces if isinstance(other, Dice) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._faces)

    def __repr__(self) -> str:
        if name := next((name for name in NAMED if Dice.named(name) == self), None):
            return f"Dice.named({name!r})"
        count = sum(map(len, self._faces))
        if count > 250:
            return f"<Dice: {len(self._faces):,}, with {count:,} faces>"
        return f"Dice({list(map(list, self._faces))})"

    def __getstate__(self) -> dict[str, Any]:
        return {"version": STATE_VERSION, "faces": self._faces}

    def __setstate__(self, state: Any) -> None:
        with unpickling("dice", state, STATE_VERSION, ValueError):
            Dice.__init__(self, state["faces"])


DiceLike: TypeAlias = Dice | str | Iterable[Sequence[str]]


def _faces(die: Iterable[str]) -> list[str]:
    return _native.Boards.letters(die) if isinstance(die, str) else word_list(die, "a die")


@public
def roll_boards(n: int, dice: DiceLike = "boggle", *, seed: Seed = None) -> list[Board]:
    """Shake the dice `n` times: each die lands in a random place with a random face up.

    `dice` is `Dice`, a name for `Dice.named`, or a square number of dice, each a sequence of faces.
    A `seed`, an int or a str such as a date, gives the same boards on every machine and in every
    release. For millions of boards, use `Dice.roll`, which makes no object for each.

    >>> roll_boards(1, seed="2027-01-01")
    [Board('SYNU/AZPY/OWIE/FTST')]
    """
    return list(as_dice(dice).roll(n, seed=seed))


def as_dice(dice: DiceLike) -> Dice:
    """Return the dice that a `dice=` argument stands for."""
    if isinstance(dice, Dice):
        return dice
    return Dice.named(dice) if isinstance(dice, str) else Dice(dice)
