"""Each rule has one owner, so every entry point gives the same answer with no options."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from common import grids, needs_processes
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

RUDE = wg.Dictionary.offensive()
STRAIGHT = wg.Board("redfox/xrayzz", straight=True)
PHRASES = ["Red fox", "X-ray", "fox", "emu"]


@given(
    grids("tequ", (1, 2), (2, 3)),
    st.text("tequ", min_size=1, max_size=5),
    st.sampled_from(["plain", "boggle", "squaredle"]),
)
def test_with_rules_both_solvers_agree(rows, word, rules):
    expected = word in wg.solve_board(rows, [word], rules=rules)
    assert wg.word_exists(rows, word, rules=rules) == expected
    assert bool(wg.find_path(rows, word, rules=rules)) == expected
    assert bool(list(wg.find_paths(rows, word, rules=rules))) == expected


def test_reuse_overrides_both_defaults():
    assert wg.word_exists("te/xn", "tent")
    assert not wg.word_exists("te/xn", "tent", reuse=False)
    assert wg.word_exists("te/xn", "tent", rules="boggle", reuse=True)


@pytest.mark.parametrize("name", wg._model.rules.NAMED)
def test_only_boggle_cancels_shared_words(name):
    solution = wg.solve_board("cat/dog", ["goat"], rules=name)
    is_cancelled = name == "plain" or "boggle" in name
    points = 0 if is_cancelled else solution.score
    assert solution.score_round({1: ["goat"], 2: ["GOAT"]}) == {1: points, 2: points}


def test_rules_keep_cancel_shared():
    rules = wg.Rules(points={1: 1}, cancel_shared=False)
    assert rules != wg.Rules(points={1: 1})
    assert eval(repr(rules), vars(wg)) == pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize("given", [list, wg.Dictionary])
def test_every_call_reads_phrases_on_a_straight_board(given):
    words = given(PHRASES)
    solution = wg.solve_board(STRAIGHT, words)
    assert solution.words == ["fox", "Redfox", "Xray"]
    assert solution.check("red fox", solution.path("RED-FOX"))
    assert solution.score_round({1: ["x ray"]}) == {1: 1}
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert wg.best_moves(STRAIGHT, words, n=1)[0]["word"] == "Redfox"
    assert wg.Puzzle(STRAIGHT, words).words == ("fox", "Red fox", "X-ray")
    assert wg.find_path(STRAIGHT, "x-ray") == next(wg.find_paths(STRAIGHT, "x ray"))
    assert wg.word_exists(STRAIGHT, "red fox")

    boards = [wg.Board("redfox/xrayzz"), STRAIGHT] * 20
    assert wg.score_boards(boards, words).longest == ["fox", "Redfox"] * 20
    assert wg.count_words(boards, words) == {"fox": 40, "Redfox": 20, "Xray": 20}

    row = wg.Board(["x???"], straight=True)
    assert wg.generate_board(words, shape=row, include=["x ray"]).words == ["Xray"]
    assert wg.best_boards(given(["X-ray"]), shape=row, seed=1)[0].words == ["Xray"]
    assert wg.prove_boards(given(["X-ray"]), shape=row)[0].words == ["Xray"]
    assert next(wg.solve_falling(wg.Board(["xray"], straight=True), [4], words))


def test_a_tile_with_punctuation_keeps_that_of_the_words():
    board = wg.Board([["c'h", "i"]], straight=True)
    assert wg.solve_board(board, ["c'hi", "chi"]).words == ["c'hi"]


def test_made_boards_are_safe_and_have_a_word():
    def rude_words(seed, **order):
        return wg.solve_board(wg.generate_board(seed=seed, **order).board, RUDE).words

    assert not any(map(rude_words, range(10)))
    assert not rude_words(1, shape=(60, 60))
    assert any(rude_words(seed, avoid=()) for seed in range(10))
    assert all(wg.generate_board(shape=(2, 2), rules="boggle", seed=seed) for seed in range(20))
    assert not wg.generate_board(shape=(2, 2), rules="boggle", word_count=(0, 0))


def test_what_a_template_spells_stands_but_does_not_count():
    solution = wg.generate_board(shape="sh../ti..", seed=1)
    assert "this" in solution
    assert "shit" not in solution
    assert wg.make_word_search(["dog"], shape="crap/????", seed=1).words == ("dog",)


def test_a_puzzle_has_an_offensive_word_only_if_its_author_wrote_it():
    english = wg.Dictionary.english()
    for puzzle in (
        wg.solve_board("sh/ti").to_puzzle(),
        wg.Puzzle("sh/ti", english),
        wg.Puzzle("sh/ti", wg.solve_board("sh/ti", english)),
        wg.Puzzle("sh/ti", ["this"], bonus=english),
        wg.make_puzzle(["this"], bonus=["shit"], shape="sh/ti", word_count=None),
    ):
        assert "this" in puzzle.words
        assert RUDE.isdisjoint(puzzle.words + puzzle.bonus)
    included = wg.generate_board(shape=(2, 2), include=["shit"], seed=1)
    for puzzle in (
        wg.Puzzle("sh/ti", ["shit"]),
        wg.solve_board("sh/ti").to_puzzle(avoid=()),
        pickle.loads(pickle.dumps(included)).to_puzzle(),
        wg.make_puzzle(shape=(2, 2), include=["shit"], word_count=None),
    ):
        assert "shit" in puzzle.words


def test_where_there_is_no_safe_way_the_error_names_the_word():
    with pytest.raises(wg.GenerationError, match=r'"ass".*avoid=\(\)'):
        wg.make_word_search(["as"], shape="as?/...", filler="s")


def test_an_english_list_keeps_the_bonus_words():
    fewer = wg.Dictionary.english("common") - ["ester"]
    assert wg.make_puzzle(fewer, seed=1).bonus
    assert not wg.make_puzzle(fewer, bonus=(), seed=1).bonus
    assert not wg.make_puzzle(list(fewer), seed=1).bonus


@pytest.mark.parametrize("given", [list, iter, wg.Dictionary])
def test_bonus_and_avoid_fold_as_the_puzzle_does(given):
    strands = wg.make_strands("cafe", [], shape=(2, 2), language="es", bonus=given(["fecá"]))
    assert strands.bonus == ("fecá",)
    words = wg.Dictionary(["feca"], language="es")
    daily = wg.make_puzzle(words, shape=(2, 2), word_count=None, bonus=given(["café"]))
    assert daily.bonus == ("café",)
    puzzle = wg.Puzzle("ca/fe", words, bonus=wg.Dictionary(["cafe"]), avoid=given(["CAFÉ"]))
    assert puzzle.bonus == ()


def test_a_clue_must_be_text():
    for make in wg.make_word_search, lambda clues: wg.Puzzle("ten/two", clues):
        with pytest.raises(TypeError, match="clue of 'ten'"):
            make({"ten": 10})
        assert make({"ten": None, "two": "2"}).clues == {"two": "2"}


@pytest.mark.parametrize(
    "command",
    [
        "solve te/xn --reuse --rules word-hunt",
        "solve te/xn --swaps 1 --min-length 4",
        "generate --seed 1 --shape 3x3 --no-diagonals --rules boggle",
        "best --seed 1 --shape 2x2 --rules ruzzle --bonus 0,0=TW --evaluations 99",
        "prove --shape ca/t? --rules big-boggle --no-diagonals --words one.txt",
    ],
)
def test_json_reads_back_as_the_same_game(run, saved, command):
    saved("cast\n", "one.txt")
    first = run(f"{command} --json")[1]
    words = "--words one.txt" if "one.txt" in command else ""
    again = json.loads(run(f"solve - --json {words}", first)[1])
    assert json.loads(first) in (again, [again])


def test_exists_plays_the_rules_of_a_flag_or_a_file(run):
    run("solve te/xn --output game.json")
    commands = "te/xn tent", "te/xn tent --rules boggle", "game.json tent", "game.json tent --reuse"
    assert [run(f"exists {command}")[0] for command in commands] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    "command",
    ["exists oatr ihps htnr enei that", "exists cat dog cat", "falling frog lamp desk milk 8 8"],
)
def test_rows_are_not_taken_for_words(run, command):
    status, out, err = run(command)
    assert (status, out) == (2, "")
    assert 'one argument, with "/"' in err


@pytest.mark.parametrize("second", ["missing/day.html", "folder.html", "words.json"])
def test_a_command_that_fails_replaces_no_file(run, saved, second):
    saved("old", "day.json")
    saved('["emu", "owl"]', "words.json")
    Path("folder.html").mkdir()
    before = {*Path().iterdir(), Path("stdin")}
    assert run(f"word-search --words words.json --output day.json --output {second}")[0] == 2
    assert Path("day.json").read_text() == "old"
    assert set(Path().iterdir()) == before


def test_an_input_that_was_not_named_is_not_replaced(run, saved):
    saved("1\ncat\n", "x.dic")
    saved("SET UTF-8\n", "x.aff")
    assert run("compile x.dic x.aff")[0] == 2
    assert Path("x.aff").read_text() == "SET UTF-8\n"


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("solve abc", "--shape ROWSxCOLUMNS"),
        ('solve \'["a","b","c","d","e","f","g","h","i"]\'', "--shape 3x3"),
        ("solve ab/cd --reuse --swaps 1", "--swaps cannot be combined with --reuse"),
        ("solve ab/cd --min-length 0", "--min-length"),
        ("solve ab/cd --timeout=-1", "--timeout"),
        ("solve żó/łw --rules ruzzle", "--rules"),
        ("generate --word-count 9:1", "--word-count"),
        ("generate --words words.txt --word-count 99", "--word-count cannot"),
        ("generate --shape aa/jq --every-tile-used", "--every-tile-used"),
        ("generate --include star --exclude rat", "--include and --exclude"),
        ("word-search as --shape as?/... --filler s", "--allow-offensive"),
        ("word-search cat --filler 7", "--filler"),
        ("words --words x.dic", "--no-inflections"),
        ("best --top 0", "--top"),
        ("best --threads 0", "--threads"),
    ],
)
def test_a_message_names_flags(run, saved, command, flag):
    saved("1\ncat/S\n", "x.dic")
    status, _, err = run(command)
    assert status == 2
    assert flag in err
    assert not set(err) & set("`_=")


@needs_processes
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize(
    "call",
    [
        "wg.score_boards(boards, words, threads=2)",
        "wg.best_boards(words, shape=(2, 2), evaluations=9, threads=2)",
    ],
)
def test_a_thread_whose_stack_just_fits_does_not_abort(script, call):
    assert not script(f"""
        import os, resource
        words = wg.Dictionary.english("small")
        boards = wg.Dice.named("boggle").roll(500, seed=1)
        {call.replace("threads=2", "threads=1")}
        for spare in *range(2040, 2200, 8), *range(8184, 8300, 8):
            if not (child := os.fork()):
                with open("/proc/self/statm") as file:
                    limit = int(file.read().split()[0]) * resource.getpagesize() + spare * 1024
                resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
                try:
                    {call}
                finally:
                    os._exit(0)
            if os.waitpid(child, 0)[1]:
                print(spare)
    """)
