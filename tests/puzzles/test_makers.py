"""Word searches and Strands, held to their rules by a naive tracer."""

import itertools
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive import all_paths

import wordgrid as wg

COMPASS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
KITCHEN = "kitchen sink", ["kettle", "spoon", "whisk", "ladle", "toaster", "oven", "sieve"]


def letters(answer):
    return re.sub("[ '-]", "", answer.lower())


def rows_of(puzzle):
    return [[tile.lower() for tile in row] for row in puzzle.board.tiles]


def places(puzzle, word):
    """The sets of cells on which `word` can be traced."""
    rows, word = rows_of(puzzle), letters(word)
    if not puzzle.board.straight:
        diagonals = puzzle.board.diagonals
        return {frozenset(path) for path in all_paths(rows, word, diagonals=diagonals)}
    tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
    lines = (
        [(r + down * n, c + right * n) for n in range(len(word))]
        for (r, c), (down, right) in itertools.product(tiles, COMPASS.values())
    )
    return {frozenset(line) for line in lines if [*map(tiles.get, line)] == [*word]}


def steps(puzzle):
    return Counter((b[0] - a[0], b[1] - a[1]) for a, b, *_ in map(puzzle.path, puzzle.words))


def check_places(puzzle, avoided=()):
    for word in puzzle.words:
        others = " ".join(letters(other) for other in puzzle.words if other != word)
        assert frozenset(puzzle.path(word)) in places(puzzle, word)
        assert len(places(puzzle, word)) == 1 or letters(word) in f"{others} {others[::-1]}"
    for word in avoided:
        for cells in places(puzzle, word):
            assert any(cells <= set(puzzle.path(answer)) for answer in puzzle.words)


def check_strands(puzzle, avoided=()):
    check_places(puzzle, avoided)
    paths, rows = [puzzle.path(word) for word in puzzle.words], rows_of(puzzle)
    cells = [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "."]
    assert sorted(itertools.chain(*paths)) == cells
    middles = [(a[0] + b[0], a[1] + b[1]) for path in paths for a, b in itertools.pairwise(path)]
    assert len(set(middles)) == len(middles)
    axes = zip(zip(*cells, strict=True), zip(*paths[0], strict=True), strict=True)
    assert any({min(every), max(every)} <= set(own) for every, own in axes)


@pytest.fixture(scope="module")
def pool(english):
    return [word for word in english if 4 <= len(word) <= 9]


@pytest.mark.parametrize("seed", range(5))
def test_a_word_search_looks_like_one_from_a_book(pool, seed):
    words = random.Random(seed).sample(pool, 20)
    puzzle = wg.make_word_search(words, shape=(15, 15), seed=seed)
    assert list(puzzle.words) == words
    check_places(puzzle)
    assert len(steps(puzzle)) == 8
    assert max(steps(puzzle).values()) <= 4
    uses = Counter(cell for word in words for cell in puzzle.path(word))
    assert sum(any(uses[cell] > 1 for cell in puzzle.path(word)) for word in words) >= 12
    ninths = Counter((r // 5, c // 5) for r, c in uses)
    assert len(ninths) == 9
    assert min(ninths.values()) >= 6
    assert set(itertools.chain(*puzzle.board.tiles)) <= set("".join(words).upper())


@settings(max_examples=40)
@given(
    st.lists(st.text("abcde", min_size=3, max_size=6), min_size=1, max_size=8),
    st.sets(st.sampled_from(sorted(COMPASS)), min_size=1),
    st.integers(0, 99),
)
def test_answers_from_few_letters_have_one_place_each(words, directions, seed):
    words = [*words, "faced"]
    puzzle = wg.make_word_search(words, directions=directions, avoid=["bad"], seed=seed)
    assert list(puzzle.words) == list(dict.fromkeys(words))
    assert set(steps(puzzle)) <= {COMPASS[name] for name in directions}
    check_places(puzzle, ["bad"])


def test_repeats_are_dropped_and_parts_get_lines_of_their_own():
    words = ["sunflower", "Sun", "stop", "pots", "level", "ice-cream"]
    puzzle = wg.make_word_search([*words, "SUN", " ice cream\n", ""], seed=1)
    assert list(puzzle.words) == words
    check_places(puzzle)
    for a, b in itertools.combinations(words, 2):
        assert len(set(puzzle.path(a)) & set(puzzle.path(b))) <= 1


def test_one_short_word_hides_among_its_own_letters():
    check_places(wg.make_word_search(["cat"], shape=(20, 20), seed=1))


def test_a_tight_shape_is_packed(pool):
    words = random.Random(1).sample([word for word in pool if len(word) == 6], 14)
    check_places(wg.make_word_search(words, shape=(10, 10), seed=1))


@pytest.mark.parametrize(
    ("word", "language", "tiles"),
    [
        ("Straße", None, "S T R A S S E"),
        ("Bär", "de", "B A E R"),
        ("cafe\u0301", None, "C A F É"),
        ("café", "fr", "C A F E"),
        ("ılıdi", "tr", "I L I D İ"),
        ("kır", None, "K ı R"),
        ("λόγος", "el", "Λ Ο Γ Ο Σ"),
        ("किताब", None, "कि ता ब"),
        ("図書館", None, "図 書 館"),
    ],
)
def test_tiles_are_capitals_that_read_as_the_same_letters(word, language, tiles):
    puzzle = wg.make_word_search([word], language=language, seed=1)
    assert [puzzle.board.tiles[r][c] for r, c in puzzle.path(word)] == tiles.split()
    assert puzzle.words == (word,)
    assert puzzle.check(word) == "ok"


@pytest.mark.parametrize("seed", range(5))
def test_a_template_keeps_its_holes_and_letters(seed):
    shape = [".????.", "?emit?", "??????", "??..??", "z?????"]
    puzzle = wg.make_word_search(["time", "clock", "hour"], shape=shape, seed=seed)
    assert re.fullmatch(re.escape("".join(shape)).replace(r"\?", r"\w"), flat(puzzle))
    check_places(puzzle)


def flat(puzzle):
    return "".join(itertools.chain(*rows_of(puzzle)))


@pytest.mark.parametrize("seed", range(10))
def test_strands(seed):
    avoided = ["tee", "list", "note", "let", "ink"]
    puzzle = wg.make_strands(*KITCHEN, avoid=avoided, seed=seed)
    assert list(puzzle.words) == [KITCHEN[0], *KITCHEN[1]]
    check_strands(puzzle, avoided)
    assert min(map(len, puzzle.bonus)) == 4
    assert not set(puzzle.bonus) & set(puzzle.words)


def test_an_avoided_word_within_an_answer_earns_no_hint():
    assert wg.make_strands(*KITCHEN, bonus=["itch", "toast"], avoid=["ITCH"]).bonus == ("toast",)


@pytest.mark.parametrize(
    "shape",
    [
        (6, 8),
        (2, 24),
        (1, 48),
        ["???????"] * 3 + ["???.???"] + ["???????"] * 3,
        ["......"] + ["??????"] * 7 + ["w????v"],
        wg.Board(["??????"] * 8, diagonals=False),
    ],
)
def test_strands_in_other_shapes(shape):
    puzzle = wg.make_strands(*KITCHEN, shape=shape, bonus=(), seed=1)
    check_strands(puzzle)
    if isinstance(shape, list):
        assert re.fullmatch(re.escape("".join(shape)).replace(r"\?", r"\w"), flat(puzzle))


def test_strands_with_palindromes_and_parts():
    words = ["level", "noon", "stop", "pots", "after"]
    check_strands(wg.make_strands("afternoon tea", words, shape=(2, 17), bonus=(), seed=1))


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: wg.make_word_search(KITCHEN[1], seed=seed),
        lambda seed: wg.make_strands(*KITCHEN, bonus=(), seed=seed),
    ],
)
def test_a_seed_repeats_a_puzzle(make):
    assert make("2027-01-01") == make("2027-01-01") != make("2027-01-02")


