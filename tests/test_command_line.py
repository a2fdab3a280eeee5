import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wordgrid as wg
from wordgrid._cli import main
from wordgrid._hunt import Hunt


@pytest.fixture
def run(capsys, saved, tmp_path, monkeypatch):
    """Run a command in a folder that has words.txt, and return its status, stdout and stderr."""
    saved("cat\ncoat\ndog\nat\n", "words.txt")
    monkeypatch.chdir(tmp_path)

    def run(command, stdin=""):
        with saved(stdin, "stdin").open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            return main(shlex.split(command)), *capsys.readouterr()

    return run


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
    run(f"solve day.json {game} --no-wrap --diagonals --bonus 1,1=DL --output day.json")
    assert wg.Board.from_file("day.json") == wg.Board(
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


def test_score_streams_the_rows_before_a_bad_line(run):
    status, out, err = run("score - --words words.txt", "# mine\ncat,dog\n\n-a/xx\nabc/de\n")
    assert out == 'board,score,word_count,longest\n"cat,dog",3,4,coat\n.a/xx,0,0,\n'
    assert (status, "line 5" in err) == (2, True)


def test_compile(run):
    assert run("compile words.txt words.wgd --language fr") == (0, "", "")
    assert wg.Dictionary.from_file("words.wgd") == wg.Dictionary(
        ["at", "cat", "coat", "dog"], language="fr"
    )


def test_generate_and_best_agree_with_the_library(run, english):
    puzzle = wg.generate_board(
        english,
        word_count=(30, None),
        include=["tiger"],
        exclude=["at", "cat", "coat", "dog"],
        seed=7,
    )
    out = run(
        "generate --english small --word-count 30: --include tiger --exclude-file words.txt "
        "--seed 7"
    )[1]
    assert wg.Board(out.split()[0]) == puzzle.board
    found = wg.best_boards(english, shape="s??/???", top=2, evaluations=3000, seed=7)
    out = run("best --english small --shape s??/??? --top 2 --evaluations 3000 --seed 7 --json")[1]
    assert [wg.Board(result["board"]) for result in json.loads(out)] == [s.board for s in found]


def test_best_shows_the_best_so_far_on_ctrl_c(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    search = Hunt.search
    monkeypatch.setattr(Hunt, "search", lambda hunt, *_: search(hunt, 1, interrupt, None))
    board, score, _ = run("best --words words.txt --target 99")[1].split()
    assert wg.solve_board(board, wg.Dictionary.from_file("words.txt")).score == int(score) > 0


def test_prove_agrees_with_the_library(run):
    words, shape = wg.Dictionary.from_file("words.txt"), wg.Board("c??/??.", diagonals=False)
    found = wg.prove_boards(words, shape=shape, objective="word_count", at_least=2)
    command = "prove --words words.txt --shape c??/??. --no-diagonals --objective word-count"
    lines = run(f"{command} --at-least 2")[1].splitlines()
    assert [wg.Board(line.split()[0]).tiles for line in lines] == [s.board.tiles for s in found]
    best = json.loads(run(f"{command} --json")[1])
    assert {result["word_count"] for result in best} == {found[0].word_count}
    assert run(f"{command} --at-least 99") == (0, "", "")


@pytest.mark.parametrize(
    ("flag", "advice"), [("", "with --checkpoint FILE"), ("--checkpoint p", "the same command")]
)
def test_a_proof_that_is_stopped_says_how_to_resume(run, monkeypatch, flag, advice):
    def interrupt(*_):
        raise KeyboardInterrupt

    command = f"prove --words words.txt --shape 2x2 {flag}"
    status, out, err = run(f"{command} --timeout 0")
    assert (status, out, err.count("\n"), advice in err) == (2, "", 1, True)
    monkeypatch.setattr("wordgrid._prove.Proof.check_count", interrupt)
    status, out, err = run(command)
    assert (status, out, err.count("\n"), advice in err) == (130, "", 1, True)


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
        ("solve -", "abcd".encode("utf-16-le"), "give --encoding utf-16-le"),
        ("solve column=,.txt", "", "column=,.txt: no such file"),
        ("solve abcd --words nothing.txt", "", "nothing.txt"),
        ("solve abcd --words .", "", "wordgrid: .: "),
        ("solve abcd --rules poker", "", "word-hunt"),
        ("solve abcd --language fr", "", "--words"),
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
        ("generate --shape cat/dog --exclude emu,dog", "", "exclude"),
        ("generate --word-count many", "", "40:60"),
        ("generate --shape 2x2 --include birthday", "", "include"),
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


def read_puzzle(name):
    return wg.Puzzle.from_json(Path(name).read_bytes())


def test_word_search(run):
    command = "word-search cat,dog 'sea lion' --shape 8x8 --directions e,S --title Zoo --seed 1"
    puzzle = wg.make_word_search(
        ["cat", "dog", "sea lion"], shape=(8, 8), directions=["E", "S"], title="Zoo", seed=1
    )
    grid = "\n".join(map(" ".join, puzzle.board.tiles))
    assert run(f"{command} --output a.json") == (0, f"Zoo\n\n{grid}\n\ncat\ndog\nsea lion\n", "")
    assert read_puzzle("a.json") == wg.Puzzle.from_json(run(f"{command} --json")[1]) == puzzle
    run(f"{command} --answers --output key.SVG")
    assert Path("key.SVG").read_text(encoding="utf-8") == puzzle.to_svg(answers=True) + "\n"
    solved = json.loads(run("solve a.json --words words.txt --json")[1])
    assert solved["options"]["straight"]
    assert {"cat", "dog"} <= {record["word"] for record in solved["words"]}


@pytest.mark.parametrize(
    "content",
    [
        "sea lion\ncat\n",
        "\ufeff# Zoo\r\n\r\n sea lion ,\r\ncat,\r\n",
        "sea lion; cat",
        '[\n  "sea lion",\n  "cat"\n]',
        "sea lion\ncat".encode("utf-16"),
    ],
)
def test_a_file_of_answers_keeps_phrases_and_order(run, saved, content):
    saved(content, "zoo.txt")
    run("word-search dog --words zoo.txt --output a.json")
    assert read_puzzle("a.json").words == ("dog", "sea lion", "cat")


def test_strands(run):
    status, out, _ = run("strands taco dogs --shape 2x4 --bonus-words small --output a.json")
    assert (status, read_puzzle("a.json").words) == (0, ("taco", "dogs"))
    assert "2 answers" in out
    assert "dogs" not in out


@pytest.mark.parametrize(
    "command",
    [
        "generate --shape 3x3 --include scrapbook --english small",
        "strands scrap book --shape 3x3",
    ],
)
def test_family_safe_bonus_words(run, saved, command):
    saved("crap\nrap\nscrap\nparcs", "bonus.txt")
    run(f"{command} --family-safe --bonus-words bonus.txt --seed 1 --output a.json")
    puzzle = read_puzzle("a.json")
    assert "crap" in wg.Dictionary.offensive()
    assert (puzzle.check("crap"), puzzle.check("parcs")) == ("not-a-word", "bonus")


def test_generate_with_bonus_words(run, saved):
    saved("toga\ncat", "bonus.txt")
    command = "generate --shape cat/do? --include dog --words words.txt --bonus-words bonus.txt"
    assert run(f"{command} --title Pets --output a.json")[1].endswith("# 1 bonus word\ntoga\n")
    puzzle = read_puzzle("a.json")
    assert (puzzle.title, puzzle.words, puzzle.bonus) == (
        "Pets",
        ("at", "cat", "coat", "dog"),
        ("toga",),
    )
    assert [r["word"] for r in json.loads(run(f"{command} --json")[1])["bonus"]] == ["toga"]


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("word-search", "no words"),
        ("word-search cat --directions up", "'up' is not one of N, NE"),
        ("word-search --directions E,S cat dog", "if it is a word, put it first"),
        ("word-search cat --output sheet.pdf", ".json or .svg"),
        ("word-search --words clues.json", "one answer on each line"),
        ("word-search --words clues.json --output clues.json", "the word list itself"),
        ("strands planets mars venus", "32"),
        ("generate --bonus-words huge", "huge"),
        ("strands taco dogs --bonus-words small --language fr", "English"),
    ],
)
def test_bad_puzzle_orders(run, saved, command, says):
    saved("cat,a pet\ndog,another", "clues.json")
    status, out, err = run(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err
