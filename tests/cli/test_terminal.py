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


def test_a_path_that_comes_back_to_a_tile_says_so(screen):
    assert "comes back to a tile" in screen("exists ab/xx aba")
    assert "comes back" not in screen("exists ab/xx ab")


def test_the_best_moves_come_last_with_their_swaps(screen):
    assert screen("solve ca?/xog --words words.txt --top 3").endswith(
        """
  coat, 1 point  | cat, 1 point   | dog, 1 point
  C1  A3  T4     | C1  A2  T3     | c   a   D1
  x   O2  g      | x   o   g      | x   O2  G3
"""
    )
    assert screen("solve cxt/ --words words.txt --swaps 1 --top 1").endswith(
        "  cat, 1 point\n  C1  A2* T3\n  * 2: swap X to A\n"
    )


@pytest.mark.parametrize(
    "game",
    [
        "argon cbdlt revoo tveem nlecf --rules spellcast --swaps 3 --english small",
        "pers latg sine ters --rules word-hunt",
        "perslat gsinete rsaeiou tnrsdle maticon erusing detales --rules ruzzle",
    ],
)
def test_the_board_its_totals_and_the_best_moves_fit_one_screen(screen, monkeypatch, game):
    plain = screen(f"solve {game}")
    assert len(plain.splitlines()) <= 22
    assert max(map(len, plain.splitlines())) <= 80
    assert plain.partition("a pipe gets all\n")[2].count(" points") >= 2
    monkeypatch.delenv("NO_COLOR")
    coloured = screen(f"solve {game}")
    assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)


def test_rare_words_are_set_apart(screen):
    out = screen("solve cat/dog --min-length 4")
    common, rare = re.search(r"(?s)  common  (.*)  rare    (.*?)\n\n", out).groups()
    assert ("goat" in common, "dato" in rare, "dato" in common) == (True, True, False)
    assert "rare" not in screen("solve cat/dog --words words.txt")


def test_top_lists_just_so_many(screen):
    out = screen("solve argon cbdlt revoo tveem nlecf --rules spellcast --swaps 2 --top 40")
    assert "The best with up to 2 swaps" in out
    assert len(re.findall(r"[a-z]+", out.split("\n\n")[1].partition("\n")[2])) == 40 + 2


def test_falling_is_drawn_move_by_move(screen):
    assert screen("falling thk/etc/eba ba?? 5 --top 1") == (
        """\
  1. back     | 2. teeth
  t   h   K4  | T1  .   .
  e   t   C3  | E2  H5  .
  e   B1  A2  | E3  T4  .

  back teeth
"""
    )


def test_a_word_search_says_where_its_words_are(screen, saved):
    rows = ["x" * 40] * 37 + [letter.rjust(40, "x") for letter in "tac"]
    saved("\n".join(rows), "grid.txt")
    out = screen("solve grid.txt --straight --words words.txt")
    assert re.search(r"cat +39,39 up\n", out)
    assert re.search(r"35 +36 +37 +38 +39 ", out)
    assert re.search(r"39 +x +x +x +x +C1 ", out)