@pytest.mark.parametrize(
    ("words", "options", "error", "message"),
    [
        (["elephant"], {"shape": (3, 9), "directions": ["S"]}, wg.GenerationError, "elephant"),
        (["lion"], {"shape": "??.??/??.??"}, wg.GenerationError, "lion"),
        (["cat", "dog", "emu"], {"shape": (1, 4)}, wg.GenerationError, "9 letters.*4 cells"),
        (["ox"], {}, wg.GenerationError, "too few different letters"),
        (["cat", "dog"], {"shape": "???/.?.", "timeout": 0.05}, wg.GenerationError, "time"),
        (["R2D2"], {}, ValueError, 'R2D2.*"2"'),
        (["R2D2"], {}, ValueError, "not a letter"),
        (["--"], {}, ValueError, "no letters"),
        ([], {}, ValueError, "empty"),
        (["ab" * 128], {}, ValueError, "255"),
        (itertools.repeat("cat"), {}, ValueError, "1,000"),
        (["cat"], {"shape": (201, 200)}, ValueError, "limit"),
        (["cat"], {"shape": "[th]??/???"}, ValueError, "one letter"),
        (["cat"], {"shape": wg.Board("???/???", wrap=True)}, ValueError, "wrap"),
        (["cat"], {"directions": ["up"]}, ValueError, "'up'"),
        (["cat"], {"directions": []}, ValueError, "empty"),
        (["cat"], {"directions": "NE"}, TypeError, "list"),
        ("cat", {}, TypeError, "list"),
    ],
)
def test_a_word_search_says_what_is_wrong(words, options, error, message):
    with pytest.raises(error, match=message):
        wg.make_word_search(words, **options)


@pytest.mark.parametrize(
    ("spangram", "words", "shape", "message"),
    [
        ("planets", ["mars"], (4, 4), "5 too few"),
        ("planets", ["mars", "venus"], (3, 5), "1 too many"),
        ("planets", ["sun", "saturn"], (4, 4), '"sun" has under 4'),
        ("mars", ["mercury", "jupiter", "neptune"], (5, 5), "needs 5"),
        ("planets", ["mars"], "??.?????????/", "cut off"),
        ("planets", ["mars"], "z??????????/", "letter more often"),
    ],
)
def test_strands_says_what_is_impossible(spangram, words, shape, message):
    with pytest.raises(wg.GenerationError, match=message):
        wg.make_strands(spangram, words, shape=shape, timeout=None)


def test_strands_folds_a_plain_list_of_bonus_words():
    options = {"shape": "ca??/fe??", "language": "fr", "seed": 1}
    assert wg.make_strands("cali", ["fend"], bonus=["café"], **options).bonus == ("café",)
