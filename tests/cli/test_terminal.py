"""What the commands show at a terminal."""

import re
import sys

import pytest


@pytest.fixture
def screen(run, monkeypatch):
    """Run a command at a terminal of 80 by 24 with no colour, and return what it shows."""
    for name, value in {"NO_COLOR": "1", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)

    def screen(command):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        status, out, err = run(command)
        assert (status, err) == (0, "")
        return out

    return screen


def test_a_terminal_gets_the_board(screen):
    assert "  c  a  t\n  d  o  g\n\n  4 words, 3 points" in screen(
        "solve cat/dog --words words.txt"
    )
    assert "  c:1 a:3 t:4\n  d   o:2 g" in screen("exists cat/dog coat")


def test_the_best_moves_come_last_with_their_swaps(screen):
    assert screen("solve ca?/xog --words words.txt --top 3").endswith(
        """
  coat, 1 point  | cat, 1 point   | dog, 1 point
  C1  A3  T4     | C1  A2  T3     | c   a   D1
  x   O2  g      | x   o   g      | x   O2  G3

"""
    )
    assert screen("solve cxt/ --words words.txt --swaps 1 --top 1").endswith(
        "  cat, 1 point\n  C1  A2* T3\n  * 2: swap X to A\n\n"
    )


def test_many_words_do_not_flood_a_terminal(screen, monkeypatch):
    command = "solve argon cbdlt revoo tveem nlecf --rules spellcast --swaps 2"
    plain = screen(command)
    lines, moves = plain.splitlines(), plain.partition("a pipe gets all\n")[2]
    assert len(lines) < 120
    assert max(map(len, lines)) <= 80
    assert moves.count("\n") < 24
    assert moves.count("points") >= 3
    monkeypatch.delenv("NO_COLOR")
    coloured = screen(command)
    assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)


def test_a_word_search_says_where_its_words_are(screen, saved):
    rows = ["x" * 40] * 37 + [letter.rjust(40, "x") for letter in "tac"]
    saved("\n".join(rows), "grid.txt")
    out = screen("solve grid.txt --straight --words words.txt")
    assert re.search(r"cat +39,39 up\n", out)
    assert re.search(r"35 +36 +37 +38 +39 ", out)
    assert re.search(r"39 +x +x +x +x +C1 ", out)
