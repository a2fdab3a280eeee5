"""The commands that make boards and puzzles."""

import json
import re
from pathlib import Path

import pypdf
import pytest
from common import needs_typst

import wordgrid as wg
from wordgrid._optimise.hunt import Hunt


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
    monkeypatch.setattr("wordgrid._optimise.prove.Proof.check_count", interrupt)
    status, out, err = run(command)
    assert (status, out, err.count("\n"), advice in err) == (130, "", 1, True)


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


def test_puzzle_names_its_seed_and_writes_every_output(run):
    status, _, err = run("puzzle --include tiger --output a.json --output a.html --output a.svg")
    puzzle = wg.make_puzzle(include=["tiger"], seed=int(re.search(r"--seed (\d+)", err)[1]))
    assert (status, read_puzzle("a.json")) == (0, puzzle)
    assert Path("a.html").read_text("utf-8").strip() == puzzle.to_html().strip()
    assert Path("a.svg").read_text("utf-8").strip() == puzzle.to_svg()
    assert run("puzzle --seed 1")[2] == ""


@needs_typst
def test_clues_come_from_a_file_and_saved_puzzles_print(run, saved):
    saved('answer,clue\ncat,"Purrs, at times"\nsea lion,Barks\n', "zoo.csv")
    out = run("word-search --words zoo.csv --message Hello --output a.json")[1]
    assert out.endswith("1. Purrs, at times (3)\n2. Barks (3,4)\n")
    assert read_puzzle("a.json").message == "Hello"
    assert run("print a.json a.json --answers --output book.pdf") == (0, "", "")
    assert len(pypdf.PdfReader("book.pdf").pages) == 4


def test_strands(run):
    status, out, _ = run("strands taco dogs --shape 2x4 --bonus-words small --output a.json")
    assert (status, read_puzzle("a.json").words) == (0, ("taco", "dogs"))
    assert "Find 2 words" in out
    assert "dogs" not in out


@pytest.mark.parametrize(
    "command",
    [
        "generate --shape 3x3 --include scrapbook --english small",
        "strands scrap book --shape 3x3",
    ],
)
def test_no_offensive_word_is_a_bonus(run, saved, command):
    saved("crap\nrap\nscrap\nparcs", "bonus.txt")
    run(f"{command} --bonus-words bonus.txt --seed 1 --output a.json")
    puzzle = read_puzzle("a.json")
    assert "crap" in wg.Dictionary.offensive()
    assert (puzzle.check("crap"), puzzle.check("parcs")) == ("not-a-word", "bonus")


def test_generate_with_bonus_words(run, saved):
    saved("toga\ncat", "bonus.txt")
    command = "generate --shape cat/do? --include dog --words words.txt --bonus-words bonus.txt"
    command += " --allow-offensive"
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
        ("word-search cat --output sheet.png", ".pdf"),
        ("print words.txt --output a.pdf", "words.txt"),
        ("print a.json b.json --output a.html", "only one puzzle"),
        ("word-search --words clues.json", "could each be the words"),
        ("strands planets mars venus", "32"),
        ("generate --shape cat/dog --exclude emu,dog", "exclude"),
        ("generate --word-count many", "40:60"),
        ("generate --shape 2x2 --include birthday", "include"),
        ("generate --bonus-words huge", "huge"),
        ("strands taco dogs --bonus-words small --language fr", "large or a file"),
    ],
)
def test_bad_orders(run, saved, command, says):
    saved("cat,emu,fox\ndog,hen,pig", "clues.json")
    status, out, err = run(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err
