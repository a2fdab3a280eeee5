"""The best moves, and falling tiles."""

import functools
import itertools

import naive
import pytest
from common import grids
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import wordgrid as wg

SPELLCAST = wg.Board("argon/cbdlt/revoo/tveem/nlecf", bonuses={(3, 0): "DW", (4, 0): "DL"})


@pytest.mark.parametrize("rules", ["spellcast", "ruzzle", "wordament"])
@pytest.mark.parametrize(("n", "swaps"), [(0, 1), (1, 2), (10, 0), (10, 2), (10**30, 1)])
def test_best_moves_are_those_of_the_whole_solution(english, rules, n, swaps):
    solution = wg.solve_board(SPELLCAST, english, rules=rules, swaps=swaps)
    assert wg.best_moves(SPELLCAST, english, n=n, rules=rules, swaps=swaps) == solution.best(n)


def test_tiles_drop_with_their_bonuses_and_values():
    options = {"bonuses": {(0, 0): "DW", (1, 1): "TL"}, "values": {(0, 2): 5}, "wrap": True}
    board = wg.Board("[th]b?/de./ghi", **options)
    dropped = wg.Board(".../[th]b?/dhi", bonuses={(1, 0): "DW"}, values={(1, 2): 5}, wrap=True)
    assert board.drop([[2, 0], (1, 1), (1, 1)]) == dropped
    assert wg.Board("ab/cd").drop(itertools.product((0, 1), repeat=2)).tiles == ((".", "."),) * 2
    with pytest.raises(ValueError, match=r"\(-1, 0\) is off the 3x3 board"):
        board.drop([(-1, 0)])


@functools.cache
def clearings(board, lengths, words):
    """Return every sequence of words that clears a board, by trying every path."""
    if not lengths:
        return {()}
    steps = {"diagonals": board.diagonals, "wrap": board.wrap}
    return {
        (word, *rest)
        for word in words
        if len(word) == lengths[0]
        for path in naive.all_paths(board.tiles, word, **steps)
        for rest in clearings(board.drop(path), lengths[1:], words)
    }


def played(board, moves):
    """Return the words of some moves, once they have cleared the board."""
    for move in moves:
        assert wg.solve_board(board, [move["word"]]).check(move["word"], move["path"])
        board = board.drop(move["path"])
    assert {*itertools.chain(*board.tiles)} == {"."}
    return tuple(move["word"] for move in moves)


@settings(max_examples=300)
@given(
    rows=grids("aabbя.", (1, 3), (2, 3)) | grids("aabя..", (1, 2), (4, 5)),
    steps=st.fixed_dictionaries({"diagonals": st.booleans(), "wrap": st.booleans()}),
    random=st.randoms(use_true_random=True),
    crowd=st.sampled_from([0, 40]),
)
def test_falling_against_brute_force(rows, steps, random, crowd):
    board, lengths = wg.Board(rows, **steps).drop([]), []
    while left := sum(tile != "." for row in rows for tile in row) - sum(lengths):
        lengths.append(min(left, random.randint(1, 4)))
    assume(lengths)
    words = {"".join(random.choices("abя", k=random.randint(1, 4))) for _ in range(50)}
    # So many commoner characters make the board's own take two symbols.
    listed = [*words, *(chr(0x4E00 + rank) * 99 for rank in range(crowd))]
    expected = sorted(clearings(board, tuple(lengths), frozenset(words)))
    assert sorted(played(board, s) for s in wg.solve_falling(board, lengths, listed)) == expected
    hinted = wg.solve_falling(board, [*lengths[:-1], "Я".ljust(lengths[-1], "?")], listed)
    assert sorted(played(board, s) for s in hinted) == [s for s in expected if s[-1][0] == "я"]


def test_falling_gives_records_as_the_list_spells_them():
    words = wg.Dictionary(["Été", "thé"], language="fr")
    (moves,) = wg.solve_falling("ET/TH/EÉ", ["é??", "3"], words)
    assert [(move["word"], move["points"]) for move in moves] == [("Été", 1), ("thé", 1)]


def test_falling_on_a_straight_board_and_with_letters_of_several_characters():
    assert not list(wg.solve_falling(wg.Board("ab/cd", straight=True), [4], ["abcd"]))
    assert list(wg.solve_falling(wg.Board("abcd/", straight=True), [4], ["dcba"]))
    assert list(wg.solve_falling([["कि", "ता", "ब"]], ["कि??"], ["किताब"]))


def test_everyday_solutions_come_first_and_none_comes_twice():
    board = wg.Board("slly/haue/ictn/paon")
    found = [played(board, moves) for moves in wg.solve_falling(board, [4, 4, 4, 4])]
    lists = [wg.Dictionary.english(size) for size in ("common", "medium", "large")]
    tiers = [max(next(n for n in range(3) if word in lists[n]) for word in s) for s in found]
    assert (tiers, {*tiers}) == (sorted(tiers), {0, 1, 2})
    assert sorted(found) == sorted(
        played(board, s) for s in wg.solve_falling(board, [4] * 4, lists[2])
    )


def test_the_first_of_countless_solutions_come_at_once():
    words = map("".join, itertools.product("ab", repeat=4))
    solutions = wg.solve_falling(["abbabaab", "baababba"] * 4, [4] * 16, words, timeout=60)
    first = {tuple(m["word"] for m in moves) for moves in itertools.islice(solutions, 1000)}
    assert len(first) == 1000


@pytest.mark.parametrize(
    ("board", "lengths", "says"),
    [
        ("ab/cd", [3], "add up to 3, but the number of tiles is 4"),
        ("ab/.d", [3], r'"a" at \(0, 0\) is above a hole'),
        ("a[th]/cd", [4], "not one letter"),
        ("a?/cd", [4], "not one letter"),
        ("a[b|c]/cd", [4], "not one letter"),
        (["a" * 9] * 8, [36, 36], "up to 64 cells"),
        ("ab/cd", [4, 0], "from 1 to 64"),
        ("ab/cd", ["a*", 2], "no pattern"),
        ("ab/cd", itertools.repeat(1), "at most 64"),
        ("../..", [], "no tiles"),
    ],
)
def test_what_cannot_fall_is_refused_at_the_call(board, lengths, says):
    with pytest.raises(ValueError, match=says):
        wg.solve_falling(board, lengths, ["ab"])
