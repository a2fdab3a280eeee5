"""Boards to order that are real rolls of dice."""

import itertools
from collections import Counter

import pytest

import wordgrid as wg


def is_a_roll(board, dice):
    """Match tiles with dice by augmenting paths."""
    tiles = [tile.replace(".", "#") for tile in itertools.chain(*board.tiles)]
    owners = {}

    def seat(cell, tried):
        for die, faces in enumerate(dice.faces):
            if tiles[cell] in faces and die not in tried:
                tried.add(die)
                if die not in owners or seat(owners[die], tried):
                    owners[die] = cell
                    return True
        return False

    return len(tiles) == len(dice.faces) and all(seat(cell, set()) for cell in range(len(tiles)))


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("boggle", {"word_count": (300, 340), "every_tile_used": True}),
        ("boggle", {"include": ["birthday"], "exclude": ["the"]}),
        ("boggle", {"include": ["quiet"]}),
        ("boggle-french", {"include": ["quiet"], "rules": "boggle"}),
        ("boggle", {"shape": wg.Board("z???/????/????/???k", wrap=True)}),
        ("super-big-boggle", {"every_tile_used": True, "word_count": (None, 500)}),
    ],
)
def test_the_board_is_a_roll_that_meets_the_order(name, order):
    for seed in range(4):
        solution = wg.generate_board(dice=name, seed=seed, **order)
        low, high = order.get("word_count", (1, 10**6))
        assert is_a_roll(solution.board, wg.Dice.named(name))
        assert (low or 0) <= len(solution) <= high
        assert all(word in solution for word in order.get("include", []))
        assert "include" in order or not wg.solve_board(solution.board, wg.Dictionary.offensive())


def test_with_nothing_to_meet_every_roll_is_as_likely():
    order = {"dice": ["ab", "c", "d", "e"], "word_count": (0, None), "avoid": ()}
    made = Counter(wg.generate_board(["x"], seed=seed, **order).board for seed in range(1440))
    assert len(made) == 48
    assert max(made.values()) < 55


@pytest.mark.parametrize(
    ("order", "error", "says"),
    [
        ({"include": ["jazz"]}, wg.GenerationError, "`dice` cannot be met"),
        ({"shape": "zz??/????/????/????"}, wg.GenerationError, "`dice` cannot be met"),
        ({"shape": (5, 5)}, ValueError, "16 dice"),
    ],
)
def test_what_the_dice_cannot_show(order, error, says):
    with pytest.raises(error, match=says):
        wg.generate_board(dice="boggle", **order)


def test_the_command_takes_the_dices_shape(run):
    status, out, _ = run("generate --dice big-boggle --seed 1")
    assert (status, is_a_roll(wg.Board(out.split("\n")[0]), wg.Dice.named("big-boggle"))) == (
        0,
        True,
    )
