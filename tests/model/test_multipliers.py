"""Factors by a word's length."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import wordgrid as wg


def rules_with(factor, value=10):
    return wg.Rules(points={2: 7}, letter_values={"a": value}, multipliers={2: factor})


@pytest.mark.parametrize("factor", [1.15, np.float32(1.15), Decimal("1.150"), Fraction(23, 20)])
def test_a_factor_is_exact_whatever_its_type(factor):
    rules = rules_with(factor, 50)
    assert {rules, eval(repr(rules), vars(wg).copy())} == {rules_with(1.15, 50)}
    assert rules.multipliers == {2: 1.15}
    solution = wg.solve_board(["aaa"], ["a", "aa", "aaa"], rules=rules)
    assert list(map(solution.points, solution)) == [50, 115 + 7, 172 + 7]


@pytest.mark.parametrize(
    "factor",
    [
        1.155,
        -1,
        float("nan"),
        float("inf"),
        10**13,
        Fraction(1, 3),
        *map(Decimal, ["sNaN", "1e-400000000", "1e400000000"]),
    ],
)
def test_a_factor_that_makes_no_sense(factor):
    with pytest.raises(ValueError, match="multiplier for length 2"):
        rules_with(factor)


def test_multipliers_need_letter_values():
    with pytest.raises(ValueError, match="need letter_values"):
        wg.Rules(multipliers={5: 2})


def test_a_factor_of_one_changes_nothing():
    assert rules_with(1) == wg.Rules(points={2: 7}, letter_values={"a": 10})
    assert rules_with(1).multipliers is None


def test_a_fraction_does_not_hide_an_overflow():
    assert wg.solve_board(["aa"], ["aa"], rules=rules_with(0, 2**70)).score == 7
    for rules in rules_with(0.01, 2**70), rules_with(10**12, 2**40):
        with pytest.raises(OverflowError):
            wg.solve_board(["aa"], ["aa"], rules=rules)
