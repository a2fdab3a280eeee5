"""Rolling boards, and the dice of known games."""

from collections.abc import Iterable, Sequence

from . import _native
from ._arguments import Seed, seed_number, whole_number, word_list
from ._board import Board
from ._rules import standard_name

# A group is a die. Q is the face Qu, # is a hole, and slashes split faces of two letters.
# Seeded boards depend on the order of the dice and of their faces, so it must never change.
NAMED = {
    "boggle": """
        AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQU HLNNRZ""",
    "boggle-classic": """
        AACIOT ABILTY ABJMOQ ACDEMP ACELRS ADENVZ AHMORS BIFORX
        DENOSW DKNOTU EEFHIY EGKLUY EGINTV EHINPS ELPSTU GILRUW""",
    "big-boggle": """
        AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQXZ
        CCENST CEIILT CEILPT CEIPST DDHNOT DHHLOR DHLNOR DHLNOR EIIITT
        EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU""",
    "super-big-boggle": """
        AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN
        AEILMN AEINOU AFIRSY An/Er/He/In/Qu/Th BBJKXZ CCENST CDDLNN CEIITT CEIPST
        CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO###
        EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQWXZ NOOTUW OOOTTU""",
}


def roll_boards(
    n: int, dice: str | Iterable[Sequence[str]] = "boggle", *, seed: Seed = None
) -> list[Board]:
    """Shake the dice `n` times: each die lands in a random place with a random face up.

    `dice` is `"boggle"`, `"boggle-classic"`, `"big-boggle"` or `"super-big-boggle"`, or a square
    number of dice, each a sequence of faces. A `seed`, an int or a str such as a date, gives the
    same boards on every machine and in every release.

    >>> roll_boards(1, seed="2027-01-01")
    [Board('SYNU/AZPY/OWIE/FTST')]
    """
    faces: list[str | list[str]]
    if isinstance(dice, str):
        groups = NAMED[standard_name(dice, NAMED, "dice")].split()
        faces = [
            die.split("/") if "/" in die else [f.replace("Q", "Qu") for f in die] for die in groups
        ]
    else:
        faces = [die if isinstance(die, str) else word_list(die, "a die") for die in dice]
    tray = _native.Dice(faces, seed_number(seed))
    return [Board._of(tray.roll()) for _ in range(whole_number(n, "n"))]
