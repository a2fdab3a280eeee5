"""The commands that solve and score, their input and their errors."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from common import needs_processes

import wordgrid as wg


def test_solve(run, saved):
    saved("c a t\nd o g", "board")
    for board in "cat/dog", "board", "-", "catdog --shape 2x3":
        _, out, _ = run(f"solve {board} --words words.txt --rules word-hunt", "cat\ndog")
        assert out == "# cat/dog\n# 3 words, 600 points\ncoat\t400\ncat\t100\ndog\t100\n"


def test_solve_as_json_with_board_options(run):
    flags = "--rules ruzzle --min-length 3 --bonus 0,0=TW --no-diagonals --wrap --json"
    result = json.loads(run(f"solve atc/ --words words.txt {flags}")[1])
    words = [{"word": "cat", "points": 18, "path": [[0, 2], [0, 0], [0, 1]]}]
    assert result.pop("options")["wrap"]
    assert result.pop("rules")["min_length"] == 3
    assert result == {
        "board": [["a", "t", "c"]],
        "reuse": False,
        "swaps": 0,
        "score": 18,
        "word_count": 1,
        "longest": "cat",
        "words": words,
    }


def test_exists(run):
    assert run("exists ab/xx aba") == (0, "aba\tYES\t0,0 0,1 0,0\n", "")
    assert run("exists ab/xx aba b --no-reuse")[:2] == (1, "aba\tNO\nb\tYES\t0,1\n")


@pytest.mark.parametrize("board", ["cat dog", "'c a t' 'd o g'", "c,a,t d,o,g"])
def test_rows_may_be_separate_arguments(run, board):
    out = run(f"solve {board} --words words.txt --top 1")[1]
    assert out == "# cat/dog\n# 4 words, 3 points\ncoat\t1\n"


@pytest.mark.parametrize("board", ["-- -at,c/x,x", "[-at]c/", "'-at c' '. .'"])
def test_a_board_may_start_with_a_suffix(run, board):
    assert "\ncat\t1\n" in run(f"solve --words words.txt {board}")[1]


def test_min_length_keeps_multipliers(run, saved):
    saved("coats", "long.txt")
    assert "coats\t16" in run("solve coats/ --words long.txt --rules wordament --min-length 4")[1]


def test_straight_on_other_commands(run):
    assert run("exists cat/dog coat tac --straight")[1] == "coat\tNO\ntac\tYES\t0,2 0,1 0,0\n"
    flags = "--words words.txt --straight --rules ruzzle --value 1,0=50"
    assert run(f"score - {flags}", "cat/dog")[1].endswith("cat/dog,62,3,cat\n")


def test_a_saved_board_keeps_the_options_that_no_flag_names(run):
    game = "--words words.txt --rules ruzzle --json"
    options = "--wrap --straight --no-diagonals --bonus 0,0=2w --bonus 0,0=TL --value 0,1=7"
    out = run(f"solve cat dog xxx {game} {options} --output day.json")[1]
    assert Path("day.json").read_text() == out
    assert (
        run(f"solve day.json {game}")[1] == run("solve - --words words.txt --json", out)[1] == out
    )
    changed = json.loads(run("solve day.json --words words.txt --rules spellcast --json")[1])
    assert changed["rules"]["points"] == {"6": 10}
    run(f"solve day.json {game} --no-wrap --diagonals --bonus 1,1=DL --output next.json")
    assert wg.Board.from_file("next.json") == wg.Board(
        "cat/dog/xxx", straight=True, bonuses={(1, 1): "DL"}, values={(0, 1): 7}
    )


def test_top_as_json_and_a_picture(run):
    result = json.loads(run("solve cat/dog --words words.txt --top 2 --json --output a.SVG")[1])
    assert ([word["word"] for word in result["words"]], result["word_count"]) == (
        ["coat", "cat"],
        4,
    )
    assert "the path of coat" in Path("a.SVG").read_text()
    assert run("solve xxxx --words words.txt --output a.SVG")[0] == 0
    assert "the path of" not in Path("a.SVG").read_text()


def test_score_streams_the_rows_before_a_bad_line(run):
    status, out, err = run("score - --words words.txt", "# mine\ncat,dog\n\n-a/xx\nabc/de\n")
    assert out == 'board,score,word_count,longest\n"cat,dog",3,4,coat\n.a/xx,0,0,\n'
    assert (status, "line 5" in err) == (2, True)


def test_compile(run):
    assert run("compile words.txt words.wgd --language fr") == (0, "", "")
    assert wg.Dictionary.from_file("words.wgd") == wg.Dictionary(
        ["at", "cat", "coat", "dog"], language="fr"
    )


def test_judges(run):
    boards = "2\nQATX XXXX XXXX XXXX\n\nZZZZ\nZZZZ\nZZZZ\nZZZZ"
    assert run("judge boj-9202", f"4\nQAT\nAT\nQAT\n{'X' * 300}\n{boards}")[1] == "1 QAT 2\n0  0\n"
    assert (
        run("judge algospot", "1\r\n" + "ABXXX\r\n" + "XXXXX\r\n" * 4 + "2\r\nABAB\r\nAA")[1]
        == "ABAB YES\nAA NO\n"
    )


@pytest.mark.parametrize(
    ("command", "stdin", "says"),
    [
        ("", "", "COMMAND"),
        ("solve abcd --colour", "", "--colour"),
        ("solve board.txt", "", "board.txt: no such file"),
        ("solve todayboard", "", "no such file, and not a board"),
        ("solve abcdef", "", "give --shape ROWSxCOLUMNS, or"),
        ("solve -", b"ab\nc\xe9", "encoding, as in --encoding cp1252"),
        ("solve -", "abcd".encode("utf-16-le"), "line 1 is not utf-8 text"),
        ("solve column=,.txt", "", "column=,.txt: no such file"),
        ("solve abcd --words nothing.txt", "", "nothing.txt"),
        ("solve abcd --words .", "", "wordgrid: .: "),
        ("solve abcd --rules poker", "", "word-hunt"),
        ("solve abcd --language fr", "", "hunspell-fr"),
        ("solve - --encoding klingon", "abcd", "klingon"),
        ("compile words.txt words.txt", "", "itself"),
        ("solve -ing,a/b,c", "", "then --, then the board"),
        ("solve abcd words.txt", "", "words.txt is not a row"),
        ("solve -", '{"board": ["ab"], "rules": 3}', 'standard input: "rules" must be'),
        ("solve abc de", "", "row 2"),
        ("solve abcd --top -1", "", "--top"),
        ("solve abcd --swaps 1 --reuse", "", "reuse"),
        ("solve abcd --output day.png", "", ".json or .svg"),
        ("solve abcd --output nowhere/day.svg", "", "nowhere/day.svg"),
        ("solve abcd --rules ruzzle --bonus 0,0=DW --bonus 0,0=DW", "", "bonus"),
        ("solve abcd --rules ruzzle --value 0,0=1 --value 0,0=2", "", "0,0 two values"),
        ("solve abc. --rules ruzzle --value 1,1=2", "", "hole"),
        ("solve .", "", "wordgrid: .: "),
        ("judge boj-9202", "3\nCAT\nDOG\n\n1\n", "line 5: expected one of 3 words"),
        ("judge boj-9202", "1\nCAT\nDOG\n", "line 3: expected the number of boards"),
        ("judge boj-9202", "0\n0\nABCD\n", "line 3"),
        ("judge algospot", "1\nABCDE\n", "line 2: the input ends"),
    ],
)
def test_errors_are_one_line(run, command, stdin, says):
    status, out, err = run(command, stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


@needs_processes
@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe in another way")
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "wordgrid", "solve", "perslatgsineters"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    "option", ["--bonus 0,0=XX", "--bonus 9,9=TW", "--shape 0x3", "--shape 3x3"]
)
def test_a_bad_option_is_no_missing_file(run, option):
    status, _, err = run(f"solve cat/dog --words words.txt --rules ruzzle {option}")
    assert (status, option.split()[0][2:] in err, "file" in err) == (2, True, False)


@pytest.mark.filterwarnings("always::UserWarning")
@pytest.mark.parametrize(
    "text",
    [
        "Our best boards\ncat/dog\u2028cat/dog",
        'Weekly report,\n,\nboard\ncat,dog\n["cat","dog"]',
        '```\nList\u00a01;;\nid;Board;note\n1;cat/dog;x\n2;"cat;dog";y',
    ],
)
def test_score_reads_titles_headers_and_json(run, text):
    status, out, _ = run("score - --words words.txt", text)
    assert (status, out.count("\n"), out.count(",3,4,coat\n")) == (0, 3, 2)


def test_words(run):
    assert run("words --words words.txt")[:2] == (0, "at\ncat\ncoat\ndog\n")
    assert (
        run("words --words words.txt --anagrams taco --partial --matching c*")[1] == "cat\ncoat\n"
    )
    assert run("words --english common --matching zz?")[:2] == (1, "")
    assert run("words --partial")[0] == 2


def test_falling(run):
    assert run("falling ca/td/og 3,3 --words words.txt") == (0, "cat\tdog\ndog\tcat\n", "")
    assert run("falling zq/qz 4") == (1, "", "wordgrid: there is no solution\n")
    assert run("falling ab/cd 3")[0] == 2
